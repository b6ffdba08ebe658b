"""/group roll: a check for the whole party, and its buttons."""

import json

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game.group import checks, state
from bot.game.group.state import BoardState, CheckBoard
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import Card, send, update
from bot.interactions.members import picked_players
from bot.interactions.one_at_a_time import only_answer
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.group.check_card import own_turns_card
from cogs.group.message import acknowledge, invitees_of, post, sole_poster, take_click
from cogs.group.panel import check_choosing_card, panel_card
from cogs.picking import suggest_npcs
from cogs.roll.offers import with_buttons
from dice.errors import Refusal
from dice.notation.advice.offers import RefusalWithOffers
from dice.wording import listed


class Group(commands.GroupCog, name="group", description="For the whole party at once"):
    @app_commands.command(description="Referee: one check for the whole party")
    @app_commands.describe(
        expression="Like d20+Stealth 15+ or 2d6 8+. Names are read from each player's own sheet",
        label="What the check is for",
        for_all="Roll for everyone now, instead of waiting for them to tap Roll",
        secret="Only referees see the numbers and who passed",
        open_to="Who rolls (default: those playing tonight, or else everyone)",
        role="Only members with this role may roll",
        npcs="NPCs who roll too, by name or pattern: Raider*, Captain",
    )
    @app_commands.autocomplete(npcs=completer(suggest_npcs))
    @app_commands.rename(for_all="for-all", open_to="open-to")
    @app_commands.choices(
        open_to=[
            Choice(name="Everyone", value="all"),
            Choice(name="Members I pick", value="chosen"),
            Choice(name="My voice channel", value="voice"),
            Choice(name="Only the NPCs", value="npcs"),
        ]
    )
    @attended
    async def roll(
        self,
        interaction: Interaction,
        expression: str,
        label: str | None = None,
        for_all: bool = False,
        secret: bool = False,
        open_to: str | None = None,
        role: discord.Role | None = None,
        npcs: str | None = None,
    ) -> None:
        options = label, int(for_all), int(secret), open_to, role.id if role else None, npcs
        try:
            board_state = await _call(interaction, expression, *options)
        except RefusalWithOffers as refusal:
            raise with_buttons(refusal, "check-offer", *options) from None
        await _show(interaction, board_state, for_all, open_to)

    @pressed("check-offer")
    async def take_offer(self, interaction: Interaction, options: str) -> None:
        text, label, for_all, secret, open_to, role_id, npcs = json.loads(options)
        with only_answer(interaction):
            board_state = await _call(
                interaction, text, label, for_all, secret, open_to, role_id, npcs
            )
            await update(interaction, Card("The check is called.", private=True))
        await _show(interaction, board_state, bool(for_all), open_to)

    @pressed("check")
    async def take_turn(self, interaction: Interaction, board_id: int) -> None:
        click = await take_click(interaction, board_id)
        if earlier := await write(interaction, checks.take_turn, click):
            await send(interaction, own_turns_card(earlier))
        else:
            await acknowledge(interaction)

    @pressed("check-rest")
    async def roll_the_rest(self, interaction: Interaction, board_id: int) -> None:
        await update(interaction, panel_card(await _roll_the_rest(interaction, board_id)))

    @pressed("check-invite")
    async def invite(self, interaction: Interaction, board_id: int, for_all: int) -> None:
        board_state = await write(
            interaction, checks.add_players, board_id, picked_players(interaction)
        )
        await update(interaction, Card("The check is called.", private=True))
        if board_state.board.message_id is None:
            async with sole_poster(interaction, board_state.board) as unposted:
                if unposted:
                    await _begin(interaction, unposted, for_all=bool(for_all))
                    return
        # Another pick began the check, and may have done its rolling before these were listed.
        if for_all:
            await send(interaction, panel_card(await _roll_the_rest(interaction, board_id)))

    @pressed("check-add")
    async def add_latecomers(self, interaction: Interaction, board_id: int) -> None:
        players = picked_players(interaction)
        board_state = await write(interaction, checks.add_players, board_id, players)
        done = f"On the board: {listed(player.name for player in players)}."
        await update(interaction, panel_card(board_state, done))


async def _call(
    interaction: Interaction,
    text: str,
    label: str | None,
    for_all: int,
    secret: int,
    open_to: str | None,
    role_id: int | None,
    npcs: str | None,
) -> BoardState:
    invitees = invitees_of(interaction, open_to, role_id)
    if open_to == "npcs" and npcs is None:
        raise Refusal("Say which NPCs are to roll, as in npcs:Raider*.")
    return await write(
        interaction,
        checks.call,
        text,
        label,
        secret=bool(secret),
        for_all=open_to == "npcs" or (bool(for_all) and open_to != "chosen"),
        invitees=invitees,
        npc_names=npcs,
    )


async def _show(
    interaction: Interaction, board_state: BoardState, for_all: bool, open_to: str | None
) -> None:
    if open_to == "chosen":
        await send(interaction, check_choosing_card(board_state.board, for_all=for_all))
    else:
        await _begin(interaction, board_state, for_all=for_all or open_to == "npcs")


async def _begin(interaction: Interaction, board_state: BoardState, *, for_all: bool) -> None:
    """Show a new check, and make those of the referee's rolls that are not yet made."""
    assert isinstance(board_state, CheckBoard)
    board_id, turns = board_state.board.id, board_state.turns
    unrolled = any(not (t.has_rolled or t.excuse) for t in turns if for_all or t.npc_name)
    if for_all and board_state.check.secret:
        if unrolled:
            board_state = await _roll_the_rest(interaction, board_id)
        await send(interaction, panel_card(board_state))
        return
    await post(interaction, board_state, waits=not for_all)
    if unrolled:
        await _roll_the_rest(interaction, board_id, only_npcs=not for_all)


async def _roll_the_rest(
    interaction: Interaction, board_id: int, *, only_npcs: bool = False
) -> BoardState:
    """Roll for a few players in each transaction, so that other servers get their turns."""
    start: int | None = 0
    while start is not None:
        start = await write(interaction, checks.roll_some, board_id, start, only_npcs)
        if start is not None and not interaction.response.is_done():
            await interaction.response.defer(ephemeral=True)
    return await read(interaction, state.review, board_id)


async def setup(bot: Services) -> None:
    await bot.add_cog(Group())
