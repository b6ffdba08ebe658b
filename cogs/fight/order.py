"""Starting a fight, its turns, and the referee's changes to its order."""

from collections.abc import Sequence
from datetime import datetime

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.game import notices
from bot.game.characters import sheets
from bot.game.fights import starting, state, turns
from bot.game.fights.starting import Way
from bot.game.fights.state import FightView
from bot.game.fights.turns import Turned, TurnIsOver
from bot.game.group.state import FightBoard
from bot.interactions.cards import OPEN, Card, send, update
from bot.interactions.routes import chosen, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import DESCRIPTION_LIMIT, paginate, plain
from bot.interactions.transactions import read, write
from cogs.character.pages import SheetPage
from cogs.character.sheets import page_card
from cogs.fight import cards, order_cards
from cogs.group.boards import send_nudge
from cogs.group.message import acknowledge, post, take_click
from cogs.group.order_card import private_order_card
from cogs.notices import YOUR_TURN, notify
from cogs.set.remedies import remedy_row
from dice.errors import Refusal

_TAPS_HELD = 5000


class Ordering(commands.Cog):
    def __init__(self) -> None:
        self._tapped: LRUCache[tuple[int | None, int], datetime] = LRUCache(_TAPS_HELD)

    def _require_apart(self, interaction: Interaction) -> None:
        """Refuse a double tap's second half, which may land on the next turn's button."""
        key, now = (interaction.guild_id, interaction.user.id), interaction.created_at
        if (last := self._tapped.get(key)) and (
            0 <= (now - last).total_seconds() < interaction.client.board_pace
        ):
            raise Refusal("That looked like a double tap, so it did nothing. Tap again to go on.")
        self._tapped[key] = now

    @pressed("fight-ways")
    async def offer_ways(self, interaction: Interaction, campaign_id: int) -> None:
        self._require_apart(interaction)
        view = await read(interaction, state.look, campaign_id)
        await update(interaction, order_cards.ways_card(view))

    @pressed("fight-start")
    async def start(self, interaction: Interaction, campaign_id: int, way: Way) -> None:
        self._require_apart(interaction)
        shown = await write(interaction, starting.start, campaign_id, way)
        await redraw(interaction, campaign_id)
        await post(interaction, shown)

    @pressed("check-fight")
    async def start_from_check(self, interaction: Interaction, board_id: int) -> None:
        click = await take_click(interaction, board_id)
        await post(interaction, await write(interaction, starting.start_from_check, click))

    @pressed("end-turn")
    async def end_turn(self, interaction: Interaction, board_id: int, turn: int) -> None:
        self._require_apart(interaction)
        click = await take_click(interaction, board_id)
        turned = await write(interaction, turns.end_turn_at_board, click, turn)
        await acknowledge(interaction)
        await tell(interaction, turned)

    @pressed("end-turn-here")
    async def end_turn_here(
        self, interaction: Interaction, board_id: int, turn: int, under_a_roll: int
    ) -> None:
        self._require_apart(interaction)
        try:
            turned = await write(interaction, turns.end_turn, board_id, turn)
        except TurnIsOver as over:
            if not under_a_roll:
                await self.refresh(interaction, over.campaign_id)
            raise
        card = own_card(await read(interaction, state.look_here, turned.board.campaign_id))
        await (send if under_a_roll else update)(interaction, card)
        await tell(interaction, turned)

    @pressed("fight-again")
    async def refresh(self, interaction: Interaction, campaign_id: int) -> None:
        await update(interaction, own_card(await read(interaction, state.look_here, campaign_id)))

    @pressed("fight-sheet")
    async def show_sheet(self, interaction: Interaction, board_id: int) -> None:
        own = await read(interaction, turns.own_fighters, board_id)
        states = [
            await read(interaction, sheets.to_change, one.id) for one in own[: order_cards.MENUS]
        ]
        if own[1:]:
            await send(interaction, order_cards.sheets_card(own, states))
        else:
            card = await page_card(interaction.client, states[0], SheetPage.FRONT)
            await send(interaction, card.privately())

    @pressed("fight-back")
    async def go_back(self, interaction: Interaction, board_id: int, seen: int) -> None:
        self._require_apart(interaction)
        await show(interaction, await write(interaction, turns.go_back, board_id, seen))

    @pressed("fight-order")
    async def show_order(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        view = await read(interaction, state.look, campaign_id, number)
        await update(interaction, order_cards.order_page(view))

    @pressed("fight-nudge")
    async def nudge(self, interaction: Interaction, board_id: int) -> None:
        await send_nudge(interaction, *await write(interaction, notices.nudge, board_id))

    @pressed("fight-reroll")
    async def set_reroll(self, interaction: Interaction, board_id: int, reroll: int) -> None:
        campaign_id = await write(interaction, turns.set_reroll, board_id, bool(reroll))
        await self.show_order(interaction, campaign_id, 0)

    @pressed("fight-move", chosen="characters")
    async def ask_where(self, interaction: Interaction, campaign_id: int) -> None:
        view = await read(interaction, state.look, campaign_id)
        await update(interaction, order_cards.moving_card(view, int(chosen(interaction)[0])))

    @pressed("fight-moved")
    async def move(
        self, interaction: Interaction, board_id: int, character_id: int, to: str
    ) -> None:
        """`to` is where a button sends them. A menu's is its number, and its pick says where."""
        self._require_apart(interaction)
        to = next(iter(chosen(interaction)), to)
        await show(interaction, await write(interaction, turns.move, board_id, character_id, to))


def own_card(view: FightView | FightBoard) -> Card:
    return cards.fight_card(view) if isinstance(view, FightView) else private_order_card(view)


async def redraw(
    interaction: Interaction,
    campaign_id: int,
    number: int | None = None,
    news: Sequence[str] = (),
    undo_id: int | None = None,
) -> None:
    view = await read(interaction, state.look, campaign_id, number)
    await update(interaction, cards.fight_card(view, news, undo_id))


async def show(interaction: Interaction, turned: Turned) -> None:
    await redraw(interaction, turned.board.campaign_id)
    await tell(interaction, turned)


async def tell(interaction: Interaction, turned: Turned | None) -> None:
    """After the answer, post what the passing of a turn did, and ping whoever is next."""
    if turned is None:
        return
    lines = [f"**{plain(one.with_player)}**: {plain(words)}" for one, words in turned.news]
    row = remedy_row([*{one.id: one for one, _ in turned.news if not one.hidden}.values()])
    for page in paginate(lines, DESCRIPTION_LIMIT) if lines else ():
        await send(
            interaction, Card(embeds=[discord.Embed(description=page, colour=OPEN)], rows=[row])
        )
    if (board := turned.board).message_id:
        await notify(interaction, turned.audience, YOUR_TURN, board.message_id, board.channel_id)
