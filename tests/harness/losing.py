"""Answers that Discord does not take."""

from contextlib import contextmanager


@contextmanager
def losing(club, status=404, code=10062):
    """Discord takes no answer. The harness would otherwise fail the test for each."""
    backend = club.env.backend
    club.env.inject_error("POST", "/interactions/*", status=status, code=code, times=None)
    yield
    backend.faults.clear()
    lost = [key for key, record in backend.interactions.items() if not record.responded]
    assert lost
    for key in lost:
        del backend.interactions[key]
