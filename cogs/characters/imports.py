"""The answers to an import: its question, bad rows, what came in, and the names to match."""

from collections.abc import Sequence

import discord

from bot.exchange.arrivals import BadRow, Question
from bot.game.characters.matching import Matching
from bot.game.files.importing import Admitted, PreparedImport
from bot.interactions.cards import DONE, OPEN, Card, Row, button, pager
from bot.interactions.routes import custom_id
from bot.interactions.text import clip, plain, size
from cogs.characters.lists import list_line
from dice.wording import counted, listed, quote

MOST_BAD_ROWS = 400
"""The most bad rows that a reply names, if they fit."""

_NAMED_ALIKE = 6
_ANSWERS_AS_BUTTONS = 3


def imported_card(admitted: Admitted) -> Card:
    prepared, count = admitted.prepared, admitted.prepared.packed.count
    lines = [list_line(character) for character in admitted.first]
    if more := count - len(lines):
        lines.append(f"…and {more:,} more, in /character list.")
    what = "more of a long log" if prepared.continues else counted(count, "character")
    embed = discord.Embed(title=f"Imported {what}", description="\n".join(lines), colour=DONE)
    goes_on = clip(listed(prepared.goes_on), 300)
    active = clip(listed(one.called for one in admitted.still_active), 300)
    for name, words in (
        ("Next", goes_on and f"The log of {goes_on} goes on in the next file. Import that too."),
        ("Still active", active and f"{active}. /character use picks another."),
        ("Skipped", _places(prepared.bad_rows)),
        ("Not read", listed(prepared.left_out)),
        ("Check this", "\n\n".join(prepared.cautions)),
    ):
        if words:
            embed.add_field(name=name, value=clip(plain(words), 1000), inline=False)
    counts = [f"{name}: {number:,}" for name, number in prepared.rulesets.items()]
    hidden = [counted(prepared.hidden, "hidden NPC")] if prepared.hidden else []
    embed.set_footer(text=" · ".join([*counts, *hidden]))
    return Card(embeds=[embed], private=True)


def question_card(question: Question, waiting_id: int, file: discord.File) -> Card:
    """A button for each of the first answers, and a menu of any others."""
    embed = discord.Embed(title=question.title, description=plain(question.words), colour=OPEN)
    embed.set_footer(text="Nothing is imported until you pick.")
    rows: list[Row] = [
        [button(one.label, custom_id("import-as", waiting_id, one.key), final=True)]
        for one in question.answers[:_ANSWERS_AS_BUTTONS]
    ]
    if others := [
        discord.SelectOption(label=clip(one.label, 100), value=one.key, description=one.hint)
        for one in question.answers[_ANSWERS_AS_BUTTONS:]
    ]:
        action = custom_id("import-as", waiting_id, "")
        rows.append([discord.ui.Select(placeholder="Others…", custom_id=action, options=others)])
    return Card(embeds=[embed], rows=rows, files=[file], private=True)


def bad_rows_card(
    prepared: PreparedImport, waiting: tuple[int, discord.File] | None, answer: str
) -> Card:
    """The bad rows by cause. `waiting` is the id of the import of the rest, and its file."""
    bad, named = prepared.bad_rows, min(len(prepared.bad_rows), MOST_BAD_ROWS)
    while size(text := _by_cause(bad[:named])) > 3_500:
        named = named * 9 // 10
    if more := len(bad) - named:
        text += f"\n\n…and {more:,} more."
    title = f"Nothing was imported: {counted(len(bad), 'character')} cannot be read"
    embed = discord.Embed(title=title, description=text, colour=OPEN)
    if not waiting:
        return Card(embeds=[embed], private=True)
    waiting_id, file = waiting
    embed.set_footer(text="Mend the file and import it again, or go on without these.")
    label = f"Import the other {prepared.packed.count:,}"
    action = ("import-rest-as", waiting_id, answer) if answer else ("import-rest", waiting_id)
    rest = button(label, custom_id(*action), final=True)
    return Card(embeds=[embed], rows=[[rest]], files=[file], private=True)


def matching_card(matching: Matching) -> Card:
    done = ""
    if given := matching.given:
        names = clip(listed(one.called for one in given), 300)
        done = plain(f"{given[0].owner_name} now has {names}.")
    if not matching.names:
        return Card(f"{done} No player's name is left to match.".strip(), private=True)
    lines, rows = [], list[Row]()
    for one, first in matching.names:
        others = f" and {one.count - 1:,} more" if one.count > 1 else ""
        lines.append(f"**{plain(one.name)}** plays {plain(first.called)}{others}")
        action = custom_id("match", matching.campaign_id, one.character_id, matching.page)
        rows.append([discord.ui.UserSelect(placeholder=f"Who is {one.name}?", custom_id=action)])
    embed = discord.Embed(title="Which members are these?", description="\n".join(lines))
    embed.colour = discord.Colour(OPEN)
    embed.set_footer(
        text="Until then, whoever imported them holds the characters. "
        "/character import with no file asks again."
    )
    ids = (custom_id("matches", matching.campaign_id, matching.page + step) for step in (-1, 1))
    rows.append(pager(*ids, number=matching.page, more=matching.more))
    return Card(done, embeds=[embed], rows=rows, private=True)


def _by_cause(bad_rows: Sequence[BadRow]) -> str:
    causes: dict[str, list[BadRow]] = {}
    for row in bad_rows:
        causes.setdefault(row.cause, []).append(row)
    return "\n\n".join(
        f"**{plain(_places(rows))}**: {plain(clip(cause, 400))}" for cause, rows in causes.items()
    )


def _places(rows: Sequence[BadRow]) -> str:
    """Where the rows are: a few with their names, or many by number alone."""
    if len(rows) <= _NAMED_ALIKE:
        return "; ".join(row.place + (f", {quote(row.name)}" if row.name else "") for row in rows)
    return f"{rows[0].place.split()[0]}s {listed(row.place.split()[1] for row in rows)}"
