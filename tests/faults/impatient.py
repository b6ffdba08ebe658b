"""The bot, with three seconds' patience for the gateway in place of two minutes."""

from bot import gateway
from bot.cli import main

gateway._SHARD_SECONDS = 3
main()
