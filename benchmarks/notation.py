"""Parse, roll and format: Rollwright beside d20 1.1.2, in one process.

    python -m benchmarks.notation

The two take turns and are timed in CPU time, so a busy machine slows both alike.

First-seen text has a modifier that neither has met before. Its terms of dice recur, as they
do at a table, and Rollwright keeps those; the rows for new dice give them new sides as well.
"""

import random
import re
import sys
import time
from collections.abc import Callable, Sequence
from statistics import median

import d20

from bot.fair_dice import fair_die
from bot.interactions.text import MARKDOWN
from dice.notation import parse, render

# What both read alike. Each takes a number, so that any amount of new text can be made.
SUMS = (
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
# With a target, words or a label, and as d20 spells each.
WORDED = {
    "2d6+{} 8+": "2d6+{}>=8",
    "1d20+{}>=15": "1d20+{}>=15",
    "d20+{} adv": "2d20kh1+{}",
    "4d6 drop lowest+{}": "4d6pl1+{}",
    "1d8+{} [fire]": "1d8+{} [fire]",
    "1d20+{} sneak attack": "1d20+{} [sneak attack]",
}
TURNS = 75
EACH = 10
TARGET = 2
MESSAGE_LIMIT = 2000

Roll = Callable[[str], str]
Write = Callable[[tuple[str, str]], list[str]]
"""From both spellings of a form to the texts to roll."""


def d20_roll(text: str) -> str:
    return str(d20.roll(text))


def plain_die(sides: int) -> int:
    return random.randrange(sides) + 1


def rollwright(source: Callable[[int], int]) -> Roll:
    return lambda text: render(parse(text).roll(source), MARKDOWN, MESSAGE_LIMIT)


def microseconds(roll: Roll, texts: Sequence[str]) -> float:
    start = time.process_time()
    for text in texts:
        roll(text)
    return (time.process_time() - start) / len(texts) * 1e6


def compare(
    ours: Roll, theirs: Roll, forms: dict[str, str], write: Write
) -> tuple[float, float, float]:
    """The median time of each, and the median of their ratios turn by turn."""
    turns = []
    for _ in range(TURNS):
        pairs = [write(form) for _ in range(EACH) for form in forms.items()]
        our_texts, their_texts = zip(*pairs, strict=True)
        turns.append((microseconds(ours, our_texts), microseconds(theirs, their_texts)))
    our_times, their_times = zip(*turns, strict=True)
    return median(our_times), median(their_times), median(b / a for a, b in turns)


def main() -> int:
    unseen = iter(range(10, sys.maxsize))

    def repeated(form: tuple[str, str]) -> list[str]:
        return [text.format(5) for text in form]

    def first_seen(form: tuple[str, str]) -> list[str]:
        number = next(unseen)
        return [text.format(number) for text in form]

    def new_dice(form: tuple[str, str]) -> list[str]:
        # Both the sides and the face that explodes.
        sides = str(random.randrange(100, 600))
        return [re.sub(r"(?<=[de])\d+", sides, text) for text in first_seen(form)]

    sums = {form: form for form in SUMS}
    # New worded text takes the whole parser, and is held to no target.
    rows = (
        ("sums, first-seen", sums, first_seen, TARGET),
        ("sums, repeated", sums, repeated, TARGET),
        ("sums, new dice", sums, new_dice, TARGET),
        ("worded, first-seen", WORDED, first_seen, 0),
        ("worded, repeated", WORDED, repeated, TARGET),
    )
    sources = {"OS generator (live)": fair_die, "same as d20": plain_die}
    missed = False
    print("Microseconds of CPU time per roll. d20 always draws from `random`.")
    print(f"{'Text':<20}{'Our dice':<22}{'Rollwright':>10}{'d20':>8}{'Ratio':>8}")
    for kind, forms, write, target in rows:
        for name, source in sources.items():
            our_time, their_time, ratio = compare(rollwright(source), d20_roll, forms, write)
            print(f"{kind:<20}{name:<22}{our_time:>10.1f}{their_time:>8.1f}{ratio:>7.2f}x")
            missed = missed or ratio < target
    print(f"Target of {TARGET}x, for all but first-seen words: {'missed' if missed else 'met'}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
