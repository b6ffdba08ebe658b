"""/set, and rolls that name traits, on a character with 200 traits beside one with 2.

    python -m benchmarks.traits

Each case is timed twice: through the real process to its first response, and as the use case
alone, rolled back, where nothing dilutes the cost of the traits. SQLite's own steps are counted
too. Where a case adds a trait, the characters start with one fewer.
"""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from statistics import median

from benchmarks.loads import Busy, changed
from benchmarks.rig import OURS, rig, verdict
from bot.game.rolls import rolling
from bot.game.scene import Actor, Scene
from bot.game.set import changes
from dice.character.traits import MOST_TRAITS, SavedRoll, Tracker, Trait
from dice.errors import Refusal
from storage.engine.ledger import Ledger
from storage.sqlite.database import Database
from tests.harness.loopback.people import Server

TARGET = 1.5
FEW = 2
TURNS = 50

HP, PILOT = Trait("HP", Tracker(40, 40)), Trait("Pilot", 2)
DODGE = Trait("Dodge", SavedRoll("2d6+{Pilot}+{Dex.mod} 8+"))
_OTHER_VALUES = (3, Tracker(5, 8), "A line of text about it", SavedRoll("1d8+{Pilot}"))


@dataclass(frozen=True)
class Case:
    """What is typed, what the answer must say, and the traits that both characters hold."""

    command: str
    typed: str
    says: str
    held: tuple[Trait, ...] = (HP, PILOT)

    def __str__(self):
        return f"/{self.command} {self.typed}"

    def traits(self, count):
        others = (Trait(f"Lore {n}", _OTHER_VALUES[n % 4]) for n in range(count - FEW))
        return [*self.held, *others]


CASES = (
    Case("set", "HP-3", "37 of 40"),
    Case("set", "HP-1d6", "of 40"),
    Case("set", "Pilot=3", "2 → 3"),
    Case("set", "Gold=110", "Gold 110", (HP,)),
    Case("set", "Pilot=", "removed"),
    Case("set", "HP-1d6, Pilot+1, End-1", "2 → 3"),
    Case("roll", "2d6+{Pilot}", "Pilot"),
    Case("roll", "2D+Pilot+Dex 8+", "Pilot"),
    Case("roll", "d20+Pilot Land the ship", "Land the ship"),
    Case("roll", "2d6+{Gunner|-3}", "Gunner"),
    Case("roll", "Dodge", "Pilot", (DODGE, PILOT)),
)
SLIPS = (
    Case("set", "Pilto+1", "Did you mean Pilot"),
    Case("roll", "2d6+{Pilto}", "Pilot"),
)
"""Mistyped names. Finding the nearest takes every name, so the target is not theirs."""


async def seat(busy, case, count):
    """A player for each turn, since a change is made once, and to keep under the flood limits."""
    players = [busy.server.join("P") for _ in range(TURNS)]
    story = replace(busy.history("traveller"), traits=case.traits(count))
    await busy.add([changed(story, owner_id=player.id) for player in players])
    return players


async def first_response(case, player):
    option = "changes" if case.command == "set" else "expression"
    asked = player.slash(case.command, **{option: case.typed})
    answer = await asked
    assert case.says in answer, answer
    return asked.seconds


def use_case(db, server, case, player):
    channel = server.channel_id
    actor = Actor(id=player.id, name=player.name, channel_id=channel, home_channel_id=channel)
    scene = Scene(Ledger(db, server.id), actor, int(time.time()), lambda sides: sides)
    db.execute("BEGIN IMMEDIATE")
    began = time.thread_time()
    with suppress(*[Refusal] * (case in SLIPS)):
        if case.command == "set":
            changes.set_named(scene, case.typed, None, None)
        else:
            rolling.roll(scene, rolling.Request(case.typed, settled=False))
    seconds = time.thread_time() - began
    db.execute("ROLLBACK")
    return seconds


def steps_of(db, *arguments):
    steps = []
    db.set_progress_handler(lambda: steps.append(None), 1)
    use_case(db, *arguments)
    db.set_progress_handler(None, 0)
    return len(steps)


async def compare(db, server, case, sides):
    """Print the case's row, and give the higher of its two ratios."""
    use_case(db, server, case, sides[0][0])  # Its first run may have to read the schema.
    steps = [steps_of(db, server, case, players[0]) for players in sides]
    waits, alone = ([], []), ([], [])
    for turn in range(TURNS):
        for side, players in enumerate(sides):
            alone[side].append(use_case(db, server, case, players[turn]))
            waits[side].append(await first_response(case, players[turn]))
    row, ratios = f"{case!s:<32}", []
    for times in (waits, alone):
        few, many = (median(one) * 1e3 for one in times)
        ratios.append(many / few)
        row += f"{few:>8.2f}{many:>7.2f}{ratios[-1]:>7.2f}"
    print(f"{row}{steps[0]:>8}{steps[1]:>7}")
    return max(ratios)


async def main():
    async with rig(OURS) as running:
        database, tables = Database(running.bot.database), {}
        await database.open()
        for case in CASES + SLIPS:
            busy = Busy(Server(running.loopback), database, int(time.time()))
            sides = [await seat(busy, case, count) for count in (FEW, MOST_TRAITS)]
            tables[case] = busy.server, case, sides
        await database.close()
        await running.start()
        with closing(sqlite3.connect(running.bot.database, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            print(f"{'':<32}{'First response, ms':>22}{'Use case alone, ms':>22}{'Steps':>15}")
            print(f"{'Traits':<32}{f'{FEW:>8}{MOST_TRAITS:>7}  Ratio' * 2}{FEW:>8}{MOST_TRAITS:>7}")
            worst = max([await compare(db, *tables[case]) for case in CASES])
            print(f"The highest ratio is {worst:.2f}. At most {TARGET}: {verdict(worst <= TARGET)}")
            print("Refused, with the nearest names:")
            for case in SLIPS:
                await compare(db, *tables[case])
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
