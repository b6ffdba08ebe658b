"""Who may roll characters and NPCs, and press a draft's buttons."""

from dice.rulesets import RULESETS
from tests.cogs.doors import (
    ANYONE,
    NOBODY,
    OWNER,
    REFEREES,
    REFEREES_THERE,
    archived,
    control,
    locked,
    no_attempts,
    pressing,
    slash,
)


def doors(at):
    for ruleset in RULESETS:
        yield slash(f"{ruleset} roll", ANYONE)
        has_a_draft = OWNER if ruleset == "traveller" else NOBODY
        yield slash(f"{ruleset} roll", has_a_draft, after=no_attempts)
        yield slash(f"{ruleset} group", REFEREES_THERE)
        yield slash(f"{ruleset} npc", REFEREES_THERE, name="extra")
    yield slash("classic roll", NOBODY, after=locked)
    yield slash("classic roll", NOBODY, after=archived)
    yield slash("traveller npc", REFEREES_THERE, by_hand=True)
    yield control("npcs", REFEREES_THERE, at.zarquon, 3, 0, says="NPCs of this page")
    yield slash("matrix npc", REFEREES_THERE, favour="Str")
    yield control("npcs-page", REFEREES, at.zarquon, 1, 0, 1, "")
    for deed in ("reveal", "delete"):
        yield control("npcs-ask", REFEREES, deed, at.zarquon, 1)
        yield control("npcs-do", REFEREES, deed, at.zarquon, 1, 0, "")
        yield slash(f"character {deed}", REFEREES, name="zarq*")
    yield slash(
        "character enter", REFEREES_THERE, ruleset="traveller", scores="777777", hidden=True
    )
    # A draft is its roller's alone: even a referee cannot press another's buttons.
    for draft, roller in ((at.draft, OWNER), (at.npc_draft, REFEREES)):
        move = pressing(draft, draft.buttons[0], roller)
        (number, revision, _), on = move.given["arguments"], move.given["on"]
        yield move
        yield control("draft", roller, number, on=on)
        yield control("abandon", roller, number, on=on)
        yield control("abandoned", roller, number, revision, on=on)
        yield control("restart", roller, number, on=on)
