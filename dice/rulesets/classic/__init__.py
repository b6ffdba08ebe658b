"""The classic methods, for the tables that play none of the other games."""

from collections.abc import Mapping
from typing import Any

from dice.character.abilities import MODIFIER_CHOICE, abilities, modifiers, with_modifiers
from dice.character.sheet import Layout, Options, Rules, Sheet
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.odds.distribution import Distribution
from dice.ruleset import Method, Ruleset, ShownSet
from dice.rulesets.classic import methods as rule
from dice.rulesets.classic import shared
from dice.rulesets.classic.checks import attack_die, classic_checks
from dice.rulesets.classic.clashes import IN_ORDER, settled
from dice.rulesets.classic.entries import cautions_of
from dice.rulesets.classic.odds import ODDS
from dice.rulesets.classic.options import OPTIONS
from dice.rulesets.classic.plan import Plan, Purchase
from dice.rulesets.classic.recipes import D20, RECIPES
from dice.rulesets.classic.standard import HIGHEST, LOWEST
from dice.rulesets.classic.words import (
    custom_in_words,
    custom_policy,
    extras_in_words,
    purchase_in_words,
)
from dice.wording import listed, match_name

_BEST_FIRST = "gives 15, 14, 13, 12, 10 and 8 to the abilities in the order they are listed"

METHODS = (
    Method(
        "4d6-drop-lowest",
        "4d6, drop the lowest",
        "Four dice for each score, less the lowest, arranged freely.",
        rule.drop_lowest,
        "keeps the throws in order",
        customary=D20,
    ),
    Method("3d6-in-order", "3d6 in order", "3d6 for each ability, in order.", rule.in_order),
    Method(
        "standard-array",
        "Standard array",
        "15, 14, 13, 12, 10 and 8, arranged freely.",
        rule.standard_array,
        _BEST_FIRST,
        customary=D20,
    ),
    Method(
        "point-buy",
        "Point buy",
        "27 points to spend on scores of 8 to 15.",
        rule.point_buy,
        _BEST_FIRST,
        customary=D20,
    ),
    Method(
        "custom",
        "Custom",
        "Any dice or array, with limits, several sets, mulligans, swaps and points.",
        rule.custom,
        "takes the first set with the highest total, and keeps its throws in order",
    ),
)


class Classic(Ruleset):
    id = "classic"
    name = "Classic"
    games = "D&D, B/X and their kin"
    other_names = ("D&D", "DnD", "Dungeons & Dragons")
    credit = "Common methods of many games"
    methods = METHODS
    customary_words = "5e order and modifiers"
    modifier_choice = MODIFIER_CHOICE
    method_odds = ODDS
    options = OPTIONS

    def rules(self, method: str | None = None, options: Mapping[str, str] | None = None) -> Rules:
        """Read a method and options as typed, over those of the recipe that they name."""
        known = {option.key: option for option in self.options}
        keys = {match_name(k, known, "Classic option"): v for k, v in (options or {}).items()}
        typed = {key: known[key].read(value) for key, value in keys.items()}
        if not (name := typed.pop("recipe", "")):
            return super().rules(method, typed)
        recipe = super().rules(RECIPES[name].method, RECIPES[name].options)
        method = match_name(method or recipe.method, [m.id for m in METHODS], "Classic method")
        rules = super().rules(method, self.inherited(recipe, method, typed) | typed)
        # A game's name on other rules than its own would be a false record.
        return (
            Rules(self.id, method, {"recipe": name, **rules.options}) if rules == recipe else rules
        )

    def with_modifiers(self, rules: Rules, table: str) -> Rules:
        if "total-of" in rules.options:
            raise Refusal(
                "This character was rolled to limits on its modifiers, so another table would "
                "falsify its record.",
                advice="/character enter takes its scores with other modifiers.",
            )
        return super().with_modifiers(rules, table)

    def inherited(self, under: Rules, method: str, typed: Options) -> dict[str, str]:
        # Points are a budget under one method and an extra under the other.
        lost = {"points", "costs"} if method != under.method else set()
        on = {s.key for s in self.options if s.key in typed and s.read(typed[s.key]) == "true"}
        if "arrange" in on:
            lost.update(IN_ORDER)
        if on.intersection(IN_ORDER):
            lost.add("arrange")
        return {k: v for k, v in super().inherited(under, method, typed).items() if k not in lost}

    def settle(self, method: str, options: dict[str, str], given: Options) -> dict[str, str]:
        return settled(method, options, given)

    def title(self, rules: Rules) -> str:
        recipe = rules.options.get("recipe")
        return f"{self.name} · {recipe}" if recipe else super().title(rules)

    def in_words(self, rules: Rules) -> str:
        options = rules.options
        if rules.method == "custom":
            sentences = list(custom_in_words(Plan.of(options)))
        elif options.keys() <= {"abilities", "modifiers"}:
            return ""
        elif rules.method == "point-buy":
            sentences = [f"Spend {purchase_in_words(Purchase.of(options))}."]
        else:
            sentences = [self.method(rules).summary]
        if (each := self.suggested_each(rules)) > 1:
            sentences.append(f"The game gives each player about {each} characters.")
        return " ".join([*sentences, *extras_in_words(options)])

    def cautions(self, options: Mapping[str, str]) -> list[str]:
        keys = [option.key for option in self.options]
        typed = {match_name(key, keys, "Classic option"): text for key, text in options.items()}
        return [line for key in ("roll", "replace") for line in cautions_of(typed.get(key, ""))]

    def suggested_each(self, rules: Rules) -> int:
        recipe = RECIPES.get(rules.options.get("recipe", ""))
        return recipe.each if recipe else 1

    def unshareable(self, rules: Rules) -> str:
        return shared.obstacle(rules)

    def shown_set(self, tray: DiceTray, rules: Rules) -> ShownSet:
        return shared.shown(tray, rules)

    def set_odds(self, rules: Rules) -> Distribution:
        shared.require_exact_gain(rules)
        return super().set_odds(rules)

    def policy(self, rules: Rules) -> str:
        options, clauses = rules.options, [super().policy(rules)]
        if rules.method == "custom":
            clauses = list(custom_policy(Plan.of(options)))
        elif Purchase.of(options) != Purchase.of({}):
            clauses = ["spends on the abilities in turn"]
        if "bonus" in options:
            clauses.append("adds each bonus to the abilities as listed")
        return listed(filter(None, clauses))

    def attributes(self, options: Options) -> tuple[str, ...]:
        return abilities(options)

    def bounds(self, attribute: str) -> tuple[int, int]:
        return LOWEST, HIGHEST

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        return {"modifiers": modifiers(sheet)}

    def modifier(self, sheet: Sheet, attribute: str) -> int | None:
        return (modifiers(sheet) or {}).get(attribute)

    def rolls(self, sheet: Sheet) -> dict[str, str]:
        return classic_checks(sheet)

    def attack_die(self, options: Options) -> str:
        return attack_die(options)

    def layout(self, sheet: Sheet) -> Layout:
        rows = ((name, sheet.score_shown(name)) for name in abilities(sheet.rules.options))
        return Layout(f"Total {self.total(sheet)}", *with_modifiers(sheet, (("", "Score"), *rows)))
