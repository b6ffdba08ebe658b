"""The buttons on a board and on the referee's panel, for every ruleset."""

from discord.ext import commands

from bot.game import notices
from bot.game.campaigns import lifecycle
from bot.game.creation.drafts import Progress
from bot.game.group import following, group_roll, refereeing, sets, state
from bot.game.group.group_roll import OwnSet, SetsOnOffer
from bot.interactions.cards import Card, send, update
from bot.interactions.members import picked_players
from bot.interactions.one_at_a_time import only_answer
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.creation.drafts import progress_card
from cogs.group.message import acknowledge, offer_card, post, sole_poster, take_click, warn_referee
from cogs.group.painter import BoardPainter
from cogs.group.panel import panel_card, place_card, rest_card
from cogs.group.sets import offer_of_sets_card, own_set_card
from cogs.notices import NUDGED, YOUR_TURN, notify, switched_card
from dice.errors import Refusal
from dice.wording import counted, listed
from storage.records.boards import Board


class Boards(commands.Cog):
    @pressed("seat")
    async def take_seat(self, interaction: Interaction, board_id: int) -> None:
        click = await take_click(interaction, board_id)
        step = await write(interaction, group_roll.take_seat, click)
        await send(interaction, await _step_card(interaction, step))

    @pressed("take-set", set_id="shared_sets")
    async def take_set(self, interaction: Interaction, board_id: int, set_id: int) -> None:
        step = await write(interaction, group_roll.sit, board_id, set_id)
        await update(interaction, await _step_card(interaction, step))

    @pressed("pick-set", chosen="shared_sets")
    async def pick_set(self, interaction: Interaction, board_id: int, _page: int) -> None:
        await self.take_set(interaction, board_id, int(chosen(interaction)[0]))

    @pressed("close-rolling")
    async def close_rolling(self, interaction: Interaction, board_id: int) -> None:
        click = await take_click(interaction, board_id)
        await _closed(interaction, await write(interaction, sets.close_rolling, click))

    @pressed("set-rolling")
    async def set_rolling(self, interaction: Interaction, board_id: int, closed: int) -> None:
        board_state = await write(interaction, sets.set_rolling_closed, board_id, bool(closed))
        await update(interaction, panel_card(board_state))

    @pressed("nudge")
    async def nudge(self, interaction: Interaction, board_id: int) -> None:
        click = await take_click(interaction, board_id)
        await send_nudge(interaction, *await write(interaction, notices.nudge_from_board, click))

    @pressed("nudge-on")
    async def turn_notices_on(self, interaction: Interaction, board_id: int) -> None:
        board = await read(interaction, state.refereed, board_id)
        with only_answer(interaction):
            await write(interaction, notices.set_pings, board.campaign_id, True)
            await update(interaction, Card("Notices are on. `/campaign` turns them off again."))
        campaign = await read(interaction, lifecycle.by_id, board.campaign_id)
        await send(interaction, switched_card(campaign, on=True).with_byline(interaction))
        await send_nudge(interaction, *await write(interaction, notices.nudge, board_id))

    @pressed("close")
    async def close(self, interaction: Interaction, board_id: int) -> None:
        board = await write(interaction, state.close, await take_click(interaction, board_id))
        await _closed(interaction, board)

    @pressed("panel")
    async def open_panel(self, interaction: Interaction, board_id: int) -> None:
        await write(interaction, state.clicked, await take_click(interaction, board_id))
        board_state = await read(interaction, state.review, board_id)
        await send(interaction, panel_card(board_state))
        await warn_referee(interaction, board_state.board)

    @pressed("boards")
    async def open_latest(self, interaction: Interaction, campaign_id: int) -> None:
        latest = await read(interaction, state.latest, campaign_id)
        if not latest:
            raise Refusal(
                "No board has been posted in this campaign.",
                advice="/game group or /group roll posts one.",
            )
        board_state = await read(interaction, state.review, latest[0].board.id)
        await send(interaction, panel_card(board_state, others=latest))
        await warn_referee(interaction, board_state.board)

    @pressed("panel-back")
    async def show_panel(self, interaction: Interaction, board_id: int) -> None:
        await update(interaction, panel_card(await read(interaction, state.review, board_id)))

    @pressed("panel-of", chosen="boards")
    async def change_panel(self, interaction: Interaction) -> None:
        board_state = await read(interaction, state.review, int(chosen(interaction)[0]))
        others = await read(interaction, state.latest, board_state.board.campaign_id)
        await update(interaction, panel_card(board_state, others=others))

    @pressed("set-closed")
    async def set_closed(self, interaction: Interaction, board_id: int, closed: int) -> None:
        board_state = await write(interaction, following.set_closed, board_id, bool(closed))
        await update(interaction, panel_card(board_state))

    @pressed("repost")
    async def post_again(self, interaction: Interaction, board_id: int) -> None:
        shown = await read(interaction, state.to_post_again, board_id)
        async with sole_poster(interaction, shown.board) as board_state:
            if board_state is None:
                raise Refusal("That board was posted a moment ago. Look for it in the channel.")
            await post(interaction, board_state)

    @pressed("invite")
    async def invite(self, interaction: Interaction, board_id: int) -> None:
        players = picked_players(interaction)
        board_state = await write(interaction, group_roll.add_players, board_id, players)
        await update(interaction, panel_card(board_state))
        if board_state.board.message_id is None:
            async with sole_poster(interaction, board_state.board) as unposted:
                if unposted:
                    await post(interaction, unposted)

    @pressed("latecomers")
    async def add_latecomers(self, interaction: Interaction, board_id: int) -> None:
        players = picked_players(interaction)
        board_state = await write(interaction, group_roll.add_players, board_id, players)
        done = f"On the board: {listed(player.name for player in players)}."
        await update(interaction, panel_card(board_state, done))

    @pressed("place")
    async def pick_player(self, interaction: Interaction, board_id: int) -> None:
        found = await write(interaction, refereeing.pick, board_id, picked_players(interaction)[0])
        await update(interaction, place_card(found))

    @pressed("roll-for")
    async def roll_for(
        self, interaction: Interaction, board_id: int, player_id: int, tries: int, draft_id: int
    ) -> None:
        seen = tries, draft_id or None
        found = await write(interaction, refereeing.roll_for, board_id, player_id, *seen)
        await update(interaction, place_card(found))

    @pressed("roll-set-for")
    async def roll_set_for(self, interaction: Interaction, board_id: int, player_id: int) -> None:
        found = await write(interaction, refereeing.roll_set_for, board_id, player_id)
        await update(interaction, place_card(found))

    @pressed("new-try")
    async def allow_new_try(
        self, interaction: Interaction, board_id: int, player_id: int, tries: int
    ) -> None:
        found = await write(interaction, refereeing.allow_new_try, board_id, player_id, tries)
        await update(interaction, place_card(found))

    @pressed("unseat")
    async def remove_player(self, interaction: Interaction, board_id: int, player_id: int) -> None:
        board_state = await write(interaction, refereeing.remove_player, board_id, player_id)
        await update(interaction, panel_card(board_state))

    @pressed("rest")
    async def offer_the_rest(self, interaction: Interaction, board_id: int) -> None:
        waiting = await read(interaction, refereeing.still_to_roll, board_id)
        if waiting.seats:
            await update(interaction, rest_card(waiting))
        else:
            await self.show_panel(interaction, board_id)

    @pressed("rest-rolled")
    async def roll_the_rest(self, interaction: Interaction, board_id: int, revision: int) -> None:
        waiting = await read(interaction, refereeing.still_to_roll, board_id)
        if waiting.board.revision != revision:
            await self.offer_the_rest(interaction, board_id)
            return
        await interaction.response.defer()
        refusals = []
        # A transaction each, so that a hundred do not hold up other tables.
        for seat in waiting.seats:
            try:
                at = board_id, seat.player_id
                if waiting.rolling:
                    await write(interaction, refereeing.roll_set_for, *at)
                else:
                    await write(interaction, refereeing.roll_for, *at, seat.tries, None)
            except Refusal as refusal:
                refusals.append(f"{seat.player_name}: {refusal}")
        done = f"Rolled for {counted(len(waiting.seats) - len(refusals), 'player')}."
        board_state = await read(interaction, state.review, board_id)
        await update(interaction, panel_card(board_state, "\n".join([done, *refusals[:3]])))


async def _step_card(interaction: Interaction, step: Progress | OwnSet | SetsOnOffer) -> Card:
    if isinstance(step, OwnSet):
        return own_set_card(step)
    if isinstance(step, SetsOnOffer):
        return offer_of_sets_card(step)
    return await progress_card(interaction.client, step)


async def send_nudge(interaction: Interaction, board: Board, audience: notices.Audience) -> None:
    await acknowledge(interaction)
    news = YOUR_TURN if board.is_fight else NUDGED
    if not await notify(interaction, audience, news, board.message_id, board.channel_id):
        await write(interaction, notices.return_nudge, board)
        raise Refusal("Discord did not take the nudge. Try again shortly.")


async def _closed(interaction: Interaction, board: Board) -> None:
    await acknowledge(interaction)
    if board.lost:
        await send(interaction, offer_card(board, board.lost))


async def setup(bot: Services) -> None:
    bot.painter = BoardPainter(bot, bot.board_pace)
    await bot.add_cog(Boards())
