"""What a host is told about a PostgreSQL database, by `doctor` and at the start."""

import asyncio
import re
import shlex
import sys
import traceback
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from scripts import environment
from storage.engine.errors import DatabaseRefused
from storage.locations import engine_at
from storage.postgres import migrations
from storage.records import players
from tests.harness.hosting import TOKEN, contents, stock
from tests.harness.postgres import PASSWORD, needs_postgres, new_database, new_user, run
from tests.harness.postgres_server import PostgresServer

TABLES = "SELECT tablename FROM pg_tables WHERE schemaname !~ '^(pg_|information_schema)'"


@pytest.fixture
def empty():
    with new_database(empty=True) as url:
        yield url


@pytest.fixture
def doctor(rollwright, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)

    def doctor(url):
        monkeypatch.setenv("DATABASE_URL", url)
        checked = rollwright("doctor")
        assert PASSWORD not in checked.out + checked.err
        return checked

    return doctor


@pytest.fixture
def refusal(doctor):
    """The one line with which both `doctor` and a start refuse a database."""

    def refusal(url):
        with pytest.raises(DatabaseRefused) as refused:
            start(url)
        assert PASSWORD not in "".join(traceback.format_exception(refused.value))
        checked = doctor(url)
        assert checked.code == 2
        assert checked.err.splitlines()[0] == str(refused.value)
        return str(refused.value)

    return refusal


def start(url, *names):
    async def briefly():
        database = engine_at(url)
        await database.open()
        try:
            for name in names:
                await database.write(1, lambda to, name=name: players.remember(to, 1, name))
        finally:
            await database.close()

    asyncio.run(briefly())


@needs_postgres
def test_doctor_reports_and_changes_nothing(doctor, empty, tmp_path):
    checked = doctor(empty)
    assert checked.code == 0
    assert "; empty)" in checked.out
    assert "Connections: room for" in checked.out
    assert run(empty, TABLES) == []
    start(empty)
    assert "characters: 0; servers: 0)\n" in doctor(empty).out
    run(empty, "UPDATE rollwright_format SET home = 'elsewhere'")
    assert "restored or moved" in doctor(empty).out
    assert run(empty, "SELECT home FROM rollwright_format") == [("elsewhere",)]
    assert contents(tmp_path) == {}


@needs_postgres
def test_data_in_the_file_is_not_left_behind(doctor, empty, tmp_path):
    asyncio.run(stock(tmp_path / "rollwright.db"))
    assert doctor(empty).code == 0
    asyncio.run(stock(tmp_path / "rollwright.db", "Ada"))
    assert "rollwright copy" in doctor(empty).err
    start(empty)
    assert "IGNORE_DATABASE_URL=yes" in doctor(empty).err
    start(empty, "Ada")
    assert doctor(empty).code == 0


@needs_postgres
def test_before_a_move_no_command_speaks_as_if_it_were_done(doctor, rollwright, empty, tmp_path):
    asyncio.run(stock(tmp_path / "rollwright.db", "Ada"))
    said = doctor(empty).err
    assert "rollwright copy" in said
    assert rollwright("backup", "before.db").err == said
    assert rollwright("start-anew").err == said


@needs_postgres
def test_a_sqlite_backup_is_pointed_to_a_copy_that_works(doctor, rollwright, empty, tmp_path):
    asyncio.run(stock(tmp_path / "my old.db", "Ada"))
    doctor(empty)
    said = rollwright("restore", "my old.db")
    assert said.code == 2 and "pg_restore" not in said.err
    assert rollwright(*shlex.split(said.err.split("`")[-2])[1:]).code == 0
    assert run(empty, "SELECT name FROM players") == [("Ada",)]


@needs_postgres
def test_the_printed_dump_overwrites_nothing(doctor, rollwright, empty, tmp_path):
    doctor(empty)
    assert "copy.dump" in rollwright("backup", "copy.dump").err
    (tmp_path / "copy.dump").write_text("Last week's")
    assert re.search(r"--file=.*copy-\d{8}-\d{6}\.dump", rollwright("backup", "copy.dump").err)


@pytest.mark.parametrize("command", ["", "doctor", "backup", "restore", "start-anew", "cpy"])
@pytest.mark.parametrize("lead", ["postgresql", "mysql", "--url=postgres"])
def test_a_url_given_to_another_command_is_not_shown(rollwright, command, lead):
    said = rollwright(*command.split(), f"{lead}://ada:{PASSWORD}@127.0.0.1:1/dice")
    assert said.code == 2 and "as DATABASE_URL" in said.err
    assert PASSWORD not in said.out + said.err


def test_a_password_that_the_env_file_cuts_short_has_its_fix(rollwright, tmp_path):
    (tmp_path / ".env").write_text(f"DATABASE_URL=postgres://ada:{PASSWORD} #1@127.0.0.1:1/dice")
    said = rollwright("doctor").err
    assert "a space as %20" in said and PASSWORD not in said


@needs_postgres
def test_another_programs_database_is_left_alone(refusal, rollwright, empty):
    run(empty, "CREATE TABLE orders (id int)")
    assert "another program's tables (orders)" in refusal(empty)
    for command in (["backup", "a"], ["restore", "a"], ["start-anew"]):
        assert "another program's tables" in rollwright(*command).err
    assert run(empty, TABLES) == [("orders",)]


@needs_postgres
@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_another_encoding_is_refused_with_a_fix_that_works(refusal, empty, encoding):
    url, name = f"{empty}_2", f"{urlsplit(empty).path[1:]}_2"
    run(empty, f"CREATE DATABASE {name} TEMPLATE template0 ENCODING '{encoding}' LOCALE 'C'")
    try:
        said = refusal(url)
        assert f"its encoding is {encoding}" in said
        run(empty, f"DROP DATABASE {name} WITH (FORCE)")
        run(empty, said.partition("with: ")[2].replace("name", name, 1))
        start(url, "שרה 🎲")
    finally:
        run(empty, f"DROP DATABASE {name} WITH (FORCE)")


@needs_postgres
def test_an_old_server_is_refused(refusal, empty, monkeypatch):
    monkeypatch.setattr(migrations, "OLDEST_SERVER", 99)
    assert "Upgrade that to 99 or newer" in refusal(empty)


@needs_postgres
def test_a_user_who_may_not_create_tables_gets_a_fix_that_works(refusal, doctor, empty):
    run(empty, "REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    with new_user(empty) as url:
        run(empty, refusal(url).partition("run: ")[2])
        start(url, "Ada")
        assert doctor(url).code == 0


@needs_postgres
def test_tables_that_another_user_owns_are_refused(refusal, empty):
    start(empty)
    with new_user(empty) as url:
        assert "its tables belong to the user" in refusal(url)


@needs_postgres
def test_a_schema_of_its_own_lets_it_share_a_database(refusal, doctor, empty):
    run(empty, "CREATE TABLE orders (id int)")
    url = f"{empty}?options=-csearch_path%3Ddice"
    assert "no schema to put tables in" in refusal(url)
    run(empty, "CREATE SCHEMA dice")
    start(url, "Ada")
    assert "format" in doctor(f"{empty}?schema=dice").out


@needs_postgres
def test_a_read_only_database_is_refused(refusal, empty):
    run(empty, f"ALTER DATABASE {urlsplit(empty).path[1:]} SET default_transaction_read_only = on")
    assert "set to read-only" in refusal(empty)


@needs_postgres
def test_too_little_room_for_connections_is_named(doctor, empty):
    with new_user(empty, "CONNECTION LIMIT 5") as url:
        assert "Raise the user's CONNECTION LIMIT" in doctor(url).err


@needs_postgres
def test_each_failure_of_a_server_has_its_next_step(refusal, doctor):
    with PostgresServer(password=f"{PASSWORD}@#/%$", fsync="off", max_connections=12) as server:
        address = f"127.0.0.1:{server.port}"
        url = f"postgresql://postgres:{PASSWORD}%40%23%2F%25%24@{address}/postgres"
        checked = doctor(server.url)
        assert "can be used" in checked.out
        assert "Raise max_connections" in checked.err
        assert "user and password" in refusal(
            f"postgresql://postgres:{PASSWORD}@{address}/postgres"
        )
        assert "Put it in the URL" in refusal(f"postgresql://postgres@{address}/postgres")
        assert "CREATE DATABASE" in refusal(f"{url}_missing")
        [(folder,)] = run(url, "SHOW data_directory")
        server.stop()
        assert "server is running" in doctor(url).err
        Path(folder, "standby.signal").touch()
        server.start()
        assert "read-only standby" in refusal(url)


@pytest.mark.parametrize("url", ["postgres://a:hunter2%zz@/", "hunter2", "postgres://a:hunter2@[/"])
def test_libpq_never_gets_to_quote_a_url(url):
    with pytest.raises(DatabaseRefused, match="cannot be read") as refused:
        start(url)
    assert PASSWORD not in "".join(traceback.format_exception(refused.value))


def test_a_missing_extra_is_named(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert doctor("postgres://db.example/dice").err.count('pip install ".[postgres]"') == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_start_script_sees_when_the_extra_is_needed(tmp_path, monkeypatch, encoding):
    example = (environment.ROOT / ".env.example").read_text("utf-8")
    monkeypatch.setattr(environment, "ROOT", tmp_path)
    assert environment.names_postgres(["copy", "a.db", "postgres://db.example/dice"])
    (tmp_path / ".env").write_text(example, encoding)
    assert not environment.names_postgres([])
    (tmp_path / ".env").write_text(f"{example}DATABASE_URL='postgres://db.example/dice'", encoding)
    assert environment.names_postgres([])
