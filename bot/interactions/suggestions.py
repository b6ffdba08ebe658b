"""The suggestions lately offered, by their labels.

After a paste, or on iOS after editing another option, Discord sends a suggestion's label in
place of its value. Every option with an autocomplete therefore takes its labels back.
"""

from collections.abc import Iterable
from typing import Any

import discord
from cachetools import TTLCache
from discord import app_commands

from bot.interactions.text import clip, size

_MOST_CHOICES, _TEXT_LIMIT = 25, 100
_REMEMBERED, _MOST_EACH, _SECONDS = 5_000, 200, 15 * 60

_Key = tuple[int | None, int, str, str]
"""A server, a user, a command and its option."""


class Suggested:
    """What each label stood for, for the one who was offered it."""

    def __init__(self) -> None:
        self._values: TTLCache[_Key, dict[str, str]] = TTLCache(
            _REMEMBERED, _SECONDS, getsizeof=len
        )

    def offer(
        self, interaction: discord.Interaction[Any], found: Iterable[tuple[str, str]]
    ) -> list[app_commands.Choice[str]]:
        """Choices that Discord will take, no two with one label."""
        fitting = [pair for pair in found if size(pair[1]) <= _TEXT_LIMIT][:_MOST_CHOICES]
        values = {value for _, value in fitting}
        choices: dict[str, str] = {}
        for name, value in fitting:
            label, number = clip(name.strip(), _TEXT_LIMIT), 1
            while label in choices or (label != value and label in values):
                number += 1
                label = f"{clip(name.strip(), _TEXT_LIMIT - 5)} ({number})"
            choices[label] = value
        key = *_asker(interaction), _focused(dict(interaction.data or {}))
        earlier = [pair for pair in self._values.pop(key, {}).items() if pair[0] not in choices]
        if labels := earlier + [pair for pair in choices.items() if pair[0] != pair[1]]:
            self._values[key] = dict(labels[-_MOST_EACH:])
        return [app_commands.Choice(name=label, value=value) for label, value in choices.items()]

    def meant(
        self, interaction: discord.Interaction[Any], options: dict[str, Any]
    ) -> dict[str, Any]:
        """A command's options, with its value in place of each label."""
        command, meant = interaction.command, dict(options)
        if not isinstance(command, app_commands.Command):
            return meant
        for name, given in options.items():
            option = command.get_parameter(name) if isinstance(given, str) else None
            if option and option.autocomplete:
                labels = self._values.get((*_asker(interaction), option.display_name), {})
                meant[name] = labels.get(given.strip(), given)
        return meant


def _asker(interaction: discord.Interaction[Any]) -> tuple[int | None, int, str]:
    command = interaction.command.qualified_name if interaction.command else ""
    return interaction.guild_id, interaction.user.id, command


def _focused(node: dict[str, Any]) -> str:
    if node.get("focused"):
        return str(node["name"])
    return "".join(map(_focused, node.get("options", ())))
