"""Conditions, such as +prone and +poisoned 3 rounds: the items of the text trait Conditions."""

import re
from collections.abc import Iterable
from dataclasses import replace
from string import digits
from typing import NamedTuple

from dice.character.changes import TypedChange, is_formula, text_in
from dice.character.name_lookup import nearest
from dice.character.setting.lists import items_of
from dice.character.sheet_names import SheetNames
from dice.character.traits import CONDITIONS, TEXT_LIMIT, Tracker, is_hit_points, trait_key
from dice.errors import Refusal
from dice.notation.reading.tokens import INVISIBLE, plain_text
from dice.wording import counted, fold, quote

MOST_ROUNDS = 999
ENDED = "Condition ended: "

_IN_WORDS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SPAN = (
    r"(.+?)(?: for | ?[(:] ?(?:for )?| [-–] | |(?<=[^\W\d]{3})(?=\d+ ?rounds?))"
    rf"(\d+|\d*d\d+(?:[-+]\d+)?|{'|'.join(_IN_WORDS)}) ?(?:more )?"
)
_ROUNDS = re.compile(rf"{_SPAN}(?:rounds?|rnds?|rds?|(?<=[\d ])r)(?: left)?\)?", re.IGNORECASE)
# Turns, a slip such as "rouds", or a bare number.
_UNCLEAR = re.compile(rf"{_SPAN}(?:turns?|r[oun]{{2}}\w{{1,4}}|(?<=\d))\)?", re.IGNORECASE)
_MORE = re.compile(r"[-+] ?\d*d?\d|\brounds?\b|\d ?hp\b|\bhp ?\d", re.IGNORECASE)
_AND = re.compile(r" (?:and|&)(?: |$)", re.IGNORECASE)
_LEVELLED = re.compile(r"exhaust|fatigue|level|stack", re.IGNORECASE)
_OPENING = re.compile(r"(\"?conditions?\"? ?)?([-+])=? ?(?=[^\W\d]|[\"“„«])", re.IGNORECASE)


class Condition(NamedTuple):
    """A word on a character, and the rounds that it has left if they are counted."""

    word: str
    rounds: int | None = None

    def __str__(self) -> str:
        return f"{self.word} ({counted(self.rounds, 'round')})" if self.rounds else self.word


def conditions_of(names: SheetNames) -> list[Condition]:
    trait, found = names.traits.called(CONDITIONS).get(trait_key(CONDITIONS)), []
    for item in items_of(trait.value) if trait and isinstance(trait.value, str) else ():
        timed = re.fullmatch(r"(.+) \(([1-9]\d{0,2}) rounds?\)", item)
        found.append(Condition(timed[1], int(timed[2])) if timed else Condition(item))
    return found


def written(conditions: Iterable[Condition]) -> str:
    items = list(map(str, conditions))
    # Without the spaces, a count that goes down always fits where it stood.
    for text in (", ".join(items), ",".join(items)):
        if len(text) <= TEXT_LIMIT:
            return text
    raise Refusal(f"Conditions hold at most {TEXT_LIMIT} characters. End some, like -prone.")


def is_condition(typed: str) -> re.Match[str] | None:
    """The opening of a text that begins with a sign and then a word."""
    plain = plain_text(typed).replace(INVISIBLE, " ")
    opening = _OPENING.match(plain)
    return None if opening and is_formula(plain[opening.end() :]) else opening


def condition_change(names: SheetNames, typed: str) -> TypedChange | None:
    if not (opening := is_condition(typed)):
        return None
    value = " ".join(typed[opening.end() :].split()).removesuffix(".")
    change = TypedChange(CONDITIONS, "", opening[2], value, exact=True, is_item=True)
    if len(value) > TEXT_LIMIT:
        raise Refusal(f"Conditions hold at most {TEXT_LIMIT} characters. Use a word or two.")
    if text_in(value):
        return change
    if re.match(r"(?i)(?:max|full|cr\.?)(?: |\d)|.*[={]", value):
        return None
    word = re.sub(r"[ +-]*\d*$", "", value)
    meaning = None if opening[1] or _held(names, value) else names.meaning(word)
    if is_hit_points(word) or (meaning and isinstance(meaning.value, int | Tracker)):
        raise Refusal(
            f"{word} is a number. Put a name first to change it, like {word}{change.sign}1. "
            f'For a condition of that name, write +"{word}".'
        )
    read_condition(value)
    return change


def read_condition(value: str) -> tuple[list[str], str]:
    """The words, as of "prone and blinded", and the number or dice of any rounds."""
    timed = None if text_in(value) else _ROUNDS.fullmatch(value)
    word, rounds = timed.groups() if timed else (value, "")
    if rounds.lower() in _IN_WORDS:
        rounds = str(_IN_WORDS.index(rounds.lower()) or 1)
    is_quoted, word = bool(text_in(word)), (text_in(word) or word).strip()
    if rounds.isdecimal() and not 1 <= int(rounds[:9]) <= MOST_ROUNDS:
        raise Refusal(f"A condition lasts 1 to {MOST_ROUNDS} rounds. For longer, leave them out.")
    is_whole = items_of(word) == [word] and word.count("(") == word.count(")") and "[" not in word
    if not is_whole or (_MORE.search(word) and not is_quoted):
        raise Refusal(
            f"{quote(value)} is not one condition. Write it like +poisoned 3 rounds, with a comma "
            "before any other change. Other words go in quotes."
        )
    return [word] if is_quoted else [*filter(None, _AND.split(word))], rounds


def readings_of(names: SheetNames, change: TypedChange) -> tuple[str, dict[str, TypedChange]]:
    """A question about a change, and by its label, each thing that it may mean. Most have none."""
    value = change.value
    if change.sign == "-":
        held, (word, *others) = [one.word for one in conditions_of(names)], read_condition(value)[0]
        like = [one for one in held if _key(one) == _key(word)]
        is_timed = bool(read_condition(value)[1])
        if others or (like and not is_timed and (fold(word) == fold(like[0]) or not _level(word))):
            return "", {}
        like = like or nearest(word, held) or [one for one in held if fold(one) in fold(word)]
        ways = {f"End {one}": replace(change, value=f'"{one}"') for one in like[:3]}
        if like and 0 < _level(word) < _level(like[0]):
            lower = f"{like[0].rstrip(digits)}{_level(like[0]) - _level(word)}"
            ways[f"Lower to {lower}"] = replace(change, sign="+", value=f'"{lower}"')
        return f"{names.called} has no condition {quote(value)}.", ways
    found = None if text_in(value) or _ROUNDS.fullmatch(value) else _UNCLEAR.fullmatch(value)
    if not found or _LEVELLED.search(value):
        return "", {}
    question = f"Is {quote(value)} to count down each round, or to stay as it is written?"
    return question, {
        f"For {found[2]} rounds": replace(change, value=f"{found[1]} {found[2]} rounds"),
        "As it is written": replace(change, value=f'"{value}"'),
    }


def after(
    names: SheetNames, sign: str, one: Condition, *, alone: bool
) -> tuple[list[Condition], str]:
    """The conditions once one has begun or ended, and that in words."""
    others = _without(names, one.word)
    if sign == "+":
        uncounted = not one.rounds and re.search(r"\d ?(?:sec|min|hour|hr|day)", one.word)
        return [*others, one], f"Condition: {one}" + ". Only rounds count down" * bool(uncounted)
    if _held(names, one.word):
        return others, f"{ENDED}{one.word}"
    if not alone:
        return others, f"No condition {quote(one.word)}"
    names.lacked.append(one.word)
    raise Refusal(
        f"{names.called} has no condition {quote(one.word)}. A + begins one, and "
        f"{CONDITIONS}= ends them all."
    )


def a_round_later(names: SheetNames) -> tuple[list[Condition], list[str], list[str]]:
    """The conditions that are left, the words of those that have ended, and a line for each."""
    later = [one._replace(rounds=one.rounds and one.rounds - 1) for one in conditions_of(names)]
    ended = [one.word for one in later if one.rounds == 0]
    lines = [*(f"Condition: {one}" for one in later if one.rounds), *(ENDED + it for it in ended)]
    return [one for one in later if one.rounds != 0], ended, lines


def _without(names: SheetNames, word: str) -> list[Condition]:
    """The character's conditions, less that one at any level."""
    return [one for one in conditions_of(names) if _key(one.word) != _key(word)]


def _held(names: SheetNames, word: str) -> bool:
    return _without(names, word) != conditions_of(names)


def _key(word: str) -> str:
    return trait_key(text_in(word) or word).rstrip(digits)


def _level(word: str) -> int:
    return int(word[len(word.rstrip(digits)) :][:9] or 0)
