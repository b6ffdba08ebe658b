"""The /exp commands."""

from functools import partial

import discord
from discord import app_commands

from bot.game.characters.lookup import Need
from bot.interactions.boundary import attended
from bot.interactions.in_parts import change_each
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import player_of, read
from cogs.characters.play import act, post_all
from cogs.exp import fight
from cogs.picking import names_one_of
from cogs.ruleset.commands import RulesetCog
from dice.errors import Refusal
from dice.rulesets import RULESETS
from dice.rulesets.exp import actions

Name = str | None
Whose = discord.User | None


class Exp(RulesetCog, name="exp", description="EXP personas"):
    ruleset = RULESETS["exp"]

    @app_commands.command(description="Take one hit, and roll for shock if it is due")
    @app_commands.describe(amount="The HPS lost")
    @names_one_of("exp")
    @attended
    async def damage(
        self, interaction: Interaction, amount: int, name: Name = None, player: Whose = None
    ) -> None:
        await act(interaction, "exp", name, player, partial(actions.damage, amount=amount))

    @app_commands.command(description="Give HPS back, up to the maximum")
    @app_commands.describe(amount="The HPS regained")
    @names_one_of("exp")
    @attended
    async def heal(
        self, interaction: Interaction, amount: int, name: Name = None, player: Whose = None
    ) -> None:
        await act(interaction, "exp", name, player, partial(actions.heal, amount=amount))

    @app_commands.command(description="Stop a dying persona's bleeding")
    @names_one_of("exp")
    @attended
    async def treat(
        self, interaction: Interaction, name: Name = None, player: Whose = None
    ) -> None:
        await act(interaction, "exp", name, player, actions.treat)

    @app_commands.command(description="Let time pass: the dying bleed, the stunned near recovery")
    @app_commands.describe(
        units="Units of 2 seconds", everyone="Referee: for all who are stunned or dying"
    )
    @names_one_of("exp")
    @attended
    async def wait(
        self,
        interaction: Interaction,
        units: int,
        name: Name = None,
        player: Whose = None,
        everyone: bool = False,
    ) -> None:
        if not everyone:
            await act(interaction, "exp", name, player, partial(actions.wait, units=units))
        elif name or player:
            raise Refusal("Name one persona, or choose everyone, not both.")
        else:
            ids = await read(interaction, fight.concerned, fight.PASS_TIME)
            changed, rest = await change_each(
                interaction, ids, lambda scene, some: fight.wait_for_all(scene, units, some)
            )
            if not changed:
                raise Refusal("Nobody here is stunned or dying, so there is no time to keep.")
            await post_all(interaction, "Time passes.", changed, rest)

    @app_commands.command(description="Roll to shake off a stun, once per recovery duration")
    @names_one_of("exp")
    @attended
    async def recover(
        self, interaction: Interaction, name: Name = None, player: Whose = None
    ) -> None:
        await act(interaction, "exp", name, player, actions.recover)

    @app_commands.command(name="end-combat", description="Referee: wake all who are only stunned")
    @app_commands.describe(name="Only this persona", player="Only this player's persona")
    @names_one_of("exp", Need.REFEREED)
    @attended
    async def end_combat(
        self, interaction: Interaction, name: Name = None, player: Whose = None
    ) -> None:
        everyone = name is None and player is None
        ids = await read(interaction, fight.concerned, fight.END_COMBAT) if everyone else []
        woken, rest = await change_each(
            interaction,
            ids,
            lambda scene, some: fight.end_combat(scene, name, player_of(player), some),
        )
        await post_all(interaction, "Combat ends.", woken, rest)

    @app_commands.command(description="Referee: take back a mistyped hit")
    @app_commands.describe(hit="The hit's number, as it was posted (default: the latest)")
    @names_one_of("exp", Need.REFEREED)
    @attended
    async def reverse(
        self,
        interaction: Interaction,
        name: Name = None,
        player: Whose = None,
        hit: int | None = None,
    ) -> None:
        action = partial(actions.reverse, hit=hit)
        await act(interaction, "exp", name, player, action, referees_deed="reverse a hit")


async def setup(bot: Services) -> None:
    await bot.add_cog(Exp())
