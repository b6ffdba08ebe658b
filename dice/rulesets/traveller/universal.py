"""Parting a text in the universal format into characters, each from its name and UPP onward."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dice.ruleset_parts import TextRow
from dice.rulesets.traveller.upp import find_upp

# Before an age the UPP is taken loosely, so that a mistyped one is refused and not passed over.
_WITH_AGE = re.compile(
    r"(?:(?P<name>.*?),? )??(?:UPP:? )?(?P<code>[0-9A-F]{3}[- ][0-9A-F]{3}|[^ ,]+),?"
    r"(?P<rest> Age:? ?[0-9].*)",
    re.IGNORECASE,
)
_AGELESS = re.compile(
    r"(?:(?P<name>.*?),? )??(?:UPP:? )?(?P<code>(?=[-A-F]*[0-9])[0-9A-F]{3}-?[0-9A-F]{3}"
    r"(?:-[0-9A-F])?)(?P<rest>)"
)
_CLUE = re.compile(r"(?i:\bAge\b)|[0-9A-F]{3}-?[0-9A-F]{3}")
_LONGEST_FIRST_LINE = 500


def rows_in(lines: Sequence[str]) -> Iterator[TextRow]:
    starts = {at: first for at, line in enumerate(lines) if (first := _as_first_line(line))}
    # A list of names beside six-digit numbers could be anything.
    if all(
        first["code"].replace("-", "").isdigit() and not first["rest"] for first in starts.values()
    ):
        return
    for at, end in pairwise([*starts, len(lines)]):
        name, code, rest = starts[at].groups("")
        # Spaces in place of a tab part a career from its credits.
        below = (re.sub(r"[ \xa0]{2,}", "\t", line) for line in lines[at + 1 : end])
        whole = "\n".join([f"UPP {code}{rest}", *below]).strip()
        yield TextRow(at + 1, name, whole if find_upp(f"UPP {code}{rest[:6]}") else code)


def _as_first_line(line: str) -> re.Match[str] | None:
    if len(line) > _LONGEST_FIRST_LINE or not _CLUE.search(line):
        return None
    line = " ".join(line.split())
    ageless = _AGELESS.fullmatch(line)
    # A sum such as Cr 100000 ends a line just as a UPP does.
    is_sum = re.search(r"\b(?:Cr|Credits|Cash)\W+[0-9]+$", line, re.IGNORECASE)
    return _WITH_AGE.fullmatch(line) or (None if is_sum else ageless)
