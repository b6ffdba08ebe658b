"""Rifts, by the World of Jaymz house rules: the options on offer."""

from dataclasses import replace
from typing import Any

from dice.character.sheet import Layout, Options, Rules, Sheet
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.game import Content
from dice.notation.checks import Check
from dice.options import FLAG, Option, PresetKind
from dice.ruleset import Method, Ruleset
from dice.ruleset_parts import Formats, Play, Sharing, ShownSet, Words
from dice.rulesets.rifts import odds, trackers
from dice.rulesets.rifts.figures import FIGURES, derive, level, static_bonus
from dice.rulesets.rifts.layout import lay_out
from dice.rulesets.rifts.method import character, roll_attributes, roll_evolution
from dice.rulesets.rifts.race import ATTRIBUTES, RACE_NAME_LIMIT, tidy_race, tidy_race_name
from dice.rulesets.rifts.tables import CLASSES, TOP_LEVEL, tier_name
from dice.rulesets.rifts.validation import check_facts


def _modifier(sheet: Sheet, attribute: str) -> int | None:
    # Only these three have a bonus that is added to a die.
    return static_bonus(sheet.left[attribute]) if attribute in ("ME", "PP", "PE") else None


_ROLLS = {
    **{name: f"d20+{{{name}}}" for name in ("Strike", "Parry", "Dodge")},
    **{name: f"{{{name}}}" for name in ("Punch", "Kick")},
    **{name: f"d100<={{{name}}}" for name in ("Trust", "Charm")},
    **{name: f"d20+{{{name}}}" for name in ("Mental Save", "Physical Save")},
    "Initiative": "d20+{Initiative|0}",
}


def _forget_gains(sheet: Sheet) -> Sheet:
    return replace(sheet, facts={k: v for k, v in sheet.facts.items() if k != "gains"})


def _present_rules(sheet: Sheet) -> Rules:
    # The option holds the level at which a character began, and an import begins it anew.
    options = {**sheet.rules.options, "level": str(level(sheet))}
    if "class" in sheet.facts:
        options["class"] = sheet.facts["class"]
    return replace(sheet.rules, options=options)


def _shown_set(tray: DiceTray, rules: Rules) -> ShownSet:
    scores = roll_attributes(tray, rules.options).values()
    words = " ".join(map(str, scores))
    if rules.options["evolution"] == "true":
        words += f", {tier_name(roll_evolution(tray), rules.options)}"
    return ShownSet(words, sum(scores))


class Rifts(Ruleset):
    id = "rifts"
    name = "Rifts"
    credit = "Attribute rules from the World of Jaymz house rules"
    methods = (
        Method(
            "jaymz",
            "World of Jaymz",
            "An extra die for each attribute, bonus dice on high rolls, and evolution.",
            character,
            "raises PE and PP, then PS and ME, takes focused healing psionics, and keeps the "
            "class that was given, or else takes adventurer",
            odds=odds.character,
        ),
    )
    presets = PresetKind(
        "race", ("attributes", "evolution"), RACE_NAME_LIMIT, {"Human": {"attributes": ""}}
    )
    options = (
        Option(
            "race",
            "Human, or the name of a race that the referee saved. /rifts race lists them",
            tidy=tidy_race_name,
        ),
        Option(
            "attributes",
            "Another race's dice, like PS:4d6+2,PB:2d6; the rest stay 3d6",
            tidy=tidy_race,
            words="own dice for {}",
        ),
        Option(
            "evolution",
            "Roll for evolution, psionics and magic (by default, only where all are 3d6)",
            choices=FLAG,
            usual=lambda options: "false" if options.get("attributes") else "true",
            words={"true": "with evolution", "false": "no evolution"},
        ),
        Option(
            "level",
            "The level to start at",
            "1",
            bounds=(1, TOP_LEVEL),
            gloss=" at the start",
            words="level {} at the start",
        ),
        Option(
            "class",
            "The kind of class, for SDC; asked when needed if left out",
            choices=tuple(CLASSES),
            players_own=True,
            words={key: f"class: {kind.name}" for key, kind in CLASSES.items()},
        ),
        Option(
            "percent",
            "Percent bonuses: score less 13 (the rule) or less 14 (the text's example)",
            "rule",
            choices=("rule", "example"),
            words={"example": "percent bonuses are the score less 14"},
        ),
        Option(
            "minor-sdc",
            "Whether a minorly evolved character's SDC adds to class SDC or replaces it",
            "add",
            choices=("add", "replace"),
            words={"replace": "minor SDC replaces class SDC"},
        ),
    )
    play = Play(
        modifier=_modifier,
        figures=FIGURES,
        check=Check("d100<={X}", crit="total", of="traits"),
        content=Content(rolls=_ROLLS),
        trackers=trackers.RULES,
        hit=trackers.landing,
        on_monster=trackers.landing_on_monster,
        forget_steps=_forget_gains,
    )
    formats = Formats(options_in_columns=("level",), present_rules=_present_rules)
    sharing = Sharing(shown=_shown_set)
    words = Words(
        other_names=("Palladium Rifts",),
        commands=("level-up", "bonus", "powers", "reverse"),
        example_changes="Prowl=45, Credits=500",
        example_check="d100<=Prowl",
        total_is="That is before evolution.",
    )

    def settle(self, method: str, options: dict[str, str], given: Options) -> dict[str, str]:
        if "race" in options and "attributes" not in options:
            raise Refusal("Outside a server, race is only a name. Give its attributes as well.")
        if "race" not in options and not options.get("attributes"):
            options.pop("attributes", None)
        return options

    def check_facts(self, sheet: Sheet) -> None:
        check_facts(sheet)

    def attributes(self, options: Options) -> tuple[str, ...]:
        return ATTRIBUTES

    def bounds(self, attribute: str) -> tuple[int, int]:
        return 0, 200

    def total(self, sheet: Sheet) -> int:
        raised: int = sum(sheet.facts.get("raised", {}).values())
        return super().total(sheet) - raised

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        return derive(sheet)

    def layout(self, sheet: Sheet) -> Layout:
        return lay_out(sheet)
