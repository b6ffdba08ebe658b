"""The reply to an entered character: its sheet, and how its text was read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from discord import ButtonStyle

from bot.game.characters.entries import Entered, Fitted
from bot.interactions.cards import Card, Row, button
from bot.interactions.routes import custom_id
from bot.interactions.text import CONTENT_LIMIT, paginate, plain, size
from bot.names import showable
from dice.character.traits import SavedRoll
from dice.rulesets import ruleset_of

_MOST_LISTED = 6
_UNREAD_ON_SHEET = 120


def entered_cards(entered: Entered, sheet: Card) -> list[Card]:
    """The sheet under a few lines. A long list of what was not read follows, whole and private."""
    fitted = entered.fitted
    lines, unread = list(_reading(fitted)), [plain(showable(words)) for words in fitted.unread]
    short, pages = ", ".join(f"“{words}”" for words in unread), []
    if size(short) > _UNREAD_ON_SHEET:
        heading = "This was **not read**. To keep any of it, tap **Change** on the sheet."
        pages = paginate([heading, *(f"• {words}" for words in unread)], CONTENT_LIMIT)
    elif unread:
        lines.append(f"**Not read:** {short}. **Change** adds a trait.")
    first, *others = sheet.rows
    rows = [[*_modifiers_button(entered), *first], *others]
    sheet = replace(sheet, content="\n".join(lines), rows=rows)
    return [sheet, *(Card(page, private=True) for page in pages)]


def _reading(fitted: Fitted) -> Iterator[str]:
    rolls = [trait.name for trait in fitted.traits if isinstance(trait.value, SavedRoll)]
    if fitted.bare:
        yield plain(f"Read in the order {', '.join(fitted.sheet.scores)}.")
    if others := [name for name in fitted.taken if name not in rolls]:
        yield f"**Read as traits:** {_some(others)}."
    if rolls:
        yield f"**Saved as rolls:** {_some(rolls)}."
    if fitted.table:
        uses = "This sheet has others." if fitted.other_modifiers else "The sheet now uses them."
        yield f"Those modifiers are {plain(_table_name(fitted))}'s. {uses}"
    elif fitted.other_modifiers:
        yield "The modifiers were passed over, since they are not the ones that this sheet gives."


def _modifiers_button(entered: Entered) -> Row:
    fitted, character_id = entered.fitted, entered.character.id
    choice = ruleset_of(fitted.sheet.rules).modifier_choice
    if not (choice and (fitted.table or fitted.other_modifiers)):
        return []
    if not (fitted.table and fitted.other_modifiers):
        label = "Change modifiers" if fitted.table else "Choose modifiers"
        return [button(label, custom_id("modifiers", character_id))]
    action = custom_id("modifiers-new", character_id, fitted.table)
    return [button(f"Use {_table_name(fitted)} modifiers", action, ButtonStyle.success)]


def _table_name(fitted: Fitted) -> str:
    choice = ruleset_of(fitted.sheet.rules).modifier_choice
    assert choice and fitted.table
    return choice.names[fitted.table]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return plain(showable(", ".join(names[:_MOST_LISTED]))) + f" and {more} more" * (more > 0)
