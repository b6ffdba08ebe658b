"""Apply, under a roll of damage: picking its targets, dealing it, and Undo."""

from collections import Counter
from collections.abc import Collection, Sequence

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot.game.fights import damage
from bot.game.fights.damage import Aim, Dealt, Share
from bot.game.fingerprints import fingerprint
from bot.interactions.cards import OPEN, Card, button, send, update
from bot.interactions.controls import Row
from bot.interactions.database_stamps import controls_of
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import DESCRIPTION_LIMIT, MENU_LIMIT, clip, paginate, plain
from bot.interactions.transactions import read, write
from cogs.fight.cards import in_a_message
from cogs.fight.order_cards import MENUS
from cogs.group.order_card import state_words
from cogs.set.cards import applied_cards, report_line, show_undone
from cogs.set.remedies import brief_name
from dice.character.setting.amounts import HEALING
from dice.character.traits import TEMP_HP
from dice.errors import Refusal


class Applying(commands.Cog):
    @pressed("hit")
    async def offer(self, interaction: Interaction, row: int, at: int, which: int) -> None:
        aim = await read(interaction, damage.aim, row, at, which)
        await send(interaction, _targets_card(aim, (row, at, which), ()))

    @pressed("hit-whom", chosen="characters")
    async def pick(
        self, interaction: Interaction, row: int, at: int, which: int, part: int
    ) -> None:
        aim = await read(interaction, damage.aim, row, at, which)
        picks = _picks(interaction)
        picks[part : part + 1] = [[*map(int, chosen(interaction))]]
        picked = {one for some in picks for one in some}
        await update(interaction, _targets_card(aim, (row, at, which), picked))

    @pressed("hit-deal")
    async def deal(
        self,
        interaction: Interaction,
        row: int,
        at: int,
        which: int,
        share: Share,
        to_pool: int,
        seen: int,
    ) -> None:
        ids = [one for some in _picks(interaction) for one in some]
        if not ids or _stamp(ids) != seen:
            raise Refusal("That was applied already, or its targets have changed. Look again.")
        dealt = await write(interaction, damage.apply, row, at, which, ids, share, bool(to_pool))
        await update(interaction, _done_card(dealt, (row, at, which)))
        if dealt.open:
            undo = custom_id("hit-undo", row, at, dealt.open.undo_id or 0)
            for card in applied_cards(dealt.open, undo):
                await send(interaction, card)
        if dealt.undo_id:
            await send(
                interaction, _hidden_card(dealt, custom_id("hit-undo", row, at, dealt.undo_id))
            )

    @pressed("hit-undo")
    async def undo(self, interaction: Interaction, row: int, at: int, undo_id: int) -> None:
        await show_undone(interaction, await write(interaction, damage.undo, row, at, undo_id))


def _picks(interaction: Interaction) -> list[list[int]]:
    """The targets that are ticked in each menu of the message."""
    menus = (one for one in controls_of(interaction.message) if isinstance(one, discord.SelectMenu))
    return [[int(option.value) for option in menu.options if option.default] for menu in menus]


def _stamp(ids: Sequence[int]) -> int:
    return fingerprint(repr(sorted(ids)))


def _targets_card(aim: Aim, key: tuple[int, int, int], picked: Collection[int]) -> Card:
    targets = aim.targets[: (MENUS - bool(aim.pool)) * MENU_LIMIT]
    uses = Counter(brief_name(one.character) for one in targets)
    options = [
        discord.SelectOption(
            label=name if uses[name := brief_name(one.character)] == 1 else one.character.numbered,
            value=str(one.character.id),
            description=clip(state_words(one), 100) or None,
            default=one.character.id in picked,
        )
        for one in targets
    ]
    parts = [options[at : at + MENU_LIMIT] for at in range(0, len(options), MENU_LIMIT)]
    rows: list[Row] = [
        [
            discord.ui.Select(
                placeholder="More targets" if at else "Pick the targets",
                custom_id=custom_id("hit-whom", *key, at),
                options=part,
                min_values=0,
                max_values=len(part),
            )
        ]
        for at, part in enumerate(parts)
    ]
    ids, amount = [int(one.value) for one in options if one.default], aim.blow.amount
    usual = Share.HEAL if HEALING.search(aim.roll.request) else Share.FULL

    def shares(pool: str) -> Row:
        labels = {one: f"{one.title()} {one.of(amount):,} {pool}".strip() for one in Share}
        if pool == TEMP_HP:
            labels = {Share.HEAL: f"Give {amount:,} {pool}"}
        return [
            button(
                label,
                custom_id("hit-deal", *key, share, int(bool(pool)), _stamp(ids)),
                ButtonStyle.primary if share is usual and not aim.pool else ButtonStyle.secondary,
                enabled=bool(ids),
            )
            for share, label in labels.items()
        ]

    what = " ".join(filter(None, (f"{amount:,}", clip(aim.blow.words, 40))))
    words = f"Who gets {'the critical ' * aim.blow.is_critical}**{plain(what)}**?"
    if aim.pool:
        words += f" The first row is for {plain(aim.pool)}, and the second is an ordinary hit."
    return Card(words, rows=[*rows, *map(shares, dict.fromkeys((aim.pool, "")))], private=True)


def _done_card(dealt: Dealt, key: tuple[int, int, int]) -> Card:
    more = [button("Apply to others", custom_id("hit", *key))] * dealt.has_more
    secret = dealt.secret.reports if dealt.secret and dealt.seen else ()
    return Card(in_a_message(["Applied.", *map(report_line, secret)]), rows=[more], private=True)


def _hidden_card(dealt: Dealt, undo_id: str) -> Card:
    """What hidden NPCs took: in the open as far as the order tells, unless the roll was private."""
    lines = [f"**{plain(one.character.called)}** · {one.word}" for one in dealt.seen]
    if not dealt.seen and dealt.secret:
        lines = [*map(report_line, dealt.secret.reports)]
    text = paginate(lines, DESCRIPTION_LIMIT)[0]
    embed = discord.Embed(title=plain(dealt.words), description=text, colour=OPEN)
    return Card(embeds=[embed], rows=[[button("Undo", undo_id)]], private=not dealt.seen)
