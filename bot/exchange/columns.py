"""What the writer and the reader of CSV agree on: the headings, and how text stays text."""

import re
from functools import lru_cache

from dice.wording import fold

LEADING = ("Name", "Player", "Ruleset")
TRAILING = (
    "Scores",
    "Notes",
    "Retired",
    "NPC",
    "Hidden",
    "Edited",
    "Method",
    "Options",
    "Player ID",
)
FOR_READERS = ("Before edits", "Origin", "Attempt", "Campaign", "Number")
"""Exported, and of no use to an import."""

_OTHER_WORDS = {
    "Name": ("Character", "Character name", "PC", "PC name", "Full name"),
    "Player": ("Owner", "Player name", "Played by"),
    "Ruleset": ("System", "Game"),
    "Scores": ("Stats",),
    "Notes": ("Note",),
    "Player ID": ("Discord ID", "User ID"),
}
_IN_FULL = {
    "str": ("strength",),
    "dex": ("dexterity",),
    "end": ("endurance",),
    "int": ("intelligence",),
    "edu": ("education",),
    "soc": ("socialstanding", "socialstatus", "social"),
    "wis": ("wisdom",),
    "con": ("constitution",),
    "cha": ("charisma",),
    "spd": ("speed",),
    "awe": ("awareness",),
}

# A spreadsheet that parts cells at semicolons finds cells in the middle of ours.
_CELL_START = r"(?:^|(?<=[;\n\t]))"
_FORMULA = r"""['"\s]*[=+\-@＝＋－＠]"""


@lru_cache(maxsize=256)
def key(heading: str) -> str:
    """The form in which headings are compared: `P.S.` is `PS`."""
    return re.sub(r"[\s._:*\-\u200b\ufeff]", "", fold(heading))


MEANINGS = {key(name): name for name in (*LEADING, *TRAILING, *FOR_READERS, "UPP")} | {
    key(word): name for name, words in _OTHER_WORDS.items() for word in words
}


def spellings(attribute: str) -> tuple[str, ...]:
    """The keys of the headings that can stand for an attribute, the likeliest first."""
    short = key(attribute)
    return short, *_IN_FULL.get(short, ()), *(s for s, full in _IN_FULL.items() if short in full)


def guard(text: str) -> str:
    """An apostrophe before whatever a spreadsheet could take for a formula."""
    return re.sub(f"{_CELL_START}(?={_FORMULA})", "'", text)


def unguard(text: str) -> str:
    return re.sub(f"{_CELL_START}'(?={_FORMULA})", "", text)
