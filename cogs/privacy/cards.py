"""What is stored about a player, and the questions before erasing, in words."""

from dataclasses import astuple

import discord
from discord import ButtonStyle

from bot.game.privacy import TRACE_DAYS, Holding, ServerHolding
from bot.game.rolls.history import HISTORY_DAYS
from bot.host.housekeeping import GRACE_DAYS
from bot.interactions.cards import DONE, OPEN, Card, button
from bot.interactions.routes import custom_id
from cogs.notices import pings_button
from dice.wording import counted
from storage.sqlite.backups import KEPT_DAYS

_TRACE = (
    f"Erasing gives no attempts back: for {TRACE_DAYS} days, a count of your attempts and the "
    "boards you rolled at stays under a keyed hash, without your name or id."
)
_RESTORES = " A hash of your id stays, so that the erasure can be made again after a restore."
_LINGERS = (
    "\n\nThe bot can no longer read what is erased, but it can stay in the database server's files "
    "and logs until they are written over."
)
_STORED = f"""\
- Your Discord id, and the name you last rolled under.
- Your characters, with their traits, notes, dice and changes.
- Every attempt at a character, and your seats at boards.
- Your `/roll` history, for {HISTORY_DAYS} days.
- That you are playing tonight or turned pings off, if so.

The bot reads no messages, but for one that is given to **Roll this**. \
A server's data is erased {GRACE_DAYS} days after it removes the bot, \
if the bot is online then."""


def privacy_card(
    held: Holding,
    *,
    everywhere: bool,
    daily_backups: int,
    quiet: bool,
    lingers: bool,
    manages_server: bool,
) -> Card:
    embed = discord.Embed(title="What Rollwright stores", description=_STORED, colour=DONE)
    embed.add_field(name=_where(everywhere).capitalize(), value=_held(held), inline=False)
    embed.add_field(name="Erasing", value=_TRACE + (_LINGERS if lingers else ""), inline=False)
    embed.add_field(name="Backups", value=_in_backups(daily_backups) + _RESTORES, inline=False)
    if not everywhere:
        embed.set_footer(text="For all servers at once, use /privacy in a direct message.")
    row = [
        button("Export my data", custom_id("my-data")),
        button("Erase my data", custom_id("erase")),
    ]
    rows = [row, [pings_button(quiet=quiet)]]
    if manages_server:
        rows.append([button("Erase everyone's data", custom_id("erase-server"))])
    return Card(embeds=[embed], rows=rows, private=True)


def erase_card(held: Holding, asked_at: int, *, everywhere: bool) -> Card:
    words = (
        f"{_held(held)} All of it goes, and **cannot be brought back**. Messages already "
        f"posted stay, and so do NPCs that you made.{_posts(held.posts, 'This ends')}\n\n{_TRACE}"
    )
    embed = discord.Embed(
        title=f"Erase your data {_where(everywhere)}?", description=words, colour=OPEN
    )
    row = [
        button("Keep it", custom_id("privacy"), ButtonStyle.primary),
        button(
            "Erase it all",
            custom_id("erased-at", asked_at, counts_in_button(held)),
            ButtonStyle.danger,
        ),
    ]
    return Card(embeds=[embed], rows=[row], private=True)


def counts_in_button(held: Holding) -> str:
    """The figures that a confirmation gives, as its button carries them."""
    return ":".join(map(str, astuple(held)))


def erased_card(*, everywhere: bool, posts: int) -> Card:
    words = f"Your data {_where(everywhere)} is erased.{_posts(posts, 'That ended')}"
    return Card(f"{words}\n\n{_TRACE}", private=True)


def erase_server_card(held: ServerHolding, asked_at: int) -> Card:
    words = (
        "All that the bot stores for this server goes, and **cannot be brought back**:\n"
        f"- **{counted(held.characters, 'character')}**: every player's, and the NPCs\n"
        f"- **{counted(held.campaigns, 'campaign')}**, with house rules and referees\n"
        "- All attempts, boards and rolls\n\n"
        "Messages already posted stay, and so does the bot. An export holds the characters with "
        "their logs, and `/character import` reads it."
    )
    title = "Erase everyone's data in this server?"
    erased = custom_id("server-erased", asked_at, *astuple(held))
    rows = [
        [button("Export the characters", custom_id("export-server"))] if held.characters else [],
        [button("Erase it for everyone", erased, ButtonStyle.danger)],
        [button("Keep it", custom_id("privacy"), ButtonStyle.primary)],
    ]
    embed = discord.Embed(title=title, description=words, colour=OPEN)
    return Card(embeds=[embed], rows=rows, private=True)


def _posts(count: int, ends: str) -> str:
    if not count:
        return ""
    return (
        f"\n\n{ends} your post as a **named referee** of {counted(count, 'campaign')}. "
        "A member with Manage Server can appoint you again in `/campaign`."
    )


def _in_backups(daily: int) -> str:
    if not daily:
        return "Erased data stays in any backup that the host has made, until they delete it."
    return (
        f"Erased data stays in the bot's daily backups for up to {daily + 1} days, not counting "
        f"days when it makes none, in a copy from before an upgrade or a restore for {KEPT_DAYS} "
        "days, and in the host's own until they delete them."
    )


def _where(everywhere: bool) -> str:
    return "in all servers" if everywhere else "in this server"


def _held(held: Holding) -> str:
    characters, drafts = counted(held.characters, "character"), counted(held.drafts, "draft")
    return f"You have {characters}, {drafts} on record and {counted(held.rolls, 'roll')}."
