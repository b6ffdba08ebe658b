"""/character log: a character's log, a page at a time."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.descriptions import made_by_rules, marks, story
from bot.game.characters import logs, lookup
from bot.game.characters.logs import LogSection
from bot.game.scene import Scene
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import DONE, Card, button, pager, send, update
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import (
    MARKDOWN,
    clip,
    paginate,
    plain,
)
from bot.interactions.transactions import player_of, read
from cogs.character.sheets import refresh_tapped
from cogs.picking import WHICH, WHOSE, suggest_characters
from storage.records.histories import History

LOG_PAGE = 1800

# A button names a page as its section times this, plus its place there. It never changes.
_STRIDE = 100_000


class Logs(commands.Cog):
    @app_commands.command(description="Every die and choice behind a character")
    @app_commands.describe(name=WHICH, player=WHOSE)
    @app_commands.autocomplete(name=completer(suggest_characters))
    @attended
    async def log(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        character = await read(interaction, lookup.find, name, player_of(player))
        await self.open_log(interaction, character.id)

    @pressed("log")
    async def open_log(self, interaction: Interaction, character_id: int) -> None:
        await refresh_tapped(interaction)
        await send(interaction, await read(interaction, log_page, character_id, 0))

    @pressed("log-page")
    async def turn_log(self, interaction: Interaction, character_id: int, number: int) -> None:
        await update(interaction, await read(interaction, log_page, character_id, number))


def log_page(scene: Scene, character_id: int, page: int) -> Card:
    """A page of a log. It is laid out in the transaction, to be in its server's turn and bill."""
    section_number, number = divmod(max(page, 0), _STRIDE)
    history, section = logs.section(scene, character_id, section_number)
    return log_card(history, number, section)


def log_card(history: History, number: int, section: LogSection) -> Card:
    character = history.character
    lines = story(history, MARKDOWN, lambda at: f"<t:{at}:f>")
    pages = paginate(lines, LOG_PAGE)
    number = min(max(number, 0), len(pages) - 1)
    embed = discord.Embed(
        title=f"Log of {plain(character.called)}",
        description=pages[number] or "Nothing yet.",
        colour=DONE,
    )
    paging = f" · Page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    if section.last:
        span = section.span
        paging = f" · Changes {span.start + 1:,}–{span.stop:,} of {section.events:,}{paging}"
    about = [clip(made_by_rules(character), 800), *marks(character)]
    embed.set_footer(
        text=" · ".join([character.called] if character.is_party_sheet else about) + paging
    )
    start, left = section.number * _STRIDE, len(pages) - number - 1
    later = section.number < section.last
    # A place past the end of a section stands for its last page.
    following = start + _STRIDE if later and not left else start + number + 1
    ids = [custom_id("log-page", character.id, page) for page in (start + number - 1, following)]
    row = list(pager(*ids, number=start + number, more=bool(left or later)))
    if left > 1 or later:
        latest = (section.last + 1) * _STRIDE - 1
        row.append(button("Latest", custom_id("log-page", character.id, latest)))
    return Card(embeds=[embed], rows=[row], private=True)
