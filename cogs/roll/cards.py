"""A roll as a message."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from discord import ButtonStyle

from bot.game.rolls import rolling
from bot.game.rolls.open_rolls import OpenRoll
from bot.game.rolls.rolling import LINES_LIMIT, Request, Thrown
from bot.interactions.cards import Card, button, in_rows, send
from bot.interactions.controls import Item
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import CONTENT_LIMIT, clip, plain, size
from bot.interactions.transactions import write
from dice.notation import Expression
from dice.notation.rendering import outcome_lines
from storage.records.rolls import Visibility

# The characters of each roll's heading and small print, as room runs out.
_WIDTHS = (600, 300, 80, 30, 12)
_BESIDE_ROWS = 500
_TOTAL = re.compile(r"^\S+|natural \d+$")
_STRUCK = str.maketrans({"[": "~~", "]": "~~"})


async def post_roll(interaction: Interaction, character_id: int, text: str) -> None:
    """Roll text for a character that the member may change, and answer with a new message."""
    thrown = await write(interaction, rolling.roll_for, character_id, Request(text))
    await send(interaction, roll_card(thrown))


def roll_card(thrown: Thrown, again_by: str = "", again_id: str = "") -> Card:
    """A command's results. `again_by` names one who pressed Roll again.

    `again_id` is that button's id, for a roll that is not stored. Only its roller sees what a blind
    roll was; the others are told that it was made.
    """
    opening = f"-# {plain(again_by)} rolled again\n" if again_by else ""
    if character := thrown.character:
        home = f" of {plain(clip(character.campaign_name or '', 30))}" if thrown.visiting else ""
        opening += f"**{plain(character.called)}**{home} · "
    post = None
    if thrown.visibility is Visibility.BLIND:
        lines: Sequence[Sequence[str]] = [[] for _ in thrown.results]
        closing = ["Rolled blind. Other players are not told what you rolled."]
        who = plain(thrown.roller_name)
        post = Card(f"**{who}** rolled blind. Referees see the result in `/rolls`.")
    else:
        unmarked = thrown.lines or outcome_lines(thrown.results, LINES_LIMIT)
        lines, closing = [[_marked(line) for line in one] for one in unmarked], []
        lines = _with_rows(lines, thrown.rows) if thrown.rows else lines
    closing += [f"-# {plain(note)}" for note in thrown.notes]
    for width in _WIDTHS:
        rolls = (
            _one_roll(r.expression, one, width)
            for r, one in zip(thrown.results, lines, strict=True)
        )
        text = opening + "\n".join([*rolls, *closing])
        if size(text) <= CONTENT_LIMIT:
            break
    else:
        text = opening + "\n".join([*chain(*lines), *closing])
    again_id = custom_id("roll-again", *thrown.key) if thrown.key else again_id
    row = [button("Roll again", again_id)] if again_id else []
    rows = in_rows([*row, *deeds_of([thrown])])
    return Card(text, rows=rows, private=thrown.visibility is not Visibility.PUBLIC, post=post)


def deeds_of(each: Sequence[Thrown]) -> list[Item]:
    """The buttons that apply these rolls' changes and damage, and that end their turn."""
    applying: dict[str, str] = {}
    for one in each:
        if one.may_apply and one.key:
            name = clip(one.results[0].expression.saved, 30)
            applying[custom_id("table-apply", *one.key)] = f"Apply {name}"
        for at, blow in enumerate(one.blows):
            assert one.key
            verb = "Critical" if blow.is_critical else "Apply"
            applying[custom_id("hit", *one.key, at)] = f"{verb} {blow.amount:,}"
    row = [
        button(label if len(applying) > 1 else "Apply", action, ButtonStyle.success)
        for action, label in applying.items()
    ]
    turns = {one.turn for one in each if one.turn}
    return [*row, *(button("End turn", custom_id("end-turn-here", *turn, 1)) for turn in turns)]


def _with_rows(lines: Sequence[Sequence[str]], rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Each total with the row that it drew, if any. The rows share what room the totals leave."""
    room = CONTENT_LIMIT - _BESIDE_ROWS - sum(size(line) + 4 for line in chain(*lines))
    each = room // max(sum(map(len, rows)), 1)

    def fitted(row: str) -> str:
        # Escaping can double its length.
        return plain(row) if size(plain(row)) <= each else plain(clip(row, max(each // 2, 2)))

    return [
        [f"{line}\n> {fitted(row)}" if row else line for line, row in zip_longest(own, drawn)]
        for own, drawn in zip(lines, rows, strict=True)
    ]


def _one_roll(expression: Expression, lines: Sequence[str], width: int) -> str:
    heading = clip(expression.text, width)
    if expression.label:
        heading = f"{clip(expression.label, width // 2)}: {heading}"
    # The small print is there to be checked, not to compete with the total.
    small = plain(clip(expression.small_print, width))
    cautions = (f"⚠️ {plain(clip(caution, width))}" for caution in expression.cautions)
    return "\n".join([plain(heading), *lines, *[f"-# {small}"] * bool(small), *cautions])


def _marked(line: str) -> str:
    """An outcome's line in Markdown. It holds no text of the user's."""
    return _TOTAL.sub(lambda total: f"**{total[0]}**", line).translate(_STRUCK)


def open_roll_card(rolled: Thrown | OpenRoll) -> Card:
    if isinstance(rolled, Thrown):
        return roll_card(rolled)
    lines = [
        plain(rolled.heading),
        f"**{plain(clip(rolled.outcome, LINES_LIMIT))}**",
        "-# Rolled in the open, from a hidden sheet.",
    ]
    assert rolled.whole.key
    again = button("Roll again", custom_id("roll-open-again", *rolled.whole.key))
    deeds = in_rows(deeds_of([rolled.whole]))
    return replace(roll_card(rolled.whole), rows=deeds, post=Card("\n".join(lines), rows=[[again]]))
