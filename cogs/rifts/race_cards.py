"""Saved Rifts races, listed and suggested."""

import discord

from bot.interactions.boundary import Suggestions
from bot.interactions.cards import DONE, Card, pager
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import plain
from cogs.ruleset.options import suggest_presets
from dice.rulesets import RULESETS
from storage.records.presets import Preset

_PAGE_SIZE = 15


def formulas(race: Preset) -> str:
    dice = race.options["attributes"].replace(":", " ").replace(",", ", ") or "all 3d6"
    evolution = {"true": "; evolves", "false": "; does not evolve"}
    return dice + evolution.get(race.options.get("evolution", ""), "")


def race_line(race: Preset) -> str:
    return f"**{plain(race.name)}**: {plain(formulas(race))}"


def saved_card(race: Preset, replaced: Preset | None) -> Card:
    if replaced is None:
        return Card(f"Saved {race_line(race)}. Players pick it with `/rifts roll race`.")
    return Card(
        f"Replaced {race_line(race)}. It was: {plain(formulas(replaced))}. "
        "Characters, boards and house rules that already use it keep the old dice."
    )


def races_card(saved: list[Preset], number: int) -> Card:
    if not saved:
        how = "`/rifts race name:Dwarf attributes:PS:4d6+6, PB:2d6+2`"
        return Card(f"No races are saved here. A referee saves one like this: {how}", private=True)
    start = number * _PAGE_SIZE
    lines = map(race_line, saved[start : start + _PAGE_SIZE])
    embed = discord.Embed(title="Saved races", description="\n".join(lines), colour=DONE)
    embed.set_footer(text="Attributes not named are 3d6. Pick one with /rifts roll race.")
    ids = [custom_id("races", number + step) for step in (-1, 1)]
    row = pager(*ids, number=number, more=start + _PAGE_SIZE < len(saved))
    return Card(embeds=[embed], rows=[row], private=True)


async def suggest_races(interaction: Interaction, typed: str) -> Suggestions:
    return await suggest_presets(RULESETS["rifts"], interaction, typed)
