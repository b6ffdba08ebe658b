"""A TCP relay on loopback that stands for the network between the bot and PostgreSQL."""

import socket
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    """Inside `with`, `url` leads to the same database as the URL given.

    `latency` is the seconds added to each round trip, and `round_trips` counts them.
    With `one_sided`, the server is not told of a cut. `spared` commits pass before one is struck.
    """

    def __init__(self, url, latency=0.0):
        self.latency, self.round_trips, self.cuts = latency, 0, 0
        self.one_sided, self.spared = False, 0
        parts = urlsplit(url)
        self._server = (parts.hostname, parts.port or 5432)
        self._listener = socket.create_server(("127.0.0.1", 0))
        user, at, _ = parts.netloc.rpartition("@")
        self.url = parts._replace(
            netloc=f"{user}{at}127.0.0.1:{self._listener.getsockname()[1]}",
            # In the clear, so that a COMMIT can be seen.
            query="sslmode=disable&gssencmode=disable",
        ).geturl()
        self._lines, self._plan, self._refusing = [], None, False
        self._speaking = threading.Event()
        self._speaking.set()

    def __enter__(self):
        _in_thread(self._accept)
        return self

    def __exit__(self, *_):
        self.one_sided = False
        self.go_away()
        self._speaking.set()
        _hang_up(self._listener)

    def cut_before_commit(self, then=lambda: None):
        """Cut the connection of the next write, so that the server never gets its COMMIT."""
        self._plan = ("before", then)

    def cut_after_commit(self, then=lambda: None):
        """Cut the connection of the next write once it is committed, losing the answer."""
        self._plan = ("after", then)

    def go_silent_at_commit(self):
        """Let the next write be committed, and go silent before its answer."""
        self._plan = ("silent", self.go_silent)

    def hold_commit(self):
        """Hold back the next write's COMMIT alone, until the event that is returned is set."""
        passed = threading.Event()
        self._plan = ("held", passed.wait)
        return passed

    def go_silent(self):
        """Hold back all that is sent, and close nothing."""
        self._speaking.clear()

    def go_away(self):
        """Cut every connection, and each new one."""
        self._refusing = True
        for line in list(self._lines):
            line.cut()

    def come_back(self):
        self._refusing = False
        self._speaking.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                try:
                    if self._refusing:
                        raise ConnectionRefusedError
                    self._lines.append(_Line(self, client, socket.create_connection(self._server)))
                except OSError:
                    _hang_up(client)


class _Line:
    """One connection through the relay."""

    def __init__(self, relay, client, server):
        self._relay, self._client, self._server = relay, client, server
        self._answered, self._writing, self._at_commit = True, False, None
        self._prepared = {}
        for end in (client, server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        _in_thread(self._until_cut, self._pass_requests)
        _in_thread(self._until_cut, self._pass_answers)

    def cut(self):
        _hang_up(self._client)
        if not self._relay.one_sided:
            _hang_up(self._server)

    def _until_cut(self, pass_on):
        with suppress(OSError):
            pass_on()
        self._relay._speaking.wait()
        self.cut()

    def _pass_requests(self):
        relay, unread = self._relay, b"\0"  # The first message alone has no letter for its kind.
        while data := self._client.recv(65536):
            relay._speaking.wait()
            if self._answered:
                relay.round_trips += 1
                time.sleep(relay.latency)
                self._answered = False
            unread += data
            while len(unread) >= 5 and len(unread) >= (end := 1 + int.from_bytes(unread[1:5])):
                if self._commits_a_write(unread[:1], unread[5:end]) and relay._plan:
                    if relay.spared:
                        relay.spared -= 1
                    else:
                        self._at_commit, relay._plan = relay._plan, None
                    self._strike("held")
                    if self._strike("before"):
                        return
                unread = unread[end:]
            self._server.sendall(data)

    def _pass_answers(self):
        while data := self._server.recv(65536):
            if b"COMMIT\0" in data:
                self._strike("silent")
                if self._strike("after"):
                    return
            self._relay._speaking.wait()
            self._answered = True
            self._client.sendall(data)

    def _strike(self, moment):
        if not self._at_commit or self._at_commit[0] != moment:
            return False
        (_, then), self._at_commit = self._at_commit, None
        self._relay.cuts += 1
        then()
        return True

    def _commits_a_write(self, kind, body):
        first, second, *_ = [*body.split(b"\0", 2), b""]
        if kind == b"P":
            self._prepared[first] = second
        sql = {b"Q": first, b"B": self._prepared.get(second, b"")}.get(kind, b"")
        if sql.startswith(b"BEGIN"):
            self._writing = b"READ ONLY" not in sql
        return self._writing and sql == b"COMMIT"


def _in_thread(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
