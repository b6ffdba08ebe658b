"""Reading and checking a referee's table. It can take seconds, and needs no database."""

from contextlib import suppress

from bot.exchange.reading.results import Question
from bot.exchange.reading.table_file import rows_in
from bot.game.tables.finding import Found
from dice.errors import Refusal
from dice.games.campaign_checking import check_table, sample_of
from dice.games.campaign_content import CampaignContent, Saved
from dice.games.tables import RandomTable, read_table, rows_text


def from_text(found: Found, pasted: str, dice: str) -> RandomTable:
    table = read_table(found.name, f"Dice: {dice}\n{pasted}" if dice else pasted)
    Saved(found.name, table).require_small()
    changes = CampaignContent(Saved(name, "") for name in found.change_names)
    check_table(sample_of(found.game, changes), table)
    return table


def from_file(found: Found, data: bytes, answer: str) -> RandomTable | Question:
    rows = rows_in(data, answer)
    return rows if isinstance(rows, Question) else from_text(found, rows, "")


def to_edit(table: RandomTable) -> tuple[str, str]:
    """The table's rows, and its dice unless they follow from those, and so should from an edit."""
    rows = rows_text(table)
    with suppress(Refusal):
        if read_table(table.name, rows) == table:
            return rows, ""
    return rows, table.roll
