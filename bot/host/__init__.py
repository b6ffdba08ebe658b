"""Hosting the bot: its settings, its log, the live process and its chores."""
