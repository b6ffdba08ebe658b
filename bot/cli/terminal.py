"""What `make`, `roll` and `odds` share: two options, and the console."""

from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape

from dice.formatting import Markup

# Marks as well as the strike, which many terminals and every pipe would lose.
RICH = Markup(escape, lambda text: f"[bold]{text}[/]", lambda text: f"[dim]‹[strike]{text}[/]›[/]")

Faces = Annotated[
    str | None, typer.Option("--dice", metavar="3,5,...", help="Faces rolled on real dice.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]


def console(*, stderr: bool = False) -> Console:
    return Console(highlight=False, emoji=False, stderr=stderr, soft_wrap=True)
