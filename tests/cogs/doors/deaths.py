"""Who may mark a death, confirm it, and put a follower in play."""

from storage.records.campaigns import HOME
from tests.cogs.doors import (
    ANYONE,
    MEMBERS,
    NOBODY,
    OWNER_OR_REFEREE,
    REFEREES,
    control,
    pressing,
    slash,
)


def doors(at):
    for character, admits in ((at.kell, OWNER_OR_REFEREE), (at.zarquon, REFEREES)):
        yield control("died", admits, character)
        yield control("died-of", admits, character, types="A fall")
    yield control("death", MEMBERS, at.fallen)
    yield control("death", NOBODY, at.zarquon)
    yield control("death-confirm", REFEREES, at.fallen)
    yield control("death-alone", REFEREES, at.fallen)
    yield control("death-undo", OWNER_OR_REFEREE, at.fallen)
    yield control("history", ANYONE, HOME, says="Nobody in this party")
    yield control("history-page", ANYONE, HOME, 0, says="Nobody in this party")
    yield control("follow", OWNER_OR_REFEREE, at.kell)
    yield control("follow", NOBODY, at.zarquon)
    yield control("stay", OWNER_OR_REFEREE, at.porter)
    yield slash("roll", REFEREES, expression="2d6+{Str}", character="decoy", visibility="open")
    yield pressing(at.open_roll, "Roll again", REFEREES)
