"""A small file beside the database that says how far the database had got.

It shows that a missing or empty database is no first start, and that an older copy is one. It
also holds the record of erasures, which such a copy lacks.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from storage import files, partials
from storage.past_erasures import Erasure


@dataclass(frozen=True)
class Marker:
    serial: int = 0
    """The database's own count of the times that it was opened or closed."""
    floor: int = 0
    """New ids in every server are above this."""
    counters: list[tuple[int, str, int]] | None = None
    """From a restore until the next start, the replaced database's counters, if they are known."""
    erasures: Sequence[Erasure] = ()


def read(path: Path) -> Marker | None:
    try:
        fields = dict(json.loads(files.beside(path, files.MARKER).read_bytes()))
        fields["erasures"] = [Erasure(*one) for one in fields.get("erasures", ())]
        return Marker(**fields)
    except FileNotFoundError:
        return None
    except (ValueError, TypeError):
        return Marker()


def write(path: Path, marker: Marker) -> None:
    partials.write_whole(files.beside(path, files.MARKER), json.dumps(vars(marker)).encode())
