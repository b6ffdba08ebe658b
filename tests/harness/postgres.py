"""Databases on the PostgreSQL server that TEST_DATABASE_URL names. Each test has its own."""

import os
import secrets
import signal
from contextlib import ExitStack, contextmanager
from functools import cache
from urllib.parse import urlsplit

import pytest

from storage.postgres import migrations
from storage.postgres.connecting import connect
from tests.harness.postgres_server import PostgresServer

SERVER = os.environ.get("TEST_DATABASE_URL")
PASSWORD = "hunter2"

needs_postgres = pytest.mark.needs_postgres

leftovers = ExitStack()
"""What is to be removed when the run ends."""


def start_server():
    """Start a server for this process and its workers."""
    global SERVER
    SERVER = leftovers.enter_context(PostgresServer(fsync="off", max_connections=500)).url
    os.environ["TEST_DATABASE_URL"] = SERVER
    # It outlives its parent, so being stopped must lead to the same clean-up as Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@contextmanager
def new_database(*, empty=False):
    """The URL of a database with our tables, or with none. It is dropped afterwards."""
    name = _create("template0" if empty else _template())
    try:
        yield _url_of(name)
    finally:
        _drop(name)


@contextmanager
def new_user(url, options=""):
    """The URL of that database for a new user, who has been granted nothing."""
    name, parts = f"rollwright_test_{secrets.token_hex(6)}", urlsplit(url)
    run(url, f"CREATE ROLE {name} LOGIN PASSWORD '{PASSWORD}' {options}")
    try:
        address = parts.netloc.rpartition("@")[2]
        yield parts._replace(netloc=f"{name}:{PASSWORD}@{address}").geturl()
    finally:
        run(url, f"DROP OWNED BY {name} CASCADE; DROP ROLE {name}")


def run(url, sql):
    """Run SQL as a host would, and return its rows. `records.query` would rephrase a dump."""
    with connect(url) as server:
        cursor = server.execute(sql)
        return list(map(tuple, cursor)) if cursor.description else []


@cache
def _template():
    leftovers.callback(_drop, name := _create("template0"))
    with connect(_url_of(name)) as server:
        migrations.migrate(server, name, migrations.scripts())
    return name


def _url_of(name):
    return urlsplit(SERVER)._replace(path=f"/{name}").geturl()


def _create(template):
    name = f"rollwright_test_{secrets.token_hex(6)}"
    with connect(SERVER) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return name


def _drop(name):
    with connect(SERVER) as server:
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
