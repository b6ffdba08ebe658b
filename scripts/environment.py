"""Makes `.venv` in the checkout and keeps it in step with pyproject.toml. Standard library only."""

import hashlib
import os
import re
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extra: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Rollwright needs Python 3.11 or newer. Install it from python.org.")
    # The folder is part of it, since a moved environment still points at the old one.
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = FOLDER / f"installed-{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {FOLDER}. This takes a minute or two, once.", flush=True)
    if not any(FOLDER.glob("installed-*")) or not PYTHON.exists():
        venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]"], cwd=ROOT):
        sys.exit("The install failed, for the reason above. Mend that and run this again.")
    stamp.write_text(wanted)


def names_postgres(arguments: list[str]) -> bool:
    """Whether a PostgreSQL URL is in the settings or the arguments, at a glance."""
    text = "\n".join([os.environ.get("DATABASE_URL", ""), *arguments])
    with suppress(OSError):
        # Without its NULs, UTF-16 reads well enough for this.
        text += "\n" + (ROOT / ".env").read_text("latin-1").replace("\0", "")
    return bool(re.search(r"^[^#\n]*postgres[\w+]*://", text, re.IGNORECASE | re.MULTILINE))


def become(module: str, arguments: list[str]) -> NoReturn:
    """Run a module of the environment from the checkout, where `.env` is."""
    os.chdir(ROOT)
    command = [str(PYTHON), "-m", module, *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches the child too, and it ends in its own time.
    child = subprocess.Popen(command)
    while True:
        try:
            sys.exit(child.wait())
        except KeyboardInterrupt:
            continue
