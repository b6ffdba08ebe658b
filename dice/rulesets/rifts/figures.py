"""All that follows from a Rifts character's scores and the dice behind its pools.

What PS can carry and how hard it hits are from the tables on the World of Jaymz wiki.
"""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from typing import Any

from dice.character.sheet import Sheet
from dice.rulesets.rifts.tables import GIFTS, TIERS, Tier, level_dice, picks

POOLS = ("hp", "sdc", "mdc")
TRACKED = (*POOLS, "isp", "ppe")
BELOW_AVERAGE = 8


def percent_bonus(score: int, ruling: str) -> int:
    return max(score - (14 if ruling == "example" else 13), 0)


def static_bonus(score: int) -> int:
    if score < 20:
        return max((score - 11) // 3, 0)
    return min((score - 14) // 2, 8)


def share(amount: int, parts: int) -> int:
    """A division that rounds up, as every one in these rules does."""
    return -(-amount // parts)


def level(sheet: Sheet) -> int:
    return int(sheet.facts.get("level", sheet.rules.options["level"]))


def pools(sheet: Sheet) -> dict[str, int]:
    """The amount of each of HP, SDC and MDC that the character has; none if entered by scores."""
    facts, pe = sheet.facts, sheet.scores["PE"]
    if "levels" not in facts:
        return {}
    match facts.get("evolution"):
        case "high":
            bases = {"mdc": pe}
        case "moderate":
            bases = {"mdc": share(pe, 2)}
        case evolution:
            evolved = 2 * pe if evolution == "minor" else 0
            bases = {"hp": pe, "sdc": facts.get("class_sdc", 0) + evolved}
    added = facts.get("bonuses", {}), facts.get("by_hand", {})
    return {
        pool: base + sum(facts["levels"].get(pool, ())) + sum(more.get(pool, 0) for more in added)
        for pool, base in bases.items()
    }


def maxima(sheet: Sheet) -> dict[str, int]:
    """The full amount of each of HP, SDC, MDC, ISP and PPE that was rolled or given by hand."""
    by_hand = sheet.facts.get("by_hand", {})
    held = by_hand | pools(sheet)
    if taken := sheet.facts.get("gift"):
        gift = GIFTS[taken["kind"]]
        held[gift.pool] = sheet.scores[gift.attribute] + taken["points"] + by_hand.get(gift.pool, 0)
    # A maximum that was lowered by hand can lose more than is left of it.
    return {pool: max(held[pool], 0) for pool in TRACKED if pool in held}


def derive(sheet: Sheet) -> dict[str, Any]:
    scores, evolution = sheet.left, sheet.facts.get("evolution")
    rolled = "levels" in sheet.facts
    held: dict[str, int | None] = {**dict.fromkeys((*TRACKED, "picks")), **maxima(sheet)}
    if taken := sheet.facts.get("gift"):
        held["picks"] = picks(taken["tier"], taken["broad"])
    return {
        "level": level(sheet),
        "evolution": evolution,
        "level_dice": {p: d.text for p, d in level_dice(evolution).items()} if rolled else None,
        **held,
        **{key: FIGURES[name](sheet) for key, name in _DERIVED.items()},
        "damage": _blows_of(sheet),
        "speed": {
            "feet": FIGURES["Run"](sheet),
            "yards": scores["Spd"] * 5,
            "mph": scores["Spd"] * 7 / 10,
            "kph": scores["Spd"] * 12 / 10,
            "minutes": scores["PE"] * 3,
            "sprint_melees": scores["PE"],
        },
        "healing_rate": _tier(sheet).heals if evolution else None,
    }


def _tier(sheet: Sheet) -> Tier:
    return TIERS[sheet.facts.get("evolution") or "normal"]


def _percent(score: str, sheet: Sheet) -> int:
    return percent_bonus(sheet.left[score], sheet.rules.options["percent"])


def _static(score: str, sheet: Sheet) -> int:
    return static_bonus(sheet.left[score])


def _chance(score: str, first: int, each_level: int, sheet: Sheet) -> int:
    return first + each_level * (level(sheet) - 1) + _percent(score, sheet)


def _load(times: int, sheet: Sheet) -> int:
    return times * carry(sheet.left["PS"], _tier(sheet).mega)


def _feet(times: int, sheet: Sheet) -> int:
    return times * sheet.left["Spd"] * 15


def _blows_of(sheet: Sheet) -> dict[str, str] | None:
    return blows(sheet.left["PS"], _tier(sheet).mega)


def _blow(blow: str, sheet: Sheet) -> str | None:
    return (_blows_of(sheet) or {}).get(blow)


BLOWS = ("restrained", "punch", "kick")

FIGURES: dict[str, Callable[[Sheet], int | str | None]] = {
    "Level": level,
    **dict.fromkeys(("Trust", "Intimidate"), partial(_chance, "MA", 40, 3)),
    **dict.fromkeys(("Charm", "Impress"), partial(_chance, "PB", 30, 4)),
    **dict.fromkeys(("Strike", "Parry", "Dodge"), partial(_static, "PP")),
    "Skill Bonus": partial(_percent, "IQ"),
    "Mental Save": partial(_static, "ME"),
    "Physical Save": partial(_static, "PE"),
    "Coma": partial(_percent, "PE"),
    **{blow.capitalize(): partial(_blow, blow) for blow in BLOWS},
    "Carry": partial(_load, 1),
    "Lift": partial(_load, 2),
    "Run": partial(_feet, 1),
    "Sprint": partial(_feet, 2),
}
"""The figures by the names that rolls know them by."""

_DERIVED = {
    "skill_bonus": "Skill Bonus",
    "coma_bonus": "Coma",
    "combat_bonus": "Strike",
    "mental_save": "Mental Save",
    "physical_save": "Physical Save",
    "trust": "Trust",
    "charm": "Charm",
    "carry": "Carry",
    "lift": "Lift",
}

FIRST_PS, LAST_PS = 14, 62

# The least PS of each row; the three blows; the same three augmented.
_DAMAGE = {
    14: ("1d4/2", "1d4+1", "1d6+1", "1d4", "2d4+2", "3d4+3"),
    18: ("1d6/2", "2d4", "2d6", "1d6", "4d4", "4d6"),
    22: ("1d4", "2d6", "3d6", "1d6+2", "4d6", "5d6+2"),
    26: ("1d6", "4d4", "4d6", "2d4+2", "5d6+2", "1d4x10+8"),
    30: ("2d4", "5d4", "5d6", "2d6", "1d4x10", "1d6x10"),
    34: ("2d4+2", "4d6", "6d6", "2d6+2", "1d4x10+8", "1d6x10+12"),
    38: ("2d6", "4d6+3", "1d4x10+2", "4d4", "1d4x10+16", "2d4x10+4"),
    42: ("3d4+2", "5d6+2", "1d4x10+8", "3d6", "1d6x10+4", "2d4x10+16"),
    46: ("4d4", "6d6", "1d4x10+14", "5d4", "1d6x10+12", "2d4x10+28"),
    50: ("3d6", "1d4x10", "1d6x10", "4d6", "2d4x10", "2d6x10"),
    54: ("3d6+2", "1d4x10+4", "1d6x10+6", "4d6+4", "2d4x10+8", "2d6x10+12"),
    58: ("5d4+2", "1d4x10+8", "1d6x10+12", "5d6+2", "2d4x10+16", "2d6x10+24"),
}


def carry(ps: int, augmented: bool) -> int:
    """The pounds that a character can carry. It lifts twice as much."""
    return ps * (50 if augmented else 10)


def blows(ps: int, augmented: bool) -> dict[str, str] | None:
    """The damage of each blow; None where the table gives none."""
    if ps < FIRST_PS or (ps > LAST_PS and not augmented):
        return None
    row = list(_DAMAGE.values())[bisect_right(list(_DAMAGE), ps) - 1]
    damage = row[3:] if augmented else row[:3]
    extra = max(ps - LAST_PS, 0) // 4
    return {blow: _plus(dice, extra) for blow, dice in zip(BLOWS, damage, strict=True)}


def _plus(damage: str, extra: int) -> str:
    dice, _, bonus = damage.partition("+")
    return f"{dice}+{int(bonus or 0) + extra}" if extra else damage
