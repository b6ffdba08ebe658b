"""What Rifts' commands do in play. Each refuses before it rolls, and tells what it changed."""

import re
import unicodedata
from dataclasses import replace
from typing import Any

from dice.character.sheet import Change, Sheet
from dice.creation.throws import Formula
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.notation import parse_formula
from dice.notation.bounds import span
from dice.rulesets.rifts.figures import derive, level, pools, share
from dice.rulesets.rifts.tables import GIFTS, TOP_LEVEL, level_dice
from dice.rulesets.rifts.validation import (
    BONUS_LIMIT,
    GAINS_STORED,
    LEVEL,
    POWER_NAME_LIMIT,
    is_power_name,
)
from dice.wording import counted, fold, match_name, quote

BONUS_KINDS = ("training", "juicer", "mom")


BONUS_POOLS = ("sdc", "hp")
"""What the book's bonus is to. For an MDC being either becomes MDC."""
LARGEST_BONUS = 9_999

_LONG_CHAIN = 10
"""As far as an exploding die is reckoned to go, when judging the size of a bonus."""
_POOL = re.compile(
    r"(?<![a-z])(?:to )?"
    r"(?:(?P<sdc>s\.? ?d\.? ?c)|(?P<mdc>m\.? ?d\.? ?c)|(?P<hp>h\.? ?p|hit[ -]?points?))\.?$",
    re.IGNORECASE,
)
_AS_THE_BOOK = "Give one number or roll as the book does, like 10, 1d4x10 or 2d6 SDC."


def level_up(tray: DiceTray, sheet: Sheet) -> Change:
    reached = level(sheet) + 1
    if reached > TOP_LEVEL:
        raise Refusal(f"The character is at level {TOP_LEVEL}, and these rules go no higher.")
    raised = _with(sheet, level=reached, gains=_gains_and(sheet, LEVEL, 1))
    if before := pools(sheet):
        levels = {
            pool: [*sheet.facts["levels"][pool], tray.roll(dice, pool.upper()).total]
            for pool, dice in level_dice(sheet.facts.get("evolution")).items()
        }
        raised = _with(raised, levels=levels)
        gains = " ".join(_gain(pool, before[pool], raised) for pool in levels)
    else:
        gains = "HP, SDC and MDC were not rolled here, so roll this level's dice by the book."
    return Change(raised, f"Level {reached}. {gains} {_skills(raised)}")


def bonus(tray: DiceTray, sheet: Sheet, kind: str, pool: str | None, amount: str) -> Change:
    """Apply a bonus as the book gives it, a number or dice, converted for the character's tier."""
    kind = match_name(kind, BONUS_KINDS, "kind of bonus")
    before = pools(sheet)
    if not before:
        raise Refusal(
            "This character was entered by its scores, so its HP, SDC and MDC were not rolled "
            "here. Add the bonus by hand, like /set SDC.max+2d6."
        )
    formula, greatest, pool = read_bonus(amount, pool)
    target = "mdc" if "mdc" in before else pool
    bonuses = sheet.facts.get("bonuses", {})
    if bonuses.get(target, 0) + 2 * greatest > BONUS_LIMIT:
        raise Refusal(f"Bonuses to {target.upper()} stop at {BONUS_LIMIT:,}. Keep this in a note.")
    rolled = tray.roll(formula, f"{pool.upper()} bonus").total
    gain, how = _converted(rolled, kind, sheet.facts.get("evolution"))
    held = bonuses.get(target, 0)
    gain = min(gain, BONUS_LIMIT - held)
    changed = _with(
        sheet, bonuses={**bonuses, target: held + gain}, gains=_gains_and(sheet, target, gain)
    )
    source = {"training": "Training", "juicer": "Juicer conversion", "mom": "MOM conversion"}[kind]
    words = f"{source} gives {rolled} {pool.upper()}{how}. {_gain(target, before[target], changed)}"
    return Change(changed, words)


def reverse(tray: DiceTray, sheet: Sheet) -> Change:
    """Take back the latest bonus or level-up that still stands."""
    if not sheet.facts.get("gains"):
        raise Refusal(
            f"There is no bonus or level-up left to reverse. Only the latest {GAINS_STORED} can "
            "be, and never the level that a character started at."
        )
    *earlier, latest = sheet.facts["gains"]
    undone, before = _with(sheet, gains=earlier), pools(sheet)
    if latest["to"] == LEVEL:
        undone = _with(undone, level=level(sheet) - 1)
        levels = {pool: dice[:-1] for pool, dice in sheet.facts.get("levels", {}).items()}
        if levels:
            undone = _with(undone, levels=levels)
        words = [
            f"Level {level(sheet)} is reversed: back to level {level(undone)}.",
            *(_loss(pool, before[pool], undone) for pool in levels),
            _skills(undone),
        ]
    else:
        pool, amount, bonuses = latest["to"], latest["amount"], sheet.facts.get("bonuses", {})
        undone = _with(undone, bonuses={**bonuses, pool: bonuses.get(pool, 0) - amount})
        words = [
            f"The bonus of {amount} {pool.upper()} is reversed.",
            _loss(pool, before[pool], undone),
        ]
    return Change(undone, " ".join(words))


def powers(tray: DiceTray, sheet: Sheet, names: str) -> Change:
    """Record the powers or spells picked, in place of any recorded before."""
    if "gift" not in sheet.facts:
        raise Refusal("No psionics or magic were rolled for this character, so it has no picks.")
    noun, allowed = GIFTS[sheet.facts["gift"]["kind"]].noun, derive(sheet)["picks"]
    picked = split_powers(names)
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
    numbered = "; ".join(f"{number}. {name}" for number, name in enumerate(picked, 1))
    words = f"Recorded {len(picked)} of {counted(allowed, noun)}: {numbered}."
    if dropped := [name for name in sheet.facts.get("powers", ()) if name not in picked]:
        words += f" No longer listed: {'; '.join(dropped)}."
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


def _loss(pool: str, before: int, sheet: Sheet) -> str:
    after = pools(sheet)[pool]
    return f"{pool.upper()} {before} − {before - after} = {after}."


def _skills(sheet: Sheet) -> str:
    found = derive(sheet)
    return f"Trust/Intimidate {found['trust']}%, Charm/Impress {found['charm']}%."


def _gains_and(sheet: Sheet, to: str, amount: int) -> list[dict[str, Any]]:
    return [*sheet.facts.get("gains", ()), {"to": to, "amount": amount}][-GAINS_STORED:]


def _with(sheet: Sheet, **facts: Any) -> Sheet:
    return replace(sheet, facts={**sheet.facts, **facts})


def read_bonus(amount: str, pool: str | None) -> tuple[Formula, int, str]:
    """The formula, the most that it can give, and the pool, which may follow the amount."""
    pool = pool and match_name(pool, BONUS_POOLS, "pool")
    text = " ".join(unicodedata.normalize("NFKC", amount).split()).removesuffix(".")
    if named := _POOL.search(text):
        if named["mdc"]:
            raise Refusal(
                "A bonus is given in SDC or HP, and is turned to MDC for a character that has "
                "it. Give the book's SDC or HP figure."
            )
        written = "sdc" if named["sdc"] else "hp"
        if pool and pool != written:
            raise Refusal(
                f"The amount says {written.upper()} and pool says {pool.upper()}. Leave one out."
            )
        text, pool = text[: named.start()], written
    try:
        formula = parse_formula(text)
    except Refusal as refusal:
        # The notation's own advice is for /roll, and names options that a bonus lacks.
        raise Refusal(f"{quote(amount)} cannot be read as a bonus. {_AS_THE_BOOK}") from refusal
    least, greatest = span(formula.tree, _LONG_CHAIN)
    if least < 0 or not 1 <= greatest <= LARGEST_BONUS:
        raise Refusal(
            f"{formula.text} cannot be a bonus, which is never negative and at most "
            f"{LARGEST_BONUS:,}. {_AS_THE_BOOK}"
        )
    return formula, int(greatest), pool or BONUS_POOLS[0]


def split_powers(typed: str) -> list[str]:
    """The names in a list. A comma inside brackets belongs to its name."""
    names, depth = [""], 0
    for letter in unicodedata.normalize("NFKC", typed):
        if letter in ",;\n" and not depth:
            names.append("")
            continue
        names[-1] += letter
        depth = max(depth + (letter in "([{") - (letter in ")]}"), 0)
    if depth:
        raise Refusal(f"{quote(names[-1])} opens a bracket and never closes it. Close it.")
    # A closing full stop ends the list, unless it belongs to a word like P.P.E.
    names[-1] = re.sub(r"(?<!\.\w)\.$", "", names[-1].rstrip())
    return [" ".join(name.split()) for name in names if name.strip()]
