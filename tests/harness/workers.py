"""The worker processes, as the system sees them."""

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
