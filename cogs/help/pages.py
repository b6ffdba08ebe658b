"""The pages of /help."""

import discord

from bot.interactions.cards import OPEN, Card, menu
from bot.interactions.command_links import CommandIds, linked
from bot.interactions.routes import custom_id
from bot.interactions.text import DESCRIPTION_LIMIT, plain
from dice.options import Option
from dice.ruleset import Ruleset
from dice.rulesets import DEFAULT, RULESETS
from dice.wording import listed

FIRST, DICE = "start", "dice"

# More would not fit a phone's screen.
_MOST_ENTRIES = 10


_PAGES = {
    FIRST: (
        "Your first character",
        """\
1. Type `/{ruleset} roll` and send it.
2. Tap the buttons, if there is a choice.
3. Tap **Give a name**.

If the referee has posted a board, tap its **Roll** button instead.
`/character show` brings the sheet back, with its menu of rolls.

{others}""",
    ),
    "sheet": (
        "Playing from the sheet",
        """\
`/set` writes on your sheet:
`Pilot=2, HP=8/8, Gold=20`
`HP-1d6, Gold+110`
`Sword=[d20+5; 1d8+3]` · saves a roll

`/roll` reads from it:
`2D+Pilot+Dex 8+` · Dex's modifier
`d20<=Dex` · Dex's score
`2D+{{Pilot|-3}}` · −3 with no Pilot

Roll a saved roll as `Sword` or `Sword+2`, or pick it under **Roll…** on the sheet.

Your game's page, under **More help**, has any commands of its own.""",
    ),
    DICE: (
        "Dice and odds",
        """\
`/roll` reads what your rulebook writes:
`2D+1 8+` · a total of 8 or more
`4d6 drop lowest` or `4d6k3`
`d20+5 adv` · advantage
`d100<=45 bonus` · a tens die
`3d6!` · exploding
`2d6ro1` · reroll 1s once
`5d10cs>=7` · count successes
`6#3d6` · six times
`d20+5; d8+3` · several rolls
`max(d8!, d6!)` · the higher
`1d6x10`, `d66`, `d%`, `4dF`
If a roll could mean two things, it asks which.

`/rolls` shows recent rolls, and whether the dice are fair.
`/odds` charts any roll or method.""",
    ),
    "characters": (
        "Your characters",
        """\
**Look up**
`/character show` · a sheet
`/character list` · everyone's
`/character log` · dice and changes
`/party` · side by side

**Change**
`/character use` · play another
`/character edit` · one score
Tap **Manage** on the sheet to rename, write notes, transfer, retire or delete.

**Bring in, take out**
`/character enter` · paste one, or a stat block
`/character import` · a spreadsheet
`/character export` · a file
`/privacy` · your data and pings""",
    ),
    "followers": (
        "Death and followers",
        """\
Open a sheet with `/character show`, and tap **Manage**.

**In play too** makes it a follower, who joins `/party` and checks beside your active character. \
**Stay behind** leaves it in town.

**Died** takes it out of play. **Undo** takes back a slip.

Once a referee marks or confirms a death, your next character replaces it, and counts as no \
attempt.""",
    ),
    "referee": (
        "Referees: getting started",
        """\
Referees have Manage Server, or are named with `/referee role` or `/referee add`.

1. `/odds` compares the methods.
2. `/{ruleset} group` has everyone roll by one. Each game has a `group`.
3. `/campaign show` has buttons for house rules, a limit on attempts, and pings.

On `group`, `share` lets players use the same dice, and `each` gives them several characters.

`/referee attempts` · who rolled how often
`/campaign create` · a second game""",
    ),
    "evening": (
        "Referees: checks and fights",
        """\
`/tonight` says who is playing.

`/group roll` tests the party and any `npcs`. With no target, it gives initiative.

`/{ruleset} npc` makes hidden NPCs. `/character reveal` shows one, or all that fit `Guard*`.

`/fight` with `add:Guard*` opens your private view. Pick someone, and type the damage.

`/roll` with `character` and `visibility:Open` shows a hidden NPC's total, but not its sheet.

`/party` with `show:HP,AC` lists those for everyone.""",
    ),
}


def help_card(topic: str, house: Ruleset | None, ids: CommandIds | None = None) -> Card:
    """One page of help. `house` is the ruleset of the house rules, where there are any."""
    first = house or DEFAULT
    others = "`/campaign show` has the house rules."
    if house is None:
        others = "\n".join(["Other games:", *(_game(r) for r in RULESETS.values() if r != first)])
    blanks = {"ruleset": first.id, "others": others}
    pages = {
        **{key: (title, text.format(**blanks)) for key, (title, text) in _PAGES.items()},
        **{key: page for one in RULESETS.values() for key, page in _ruleset_pages(one).items()},
    }
    title, text = pages.get(topic, pages[FIRST])
    text = linked(text, ids or {}, DESCRIPTION_LIMIT)
    embed = discord.Embed(title=title, description=text, colour=OPEN)
    if topic in RULESETS:
        embed.set_footer(text=f"{RULESETS[topic].credit}. Rollwright is unofficial.")
    options = [(title, key) for key, (title, _) in pages.items() if key != topic]
    return Card(
        embeds=[embed], rows=[[menu("More help", custom_id("help"), options)]], private=True
    )


def _title(ruleset: Ruleset) -> str:
    return f"{ruleset.name} ({ruleset.words.games})" if ruleset.words.games else ruleset.name


def _game(ruleset: Ruleset) -> str:
    return f"`/{ruleset.id} roll` · {plain(ruleset.words.games or ruleset.name)}"


def _ruleset_pages(ruleset: Ruleset) -> dict[str, tuple[str, str]]:
    """The ruleset's page, and a second for its options where one would be too long."""
    title, methods, options = _title(ruleset), _methods(ruleset), "\n".join(_options(ruleset))
    if len(ruleset.methods) + len(ruleset.options) <= _MOST_ENTRIES:
        return {ruleset.id: (title, f"{methods}\n\n{options}")}
    return {
        ruleset.id: (title, methods),
        f"{ruleset.id}-options": (f"{ruleset.name}: options", options),
    }


def _methods(ruleset: Ruleset) -> str:
    lines = [f"**{plain(method.name)}**: {plain(method.summary)}" for method in ruleset.methods]
    opening = [f"Type `/{ruleset.id} roll`.", _in_play(ruleset)]
    if ruleset.presets:
        opening.append(f"`/{ruleset.id} {ruleset.presets.key}` lists saved {ruleset.presets.key}s.")
    return "\n".join([" ".join(filter(None, opening)), "", *lines])


def _options(ruleset: Ruleset) -> list[str]:
    """A line for each option. Of many, most are only named, since Discord explains them."""
    usual = [option for option in ruleset.options if not option.rare]
    rare = [option for option in ruleset.options if option.rare]
    lines = [_option(option) for option in usual]
    if len(usual) > _MOST_ENTRIES:
        names = listed(f"`{option.key}`" for option in usual if not option.recipes)
        lines = [_option(option) for option in usual if option.recipes]
        lines += ["", f"`/{ruleset.id} roll` explains {names}."]
    if rare:
        lines += ["", "Type these in `options`, as `name=value; name=value`:", *map(_option, rare)]
    return lines


def _option(option: Option) -> str:
    return f"`{option.key}` · {plain(option.help)}"


def _in_play(ruleset: Ruleset) -> str:
    if not ruleset.play.commands:
        return ""
    return f"In play: {listed(f'`/{ruleset.id} {name}`' for name in ruleset.play.commands)}."
