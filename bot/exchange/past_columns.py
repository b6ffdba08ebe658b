"""The two columns that tell a character's past: what wounds have left, and scores before edits."""

import re
from collections.abc import Iterator

from dice.character.scores import check_score, find_attribute, written
from dice.character.sheet import Scores, Sheet
from dice.character.traits import NUMBER_LIMIT
from dice.errors import Refusal
from dice.ruleset import check_sheet
from dice.rulesets import ruleset_of
from dice.wording import fold, quote

WOUNDED, BEFORE_EDITS = "Left after wounds", "Before edits"


_PAIR = re.compile(r"(.+) (-?[0-9]{1,9})")


def wounds_cell(sheet: Sheet) -> str:
    """What is left of each score that is not whole, and any condition: `HPS -3, treated`."""
    ruleset = ruleset_of(sheet.rules)
    trackers = ruleset.play.trackers.of(sheet)
    left = {**sheet.left, **{name: tracker.now for name, tracker in trackers.items()}}
    hurt = {name: left[name] for name, score in sheet.scores.items() if left[name] != score}
    return ", ".join(filter(None, [written(hurt), *ruleset.formats.conditions(sheet)]))


def wounded(sheet: Sheet, cell: str) -> Sheet:
    ruleset = ruleset_of(sheet.rules)
    # The scores first, since a condition depends on them.
    for item in sorted(_items(cell), key=lambda item: not _PAIR.fullmatch(item)):
        if marked := ruleset.formats.with_condition(sheet, fold(item)):
            sheet = marked
            continue
        name, left = _pair(sheet, item, WOUNDED)
        if not -NUMBER_LIMIT <= left <= sheet.scores[name]:
            raise Refusal(f"{name} is {sheet.scores[name]}, so {left} cannot be left of it.")
        sheet = ruleset.formats.wounded_to(sheet, name, left)
    check_sheet(ruleset, sheet)
    return sheet


def first_scores(sheet: Sheet, cell: str) -> Scores:
    earlier = dict(_pair(sheet, item, BEFORE_EDITS) for item in _items(cell))
    for name, score in earlier.items():
        check_score(name, score, ruleset_of(sheet.rules).bounds(name))
    return {**sheet.scores, **earlier}


def _items(cell: str) -> Iterator[str]:
    return filter(None, map(str.strip, cell.split(",")))


def _pair(sheet: Sheet, item: str, column: str) -> tuple[str, int]:
    if not (pair := _PAIR.fullmatch(item)):
        example = next(iter(sheet.scores))
        raise Refusal(
            f"{column} takes scores like “{example} 4”, and {quote(item)} does not fit this "
            "character. Mend or remove it."
        )
    return find_attribute(pair[1], sheet.scores), int(pair[2])
