"""Buying scores from a budget of points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby, zip_longest

from dice.creation.prompts.base import Answer, Key, Keypad, Moves, Prompt
from dice.errors import Refusal
from dice.formatting import BLANK, align
from dice.wording import counted, listed, split_list, whole_number

_TENS = "t"
_MOST_KEYS = 16
"""Four rows of four. With more scores than this, the player taps the tens first."""


@dataclass(frozen=True, kw_only=True)
class Spend(Prompt):
    """A prompt to buy a score for each slot. The answer is the scores.

    With `starts`, each slot holds a score already, and pays the difference in price to raise it.
    One that has no price stays as it is.
    """

    slots: tuple[str, ...]
    costs: Mapping[int, int]
    budget: int
    advised: tuple[int, ...]
    starts: tuple[int, ...] = ()

    @property
    def signature(self) -> str:
        costs = " ".join(f"{score}={cost}" for score, cost in self.costs.items())
        starts = f" from {' '.join(map(str, self.starts))}" if self.starts else ""
        return f"{self.key}: {self.budget} points at {costs} for {' '.join(self.slots)}{starts}"

    def keypad(self, moves: Moves) -> Keypad:
        bought = self._bought(moves)
        left, draw = self.left(bought), partial(self._show, bought)
        if len(bought) == len(self.slots):
            unspent = f" You would leave {counted(left, 'point')} unspent." if left else ""
            return Keypad(f"Confirm to make it final.{unspent}", draw, answer=bought)
        slot, within = self.slots[len(bought)], self._affordable(bought)
        prices = self._prices(len(bought))
        # From a rolled score, most of the table is out of reach and would only crowd the keys.
        scores = sorted(within if self.starts else prices, reverse=True)
        if len(scores) > _MOST_KEYS:
            tens = {f"{_TENS}{ten}": list(run) for ten, run in groupby(scores, lambda s: s // 10)}
            if not moves or moves[-1] not in tens:
                keys = tuple(
                    _key(move, _span(run), run[-1] in within) for move, run in tens.items()
                )
                return Keypad(f"Tap the range for {slot}, then the score.", draw, keys)
            scores = tens[moves[-1]]
        if not self.starts and all(score == price for score, price in prices.items()):
            hint, labels = f"Tap the score for {slot}.", list(map(str, scores))
        else:
            hint = f"Tap the score (cost) for {slot}."
            labels = [f"{score} ({prices[score]})" for score in scores]
        if left < 0:
            hint += f" Low scores must give back {counted(-left, 'point')}."
        keys = tuple(
            _key(str(score), label, score in within)
            for score, label in zip(scores, labels, strict=True)
        )
        return Keypad(hint, draw, keys)

    def read(self, ask: Callable[[str], str]) -> Answer:
        span = f"{min(self.costs)} to {max(self.costs)}"
        what = f"scores of {span}"
        if self.starts:
            what = f"scores raised from {' '.join(map(str, self.starts))} (within {span})"
        typed = split_list(ask(f"{what} in the order {' '.join(self.slots)}"))
        answer = tuple(whole_number(score, "Each score") for score in typed)
        if not self._offered(answer):
            raise Refusal(f"Give {len(self.slots)} {what}, for {listed(self.slots)}.")
        if (left := self.left(answer)) < 0:
            raise Refusal(
                f"Those scores cost {self.budget - left} points and you have {self.budget}. "
                "Lower one of them."
            )
        return answer

    def advice(self) -> Answer:
        return self.advised

    def accepts(self, answer: Answer) -> bool:
        return self._offered(answer) and self.left(answer) >= 0

    def words(self, answer: Answer) -> str:
        return ", ".join(f"{slot} {score}" for slot, score in zip(self.slots, answer, strict=True))

    def _prices(self, at: int) -> Mapping[int, int]:
        """The scores open to one slot, with what each would cost it."""
        if not self.starts:
            return self.costs
        if (start := self.starts[at]) not in self.costs:
            return {start: 0}
        paid = self.costs[start]
        return {score: cost - paid for score, cost in self.costs.items() if score >= start}

    def _offered(self, answer: Answer) -> bool:
        whole = len(answer) == len(self.slots)
        return whole and all(score in self._prices(at) for at, score in enumerate(answer))

    def left(self, scores: Sequence[int]) -> int:
        """The points that are left once the first slots have these scores."""
        return self.budget - sum(self._prices(at)[score] for at, score in enumerate(scores))

    def _affordable(self, bought: Sequence[int]) -> list[int]:
        """The next slot's scores that leave enough for the cheapest in every later one."""
        later = range(len(bought) + 1, len(self.slots))
        spare = self.left(bought) - sum(min(self._prices(at).values()) for at in later)
        return [score for score, cost in self._prices(len(bought)).items() if cost <= spare]

    def _bought(self, moves: Moves) -> Answer:
        """The scores so far. A slot that cannot be raised takes no tap."""
        tapped = [int(move) for move in moves if not move.startswith(_TENS)]
        bought: list[int] = []
        while len(bought) < len(self.slots):
            if self.starts and len(only := self._affordable(bought)) == 1:
                bought += only
            elif tapped:
                bought.append(tapped.pop(0))
            else:
                break
        return tuple(bought)

    def _show(self, bought: Answer) -> str:
        costs = [self._prices(at)[score] for at, score in enumerate(bought)]
        columns = {"Was": self.starts} if self.starts else {}
        columns |= {"Now" if self.starts else "Score": bought, "Cost": tuple(costs)}
        cells = (map(str, column) for column in columns.values())
        rows = zip_longest(self.slots, *cells, fillvalue=BLANK)
        left = ("Left", *[""] * (len(columns) - 1), str(self.left(bought)))
        return align([("", *columns), *rows, left])


def raised_in_turn(
    scores: Sequence[int], prices: Mapping[int, int], points: int
) -> tuple[int, ...]:
    """The scores raised by one each, round and round, while the points reach."""
    raised, before = list(scores), None
    while raised != before:
        before = raised.copy()
        for at, score in enumerate(before):
            priced = score in prices and score + 1 in prices
            if priced and (step := prices[score + 1] - prices[score]) <= points:
                raised[at], points = score + 1, points - step
    return tuple(raised)


def _key(move: str, label: str, affordable: bool) -> Key:
    return Key(move, label, enabled=affordable, lit=affordable)


def _span(falling: Sequence[int]) -> str:
    low, high = falling[-1], falling[0]
    return str(low) if low == high else f"{low}{' to ' if low < 0 else '–'}{high}"
