"""Sharing an amount evenly among several characters: Gold+1340 split."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.game.set.questions import UNCHANGED, Answer, Question
from dice.character.changes import TypedChange, is_formula, number_in, read_change
from dice.character.setting.amounts import MOST_DICE, amount_of
from dice.character.setting.applying import Applier, Meant
from dice.character.setting.lines import Line
from dice.character.traits import SUMS, is_slip
from dice.errors import Refusal
from dice.wording import listed, quote

_WORD = re.compile(
    r"\s+\(?(?:split|shared)(?: evenly| equally)?"
    r"(?: (?:among|between) (?:them|all|everyone|(?:the )?party))?\)?\.?$",
    re.IGNORECASE,
)
_MEANT = re.compile(
    rf'^[^=:"]*\d ?\w{{0,8}} split\b|^split(?: \d| {SUMS.pattern}|$)', re.IGNORECASE
)
_EACH = re.compile(r"\s+each\.?$", re.IGNORECASE)


def _amount(text: str) -> TypedChange | None:
    with suppress(Refusal):
        change = read_change(text, lambda name: False, "")
        if number_in(change.value) is not None or is_formula(change.value):
            return change
    return None


def to_split(entry: str) -> TypedChange | None:
    """The change, if it ends in the word. Gear+Banana split does not count."""
    return _amount(_WORD.sub("", entry)) if _WORD.search(entry) else None


def is_asked(entries: Sequence[str]) -> bool:
    """Whether any entry is split. One that seems meant to be, and cannot be read, is refused."""
    for entry in entries:
        if _MEANT.match(entry) and not to_split(entry):
            raise Refusal(
                f"{quote(entry)} cannot be read as a split. Write it like Gold+1340 split.",
                advice="It is for the party, or for those whom you list under name.",
            )
    return any(map(to_split, entries))


def require_clear(entries: Sequence[str], meant: Meant, character_ids: list[int]) -> None:
    """Ask whether the word at the end of a list is for the sums before it too."""
    splits = [at for at, entry in enumerate(entries) if to_split(entry)]
    if splits != [len(entries) - 1]:
        return
    amounts = ((entry, _amount(entry)) for entry in entries[:-1] if not _EACH.search(entry))
    if sums := [entry for entry, it in amounts if it and it.sign != "=" and SUMS.search(it.name)]:
        answers = [
            Answer(label, ", ".join(one + word * (one in sums) for one in entries), meant)
            for label, word in (("Split it too", " split"), ("Give it to each", " each"))
        ]
        question = f"Is {listed(map(quote, sums))} split too, or for each? {UNCHANGED}"
        raise Question(question, answers, character_ids)


def share_of(
    entries: Sequence[str], at: int, appliers: Sequence[Applier], meant: Meant, ids: list[int]
) -> tuple[str, Line | None]:
    """An entry as it is made to each character, and the line that tells of it if it is split."""
    entry, first = entries[at], appliers[0]
    if not (change := to_split(entry)):
        each = _amount(_EACH.sub("", entry)) if _EACH.search(entry) else None
        # Price=5 each is text.
        return (_EACH.sub("", entry) if each and each.sign != "=" else entry), None
    name = change.name
    if change.sign == "=" or "{" in change.value:
        raise Refusal(f"A split adds or takes a number or dice. Write it like {name}+1340 split.")
    if len(appliers) == 1:
        raise Refusal(
            "A split is among two or more, and that is one. Leave off split, or name more."
        )
    if not (change.exact or any(one.names().meaning(name) for one in appliers)):
        slips = {near: None for one in appliers for near in one.names().near(name)}
        ways = {f"Split it as {near}": near for near in slips if is_slip(name, near)}
        if ways:
            answers = []
            for label, way in {**ways, f"Start {name}": name}.items():
                settled = f"{replace(change, name=way, exact=True).spelled} split"
                typed = ", ".join([*entries[:at], settled, *entries[at + 1 :]])
                answers.append(Answer(label, typed, meant))
            question = f"Nobody has {quote(name)} yet. Did you mean {listed(ways.values(), 'or')}?"
            raise Question(question, answers, ids)
    whole = amount_of(first.names(), replace(change, sign="+"), first.tray, MOST_DICE)
    part, over = divmod(whole.number, len(appliers))
    if part <= 0:
        raise Refusal(f"{whole.number:,} is too little to split among {len(appliers)}. Give more.")
    rest = f"{over or 'none'} {'left over' if change.sign == '+' else 'still to pay'}"
    words = f"{whole.number:,} {name} among {len(appliers)}: {part:,} each, and {rest}."
    share = replace(change, value=str(part), exact=True, may_be_level=False)
    return share.spelled, Line(words, whole.log)
