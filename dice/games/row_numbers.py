"""Telling the numbers of a table's rows from the other numbers in text copied from a page."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from dice.errors import Refusal
from dice.games.lookups import RANGE
from dice.notation.reading.tokens import plain_text

# Unlike in a game's other ranges, the dash in "3 -1 Str" is a sign.
_NUMBER = re.compile(
    rf"(?<!\S){RANGE.replace('(?: *', r'(?:(?! +-[0-9]) *', 1)}"
    r"( ?[.:)|,;](?!\d)|-(?!\S)| -(?=\s)|\t| |$)\s*",
    re.IGNORECASE,
)
_PAGE = re.compile(r"(?:(?i:page) |[-–—] ?)\d+(?: of \d+| ?[-–—])?|[dD](?:20|100|%)\s[A-Z]\w+")
_CONTINUED = re.compile(r"[ ,(]{1,3}cont(?:inued|\.|['’]d)\)?$", re.IGNORECASE)
_KEEPS_HYPHEN = re.compile(r"\b(?:half|one|two|three|four|well|self|non|ill)-$", re.IGNORECASE)
_FULL_LINE = 24


class Start(NamedTuple):
    """A number or a range, `place` characters into line `at`, and the text after it.

    `mark` is what follows the number, if not a space, or else 0 for a leading zero.
    """

    at: int
    place: int
    low: int
    high: int
    open_end: str
    mark: str
    text: str

    @property
    def may_be_words(self) -> bool:
        """Whether it begins as "3 goblins" does."""
        return self.low == self.high and not (self.mark or self.open_end)

    @property
    def is_lower(self) -> bool:
        return self.text[:1].islower()

    @property
    def style(self) -> tuple[str, bool, bool]:
        """What the rows of one table tend to share."""
        return self.mark.strip("0"), self.is_lower, bool(self.text)

    @property
    def next_lows(self) -> tuple[int, ...]:
        """Where the row after it may begin. On a d66, 21 follows 16."""
        return (self.high + 1, self.high + 5)[: 1 + (self.high % 10 == 6 and 10 < self.high < 60)]

    def follows(self, other: "Start") -> bool:
        return self.low in other.next_lows


def _plain(line: str) -> str:
    return plain_text(line).replace("\xa0", " ")


def _start(at: int, found: re.Match[str], text: str, before: Start | None) -> Start:
    first, last = found[1], found[2] or found[1]
    low, high, top = int(first), int(last), 10 ** len(last)
    # Dice show 0 for 10 and 00 for 100, unless the table begins with it.
    if not low and not high and before and (top > 10 or before.high == 9):
        low = top
    mark = found[4].strip(" ") or "0" * (first[0] == "0")
    return Start(at, found.start(), low, high or top * (low > 0), found[3] or "", mark, text)


def starts_in(lines: Sequence[str]) -> list[Start]:
    """The lines that begin with a number or a range."""
    starts: list[Start] = []
    for at, line in enumerate(lines):
        if found := _NUMBER.match(_plain(line)):
            starts.append(_start(at, found, line[found.end() :], starts[-1] if starts else None))
    return starts


def _usual_style(starts: Sequence[Start]) -> tuple[str, bool, bool]:
    return Counter(one.style for one in starts).most_common(1)[0][0]


def of_rows(lines: Sequence[str], starts: list[Start]) -> list[Start]:
    """The starts of rows, without those of wrapped lines, pages and titles such as "20 Rumours".

    One that could be either stays, so that its number is refused as a gap or an overlap.
    """
    if len(starts) < 2:
        return starts
    first, top = starts[0], starts[-1].high
    if starts[1].low <= 1 < first.low and first.may_be_words:
        starts = starts[not first.text or first.low == top :]
    lasts = {one.low: one.at for one in starts}
    # Wrapped lines may outnumber the rows, but few of them are followed by the next number.
    led = [one for one in starts if lasts.get(one.high + 1, 0) > one.at]
    kept, style = starts[:1], _usual_style([starts[0], *led])

    def oddness(one: Start) -> int:
        is_unpadded = starts[0].mark == "0" and one.low < 10 and not one.mark
        return sum(a != b for a, b in zip(one.style, style, strict=True)) + is_unpadded

    for one in starts[1:]:
        last, odd = kept[-1], oddness(one)
        resumes = any(lasts.get(low, 0) > one.at for low in last.next_lows)
        is_next = one.follows(last) and (starts[0].low > 10 or one.low == last.high + 1)
        if one.mark or one.open_end or is_next:
            is_row = True
        elif one.low == last.low:
            is_row = odd <= oddness(last)
        elif not last.text and one.at == last.at + 1:
            is_row = False
        elif not resumes and one.low > last.high:
            # Past the last row, it may be one after a gap.
            is_row = not odd or one.low < one.high or bool(one.text and one.low - last.high < 3)
        else:
            is_beyond = one.is_lower and one.low > top + 1 > last.high
            is_row = not (odd or is_beyond or _is_full(lines[one.at - 1]))
        # Of two with one number, the row is the one more like the other rows.
        if is_row and one.low == last.low and odd < oddness(last) and not last.mark:
            kept.pop()
        kept += [one] * is_row
    return kept


def _is_full(line: str) -> bool:
    """Whether a line may have been wrapped."""
    return len(line) >= _FULL_LINE and line[-1] not in ".!?"


def _breaks(lines: Sequence[str], first: Start) -> set[int]:
    """The lines that a new page puts among the rows: a heading again, or the like of "Page 12"."""
    above = set(lines[: first.at])
    return {
        at
        for at, line in enumerate(lines)
        if at > first.at and (_CONTINUED.sub("", line) in above or _PAGE.fullmatch(line))
    }


def texts_of(lines: Sequence[str], starts: Sequence[Start]) -> dict[int, str]:
    """The text of each row, with its wrapped lines, by the line that it begins on."""
    breaks, texts = _breaks(lines, starts[0]), {}
    for one, end in zip(starts, [*(one.at for one in starts[1:]), len(lines)], strict=True):
        parts = [one.text] * bool(one.text)
        for at, line in enumerate(lines[one.at + 1 : end], one.at + 1):
            if not parts:
                parts.append(line)
            elif line.isdecimal():
                if _is_full(lines[at - 1]) and breaks.isdisjoint((at - 1, at + 1)):
                    raise Refusal(
                        f"Row {one.low} has {line[:9]} on a line of its own. Remove it if it is "
                        "a page's number, or else join it to the line above."
                    )
            elif at not in breaks:
                parts[-1:] = [_before(parts[-1], line), line]
        texts[one.at] = "".join(parts)
    return texts


def _before(line: str, rest: str) -> str:
    """A wrapped line, ready for the rest to be added: "gob-" loses its hyphen, "half-" does not."""
    if not (line[-1] in "-‐" and line[-2:-1].isalnum()):
        return f"{line} "
    is_broken = line[-2].isalpha() and rest[0].islower() and not _KEEPS_HYPHEN.search(line)
    return line[:-1] if is_broken else line


def in_one_column(lines: list[str]) -> list[str]:
    """The lines, with rows that were printed side by side put one under another."""
    if not (starts := of_rows(lines, starts_in(lines))):
        return lines
    first, style = starts[0], _usual_style(starts)
    inner = [
        _start(at, found, lines[at][found.end() : found.end() + _FULL_LINE], first)
        for at in range(first.at, len(lines))
        for found in _NUMBER.finditer(_plain(lines[at]))
        if found.start()
    ]
    # A number straight after the row's own, as in "1 7 dwarves", is its text.
    text_places = {(one.at, len(lines[one.at]) - len(one.text)) for one in starts}
    inner = [one for one in inner if one.style[::2] == style[::2] and one[:2] not in text_places]
    by_low: dict[int, list[Start]] = defaultdict(list)
    for one in (*starts, *inner):
        by_low[one.low] += [one] * (one.high >= one.low)
    # Count on from the first row, through the numbers inside lines too.
    run = [first]
    while found := next(filter(None, map(by_low.get, run[-1].next_lows)), None):
        run.append(min(found, key=lambda o: (o.place > 0, o.style != style, o < run[-1], o)))
    cuts = [one for one in run if one.place]
    own = {(one.at, one.low) for one in starts}
    again = [one for one in inner if (one.at, one.low) in own]

    def are_rows(some: Sequence[Start], least: float) -> bool:
        is_varied = len(some) >= least and len({one.text for one in some}) > 1
        return is_varied and min(some).at == first.at and _usual_style(some) == style

    if not are_rows(cuts, min(3, len(starts) / 2)):
        if are_rows(again, max(3, len(starts))):
            raise _side_by_side(first, "rows of several tables")
        return lines
    sound = {one.at for one in run if not one.place} | _breaks(lines, first)
    for at in range(first.at, len(lines)):
        if at not in sound and not lines[at].isdecimal():
            row = max(one for one in run if one.at < at and not one.place)
            raise _side_by_side(row, "rows side by side, with a line below that fits neither")
    ends = {one: later.place for one, later in pairwise(sorted(run)) if one.at == later.at}
    return lines[: first.at] + [lines[one.at][one.place : ends.get(one)].strip() for one in run]


def _side_by_side(row: Start, what: str) -> Refusal:
    return Refusal(
        f"The line of row {row.low} seems to hold {what}. Copy one column at a time. If it is "
        f"one row, put a colon after each row's number, like {row.low}: Rope."
    )
