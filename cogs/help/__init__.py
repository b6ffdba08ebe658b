"""/help: how to use the bot."""
