"""The Universal Personality Profile, six scores of one character each: writing and finding it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from dice.character.scores import Pasted, PastedTrait
from dice.errors import Refusal
from dice.formatting import BLANK
from dice.ruleset_parts import TextRow
from dice.wording import listed, quote

ATTRIBUTES = ("Str", "Dex", "End", "Int", "Edu", "Soc")

# No I or O: they would be read as 1 and 0.
DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"

_LONE_LETTER = re.compile(rf"(?<![\w.])[{DIGITS[10:]}](?![\w.])", re.IGNORECASE | re.ASCII)
_AS_A_NUMBER = re.compile(r"[0-9]+([.,][0-9]+)?(E[+-]?[0-9]+)?")
# Among other words only A to H count, and one digit is needed: Marcus would be a UPP too.
_AMONG_WORDS = re.compile(
    rf"(?<![\w+])(?<![0-9][.,])(?:(?P<label>UPP\W{{0,4}})(?P<any>[{DIGITS}]{{3}}[-–‑]?[{DIGITS}]{{3}})"
    r"|(?P<code>[0-9A-H]{6}|[0-9A-F]{3}[-–‑ ][0-9A-F]{3}))"
    rf"(?:[-–‑](?P<psi>1[0-5]|[{DIGITS}]))?(?![\w+]|[-.,][0-9])(?=(?P<age>\W+Age\b)?)",
    re.IGNORECASE | re.ASCII,
)
_MONEY = re.compile(r"\b(?:cr|credits|cash)\W*$", re.IGNORECASE)

UNLABELLED = {"Career": r"[^:]*\b[0-9]+ terms?\)?", "Credits": r"Cr\.? ?[0-9][0-9,]*"}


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


def upp(scores: Iterable[int | None]) -> str:
    return "".join(BLANK if score is None else DIGITS[score] for score in scores)


def in_numbers(typed: str) -> str:
    """A UPP as six numbers. In a list of scores, a lone letter becomes its number."""
    code = unicodedata.normalize("NFKC", typed).upper().strip().removeprefix("UPP").strip(" :")
    if len(code) == len(ATTRIBUTES) and set(code) <= set(DIGITS):
        return " ".join(str(DIGITS.index(digit)) for digit in code)
    if _AS_A_NUMBER.fullmatch(code):
        short = code.isdigit() and len(code) < len(ATTRIBUTES)
        cause = (
            "A digit is missing, or a spreadsheet took it for a number and dropped a leading 0."
            if short
            else "A spreadsheet may have taken it for a number, as it does with 777E77."
        )
        raise Refusal(
            f"{quote(typed)} is not a UPP. {cause} Type all six characters again; in a "
            "spreadsheet, format the column as Text first."
        )
    if code.isalnum():
        raise Refusal(
            f"{quote(typed)} is not a UPP. Give six characters like 789A6B (no I or O), "
            "or six numbers like 7 8 9 10 6 11."
        )
    return _LONE_LETTER.sub(lambda letter: str(DIGITS.index(letter[0].upper())), typed)


def find_upp(typed: str) -> Pasted | None:
    """The UPP among a name, an age and skills. It may end in psionic strength: 789A6B-5."""
    found = [one for one in _AMONG_WORDS.finditer(typed) if _is_upp(one)]
    found = [one for one in found if (one["code"] or "UPP").isalnum()] or found
    if not found:
        return None
    if len(found) > 1:
        raise Refusal(
            f"There is more than one UPP here: {listed(quote(one[0]) for one in found[:3])}. "
            "Enter one character at a time.",
            advice="/character import takes a file of several.",
        )
    (one,) = found
    code = re.sub(r"\W", "", one["any"] or one["code"]).upper()
    scores = dict(zip(ATTRIBUTES, map(DIGITS.index, code), strict=True))
    psi = (one["psi"] or "").upper()
    strength = str(DIGITS.index(psi)) if psi.isalpha() else psi
    return Pasted(
        scores, [one.span()], extras=[PastedTrait("Psi", strength, one[0])] if psi else []
    )


def _is_upp(found: re.Match[str]) -> bool:
    code, before = found["any"] or found["code"], found.string[: found.start()]
    has_digit = any(map(str.isdigit, code))
    if found["label"] or found["age"]:
        return has_digit or code.isupper()
    if re.sub(r"\W", "", code).isdigit():
        # Any later number of six digits is likelier to be a sum.
        return not (re.search("[0-9]", before) or _MONEY.search(before))
    return has_digit


def rows_in(lines: Sequence[str]) -> Iterator[TextRow]:
    """The characters of a text in the universal format, each from its name and UPP onward."""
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
