"""A channel's recent rolls, and the faces against fair dice."""

from collections import Counter
from collections.abc import Mapping

import discord

from bot.game.rolls.history import HISTORY_DAYS, Recent
from bot.interactions.cards import DONE, Card, button, menu, pager
from bot.interactions.routes import custom_id
from bot.interactions.text import (
    DESCRIPTION_LIMIT,
    MENU_LIMIT,
    clip,
    code_block,
    paginate,
    plain,
)
from dice.fairness import ENOUGH_DICE, FaceCounts
from dice.formatting import align
from dice.wording import counted
from storage.records.rolls import Roll, Visibility

_BAR = 10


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
    words += f" Fair dice average {low:.2f} to {high:.2f} over this many, 19 times in 20"
    if low <= counts.mean <= high:
        return f"{words}, so this is **ordinary**."
    return f"{words}, so this is an **unusually {'low' if counts.mean < low else 'high'}** run."
