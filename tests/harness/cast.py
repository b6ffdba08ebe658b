"""Characters and campaigns that a test needs but is not about."""

from pathlib import Path

import discord

from tests.harness import taps
from tests.harness.records import query

LANTERN_WATCH = (Path(__file__).parents[1] / "cases/games/lantern-watch.toml").read_text("utf-8")
SCORES = {
    "traveller": "777777",
    "matrix": "12 12 12 12 12 12",
    "classic": "12 12 12 12 12 12",
    "rifts": "10 10 10 10 10 10 10 10",
    "exp": "10 10 10 10 10 10 10 500 30",
}


async def enter(member, ruleset, name="Kell", scores=None, **options):
    return await member.slash(
        "character enter", ruleset=ruleset, scores=scores or SCORES[ruleset], name=name, **options
    )


async def notes(member):
    """The notes on the member's active character, from its sheet."""
    page = await member.press(await member.slash("character show"), "Traits")
    return page.text.partition("Notes\n")[2].rpartition("\n")[0]


def hide(club, name):
    """Make a hidden NPC of a character, whose scores are then known."""
    query(
        club.location,
        "UPDATE characters SET npc = TRUE, hidden = TRUE WHERE name = :name",
        name=name,
    )


async def second_campaign(table):
    """The channel of a campaign called Reft, and a member who referees only that."""
    channel, referee = table.guild.create_text_channel("reft"), table.join("Other Ref")
    await taps.new_campaign(table.referee, "Reft", where=channel)
    await taps.add_referee(table.referee, referee, where=channel)
    return channel, referee


async def notices_page(referee, where=None):
    return await referee.press(await referee.slash("campaign", where=where), "Notices")


async def turn_notices_on(referee, where=None):
    return await referee.press(await notices_page(referee, where), "Turn on")


def private_channel(server, *readers, name="screen"):
    """A channel that only the bot and these roles or members can read."""
    allow, deny = (discord.PermissionOverwrite(view_channel=one) for one in (True, False))
    readers = [server.club.bot.user, *(getattr(one, "actor", one) for one in readers)]
    overwrites = {server.guild.default_role: deny} | dict.fromkeys(readers, allow)
    return server.guild.create_text_channel(name, overwrites=overwrites)


async def manage_panel(member, name=None, **options):
    """The Manage panel of the character that `/character show` finds."""
    named = {"name": name} if name else {}
    sheet = await member.slash("character show", private=True, **named, **options)
    return await member.press(sheet, "Manage")


async def manage(member, name, label, **options):
    """Tap an entry of a character's Manage panel. With no name, it is the active character's."""
    return await member.press(await manage_panel(member, name, **options), label)


async def rename(member, to, name=None, **options):
    return await member.submit(await manage(member, name, "Rename", **options), to)


async def add_note(member, line, name=None):
    form = await manage(member, name, "Notes")
    return await member.submit(form, f"{form.shown.get('text', '')}\n{line}".strip())


async def edit_score(member, attribute, score, reason, name=None, **options):
    form = await manage(member, name, "Edit a score", **options)
    return await member.fill(form, attribute=attribute, score=str(score), reason=reason)


async def retire(member, name=None):
    return await manage(member, name, "Retire")


async def restore(member, name):
    return await manage(member, name, "Restore")


async def give(member, to, name=None):
    return await member.choose(await manage(member, name, "Transfer"), "The new owner", to)


async def make_active(member, name):
    panel = await manage_panel(member, name)
    return await member.press(panel, "Keep active" if "Keep active" in panel else "Play this one")


async def active(member):
    """The name of a member's active character."""
    return (await member.slash("character show")).raw.embeds[0].title


async def reveal(table, name):
    """Reveal a hidden NPC. Returns the posted sheet."""
    question = await table.referee.slash("character reveal", name=name)
    return await table.referee.press(question, "Reveal it")


def answer_to(member):
    """The latest message that only this member sees."""
    channel = member.server.channel
    private = [one for one in channel.history(viewer=member.actor) if one.flags.ephemeral]
    return member.server.club.message(channel.id, private[-1].id)


async def add_table(referee, name, rows, **fields):
    return await referee.fill(await referee.slash("table", name=name), rows=rows, **fields)


async def open_to_players(referee, shown):
    return await referee.press(shown, "Open to players")


async def add_game(referee, text=LANTERN_WATCH, where=None):
    return await referee.slash("game add", file=("game.toml", text.encode()), where=where)
