import logging

import pytest

from bot.logs import start_log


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
    start_log("DEBUG", "t0ken", "postgresql://ref:open%40sesame@db/dice?sslpassword=keyword")
    logging.getLogger("bot").error("t0ken open%40sesame keyword", exc_info=OSError("open@sesame"))
    logging.getLogger("psycopg").warning("error ignored: Failing row contains (Kell)")
    logged = capsys.readouterr().err
    assert logged.endswith("[token] [password] [password]\nOSError: [password]\n")
