"""Rolling a Rifts character: attributes, evolution, a gift, and the pools."""

from dataclasses import replace
from typing import Any

from dice.character.sheet import Options, Scores
from dice.creation.log import Mark
from dice.creation.prompts import Alternative, Choose, Pick
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray, totals
from dice.formatting import align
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


def character(tray: DiceTray, options: Options) -> Rolled:
    scores = roll_attributes(tray, options)
    facts: dict[str, Any] = {"level": int(options["level"])}
    if options["evolution"] == "true":
        facts["evolution"] = roll_evolution(tray)
        tier = TIERS[facts["evolution"]]
        tray.remark(f"{tier_name(facts['evolution'], options)}.")
        facts["raised"] = _raises(tray, tier, scores)
        scores = {name: score + facts["raised"].get(name, 0) for name, score in scores.items()}
        if gift := _gift(tray, tier, scores):
            facts["gift"] = gift
    return Rolled(scores, facts | _pools(tray, options, facts.get("evolution"), scores))


def roll_attributes(tray: DiceTray, options: Options) -> dict[str, int]:
    race = read_race(options.get("attributes", ""))
    return {name: _attribute(tray, name, formula) for name, formula in race.items()}


def roll_evolution(tray: DiceTray) -> str:
    roll = tray.roll(D100, "Evolution").total
    return next(key for key, tier in TIERS.items() if roll <= tier.up_to)


def _attribute(tray: DiceTray, name: str, formula: Dice) -> int:
    rolled = tray.roll(replace(formula, count=formula.count + 1, drop_lowest=1), name).total
    sides, earned_at = bonus_die(formula)
    if rolled < earned_at:
        return rolled
    parts = [rolled]
    for _ in range(MOST_BONUS_DICE):
        parts.append(tray.roll(Dice(1, sides), name, Mark.BONUS).total)
        if parts[-1] < sides:
            break
    return sum(parts)


def _raises(tray: DiceTray, tier: Tier, scores: Scores) -> dict[str, int]:
    names = list(ATTRIBUTES[: tier.raises])
    if 0 < tier.raises < len(ATTRIBUTES):
        offer = Pick(
            key="raise",
            question=f"{tier.name}: choose {tier.raises} attributes. Each gains 1d4, rolled once "
            "you confirm.",
            options=tuple(Alternative(name, name) for name in ATTRIBUTES),
            count=tier.raises,
            preview=_preview(scores),
            advised=_WORTH_RAISING[: tier.raises],
        )
        names = tray.pick(offer)
    return {name: tray.roll(D4, f"Raised: {name}").total for name in names}


def _gift(tray: DiceTray, evolved: Tier, scores: Scores) -> dict[str, Any] | None:
    roll = tray.roll(D100, "Gift").total
    if roll > evolved.minor:
        tray.remark("No psionics or magic.")
        return None
    tier = "major" if roll <= evolved.major else "minor"
    tray.remark(f"A {tier} gift.")

    def choose(key: str, question: str, *options: Alternative) -> str:
        preview = _preview(scores)
        return tray.choose(Choose(key=key, question=question, options=options, preview=preview))

    kind = choose(
        "gift",
        f"You have a {tier} gift. Take it as psionics or as magic.",
        *(
            Alternative(
                key, key.capitalize(), f"{g.attribute} + {g.dice[tier].text} {g.pool.upper()}"
            )
            for key, g in GIFTS.items()
        ),
    )
    gift = GIFTS[kind]
    broad, category = False, None
    if tier == "major":
        breadth = choose(
            "breadth",
            f"Take more {gift.noun}s, or fewer from a wider choice.",
            Alternative("focused", "Focused", picks_in_words(kind, tier, broad=False)),
            Alternative("broad", "Broad", picks_in_words(kind, tier, broad=True)),
        )
        broad = breadth == "broad"
    if kind == "psionics" and not broad:
        offered = (Alternative(name, name.capitalize()) for name in CATEGORIES)
        category = choose("category", "All your powers come from one category. Which?", *offered)
    points = tray.roll(gift.dice[tier], gift.pool.upper()).total
    return {"kind": kind, "tier": tier, "broad": broad, "category": category, "points": points}


def _pools(
    tray: DiceTray, options: Options, evolution: str | None, scores: Scores
) -> dict[str, Any]:
    per_level = level_dice(evolution)
    replaced = evolution == "minor" and options["minor-sdc"] == "replace"
    facts: dict[str, Any] = {"levels": {}}
    if "hp" in per_level and not replaced:
        facts["class"] = options.get("class") or tray.choose(_class_offer(scores))
    for pool, dice in per_level.items():
        throws = tray.roll_each(dice, int(options["level"]), f"{pool.upper()} per level")
        facts["levels"][pool] = list(totals(throws))
        if pool == "hp" and "class" in facts:
            facts["class_sdc"] = tray.roll(CLASSES[facts["class"]].sdc, "Class SDC").total
    return facts


def _class_offer(scores: Scores) -> Choose:
    return Choose(
        key="class",
        question="Choose your kind of class. It sets the dice for your SDC.",
        options=tuple(Alternative(key, c.name, f"{c.sdc.text} SDC") for key, c in CLASSES.items()),
        preview=_preview(scores),
        advised="adventurer",
    )


def _preview(scores: Scores) -> str:
    return align([list(scores), [str(score) for score in scores.values()]])
