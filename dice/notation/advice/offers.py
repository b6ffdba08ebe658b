"""Offers in a refusal, and cautions beside a result. Each names only a roll that can be read."""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple, TypeVar

from dice.errors import Refusal
from dice.notation.advice.rewrites import INSTEAD, rewrites_of
from dice.wording import require_no_link

T = TypeVar("T")

_SHOWN_WHOLE = 60
_CONTEXT = 12
_MOST_OFFERS = 6
# Trying offers costs as much as reading them, and a server's turn waits for it.
_MOST_CHARACTERS_TRIED = 2_500


class Unclear(Refusal):
    """A refusal with rolls that may have been meant, each with its purpose, none yet tried."""

    def __init__(self, cause: str, excerpt: str, offers: dict[str, str], otherwise: str) -> None:
        super().__init__(cause, excerpt)
        self.meant = offers
        self.otherwise = otherwise
        """The next step if none of them can be read."""


class OtherRollers(Unclear):
    """A refusal of another roller's syntax. Its cause is known, so no rewrite is tried."""


class Doubt(Unclear):
    """A refusal of text that could be read, but in more ways than one."""


class RefusalOfOneRoll(Refusal):
    """The refusal of one of a command's rolls, before its offers have been tried."""

    def __init__(self, refusal: Refusal, pieces: list[str], at: int) -> None:
        super().__init__(str(refusal))
        self.refusal, self.typed = refusal, pieces[at]
        self._before, self._after = pieces[:at], pieces[at + 1 :]

    def in_place(self, roll: str) -> str:
        return "; ".join([*self._before, roll, *self._after])


class RefusalWithOffers(Refusal):
    """A refusal that offers `rolls`: each a whole command that can be read, with its purpose."""

    def __init__(self, message: str, excerpt: str, rolls: dict[str, str], cause: str) -> None:
        super().__init__(message, excerpt)
        self.rolls = rolls
        self.cause = cause
        """The message without its offers."""


def reads(read: Callable[[str], object]) -> Callable[[str], bool]:
    """The test of whether `read` takes a text without a refusal."""
    return lambda text: _fault(text, read) is None


def read_or_offer(typed: str, read: Callable[[str], T]) -> T:
    """What `read` makes of the text, or its refusal with the offers that it can read."""
    try:
        return read(typed)
    except Refusal as refusal:
        require_no_link(typed, "Type the dice themselves, like 2d6+3.")
        raise with_offers(refusal, typed, read) from None


def with_offers(refusal: Refusal, typed: str, read: Callable[[str], object]) -> Refusal:
    """The refusal as the player gets it, offering only what `read` takes."""
    piece = _in_piece(refusal, typed)
    refusal, typed = piece.refusal, " ".join(piece.typed.split())
    if not refusal.excerpt:
        return refusal
    guesses = [] if isinstance(refusal, OtherRollers | Doubt) else [*rewrites_of(typed)]
    guesses.append((str(refusal), refusal.meant if isinstance(refusal, Unclear) else {}))
    for cause, meant in guesses:
        whole = {piece.in_place(roll): why for roll, why in meant.items()}
        if rolls := _readable(whole, read):
            choices = (f"{shown(roll, piece.in_place(typed))} {why}" for roll, why in rolls.items())
            # More than two are hard to tell apart in one sentence.
            gap = "\n" if len(rolls) > 2 else " "
            message = f"{cause}{gap}Write {f',{gap}or '.join(choices)}."
            return RefusalWithOffers(message, refusal.excerpt, rolls, cause)
    if isinstance(refusal, Doubt) and refusal.meant:
        # Each reading may have the same fault, which is then the thing to mend.
        fault = _fault(piece.in_place(next(iter(refusal.meant))), read)
        if fault and not isinstance(fault.refusal, Doubt):
            return Refusal(f"{refusal} {without_offers(fault.refusal)}", refusal.excerpt)
    return without_offers(refusal)


def without_offers(refusal: Refusal) -> Refusal:
    if isinstance(refusal, Unclear):
        return Refusal(f"{refusal} {refusal.otherwise}", refusal.excerpt)
    return refusal


def _readable(meant: dict[str, str], read: Callable[[str], object]) -> dict[str, str]:
    """The offers that can be read. One that would ask in its turn gives way to its own offers.

    A question that comes up again gets the same answer. Too many offers are no help, so then
    there are none.
    """
    rolls: dict[str, str] = {}
    waiting = [(roll, [why]) for roll, why in meant.items()]
    room = _MOST_CHARACTERS_TRIED
    while waiting:
        roll, purposes = waiting.pop(0)
        if (room := room - len(roll)) < 0:
            return {}
        if not (fault := _fault(roll, read)):
            rolls.setdefault(roll, ", ".join(it for it in purposes if it != INSTEAD) or INSTEAD)
        elif isinstance(fault.refusal, Doubt):
            others = [(fault.in_place(it), why) for it, why in fault.refusal.meant.items()]
            same = [(other, purposes) for other, why in others if why in purposes]
            waiting[:0] = same or [(other, [*purposes, why]) for other, why in others]
    return rolls if len(rolls) <= _MOST_OFFERS else {}


def _fault(text: str, read: Callable[[str], object]) -> RefusalOfOneRoll | None:
    try:
        read(text)
    except Refusal as refusal:
        return _in_piece(refusal, text)
    return None


def _in_piece(refusal: Refusal, text: str) -> RefusalOfOneRoll:
    return (
        refusal if isinstance(refusal, RefusalOfOneRoll) else RefusalOfOneRoll(refusal, [text], 0)
    )


def shown(roll: str, typed: str) -> str:
    """A roll as it is offered. A long one is cut down to the part that changes."""
    if len(roll) <= _SHOWN_WHOLE:
        return roll
    start = max(_shared(roll, typed) - _CONTEXT, 0)
    rest = roll[start:]
    spare = max(_shared(rest[::-1], typed[start:][::-1]) - _CONTEXT, 0)
    return "…" * bool(start) + rest[: len(rest) - spare] + "…" * bool(spare)


def _shared(one: str, other: str) -> int:
    """How many characters the two begin with alike."""
    length = min(len(one), len(other))
    return next((at for at in range(length) if one[at] != other[at]), length)


class Caution(Enum):
    """A form that is read as most people mean it, and another way by a widely used roller.

    The value is its line, up to the other reading's spelling. The parser notes each as it reads,
    with the edits that would spell that.
    """

    STRICT = "< and > leave out the number itself. To include it, as Roll20 does, write"
    DETACHED_BANG = "The ! explodes the dice, where Dice Maiden starts a comment. Without it, write"
    MAIDENS_E = "e explodes again and again. For once only, as in Dice Maiden, write"
    X_AS_EXPLOSION = "x multiplies. To explode the dice, as Foundry does, write"


class Edit(NamedTuple):
    """Other text for a stretch of the input."""

    start: int
    end: int
    text: str


def edited(typed: str, edits: Iterable[Edit]) -> str:
    for start, end, text in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        typed = typed[:start] + text + typed[end:]
    return " ".join(typed.split())


def caution_lines(
    typed: str, noted: dict[Caution, list[Edit]], is_read: Callable[[str], bool]
) -> tuple[str, ...]:
    """A line for each caution. Where the other reading is no roll, nobody meant it."""
    others = ((caution, edited(typed, edits)) for caution, edits in noted.items())
    return tuple(f"{one.value} {shown(other, typed)}." for one, other in others if is_read(other))
