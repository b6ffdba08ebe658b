"""/referee: appointing referees, and limiting and reviewing attempts."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.campaigns import attempts, lifecycle, referees
from bot.game.campaigns.attempts import HIGHEST_LIMIT
from bot.game.creation import attempt_report
from bot.game.scene import Player
from bot.interactions.boundary import attended
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.campaigns.attempt_report import attempt_card, attempts_card, counts_card
from cogs.campaigns.attempts import grant_card
from cogs.campaigns.overview import everyone_card, limit_card, referees_card
from cogs.notices import unpinged
from cogs.picking import RULESET_CHOICES
from dice.errors import Refusal


class Referee(commands.GroupCog, name="referee", description="For referees"):
    @app_commands.command(description="Show or set the role whose members referee this campaign")
    @app_commands.describe(role="The new referee role", clear="Have no referee role")
    @attended
    async def role(
        self, interaction: Interaction, role: discord.Role | None = None, clear: bool = False
    ) -> None:
        if role and clear:
            raise Refusal("Give a role or clear it, not both.")
        if role and role.is_default():
            await send(
                interaction, everyone_card(await read(interaction, referees.before_setting_role))
            )
            return
        if role or clear:
            await write(interaction, referees.set_role, role.id if role else None)
        overview = await read(interaction, lifecycle.overview)
        await send(interaction, referees_card(overview, private=not (role or clear)))
        if role and (warning := unpinged(interaction, role.id)):
            await send(interaction, Card(warning, private=True))

    @pressed("all-referee")
    async def appoint_everyone(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, referees.appoint_everyone, campaign_id)
        await send(interaction, referees_card(await read(interaction, lifecycle.overview)))

    @app_commands.command(description="Make a member a referee of this campaign")
    @app_commands.describe(member="The new referee")
    @attended
    async def add(self, interaction: Interaction, member: discord.User) -> None:
        await write(interaction, referees.add, _person(member))
        await send(interaction, referees_card(await read(interaction, lifecycle.overview)))

    @app_commands.command(description="Remove a referee named with /referee add, or step down")
    @app_commands.describe(member="The referee to remove")
    @attended
    async def remove(self, interaction: Interaction, member: discord.User) -> None:
        await write(interaction, referees.remove, _person(member))
        await send(interaction, referees_card(await read(interaction, lifecycle.overview)))

    @app_commands.command(description="Show or set how many attempts each player has")
    @app_commands.rename(count="attempts")
    @app_commands.describe(
        count="Attempts for each player and ruleset; 0 leaves only group rolls",
        clear="Have no limit",
    )
    @attended
    async def limit(
        self,
        interaction: Interaction,
        count: app_commands.Range[int, 0, HIGHEST_LIMIT] | None = None,
        clear: bool = False,
    ) -> None:
        if count is not None and clear:
            raise Refusal("Give a number of attempts or clear the limit, not both.")
        changing = count is not None or clear
        if changing:
            await write(interaction, attempts.set_limit, count)
        overview = await read(interaction, lifecycle.overview)
        await send(interaction, limit_card(overview, private=not changing))

    @app_commands.command(description="Give a player one more attempt than the limit allows")
    @app_commands.describe(
        player="Who may roll again",
        ruleset="In which ruleset (default: the one they have rolled, or the house rules')",
        withdraw="Take back a grant that has not been used",
    )
    @app_commands.choices(ruleset=RULESET_CHOICES)
    @attended
    async def grant(
        self,
        interaction: Interaction,
        player: discord.User,
        ruleset: str | None = None,
        withdraw: bool = False,
    ) -> None:
        person = _person(player)
        allowance = await write(interaction, attempts.grant, person, ruleset, withdraw=withdraw)
        await send(interaction, grant_card(person, allowance, withdrawn=withdraw))

    @app_commands.command(
        name="attempts", description="Everyone's count of attempts, or one player's with the dice"
    )
    @app_commands.describe(player="Whose attempts, abandoned and deleted ones too")
    @attended
    async def attempts_(self, interaction: Interaction, player: discord.User | None = None) -> None:
        if player:
            card = attempts_card(
                *await read(interaction, attempt_report.of_player, None, player.id, 0)
            )
        else:
            card = counts_card(await read(interaction, attempt_report.counts_of_all, None, 0))
        await send(interaction, card)

    @pressed("tallies")
    async def turn_counts(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        page = await read(interaction, attempt_report.counts_of_all, campaign_id, number)
        await update(interaction, counts_card(page))

    @pressed("attempts-of")
    async def open_attempts(self, interaction: Interaction, campaign_id: int) -> None:
        player_id = int(chosen(interaction)[0])
        found = await read(interaction, attempt_report.of_player, campaign_id, player_id, 0)
        await send(interaction, attempts_card(*found))

    @pressed("attempts")
    async def turn_attempts(
        self, interaction: Interaction, campaign_id: int, player_id: int, number: int
    ) -> None:
        found = await read(interaction, attempt_report.of_player, campaign_id, player_id, number)
        await update(interaction, attempts_card(*found))

    @pressed("attempt", chosen="drafts")
    async def open_attempt(self, interaction: Interaction) -> None:
        attempt = await read(interaction, attempt_report.attempt, int(chosen(interaction)[0]))
        await send(interaction, attempt_card(attempt, 0))

    @pressed("attempt-page")
    async def turn_attempt(self, interaction: Interaction, draft_id: int, number: int) -> None:
        attempt = await read(interaction, attempt_report.attempt, draft_id)
        await update(interaction, attempt_card(attempt, number))


def _person(user: discord.User) -> Player:
    if user.bot:
        raise Refusal(f"{user.display_name} is a bot. Choose a person.")
    return Player(id=user.id, name=user.display_name)


async def setup(bot: Services) -> None:
    await bot.add_cog(Referee())
