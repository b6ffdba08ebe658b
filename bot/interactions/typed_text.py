"""Handing back the text of a form that was not taken, since Discord closes it regardless."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import discord

from bot.interactions.cards import Card
from bot.interactions.text import CONTENT_LIMIT, clip, code_block, plain, size


def with_typed_text(interaction: discord.Interaction[Any], card: Card) -> Card:
    """The card with all that was picked and typed in the form, if there was one, ready to copy."""
    fields = list(_fields(dict(interaction.data or {})))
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


def _fields(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for child in filter(None, [node.get("component"), *node.get("components", ())]):
        yield child
        yield from _fields(child)
