"""EXP: the persona's options and sheet."""

from dataclasses import replace
from typing import Any

from dice.character.facts import are_whole, has_keys, require
from dice.character.sheet import Change, Layout, Options, Section, Sheet, Side
from dice.character.traits import Tracker
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.options import FLAG, Option
from dice.ruleset import Method, Ruleset
from dice.rulesets.exp import buttons, play
from dice.rulesets.exp.condition import Body
from dice.rulesets.exp.method import ATTRIBUTES, persona
from dice.rulesets.exp.odds import ODDS
from dice.rulesets.exp.tables import MOVE, RECOVERY_UNITS, WATE, look_up
from dice.rulesets.exp.wounds import Wounds, check_wounds, condition, headline, prognosis, state

WORRYING_MSTR = 20

_BOUNDS = {"MSTR": (-25, 99), "PSTR": (-25, 99), "SS": (-25, 9_999), "HPS": (1, 999)}


class Exp(Ruleset):
    id = "exp"
    name = "EXP"
    credit = "Attribute rules from Hugh MacLeod's EXP"
    total_is = "That is without SS and HPS."
    methods = (
        Method(
            "straight", "Straight", "Nine values in order, with no swap and no reroll.", persona
        ),
    )
    method_odds = ODDS
    play_commands = ("damage", "heal", "treat", "wait", "recover", "end-combat", "reverse")
    tracker_names = ("HPS",)
    remedies = buttons.REMEDIES
    waits = buttons.WAITS
    fight_end = buttons.FIGHT_END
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

    def attributes(self, options: Options) -> tuple[str, ...]:
        return ATTRIBUTES

    def bounds(self, attribute: str) -> tuple[int, int]:
        return _BOUNDS.get(attribute, (-25, 25))

    def total(self, sheet: Sheet) -> int:
        return sum(score for name, score in sheet.scores.items() if name not in ("SS", "HPS"))

    def unable(self, sheet: Sheet) -> str:
        return "" if (now := state(sheet)) == "fine" else now

    def state_in_fight(self, sheet: Sheet) -> str:
        return buttons.state_in_fight(sheet)

    def hit_lands_on(self, sheet: Sheet) -> tuple[str, ...]:
        return ("HPS",)

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        body, hps, now = Body.of(sheet), Wounds.of(sheet).now.hps, state(sheet)
        rolls = now in ("fine", "stunned")
        return {
            "move": look_up(MOVE, sheet.left["DEX"]),
            "wate": look_up(WATE, sheet.left["PSTR"]),
            "recovery_units": look_up(RECOVERY_UNITS, body.con),
            "dies_at": body.dies_at,
            "shock": body.shock(hps) if rolls else None,
            "recovery": body.recovery(hps) if rolls else None,
            "current_hps": hps,
            "state": now,
        }

    def figures(self, sheet: Sheet) -> dict[str, int | str | None]:
        found = self.derived(sheet)
        return {
            "Move": found["move"],
            "Wate": found["wate"] and int(found["wate"]),
            "Shock": found["shock"],
            "Recovery": found["recovery"],
            "Recovery Duration": found["recovery_units"],
            "Dies At": found["dies_at"],
        }

    def trackers(self, sheet: Sheet) -> dict[str, Tracker]:
        return {"HPS": Tracker(Wounds.of(sheet).now.hps, sheet.scores["HPS"])}

    def move_tracker(self, tray: DiceTray, sheet: Sheet, name: str, by: int) -> Change:
        moved = play.heal(tray, sheet, by) if by > 0 else play.damage(tray, sheet, -by)
        now = self.unable(moved.sheet)
        words = moved.words.replace(f" {headline(moved.sheet)}.", now and f" {now.capitalize()}.")
        return replace(moved, words=words)

    def set_maximum(self, sheet: Sheet, name: str, maximum: int | None) -> Sheet:
        if maximum is None:
            raise Refusal("Every persona has HPS, so they cannot be removed. Set them to a number.")
        edited, now = self.edit(sheet, name, maximum), Wounds.of(sheet).now
        if "wounds" not in sheet.facts or maximum <= sheet.scores["HPS"]:
            return edited
        hps = now.hps + maximum - sheet.scores["HPS"]
        now = replace(now, hps=hps) if hps < 0 else replace(now, hps=hps, bleeding=False, carried=0)
        return Wounds(now, now, hits=Wounds.of(sheet).hits).onto(edited)

    def wounded_to(self, sheet: Sheet, attribute: str, left: int) -> Sheet:
        if attribute != "HPS":
            return super().wounded_to(sheet, attribute, left)
        now = Body.of(sheet).wounded_to(left)
        return Wounds(now, now).onto(sheet)

    def beyond_reversal(self, sheet: Sheet) -> Sheet:
        now = condition(sheet)
        return Wounds(now, now).onto(sheet) if "wounds" in sheet.facts else sheet

    def conditions(self, sheet: Sheet) -> list[str]:
        now = condition(sheet)
        return [words for words, one in Body.of(sheet).variants(now.hps).items() if one == now]

    def with_condition(self, sheet: Sheet, words: str) -> Sheet | None:
        now = Body.of(sheet).variants(condition(sheet).hps).get(words)
        return Wounds(now, now).onto(sheet) if now else None

    def layout(self, sheet: Sheet) -> Layout:
        figures = self.derived(sheet)

        def shown(key: str, unit: str) -> str:
            return "off the table" if figures[key] is None else f"{figures[key]} {unit}"

        con = Body.of(sheet).shock(0)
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
        if outlook := prognosis(sheet):
            due = [f"The target is under {figures['recovery']}."] * (figures["state"] == "stunned")
            sections.insert(0, Section("Now", (outlook, *due), Side.FRONT))
        if sheet.scores["MSTR"] > WORRYING_MSTR:
            warning = f"MSTR is over {WORRYING_MSTR}, which the rules call cause for worry."
            sections.append(Section("For the referee", (warning,), Side.FRONT))
        grid = (("", "Score"), *((name, sheet.score_shown(name)) for name in ATTRIBUTES))
        return Layout(headline(sheet), grid, tuple(sections))

    def edit(self, sheet: Sheet, attribute: str, score: int) -> Sheet:
        edited = super().edit(sheet, attribute, score)
        if "wounds" not in sheet.facts or Body.of(edited) == Body.of(sheet):
            return edited
        wounds, maximum = Wounds.of(sheet), edited.scores["HPS"]
        unhurt = wounds.now.hps == sheet.scores["HPS"]
        now = replace(wounds.now, hps=maximum if unhurt else min(wounds.now.hps, maximum))
        # The steps so far were judged by the old figures, and cannot be run again by the new.
        return Wounds(now, now, hits=wounds.hits).onto(edited)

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
            check_wounds(sheet)
