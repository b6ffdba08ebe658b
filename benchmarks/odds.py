"""The odds of 100d100 beside plain icepool, in CPU time. Run: python -m benchmarks.odds"""

import sys
import time

import icepool

from dice.notation import parse
from dice.odds.expressions import outlook_of

TARGET = 50


def main() -> int:
    # One cold run each: icepool remembers its sums, so a second would measure its cache.
    start = time.process_time()
    ours = outlook_of(parse("100d100").tree).branches[0].total
    between = time.process_time()
    theirs = 100 @ icepool.d(100)
    end = time.process_time()

    if ours.weights != dict(theirs.items()):
        print("The two distributions differ.")
        return 1
    # Windows counts CPU time in ticks of 16 ms, and ours can take less than one.
    our_time, their_time = between - start or 1 / 64, end - between
    ratio = their_time / our_time
    print(f"100d100: the same {len(ours.weights):,} weights from both")
    print(f"{'Rollwright':<16}{our_time:8.3f} s")
    print(f"{'icepool ' + icepool.__version__:<16}{their_time:8.3f} s")
    print(f"{ratio:,.0f} times as fast; the target is {TARGET}")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
