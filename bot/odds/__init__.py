"""Odds for people to read. `desk.OddsDesk` is the way in; the heavy work is done in a worker."""
