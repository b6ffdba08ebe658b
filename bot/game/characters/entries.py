"""Fitting a pasted text to a character: what it can hold of it, and what it cannot."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.exchange.trait_columns import RowTraits
from bot.names import read_name
from dice.character.pasted import Pasted
from dice.character.pasted.modifiers import gives, table_giving, with_shown_modifiers
from dice.character.sheet import Rules, Sheet
from dice.character.traits import Trait
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from storage.records.characters import Character, name_key


@dataclass(frozen=True)
class Fitted:
    """A pasted text, fitted to a new character. `taken` names its traits and trackers.

    `table` gives the pasted modifiers, where the rules did not. The sheet has taken it, unless it
    has `other_modifiers`.
    """

    sheet: Sheet
    name: str | None
    traits: Sequence[Trait]
    bare: bool
    taken: Sequence[str]
    unread: Sequence[str]
    table: str | None
    other_modifiers: bool


@dataclass(frozen=True)
class Entered:
    """A character that was stored from a text, and how that text was read."""

    character: Character
    fitted: Fitted


def fit(pasted: Pasted, rules: Rules, typed_name: str | None, table_chosen: bool) -> Fitted:
    """Fit a pasted text to a new sheet. A typed name and a chosen table go before the text's."""
    name = None if typed_name is None else read_name(typed_name)
    if name is None and pasted.name:
        with suppress(Refusal):
            name = read_name(pasted.name)
    unread = [pasted.name] if pasted.name and name_key(pasted.name) != name_key(name or "") else []
    ruleset, sheet, shown = ruleset_of(rules), Sheet(rules, pasted.scores), pasted.modifiers
    row = RowTraits(sheet if table_chosen else with_shown_modifiers(ruleset, sheet, shown))
    taken = []
    for extra in pasted.extras:
        if row.take(extra.name, extra.value):
            taken.append(extra.name)
        else:
            unread.append(extra.typed)
    return Fitted(
        row.sheet,
        name,
        list(row.traits.values()),
        pasted.bare,
        taken,
        [*unread, *pasted.unread],
        table_giving(ruleset, sheet, shown),
        not gives(ruleset, row.sheet, shown),
    )
