import logging

import pytest

from bot.host.logs import start_log


@pytest.fixture(autouse=True)
def _as_it_was(monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    levels = {
        name: logging.getLogger(name).level for name in ("", "discord", "aiosqlite", "psycopg")
    }
    yield
    for name, level in levels.items():
        logging.getLogger(name).setLevel(level)


def test_the_log_hides_the_password_as_written_and_as_typed(capsys):
    start_log("DEBUG", "t0ken", "postgresql://ref:open%40sesame@db/dice?sslpassword=a.long.keyword")
    fault = OSError("open@sesame")
    logging.getLogger("bot").error("t0ken open%40sesame a.long.keyword", exc_info=fault)
    logging.getLogger("psycopg").warning("error ignored: Failing row contains (Kell)")
    logged = capsys.readouterr().err
    assert logged.endswith("[token] [password] [password]\nOSError: [password]\n")


def test_a_password_that_is_a_common_word_is_hidden_only_where_it_is_the_password(capsys):
    start_log("INFO", "t0ken", "postgresql://postgres:postgres@db/dice")
    line = "postgresql://postgres:{0}@db, user=postgres password={0}, password='{0}'"
    logging.getLogger("storage.postgres").error(line.format("postgres"))
    assert capsys.readouterr().err.endswith(f"storage.postgres: {line.format('[password]')}\n")
