"""Placing the values of a pool in slots."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import chain, combinations

from dice.creation.prompts.base import Alternative, Answer, Key, Keypad, Moves, Prompt, Swap
from dice.errors import Refusal
from dice.formatting import align, cell
from dice.wording import fold, listed, split_list, whole_number

Filling = tuple[tuple[int | None, ...], ...]
"""For each column, each slot's value so far."""

_Taken = dict[int, tuple[int, ...]]
"""One column's filled slots, with the pool positions in each."""

_RANK, _WAY_OUT = "rank", "out"


@dataclass(frozen=True)
class Column:
    """A labelled pool of values to be placed."""

    label: str
    pool: tuple[int, ...]

    @cached_property
    def best_first(self) -> list[int]:
        return sorted(range(len(self.pool)), key=self.pool.__getitem__, reverse=True)


@dataclass(frozen=True, kw_only=True)
class Place(Prompt):
    """A prompt to place every value of each column in a slot, `per_slot` values to a slot.

    The answer lists pool positions, column by column and slot by slot; it is empty for the way
    out. With several columns the player may rank the slots once to fill them all, and swap
    within a column afterwards. The advice is the pools as they stand, or the best values to the
    first of `advised_rank`. `way_out_added` leaves the way out from the signature, for a question
    that a release asked without it: drafts and logs of that release then still replay.
    """

    slots: tuple[str, ...]
    columns: tuple[Column, ...]
    per_slot: int = 1
    way_out: Alternative | None = None
    preview: Callable[[Filling], str] | None = None
    advised_rank: tuple[int, ...] = ()
    way_out_added: bool = False
    way_out_gives: tuple[int, ...] = ()
    """The scores that the way out leaves, for an NPC to weigh."""

    @property
    def signature(self) -> str:
        pools = " | ".join(" ".join(map(str, column.pool)) for column in self.columns)
        way_out = f" or {self.way_out.id}" if self.way_out and not self.way_out_added else ""
        return f"{self.key}: {pools} to {' '.join(self.slots)}{way_out}"

    def values(self, answer: Answer) -> tuple[tuple[int, ...], ...]:
        """For each column, each slot's value."""
        return tuple(tuple(map(sum, groups)) for groups in self._groups(answer))

    def keypad(self, moves: Moves) -> Keypad:
        placed, ranked = self._follow(moves)
        draw = partial(self._show, placed)
        side_keys: tuple[Key, ...] = ()
        if self.way_out:
            side_keys = (Key(_WAY_OUT, self.way_out.label, answer=()),)
        if ranked is not None and len(ranked) < len(self.slots):
            keys = tuple(
                Key(f"r{at}", slot, enabled=at not in ranked, lit=at not in ranked)
                for at, slot in enumerate(self.slots)
            )
            hint = f"Tap the one that matters most{' of those left' if ranked else ''}."
            return Keypad(hint, draw, keys, side_keys=side_keys)
        for column, taken in zip(self.columns, placed, strict=True):
            if len(taken) < len(self.slots):
                if len(self.columns) > 1 and not moves:
                    side_keys = (Key(_RANK, "Quick: rank them"), *side_keys)
                what = "pair" if self.per_slot > 1 else "value"
                hint = f"Tap the {what} for {self.slots[len(taken)]}."
                if len(self.columns) > 1:
                    hint = f"{column.label}: t{hint[1:]}"
                if self.per_slot > 1:
                    hint += (
                        f" Left: {' '.join(str(column.pool[at]) for at in _free(column, taken))}."
                    )
                keys = tuple(self._value_keys(column, taken))
                return Keypad(hint, draw, keys, side_keys=side_keys)
        swaps = tuple(self._swaps(placed)) if len(self.columns) > 1 else ()
        answer = _flatten(placed)
        return Keypad("Confirm to make it final.", draw, (), swaps, side_keys, answer)

    def read(self, ask: Callable[[str], str]) -> Answer:
        answer: list[int] = []
        for column in self.columns:
            how = f"{' '.join(map(str, column.pool))} in the order {' '.join(self.slots)}"
            if self.per_slot > 1:
                how += f", in pairs like {column.pool[0]}+{column.pool[1]}"
            if len(self.columns) > 1:
                how = f"{column.label}: {how}"
            typed = ask(f"{how}, or {self.way_out.id}" if self.way_out else how)
            if self.way_out and fold(typed) == self.way_out.id:
                return ()
            answer += self._read_column(column, typed)
        return tuple(answer)

    def advice(self) -> Answer:
        if not self.advised_rank:
            return tuple(at for column in self.columns for at in range(len(column.pool)))
        return _flatten(self._by_rank(list(self.advised_rank)))

    def accepts(self, answer: Answer) -> bool:
        if not answer:
            return self.way_out is not None
        size = len(self.slots) * self.per_slot
        return len(answer) == size * len(self.columns) and all(
            sorted(answer[start : start + size]) == list(range(size))
            for start in range(0, len(answer), size)
        )

    def words(self, answer: Answer) -> str:
        if self.way_out and not answer:
            return self.way_out.label
        rows = zip(self.slots, *self._groups(answer), strict=True)
        return ", ".join(
            f"{slot} {'+'.join(str(value) for group in groups for value in group)}"
            for slot, *groups in rows
        )

    def _groups(self, answer: Answer) -> list[list[tuple[int, ...]]]:
        positions = iter(answer)
        return [
            [tuple(column.pool[next(positions)] for _ in range(self.per_slot)) for _ in self.slots]
            for column in self.columns
        ]

    def _follow(self, moves: Moves) -> tuple[list[_Taken], list[int] | None]:
        """What the moves have placed, and the ranking if the player took the quick way."""
        placed: list[_Taken] = [{} for _ in self.columns]
        ranked: list[int] | None = None
        for column, taken in zip(self.columns, placed, strict=True):
            self._fill_forced(column, taken)
        for move in moves:
            if move == _RANK:
                ranked, placed = [], self._by_rank([])
            elif ranked is not None and move.startswith("r"):
                ranked.append(int(move[1:]))
                if len(ranked) == len(self.slots) - 1:
                    ranked += set(range(len(self.slots))) - set(ranked)
                placed = self._by_rank(ranked)
            elif move.startswith("s"):
                at, one, other = map(int, move[1:].split("."))
                taken = placed[at]
                taken[one], taken[other] = taken[other], taken[one]
            else:
                at = next(at for at, taken in enumerate(placed) if len(taken) < len(self.slots))
                placed[at][len(placed[at])] = tuple(map(int, move.split(".")))
                self._fill_forced(self.columns[at], placed[at])
        return placed, ranked

    def _fill_forced(self, column: Column, taken: _Taken) -> None:
        """Fill the slots that leave no choice, to spare the player those taps."""
        free = _free(column, taken)
        if len(free) == self.per_slot or (free and column.pool[free[0]] == column.pool[free[-1]]):
            for start in range(0, len(free), self.per_slot):
                taken[len(taken)] = tuple(free[start : start + self.per_slot])

    def _by_rank(self, ranked: list[int]) -> list[_Taken]:
        size = self.per_slot
        return [
            {slot: tuple(best[n * size : (n + 1) * size]) for n, slot in enumerate(ranked)}
            for best in (column.best_first for column in self.columns)
        ]

    def _value_keys(self, column: Column, taken: _Taken) -> Iterator[Key]:
        free = _free(column, taken)
        if self.per_slot == 1:
            # Used values stay, greyed, so that no key moves under the thumb.
            for at in column.best_first:
                yield Key(str(at), str(column.pool[at]), enabled=at in free, lit=at in free)
            return
        groups: dict[tuple[int, ...], tuple[int, ...]] = {}
        for group in combinations(free, self.per_slot):
            groups.setdefault(tuple(column.pool[at] for at in group), group)
        for values in sorted(groups, key=sum, reverse=True):
            yield Key(".".join(map(str, groups[values])), "+".join(map(str, values)), lit=True)

    def _swaps(self, placed: list[_Taken]) -> Iterator[Swap]:
        for at, (column, values) in enumerate(
            zip(self.columns, self._filling(placed), strict=True)
        ):
            slots = tuple(f"{s} ({value})" for s, value in zip(self.slots, values, strict=True))
            yield Swap(f"s{at}", f"{column.label}: swap two", slots)

    def _filling(self, placed: list[_Taken]) -> Filling:
        return tuple(
            tuple(
                sum(column.pool[at] for at in taken[slot]) if slot in taken else None
                for slot in range(len(self.slots))
            )
            for column, taken in zip(self.columns, placed, strict=True)
        )

    def _show(self, placed: list[_Taken]) -> str:
        filling = self._filling(placed)
        if self.preview:
            return self.preview(filling)
        rows = zip(self.slots, *filling, strict=True)
        return align([(slot, *map(cell, values)) for slot, *values in rows])

    def _read_column(self, column: Column, typed: str) -> list[int]:
        groups = [item.split("+") for item in split_list(re.sub(r"\s*\+\s*", "+", typed))]
        if len(groups) != len(self.slots) or any(len(g) != self.per_slot for g in groups):
            what = "pairs like 6+5" if self.per_slot > 1 else "values"
            way_out = f", or answer {self.way_out.id}" if self.way_out else ""
            raise Refusal(f"Give {len(self.slots)} {what}, for {listed(self.slots)}{way_out}.")
        positions: list[int] = []
        for text in (text for group in groups for text in group):
            value = whole_number(text, "Each value")
            free = [
                at for at, held in enumerate(column.pool) if held == value and at not in positions
            ]
            if not free:
                fault = "is used too often" if value in column.pool else "is not in the pool"
                raise Refusal(f"{value} {fault}. Use each of {listed(column.pool)} once.")
            positions.append(free[0])
        return positions


def _free(column: Column, taken: _Taken) -> list[int]:
    used = set(chain(*taken.values()))
    return [at for at in column.best_first if at not in used]


def _flatten(placed: list[_Taken]) -> Answer:
    return tuple(at for taken in placed for _, group in sorted(taken.items()) for at in group)
