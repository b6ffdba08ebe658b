"""The buttons that a ruleset offers for a character's state, such as Treat for the dying."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.interactions.cards import ROW_WIDTH, button
from bot.interactions.controls import Item
from bot.interactions.routes import custom_id
from bot.interactions.text import clip
from dice.ruleset_parts import ButtonAction
from dice.rulesets import ruleset_of
from storage.records.characters import Character


def remedies_for(characters: Sequence[Character]) -> list[tuple[Character, ButtonAction]]:
    """The remedies that suit these characters, with those that are due first."""
    found = [
        (one, remedy)
        for one in characters
        for remedy in ruleset_of(one.sheet.rules).play.remedies
        if remedy.suits(one.sheet) and not one.retired
    ]
    return sorted(found, key=lambda pair: not pair[1].is_due(pair[0].sheet))


def brief_name(character: Character, limit: int = 20) -> str:
    """The name, cut in its middle if it is long, since an NPC's number comes last."""
    name = character.with_player
    if character.name is None:
        return clip(name, limit * 3 // 2)
    return name if len(name) <= limit else clip(name, limit - 4) + name[-4:]


def named_label(character: Character, remedy: ButtonAction) -> str:
    return f"{remedy.label} {brief_name(character)}"


def remedy_row(characters: Sequence[Character]) -> list[Item]:
    """A row for a message about these characters. Among several, each button names its own.

    A player's character whom the rules have killed gets the referee's Confirm death.
    """
    row = [
        button(
            named_label(one, remedy) if len(characters) > 1 else remedy.label,
            custom_id("remedy", one.id, remedy.id),
            ButtonStyle.primary,
        )
        for one, remedy in remedies_for(characters)[:ROW_WIDTH]
    ]
    for one in characters:
        if not (one.npc or one.retired) and ruleset_of(one.sheet.rules).play.is_dead(one.sheet):
            label = "Confirm death" + f": {one.with_player}" * (len(characters) > 1)
            row.append(button(label, custom_id("death-confirm", one.id)))
    return row[:ROW_WIDTH]
