"""The steps at which a player shapes the scores. Each asks one question at most."""

from collections import Counter
from dataclasses import replace

from dice.creation.log import Mark
from dice.creation.prompts import Alternative, Answer, Assign, Choose, Column, Place, Spend
from dice.creation.prompts.spend import raised_in_turn
from dice.creation.transcript import in_brief
from dice.creation.tray import DiceTray
from dice.formatting import BLANK, PHONE_COLUMNS, align, signed
from dice.notation import PlainFormula
from dice.rulesets.classic.dry_run import usual_score
from dice.rulesets.classic.plan import Plan, Purchase
from dice.rulesets.classic.roll_option import has_dice
from dice.rulesets.classic.set_limits import HIGHEST, LOWEST
from dice.rulesets.classic.words import throw_in_words
from dice.wording import counted, listed

Names = tuple[str, ...]
Values = tuple[int, ...]
"""Scores, one for each ability in order."""


def place_first(tray: DiceTray, plan: Plan) -> Plan:
    """The plan with its entries in the order that the player gives them to the abilities."""
    if not plan.place_first:
        return plan
    # The commonest entry goes to whatever is left, which spares the player those taps.
    counts = Counter(plan.entries)
    usual = max(reversed(plan.entries), key=counts.__getitem__)
    others = {at: entry for at, entry in enumerate(plan.entries) if entry != usual}

    def placed(answer: Answer) -> list[PlainFormula | None]:
        given = dict(zip(answer, others.values(), strict=False))
        rest = usual if len(answer) == len(others) else None
        return [given.get(at, rest) for at in range(plan.size)]

    def preview(answer: Answer) -> str:
        room = PHONE_COLUMNS - max(map(len, plan.names)) - 2
        texts = (in_brief(entry.text) if entry else BLANK for entry in placed(answer))
        cells = (text if len(text) <= room else f"{text[: room - 1]}…" for text in texts)
        return align(list(zip(plan.names, cells, strict=True)))

    rest = f"{'The last gets' if counts[usual] == 1 else 'The others get'} {throw_in_words(usual)}"
    prompt = Assign(
        key="place-first",
        question=f"Say where each throw goes, before any is rolled. {rest}.",
        slots=plan.names,
        things=tuple(map(throw_in_words, others.values())),
        preview=preview,
        advised=tuple(others),
        gains=tuple(usual_score(entry) - usual_score(usual) for entry in others.values()),
    )
    return replace(plan, entries=tuple(filter(None, placed(tray.ask(prompt)))))


def adjust(tray: DiceTray, plan: Plan, scores: Values) -> Values:
    """Replace, arrange and spend: all that a custom method does with the set that is taken."""
    if plan.replace:
        scores = _replace_one(tray, plan, plan.replace, scores)
    if plan.arrange:
        scores = arrange(tray, plan.names, scores)
    if plan.swap:
        scores = _swap(tray, plan.names, scores)
    if plan.raises:
        scores = _raise(tray, plan.names, plan.raises, scores)
    return scores


def arrange(tray: DiceTray, names: Names, pool: Values) -> Values:
    arrangement = Place(
        key="arrange",
        question="Arrange the scores as you like. Each is used once.",
        slots=names,
        columns=(Column("Scores", pool),),
    )
    return tray.place(arrangement)[0]


def buy(tray: DiceTray, names: Names, purchase: Purchase) -> Values:
    refunds = " Low scores give points back." if min(purchase.prices.values()) < 0 else ""
    spending = Spend(
        key="buy",
        question=f"Buy your scores with {counted(purchase.points, 'point')}.{refunds}",
        slots=names,
        costs=purchase.prices,
        budget=purchase.points,
        advised=purchase.advised(len(names)),
    )
    return tray.ask(spending)


def add_bonuses(tray: DiceTray, names: Names, scores: Values, bonuses: Values) -> Values:
    if not bonuses:
        return scores

    def added(answer: Answer) -> Values:
        given = dict(zip(answer, bonuses, strict=False))
        return tuple(_on_sheet(score + given.get(at, 0)) for at, score in enumerate(scores))

    things = tuple(map(signed, bonuses))
    where = "one ability" if len(things) == 1 else "different abilities"
    prompt = Assign(
        key="bonus",
        question=f"Add {listed(things)} to {where}.",
        slots=names,
        things=things,
        preview=lambda answer: _changes(names, scores, added(answer)),
        gains=bonuses,
    )
    return added(tray.ask(prompt))


def _replace_one(tray: DiceTray, plan: Plan, new: PlainFormula, scores: Values) -> Values:
    # Scores that are yet to be arranged belong to no ability, so they go by their values.
    names = tuple(map(str, scores)) if plan.arrange else plan.names
    places = {
        name: names.index(name)
        for name, score in zip(names, scores, strict=True)
        if new.greatest is None or score < new.greatest
    }
    if not places:
        tray.remark(f"No score is under {new.greatest}, so none is replaced.")
        return scores
    question = f"You may raise one score to {new.least}."
    if has_dice(new):
        question = f"You may roll {throw_in_words(new)} for one score. The better of the two stays."
    offered = [Alternative(name, f"Replace {name}") for name in places]
    (answer,) = tray.ask(
        Choose(
            key="replace",
            question=question,
            options=(*offered, Alternative("none", "No change")),
            preview="" if plan.arrange else _changes(names, scores, scores),
            advised=min(places, key=lambda name: scores[places[name]]),
            gives={} if plan.arrange else _if_replaced(scores, places),
        )
    )
    if answer == len(offered):
        return scores
    at, throw = places[offered[answer].id], tray.roll(new, "Replacement")
    if throw.total <= scores[at]:
        tray.mark([throw], Mark.DROPPED)
        return scores
    return (*scores[:at], _on_sheet(throw.total), *scores[at + 1 :])


def _if_replaced(scores: Values, places: dict[str, int]) -> dict[str, Values]:
    """The scores after each replacement, were it to beat them all."""
    return {name: (*scores[:at], max(scores) + 1, *scores[at + 1 :]) for name, at in places.items()}


def _swap(tray: DiceTray, names: Names, scores: Values) -> Values:
    def swapped(answer: Answer) -> Values:
        other = dict(zip(answer, reversed(answer), strict=True))
        return tuple(scores[other.get(at, at)] for at in range(len(scores)))

    def preview(answer: Answer) -> str:
        return _changes(names, scores, swapped(answer))

    prompt = Assign(
        key="swap",
        question="You may swap two scores.",
        slots=names,
        things=("the first", "the second"),
        hint="Tap {} of the two.",
        preview=preview,
        way_out=Alternative("none", "No swap"),
        told="Swap {} and {}",
        swaps=scores,
    )
    return swapped(tray.ask(prompt))


def _raise(tray: DiceTray, names: Names, purchase: Purchase, scores: Values) -> Values:
    advised = raised_in_turn(scores, purchase.prices, purchase.points)
    if advised == scores:
        tray.remark("No score can be raised with the points.")
        return scores
    spending = Spend(
        key="raise",
        question=f"Raise your scores with {counted(purchase.points, 'point')}.",
        slots=names,
        costs=purchase.prices,
        budget=purchase.points,
        advised=advised,
        starts=scores,
    )
    return tray.ask(spending)


def _changes(names: Names, before: Values, after: Values) -> str:
    rows = zip(names, before, after, strict=True)
    return align([(n, str(old), f"→ {new}" if new != old else "") for n, old, new in rows])


def _on_sheet(score: int) -> int:
    """The nearest score that a sheet holds. Only exploding dice get past it."""
    return max(LOWEST, min(score, HIGHEST))
