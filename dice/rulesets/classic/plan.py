"""A classic method's options, read into the values that its steps work with, prices included."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from dice.character.abilities import abilities
from dice.character.sheet import Options
from dice.creation.prompts.spend import raised_in_turn
from dice.errors import Refusal
from dice.notation import PlainFormula
from dice.rulesets.classic.roll_option import Entries, entries_of, has_dice, numbers, stored_formula
from dice.rulesets.classic.set_limits import HIGHEST, LOWEST, SetLimits
from dice.wording import quote, split_list, whole_number

MOST_STEPS, MOST_PRICES = 100, 30
"""How far a range may reach, and how long a list of prices may be."""

Prices = Mapping[int, int]


STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
COSTS = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 7, 15: 9}
BUDGET = 27

POINT_BUY, FLIP, IF_POOR = "point-buy", "flip", "if-poor"


def tidy_costs(typed: str) -> str:
    """Read a range like `3-18`, or a first score and prices like `8:0,1,2`."""
    text = unicodedata.normalize("NFKC", typed).strip().lower().replace("−", "-")
    if found := re.fullmatch(r"(-?[0-9]{1,9}) *(?:[-–—]|to|\.\.) *(-?[0-9]{1,9})", text):
        first, last = int(found[1]), int(found[2])
        if not 0 < last - first <= MOST_STEPS:
            raise Refusal(f"A range of costs rises by 1 to {MOST_STEPS}, like 3-18. Change it.")
        tidied = f"{first}-{last}"
    elif found := re.fullmatch(r"(-?[0-9]{1,9}) *:([^:]*)", text):
        prices = [whole_number(price, "Each price") for price in split_list(found[2])]
        if not 2 <= len(prices) <= MOST_PRICES or max(map(abs, prices)) > HIGHEST:
            raise Refusal(f"costs takes 2 to {MOST_PRICES} prices, of {HIGHEST} points at most.")
        if any(dearer < price for price, dearer in pairwise(prices)):
            raise Refusal("A higher score cannot cost less. Give the prices from the lowest up.")
        first, last = int(found[1]), int(found[1]) + len(prices) - 1
        tidied = f"{first}:{','.join(map(str, prices))}"
    else:
        raise Refusal(
            f"{quote(typed)} is not a table of costs. Write 3-18 for scores that cost their own "
            "value, or 8:0,1,2,3,4,5,7,9 for the prices of 8, 9, 10 and so on."
        )
    if first < LOWEST or last > HIGHEST:
        raise Refusal(f"costs has scores outside {LOWEST} to {HIGHEST}. Use smaller ones.")
    return tidied


def prices_of(costs: str) -> Prices:
    """Each score's price, lowest score first."""
    if found := re.fullmatch(r"(-?[0-9]+)-(-?[0-9]+)", costs):
        return {score: score for score in range(int(found[1]), int(found[2]) + 1)}
    first, prices = costs.split(":")
    return dict(enumerate(map(int, prices.split(",")), int(first)))


def one_for_one(prices: Prices) -> bool:
    return all(dearer - price == 1 for price, dearer in pairwise(prices.values()))


@dataclass(frozen=True)
class Purchase:
    """Points, and the prices at which they are spent."""

    points: int
    prices: Prices

    @classmethod
    def of(cls, options: Options) -> Self:
        prices = prices_of(options["costs"]) if "costs" in options else COSTS
        return cls(int(options.get("points", BUDGET)), prices)

    def advised(self, size: int) -> tuple[int, ...]:
        """The scores that an NPC buys."""
        if (self.points, self.prices, size) == (BUDGET, COSTS, len(STANDARD_ARRAY)):
            return STANDARD_ARRAY
        least = min(self.prices)
        return raised_in_turn([least] * size, self.prices, self.points - size * self.prices[least])


@dataclass(frozen=True)
class Plan:
    """The steps of a custom method, in their order."""

    names: tuple[str, ...]
    place_first: bool
    entries: Entries
    """One for each throw of a set, or each card of the deck."""
    deal: int
    limits: SetLimits
    sets: int
    mulligans: int
    if_poor: bool
    flip: bool
    fallback_array: tuple[int, ...]
    fallback_purchase: Purchase | None
    replace: PlainFormula | None
    arrange: bool
    swap: bool
    raises: Purchase | None

    @classmethod
    def of(cls, options: Options) -> Self:
        names, entries = abilities(options), entries_of(options["roll"])
        mulligan, fallback = options.get("mulligan", ""), options.get("fallback", "")
        is_array = fallback not in ("", POINT_BUY, FLIP)
        buys = fallback == POINT_BUY
        return cls(
            names=names,
            place_first="place-first" in options,
            entries=entries * len(names) if len(entries) == 1 else entries,
            deal=int(options.get("deal", 0)),
            limits=SetLimits.of(options),
            sets=int(options["sets"]),
            mulligans=int(mulligan) if mulligan.isdigit() else 0,
            if_poor=mulligan == IF_POOR,
            flip=fallback == FLIP,
            fallback_array=numbers(entries_of(fallback)) if is_array else (),
            fallback_purchase=Purchase.of(options) if buys else None,
            replace=stored_formula(options["replace"]) if "replace" in options else None,
            arrange=options["arrange"] == "true",
            swap="swap" in options,
            raises=Purchase.of(options) if "points" in options and not buys else None,
        )

    @property
    def size(self) -> int:
        return len(self.names)

    @property
    def surplus(self) -> int:
        """How many throws of a set are dropped."""
        return 0 if self.deal else len(self.entries) - self.size

    @property
    def alike(self) -> bool:
        return len({entry.text for entry in self.entries}) == 1

    @property
    def random(self) -> bool:
        return bool(self.deal) or any(map(has_dice, self.entries))

    @property
    def fallback_scores(self) -> tuple[int, ...]:
        """The fallback array, or what an NPC would buy instead; empty if there is neither."""
        purchase = self.fallback_purchase
        return purchase.advised(self.size) if purchase else self.fallback_array

    @property
    def ends(self) -> list[tuple[int | None, int | None]]:
        """The least and greatest of each throw or hand. None is no bound."""
        if not self.deal:
            return [(entry.least, entry.greatest) for entry in self.entries]
        deck = sorted(numbers(self.entries))
        return [(sum(deck[: self.deal]), sum(deck[-self.deal :]))] * self.size

    @property
    def mirrors(self) -> list[int]:
        """What a flip takes each score from."""
        return [(least or 0) + (greatest or 0) for least, greatest in self.ends[: self.size]]

    def flipped(self, scores: Sequence[int]) -> tuple[int, ...]:
        return tuple(mirror - score for mirror, score in zip(self.mirrors, scores, strict=True))


def bonuses(options: Options) -> tuple[int, ...]:
    return tuple(int(bonus) for bonus in options.get("bonus", "").split(",") if bonus)
