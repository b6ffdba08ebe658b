"""What a test of boards looks for."""

import re

from bot.interactions.text import size
from tests.harness.records import query


def upp_of(sheet):
    return re.search(r"UPP (\w{6})", sheet.text)[1]


def latest(member, where=None):
    """The last message that the member can see in the channel."""
    channel = where or member.server.channel
    return member.server.club.message(channel.id, channel.history(viewer=member.actor)[-1].id)


def alter(club, *statements):
    """Change the records as another release, or a command that is tested elsewhere, would."""
    for statement in statements:
        query(club.location, statement)


def crowd(table, count):
    """Players with the names that grow most when escaped."""
    return [table.join(f"{'*_' * 14}{number:04}") for number in range(count)]


def fits(message):
    embeds = message.raw.embeds
    texts = [text for e in embeds for text in (e.title, e.description, e.footer.text) if text]
    return sum(map(size, texts)) <= 6000 and all(size(e.description) <= 4096 for e in embeds)
