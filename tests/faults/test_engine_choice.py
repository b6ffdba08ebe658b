"""A start with DATABASE_URL set, where the file holds data."""

from bot.host.mistakes import MISTAKE
from tests.harness.hosting import stock
from tests.harness.loopback.people import Server
from tests.harness.postgres import PASSWORD, needs_postgres, new_database, new_user, run


@needs_postgres
async def test_it_stops_until_the_host_has_chosen(loopback, bot):
    server = Server(loopback)
    await stock(bot.database, "Ada")
    with new_database(empty=True) as admins, new_user(admins) as url:
        run(admins, "GRANT ALL ON SCHEMA public TO PUBLIC")
        bot.settings |= {"DATABASE_URL": url, "LOG_LEVEL": "DEBUG"}
        await bot.launch()
        assert await bot.exit_code() == MISTAKE
        assert "rollwright copy" in bot.lines[-1]

        bot.settings["IGNORE_DATABASE_URL"] = "yes"
        await bot.start()
        assert await bot.stop() == 0
        assert f"Database: {bot.database}" in bot.log
        assert run(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []

        bot.settings |= {"IGNORE_DATABASE_URL": "", "DATABASE_PATH": "none.db"}
        before = len(bot.log)
        await bot.start()
        assert "UPP" in await server.referee.slash("traveller roll")
        assert await bot.stop() == 0
        assert run(url, "SELECT count(*) FROM characters") == [(1,)]
    assert bot.log[before:].count("DAILY_BACKUPS does nothing") == 1
    assert not list(bot.database.parent.glob("none.db*"))
    assert PASSWORD not in bot.log and not bot.errors
