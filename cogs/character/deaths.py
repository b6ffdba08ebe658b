"""Marking, confirming and undoing a death, and the party's history of them."""

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot.game.characters import deaths, party
from bot.game.characters.deaths import DeathReport, PartyHistory
from bot.interactions.cards import OVER, Card, button, menu, pager, send, update
from bot.interactions.controls import Row
from bot.interactions.forms import ask, typed
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import clip, plain
from bot.interactions.transactions import read, write
from cogs.character.change_cards import in_play_line, news_card
from cogs.character.manage import redraw_panel
from cogs.character.sheets import bold_name
from cogs.picking import suggestion
from dice.rulesets import ruleset_of
from storage.records.deaths import Death


class Dying(commands.Cog):
    @pressed("died")
    async def ask_cause(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, deaths.markable, character_id)
        title = f"Mark {clip(character.called, 32)} as dead"
        form_id = custom_id("died-of", character_id)
        label = "How did they die? (optional)"
        await ask(interaction, title, form_id, label, limit=deaths.CAUSE_LIMIT, required=False)

    @pressed("died-of")
    async def mark_dead(self, interaction: Interaction, character_id: int) -> None:
        report = await write(interaction, deaths.mark, character_id, typed(interaction))
        await redraw_panel(interaction, character_id)
        await send(interaction, death_card(report))

    @pressed("death")
    async def show_death(self, interaction: Interaction, character_id: int) -> None:
        report = await read(interaction, deaths.report, character_id)
        await send(interaction, death_card(report))

    @pressed("death-confirm")
    async def confirm_death(self, interaction: Interaction, character_id: int) -> None:
        report = await write(interaction, deaths.confirm, character_id)
        # A new message, since the button also stands under the blow that killed.
        await send(interaction, death_card(report))

    @pressed("death-alone")
    async def withdraw_replacement(self, interaction: Interaction, character_id: int) -> None:
        report = await write(interaction, deaths.withdraw_replacement, character_id)
        await update(interaction, death_card(report))

    @pressed("death-undo")
    async def undo_death(self, interaction: Interaction, character_id: int) -> None:
        changed = await write(interaction, deaths.undo, character_id)
        playing = await read(interaction, party.beside, changed.character)
        await update(interaction, news_card(changed, in_play_line(changed.character, playing)))

    @pressed("history")
    async def open_history(self, interaction: Interaction, campaign_id: int) -> None:
        history = await read(interaction, deaths.history, campaign_id, 0)
        await send(interaction, history_card(history))

    @pressed("history-page")
    async def turn_history(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        history = await read(interaction, deaths.history, campaign_id, number)
        await update(interaction, history_card(history))


def death_card(report: DeathReport) -> Card:
    death, character = report.death, report.death.character
    player, lines = plain(character.owner_name), [_cause(death)]
    if death.successor:
        lines.append(f"Replaced by {bold_name(death.successor)}.")
    if report.active and report.active != death.successor:
        lines.append(f"{player}'s active character is **{plain(report.active.called)}**.")
    row = [button("Undo", custom_id("death-undo", character.id))] if character.retired else []
    if death.owed:
        roll = f"`/{ruleset_of(character.sheet.rules).command} roll`"
        lines.append(f"{player} may make a replacement with {roll}. It counts as no attempt.")
        row.append(button("No replacement", custom_id("death-alone", character.id), final=True))
    elif death.confirmed:
        lines.append(f"Confirmed by a referee. No{' other' * death.replaced} replacement is owed.")
    elif not character.npc:
        if not death.replaced:
            lines.append(f"{player}'s next character is the replacement.")
        lines.append("Until a referee confirms the death, that roll takes an attempt.")
        confirm = custom_id("death-confirm", character.id)
        row.insert(0, button("Confirm death", confirm, ButtonStyle.primary))
    embed = discord.Embed(
        title=f"{plain(character.numbered)} is dead",
        description="\n".join(filter(None, lines)),
        colour=OVER,
    )
    embed.set_footer(text=character.campaign_name)
    return Card(embeds=[embed], rows=[row], private=character.hidden)


def history_button(campaign_id: int, dead: int) -> Row:
    return [button(f"History: {dead:,} dead", custom_id("history", campaign_id))] if dead else []


def history_card(history: PartyHistory) -> Card:
    if not history.deaths:
        return Card("Nobody in this party has died.", private=True)
    embed = discord.Embed(
        title="The party's history",
        description="\n\n".join(map(_entry, history.deaths)),
        colour=OVER,
    )
    campaign = history.deaths[0].character.campaign_name
    embed.set_footer(text=" · ".join(filter(None, [campaign, "Latest first"])))
    both = (one for death in history.deaths for one in (death.character, death.successor) if one)
    options = dict.fromkeys((suggestion(one.heading), str(one.id)) for one in both)
    ids = [custom_id("history-page", history.campaign_id, history.number + by) for by in (-1, 1)]
    rows = [
        [menu("Open a sheet", custom_id("open"), options)],
        pager(*ids, number=history.number, more=history.more),
    ]
    return Card(embeds=[embed], rows=rows, private=True)


def _entry(death: Death) -> str:
    character = death.character
    about = [plain(character.owner_name), *([f"<t:{death.at}:d>"] if death.at else [])]
    if death.owed or not death.confirmed:
        about.append("to be replaced" if death.owed else "unconfirmed")
    heading = f"{bold_name(character)} · {' · '.join(about)}"
    successor = f"↳ Replaced by {bold_name(death.successor)}" if death.successor else ""
    return "\n".join(filter(None, (heading, _cause(death), successor)))


def _cause(death: Death) -> str:
    # An imported event can hold any words.
    cause = "" if death.words == "Died." else " ".join(death.words.removeprefix("Died: ").split())
    return plain(clip(cause, 100))
