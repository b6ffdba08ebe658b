"""Who may use /campaign and its panel."""

from bot.game.campaigns.attempts import limit_fingerprint
from bot.game.campaigns.rule_changes import rules_fingerprint
from bot.game.fingerprints import fingerprint
from storage.records.campaigns import HOME, Campaign
from tests.cogs.doors import (
    ANYONE,
    MANAGER,
    MANAGERS_THERE,
    MEMBERS,
    OUTSIDER,
    REFEREES,
    RIVALS,
    control,
    no_attempts,
    slash,
)

LATE = "while the form was open"


def doors(at):
    # Every server's main campaign has the same number.
    referees, manager = REFEREES | {OUTSIDER}, frozenset({MANAGER})
    yield slash("campaign", ANYONE)
    yield slash("campaign", MEMBERS, campaign="spinward")
    yield control("campaigns", ANYONE, 0)
    yield control("campaign-page", ANYONE, HOME, "")
    for page in ("rules", "notices", "referees", "channels", "more"):
        yield control("campaign-page", referees, HOME, page)
    yield control("campaign-other", MEMBERS, picks=[at.reft_id])
    yield control("campaign-form", referees, HOME, "limit")
    name, rules = fingerprint("Spinward"), rules_fingerprint(at.house_rules)
    limit = limit_fingerprint(Campaign(id=HOME, name="Spinward"))
    yield control("campaign-rename-at", REFEREES, HOME, name, types={"name": "Deneb"})
    yield control("campaign-rename-at", referees, HOME, 1, types={"name": "Deneb"}, says=LATE)
    yield control("campaign-archive", referees, HOME, 1)
    yield control("campaign-archive", RIVALS, at.reft_id, 1)
    yield control("campaign-archive", REFEREES, at.reft_id + 1, 0)
    new = {"name": "Deneb", "channel": at.spare_channel}
    yield control("campaign-create", MANAGERS_THERE, HOME, types=new)
    yield control("channel-add", manager, HOME, picks=[at.reft_channel])
    yield control("channel-remove", manager, at.reft_id, picks=[at.reft_channel])

    yield control("rules-form", referees, HOME, picks=["matrix"])
    yield control("options-form", referees, HOME, "matrix", picks=["trim"])
    yield control("rules-set-at", referees, HOME, "matrix", rules, types={"trim": "1"})
    yield control("rules-set-at", referees, HOME, "matrix", 1, types={"trim": "1"}, says=LATE)
    yield control("rules-clear", referees, HOME)
    yield control("campaign-lock", referees, HOME, 1)
    yield control("campaign-limit-at", referees, HOME, limit, types={"attempts": "2"})
    yield control("campaign-limit-at", referees, HOME, 1, types={"attempts": "2"}, says=LATE)
    yield control("campaign-attempts", referees, HOME)
    yield control("tallies", referees, HOME, 0)
    yield control("tallies", RIVALS, at.reft_id, 0)
    yield control("attempts-of", referees, HOME, picks=[at.bram.id], says="no attempt")
    yield control("attempts-of-member", referees, HOME, picks=[at.bram], says="no attempt")
    yield control("attempts", referees, HOME, at.bram.id, 0, says="no attempt")
    yield control("attempt", REFEREES, picks=[at.deleted_attempt])
    yield control("attempt-page", REFEREES, at.deleted_attempt, 0)
    grant = {"player": at.ada, "ruleset": "traveller", "deed": "grant"}
    yield control("campaign-grant", referees, HOME, types=grant, after=no_attempts)

    yield control("referee-add", MANAGERS_THERE, HOME, picks=[at.ada])
    yield control("referee-remove", REFEREES | manager, HOME, picks=[at.referee.id])
    yield control("step-down", REFEREES, HOME)
    yield control("referee-role", MANAGERS_THERE, HOME, picks=[2**40])
    yield control("all-referee", MANAGERS_THERE, HOME)
    yield control("referee-no-role", MANAGERS_THERE, HOME)

    yield control("notices", referees, HOME, 0)
    yield control("blind-channel", referees, HOME, picks=[at.spare_channel])
    yield control("blind-allow", referees, HOME, 0)
    yield control("no-blind-channel", referees, HOME)
    yield control("pings", ANYONE, 0)
