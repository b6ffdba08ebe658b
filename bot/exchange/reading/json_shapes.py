"""Taking values out of JSON that anybody may have written."""

import re
from datetime import datetime
from typing import Any, TypeVar

from bot.exchange.reading.results import LARGEST_ID, PLAYER_NAME_LIMIT, at
from bot.names import showable
from dice.character.sheet import is_whole
from dice.creation.log import Choice, Die, Entry, Log, Mark, Remark, Throw
from dice.errors import Refusal
from storage.records.players import UNKNOWN

T = TypeVar("T")

TEXT_LIMIT = 5_000
_LARGEST = 10**15
_LAST_TIME = 2**37
_MARKS = {mark.value: mark for mark in Mark}
_KINDS: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "an object in { }",
}


class Fields:
    """A JSON object. A key that is null counts as missing."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, dict):
            raise Refusal(f"It must be {_KINDS[dict]}.")
        self._values: dict[str, Any] = value

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) is not None

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        """The value under `key`, which must be of type `kind`. With no default, it is required."""
        value = self._values.get(key)
        if value is None and default is not None:
            return default
        if value is None:
            raise Refusal(f"“{key}” is missing. Export the character again.")
        # Not isinstance: JSON's true would pass for 1.
        if type(value) is not kind:
            raise Refusal(f"“{key}” must be {_KINDS[kind]}.")
        return value

    def line(self, key: str, default: str | None = None) -> str:
        if len(text := self.get(key, str, default)) > TEXT_LIMIT:
            raise Refusal(f"“{key}” holds at most {TEXT_LIMIT:,} characters.")
        return showable(text)

    def number(self, key: str) -> int:
        if abs(number := self.get(key, int)) > _LARGEST:
            raise Refusal(f"“{key}” is too large a number.")
        return number

    def time(self, key: str) -> int:
        try:
            moment = datetime.fromisoformat(self.get(key, str))
            if moment.tzinfo and 0 <= moment.timestamp() < _LAST_TIME:
                return int(moment.timestamp())
        except ValueError:
            pass
        raise Refusal(f"“{key}” must be a time with its zone, like 2026-01-31T19:30:00Z.")

    def player(self, key: str) -> tuple[int, str]:
        player = Fields(self.get(key, dict))
        with at(f"“{key}”"):
            digits = player.get("id", str)
            if not re.fullmatch(r"[0-9]{1,19}", digits) or int(digits) > LARGEST_ID:
                raise Refusal("“id” must be a Discord user's id.")
            return int(digits), player.line("name", "")[:PLAYER_NAME_LIMIT].strip() or UNKNOWN

    def log(self) -> Log:
        entries: list[Entry] = []
        values = self.get("log", list, [])
        try:
            entries.extend(_entry(Fields(value)) for value in values)
        except Refusal as refusal:
            raise Refusal(f"Entry {len(entries) + 1} of the log: {refusal}") from None
        return tuple(entries)


def _entry(entry: Fields) -> Entry:
    if "remark" in entry:
        return Remark(entry.line("remark"))
    if "choice" in entry:
        answer = entry.get("answer", list)
        if not all(is_whole(part, -_LARGEST, _LARGEST) for part in answer):
            raise Refusal("“answer” must hold whole numbers.")
        return Choice(entry.line("choice"), tuple(answer), entry.line("words"))
    dice = tuple(map(_die, entry.get("dice", list)))
    mark = _mark(entry.get("mark", str, ""))
    return Throw(entry.line("label"), entry.line("throw"), dice, entry.number("total"), mark)


def _die(value: object) -> Die:
    if isinstance(value, list) and len(value) in (2, 3):
        sides, face, *mark = value
        if is_whole(sides, 1, _LARGEST) and is_whole(face, 1, sides):
            return Die(sides, face, *map(_mark, mark))
    raise Refusal("A die must be its sides and a face that it has, like [6,4].")


def _mark(value: object) -> Mark:
    if isinstance(value, str) and value in _MARKS:
        return _MARKS[value]
    raise Refusal(f"A mark must be one of {', '.join(filter(None, _MARKS))}.")
