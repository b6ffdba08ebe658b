"""MegaTraveller: the methods on offer, and the sheet."""

from functools import partial
from typing import Any

from dice.character.sheet import Layout, Options, Rules, Section, Sheet, Side
from dice.creation.throws import Dice
from dice.errors import Refusal
from dice.formatting import Grid, signed
from dice.games.game import Content, FightRules
from dice.notation.checks import Check
from dice.options import FLAG, Option
from dice.ruleset import Method, Ruleset
from dice.ruleset_parts import Formats, Play, Sharing, Words
from dice.rulesets.traveller import methods as rule
from dice.rulesets.traveller import odds
from dice.rulesets.traveller.dms import DM_CHOICE, DMS, dm, dm_table, dms, unskilled
from dice.rulesets.traveller.upp import (
    ATTRIBUTES,
    DIGITS,
    UNLABELLED,
    find_upp,
    in_numbers,
    rows_in,
    upp,
)

TITLES = {
    11: "Knight/Dame",
    12: "Baron/Baroness",
    13: "Marquis/Marchioness",
    14: "Count/Countess",
    15: "Duke/Duchess",
}

_CEPHEUS = {DMS.key: "cepheus"}
_KEEPS = "keeps the throws in order"

METHODS = (
    Method(
        "straight",
        "Straight",
        "2d6 for each attribute, in order.",
        rule.straight,
        odds=odds.straight,
    ),
    Method(
        "safe-range",
        "Safe Range",
        "In order; a total under 39 may be rerolled.",
        rule.safe_range,
        "rerolls whenever it may",
        odds=odds.safe_range,
    ),
    Method(
        "average-range",
        "Average Range",
        "In order, rerolled until the total is 39 to 45.",
        rule.average_range,
        odds=odds.average_range,
    ),
    Method(
        "best-six-of-eight",
        "Best Six of Eight",
        "Eight throws in order, less the two lowest.",
        partial(rule.best_six, of=8),
        odds=partial(odds.best_six, of=8),
    ),
    Method(
        "best-six-of-seven",
        "Best Six of Seven",
        "Seven throws in order, less the lowest.",
        partial(rule.best_six, of=7),
        odds=partial(odds.best_six, of=7),
    ),
    Method(
        "limited-rearrangement",
        "Limited Rearrangement",
        "Keep six throws in order, or roll two more, lose the two highest and arrange.",
        rule.limited_rearrangement,
        _KEEPS,
        odds=odds.limited_rearrangement,
    ),
    Method(
        "limited-best-six-of-eight",
        "Limited Best Six of Eight",
        "Eight throws: the best six in order, or the worst six arranged.",
        partial(rule.limited_best_six, of=8),
        _KEEPS,
        odds=partial(odds.limited_best_six, of=8),
    ),
    Method(
        "limited-best-six-of-seven",
        "Limited Best Six of Seven",
        "Seven throws: the best six in order, or the worst six arranged.",
        partial(rule.limited_best_six, of=7),
        _KEEPS,
        odds=partial(odds.limited_best_six, of=7),
    ),
    Method(
        "full-rearrangement",
        "Full Rearrangement",
        "Six throws, arranged freely.",
        rule.full_rearrangement,
        _KEEPS,
        odds=odds.full_rearrangement,
    ),
    Method(
        "pick-and-choose",
        "Pick and Choose",
        "Twelve dice, paired freely.",
        rule.pick_and_choose,
        "pairs the dice as they fell",
        odds=odds.pick_and_choose,
    ),
    Method(
        "fudged",
        "Fudged 2d6",
        "2d6 plus a die less a die, held to 2–15.",
        rule.fudged,
        odds=odds.fudged,
    ),
    Method(
        "best-two-of-three",
        "Best 2d6 in 3d6",
        "Three dice for each attribute, less the lowest.",
        partial(rule.two_of_three, dice=Dice(3, 6, drop_lowest=1)),
        odds=partial(odds.two_of_three, dice=Dice(3, 6, drop_lowest=1)),
    ),
    Method(
        "worst-two-of-three",
        "Worst 2d6 in 3d6",
        "Three dice for each attribute, less the highest.",
        partial(rule.two_of_three, dice=Dice(3, 6, drop_highest=1)),
        odds=partial(odds.two_of_three, dice=Dice(3, 6, drop_highest=1)),
    ),
)


def _upp(sheet: Sheet) -> str:
    return upp(sheet.scores[name] for name in ATTRIBUTES)


def _obstacle_to_sharing(rules: Rules) -> str:
    if rules.method == "safe-range":
        return "Safe Range lets a player reroll the set, which would then be theirs alone."
    return ""


class Traveller(Ruleset):
    id = "traveller"
    name = "Traveller"
    credit = "Attribute methods from the MegaTraveller wiki"
    methods = METHODS
    options = (
        Option(
            "mustering-bonus",
            "Safe Range: keeping a total under 39 earns one more mustering-out roll",
            "false",
            choices=FLAG,
            methods=("safe-range",),
            words={"true": "a total under 39 earns a mustering-out roll"},
        ),
        Option(
            "out-of-range",
            "Fudged 2d6: what happens to a score outside 2 to 15",
            "reroll",
            choices=("reroll", "cap"),
            methods=("fudged",),
            words={"cap": "capped, not rerolled"},
        ),
        DMS,
    )
    play = Play(
        modifier=dm,
        modifier_choice=DM_CHOICE,
        check=Check("2D+{X}", unskilled=-3, word="task"),
        unskilled=unskilled,
        content=Content(rolls={"Initiative": "2D+{Dex.mod}"}),
        hit=("End", "Str", "Dex"),
        fight=FightRules(armour=True),
    )
    formats = Formats(
        digits=DIGITS,
        in_numbers=in_numbers,
        find_code=find_upp,
        hyphen_gives_level=True,
        unlabelled_traits=UNLABELLED,
        rows_in=rows_in,
        scores_heading="UPP",
    )
    sharing = Sharing(obstacle=_obstacle_to_sharing)
    words = Words(
        other_names=("MegaTraveller", "Classic Traveller", "Traveler"),
        editions={
            **dict.fromkeys(
                ("Mongoose Traveller", "MgT2", "MgT"), ("full-rearrangement", _CEPHEUS)
            ),
            "Cepheus Engine": (None, _CEPHEUS),
            "Classic Traveller": (None, {DMS.key: "none"}),
        },
        example_changes="Pilot-2, Cr=500, End-1d6",
        example_check="2D+Pilot+Dex 8+",
        code=_upp,
    )

    def settle(self, method: str, options: dict[str, str], given: Options) -> dict[str, str]:
        # Left out, the default reads the same as rules that were stored without the option.
        return {k: v for k, v in options.items() if (k, v) != (DMS.key, DMS.default)}

    def check_facts(self, sheet: Sheet) -> None:
        # By identity, since 1 equals true.
        if any(key != "mustering_bonus" or value is not True for key, value in sheet.facts.items()):
            raise Refusal("A Traveller character keeps only its mustering bonus beside its scores.")

    def attributes(self, options: Options) -> tuple[str, ...]:
        return ATTRIBUTES

    def bounds(self, attribute: str) -> tuple[int, int]:
        return 0, len(DIGITS) - 1

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        offered = sheet.rules.options.get("mustering-bonus") == "true"
        return {
            "upp": _upp(sheet),
            "extra_mustering_rolls": int("mustering_bonus" in sheet.facts) if offered else None,
            "task_dms": dms(sheet),
            "title": TITLES.get(sheet.scores["Soc"]),
        }

    def layout(self, sheet: Sheet) -> Layout:
        sections = []
        if (soc := sheet.scores["Soc"]) >= min(TITLES):
            sections.append(Section("Noble title", (TITLES.get(soc, "See the book"),), Side.FRONT))
        if "mustering_bonus" in sheet.facts:
            reward = "One extra roll, on either table. Cash is still limited to three rolls."
            sections.append(Section("Mustering out", (reward,), Side.FRONT))
        rows = ((name, sheet.score_shown(name)) for name in sheet.scores)
        grid: Grid = (("", "Score"), *rows)
        if table := dm_table(sheet):
            column = (f"{table.game} DM", *(signed(table.at(n)) for n in sheet.left.values()))
            grid = tuple((*row, cell) for row, cell in zip(grid, column, strict=True))
        return Layout(f"UPP {_upp(sheet)}", grid, tuple(sections))
