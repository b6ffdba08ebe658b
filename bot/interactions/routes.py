"""Buttons, menus and modals carry their whole meaning in their id, and hold nothing in memory.

That is why they work after a restart or a year. An action's name and arguments are a promise
to every message already posted: to change them, add a new action and keep the old.
"""

import inspect
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from bot.interactions.menus import unmarked
from bot.interactions.text import ID_LIMIT
from dice.errors import Refusal
from storage import rewinds

_VERSION = "rw1"
# Discord's own ids, of players, roles and channels, are above this. No counter gets there.
_LARGEST_OWN_ID = 2**32

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def custom_id(action: str, *arguments: int | str) -> str:
    """The id of a button, menu or modal: its action and arguments.

    Only the last argument may hold a colon.
    """
    text = ":".join([_VERSION, action, *map(str, arguments)])
    if len(text) > ID_LIMIT:
        raise ValueError(f"custom_id is too long: {text}")
    return text


def pressed(action: str, **counters: str) -> Callable[[H], H]:
    """Mark a cog's method as the handler of an action. Its arguments are `int`, `str` or enums.

    An argument such as `board_id` is taken for an id from the counter "boards". `counters` gives
    the counter of one that is named otherwise, and under `chosen` that of a menu's values.
    """

    def mark(handler: H) -> H:
        handler.action = action  # type: ignore[attr-defined]
        handler.counters = counters  # type: ignore[attr-defined]
        return handler

    return mark


class Router:
    """Hands each button, menu and modal to the handler of its action."""

    def __init__(self) -> None:
        self.actions: dict[str, tuple[Handler, list[type]]] = {}

    def add(self, cog: object) -> None:
        for name, method in inspect.getmembers(type(cog), lambda m: hasattr(m, "action")):
            if method.action in self.actions:
                raise ValueError(f"Two handlers for {method.action}")
            handler = getattr(cog, name)
            _, *parameters = inspect.signature(handler).parameters.values()
            self.actions[method.action] = handler, [p.annotation for p in parameters]

    async def dispatch(self, interaction: discord.Interaction[Any]) -> None:
        try:
            version, action, *rest = unmarked(_data(interaction)["custom_id"]).split(":", 2)
            handler, kinds = self.actions[action if version == _VERSION else ""]
            parts = rest[0].split(":", len(kinds) - 1) if rest else []
            arguments = [kind(part) for kind, part in zip(kinds, parts, strict=True)]
        except (KeyError, ValueError):
            raise Refusal(
                "This button is from a newer release of the bot. Run the command again."
            ) from None
        if interaction.guild_id and interaction.client.database.has_lost_ids:
            await _refuse_lost(interaction, _ids_named(interaction, handler, arguments))
        await handler(interaction, *arguments)


def _ids_named(
    interaction: discord.Interaction[Any], handler: Handler, arguments: list[int | str]
) -> list[tuple[str, int]]:
    """The stored things that a press names, each as (counter, id)."""
    _, *names = inspect.signature(handler).parameters
    counters = {name: f"{name.removesuffix('_id')}s" for name in names if name.endswith("_id")}
    counters |= handler.counters  # type: ignore[attr-defined]
    given = [*zip(names, arguments, strict=True), *(("chosen", v) for v in chosen(interaction))]
    return [
        (counters[name], int(value))
        for name, value in given
        if name in counters and str(value).isdecimal() and int(value) <= _LARGEST_OWN_ID
    ]


async def _refuse_lost(interaction: discord.Interaction[Any], ids: list[tuple[str, int]]) -> None:
    if ids and await interaction.client.database.read(
        interaction.guild_id, lambda to: any(rewinds.is_lost(to, *named) for named in ids)
    ):
        raise Refusal(
            "This is out of date: the bot's records were restored from an older backup, or "
            "erased after it was removed. Nothing was changed. Run the command again."
        )


def action_of(interaction: discord.Interaction[Any]) -> str:
    """The action of the button, menu or modal that was used."""
    return str(_data(interaction).get("custom_id", "")).partition(":")[2].partition(":")[0]


def chosen(interaction: discord.Interaction[Any]) -> list[str]:
    """The values picked in a menu."""
    return list(_data(interaction).get("values", []))


def typed(interaction: discord.Interaction[Any]) -> str:
    """The text of a modal's one field."""
    row = _data(interaction)["components"][0]
    return str((row.get("component") or row["components"][0]).get("value") or "")


def _data(interaction: discord.Interaction[Any]) -> dict[str, Any]:
    return dict(interaction.data or {})
