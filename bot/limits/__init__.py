"""How load is controlled, so that no server can stall another.

`rates` caps the requests, dice and bytes of each person and server, and `quotas` what a server
stores. Long computing goes to the `workers`, one job at a time for each server. At the database
servers take turns (`storage.engine.turns`), and a large change is stored in short transactions
(`bot.interactions.in_parts`). A request whose turn does not come in time is told to try again.
"""
