import sys
import traceback
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from psycopg.conninfo import conninfo_to_dict

from bot.host.settings import HostMistake, load_settings, read_database_url
from tests.harness.hosting import TOKEN

CLEAN = "postgresql://ada:hunter2@db.example:5432/dice"
PARTS = {"user": "ada", "password": "hunter2", "host": "db.example", "port": "5432"}
PARTS["dbname"] = "dice"


@pytest.fixture
def load(rollwright, tmp_path):
    def load(saved):
        (tmp_path / ".env").write_text(saved, encoding="utf-8")
        return load_settings()

    return load


@pytest.mark.parametrize(
    "pasted",
    [
        CLEAN,
        f'"{CLEAN}"',
        f"“{CLEAN}” # the live one",
        f"psql '{CLEAN}'",
        f'psql "{CLEAN}"',
        f"DATABASE_URL={CLEAN}",
        f"{CLEAN}/",
        f"{CLEAN}?schema=public&connection_limit=5&pgbouncer=true",
        CLEAN.replace("postgresql", "postgres"),
        CLEAN.replace("postgresql", "PostgreSQL"),
        CLEAN.replace("postgresql", "postgresql+asyncpg"),
        "jdbc:postgresql://db.example:5432/dice?user=ada&password=hunter2",
    ],
)
def test_a_pasted_url_reads_like_the_clean_one(load, pasted):
    loaded = load(f"DATABASE_URL={pasted}")
    assert loaded.location == CLEAN
    assert "hunter2" not in repr(loaded)


@pytest.mark.parametrize(
    "password",
    ["p@ss", "p#ss", "p/ss", "100%", "%zz%41", "%ff", "pa$$", "$ecret", "a:b", "a?b=c", "a b", "é"],
)
def test_a_password_may_be_pasted_as_it_is(load, password):
    url = load(f"DATABASE_URL={CLEAN.replace('hunter2', password)}?sslmode=require").location
    assert conninfo_to_dict(url) == PARTS | {"password": password, "sslmode": "require"}


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("ab1:/?#[]@!$&'()*+,;=% é", min_size=1))
def test_any_password_is_read_whole_or_refused(password):
    encoded = read_database_url(CLEAN.replace("hunter2", quote(password, safe="")))
    assert conninfo_to_dict(encoded) == PARTS | {"password": password}
    try:
        raw = read_database_url(CLEAN.replace("hunter2", password.replace("%", "%z")))
    except HostMistake:
        return
    assert conninfo_to_dict(raw) == PARTS | {"password": password.replace("%", "%z")}


@pytest.mark.parametrize(
    ("pasted", "parts"),
    [
        (f"{CLEAN}?schema=bot", PARTS | {"options": '-csearch_path="bot"'}),
        (f"{CLEAN}?ssl=true", PARTS | {"sslmode": "require"}),
        (f"{CLEAN}?application_name=a@b", PARTS | {"application_name": "a@b"}),
        (CLEAN.replace("ada", "ada@azure"), PARTS | {"user": "ada@azure"}),
        (
            "postgres://[::1]/dice?password=p@ss",
            {"host": "::1", "dbname": "dice", "password": "p@ss"},
        ),
        ("postgres:///dice?host=/run/postgresql", {"host": "/run/postgresql", "dbname": "dice"}),
        ("postgres://a:1,b:2/dice", {"host": "a,b", "port": "1,2", "dbname": "dice"}),
    ],
)
def test_other_forms_mean_what_they_did(pasted, parts):
    assert conninfo_to_dict(read_database_url(pasted)) == parts


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("${{Postgres.DATABASE_URL}}", "not filled in"),
        ("$DATABASE_URL", "not filled in"),
        ("postgres://ada:hunter2@${PGHOST}/dice", "not filled in"),
        (CLEAN.replace("hunter2", "$PGPASSWORD"), "not filled in"),
        (CLEAN.replace("hunter2", "[YOUR-PASSWORD]"), "not filled in"),
        (CLEAN.replace("hunter2", "********"), "not filled in"),
        (CLEAN.replace("postgresql", "mysql"), "is a mysql URL"),
        (CLEAN.replace("postgresql", "jdbc:mariadb"), "is a mariadb URL"),
        ("redis://:hunter2@cache:6379", "is a redis URL"),
        ("sqlite:///dice.db", "by its path"),
        ("ada:hunter2@db.example/dice", "not a URL"),
        ("host=db.example password=hunter2", "not a URL"),
        ("postgres://ada:hunter2", "Copy all of it again"),
        ("postgres://ada:hunter2@[::1/dice", "Copy all of it again"),
        (CLEAN.replace("5432", "95432"), "host, port or database"),
        (f"{CLEAN} -c select", "Copy all of it again"),
        (f"{CLEAN}{CLEAN}", "Copy all of it again"),
        (f"{CLEAN}?charset=utf8", "the option charset"),
        ("postgres://db.example/dice?password=a&hunter2=b", "write & as %26"),
    ],
)
def test_a_refusal_names_the_cause_and_no_password(load, pasted, cause):
    with pytest.raises(HostMistake, match="IGNORE_DATABASE_URL=yes") as refused:
        load(f"DATABASE_URL={pasted}")
    assert cause in str(refused.value)
    assert "hunter" not in "".join(traceback.format_exception(refused.value))


def test_a_forced_url_can_be_ignored(load, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "mysql://another/program")
    assert load("IGNORE_DATABASE_URL=Yes").location == tmp_path / "rollwright.db"
    with pytest.raises(HostMistake, match="yes or no"):
        load("IGNORE_DATABASE_URL=maybe")


def test_only_a_slip_is_taken_for_the_setting(load):
    assert not load(f"DATABASE_USER=ada\nTEST_DATABASE_URL={CLEAN}").database_url
    with pytest.raises(HostMistake, match="Did you mean DATABASE_URL"):
        load(f"DATABASE_URI={CLEAN}")
    with pytest.raises(HostMistake, match="URL in DATABASE_URL"):
        load(f"DATABASE_PATH={CLEAN}")


@pytest.mark.parametrize("command", [["invite"], ["roll", "2d6"]])
def test_offline_commands_do_not_read_it(rollwright, monkeypatch, command):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("DATABASE_URL", "mysql://another/program")
    assert rollwright(*command).code == 0


def test_the_demo_does_not_read_it(rollwright, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "mysql://another/program")
    # As where the demo's extra is missing, so that it ends by itself.
    monkeypatch.setitem(sys.modules, "simcord", None)
    started = rollwright()
    assert "this is the demo" in started.out
    assert "DATABASE_URL" not in started.err
