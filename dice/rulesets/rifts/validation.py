"""Validating the facts of a Rifts sheet."""

from typing import Any

from dice.character.sheet import Facts, Sheet, are_whole, has_keys, is_one_of, is_whole, require
from dice.character.traits import NUMBER_LIMIT
from dice.creation.throws import Dice
from dice.rulesets.rifts.figures import TRACKED, pools
from dice.rulesets.rifts.race import ATTRIBUTES
from dice.rulesets.rifts.tables import (
    CATEGORIES,
    CLASSES,
    GIFTS,
    TIERS,
    TOP_LEVEL,
    level_dice,
    picks,
)

BONUS_LIMIT = 99_999
POWER_NAME_LIMIT = 50
GAINS_STORED = 20
"""How many of the latest bonuses and level-ups can be reversed."""
LEVEL = "level"
"""A gain's "to" for a level-up, whose "amount" is 1. Any other gain is to a pool."""

_KEYS = {
    "level",
    "levels",
    "evolution",
    "raised",
    "gift",
    "powers",
    "class",
    "class_sdc",
    "bonuses",
    "gains",
    "by_hand",
}


def is_power_name(name: object) -> bool:
    return isinstance(name, str) and 0 < len(name) <= POWER_NAME_LIMIT and name.isprintable()


def check_facts(sheet: Sheet) -> None:
    facts = sheet.facts
    require(set(facts) <= _KEYS, "this Rifts character")
    require(is_whole(facts.get("level"), 1, TOP_LEVEL), "the level")
    by_hand = facts.get("by_hand", {})
    require(
        isinstance(by_hand, dict)
        and set(by_hand) <= set(TRACKED)
        and all(is_whole(amount, -NUMBER_LIMIT, NUMBER_LIMIT) for amount in by_hand.values()),
        "the maximums set by hand",
    )
    if not set(facts) <= {"level", "gains", "by_hand"}:
        _check_rolled(sheet)
    require(_are_gains(sheet), "the latest bonuses and levels")


def _check_rolled(sheet: Sheet) -> None:
    facts = sheet.facts
    if facts.keys() & {"evolution", "raised"}:
        require(_is_evolution(facts), "evolution")
    require(_are_levels(facts), "the dice of each level")
    if facts.keys() & {"class", "class_sdc"}:
        require(
            is_one_of(facts.get("class"), CLASSES)
            and is_whole(facts.get("class_sdc"), *_span(CLASSES[facts["class"]].sdc)),
            "the class",
        )
    if facts.keys() & {"gift", "powers"}:
        require(_is_gift(facts.get("gift")), "the gift")
        powers, allowed = (
            facts.get("powers", []),
            picks(facts["gift"]["tier"], facts["gift"]["broad"]),
        )
        require(
            isinstance(powers, list) and len(powers) <= allowed and all(map(is_power_name, powers)),
            "the powers",
        )
    bonuses = facts.get("bonuses", {})
    require(
        isinstance(bonuses, dict)
        and all(is_whole(bonus, 0, BONUS_LIMIT) for bonus in bonuses.values())
        and set(bonuses) <= set(pools(sheet)),
        "the bonuses",
    )


def _are_gains(sheet: Sheet) -> bool:
    """Whether the sheet holds all that reversing its gains would take away."""
    facts, gains = sheet.facts, sheet.facts.get("gains", [])
    held = {pool: facts.get("bonuses", {}).get(pool, 0) for pool in pools(sheet)}
    held[LEVEL] = facts["level"] - 1
    return (
        isinstance(gains, list)
        and len(gains) <= GAINS_STORED
        and all(
            has_keys(gain, ("to", "amount"))
            and is_one_of(gain["to"], held)
            and is_whole(gain["amount"], *((1, 1) if gain["to"] == LEVEL else (0, BONUS_LIMIT)))
            for gain in gains
        )
        and all(sum(g["amount"] for g in gains if g["to"] == to) <= held[to] for to in held)
    )


def _span(dice: Dice) -> tuple[int, int]:
    least = dice.count * dice.times
    return least + dice.plus, least * dice.sides + dice.plus


def _is_evolution(facts: Facts) -> bool:
    raised = facts.get("raised")
    return (
        is_one_of(facts.get("evolution"), TIERS)
        and isinstance(raised, dict)
        and set(raised) <= set(ATTRIBUTES)
        and are_whole(list(raised.values()), 1, 4, [TIERS[facts["evolution"]].raises])
    )


def _are_levels(facts: Facts) -> bool:
    due = level_dice(facts.get("evolution"))
    return has_keys(facts.get("levels"), due) and all(
        are_whole(facts["levels"][pool], *_span(dice), [facts["level"]])
        for pool, dice in due.items()
    )


def _is_gift(gift: Any) -> bool:
    return (
        has_keys(gift, ("kind", "tier", "broad", "category", "points"))
        and is_one_of(gift["kind"], GIFTS)
        and is_one_of(gift["tier"], GIFTS[gift["kind"]].dice)
        and isinstance(gift["broad"], bool)
        and (gift["category"] is None or is_one_of(gift["category"], CATEGORIES))
        and is_whole(gift["points"], *_span(GIFTS[gift["kind"]].dice[gift["tier"]]))
    )
