"""Checking a table or a named change as its referee saves it.

A campaign may hold characters of any game, so each change is tried alone on a made-up one, and
is blamed only for what would be wrong on any.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from dice.character.changes import TypedChange, has_dice, number_in, split
from dice.character.scores import attribute_named, spellings
from dice.character.setting.applying import Applier
from dice.character.setting.doubts import Doubt, Reading
from dice.character.setting.named_changes import typed_change
from dice.character.sheet import Scores, Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import CONDITIONS, SUMS, Tracker, Trait, Traits, read_trait_name
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.campaign_content import TABLE_ROLL_LIMIT, CampaignContent
from dice.games.drawing import inset_roll
from dice.games.lookups import Ranges
from dice.games.tables import INSET, RandomTable
from dice.games.trial.changes import read_total
from dice.games.trial.sample import fixed_dice
from dice.notation.reading.tokens import plain_text
from dice.ruleset import Ruleset
from dice.wording import fold, listed

_USUAL_SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha", "End", "Edu", "Soc")
_MOST_TOLD, _LEAST_CREDITS = 4, 100
_SKILL = re.compile(r"(?:([-+]\d) )?(.+?)(?:( ?[-+]| )(\d))?")


def sample_of(ruleset: Ruleset, campaign: CampaignContent) -> SheetNames:
    """A character with only its scores. Those of a game with none are the usual ones."""
    rules = ruleset.rules()
    scores = ruleset.attributes(rules.options) or _USUAL_SCORES
    middle = {
        name: min(max(7, ruleset.bounds(name)[0]), ruleset.bounds(name)[1]) for name in scores
    }
    return SheetNames(ruleset, Sheet(rules, middle), Traits(), "A character", campaign)


def doubts_in(sample: SheetNames, entries: Sequence[str]) -> dict[int, Doubt]:
    """By place, each of these changes that could mean two things. One that is wrong is refused."""
    doubts, reader = {}, _applier(sample, Traits())
    for at, entry in enumerate(entries):
        if typed_change(sample, entry):
            continue
        change, traits = reader.read(entry), Traits()
        if (meaning := sample.meaning(change.name)) and meaning.value is None:
            # One of the ruleset's trackers, which only some characters have.
            continue
        if change.needs_trait and not (change.is_item or meaning):
            held = Tracker(1, 1) if change.part or change.refills else 1
            traits.save(Trait(read_trait_name(change.name), held))
        applier = _applier(sample, traits)
        if doubt := _doubt(applier, change):
            doubts[at] = doubt
        elif not change.is_item:
            with _unless_for_its_names(applier.names()):
                applier.grant(entry)
    return doubts


def _applier(sample: SheetNames, traits: Traits) -> Applier:
    names = SheetNames(sample.ruleset, sample.sheet, traits, sample.called, sample.campaign)
    return Applier(names, DiceTray(fixed_dice(0)))


def _doubt(applier: Applier, change: TypedChange) -> Doubt | None:
    name = change.name
    if name in applier.sheet.scores and change.sign == "+" and not change.part:
        readings = [
            Reading(replace(change, part="max"), f"Raise {name} for good", "Raise them for good"),
            Reading(replace(change, part="now"), f"Heal {name}", "Heal them"),
        ]
        return Doubt(f"Does {name}+{change.value} raise the score, or heal it?", readings)
    # Money is rolled, and never kept as a roll.
    is_list = change.is_item and name != CONDITIONS
    if is_list or (SUMS.search(name) and change.sign == "=" and has_dice(change.value)):
        return None
    doubt = applier.doubts.about(change)
    return doubt and Doubt(
        _for_later(doubt.question),
        [
            replace(one, label=_for_later(one.label), plural=_for_later(one.plural))
            for one in doubt.readings
        ],
    )


def _for_later(words: str) -> str:
    """A question's words, without the made-up character's number, for changes made later."""
    return re.sub(
        r"\bnow(?=\?| for|$)", "each time", re.sub(r"^A character has .*? 1\. ", "", words)
    )


@contextmanager
def _unless_for_its_names(names: SheetNames) -> Iterator[None]:
    try:
        yield
    except Refusal:
        if not (names.used or names.lacked):
            raise


def check_table(sample: SheetNames, table: RandomTable) -> None:
    """Refuse a table whose dice or changes are wrong or could mean two things, by row."""
    if len(table.roll) > TABLE_ROLL_LIMIT:
        raise Refusal(f"A table's dice hold at most {TABLE_ROLL_LIMIT} characters. Shorten them.")
    with _unless_for_its_names(names := replace(sample)):
        if not read_total(table.roll, names)["dice"]:
            raise Refusal("A table needs dice, like 2d6. Give some, or leave them out.")
    mistakes, tried = list[str](), set[tuple[str, ...]]()
    for low, _, row in table.rows.rows:
        if (held := (row.changes, *INSET.findall(row.text))) in tried or mistakes[_MOST_TOLD:]:
            continue
        tried.add(held)
        try:
            _check_row(sample, row.changes, held[1:])
        except Refusal as refusal:
            mistakes.append(f"Row {low}: {refusal}")
    if mistakes:
        raise Refusal(
            "\n".join([*mistakes[:_MOST_TOLD], *["…and more."] * (len(mistakes) > _MOST_TOLD)])
        )


def _check_row(sample: SheetNames, line: str, insets: Sequence[str]) -> None:
    for inset in insets:
        table, roll = inset_roll(sample, inset)
        with _unless_for_its_names(names := replace(sample)):
            if roll and not table:
                read_total(roll, names)
    for doubt in doubts_in(sample, [item.text for item in split(line)] if line else ()).values():
        ways = (re.sub(r"(?<=\+)=", "", one.change.spelled) for one in doubt.readings)
        raise Refusal(f"{doubt.question} Write {listed(ways, 'or')}.")


def as_gains(sample: SheetNames, table: RandomTable) -> RandomTable | None:
    """The table with each row giving what it names, as a career's do, if most of them can."""
    rows = [
        (low, high, row._replace(changes=row.changes or _gain(sample.sheet.scores, row.text)))
        for low, high, row in table.rows.rows
    ]
    made = replace(table, rows=Ranges(tuple(rows)))
    is_most = 2 * sum(bool(row.changes) for *_, row in rows) > len(rows)
    return made if is_most and made != table else None


def _gain(scores: Scores, text: str) -> str:
    """The change for a row such as +1 Dex, Pilot, Blade-1 or Cr1,000, and nothing for another."""
    if (credits := number_in(text)) is not None:
        return f"Cr+{credits}" * (credits >= _LEAST_CREDITS and text[-1].isdigit())
    if not (found := _SKILL.fullmatch(plain_text(text))) or " or " in text:
        return ""
    with suppress(Refusal):
        name, by = read_trait_name(found[2]), found[1] or f"+{found[4] or 1}"
        # The books cut a score's name anywhere: Educ.
        cut = (s for s in scores if any(fold(way).startswith(fold(name)) for way in spellings(s)))
        if score := attribute_named(name, scores) or (len(name) > 3 and next(cut, "")):
            # After a score, a hyphen is a minus and gives no level.
            return f"{score}.max" + (f"-{found[4]}" if "-" in (found[3] or "") else by)
        return name + by.replace("-", "-=")
    return ""
