"""A loose roll, a channel's recent ones, and the faces against fair dice."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import discord

from bot.game.rolls import rolling
from bot.game.rolls.rolling import HISTORY_DAYS, LINES_LIMIT, Recent, Request, Thrown
from bot.interactions.cards import DONE, Card, button, menu, pager, send
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import (
    CONTENT_LIMIT,
    DESCRIPTION_LIMIT,
    MENU_LIMIT,
    clip,
    code_block,
    paginate,
    plain,
    size,
)
from bot.interactions.transactions import write
from dice.fairness import ENOUGH_DICE, FaceCounts
from dice.grid import align
from dice.notation import Expression
from dice.notation.rendering import outcome_lines
from dice.wording import counted
from storage.records.rolls import Roll, Visibility

# The characters of each roll's heading and small print, as room runs out.
_WIDTHS = (600, 300, 80, 30, 12)
_TOTAL = re.compile(r"^\S+|natural \d+$")
_STRUCK = re.compile(r"\[([^]]*)]")
_BAR = 10


async def post_roll(
    interaction: Interaction, character_id: int, text: str, label: str = ""
) -> None:
    """Roll text for a character that the member may change, and answer with a new message."""
    thrown = await write(interaction, rolling.roll_for, character_id, Request(text, label))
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
    closing += [f"-# {plain(note)}" for note in thrown.notes]
    for width in _WIDTHS:
        told = (
            _told(r.expression, one, width) for r, one in zip(thrown.results, lines, strict=True)
        )
        text = opening + "\n".join([*told, *closing])
        if size(text) <= CONTENT_LIMIT:
            break
    else:
        text = opening + "\n".join([*chain(*lines), *closing])
    again_id = custom_id("roll-again", *thrown.key) if thrown.key else again_id
    row = [button("Roll again", again_id)] if again_id else []
    return Card(text, rows=[row], private=thrown.visibility is not Visibility.PUBLIC, post=post)


def _told(expression: Expression, lines: Sequence[str], width: int) -> str:
    heading = clip(expression.text, width)
    if expression.label:
        heading = f"{clip(expression.label, width // 2)}: {heading}"
    # The small print is there to be checked, not to compete with the total.
    read = expression.values if expression.is_plain else [f"Read as {expression.reading}."]
    small = plain(clip(" · ".join([*expression.dice_names, *read]), width))
    cautions = (f"⚠️ {plain(clip(caution, width))}" for caution in expression.cautions)
    return "\n".join([plain(heading), *lines, *[f"-# {small}"] * bool(small), *cautions])


def _marked(line: str) -> str:
    """An outcome's line in Markdown. It holds no text of the user's."""
    return _STRUCK.sub(r"~~\1~~", _TOTAL.sub(r"**\g<0>**", line))


def recent_card(recent: Recent, player_id: int | None) -> Card:
    whose = f" by <@{player_id}>" if player_id else ""
    lines = [roll_line(roll) for roll in recent.rolls] or [f"None{whose} yet. Try `/roll 2d6`."]
    embeds = [
        discord.Embed(description=page, colour=DONE) for page in paginate(lines, DESCRIPTION_LIMIT)
    ]
    embeds[0].title = "Recent rolls here"
    embeds[-1].set_footer(text=f"Newest first. Rolls are kept for {HISTORY_DAYS} days.")
    ids = [custom_id("rolls", player_id or 0, recent.number + step) for step in (-1, 1)]
    rows = [
        pager(*ids, number=recent.number, more=recent.more),
        [button("Are the dice fair?", custom_id("faces", player_id or 0))],
    ]
    return Card(embeds=embeds, rows=rows, private=True)


def faces_card(faces: Mapping[int, Counter[int]], player_id: int | None, sides: int | None) -> Card:
    counted_dice = sorted((FaceCounts(*item) for item in faces.items()), key=lambda one: -one.count)
    whose = f"<@{player_id}>" if player_id else "this server"
    shown = next((counts for counts in counted_dice if sides in (None, counts.sides)), None)
    if shown:
        title = f"The d{shown.sides} against a fair one"
        body = f"{counted(shown.count, 'die', 'dice')} rolled by {whose}.\n"
        body += f"{code_block(_table(shown))}\n{_verdict(shown)}"
    else:
        title, body = (
            "Are the dice fair?",
            f"No {f'd{sides}' if sides else 'dice'} yet from {whose}.",
        )
    embed = discord.Embed(title=title, description=body, colour=DONE)
    embed.set_footer(text=f"The last {HISTORY_DAYS} days' rolls that you may see")
    commonest = counted_dice[:MENU_LIMIT]
    others = [(f"d{t.sides} ({t.count:,})", str(t.sides)) for t in commonest if t is not shown]
    rows = [
        [menu("Another die", custom_id("die", player_id or 0), others)] if others else [],
        [button("Recent rolls", custom_id("rolls", player_id or 0, 0))],
    ]
    return Card(embeds=[embed], rows=rows, private=True)


def channels_seen(interaction: Interaction) -> set[int]:
    """The channels and threads that this member can read.

    Who is in a private thread is not known, so those are left out.
    """
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return set()
    seen = {one.id for one in guild.channels if one.permissions_for(member).view_channel}
    return seen | {t.id for t in guild.threads if t.parent_id in seen and not t.is_private()}


def channels_closed(interaction: Interaction) -> set[int]:
    """The channels and threads that this member is known to be shut out of.

    A channel that is hidden from the bot arrives as if it were closed to all, so it is not known.
    """
    guild, member = interaction.guild, interaction.user
    if guild is None or not isinstance(member, discord.Member):
        return set()
    known = (one for one in guild.channels if one.permissions_for(guild.me).view_channel)
    closed = {one.id for one in known if not one.permissions_for(member).view_channel}
    return closed | {thread.id for thread in guild.threads if thread.parent_id in closed}


def roll_line(roll: Roll) -> str:
    hidden = "" if roll.visibility is Visibility.PUBLIC else f" ({roll.visibility})"
    who = f"**{plain(roll.player_name)}**"
    if roll.character_name:
        who += f" as {plain(clip(roll.character_name, 24))}"
    request = ": ".join(clip(part, 40) for part in roll.request.rsplit(": ", 1))
    if "; " in roll.request:
        request = clip(roll.request, 80)
    told = f"{plain(request)} → {plain(roll.words)}" if roll.words else "*For referees only.*"
    return f"{who} <t:{roll.at}:R>{hidden}\n{told}"


def _table(counts: FaceCounts) -> str:
    bands = counts.bands()
    most = max(band.seen for band in bands)
    rows = [
        (str(b.low) if b.low == b.high else f"{b.low}-{b.high}", str(b.seen), f"{b.fair:.1f}")
        for b in bands
    ]
    header, *lines = align([("Face", "Seen", "Fair"), *rows]).split("\n")
    bars = ("#" * round(_BAR * band.seen / most) for band in bands)
    return "\n".join([header, *(f"{line} {bar}" for line, bar in zip(lines, bars, strict=True))])


def _verdict(counts: FaceCounts) -> str:
    words = f"The average is **{counts.mean:.2f}**; a fair die's is {counts.fair_mean:.2f}."
    if counts.count < ENOUGH_DICE:
        return f"{words} That is too few dice to judge by."
    low, high = counts.usual_means
    words += f" Over this many, 19 times in 20 it falls from {low:.2f} to {high:.2f}"
    if low <= counts.mean <= high:
        return f"{words}, so this is **ordinary**."
    return f"{words}, so this is an **unusually {'low' if counts.mean < low else 'high'}** run."
