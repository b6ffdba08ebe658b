"""Rifts in play. Each action refuses before it rolls, and tells what it changed."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from dice.errors import Refusal
from dice.notation import parse_formula
from dice.notation.bounds import span
from dice.rulesets.rifts.figures import derive, level, pools, share
from dice.rulesets.rifts.race import read_race, tidy_race
from dice.rulesets.rifts.record import BONUS_LIMIT, POWER_NAME_LIMIT, is_power_name
from dice.rulesets.rifts.tables import GIFTS, TOP_LEVEL, level_dice
from dice.sheet import Change, Sheet
from dice.table import Table
from dice.wording import counted, fold, listed, match_name, quote

__all__ = ["BONUS_KINDS", "BONUS_POOLS", "bonus", "level_up", "powers", "read_race", "tidy_race"]

BONUS_KINDS = ("training", "juicer", "mom")
BONUS_POOLS = ("sdc", "hp")
"""What the book's bonus is to. For an MDC being either becomes MDC."""
LARGEST_BONUS = 9_999

_LONG_CHAIN = 10
"""As far as an exploding die is reckoned to go, when judging the size of a bonus."""


def level_up(table: Table, sheet: Sheet) -> Change:
    reached = level(sheet) + 1
    if reached > TOP_LEVEL:
        raise Refusal(f"The character is at level {TOP_LEVEL}, and these rules go no higher.")
    raised = _with(sheet, level=reached)
    if before := pools(sheet):
        levels = {
            pool: [*sheet.facts["levels"][pool], table.roll(dice, pool.upper()).total]
            for pool, dice in level_dice(sheet.facts.get("evolution")).items()
        }
        raised = _with(raised, levels=levels)
        gains = " ".join(_gain(pool, before[pool], raised) for pool in levels)
    else:
        gains = "HP, SDC and MDC were not rolled here, so roll this level's dice by the book."
    found = derive(raised)
    skills = f"Trust/Intimidate {found['trust']}%, Charm/Impress {found['charm']}%."
    return Change(raised, f"Level {reached}. {gains} {skills}")


def bonus(table: Table, sheet: Sheet, kind: str, pool: str, amount: str) -> Change:
    """Apply a bonus as the book gives it, a number or dice, converted for the character's tier."""
    kind = match_name(kind, BONUS_KINDS, "kind of bonus")
    pool = match_name(pool, BONUS_POOLS, "pool")
    before = pools(sheet)
    if not before:
        raise Refusal(
            "This character was entered by its scores, so it has no HP, SDC or MDC here to add "
            "to. Keep the bonus in a note."
        )
    target = "mdc" if "mdc" in before else pool
    bonuses = sheet.facts.get("bonuses", {})
    formula = parse_formula(amount)
    least, greatest = span(formula.tree, _LONG_CHAIN)
    if least < 0 or not 1 <= greatest <= LARGEST_BONUS:
        raise Refusal(
            f"{formula.text} cannot be a bonus, which is never negative and at most "
            f"{LARGEST_BONUS:,}. Give it as the book does, like 10 or 1d4x10."
        )
    if bonuses.get(target, 0) + 2 * greatest > BONUS_LIMIT:
        raise Refusal(f"Bonuses to {target.upper()} stop at {BONUS_LIMIT:,}. Keep this in a note.")
    rolled = table.roll(formula, f"{pool.upper()} bonus").total
    gain, how = _converted(rolled, kind, sheet.facts.get("evolution"))
    changed = _with(
        sheet, bonuses={**bonuses, target: min(bonuses.get(target, 0) + gain, BONUS_LIMIT)}
    )
    source = {"training": "Training", "juicer": "Juicer conversion", "mom": "MOM conversion"}[kind]
    words = f"{source} gives {rolled} {pool.upper()}{how}. {_gain(target, before[target], changed)}"
    return Change(changed, words)


def powers(table: Table, sheet: Sheet, names: str) -> Change:
    """Record the powers or spells picked, in place of any recorded before."""
    if "gift" not in sheet.facts:
        raise Refusal("No psionics or magic were rolled for this character, so it has no picks.")
    noun, allowed = GIFTS[sheet.facts["gift"]["kind"]].noun, derive(sheet)["picks"]
    parts = re.split(r"[,;\n]", unicodedata.normalize("NFKC", names))
    picked = [" ".join(part.split()) for part in parts if part.strip()]
    if not 1 <= len(picked) <= allowed:
        raise Refusal(
            f"Name 1 to {allowed} {noun}s, not {len(picked)}, with commas between them. The list "
            "replaces the one on the sheet."
        )
    for at, name in enumerate(picked):
        if not is_power_name(name):
            raise Refusal(
                f"{quote(name)} cannot name a {noun}. Use plain text of at most "
                f"{POWER_NAME_LIMIT} characters, with commas between names."
            )
        if fold(name) in map(fold, picked[:at]):
            raise Refusal(f"{quote(name)} is named twice. Name each {noun} once.")
    words = f"Recorded {len(picked)} of {counted(allowed, noun)}: {listed(picked)}."
    if dropped := [name for name in sheet.facts.get("powers", ()) if name not in picked]:
        words += f" No longer listed: {listed(dropped)}."
    return Change(_with(sheet, powers=picked), words)


def _converted(amount: int, kind: str, evolution: str | None) -> tuple[int, str]:
    match evolution, kind:
        case "high", "training":
            return amount, ", which counts in full as MDC"
        case "moderate", "training":
            return share(amount, 2), ", which is halved to MDC"
        case "minor", "training":
            return 2 * amount, ", which is doubled"
        case "high" | "moderate", _:
            return share(amount, 10), ", which turns to MDC at 10 to 1"
    return amount, ""


def _gain(pool: str, before: int, sheet: Sheet) -> str:
    after = pools(sheet)[pool]
    return f"{pool.upper()} {before} + {after - before} = {after}."


def _with(sheet: Sheet, **facts: Any) -> Sheet:
    return replace(sheet, facts={**sheet.facts, **facts})
