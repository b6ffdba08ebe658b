"""Playing by a game, beside the bare bot's /roll.

    python -m benchmarks.games

Each case is timed through the real process to its first response, with one request in flight.
The large game is at the limits on names, with 100 figures and 200 changes.
"""

import asyncio
from statistics import median

from benchmarks.rig import BARE, OURS, rig
from tests.harness.game_files import AT_LIMITS, names
from tests.harness.loopback.people import Server

TURNS = 40
LARGE = AT_LIMITS["Names"]
ALSO, FIGURE, CHANGE = names(1, "Also", 50)[0], names(1, "Figure", 30)[0], names(1, "Change", 30)[0]
WIZARD = "Str 8, Dex 14, Con 13, Int 15, Wis 12, Cha 10, Class: Wizard, HP 7, Level 1"

# How the player gets a character, if they need one, and what they then send.
MAKE = {
    "5e": ("character enter", {"ruleset": "5e", "scores": WIZARD}),
    "CoC": ("game roll", {"game": "CoC"}),
    "Traveller": ("traveller roll", {}),
    "large": ("game roll", {"game": ALSO}),
}
CASES = (
    ("A plain roll", "Traveller", "roll", {"expression": "d20+5"}, "= "),
    ("Pilot+Dex", "Traveller", "roll", {"expression": "Pilot+Dex"}, "Pilot task"),
    ("Spot Hidden", "CoC", "roll", {"expression": "Spot Hidden"}, "1d100"),
    ("Stealth adv", "5e", "roll", {"expression": "Stealth adv"}, "2d20"),
    ("A check, large game", "large", "roll", {"expression": FIGURE}, "1d20"),
    ("Long rest", "5e", "set", {"changes": "Long rest"}, "HP"),
    ("A change, large game", "large", "set", {"changes": CHANGE}, "Gold"),
    ("A sheet, Traveller", "Traveller", "character show", {}, "UPP"),
    ("A sheet, 5e", "5e", "character show", {}, "Spell DC"),
    ("A sheet, large game", "large", "character show", {}, "Save"),
    ("A character, Traveller", "", *MAKE["Traveller"], "UPP"),
    ("A character, Call of Cthulhu", "", *MAKE["CoC"], "SAN"),
    ("A character, large game", "", *MAKE["large"], "Save"),
)


async def timed(player, command, options, says=""):
    asked = player.slash(command, **options)
    assert says in await asked, asked.messages
    return asked.seconds


async def main():
    # The stand-in that starts last is the one that serves files.
    async with rig(BARE) as bare, rig(OURS) as ours:
        servers, other = [Server(ours.loopback) for _ in CASES], Server(bare.loopback)
        await asyncio.gather(ours.start(), bare.start())
        print(f"{'First response, ms':<30}{'Ours':>7}{'Bare':>7}{'Ratio':>7}")
        for server, (name, game, *asked) in zip(servers, CASES, strict=True):
            if "large" in name:
                added = server.referee.slash("game add", file=("large.toml", LARGE.encode()))
                assert "Added" in await added, added.messages
            times = [], []
            for _ in range(TURNS):
                player = server.join("P")
                if game:
                    await timed(player, *MAKE[game])
                times[0].append(await timed(player, *asked))
                times[1].append(await timed(other.join("P"), "roll", {"expression": "2d6"}))
            our, their = (median(one) * 1e3 for one in times)
            print(f"{name:<30}{our:>7.2f}{their:>7.2f}{our / their:>7.1f}")


if __name__ == "__main__":
    asyncio.run(main())
