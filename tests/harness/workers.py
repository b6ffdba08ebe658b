"""The worker processes, as the system sees them."""

import errno
import multiprocessing.synchronize  # noqa: F401 - it reads the real SemLock as it loads
from contextlib import suppress

import psutil


def live_workers(parent=None):
    found = []
    for child in psutil.Process(parent).children():
        with suppress(psutil.Error):
            # Until it has loaded its own program, a child shows its parent's command line.
            if "--multiprocessing-fork" in child.cmdline():
                found.append(child)
    return found


def read_only_shared_memory(*_):
    """What `_multiprocessing.SemLock` does where /dev/shm cannot be written to."""
    raise OSError(errno.EROFS, "Read-only file system")
