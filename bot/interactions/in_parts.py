"""Storing much in short transactions, between which other servers have their turns."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.game.characters.changes import Changed
from bot.game.files import importing
from bot.game.files.importing import Admitted, PreparedImport
from bot.game.scene import Scene
from bot.interactions.cards import Card, send
from bot.interactions.lost_answers import COMMITTED
from bot.interactions.services import Interaction
from bot.interactions.transactions import meter_of, write
from dice.errors import Refusal
from storage.engine.errors import OutcomeUnknown, StorageTrouble
from storage.records import histories

CHARACTERS_AT_ONCE = 12
MOST_TOLD = 300
"""The most open changes that are held to be told, and the most hidden ones."""


@dataclass(frozen=True)
class Rest:
    """What is left to say after a list of changes.

    `untold` counts those left out of it, by whether they are hidden. `stop` is why no more were
    made, and is raised once the others are told.
    """

    untold: Counter[bool] = field(default_factory=Counter)
    stop: Refusal | None = None


async def admit(interaction: Interaction, prepared: PreparedImport) -> Admitted:
    """Store an import, of which nobody sees anything until the last of it is stored."""
    if not prepared.packed.is_large:
        return await write(interaction, importing.admit, prepared)
    database, guild_id = interaction.client.database, interaction.guild_id
    assert guild_id
    async with database.alone(guild_id):
        try:
            # Nothing counts as stored, or as unanswered, before the last transaction.
            interaction.extras[COMMITTED] = False
            parts, last = await write(interaction, importing.reserve, prepared)
            del interaction.extras[COMMITTED]
            for part in parts:
                await database.write(guild_id, partial(histories.add_part, part=part))
        except OutcomeUnknown as unknown:
            # Committed or not, a part is deleted before anybody sees it.
            raise StorageTrouble(unknown) from unknown
        return await write(interaction, importing.admit, last)


async def change_each(
    interaction: Interaction,
    ids: Sequence[int],
    change: Callable[[Scene, Sequence[int]], list[Changed]],
) -> tuple[list[Changed], Rest]:
    """Change characters a few at a time, in the order of their ids.

    If it stops midway, what was changed stands.
    """
    if len(ids) <= CHARACTERS_AT_ONCE:
        return await write(interaction, change, ids), Rest()
    assert interaction.guild_id
    if interaction.message:
        await interaction.response.defer()
    else:
        # No deferral: a private one would hide the answer, and a public one tell of hidden NPCs.
        await send(interaction, Card(f"Going through {len(ids):,} characters…", private=True))
    ids, told, made = sorted(ids), list[Changed](), Counter[bool]()
    last, stop = None, None
    # One at a time, or many could all begin within an allowance that has room for one.
    async with interaction.client.workers.lock(interaction.guild_id):
        meter_of(interaction).require_room("bytes")
        for at in range(0, len(ids), CHARACTERS_AT_ONCE):
            some = ids[at : at + CHARACTERS_AT_ONCE]
            try:
                changed = await write(interaction, change, some)
            except OutcomeUnknown:
                stop = Refusal(
                    f"The records went out of reach, so #{some[0]} to #{some[-1]} may or may not "
                    "have been changed. Those with higher numbers are unchanged.",
                    advice="See /character log, and then name them one by one.",
                )
                if last is None:
                    raise stop from None
                break
            except (Refusal, StorageTrouble) as error:
                if last is None:
                    raise
                why = error if isinstance(error, Refusal) else "The records could not be reached."
                stop = Refusal(
                    f"That stopped after {last.numbered}. Those with higher numbers are "
                    f"unchanged: name them one by one. {why}"
                )
                break
            for one in changed:
                last = one.character
                made[last.hidden] += 1
                if made[last.hidden] <= MOST_TOLD:
                    told.append(one)
    return told, Rest(made - Counter(one.character.hidden for one in told), stop)
