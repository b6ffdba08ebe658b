"""A question worked out: the exact distributions, named for the figures and the chart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from bot.odds.questions import AllMethods, OneOrTwo, Question, Roll, Subject
from dice.describing import rules_title, variants_as_typed, variants_in_words
from dice.errors import Refusal
from dice.notation.tree import Condition
from dice.odds.effort import TooLarge, allowance, spend
from dice.odds.expressions import outlook_of
from dice.odds.outlook import Branch, Outlook
from dice.odds.sets import Ranking
from dice.rulesets import ruleset_of
from dice.wording import listed

_RANKING_STEPS = 500_000
"""What the odds of one method's single scores may take of the allowance."""

_OUT_OF_REACH = "The odds of single scores are too much to work out exactly, and none are guessed."


@dataclass(frozen=True)
class Series:
    """One named distribution in a study, with its target if it has one.

    `rule` is the rule in sentences, where the name does not tell it. `typed` is the name with its
    options as they are typed.
    """

    name: str
    branch: Branch
    target: Condition | None
    ranking: Ranking | None = None
    rule: str = ""
    typed: str = ""

    @property
    def label(self) -> str:
        policy = self.branch.policy
        return f"{self.name} ({policy})" if self.name and policy else self.name or policy

    @property
    def chance(self) -> Fraction | None:
        return self.branch.total.chance(self.target.holds) if self.target else None


@dataclass(frozen=True)
class Study:
    """The distributions that answer a question.

    With `overview` there is a series for each method; without, there are one or two. `score` is
    the height of single scores that was asked about.
    """

    title: str
    series: tuple[Series, ...]
    notes: tuple[str, ...]
    overview: bool = False
    score: int | None = None


def study(question: Question) -> Study:
    totals = _overview(question) if isinstance(question, AllMethods) else _one_or_two(question)
    return _with_rankings(replace(totals, score=question.score))


def _with_rankings(study: Study) -> Study:
    """The study with the odds of single scores. They come last, so that they cost it no total."""
    series, notes = [], []
    for one in study.series:
        note = one.branch.ranking_note
        try:
            with allowance(_RANKING_STEPS):
                one = replace(one, ranking=one.branch.ranking() if one.branch.ranking else None)
        except TooLarge:
            note = _OUT_OF_REACH
        series.append(one)
        if note and not (study.overview and study.score is None):
            notes.append(f"{one.name}: {note}" if one.name else note)
    return replace(study, series=tuple(series), notes=(*study.notes, *dict.fromkeys(notes)))


def _one_or_two(question: OneOrTwo) -> Study:
    if not question.versus:
        outlook = _outlook(question.subject)
        series = tuple(
            _series("", question.subject, branch, question.target) for branch in outlook.branches
        )
        return Study(_name(question.subject), series, _notes(outlook, outlook.branches))
    subjects = question.subject, question.versus
    names, outlooks = [*map(_name, subjects)], [*map(_outlook, subjects)]
    title = " against ".join(names)
    if names[0] == names[1]:
        names = [f"{name} {letter}" for name, letter in zip(names, "AB", strict=True)]
    series = tuple(
        _series(name, subject, outlook.branches[0], _own_target(subject) or question.target)
        for name, outlook, subject in zip(names, outlooks, subjects, strict=True)
    )
    told = [_notes(outlook, outlook.branches[:1]) for outlook in outlooks]
    notes: list[str] = []
    for name, own, other in zip(names, told, reversed(told), strict=True):
        notes += [note if note in other else f"{name}: {note}" for note in own]
    return Study(title, series, tuple(dict.fromkeys(notes)))


def _overview(question: AllMethods) -> Study:
    series, notes = [], []
    by_policy: dict[str, list[str]] = {}
    for rules in question.methods:
        name = ruleset_of(rules).method(rules).name
        try:
            outlook = _outlook(rules)
        except Refusal as refusal:
            if len(question.methods) == 1:
                raise
            notes.append(f"{name} is left out. {refusal}")
            continue
        branch = outlook.branches[0]
        series.append(Series(name, branch, question.target))
        if branch.policy:
            by_policy.setdefault(branch.policy, []).append(name)
        notes += [f"{name}: {note}" for note in outlook.notes]
    ruleset = ruleset_of(question.methods[0])
    asked = {rules.method for rules in question.methods}
    notes += [
        f"{method.name} is left out: it cannot take these options."
        for method in ruleset.methods
        if method.id not in asked
    ]
    variants = dict.fromkeys(
        v for rules in question.methods for v in variants_in_words(ruleset, rules)
    )
    title = " · ".join([f"{ruleset.name} · every method", *variants])
    policies = (f"{listed(names)}: the player {policy}." for policy, names in by_policy.items())
    return Study(title, tuple(series), (*policies, *notes), overview=True)


def _outlook(subject: Subject) -> Outlook:
    if isinstance(subject, Roll):
        outlook = outlook_of(subject.root)
        outlook = Outlook(outlook.branches, (*subject.notes, *outlook.notes))
    else:
        outlook = ruleset_of(subject).odds(subject)
    for total in (branch.total for branch in outlook.branches):
        # The figures go over every total a dozen times more.
        spend(len(total.weights) * (5 + total.ways.bit_length() / 400))
    return outlook


def _notes(outlook: Outlook, shown: Sequence[Branch]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(outlook.notes + sum((branch.notes for branch in shown), ())))


def _own_target(subject: Subject) -> Condition | None:
    return subject.target if isinstance(subject, Roll) else None


def _name(subject: Subject) -> str:
    if isinstance(subject, Roll):
        return subject.text
    ruleset = ruleset_of(subject)
    variants = [] if ruleset.words.sentences(subject) else variants_in_words(ruleset, subject)
    return " · ".join([rules_title(ruleset, subject), *variants])


def _series(name: str, subject: Subject, branch: Branch, target: Condition | None) -> Series:
    if isinstance(subject, Roll):
        return Series(name, branch, target, typed=subject.text)
    ruleset = ruleset_of(subject)
    typed = " ".join([rules_title(ruleset, subject), *variants_as_typed(ruleset, subject)])
    return Series(name, branch, target, rule=ruleset.words.sentences(subject), typed=typed)
