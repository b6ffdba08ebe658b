"""The house rules as forms, made from what a ruleset declares, and reading them when sent."""

from collections.abc import Sequence

import discord

from bot.game.campaigns.rule_changes import RulesForm, chosen_options, method_in_force
from bot.interactions.controls import Row
from bot.interactions.forms import FIELD_LIMIT, Field, choice, field, text_box
from bot.interactions.routes import custom_id
from bot.interactions.text import clip
from dice.options import FLAG, TEXT_LIMIT, Option
from dice.ruleset import Ruleset
from dice.rulesets import ruleset_of
from dice.typed_options import read_options, write_options
from storage.records.campaigns import HouseRules

_METHOD, _OTHERS, _LOCK = "method", "options", "lock"
_OTHERS_LIMIT = 4000
_OTHERS_NAMED = 4
_FLAG_LABELS = dict(zip(FLAG, ("Yes", "No"), strict=True))
_LOCKS = [
    ("Locked", "yes", "Any other way to roll is refused"),
    ("Not locked", "no", "The rules are only defaults"),
]


def whole_form(ruleset: Ruleset, house: HouseRules | None) -> list[Field]:
    """The method, every option and the lock. Options that get no field of their own share one."""
    fields = []
    if len(ruleset.methods) > 1:
        methods = [(one.name, one.id, one.summary) for one in ruleset.methods]
        picked = method_in_force(house, ruleset)
        fields.append(field("Method", choice(_METHOD, methods, picked, required=True)))
    # The last two fields are for the other options and the lock.
    own = [one.key for one in ruleset.offered if not (one.methods or one.rare)][
        : FIELD_LIMIT - len(fields) - 2
    ]
    fields += option_fields(ruleset, house, own)
    if others := [one.key for one in ruleset.offered if one.key not in own]:
        fields.append(_others_field(ruleset, house, others))
    hint = f"If blank, they stay {'locked' if house and house.locked else 'unlocked'}."
    return [*fields, field("Lock", choice(_LOCK, _LOCKS, required=False), hint)]


def read_form(ruleset: Ruleset, given: dict[str, str], seen: int) -> RulesForm:
    options = {one.key: given[one.key] for one in ruleset.options if one.key in given}
    if _OTHERS in given:
        # This form showed every option, so one that is left out goes back to its default.
        filled = {key: value for key, value in options.items() if value}
        typed = read_options(ruleset, given[_OTHERS].replace("\n", ";"), filled)
        options = {one.key: typed.get(one.key, "") for one in ruleset.options}
    locked = given[_LOCK] == "yes" if given.get(_LOCK) else None
    return RulesForm(ruleset, given.get(_METHOD), options, locked, seen)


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
        for one in ruleset.offered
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


def _others_field(ruleset: Ruleset, house: HouseRules | None, keys: Sequence[str]) -> Field:
    given = chosen_options(house, ruleset)
    shown = {key: given[key] for key in keys if given.get(key)}
    box = discord.ui.TextInput[discord.ui.Modal](
        custom_id=_OTHERS,
        default=write_options(shown) or None,
        placeholder="name=value; name=value",
        max_length=_OTHERS_LIMIT,
        required=False,
        style=discord.TextStyle.paragraph,
    )
    names = ", ".join(keys[:_OTHERS_NAMED]) + " and more" * (len(keys) > _OTHERS_NAMED)
    return field("Other options", box, f"{names}. Or set them afterwards, under Change options.")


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
