"""Settling a classic method's options: those that clash are refused, before any die."""

from collections.abc import Iterator

from dice.character.abilities import abilities, check_modifiers
from dice.character.sheet import Options
from dice.errors import Refusal
from dice.rulesets.classic.dry_run import check_entry, check_workable
from dice.rulesets.classic.options import STEPS
from dice.rulesets.classic.plan import (
    MOST_STEPS,
    POINT_BUY,
    STANDARD_ARRAY,
    Plan,
    Purchase,
    bonuses,
)
from dice.rulesets.classic.roll_option import entries_of, has_dice
from dice.rulesets.classic.set_limits import HIGHEST, LOWEST, SetLimits
from dice.wording import counted

IN_ORDER = ("swap", "place-first")
"""The steps that turn arranging off."""
MOST_THROWS, MOST_KINDS = 36, 12
"""The most throws in a set, and the most different dice among them."""
MOST_FLIPPED = 6
"""The most sets that fit one page of keys with their flips."""

_Ends = list[tuple[int | None, int | None]]


def settled(method: str, options: Options, given: Options) -> dict[str, str]:
    off = {setting.key: setting.default for setting in STEPS}
    options = {key: value for key, value in options.items() if value not in ("", off.get(key))}
    size, ends = len(abilities(options)), _Ends([(3, 18)])
    if method == "custom":
        ends = _settle_custom(options, given)
    elif method == POINT_BUY:
        ends = _check_purchase(options)
    elif method == "standard-array":
        _require_six(method, size, "choose a method that rolls")
    added = bonuses(options)
    if len(added) > size:
        raise Refusal(f"Each bonus goes to a different ability, and there are {size}. Give fewer.")
    reached = [end + bonus for pair in ends for end in pair if end for bonus in (0, *added)]
    if not all(LOWEST <= score <= HIGHEST for score in reached):
        raise Refusal(f"That gives scores outside {LOWEST} to {HIGHEST}. Use smaller numbers.")
    small = all(greatest is not None and greatest <= 12 for _, greatest in ends)
    check_modifiers(options, "2-12" if small else "3-18")
    return options


def _settle_custom(options: dict[str, str], given: Options) -> _Ends:
    """Check the steps and spell out their defaults. Return the ends of each source of scores."""
    for step in IN_ORDER:
        if step in options and given.get("arrange") == "true":
            raise Refusal(f"{step} takes the place of arranging. Leave out {step} or arrange.")
        if step in options:
            options["arrange"] = "false"
    if options.get("points") == "0" and options.get("fallback") != POINT_BUY:
        del options["points"]
        options.pop("costs", None)
    plan = Plan.of(options)
    if clash := next(_clashes(plan, options), None):
        raise Refusal(clash)
    plan.limits.check_sense(plan.size)
    rounds = 1 + plan.mulligans
    check_workable(options["roll"], plan.limits, plan.size, plan.sets * rounds, plan.deal)
    ends = plan.ends + [(score, score) for score in plan.fallback_array]
    if plan.replace:
        check_entry(plan.replace)
        ends.append((plan.replace.least, plan.replace.greatest))
    if plan.fallback_purchase:
        ends += _check_purchase(options)
    elif plan.raises:
        ends += _settle_raises(plan, options)
    return ends


def _clashes(plan: Plan, options: Options) -> Iterator[str]:
    """The reasons why the steps do not go together, the most basic first."""
    count, size = len(entries_of(options["roll"])), plan.size
    if plan.deal:
        if any(map(has_dice, plan.entries)):
            yield "deal needs a deck of plain numbers. Give roll as a list, like 2#4,2#5,2#6."
        if count < plan.deal * size:
            yield (
                f"{counted(plan.deal, 'card')} for each of {size} abilities makes "
                f"{plan.deal * size}, and the deck has {count}. Add cards to roll, or deal fewer."
            )
        if not all(LOWEST <= (end or 0) <= HIGHEST for end in plan.ends[0]):
            yield f"Those cards give scores outside {LOWEST} to {HIGHEST}. Use smaller numbers."
    elif plan.surplus < 0:
        yield (
            f"roll has {count} entries for {size} abilities. Give one entry for them all, or at "
            f"least {size}; # repeats one, as in 4#3d6."
        )
    elif count > MOST_THROWS or len(set(filter(has_dice, plan.entries))) > MOST_KINDS:
        yield f"A set has at most {MOST_THROWS} throws, of {MOST_KINDS} kinds. Shorten roll."
    if plan.place_first:
        if plan.deal or plan.alike:
            yield "place-first needs throws that differ. Give roll as a list, like 2#4d6k3,4#3d6."
        if plan.surplus:
            yield f"place-first gives each ability one entry. Give roll {size}, not {count}."
    if plan.surplus and not plan.alike and not plan.arrange:
        yield (
            "Dropping one of unlike entries would move one ability's dice to another. "
            f"Use arrange=true, or give roll {size} entries."
        )
    yield from _clashes_of_choices(plan, options)


def _clashes_of_choices(plan: Plan, options: Options) -> Iterator[str]:
    limits = plan.limits
    if limits.modifiers == "none":
        yield "total-of=modifiers needs a table of them. Choose one with modifiers."
    if limits.modifiers and limits.min_total is None and limits.max_total is None:
        yield "total-of says what min-total and max-total add up. Give one, or leave it out."
    if plan.if_poor and limits == SetLimits():
        yield "mulligan=if-poor needs a limit. Give min-total, max-total, over or under."
    for step in ("mulligan", "fallback"):
        if step in options and not plan.random:
            yield f"{step} needs dice, and the roll option has none. Leave it out."
    if plan.sets > 1 and not (plan.random or plan.alike):
        yield "roll has no dice, so every set would be the same. Leave sets out."
    if plan.fallback_array and len(plan.fallback_array) != plan.size:
        yield f"The fallback needs {plan.size} scores, not {len(plan.fallback_array)}. Change it."
    if plan.flip and any(None in pair for pair in plan.ends):
        yield "A flip needs a highest possible roll, and exploding dice have none. Use other dice."
    if plan.flip and plan.sets > MOST_FLIPPED:
        yield f"A flip doubles the sets on offer, so it takes {MOST_FLIPPED} at most. Lower sets."
    if plan.flip and plan.surplus and not plan.alike:
        yield f"A flip needs to know each score's dice. Use one kind, or {plan.size} entries."
    top = plan.replace.greatest if plan.replace else None
    if top is not None and all(least is not None and least >= top for least, _ in plan.ends):
        yield f"replace gives {top} at most, and no score is under that. Use a higher one."
    if "costs" in options and not (plan.raises or plan.fallback_purchase):
        yield "costs needs points to spend. Give points, or leave costs out."


def _settle_raises(plan: Plan, options: dict[str, str]) -> _Ends:
    known = [end for pair in plan.ends for end in pair if end is not None]
    bounded = len(known) == 2 * len(plan.ends)
    if "costs" not in options:
        if not (bounded and plan.random and 0 < max(known) - min(known) <= MOST_STEPS):
            raise Refusal("Say how far the points can raise a score. Give costs, like 3-18.")
        options["costs"] = f"{min(known)}-{max(known)}"
    prices = Purchase.of(options).prices
    if bounded and (min(known) >= max(prices) or max(known) < min(prices)):
        raise Refusal(
            f"The roll gives {min(known)} to {max(known)}, and costs can raise none of those. "
            "Give costs that cover them."
        )
    return [(min(prices), max(prices))]


def _check_purchase(options: Options) -> _Ends:
    purchase, size = Purchase.of(options), len(abilities(options))
    if "points" not in options:
        _require_six(POINT_BUY, size, "give points")
    prices = purchase.prices
    if (least := size * min(prices.values())) > purchase.points:
        raise Refusal(
            f"{size} scores of {min(prices)} already cost {least} points, and there are "
            f"{purchase.points}. Give more points, or lower costs."
        )
    return [(min(prices), max(prices))]


def _require_six(method: str, size: int, remedy: str) -> None:
    if size != len(STANDARD_ARRAY):
        raise Refusal(f"{method} is made for six abilities, not {size}. Name six, or {remedy}.")
