"""A check as a message."""

import re
from collections import Counter
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.game.group.state import CheckBoard
from bot.game.rolls.character_names import EDITED
from bot.interactions.cards import OPEN, OVER, Card, button
from bot.interactions.controls import Row
from bot.interactions.roster import Detail, roster_embeds, short_name
from bot.interactions.routes import custom_id
from bot.interactions.text import CONTENT_LIMIT, clip, plain
from dice.notation.checks import by_name
from storage.records.checks import Check, OpenTo, Turn

_DROPPED = re.compile(r"\[([^]]*)]")
_ICONS = {True: "✅", False: "❌", None: "🎲"}


def check_card(board_state: CheckBoard) -> Card:
    """A check's public message. It hides the results of a secret check."""
    board = board_state.board
    row = [button("Referee", custom_id("panel", board.id))]
    if not board.closed:
        row[:0] = [
            button("Roll", custom_id("check", board.id), ButtonStyle.primary),
            button("Close", custom_id("close", board.id)),
        ]
    return Card(embeds=check_embeds(board_state, veiled=board_state.check.secret), rows=[row])


def start_fight_row(board_state: CheckBoard) -> Row:
    """It is there before anyone has rolled, or it would appear under a tap on Roll."""
    if not board_state.gives_order:
        return []
    has_begun = any(turn.has_rolled for turn in board_state.turns)
    return [
        button("Start fight", custom_id("check-fight", board_state.board.id), enabled=has_begun)
    ]


def check_embeds(
    board_state: CheckBoard, *, veiled: bool, for_referee: bool = False
) -> list[discord.Embed]:
    """A check's results, unless they are `veiled`. A hidden NPC's working is only `for_referee`."""
    board, check, turns = board_state.board, board_state.check, board_state.turns
    if not for_referee:
        turns = [_without_sheet(turn) if turn.hidden else turn for turn in turns]
    rolled = [turn for turn in turns if turn.has_rolled]
    verdicts = [turn.passed for turn in rolled if turn.passed is not None and not veiled]
    each = Counter(turn.player_id for turn in turns)
    # A character that joined later stands with its player's others.
    order = {player_id: at for at, player_id in enumerate(each)}
    turns = sorted(turns, key=lambda turn: order[turn.player_id])
    if not (veiled or verdicts):
        turns.sort(key=lambda turn: (not turn.has_rolled, -(turn.total or 0)))

    def lines(detail: Detail) -> list[str]:
        shown = [
            _turn_line(
                turn, detail, veiled=veiled, closed=board.closed, alone=each[turn.player_id] == 1
            )
            for turn in turns
        ]
        if any(line.endswith(EDITED) for line in shown):
            shown.append(f"{EDITED} from an edited sheet")
        return shown or ["Nobody rolled." if board.closed else "Tap **Roll** to join."]

    by_referee = [turn.by_referee for turn in rolled if not turn.npc_name]
    stood_in = sum(by_referee)
    footer = [
        f"{len(rolled)} of {len(turns)} rolled" if turns else "One roll each",
        f"{'all' if stood_in == len(by_referee) else stood_in} by the referee" if stood_in else "",
        f"called by {board.referee_name}",
    ]
    reading, *cautions = check.reading.split("\n")
    kind = "Secret check" if check.secret else "Group check"
    return roster_embeds(
        plain(f"{kind}: {check.label}" if check.label else kind),
        [
            f"**{plain(by_name(check.expression))}**",
            plain(f"Read as {clip(reading, 300)}.") if reading else "",
            *(f"⚠️ {plain(clip(caution, 160))}" for caution in cautions[:2]),
            _audience(check),
            "Only referees see the results." if check.secret else "",
        ],
        lines,
        [f"**{sum(verdicts)} of {len(verdicts)} passed.**" if verdicts else ""],
        " · ".join(filter(None, footer)),
        OVER if board.closed else OPEN,
    )


def _turn_line(
    turn: Turn, detail: Detail, *, veiled: bool, closed: bool = False, alone: bool
) -> str:
    """One turn. A short line names the player, if this is their turn `alone`."""
    who = short_name(turn.player_name, detail)
    # A number tells one player's unnamed characters apart.
    if turn.character_id and not (turn.character_name or alone):
        turn = replace(turn, character_name=f"#{turn.character_id}")
    if turn.npc_name:
        who = short_name(turn.npc_name, detail)
    elif turn.character_name and detail is Detail.FULL:
        who = f"{plain(turn.character_name)} ({who})"
    elif turn.character_name and not alone:
        who = short_name(turn.character_name, detail)
    if turn.excuse:
        return f"⚠️ {who} · {plain(turn.excuse) if detail is Detail.FULL else 'cannot roll'}"
    if not turn.has_rolled:
        return f"⬜ {who} · {'did not roll' if closed else 'to roll'}"
    if veiled:
        return f"🎲 {who} · rolled"
    total = str(turn.total).replace("-", "−")
    line = f"{_ICONS[turn.passed]} {who} · **{total}**"
    dice, _, small = turn.working.partition("\n")
    if dice and detail >= Detail.BRIEF:
        line += " = " + _DROPPED.sub(r"~~\1~~", dice)
    if small and detail is Detail.FULL:
        line += f"\n*{plain(clip(small, 120))}*"
    elif small.startswith(EDITED):
        line += f" {EDITED}"
    return line


def own_turns_card(own: CheckBoard) -> Card:
    """The private reply to a player who presses Roll after their turns."""
    by = "The referee has rolled for you" if own.turns[0].by_referee else "You have had your roll"
    alone = len(own.turns) == 1
    detail = Detail.FULL if alone else Detail.TOTALS
    lines = (_turn_line(one, detail, veiled=False, alone=alone) for one in own.turns)
    result = "Only referees see the result." if own.check.secret else "\n".join(lines)
    return Card(clip(f"{by} at this check.\n{result}", CONTENT_LIMIT), private=True)


def _without_sheet(turn: Turn) -> Turn:
    return replace(turn, working="", excuse=turn.excuse and "cannot roll")


def _audience(check: Check) -> str:
    if check.role_id:
        return f"For <@&{check.role_id}>."
    return "For those playing tonight." if check.open_to is OpenTo.TONIGHT else ""
