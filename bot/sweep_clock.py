"""A clock for erasure that owes nothing to the host's, which can be years out either way."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from storage.engine.base import Engine
from storage.records import host_notes, removals

_DRIFT_SECONDS = 60


@dataclass(frozen=True)
class _Reading:
    at: int
    taken: float = field(default_factory=lambda: time.monotonic())

    def carried_on(self) -> int:
        return self.at + int(time.monotonic() - self.taken)


class SweepClock:
    """Discord's time, from the latest interaction, carried on by the time that the bot has run.

    It is never ahead. After a stop it is behind by the stop's length, until the next interaction.
    """

    def __init__(self, database: Engine, first_shard: int, serves: Callable[[int], bool]) -> None:
        self._serves = serves
        self._database = database
        self._key = f"clock of shard {first_shard}"
        self._heard: _Reading | None = None
        self._stored: _Reading | None = None
        self._last_heard = 0

    def hear(self, discord_time: int) -> None:
        self._heard = _Reading(discord_time)

    @property
    def has_heard(self) -> bool:
        """Whether it has caught up since the start."""
        return self._heard is not None

    def now(self) -> int | None:
        """The time by this clock, or None until this database has had an interaction."""
        reading = self._heard or self._stored
        return reading.carried_on() if reading else None

    async def settle(self) -> int | None:
        """Take in the latest interaction, store the time for the next start, and return it."""
        if self._stored is None and (note := await host_notes.recall(self._database, self._key)):
            at, self._last_heard = map(int, note.split())
            self._stored = _Reading(at)
        if heard := self._heard:
            now = heard.carried_on()
            behind = now - (self._stored.carried_on() if self._stored else 0)
            if behind > _DRIFT_SECONDS:
                await self._postpone_removals(behind, now)
            self._stored, self._last_heard = heard, heard.at
        if self._stored is None:
            return None
        now = self._stored.carried_on()
        await host_notes.note(self._database, self._key, f"{now} {self._last_heard}")
        return now

    async def _postpone_removals(self, behind: int, now: int) -> None:
        """Those that were dated while this clock was behind would otherwise lose as much grace."""
        postpone = partial(removals.postpone, by=behind, most=now)
        for guild_id, at in (await self._database.survey(removals.every)).items():
            if at and at + _DRIFT_SECONDS >= self._last_heard and self._serves(guild_id):
                await self._database.write(guild_id, postpone)
