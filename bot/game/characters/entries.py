"""Fitting a pasted text to a character: what it can hold of it, and what it cannot."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.exchange.trait_columns import RowTraits
from bot.names import read_name
from dice.errors import Refusal
from dice.pasted import Pasted
from dice.rulesets import ruleset_of
from dice.scores import Extra
from dice.sheet import Rules, Sheet
from dice.traits import Trait
from storage.characters import Character, name_key


@dataclass(frozen=True)
class Fitted:
    """A pasted text, fitted to a new character. `taken` became its traits or trackers.

    `other_table` is None unless the pasted modifiers differ from the sheet's. Then it names the
    table that gives them, or is empty if none does.
    """

    sheet: Sheet
    name: str | None
    traits: Sequence[Trait]
    bare: bool
    taken: Sequence[Extra]
    unread: Sequence[str]
    other_table: str | None


@dataclass(frozen=True)
class Entered:
    """A character that was stored from a text, and how that text was read."""

    character: Character
    fitted: Fitted


def fit(pasted: Pasted, rules: Rules, typed_name: str | None) -> Fitted:
    """Fit a pasted text to a new sheet. A `typed_name` goes before the name in the text."""
    name = None if typed_name is None else read_name(typed_name)
    if name is None and pasted.name:
        with suppress(Refusal):
            name = read_name(pasted.name)
    unread = [pasted.name] if pasted.name and name_key(pasted.name) != name_key(name or "") else []
    row, taken = RowTraits(Sheet(rules, pasted.scores)), []
    for extra in pasted.extras:
        if row.take(extra.name, extra.value):
            taken.append(extra)
        else:
            unread.append(extra.typed)
    return Fitted(
        row.sheet,
        name,
        list(row.traits.values()),
        pasted.bare,
        taken,
        [*unread, *pasted.unread],
        _other_table(row.sheet, pasted.modifiers),
    )


def _other_table(sheet: Sheet, modifiers: Mapping[str, int]) -> str | None:
    ruleset = ruleset_of(sheet.rules)

    def gives_them(rules: Rules) -> bool:
        under = replace(sheet, rules=rules)
        return all(ruleset.modifier(under, name) == given for name, given in modifiers.items())

    if gives_them(sheet.rules):
        return None
    if ruleset.modifier_choice and len(modifiers) == len(sheet.scores):
        for table, name in ruleset.modifier_choice.names.items():
            with suppress(Refusal):
                if gives_them(ruleset.with_modifiers(sheet.rules, table)):
                    return name
    return ""
