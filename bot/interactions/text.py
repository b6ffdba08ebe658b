"""Keeping text as text, and within Discord's limits."""

import re
from collections.abc import Iterable, Sequence

from dice.creation.log import Log
from dice.creation.transcript import transcript
from dice.formatting import Markup
from dice.wording import shortened

CONTENT_LIMIT = 2000
DESCRIPTION_LIMIT = 4096
ID_LIMIT = 100
"""The longest id of a button, menu or form."""
MENU_LIMIT = 25
"""The most entries in a menu."""

_BREAK = "\N{ZERO WIDTH SPACE}"
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<]|^[ \t]*[>#+-]", re.MULTILINE)
_NUMBERED_LIST = re.compile(r"^([ \t]*\d+)\.(?=\s)", re.MULTILINE)
# Discord makes these into pings and links even when they are escaped.
_LIVE = re.compile(r"@|:(?=//)|(?<=\w)\.(?=[a-z]{2,}/)|(?<=www)\.", re.IGNORECASE)
# Each of the three needs one of these, and most text has none.
_ANY_MARK = re.compile(r"[\\*_~`|\[\]<>#+.@:-]")


def plain(text: str) -> str:
    """Text that shows as written wherever Discord reads Markdown."""
    if not _ANY_MARK.search(text):
        return text
    text = _MARKDOWN.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    text = _NUMBERED_LIST.sub(lambda found: f"{found[1]}\\.", text)
    return _LIVE.sub(lambda found: found[0] + _BREAK, text)


def code_block(text: str) -> str:
    """Text in a code block. Nothing can be escaped there, so backticks become a look-alike."""
    return f"```\n{text.replace('`', 'ˋ').replace('@', '@' + _BREAK)}\n```"


def clip(text: str, limit: int) -> str:
    """Shorten text to `limit` as Discord counts it.

    Do so before escaping: afterwards a cut could part a backslash from its mark.
    """
    if 2 * len(text) <= limit or size(text) <= limit:
        return text
    # With one more character it is too long by any count, even if it ends in an emoji.
    return shortened(text + " ", len(_fitting(text, limit - 1)) + 1)


def _fitting(text: str, limit: int) -> str:
    return text.encode("utf-16-le")[: limit * 2].decode("utf-16-le", "ignore")


def size(text: str) -> int:
    """The length of text at its worst: in places Discord counts an emoji as two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


MARKDOWN = Markup(plain, lambda text: f"**{text}**", lambda text: f"~~{text}~~")


def dice_lines(log: Log) -> list[str]:
    return transcript(log, MARKDOWN)


def last_lines(lines: Sequence[str], limit: int) -> str:
    """As many of the latest lines as fit, and a count of the rest."""
    text = "\n".join(lines)
    if size(text) <= limit:
        return text
    shown: list[str] = []
    room = limit - 70
    for line in reversed(lines):
        if (room := room - size(line) - 1) < 0:
            break
        shown.insert(0, line)
    return "\n".join([f"*{len(lines) - len(shown)} earlier lines are in the full log.*", *shown])


def paginate(lines: Iterable[str], limit: int) -> list[str]:
    """Pages of whole lines. A line longer than a page is parted at spaces."""
    pages: list[list[str]] = [[]]
    room = limit
    for line in lines:
        for piece in _pieces(line, limit):
            if size(piece) > room and pages[-1]:
                pages.append([])
                room = limit
            pages[-1].append(piece)
            room -= size(piece) + 1
    return ["\n".join(page) for page in pages]


def _pieces(line: str, limit: int) -> Iterable[str]:
    quoted = "> " if line.startswith("> ") else ""
    while size(line) > limit:
        room = len(_fitting(line[:limit], limit))
        cut = line.rfind(" ", room // 2, room)
        if cut < 0:
            # A backslash stays with the mark that it escapes.
            cut = room - (room - len(line[:room].rstrip("\\"))) % 2
        yield line[:cut]
        line = line[cut:].lstrip(" ")
        # What was harmless in the middle of a line could begin a heading or a list.
        line = quoted + (_BREAK + line if re.match(r"[>#+-]|\d+\. ", line) else line)
    yield line
