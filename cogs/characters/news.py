"""Why a confirmation is asked for again."""

from bot.game.characters.revisions import Review
from bot.interactions.text import clip, plain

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
