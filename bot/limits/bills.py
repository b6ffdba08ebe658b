"""The work that one request causes, counted where it happens: at each die and each new row.

No use case has to declare its work, so none can forget to.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.limits.quotas import Stock
from bot.limits.rates import INCLUDED, Kind, Limits
from dice.source import DiceSource
from storage.engine.ledger import Ledger
from storage.records.usage import Usage

# Dice are charged by the handful, since a charge costs more than a die.
_HANDFUL = 50


class Bill:
    """One request's dice, records, bytes and time.

    It is refused at the moment that it passes what is included, if that allowance is used up.
    Once past, it is never cut short.
    """

    def __init__(
        self, limits: Limits, guild_id: int | None, user_id: int, now: float, dice: DiceSource
    ) -> None:
        self._limits, self._payers, self._dice = limits, (guild_id, user_id, now), dice
        self._work = dict.fromkeys(INCLUDED, 0)
        self._drawn = 0
        self._timed = False

    def add(self, kind: Kind, work: int) -> None:
        before = max(self._work[kind], INCLUDED[kind])
        if (beyond := self._work[kind] + work - before) > 0:
            if before == INCLUDED[kind]:
                self.require_room(kind)
            self._limits.spend(kind, *self._payers, beyond)
        self._work[kind] += work

    def require_room(self, *kinds: Kind) -> None:
        """Refuse before long work whose result would be refused."""
        for kind in kinds:
            self._limits.require_room(kind, *self._payers)

    def die(self, sides: int) -> int:
        self._drawn += 1
        if self._drawn % _HANDFUL == 0:
            self.add("dice", _HANDFUL)
        return self._dice(sides)

    @contextmanager
    def timing(self, door: str) -> Iterator[None]:
        """Charge for a transaction's processor time, which catches what no count foresees.

        It cannot be stopped midway, so it is refused ahead, if this command or button has been
        slow here before.
        """
        guild_id, began = self._payers[0], time.thread_time()
        if not self._timed and self._limits.was_slow(guild_id, door):
            self.require_room("time")
        self._timed = True
        try:
            yield
        finally:
            if (beyond := round(1000 * (time.thread_time() - began)) - INCLUDED["time"]) > 0:
                self._limits.note_slow(guild_id, door)
                self._limits.spend("time", *self._payers, beyond)

    @contextmanager
    def metering(self, ledger: Ledger, stock: Stock) -> Iterator[None]:
        """Charge for all that a transaction adds, and hold it to the server's quotas."""
        added = Usage()

        def count(table: str, rows: int, size: int) -> None:
            nonlocal added
            more = Usage.of_rows(table, rows, size)
            if size or more.characters or more.history:
                added += more
                stock.require_room(added)
                if records := more.characters + more.history:
                    self.add("records", records)
                if size:
                    self.add("bytes", size)

        ledger.on_insert = count
        yield
        stock.added += added
