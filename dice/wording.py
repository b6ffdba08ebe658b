"""Reading lists as people type them, and writing them as people read them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from dice.errors import Refusal

_QUOTE_LIMIT = 40
LINK = re.compile(r"(?:https?://|www\.|\.(?:com|net|org|io|app|gg|ac|gl|ly)/)[^\s,;]*", re.I)


def fold(text: str) -> str:
    """The form in which names are compared: no case, no accents, single spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).casefold().split())


def split_list(text: str) -> list[str]:
    """The items of a list parted by commas, semicolons or spaces, less a closing full stop."""
    text = unicodedata.normalize("NFKC", text).rstrip().removesuffix(".")
    return [item for item in re.split(r"[,;\s]+", text) if item]


def shortened(text: str, limit: int) -> str:
    """Text within `limit`, with an ellipsis where it is cut.

    The cut falls between words, unless that would waste over a third of the room.
    """
    if len(text) <= limit:
        return text
    gap = max(text.rfind(space, limit * 2 // 3, limit) for space in " \n")
    return text[: gap if gap > 0 else limit - 1].rstrip(" \n·,;:") + "…"


def quote(text: str) -> str:
    """A user's words, short enough to repeat in a refusal."""
    return f"“{shortened(' '.join(text.split()), _QUOTE_LIMIT)}”"


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = [str(item) for item in items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def first_few(items: Sequence[str], most: int) -> list[str]:
    """At `most` so many items, and then one such as "3 more" for any others."""
    return [*items[:most], f"{len(items) - most} more"] if len(items) > most else [*items]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def whole_number(text: str, what: str) -> int:
    """Read a whole number. `what` names it in the refusal."""
    cleaned = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", cleaned):
        raise Refusal(f"{what} must be a whole number, not {quote(text)}.")
    return int(cleaned)


def require_no_link(text: str, instead: str) -> None:
    """Refuse text that gives a link and no number beside it. `instead` says what to give."""
    if "." in text and LINK.search(text) and not re.search(r"\d", LINK.sub("", text)):
        raise Refusal("The bot opens no links.", advice=instead)


def match_name(typed: str, names: Iterable[str], what: str) -> str:
    """The one of `names` that was typed, whatever its case, dots, hyphens or spaces."""
    names = list(names)
    if typed in names:
        return typed
    known = {_bare(name): name for name in names}
    if (bare := _bare(typed)) in known:
        return known[bare]
    close = get_close_matches(bare[:_QUOTE_LIMIT], known, n=1)
    guess = f" Did you mean {known[close[0]]}?" if close else ""
    raise Refusal(f"There is no {what} {quote(typed)}.{guess} Choose from {listed(names, 'or')}.")


def _bare(name: str) -> str:
    # A leading hyphen stays: it is a minus sign, and -1 is not 1.
    return re.sub(r"[\s._]|(?<=.)[-–—]", "", fold(name))
