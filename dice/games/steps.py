"""What follows a game's scores: its choices, changes and tables, as part of the rule."""

import re
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from dice import notation
from dice.character.changes import read_change
from dice.character.setting.applying import Applier
from dice.character.setting.named_changes import own_parts, parts_of, written_out
from dice.character.sheet import Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import TEXT_LIMIT, Trait, Traits, trait_key
from dice.creation.prompts import Alternative, Choose, Pick
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.formatting import align
from dice.games.campaign_content import NO_CONTENT, CampaignContent
from dice.games.drawing import draw_on, table_named
from dice.games.game import Content, Game, Step
from dice.games.lookups import braced
from dice.games.tables import INSET
from dice.notation.checks import SUBJECT
from dice.notation.tree import pools_of
from dice.ruleset import Ruleset
from dice.source import WrongFaces
from dice.wording import listed, quote, shortened

PASSED_OVER = " was passed over. "

_EQUALS = re.compile(r"\{?([^{}<>=]+?)\}?\s*==?\s*[\"']?([^{}]+?)[\"']?")


def take_steps(
    ruleset: Ruleset,
    steps: Iterable[Step],
    tray: DiceTray,
    sheet: Sheet,
    campaign: CampaignContent = NO_CONTENT,
) -> Sheet:
    """The sheet after its steps, with the traits that they grant."""
    traits = Traits()
    applier = Applier(SheetNames(ruleset, sheet, traits, campaign=campaign), tray)
    for step in steps:
        if step.when and not holds(applier.names(), step.when):
            continue
        if step.choose:
            _choose(applier, step)
        elif step.table:
            _draw(applier, step.table)
        else:
            _grant(applier, step.set, "")
    return replace(applier.sheet, granted=tuple(traits.held.values()))


def moves_scores(game: Game) -> bool:
    """Whether any step can change a score for good, by the game's own changes and tables."""
    content, lines = game.content, []
    for step in game.steps:
        lines += [step.set, *(grants_for(content, step, one) for one in step.options)]
    tables = [trait_key(step.table) for step in game.steps]
    for key in tables:
        for _, _, row in content.tables[key].rows.rows if key in content.tables else ():
            lines.append(row.changes)
            tables += {trait_key(one[1]) for one in INSET.finditer(row.text)} - {*tables}
    scores = {trait_key(name) for name in game.abilities}
    for part in {part for line in lines for part in parts_of(content, line)}:
        # What cannot be read with only the scores' names is about something else.
        with suppress(Refusal):
            one = read_change(part, lambda name: trait_key(name) in scores, "")
            is_set = one.sign == "=" and not (one.part or one.refills)
            if trait_key(one.name) in scores and (is_set or one.part == "max"):
                return True
    return False


def holds(names: SheetNames, condition: str) -> bool:
    """Whether a step's `when` or `needs` is met. One that names what is lacking is not."""
    try:
        return is_met(names, condition)
    except Refusal:
        return False


def text_asked(names: SheetNames, condition: str) -> tuple[str, str] | None:
    """The name and value in a condition on a text trait, such as Class=Thief."""
    found = _EQUALS.fullmatch(condition.strip())
    meaning = names.stored(found[1]) if found else None
    return (
        (meaning.name, found[2]) if found and meaning and isinstance(meaning.value, str) else None
    )


def is_met(names: SheetNames, condition: str) -> bool:
    if asked := text_asked(names, condition):
        held = str(names.traits.held[trait_key(asked[0])].value)
        return trait_key(asked[1]) in map(trait_key, (held, *held.split(", ")))
    # Here a bare name is its number, and never a check or a modifier.
    text = braced(condition, names.sheet.scores)
    text = re.sub(r"^\s*([^\W\d][\w .'-]*?)(?=\s*[<>=≤≥+*/]| \d+[-+]$)", r"{\1}", text)
    roll, *others = notation.parse_all(text, names, settled=True)
    if others or roll.label or not roll.target or pools_of(roll.tree):
        raise Refusal(
            f"{quote(condition)} is no condition. Write it like {{Con}}>=9 or Class=Thief."
        )
    return roll.target.holds(roll.roll(lambda sides: sides).totals[0])


def grants_for(content: Content, step: Step, option: str) -> str:
    """The changes that go with one of a choice's options."""
    if step.grant:
        return step.grant.replace(SUBJECT, option)
    return content.named(content.changes, option)


def _choose(applier: Applier, step: Step) -> None:
    names = applier.names()
    barred = {one: need for one, need in step.needs.items() if not holds(names, need)}
    chosen = [one for one in step.options if one not in barred]
    if len(chosen) > step.count:
        chosen = list(_asked(applier, step, chosen, barred))
    else:
        applier.tray.remark(f"{step.choose}: {listed(chosen) or 'none'}, as no other is open.")
    if chosen and not step.grant:
        _note(applier, step.choose, ", ".join(chosen))
    for option in chosen:
        _grant(
            applier, grants_for(names.content, step, option), step.choose if step.grant else option
        )


def _asked(applier: Applier, step: Step, left: list[str], barred: dict[str, str]) -> Iterator[str]:
    tray, sheet = applier.tray, applier.sheet
    question = f"{step.choose}: choose {'one' if step.count == 1 else step.count}."
    if barred:
        needs = (f"{one} needs {_in_words(need)}" for one, need in barred.items())
        question += f" {shortened('; '.join(needs), 300)}."
    options = tuple(Alternative(one, one) for one in left)
    preview = align(applier.names().ruleset.layout(sheet).grid)
    kind = Choose if step.count == 1 else partial(Pick, count=step.count)
    prompt = kind(
        key=step.choose, question=question, options=options, preview=preview, at_random=True
    )
    if answer := tray.ask(prompt):
        yield from (left[at] for at in answer)
        return
    picks = [
        left.pop(tray.roll(Dice(1, len(left)), step.choose).total - 1) for _ in range(step.count)
    ]
    tray.remark(f"{step.choose}: {listed(picks)}.")
    yield from picks


def _in_words(need: str) -> str:
    need = re.sub(r"^min\((\w+), ?(\w+)\)(?= ?>=)", r"\1 and \2", re.sub("[{}]", "", need))
    return re.sub(r" ?>= ?(\d+)$", r" \1+", need)


def _draw(applier: Applier, name: str) -> None:
    names = applier.names()
    if not (table := table_named(names, name)):
        return
    with _or_passed_over(applier.tray, name):
        row = draw_on(names, applier.tray, table, None)
        if row.text:
            _note(applier, name, row.text)
        parts = written_out(names.content, row.changes, names.campaign)
        grant_parts(applier, parts, name, own_parts(row.changes))


def _note(applier: Applier, name: str, text: str) -> None:
    applier.note(Trait(name, shortened(text, TEXT_LIMIT)))


def _grant(applier: Applier, line: str, source: str) -> None:
    grant_parts(applier, parts_of(applier.names().content, line), source)


def grant_parts(
    applier: Applier, parts: Iterable[str], source: str, of_rows: Container[str] = ()
) -> None:
    """Make a new character's changes. Any that cannot be made is passed over, in its log."""
    for part in parts:
        before = applier.sheet.scores
        with _or_passed_over(applier.tray, quote(part)):
            if lacked := applier.grant(part, of_row=part in of_rows):
                raise Refusal(f"There is no {lacked}.")
        if applier.sheet.scores != before:
            applier.tray.remark(f"{source}{': ' * bool(source)}{applier.lines[-1].words}.")


@contextmanager
def _or_passed_over(tray: DiceTray, what: str) -> Iterator[None]:
    """No step is refused, since that would give the player fresh dice."""
    try:
        yield
    except WrongFaces:
        raise
    except Refusal as refusal:
        tray.remark(f"{what}{PASSED_OVER}{refusal}")
