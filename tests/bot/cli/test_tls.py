"""TLS to PostgreSQL: required of other machines, and never waited for where it cannot work."""

import asyncio
import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

import pytest

from storage.engine.errors import DatabaseAway, DatabaseRefused
from storage.postgres.connecting import required_mode
from storage.postgres.database import PostgresDatabase
from tests.harness.hosting import TOKEN
from tests.harness.postgres import needs_postgres, run
from tests.harness.postgres_server import PostgresServer, programs

# The resolver reads this as 127.0.0.1, and the bot as the name of another machine.
REMOTE = "127.1"
IS_ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith(("PG", "SSL_CERT"))]:
        monkeypatch.delenv(name)
    # So that it is put back, though the bot sets it.
    monkeypatch.setenv("SSL_CERT_FILE", "")
    monkeypatch.delenv("SSL_CERT_FILE")
    monkeypatch.setenv("HOME", str(tmp_path))


@pytest.fixture(scope="module")
def plain():
    with PostgresServer(fsync="off") as server:
        yield server.url.replace("127.0.0.1", REMOTE)


@pytest.fixture(scope="module")
def secure():
    """The URL of a server that offers TLS, and its certificate, which is for `localhost`."""
    if not shutil.which("openssl"):
        pytest.skip("It needs openssl to make a certificate")
    with PostgresServer(fsync="off", ssl_max_protocol_version="TLSv1.2") as server:
        folder = Path(run(server.url, "SHOW data_directory")[0][0])
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
        make += " -keyout server.key -out server.crt"
        subprocess.run(make.split(), cwd=folder, user=folder.owner(), check=True)
        run(server.url, "ALTER SYSTEM SET ssl = on")
        server.restart()
        yield server.url.replace("127.0.0.1", REMOTE), folder / "server.crt"


def refusal(url):
    """Why a start ends. It must not be one that is tried again."""
    with pytest.raises(DatabaseRefused) as refused:
        asyncio.run(PostgresDatabase(url).open())
    assert refused.type is DatabaseRefused, refused.value
    return str(refused.value)


@pytest.mark.parametrize(
    ("address", "environment", "mode"),
    [
        ("localhost/dice", {}, None),
        ("LocalHost,127.0.0.2,[::1]/dice", {}, None),
        ("/dice", {}, None),
        ("%2Frun%2Fpostgresql/dice", {}, None),
        ("db.example/dice?hostaddr=127.0.0.1", {}, None),
        ("localhost/dice", {"PGHOST": "db.example"}, None),
        ("db.example/dice?sslmode=disable", {}, None),
        ("db.example/dice?sslmode=prefer", {"PGSSLMODE": "require"}, None),
        ("db.example/dice", {}, "require"),
        ("db/dice", {}, "require"),
        ("192.0.2.1/dice", {}, "require"),
        ("localhost.example/dice", {}, "require"),
        ("localhost,db.example/dice", {}, "require"),
        ("localhost/dice?host=db.example", {}, "require"),
        ("localhost/dice?hostaddr=192.0.2.1", {}, "require"),
        ("localhost/dice", {"PGHOSTADDR": "192.0.2.1"}, "require"),
        ("/dice", {"PGHOST": "db.example"}, "require"),
        ("/dice", {"PGSERVICE": "far"}, "require"),
        ("/dice?service=far", {}, "require"),
        ("db.example/dice", {"PGSSLMODE": "disable"}, "require"),
        ("db.example/dice", {"PGSSLMODE": "verify-ca"}, "verify-ca"),
        ("/dice?service=strict", {}, "verify-full"),
        ("db.example/dice?sslrootcert=system", {}, "verify-full"),
    ],
)
def test_only_the_url_can_waive_tls_to_another_machine(
    monkeypatch, tmp_path, address, environment, mode
):
    services = "[far]\nhost=db.example\n[strict]\nhost=db.example\nsslmode=verify-full\n"
    (tmp_path / ".pg_service.conf").write_text(services)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert required_mode(f"postgresql://ada@{address}") == mode


@needs_postgres
def test_a_remote_server_without_tls_is_refused_with_a_fix_that_works(
    plain, rollwright, monkeypatch
):
    said = refusal(plain)
    assert "does not support SSL" in said
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("DATABASE_URL", plain)
    assert rollwright("doctor").err == f"{said}\n"
    assert said in rollwright("copy", "DATABASE_URL", "new.db").err
    monkeypatch.setenv("DATABASE_URL", plain + re.search(r"\?sslmode=\w+", said)[0])
    assert rollwright("doctor").code == 0


@needs_postgres
@pytest.mark.parametrize("hosts", [r"\g<0>,{down}", r"{down},\g<0>"])
def test_a_host_that_is_down_does_not_hide_it(plain, hosts):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hosts = hosts.format(down=f"127.0.0.1:{deaf.getsockname()[1]}")
        assert "does not support SSL" in refusal(re.sub(rf"{REMOTE}:\d+", hosts, plain))


@needs_postgres
def test_a_remote_server_that_is_down_is_still_waited_for():
    with PostgresServer(fsync="off") as server:
        server.stop()
        with pytest.raises(DatabaseAway):
            url = server.url.replace("127.0.0.1", REMOTE)
            asyncio.run(PostgresDatabase(f"{url}_certificates").open())


@needs_postgres
def test_the_printed_commands_require_it_too(secure, rollwright, monkeypatch, tmp_path):
    url, _ = secure
    monkeypatch.setenv("PGSSLMODE", "disable")
    assert run(url, IS_ENCRYPTED) == [(True,)]
    monkeypatch.setenv("DATABASE_URL", f"{url}?application_name=dice")
    said = rollwright("restore", "a.dump").err
    assert said.count('?application_name=dice&sslmode=require"') == 2
    monkeypatch.setenv("DATABASE_URL", url)
    dump = rollwright("backup", "a.dump").err.splitlines()[2]
    assert '?sslmode=require"' in dump
    subprocess.run(dump, shell=True, check=True, env={"PATH": programs()}, umask=0o022)
    assert (tmp_path / "a.dump").stat().st_mode & 0o777 == 0o600


@needs_postgres
@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ("sslmode=verify-full", "sslrootcert"),
        ("sslrootcert=system", "sslrootcert"),
        ("sslmode=verify-ca&sslrootcert=missing.crt", "sslrootcert"),
        ("sslmode=verify-full&sslrootcert={certificate}", "host name"),
        ("sslmode=require&sslrootcert=system", "sslmode"),
        ("sslcert={certificate}&sslkey=missing.key", "sslrootcert"),
        ("ssl_min_protocol_version=TLSv1.3", "sslmode"),
        ("sslnegotiation=direct", "sslmode"),
        ("sslmode=yes", "sslmode"),
    ],
)
def test_no_mismatch_is_waited_for(secure, options, fix):
    url, certificate = secure
    if "direct" in options and run(url, "SHOW server_version_num") >= [("170000",)]:
        pytest.skip("This server takes it")
    advice = refusal(f"{url}?{options.format(certificate=certificate)}").rpartition("). ")[2]
    assert fix in advice


@needs_postgres
def test_the_systems_certificates_are_those_that_python_finds(secure, monkeypatch):
    url, certificate = secure
    paths = ssl.get_default_verify_paths()._replace(cafile=str(certificate))
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: paths)
    url = f"{url.replace(REMOTE, 'localhost')}?sslrootcert=system"
    assert run(url, IS_ENCRYPTED) == [(True,)]
