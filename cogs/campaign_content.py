"""A campaign's tables and named changes as messages. All are private."""

import io
import re
from dataclasses import replace
from itertools import accumulate, groupby

import discord
from discord import ButtonStyle

from bot.game.tables.finding import Found, Listing
from bot.game.tables.saving import Stored
from bot.interactions.cards import DONE, OPEN, Card, button, menu, pager
from bot.interactions.routes import custom_id
from bot.interactions.text import MENU_LIMIT, clip, plain
from dice.character.setting.named_changes import own_parts
from dice.games.campaign_content import Kind
from dice.games.tables import numbers_of
from dice.wording import counted

_SECRET = "🔒"
# What a phone shows beside the buttons.
_PAGE, _LINE = 560, 40
_HOW_TO_ADD = (
    "`/table` with a `name` adds a table. `/set` with `save` adds a named change, such as a "
    "monster or a kit."
)


def list_card(listing: Listing, number: int) -> Card:
    campaign_id, every = listing.campaign_id, listing.entries
    if not every:
        opened = "The referee has opened no table or named change to players."
        return Card(
            f"Nothing here yet. {_HOW_TO_ADD}" if listing.referees else opened, private=True
        )
    number = min(max(number, 0), (len(every) - 1) // MENU_LIMIT)
    shown, embed = every[number * MENU_LIMIT :][:MENU_LIMIT], discord.Embed(colour=OPEN)
    parts = []
    for kind, title in (
        (Kind.TABLE, "Tables, for /roll"),
        (Kind.CHANGE, "Named changes, for /set"),
    ):
        names = [
            plain(one.name) + f"\xa0{_SECRET}" * (not one.open) for one in shown if one.kind is kind
        ]
        parts += [f"**{title}**\n{' · '.join(names)}"] * bool(names)
    embed.description = "\n\n".join(parts)
    embed.set_footer(text=f"{_SECRET} Referees only" * any(not one.open for one in shown) or None)
    options = [(f"{one.name} · {one.kind.noun}", f"{one.kind}:{one.name}") for one in shown]
    ids = (custom_id("tables", campaign_id, number + step) for step in (-1, 1))
    rows = [
        [menu("Show one", custom_id("table-picked", campaign_id), options)],
        pager(*ids, number=number, more=len(every) > (number + 1) * MENU_LIMIT),
    ]
    return Card(_HOW_TO_ADD * listing.referees, [embed], rows, private=True)


def saved_card(found: Found, number: int = 0) -> Card:
    """One page of a table or named change, with a referee's buttons."""
    saved = found.saved
    assert saved
    value, ids = saved.value, (found.campaign_id, saved.kind)
    about = ["Open to players" if saved.open else f"{_SECRET} Referees only"]
    if isinstance(value, str):
        lines = own_parts(value)
    else:
        about[:0] = value.roll, counted(len(value.rows.rows), "row")
        numbered = zip(numbers_of(value), value.rows.rows, strict=True)
        lines = [f"{numbers}\t{row.shown}" for numbers, (*_, row) in numbered]
    ends = accumulate(max(len(line), _LINE) for line in lines)
    runs = groupby(zip(ends, lines, strict=True), lambda pair: (pair[0] - 1) // _PAGE)
    pages = ["\n".join(clip(line, _PAGE) for _, line in run) for _, run in runs] or ["Nothing."]
    number = min(max(number, 0), len(pages) - 1)
    text = re.sub(r"(?m)^(.*)\t", r"**\1** ", plain(pages[number]))
    embed = discord.Embed(title=plain(saved.name), description=text, colour=DONE)
    about += [f"Page {number + 1} of {len(pages)}"] * (len(pages) > 1)
    embed.set_footer(text=" · ".join(about))
    turns = (custom_id("table", *ids, number + step, saved.name) for step in (-1, 1))
    harmless, final = [button("List all", custom_id("tables", found.campaign_id, 0))], []
    if found.referees:
        harmless.insert(0, button("Edit", custom_id("table-edit", *ids, saved.name)))
        if gains := found.with_gains:
            is_money = all(row.changes.startswith("Cr+") for *_, row in gains.rows.rows)
            action = custom_id("table-gains", found.campaign_id, saved.name)
            label = f"Rows are {'credits' if is_money else 'skills'}"
            harmless.append(button(label, action, final=True))
        opening = custom_id("table-open", *ids, int(not saved.open), saved.name)
        # In one row, which moves away from a second tap: what players have read stays read.
        final = [
            button("Make secret" if saved.open else "Open to players", opening),
            button("Remove", custom_id("table-remove", *ids, saved.name), ButtonStyle.danger),
        ]
    rows = [pager(*turns, number=number, more=number + 1 < len(pages)), harmless, final]
    return Card(embeds=[embed], rows=rows, private=True)


def stored_card(stored: Stored) -> Card:
    """What was just saved, how to use it, and what it has replaced unseen."""
    name, old = stored.found.name, stored.replaced
    use = f"`/roll {name}` rolls it."
    if stored.found.kind is Kind.CHANGE:
        use = f"`/set {name}` makes these changes."
    if stored.is_monster:
        use = f"`/game npc template:{name}` makes NPCs from it."
    lines = [f"Saved. {use}", *(f"⚠️ {plain(clip(note, 400))}" for note in stored.notes)]
    lines += ["It replaces the one in this file."] * bool(old)
    card = saved_card(stored.found)
    return replace(
        card,
        content="\n".join(lines),
        files=[_file(name, old)] if old else (),
    )


def too_long_card(name: str, text: str) -> Card:
    words = f"**{plain(name)}** is too long for a form. Edit this file, and give it to `/table`."
    return Card(words, files=[_file(name, text)], private=True)


def removed_card(name: str, text: str) -> Card:
    words = f"Removed **{plain(name)}**. This file has what it held."
    return Card(words, files=[_file(name, text)], private=True)


def _file(name: str, text: str) -> discord.File:
    return discord.File(io.BytesIO(text.encode()), f"{name.replace('/', ' ')}.txt")
