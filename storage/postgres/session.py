"""One session after another with PostgreSQL, each of which any thread can cut off."""

import socket
import threading
from contextlib import suppress

from storage.postgres.connecting import Server, connect, new_key

# Or the server would keep the locks of a machine that has vanished for two hours.
_KEEPALIVES = {
    "tcp_keepalives_idle": "10",
    "tcp_keepalives_interval": "2",
    "tcp_keepalives_count": "3",
    "tcp_user_timeout": "16s",
}
# By its lock and not its process, which a pooler may since have lent to us or to anybody.
_END = (
    "SELECT pg_terminate_backend(pid, 500) FROM pg_locks "
    "WHERE locktype = 'advisory' AND mode = 'ExclusiveLock' AND pid != pg_backend_pid() "
    "AND objsubid = 1 AND classid::bigint << 32 | objid::bigint = %s"
)


class Session:
    """A connection with the given server settings, made when it is needed."""

    def __init__(self, url: str, **settings: str) -> None:
        self._url = url
        self._settings = [f"SET {k} = '{v}'" for k, v in (_KEEPALIVES | settings).items()]
        self._server: Server | None = None
        self.key: int | None = None
        """The number that the latest session holds a lock on, for as long as it lasts."""
        # A copy of the connection's, as libpq may close its own and the number be used again.
        self._socket: socket.socket | None = None
        self._socket_lock = threading.Lock()

    @property
    def is_broken(self) -> bool:
        return bool(self._server and self._server.broken)

    def open(self) -> Server:
        if self._server:
            return self._server
        self._server = server = connect(self._url)
        self._socket = socket.fromfd(server.fileno(), socket.AF_INET, socket.SOCK_STREAM)
        if self.key:
            # The server may not know that the last one is over, and still hold its locks.
            server.execute(_END, (self.key,))
        self.key = new_key()
        server.execute("; ".join([f"SELECT pg_advisory_lock({self.key})", *self._settings]))
        return server

    def close(self) -> None:
        if self._server:
            self._server.close()
        with self._socket_lock:
            if self._socket:
                self._socket.close()
            self._server = self._socket = None

    def cut(self) -> None:
        """Make whatever waits for the server fail at once, as if the connection were lost."""
        with self._socket_lock, suppress(OSError):
            if self._socket:
                self._socket.shutdown(socket.SHUT_RDWR)
