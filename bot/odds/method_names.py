"""Reading a method by any name that the bot prints for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from dice.character.sheet import Options
from dice.ruleset import Ruleset
from dice.rulesets import RULESETS
from dice.wording import fold

_OPTION = re.compile(r"(?:^|[\s,;·]+)([^\W\d][\w-]*)\s*=\s*")


@dataclass(frozen=True)
class Named:
    """What a name stands for: a method, a recipe in `options`, or with neither, a ruleset.

    `afresh` is whether the name includes the ruleset's.
    """

    ruleset: Ruleset
    method: str | None = None
    options: Options = field(default_factory=dict)
    afresh: bool = False


def find_named(typed: str, near: Ruleset | None = None) -> Named | None:
    """What the text names, if anything. A name that two rulesets share goes to `near`."""
    found = _names().get(_letters(typed), [])
    return next((named for named in found if named.ruleset is near), next(iter(found), None))


def split_options(typed: str) -> tuple[str, str]:
    """A name, and the `key=value` options that follow it, which may be in the bot's words."""
    typed = " · ".join(map(_as_option, typed.split(" · ")))
    name = _OPTION.split(typed, maxsplit=1)[0]
    return name.strip(), typed[len(name) :].lstrip(" ·")


def _as_option(words: str) -> str:
    for ruleset in RULESETS.values():
        if words and words == ruleset.customary_words:
            customary = next(method.customary for method in ruleset.methods if method.customary)
            return " · ".join(f"{key}={value}" for key, value in customary.items())
        for option in ruleset.options:
            if value := option.value_in(words):
                return f"{option.key}={value}"
    return words


@cache
def _names() -> dict[str, list[Named]]:
    names: dict[str, list[Named]] = {}
    for ruleset in RULESETS.values():
        for name, named in _names_in(ruleset):
            names.setdefault(_letters(name), []).append(named)
    return names


def _names_in(ruleset: Ruleset) -> Iterator[tuple[str, Named]]:
    own: list[tuple[str, str | None, Options]] = [
        (name, method.id, {})
        for method in ruleset.methods
        for name in (method.id, method.name, f"{method.name}: {method.summary}")
    ]
    own += [(name, None, {one.key: name}) for one in ruleset.options for name in one.recipes]
    for game in (ruleset.id, ruleset.name):
        yield game, Named(ruleset, afresh=True)
        for name, method, options in own:
            yield f"{game} {name}", Named(ruleset, method, options, afresh=True)
    for name, method, options in own:
        yield name, Named(ruleset, method, options)


def _letters(name: str) -> str:
    # Signs of arithmetic stay, so that no roll reads as a name.
    return re.sub(r"[\s._,:·'’\-–—]", "", fold(name))
