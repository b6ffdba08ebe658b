"""/campaign: campaigns, their channels and their house rules."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.campaigns import house_rules, lifecycle, panel
from bot.game.campaigns.house_rules import RulesRequest
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import send, update
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.campaigns import overview as cards
from cogs.campaigns.panel_cards import PARENT_CHANNELS, page_card
from cogs.ruleset.options import SlashOption, rules_command
from dice.character.sheet import Rules
from dice.rulesets import RULESETS
from storage.records.campaigns import untie_channel

WHICH = "Which campaign (default: the one here)"
WHERE = "Which channel (default: this one); its threads follow it"
LOCK = SlashOption("lock", "Refuse any other way to roll (default: as it was)", bool)


class _ParentChannel(app_commands.Transformer[Services]):
    """Any channel but a thread or a category, as its id."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return PARENT_CHANNELS

    async def transform(self, interaction: Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


Channel = app_commands.Transform[int, _ParentChannel]


async def _suggest(interaction: Interaction, typed: str) -> Suggestions:
    found = await read(interaction, lifecycle.suggest, typed)
    return [(one.name + lifecycle.ARCHIVED * one.archived, one.name) for one in found]


_complete = app_commands.autocomplete(campaign=completer(_suggest))


class Campaign(commands.GroupCog, name="campaign", description="Campaigns and their house rules"):
    rules = app_commands.Group(name="rules", description="Referee: the house rules here")

    def __init__(self, bot: Services) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        for ruleset in RULESETS.values():
            description = f"Referee: make {ruleset.name} the house rules, with these options"
            self.rules.add_command(rules_command(ruleset, ruleset.id, description, _adopt, [LOCK]))

    @app_commands.command(
        description="A campaign's settings, with a referee's buttons to change them"
    )
    @app_commands.describe(campaign=WHICH)
    @_complete
    @attended
    async def show(self, interaction: Interaction, campaign: str | None = None) -> None:
        shown = await read(interaction, panel.show, campaign)
        if isinstance(shown, panel.Panel):
            await send(interaction, await page_card(interaction, shown, ""))
        else:
            await send(interaction, cards.overview_card(shown))

    @app_commands.command(name="list", description="The campaigns of this server")
    @attended
    async def list_(self, interaction: Interaction) -> None:
        await send(interaction, cards.list_card(await read(interaction, lifecycle.listing), 0))

    @pressed("campaigns")
    async def turn_list(self, interaction: Interaction, number: int) -> None:
        listing = await read(interaction, lifecycle.listing)
        await update(interaction, cards.list_card(listing, number))

    @app_commands.command(description="Manage Server: start another campaign in a channel")
    @app_commands.describe(name="The campaign's name", channel=WHERE)
    @attended
    async def create(
        self, interaction: Interaction, name: str, channel: Channel | None = None
    ) -> None:
        move = await write(interaction, lifecycle.create, name, channel)
        await send(interaction, cards.created_card(move))

    @app_commands.command(
        name="add-channel", description="Manage Server: move a channel into a campaign"
    )
    @app_commands.describe(campaign="The campaign that gets the channel", channel=WHERE)
    @_complete
    @attended
    async def add_channel(
        self, interaction: Interaction, campaign: str, channel: Channel | None = None
    ) -> None:
        move = await write(interaction, lifecycle.add_channel, campaign, channel)
        await send(interaction, cards.moved_card(move))

    @app_commands.command(
        name="remove-channel", description="Manage Server: return a channel to the main campaign"
    )
    @app_commands.describe(channel=WHERE)
    @attended
    async def remove_channel(
        self, interaction: Interaction, channel: Channel | None = None
    ) -> None:
        move = await write(interaction, lifecycle.remove_channel, channel)
        await send(interaction, cards.moved_card(move))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Untie a deleted channel from its campaign, since nobody could pick it to remove it."""
        await self.bot.database.write(channel.guild.id, lambda to: untie_channel(to, channel.id))

    @app_commands.command(description="Referee: give a campaign another name")
    @app_commands.describe(name="The new name", campaign=WHICH)
    @_complete
    @attended
    async def rename(
        self, interaction: Interaction, name: str, campaign: str | None = None
    ) -> None:
        before, after = await write(interaction, lifecycle.rename, campaign, name)
        await send(interaction, cards.renamed_card(before, after))

    @app_commands.command(description="Referee: stop new rolls in a campaign; nothing is deleted")
    @app_commands.describe(campaign=WHICH)
    @_complete
    @attended
    async def archive(self, interaction: Interaction, campaign: str | None = None) -> None:
        changed = await write(interaction, lifecycle.set_archived, campaign, True)
        await send(interaction, cards.archived_card(changed))

    @app_commands.command(description="Referee: bring back an archived campaign")
    @app_commands.describe(campaign=WHICH)
    @_complete
    @attended
    async def restore(self, interaction: Interaction, campaign: str | None = None) -> None:
        changed = await write(interaction, lifecycle.set_archived, campaign, False)
        await send(interaction, cards.archived_card(changed))

    @rules.command(description="Referee: refuse any roll that departs from the house rules")
    @attended
    async def lock(self, interaction: Interaction) -> None:
        await write(interaction, house_rules.set_locked, True)
        await _announce(interaction)

    @rules.command(description="Referee: keep the house rules as defaults only")
    @attended
    async def unlock(self, interaction: Interaction) -> None:
        await write(interaction, house_rules.set_locked, False)
        await _announce(interaction)

    @rules.command(description="Referee: have no house rules")
    @attended
    async def clear(self, interaction: Interaction) -> None:
        await write(interaction, house_rules.clear)
        await _announce(interaction)


async def _adopt(interaction: Interaction, request: RulesRequest, lock: bool | None) -> None:
    await _announce(interaction, await write(interaction, house_rules.adopt, request, lock))


async def _announce(interaction: Interaction, before: Rules | None = None) -> None:
    await send(interaction, cards.house_card(await read(interaction, lifecycle.overview), before))


async def setup(bot: Services) -> None:
    await bot.add_cog(Campaign(bot))
