"""The keys that a game's file may have, and the type and size of each, as pydantic checks them."""

from difflib import get_close_matches
from functools import reduce
from itertools import islice
from operator import getitem
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from dice.games.mistakes import Key, Mistakes
from dice.wording import listed

_SHOWABLE = r"^[^\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]*$"

Number = Annotated[int, Field(ge=-999_999, le=999_999)]
Name = Annotated[str, Field(min_length=1, max_length=50)]
Roll = Annotated[str, Field(max_length=200, pattern=_SHOWABLE)]
Line = Annotated[str, Field(max_length=1_000, pattern=_SHOWABLE)]
Names = Annotated[list[Name], Field(max_length=20)]


class _Shape(BaseModel, strict=True, extra="forbid"):
    pass


class _Check(_Shape):
    roll: Roll
    unskilled: Number | None = None
    crit: Literal["dice", "total"] = "dice"
    of: Literal["abilities", "traits"] | None = None
    bands: dict[Name, Roll] = Field({}, max_length=10)


class _Fight(_Shape):
    sides: Roll = ""
    lowest: bool = False
    reroll: bool = False
    armour: bool = False
    dying: Name | None = None


class _Table(_Shape):
    rows: str
    roll: Roll = ""


class _Method(BaseModel, strict=True, extra="allow"):
    method: Name = "custom"
    also: Names = []


class _Step(_Shape):
    set: Line = ""
    choose: Name | None = None
    options: list[Name] = Field([], alias="from", max_length=60)
    needs: dict[Name, Roll] = Field({}, max_length=60)
    count: int = Field(1, ge=1, le=19)
    grant: Line = ""
    table: Name | None = None
    when: Roll = ""


class _File(_Shape):
    name: Name
    also: Names = []
    credit: str = Field("", max_length=300)
    abilities: Names = []
    methods: dict[Name, _Method] = Field({}, max_length=25)
    scores: dict[str, Number] = Field({}, max_length=100)
    # These two take one of several forms, which `game_checking.py` tells apart.
    modifiers: Any = None
    figures: dict[Name, Any] = Field({}, max_length=100)
    front: Names = []
    aliases: dict[Name, Name] = Field({}, max_length=100)
    each: int = Field(1, ge=1, le=6)
    check: _Check | None = None
    rolls: dict[Name, Roll] = Field({}, max_length=50)
    hit: list[Name] = Field([], min_length=1, max_length=6)
    floor: int | None = Field(None, ge=-9_999, le=0)
    fight: _Fight | None = None
    changes: dict[Name, Line] = Field({}, max_length=200)
    tables: dict[Name, _Table] = Field({}, max_length=50)
    steps: list[_Step] = Field([], max_length=40)


_WITHIN: dict[str, type[BaseModel]] = {
    "check": _Check,
    "fight": _Fight,
    "tables": _Table,
    "steps": _Step,
}
_STRAYS = ("name", "credit", "abilities", "scores", "modifiers", "front", "each", "hit", "floor")
_FAULTS = {
    "missing": "It is missing. Add it.",
    "string_type": 'Put it in quotes, as text: "…".',
    "int_type": "Give a whole number, with no quotes.",
    "bool_type": "Give true or false, with no quotes.",
    "list_type": 'Give a list, like ["A", "B"].',
    "dict_type": "Give keys and their values, under a [heading] or in {{ }}.",
    "model_type": "Give keys and their values, under a [heading] or in {{ }}.",
    "string_too_long": "It holds at most {max_length} characters. Shorten it.",
    "string_pattern_mismatch": "It holds a control character. Type it again without pasting.",
    "string_too_short": "It is empty. Fill it in.",
    "too_long": "It holds at most {max_length}, not {actual_length}. Take some out.",
    "too_short": "It is empty. Fill it in, or take it out.",
    "greater_than_equal": "Give {ge} or more.",
    "less_than_equal": "Give {le} or less.",
    "literal_error": "Give {expected}.",
}


def mend_shape(given: dict[str, Any], mistakes: Mistakes) -> None:
    """Note each fault, and put it right or set it aside, so that the rest can be checked."""
    _lift_strays(given, mistakes)
    # Each round renames a key to one that was free, or makes the file smaller.
    while faults := _faults(given):
        # What seems to be missing may only be misspelt.
        key, fault = next((one for one in faults if one[1]["type"] != "missing"), faults[0])
        holder, kind = reduce(getitem, key[:-1], given), fault["type"]
        if kind == "extra_forbidden":
            _rename(holder, key, mistakes)
            continue
        words = _FAULTS.get(kind, "It cannot be read.").format(**fault.get("ctx", {}))
        if kind == "list_type" and key == ("steps",):
            words = "Begin each step with [[steps]], in double brackets."
        if not (kind == "missing" and mistakes.under(*key)):
            mistakes.add(key, words)
        if key == ("name",):
            given["name"] = "The game"
        elif kind == "too_long":
            whole, most = holder[key[-1]], fault["ctx"]["max_length"]
            is_list = isinstance(whole, list)
            holder[key[-1]] = whole[:most] if is_list else dict(islice(whole.items(), most))
            mistakes.set_aside(list(whole if is_list else whole.items())[most:])
        elif isinstance(holder, list) and len(key) == 2 and key[0] == "steps":
            # Later steps keep their numbers.
            mistakes.set_aside(holder[key[1]])
            holder[key[1]] = {}
        else:
            # An entry takes its list with it, and a missing key what needs it.
            key = key[:-1] if kind == "missing" or isinstance(holder, list) else key
            mistakes.set_aside(key[1:][:1], reduce(getitem, key[:-1], given).pop(key[-1]))


def _faults(given: dict[str, Any]) -> list[tuple[Any, Any]]:
    try:
        _File.model_validate(given)
    except ValidationError as error:
        # A fault in a key comes with a mark after that key.
        return [
            (one["loc"][: -1 if one["loc"][-2:] == (one["input"], "[key]") else None], one)
            for one in error.errors()
        ]
    return []


def _lift_strays(given: dict[str, Any], mistakes: Mistakes) -> None:
    """Find the file's own keys below a heading, where TOML takes them for that heading's."""
    places: list[tuple[Key, Any]] = [((), given)]
    for key, place in places:
        inner = enumerate(place) if isinstance(place, list) else place.items()
        if len(key) < 2:
            places += [((*key, at), one) for at, one in inner if isinstance(one, dict | list)]
        for name in _STRAYS if key and isinstance(place, dict) else ():
            if (
                name in place
                and name not in given
                and not _faults({"name": "A", name: place[name]})
            ):
                given[name] = place.pop(name)
                words = "It goes at the top of the file, above the first [heading]. Move it there."
                mistakes.add((*key, name), words)


def _rename(holder: dict[str, Any], key: Key, mistakes: Mistakes) -> None:
    shape = _WITHIN[str(key[0])] if key[1:] else _File
    known = [one.alias or name for name, one in shape.model_fields.items()]
    value = holder.pop(typed := str(key[-1]))
    near = get_close_matches(typed[:50].lower(), known, n=1)
    guess = f"Did you mean {near[0]}?" if near else f"There are {listed(known)}."
    mistakes.add(key, f"There is no such key. {guess}")
    if near and near[0] not in holder:
        holder[near[0]] = value
    else:
        mistakes.set_aside(value)
