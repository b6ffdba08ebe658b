"""A ruleset's options, declared once for slash commands, the terminal, storage and docs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from dice.errors import Refusal
from dice.wording import fold, match_name, whole_number

FLAG = ("true", "false")
TEXT_LIMIT = 200

_FLAG_WORDS = {
    "yes": "true",
    "on": "true",
    "1": "true",
    "no": "false",
    "off": "false",
    "0": "false",
}


@dataclass(frozen=True)
class Option:
    """One option. It has `choices`, or `bounds`, or a `tidy` that reads free text.

    Values are stored as text in one clean spelling. With no `default` the option is absent
    unless it is given or the ruleset's `settle` supplies it; with an empty one, "none" turns
    it off. `methods` limits it to those.
    `players_own` marks a choice that the player has anyway, which a lock leaves open unless it
    names it. `gloss` follows the value when it is shown, and may be typed back with it.
    A `rare` one has no slash option of its own, and is typed in the `options` text. `recipes`
    are the names that it takes, each of which stands for a method and all its options.
    `words` say a value to the table: one text with {} for it, or a text for each choice.
    """

    key: str
    help: str
    default: str | None = None
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    tidy: Callable[[str], str] | None = None
    methods: tuple[str, ...] = ()
    players_own: bool = False
    gloss: str = ""
    rare: bool = False
    recipes: tuple[str, ...] = ()
    words: str | Mapping[str, str] = field(default="", hash=False)

    def in_words(self, value: str) -> str:
        words = self.words if isinstance(self.words, str) else self.words.get(value)
        # A space after each comma lets a line break there.
        return (words or f"{self.key}: {{}}").format(re.sub(r",(?! )", ", ", value))

    def value_in(self, words: str) -> str | None:
        """The value that `in_words` gives so, if any."""
        if self.choices:
            return next((one for one in self.choices if self.in_words(one) == words), None)
        found = re.fullmatch(re.escape(self.in_words("@")).replace("@", "(.+)"), words)
        return found[1] if found else None

    def applies_to(self, method: str) -> bool:
        return not self.methods or method in self.methods

    def read(self, typed: str) -> str:
        if len(typed) > TEXT_LIMIT:
            raise Refusal(f"{self.key} takes at most {TEXT_LIMIT} characters. Shorten it.")
        typed = typed.removesuffix(self.gloss)
        if self.default == "" and fold(typed) in ("", "none"):
            return ""
        if self.recipes:
            # Discord sends a suggestion's whole line if the user edits around it.
            return match_name(typed.partition(":")[0], self.recipes, self.key)
        if self.tidy:
            return self.tidy(typed)
        if self.bounds:
            low, high = self.bounds
            if not low <= (number := whole_number(typed, self.key)) <= high:
                raise Refusal(f"{self.key} must be from {low} to {high}, not {number}.")
            return str(number)
        if self.choices == FLAG:
            typed = _FLAG_WORDS.get(fold(typed), typed)
        return match_name(typed, self.choices, f"{self.key} value")


@dataclass(frozen=True)
class ModifierChoice:
    """The option that chooses a table of modifiers, and the name of each of its choices."""

    option: Option
    names: Mapping[str, str]

    def of(self, options: Mapping[str, str]) -> str:
        return options.get(self.option.key, self.option.default or "")


@dataclass(frozen=True)
class PresetKind:
    """What a referee may save under a name, such as a race.

    `key` is the option that names one, the noun in messages, and the command that saves one.
    It stands for the options in `options`, of which the first is the one that defines it.
    """

    key: str
    options: tuple[str, ...]
    name_limit: int
    built_in: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
