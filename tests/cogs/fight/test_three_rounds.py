"""Three rounds of four against four, with a restart and an absent player. -rP prints the counts."""

import re
from collections import Counter

import pytest

from tests.cogs.fight.fighting import apply, monsters, options, pick, title
from tests.harness import taps
from tests.harness.cast import enter
from tests.harness.club import Member

SIX = "13 12 12 12 12 12"
# Scores, the players' kit, the foes' line, and the total that hits.
GAMES = {
    "old-school-essentials": (SIX, "HP=18/18, Axe=[d20+1; 1d8+1]", "HP 16, Axe +1 (1d6)", 12),
    "dnd-5e": (SIX, "HP=24/24, Axe=[d20+5; 1d8+3]", "HP 22, Dex 14, Axe +4 (1d6+2)", 14),
    "traveller": (
        "9A9777",
        "Armour=5, Axe=[2D+2 8+; 3D]",
        "Hits=21/21, Armour=3, Axe=[2D+1 8+; 3D]",
        8,
    ),
    "rifts": (
        None,
        "HP=20/20, MDC=40/40, Axe=[d20+2; 2d6 M.D.]",
        "MDC=30/30, Axe=[d20+2; 2d6 M.D.]",
        11,
    ),
    "exp": (None, "Axe=[d1000+200; 2d8]", "HPS=30/30, Axe=[d1000+100; 1d10]", 600),
}


class Counting(Member):
    """A member whose commands and taps are counted. A pick from a menu is one tap."""

    def __init__(self, member, used):
        super().__init__(member.server, member.actor)
        self.used = used

    async def slash(self, *given, **named):
        self.used["commands"] += 1
        return await super().slash(*given, **named)

    async def press(self, message, *labels):
        self.used["taps"] += len(labels)
        return await super().press(message, *labels)

    async def choose(self, *given):
        self.used["taps"] += 1
        return await super().choose(*given)


@pytest.mark.parametrize("game", GAMES)
async def test_a_fight_is_played_with_one_command(club, table, game):
    scores, kit, foe, hits_on = GAMES[game]
    await taps.set_rules(table.referee, game)
    seated = (table.ada, table.bram, table.join("Cleo"), table.join("Dev"))
    for member, name in zip(seated, ("Kell", "Vex", "Mara", "Odo"), strict=True):
        await enter(member, game, name, scores)
        assert not (await member.slash("set", changes=kit)).private
    await monsters(table, foe, 4, "Orc")
    used = Counter()
    referee, *present, _absent = (Counting(one, used) for one in (table.referee, *seated))
    players = dict(zip(("Kell", "Vex", "Mara"), present, strict=True))

    async def attack(member, sheet, name):
        menu = next(m for m in (f"{name} rolls…", "Roll…") if f"'{m}'" in str(sheet.controls))
        roll = await pick(member, sheet, menu, "Axe")
        used["attacks"] += 1
        if int(re.search(r"^\d+", roll.text, re.MULTILINE)[0]) >= hits_on:
            used["hits"] += 1
            target = "Orc" if name in players else next(iter(players))
            assert "damage, from" in await apply(member, roll, target)

    order = await referee.press(await referee.slash("fight", add="Orc*"), "Start fight")
    while not title(order).startswith("Round 4"):
        if title(order).startswith("Round 2") and not used["restarts"]:
            used["restarts"] += 1
            await club.restart()
        up = re.findall(r"▶️ (?:[−\d]+ (?:\(.*?\) )?)?(Orc \d|\w+)(.*)", order.text)
        able = [name for name, state in up if not re.search("down|stunned", state)]
        orcs, ending = [name for name in able if name.startswith("Orc")], referee
        if own := [name for name, _ in up if name in players]:
            ending = players[own[0]]
            if own[0] in able:
                await attack(ending, await ending.press(order, "Sheet"), own[0])
        elif orcs:
            sheet = await referee.press(order, "Sheet")
            for name in orcs:
                await attack(referee, sheet, name)
        await ending.press(order, "End turn")
    print(game, dict(used), order.text, sep="\n")
    assert used["commands"] == 1 and used["hits"] >= 6 and used["restarts"] == 1
    assert re.search(r"Orc \d · (hurt|down)", order.text)
    assert len(options(await table.referee.slash("fight"), "Hit or heal")) == 8
