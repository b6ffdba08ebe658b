from collections import Counter

import pytest

from dice.creation.log import Mark, Throw, dice_in
from dice.errors import Refusal
from dice.rulesets import RULESETS
from tests.dice.rulesets.playing import at_random, derived, entered


def throws(log, mark=Mark.NONE):
    return [entry.total for entry in log if isinstance(entry, Throw) and entry.mark is mark]


def runs(method, options=None):
    for made in at_random("traveller", method, options):
        yield list(made.sheet.scores.values()), made.log


@pytest.mark.parametrize(
    "method",
    [
        "straight",
        "safe-range",
        "average-range",
        "best-six-of-eight",
        "best-six-of-seven",
        "fudged",
        "best-two-of-three",
        "worst-two-of-three",
    ],
)
def test_ordered_methods_give_the_standing_throws_in_order(method):
    for scores, log in runs(method):
        assert scores == throws(log)
        assert 2 <= min(scores) <= max(scores) <= (15 if method == "fudged" else 12)


@pytest.mark.parametrize(
    ("method", "stands"),
    [("safe-range", lambda total: total >= 39), ("average-range", lambda total: 39 <= total <= 45)],
)
def test_only_sets_out_of_range_are_rejected(method, stands):
    for scores, log in runs(method):
        lost = throws(log, Mark.REJECTED)
        assert not any(stands(sum(lost[at : at + 6])) for at in range(0, len(lost), 6))
        assert method == "safe-range" or stands(sum(scores))


@pytest.mark.parametrize(("method", "spare"), [("best-six-of-eight", 2), ("best-six-of-seven", 1)])
def test_best_six_drops_the_lowest(method, spare):
    for scores, log in runs(method):
        dropped = throws(log, Mark.DROPPED)
        assert len(dropped) == spare
        assert max(dropped) <= min(scores)


@pytest.mark.parametrize(
    "method", ["limited-rearrangement", "limited-best-six-of-eight", "limited-best-six-of-seven"]
)
def test_rearranging_costs_the_highest_throws(method):
    rearranged = 0
    for scores, log in runs(method):
        dropped = throws(log, Mark.DROPPED)
        if getattr(log[-1], "request", "").startswith("arrange") and log[-1].answer:
            rearranged += 1
            assert Counter(scores) == Counter(throws(log))
            assert min(dropped) >= max(scores)
        else:
            assert scores == throws(log)
            assert max(dropped, default=2) <= min(scores)
    assert rearranged


def test_full_rearrangement_uses_each_throw_once():
    for scores, log in runs("full-rearrangement"):
        assert Counter(scores) == Counter(throws(log))


def test_pick_and_choose_uses_each_die_once():
    for scores, log in runs("pick-and-choose"):
        faces, order = [die.face for die in dice_in(log)], log[-1].answer
        assert sorted(order) == list(range(12))
        assert scores == [faces[order[at]] + faces[order[at + 1]] for at in range(0, 12, 2)]


@pytest.mark.parametrize(
    ("method", "lost"), [("best-two-of-three", min), ("worst-two-of-three", max)]
)
def test_two_of_three(method, lost):
    for scores, log in runs(method):
        faces = [[die.face for die in throw.dice] for throw in log]
        assert scores == [sum(three) - lost(three) for three in faces]


def test_capped_fudge_never_rerolls():
    for scores, log in runs("fudged", {"out-of-range": "cap"}):
        assert scores == [min(max(total, 2), 15) for total in throws(log)]


def test_upp_dms_and_titles_at_their_edges():
    figures = derived(entered("traveller", "4 5 15 17 18 11"))
    assert figures["upp"] == "45FHJB"
    assert list(figures["task_dms"].values()) == [0, 1, 3, 3, 3, 2]
    titles = [derived(entered("traveller", f"77777{soc}"))["title"] for soc in "ABFG"]
    assert titles == [None, "Knight/Dame", "Duke/Duchess", None]


def test_an_option_of_another_method_is_refused():
    with pytest.raises(Refusal, match="belongs to the method fudged"):
        RULESETS["traveller"].rules("straight", {"out-of-range": "cap"})
