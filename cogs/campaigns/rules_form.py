"""The house rules as a form, from what a ruleset declares."""

from collections.abc import Sequence

import discord

from bot.game.campaigns.panel import chosen_options
from bot.interactions.cards import Row
from bot.interactions.forms import FIELD_LIMIT, Field, choice, field, text_box
from bot.interactions.routes import custom_id
from bot.interactions.text import clip
from dice.options import FLAG, TEXT_LIMIT, Option
from dice.ruleset import Ruleset
from dice.rulesets import ruleset_of
from storage.records.campaigns import HouseRules

METHOD = "method"
"""The key of the form's field for the method."""

_FIRST_OPTIONS = 3
_FLAG_LABELS = dict(zip(FLAG, ("Yes", "No"), strict=True))


def first_fields(ruleset: Ruleset, house: HouseRules | None) -> list[Field]:
    """The method, and the first few options that go with any method."""
    current = house.rules.method if house and house.rules.ruleset == ruleset.id else ""
    methods = [(one.name, one.id, one.summary) for one in ruleset.methods]
    common = [option.key for option in ruleset.options if not option.methods]
    options = option_fields(ruleset, house, common[:_FIRST_OPTIONS])
    if len(methods) == 1 and options:
        return options
    picked = current or ruleset.methods[0].id
    return [field("Method", choice(METHOD, methods, picked, required=True)), *options]


def option_fields(ruleset: Ruleset, house: HouseRules | None, keys: Sequence[str]) -> list[Field]:
    given = chosen_options(house, ruleset)
    return [_field(one, given.get(one.key, "")) for one in ruleset.options if one.key in keys]


def option_menu(campaign_id: int, house: HouseRules) -> Row:
    """A menu of the options that go with the house's method. Those picked make up a form."""
    ruleset, values = ruleset_of(house.rules), house.rules.options
    options = [
        discord.SelectOption(
            label=clip(f"{_label(one)}: {_shown(one, values.get(one.key, 'not set'))}", 100),
            value=one.key,
            description=clip(one.help, 100),
        )
        for one in ruleset.options
        if one.applies_to(house.rules.method)
    ]
    if not options:
        return []
    return [
        discord.ui.Select(
            placeholder="Change options",
            custom_id=custom_id("options-form", campaign_id, ruleset.id),
            options=options,
            max_values=min(len(options), FIELD_LIMIT),
        )
    ]


def _field(option: Option, value: str) -> Field:
    label = _label(option)
    if option.default and len(option.default) < 15:
        label += f" (default: {_shown(option, option.default)})"
    if option.choices:
        choices = [(_shown(option, one), one, "") for one in option.choices]
        return field(label, choice(option.key, choices, value, required=False), option.help)
    # A stored value is in its clean spelling, which can be longer than what was typed.
    box = text_box(option.key, max(TEXT_LIMIT, len(value)), value, required=False)
    return field(label, box, option.help)


def _label(option: Option) -> str:
    return option.key.replace("-", " ").capitalize()


def _shown(option: Option, value: str) -> str:
    return _FLAG_LABELS.get(value, value) if option.choices == FLAG else value
