"""The driver: runs a rule over its log until it finishes or needs an answer."""

from collections.abc import Callable
from dataclasses import dataclass

from dice.character.sheet import Sheet
from dice.creation.log import Choice, Log
from dice.creation.prompts import Answer, Prompt
from dice.creation.tray import DiceTray, Pause
from dice.errors import Refusal, RulesChanged
from dice.source import DiceSource, no_dice

Rule = Callable[[DiceTray], Sheet]


@dataclass(frozen=True)
class Waiting:
    """A rule that has stopped at a prompt, and its log so far."""

    prompt: Prompt
    log: Log


@dataclass(frozen=True)
class Finished:
    """The sheet that a rule has made, and its whole log."""

    sheet: Sheet
    log: Log


def advance(rule: Rule, source: DiceSource, log: Log = ()) -> Waiting | Finished:
    """Run a rule over its log, and on with fresh dice to its next prompt or its end."""
    tray = DiceTray(source, log)
    try:
        sheet = rule(tray)
    except Pause as pause:
        return Waiting(pause.prompt, tray.log)
    if not tray.caught_up:
        raise RulesChanged
    return Finished(sheet, tray.log)


def resume(rule: Rule, log: Log, pending: str) -> Waiting:
    """Return to the stored prompt `pending` without rolling, or raise `RulesChanged`."""
    step = advance(rule, no_dice, log)
    if not isinstance(step, Waiting) or step.prompt.signature != pending:
        raise RulesChanged
    return step


def finished(rule: Rule, log: Log) -> Sheet:
    """The sheet that a whole log made, without rolling, or raise `RulesChanged`."""
    step = advance(rule, no_dice, log)
    if not isinstance(step, Finished):
        raise RulesChanged
    return step.sheet


def answer(rule: Rule, source: DiceSource, waiting: Waiting, given: Answer) -> Waiting | Finished:
    """Answer the prompt at which a rule waits, and advance."""
    prompt = waiting.prompt
    if not prompt.accepts(given):
        raise Refusal("That is not one of the choices. Pick one that is offered.")
    choice = Choice(prompt.signature, given, prompt.words(given))
    return advance(rule, source, (*waiting.log, choice))


def by_advice(waiting: Waiting) -> Answer:
    return waiting.prompt.advice()


def play_out(
    rule: Rule,
    source: DiceSource,
    policy: Callable[[Waiting], Answer] = by_advice,
    log: Log = (),
) -> Finished:
    """Run a rule to its end, with `policy` answering every prompt."""
    step = advance(rule, source, log)
    while isinstance(step, Waiting):
        step = answer(rule, source, step, policy(step))
    return step
