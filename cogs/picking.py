"""The options by which a command picks out a character or a game, and their suggestions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from bot.game.characters import lookup, party_sheet, several
from bot.game.characters.lookup import Need
from bot.game.games import finding
from bot.game.scene import Player
from bot.interactions.boundary import Suggestions, completer
from bot.interactions.cards import menu
from bot.interactions.controls import Item
from bot.interactions.services import Interaction
from bot.interactions.text import MENU_LIMIT, clip
from bot.interactions.transactions import read
from dice.errors import Refusal
from dice.ruleset import Ruleset
from dice.rulesets import RULESETS, games, matching_games
from dice.wording import fold
from storage.records.characters import UNNAMED, Heading

T = TypeVar("T")

WHICH = "A name or #number (default: the active character)"
WHOSE = "Whose character (default: anyone's by name, else yours)"
OPTIONS = "The ruleset's options, like abilities=Body,Mind,Soul; modifiers=5e"


def names_a_character(command: T, ruleset: str | None = None, need: Need = Need.CHANGEABLE) -> T:
    """Describe and complete `name` and `player`. A `describe` above this one overrides it."""
    described = app_commands.describe(name=WHICH, player="Referee: whose character")(command)
    suggest = completer(partial(suggest_characters, ruleset=ruleset, need=need))
    return app_commands.autocomplete(name=suggest)(described)


def names_one_of(ruleset: str, need: Need = Need.CHANGEABLE) -> Callable[[T], T]:
    return partial(names_a_character, ruleset=ruleset, need=need)


async def suggest_npcs(interaction: Interaction, typed: str) -> Suggestions:
    """Autocomplete for a list of NPCs' names and patterns."""
    return [(one, one) for one in await read(interaction, lookup.suggest_list, typed)]


def human(member: discord.Member) -> Player:
    """A member as the player who is to have a character. A bot is refused."""
    if member.bot:
        raise Refusal(f"{member.display_name} is a bot. Pick a player.")
    return Player(id=member.id, name=member.display_name)


def suggestion(one: Heading, scores: str = "") -> str:
    """A label that can be typed back: however it is clipped to fit, its number is in it."""
    fate = "dead" if one.dead else "retired" * one.retired
    kind = ("hidden NPC" if one.hidden else "NPC") * one.npc
    about = [scores, one.game, clip(one.owner_name, 24), one.campaign_name, fate, kind]
    return f"{clip(one.name or UNNAMED, 60)} #{one.id} · {' · '.join(filter(None, about))}"


async def suggest_characters(
    interaction: Interaction, typed: str, ruleset: str | None = None, need: Need = Need.ANY
) -> Suggestions:
    """Autocomplete for any option that names a character; it heeds a `player` option."""
    player = interaction.namespace.player
    found = await read(interaction, lookup.suggest, typed, player and player.id, ruleset, need)
    return [(suggestion(one, scores), f"#{one.id}") for one, scores in found]


suggest_changeable = partial(suggest_characters, need=Need.CHANGEABLE)
suggest_hidden = partial(suggest_characters, need=Need.HIDDEN)


async def suggest_to_set(interaction: Interaction, typed: str) -> Suggestions:
    """Characters, and after them the party, its sheet, or a referee's list so far."""
    found = await suggest_changeable(interaction, typed)
    if "," not in typed and not fold(party_sheet.NAME).startswith(fold(typed)):
        return found
    others = [(one, one) for one in await read(interaction, several.suggested, typed)]
    return [*found[: MENU_LIMIT - len(others)], *others]


def game_menus(own: Sequence[Ruleset], first_id: str, second_id: str) -> list[Item]:
    """Two menus, since one has no room for all. The second has the games that ship."""
    first = [(one.name, one.id) for one in (*RULESETS.values(), *own)]
    return [
        menu("Choose a ruleset" + " or own game" * bool(own), first_id, first),
        menu("Or another game", second_id, [(one.name, one.id) for one in games()]),
    ]


async def suggest_games(interaction: Interaction, typed: str) -> Suggestions:
    """Autocomplete for a game or ruleset. Each is its own name, which is what it shows."""
    found = (
        await read(interaction, finding.suggested, typed)
        if interaction.guild_id
        else matching_games(typed)
    )
    return [(one.name, one.name) for one in found]
