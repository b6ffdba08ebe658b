"""What must hold of a server's messages at any step: they agree with one another."""

import json
import re

from discord import MessageFlags

from bot.interactions.routes import custom_id
from storage.records import erased_counts
from storage.records.boards import FOLLOWING_SECONDS, MOST_FOLLOWING
from tests.harness.records import query
from tests.walk.endings import exported

_SHEET = re.compile(r"rw1:sheet:(\d+):(\w+)")
_TRAITS = re.compile(r"rw1:change:\d+:traits:(\d+)")
_PROVENANCE = re.compile(
    r"^.* · #\d+|(?<= · )(?:\w+ by|from|attempt|replaces|edited|dead|retired|follower|NPC)\b[^·]*?"
    r"(?= · |$)"
)
_PRIMARY = 1


async def views_of_the_party(place, channel, now):
    """The party's export, /party, /fight and the latest boards name the same characters."""
    referee, here = place.server.referee, {"guild": place.id, "now": now}

    def ids(sql):
        return {one for (one,) in query(referee.server.club.location, sql, **here)}

    fight = await referee.slash("fight", where=channel)
    here["campaign"] = int(fight.id_of("Refresh").split(":")[2])
    ours = "guild_id = :guild AND campaign_id = :campaign"
    party = await _in_menus(referee, await referee.slash("party", where=channel), "Open a sheet")
    added, out = (
        ids(f"SELECT character_id FROM fighters WHERE {ours} AND {side}")
        for side in ("fights", "NOT fights")
    )
    fighting = await _in_menus(referee, fight, "Hit or heal")
    if "End turn" in fight.buttons:
        await _order_is_current(place, channel, here)
    else:
        assert fighting - added == party - added - out, f"/fight has {fighting}, not {party}"

    tonight = ids(f"SELECT player_id FROM attendees WHERE {ours} AND ends_at > :now")
    files = await exported(place.server, "json", "party", channel)
    whole = {c["id"]: int(c["owner"]["id"]) for _, f in files for c in json.loads(f)["characters"]}
    present = {one for one, player in whole.items() if player in tonight or not tonight}
    assert party == present, f"/party has {party}, and the export {present}"

    latest = (
        f"SELECT id FROM boards WHERE {ours} AND message_id IS NOT NULL "
        f"AND created_at > :now - {FOLLOWING_SECONDS} ORDER BY id DESC LIMIT {MOST_FOLLOWING}"
    )
    for here["board"] in ids(latest):
        turns = "FROM check_turns WHERE guild_id = :guild AND board_id = :board AND player_id <> 0"
        waiting = ids(f"SELECT character_id {turns} AND total IS NULL") - {None}
        begun = ids(f"SELECT player_id {turns} AND total IS NOT NULL")
        is_open = "board_id = :board AND board_id IN (SELECT id FROM boards WHERE "
        is_open += "guild_id = :guild AND NOT closed {})"
        if ids(f"SELECT 1 FROM checks WHERE guild_id = :guild AND {is_open.format('')}"):
            assert waiting <= whole.keys(), f"A check waits for {waiting} of {whole}"
        follows = is_open.format("AND for_tonight") + " AND (open_to = 'tonight') = :named"
        here["named"] = bool(tonight)
        if ids(f"SELECT 1 FROM checks WHERE guild_id = :guild AND {follows}"):
            begun |= await _erased_after_rolling(place, here["board"], whole.values())
            due = {one for one in party if whole[one] not in begun}
            assert due <= waiting, f"A check waits for {waiting}, and not all of {due}"


async def _order_is_current(place, channel, here):
    """The public order is as a player's private copy, where there is a player who is no referee."""
    club = place.server.club
    ((channel_id, message_id),) = query(
        club.location,
        "SELECT channel_id, message_id FROM boards WHERE guild_id = :guild AND id IN (SELECT "
        "board_id FROM fights WHERE guild_id = :guild AND campaign_id = :campaign AND running)",
        **here,
    )
    if place.server.bram.actor in place.members:
        copy = await place.server.bram.slash("fight", where=channel)
        posted = club.message(channel_id, message_id)
        assert "Order" in copy.buttons or copy.text == posted.text, f"Out of date: {posted}"


async def _erased_after_rolling(place, board_id, players):
    seat = erased_counts.seat_at(board_id)
    return await place.server.club.bot.database.read(
        place.id, lambda to: {one for one in players if erased_counts.count(to, one, seat)}
    )


async def latest_sheets(place):
    """Each character's latest public sheet is as one that is asked for now."""
    club, referee, latest = place.server.club, place.server.referee, {}
    every = (club.env.backend.messages.get(one.id, {}).values() for one in place.channels)
    for stored in sorted((one for some in every for one in some), key=lambda one: one.id):
        found = _SHEET.search(json.dumps(stored.components))
        if found and not stored.flags & MessageFlags.ephemeral.flag:
            latest[int(found[1])] = club.message(stored.channel_id, stored.id)
    for character_id, posted in latest.items():
        fresh = await referee.slash("character show", name=f"#{character_id}", private=True)
        # What is left of a deleted character's sheets are older copies.
        if not fresh.raw.embeds:
            continue
        await referee.press_id(fresh, _button_for(character_id, posted))
        assert _seen(posted) == _seen(fresh), f"A sheet is out of date: {posted}, not {fresh}"


async def _in_menus(member, message, placeholder):
    found = set()
    while True:
        menus = (one for one in message.controls if one.get("placeholder") == placeholder)
        found |= {int(option["value"]) for menu in menus for option in menu["options"]}
        if "Next" not in message.buttons:
            return found
        await member.press(message, "Next")


def _button_for(character_id, sheet):
    """The id of the button that leads to the page which a sheet is on."""
    if traits := _TRAITS.search(json.dumps(sheet.controls)):
        return custom_id("traits", character_id, traits[1])
    tabs = (
        _SHEET.search(one["custom_id"]) for one in sheet.controls if one.get("style") == _PRIMARY
    )
    return next((tab[0] for tab in tabs if tab), custom_id("sheet", character_id, "new"))


def _seen(sheet):
    """A sheet, less what is no part of its character: its campaign's name and its percentile."""
    [embed] = sheet.raw.embeds
    fields = [(one.name, one.value) for one in embed.fields if one.name != "How it compares"]
    told = _PROVENANCE.findall(embed.footer.text)
    menus = [one["options"] for one in sheet.controls if "options" in one]
    return embed.author.name, embed.title, embed.description, embed.colour, fields, told, menus
