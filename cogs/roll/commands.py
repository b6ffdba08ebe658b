"""The /roll command, and the buttons under a roll or its refusal."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.game.rolls import offers as roll_offers
from bot.game.rolls import open_rolls, rolling, suggestions, tables
from bot.game.rolls.offers import JUST_ROLL, SAVE, for_secrecy, for_spellings
from bot.game.rolls.rolling import Request, SavingShows, Thrown
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import Card, send, update
from bot.interactions.one_at_a_time import only_answer
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import CONTENT_LIMIT, plain, size
from bot.interactions.transactions import meter_of, read, write
from bot.interactions.user_installs import anywhere
from cogs.picking import suggest_changeable
from cogs.roll.cards import open_roll_card, roll_card
from cogs.roll.offers import Command, listed_parts, offers_card, saving_card, secrecy_refusal
from cogs.roll.posts import post_menu
from cogs.set.cards import asking, post
from dice import notation
from dice.errors import Refusal
from dice.notation.advice.offers import RefusalWithOffers
from dice.notation.advice.other_rollers import advised
from dice.user_text import read_line
from storage.records.rolls import Visibility

T = TypeVar("T")

LABEL_LIMIT = 100

_CHOICE_LIMIT = 100
# What is left of a button's id for a direct message's roll, which is stored nowhere else.
_UNSTORED_LIMIT = 75

_OPEN = "open"
_VISIBILITIES = [
    Choice(name="Public: everyone sees it", value="public"),
    Choice(name="Private: only you see it", value="private"),
    Choice(name="Blind: only referees see the result, in /rolls", value="blind"),
    Choice(name="Open: a hidden NPC's name and total, and nothing of its sheet", value=_OPEN),
]


async def _suggest_rolls(interaction: Interaction, typed: str) -> Suggestions:
    """Suggest rolls. Enter takes the top one, so that is what was typed, or there are none."""
    if size(typed) > _CHOICE_LIMIT:
        return []
    found = [typed] if typed.strip() else []
    if interaction.guild_id is not None:
        name = interaction.namespace.character
        found += await read(interaction, suggestions.matching, typed, name)
    # Each shows as its own text, since Discord sends that when a command is edited.
    return [(text, text) for text in dict.fromkeys(found) if size(text) <= _CHOICE_LIMIT]


class RollCommand(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(
        expression="Like 2d6+1 8+, d20+5 adv, 4d6 drop lowest, d20+Stealth, or a name: Stealth adv",
        label="What the roll is for",
        visibility="Who sees it (default: everyone)",
        character="Whose scores, traits and saved rolls to use (default: your active character)",
        save="Also save the roll on the character, under this name",
    )
    @app_commands.choices(visibility=_VISIBILITIES)
    @app_commands.autocomplete(
        expression=completer(_suggest_rolls), character=completer(suggest_changeable)
    )
    @anywhere
    @attended
    async def roll(
        self,
        interaction: Interaction,
        expression: str,
        label: str = "",
        visibility: str = "public",
        character: str | None = None,
        save: str | None = None,
    ) -> None:
        label = label and read_line(label, "A label", LABEL_LIMIT)
        asked = Command(expression, label, visibility, character, save)
        await send(interaction, await _answer(interaction, asked))

    @pressed("roll-offer")
    async def take_offer(
        self,
        interaction: Interaction,
        seen: str,
        character_id: int,
        cut: int,
        saved: int,
        rest: str,
    ) -> None:
        """Make the roll that a button holds.

        `rest` is `cut` characters of label, `saved` of a name to save it under, and the roll.
        """
        label, save, text = rest[:cut], rest[cut : cut + saved], rest[cut + saved :]
        await _take(interaction, Command(text, label, seen, character_id or None, save or None))

    @pressed("roll-listed")
    async def take_listed(
        self, interaction: Interaction, seen: str, character_id: int, name: str
    ) -> None:
        text, label, save = listed_parts(interaction.message, name)
        await _take(interaction, Command(text, label, seen, character_id or None, save or None))

    @pressed("roll-again")
    async def roll_again(self, interaction: Interaction, row: int, at: int) -> None:
        # Rolls have no counter. A row may be used again after a restore, but not with its time.
        thrown = await write(interaction, rolling.again, row, at)
        await send(interaction, roll_card(thrown, interaction.user.display_name))

    @pressed("roll-open-again")
    async def roll_open_again(self, interaction: Interaction, row: int, at: int) -> None:
        rolled = await write(interaction, open_rolls.again, row, at)
        await send(interaction, open_roll_card(rolled))

    @pressed("table-apply")
    async def apply_row(self, interaction: Interaction, row: int, at: int) -> None:
        await post(
            interaction, await asking(interaction, write(interaction, tables.apply, row, at))
        )

    @pressed("roll-text")
    async def roll_text(self, interaction: Interaction, private: int, cut: int, both: str) -> None:
        """Repeat a roll that was not stored. `both` is the label and then, from `cut`, the roll."""
        # If the server has added the bot since, this one is stored.
        asked = Command(both[cut:], both[:cut], "private" if private else "public", None, None)
        by = interaction.user.display_name
        await send(interaction, await _roll(interaction, asked, settled=True, again_by=by))


async def _answer(interaction: Interaction, asked: Command) -> Card:
    """The roll, or a refusal with the rolls that may have been meant."""
    text, ids = asked.text, interaction.client.command_ids
    # Only the chat with the bot itself has no onlookers.
    public = not interaction.context.dm_channel and asked.visibility not in ("private", "blind")
    if (
        public
        and roll_offers.may_ask_for_secrecy(text)
        and (offers := await _look_up(interaction, for_secrecy, text, asked.character))
    ):
        return offers_card(secrecy_refusal(offers.secrecy), offers, asked, ids)
    try:
        return await _roll(interaction, asked, settled=False)
    except SavingShows as question:
        return saving_card(question, asked, ids)
    except RefusalWithOffers as refusal:
        offers = await _look_up(interaction, for_spellings, refusal.rolls, asked.character, public)
        return offers_card(advised(refusal, text), offers, asked, ids)


async def _look_up(interaction: Interaction, find: Callable[..., T], *given: object) -> T:
    """Read with the server's scene, or with None where there is no server."""
    return await read(interaction, find, *given) if interaction.guild_id else find(None, *given)


async def _take(interaction: Interaction, offered: Command) -> None:
    """Roll what a refusal offered, and take its buttons away."""
    question = None
    with only_answer(interaction):
        try:
            card = await _roll(interaction, offered, settled=True)
        except SavingShows as saving:
            question = saving_card(saving, offered, interaction.client.command_ids)
        await update(interaction, Card("One more question." if question else "Rolled."))
    if question:
        await send(interaction, question)
        return
    # Discord does not show who pressed a button.
    signed = f"-# {plain(interaction.user.display_name)} rolled\n{card.content}"
    await send(
        interaction, replace(card, content=signed) if size(signed) <= CONTENT_LIMIT else card
    )


async def _roll(
    interaction: Interaction, asked: Command, settled: bool, again_by: str = ""
) -> Card:
    visibility, _, saving = asked.visibility.partition("+")
    seen = Visibility.PUBLIC if visibility == _OPEN else Visibility(visibility)
    request, character = Request(asked.text, asked.label, seen, settled), asked.character
    save = None if saving == JUST_ROLL else asked.save
    if interaction.guild_id is not None and asked.visibility == _OPEN:
        return open_roll_card(await write(interaction, open_rolls.roll, request, character, save))
    if interaction.guild_id is not None:
        thrown = await write(interaction, rolling.roll, request, character, save, saving == SAVE)
        return roll_card(thrown, again_by)
    if character or save or seen is Visibility.BLIND:
        raise Refusal(
            "Characters, saved rolls and blind rolls need a server that has added the bot. Leave "
            "that option out."
        )
    return await _roll_unstored(interaction, request, again_by)


async def _roll_unstored(interaction: Interaction, request: Request, again_by: str) -> Card:
    first, *others = notation.parse_all(request.text, settled=request.settled)
    expressions = first.labelled(request.label), *others
    results = await asyncio.to_thread(notation.roll_all, expressions, meter_of(interaction).die)
    both, private = request.label + request.text, request.visibility is Visibility.PRIVATE
    again_id = ""
    if size(both) <= _UNSTORED_LIMIT:
        again_id = custom_id("roll-text", int(private), len(request.label), both)
    thrown = Thrown(results, request.visibility)
    return roll_card(thrown, again_by, again_id)


async def setup(bot: Services) -> None:
    await bot.add_cog(RollCommand())
    bot.tree.add_command(post_menu())
