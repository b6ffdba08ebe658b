"""`rollwright odds`: show odds in the terminal."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.markup import escape

from bot.cli.sheets import GAME_HELP, MethodId, OptionPairs, game_or_file, grid_table, read_options
from bot.cli.terminal import AsJson, console
from bot.odds.answers import work_out
from bot.odds.figures import Report
from bot.odds.names import Games
from bot.odds.questions import read_question
from dice.errors import Refusal
from dice.rulesets import game_named


def odds(
    ruleset: Annotated[str | None, typer.Argument(help=GAME_HELP)] = None,
    method: MethodId = None,
    option: OptionPairs = None,
    roll: Annotated[
        str | None, typer.Option(metavar="EXPRESSION", help="Dice, in place of a game.")
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="TOTAL", help="A total to reach, like 45 or '<40'.")
    ] = None,
    versus: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="A method, options, game or roll to compare with."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every method of the game.")] = False,
    as_json: AsJson = False,
    png: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the chart.")] = None,
    score: Annotated[
        int | None,
        typer.Option(metavar="N", help="The chance of one, two or three scores this high."),
    ] = None,
) -> None:
    """Show the exact odds of a method or a roll."""
    named = game_or_file(ruleset) if ruleset else None
    # A file may be a changed copy of a game that ships, whose name then stands for the original.
    own = [named.ruleset] if named and not game_named(named.ruleset.name) else []
    question = read_question(
        games=Games(own),
        ruleset=named,
        method=method,
        options=read_options(option),
        roll=roll,
        versus=versus,
        target=target,
        every=every,
        score=score,
    )
    report = work_out(question, chart=png is not None, data=as_json)
    if png:
        try:
            png.write_bytes(report.png)
        except OSError as error:
            raise Refusal(f"Cannot write {png}: {error.strerror}. Choose another file.") from None
    if as_json:
        for data in report.data:
            print(json.dumps(data))
    else:
        _print(report)


def _print(report: Report) -> None:
    out = console()
    out.print(escape(report.title), style="bold")
    for line in report.key:
        out.print(escape(line))
    for table in report.tables:
        out.print(grid_table(table))
    for note in report.notes:
        out.print(escape(note))
