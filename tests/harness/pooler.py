"""A throwaway PgBouncer on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

# Debian leaves it off a user's PATH.
PROGRAM = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

needs_pooler = pytest.mark.skipif(not PROGRAM, reason="It needs PgBouncer")


@contextmanager
def pooler(url, mode, **settings):
    """The URL of the same database through a pooler in that mode. `settings` are PgBouncer's."""
    parts = urlsplit(url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    login = f"user={parts.username} password='{unquote(parts.password or 'none')}'"
    settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
    lines = [
        "[databases]",
        f"* = host={parts.hostname} port={parts.port or 5432} {login}",
        "[pgbouncer]",
        "auth_type = any",
        f"pool_mode = {mode}",
        *(f"{name} = {value}" for name, value in settings.items()),
    ]
    # It refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)
        Path(folder, "pooler.ini").write_text("\n".join(lines))
        with subprocess.Popen([PROGRAM, "--quiet", "pooler.ini"], cwd=folder, user=user) as process:
            try:
                while not _listens(port):
                    assert process.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                name, at, _ = parts.netloc.rpartition("@")
                yield parts._replace(netloc=f"{name}{at}127.0.0.1:{port}").geturl()
            finally:
                process.kill()


def _listens(port):
    with socket.socket() as caller:
        return caller.connect_ex(("127.0.0.1", port)) == 0
