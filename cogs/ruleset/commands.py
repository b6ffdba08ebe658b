"""The base of each ruleset's cog."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import partial
from typing import Any, ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.campaigns.house_rules import RulesRequest
from bot.game.creation import batches, drafts, npcs
from bot.game.group import group_roll
from bot.interactions.cards import send
from bot.interactions.services import Interaction
from bot.interactions.transactions import write
from bot.limits.rates import Kind
from cogs.creation.drafts import progress_card
from cogs.creation.npcs import make_npcs
from cogs.group.message import invitees_of, post
from cogs.group.panel import choosing_card
from cogs.ruleset.options import RequestReader, SlashOption, options_of, request_of, rules_command
from dice.creation.sharing import Share
from dice.errors import Refusal
from dice.ruleset import Ruleset

NAME = SlashOption("name", "The character's name; it can also be given afterwards")

_AUDIENCES = (("Everyone", "all"), ("Members I pick", "chosen"), ("My voice channel", "voice"))
_SHARES = (
    ("One set: rolled now, for everyone to use", Share.ONE_SET.value),
    ("Any set: everyone rolls one, then takes any", Share.ANY_SET.value),
)
_GROUP = (
    SlashOption(
        "open-to",
        "Who may roll (default: everyone, with tonight's players listed)",
        str,
        _AUDIENCES,
    ),
    SlashOption("role", "Only members with this role may roll", discord.Role),
    SlashOption("share", "Share the dice (default: each player has their own)", str, _SHARES),
    SlashOption(
        "each",
        "Characters for each player, as in a funnel (default: 1, or the game's)",
        app_commands.Range[int, 1, batches.MOST_EACH],
    ),
)
_NPC = (
    SlashOption("count", "How many (default: 1)", app_commands.Range[int, 1, npcs.COUNT_LIMIT]),
    SlashOption("name", "Their name; several are numbered, as in Guard 1, Guard 2"),
    SlashOption("by-hand", "Make one NPC's choices yourself, with the buttons", bool),
)
_FAVOUR = SlashOption("favour", "Which attributes get the best scores, the most important first")


class RulesetCog(commands.GroupCog):
    """The commands that every ruleset has. A subclass names its ruleset and adds its own."""

    ruleset: ClassVar[Ruleset]

    async def cog_load(self) -> None:
        group, ruleset = self.app_command, self.ruleset
        assert isinstance(group, app_commands.Group)
        favours = any(method.policy for method in ruleset.methods)
        for command in making_commands(
            ruleset.name, partial(request_of, ruleset), (), options_of(ruleset), favours
        ):
            group.add_command(command)


def making_commands(
    game: str,
    read_request: RequestReader,
    first: Sequence[SlashOption],
    last: Sequence[SlashOption],
    favours: bool = True,
    of_npcs: Sequence[SlashOption] = (),
) -> Iterator[app_commands.Command[Any, ..., None]]:
    """Roll, group and npc. The options that choose the rules stand `first` and `last`."""

    def command(
        name: str,
        description: str,
        handler: Callable[..., Awaitable[None]],
        own: Sequence[SlashOption],
    ) -> app_commands.Command[Any, ..., None]:
        limit: Kind | None = "npc" if name == "npc" else None
        options = [*first, *(of_npcs if name == "npc" else ()), *own, *last]
        return rules_command(name, description, handler, read_request, options, own, limit)

    yield command("roll", f"Roll a character: {game}", _roll, [NAME])
    yield command("group", f"Referee: have everyone roll {game}", _group, _GROUP)
    yield command("npc", f"Referee: make hidden NPCs: {game}", _npc, (*_NPC, *[_FAVOUR] * favours))


async def _roll(interaction: Interaction, request: RulesRequest, name: str | None) -> None:
    progress = await write(interaction, drafts.roll, request, name)
    await send(interaction, await progress_card(interaction.client, progress))


async def _group(
    interaction: Interaction,
    request: RulesRequest,
    open_to: str | None,
    role: discord.Role | None,
    share: str | None,
    each: int | None,
) -> None:
    invitees = invitees_of(interaction, open_to, role.id if role else None)
    shared = Share(share) if share else None
    board_state = await write(interaction, group_roll.call, request, invitees, shared, each)
    if open_to == "chosen":
        await send(interaction, choosing_card(board_state.board))
    else:
        await post(interaction, board_state)


async def _npc(
    interaction: Interaction,
    request: RulesRequest,
    count: int | None,
    name: str | None,
    by_hand: bool | None,
    favour: str | None = None,
) -> None:
    if not by_hand:
        await make_npcs(interaction, request, 1 if count is None else count, name, favour)
        return
    if request.template is not None:
        raise Refusal("A template leaves no choice to make by hand. Leave out one of them.")
    if favour is not None:
        raise Refusal("By hand, you make the choices yourself. Leave out favour, or by-hand.")
    if count not in (None, 1):
        raise Refusal("NPCs are made by hand one at a time. Leave out count, or by-hand.")
    progress = await write(interaction, drafts.roll, request, name, npc=True)
    await send(interaction, await progress_card(interaction.client, progress))
