"""Databases on the PostgreSQL server that TEST_DATABASE_URL names. Each test has its own."""

import atexit
import os
import secrets
from contextlib import contextmanager
from functools import cache
from urllib.parse import urlsplit

import pytest

from storage.postgres import migrations
from storage.postgres.connecting import connect

SERVER = os.environ.get("TEST_DATABASE_URL")

needs_postgres = pytest.mark.skipif(not SERVER, reason="TEST_DATABASE_URL is not set")


@contextmanager
def new_database(*, empty=False):
    """The URL of a database with our tables, or with none. It is dropped afterwards."""
    name = _create("template0" if empty else _template())
    try:
        yield _url_of(name)
    finally:
        _drop(name)


@cache
def _template():
    atexit.register(_drop, name := _create("template0"))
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
