"""The board as a message."""

import discord
from discord import ButtonStyle

from bot.game.group_roll import Seating
from bot.ui.cards import OPEN, OVER, Card, button
from bot.ui.routes import custom_id
from bot.ui.text import clip, paginate, plain, size
from dice.rulesets import ruleset_of
from storage.boards import Seat
from storage.drafts import State

# Of the 6,000 characters that a message's embeds may hold, the rest is for the rules.
_SEATS_LIMIT = 4800
_DESCRIPTION_LIMIT = 4096

_WITHOUT_CHARACTER = {
    None: ("⬜", "to roll"),
    State.OPEN: ("🎲", "choosing"),
    State.ABANDONED: ("✖️", "abandoned"),
    State.FINISHED: ("✖️", "deleted"),
}


def board_card(seating: Seating) -> Card:
    board, seats = seating.board, seating.seats
    ruleset = ruleset_of(board.rules)
    rules = [f"**{plain(ruleset.title(board.rules))}**", plain(ruleset.method(board.rules).summary)]
    rules += [plain(clip(" · ".join(ruleset.variants(board.rules)), 400))]
    lines = _seat_lines(seats) or ["Nobody rolled." if board.closed else "Press **Roll** to join."]
    colour = OVER if board.closed else OPEN
    pages = paginate([*filter(None, rules), "", *lines], _DESCRIPTION_LIMIT)
    embeds = [discord.Embed(description=page, colour=colour) for page in pages]
    embeds[0].title = "Group roll, closed" if board.closed else "Group roll"
    done = sum(seat.character is not None for seat in seats)
    tally = f"{done} of {len(seats)} finished" if seats else "One character each"
    embeds[-1].set_footer(text=f"{tally} · called by {board.referee_name}")
    roll_id = custom_id("seat", board.id)
    if not board.closed:
        row = [
            button("Roll", roll_id, ButtonStyle.primary),
            button("Close", custom_id("close", board.id)),
        ]
    elif any(seat.state is State.OPEN for seat in seats):
        row = [button("Finish my character", roll_id)]
    else:
        row = []
    return Card(embeds=embeds, rows=[row])


def _seat_lines(seats: list[Seat]) -> list[str]:
    """Every seat, in the fullest form that fits."""
    for detail in (3, 2, 1, 0):
        lines = [_seat_line(seat, detail) for seat in seats]
        if size("\n".join(lines)) <= _SEATS_LIMIT:
            break
    return lines


def _seat_line(seat: Seat, detail: int) -> str:
    player = plain(clip(seat.player_name, 32 if detail > 1 else 12))
    if seat.character is None:
        icon, words = _WITHOUT_CHARACTER[seat.state]
        return f"{icon} {player} · {words}"
    sheet, name = seat.character.sheet, seat.character.name
    ruleset = ruleset_of(sheet.rules)
    if detail == 3:
        called = f" · {plain(name)}" if name else ""
        return f"✅ {player}{called} · **{plain(ruleset.line(sheet))}**"
    return f"✅ {player} · {ruleset.brief(sheet) if detail else f'total {ruleset.total(sheet)}'}"
