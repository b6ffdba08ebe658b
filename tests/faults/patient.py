"""The bot, waiting a minute for the database, so that a slow machine turns nobody away.

Several may share a file, on any SQLite.
"""

from functools import partial

from bot.cli import main
from bot.host import live
from storage.sqlite import database
from tests.harness import wal_fix

wal_fix.assume()
live.create_bot = partial(live.create_bot, patience=60)
database.LOCK_SECONDS = 60
main()
