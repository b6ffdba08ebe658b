"""From an interaction to a use case: builds the scene and runs it as one transaction."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

import discord

from bot.game.group.following import follow_characters
from bot.game.scene import Actor, Player, Scene
from bot.interactions.cards import UNSHOWN, Unshown
from bot.interactions.lost_answers import COMMITTED, note_unanswered
from bot.interactions.retries import until_reached
from bot.interactions.services import Interaction
from bot.limits.quotas import Addition, OverQuota
from bot.limits.rates import WorkMeter
from dice.errors import Refusal
from storage.engine.errors import OutcomeUnknown, StorageTrouble
from storage.engine.ledger import Ledger
from storage.records import posted_sheets

BLIND_RESULTS = "blind_results"
"""The event, with a server's id, that blind results may be waiting for their channel."""

_METER = "meter"

P = ParamSpec("P")
T = TypeVar("T")
UseCase = Callable[Concatenate[Scene, P], T]


class PartlyStored(StorageTrouble):
    """A write failed after another of the same interaction had been committed."""


async def read(interaction: Interaction, use: UseCase[P, T], *a: P.args, **k: P.kwargs) -> T:
    return await interaction.client.database.read(*_reading(interaction, use, *a, **k))


async def read_at_length(
    interaction: Interaction, use: UseCase[P, T], *a: P.args, **k: P.kwargs
) -> T:
    return await interaction.client.database.read_at_length(*_reading(interaction, use, *a, **k))


async def write(interaction: Interaction, use: UseCase[P, T], *a: P.args, **k: P.kwargs) -> T:
    """Run a use case that stores something, within the limits on work and the server's quotas."""
    actor, at = actor_of(interaction), sent_at(interaction)
    guild_id, meter = interaction.guild_id, meter_of(interaction)
    assert guild_id
    used = await interaction.client.quotas.used_by(guild_id)
    is_first = COMMITTED not in interaction.extras

    def work(ledger: Ledger) -> T:
        scene, added = Scene(ledger, actor, at, meter.die), Addition(used, meter)
        # Counted where it happens, so no use case can forget to declare its work.
        ledger.on_insert = added.count
        ledger.serving_since = interaction.client.first_interaction_id
        result = use(scene, *a, **k)
        # What only follows from the change is no reason to refuse it.
        ledger.on_insert = None
        follow_characters(scene)
        posted_sheets.mark_behind(ledger)
        used.added += added.usage
        if is_first:
            note_unanswered(interaction, ledger)
        return result

    try:
        return await commit(interaction, guild_id, work)
    except OverQuota:
        if not await interaction.client.quotas.recount(guild_id):
            raise
    return await commit(interaction, guild_id, work)


def meter_of(interaction: Interaction) -> WorkMeter:
    """The one meter for all the work that an interaction causes."""
    if _METER not in interaction.extras:
        bot, payers = interaction.client, (interaction.guild_id, interaction.user.id)
        interaction.extras[_METER] = WorkMeter(bot.limits, *payers, bot.dice)
    meter: WorkMeter = interaction.extras[_METER]
    return meter


async def commit(interaction: Interaction, guild_id: int, work: Callable[[Ledger], T]) -> T:
    """Commit the work, then have the boards and sheets that it touched painted again."""
    bot, ledgers = interaction.client, list[Ledger]()

    def noted(ledger: Ledger) -> T:
        ledgers.append(ledger)
        return work(ledger)

    try:
        result = await bot.database.write(guild_id, noted)
    except OutcomeUnknown:
        if ledgers:
            bot.in_background(_follow_up_when_settled(interaction, ledgers[-1]))
        raise
    except StorageTrouble as trouble:
        if interaction.extras.get(COMMITTED):
            raise PartlyStored(trouble) from trouble
        raise
    interaction.extras[COMMITTED] = True
    interaction.extras.setdefault(UNSHOWN, Unshown())
    _follow_up(interaction, ledgers[-1])
    return result


def _follow_up(interaction: Interaction, ledger: Ledger) -> None:
    bot = interaction.client
    if ledger.has_unsent_rolls:
        bot.dispatch(BLIND_RESULTS, ledger.guild_id)
    bot.quotas.changed(ledger.guild_id)
    for board_id in ledger.touched_boards:
        bot.painter.wake(ledger.guild_id, board_id)
    if ledger.outdated_sheets:
        bot.sheet_painter.follow(interaction, ledger)


async def _follow_up_when_settled(interaction: Interaction, ledger: Ledger) -> None:
    bot = interaction.client
    # The commit may still be on its way. A write of nothing waits for it, as a read would not.
    await until_reached(lambda: bot.database.write(ledger.guild_id, lambda _: None))
    _follow_up(interaction, ledger)


def player_of(user: discord.User | discord.Member | None) -> Player | None:
    return Player(id=user.id, name=user.display_name) if user else None


def now() -> int:
    # discord.py's clock, since a simulated server can move that one.
    return int(discord.utils.utcnow().timestamp())


def sent_at(interaction: Interaction) -> int:
    """The time by Discord's clock, by which records are dated: the host's may be wrong."""
    return ((interaction.id >> 22) + discord.utils.DISCORD_EPOCH) // 1000


def actor_of(interaction: Interaction) -> Actor:
    user, channel = interaction.user, interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(user, discord.Member):
        raise Refusal("Characters are kept per server. Use this in one that has added the bot.")
    permissions = interaction.permissions
    return Actor(
        id=user.id,
        name=user.display_name,
        channel_id=channel.id,
        home_channel_id=getattr(channel, "parent_id", channel.id),
        # Member.roles drops those missing from the cache, as all are just after a restart.
        # Everyone holds the role whose id is the server's.
        role_ids=frozenset((*user._roles, interaction.guild_id)),
        manages_server=permissions.manage_guild or permissions.administrator,
    )


def _reading(
    interaction: Interaction, use: UseCase[P, T], *a: P.args, **k: P.kwargs
) -> tuple[int, Callable[[Ledger], T]]:
    """The server, and the work that runs a use case there."""
    actor, at, dice = actor_of(interaction), sent_at(interaction), interaction.client.dice
    assert interaction.guild_id
    return interaction.guild_id, lambda ledger: use(Scene(ledger, actor, at, dice), *a, **k)
