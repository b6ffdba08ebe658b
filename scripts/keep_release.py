"""Save what this release offers, stores, exports and posts, to test every later one against.

python -m scripts.keep_release

PostgreSQL's programs must be installed. It loses one answer on purpose, which the bot logs.
"""

import asyncio
import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from dice.rulesets import RULESETS
from storage.admin.copying import copy
from storage.engine.base import Location
from storage.locations import engine_at
from storage.sqlite.backups import back_up
from tests.harness import surface, taps
from tests.harness.camera import studio
from tests.harness.cast import (
    add_game,
    add_note,
    add_table,
    edit_score,
    enter,
    give,
    make_active,
    manage,
    open_to_players,
    reveal,
    turn_notices_on,
)
from tests.harness.losing import losing
from tests.harness.postgres_server import PostgresServer, programs
from tests.harness.records import records_at
from tests.harness.release import GUILD_ID, export, release_table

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
    """Use each feature that stores something. Returns buttons, with words of their answers."""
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
    # As the first of several files, whose next is still awaited.
    first = json.loads(await export(ada, name="Zoë"))
    first["characters"][0]["continued_in"] = "the next file"
    file = "one.json", json.dumps(first).encode()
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
    in_play = [*await play_on(table), *await play_games(table), *await fight(table)]
    # Not before, as a ping would be the last answer to each board.
    await turn_notices_on(referee)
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
    """Traits, a death, shared dice and a spreadsheet. Returns buttons like `play`'s."""
    referee, ada, bram = table.referee, table.ada, table.bram
    await ada.slash("set", changes="Pilot=2, HP=9/12, Trade=Scout, Shot=[2d6+{Pilot}]", name="Zoë")
    spent = await ada.slash("set", changes="Gold=30", name="Zoë")
    await ada.slash("set", changes="Edu+1", name="Kell")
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
    return [("ada", spent, "Undo", "Gold"), ("ada", sets, "Roll", "total")]


async def play_games(table) -> list[tuple[str, object, str, str]]:
    """Games, tables, named changes and the party sheet. Returns buttons like `play`'s."""
    referee, dev, dice = table.referee, table.dev, table.club.dice
    await add_game(referee)
    board = await referee.slash("game group", game="B/X", share="one-set")
    await dev.press(await dev.press(board, "Take the set"), "Fighter")
    await dev.press(await dev.slash("game roll", game="B/X", name="Odo"), "Fighter")
    await dev.submit(await manage(dev, "Odo", "Died"), "A trap")
    await dev.press(await dev.slash("game roll", game="B/X", name="Heir"), "Thief")
    dice.load(4, 4, 3, 3, 2, 2, 5, 3, 4, 1)
    await dev.press(await dev.slash("game roll", game="LW", name="Wick"), "Warden")
    await make_active(dev, "Wick")
    dice.load(5, 5, 3, 3, 2, 2)
    draft = await dev.slash("game roll", game="LW", name="Taper")

    await open_to_players(referee, await add_table(referee, "Loot", "1-6 A purse => Coin+5"))
    await add_table(referee, "Ambush", "1-3 [[1d4]] wolves\n4-6 A thief with [[Loot]]")
    loot = await dev.slash("roll", expression="Loot")
    await open_to_players(referee, await referee.slash("set", changes="Rope=2", save="Kit"))
    await referee.slash("set", changes="HP 7, AC 6, Axe 1d6", save="Goblin")
    await dev.slash("set", changes="Torches=6/6, Ship=Beowulf", name="Party sheet")
    await dev.slash("set", changes="Torches-1", name="Party sheet")
    await reveal(table, "classic NPC")
    post = await dev.actor.send(table.channel, "I listen [[1d6]]")
    await dev.actor.context_menu(table.channel, "Roll this", post)
    return [("dev", draft, "Warden", "Ward 3 of 3"), ("dev", loot, "Apply", "Coin")]


async def fight(table) -> list[tuple[str, object, str, str]]:
    """A fight in which it is Wick's turn, and then Goblin 1's. Returns buttons like `play`'s."""
    referee, dev, dice = table.referee, table.dev, table.club.dice
    await referee.choose(await referee.slash("tonight"), "Pick tonight's players", dev)
    await referee.slash("game npc", game="LW", template="Goblin", count=2)
    await dev.slash("set", changes="+poisoned 3 rounds")
    # Or a ping would be the last answer to each End turn.
    for member in (referee, dev):
        await member.press(await member.slash("privacy"), "Turn pings off")
    view = await referee.slash("fight", add="Goblin*")
    dice.load(6, 4, 2)
    order = await referee.press(view, "Start fight")
    dice.load(3)
    damage = await dev.slash("roll", expression="1d6")
    targets = await dev.press(damage, "Apply")
    (menu,) = (one for one in targets.controls if "options" in one)
    await dev.choose(targets, menu["placeholder"], menu["options"][0]["value"])
    hit = await dev.press(targets, "Full 3")
    return [
        ("dev", damage, "Apply", "Who gets 3?"),
        ("referee", hit, "Undo", "Goblin 1"),
        ("dev", order, "Sheet", "Wick"),
        ("referee", order, "Referee", "Goblin 2 · HP 7/7"),
        ("dev", damage, "End turn", "Round 1 · Goblin 1"),
    ]


async def leave_traces(table) -> None:
    """What play does not store: a lost answer, an erased server and one that removed the bot."""
    club = table.club
    erased, left = club.server("Erased"), club.server("Left")
    await enter(erased.referee, "traveller")
    await enter(left.referee, "traveller")
    privacy = await erased.referee.slash("privacy")
    await erased.referee.press(privacy, "Erase everyone's data", "Erase it for everyone")
    club.env.backend.emit("GUILD_DELETE", {"id": str(left.id)})
    with losing(club):
        await table.cleo.actor.slash(table.channel, "roll", expression="1d4")


def require_no_empty_table(location: Location) -> None:
    with records_at(location) as records:
        empty = records.columns.keys() - {table for table, _ in records.every_row()}
    if empty:
        raise ValueError(f"Nothing is stored in {', '.join(sorted(empty))}. Add to `play`.")


async def postgres_dump(file: Path) -> str:
    """The file's records as PostgreSQL stores them, in plain statements."""
    with PostgresServer() as server:
        copy(file, server.url, lambda *_: None)
        # A write leaves a row in `receipts`, which only PostgreSQL has.
        database = engine_at(server.url, patience=60)
        await database.open()
        await database.write(GUILD_ID, lambda ledger: ledger.next_id("boards"))
        await database.close()
        require_no_empty_table(server.url)
        command = [programs() / "pg_dump", "--inserts", "--no-owner", server.url]
        dump = subprocess.check_output(command, encoding="utf-8")
    # Comments, commands for psql and settings differ from one version of PostgreSQL to the next.
    # Quoted text is kept whole, as a game's file has blank lines.
    return re.sub(r"('[^']*')|^(?:--|\\|SET |$).*\n", r"\1", dump, flags=re.MULTILINE)


async def write_fixtures(folder: Path) -> None:
    async with studio() as other:
        table = release_table(other.club)
        buttons = await play(table)
        await leave_traces(table)
        await write_surface(folder)
        (folder / "buttons.json").write_text(json.dumps(buttons, indent=1) + "\n", "utf-8")
        for form in ("json", "csv"):
            data = await export(table.referee, what="server", format=form)
            (folder / f"server.{form}").write_bytes(data)
        require_no_empty_table(other.club.location)
        back_up(other.club.location, folder / "rollwright.db")
        # Not from the backup, as a copy of one leaves out the removals.
        await other.club.bot.database.close()
        (folder / "postgres.sql").write_text(await postgres_dump(other.club.location), "utf-8")


async def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    folder = ROOT / "tests" / "fixtures" / version
    if folder.exists():
        sys.exit(
            f"{folder} is a record of that release. Raise the version in pyproject.toml first."
        )
    # Made aside, so that a failure leaves no half of a release.
    with TemporaryDirectory() as aside:
        await write_fixtures(made := Path(aside) / version)
        shutil.copytree(made, folder)


if __name__ == "__main__":
    asyncio.run(main())
