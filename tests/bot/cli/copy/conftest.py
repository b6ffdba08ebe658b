from contextlib import ExitStack
from itertools import count

import pytest

from tests.harness.postgres import new_database


@pytest.fixture
def new(tmp_path):
    """Names a new database of a kind: a file that is not there yet, or a URL with no tables."""
    numbers = count(1)
    with ExitStack() as made:

        def new(kind):
            if kind == "url":
                return made.enter_context(new_database(empty=True))
            return tmp_path / f"copy{next(numbers)}.db"

        yield new
