"""EXP: the persona's options and sheet."""

from typing import Any

from dice.character.sheet import Layout, Options, Section, Sheet, Side, are_whole, has_keys, require
from dice.options import FLAG, Option
from dice.ruleset import Method, Ruleset
from dice.ruleset_parts import Formats, Words
from dice.rulesets.exp import odds, wounds
from dice.rulesets.exp.actions import PLAY
from dice.rulesets.exp.method import ATTRIBUTES, BOUNDS, persona

WORRYING_MSTR = 20


class Exp(Ruleset):
    id = "exp"
    name = "EXP"
    credit = "Attribute rules from Hugh MacLeod's EXP"
    methods = (
        Method(
            "straight",
            "Straight",
            "Nine values in order, with no swap and no reroll.",
            persona,
            odds=odds.persona,
        ),
    )
    options = (
        Option(
            "hit-dice",
            "One d8 of HPS for every two points of CON: round an odd CON down or up",
            "down",
            choices=("down", "up"),
            words={"up": "hit dice round up"},
        ),
        Option(
            "shock-adds-con",
            "Add CON to the shock and recovery targets",
            "true",
            FLAG,
            words={"false": "shock targets leave out CON"},
        ),
    )
    play = PLAY
    formats = Formats(
        wounded_to=wounds.wounded_to,
        conditions=wounds.conditions,
        with_condition=wounds.with_condition,
    )
    words = Words(
        commands=("damage", "heal", "treat", "wait", "recover", "end-combat", "reverse"),
        example_changes="HPS-1d6, Rations=5/5",
        example_check="d20<=DEX",
        total_is="That is without SS and HPS.",
    )

    def check_facts(self, sheet: Sheet) -> None:
        require(set(sheet.facts) <= {"rolled", "wounds"}, "this persona")
        if "rolled" in sheet.facts:
            rolled = sheet.facts["rolled"]
            require(
                has_keys(rolled, ("MSTR", "SS", "HPS"))
                and are_whole(rolled["MSTR"], -5, 7, [5])
                and are_whole(rolled["SS"], 1, 1000, [2])
                and are_whole(rolled["HPS"], 1, 18, range(2, 11)),
                "the persona's dice",
            )
        if "wounds" in sheet.facts:
            wounds.check_wounds(sheet)

    def attributes(self, options: Options) -> tuple[str, ...]:
        return ATTRIBUTES

    def bounds(self, attribute: str) -> tuple[int, int]:
        return BOUNDS.get(attribute, (-25, 25))

    def total(self, sheet: Sheet) -> int:
        return sum(score for name, score in sheet.scores.items() if name not in ("SS", "HPS"))

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        return wounds.derive(sheet)

    def layout(self, sheet: Sheet) -> Layout:
        figures = self.derived(sheet)

        def shown(key: str, unit: str) -> str:
            return "off the table" if figures[key] is None else f"{figures[key]} {unit}"

        con = wounds.Body.of(sheet).shock(0)
        plus = f" {'−' if con < 0 else '+'} {abs(con)}" if con else ""
        targets = [
            f"Shock, when one hit takes over half of the HPS: d100 under 3 × HPS left{plus}",
            f"Recovery, when stunned: d100 under 5 × HPS left{plus}",
        ]
        fight = (
            *targets,
            f"Recovery duration: {shown('recovery_units', 'units')}",
            f"Dies at {figures['dies_at']} HPS",
        )
        load = (f"Move: {shown('move', 'h/u')}", f"Wate allowance: {shown('wate', 'kg')}")
        sections = [Section("In a fight", fight), Section("On the move", load)]
        if outlook := wounds.prognosis(sheet):
            due = [f"The target is under {figures['recovery']}."] * (figures["state"] == "stunned")
            sections.insert(0, Section("Now", (outlook, *due), Side.FRONT))
        if sheet.scores["MSTR"] > WORRYING_MSTR:
            warning = f"MSTR is over {WORRYING_MSTR}, which the rules call cause for worry."
            sections.append(Section("For the referee", (warning,), Side.FRONT))
        grid = (("", "Score"), *((name, sheet.score_shown(name)) for name in ATTRIBUTES))
        return Layout(wounds.headline(sheet), grid, tuple(sections), tells_incapacity=True)
