"""A throwaway PostgreSQL server on loopback, for tests that stop or kill it."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


def programs():
    """The folder that holds `pg_ctl`. Debian leaves it off the PATH."""
    if found := shutil.which("pg_ctl"):
        return Path(found).resolve().parent
    debians = Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")
    if found := max(debians, key=lambda path: float(path.parts[-3]), default=None):
        return found.parent
    raise FileNotFoundError("Install PostgreSQL's server, or put its pg_ctl on the PATH.")


class PostgresServer:
    """Made and started by `with`, and deleted afterwards. `url` names its one, empty database.

    `settings` are PostgreSQL's own, such as `fsync="off"`.
    """

    def __init__(self, password=None, **settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        user = f"postgres:{password}" if password else "postgres"
        self.url = f"postgresql://{user}@127.0.0.1:{self.port}/postgres"
        self._password = password
        self._settings = {
            "listen_addresses": "127.0.0.1",
            "port": self.port,
            "unix_socket_directories": "",
            **settings,
        }
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None

    def __enter__(self):
        # Not pytest's tmp_path, which only its owner may enter.
        self._folder = Path(tempfile.mkdtemp(prefix="rollwright-postgres-"))
        self._data = self._folder / "data"
        if self._user:
            shutil.chown(self._folder, self._user)
        try:
            self._create()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self.kill()
        shutil.rmtree(self._folder)

    def start(self):
        """Start it, and return once it takes connections."""
        self._run("pg_ctl", "start", "--wait", "--log", self._folder / "log")

    def stop(self):
        """Stop it cleanly, ending its sessions."""
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def kill(self):
        """Stop it as a crash would: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self):
        self.kill()
        self.start()

    def _create(self):
        entry = ["--auth=trust"]
        if self._password:
            (self._folder / "password").write_text(self._password)
            entry = ["--auth=scram-sha-256", "--pwfile=password"]
        self._run("initdb", "-U", "postgres", "-E", "UTF8", "--no-locale", "--no-sync", *entry)
        with (self._data / "postgresql.conf").open("a") as file:
            file.writelines(f"{name} = '{value}'\n" for name, value in self._settings.items())

    def _run(self, program, *arguments):
        done = subprocess.run(
            [programs() / program, "--pgdata", self._data, *arguments],
            user=self._user,
            cwd=self._folder,
            capture_output=True,
            text=True,
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
