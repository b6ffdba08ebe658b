"""The Rifts sheet."""

from collections.abc import Iterator
from typing import Any

from dice.character.sheet import Layout, Section, Sheet, Side
from dice.character.traits import shown
from dice.formatting import Grid
from dice.rulesets.rifts.figures import BELOW_AVERAGE, TRACKED, derive
from dice.rulesets.rifts.race import ATTRIBUTES
from dice.rulesets.rifts.tables import CLASSES, GIFTS, TIERS, picks_in_words, tier_name
from dice.rulesets.rifts.trackers import trackers
from dice.wording import counted, listed

_BONUSES = {
    "skill_bonus": "+{}% to skills",
    "combat_bonus": "+{} to strike, parry and dodge",
    "mental_save": "+{} against psionics and insanity",
    "physical_save": "+{} against magic and poison",
    "coma_bonus": "+{}% against coma and death",
}


def lay_out(sheet: Sheet) -> Layout:
    found = derive(sheet)
    augmented = TIERS[found["evolution"] or "normal"].mega
    sections = [
        *_body(sheet, found),
        *_gift(sheet, found),
        Section("Bonuses", tuple(_bonuses(sheet, found))),
        Section("Strength (augmented)" if augmented else "Strength", _strength(found)),
        Section("Speed (approximate)", _speed(**found["speed"])),
    ]
    grid = [("", "Score", "Evolution")]
    raised = sheet.facts.get("raised", {})
    for name in ATTRIBUTES:
        grid.append((name, sheet.score_shown(name), f"+{raised[name]}" if name in raised else ""))
    rows = tuple(row if raised else row[:2] for row in grid)
    return Layout(" · ".join(_headline(sheet, found)), rows, tuple(sections), _front(sheet, found))


def _front(sheet: Sheet, found: dict[str, Any]) -> Grid:
    """Each score beside the figure that play takes from it."""
    gives = {
        "IQ": f"Skills {found['skill_bonus']:+}%",
        "ME": f"Save {found['mental_save']:+}",
        "MA": f"Trust {found['trust']}%",
        "PS": f"Carry {found['carry']:,} lb",
        "PP": f"Combat {found['combat_bonus']:+}",
        "PE": f"Save {found['physical_save']:+}",
        "PB": f"Charm {found['charm']}%",
        "Spd": f"Run {found['speed']['feet']:,} ft",
    }
    return ("", "Score", "Gives"), *((n, sheet.score_shown(n), gives[n]) for n in ATTRIBUTES)


def _headline(sheet: Sheet, found: dict[str, Any]) -> Iterator[str]:
    if race := sheet.rules.options.get("race"):
        yield race
    yield f"Level {found['level']}"
    if chosen := sheet.facts.get("class", sheet.rules.options.get("class")):
        yield CLASSES[chosen].name
    if found["evolution"]:
        yield tier_name(found["evolution"], sheet.rules.options)


def _pool(sheet: Sheet, pool: str) -> str:
    tracker = trackers(sheet)[pool.upper()]
    return f"{pool.upper()} {tracker.maximum if tracker.now == tracker.maximum else shown(tracker)}"


def _body(sheet: Sheet, found: dict[str, Any]) -> Iterator[Section]:
    gift = GIFTS[sheet.facts["gift"]["kind"]].pool if "gift" in sheet.facts else None
    held = [_pool(sheet, pool) for pool in TRACKED if found[pool] is not None and pool != gift]
    lines = [
        " · ".join(held) or "HP, SDC and MDC were not rolled here. Give them like /set HP=30/30."
    ]
    if rate := found["healing_rate"]:
        lines.append("Heals at the normal rate" if rate == 1 else f"Heals {rate:g} times as fast")
    yield Section("Body", tuple(lines), Side.FIGURES if held else Side.FRONT)


def _gift(sheet: Sheet, found: dict[str, Any]) -> Iterator[Section]:
    if taken := sheet.facts.get("gift"):
        pool, powers = GIFTS[taken["kind"]].pool, sheet.facts.get("powers", [])
        lines = [
            _pool(sheet, pool),
            picks_in_words(taken["kind"], taken["tier"], taken["broad"], taken["category"]),
        ]
        if powers:
            lines.append(", ".join(powers))
        yield Section(f"{taken['tier'].capitalize()} {taken['kind']}", tuple(lines))
        if left := found["picks"] - len(powers):
            yield Section("Powers", (f"{left} still to pick from the book",), Side.FRONT)


def _bonuses(sheet: Sheet, found: dict[str, Any]) -> Iterator[str]:
    yield f"Trust/Intimidate {found['trust']}%"
    yield f"Charm/Impress {found['charm']}%"
    yield from (words.format(found[key]) for key, words in _BONUSES.items() if found[key])
    if low := [name for name in ATTRIBUTES if sheet.scores[name] <= BELOW_AVERAGE]:
        yield f"Below average, so see the book: {listed(low)}"


def _strength(found: dict[str, Any]) -> tuple[str, ...]:
    blows = ", ".join(f"{blow} {dice}" for blow, dice in (found["damage"] or {}).items())
    load = f"Carries {found['carry']:,} lb, lifts {found['lift']:,} lb"
    return load, f"Damage: {blows or 'see the book'}"


def _speed(
    feet: int, yards: int, mph: float, kph: float, minutes: int, sprint_melees: int
) -> tuple[str, ...]:
    def pace(times: int) -> str:
        return (
            f"{feet * times:,} ft ({yards * times:,} yd or m) a melee, "
            f"{mph * times:g} mph ({kph * times:g} kph)"
        )

    return (
        f"Runs {pace(1)}, for {counted(minutes, 'minute')}",
        f"Sprints {pace(2)}, for {counted(sprint_melees, 'melee')}",
    )
