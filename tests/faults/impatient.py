"""The bot, with three seconds' patience for the gateway in place of two minutes."""

from bot.cli import main
from bot.host import connection

connection._SHARD_SECONDS = 3
main()
