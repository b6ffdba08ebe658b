"""What the tests of fights share."""

from tests.harness import taps
from tests.harness.cast import enter

GOBLIN = "AC 15, HP 7, Dex 14, Scimitar +4 (1d6+2)"


def options(message, placeholder):
    (menu,) = [one for one in message.controls if one.get("placeholder") == placeholder]
    return {option["label"].replace("\xa0", " "): option["value"] for option in menu["options"]}


async def pick(member, message, placeholder, *starts):
    offered = options(message, placeholder)
    values = [next(v for label, v in offered.items() if label.startswith(s)) for s in starts]
    return await member.choose(message, placeholder, *values)


async def hit(table, view, name, typed):
    return await table.referee.submit(await pick(table.referee, view, "Hit or heal", name), typed)


async def monsters(table, line=GOBLIN, count=2, name="Goblin"):
    await table.referee.slash("set", changes=line, save=name)
    await table.referee.slash("game npc", template=name, count=count)


async def gather(table, game="dnd-5e", scores="15 16 14 10 12 8", line=GOBLIN, kit=""):
    """Ada's Kell and Bram's Vex, who are alike, and two hidden goblins in the referee's view."""
    await taps.set_rules(table.referee, game)
    for player, name in ((table.ada, "Kell"), (table.bram, "Vex")):
        await enter(player, game, name, scores)
        await player.slash("set", changes=kit or "HP=12/12, Sword=[d20+5; 1d8+3]")
    await monsters(table, line)
    return await table.referee.slash("fight", add="Goblin*")


async def start(table, view, *faces, way="Start fight"):
    table.club.dice.load(*faces)
    if way != "Start fight":
        await table.referee.press(view, "Other ways")
    return await table.referee.press(view, way)


async def apply(member, roll, *targets, share="Full", button="Apply"):
    """Three taps: Apply, the targets and the share. Returns the last message."""
    asked = await member.press(roll, next(one for one in roll.buttons if one.startswith(button)))
    await pick(member, asked, "Pick the targets", *targets)
    return await member.press(asked, next(one for one in asked.buttons if one.startswith(share)))


def title(order):
    return order.raw.embeds[0].title


def lines(order):
    """The order's lines, under its title and whom it waits for."""
    return order.text.split("\n\n")[1].splitlines()
