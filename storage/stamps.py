"""A database's stamp, which the ids of its buttons begin with, to tell them from another's."""

import secrets
import time
from typing import NamedTuple

from storage import host_notes
from storage.engine import Engine
from storage.schema import Rows

_KEY = "stamp"


class Stamp(NamedTuple):
    text: str
    copied_at: int
    """When `copy` filled the database, or 0. What its source drew until then holds for it too."""


async def of(database: Engine) -> Stamp:
    text, copied_at = (await host_notes.note_once(database, _KEY, _new(0))).split()
    return Stamp(text, int(copied_at))


def renewed(notes: Rows) -> Rows:
    """The rows of `host_notes` for a copy, whose source may go on to give out the same ids."""
    return [(key, _new(int(time.time())) if key == _KEY else value) for key, value in notes]


def _new(copied_at: int) -> str:
    return f"{secrets.token_hex(3)}. {copied_at}"
