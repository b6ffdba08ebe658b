"""Drawing a row of a table, with the dice and the other tables that it holds."""

import re

from dice import notation
from dice.character.changes import has_dice
from dice.character.setting.amounts import thrown
from dice.character.sheet_names import SheetNames
from dice.character.traits import trait_key
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.game import DEPTH
from dice.games.tables import INSET, RandomTable, TableRow
from dice.notation.limits import expected_dice

_WITH_BONUS = re.compile(r"(.+?)\s*([-+]\s*[\d{].*)")
_ARITHMETIC = re.compile(r"[{*]|^[-+\d ]+$")


def table_named(names: SheetNames, name: str) -> RandomTable | None:
    """The table that a step or a row names. The campaign's wins, even if it is a secret."""
    return names.campaign.table(name) or names.content.tables.get(trait_key(name))


def inset_roll(names: SheetNames, inset: str) -> tuple[RandomTable | None, str]:
    """The table that an inset names, if any, and what it rolls. That is nothing for mere words."""
    if table := table_named(names, inset):
        return table, table.roll
    found = _WITH_BONUS.fullmatch(inset)
    if found and (table := table_named(names, found[1])):
        return table, f"({table.roll}){found[2]}"
    is_roll = (
        has_dice(inset) or _ARITHMETIC.search(inset) or names.meaning(found[1] if found else inset)
    )
    return None, inset if is_roll else ""


def draw_on(names: SheetNames, tray: DiceTray, table: RandomTable, total: int | None) -> TableRow:
    """The row for a total, or for a new one. The changes of the rows inside it join its own.

    An inset that cannot be rolled, or lies too deep, stays as it is written.
    """

    def spend(work: int) -> None:
        # One request may repeat a table, and a character's numbers may count its dice.
        names.work.left -= work
        if names.work.left < 0:
            raise Refusal("That is too much to roll on tables at once. Do it in parts.")

    def throw(roll: notation.Expression, label: str) -> int:
        spend(len(roll.text) + expected_dice(roll.tree))
        return thrown(tray, roll, label).number

    def row_at(table: RandomTable, total: int, depth: int, label: str) -> TableRow:
        row = table.rows.at(total)
        changes = [row.changes]

        def rolled(inset: re.Match[str]) -> str:
            spend(len(inset[0]))
            inner, text = inset_roll(names, inset[1])
            try:
                roll = notation.parse_all(text, names, settled=True)[0]
            except Refusal:
                return inset[0]
            if not inner:
                return str(throw(roll, label))
            if depth == DEPTH:
                return inset[0]
            # Players read the log, and a campaign's table may be a secret.
            within = label if names.campaign.table(inner.name) else inner.name
            found = row_at(inner, throw(roll, within), depth + 1, within)
            changes.append(found.changes)
            return found.text

        return TableRow(INSET.sub(rolled, row.text), ", ".join(filter(None, changes)))

    if total is None:
        total = throw(notation.parse_all(table.roll, names, settled=True)[0], table.name)
    return row_at(table, total, 0, table.name)
