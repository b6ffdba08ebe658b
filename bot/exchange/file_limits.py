"""How much one file may hold, and splitting an export into files that an import takes."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from dice.character.sheet import Rules

MOST_BYTES = 10 * 2**20
"""The largest file, which is Discord's own limit. It bounds an import's time and memory."""
MOST_CHARACTERS = 2_000
MOST_TRAITS_IN_FILE = 50_000
MOST_RULES = 200
"""The most different sets of options in a file. A custom method is tried out at each reading."""
PARTY_LOG_BYTES = 2**20
"""The most JSON in a file's logs of party sheets, which are stored in one transaction."""

_ROOM_FOR_HEAD = 2**10

Sink = Callable[[bytes], None]
"""Takes each file as soon as it is whole."""


class Piece(NamedTuple):
    """Something written. A character has `rules`, and counts the traits that an import stores.

    One that goes `alone` has a file to itself. Its `game` is written once in each file that has it.
    A campaign has a `share` of what one campaign can take, since an import joins those of a file.
    """

    data: bytes
    rules: Rules | None = None
    traits: int = 0
    alone: bool = False
    game: bytes = b""
    share: float = 0


def fitting_runs(lines: Iterable[str], taken: int) -> Iterator[tuple[list[bytes], bool]]:
    """Runs of lines that each fit a file beside `taken` bytes, and whether more follow."""
    held: list[bytes] = []
    size, room = 0, MOST_BYTES - _ROOM_FOR_HEAD - taken
    for line in map(str.encode, lines):
        size += len(line) + 1
        if size > room and held:
            yield held, True
            held, size = [], len(line)
        held.append(line)
    yield held, False


def fill_files(
    sink: Sink,
    head: str,
    pieces: Iterable[Piece],
    gap: str = "",
    tail: str = "",
    end: str = "",
    middle: str = "",
) -> None:
    """Join the pieces into as few files as the limits allow.

    Any campaigns go between `middle` and `tail`, and games between `tail` and `end`.
    """
    held: list[bytes] = []
    campaigns: list[bytes] = []
    games: dict[bytes, None] = {}
    rules: set[object] = set()
    size, count, traits, share = 0, 0, 0, 0.0
    room = MOST_BYTES - len(head.encode()) - len(middle + tail + end)

    def whole() -> bytes:
        join = gap.encode().join
        body = [join(held), middle.encode(), join(campaigns)] if campaigns else [join(held)]
        return b"".join([head.encode(), *body, tail.encode(), join(games), end.encode()])

    for one in pieces:
        key = one.rules and (one.rules.ruleset, one.rules.method, *one.rules.options.items())
        rules.add(key)
        takes = MOST_BYTES if one.alone else len(one.data) + len(gap)
        of_game = len(one.game) + len(gap) if one.game else 0
        size += takes + of_game * (one.game not in games)
        count, traits, share = count + bool(one.rules), traits + one.traits, share + one.share
        full = size > room or count > MOST_CHARACTERS or traits > MOST_TRAITS_IN_FILE
        if (held or campaigns) and (full or share > 1 or len(rules) > MOST_RULES):
            sink(whole())
            held, campaigns, games, rules = [], [], {}, {key}
            size, count, traits, share = takes + of_game, bool(one.rules), one.traits, one.share
        (campaigns if one.share else held).append(one.data)
        if one.game:
            games[one.game] = None
    sink(whole())
