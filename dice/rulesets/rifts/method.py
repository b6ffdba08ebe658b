"""Rolling a Rifts character: attributes, evolution, a gift, and the pools."""

from dataclasses import replace
from typing import Any

from dice.character.sheet import Options, Scores
from dice.creation.log import Mark
from dice.creation.prompts import Choose, Option, Pick
from dice.creation.throws import Dice
from dice.creation.tray import Table, totals
from dice.grid import align
from dice.ruleset import Rolled
from dice.rulesets.rifts.race import ATTRIBUTES, bonus_die, read_race
from dice.rulesets.rifts.tables import (
    CATEGORIES,
    CLASSES,
    GIFTS,
    TIERS,
    Tier,
    level_dice,
    picks_in_words,
    tier_name,
)

D4, D100 = Dice(1, 4), Dice(1, 100)
MOST_BONUS_DICE = 2

_WORTH_RAISING = ("PE", "PP", "PS", "ME")


def character(table: Table, options: Options) -> Rolled:
    scores = roll_attributes(table, options)
    facts: dict[str, Any] = {"level": int(options["level"])}
    if options["evolution"] == "true":
        facts["evolution"] = roll_evolution(table)
        tier = TIERS[facts["evolution"]]
        table.remark(f"{tier_name(facts['evolution'], options)}.")
        facts["raised"] = _raises(table, tier, scores)
        scores = {name: score + facts["raised"].get(name, 0) for name, score in scores.items()}
        if gift := _gift(table, tier, scores):
            facts["gift"] = gift
    return Rolled(scores, facts | _pools(table, options, facts.get("evolution"), scores))


def roll_attributes(table: Table, options: Options) -> dict[str, int]:
    race = read_race(options.get("attributes", ""))
    return {name: _attribute(table, name, formula) for name, formula in race.items()}


def roll_evolution(table: Table) -> str:
    roll = table.roll(D100, "Evolution").total
    return next(key for key, tier in TIERS.items() if roll <= tier.up_to)


def _attribute(table: Table, name: str, formula: Dice) -> int:
    rolled = table.roll(replace(formula, count=formula.count + 1, drop_lowest=1), name).total
    sides, earned_at = bonus_die(formula)
    if rolled < earned_at:
        return rolled
    parts = [rolled]
    for _ in range(MOST_BONUS_DICE):
        parts.append(table.roll(Dice(1, sides), name, Mark.BONUS).total)
        if parts[-1] < sides:
            break
    return sum(parts)


def _raises(table: Table, tier: Tier, scores: Scores) -> dict[str, int]:
    names = list(ATTRIBUTES[: tier.raises])
    if 0 < tier.raises < len(ATTRIBUTES):
        offer = Pick(
            key="raise",
            question=f"{tier.name}: choose {tier.raises} attributes. Each gains 1d4, rolled once "
            "you confirm.",
            options=tuple(Option(name, name) for name in ATTRIBUTES),
            count=tier.raises,
            preview=_preview(scores),
            advised=_WORTH_RAISING[: tier.raises],
        )
        names = table.pick(offer)
    return {name: table.roll(D4, f"Raised: {name}").total for name in names}


def _gift(table: Table, evolved: Tier, scores: Scores) -> dict[str, Any] | None:
    roll = table.roll(D100, "Gift").total
    if roll > evolved.minor:
        table.remark("No psionics or magic.")
        return None
    tier = "major" if roll <= evolved.major else "minor"
    table.remark(f"A {tier} gift.")

    def choose(key: str, question: str, *options: Option) -> str:
        preview = _preview(scores)
        return table.choose(Choose(key=key, question=question, options=options, preview=preview))

    kind = choose(
        "gift",
        f"You have a {tier} gift. Take it as psionics or as magic.",
        *(
            Option(key, key.capitalize(), f"{g.attribute} + {g.dice[tier].text} {g.pool.upper()}")
            for key, g in GIFTS.items()
        ),
    )
    gift = GIFTS[kind]
    broad, category = False, None
    if tier == "major":
        breadth = choose(
            "breadth",
            f"Take more {gift.noun}s, or fewer from a wider choice.",
            Option("focused", "Focused", picks_in_words(kind, tier, broad=False)),
            Option("broad", "Broad", picks_in_words(kind, tier, broad=True)),
        )
        broad = breadth == "broad"
    if kind == "psionics" and not broad:
        offered = (Option(name, name.capitalize()) for name in CATEGORIES)
        category = choose("category", "All your powers come from one category. Which?", *offered)
    points = table.roll(gift.dice[tier], gift.pool.upper()).total
    return {"kind": kind, "tier": tier, "broad": broad, "category": category, "points": points}


def _pools(table: Table, options: Options, evolution: str | None, scores: Scores) -> dict[str, Any]:
    per_level = level_dice(evolution)
    replaced = evolution == "minor" and options["minor-sdc"] == "replace"
    facts: dict[str, Any] = {"levels": {}}
    if "hp" in per_level and not replaced:
        facts["class"] = options.get("class") or table.choose(_class_offer(scores))
    for pool, dice in per_level.items():
        throws = table.roll_each(dice, int(options["level"]), f"{pool.upper()} per level")
        facts["levels"][pool] = list(totals(throws))
        if pool == "hp" and "class" in facts:
            facts["class_sdc"] = table.roll(CLASSES[facts["class"]].sdc, "Class SDC").total
    return facts


def _class_offer(scores: Scores) -> Choose:
    return Choose(
        key="class",
        question="Choose your kind of class. It sets the dice for your SDC.",
        options=tuple(Option(key, c.name, f"{c.sdc.text} SDC") for key, c in CLASSES.items()),
        preview=_preview(scores),
        advised="adventurer",
    )


def _preview(scores: Scores) -> str:
    return align([list(scores), [str(score) for score in scores.values()]])
