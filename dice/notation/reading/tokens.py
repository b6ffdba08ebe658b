"""From characters to tokens, and pointing at a place among them."""

import re
import unicodedata
from dataclasses import dataclass

from dice.errors import Refusal
from dice.formatting import PHONE_COLUMNS
from dice.notation.advice.offers import Caution, Doubt, Edit, Unclear, edited
from dice.notation.limits import MAX_LENGTH, MAX_NUMBER
from dice.wording import quote

INVISIBLE = "\0"

# One character for one, so that a place in the plain text is the same place in the typed one.
# Not NFKC, which would turn 1d6² into 1d62.
_LOOKALIKES = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    ord(typed): plain
    for plain, lookalikes in {
        "-": "−–—‐‑‒―﹣➖",
        "+": "➕﹢",
        "x": "×✕✖⨯хХ",
        "*": "∗⋅·∙⁎✱",
        "/": "÷∕⁄➗",
        "!": "❗❕",
        "≥": "⩾≧",
        "≤": "⩽≦",
        INVISIBLE: "\u00ad\u061c\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
        "\u2060\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff",
    }.items()
    for typed in lookalikes
}
_SYNONYMS = {
    **{"≥": ">=", "=>": ">=", "≤": "<=", "=<": "<=", "==": "="},
    **{"‼": "!!", "\\*": "*", "//": "/"},
}
_TOKEN = re.compile(
    r"([\s\0]*)(?:(\d+)|([^\W\d_]+|\{[^{},]*\}|[<>=]=|=[<>]|!!|//|\\\*|[^\s\0]))",
)
# Short forms that run together where a number is left out: 4dFkh2, 3Dx10, 3d6khkl.
_RUN_TOGETHER = re.compile(r"(df|[kd][hl]|km|[deox])(df|[kd][hl]|km|r[or]|cs|m[ia]|[dekx])")
# After // a word begins a comment, and anything else is a divisor.
_COMMENT = re.compile(r"\s*(?!(?:max|min|floor|ceil) ?\(|df\b|dfk)[^\W\d_]{2}", re.IGNORECASE)
_SPELL_IT_OUT = "Write it another way: /help shows the dice notation."
_WRAPPING = re.compile(r"\s*`+([^`]*)`+\s*")


# Never changed, but not frozen, which would make it three times as slow to build.
@dataclass(slots=True)
class Token:
    text: str
    """The token in lower case and plain characters. Empty at the end of the input."""
    number: int | None
    start: int
    end: int
    spaced: bool


class Cursor:
    """The input as tokens, and how far it has been read."""

    def __init__(self, typed: str, settled: bool = False) -> None:
        if len(typed) > MAX_LENGTH:
            raise Refusal(
                f"A roll can be {MAX_LENGTH} characters long, and this is {len(typed):,}. "
                "Shorten it."
            )
        if "`" in typed and (wrapped := _WRAPPING.fullmatch(typed)):
            typed = wrapped[1]
        # A phone ends a line with a full stop when the space bar is tapped twice.
        self.full_stop = "." * typed.rstrip().endswith(".")
        self.typed = typed = typed.strip().removesuffix(".")
        self.plain = plain_text(typed)
        self.tokens = _scan(self.plain)
        self.at = 0
        self.next = self.tokens[0]
        self.settled = settled
        """Whether the text was accepted earlier, so that it keeps its meaning and never asks."""
        self.start = 0
        """Where the roll itself begins, after any command and label."""
        self.bare_names = False
        """Whether a word after a sign may be a name from a character."""
        self.keep_start: int | None = None
        """Where the latest dice's first keep or drop begins, with any space before it."""
        self.in_order = False
        """Whether "then" has fixed the order of the latest dice's steps."""
        self.pool_end = -1
        """Where the latest dice end, with the steps that have been read."""
        self.table_end = -1
        """Where the latest name of a table ends."""
        self.cautions: dict[Caution, list[Edit]] = {}

    @property
    def last(self) -> Token:
        return self.tokens[self.at - 1]

    def peek(self, ahead: int = 1) -> Token:
        try:
            return self.tokens[self.at + ahead]
        except IndexError:
            return self.tokens[-1]

    def token_from(self, place: int) -> Token:
        """The first token that begins at this place or after it."""
        return next((token for token in self.tokens if token.start >= place), self.tokens[-1])

    def take(self) -> Token:
        token = self.next
        if token.text:
            self.at += 1
            self.next = self.tokens[self.at]
        return token

    def skip(self, *texts: str) -> bool:
        if self.next.text in texts:
            self.take()
            return True
        return False

    def skip_to(self, place: int) -> None:
        while self.next.text and self.next.start < place:
            self.take()

    def back_to(self, at: int) -> None:
        self.at, self.next = at, self.tokens[at]

    def take_number(self) -> int:
        token = self.take()
        if token.number is None:
            raise self.refusal("A number is missing here. Add it.", token)
        if token.number > MAX_NUMBER:
            raise self.refusal(f"Numbers go up to {MAX_NUMBER:,}. Use a smaller one.", token)
        return token.number

    def is_thousands_comma(self, at: int) -> bool:
        """Whether the token at this place could be the comma of 1,500."""
        before, comma, after = (self.peek(at - self.at + step) for step in (-1, 0, 1))
        between_digits = before.number is not None and after.number is not None
        return comma.text == "," and between_digits and not after.spaced and len(after.text) == 3

    def quoted(self, token: Token) -> str:
        return quote(self.typed[token.start : token.end])

    def offer(self, first: Token, last: Token, instead: str) -> str:
        """The input with the tokens from `first` to `last` replaced, to suggest in a refusal."""
        return " ".join(f"{self.typed[: first.start]}{instead}{self.typed[last.end :]}".split())

    def edited(self, *edits: Edit) -> str:
        return edited(self.typed, edits)

    def offer_apart(self, first: Token, second_roll: Token) -> str:
        """The input as two rolls: what is before `first`, and all from `second_roll` on."""
        end = len(self.typed[: first.start].rstrip())
        return self.edited(Edit(end, second_roll.start, "; "))

    def before_keep(self, first: Token, last: Token, step: str) -> tuple[Edit, Edit]:
        """The edits that put a reroll or explosion for these tokens ahead of any keep or drop."""
        start = len(self.typed[: first.start].rstrip())
        place = start if self.keep_start is None or self.in_order else self.keep_start
        parted = self.typed[place - 1].isalpha() and (step[0].isalpha() or self.in_order)
        # A space after the step stays where the step was, to part the dice from what follows.
        moved, gap = step.rstrip(), " " * step.endswith(" ")
        return Edit(place, place, " " * parted + moved), Edit(start, last.end, gap)

    def offer_before_keep(self, first: Token, last: Token, step: str) -> str:
        return self.edited(*self.before_keep(first, last, step))

    def note(self, caution: Caution, *edits: Edit) -> None:
        self.cautions.setdefault(caution, []).extend(edits)

    def doubt(
        self, cause: str, place: Token, offers: dict[str, str], otherwise: str = _SPELL_IT_OUT
    ) -> None:
        """Ask which reading is meant. Settled text goes on with the one that it has always had."""
        if not self.settled:
            raise Doubt(cause, excerpt(self.typed, place.start), offers, otherwise)

    def unclear(self, cause: str, place: Token, offers: dict[str, str], otherwise: str) -> Unclear:
        return Unclear(cause, excerpt(self.typed, place.start), offers, otherwise)

    def refusal(self, message: str, place: Token | int) -> Refusal:
        start = place if isinstance(place, int) else place.start
        return Refusal(message, excerpt(self.typed, start))


def plain_text(typed: str) -> str:
    """The text with a plain character in the place of each look-alike."""
    return typed if typed.isascii() else typed.translate(_LOOKALIKES)


def _scan(plain: str) -> list[Token]:
    tokens = []
    end = 0
    for gap, digits, other in _TOKEN.findall(plain):
        start = end + len(gap)
        end = start + len(digits or other)
        spaced = bool(gap and gap.strip(INVISIBLE))
        if digits:
            tokens.append(Token(digits, int(digits), start, end, spaced))
            continue
        text = other.lower()
        if len(text) > 1 and text != "df" and (not spaced or text.startswith("df")):
            pair = _RUN_TOGETHER.fullmatch(text)
            if pair:
                tokens.append(Token(pair[1], None, start, start + len(pair[1]), spaced))
                text, start, spaced = pair[2], start + len(pair[1]), False
        if text != "//" or not _COMMENT.match(plain, end):
            text = _SYNONYMS.get(text, text)
        tokens.append(Token(text, None, start, end, spaced))
    tokens.append(Token("", None, end, end, True))
    return tokens


def excerpt(typed: str, place: int) -> str:
    """The input over a caret, cut to a phone's width round the place."""
    before, after = _cells(typed[:place]), _cells(typed[place:])
    room = PHONE_COLUMNS - min(max(len(after), 1), PHONE_COLUMNS // 3)
    if len(before) > room:
        before = ["…", *(cell or " " for cell in before[1 - room :][:1]), *before[2 - room :]]
    room = PHONE_COLUMNS - len(before)
    if len(after) > room:
        after = [*after[: room - (1 if after[room - 1] else 2)], "…"]
    return f"{''.join(before + after)}\n{' ' * len(before)}^"


def _cells(text: str) -> list[str]:
    """Split text into one item a column: a wide character is followed by an empty one."""
    cells: list[str] = []
    for character in text:
        if character.isspace():
            cells.append(" ")
        elif unicodedata.category(character) in ("Mn", "Me", "Cf"):
            continue
        elif not character.isprintable():
            cells.append("?")
        else:
            wide = unicodedata.east_asian_width(character) in ("W", "F")
            cells += (character, "") if wide else (character,)
    return cells
