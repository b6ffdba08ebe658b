"""The referee's panel: the house rules, the lock, the limit and grants."""

from dataclasses import replace

from discord.ext import commands

from bot.game.campaigns import attempts, forms, house_rules, lifecycle, panel
from bot.game.campaigns.attempts import HIGHEST_LIMIT
from bot.game.campaigns.panel import Panel
from bot.game.creation import attempt_report
from bot.interactions.cards import button, send, update
from bot.interactions.forms import Field, answers, show_form
from bot.interactions.members import picked_person
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.campaigns.attempt_report import counts_card
from cogs.campaigns.attempts import grant_card
from cogs.campaigns.overview import house_card, limit_card
from cogs.campaigns.panel_cards import announce, page_card
from cogs.campaigns.rules_form import METHOD, first_fields, option_fields
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.ruleset import Ruleset
from dice.rulesets import RULESETS
from dice.wording import whole_number


class RulesPanel(commands.Cog):
    @pressed("rules-form")
    async def ask_rules(self, interaction: Interaction, campaign_id: int) -> None:
        shown = await read(interaction, panel.of_campaign, campaign_id)
        ruleset = RULESETS[chosen(interaction)[0]]
        await _ask(interaction, shown, ruleset, first_fields(ruleset, shown.overview.house))

    @pressed("options-form")
    async def ask_options(self, interaction: Interaction, campaign_id: int, name: str) -> None:
        shown, ruleset = await read(interaction, panel.of_campaign, campaign_id), RULESETS[name]
        house = shown.overview.house
        if house and house.rules.ruleset == name:
            await _ask(
                interaction, shown, ruleset, option_fields(ruleset, house, chosen(interaction))
            )
        else:
            # The form would bring back a ruleset that was given up since this menu was drawn.
            card = await page_card(interaction, shown, "rules")
            note = f"The house rules are no longer {ruleset.name}."
            await update(interaction, replace(card, content=note))

    @pressed("rules-set")
    async def set_rules(self, interaction: Interaction, campaign_id: int, name: str) -> None:
        await _set_rules(interaction, campaign_id, name, None)

    @pressed("rules-set-at")
    async def set_rules_as_shown(
        self, interaction: Interaction, campaign_id: int, name: str, seen: int
    ) -> None:
        await _set_rules(interaction, campaign_id, name, seen)

    @pressed("rules-clear")
    async def clear_rules(self, interaction: Interaction, campaign_id: int) -> None:
        await write(interaction, panel.here, campaign_id, house_rules.clear)
        await _announce_rules(interaction, campaign_id, "rules")

    @pressed("campaign-lock")
    async def lock(self, interaction: Interaction, campaign_id: int, locked: int) -> None:
        await write(interaction, panel.here, campaign_id, house_rules.set_locked, bool(locked))
        await _announce_rules(interaction, campaign_id, "")

    @pressed("campaign-limit")
    async def limit(self, interaction: Interaction, campaign_id: int) -> None:
        await _set_limit(interaction, campaign_id, None)

    @pressed("campaign-limit-at")
    async def limit_as_shown(self, interaction: Interaction, campaign_id: int, seen: int) -> None:
        await _set_limit(interaction, campaign_id, seen)

    @pressed("campaign-attempts")
    async def show_attempts(self, interaction: Interaction, campaign_id: int) -> None:
        page = await read(interaction, attempt_report.counts_of_all, campaign_id, 0)
        card = counts_card(page)
        if page.campaign.attempt_limit is not None:
            grant = button("Grant an attempt", custom_id("campaign-form", campaign_id, "grant"))
            card = replace(card, rows=[*card.rows, [grant]])
        await send(interaction, card)

    @pressed("campaign-grant")
    async def grant(self, interaction: Interaction, campaign_id: int) -> None:
        given = answers(interaction)
        player, withdraw = picked_person(interaction, given["player"]), given["deed"] == "withdraw"
        allowance = await write(
            interaction,
            panel.here,
            campaign_id,
            attempts.grant,
            player,
            given["ruleset"] or None,
            withdraw=withdraw,
        )
        await send(interaction, grant_card(player, allowance, withdrawn=withdraw))


async def _ask(
    interaction: Interaction, shown: Panel, ruleset: Ruleset, fields: list[Field]
) -> None:
    seen = forms.rules_fingerprint(shown.overview.house)
    form_id = custom_id("rules-set-at", shown.campaign.id, ruleset.id, seen)
    await show_form(interaction, f"House rules: {ruleset.name}", form_id, fields)


async def _set_rules(
    interaction: Interaction, campaign_id: int, name: str, seen: int | None
) -> None:
    fields = answers(interaction)
    ruleset, method = RULESETS[name], fields.pop(METHOD, None)
    before = await write(
        interaction, panel.here, campaign_id, forms.amend_rules, ruleset, method, fields, seen
    )
    await _announce_rules(interaction, campaign_id, "rules", before)


async def _set_limit(interaction: Interaction, campaign_id: int, seen: int | None) -> None:
    typed = answers(interaction)["attempts"]
    count = whole_number(typed, "The limit") if typed else None
    if count is not None and not 0 <= count <= HIGHEST_LIMIT:
        raise Refusal(f"The limit is from 0 to {HIGHEST_LIMIT}. Leave it blank to have none.")
    await write(interaction, panel.here, campaign_id, forms.set_limit, count, seen)
    news = limit_card(await read(interaction, lifecycle.overview), private=False)
    await announce(interaction, campaign_id, news)


async def _announce_rules(
    interaction: Interaction, campaign_id: int, page: str, before: Rules | None = None
) -> None:
    news = house_card(await read(interaction, lifecycle.overview), before)
    await announce(interaction, campaign_id, news, page)


async def setup(bot: Services) -> None:
    await bot.add_cog(RulesPanel())
