"""Who may roll, read, add and remove games, join one, and apply a table's row."""

from bot.game.fingerprints import fingerprint
from storage.records.campaigns import HOME
from tests.cogs.doors import (
    ANYONE,
    MEMBERS,
    NOBODY,
    OUTSIDER,
    OWNER_OR_REFEREE,
    REFEREES,
    REFEREES_THERE,
    RIVAL_AT_HOME,
    archived,
    control,
    locked,
    no_attempts,
    pressing,
    slash,
)
from tests.cogs.evening import SPARE, WATCH


def doors(at):
    yield slash("game roll", ANYONE, game="cairn")
    yield slash("game roll", MEMBERS, game="nightwatch")
    for change in (no_attempts, locked, archived):
        yield slash("game roll", NOBODY, game="cairn", after=change)
    yield slash("game group", REFEREES_THERE, game="ose")
    yield slash("game npc", REFEREES_THERE, game="ose", name="extra")
    yield control("game-form", REFEREES | {OUTSIDER}, HOME, picks=["cairn"])

    yield slash("game show", ANYONE, game="5e")
    yield slash("game show", MEMBERS, game="nightwatch")
    yield control("games", ANYONE)
    yield control("game-show", MEMBERS, 0, picks=["own-nightwatch"])
    yield slash("game add", REFEREES_THERE, file=("new.toml", b'name = "New"'))
    # Another campaign's referee may not change a game that this one plays.
    newer = WATCH.replace("Nightwatch", "nightwatch").replace("purse", "bag").encode()
    yield slash("game add", REFEREES_THERE - {RIVAL_AT_HOME}, file=("watch.toml", newer))
    remove = REFEREES | {RIVAL_AT_HOME}
    yield control("game-remove", remove, "own-spare", says="Remove")
    yield control("game-removed", remove, "own-spare", fingerprint(SPARE))
    yield control("game-remove", NOBODY, "own-nightwatch")

    yield control("adopt", OWNER_OR_REFEREE, at.drifter)
    yield control("adopt-picked", OWNER_OR_REFEREE, at.drifter, picks=["own-nightwatch"])
    yield control("adopted", OWNER_OR_REFEREE, at.drifter, "own-nightwatch")
    yield pressing(at.table_roll, "Apply", OWNER_OR_REFEREE)
