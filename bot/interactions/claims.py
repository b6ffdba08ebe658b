"""Letting one interaction at a time do what no transaction covers, such as posting a message.

One process serves all of a server's interactions, so a claim need not be stored.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.interactions.services import Interaction
from dice.errors import Refusal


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
    """Refuse a press on a message that takes one answer, while another is being carried out."""
    assert interaction.message
    with claim(interaction, "message", interaction.message.id) as free:
        if not free:
            raise Refusal("That was answered a moment ago, so this second answer was not taken.")
        yield
