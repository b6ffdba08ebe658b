"""What to tell the referee when a board's message cannot be edited."""

from discord import ButtonStyle

from bot.interactions.cards import Card, button
from bot.interactions.routes import custom_id
from storage.records.boards import Board, Loss

_LOSSES = {
    Loss.DELETED: "The board's message or its channel was deleted.",
    Loss.ARCHIVED: "The board's thread is archived or locked, so it cannot be updated.",
}


def ask_to(remedy: str) -> str:
    return (
        f"⚠️ Referee: {remedy}. "
        "Until then the board is updated only for 15 minutes after a press on it."
    )


def tell_of(loss: Loss) -> str:
    return f"⚠️ {_LOSSES[loss]} Every roll is kept, and `/group board` can post it again."


def offer_card(board: Board, loss: Loss) -> Card:
    again = button("Post again", custom_id("repost", board.id), ButtonStyle.primary)
    return Card(tell_of(loss), rows=[[again]], private=True)
