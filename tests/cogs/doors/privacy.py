"""Who may see and erase their own data, and everyone's."""

from tests.cogs.doors import ANYONE, MANAGERS_THERE, REFEREES_THERE, RIVAL, control, slash


def doors(at):
    yield slash("privacy", ANYONE)
    yield control("privacy", ANYONE)
    yield control("my-data", ANYONE)
    yield control("erase", ANYONE)
    yield control("erased", ANYONE, at.time, says="is erased")
    yield control("erased-at", ANYONE, at.time, "0:0:0:0", says="is erased")
    yield control("erase-server", MANAGERS_THERE)
    yield control("server-erased", MANAGERS_THERE, at.time, 0, 0, 0)
    yield control("export-server", REFEREES_THERE | {RIVAL})
