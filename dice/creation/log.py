"""The record of a roll: every die and every choice, readable without the rule that made it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple


class Mark(StrEnum):
    """What became of a die or a throw. The values are stored, so they never change."""

    NONE = ""
    DROPPED = "dropped"
    REJECTED = "rejected"
    BONUS = "bonus"
    SUBTRACTED = "subtracted"

    @property
    def struck(self) -> bool:
        return self in (Mark.DROPPED, Mark.REJECTED)


class Die(NamedTuple):
    sides: int
    face: int
    mark: Mark = Mark.NONE


class Throw(NamedTuple):
    """Dice rolled together. Neighbouring throws with one label are shown on one line."""

    label: str
    request: str
    dice: tuple[Die, ...]
    total: int
    mark: Mark = Mark.NONE


class Choice(NamedTuple):
    """An answer, beside the signature of the prompt that it answered."""

    request: str
    answer: tuple[int, ...]
    words: str


class Remark(NamedTuple):
    """The rule's own comment, such as why a set was rejected. Replay writes it anew."""

    words: str


Entry = Throw | Choice | Remark
Log = tuple[Entry, ...]


def dice_in(log: Iterable[Entry]) -> Iterator[Die]:
    for entry in log:
        if isinstance(entry, Throw):
            yield from entry.dice


def log_to_json(log: Iterable[Entry]) -> list[dict[str, Any]]:
    return [_entry_to_json(entry) for entry in log]


def log_from_json(entries: Iterable[dict[str, Any]]) -> Log:
    return tuple(_entry_from_json(entry) for entry in entries)


def _entry_to_json(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, Remark):
        return {"remark": entry.words}
    if isinstance(entry, Choice):
        return {"choice": entry.request, "answer": list(entry.answer), "words": entry.words}
    data: dict[str, Any] = {
        "throw": entry.request,
        "label": entry.label,
        "dice": [
            [sides, face, mark] if mark else [sides, face] for sides, face, mark in entry.dice
        ],
        "total": entry.total,
    }
    if entry.mark:
        data["mark"] = entry.mark
    return data


def _entry_from_json(data: dict[str, Any]) -> Entry:
    if "remark" in data:
        return Remark(data["remark"])
    if "choice" in data:
        return Choice(data["choice"], tuple(data["answer"]), data["words"])
    dice = tuple(Die(d[0], d[1], Mark(d[2])) if len(d) > 2 else Die(*d) for d in data["dice"])
    mark = Mark(data["mark"]) if "mark" in data else Mark.NONE
    return Throw(data["label"], data["throw"], dice, data["total"], mark)
