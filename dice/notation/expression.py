"""A roll that has been read and checked, and what comes of rolling it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from dice.creation.log import Die
from dice.errors import Refusal
from dice.notation.advice.offers import Doubt, read_or_offer
from dice.notation.bounds import span
from dice.notation.in_words import is_plain, tell_roll, tell_value
from dice.notation.limits import check_arithmetic, check_spelled_length
from dice.notation.names import Names
from dice.notation.reading.advantage import A_D100, judged
from dice.notation.reading.bare_names import BareNameParser
from dice.notation.reading.fast_path import short_sum
from dice.notation.reading.parser import Outline, Parser
from dice.notation.reading.tokens import Token
from dice.notation.rolling import Outcome, Roller
from dice.notation.spelling import lay_out, spell, spell_roll
from dice.notation.tree import Band, Condition, Node, Number, Pool, Reference, Test, with_leaves
from dice.source import DiceSource
from dice.wording import quote

ScoreLookup = Callable[[str, bool], int]
"""Given a name as typed and whether its modifier is wanted, the value. May raise `Refusal`."""

_SHOWN_OPERATORS = {"+": " + ", "-": " - ", "*": " × ", "/": " / "}


@dataclass(frozen=True)
class Expression:
    """A roll that has been read and checked, ready to roll."""

    tree: Node
    repeats: int
    target: Condition | None
    """What each total must meet to succeed."""
    label: str
    text: str
    """The roll in its one spelling, without the label. It parses to the same roll."""
    frame: tuple[str, ...] = field(repr=False)
    """The arithmetic before, between and after the pools, for showing the dice in."""
    test: Test | None = None
    """The target as it was written."""
    values: tuple[str, ...] = ()
    """Each name that stood for a number, with that number: "Pilot 2"."""
    dice_names: tuple[str, ...] = ()
    """Each name that stood for dice inside the roll, with those dice: "Sneak 2d6"."""
    saved: str = ""
    """The name of the saved roll that it begins with, which also begins its label."""
    cautions: tuple[str, ...] = field(default=(), compare=False)
    """A line for each form in it, as typed, that a widely used roller reads otherwise."""
    bands: tuple[Band, ...] = ()

    @cached_property
    def reading(self) -> str:
        """How it was read, in words, with the values taken from a character."""
        return tell_roll(self.tree, self.repeats, self.test, values=True)

    def verdict(self, total: int) -> str:
        """The first band that holds, or else success or failure and by how much, or nothing."""
        for name, targets in self.bands:
            if all(one.holds(total) for one in targets):
                return name
        if self.target is None:
            return ""
        if (margin := self.target.margin(total)) < 0:
            return f"failure by {-margin}"
        return "success" if self.target.comparison == "=" else f"success by {margin}"

    @property
    def small_print(self) -> str:
        """What to show under a result: its names' values, or its reading if that is not plain."""
        plain = len(self.frame) > 1 and is_plain(self.tree, self.target)
        read = self.values if plain else (f"Read as {self.reading}.",)
        return " · ".join(self.dice_names + read)

    def roll(self, source: DiceSource) -> "Result":
        return self.roll_with(Roller(source))

    def roll_with(self, roller: Roller) -> "Result":
        roll = roller.roll
        if self.repeats == 1:
            return Result(self, (roll(self.tree),))
        return Result(self, tuple(roll(self.tree) for _ in range(self.repeats)))

    def judged_by(self, target: Condition) -> "Expression":
        """A copy in which advantage suits a target that was given apart from the roll."""
        tree = judged(self.tree, target.comparison)
        return replace(self, tree=tree, text=spell_roll(tree, self.repeats, None), test=None)

    def labelled(self, label: str) -> "Expression":
        """A copy with a label that was given apart from the roll.

        That label may hold anything, and comes before the roll's own.
        """
        both = ", ".join(filter(None, (" ".join(label.split()), self.label)))
        return replace(self, label=both)


class Result(NamedTuple):
    """An expression, and the outcome of each of its repeats."""

    expression: Expression
    outcomes: tuple[Outcome, ...]

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(outcome.total for outcome in self.outcomes)

    @property
    def success(self) -> tuple[bool, ...] | None:
        """Whether each total meets the target, or None without a target."""
        target = self.expression.target
        return tuple(map(target.holds, self.totals)) if target else None

    @property
    def margins(self) -> tuple[int, ...] | None:
        """How far each total is past the one that just succeeds, or None without a target."""
        target = self.expression.target
        return tuple(map(target.margin, self.totals)) if target else None

    @property
    def dice(self) -> tuple[Die, ...]:
        """Every die of every repeat, in the order of drawing."""
        return tuple(die for outcome in self.outcomes for die in outcome.dice)


@dataclass(frozen=True, slots=True)
class PlainFormula:
    """A roll that gives one total and nothing else, for `DiceTray.roll`."""

    tree: Node
    text: str
    least: int | None
    greatest: int | None
    """The greatest total, or None where explosions leave no bound."""
    cautions: tuple[str, ...] = field(default=(), compare=False)

    def throw(self, source: DiceSource) -> tuple[tuple[Die, ...], int]:
        outcome = Roller(source).roll(self.tree)
        return outcome.dice, outcome.total


def parse(text: str, scores: ScoreLookup | None = None, *, settled: bool = False) -> Expression:
    """Read the whole text, or raise `Refusal`.

    `settled` text was accepted earlier. It keeps its meaning, where the same typed anew would ask.
    """
    try:
        return parse_without_offers(text, settled)
    except Refusal:
        pass
    # Either it names a score, or `outline` refuses it again with offers.
    return bind(outline(text, settled=settled), scores)


def parse_without_offers(text: str, settled: bool) -> Expression:
    """As `parse` with no scores, for a caller that makes a refusal's offers itself."""
    # Text with one reading is the same settled or not, so both ways share one cache.
    try:
        return _read_as_typed(text)
    except Doubt:
        if not settled:
            raise
    return _without_scores(text, settled=True)


@lru_cache(maxsize=512)
def _read_as_typed(text: str) -> Expression:
    # A table rolls the same few things all evening.
    if short := short_sum(text):
        tree, spelled, frame = short
        return Expression(tree, 1, None, "", spelled, frame)
    return _without_scores(text, settled=False)


def _without_scores(text: str, settled: bool) -> Expression:
    expression = bind(Parser(text, settled).parse_with_cautions(), None)
    check_spelled_length(len(expression.text))
    return expression


def bind(read: Outline, scores: ScoreLookup | None) -> Expression:
    """Give a roll's references their values, and check it."""
    if not (references := read.references):
        return expression_of(read)
    if scores is None:
        raise Refusal(
            f"{quote(spell(references[0]))} needs a character to take its value "
            "from, and there is none here. Write the number instead."
        )
    values: dict[Node, Node] = {it: _valued(it, scores) for it in references}
    tree, *against = (with_leaves(part, lambda it: values.get(it, it)) for part in read.parts)
    test = Test(read.test.comparison, *against) if read.test else None
    return expression_of(read._replace(tree=tree, test=test))


def expression_of(read: Outline) -> Expression:
    """Check a roll whose references have their values."""
    for part in read.parts:
        check_arithmetic(part)
    tree, test, text = read.tree, read.test, read.text
    return Expression(
        tree=tree,
        repeats=read.repeats,
        target=Condition(test.comparison, int(span(test.against)[0])) if test else None,
        label=read.label,
        text=text,
        frame=_frame(tree),
        test=test,
        values=tuple(dict.fromkeys(map(tell_value, read.references))) if "{" in text else (),
        dice_names=tuple(dict.fromkeys(read.dice_names)),
        saved=read.saved,
        cautions=read.cautions,
        bands=read.bands,
    )


def _valued(reference: Reference, scores: ScoreLookup) -> Reference:
    try:
        return replace(reference, value=scores(reference.name, reference.mod))
    except Refusal:
        if reference.default is None:
            raise
        return replace(reference, value=reference.default, lacking=True)


def outline(text: str, names: Names | None = None, *, settled: bool = False) -> Outline:
    """Read a roll before there is a character to make it, or raise `Refusal`.

    A name that is among `names` needs no braces, and the outline's text gives it them.
    """
    return read_or_offer(text, lambda typed: _outline(typed, names, settled))


class _OutlineParser(BareNameParser):
    """A parser that sets advantage aside where a name stands for dice, which it may be for."""

    _set_aside = ""
    _references: tuple[Reference, ...] = ()

    def parse(self) -> Outline:
        return super().parse()._replace(advantage=self._set_aside)

    def _braced(self, reference: Reference, place: Token) -> Node:
        self._references += (reference,)
        return reference

    def _counted(self, node: Node, place: Token) -> Node:
        raise self._cursor.refusal(
            "Here a name cannot count dice. Have each player save that roll, and name it.", place
        )

    def _saved_rolls(self) -> list[str]:
        found = (self._names.find(it.name, it.mod) for it in self._references)
        return [named.value for named in found if named and isinstance(named.value, str)]

    def _advantaged(self, tree: Node, word: Token, read: int) -> Node:
        if not self._saved_rolls():
            return super()._advantaged(tree, word, read)
        self._set_aside = word.text
        return tree

    def _has_one_d100(self) -> bool:
        return super()._has_one_d100() or any(map(A_D100.search, self._saved_rolls()))

    def _with_tens_dice(self, tree: Node, word: Token, bonus: int) -> Node:
        if super()._has_one_d100():
            return super()._with_tens_dice(tree, word, bonus)
        self._set_aside = " ".join(["bonus"] * bonus + ["penalty"] * -bonus)
        return tree


def _outline(text: str, names: Names | None, settled: bool) -> Outline:
    parser = _OutlineParser(text, names, settled) if names else Parser(text, settled)
    read = parser.parse_with_cautions()
    if not read.references:
        for part in read.parts:
            check_arithmetic(part)
    check_spelled_length(len(read.text))
    return read


def parse_formula(text: str, *, settled: bool = False) -> PlainFormula:
    """Read dice or a number with no repeats, target, label or references."""
    read = outline(text, settled=settled or not any(map(str.isalpha, text)))
    for present, what in (
        (read.references, "a character's score"),
        (read.repeats > 1, "repeats"),
        (read.test, "a target"),
        (read.label, f"words such as {quote(read.label)}"),
    ):
        if present:
            example = "2d6+3" if read.references else spell(read.tree)
            raise Refusal(f"A formula cannot have {what}. Give only the dice, as in {example}.")
    least, greatest = (None if math.isinf(end) else int(end) for end in span(read.tree))
    return PlainFormula(read.tree, spell(read.tree), least, greatest, read.cautions)


def _frame(tree: Node) -> tuple[str, ...]:
    return tuple(lay_out(tree, _framed, _SHOWN_OPERATORS).replace("-", "−").split("|"))


def _framed(leaf: Pool | Number | Reference) -> str:
    if isinstance(leaf, Pool):
        return "|"
    return f"({leaf.value})" if leaf.value < 0 else str(leaf.value)
