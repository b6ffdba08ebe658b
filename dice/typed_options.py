"""A ruleset's options in one line of text, for commands and files that serve every ruleset."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from dice.character.sheet import Options
from dice.errors import Refusal
from dice.ruleset import Ruleset
from dice.wording import listed, match_name, quote


def read_options(
    ruleset: Ruleset, typed: str, beside: Options | None = None, also: Sequence[str] = ()
) -> dict[str, str]:
    """Read `key=value; key=value`, and add it to the options given `beside` it.

    A value may hold commas, spaces and `=` of its own. `also` are keys beyond the ruleset's.
    """
    keys = [*(option.key for option in ruleset.options), *also]
    known = "|".join(re.escape(key).replace(r"\-", "[-_ ]?") for key in keys)
    before, *parts = re.split(rf"(?:^|[\s,;·])({known})\s*[=:]", typed, flags=re.IGNORECASE)
    if before.strip(" ,;"):
        raise Refusal(
            f"{quote(before)} is not an option of {ruleset.name}. Write each as name=value, "
            f"with semicolons between. There are {listed(keys)}."
        )
    options = dict(beside or {})
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if (key := match_name(key, keys, "option")) in options:
            raise Refusal(f"{key} is given twice. Give each option once.")
        for word in re.findall(r"[\s,;]([\w-]{4,})\s*=", value):
            # A misspelt name would otherwise be blamed on the value before it.
            if get_close_matches(word.lower(), keys, cutoff=0.75):
                match_name(word, keys, f"{ruleset.name} option")
        options[key] = value.strip(" ,;·")
    return options


def write_options(options: Options) -> str:
    return "; ".join(f"{key}={value}" for key, value in options.items())


def cautions_on(ruleset: Ruleset, typed: Options) -> list[str]:
    """The cautions on any dice in options as typed. Dice with two readings are refused.

    `Ruleset.rules` does not refuse those, since it reads stored options too.
    """
    declared = {option.key: option for option in ruleset.options}
    return [
        line
        for key, text in typed.items()
        for line in declared[match_name(key, declared, f"{ruleset.name} option")].cautions(text)
    ]
