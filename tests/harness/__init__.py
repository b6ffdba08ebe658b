"""The real bot in a simulated server. All that the tests know of simcord is in this package."""
