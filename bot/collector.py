"""When Python's garbage collector runs. Every answer waits while it does.

Each interaction leaves cycles of objects behind. Collected seldom, they make a pause of 10 ms or
more, which is then the longest wait. Collected often while many answers are under way, most of
what is visited is still in use, and that takes a tenth of the processor's time.
"""

import gc

# In new objects between collections. The least is Python's own.
_LEAST, _FOR_EACH_ANSWER, _MOST = 700, 500, 10_000
_BETWEEN_FULL_COLLECTIONS = 1_000_000
_YOUNG_TO_MIDDLE = 10


def pace(under_way: int) -> None:
    """Collect the more often, and so the more briefly, the fewer answers are under way."""
    young = min(_LEAST + _FOR_EACH_ANSWER * under_way, _MOST)
    middle = young * _YOUNG_TO_MIDDLE
    gc.set_threshold(young, _YOUNG_TO_MIDDLE, _BETWEEN_FULL_COLLECTIONS // middle)
