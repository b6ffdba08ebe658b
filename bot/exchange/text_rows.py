"""A text file in a game's own format, as a table."""

from itertools import islice

from bot.exchange.arrivals import check_count
from bot.exchange.files import MOST_CHARACTERS
from bot.exchange.spreadsheet import MOST_ROWS, Spreadsheet
from dice.rulesets import RULESETS


def table_in(text: str) -> Spreadsheet | None:
    """The characters that a ruleset finds in a text. `header_row` is the line of the first."""
    if len(lines := text.splitlines()) > MOST_ROWS:
        return None
    for ruleset in RULESETS.values():
        if found := list(islice(ruleset.formats.rows_in(lines), MOST_CHARACTERS + 1)):
            check_count(len(found))
            rows = ((row.line, [row.name, ruleset.id, row.text]) for row in found)
            return Spreadsheet(found[0].line, ["Name", "Ruleset", "Scores"], rows, "Line")
    return None
