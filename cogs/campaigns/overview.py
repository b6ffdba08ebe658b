"""A campaign as a card, and the words that announce a change to one."""

import discord

from bot.descriptions import rules_in_full, rules_line
from bot.game.campaigns.house_rules import left_open
from bot.game.campaigns.lifecycle import ARCHIVED, Move, Overview
from bot.game.campaigns.referees import Referees
from bot.interactions.cards import DONE, OVER, Card, button, pager
from bot.interactions.routes import custom_id
from bot.interactions.text import clip, paginate, plain
from cogs.campaigns.attempts import allowance_line
from cogs.notices import link_to
from dice.character.sheet import Rules
from dice.describing import rules_title
from dice.rulesets import ruleset_of
from dice.wording import counted, listed
from storage.records.campaigns import HOME, Campaign, HouseRules

_LIST_PAGE = 1200
_BOARDS_NAMED = 5


def overview_card(overview: Overview) -> Card:
    campaign = overview.campaign
    lines = [
        _heading(campaign),
        f"Channels: {channel_words(campaign, overview.channel_ids, most=30)}",
        f"Referees: {referee_words(overview.referees)}",
    ]
    embed = _house_embed(overview, "House rules")
    embed.add_field(name="Attempts", value=_limit_words(campaign.attempt_limit), inline=False)
    if overview.own:
        own = "\n".join(map(allowance_line, overview.own))
        embed.add_field(name="Your attempts", value=own, inline=False)
    return Card("\n".join(lines), embeds=[embed], private=True)


def house_card(overview: Overview, before: Rules | None = None) -> Card:
    """Announce the house rules, and those that they replace."""
    embed = _house_embed(overview, f"House rules of {plain(overview.campaign.name)}")
    house = overview.house
    if house and before and before != house.rules:
        embed.add_field(
            name="Changed from", value=plain(clip(rules_line(before), 400)), inline=False
        )
    if house and house.locked and overview.open_boards:
        embed.add_field(name="⚠️ Still open", value=_open_boards(overview, "lock"), inline=False)
    embed.set_footer(text="This holds for new rolls only.")
    return Card(embeds=[embed])


def referees_card(overview: Overview, *, private: bool = False) -> Card:
    words = f"Referees of {_bold(overview.campaign)}: {referee_words(overview.referees)}."
    return Card(words, private=private)


def everyone_card(campaign: Campaign) -> Card:
    """Ask before making every member a referee, since what they then see cannot be unseen."""
    words = (
        f"⚠️ **Make everyone a referee of {plain(campaign.name)}?** Every member could then see "
        "hidden NPCs and blind rolls, change any character and lift the house rules. "
        "Nothing has changed yet. `/referee add` names one person."
    )
    agree = button(
        "Everyone referees", custom_id("all-referee", campaign.id), discord.ButtonStyle.danger
    )
    return Card(words, rows=[[agree]], private=True)


def limit_card(overview: Overview, *, private: bool) -> Card:
    campaign = overview.campaign
    words = f"Attempts in {_bold(campaign)}\n{_limit_words(campaign.attempt_limit)}"
    if campaign.attempt_limit:
        words += " Those already made count, abandoned or not."
    if campaign.attempt_limit is not None and overview.open_boards and not private:
        words += f"\n\n**⚠️ Still open**\n{_open_boards(overview, 'limit')}"
    return Card(words, private=private)


def list_card(listing: list[tuple[Campaign, list[int]]], number: int) -> Card:
    entries = [f"{_heading(one)}: {channel_words(one, ids, most=3)}" for one, ids in listing]
    pages = paginate(entries, _LIST_PAGE)
    number = min(max(number, 0), len(pages) - 1)
    ids = [custom_id("campaigns", number + step) for step in (-1, 1)]
    row = pager(*ids, number=number, more=number + 1 < len(pages))
    return Card(pages[number], rows=[row], private=True)


def created_card(move: Move) -> Card:
    return Card(
        f"{_bold(move.after)} begins in <#{move.channel_id}> and its threads. {_left_behind(move)}"
        "\n\nNext, in that channel: `/referee add` and `/campaign rules`."
    )


def moved_card(move: Move) -> Card:
    return Card(
        f"<#{move.channel_id}> and its threads now belong to {_bold(move.after)}. "
        + _left_behind(move)
    )


def renamed_card(before: Campaign, after: Campaign) -> Card:
    return Card(f"{_bold(before)} is now called {_bold(after)}.")


def archived_card(campaign: Campaign) -> Card:
    if not campaign.archived:
        return Card(f"{_bold(campaign)} is running again.")
    return Card(
        f"{_bold(campaign)} is archived. It takes no new characters, and those it has can still "
        "be looked up. `/campaign restore` brings it back."
    )


def _open_boards(overview: Overview, rule: str) -> str:
    lines = [
        f"• [{plain(rules_title(ruleset_of(one.rules), one.rules))}]"
        f"({link_to(one.guild_id, one.channel_id, one.message_id)})"
        for one in overview.open_boards[:_BOARDS_NAMED]
    ]
    if (rest := len(overview.open_boards) - len(lines)) > 0:
        lines.append(f"• {rest} more: see `/group board`")
    return "\n".join([*lines, f"The {rule} does not stop a roll at a board. **Close** does."])


def _limit_words(limit: int | None) -> str:
    if limit is None:
        return "No limit. Every attempt is on record."
    if limit == 0:
        return "Only at a group roll, or by a referee's grant."
    return f"{counted(limit, 'attempt')} for each player and ruleset."


def _house_embed(overview: Overview, title: str) -> discord.Embed:
    in_force = overview.house and not overview.campaign.archived
    words = house_words(overview.house)
    return discord.Embed(title=title, description=words, colour=DONE if in_force else OVER)


def house_words(house: HouseRules | None) -> str:
    if house is None:
        return "None: players choose how to roll."
    rules, ruleset = house.rules, ruleset_of(house.rules)
    summary, variants = rules_in_full(rules)
    options = [f"• {variant}" for variant in variants]
    lines = [f"**{plain(rules_title(ruleset, rules))}**", *map(plain, [summary, *options]), ""]
    if house.locked:
        free = left_open(house)
        rest = f"players choose only their {listed(free)}" if free else "nothing else is allowed"
        lines.append(f"**Locked.** `/{ruleset.id} roll` uses these, and {rest}.")
    else:
        lines.append(f"**Not locked.** `/{ruleset.id} roll` uses these unless told otherwise.")
    return "\n".join(lines)


def referee_words(referees: Referees) -> str:
    if referees.everyone:
        return "every member of the server"
    role = [f"<@&{referees.role_id}>"] if referees.role_id else []
    return listed([*map(plain, referees.names), *role, "members with Manage Server"])


def channel_words(campaign: Campaign, channel_ids: list[int], *, most: int) -> str:
    if campaign.id == HOME:
        return "any channel not tied to another"
    shown = " ".join(f"<#{channel_id}>" for channel_id in channel_ids[:most])
    rest = len(channel_ids) - most
    return f"{shown} and {rest} more" if rest > 0 else shown or "no channel"


def _left_behind(move: Move) -> str:
    return f"Characters already made there stay in {_bold(move.before)}."


def _heading(campaign: Campaign) -> str:
    return _bold(campaign) + ARCHIVED * campaign.archived


def _bold(campaign: Campaign) -> str:
    return f"**{plain(campaign.name)}**"
