"""Manage, on a sheet: all that is done to a character now and then.

Editing, modifiers, export, transfer, reveal, delete and death each have a file beside this one.
"""

from discord.ext import commands

from bot.descriptions import marks
from bot.game.characters import changes, lifecycle, party
from bot.game.characters.lifecycle import Standing
from bot.game.games.adopting import has_no_game
from bot.interactions.cards import Card, button, send, update
from bot.interactions.controls import Row
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import plain
from bot.interactions.transactions import read, write
from cogs.character.change_cards import in_play_line, news_card
from cogs.character.sheets import bold_name, line_card, refresh_tapped
from dice.rulesets import ruleset_of
from storage.records.characters import Character


class Managing(commands.Cog):
    @pressed("manage")
    async def open_panel(self, interaction: Interaction, character_id: int) -> None:
        await refresh_tapped(interaction)
        await send(interaction, await _panel(interaction, character_id))

    @pressed("manage-back")
    async def back_to_panel(self, interaction: Interaction, character_id: int) -> None:
        await redraw_panel(interaction, character_id)

    @pressed("retire")
    async def retire(self, interaction: Interaction, character_id: int) -> None:
        await _tell_in_play(interaction, await write(interaction, lifecycle.retire, character_id))

    @pressed("restore")
    async def restore(self, interaction: Interaction, character_id: int) -> None:
        await _tell_in_play(interaction, await write(interaction, lifecycle.restore, character_id))

    @pressed("follow")
    async def follow(self, interaction: Interaction, character_id: int) -> None:
        await _tell_in_play(interaction, await write(interaction, party.add_follower, character_id))

    @pressed("both")
    async def play_both(self, interaction: Interaction, character_id: int) -> None:
        changed = await write(interaction, party.add_follower, character_id)
        playing = await read(interaction, party.beside, changed.character)
        await refresh_tapped(interaction)
        await send(interaction, news_card(changed, in_play_line(changed.character, playing)))

    @pressed("stay")
    async def stay_behind(self, interaction: Interaction, character_id: int) -> None:
        changed = await write(interaction, party.drop_follower, character_id)
        await _tell_in_play(interaction, changed)

    @pressed("use")
    async def use(self, interaction: Interaction, character_id: int) -> None:
        character = await write(interaction, lifecycle.use, character_id)
        await redraw_panel(interaction, character_id)
        await send(interaction, _active_card(interaction, character))

    @pressed("use-new")
    async def use_new(self, interaction: Interaction, character_id: int) -> None:
        character = await write(interaction, lifecycle.use, character_id)
        await refresh_tapped(interaction)
        await send(interaction, _active_card(interaction, character))


async def redraw_panel(interaction: Interaction, character_id: int) -> None:
    await update(interaction, await _panel(interaction, character_id))


async def tell(interaction: Interaction, changed: changes.Changed, more: str = "") -> None:
    """Bring the pressed panel up to date, and tell the channel of the change."""
    await redraw_panel(interaction, changed.character.id)
    await send(interaction, news_card(changed, more))


async def _tell_in_play(interaction: Interaction, changed: changes.Changed) -> None:
    playing = await read(interaction, party.beside, changed.character)
    await tell(interaction, changed, in_play_line(changed.character, playing))


async def _panel(interaction: Interaction, character_id: int) -> Card:
    standing = await read(interaction, lifecycle.standing, character_id)
    character, active = standing.character, standing.active
    about = [character.owner_name, *marks(character)]
    lines = [f"Manage {bold_name(character)} · {plain(', '.join(about))}"]
    if active and active.id != character.id:
        lines.append(f"The active character is **{plain(active.called)}**.")
    elif active and not standing.chosen:
        lines.append("It is active until there is a newer one, unless you tap **Keep active**.")
    rows = [
        [button(label, custom_id(action, character.id)) for label, action, shown in row if shown]
        for row in _entries(standing)
    ]
    return Card("\n".join(lines), rows=rows, private=True)


def _entries(standing: Standing) -> list[list[tuple[str, str, bool]]]:
    """Rows of (label, action, whether it shows). A phone fits three across.

    Each action takes the character's id, and checks rights itself.
    """
    character = standing.character
    hidden, retired, follower = character.hidden, character.retired, character.follower
    playable = not (character.npc or retired)
    active = standing.active is not None and standing.active.id == character.id
    has_tables = ruleset_of(character.sheet.rules).play.modifier_choice is not None
    return [
        [
            ("Rename", "rename", True),
            ("Notes", "notes", True),
            ("Edit a score", "edit", bool(character.sheet.scores)),
        ],
        [
            ("Export", "export", True),
            ("Transfer", "transfer", not hidden),
            ("Reveal", "reveal-asked", hidden),
        ],
        [("Game", "adopt", has_no_game(character)), ("Modifiers", "modifiers", has_tables)],
        [
            ("Retire", "retire", not retired),
            ("Restore", "restore", retired),
            ("Died", "died", not retired),
            ("Death notice", "death", retired and character.dead),
            ("Delete", "delete-asked", True),
        ],
        [
            ("In play too", "follow", playable and not follower),
            ("Stay behind", "stay", playable and follower),
            # Last, so that no other button takes its place under a second tap.
            ("Play this one", "use", playable and not active),
            ("Keep active", "use", active and not standing.chosen),
        ],
    ]


def back_row(character: Character) -> Row:
    return [button("Back", custom_id("manage-back", character.id))]


def _active_card(interaction: Interaction, character: Character) -> Card:
    where = f" in {character.campaign_name}" if character.campaign_name else ""
    card = line_card(character, f"{character.owner_name}'s active character{where}.")
    return card if interaction.user.id == character.owner_id else card.with_byline(interaction)
