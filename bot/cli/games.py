"""`rollwright games`: list the games, tell what one does, or check a file."""

from typing import Annotated

import typer
from rich.markup import escape

from bot.cli.sheets import game_or_file, print_sections
from bot.cli.terminal import console
from dice.errors import Refusal
from dice.games.telling import sections
from dice.rulesets import RULESETS, GameRuleset
from dice.rulesets import games as shipped_games


def games(
    game: Annotated[str | None, typer.Argument(help="A game's name, or a file to check.")] = None,
    as_file: Annotated[bool, typer.Option("--file", help="Print its file, to start from.")] = False,
) -> None:
    """List the games, tell what one does, or check a game's file."""
    out = console()
    if game is None and as_file:
        raise Refusal("Name the game whose file you want, like `rollwright games OSE --file`.")
    if game is None:
        for one in (*RULESETS.values(), *shipped_games()):
            others = ", ".join(one.words.other_names) * (one.id != "classic")
            out.print(f"[bold]{escape(one.name)}[/]{escape(others and f' ({others})')}")
        return
    ruleset = game_or_file(game).ruleset
    file = ruleset.game if isinstance(ruleset, GameRuleset) else None
    if as_file:
        if file is None:
            raise Refusal(
                f"{ruleset.name} is written in code, so it has no file. Name another game."
            )
        print(file.text, end="")
        return
    out.print(
        escape(ruleset.name + ": the file has no mistake." * bool(ruleset.file)), style="bold"
    )
    print_sections(out, sections(ruleset, file))
    out.print(escape(ruleset.credit))
