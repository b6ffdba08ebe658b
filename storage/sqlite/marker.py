"""A small file beside the database that says how far the database had got.

It shows that a missing or empty database is no first start, and that an older copy is one.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from storage.sqlite import files, partials


@dataclass(frozen=True)
class Marker:
    serial: int = 0
    """The database's own count of the times that it was opened or closed."""
    floor: int = 0
    """New ids in every server are above this."""
    counters: list[tuple[int, str, int]] | None = None
    """From a restore until the next start, the replaced database's counters, if they are known."""


def read(path: Path) -> Marker | None:
    try:
        return Marker(**json.loads(files.beside(path, files.MARKER).read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        return Marker()


def write(path: Path, marker: Marker) -> None:
    partials.write_whole(files.beside(path, files.MARKER), json.dumps(vars(marker)).encode())
