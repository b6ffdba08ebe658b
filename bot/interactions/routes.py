"""Buttons, menus and modals carry their whole meaning in their id, and hold nothing in memory.

That is why they work after a restart or a year. An action's name and arguments are a promise
to every message already posted: to change them, add a new action and keep the old.
"""

import inspect
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import discord

from bot.interactions import database_stamps, menus
from bot.interactions.text import ID_LIMIT
from bot.interactions.user_installs import refuse_leftover
from dice.errors import Refusal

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
        refuse_leftover(interaction)
        try:
            handler, arguments = self._read(_data(interaction)["custom_id"])
        except (KeyError, ValueError):
            raise Refusal(
                "This button is from a newer release of the bot. Run the command again."
            ) from None
        if database_stamps.needs_check(interaction):
            await self._require_in_date(interaction)
        await handler(interaction, *arguments)

    def _read(self, control_id: str) -> tuple[Handler, list[int | str]]:
        version, action, *rest = menus.unmarked(control_id).split(":", 2)
        handler, kinds = self.actions[action if version == _VERSION else ""]
        parts = rest[0].split(":", len(kinds) - 1) if rest else []
        return handler, [kind(part) for kind, part in zip(kinds, parts, strict=True)]

    async def _require_in_date(self, interaction: discord.Interaction[Any]) -> None:
        """Refuse a press that would act on another thing than the one it was drawn for."""
        ids = self._ids_named(_data(interaction)["custom_id"], chosen(interaction))
        # Clearing a menu dates its whole message anew, so then all of that must be in date.
        if menus.may_hold_a_pick(interaction):
            for one in database_stamps.controls_of(interaction.message):
                with suppress(KeyError, ValueError):
                    values = [option.value for option in getattr(one, "options", ())]
                    ids |= self._ids_named(one.custom_id or "", values)
        drawn = database_stamps.last_drawn(interaction, latest=True)
        if database_stamps.is_foreign(interaction) or (
            ids
            and await interaction.client.database.read(
                interaction.guild_id, lambda to: any(to.is_lost(*named, drawn) for named in ids)
            )
        ):
            raise Refusal(
                "This message is out of date, so nothing was changed. Its records were erased, or "
                "the bot's host restored a backup or changed databases. Run the command again."
            )
        interaction.extras[database_stamps.CHECKED] = True

    def _ids_named(self, control_id: str, values: list[str]) -> set[tuple[str, int]]:
        """The stored things that a control and its values name, each as (counter, id)."""
        handler, arguments = self._read(control_id)
        _, *names = inspect.signature(handler).parameters
        counters = {name: f"{name.removesuffix('_id')}s" for name in names if name.endswith("_id")}
        counters |= handler.counters  # type: ignore[attr-defined]
        given = [*zip(names, arguments, strict=True), *(("chosen", value) for value in values)]
        return {
            (counters[name], int(value))
            for name, value in given
            if name in counters and str(value).isdecimal() and int(value) <= _LARGEST_OWN_ID
        }


def chosen(interaction: discord.Interaction[Any]) -> list[str]:
    """The values picked in a menu."""
    return list(_data(interaction).get("values", []))


def _data(interaction: discord.Interaction[Any]) -> dict[str, Any]:
    return dict(interaction.data or {})
