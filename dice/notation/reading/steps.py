"""Reading what follows the dice: keep, drop, reroll, explode, clamp and count."""

from collections.abc import Callable

from dice.notation.advice.offers import Caution, Edit
from dice.notation.reading.keeping import less_an_end, short_selection, worded_selection
from dice.notation.reading.labels import unreadable
from dice.notation.reading.targets import (
    check_starts_no_name,
    initials_are_next,
    label_is_next,
    number_is_next,
    range_is_next,
    take_open_end,
)
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import (
    CLAMPING,
    COMPARING,
    COUNTING,
    DROPPING,
    EXPLODING,
    KEEPING,
    MAIDENS_STEPS,
    RANKS,
    REROLLING,
    SHORT_EXPLOSIONS,
    SHORT_REROLLS,
    SHORT_SELECTIONS,
)
from dice.notation.tree import Clamp, Condition, Count, Explode, Pool, Reroll, Step

_IN_WORDS = frozenset((*KEEPING, *DROPPING, *EXPLODING, *REROLLING))
_ROLLING_AGAIN = frozenset((*SHORT_REROLLS, *SHORT_EXPLOSIONS, "r", "ie", "ir"))
_REROLLS = {"ro": "to reroll once", "rr": "to reroll until it is gone"}
_SAY_HOW_OFTEN = "Use ro to reroll once or rr to reroll until it is gone, as in 4d6ro<=2."


def take_step(cursor: Cursor, pool: Pool) -> Step | None:
    text = cursor.next.text
    if text == "then" and cursor.peek().text in (*_ROLLING_AGAIN, *EXPLODING, *REROLLING):
        cursor.take()
        cursor.in_order, text = True, cursor.next.text
    elif text in (",", "and", "then") and cursor.peek().text in _IN_WORDS:
        cursor.take()
        text = cursor.next.text
    reader = _READERS.get(text)
    return reader(cursor, pool) if reader and not initials_are_next(cursor) else None


def _condition(cursor: Cursor, after: Token) -> Condition:
    if cursor.next.text in COMPARING:
        mark = cursor.take()
        comparison = COMPARING[mark.text]
        if comparison in ("<", ">") and after.text in (*COUNTING, "successes", "f", "df"):
            cursor.note(Caution.STRICT, Edit(mark.end, mark.end, "="))
        sign = -1 if cursor.skip("-") else 1
        number = sign * cursor.take_number()
        return Condition(take_open_end(cursor, comparison), number)
    if cursor.next.number is None:
        typed = cursor.typed[after.start : after.end]
        example = ">=5" if after.text in ("cs", "count", "successes", "on") else "1"
        gap = " " * (len(typed) > 2)
        raise cursor.refusal(f"Say which faces, as in {typed}{gap}{example}.", cursor.next)
    open_ended = range_is_next(cursor)
    number = cursor.take_number()
    comparison = "="
    if open_ended and cursor.next.text in ("+", "-"):
        comparison = ">=" if cursor.take().text == "+" else "<="
    elif cursor.next.text == "s" and not cursor.next.spaced and len(after.text) > 2:
        cursor.take()
    return Condition(take_open_end(cursor, comparison), number)


def _faces(cursor: Cursor, word: Token, pool: Pool) -> Condition:
    """The faces that roll again, after asking whether a < or > takes in its number."""
    mark = cursor.next
    when = _condition(cursor, word)
    if len(readings := _readings(when, pool, word)) > 1:
        offers = {cursor.offer(mark, cursor.last, it.text): f"for {told}" for it, told in readings}
        cursor.doubt("Dice bots disagree on whether < and > include the number.", mark, offers)
    return readings[0][0]


def _readings(when: Condition, pool: Pool, word: Token) -> list[tuple[Condition, str]]:
    """What a condition may mean, each in words: strictly, and as Roll20 takes it."""
    # Avrae's players reroll 1s and 2s with ro<3, and no common rule rerolls 3s.
    is_idiom = when.text == "<3" and word.text[0] == "r"
    if when.comparison not in ("<", ">") or is_idiom:
        return [(when, "")]
    if when.comparison == "<":
        return [_or_less(when.number - 1, pool), _or_less(when.number, pool)]
    return [(Condition(">=", n), f"{n} or more") for n in (when.number + 1, when.number)]


def _or_less(number: int, pool: Pool) -> tuple[Condition, str]:
    if number == pool.faces[0] == 1:
        return Condition("=", 1), "1s only"
    return Condition("<=", number), f"{number} or less"


def _reroll(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    return Reroll(_faces(cursor, word, pool), once=word.text == "ro")


def _unsure_reroll(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    has_faces = number_is_next(cursor) or cursor.next.text in COMPARING
    when = _condition(cursor, word) if has_faces else Condition("=", 1)
    offers = {
        cursor.offer_before_keep(word, cursor.last, code + faces.text): how + (told and f", {told}")
        for faces, told in _readings(when, pool, word)
        for code, how in _REROLLS.items()
    }
    raise cursor.unclear("Dice bots disagree on r.", word, offers, _SAY_HOW_OFTEN)


def _worded_reroll(cursor: Cursor, pool: Pool) -> Step:
    """Read a reroll in words: reroll 1s once, reroll once <=2, reroll 1s until gone."""
    word = cursor.take()
    manner = cursor.take().text if cursor.next.text in ("once", "repeatedly") else None
    cursor.skip("on")
    ones = cursor.skip("ones")
    when = Condition(take_open_end(cursor, "="), 1) if ones else _faces(cursor, word, pool)
    if not manner and cursor.next.text in ("once", "repeatedly", "until"):
        manner = cursor.take().text
        if manner == "until":
            cursor.skip("gone")
    if not manner:
        offers = {
            cursor.offer_before_keep(word, cursor.last, code + when.text): how
            for code, how in _REROLLS.items()
        }
        raise cursor.unclear("Reroll how often?", word, offers, _SAY_HOW_OFTEN)
    return Reroll(when, once=manner == "once")


def _explode(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    detached = word.spaced and cursor.peek(-2).text != "then"
    once = word.text[0] == "!" and not cursor.next.spaced and cursor.skip("o")
    after = cursor.next
    when = Condition("=", pool.sides)
    if not after.spaced and after.text == "=" and word.text == "!" and not once:
        face = cursor.peek()
        raise cursor.unclear(
            "There is no test for not equal.",
            word,
            {cursor.offer_before_keep(word, face, f"!{face.text}"): f"to explode on {face.text}"},
            "Test with =, < or >.",
        )
    if not after.spaced and (after.number is not None or after.text in COMPARING):
        when = _faces(cursor, word, pool)
        number = when.number
        if word.text == "e" and cursor.last is after and number < pool.sides:
            raise cursor.unclear(
                f"Dice bots disagree on e{number}.",
                word,
                {
                    cursor.offer_before_keep(
                        word, after, f"!{number}"
                    ): f"to explode on {number} only",
                    cursor.offer_before_keep(word, after, f"!>={number}"): f"for {number} or more",
                },
                "Use ! for one face or !>= for that face and up, as in 10d10!>=8.",
            )
    elif detached and label_is_next(cursor):
        # Dice Maiden starts a comment this way.
        raise cursor.refusal(
            f"{cursor.quoted(word)} between the dice and words could explode them or start a "
            "comment. Put ! straight after the dice to explode them, or take it out.",
            word,
        )
    if detached and word.text == "e":
        once_only = f"!o{when.text}" if when != Condition("=", pool.sides) else "!o"
        cursor.note(Caution.MAIDENS_E, *cursor.before_keep(word, cursor.last, once_only))
    elif detached:
        cursor.note(Caution.DETACHED_BANG, Edit(cursor.pool_end, cursor.last.end, ""))
    return Explode(when, once, compound=word.text == "!!")


def _worded_explode(cursor: Cursor, pool: Pool) -> Step:
    """Read an explosion in words: exploding, explode on 5+, explode once."""
    word = cursor.take()
    once = cursor.skip("once")
    when = Condition("=", pool.sides)
    if cursor.skip("on") or number_is_next(cursor):
        when = _faces(cursor, word, pool)
    elif cursor.next.text in COMPARING or cursor.next.number is not None:
        raise cursor.unclear(
            "This could be the faces that explode or a target.",
            cursor.next,
            {
                cursor.offer(word, cursor.last, f"explode{' once' * once} on "): "for the faces",
                cursor.offer_before_keep(
                    word, cursor.last, "!o " if once else "! "
                ): "for a target",
            },
            "Give the faces as in 3d6 explode on 5+, or a target as in 3d6! 12+.",
        )
    elif not once:
        check_starts_no_name(cursor, word, "Write ! in its place")
    return Explode(when, once or cursor.skip("once"))


def _maidens_step(cursor: Cursor, pool: Pool) -> Step:
    """Read one of Dice Maiden's short forms, whose numbers take in the faces beyond them."""
    if cursor.peek().number is None or cursor.peek().spaced:
        if cursor.skip("ie"):
            return Explode(Condition("=", pool.sides))
        raise unreadable(cursor)
    code, number = cursor.take().text, cursor.take_number()
    if code == "ir":
        return Reroll(Condition(take_open_end(cursor, "<="), number), once=False)
    when = Condition(take_open_end(cursor, ">="), number)
    return Explode(when) if code == "ie" else Count(when, _failure(cursor, pool))


def _clamp(cursor: Cursor, pool: Pool) -> Step:
    least = cursor.take().text.startswith("mi")
    return Clamp("least" if least else "most", cursor.take_number())


def _count(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    if word.text == "count":
        cursor.skip("successes")
    return Count(_condition(cursor, word), _failure(cursor, pool))


def _failure(cursor: Cursor, pool: Pool) -> Condition | None:
    return take_failure(cursor, pool) if cursor.next.text in ("f", "df") else None


def take_failure(cursor: Cursor, pool: Pool) -> Condition:
    word = cursor.take()
    after = cursor.next
    when = _condition(cursor, word)
    if cursor.last is after and when.number > pool.faces[0]:
        raise cursor.unclear(
            f"Dice bots disagree on f{when.number}.",
            word,
            {
                cursor.offer(word, word, "f="): "for that face only",
                cursor.offer(word, word, "f<="): "for the faces below it too",
            },
            "Use f= for one face or f<= for that face and under, as in 5d10cs>=7f<=2.",
        )
    return when


_READERS: dict[str, Callable[[Cursor, Pool], Step | None]] = {
    word: reader
    for words, reader in (
        (SHORT_SELECTIONS, short_selection),
        ((*KEEPING, *DROPPING, *RANKS), worded_selection),
        (("-",), less_an_end),
        (SHORT_REROLLS, _reroll),
        (("r",), _unsure_reroll),
        (REROLLING, _worded_reroll),
        (SHORT_EXPLOSIONS, _explode),
        (EXPLODING, _worded_explode),
        (MAIDENS_STEPS, _maidens_step),
        (CLAMPING, _clamp),
        (COUNTING, _count),
    )
    for word in words
}
