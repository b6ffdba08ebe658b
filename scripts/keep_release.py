"""Save what this release offers, stores, exports and posts, to test every later one against.

python -m scripts.keep_release

PostgreSQL's programs must be installed.
"""

import asyncio
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

from dice.rulesets import RULESETS
from storage.admin.copying import copy
from storage.sqlite.backups import back_up
from tests.harness import surface, taps
from tests.harness.camera import studio
from tests.harness.cast import (
    add_note,
    edit_score,
    enter,
    give,
    make_active,
    manage,
    turn_notices_on,
)
from tests.harness.postgres_server import PostgresServer, programs
from tests.harness.release import export, release_table

ROOT = Path(__file__).parent.parent
API_PAGE = ROOT / "docs" / "api.md"

# A moderately evolved minor mage.
MAGE = (*(1, 3, 3, 4) * 8, 4, 4, 1, 3, 2, 26, 1, 2, 3, 4, 1)


def offered_names(page: str) -> dict[str, list[str]]:
    """The names of each module, from the page's table under "Offered names"."""
    section = page.partition("## Offered names\n")[2].partition("\n## ")[0]
    rows = [line for line in section.splitlines() if line.startswith("|")][2:]
    if not rows:
        raise ValueError('The page has no table under "Offered names". Put it back.')
    names: dict[str, list[str]] = {}
    for row in rows:
        cells = re.match(r"\| `([\w.]+)` \| (`\w+`(?:, `\w+`)*) \|", row)
        if not cells:
            raise ValueError(f'Under "Offered names", write | `module` | `a`, `b` |, not: {row}')
        names.setdefault(cells[1], []).extend(re.findall(r"\w+", cells[2]))
    return names


async def write_surface(folder: Path) -> None:
    """Record the offered names, commands, buttons and flags, for tests/test_surface.py."""
    described = await surface.describe(offered_names(API_PAGE.read_text("utf-8")))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "surface.json").write_text(surface.dump(described), "utf-8")


async def play(table) -> list[dict[str, object]]:
    """Leave something in every table. Returns buttons, each with words that its answer holds."""
    referee, ada, bram, cleo, dice = (
        table.referee,
        table.ada,
        table.bram,
        table.cleo,
        table.club.dice,
    )
    await taps.rename(referee, "Spinward")
    await taps.new_campaign(referee, "Reft", where=table.guild.create_text_channel("reft"))
    await taps.set_rules(referee, "traveller", method="best-six-of-seven")
    await taps.add_referee(referee, bram)
    await referee.slash("rifts race", name="Dwarf", attributes="PS:4d6+6")
    await cleo.slash("traveller roll")
    await cleo.press(await cleo.slash("privacy"), "Erase my data", "Erase it all")

    await ada.slash("traveller roll", name="Zoë")
    await edit_score(ada, "Soc", 15, "knighted")
    await add_note(ada, "=Owes Cr500")
    await make_active(ada, "Zoë")
    dice.load(*MAGE)
    mage = await ada.slash("rifts roll", name="Vex")
    await ada.press(mage, "PE", "IQ", "PS", "Spd", "Confirm")
    await ada.press(mage, next(label for label in mage.buttons if "agic" in label))
    await ada.slash("rifts level-up")
    await ada.slash("rifts bonus", amount="2d6")
    await ada.slash("rifts powers", powers="Lantern, Fog")
    await bram.slash("exp roll", name="Ecks")
    await bram.slash("exp damage", amount=20)
    await bram.slash("character enter", ruleset="traveller", scores="789A6B", name="Kell")
    await give(referee, ada, name="Kell")
    file = "one.json", await export(ada, name="Zoë")
    await referee.slash("character import", file=file, player=bram)
    for ruleset in RULESETS:
        await referee.slash(f"{ruleset} npc", name=f"{ruleset} NPC")

    board = await referee.slash("traveller group", method="straight")
    await ada.press(board, "Roll")
    check = await referee.slash("group roll", expression="2d6+{Dex.mod} 8+")
    await ada.press(check, "Roll")
    await ada.slash("roll", expression="4d6k3", label="Kept")
    dice.load(3, 4, 3, 4, 1, 2, 6, 6, 3, 4, 4, 5, 6, 5, 3, 3, 2, 1)
    draft = await bram.slash("traveller roll", method="full-rearrangement")
    await bram.press(draft, "12", "9", "3")
    grid = await bram.slash("matrix roll", abilities="A B C D E F")
    await bram.press(grid, "Quick: rank them", *"ABCDE")
    transfer = await give(ada, bram, name="Vex")
    in_play = await play_on(table)
    await taps.set_limit(referee, 1)
    await taps.grant(referee, ada, "exp")
    posted = [
        ("bram", draft, "Confirm", "C93777"),
        ("bram", grid, "Confirm", "A 6+6, B 5+5"),
        ("ada", board, "Roll", "had your roll"),
        ("cleo", board, "Roll", "attempt 2"),
        ("ada", mage, "Full log", "Level 2"),
        ("referee", transfer, "Approve", "Vex"),
        *in_play,
    ]
    return [
        {"member": member, "id": message.id_of(label), "answer": answer}
        for member, message, label, answer in posted
    ]


async def play_on(table) -> list[tuple[str, object, str, str]]:
    """Traits, a fight, a death, shared dice and a spreadsheet. Returns buttons like `play`'s."""
    referee, ada, bram = table.referee, table.ada, table.bram
    await ada.slash("set", changes="Pilot=2, HP=9/12, Trade=Scout, Shot=[2d6+{Pilot}]", name="Zoë")
    spent = await ada.slash("set", changes="Gold=30", name="Zoë")
    await ada.slash("set", changes="Edu+1", name="Kell")
    await referee.slash("fight", add="exp NPC")
    await enter(bram, "traveller", "Porter")
    await manage(bram, "Porter", "In play too")
    await enter(bram, "classic", "Fallen")
    await bram.submit(await manage(bram, "Fallen", "Died"), "A pit")
    await referee.choose(await referee.slash("tonight"), "Pick tonight's players", ada, bram)
    sets = await referee.slash("classic group", share="any-set")
    await ada.press(sets, "Roll")
    await bram.press(await referee.slash("classic group", method="3d6-in-order", each=2), "Roll")
    crew = b"Name,Player,UPP\nStray,Zed,777777\n"
    await referee.slash("character import", file=("crew.csv", crew))
    await ada.slash("character import", file=("crew.csv", b"Name,UPP\nNewt,777777\nWisp,\n"))
    await bram.press(await bram.slash("privacy"), "Turn pings off")
    await turn_notices_on(referee)
    return [("ada", spent, "Undo", "Gold"), ("ada", sets, "Roll", "total")]


def postgres_dump(file: Path) -> str:
    """The file's records as PostgreSQL stores them, in plain statements."""
    with PostgresServer() as server:
        copy(file, server.url, lambda *_: None)
        command = [programs() / "pg_dump", "--inserts", "--no-owner", server.url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines(keepends=True)
    # Comments, commands for psql and settings differ from one version of PostgreSQL to the next.
    return "".join(line for line in lines if not line.startswith(("--", "\\", "SET ", "\n")))


async def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    folder = ROOT / "tests" / "fixtures" / version
    if folder.exists():
        sys.exit(
            f"{folder} is a record of that release. Raise the version in pyproject.toml first."
        )
    async with studio() as other:
        table = release_table(other.club)
        buttons = await play(table)
        await write_surface(folder)
        (folder / "buttons.json").write_text(json.dumps(buttons, indent=1) + "\n", "utf-8")
        for form in ("json", "csv"):
            data = await export(table.referee, what="server", format=form)
            (folder / f"server.{form}").write_bytes(data)
        back_up(other.club.location, folder / "rollwright.db")
    (folder / "postgres.sql").write_text(postgres_dump(folder / "rollwright.db"), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
