"""The shape of our JSON, as pydantic checks it, and our words for what does not fit."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    Field,
    PlainValidator,
    ValidationError,
    model_validator,
)

from bot.exchange.reading.results import (
    LARGEST_ID,
    player_name,
)
from dice.character.sheet import is_whole
from dice.character.traits import SavedRoll, Tracker, Value
from dice.creation.log import Entry, Mark, log_from_json
from dice.errors import Refusal
from dice.user_text import showable
from dice.wording import quote
from storage.records.players import UNKNOWN

T = TypeVar("T")

_TEXT_LIMIT = 5_000
_LARGEST, _LAST_TIME = 10**15, 2**37
_FAULTS = {
    "missing": "is missing. Export it again",
    "string_type": "must be text in quotes",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "list_type": "must be a list in [ ]",
    "dict_type": "must be an object in { }",
    "model_type": "must be an object in { }",
    "less_than_equal": "is too large a number",
    "greater_than_equal": "is too large a number",
    "string_unicode": "holds a broken letter. Type it again",
    "enum": f"must be one of {', '.join(filter(None, Mark))}",
}
"""Our words for each of pydantic's types of error."""
_ITEMS = {"events": "Event {}", "log": "Entry {} of the log", "dice": "Die {}", "rows": "Row {}"}
_AFTER_FACE = [[], *([mark] for mark in Mark)]


def _line(text: str) -> str:
    if len(text) > _TEXT_LIMIT:
        raise ValueError(f"holds at most {_TEXT_LIMIT:,} characters")
    return showable(text)


def _seconds(text: Any) -> int:
    with suppress(ValueError, TypeError):
        moment = datetime.fromisoformat(text)
        if moment.tzinfo and 0 <= moment.timestamp() < _LAST_TIME:
            return int(moment.timestamp())
    raise ValueError("must be a time with its zone, like 2026-01-31T19:30:00Z")


def _player_id(text: object) -> int:
    if isinstance(text, str) and re.fullmatch("[0-9]{1,19}", text) and int(text) <= LARGEST_ID:
        return int(text)
    raise ValueError("must be a Discord user's id, in quotes")


def _die(value: Any) -> Any:
    match value:
        case [sides, face, *mark] if mark in _AFTER_FACE:
            if is_whole(sides, 1, _LARGEST) and is_whole(face, 1, sides):
                return value
    raise ValueError(
        'must be its sides, a face that it has and any mark, like [6,4] or [6,1,"dropped"]'
    )


def _trait_value(value: Any) -> Value:
    match value:
        case {"now": now, "max": most} if len(value) == 2 and type(now) is type(most) is int:
            return Tracker(now, most)
        case {"roll": str(roll)} if len(value) == 1:
            return SavedRoll(roll)
        case int() | str() if not isinstance(value, bool):
            return value
    raise ValueError('must be a whole number, text, {"now":5,"max":8} or {"roll":"1d8+1"}')


# These stop at the first fault, or a file with a million would fill the memory with them.
List = Annotated[list[T], Field(fail_fast=True)]
Object = Annotated[dict[str, T], Field(fail_fast=True)]

Line = Annotated[str, AfterValidator(_line)]
Number = Annotated[int, Field(ge=-_LARGEST, le=_LARGEST)]
Time = Annotated[int, PlainValidator(_seconds)]
_Traits = Object[Annotated[Value, PlainValidator(_trait_value)]]


class _Shape(BaseModel, strict=True):
    """A JSON object. Types are strict, unknown keys are ignored, and null counts as missing."""

    @classmethod
    def checked(cls, value: object) -> Self:
        """The value in this shape, or a refusal that says where its first fault is, and what."""
        try:
            return cls.model_validate(value)
        except ValidationError as error:
            fault = error.errors()[0]
        places: list[str] = []
        for before, step in pairwise(("", *fault["loc"])):
            if isinstance(step, int):
                places[-1] = _ITEMS.get(str(before), f"Item {{}} of {places[-1]}").format(step + 1)
            else:
                places.append(quote(step))
        words = fault.get("ctx", {}).get("error") or _FAULTS.get(fault["type"], "cannot be read")
        raise Refusal(f"{': '.join(places) or 'It'} {words}.")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: object) -> object:
        if isinstance(value, dict) and None in value.values():
            return {key: one for key, one in value.items() if one is not None}
        return value


class _Throw(_Shape):
    throw: Line
    label: Line
    dice: List[Annotated[Any, PlainValidator(_die)]]
    total: Number
    mark: Mark = Field(Mark.NONE, strict=False)


class _Choice(_Shape):
    choice: Line
    answer: List[Number]
    words: Line


class _Remark(_Shape):
    remark: Line


def _entry(value: object) -> Entry:
    """An entry of a log, checked against the shape that its keys choose."""
    has = value.get if isinstance(value, dict) else {}.get
    shape = _Remark if has("remark") is not None else _Throw if has("choice") is None else _Choice
    return log_from_json([vars(shape.model_validate(value))])[0]


_Log = List[Annotated[Entry, PlainValidator(_entry)]]


class PlayerJson(_Shape):
    id: Annotated[int, PlainValidator(_player_id)]
    name: Line = ""

    @property
    def called(self) -> str:
        return player_name(self.name) or UNKNOWN


class EventJson(_Shape):
    actor: PlayerJson
    kind: Line
    words: Line
    at: Time
    log: _Log = []
    giver: PlayerJson | None = Field(None, alias="from")
    to: PlayerJson | None = None
    imported: bool = False


class SharedSetJson(_Shape):
    share: Line
    by: PlayerJson


class CharacterJson(_Shape):
    """A character. docs/files.md says what each key holds."""

    # Anything, since these two only link characters within the file.
    id: Any = None
    replaces: Any = None
    name: str = ""
    notes: str = ""
    owner: PlayerJson | None = None
    unmatched_player: str = ""
    ruleset: Line
    method: Line = ""
    options: Object[Line] = {}
    scores: Object[Number]
    first_scores: Object[Number] | None = None
    facts: dict[str, Any] = {}
    lost: Object[int] = {}
    traits: _Traits = {}
    origin: Line | None = None
    made_by: PlayerJson | None = None
    made_at: Time | None = None
    attempt: Number | None = None
    shared_set: SharedSetJson | None = None
    edited: bool = False
    retired: bool = False
    dead: bool = False
    follower: bool = False
    npc: bool = False
    hidden: bool | None = None
    chosen: bool = False
    log: _Log = []
    events: List[EventJson] = []
    continues: Line | None = None
    continued_in: Line | None = None
    revealed_later: bool = False


class RowJson(_Shape):
    low: Number = Field(alias="from")
    to: Number
    text: str
    changes: str = ""


class SavedJson(_Shape):
    name: str
    open: bool = False


class TableJson(SavedJson):
    roll: str
    rows: List[RowJson]


class ChangeJson(SavedJson):
    changes: str


class PartySheetJson(_Shape):
    traits: _Traits = {}
    events: List[EventJson] = []


class CampaignJson(_Shape):
    """A campaign. Each part's shape is checked once the parts have been counted."""

    tables: list[Any] = []
    changes: list[Any] = []
    party_sheet: dict[str, Any] = {}


class FileJson(_Shape):
    version: Number
    characters: list[Any] = []
    campaigns: list[Any] = []
    # A length makes pydantic refuse a broken letter, which no database would store.
    games: Object[Annotated[str, Field(min_length=0)]] = {}
