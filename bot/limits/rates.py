"""Rates: how many requests, dice and bytes one person, and one server, may have in a while."""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil
from typing import Literal

import discord

from dice.errors import OverLimit
from dice.source import DiceSource

Kind = Literal["request", "suggestion", "odds", "import", "export", "npc", "dice", "bytes"]

LIMIT = "limit"
"""The key in a command's `extras` of the tighter limit that it also comes under."""

USER_AT_ONCE, SERVER_AT_ONCE = 80, 250
"""Interactions under way, refused ones included: room for 100 players who all tap twice."""

TRACKED = 20_000
"""Allowances remembered at once. Past that the idlest is forgotten, which only refills it."""


@dataclass(frozen=True)
class Limit:
    """A flood limit: how many one user, and one server, may ask for at once.

    What is spent comes back evenly over `seconds`.
    """

    what: str
    user: int
    server: int
    seconds: int


STATED: Mapping[Kind, Limit] = {
    "request": Limit("commands and taps", user=60, server=1500, seconds=15),
    # Apart, since Discord asks at every keystroke and typing must not cost a player their taps.
    "suggestion": Limit("suggestions", user=120, server=1500, seconds=15),
    "odds": Limit("odds", user=12, server=40, seconds=60),
    "import": Limit("imports", user=6, server=20, seconds=60),
    "export": Limit("exports", user=6, server=20, seconds=60),
    "npc": Limit("batches of NPCs", user=6, server=12, seconds=60),
}

WORK: Mapping[Kind, Limit] = {
    "dice": Limit("dice", user=40_000, server=100_000, seconds=60),
    "bytes": Limit("bytes of records", user=10_000_000, server=25_000_000, seconds=60),
}
"""The limits on the work that requests cause, beyond what is `INCLUDED` in each."""

INCLUDED: Mapping[Kind, int] = {"dice": 200, "bytes": 20_000}
"""The work that comes with any request, so that ordinary play never meets those limits."""

# Dice are charged by the handful, since a charge costs more than a die.
_HANDFUL = 50

_Key = tuple[Kind, str, int]
_Allowance = tuple[_Key, int, float]
"""An allowance: its key, its size, and how much of it is spent."""


class Limits:
    """What each user and server has spent of the flood limits, and has under way."""

    def __init__(self, limits: Mapping[Kind, Limit]) -> None:
        self._limits = limits
        # For each allowance: how much of it was spent, and when that was so.
        self._spent: OrderedDict[_Key, tuple[float, float]] = OrderedDict()
        self._under_way: dict[int | None, int] = {}
        # Work is charged on the writer's thread, and requests on the loop's.
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._spent)

    def admit(self, guild_id: int | None, user_id: int) -> bool:
        """Say whether to answer a request at all, and if so count it as under way until `release`.

        A refusal costs nearly as much as a roll, so a flood that outruns the bot would make
        everybody else late even if all of it were refused.
        """
        under_way = self._under_way
        own, all_here = under_way.get(user_id, 0), under_way.get(guild_id, 0)
        if self._limits and (own >= USER_AT_ONCE or all_here >= SERVER_AT_ONCE):
            return False
        # Discord's ids never clash.
        under_way[user_id] = own + 1
        if guild_id:
            under_way[guild_id] = all_here + 1
        return True

    def release(self, guild_id: int | None, user_id: int) -> None:
        for asker in filter(None, (user_id, guild_id)):
            if left := self._under_way.pop(asker) - 1:
                self._under_way[asker] = left

    def charge(self, kind: Kind, guild_id: int | None, user_id: int) -> None:
        """Count one request against a limit, or refuse.

        A refusal costs nothing, so one user cannot drain a server.
        """
        # discord.py's clock, since a simulated server can move that one.
        now = discord.utils.utcnow().timestamp()
        with self._lock:
            for key, _, spent in self._require_room(kind, guild_id, user_id, now):
                self._note(key, spent + 1, now)

    def require_room(self, kind: Kind, guild_id: int | None, user_id: int, now: float) -> None:
        """Refuse unless something is left of both the user's allowance and the server's."""
        with self._lock:
            self._require_room(kind, guild_id, user_id, now)

    def spend(self, kind: Kind, guild_id: int | None, user_id: int, now: float, work: int) -> None:
        """Count work that was let through. It may overdraw, by one person's allowance at most."""
        with self._lock:
            for key, _, spent in self._allowances(kind, guild_id, user_id, now):
                self._note(key, spent + min(work, self._limits[kind].user), now)

    def _require_room(
        self, kind: Kind, guild_id: int | None, user_id: int, now: float
    ) -> list[_Allowance]:
        allowances = self._allowances(kind, guild_id, user_id, now)
        for key, most, spent in allowances:
            if spent + 1 > most + 1e-6:
                self._note(key, spent, now)
                limit = self._limits[kind]
                wait = max(ceil((spent + 1 - most) * limit.seconds / most - 1e-6), 1)
                figure = f"{most:,}" if kind in WORK else most
                raise OverLimit(
                    f"That is too many {limit.what} at once: {key[1]} gets {figure} in "
                    f"{limit.seconds} seconds. Try again in {wait} second{'s' * (wait > 1)}."
                )
        return allowances

    def _allowances(
        self, kind: Kind, guild_id: int | None, user_id: int, now: float
    ) -> list[_Allowance]:
        """The user's allowance of this kind, and the server's."""
        if (limit := self._limits.get(kind)) is None:
            return []
        holders = [((kind, "one person", user_id), limit.user)]
        if guild_id is not None:
            holders.append(((kind, "one server", guild_id), limit.server))
        allowances = []
        for key, most in holders:
            spent, then = self._spent.get(key, (0.0, now))
            # A clock that is set back gives nothing back, and locks nobody out.
            allowances.append(
                (key, most, max(spent - max(now - then, 0) * most / limit.seconds, 0))
            )
        return allowances

    def _note(self, key: _Key, spent: float, now: float) -> None:
        self._spent[key] = spent, now
        self._spent.move_to_end(key)
        _, then = self._spent[idlest := next(iter(self._spent))]
        # An overdrawn allowance takes twice as long to come back.
        refilled = self._limits[idlest[0]].seconds * (2 if idlest[0] in WORK else 1)
        if len(self._spent) > TRACKED or now - then >= refilled:
            del self._spent[idlest]


class WorkMeter:
    """Counts the dice that one request rolls and the bytes that it stores, and charges for them.

    The request is refused as it passes what is `INCLUDED`, if that allowance is used up. Once
    past, it is never cut short.
    """

    def __init__(
        self, limits: Limits, guild_id: int | None, user_id: int, dice: DiceSource
    ) -> None:
        self._limits, self._dice = limits, dice
        self._asker = guild_id, user_id, discord.utils.utcnow().timestamp()
        self._work = dict.fromkeys(INCLUDED, 0)
        self._drawn = 0

    def add(self, kind: Kind, work: int) -> None:
        before = max(self._work[kind], INCLUDED[kind])
        if (beyond := self._work[kind] + work - before) > 0:
            if before == INCLUDED[kind]:
                self.require_room(kind)
            self._limits.spend(kind, *self._asker, beyond)
        self._work[kind] += work

    def require_room(self, *kinds: Kind) -> None:
        """Refuse before long work whose result would be refused."""
        for kind in kinds:
            self._limits.require_room(kind, *self._asker)

    def die(self, sides: int) -> int:
        self._drawn += 1
        if self._drawn % _HANDFUL == 0:
            self.add("dice", _HANDFUL)
        return self._dice(sides)
