"""A message's buttons and menus, as plain data.

discord.py's own buttons and views are made to hear their taps, which here the router does. They
cost several times as much to build, and only the garbage collector can free them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import discord
from discord import ButtonStyle

Component = dict[str, Any]
"""A control as Discord takes it."""


@dataclass(frozen=True, slots=True)
class Button:
    """A button. The deed of a `final` one does not ask first, and cannot be undone."""

    label: str | None
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    final: bool = False

    def to_component_dict(self) -> Component:
        return {
            "type": discord.ComponentType.button.value,
            "style": self.style.value,
            "disabled": self.disabled,
            "label": self.label,
            "custom_id": self.custom_id,
        }


Item = Button | discord.ui.Item[discord.ui.View]
Row = Sequence[Item]


class Controls(discord.ui.View):
    """Rows of components, in a view that discord.py sends and then forgets."""

    timeout = None

    def __init__(self, rows: list[list[Component]]) -> None:
        self.rows = rows

    def to_components(self) -> list[Component]:
        kind = discord.ComponentType.action_row.value
        return [{"type": kind, "components": row} for row in self.rows]

    def has_components_v2(self) -> bool:
        return False

    def is_dispatchable(self) -> bool:
        return False

    def is_finished(self) -> bool:
        return True
