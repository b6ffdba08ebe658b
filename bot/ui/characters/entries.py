"""What is said above an entered character's sheet about how its text was read."""

from collections.abc import Iterator, Sequence

from bot.game.characters.entries import Fitted
from bot.interactions.text import plain
from bot.names import showable
from dice.wording import quote

_MOST_LISTED = 8


def reading_lines(fitted: Fitted) -> Iterator[str]:
    if fitted.bare:
        yield plain(f"Read in the order {', '.join(fitted.sheet.scores)}.")
    if fitted.taken:
        yield f"**Read as traits:** {_some([one.name for one in fitted.taken])}."
    if fitted.unread:
        yield (
            f"**Not read:** {_some([quote(words) for words in fitted.unread])}. "
            "**Change** adds a trait."
        )
    if fitted.other_table:
        yield (
            f"Those modifiers are {plain(fitted.other_table)}'s. To use them on this sheet, "
            "tap **Manage**, then **Modifiers**."
        )
    elif fitted.other_table is not None:
        yield "The modifiers were passed over, since they are not the ones that this sheet gives."


def _some(items: Sequence[str]) -> str:
    more = len(items) - _MOST_LISTED
    return plain(showable(", ".join(items[:_MOST_LISTED]))) + f" and {more} more" * (more > 0)
