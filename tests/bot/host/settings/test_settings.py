import asyncio
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.host.settings import HostMistake, Settings, load_settings
from bot.host.settings.env_file import NAMES
from tests.harness.hosting import APPLICATION, TOKEN, stock

ROOT = Path(__file__).parents[4]
CLEAN = f"# Zoë's bot\nDISCORD_TOKEN={TOKEN}\nDATABASE_PATH=données/table.db\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)

    def load(saved, name=".env"):
        (tmp_path / name).write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return load_settings()

    return load


@pytest.fixture
def refusal(load):
    def refusal(saved, name=".env"):
        with pytest.raises(HostMistake) as refused:
            load(saved, name)
        message = str(refused.value)
        assert "\n" not in message
        assert TOKEN[-20:].lower() not in message.lower()
        return message

    return refusal


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_any_encoding_reads_like_the_clean_file(load, tmp_path, encoding, ending):
    saved = CLEAN.replace("\n", ending).encode(encoding)
    assert load(saved) == Settings(TOKEN, tmp_path / "données" / "table.db")


@pytest.mark.parametrize("name", ["données", "O’Hara", "Иван"])
def test_utf_8_mixed_with_windows_1252_is_refused_with_the_cause(refusal, name):
    saved = f"DATABASE_PATH={name}.db\n".encode() + "# René's\n".encode("cp1252")
    assert re.search("Line 1 .* beyond ASCII.* UTF-8", refusal(saved))


def test_a_token_added_to_the_example_with_a_mark_of_its_own_is_read(load):
    example = (ROOT / ".env.example").read_bytes()
    assert load(example + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-8-sig")).token == TOKEN


@pytest.mark.parametrize("added_as", ["utf-16", "utf-16-le"])
@pytest.mark.parametrize("added", [f"DISCORD_TOKEN={TOKEN}", "DATABASE_PATH=中.db"], ids=range(2))
@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n"])
@pytest.mark.parametrize(
    "start",
    [(ROOT / ".env.example").read_bytes(), b"LOG_LEVEL=INFO", "# Zoë".encode()],
    ids=range(3),
)
def test_utf_16_added_to_utf_8_is_refused_with_the_cause(refusal, start, ending, added, added_as):
    message = refusal(start + ending + f"{added}\r\n".encode(added_as))
    assert re.search("two encodings.*PowerShell.*UTF-8", message)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN='{}'",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=‘{}’  # Ada’s",
        "DISCORD_TOKEN=`{}`",
        '  DISCORD_TOKEN\t= " {} " ',
        "DISCORD_TOKEN=\u00a0{}\u200b",
        "DISCORD_TOKEN={} # reset in May",
        "export DISCORD_TOKEN={}",
        "SET DISCORD_TOKEN={}",
        '$env:DISCORD_TOKEN = "{}"',
        '"DISCORD_TOKEN={}" ',
        "discord_token={}",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot  {}"',
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "DISCORD_TOKEN={0}\nDISCORD_TOKEN={0}",
        "DISCORD_TOKEN={}\nREDIS_URL=another program's\nTOKEN=and this\nTZ=UTC",
    ],
)
def test_a_token_is_read_as_people_write_it(load, line):
    assert load(line.format(TOKEN)).token == TOKEN


@pytest.mark.parametrize("token", ["a.b.c", "test.token.here", "v2_" + "Qz9" * 30, TOKEN + ".more"])
def test_the_shape_of_a_token_is_for_discord_to_judge(load, token):
    settings = load(f"DISCORD_TOKEN={token}")
    assert settings.token == token
    assert token not in repr(settings)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("...", "placeholder"),
        ("your-token-here", "placeholder"),
        ("YOUR_DISCORD_BOT_TOKEN_GOES_HERE", "placeholder"),
        ("paste.the.token", "placeholder"),
        ("<bot token>", "placeholder"),
        ("changeme", "placeholder"),
        ("aB3-dE6_" * 4, "client secret"),
        ("0123456789abcdef" * 4, "public key"),
        (str(APPLICATION), "application id"),
        (f"https://example.invalid/api/webhooks/1/{TOKEN}", "a link"),
        (f"<{TOKEN}>", "brackets"),
        (f"DISCORD_TOKEN={TOKEN}", "its own name"),
        (f"{TOKEN[:40]} {TOKEN[40:]}", "a space"),
        (f'{TOKEN}"', "a quote"),
        (TOKEN[:30], "too short"),
    ],
)
def test_what_is_no_token_is_named_and_not_repeated(refusal, value, cause):
    message = refusal(f"DISCORD_TOKEN={value}")
    assert cause in message
    assert value not in message


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (TOKEN, "Line 1 .* not a setting"),
        (f"\r\nDISCORD_TOKEN=\r\n{TOKEN}", "Line 3 .* not a setting"),
        (f"DISCORD_TOKEN: {TOKEN}", "Line 1 .* NAME=value"),
        (f"DISCORD TOKEN={TOKEN}", "Line 1 .* NAME=value"),
        (f'DISCORD_TOKEN="{TOKEN}\nLOG_LEVEL="INFO"', "Line 1 .* unclosed quote"),
        (f"DISCORD_TOKEN=a.b.c\nDISCORD_TOKEN={TOKEN}", "Line 2 .* a second value"),
        (f"DISCROD_TOKEN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        (f"DISCORD_TOKEN=\nBOT_TOKEN={TOKEN}", "Did you mean DISCORD_TOKEN"),
        (f"SECRET={TOKEN}", "Did you mean DISCORD_TOKEN"),
        ("DATABSE_PATH=mine.db", "Did you mean DATABASE_PATH"),
        ("GUILD_ID=1", "Did you mean SYNC_GUILD_ID"),
        ("{\\rtf1\\ansi DISCORD_TOKEN=}", "plain text"),
        ("a\0b", "plain text"),
        ("DATABASE_PATH=.", "names a folder"),
        ("DATABASE_PATH=new/", "names a folder"),
        ("DATABASE_PATH=:memory:", "path of a file"),
        ("DATABASE_PATH=sqlite:///a.db", "path of a file"),
        ("DATABASE_PATH=${NOT_SET_ANYWHERE}/a.db", "variable"),
        ("SYNC_GUILD_ID=The Dungeon", "Copy Server ID"),
        (f"SYNC_GUILD_ID={TOKEN}", "Copy Server ID"),
        ("SHARD_COUNT=0", "whole number"),
        ("SHARD_COUNT=two", "whole number"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=4\nSHARD_IDS=1-4", "from 0 to 3"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "from 0 to 3"),
        ("SHARD_COUNT=4\nSHARD_IDS=-1", "from 0 to 3"),
        ("LOG_LEVEL=loud", "one of DEBUG"),
    ],
)
def test_a_mistake_is_named(refusal, saved, cause):
    assert re.search(cause, refusal(saved))


@pytest.mark.parametrize("name", [".env.txt", "env", "env.txt", ".env.example"])
@pytest.mark.parametrize("beside_an_empty_one", [False, True])
def test_a_file_of_the_wrong_name_is_pointed_out(load, refusal, name, beside_an_empty_one):
    if beside_an_empty_one:
        load("DISCORD_TOKEN=")
    assert f"Rename {name} to .env" in refusal(CLEAN.encode("utf-16"), name)


def test_the_example_as_it_comes_means_the_demo(load, tmp_path):
    example = (ROOT / ".env.example").read_text()
    assert load(example, ".env.example") == Settings(None, tmp_path / "rollwright.db")
    assert load(example) == Settings(None, tmp_path / "rollwright.db")


@pytest.mark.parametrize("quote", ["", '"'])
def test_backslashes_in_a_path_are_not_escapes(load, tmp_path, quote):
    settings = load(rf"DATABASE_PATH={quote}O’Neil's\new games\table.db{quote}")
    assert settings.database == tmp_path / "O’Neil's" / "new games" / "table.db"


def test_a_drive_letter_is_for_windows_only(load, refusal):
    saved = r'DATABASE_PATH="C:\bots\table.db"'
    if os.name == "nt":
        assert load(saved).database == Path(r"C:\bots\table.db")
    else:
        assert "not Windows" in refusal(saved)


def test_an_ascii_locale_finds_the_same_database(load, tmp_path):
    asyncio.run(stock(load(CLEAN).database))
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = os.environ | ascii_only | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-m", "bot", "backup", "copy.db"], env=environment)
    assert done.returncode == 0 and (tmp_path / "copy.db").exists()


def test_a_path_may_start_at_home_or_with_a_variable(load, monkeypatch, tmp_path):
    monkeypatch.setenv("GAMES", str(tmp_path / "games"))
    assert load("DATABASE_PATH=${GAMES}/a.db").database == tmp_path / "games" / "a.db"
    assert load("DATABASE_PATH=~/a.db").database == Path.home() / "a.db"


@pytest.mark.parametrize(
    ("written", "shards"),
    [("0-3", [0, 1, 2, 3]), ("0,2", [0, 2]), ("[5, 0 – 1; 1]", [0, 1, 5]), ("７", [7]), ("", None)],
)
def test_shards_are_ranges_or_lists(load, written, shards):
    settings = load(f"SHARD_COUNT=8\nSHARD_IDS={written}")
    assert (settings.shard_count, settings.shard_ids) == (8, shards)


def test_the_environment_wins(load, monkeypatch):
    # As `docker run --env-file` passes a line on.
    monkeypatch.setenv("DISCORD_TOKEN", f'"Bot {TOKEN}"\r')
    monkeypatch.setenv("LOG_LEVEL", "warn")
    settings = load(f"DISCORD_TOKEN=your-token\nLOG_LEVEL=DEBUG\nSYNC_GUILD_ID={APPLICATION}")
    assert (settings.token, settings.log_level) == (TOKEN, "WARNING")
    assert settings.sync_guild_id == APPLICATION


@pytest.mark.parametrize("name", NAMES)
def test_every_setting_is_documented(name):
    assert f"\n{name}=" in (ROOT / ".env.example").read_text()
    assert f"| `{name}` |" in (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
