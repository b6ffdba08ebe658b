"""The part of Discord's servers that one process serves."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Shards:
    """Some of `count` shards. With a count of 0, Discord chooses it and one process has all.

    Those of different counts always overlap.
    """

    count: int
    ids: Sequence[int]

    @classmethod
    def of(cls, count: int | None, ids: Sequence[int] | None) -> "Shards":
        return cls(count or 0, ids or range(count or 1))

    def clash(self, count: int, shard: int = 0) -> str:
        """The clause that says what another process, which has `shard` of `count`, is serving."""
        if not count:
            return "another process serves all shards"
        if count != self.count:
            return f"another process has SHARD_COUNT={count}"
        return f"another process serves shard {shard}"
