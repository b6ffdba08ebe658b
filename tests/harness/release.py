"""The server in which every release's fixtures were made, with the ids that they hold."""

import shutil

from tests.harness.club import Member, Server

GUILD_ID = 900_000_000_000_000_000


def release_table(club):
    table, users = Server(club, "The Release", GUILD_ID), club.env.backend.users

    def pinned(name, number, *roles):
        handle = club.env.create_user(name)
        user = users.pop(handle.id)
        user.id = GUILD_ID + number
        users[user.id] = user
        return Member(table, table.guild.add_member(handle, roles=roles))

    table.referee = pinned("Ref", 1, table.guild.roles["Mods"])
    table.ada, table.bram, table.cleo = pinned("Ada", 2), pinned("Bram", 3), pinned("Cleo", 4)
    table.dev = pinned("Dev", 5)
    return table


async def reopen(club, release):
    """Restart the bot on a copy of the database in a release's folder."""
    club.location = club.location.with_name("released.db")
    shutil.copy(release / "rollwright.db", club.location)
    await club.restart()


async def export(member, **options):
    message = await member.slash("character export", **options)
    (file,) = message.raw.attachments
    return await file.read()
