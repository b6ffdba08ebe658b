"""The commands of /exp alone. Its roll, group and npc are in `cogs.ruleset.commands`."""

from collections.abc import Sequence
from functools import partial

import discord
from discord import app_commands

from bot.game.characters import changes, play
from bot.game.characters.changes import Changed
from bot.game.characters.lookup import Need
from bot.game.scene import Scene
from bot.interactions.boundary import attended
from bot.interactions.in_parts import Rest, change_each
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import player_of, read, write
from cogs.character.play import act, post_all
from cogs.picking import names_one_of
from cogs.ruleset.commands import RulesetCog
from dice.errors import Refusal
from dice.rulesets import RULESETS
from dice.rulesets.exp import actions
from dice.rulesets.exp.wounds import state
from storage.records import fights
from storage.records.characters import Character

Name = str | None
Whose = discord.User | None

# A referee's deeds, each with the states that it changes.
_END_COMBAT, _PASS_TIME = "end combat", "pass time for everyone"
_STATES = {_END_COMBAT: ("stunned",), _PASS_TIME: ("stunned", "dying")}

_SIFTED_AT_ONCE = 100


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
        action = partial(actions.wait, units=units)
        if not everyone:
            await act(interaction, "exp", name, player, action)
        elif name or player:
            raise Refusal("Name one persona, or choose everyone, not both.")
        else:
            changed, rest = await _act_on_all(interaction, _PASS_TIME, "wait", action)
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
        if name is None and player is None:
            woken, rest = await _act_on_all(
                interaction, _END_COMBAT, "end-combat", actions.end_combat
            )
        else:
            asked = "exp", name, player_of(player), "end-combat", actions.end_combat, _END_COMBAT
            woken, rest = [await write(interaction, play.act, *asked)], Rest()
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


async def _act_on_all(
    interaction: Interaction, deed: str, kind: str, action: play.Action
) -> tuple[list[Changed], Rest]:
    """Apply the action to each persona whom the deed concerns, a few at a time."""

    def act_on(scene: Scene, ids: Sequence[int]) -> list[Changed]:
        return [changes.play(scene, one, kind, action) for one in _in_state(scene, deed, ids)]

    return await change_each(interaction, await read(interaction, _concerned, deed), act_on)


def _concerned(scene: Scene, deed: str) -> list[int]:
    """The ids of the personas that a deed may change. Very many are not sifted by state here."""
    scene.require_referee(scene.campaign_id, deed)
    ids = fights.ids_with_fact(scene.ledger, scene.campaign_id, "exp", "wounds")
    return ids if len(ids) > _SIFTED_AT_ONCE else [one.id for one in _in_state(scene, deed, ids)]


def _in_state(scene: Scene, deed: str, among: Sequence[int]) -> list[Character]:
    scene.require_referee(scene.campaign_id, deed)
    return [one for one in changes.in_play(scene, among) if state(one.sheet) in _STATES[deed]]


async def setup(bot: Services) -> None:
    await bot.add_cog(Exp())
