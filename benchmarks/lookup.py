"""Look-up and autocomplete among 1,000,000 characters, beside the same among 1,000.

    python -m benchmarks.lookup [--copies 99]

The large database takes some 2 GB in a temporary folder. Each case is timed twice: through the
real process to its first response, and as the use case alone, where nothing dilutes the cost
of the search. Its statements' query plans must hold no scan of a table. A plan does not show a
walk through one server's rows, so SQLite's own steps are counted too.
"""

import argparse
import asyncio
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from statistics import median

from benchmarks import library
from benchmarks.rig import OURS, rig, verdict
from bot.game.characters import lookup
from bot.game.scene import Actor, Player, Scene
from storage.engine.ledger import Ledger
from tests.harness.loopback.people import Server

TARGETS = {"first response": 1.2, "use case alone": 1.5}
SMALL, LARGE = 1_000, 10_000
TURNS = 50


@dataclass(frozen=True)
class Case:
    """`whose` is the `player` option. A player asks, unless a referee is said to."""

    command: str
    typed: str = ""
    whose: str = ""
    by_referee: bool = False

    def __str__(self):
        parts = [self.command, self.typed and f'"{self.typed}"', self.whose and f"of {self.whose}"]
        return " ".join(filter(None, parts)) + ", as referee" * self.by_referee


CASES = (
    Case("show", library.name_of(42)),
    Case("show", library.name_of(42), "collector"),
    Case("show", "", "collector"),
    Case("list"),
    Case("list", by_referee=True),
    Case("list", "", "player"),
    Case("list", "", "collector"),
    Case("list", "", "referee"),
    Case("list", "ma"),
    Case("suggest"),
    Case("suggest", "s"),
    Case("suggest", "gu"),
    Case("suggest", "gu", by_referee=True),
    Case("suggest", "xyz"),
    Case("suggest", "s", "player"),
    Case("suggest", "s", "collector"),
    Case("suggest", "xyz", "collector"),
    Case("suggest", "gu", "referee"),
)


class Shelf:
    """One database, the bot that serves it, and the people of the server that is asked about."""

    def __init__(self, running):
        self.running, self.path = running, running.bot.database
        self.server = server = Server(running.loopback)
        self.owners = {name: server.join(name) for name in ("collector", "referee", "player")}
        # A different one asks at each turn, to keep under the flood limits.
        self.askers = [(server.join("P"), server.join("R", server.managers)) for _ in range(TURNS)]

    async def fill(self, size):
        ids = {f"{name}_id": member.id for name, member in self.owners.items()}
        await library.roll_server(self.path, self.server.id, size, **ids)

    async def first_response(self, case, turn):
        asker = self.askers[turn][case.by_referee]
        options = {"player": self.owners[case.whose]} if case.whose else {}
        if case.command == "suggest":
            asked = asker.suggest("character show", "name", case.typed, **options)
        else:
            options |= {"name": case.typed} if case.typed else {}
            asked = asker.slash(f"character {case.command}", **options)
        answer = await asked
        assert answer is None or answer.raw.embeds or "No characters" in answer, answer
        return asked.seconds

    def use_case(self, db, case):
        actor = Actor(
            id=0, name="", channel_id=0, home_channel_id=0, manages_server=case.by_referee
        )
        scene = Scene(Ledger(db, self.server.id), actor, 0, None)
        owner_id = self.owners[case.whose].id if case.whose else None
        began = time.thread_time()
        if case.command == "show":
            lookup.find(scene, case.typed or None, owner_id and Player(id=owner_id, name=""))
        elif case.command == "list":
            lookup.page(scene, owner_id, case.typed, 0)
        else:
            lookup.suggest(scene, case.typed, owner_id)
        return time.thread_time() - began

    def examine(self, db, case):
        """The steps that SQLite takes, and any scans in its plans."""
        statements, steps = [], []
        db.set_trace_callback(statements.append)
        db.set_progress_handler(lambda: steps.append(None), 1)
        self.use_case(db, case)
        db.set_trace_callback(None)
        db.set_progress_handler(None, 0)
        plans = [row[3] for sql in statements for row in db.execute(f"EXPLAIN QUERY PLAN {sql}")]
        assert any(line.startswith("SEARCH") for line in plans)
        # These are rows that the statement has already found, or was given.
        found = {line.split()[1] for line in plans if line.startswith("CO-ROUTINE")}
        found |= {"json_each", "CONSTANT"}
        scans = [line for line in plans if line.startswith("SCAN") and line.split()[1] not in found]
        return len(steps), scans


async def compare(sides, case):
    """Print the case's row, and give its two ratios and its scans."""
    waits, alone = ([], []), ([], [])
    for turn in range(TURNS):
        for side, (shelf, db) in enumerate(sides):
            waits[side].append(await shelf.first_response(case, turn))
            alone[side].append(shelf.use_case(db, case))
    row, ratios = f"{case!s:<36}", []
    for times in (waits, alone):
        small, large = (median(one) * 1e3 for one in times)
        ratios.append(large / small)
        row += f"{small:>8.2f}{large:>7.2f}{ratios[-1]:>7.2f}"
    (few, _), (many, scans) = (shelf.examine(db, case) for shelf, db in sides)
    print(f"{row}{few:>8}{many:>7}", *scans)
    return ratios, scans


async def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--copies", type=int, default=99, help="of the large server's characters")
    copies = parser.parse_args().copies
    async with AsyncExitStack() as stack:
        small, large = shelves = [Shelf(await stack.enter_async_context(rig(OURS))) for _ in "12"]
        await small.fill(SMALL)
        await large.fill(LARGE)
        library.surround(large.path, copies)
        await asyncio.gather(*(shelf.running.start() for shelf in shelves))
        sides = []
        for name, shelf in (("Small", small), ("Large", large)):
            db = stack.enter_context(closing(sqlite3.connect(shelf.path)))
            db.row_factory = sqlite3.Row
            sides.append((shelf, db))
            stored, servers = db.execute(
                "SELECT count(*), count(DISTINCT guild_id) FROM characters"
            ).fetchone()
            size = shelf.path.stat().st_size / 1e6
            print(f"{name}: {stored:,} characters, {servers:,} servers, {size:,.0f} MB")
        print(f"{'':<36}{'First response, ms':>22}{'Use case alone, ms':>22}{'Steps':>15}")
        print(f"{'':<36}{'   Small  Large  Ratio' * 2}   Small  Large")
        results = [await compare(sides, case) for case in CASES]
    met = [not any(scans for _, scans in results)]
    print(f"No scans: {verdict(met[0])}")
    for at, (name, target) in enumerate(TARGETS.items()):
        met.append((worst := max(ratios[at] for ratios, _ in results)) <= target)
        print(f"The {name}: at worst {worst:.2f}. At most {target}: {verdict(met[-1])}")
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
