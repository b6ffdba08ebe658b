"""What `make`, `roll` and `odds` share: their arguments, and printing dice and sheets."""

from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from bot.descriptions import rules_as_typed
from dice.character.sheet import Sheet
from dice.creation.log import Log
from dice.creation.transcript import transcript
from dice.errors import Refusal
from dice.formatting import Grid, Markup
from dice.rulesets import ruleset_of
from dice.wording import fold, quote

# Marks as well as the strike, which many terminals and every pipe would lose.
RICH = Markup(escape, lambda text: f"[bold]{text}[/]", lambda text: f"[dim]‹[strike]{text}[/]›[/]")


MethodId = Annotated[str | None, typer.Option("--method", metavar="ID", help="How to roll.")]
OptionPairs = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="A ruleset option; repeat for more."),
]
Faces = Annotated[
    str | None, typer.Option("--dice", metavar="3,5,...", help="Faces rolled on real dice.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def console(*, stderr: bool = False) -> Console:
    return Console(highlight=False, emoji=False, stderr=stderr, soft_wrap=True)


def dice_lines(log: Log) -> list[str]:
    return [line.replace("\N{NO-BREAK SPACE}", " ") for line in transcript(log, RICH)]


def grid_table(grid: Grid) -> Table:
    (first, *others), *rows = grid
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column(escape(first))
    for heading in others:
        table.add_column(escape(heading), justify="right")
    for row in rows:
        table.add_row(*map(escape, row))
    return table


def print_sheet(out: Console, sheet: Sheet) -> None:
    ruleset = ruleset_of(sheet.rules)
    layout = ruleset.layout(sheet)
    out.print()
    out.print(escape(rules_as_typed(sheet.rules)))
    if layout.headline:
        out.print(escape(layout.headline), style="bold")
    out.print(grid_table(layout.grid))
    for section in layout.sections:
        out.print(escape(section.title), style="bold")
        for line in section.lines:
            out.print(f"  {escape(line)}")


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
