"""The `roll` option: a list of throws and plain numbers."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from dice.errors import Refusal
from dice.notation import PlainFormula, parse_formula
from dice.notation.tree import pools_of
from dice.options import TEXT_LIMIT
from dice.wording import quote

ROLL_LIMIT = 40
"""The most characters in one entry."""
MOST_ENTRIES = 60

Entries = tuple[PlainFormula, ...]

_COMMA = re.compile(r"([,;\n，；、]|\s(?:and|&)\s)")
_REPEATED = re.compile(r"\s*(\d{1,4})\s*[#＃](.*)", re.DOTALL)
_SPACED_NUMBERS = re.compile(r"\d+(?:\s+\d+)+")
_JOINED_NUMBERS = re.compile(r"\d+(?:\s*[-/]\s*\d+){3,}")


def tidy_roll(typed: str) -> str:
    """Read a list like `4#2d10+25, 3#2d10+10` into its one clean spelling."""
    text = ",".join(f"{n}#{entry.text}" if n > 1 else entry.text for n, entry in _runs(typed))
    if len(text) > TEXT_LIMIT:
        raise Refusal(f"Written out, roll is over {TEXT_LIMIT} characters. Repeat entries with #.")
    return text


@lru_cache(maxsize=256)
def entries_of(roll: str) -> Entries:
    """The entries of a roll, with their repeats written out."""
    return tuple(entry for count, entry in _runs(roll) for _ in range(count))


def cautions_of(typed: str) -> list[str]:
    """The cautions on a roll as typed. One that has two readings is refused."""
    try:
        runs = _runs(typed)
    except Refusal:
        # It may be a word that switches the option off.
        return []
    for _, entry in runs:
        parse_formula(entry.text)
    return list(dict.fromkeys(line for _, entry in runs for line in entry.cautions))


def tidy_entry(typed: str) -> str:
    return _entry(typed).text


def has_dice(entry: PlainFormula) -> bool:
    return bool(pools_of(entry.tree))


def numbers(entries: Entries) -> tuple[int, ...]:
    """The values of entries that have no dice."""
    return tuple(entry.least or 0 for entry in entries)


def _runs(typed: str) -> list[tuple[int, PlainFormula]]:
    if _JOINED_NUMBERS.fullmatch(typed.strip()):
        raise Refusal(f"{quote(typed)} reads as arithmetic. Put commas between the numbers.")
    # A comma can belong to one throw, as in "4d6, drop lowest".
    with suppress(Refusal):
        if not re.search(r"[,;]\s*[-+−]?\d", typed):
            return [(1, _entry(typed))]
    parts = [
        word
        for part in _split(re.sub(r"^\s*\[(.*)\]\s*$", r"\1", typed))
        for word in (part.split() if _SPACED_NUMBERS.fullmatch(part.strip()) else [part])
        if word.strip()
    ]
    if any(re.fullmatch(r"0\d+", part.strip()) for part in parts):
        raise Refusal(f"Is {quote(typed)} one number or a list? Leave out the comma or the zeros.")
    runs = [_run(part) for part in parts or [typed]]
    if sum(count for count, _ in runs) > MOST_ENTRIES:
        raise Refusal(f"roll takes {MOST_ENTRIES} entries at most, with repeats. Use fewer.")
    return runs


def _split(typed: str) -> list[str]:
    """The parts between commas, but for commas in brackets, as in max(d8, d6)."""
    parts = [""]
    for at, piece in enumerate(_COMMA.split(typed)):
        if at % 2 and sum(map(parts[-1].count, "({")) <= sum(map(parts[-1].count, ")}")):
            parts.append("")
        else:
            parts[-1] += piece
    return parts


def _run(typed: str) -> tuple[int, PlainFormula]:
    if not (found := _REPEATED.fullmatch(typed)):
        return 1, _entry(typed)
    if not int(found[1]):
        raise Refusal(f"{quote(typed)} repeats nothing. Give 1 or more before the #.")
    return int(found[1]), _entry(found[2])


def _entry(typed: str) -> PlainFormula:
    entry = stored_formula(typed)
    if len(entry.text) > ROLL_LIMIT:
        raise Refusal(f"The roll for one score takes {ROLL_LIMIT} characters at most. Shorten it.")
    return entry


def stored_formula(text: str) -> PlainFormula:
    """A formula from stored rules. One with two readings keeps its spelling, which logs hold."""
    try:
        return parse_formula(text)
    except Refusal:
        return replace(parse_formula(text, settled=True), text=" ".join(text.split()))
