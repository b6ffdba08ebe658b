"""Who may say who is playing tonight."""

from storage.records.campaigns import HOME
from tests.cogs.doors import OUTSIDER, REFEREES, REFEREES_THERE, control, slash


def doors(at):
    # Every server has a campaign of this id, so an outsider gets into their own.
    at_home = REFEREES | {OUTSIDER}
    yield slash("tonight", REFEREES_THERE)
    yield slash("tonight", REFEREES_THERE, who="all")
    yield control("tonight", at_home, HOME)
    yield control("tonight-picked-at", at_home, HOME, 0, 0, picks=[at.ada])
    yield control("tonight-voice", at_home, HOME, 0, says="not in a voice channel")
    yield control("tonight-ends", at_home, HOME, picks=[2])
    yield control("tonight-over", at_home, HOME)
