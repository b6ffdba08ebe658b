"""Taking in a character by its scores."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.campaigns.house_rules import RulesRequest
from bot.game.characters import lifecycle
from bot.game.scene import Player
from bot.interactions.boundary import attended
from bot.interactions.cards import send
from bot.interactions.forms import answers, field, show_form, text_box
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import clip
from bot.interactions.transactions import read, write
from bot.names import NAME_LIMIT, RAW_NOTES_LIMIT, read_name
from cogs.characters.entries import entered_cards
from cogs.characters.pages import SheetPage
from cogs.characters.sheets import current_card
from cogs.picking import OPTIONS, RULESET_CHOICES, human
from dice.rulesets import find_ruleset
from dice.typed_options import read_options


class Entering(commands.Cog):
    @app_commands.command(description="Enter an existing character by its scores or UPP")
    @app_commands.describe(
        ruleset="Its game",
        scores="Like Str 7, Dex 8, … or a UPP (789A6B). Leave it out to paste several lines",
        name="The character's name; it can also be given afterwards",
        options=OPTIONS,
        player="Referee: whose it is",
        hidden="Referee: make it a hidden NPC",
    )
    @app_commands.choices(ruleset=RULESET_CHOICES)
    @attended
    async def enter(
        self,
        interaction: Interaction,
        ruleset: str,
        scores: str | None = None,
        name: str | None = None,
        options: str = "",
        player: discord.Member | None = None,
        hidden: bool = False,
    ) -> None:
        owner = human(player) if player else None
        if scores is not None:
            await _enter(interaction, ruleset, scores, name, options, owner, hidden)
            return
        await read(interaction, lifecycle.require_may_enter, owner, hidden)
        game = find_ruleset(ruleset)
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
        await _enter(interaction, ruleset, given["text"], name, options, owner, bool(hidden))


async def _enter(
    interaction: Interaction,
    ruleset: str,
    typed: str,
    name: str | None,
    options: str,
    owner: Player | None,
    hidden: bool,
) -> None:
    game = find_ruleset(ruleset)
    request = RulesRequest(game, None, read_options(game, options))
    entered = await write(interaction, lifecycle.enter_pasted, request, typed, name, owner, hidden)
    card = await current_card(interaction, entered.character.id, SheetPage.NEW)
    for reply in entered_cards(entered, card):
        await send(interaction, reply)
