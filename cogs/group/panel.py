"""The referee's private panel for a board."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.game.creation.drafts import policy_of
from bot.game.group.group_roll import PlayerAtBoard
from bot.game.group.refereeing import retired_by_new_try
from bot.game.group.state import BoardState, CheckBoard, FightBoard, GroupRollBoard, Listing
from bot.interactions.cards import OPEN, OVER, Card, button, menu
from bot.interactions.controls import Item, Row
from bot.interactions.roster import Detail
from bot.interactions.routes import custom_id
from bot.interactions.text import MENU_LIMIT, clip, plain
from cogs.group.check_card import check_embeds
from cogs.group.group_roll_card import progress_line, seat_line
from cogs.group.message import tell_of
from cogs.group.sets import set_line
from dice.creation.sharing import Share
from dice.describing import rules_title
from dice.errors import Refusal
from dice.notation.checks import by_name
from dice.rulesets import ruleset_of
from dice.wording import counted, listed
from storage.records.boards import Board
from storage.records.checks import Check
from storage.records.drafts import State
from storage.records.seats import Terms


def panel_card(board_state: BoardState, done: str = "", others: Sequence[Listing] = ()) -> Card:
    """The referee's panel for a board.

    `done` tells what the last press did. With `others`, a menu leads to other boards.
    """
    board = board_state.board
    if isinstance(board_state, GroupRollBoard):
        embeds, rows = _group_roll_panel(board_state)
    elif isinstance(board_state, FightBoard):
        raise Refusal("That board is a fight's.", advice="Run it from /fight.")
    else:
        embeds = check_embeds(board_state, veiled=False, for_referee=True)
        rows = _check_rows(board_state)
    # A check that was rolled in secret has no public message, and is not to get one.
    if isinstance(board_state, GroupRollBoard) or board.message_id is not None:
        rows.append(_board_row(board))
    if len(others) > 1:
        options = [(_listing(other), str(other.board.id)) for other in others]
        rows.append([menu("Another board", custom_id("panel-of"), options)])
    notes = [plain(clip(done, 800)), tell_of(board, board.lost) if board.lost else ""]
    return Card("\n".join(filter(None, notes)), embeds, rows, private=True)


def choosing_card(board: Board) -> Card:
    words = f"Who is to roll? Pick up to {MENU_LIMIT} now; **Referee** on the board adds more."
    players = _members("Pick the players", custom_id("invite", board.id), MENU_LIMIT)
    return Card(words, rows=[[players]], private=True)


def check_choosing_card(board: Board, *, for_all: bool) -> Card:
    action = custom_id("check-invite", board.id, int(for_all))
    rows = [[_members("Pick the players", action, MENU_LIMIT)]]
    return Card(f"Who is to roll? Pick up to {MENU_LIMIT}.", rows=rows, private=True)


def place_card(place: PlayerAtBoard) -> Card:
    """The panel for one player's seat.

    Each button's cost is told beside it, so none needs confirming.
    """
    board, seat = place.board, place.seat
    at = board.id, seat.player_id
    lines = [f"{plain(seat.player_name)} has no seat at this board."]
    if place.seated:
        lines = [seat_line(seat, Detail.FULL, closed=board.closed, terms=place.terms)]
    row = []
    if place.rolling and place.own_set:
        lines = [set_line(place.own_set, Detail.FULL)]
    elif place.rolling:
        lines.append("**Roll for them** rolls their set, and is recorded as your doing.")
        roll_id = custom_id("roll-set-for", *at)
        row.append(button("Roll for them", roll_id, ButtonStyle.primary, final=True))
    elif not seat.has_rolled or seat.state is State.OPEN:
        label = "Finish for them" if seat.has_rolled else "Roll for them"
        deed = "keeps their dice" if seat.has_rolled else _making(place.terms)
        lines.append(
            f"**{label}** {deed}, and is recorded as your doing. {policy_of(place.terms.rules)}"
        )
        seen = seat.tries, seat.draft_id or 0
        row.append(
            button(label, custom_id("roll-for", *at, *seen), ButtonStyle.primary, final=True)
        )
    if seat.has_rolled:
        cost = "ends this draft and " if seat.state is State.OPEN else ""
        if retiring := retired_by_new_try(seat):
            cost += f"retires {'this character' if len(retiring) == 1 else 'these characters'} and "
        lines.append(f"**New try** {cost}lets them roll again. This attempt stays on record.")
        row.append(button("New try", custom_id("new-try", *at, seat.tries), ButtonStyle.danger))
    elif place.seated and seat.tries == 1 and not place.own_set:
        row.append(button("Remove", custom_id("unseat", *at)))
    back = [button("Back", custom_id("panel-back", board.id))]
    return Card(embeds=[_embed(board, "\n\n".join(lines))], rows=[row, back], private=True)


def rest_card(waiting: GroupRollBoard) -> Card:
    """Ask the referee to confirm rolling for all who are waiting: the dice cannot be taken back."""
    board = waiting.board
    names = plain(clip(listed(seat.player_name for seat in waiting.seats), 1500))
    words = f"**Roll for {names}?**\nIt is recorded as your doing."
    what = counted(len(waiting.seats), "set")
    if not waiting.rolling:
        what = counted(len(waiting.seats) * waiting.terms.each, "character")
        if waiting.terms.share is Share.ANY_SET:
            words += " Each takes the set with the highest total."
        words += f" {policy_of(waiting.terms.rules)}"
    row = [
        button(
            f"Roll {what}",
            custom_id("rest-rolled", board.id, board.revision),
            ButtonStyle.primary,
            final=True,
        ),
        button("Back", custom_id("panel-back", board.id)),
    ]
    return Card(embeds=[_embed(board, words)], rows=[row], private=True)


def _group_roll_panel(board_state: GroupRollBoard) -> tuple[list[discord.Embed], list[Row]]:
    board = board_state.board
    words = (
        f"**{plain(_name(board_state.terms))}**\n"
        f"{'Closed' if board.closed else 'Open'} · {progress_line(board_state).lower()}"
    )
    rows: list[Row] = [
        [_members("Absent player or new try", custom_id("place", board.id), 1)],
        [_members("Add latecomers", custom_id("latecomers", board.id), MENU_LIMIT)],
    ]
    row = []
    if board_state.not_begun:
        row.append(button("Roll for the rest", custom_id("rest", board.id)))
    if board_state.terms.share is Share.ANY_SET and not (board.closed or board_state.any_taken):
        label = "Close rolling" if board_state.rolling else "Reopen rolling"
        switch = custom_id("set-rolling", board.id, int(board_state.rolling))
        row.append(button(label, switch, final=not board_state.rolling))
    return [_embed(board, words)], [*rows, row]


def _making(terms: Terms) -> str:
    if terms.share is Share.ANY_SET:
        return "makes their character from the set with the highest total"
    return f"makes their {terms.each} characters" if terms.each > 1 else "makes their character"


def _check_rows(board_state: CheckBoard) -> list[Row]:
    board, row = board_state.board, []
    if not all(turn.has_rolled for turn in board_state.turns):
        row.append(button("Roll for the rest", custom_id("check-rest", board.id), final=True))
    if board_state.check.secret and not board.closed and board.message_id is not None:
        row.append(button("Refresh", custom_id("panel-back", board.id)))
    if board.closed or board.message_id is None:
        return [row]
    return [[_members("Add latecomers", custom_id("check-add", board.id), MENU_LIMIT)], row]


def _board_row(board: Board) -> Row:
    closing = custom_id("set-closed", board.id, int(not board.closed))
    style = ButtonStyle.primary if board.lost else ButtonStyle.secondary
    return [
        button("Reopen" if board.closed else "Close", closing),
        button("Post again", custom_id("repost", board.id), style),
    ]


def _embed(board: Board, words: str) -> discord.Embed:
    colour = OVER if board.closed else OPEN
    return discord.Embed(title="Referee's panel", description=words.strip(), colour=colour)


def _members(placeholder: str, action_id: str, most: int) -> Item:
    return discord.ui.UserSelect(placeholder=placeholder, custom_id=action_id, max_values=most)


def _listing(listing: Listing) -> str:
    board = listing.board
    state = board.lost or ("closed" if board.closed else "open")
    return f"{board.id}. {clip(_name(listing.about), 70)} ({state})"


def _name(about: Terms | Check) -> str:
    if isinstance(about, Terms):
        return rules_title(ruleset_of(about.rules), about.rules)
    return f"Check: {about.label or by_name(about.expression)}"
