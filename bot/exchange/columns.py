"""What the writer and the reader of CSV agree on: the headings, and how text stays text."""

import re
from functools import lru_cache

from bot.exchange.past_columns import BEFORE_EDITS, WOUNDED
from dice.character.scores import spellings
from dice.rulesets import RULESETS
from dice.wording import fold

CHOSEN = "Picked to play"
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
    "Dead",
    "In play too",
    CHOSEN,
)
FOR_READERS = (BEFORE_EDITS, "Origin", "Attempt", "Campaign", "Number", WOUNDED)
"""The columns on a character's past. An import reads only the first and the last."""

OWN_HEADINGS = {
    one.formats.scores_heading: one for one in RULESETS.values() if one.formats.scores_heading
}
ALL_SCORES = ("Scores", *OWN_HEADINGS)
"""The columns that hold all of a character's scores in one cell."""

_OTHER_WORDS = {
    "Name": ("Character", "Character name", "PC", "PC name", "Full name"),
    "Player": ("Owner", "Player name", "Played by"),
    "Ruleset": ("System", "Game"),
    "Scores": ("Stats",),
    "Notes": ("Note",),
    "Player ID": ("Discord ID", "User ID"),
}

# A spreadsheet that parts cells at semicolons finds cells in the middle of ours.
_CELL_START = r"(?:^|(?<=[;\n\t]))"
_FORMULA = r"""['"\s]*[=+\-@＝＋－＠]"""
# Opened and saved, 777E77 comes back as 7.77E+79, 007 as 7, and May 1 as a date.
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
    "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_VALUE = rf"(?i:'*(?:true|false|(?=\D*\d)(?:[\d .,:/%$€£()e+-]|[ap]m|{_MONTH})++))\Z"
_GUARD = re.compile(f"{_CELL_START}(?={_FORMULA})|^(?={_VALUE})")
_UNGUARD = re.compile(f"{_CELL_START}'(?={_FORMULA})|^'(?={_VALUE})")


@lru_cache(maxsize=256)
def key(heading: str) -> str:
    """The form in which headings are compared: `P.S.` is `PS`."""
    return re.sub(r"[\s._:*\-\u200b\ufeff]", "", fold(heading))


@lru_cache(maxsize=256)
def score_keys(attribute: str) -> tuple[str, ...]:
    """The keys of the headings that an attribute's score may have, the likeliest first."""
    return *spellings(attribute), *(f"{one}score" for one in spellings(attribute))


MEANINGS = {key(name): name for name in (*LEADING, *TRAILING, *FOR_READERS, *OWN_HEADINGS)} | {
    key(word): name for name, words in _OTHER_WORDS.items() for word in words
}


def guard(text: str) -> str:
    """An apostrophe before whatever a spreadsheet could take for a formula, number or date."""
    return _GUARD.sub("'", text)


def unguard(text: str) -> str:
    return _UNGUARD.sub("", text)
