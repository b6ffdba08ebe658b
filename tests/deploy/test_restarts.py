import runpy
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from bot.host.mistakes import MISTAKE, TOKEN_REFUSED

DEPLOY = Path(__file__).parents[2] / "deploy"
DAY, LOGINS_A_DAY = 86_400, 1_000

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="containers run Linux")


@contextmanager
def supervised(folder, program):
    (folder / "child.py").write_text(f"open('starts', 'a').write('.')\n{program}")
    options = ["--running", "running", "--first-wait", "0.01"]
    command = [sys.executable, DEPLOY / "supervise.py", *options, sys.executable, "child.py"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@needs_signals
@pytest.mark.parametrize("code", [MISTAKE, TOKEN_REFUSED])
def test_the_container_idles_unhealthy_after_what_needs_a_person(tmp_path, code):
    with supervised(tmp_path, f"raise SystemExit({code})") as process:
        assert "not restarting" in process.stderr.readline()
        # Were it to end, Docker would start it again.
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.3)
        assert not (tmp_path / "running").exists()
        process.terminate()
        assert process.wait(30) == code
    assert (tmp_path / "starts").read_text() == "."


@needs_signals
def test_crashes_are_restarted_ever_more_slowly(tmp_path):
    program = "import os\nif os.path.getsize('starts') < 4: os.kill(os.getpid(), 9)"
    with supervised(tmp_path, program) as process:
        said = process.communicate(timeout=30)[1].splitlines()
        assert process.returncode == 0
    assert said == [f"Exit 137: restarting in {wait} s." for wait in (0.01, 0.02, 0.04)]


@needs_signals
def test_a_stop_reaches_the_bot_and_waits_for_it(tmp_path):
    program = """
import os, signal, sys, time
def finish(*_):
    time.sleep(0.1)
    open('finished', 'w').close()
    sys.exit(0)
signal.signal(signal.SIGTERM, finish)
for _ in range(3000):
    if os.path.exists('running'):
        print('healthy', file=sys.stderr, flush=True)
    time.sleep(0.01)
"""
    with supervised(tmp_path, program) as process:
        assert process.stderr.readline() == "healthy\n"
        process.terminate()
        assert process.wait(30) == 0
        assert (tmp_path / "finished").exists()


@pytest.mark.parametrize("lifetime", [0, 11, 60, 600, 3_599, 3_600])
def test_no_rhythm_of_crashes_comes_near_the_days_logins(lifetime):
    next_wait = runpy.run_path(str(DEPLOY / "supervise.py"))["next_wait"]
    clock, wait, logins = 0, None, 0
    while clock < DAY:
        wait = next_wait(wait, lifetime)
        clock, logins = clock + lifetime + wait, logins + 1
    assert logins < LOGINS_A_DAY / 5


def test_the_unit_keeps_to_the_exit_codes_and_the_days_logins():
    lines = (DEPLOY / "rollwright.service").read_text().splitlines()
    unit = dict(line.split("=", 1) for line in lines if "=" in line)
    assert unit["RestartPreventExitStatus"] == f"{MISTAKE} {TOKEN_REFUSED}"
    assert DAY / int(unit["RestartSec"]) < LOGINS_A_DAY
