"""A study in tables, in words for those who cannot see the chart, and in JSON."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from bot.odds.numbers import figure, percent
from bot.odds.report import Report
from bot.odds.score_figures import height_table, rank_table, score_data
from bot.odds.study import Series, Study
from dice.grid import BLANK, Grid
from dice.notation.tree import Condition
from dice.odds.distribution import Distribution
from dice.wording import shortened

ALT_LIMIT = 1024
"""Discord's limit on an attachment's description."""

_HALF = Fraction(1, 2)
_MOST_RUNGS = 12


def report_on(study: Study, *, data: bool = False) -> Report:
    series = study.series
    tables: list[Grid]
    key: list[str] = []
    if study.overview:
        tables = [_overview(series)]
        if study.score is not None:
            tables.append(height_table(series, [one.name for one in series], study.score))
    else:
        heads = ("A", "B") if len(series) > 1 else ()
        tables = [
            _totals(series, heads),
            _rungs(series, heads),
            height_table(series, heads, study.score),
            rank_table(series, heads),
            _attributes(series, heads),
        ]
        key = _key(series, heads)
    return Report(
        title=study.title,
        key=tuple(key),
        tables=tuple(table for table in tables if len(table) > 1),
        notes=study.notes,
        alt=_alt(study),
        data=tuple(_data(study)) if data else (),
    )


def spelled(target: Condition) -> str:
    return {
        ">=": "{} or more",
        "<=": "{} or less",
        ">": "over {}",
        "<": "under {}",
        "=": "exactly {}",
    }[target.comparison].format(target.number)


def middle(total: Distribution) -> tuple[int, int]:
    """The totals between which at least eight rolls in ten fall."""
    return total.quantile(Fraction(1, 10)), total.quantile(Fraction(9, 10))


def _totals(series: Sequence[Series], heads: Sequence[str]) -> Grid:
    totals = [one.branch.total for one in series]
    targets = dict.fromkeys(one.target for one in series if one.target)
    return (
        ("Total", *(heads or [""])),
        ("Mean", *(figure(total.mean) for total in totals)),
        ("SD", *(figure(total.sd) for total in totals)),
        ("Least", *(str(total.least) for total in totals)),
        ("Median", *(str(total.quantile(_HALF)) for total in totals)),
        ("Greatest", *(str(total.greatest) for total in totals)),
        *(
            (spelled(target).capitalize(), *(percent(t.chance(target.holds)) for t in totals))
            for target in targets
        ),
    )


def _rungs(series: Sequence[Series], heads: Sequence[str]) -> Grid:
    """The chance of reaching each of a few round totals."""
    totals = [one.branch.total for one in series]
    low = min(total.quantile(Fraction(1, 200)) for total in totals)
    high = max(total.quantile(Fraction(199, 200)) for total in totals)
    rungs: Sequence[int] = sorted({t for total in totals for t in total.weights if low < t <= high})
    if len(rungs) > _MOST_RUNGS:
        steps = (unit * 10**power for power in range(16) for unit in (1, 2, 5))
        step = next(step for step in steps if high - low <= step * _MOST_RUNGS)
        rungs = range((low // step + 1) * step, high + 1, step)
    return (
        ("At least", *(heads or ["Chance"])),
        *((str(rung), *(percent(t.chance(rung.__le__)) for t in totals)) for rung in rungs),
    )


def _attributes(series: Sequence[Series], heads: Sequence[str]) -> Grid:
    means = [one.branch.means for one in series]
    if all(len(set(column.values())) <= 1 for column in means):
        means = [{"Each": max(column.values())} if column else {} for column in means]
    names = dict.fromkeys(name for column in means for name in column)
    return (
        ("Mean of", *(heads or [""])),
        *((name, *(figure(m[name]) if name in m else BLANK for m in means)) for name in names),
    )


def _overview(series: Sequence[Series]) -> Grid:
    target = series[0].target
    rows = [("Method", "Mean", "SD", *([f"{target.comparison}{target.number}"] if target else []))]
    for one in series:
        total, chance = one.branch.total, [] if one.chance is None else [percent(one.chance)]
        rows.append((one.name, figure(total.mean, 1), figure(total.sd, 1), *chance))
    return tuple(rows)


def _key(series: Sequence[Series], heads: Sequence[str]) -> list[str]:
    """What the columns stand for. A rule in sentences is told once, however many its branches."""
    first = series[0]
    if first.name:
        labels = [f"{one.label}. {one.rule}" if one.rule else one.label for one in series]
        return [f"{head}: {label}" for head, label in zip(heads, labels, strict=True)]
    key = [f"{head}: {one.label}" for head, one in zip(heads, series, strict=False)]
    if not heads and first.label:
        key = [f"The player {first.label}."]
    return [first.rule, *key] if first.rule else key


def _alt(study: Study) -> str:
    parts = []
    for one in study.series:
        total = one.branch.total
        words = f"mean {figure(total.mean, 1)}"
        if not study.overview:
            words += ", most rolls from {} to {}".format(*middle(total))
            if one.target and one.chance is not None:
                words += f", {spelled(one.target)} {percent(one.chance)}"
        name = one.name if study.overview else one.label
        parts.append(f"{name}: {words}" if name else words)
    what = "the mean and spread of the total" if study.overview else "the chance of each total"
    return shortened(f"Chart of {what} for {study.title}; {'; '.join(parts)}.", ALT_LIMIT)


def _data(study: Study) -> Iterator[dict[str, Any]]:
    """The objects of `--json`: one for each method or expression, none for a second branch."""
    for one in study.series if study.series[0].name else study.series[:1]:
        total = one.branch.total
        data: dict[str, Any] = {
            "name": one.typed or one.name or study.title,
            "policy": one.branch.policy or None,
            "total": {
                "mean": float(total.mean),
                "sd": total.sd,
                "min": total.least,
                "median": total.quantile(_HALF),
                "max": total.greatest,
            },
        }
        if means := one.branch.means:
            data["attributes"] = {name: {"mean": float(mean)} for name, mean in means.items()}
        if one.branch.ranking:
            data |= score_data(one.ranking, study.score)
        if one.target and one.chance is not None:
            data["target"] = {
                "comparison": one.target.comparison,
                "number": one.target.number,
                "chance": float(one.chance),
            }
        data["notes"] = list(study.notes)
        data["distribution"] = {str(t): ways / total.ways for t, ways in total.weights.items()}
        yield data
