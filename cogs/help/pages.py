"""The pages of /help."""

from collections.abc import Iterator

import discord

from bot.game.help import Reader
from bot.interactions.cards import OPEN, Card, menu
from bot.interactions.command_links import CommandIds, linked
from bot.interactions.routes import custom_id
from bot.interactions.text import DESCRIPTION_LIMIT, plain
from dice.options import Option
from dice.ruleset import Ruleset
from dice.ruleset_parts import Words
from dice.rulesets import RULESETS
from dice.rulesets import games as shipped_games
from dice.wording import listed

FIRST = "start"

# More would not fit a phone's screen.
_MOST_ENTRIES = 10

_NO_SERVER = "Characters need a server that has added the bot. Here nothing is stored."
_ROLLING = "`/roll` · any dice, like `2d6+1 8+`"
_PLAYING = """\
`/set` · `{changes}`
`/roll` · `{check}`
`/character show` · your sheet
`/party` · everyone, side by side"""
_REFEREEING = """\
`/campaign` · rules and settings
`/{ruleset} group` · new characters for all
`/group roll` · a check for the party
`/{ruleset} npc` · hidden NPCs
`/fight` · turns and hits
`/table` · your tables and monsters"""
_MANAGING = "With Manage Server, you also name referees and start more campaigns in `/campaign`."
_ANY_GAME = "`/game roll` · D&D, OSE, Call of Cthulhu, Mörk Borg and more"
_GAMES = "It knows Traveller, Rafu's matrix, Rifts, EXP, D&D, OSE, Call of Cthulhu and more."
_MAKING = """\
1. Type {making}
2. Tap the buttons, if there is a choice.
3. Tap **Give a name**.

If the referee has posted a board, tap its **Roll** instead. \
To bring one that you have, use `/character enter`."""

_PAGES = {
    "making": ("Making a character", _MAKING),
    "games": (
        "The games",
        """\
`/game roll` makes a character of any game, by its name: Traveller, Rafu's matrix, Rifts, \
EXP, {games}.

`/roll Stealth` · the game's check
`/set Long rest` · one of its changes
`/game show` · what a game does
`/game add` · a referee's own""",
    ),
    "sheet": (
        "Playing from the sheet",
        """\
`/set` writes on your sheet:
`{changes}`
`Arrows=20/20` · with a maximum
`Arrows-1` or `Arrows=max`
`Arrows=` · removes it
`Gear+Rope` or `Gear-Rope` · a list
`Task=[{check}]` · saves a roll

`/roll` reads from it:
`{check}`
`Task` or `Task+2` · the saved roll
`2d6+{{Luck|0}}` · 0 if you have no Luck

Saved rolls are also under **Roll…** on the sheet. Your game's page, under **More help**, has \
any commands of its own.""",
    ),
    "fights": (
        "In a fight",
        """\
The order says whose turn it is, and `/fight` shows it to you at any time.

1. Tap **Sheet**, and pick an attack.
2. Tap **Apply**, pick the targets, and tap **Full**, **Half** or **Heal**.
3. Tap **End turn**.

`/set` takes conditions:
`+prone` or `-prone`
`+poisoned 3 rounds` · counts down

To roll in a post, write `[[d20+5]]` in it. Then hold the message, \
and pick **Apps**, **Roll this**.""",
    ),
    "dice": (
        "Dice and odds",
        """\
`/roll` reads what your rulebook writes:
`2d6+1 8+` · a total of 8 or more
`4d6 drop lowest` or `4d6k3`
`d20+5 adv` · advantage
`d100<=45 bonus` · a bonus tens die
`3d6!` · exploding
`2d6ro1` · reroll 1s once
`5d10cs>=7` · count successes
`6#3d6` · six times
`d20+5; d8+3` · several rolls
`max(d8!, d6!)` · the higher
`1d6x10`, `d66`, `d%`, `4dF`
It asks if a roll could mean two things.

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
Tap **Manage** on a sheet to play that one, rename it, edit a score, write notes, transfer or \
retire it.

**Bring in, take out**
`/character enter` · paste one
`/character import` · a spreadsheet
`/character export` · a file
`/character delete` · for good
`/privacy` · your data and pings""",
    ),
    "followers": (
        "Death and followers",
        """\
Open a sheet with `/character show`, and tap **Manage**.

**In play too** makes it a follower, who joins `/party` and checks beside your active character. \
**Stay behind** leaves it out again.

**Died** takes it out of play. **Undo** takes back a slip.

Your next character is the replacement. It is no attempt once a referee confirms the death.""",
    ),
    "referee": (
        "Referees: getting started",
        """\
1. `/odds` compares the ways to roll a character.
2. `/{ruleset} group` has everyone roll by one of them. With `share` they use the same dice, \
and with `each` they make several. Every game has a `group`.
3. `/campaign` has the rest:
**Rules** · the house rules
**Attempts** · count and limit them
**Boards** · earlier group rolls
**Notices** · pings and blind results
**Referees** · who else referees
**Campaigns** · a second game

Anyone with Manage Server is a referee, and can name others.""",
    ),
    "evening": (
        "Referees: checks and fights",
        """\
`/tonight` says who is playing.

`/group roll` tests the party and any `npcs`. With no target, it has **Start fight**.

`/{ruleset} npc` makes hidden NPCs. `/character reveal` shows one, or all that fit `Guard*`.

`/fight` with `add:Guard*` opens your private view. **Start fight** posts the order. \
**Order** moves someone, or posts it again. **Hit or heal** takes typed damage.

`/roll` with `character` and `visibility:Open` shows a hidden NPC's total, but not its sheet.

`/party` with `show` lists the scores or traits that you name.""",
    ),
    "tables": (
        "Referees: tables and treasure",
        """\
`/table` with a `name` takes rows pasted from a book. `/roll` rolls it by that name. In a row, \
`[[2d6]]` is rolled, and **Apply** makes what follows `=>`.

`/set` with `save:Goblin` keeps a line such as `HP 1d8, AC 6, Axe 1d6`. `/game npc` makes six from \
it, with `template:Goblin count:6`.

Both are secret until you open them, in `/table`.

`/set` with `name:party` changes everyone playing. `Gold+1340 split` shares it out.

**Party sheet**, under `/party`, is for torches and loot. Any player can change it.""",
    ),
}


def help_card(topic: str, reader: Reader, ids: CommandIds) -> Card:
    """One page of help, with examples from the reader's game."""
    playing = reader.own_game or reader.game
    words = playing.words if playing else Words()
    games = "\n".join(["your game's command:", *map(_game, RULESETS.values()), _ANY_GAME])
    blanks = {
        "ruleset": reader.game.command if reader.game else "game",
        "making": f"`/{reader.game.command} roll` and send it." if reader.game else games,
        "games": plain(listed(one.name for one in shipped_games())),
        "changes": words.example_changes,
        "check": words.example_check,
    }
    general = {FIRST: ("What you can do here", "\n\n".join(_opening(reader))), **_PAGES}
    pages = {
        **{key: (title, text.format(**blanks)) for key, (title, text) in general.items()},
        **{key: page for one in RULESETS.values() for key, page in _ruleset_pages(one).items()},
    }
    title, text = pages.get(topic, pages[FIRST])
    embed = discord.Embed(
        title=title, description=linked(text, ids, DESCRIPTION_LIMIT), colour=OPEN
    )
    if topic in RULESETS:
        embed.set_footer(text=f"{RULESETS[topic].credit}. Rollwright is unofficial.")
    options = [(title, key) for key, (title, _) in pages.items() if key != topic]
    rows = [[menu("More help", custom_id("help"), options)]]
    return Card("" if reader.in_server else _NO_SERVER, [embed], rows, private=True)


def _opening(reader: Reader) -> Iterator[str]:
    """The paragraphs of the first page."""
    yield _ROLLING
    if not reader.in_server:
        yield "`/odds` charts any roll, or any way to roll a character."
    elif reader.referees:
        yield f"**You referee here**\n{_REFEREEING}"
        if not reader.game:
            yield _GAMES
        if reader.manages_server:
            yield _MANAGING
        if reader.own_game:
            yield "`/character show` has your own character."
    elif reader.own_game:
        yield f"**Play your character**\n{_PLAYING}"
    else:
        yield f"**Make a character**\n{_MAKING}"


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
    usual = [option for option in ruleset.offered if not option.rare]
    rare = [option for option in ruleset.options if option.rare]
    lines = [_option(option) for option in usual]
    if len(usual) > _MOST_ENTRIES:
        names = listed(f"`{option.key}`" for option in usual)
        lines = [f"`/{ruleset.id} roll` explains {names}."]
    if rare:
        lines += ["", "Type these in `options`, as `name=value; name=value`:", *map(_option, rare)]
    return lines


def _option(option: Option) -> str:
    return f"`{option.key}` · {plain(option.help)}"


def _in_play(ruleset: Ruleset) -> str:
    if not ruleset.words.commands:
        return ""
    return f"In play: {listed(f'`/{ruleset.id} {name}`' for name in ruleset.words.commands)}."
