"""Reading a spreadsheet's cells of scores, of players' ids, and of errors."""

import re
from collections.abc import Mapping
from decimal import Decimal

from bot.exchange.arrivals import LARGEST_ID
from dice.character.pasted import Pasted, read_cell, read_pasted, split_percentile
from dice.character.sheet import Options
from dice.errors import Refusal
from dice.ruleset import Ruleset
from dice.wording import quote

NO_VALUE = "#NO VALUE!"
"""What stands for a formula that was saved without its value."""

_PASTED_LIMIT = 2_000
# A CSV holds them in the spreadsheet's own language.
_ERROR = re.compile(r"#(?:N/?[ADV]|GETTING_DATA|[¡¿]?[A-ZА-Я/0 ]{3,12}[!?])|Err:[0-9]{3}")


def fault_in(cell: str) -> str:
    """What a cell holds in place of a value, such as "the error #REF!". Empty for any other."""
    if cell == NO_VALUE:
        return "a formula that was saved with no value"
    return f"the error {cell}" if _ERROR.fullmatch(cell) else ""


def scores_in(ruleset: Ruleset, typed: Mapping[str, str]) -> Pasted:
    if not any(typed.values()):
        raise Refusal("It has no scores. Fill them in, or remove the row.")
    scores, extras = {}, []
    for attribute, cell in typed.items():
        if not cell:
            raise Refusal(f"{attribute} is empty. Fill it in, or remove the row.")
        score, percentile = split_percentile(unformatted(cell).removesuffix("%"), attribute)
        scores[attribute] = read_cell(ruleset, attribute, score)
        extras += percentile
    signed = any(re.fullmatch(r"'?[+][0-9]+", cell) for cell in typed.values())
    return Pasted(scores, extras=extras, signed=signed)


def pasted_in(ruleset: Ruleset, options: Options, cell: str) -> Pasted:
    """A cell that holds all the scores, with whatever stands around them."""
    if len(cell) > _PASTED_LIMIT:
        raise Refusal(
            f"Scores and the text around them take at most {_PASTED_LIMIT:,} characters. "
            "Shorten that."
        )
    return read_pasted(ruleset, options, cell)


def unformatted(cell: str) -> str:
    """A number from a column formatted as text, with decimals, or in scientific notation."""
    cell = cell.removeprefix("'").replace("–", "-").replace("−", "-")
    if re.fullmatch(r"-?[0-9]([.,][0-9]+)?[eE][+]0?[0-3]", cell):
        cell = f"{Decimal(cell.replace(',', '.')).normalize():f}"
    # Three zeros could be a thousand.
    return re.sub(r"[.,]00?$", "", cell)


def player_id_in(cell: str) -> int | None:
    if not cell:
        return None
    found = re.fullmatch(r"<@!?([0-9]{1,19})>|([0-9]{15,19})", cell)
    # Past 15 digits, a spreadsheet turns a number's digits into zeros.
    rounded = found and found[2] and len(cell.rstrip("0")) <= 15
    if not found or rounded or (player_id := int(found[1] or found[2])) > LARGEST_ID:
        raise Refusal(
            f"{quote(cell)} is no Discord id, or a spreadsheet has rounded it. "
            "Write it like <@123456789012345678>."
        )
    return player_id
