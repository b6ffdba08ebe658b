"""Letting one interaction at a time do what no transaction covers, such as posting a message.

One process serves all of a server's interactions, so a claim need not be stored.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.interactions.services import Interaction
from dice.errors import Refusal

MOST_ANSWERED = 5000


@contextmanager
def claim(interaction: Interaction, kind: str, number: int) -> Iterator[bool]:
    """Whether this interaction has the thing to itself. It does not wait for one that has."""
    claims, key = interaction.client.claims, (interaction.guild_id, kind, number)
    if key in claims:
        yield False
        return
    claims.add(key)
    try:
        yield True
    finally:
        claims.remove(key)


@contextmanager
def only_answer(interaction: Interaction) -> Iterator[None]:
    """Refuse a press on a message that takes one answer, once another is under way or done.

    A screen shows the buttons for a moment after the edit that takes them away.
    """
    assert interaction.message
    answered, message_id = interaction.client.answered, interaction.message.id
    with claim(interaction, "message", message_id) as free:
        if not free or message_id in answered:
            raise Refusal("That was answered a moment ago, so this tap did nothing.")
        yield
        answered[message_id] = True
