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
_EACH_INSET = 15
"""The work that an inset counts as, beside its length."""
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
    if total is None:
        roll = notation.parse_all(table.roll, names, settled=True)[0]
        total = _throw(names, tray, roll, table.name)
    return _row_at(names, tray, table, total, (table.name,))


def _row_at(
    names: SheetNames, tray: DiceTray, table: RandomTable, total: int, labels: tuple[str, ...]
) -> TableRow:
    """`labels` are those of the dice of each table on the way to this one."""
    if table.name not in names.work.tables:
        names.work.tables.add(table.name)
        _spend(names, len(table.rows.rows) // 2)
    row = table.rows.at(total)
    changes = [row.changes]

    def rolled(inset: re.Match[str]) -> str:
        _spend(names, len(inset[0]) + _EACH_INSET)
        inner, text = inset_roll(names, inset[1])
        try:
            roll = notation.parse_all(text, names, settled=True)[0]
        except Refusal:
            return inset[0]
        if not inner:
            return str(_throw(names, tray, roll, labels[-1]))
        if len(labels) > DEPTH:
            return inset[0]
        # Players read the log, and a campaign's table may be a secret.
        label = labels[-1] if names.campaign.table(inner.name) else inner.name
        found = _row_at(names, tray, inner, _throw(names, tray, roll, label), (*labels, label))
        changes.append(found.changes)
        return found.text

    return TableRow(INSET.sub(rolled, row.text), ", ".join(filter(None, changes)))


def _throw(names: SheetNames, tray: DiceTray, roll: notation.Expression, label: str) -> int:
    _spend(names, len(roll.text) + expected_dice(roll.tree))
    return thrown(tray, roll, label).number


def _spend(names: SheetNames, work: int) -> None:
    # One request may repeat a table, and a character's numbers may count its dice.
    names.work.left -= work
    if names.work.left < 0:
        raise Refusal("That is too much to roll on tables at once. Do it in parts.")
