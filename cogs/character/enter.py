"""/character enter: taking in a character by its scores, and telling how the text was read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.exchange.reading.games import with_options_of
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.characters import entering
from bot.game.characters.entering import Fitted
from bot.game.games import finding
from bot.game.scene import Player
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import Card, button, send
from bot.interactions.controls import Row
from bot.interactions.forms import answers, field, show_form, text_box
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import CONTENT_LIMIT, clip, paginate, plain, size
from bot.interactions.transactions import read, write
from cogs.character.pages import SheetPage
from cogs.character.sheets import NOT_READ, page_card
from cogs.picking import OPTIONS, human, suggest_games
from dice.character.traits import SavedRoll
from dice.errors import Refusal
from dice.ruleset import Ruleset
from dice.rulesets import ruleset_of
from dice.typed_options import read_options
from dice.user_text import NAME_LIMIT, RAW_NOTES_LIMIT, read_name, showable

_MOST_LISTED = 6
_UNREAD_ON_SHEET = 120


class Entering(commands.Cog):
    @app_commands.command(description="Enter a character that you already have, by its scores")
    @app_commands.describe(
        ruleset="Its game, like Traveller, 5e or OSE (default: the campaign's game)",
        scores="Its scores, as its sheet gives them. Leave this out to paste a whole sheet",
        name="The character's name; it can also be given afterwards",
        options=OPTIONS,
        player="Referee: whose it is",
        hidden="Referee: make it a hidden NPC",
    )
    @app_commands.autocomplete(ruleset=completer(suggest_games))
    @attended
    async def enter(
        self,
        interaction: Interaction,
        ruleset: str | None = None,
        scores: str | None = None,
        name: str | None = None,
        options: str = "",
        player: discord.Member | None = None,
        hidden: bool = False,
    ) -> None:
        owner = human(player) if player else None
        await read(interaction, entering.require_may_enter, owner, hidden)
        if not ruleset and not await read(interaction, finding.played_here):
            raise Refusal(
                "This campaign has no game yet, so name one in the option ruleset.",
                advice="A referee sets the campaign's in /campaign, under Rules.",
            )
        named = await read(interaction, finding.named, ruleset)
        game, options = named.ruleset, with_options_of(named, options)
        if scores is not None:
            await _enter(interaction, game, scores, name, options, owner, hidden)
            return
        paste = discord.ui.TextInput[discord.ui.Modal](
            custom_id="text", max_length=RAW_NOTES_LIMIT, style=discord.TextStyle.paragraph
        )
        fields = [
            field("Paste one character", paste, "Its scores, with any name, skills and the like"),
            field(
                "Name",
                text_box("name", NAME_LIMIT, read_name(name) if name else "", required=False),
                "If it is not in the paste",
            ),
        ]
        if options:
            fields.append(
                field("Options", text_box("options", RAW_NOTES_LIMIT, options, required=False))
            )
        whose = (owner.id, clip(owner.name, 32)) if owner else (0, "")
        form_id = custom_id("pasted", game.id, int(hidden), *whose)
        await show_form(interaction, f"Enter a character: {game.name}", form_id, fields)

    @pressed("pasted")
    async def take_paste(
        self, interaction: Interaction, ruleset: str, hidden: int, player_id: int, player_name: str
    ) -> None:
        given = answers(interaction)
        owner = Player(id=player_id, name=player_name) if player_id else None
        name, options = given.get("name") or None, given.get("options", "")
        game = await read(interaction, finding.with_id, ruleset)
        await _enter(interaction, game, given["text"], name, options, owner, bool(hidden))


async def _enter(
    interaction: Interaction,
    game: Ruleset,
    typed: str,
    name: str | None,
    options: str,
    owner: Player | None,
    hidden: bool,
) -> None:
    request = RulesRequest(game, None, read_options(game, options))
    asked = request, typed, name, owner, hidden
    state, fitted = await write(interaction, entering.enter_pasted, *asked)
    card = await page_card(interaction.client, state, SheetPage.NEW)
    for reply in entered_cards(state.character.id, fitted, card):
        await send(interaction, reply)


def entered_cards(character_id: int, fitted: Fitted, sheet: Card) -> list[Card]:
    """The sheet under a few lines. A long list of what was not read follows, whole and private."""
    lines, unread = list(_reading(fitted)), [plain(showable(words)) for words in fitted.unread]
    short, pages = ", ".join(f"“{words}”" for words in unread), []
    if size(short) > _UNREAD_ON_SHEET:
        heading = "This was **not read**. To keep any of it, tap **Change** on the sheet."
        pages = paginate([heading, *(f"• {words}" for words in unread)], CONTENT_LIMIT)
    elif unread:
        lines.append(f"{NOT_READ} {short}. **Change** adds a trait.")
    first, *others = sheet.rows
    rows = [[*_modifiers_button(character_id, fitted), *first], *others]
    sheet = replace(sheet, content="\n".join([*lines, sheet.content]).strip(), rows=rows)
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
        yield "The pasted modifiers were ignored, since this sheet's rules give different ones."


def _modifiers_button(character_id: int, fitted: Fitted) -> Row:
    choice = ruleset_of(fitted.sheet.rules).play.modifier_choice
    if not (choice and (fitted.table or fitted.other_modifiers)):
        return []
    if not (fitted.table and fitted.other_modifiers):
        label = "Change modifiers" if fitted.table else "Choose modifiers"
        return [button(label, custom_id("modifiers", character_id))]
    action = custom_id("modifiers-new", character_id, fitted.table)
    return [button(f"Use {_table_name(fitted)} modifiers", action, ButtonStyle.success)]


def _table_name(fitted: Fitted) -> str:
    choice = ruleset_of(fitted.sheet.rules).play.modifier_choice
    assert choice and fitted.table
    return choice.names[fitted.table]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_LISTED
    return plain(showable(", ".join(names[:_MOST_LISTED]))) + f" and {more} more" * (more > 0)
