"""Reading what follows the dice: keep, drop, reroll, explode, clamp and count."""

from collections.abc import Callable

from dice.notation.characters import Cursor, Token
from dice.notation.keeping import less_an_end, short_selection, worded_selection
from dice.notation.labels import unreadable
from dice.notation.lookahead import (
    check_starts_no_name,
    label_is_next,
    number_is_next,
    target_is_next,
)
from dice.notation.tree import (
    Clamp,
    Condition,
    Count,
    Explode,
    Pool,
    Reroll,
    Step,
)
from dice.notation.vocabulary import (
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

_IN_WORDS = frozenset((*KEEPING, *DROPPING, *EXPLODING, *REROLLING))


def take_step(cursor: Cursor, pool: Pool) -> Step | None:
    text = cursor.next.text
    if text in (",", "and", "then") and cursor.peek().text in _IN_WORDS:
        cursor.take()
        text = cursor.next.text
    reader = _READERS.get(text)
    return reader(cursor, pool) if reader else None


def _condition(cursor: Cursor, after: Token) -> Condition:
    if cursor.next.text in COMPARING:
        comparison = COMPARING[cursor.take().text]
        sign = -1 if cursor.skip("-") else 1
        return Condition(comparison, sign * cursor.take_number())
    if cursor.next.number is None:
        typed = cursor.typed[after.start : after.end]
        example = ">=5" if after.text in ("cs", "count", "successes", "on") else "1"
        gap = " " * (len(typed) > 2)
        raise cursor.refusal(f"Say which faces, as in {typed}{gap}{example}.", cursor.next)
    open_ended = target_is_next(cursor) and not cursor.peek().spaced
    number = cursor.take_number()
    if open_ended:
        return Condition(">=" if cursor.take().text == "+" else "<=", number)
    if cursor.next.text == "s" and not cursor.next.spaced and len(after.text) > 2:
        cursor.take()
    return Condition("=", number)


def _reroll(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    return Reroll(_condition(cursor, word), once=word.text == "ro")


def _unsure_reroll(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    faces = "" if cursor.next.number is not None or cursor.next.text in COMPARING else "1"
    raise cursor.refusal(
        "Dice bots disagree on r. "
        f"Write {cursor.offer(word, word, 'ro' + faces)} to reroll once, "
        f"or {cursor.offer(word, word, 'rr' + faces)} to reroll until it is gone.",
        word,
    )


def _worded_reroll(cursor: Cursor, pool: Pool) -> Step:
    """reroll 1s once, reroll once <=2, reroll 1s until gone."""
    word = cursor.take()
    manner = cursor.take().text if cursor.next.text in ("once", "repeatedly") else None
    cursor.skip("on")
    when = Condition("=", 1) if cursor.skip("ones") else _condition(cursor, word)
    if not manner and cursor.next.text in ("once", "repeatedly", "until"):
        manner = cursor.take().text
        if manner == "until":
            cursor.skip("gone")
    if not manner:
        once, until = (cursor.offer(word, cursor.last, code + when.text) for code in ("ro", "rr"))
        raise cursor.refusal(
            f"Reroll how often? Write {once} to reroll once, "
            f"or {until} to reroll until it is gone.",
            word,
        )
    return Reroll(when, once=manner == "once")


def _explode(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    once = word.text[0] == "!" and not cursor.next.spaced and cursor.skip("o")
    after = cursor.next
    when = Condition("=", pool.sides)
    if not after.spaced and after.text == "=" and word.text == "!" and not once:
        raise cursor.refusal(
            f"There is no test for not equal. To explode, write {cursor.offer(word, after, '!')}.",
            word,
        )
    if not after.spaced and (after.number is not None or after.text in COMPARING):
        when = _condition(cursor, word)
        number = when.number
        if word.text == "e" and cursor.last is after and number < pool.sides:
            raise cursor.refusal(
                f"Dice bots disagree on e{number}. "
                f"Write {cursor.offer(word, word, '!')} to explode on {number} only, "
                f"or {cursor.offer(word, word, '!>=')} for {number} or more.",
                word,
            )
    elif word.spaced and label_is_next(cursor):
        # Dice Maiden starts a comment this way.
        raise cursor.refusal(
            f"{cursor.quoted(word)} between the dice and words could explode them or start a "
            "comment. Put ! straight after the dice to explode them, or take it out.",
            word,
        )
    return Explode(when, once, compound=word.text == "!!")


def _worded_explode(cursor: Cursor, pool: Pool) -> Step:
    """exploding, explode on 5+, explode once."""
    word = cursor.take()
    once = cursor.skip("once")
    when = Condition("=", pool.sides)
    if cursor.skip("on") or number_is_next(cursor):
        when = _condition(cursor, word)
    elif cursor.next.text in COMPARING or cursor.next.number is not None:
        raise cursor.refusal(
            "This could be the faces that explode or a target. "
            f"Write {cursor.offer(word, word, 'explode on')} for the faces, "
            f"or {cursor.offer(word, word, '! ')} for a target.",
            cursor.next,
        )
    elif not once:
        check_starts_no_name(cursor, word, "Write ! in its place")
    return Explode(when, once or cursor.skip("once"))


def _maidens_step(cursor: Cursor, pool: Pool) -> Step:
    """Dice Maiden's own short forms, whose numbers take in the faces beyond them."""
    if cursor.peek().number is None or cursor.peek().spaced:
        if cursor.skip("ie"):
            return Explode(Condition("=", pool.sides))
        raise unreadable(cursor)
    code, number = cursor.take().text, cursor.take_number()
    if code == "ir":
        return Reroll(Condition("<=", number), once=False)
    when = Condition(">=", number)
    return Explode(when) if code == "ie" else Count(when, _failure(cursor, pool))


def _clamp(cursor: Cursor, pool: Pool) -> Step:
    least = cursor.take().text.startswith("mi")
    return Clamp("least" if least else "most", cursor.take_number())


def _count(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    if word.text == "count":
        cursor.skip("successes")
    success = _condition(cursor, word)
    if (pool.count, pool.sides) == (1, 20) and success.comparison not in ("<=", ">="):
        raise cursor.refusal(
            "On a single d20, cs marks a critical hit in Roll20 and counts a success elsewhere. "
            "Take it out, or test the total, as in 1d20+5>=15.",
            word,
        )
    return Count(success, _failure(cursor, pool))


def _failure(cursor: Cursor, pool: Pool) -> Condition | None:
    word = cursor.next
    if not cursor.skip("f", "df"):
        return None
    after = cursor.next
    when = _condition(cursor, word)
    if cursor.last is after and when.number > pool.faces[0]:
        raise cursor.refusal(
            f"Dice bots disagree on f{when.number}. "
            f"Write {cursor.offer(word, word, 'f=')} for that face only, "
            f"or {cursor.offer(word, word, 'f<=')} for the faces below it too.",
            word,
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
