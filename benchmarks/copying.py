"""`rollwright copy` of a large database to PostgreSQL and back, beside a backup of the same file.

    python -m benchmarks.copying [--characters 100000]

It starts a PostgreSQL server of its own. The times include the checks and the comparison.
"""

import argparse
import asyncio
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from tests.harness.postgres_server import PostgresServer

SERVER_HOLDS = 1_000


def fill(path: Path, characters: int) -> None:
    from benchmarks import library

    people = {"collector_id": 10_001, "referee_id": 10_002, "player_id": 10_003}
    asyncio.run(library.roll_server(path, 1, SERVER_HOLDS, **people))
    library.surround(path, characters // SERVER_HOLDS - 1)


def timed(path: Path, *arguments: object) -> tuple[str, float, float]:
    """What the command printed, its seconds, and its largest resident memory in megabytes."""
    command = [sys.executable, "-c", "from bot.cli import main; main()", *map(str, arguments)]
    settings = os.environ | {"DATABASE_PATH": str(path), "IGNORE_DATABASE_URL": "yes"}
    began = time.perf_counter()
    with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        said = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert not status
    return said, time.perf_counter() - began, usage.ru_maxrss / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--characters", type=int, default=100_000)
    characters = parser.parse_args().characters
    with tempfile.TemporaryDirectory() as folder, PostgresServer() as server:
        path = Path(folder) / "large.db"
        # In a child, as a command's memory counts from that of the process that starts it.
        with ProcessPoolExecutor(1) as child:
            child.submit(fill, path, characters).result()
        _, backup, _ = timed(path, "backup", folder)
        print(f"A backup of {path.stat().st_size / 1e6:,.0f} MB takes {backup:.1f} s")
        ways = {"To": (path, server.url), "From": (server.url, path.with_name("back.db"))}
        for way, ends in ways.items():
            said, seconds, memory = timed(path, "copy", *ends)
            rows = int(re.findall(r"[\d,]+(?= rows)", said)[0].replace(",", ""))
            print(
                f"{way} PostgreSQL: {rows:,} rows in {seconds:.1f} s, {rows / seconds:,.0f} a "
                f"second, {seconds / backup:.1f} times the backup, in {memory:.0f} MB"
            )


if __name__ == "__main__":
    main()
