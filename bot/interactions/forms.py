"""Forms: showing one, reading what was sent, and handing that back if it was not taken."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.interactions.cards import Card
from bot.interactions.text import CONTENT_LIMIT, clip, code_block, plain, size

FIELD_LIMIT = 5

Field = discord.ui.Label[discord.ui.Modal]


def field(label: str, control: discord.ui.Item[Any], hint: str = "") -> Field:
    return discord.ui.Label(
        text=clip(label, 45), component=control, description=clip(hint, 100) or None
    )


def text_box(
    key: str,
    limit: int,
    value: str | None = None,
    *,
    required: bool,
    long: bool = False,
    example: str | None = None,
) -> discord.ui.Item[Any]:
    return discord.ui.TextInput(
        custom_id=key,
        max_length=limit,
        default=value or None,
        placeholder=example,
        required=required,
        style=discord.TextStyle.paragraph if long else discord.TextStyle.short,
    )


def choice(
    key: str, options: Iterable[tuple[str, str, str]], value: str = "", *, required: bool
) -> discord.ui.Item[Any]:
    """A menu of (label, value, description), with `value` picked."""
    return discord.ui.Select(
        custom_id=key,
        options=[
            discord.SelectOption(
                label=clip(label, 100),
                value=one,
                description=clip(about, 100) or None,
                default=one == value,
            )
            for label, one, about in options
        ],
        min_values=int(required),
        required=required,
    )


async def show_form(
    interaction: discord.Interaction[Any], title: str, custom_id: str, fields: Sequence[Field]
) -> None:
    modal = discord.ui.Modal(title=clip(title, 45), custom_id=custom_id, timeout=None)
    for one in fields:
        modal.add_item(one)
    modal.stop()
    await interaction.response.send_modal(modal)


async def ask(
    interaction: discord.Interaction[Any],
    title: str,
    custom_id: str,
    label: str,
    *,
    limit: int,
    default: str | None = None,
    long: bool = False,
    required: bool = True,
    example: str | None = None,
) -> None:
    """Answer with a form of one text field."""
    box = text_box("text", limit, default, required=required, long=long, example=example)
    await show_form(interaction, title, custom_id, [field(label, box)])


def typed(interaction: discord.Interaction[Any]) -> str:
    """The text of a form's one field."""
    return str(_controls(interaction)[0].get("value") or "")


def answers(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """What each field holds, by its key: its text, its one pick, or nothing."""
    return {
        one["custom_id"]: str(one.get("value") or next(iter(one.get("values") or ()), "")).strip()
        for one in _controls(interaction)
    }


def with_typed_text(interaction: discord.Interaction[Any], card: Card) -> Card:
    """The card with all that was picked and typed in a form, as Discord closes one regardless."""
    fields = _controls(interaction)
    # A menu of members or channels holds only ids.
    menus = (one for one in fields if one.get("type") == discord.ComponentType.string_select.value)
    if picks := [f"{one['custom_id']}: {one['values'][0]}" for one in menus if one.get("values")]:
        picked = f"{card.content}\nWhat you picked: {plain(', '.join(picks))}"
        card = replace(card, content=clip(picked, CONTENT_LIMIT))
    texts = [one["value"] for one in fields if one.get("value")]
    if not texts:
        return card
    content = "\n".join([card.content, "What you typed:", *map(code_block, texts)])
    if size(content) <= CONTENT_LIMIT:
        return replace(card, content=content)
    file = discord.File(io.BytesIO("\n\n".join(texts).encode()), "what-you-typed.txt")
    return replace(card, files=[*card.files, file])


def _controls(interaction: discord.Interaction[Any]) -> list[dict[str, Any]]:
    """The fields of the form that was sent, if one was."""
    data: dict[str, Any] = dict(interaction.data or {})
    inner = (row.get("components") or [row.get("component")] for row in data.get("components", ()))
    # A line of text in a form comes back as a row with no field.
    return [control for controls in inner for control in controls if control]
