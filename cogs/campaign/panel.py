"""The first page of a campaign's panel, and what its other pages share."""

from collections.abc import Awaitable, Callable

import discord

from bot.descriptions import rules_in_full
from bot.game.campaigns import panel as panels
from bot.game.campaigns.house_rules import left_open
from bot.game.campaigns.panel import Panel
from bot.interactions.cards import DONE, OVER, Card, button, send, update
from bot.interactions.controls import Item, Row
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import plain
from bot.interactions.transactions import read
from cogs.campaign.attempt_report import allowance_line
from cogs.campaign.blind_channel import add_blind_field
from cogs.notices import link_to
from cogs.tonight.commands import tonight_button
from dice.describing import rules_title
from dice.rulesets import ruleset_of
from dice.wording import counted, listed
from storage.records.campaigns import HOME, Campaign, HouseRules

MANAGERS_ONLY = "Only a member with Manage Server can change these."
CHANNELS_NAMED = 30
_BOARDS_NAMED = 5

Page = Callable[[Interaction, Panel], Awaitable[Card]]


async def first_page(interaction: Interaction, panel: Panel) -> Card:
    """The campaign's settings, which anyone may see, with a referee's buttons under them."""
    campaign = panel.campaign
    lines = [
        f"**{plain(title_of(campaign))}**",
        f"Channels: {channel_words(campaign, panel.channel_ids, CHANNELS_NAMED)}",
        f"Referees: {referee_words(panel)}",
    ]
    embed = house_embed(panel, "House rules")
    embed.add_field(name="Attempts", value=limit_words(campaign.attempt_limit), inline=False)
    if panel.own:
        own = "\n".join(map(allowance_line, panel.own))
        embed.add_field(name="Your attempts", value=own, inline=False)
    if panel.is_referee:
        embed.add_field(
            name="Notices", value="On." if panel.notices.pings else "Off.", inline=False
        )
        if panel.notices.blind_channel_id:
            await add_blind_field(interaction, embed, panel)
        if not panel.here:
            embed.set_footer(text="For its other settings, use /campaign in one of its channels.")
    return Card("\n".join(lines), [embed], _first_rows(panel), private=True)


def page_embed(panel: Panel, title: str, words: str) -> discord.Embed:
    embed = discord.Embed(title=title, description=words.strip(), colour=DONE)
    return embed.set_footer(text=panel.campaign.name)


def page_card(panel: Panel, embed: discord.Embed, above: Row, buttons: Row) -> Card:
    """A page behind the first. Each control `above` has a row, and the buttons share Back's."""
    rows = [*([one] for one in above), [*buttons, page_button(panel.campaign.id, "Back", "")]]
    return Card(embeds=[embed], rows=rows, private=True)


async def redraw(interaction: Interaction, campaign_id: int, page: Page) -> Panel:
    """Answer with a page as it now stands. Whoever does not referee gets the first."""
    panel = await read(interaction, panels.by_id, campaign_id)
    await update(interaction, await (page if panel.is_referee else first_page)(interaction, panel))
    return panel


async def announce(interaction: Interaction, news: Card) -> None:
    """Tell the channel of a change, and of who made it."""
    await send(interaction, news.with_byline(interaction))


def page_button(campaign_id: int, label: str, page: str) -> Item:
    return button(label, custom_id("campaign-page", campaign_id, page))


def form_button(campaign_id: int, label: str, form: str) -> Item:
    return button(label, custom_id("campaign-form", campaign_id, form))


def title_of(campaign: Campaign) -> str:
    return campaign.name + " (archived)" * campaign.archived


def bold(campaign: Campaign) -> str:
    return f"**{plain(campaign.name)}**"


def channel_words(campaign: Campaign, channel_ids: list[int], most: int) -> str:
    if campaign.id == HOME:
        return "any channel not tied to another"
    shown = " ".join(f"<#{channel_id}>" for channel_id in channel_ids[:most])
    rest = len(channel_ids) - most
    return f"{shown} and {rest} more" if rest > 0 else shown or "no channel"


def referee_words(panel: Panel) -> str:
    role_id = panel.campaign.referee_role_id
    if role_id == panel.guild_id:
        return "every member of the server"
    names = [plain(one.name) for one in panel.named_referees]
    role = [f"<@&{role_id}>"] if role_id else []
    return listed([*names, *role, "members with Manage Server"])


def house_embed(panel: Panel, title: str) -> discord.Embed:
    colour = DONE if panel.house and not panel.campaign.archived else OVER
    return discord.Embed(title=title, description=_house_words(panel.house), colour=colour)


def _house_words(house: HouseRules | None) -> str:
    if house is None:
        return "None: players choose how to roll."
    rules, ruleset = house.rules, ruleset_of(house.rules)
    summary, variants = rules_in_full(rules)
    options = [f"• {variant}" for variant in variants]
    lines = [f"**{plain(rules_title(ruleset, rules))}**", *map(plain, [summary, *options]), ""]
    if house.locked:
        free = left_open(house)
        rest = f"players choose only their {listed(free)}" if free else "nothing else is allowed"
        lines.append(f"**Locked.** `/{ruleset.command} roll` uses these, and {rest}.")
    else:
        lines.append(f"**Not locked.** `/{ruleset.command} roll` uses these unless told otherwise.")
    return "\n".join(lines)


def limit_words(limit: int | None) -> str:
    if limit is None:
        return "No limit. Every attempt is on record."
    if limit == 0:
        return "Only at a group roll, or by a referee's grant."
    return f"{counted(limit, 'attempt')} for each player and ruleset."


def open_board_words(panel: Panel, rule: str) -> str:
    """Links to the boards at which players can still roll, whatever a lock or a limit says."""
    lines = [
        f"• [{plain(rules_title(ruleset_of(rules), rules))}]"
        f"({link_to(panel.guild_id, board.channel_id, board.message_id)})"
        for board, rules in panel.open_boards[:_BOARDS_NAMED]
    ]
    if (rest := len(panel.open_boards) - len(lines)) > 0:
        lines.append(f"• {rest} more, under **Boards** in `/campaign`")
    return "\n".join([*lines, f"The {rule} does not stop a roll at a board. **Close** does."])


def _first_rows(panel: Panel) -> list[Row]:
    campaign_id, listing = panel.campaign.id, button("Campaigns", custom_id("campaigns", 0))
    if not panel.is_referee:
        return [[listing]]
    rules, referees, notices, channels, more = (
        page_button(campaign_id, label, label.lower())
        for label in ("Rules", "Referees", "Notices", "Channels", "More")
    )
    # Changes are announced where they are made, so most are made only in the campaign's channels.
    if not panel.here:
        return [[channels, listing, more]]
    attempts = button("Attempts", custom_id("campaign-attempts", campaign_id))
    boards = button("Boards", custom_id("boards", campaign_id))
    # Three to a row is what a phone shows without wrapping.
    return [
        [rules, attempts, referees],
        [boards, tonight_button(campaign_id), notices],
        [channels, listing, more],
    ]
