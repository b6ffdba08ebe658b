"""Each way of writing `.env` or a URL that a release has documented, and the traps beside them.

One either gives the value that was meant, or stops the start with its cause.
"""

from pathlib import Path

import pytest
from psycopg.conninfo import conninfo_to_dict

from bot.host.settings import HostMistake, load_settings
from tests.harness.hosting import TOKEN

LOGIN = "ada:hunter2@db.example:5432/dice"
PARTS = {"user": "ada", "password": "hunter2", "host": "db.example", "port": "5432"}
PARTS["dbname"] = "dice"


@pytest.fixture
def load(rollwright, tmp_path):
    def load(saved, name=".env"):
        (tmp_path / name).write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return load_settings()

    return load


@pytest.mark.parametrize(
    "saved",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f'DISCORD_TOKEN="{TOKEN}"',
        f"DISCORD_TOKEN='{TOKEN}'",
        f"  DISCORD_TOKEN = {TOKEN}  ",
        f"export DISCORD_TOKEN={TOKEN}",
        f"DISCORD_TOKEN=Bot {TOKEN}",
        f"# A comment\n\nDISCORD_TOKEN={TOKEN} # and another",
        f"DISCORD_TOKEN= # none yet\nDISCORD_TOKEN={TOKEN}",
        *(
            f"# Zoë’s\r\nDISCORD_TOKEN=“{TOKEN}”\r\n".encode(encoding)
            for encoding in ("utf-8-sig", "utf-16", "cp1252")
        ),
        *(
            f"# {comment}\r\nDISCORD_TOKEN={TOKEN}\r\n".encode(encoding)
            for comment, encoding in (("トークン、設定", "cp932"), ("nemeniť", "cp1250"))
        ),
    ],
    ids=lambda _: "",
)
def test_a_token(load, saved):
    assert load(saved).token == TOKEN


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("games/a.db", "games/a.db"),
        ("my games/a#1.db", "my games/a#1.db"),
        ('"my games/a #1.db"', "my games/a #1.db"),
        (r'"games\new\table.db"', "games/new/table.db"),
        (r"'games\new\table.db'", "games/new/table.db"),
        (r"games\new\table.db", "games/new/table.db"),
        ("~/a.db", Path.home() / "a.db"),
        ("${GAMES}/a.db", "mine/a.db"),
        ("", "rollwright.db"),
    ],
)
def test_a_path(load, monkeypatch, tmp_path, written, meant):
    monkeypatch.setenv("GAMES", "mine")
    assert load(f"DATABASE_PATH={written}").database == tmp_path / meant


def test_a_variable_that_is_set_but_empty_wins(load, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert load(f"DISCORD_TOKEN={TOKEN}").token is None


@pytest.mark.parametrize(
    ("written", "more"),
    [
        (f"postgresql://{LOGIN}", {}),
        (f"postgres://{LOGIN}", {}),
        (f"postgresql+psycopg://{LOGIN}", {}),
        (f"jdbc:postgresql://{LOGIN}", {}),
        (f'"postgres://{LOGIN}"', {}),
        (f"psql 'postgres://{LOGIN}'", {}),
        (f"postgres://{LOGIN}?sslmode=disable", {"sslmode": "disable"}),
        (f"postgres://{LOGIN}?sslrootcert=system", {"sslrootcert": "system"}),
        (
            rf'"postgres://{LOGIN}?sslmode=verify-full&sslrootcert=\\nas\new ca.pem"',
            {"sslmode": "verify-full", "sslrootcert": r"\\nas\new ca.pem"},
        ),
        (f"postgres://{LOGIN}?schema=bot", {"options": '-csearch_path="bot"'}),
    ],
)
def test_a_url(load, written, more):
    assert conninfo_to_dict(load(f"DATABASE_URL={written}").location) == PARTS | more


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        *(
            (same, same)
            for same in ("a@b#c/d?e$f", "a$HOME1", "pa$$", r"a\nb\\c", "100%", "%zz%41")
        ),
        ("a%20b%26c%25", "a b&c%"),
    ],
)
def test_a_password(load, quote, written, meant):
    login = LOGIN.replace("hunter2", written)
    url = load(f"DATABASE_URL={quote}postgres://{login}{quote}").location
    assert conninfo_to_dict(url) == PARTS | {"password": meant}


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("\nDATABASE_PATH a.db", "Line 2 .* not a setting"),
        ('DATABASE_PATH="a.db\nLOG_LEVEL="INFO"', "Line 1 .* unclosed quote"),
        ("DATABASE_PATH=“a #1.db”", "Line 1 .* unclosed quote"),
        ("DATABASE_PATH='O'Neil.db'", "Line 1 .* unclosed quote"),
        ("DATABASE_PATH=#a.db", "Line 1 .* a # at the start"),
        ("DATABASE_PATH=a.db\nDATABASE_PATH=b.db", "Line 2 .* a second value"),
        ("DATABSE_PATH=a.db", "Did you mean DATABASE_PATH"),
        ("DATABASE_PATH=a\x07.db", "path of a file"),
        ("DATABASE_PATH=${NOT_SET_ANYWHERE}/a.db", "variable that is not set"),
        ("DATABASE_PATH=données.db".encode("cp1252"), "Line 1 .* UTF-8"),
        ("DATABASE_PATH=Иван.db".encode("cp1251"), "Line 1 .* UTF-8"),
        (b"LOG_LEVEL=INFO\r\n" + "DATABASE_PATH=a.db\r\n".encode("utf-16"), "two encodings"),
        ("DISCORD_TOKEN=your-token-here", "placeholder"),
        (f"DATABASE_URL=postgres://{LOGIN}?charset=utf8", "the option charset"),
        ("DATABASE_URL=postgres://ada:${HOME}@db.example/dice", "not filled in"),
        ("DATABASE_URL=postgres://ada:hunter2 #1@db.example/dice", "a space as %20"),
        (f"DATABASE_URL=mysql://{LOGIN}", "only PostgreSQL's"),
    ],
    ids=lambda _: "",
)
def test_what_stops_the_start(load, caplog, saved, cause):
    with pytest.raises(HostMistake, match=cause) as stopped:
        load(saved)
    assert "hunter2" not in str(stopped.value) and not caplog.text


def test_a_file_saved_as_env_txt_stops_the_start(load):
    with pytest.raises(HostMistake, match=r"Rename \.env\.txt to \.env"):
        load("DATABASE_PATH=a.db", ".env.txt")
