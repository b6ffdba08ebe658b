"""Take the docs' pictures from the demo's page: `python -m scripts.screenshots`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.harness import taps
from tests.harness.camera import photograph, studio

IMAGES = Path(__file__).parent.parent / "docs" / "images"


async def shoot(member, name: str, last: int = 1) -> None:
    path = IMAGES / f"{name}.png"
    await photograph(member, path, last=last)
    _save(Image.open(path), path)


def side_by_side(name: str, *parts: Path) -> None:
    pictures = [Image.open(part).convert("RGB") for part in parts]
    width, height = pictures[0].width, max(picture.height for picture in pictures)
    whole = Image.new("RGB", (width * len(pictures), height), pictures[0].getpixel((width - 2, 2)))
    for at, picture in enumerate(pictures):
        whole.paste(picture, (at * width, 0))
    _save(whole, IMAGES / f"{name}.png")


def _save(picture: Image.Image, path: Path) -> None:
    # A palette makes the files a third of the size, and nothing here is a photograph.
    picture.convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(path, optimize=True)


async def finish(member, draft, name: str) -> None:
    while "Give a name" not in draft.buttons:
        await member.press(draft, next(one for one in draft.buttons if one != "Abandon"))
    await member.submit(await member.press(draft, "Give a name"), name)


async def main() -> None:
    async with studio() as table:
        ada, bram, cleo, dev = table.players
        referee, dice = table.referee, table.club.dice
        for member in (referee, *table.players):
            await member.actor.join_voice(
                table.guild.channels.get("voice") or table.guild.create_voice_channel("voice")
            )
        board = await referee.slash("traveller group", method="full-rearrangement", open_to="voice")
        await finish(bram, await bram.press(board, "Roll"), "Kell Varga")
        await finish(cleo, await cleo.press(board, "Roll"), "Ione Tasker")
        dice.load(3, 4, 5, 5, 2, 3, 6, 6, 4, 4, 4, 5)
        draft = await ada.press(board, "Roll")
        await referee.press(board, "Referee")
        await shoot(referee, "board", last=2)
        await ada.press(draft, "8", "10")
        await shoot(ada, "arranging")
        await ada.press(draft, "5", "9", "7", "Confirm")
        await finish(ada, draft, "Mara Quill")
        await ada.slash("set", changes="Age 34, Cr70,000, Pilot-2, Gun Combat-1")
        await ada.slash("roll", expression="2D+Pilot+Dex 8+", save="Pilot task")
        sheet = await ada.slash("character show")
        dice.load(3, 4)
        await ada.choose(sheet, "Roll…", "saved:Pilot task")
        await shoot(ada, "sheet", last=2)

        await finish(dev, await dev.press(board, "Roll"), "Oskar Lund")
        dice.load(5, 4, 1, 3, 6, 2, 2, 2)
        await referee.slash(
            "group roll", expression="2d6+{Dex.mod} 8+", label="Dodge", for_all=True
        )
        await shoot(ada, "check")
        draft = await dev.slash("traveller roll", method="limited-rearrangement")
        await dev.press(draft, "Abandon", "Abandon it")
        await taps.attempts_of(referee, dev)
        await shoot(referee, "attempts")

        draft = await ada.slash("matrix roll")
        await ada.press(draft, "Quick: rank them", "Wis", "Con", "Str", "Cha", "Dex")
        await shoot(ada, "matrix")
        for expression in ("4d6 drop lowest", "2D+{Dex.mod} 8+", "5d10>7"):
            await ada.slash("roll", expression=expression)
        await shoot(ada, "rolls", last=3)
        await bram.slash("roll", expression="120d6")
        await ada.slash("rolls", view="faces")
        await shoot(ada, "fairness")
        await referee.slash("odds")
        await shoot(referee, "odds")
        await taps.set_rules(referee, "traveller", method="best-six-of-seven", lock=True)
        await referee.slash("campaign")
        await shoot(referee, "panel")
    await fight()
    await story()


async def fight() -> None:
    async with studio() as table:
        referee, ada = table.referee, table.ada
        await taps.set_rules(referee, "dnd-5e")
        for player, name in zip(table.players, ("Kell", "Vex", "Mara", "Odo"), strict=True):
            await player.slash(
                "character enter", ruleset="5e", name=name, scores="15 14 14 10 12 8"
            )
            await player.slash("set", changes="Fighter, Longsword=[d20+5; 1d8+3]")
        await referee.slash("set", changes="AC 15, HP 7, Scimitar +4 (1d6+2)", save="Goblin")
        await referee.slash("game npc", template="Goblin", count=4)
        await referee.slash("set", changes="HP-5, +poisoned 2 rounds", name="Vex")
        table.club.dice.load(17, 14, 9, 2, 15, 12, 7, 5, 20, 4, 6)
        order = await referee.press(await referee.slash("fight", add="Goblin*"), "Start fight")
        targets = await ada.press(await ada.slash("roll", expression="Longsword"), "Critical 13")
        await ada.choose(targets, "Pick the targets", "6")
        await shoot(ada, "apply", last=2)
        await ada.press(targets, "Full 13")
        await ada.press(order, "End turn")
        await referee.press(await referee.slash("fight"), "Order", "Post again")
        await shoot(ada, "order")
        await referee.slash("fight")
        await shoot(referee, "fight")


async def story() -> None:
    """The README's picture: one character is made, is ready, and takes a turn in a fight."""
    async with studio() as table:
        referee, ada, dice = table.referee, table.ada, table.club.dice
        with TemporaryDirectory() as folder:
            choice, sheet, turn = (Path(folder) / f"{at}.png" for at in range(3))
            dice.load(6, 5, 5, 2, 4, 5, 5, 1, 3, 6, 4, 2, 4, 4, 4, 3, 2, 3, 5, 1, 1, 4, 3, 1)
            draft = await ada.slash("game roll", game="5e", name="Mara Quill")
            await ada.press(draft, "16", "14", "13", "10", "12", "Confirm")
            await ada.choose(draft, "Class", "4")
            await ada.press(draft, "Athletics")
            await photograph(ada, choice)
            await ada.press(draft, "Perception", "Confirm")
            await ada.slash("set", changes="AC 16, Gold 15, Longsword=[d20+5; 1d8+3]")
            await ada.slash("character show")
            await photograph(ada, sheet)

            for player, name, changes in (
                (table.bram, "Kell", "Rogue"),
                (table.players[2], "Vex", "Cleric, HP-4, +prone"),
            ):
                scores = "10 15 14 12 14 8"
                await player.slash("character enter", ruleset="5e", name=name, scores=scores)
                await player.slash("set", changes=changes)
            await referee.slash("set", changes="AC 15, HP 7", save="Goblin")
            await referee.slash("game npc", template="Goblin", count=2)
            await referee.slash("set", changes="HP-3", name="Goblin 1")
            view = await referee.slash("fight", add="Goblin")
            dice.load(14, 17, 6, 12, 5, 14, 6)
            await referee.press(view, "Start fight")
            targets = await ada.press(await ada.slash("roll", expression="Longsword"), "Apply")
            await ada.choose(targets, "Pick the targets", "4")
            await photograph(ada, turn, last=3)
            side_by_side("table", choice, sheet, turn)


if __name__ == "__main__":
    asyncio.run(main())
