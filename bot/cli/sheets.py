"""What `make`, `odds` and `games` share: naming a game and its options, and printing sheets."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.markup import escape
from rich.table import Table

from bot.cli.terminal import RICH
from bot.descriptions import rules_as_typed
from bot.exchange.reading.game_file import read_game_file
from dice.character.figures import Figures
from dice.character.sheet import Rules, Section
from dice.character.traits import shown
from dice.creation.log import Log
from dice.creation.transcript import transcript
from dice.errors import Refusal
from dice.formatting import Grid
from dice.games.game import require_small
from dice.rulesets import GameName, game_named, no_such_game, own_game
from dice.wording import fold, quote

GAME_HELP = "A game or ruleset by name, like traveller, OSE or 5e, or a game's file."
MethodId = Annotated[str | None, typer.Option("--method", metavar="ID", help="How to roll.")]
OptionPairs = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="KEY=VALUE", help="A ruleset option; repeat for more."),
]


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


def print_sheet(out: Console, rules: Rules, figures: Figures) -> None:
    layout = figures.layout()
    out.print()
    out.print(escape(rules_as_typed(rules)))
    if layout.headline:
        out.print(escape(layout.headline), style="bold")
    if layout.grid:
        out.print(grid_table(layout.grid))
    traits = tuple(f"{one.name}: {shown(one.value)}" for one in figures.traits(front=False))
    print_sections(out, [*[Section("Traits", traits)] * bool(traits), *layout.sections])


def print_sections(out: Console, sections: Iterable[Section]) -> None:
    for section in sections:
        out.print(escape(section.title), style="bold")
        for line in section.lines:
            out.print(f"  {escape(line)}")


def game_or_file(typed: str) -> GameName:
    """The game or ruleset of that name, or else the game in the file at that path."""
    if found := game_named(typed):
        return found
    path = Path(typed)
    try:
        if path.suffix.lower() != ".toml" and not path.is_file():
            raise Refusal(
                f"{no_such_game(typed)} `rollwright games` lists them. For your own, give its file."
            )
        require_small(path.stat().st_size)
        game = own_game(read_game_file(path.read_bytes()))
    except OSError as error:
        raise Refusal(f"Cannot read {quote(typed)}: {error.strerror}. Check the path.") from None
    return GameName(game.name, game)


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
