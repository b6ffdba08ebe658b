"""Arguments that several subcommands share."""

from typing import Annotated

import typer

from dice.errors import Refusal
from dice.wording import fold, quote

MethodId = Annotated[str | None, typer.Option("--method", metavar="ID", help="How to roll.")]
OptionPairs = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="A ruleset option; repeat for more."),
]
Faces = Annotated[
    str | None, typer.Option("--dice", metavar="3,5,...", help="Faces rolled on real dice.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def read_options(pairs: list[str] | None) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs or []:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"The option {quote(pair)} has no value. Write it as KEY=VALUE.")
        if fold(key) in options:
            raise Refusal(f"The option {quote(key)} is given twice. Keep one.")
        options[fold(key)] = value
    return options
