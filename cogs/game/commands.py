"""The /game commands. Its roll, group and npc do what a ruleset's do."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.exchange.reading.game_file import read_game_file
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.creation import templates
from bot.game.games import adopting, finding, own_games
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from bot.limits.rates import LIMIT
from cogs.character.importing import fetch
from cogs.character.manage import tell
from cogs.game import cards
from cogs.picking import suggest_games
from cogs.ruleset.commands import making_commands
from cogs.ruleset.options import SlashOption, Typed
from dice.errors import Refusal
from dice.games.game import require_small
from dice.games.mistakes import FileRefused
from dice.rulesets import ANY_GAME
from dice.typed_options import read_options
from dice.wording import fold

_GAME = "Its name, like 5e, OSE or Call of Cthulhu (default: the campaign's game)"


async def _suggest_methods(interaction: Interaction, typed: str) -> Suggestions:
    given = interaction.namespace.game
    game = interaction.client.suggested.meant(interaction, {"game": given})["game"]
    try:
        ruleset = (await read(interaction, finding.named, game)).ruleset
    except Refusal:
        return []
    lines = ((f"{one.name}: {one.summary}".removesuffix(": "), one.id) for one in ruleset.methods)
    found = [(line, key) for line, key in lines if fold(typed) in fold(line)]
    return sorted(found, key=lambda pair: not fold(pair[0]).startswith(fold(typed)))


async def _suggest_templates(interaction: Interaction, typed: str) -> Suggestions:
    with suppress(Refusal):
        found = await read(interaction, templates.suggested, typed, interaction.namespace.game)
        return [(one, one) for one in found]
    return []


async def _request(interaction: Interaction, given: Typed) -> RulesRequest:
    template = given.get("template")
    named = await read(interaction, finding.named, given["game"], ANY_GAME if template else None)
    ruleset, method = named.ruleset, given["method"] or named.method
    typed = {**named.options, **read_options(ruleset, given["options"] or "")}
    # A suggestion's whole line comes back if it is edited.
    method = method and ruleset.method_id(method.partition(": ")[0])
    wants_scores = bool(given["method"] or given["options"])
    return RulesRequest(ruleset, method, typed, template=template, wants_scores=wants_scores)


async def _show(interaction: Interaction, game: str | None) -> None:
    ruleset, referees = await read(interaction, finding.to_show, game)
    if ruleset:
        await send(interaction, cards.game_card(ruleset, referees))
    else:
        await send(interaction, cards.list_card(await read(interaction, finding.own)))


class Games(commands.GroupCog, name="game", description="Characters of any game, by its name"):
    async def cog_load(self) -> None:
        assert isinstance(self.app_command, app_commands.Group)
        first = [
            SlashOption("game", _GAME, complete=completer(suggest_games)),
            SlashOption(
                "method",
                "How to roll (default: the game's first)",
                complete=completer(_suggest_methods),
            ),
        ]
        last = [SlashOption("options", "Vary the method, like roll=4d6k3; mulligan=1")]
        template = SlashOption(
            "template",
            "A named change to make them from, like a monster's stat line saved with /set",
            complete=completer(_suggest_templates),
        )
        for command in making_commands("any game", _request, first, last, of_npcs=[template]):
            self.app_command.add_command(command)

    @app_commands.command(description="What a game does, and its file to start your own from")
    @app_commands.describe(game=_GAME)
    @app_commands.autocomplete(game=completer(suggest_games))
    @attended
    async def show(self, interaction: Interaction, game: str | None = None) -> None:
        await _show(interaction, game)

    @pressed("game-show")
    async def show_picked(self, interaction: Interaction, menu: int) -> None:
        # As a new message, since an edit would keep the last game's file.
        await _show(interaction, chosen(interaction)[0])

    @pressed("games")
    async def list_games(self, interaction: Interaction) -> None:
        await send(interaction, cards.list_card(await read(interaction, finding.own)))

    @app_commands.command(
        description="Referee: bring a game to this server, or a new version of it",
        extras={LIMIT: "import"},
    )
    @app_commands.describe(file="Its TOML file, up to 64 KiB. /game show gives one to start from")
    @attended
    async def add(self, interaction: Interaction, file: discord.Attachment) -> None:
        await read(interaction, own_games.require_may_add)
        require_small(file.size)
        await interaction.response.defer(ephemeral=True, thinking=True)
        assert interaction.guild_id
        workers = interaction.client.workers
        async with workers.lock(interaction.guild_id):
            try:
                text = await workers.run(read_game_file, await fetch(interaction, file))
            except FileRefused as refusal:
                await send(interaction, cards.mistakes_card(refusal))
                return
        game, replaced = await write(interaction, own_games.add, text)
        await send(interaction, cards.added_card(game, replaced))
        await send(interaction, cards.news_card(game, replaced).with_byline(interaction))

    @pressed("game-remove")
    async def ask_to_remove(self, interaction: Interaction, game: str) -> None:
        await send(
            interaction, cards.removal_card(await read(interaction, own_games.removable, game))
        )

    @pressed("game-removed")
    async def remove(self, interaction: Interaction, game: str, seen: int) -> None:
        removed = await write(interaction, own_games.remove, game, seen)
        await update(interaction, Card("Removed."))
        await send(interaction, cards.removed_card(removed).with_byline(interaction))

    @pressed("adopt")
    async def offer_games(self, interaction: Interaction, character_id: int) -> None:
        await update(
            interaction,
            cards.adoption_card(*await read(interaction, adopting.fitting, character_id)),
        )

    @pressed("adopt-picked")
    async def confirm_game(self, interaction: Interaction, character_id: int) -> None:
        character, games = await read(interaction, adopting.fitting, character_id)
        await update(interaction, cards.adoption_card(character, games, chosen(interaction)[0]))

    @pressed("adopted")
    async def adopt(self, interaction: Interaction, character_id: int, game: str) -> None:
        await tell(interaction, await write(interaction, adopting.adopt, character_id, game))


async def setup(bot: Services) -> None:
    await bot.add_cog(Games())
