"""Parse, roll and format: Rollwright beside d20 1.1.2, in one process.

    python -m benchmarks.notation

d20 is installed into a temporary environment, which is put on the path and then removed.
The two take turns and are timed in CPU time, so a busy machine slows both alike.

First-seen text has a modifier that neither has met before. Its terms of dice recur, as they
do at a table, and Rollwright keeps those; the last rows give the dice new sides as well.
"""

import importlib
import random
import re
import site
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from collections.abc import Callable
from statistics import median

from bot.fair_dice import fair_die
from bot.interactions.text import MARKDOWN
from dice.notation import parse, render

# Only what both read alike. Each takes a number, so that any amount of new text can be made.
MIX = (
    "1d20+{}",
    "1d20-{}",
    "2d20kh1+{}",
    "2d20kl1+{}",
    "1d20+1d4+{}",
    "1d8+{}",
    "2d6+{}",
    "1d8+2d6+{}",
    "8d6+{}",
    "4d6kh3+{}",
    "2d6ro<3+{}",
    "3d6e6+{}",
    "(1d8+{})*2",
    "1d100+{}",
)
TURNS = 75
EACH = 10
TARGET = 2
MESSAGE_LIMIT = 2000

Roll = Callable[[str], str]


def install_d20(folder: str) -> dict[str, str]:
    """Make an environment with d20 in the folder, and return its paths."""
    venv.create(folder, with_pip=True)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    pip = [f"{paths['scripts']}/python", "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "--quiet", "d20==1.1.2"], check=True)
    return paths


def d20_roll(folder: str) -> Roll:
    site.addsitedir(install_d20(folder)["purelib"])
    d20 = importlib.import_module("d20")
    return lambda text: str(d20.roll(text))


def plain_die(sides: int) -> int:
    return random.randrange(sides) + 1


def rollwright(source: Callable[[int], int]) -> Roll:
    return lambda text: render(parse(text).roll(source), MARKDOWN, MESSAGE_LIMIT)


def microseconds(roll: Roll, texts: list[str]) -> float:
    start = time.process_time()
    for text in texts:
        roll(text)
    return (time.process_time() - start) / len(texts) * 1e6


def compare(ours: Roll, theirs: Roll, write: Callable[[str], str]) -> tuple[float, float, float]:
    """The median time of each, and the median of their ratios turn by turn."""
    turns = []
    for _ in range(TURNS):
        texts = [write(form) for _ in range(EACH) for form in MIX]
        turns.append((microseconds(ours, texts), microseconds(theirs, texts)))
    our_times, their_times = zip(*turns, strict=True)
    return median(our_times), median(their_times), median(b / a for a, b in turns)


def main() -> int:
    unseen = iter(range(10, sys.maxsize))

    def first_seen(form: str) -> str:
        return form.format(next(unseen))

    def new_dice(form: str) -> str:
        # Both the sides and the face that explodes.
        return re.sub(r"(?<=[de])\d+", str(random.randrange(100, 600)), first_seen(form))

    # The last is the worst case, and is held to no target.
    kinds = (
        ("first-seen", first_seen, TARGET),
        ("repeated", lambda form: form.format(5), TARGET),
        ("new dice", new_dice, 0),
    )
    sources = {"OS generator (live)": fair_die, "same as d20": plain_die}
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        theirs = d20_roll(folder)
        print("Microseconds of CPU time per roll. d20 always draws from `random`.")
        print(f"{'Text':<12}{'Our dice':<22}{'Rollwright':>10}{'d20':>8}{'Ratio':>8}")
        for kind, write, target in kinds:
            for name, source in sources.items():
                our_time, their_time, ratio = compare(rollwright(source), theirs, write)
                print(f"{kind:<12}{name:<22}{our_time:>10.1f}{their_time:>8.1f}{ratio:>7.2f}x")
                missed = missed or ratio < target
    print(f"Target of {TARGET}x, first-seen and repeated: {'missed' if missed else 'met'}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
