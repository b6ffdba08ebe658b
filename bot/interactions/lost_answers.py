"""Answers that Discord failed to take after their command was carried out.

All that the player saw is "The application did not respond", so they send the command again.
That must not roll a second character or deal a hit twice: they get the lost answer instead.
If they do anything else first, the lost answer follows privately.
"""

from dataclasses import dataclass, replace
from typing import Any

import discord
from cachetools import TLRUCache

from bot.interactions.cards import Card
from bot.interactions.text import CONTENT_LIMIT, clip

MOST_STORED = 1000
STORED_SECONDS = 15 * 60


@dataclass(frozen=True)
class Lost:
    """An answer that never arrived, with the command and options that asked for it."""

    card: Card
    command: str
    request: object
    at: float

    def is_asked_again(self, interaction: discord.Interaction[Any]) -> bool:
        return self.request == _request(interaction)

    def retold(self) -> Card:
        """The answer with a note that it was lost, where the note fits."""
        note = f"Discord lost this answer to `/{self.command}`. It was carried out once."
        content = f"{self.card.content}\n-# {note}".strip()
        fits = clip(content, CONTENT_LIMIT) == content
        return replace(self.card, content=content if fits else self.card.content, files=())


class LostAnswers:
    """The latest lost answer of each player in each server. A restart forgets them."""

    def __init__(self) -> None:
        self._lost: TLRUCache[tuple[int | None, int], Lost] = TLRUCache(
            MOST_STORED, ttu=lambda _key, lost, _time: lost.at + STORED_SECONDS, timer=_now
        )

    def note(self, interaction: discord.Interaction[Any], card: Card) -> None:
        """Store the card as the lost answer to this slash command."""
        # A button needs none of this: pressed again, it shows how things stand.
        if interaction.type is discord.InteractionType.application_command and interaction.command:
            name = interaction.command.qualified_name
            self.store(interaction, Lost(card, name, _request(interaction), _now()))

    def store(self, interaction: discord.Interaction[Any], lost: Lost) -> None:
        self._lost[interaction.guild_id, interaction.user.id] = lost

    def take(self, interaction: discord.Interaction[Any]) -> Lost | None:
        """Remove and return this player's lost answer, unless it has expired."""
        key = interaction.guild_id, interaction.user.id
        # Nearly always there is none, and only `pop` would read the clock to find that out.
        return self._lost.pop(key, None) if key in self._lost else None


def _request(interaction: discord.Interaction[Any]) -> object:
    data: dict[str, Any] = dict(interaction.data or {})
    # A file that is attached again gets a new id.
    attached = data.get("resolved", {}).get("attachments", {})
    files = {key: (file["filename"], file["size"]) for key, file in attached.items()}

    def options(node: dict[str, Any]) -> dict[str, object]:
        """The options by name, since they arrive in the order in which they were typed."""
        return {
            one["name"]: files.get(one["value"], one["value"]) if "value" in one else options(one)
            for one in node.get("options", ())
        }

    return interaction.type, interaction.channel_id, data.get("name"), options(data)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
