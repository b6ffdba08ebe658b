"""`rollwright make`: make characters in the terminal."""

import json
import sys
from collections import deque
from typing import Annotated

import typer
from rich.console import Console
from rich.markup import escape

from bot.cli.sheets import (
    GAME_HELP,
    MethodId,
    OptionPairs,
    dice_lines,
    game_or_file,
    print_sheet,
    read_options,
)
from bot.cli.terminal import AsJson, Faces, console
from bot.fair_dice import fair_die
from dice.character.figures import Figures
from dice.character.traits import value_to_json
from dice.creation.log import log_to_json
from dice.creation.prompts import Answer, Place, Prompt
from dice.errors import Refusal
from dice.replay import Finished, Waiting, play_out
from dice.rulesets import in_its_game, ruleset_of
from dice.source import ScriptedDice
from dice.typed_options import cautions_on
from dice.wording import quote


def make(
    ruleset: Annotated[str, typer.Argument(help=GAME_HELP)],
    method: MethodId = None,
    option: OptionPairs = None,
    dice: Faces = None,
    answer: Annotated[
        list[str] | None,
        typer.Option(metavar="TEXT", help="Answer the next question ahead; repeat for more."),
    ] = None,
    auto: Annotated[
        bool, typer.Option("--auto", help="Answer the remaining questions as for an NPC.")
    ] = False,
    count: Annotated[int, typer.Option(min=1, help="How many characters to make.")] = 1,
    as_json: AsJson = False,
) -> None:
    """Make a character in the terminal."""
    named = game_or_file(ruleset)
    book, typed = named.ruleset, {**named.options, **read_options(option)}
    rule, cautions = book.rule(book.rules(method or named.method, typed)), cautions_on(book, typed)
    faces = None if dice is None else ScriptedDice.read(dice)
    player = _Player(deque(answer or []), auto, console(stderr=True))
    out = console()
    for caution in [] if as_json else cautions:
        out.print(escape(f"Caution: {caution}"))
    for number in range(1, count + 1):
        finished = play_out(rule, faces or fair_die, player.answer)
        if number == count:
            # Before the last is printed, so that one character from wrong input is never shown.
            player.check_all_used()
            if faces:
                faces.check_all_used()
        # A recipe keeps its name, and has the scores and figures of its game.
        sheet, _ = in_its_game(finished.sheet, finished.sheet.scores)
        figures = Figures(ruleset_of(sheet.rules), sheet, sheet.granted)
        if as_json:
            print(json.dumps(_as_json(finished, figures) | {"cautions": cautions}), flush=True)
        else:
            out.print("\n".join(dice_lines(finished.log)))
            print_sheet(out, finished.sheet.rules, figures)


class _Player:
    """Answers from the command line first, then by advice or from the keyboard."""

    def __init__(self, ahead: deque[str], auto: bool, screen: Console) -> None:
        self._ahead, self._auto, self._screen = ahead, auto, screen
        # Piped answers are a script too: a wrong one must not take the next line as a retry.
        self._at_keyboard = sys.stdin is not None and sys.stdin.isatty()

    def answer(self, waiting: Waiting) -> Answer:
        prompt = waiting.prompt
        if self._ahead:
            return prompt.read(lambda how: self._ahead.popleft() if self._ahead else self._ask(how))
        if self._auto:
            return prompt.advice()
        if self._at_keyboard:
            self._show(waiting)
        while True:
            try:
                return prompt.read(self._ask)
            except _NoAnswer:
                raise
            except Refusal as mistake:
                if not self._at_keyboard:
                    raise
                again = " Start again from the first column." if _has_columns(prompt) else ""
                self._screen.print(escape(f"{mistake}{again}"), style="red")

    def check_all_used(self) -> None:
        if self._ahead:
            raise Refusal(
                f"No question was left for {quote(self._ahead[0])}. Remove that --answer."
            )

    def _show(self, waiting: Waiting) -> None:
        pad = waiting.prompt.keypad(())
        self._screen.print("\n".join(dice_lines(waiting.log)))
        if pad.preview:
            self._screen.print(f"\n{escape(pad.preview)}")
        self._screen.print(f"\n{escape(waiting.prompt.question)}", style="bold")

    def _ask(self, how: str) -> str:
        if self._at_keyboard:
            self._screen.print(f"{escape(how)}\n> ", end="")
        try:
            return input()
        except (EOFError, OSError):
            raise _NoAnswer(
                f"An answer is missing ({how}). Give it with --answer, or use --auto."
            ) from None


class _NoAnswer(Refusal):
    pass


def _has_columns(prompt: Prompt) -> bool:
    return isinstance(prompt, Place) and len(prompt.columns) > 1


def _as_json(finished: Finished, figures: Figures) -> dict[str, object]:
    sheet = finished.sheet
    return {
        "ruleset": sheet.rules.ruleset,
        "method": sheet.rules.method,
        "options": sheet.rules.options,
        "attributes": figures.names.sheet.scores,
        "derived": ruleset_of(sheet.rules).derived(sheet) | figures.derived(),
        "traits": {trait.name: value_to_json(trait.value) for trait in sheet.granted},
        "log": log_to_json(finished.log),
    }
