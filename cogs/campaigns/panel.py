"""The referee's panel: its pages, its forms, and the campaign's name and channels."""

import discord
from discord.ext import commands

from bot.game.campaigns import forms, lifecycle, panel
from bot.game.campaigns.attempts import HIGHEST_LIMIT
from bot.game.fingerprints import fingerprint
from bot.interactions.forms import Field, answers, choice, field, show_form, text_box
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.transactions import read, write
from cogs.campaigns import overview as cards
from cogs.campaigns.panel_cards import PARENT_CHANNELS, announce, redraw
from dice.errors import Refusal
from dice.rulesets import RULESETS
from storage.records.campaigns import Campaign


class CampaignPanel(commands.Cog):
    @pressed("campaign-page")
    async def turn_to(self, interaction: Interaction, campaign_id: int, page: str) -> None:
        await redraw(interaction, campaign_id, page)

    @pressed("campaign-other", chosen="campaigns")
    async def change_campaign(self, interaction: Interaction) -> None:
        await redraw(interaction, int(chosen(interaction)[0]))

    @pressed("campaign-form")
    async def open_form(self, interaction: Interaction, campaign_id: int, form: str) -> None:
        shown = await read(interaction, panel.of_campaign, campaign_id)
        await show_form(interaction, *_form(shown.campaign, form))

    @pressed("campaign-rename")
    async def rename(self, interaction: Interaction, campaign_id: int) -> None:
        await _rename(interaction, campaign_id, None)

    @pressed("campaign-rename-at")
    async def rename_as_shown(self, interaction: Interaction, campaign_id: int, seen: int) -> None:
        await _rename(interaction, campaign_id, seen)

    @pressed("campaign-archive")
    async def archive(self, interaction: Interaction, campaign_id: int, archived: int) -> None:
        use = lifecycle.set_archived
        changed = await write(interaction, panel.by_name, campaign_id, use, bool(archived))
        await announce(interaction, campaign_id, cards.archived_card(changed))

    @pressed("campaign-create")
    async def create(self, interaction: Interaction, campaign_id: int) -> None:
        given = answers(interaction)
        move = await write(interaction, lifecycle.create, given["name"], int(given["channel"]))
        await announce(interaction, move.after.id, cards.created_card(move))

    @pressed("channel-add")
    async def add_channel(self, interaction: Interaction, campaign_id: int) -> None:
        use, channel_id = lifecycle.add_channel, int(chosen(interaction)[0])
        move = await write(interaction, panel.by_name, campaign_id, use, channel_id)
        await announce(interaction, campaign_id, cards.moved_card(move), "channels")

    @pressed("channel-remove")
    async def remove_channel(self, interaction: Interaction, campaign_id: int) -> None:
        move = await write(
            interaction, panel.remove_channel, campaign_id, int(chosen(interaction)[0])
        )
        await announce(interaction, campaign_id, cards.moved_card(move), "channels")


async def _rename(interaction: Interaction, campaign_id: int, seen: int | None) -> None:
    names = await write(interaction, forms.rename, campaign_id, answers(interaction)["name"], seen)
    await announce(interaction, campaign_id, cards.renamed_card(*names))


def _form(campaign: Campaign, form: str) -> tuple[str, str, list[Field]]:
    """The title, id and fields of a form."""
    limit = campaign.attempt_limit
    match form:
        case "rename":
            name = text_box("name", lifecycle.NAME_LIMIT, campaign.name, required=True)
            form_id = custom_id("campaign-rename-at", campaign.id, fingerprint(campaign.name))
            return "Rename the campaign", form_id, [field("Name", name)]
        case "create":
            name = text_box("name", lifecycle.NAME_LIMIT, required=True)
            channel: discord.ui.ChannelSelect[discord.ui.View] = discord.ui.ChannelSelect(
                custom_id="channel", channel_types=PARENT_CHANNELS, required=True
            )
            fields = [field("Name", name), field("Its first channel", channel)]
            return "New campaign", custom_id("campaign-create", campaign.id), fields
        case "limit":
            count = text_box("attempts", 10, "" if limit is None else str(limit), required=False)
            hint = f"0 to {HIGHEST_LIMIT}. Blank is no limit, and 0 leaves only group rolls."
            fields = [field("Attempts for each player and ruleset", count, hint)]
            form_id = custom_id("campaign-limit-at", campaign.id, forms.limit_fingerprint(campaign))
            return "Limit attempts", form_id, fields
        case "grant":
            player: discord.ui.UserSelect[discord.ui.View] = discord.ui.UserSelect(
                custom_id="player", required=True
            )
            rulesets = [(one.name, one.id, "") for one in RULESETS.values()]
            hint = "If blank, the one that they have rolled, or the house rules'."
            deeds = [("Grant one more", "grant", ""), ("Withdraw an unused one", "withdraw", "")]
            fields = [
                field("Player", player),
                field("Ruleset", choice("ruleset", rulesets, required=False), hint),
                field("Grant or withdraw", choice("deed", deeds, "grant", required=True)),
            ]
            return "Grant an attempt", custom_id("campaign-grant", campaign.id), fields
    raise Refusal("This button is from a newer release of the bot. Run the command again.")


async def setup(bot: Services) -> None:
    await bot.add_cog(CampaignPanel())
