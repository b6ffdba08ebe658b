"""Reading the names of attributes, and a whole set of scores, as people write them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from dice.character.abilities import ABILITIES
from dice.character.sheet import Scores
from dice.errors import Refusal
from dice.wording import counted, fold, listed, match_name, quote, whole_number

IN_FULL = {
    "str": ("strength",),
    "dex": ("dexterity",),
    "end": ("endurance",),
    "int": ("intelligence",),
    "edu": ("education",),
    "soc": ("socialstanding", "socialstatus", "social"),
    "wis": ("wisdom",),
    "con": ("constitution",),
    "cha": ("charisma",),
    "agi": ("agility",),
    "sta": ("stamina",),
    "per": ("personality",),
    "wil": ("willpower", "will"),
    "iq": ("intelligencequotient",),
    "me": ("mentalendurance",),
    "ma": ("mentalaffinity",),
    "ps": ("physicalstrength",),
    "pp": ("physicalprowess",),
    "pe": ("physicalendurance",),
    "pb": ("physicalbeauty",),
    "spd": ("speed",),
    "awe": ("awareness",),
    "mstr": ("mentalstrength",),
    "pstr": ("physicalstrength",),
    "ss": ("socialstanding", "socialstatus"),
    "hps": ("hitpoints",),
    "hp": ("hitpoints",),
}

_FIFTH_EDITION = ("Str", "Dex", "Con", "Int", "Wis", "Cha")
_DASHES = str.maketrans("−–—‐", "----")
_MODIFIER = re.compile(r"[(\[] ?(?:[+-] ?[0-9]{1,2}|0) ?[)\]]")
# A hyphen that touches what stands before it joins; only a free one is a minus sign.
_NUMBER = r"(?:\+|(?<![\w.)\]])-)?[0-9]+(?:\.[0-9]+)?"
_OTHER_WORD = r"[^\s,;:=/|·•*.()\[\]-]+"


@dataclass(frozen=True)
class PastedTrait:
    """A trait beside the scores: its name, its value as a cell would hold it, and its words."""

    name: str
    value: str
    typed: str


@dataclass(frozen=True)
class Pasted:
    """All that a text says of a character. `bare` scores had only their order to go by."""

    scores: Scores
    spans: Sequence[tuple[int, int]] = field(default=(), compare=False)
    """The parts of the text that the scores and their modifiers take up."""
    modifiers: Mapping[str, int] = field(default_factory=dict)
    bare: bool = False
    name: str | None = None
    extras: Sequence[PastedTrait] = ()
    unread: Sequence[str] = ()
    signed: bool = False
    """Whether a score had a plus sign, as a modifier would."""

    @classmethod
    def of_scores(cls, scores: Scores, typed: str) -> "Pasted":
        """A text that holds nothing but these scores, and perhaps a modifier for each."""
        names = tuple(scores)
        words = words_in(typed, names)
        order = [
            name for w in words if w.kind == "name" and (name := attribute_named(w.text, names))
        ]
        values = [modifier_in(word) for word in words if word.kind == "modifier"]
        modifiers = dict(zip(order or names, values, strict=False))
        signed = any(word.kind == "number" and word.text[0] == "+" for word in words)
        whole = modifiers if len(values) == len(names) else {}
        # One word that holds all the scores is a game's code, whose order is fixed.
        bare = not order and len(words) - len(values) > 1
        return cls(scores, modifiers=whole, bare=bare, signed=signed)


@dataclass(frozen=True)
class Word:
    """A name, number, modifier in brackets or other word: folded, and where it was typed."""

    kind: str
    text: str
    typed: str
    start: int
    end: int


def spellings(attribute: str) -> tuple[str, ...]:
    """What can stand for an attribute, in bare lower case, the likeliest first."""
    short = _key(attribute)
    return short, *IN_FULL.get(short, ()), *(s for s, full in IN_FULL.items() if short in full)


def find_attribute(typed: str, names: Iterable[str]) -> str:
    """The one of `names` that was typed, short or in full."""
    names = tuple(names)
    return attribute_named(typed, names) or match_name(typed, names, "attribute")


def attribute_named(typed: str, names: Iterable[str]) -> str | None:
    """The one of `names` that was typed, short or in full, or None."""
    names = tuple(names)
    return typed if typed in names else _meanings(names).get(_key(typed))


def read_typed(typed: str, names: tuple[str, ...], *, negatives: bool, shown: str) -> Scores:
    """Read scores that are bare and in order, or each beside its name.

    Modifiers are passed over. With `negatives`, a score could be below 0, so that `Str-1` has
    two readings. `shown` is the user's own spelling, which a refusal quotes.
    """
    words = [word for word in words_in(typed, names) if word.kind != "modifier"]
    if any(word.kind == "name" for word in words):
        given = _paired(words, names)
        if negatives:
            check_hyphens(typed, list(zip(words[::2], words[1::2], strict=True)))
    elif len(words) == len(names):
        given = {name: _spelled(word) for name, word in zip(names, words, strict=True)}
    else:
        count = sum(word.kind == "number" for word in words)
        found = "words that name no score" if count == len(names) else counted(count, "number")
        raise Refusal(f"{quote(shown)} has {found}. Give one score each for {listed(names)}.")
    return {name: whole_number(given[name], name) for name in names}


def are_usual_six(scores: Scores) -> bool:
    """Whether these are Str, Dex, Con, Int, Wis and Cha."""
    return scores.keys() == set(_FIFTH_EDITION)


def require_plain_order(scores: Scores) -> None:
    """Refuse bare scores for the six usual abilities where their order matters.

    Games list them in different orders, so bare scores do not say which is which.
    """
    if not are_usual_six(scores):
        return
    fifth, older = (
        dict(zip(order, scores.values(), strict=True))
        for order in (_FIFTH_EDITION, str(ABILITIES.default).split(","))
    )
    if fifth != older:
        raise Refusal(
            "Games list these six abilities in different orders, so name each score. "
            f"In the order of 5e, that is “{written(fifth)}”. "
            f"In the older order, it is “{written(older)}”."
        )


def written(scores: Scores) -> str:
    return ", ".join(f"{name} {score}" for name, score in scores.items())


@lru_cache(maxsize=2048)
def _key(name: str) -> str:
    return re.sub(r"[\s._-]", "", fold(name))


@lru_cache(maxsize=256)
def _meanings(names: tuple[str, ...]) -> dict[str, str]:
    """The name that each spelling means.

    A table may have both Str and Strength, and then each means itself.
    """
    others = {spelling: name for name in names for spelling in spellings(name)}
    return others | {_key(name): name for name in names}


@lru_cache(maxsize=256)
def _pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    """The pattern that finds names, numbers and other words.

    Names are sought as such, since they can hold digits, hyphens, dots and spaces.
    """
    known = [
        re.escape(name[0])
        + "".join(("" if c.isdigit() else "[ ._-]?") + re.escape(c) for c in name[1:])
        + (r"(?!\w)" if name[-1].isdigit() else r"(?![^\W\d])")
        for name in sorted({*_meanings(names), *map(fold, names)}, key=len, reverse=True)
    ]
    return re.compile(f"(?P<name>{'|'.join(known)})|(?P<number>{_NUMBER})|{_OTHER_WORD}")


def words_in(typed: str, names: tuple[str, ...]) -> list[Word]:
    """All the words of a text, in order."""
    letters: list[tuple[str, int]] = []
    for at, letter in enumerate(typed):
        # The full stops save a space from being stripped.
        for folded in fold(f".{letter}.")[1:-1].translate(_DASHES):
            if folded != " " or (letters and letters[-1][0] != " "):
                letters.append((folded, at))
    text = "".join(letter for letter, _ in letters)

    def word(kind: str, found: re.Match[str]) -> Word:
        start, end = letters[found.start()][1], letters[found.end() - 1][1] + 1
        return Word(kind, found[0], typed[start:end], start, end)

    rest = _MODIFIER.sub(lambda found: " " * len(found[0]), text)
    words = [word(found.lastgroup or "other", found) for found in _pattern(names).finditer(rest)]
    words += (word("modifier", found) for found in _MODIFIER.finditer(text))
    return sorted(words, key=lambda word: word.start)


def _spelled(word: Word) -> str:
    return word.text if word.kind == "number" else word.typed


def _paired(words: Sequence[Word], names: tuple[str, ...]) -> dict[str, str]:
    """Pair each name with the number after it, or the one before it if a number comes first."""
    side = -1 if words[0].kind == "number" else 1
    given: dict[str, str] = {}
    for at, word in enumerate(words):
        if word.kind == "number":
            continue
        name = attribute_named(word.text, names) or find_attribute(word.typed, names)
        if name in given:
            raise Refusal(f"{name} is given twice. Give one score each for {listed(names)}.")
        if at + side == len(words) or words[at + side].kind != "number":
            raise Refusal(f"{name} has no number of its own. Write each like {name} 10.")
        given[name] = words[at + side].text
    if missing := [name for name in names if name not in given]:
        raise Refusal(f"There is no score for {listed(missing, 'or')}. Give them all, by name.")
    if len(words) > 2 * len(names):
        raise Refusal(
            "There are more numbers than names. Give one score each, and put any modifier in "
            "brackets with its sign, like (+2)."
        )
    return given


def modifier_in(word: Word) -> int:
    return int(re.sub("[^0-9-]", "", word.text))


def check_hyphens(typed: str, pairs: Sequence[tuple[Word, Word]]) -> None:
    """Refuse a hyphen between a name and its score that may be a minus.

    Where every name has a hyphen, that is the spelling. One among others may be a minus.
    """
    joined = [
        typed[name.start : score.end]
        for name, score in pairs
        if name.kind == "name" and re.fullmatch(r"\.*[-−–—‐‑－]", typed[name.end : score.start])
    ]
    if 0 < len(joined) < len(pairs):
        raise Refusal(
            f"Is the hyphen in {quote(joined[0])} a minus sign? If so, put a space before it. "
            "If not, put a space in its place."
        )


def check_score(attribute: str, score: int, bounds: tuple[int, int]) -> None:
    low, high = bounds
    if not low <= score <= high:
        raise Refusal(f"{attribute} must be from {low} to {high}, not {score}.")
