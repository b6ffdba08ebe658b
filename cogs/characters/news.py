"""News of a character in a line or two: what changed, and whom its player has in play."""

from collections.abc import Sequence

from bot.game.characters import party
from bot.game.characters.changes import Changed
from bot.game.characters.revisions import Review
from bot.interactions.cards import Card, send
from bot.interactions.services import Interaction
from bot.interactions.text import clip, plain
from bot.interactions.transactions import read
from cogs.characters.sheets import bold_name
from dice.wording import listed
from storage.records.characters import Character

_SHOWN = 3


def news_of(review: Review) -> str:
    """The latest changes since the character was last shown, or nothing if there are none."""
    if not review.news:
        return ""
    lines = [f"- {plain(clip(event.words, 200))}" for event in review.news[-_SHOWN:]]
    if more := len(review.news) - len(lines):
        lines.append(f"- …and {more:,} more, in `/character log`.")
    called = plain(review.character.called)
    return "\n".join([f"Nothing was done: **{called}** has changed. Look again first.", *lines])


async def post_in_play(interaction: Interaction, changed: Changed) -> None:
    playing = await read(interaction, party.beside, changed.character)
    await send(interaction, in_play_card(changed, playing))


def in_play_card(changed: Changed, playing: Sequence[Character]) -> Card:
    """News of a character, and whom its player now plays if that is not just this one."""
    character = changed.character
    words = f"{bold_name(character)} · {plain(changed.event.words)}"
    return Card(f"{words}\n{in_play_line(character, playing)}".strip(), private=character.hidden)


def in_play_line(character: Character, playing: Sequence[Character]) -> str:
    """A line on whom the owner plays, if not this character alone.

    `playing` is as `party.of_player` gives it.
    """
    if [one.id for one in playing] in ([], [character.id]):
        return ""
    active, *followers = (f"**{plain(one.called)}**" for one in playing)
    too = f" In play too: {listed(followers)}." if followers else ""
    return f"{plain(playing[0].owner_name)}'s active character is {active}.{too}"
