"""The buttons on a board and on the referee's panel, for every ruleset."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.client import Rollwright
from bot.game import group_roll, posting
from bot.ui.board import acknowledge, post, take_click, warn_referee
from bot.ui.cards import send, update
from bot.ui.panel import panel_card, picked_players, place_card, rest_card
from bot.ui.prompts import progress_card
from bot.ui.reach import offer_card
from bot.ui.routes import chosen, pressed
from bot.ui.scenes import Interaction, read, write
from dice.errors import Refusal
from dice.wording import counted, listed
from storage.boards import Loss


class Boards(commands.Cog):
    @pressed("seat")
    async def take_seat(self, interaction: Interaction, board_id: int) -> None:
        click = await take_click(interaction, board_id)
        progress = await write(interaction, group_roll.take_seat, click)
        await send(interaction, await progress_card(interaction.client, progress))

    @pressed("close")
    async def close(self, interaction: Interaction, board_id: int) -> None:
        board = await write(interaction, posting.close, await take_click(interaction, board_id))
        await acknowledge(interaction)
        if board.lost:
            await send(interaction, offer_card(board, board.lost))

    @pressed("panel")
    async def open_panel(self, interaction: Interaction, board_id: int) -> None:
        await write(interaction, posting.clicked, await take_click(interaction, board_id))
        standing = await read(interaction, posting.review, board_id)
        await send(interaction, panel_card(standing))
        await warn_referee(interaction, standing.board)

    @pressed("panel-back")
    async def show_panel(self, interaction: Interaction, board_id: int) -> None:
        await update(interaction, panel_card(await read(interaction, posting.review, board_id)))

    @pressed("panel-of")
    async def change_panel(self, interaction: Interaction) -> None:
        standing = await read(interaction, posting.review, int(chosen(interaction)[0]))
        others = await read(interaction, posting.latest)
        await update(interaction, panel_card(standing, others=others))

    @pressed("set-closed")
    async def set_closed(self, interaction: Interaction, board_id: int, closed: int) -> None:
        standing = await write(interaction, posting.set_closed, board_id, bool(closed))
        await update(interaction, panel_card(standing))

    @pressed("repost")
    async def post_again(self, interaction: Interaction, board_id: int) -> None:
        standing = await read(interaction, posting.to_post_again, board_id)
        await post(interaction, standing)
        old = standing.board
        if old.message_id and old.lost is not Loss.DELETED:
            # A copy that cannot be taken down only falls behind: its buttons still work.
            with suppress(discord.HTTPException):
                channel = interaction.client.get_partial_messageable(old.channel_id)
                await channel.get_partial_message(old.message_id).delete()

    @pressed("invite")
    async def invite(self, interaction: Interaction, board_id: int) -> None:
        players = picked_players(interaction)
        standing = await write(interaction, group_roll.add_players, board_id, players)
        await update(interaction, panel_card(standing))
        if standing.board.message_id is None:
            await post(interaction, standing)

    @pressed("latecomers")
    async def add_latecomers(self, interaction: Interaction, board_id: int) -> None:
        players = picked_players(interaction)
        standing = await write(interaction, group_roll.add_players, board_id, players)
        done = f"On the board: {listed(player.name for player in players)}."
        await update(interaction, panel_card(standing, done))

    @pressed("place")
    async def pick_player(self, interaction: Interaction, board_id: int) -> None:
        place = await write(interaction, group_roll.pick, board_id, picked_players(interaction)[0])
        await update(interaction, place_card(place))

    @pressed("roll-for")
    async def roll_for(
        self, interaction: Interaction, board_id: int, player_id: int, tries: int, draft_id: int
    ) -> None:
        seen = tries, draft_id or None
        place = await write(interaction, group_roll.roll_for, board_id, player_id, *seen)
        await update(interaction, place_card(place))

    @pressed("new-try")
    async def allow_new_try(
        self, interaction: Interaction, board_id: int, player_id: int, tries: int
    ) -> None:
        place = await write(interaction, group_roll.allow_new_try, board_id, player_id, tries)
        await update(interaction, place_card(place))

    @pressed("unseat")
    async def remove_player(self, interaction: Interaction, board_id: int, player_id: int) -> None:
        standing = await write(interaction, group_roll.remove_player, board_id, player_id)
        await update(interaction, panel_card(standing))

    @pressed("rest")
    async def offer_the_rest(self, interaction: Interaction, board_id: int) -> None:
        waiting = await read(interaction, group_roll.still_to_roll, board_id)
        if waiting.seats:
            await update(interaction, rest_card(waiting))
        else:
            await self.show_panel(interaction, board_id)

    @pressed("rest-rolled")
    async def roll_the_rest(self, interaction: Interaction, board_id: int, revision: int) -> None:
        waiting = await read(interaction, group_roll.still_to_roll, board_id)
        if waiting.board.revision != revision:
            await self.offer_the_rest(interaction, board_id)
            return
        await interaction.response.defer()
        refusals = []
        # A transaction each, so that a hundred do not hold up other tables.
        for seat in waiting.seats:
            try:
                await write(
                    interaction, group_roll.roll_for, board_id, seat.player_id, seat.tries, None
                )
            except Refusal as refusal:
                refusals.append(f"{seat.player_name}: {refusal}")
        done = f"Rolled for {counted(len(waiting.seats) - len(refusals), 'player')}."
        standing = await read(interaction, posting.review, board_id)
        await update(interaction, panel_card(standing, "\n".join([done, *refusals[:3]])))


async def setup(bot: Rollwright) -> None:
    await bot.add_cog(Boards())
