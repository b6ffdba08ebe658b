"""The live dice."""

import os
import secrets
import sys
from array import array

_SPAN = 2**64

# Random numbers below _SPAN. A call to the system for each die would be most of a roll's cost.
_unused: list[int] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_unused.clear)


def fair_die(sides: int) -> int:
    """Roll one die with the operating system's generator, without modulo bias."""
    try:
        if (number := _unused.pop()) < _SPAN - _SPAN % sides:
            return number % sides + 1
    except IndexError:
        _unused.extend(array("Q", secrets.token_bytes(4096)))
    return secrets.randbelow(sides) + 1
