"""The referee's panel for a campaign: its pages, and answering a change made on one."""

from collections.abc import Callable
from dataclasses import replace

import discord
from discord import ChannelType

from bot.game.campaigns import panel as panels
from bot.game.campaigns.lifecycle import ARCHIVED
from bot.game.campaigns.panel import Panel
from bot.game.notices import NUDGE_MINUTES
from bot.interactions.cards import DONE, Card, Item, Row, button, menu, send, update
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import MENU_LIMIT, plain
from bot.interactions.transactions import read
from cogs.campaigns import blind_channel, overview
from cogs.campaigns.rules_form import option_menu
from cogs.notices import unpinged
from cogs.tonight.commands import tonight_button
from dice.rulesets import RULESETS
from storage.records.campaigns import HOME

# Spelled out: discord.py's forums include a type that Discord's schema lacks.
PARENT_CHANNELS = [
    ChannelType.text,
    ChannelType.news,
    ChannelType.voice,
    ChannelType.stage_voice,
    ChannelType.forum,
]

_MANAGERS_ONLY = "Only a member with Manage Server can change these."
_NOTICES = f"""\
- A board or check pings those it waits for.
- **Nudge** pings those still to roll, at most once in {NUDGE_MINUTES} minutes.
- The referee hears once when everyone has rolled, or a transfer waits.

Each player can turn their own pings off."""


async def page_card(interaction: Interaction, panel: Panel, page: str) -> Card:
    """One page of the panel. Away from the campaign's channels, there are only two."""
    if page not in _PAGES or not (panel.here or page == "channels"):
        return await _first_page(interaction, panel)
    title, words, rows = _PAGES[page](panel)
    *menus, buttons = rows
    if page in ("notices", "referees"):
        words = f"{words}\n\n{unpinged(interaction, panel.campaign.referee_role_id)}".strip()
    embed = discord.Embed(title=title, description=words, colour=DONE)
    embed.set_footer(text=panel.campaign.name)
    if page == "notices":
        menus.append(await _add_blind_field(interaction, embed, panel))
    return Card(embeds=[embed], rows=[*menus, [*buttons, _to(panel, "Back", "")]], private=True)


async def redraw(interaction: Interaction, campaign_id: int, page: str = "") -> None:
    panel = await read(interaction, panels.of_campaign, campaign_id)
    await update(interaction, await page_card(interaction, panel, page))


async def announce(interaction: Interaction, campaign_id: int, news: Card, page: str = "") -> None:
    """Answer a change: bring the panel up to date, and post what the command would."""
    await redraw(interaction, campaign_id, page)
    await send(interaction, news)


def notices_card(panel: Panel) -> Card:
    """Announce that notices were turned on or off."""
    name = f"**{plain(panel.campaign.name)}**"
    if not panel.notices.pings:
        return Card(f"Notices are off in {name}: the bot pings nobody.")
    return Card(
        f"Notices are on in {name}: a board or check pings those it waits for. "
        "`/privacy` turns your own pings off."
    )


async def _first_page(interaction: Interaction, panel: Panel) -> Card:
    card, house = overview.overview_card(panel.overview), panel.overview.house
    [embed] = card.embeds
    embed.add_field(name="Notices", value="On." if panel.notices.pings else "Off.", inline=False)
    if panel.notices.blind_channel_id:
        await _add_blind_field(interaction, embed, panel)
    if not panel.here:
        embed.set_footer(text="For its other settings, use /campaign show in one of its channels.")
        rows = [*_other_campaigns(panel), [_to(panel, "Channels", "channels"), *_lifecycle(panel)]]
        return replace(card, rows=rows)
    locked = bool(house and house.locked)
    lock = custom_id("campaign-lock", panel.campaign.id, int(not locked))
    # Three to a row is what a phone shows without wrapping.
    rows = [
        [
            _to(panel, "House rules", "rules"),
            button("Unlock" if locked else "Lock", lock, enabled=house is not None),
            _form(panel, "Limit", "limit"),
        ],
        [_to(panel, name, name.lower()) for name in ("Notices", "Referees", "Channels")],
        [
            tonight_button(panel.campaign.id),
            _act(panel, "Attempts", "campaign-attempts"),
            _to(panel, "More", "more"),
        ],
    ]
    return replace(card, rows=rows)


_Page = tuple[str, str, list[Row]]
"""A title, words and rows. The last row is of buttons, and gets Back."""


def _rules(panel: Panel) -> _Page:
    house, campaign_id = panel.overview.house, panel.campaign.id
    rulesets = [(one.name, one.id) for one in RULESETS.values()]
    rows: list[Row] = [
        [menu("Choose the ruleset and method", custom_id("rules-form", campaign_id), rulesets)],
        option_menu(campaign_id, house) if house else [],
        [_act(panel, "No house rules", "rules-clear", final=True)] if house else [],
    ]
    return "House rules", overview.house_words(house), rows


def _notices(panel: Panel) -> _Page:
    on, campaign_id = panel.notices.pings, panel.campaign.id
    channel: Item = discord.ui.ChannelSelect(
        placeholder="Private channel for blind results",
        custom_id=custom_id("blind-channel", campaign_id),
        channel_types=[ChannelType.text],
    )
    row = [button("Turn off" if on else "Turn on", custom_id("notices", campaign_id, int(not on)))]
    if panel.notices.blind_channel_id:
        row.append(_act(panel, "No channel", "no-blind-channel"))
    words = _NOTICES if on else f"The bot pings nobody. With notices on:\n{_NOTICES}"
    return f"Notices are {'on' if on else 'off'}", words, [[channel], row]


def _referees(panel: Panel) -> _Page:
    campaign_id = panel.campaign.id
    words = f"Refereed by {overview.referee_words(panel.overview.referees)}."
    if not panel.manages_server:
        is_named = any(one.id == panel.viewer_id for one in panel.named)
        row = [_act(panel, "Step down", "step-down", final=True)] if is_named else []
        return "Referees", f"{words}\n\n{_MANAGERS_ONLY}", [row]
    add, role = (custom_id(action, campaign_id) for action in ("referee-add", "referee-role"))
    named = [(one.name, str(one.id)) for one in panel.named]
    rows: list[Row] = [
        [discord.ui.UserSelect(placeholder="Add a referee", custom_id=add)],
        [menu("Remove a referee", custom_id("referee-remove", campaign_id), named)]
        if named
        else [],
        [discord.ui.RoleSelect(placeholder="Referee role", custom_id=role)],
        [_act(panel, "No role", "referee-no-role")] if panel.campaign.referee_role_id else [],
    ]
    return "Referees", words, rows


def _channels(panel: Panel) -> _Page:
    campaign = panel.campaign
    channels = overview.channel_words(campaign, panel.overview.channel_ids, most=30)
    words = f"Played in {channels}. Threads follow their channel."
    if not panel.manages_server:
        return "Channels", f"{words}\n\n{_MANAGERS_ONLY}", [[]]
    actions = {"Add a channel": "channel-add"}
    if campaign.id != HOME and panel.overview.channel_ids:
        actions["Remove a channel"] = "channel-remove"
    rows: list[Row] = [
        [
            discord.ui.ChannelSelect(
                placeholder=label,
                custom_id=custom_id(action, campaign.id),
                channel_types=PARENT_CHANNELS,
            )
        ]
        for label, action in actions.items()
    ]
    return "Channels", words, [*rows, []]


def _more(panel: Panel) -> _Page:
    words = "An archived campaign takes no new characters. Nothing is deleted."
    row = []
    if panel.manages_server:
        words += "\n\nA new campaign has its own channels, referees, house rules and party."
        row.append(_form(panel, "New campaign", "create"))
    return "This campaign and others", words, [*_other_campaigns(panel), _lifecycle(panel), row]


_PAGES: dict[str, Callable[[Panel], _Page]] = {
    "rules": _rules,
    "notices": _notices,
    "referees": _referees,
    "channels": _channels,
    "more": _more,
}


def _lifecycle(panel: Panel) -> Row:
    archived = panel.campaign.archived
    archive = custom_id("campaign-archive", panel.campaign.id, int(not archived))
    return [_form(panel, "Rename", "rename"), button("Restore" if archived else "Archive", archive)]


def _other_campaigns(panel: Panel) -> list[Row]:
    options = [(one.name + ARCHIVED * one.archived, str(one.id)) for one in panel.others]
    if not options:
        return []
    more = len(options) > MENU_LIMIT
    label = "Another campaign" + " (/campaign list has all)" * more
    return [[menu(label, custom_id("campaign-other"), options[:MENU_LIMIT])]]


async def _add_blind_field(interaction: Interaction, embed: discord.Embed, panel: Panel) -> Row:
    """Say where blind results go, and return any button that goes with that."""
    words, row = await blind_channel.where_results_go(interaction, panel)
    embed.add_field(name="Blind results", value=words, inline=False)
    return row


def _to(panel: Panel, label: str, page: str) -> Item:
    return button(label, custom_id("campaign-page", panel.campaign.id, page))


def _form(panel: Panel, label: str, form: str) -> Item:
    return button(label, custom_id("campaign-form", panel.campaign.id, form))


def _act(panel: Panel, label: str, action: str, *, final: bool = False) -> Item:
    return button(label, custom_id(action, panel.campaign.id), final=final)
