import psutil
import pytest


@pytest.fixture
def workers():
    """Lists this test's live worker processes, and fails the test if it leaves one."""

    def live():
        found = []
        for child in psutil.Process().children():
            try:
                if "bot.odds.serve" in child.cmdline():
                    found.append(child)
            except psutil.Error:
                continue
        return found

    def started_here():
        return [child for child in live() if child not in before]

    before = live()
    yield started_here
    assert not started_here()
