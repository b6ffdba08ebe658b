"""The panel's Attempts page: the limit, grants, and who has rolled how often."""

import discord
from discord.ext import commands

from bot.game.campaigns import attempts
from bot.game.campaigns.attempts import HIGHEST_LIMIT
from bot.game.campaigns.panel import Panel, by_id
from bot.game.creation import attempt_report
from bot.game.scene import Player
from bot.interactions.cards import Card, menu, pager, send, update
from bot.interactions.controls import Item, Row
from bot.interactions.forms import answers, choice, field, show_form, text_box
from bot.interactions.members import picked_person
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import MENU_LIMIT, plain
from bot.interactions.transactions import read, write
from cogs.campaign.attempt_report import allowance_line, attempt_card, attempts_card, count_lines
from cogs.campaign.panel import (
    announce,
    bold,
    form_button,
    limit_words,
    open_board_words,
    page_button,
    page_embed,
    redraw,
)
from dice.wording import counted
from storage.records.attempts import AttemptAllowance


class AttemptsPage(commands.Cog):
    @pressed("campaign-attempts")
    async def open_page(self, interaction: Interaction, campaign_id: int) -> None:
        await self.turn_page(interaction, campaign_id, 0)

    @pressed("tallies")
    async def turn_page(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        panel = await read(interaction, by_id, campaign_id)
        await update(interaction, await _attempts_page(interaction, panel, number))

    @pressed("campaign-limit-at")
    async def limit(self, interaction: Interaction, campaign_id: int, seen: int) -> None:
        typed = answers(interaction)["attempts"]
        await write(interaction, attempts.set_limit, campaign_id, typed, seen)
        panel = await redraw(interaction, campaign_id, _attempts_page)
        limit = panel.campaign.attempt_limit
        news = f"Attempts in {bold(panel.campaign)}\n{limit_words(limit)}"
        if limit:
            news += " Those already made count, abandoned or not."
        if limit is not None and panel.open_boards:
            news += f"\n\n**⚠️ Still open**\n{open_board_words(panel, 'limit')}"
        await announce(interaction, Card(news))

    @pressed("campaign-grant")
    async def grant(self, interaction: Interaction, campaign_id: int) -> None:
        given = answers(interaction)
        player, withdraw = picked_person(interaction, given["player"]), given["deed"] == "withdraw"
        allowance = await write(
            interaction, attempts.grant, campaign_id, player, given["ruleset"], withdraw=withdraw
        )
        await redraw(interaction, campaign_id, _attempts_page)
        await announce(interaction, _grant_card(player, allowance, withdrawn=withdraw))

    @pressed("attempts-of")
    async def open_attempts(self, interaction: Interaction, campaign_id: int) -> None:
        player_id = int(chosen(interaction)[0])
        found = await read(interaction, attempt_report.of_player, campaign_id, player_id, 0)
        await send(interaction, attempts_card(*found))

    @pressed("attempts-of-member")
    async def open_any_members(self, interaction: Interaction, campaign_id: int) -> None:
        await self.open_attempts(interaction, campaign_id)

    @pressed("attempts")
    async def turn_attempts(
        self, interaction: Interaction, campaign_id: int, player_id: int, number: int
    ) -> None:
        found = await read(interaction, attempt_report.of_player, campaign_id, player_id, number)
        await update(interaction, attempts_card(*found))

    @pressed("attempt", chosen="drafts")
    async def open_attempt(self, interaction: Interaction) -> None:
        attempt = await read(interaction, attempt_report.attempt, int(chosen(interaction)[0]))
        await send(interaction, attempt_card(attempt, 0))

    @pressed("attempt-page")
    async def turn_attempt(self, interaction: Interaction, draft_id: int, number: int) -> None:
        attempt = await read(interaction, attempt_report.attempt, draft_id)
        await update(interaction, attempt_card(attempt, number))


async def ask_limit(interaction: Interaction, panel: Panel) -> None:
    campaign, limit = panel.campaign, panel.campaign.attempt_limit
    count = text_box("attempts", 10, "" if limit is None else str(limit), required=False)
    hint = f"0 to {HIGHEST_LIMIT}. Blank is no limit, and 0 leaves only group rolls."
    fields = [field("Attempts for each player and ruleset", count, hint)]
    form_id = custom_id("campaign-limit-at", campaign.id, attempts.limit_fingerprint(campaign))
    await show_form(interaction, "Limit attempts", form_id, fields)


async def ask_grant(interaction: Interaction, panel: Panel) -> None:
    player = discord.ui.UserSelect[discord.ui.Modal](custom_id="player", required=True)
    known = await read(interaction, attempts.grantable, panel.campaign.id)
    rulesets = [(one.name, one.id, "") for one in known[:MENU_LIMIT]]
    hint = "If blank, the one that they have rolled, or the house rules'."
    deeds = [("Grant one more", "grant", ""), ("Withdraw an unused one", "withdraw", "")]
    fields = [
        field("Player", player),
        field("Ruleset", choice("ruleset", rulesets, required=False), hint),
        field("Grant or withdraw", choice("deed", deeds, "grant", required=True)),
    ]
    form_id = custom_id("campaign-grant", panel.campaign.id)
    await show_form(interaction, "Grant an attempt", form_id, fields)


async def _attempts_page(interaction: Interaction, panel: Panel, number: int = 0) -> Card:
    campaign = panel.campaign
    page = await read(interaction, attempt_report.counts_of_all, campaign.id, number)
    words = limit_words(campaign.attempt_limit)
    if page.erasers:
        words += (
            f"\n\n{counted(page.erasers, 'player')} rolled here and then erased their data. "
            "Their attempts still count: pick any member to see theirs."
        )
    elif not page.entries:
        words += "\n\nNobody has rolled yet."
    embed = page_embed(panel, "Attempts", words)
    for counts in page.entries:
        embed.add_field(name=plain(counts.player.name), value=count_lines(counts), inline=False)
    # Discord's menu of members lacks those who have left, and the list those who erased their data.
    listed = [(counts.player.name, str(counts.player.id)) for counts in page.entries]
    anyone: Item = discord.ui.UserSelect(
        placeholder="Any member's attempts", custom_id=custom_id("attempts-of-member", campaign.id)
    )
    ids = [custom_id("tallies", campaign.id, number + step) for step in (-1, 1)]
    buttons = [form_button(campaign.id, "Limit", "limit")]
    if campaign.attempt_limit is not None:
        buttons.append(form_button(campaign.id, "Grant", "grant"))
    rows: list[Row] = [
        [menu("A listed player's attempts", custom_id("attempts-of", campaign.id), listed)]
        if listed
        else [],
        [anyone],
        pager(*ids, number=number, more=page.more),
        [*buttons, page_button(campaign.id, "Back", "")],
    ]
    return Card(embeds=[embed], rows=rows, private=True)


def _grant_card(player: Player, allowance: AttemptAllowance, *, withdrawn: bool) -> Card:
    news = "An unused grant is withdrawn from" if withdrawn else "One more attempt for"
    lines = [f"{news} **{plain(player.name)}**.", allowance_line(allowance)]
    if allowance.locked_out and not withdrawn:
        lines.append(
            f"⚠️ The house rules are locked to another ruleset, so "
            f"`/{allowance.game.command} roll` is refused until they are unlocked."
        )
    return Card("\n".join(lines))


async def setup(bot: Services) -> None:
    await bot.add_cog(AttemptsPage())
