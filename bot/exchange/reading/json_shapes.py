"""The shape of our JSON as pydantic checks it, and its faults in a player's words."""

import re
from contextlib import suppress
from datetime import datetime
from itertools import pairwise
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetPydanticSchema,
    PlainValidator,
    ValidationError,
    model_validator,
)
from pydantic_core import core_schema

from bot.exchange.reading.results import LARGEST_ID, player_name
from bot.names import showable
from dice.creation.log import Entry, Mark, log_from_json
from dice.errors import Refusal
from dice.wording import quote
from storage.records.players import UNKNOWN

T = TypeVar("T")
ShapeT = TypeVar("ShapeT", bound=BaseModel)

_TEXT_LIMIT = 5_000
_LARGEST = 10**15
_LAST_TIME = 2**37

_FAULTS = {
    "missing": "is missing. Export the character again",
    "string_type": "must be text in quotes",
    "int_type": "must be a whole number",
    "bool_type": "must be true or false",
    "list_type": "must be a list in [ ]",
    "dict_type": "must be an object in { }",
    "model_type": "must be an object in { }",
    "less_than_equal": "is too large a number",
    "greater_than_equal": "is too large a number",
    "string_unicode": "holds a broken letter. Type it again",
}
"""Our words for each of pydantic's types of error."""
_ITEMS = {"events": "Event {}", "log": "Entry {} of the log", "dice": "Die {}"}


def checked(shape: type[ShapeT], value: object) -> ShapeT:
    """The value as that shape, or a refusal that says where its first fault is, and what."""
    try:
        return shape.model_validate(value)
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


def _fault(words: str) -> GetPydanticSchema:
    """Have any fault in a value told in these words."""
    return GetPydanticSchema(
        lambda kind, schema_of: core_schema.custom_error_schema(
            schema_of(kind), "value_error", custom_error_context={"error": words}
        )
    )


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


def _possible(die: tuple[Any, ...]) -> tuple[Any, ...]:
    if not 1 <= die[1] <= die[0]:
        raise ValueError
    return die


# These stop at the first fault, or a file with a million would fill the memory with them.
List = Annotated[list[T], Field(fail_fast=True)]
Object = Annotated[dict[str, T], Field(fail_fast=True)]

Line = Annotated[str, AfterValidator(_line)]
Number = Annotated[int, Field(ge=-_LARGEST, le=_LARGEST)]
Time = Annotated[int, BeforeValidator(_seconds)]
_Mark = Annotated[
    Mark, Field(strict=False), _fault(f"must be one of {', '.join(filter(None, Mark))}")
]
_Die = Annotated[
    Annotated[tuple[Number, Number], Field(strict=False)]
    | Annotated[tuple[Number, Number, _Mark], Field(strict=False)],
    AfterValidator(_possible),
    _fault('must be its sides, a face that it has and any mark, like [6,4] or [6,1,"dropped"]'),
]
_TraitValue = Annotated[
    int
    | str
    | Annotated[dict[Literal["now", "max"], int], Field(min_length=2, fail_fast=True)]
    | Annotated[dict[Literal["roll"], str], Field(min_length=1, fail_fast=True)],
    _fault('must be a whole number, text, {"now":5,"max":8} or {"roll":"1d8+1"}'),
]


class _Shape(BaseModel):
    """A JSON object. Types are strict, unknown keys are ignored, and null counts as missing."""

    model_config = ConfigDict(strict=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, value: object) -> object:
        if isinstance(value, dict) and None in value.values():
            return {key: one for key, one in value.items() if one is not None}
        return value


class _Throw(_Shape):
    throw: Line
    label: Line
    dice: List[_Die]
    total: Number
    mark: _Mark = Mark.NONE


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
    id: Annotated[int, BeforeValidator(_player_id)]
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
    traits: Object[_TraitValue] = {}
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


class FileJson(_Shape):
    version: Number
    characters: list[Any] = []
