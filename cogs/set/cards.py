"""The answer to /set, its questions, and its Undo."""

from collections.abc import Awaitable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

import discord

from bot.game.set import changes, questions
from bot.game.set.changes import Applied, RefusedAfterDice
from bot.game.set.questions import Question
from bot.game.set.reports import ChangeReport
from bot.interactions.cards import OPEN, OVER, ROW_WIDTH, Card, button, send, update
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import dice_lines, paginate, plain, size
from bot.interactions.transactions import write
from cogs.set.remedies import remedy_row
from dice.character.setting.lines import Line, in_one_line
from dice.character.status import DOWN
from dice.creation.log import Throw
from dice.errors import Offer, Refusal

T = TypeVar("T")

_PAGE = 4000
_DICE_SHOWN = 120


async def asking(interaction: Interaction, setting: Awaitable[T]) -> T:
    """Await one of the use cases that set. Its question becomes a refusal with buttons."""
    try:
        return await setting
    except RefusedAfterDice as refused:
        await write(interaction, changes.record, refused)
        advice = "The dice that were rolled are in /character log."
        raise Refusal(str(refused), refused.excerpt, advice=advice) from None
    except Question as question:
        waiting_id, numbers = await write(interaction, questions.hold, question)
        offers = [Offer(label, "set-meant", (waiting_id, one)) for label, one in numbers.items()]
        raise Refusal(str(question), offers=offers) from None


async def post(interaction: Interaction, made: Sequence[Applied]) -> None:
    """Post changes in the open, and hidden NPCs' for the referee alone."""
    for applied in made:
        for card in applied_cards(applied):
            await send(interaction, card)


def applied_cards(applied: Applied, undo: str = "") -> list[Card]:
    """The changes, with Undo. `undo` is that button's id, where it has more to do."""
    marked = any(report.marks_sheet for report in applied.reports)
    *cards, last = _cards(applied.reports, "Marked as edited" * marked, OPEN, applied.splits)
    row = remedy_row([report.character for report in applied.reports])
    if applied.undo_id is not None:
        row.append(button("Undo", undo or custom_id("set-undo", applied.undo_id)))
    return [*cards, replace(last, rows=[row[:ROW_WIDTH], row[ROW_WIDTH:]])]


def report_line(report: ChangeReport) -> str:
    """One character's changes in a line, under its name."""
    return f"**{plain(report.character.with_player)}**: {in_one_line(_lines(report))}"


async def show_undone(interaction: Interaction, reports: Sequence[ChangeReport]) -> None:
    """Grey the reply that was undone, with its dice still on show, and tell what came back."""
    message = interaction.message
    assert message
    for embed in message.embeds:
        embed.colour = OVER
    await update(interaction, Card(message.content, embeds=message.embeds))
    for card in _cards(reports, f"Undone by {interaction.user.display_name}", OVER):
        await send(interaction, card)


def _cards(
    reports: Sequence[ChangeReport], note: str, colour: int, splits: Sequence[Line] = ()
) -> Iterator[Card]:
    first, *others = reports
    title = f"{len(reports)} characters" if others else first.character.with_player
    lines = _lines(first)
    if others:
        lines = list(map(report_line, reports))
    footer = " · ".join(filter(None, (note, first.character.campaign_name)))
    for page in paginate([*map(_line, splits), *lines], _PAGE):
        embed = discord.Embed(title=plain(title), description=page, colour=colour)
        embed.set_footer(text=footer or None)
        yield Card(embeds=[embed], private=first.character.hidden)


def _lines(report: ChangeReport) -> list[str]:
    # A game that has its own word for this tells it in the change.
    untold = report.incapacity == DOWN or (report.character.dead and report.character.retired)
    return [*map(_line, report.lines), *[f"**{report.incapacity.capitalize()}**"] * untold]


def _line(line: Line) -> str:
    throws = [entry for entry in line.log if isinstance(entry, Throw)]
    words = line.words.removesuffix(".") if throws else line.words
    return " · ".join([plain(words), *map(_dice, throws)])


def _dice(throw: Throw) -> str:
    # The line names what was rolled for already.
    text = dice_lines((throw._replace(label=""),))[0].removeprefix(", ")
    return text if size(text) <= _DICE_SHOWN else f"rolled **{throw.total}**"
