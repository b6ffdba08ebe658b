"""Who may run campaigns, set house rules, name referees and read attempts."""

from dice.rulesets import RULESETS
from storage.records.campaigns import HOME
from tests.cogs.doors import (
    ANYONE,
    MANAGER,
    MANAGERS_THERE,
    MEMBERS,
    NO_ATTEMPTS,
    OUTSIDER,
    REFEREES,
    REFEREES_THERE,
    RIVALS,
    control,
    slash,
)


def doors(at):
    yield slash("campaign list", ANYONE, says="any channel")
    yield control("campaigns", ANYONE, 0, says="any channel")
    yield slash("campaign show", ANYONE)
    yield slash("campaign show", MEMBERS, campaign="spinward")
    yield slash("campaign create", MANAGERS_THERE, name="Deneb")
    yield slash("campaign add-channel", frozenset({MANAGER}), campaign="reft")
    yield slash("campaign remove-channel", frozenset({MANAGER}), channel=at.reft_channel)
    yield slash("campaign rename", REFEREES_THERE, name="Deneb")
    yield slash("campaign rename", REFEREES, name="Deneb", campaign="spinward")
    yield slash("campaign archive", REFEREES_THERE)
    yield slash("campaign archive", REFEREES, campaign="spinward")
    yield slash("campaign archive", RIVALS, campaign="reft")
    yield slash("campaign restore", REFEREES, campaign="bygone")
    for what in (*RULESETS, "lock", "unlock", "clear"):
        yield slash(f"campaign rules {what}", REFEREES_THERE)

    yield slash("referee role", ANYONE, says="Referees of")
    yield slash("referee role", MANAGERS_THERE, clear=True)
    yield control("all-referee", MANAGERS_THERE, HOME)
    yield slash("referee add", MANAGERS_THERE, member=at.ada)
    yield slash("referee remove", REFEREES | {MANAGER}, member=at.referee)
    yield slash("referee limit", ANYONE, says="No limit")
    yield slash("referee limit", REFEREES_THERE, attempts=1)
    yield slash(
        "referee grant", REFEREES_THERE, player=at.ada, ruleset="traveller", after=NO_ATTEMPTS
    )
    yield slash("referee attempts", REFEREES_THERE, says="Nobody has rolled")
    yield slash("referee attempts", REFEREES_THERE, player=at.bram, says="no attempt")
    # Every server's main campaign has the same number.
    readers = REFEREES | {OUTSIDER}
    yield control("tallies", readers, HOME, 0, says="Nobody has rolled")
    yield control("tallies", RIVALS, at.reft_id, 0, says="Nobody has rolled")
    yield control("attempts-of", readers, HOME, picks=[at.bram.id], says="no attempt")
    yield control("attempts", readers, HOME, at.bram.id, 0, says="no attempt")
    yield control("attempt", REFEREES, picks=[at.deleted_attempt])
    yield control("attempt-page", REFEREES, at.deleted_attempt, 0)
