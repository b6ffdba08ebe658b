"""Terminal commands as whole processes, beside a Python process that rolls with d20 1.1.2.

    python -m benchmarks.terminal

The two take turns, and are timed in the child's CPU time. Both read cached bytecode, which a
first run of each writes to a temporary folder.
"""

import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.harness.game_files import AT_LIMITS

TURNS = 21
TARGET = 1.5
# Each command, and what d20 rolls beside it. It has nothing like those that are no roll.
COMMANDS = {
    "roll 2d6+3": "2d6+3",
    "roll 1000d6kh500": "1000d6kh500",
    "make 5e --auto": "2d6+3",
    "odds 5e": "2d6+3",
    "games large.toml": "2d6+3",
    "make large.toml --auto": "2d6+3",
}
# What the `rollwright` script does.
ROLLWRIGHT = "from bot.cli import main; main()"
TYPER_ALONE = "import typer; typer.run(lambda: None)"


def milliseconds(command: list[str], cache: str) -> float:
    caching = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=caching, cwd=cache, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) * 1e3


def main() -> int:
    rows = {name: ([ROLLWRIGHT, *name.split()], dice) for name, dice in COMMANDS.items()}
    rows["(an empty Typer app)"] = [TYPER_ALONE], "2d6+3"
    ratios = {}
    with tempfile.TemporaryDirectory() as cache:
        Path(cache, "large.toml").write_text(AT_LIMITS["Names"], "utf-8")
        print(f"{'Milliseconds of CPU time':<26}{'Rollwright':>10}{'d20':>8}{'Ratio':>8}")
        for name, (arguments, dice) in rows.items():
            ours = [sys.executable, "-c", *arguments]
            theirs = [sys.executable, "-c", f"import d20; print(d20.roll({dice!r}))"]
            _, *turns = (
                (milliseconds(ours, cache), milliseconds(theirs, cache)) for _ in range(TURNS + 1)
            )
            our_time, their_time = map(median, zip(*turns, strict=True))
            ratios[name] = median(a / b for a, b in turns)
            print(f"{name:<26}{our_time:>10.0f}{their_time:>8.0f}{ratios[name]:>7.2f}x")
    missed = ratios["roll 2d6+3"] > TARGET
    print(f"Target of {TARGET}x at most for roll 2d6+3: {'missed' if missed else 'met'}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
