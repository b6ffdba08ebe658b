"""The /odds command."""

import io
import json
from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.game.help import reader
from bot.game.rolls import character_names
from bot.interactions.boundary import Suggestions, attended, completer
from bot.interactions.cards import DONE, Card, send
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import clip, code_block, plain
from bot.interactions.transactions import read
from bot.interactions.user_installs import anywhere
from bot.limits.rates import LIMIT
from bot.odds.figures import Report
from bot.odds.questions import SHARE, Question, RollReader, read_method, read_question
from cogs.picking import RULESET_CHOICES
from cogs.roll.offers import with_buttons
from dice.errors import Refusal
from dice.notation import Expression, parse_all
from dice.notation.advice.offers import RefusalWithOffers
from dice.ruleset import Ruleset
from dice.rulesets import DEFAULT, RULESETS
from dice.typed_options import read_options
from dice.wording import fold

_METHODS = {
    method.id: (ruleset, method)
    for ruleset in RULESETS.values()
    for method in ruleset.methods
    if len(ruleset.methods) > 1 and method.odds
}


async def _suggest_methods(interaction: Interaction, typed: str) -> Suggestions:
    chosen = interaction.namespace.ruleset
    return [
        (f"{ruleset.name}: {method.name}", method.id)
        for ruleset, method in _METHODS.values()
        if chosen in (None, ruleset.id)
        and fold(typed) in fold(f"{ruleset.name}: {method.name} {method.id}")
    ]


async def _suggest_rivals(interaction: Interaction, typed: str) -> Suggestions:
    return [
        (f"{ruleset.name}: {method.name}", f"{ruleset.id} {method.id}")
        for ruleset, method in _METHODS.values()
        if fold(typed) in fold(f"{ruleset.id} {method.id} {method.name}")
        and not typed[:1].isdigit()
    ]


class Odds(commands.Cog):
    @app_commands.command(
        description="Exact odds of a method or a roll, as a chart", extras={LIMIT: "odds"}
    )
    @app_commands.describe(
        ruleset="Which game's methods (default: the game played here)",
        method="Which method (default: the ruleset's first)",
        options="The ruleset's options, like trim=1 reroll=true, or share=any-set",
        roll="Any dice, like 4d6 drop lowest or 2d6+1 8+",
        versus="Another method, options or roll, on the same chart",
        target="Also show the chance of reaching this total, like 45 or <40",
        score="A single score, like 18: the chance of one, two or three that high",
        every="All of the ruleset's methods in one table",
        public="Show it to the channel (default: only you)",
    )
    @app_commands.rename(every="all")
    @app_commands.choices(ruleset=RULESET_CHOICES)
    @app_commands.autocomplete(
        method=completer(_suggest_methods), versus=completer(_suggest_rivals)
    )
    @anywhere
    @attended
    async def odds(
        self,
        interaction: Interaction,
        ruleset: str | None = None,
        method: str | None = None,
        options: str = "",
        roll: str | None = None,
        versus: str | None = None,
        target: str | None = None,
        every: bool = False,
        public: bool = False,
        score: app_commands.Range[int, -99, 9_999] | None = None,
    ) -> None:
        if ruleset is None and roll is None:
            game = read_method(None, method).ruleset if method else await _game_here(interaction)
            every = every or not (method or options or versus or len(game.methods) == 1)
            ruleset = game.id
        if options and ruleset is None:
            raise Refusal("A roll takes no options. Leave them out, or give a ruleset instead.")
        ask = partial(
            read_question,
            ruleset=ruleset,
            method=method,
            options=read_options(RULESETS[ruleset], options, also=[SHARE]) if ruleset else None,
            every=every,
        )
        await _answer(interaction, ask, roll, versus, target, score, public)

    @pressed("odds-offer")
    async def take_offer(self, interaction: Interaction, options: str) -> None:
        interaction.client.limits.charge("odds", interaction.guild_id, interaction.user.id)
        await _answer(interaction, read_question, *json.loads(options))


async def _game_here(interaction: Interaction) -> Ruleset:
    return (interaction.guild_id and (await read(interaction, reader)).game) or DEFAULT


async def _answer(
    interaction: Interaction,
    read_rest: Callable[..., Question],
    roll: str | None,
    versus: str | None,
    target: str | None,
    score: int | None,
    public: bool,
) -> None:
    def ask(parse: RollReader) -> Question:
        def read_roll(typed: str) -> tuple[Expression, ...]:
            try:
                return tuple(parse(typed))
            except RefusalWithOffers as refusal:
                if typed != roll:
                    raise
                raise with_buttons(refusal, "odds-offer", versus, target, score, public) from None

        return read_rest(roll=roll, versus=versus, target=target, score=score, read=read_roll)

    if interaction.guild_id and (roll or versus):
        question = await read(interaction, lambda scene: ask(partial(character_names.parse, scene)))
    else:
        question = ask(parse_all)
    await interaction.response.defer(ephemeral=not public, thinking=True)
    report = await interaction.client.odds.report(
        question, interaction.guild_id or interaction.user.id
    )
    await send(interaction, odds_card(report, private=not public))


async def setup(bot: Services) -> None:
    await bot.add_cog(Odds())


_CHART = "odds.png"
_ROOM = 4000
"""What an embed's description holds, less the marks of a code block."""


def odds_card(report: Report, *, private: bool) -> Card:
    key = plain(clip("\n".join(report.key), 1000))
    notes = plain(clip("\n".join(clip(note, 300) for note in report.notes), 700))
    lines = [key, code_block(clip(report.figures, _ROOM - len(key) - len(notes))), notes]
    embed = discord.Embed(
        title=plain(clip(report.title, 120)), description="\n".join(lines).strip(), colour=DONE
    )
    # Beside the embed, not inside it: there it would be narrower and lose its alt text.
    chart = discord.File(io.BytesIO(report.png), _CHART, description=clip(report.alt, 1024))
    return Card(embeds=[embed], files=[chart], private=private)
