"""Shared sets as a player sees them: their own, and those from which they take one."""

import discord
from discord import ButtonStyle

from bot.game.group.group_roll import OwnSet, SetsOnOffer
from bot.interactions.cards import DONE, OPEN, ROW_LIMIT, Card, button, in_rows, menu
from bot.interactions.controls import Row
from bot.interactions.roster import Detail, roster_embeds, short_name
from bot.interactions.routes import custom_id
from bot.interactions.text import MENU_LIMIT, clip, dice_lines, last_lines, plain
from storage.records.shared_sets import SharedSet

# Two names fit across a phone, and final buttons leave a row free to stay clear of the last tap.
_ACROSS, _MOST_BUTTONS = 2, 8
_SCORES_LIMIT, _DICE_LIMIT = 300, 2400


def set_words(rolled: SharedSet, detail: Detail) -> str:
    if detail < Detail.BRIEF:
        return f"total {rolled.total}"
    return f"{plain(clip(rolled.scores, _SCORES_LIMIT))} · total\N{NO-BREAK SPACE}{rolled.total}"


def set_line(rolled: SharedSet, detail: Detail) -> str:
    who = short_name(rolled.player_name, detail)
    if detail is Detail.FULL:
        note = " · *rolled by the referee*" if rolled.by_referee else ""
        return f"🔹 **{who}** · {set_words(rolled, detail)}{note}"
    return f"🔹 {who} · {set_words(rolled, detail)}{' †' * rolled.by_referee}"


def own_set_card(own: OwnSet) -> Card:
    parts = [
        f"**{set_words(own.rolled, Detail.FULL)}**",
        last_lines(dice_lines(own.log), _DICE_LIMIT),
        "Once the referee closes the rolling, tap **Take a set** on the board. "
        "You may take anyone's.",
    ]
    embed = discord.Embed(title="Your set", description="\n\n".join(parts), colour=DONE)
    return Card(embeds=[embed], private=True)


def offer_of_sets_card(offer: SetsOnOffer) -> Card:
    embeds = roster_embeds(
        "Take a set",
        ["Others may take the same one. Your pick is final."],
        lambda detail: [set_line(one, detail) for one in offer.sets],
        [],
        "The highest total is first",
        OPEN,
    )
    return Card(embeds=embeds, rows=_picks(offer), private=True)


def _picks(offer: SetsOnOffer) -> list[Row]:
    if len(offer.sets) <= _MOST_BUTTONS:
        keys = [
            button(
                f"{clip(one.player_name, 14)} · {one.total}",
                custom_id("take-set", offer.board_id, one.id),
                ButtonStyle.primary,
                final=True,
            )
            for one in offer.sets
        ]
        return in_rows(keys, _ACROSS)
    rows: list[Row] = []
    for at in range(0, len(offer.sets), MENU_LIMIT)[:ROW_LIMIT]:
        page = offer.sets[at : at + MENU_LIMIT]
        options = [
            (f"{clip(one.player_name, 20)} · {one.total} · {one.scores}", str(one.id))
            for one in page
        ]
        totals = f"Totals {page[0].total} to {page[-1].total}"
        rows.append([menu(totals, custom_id("pick-set", offer.board_id, at), options)])
    return rows
