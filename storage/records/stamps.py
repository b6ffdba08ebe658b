"""A database's stamp, which the ids of its buttons begin with, to tell them from another's."""

import secrets
import time
from typing import NamedTuple

from storage.engine.base import Engine
from storage.engine.ledger import REVISION_FLOOR
from storage.engine.schema import Rows
from storage.records import host_notes

_KEY = "stamp"


class Stamp(NamedTuple):
    text: str
    since: int
    """When it took the place of the one that its records had before, or 0 if they had none."""


async def of(database: Engine) -> Stamp:
    # A backup from before there were stamps has none, though its records have been drawn with one.
    since = int(time.time()) if await host_notes.recall(database, REVISION_FLOOR) else 0
    text, noted = (await host_notes.note_once(database, _KEY, _new(since))).split()
    return Stamp(text, int(noted))


def renewed(notes: Rows) -> Rows:
    """The rows of `host_notes` for a copy, whose source may go on to give out the same ids."""
    return [(key, _new(int(time.time())) if key == _KEY else value) for key, value in notes]


def _new(since: int) -> str:
    return f"{secrets.token_hex(3)}. {since}"
