import gc

import pytest

from bot import collector


@pytest.fixture(autouse=True)
def thresholds_put_back():
    before = gc.get_threshold()
    yield
    gc.set_threshold(*before)


def collections_at(under_way):
    """How often the collector runs while 20,000 cycles are left behind."""
    collector.pace(under_way)
    gc.collect()
    before = sum(one["collections"] for one in gc.get_stats())
    for _ in range(20_000):
        cycle = []
        cycle.append(cycle)
    return sum(one["collections"] for one in gc.get_stats()) - before


def test_it_collects_less_often_under_load_but_never_stops():
    assert collections_at(0) > collections_at(5) > collections_at(100_000) > 0
