"""Reading what follows the dice: keep, drop, reroll, explode, clamp and count."""

from collections.abc import Callable

from dice.notation.characters import Cursor, Token
from dice.notation.labels import unreadable
from dice.notation.tree import (
    Clamp,
    Condition,
    Count,
    Drop,
    End,
    Explode,
    Keep,
    Pool,
    Reroll,
    Step,
)
from dice.notation.vocabulary import ADVANTAGES, COMPARING, ENDS, MIDDLES, SMALL_NUMBERS

_COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
_OPERANDS = ("(", "[", "d", "df", "+", "-")
_KEEPING = ("keep", "keeping")
_DROPPING = ("drop", "dropping", "discard")
_EXPLODING = ("explode", "explodes", "exploding")
_REROLLING = ("reroll", "rerolling")
_GOING_ON = ("x", "dc", "die", "dice", "and", "then")
_IN_WORDS = frozenset((*_KEEPING, *_DROPPING, *_EXPLODING, *_REROLLING))


def take_step(cursor: Cursor, pool: Pool) -> Step | None:
    text = cursor.next.text
    if text in (",", "and", "then") and cursor.peek().text in _IN_WORDS:
        cursor.take()
        text = cursor.next.text
    reader = _READERS.get(text)
    return reader(cursor, pool) if reader else None


def target_is_next(cursor: Cursor) -> bool:
    """Whether a number with a sign after it, 8+ or 11-, ends the roll from here."""
    if cursor.next.number is None or cursor.peek().text not in ("+", "-"):
        return False
    after = cursor.peek(2)
    if after.text == "[":
        return cursor.peek(3).text.isalpha() and cursor.peek(3).text not in _OPERANDS
    return not (after.number is not None or after.text in _OPERANDS or after.text[:1] == "{")


def number_is_next(cursor: Cursor) -> bool:
    """Whether a number follows that belongs to the dice, rather than to a target."""
    token = cursor.next
    if token.number is None:
        return False
    return not (token.spaced and target_is_next(cursor) and not cursor.peek().spaced)


def _how_many(cursor: Cursor) -> int | None:
    if cursor.next.text in SMALL_NUMBERS:
        return SMALL_NUMBERS[cursor.take().text]
    return cursor.take_number() if number_is_next(cursor) else None


def _short_selection(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    code = word.text
    if len(code) == 1 and cursor.next.text in ("h", "l"):
        code += cursor.take().text
    after = cursor.next
    count = cursor.take_number() if number_is_next(cursor) else None
    if count is None and after.text in COMPARING and (len(code) == 1 and not after.spaced):
        raise cursor.refusal(
            "Dice are kept or dropped by rank, not by value. Write 4d6kh3 or 4d6dl1.", word
        )
    if code == "d":
        _check_is_a_drop(cursor, pool, word, count)
    count = 1 if count is None else count
    if code[0] == "k":
        return Keep("middle" if code == "km" else ENDS.get(code[1:], "highest"), count)
    return Drop(ENDS.get(code[1:], "lowest"), count)


def _check_is_a_drop(cursor: Cursor, pool: Pool, word: Token, count: int | None) -> None:
    if count is None:
        meant, instead = ("add a die", "+d") if cursor.next.text == "%" else ("drop a die", "dl1")
        raise cursor.refusal(
            f"This d cannot stand alone. To {meant}, write {cursor.offer(word, word, instead)}.",
            word,
        )
    if count in _COMMON_SIDES and (word.spaced or count >= pool.count):
        dropping = f", or {cursor.offer(word, word, 'dl')} to drop {count}" * (count < pool.count)
        raise cursor.refusal(
            f"d{count} after dice could be another die or dice to drop. "
            f"Write {cursor.offer(word, word, '+d')} to add a d{count}{dropping}.",
            word,
        )


def _worded_selection(cursor: Cursor, pool: Pool) -> Step:
    """keep highest 3, keep the 3 best, drop lowest, best 3, median."""
    word = cursor.next
    dropping = word.text in _DROPPING
    cursor.skip(*_KEEPING, *_DROPPING)
    cursor.skip("the")
    count = _how_many(cursor)
    end = cursor.take().text if cursor.next.text in (*ENDS, *MIDDLES) else None
    if count is None:
        count = _how_many(cursor)
    if (end is None and count is None) or (dropping and end in MIDDLES):
        raise cursor.refusal("Say which dice, as in keep highest 3 or drop lowest.", word)
    if cursor.last is word and count is None:
        _check_starts_no_name(cursor, word, "Put keep before it")
    cursor.skip("die", "dice")
    count = 1 if count is None else count
    if dropping:
        return Drop(ENDS[end or "lowest"], count)
    return Keep("middle" if end in MIDDLES else ENDS[end or "highest"], count)


def _less_an_end(cursor: Cursor, pool: Pool) -> Step | None:
    """4d6-L and 5d6-2L. Any other minus sign is arithmetic."""
    numbered = cursor.peek().number is not None
    letter = cursor.peek(1 + numbered)
    if letter.text not in ("l", "h", "lowest", "highest") or (numbered and letter.spaced):
        return None
    cursor.take()
    count = cursor.take_number() if numbered else 1
    end: End = ENDS[cursor.take().text]
    return Drop(end, count)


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
    elif word.spaced and _label_is_next(cursor):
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
        _check_starts_no_name(cursor, word, "Write ! in its place")
    return Explode(when, once or cursor.skip("once"))


def _check_starts_no_name(cursor: Cursor, word: Token, remedy: str) -> None:
    """2d6 best shot, 3d6 exploding barrel."""
    if _label_is_next(cursor):
        raise cursor.refusal(
            f"{cursor.quoted(word)} could change the dice or begin a name for the roll. "
            f"{remedy} to change the dice, or give the name as the label option.",
            word,
        )


def _label_is_next(cursor: Cursor) -> bool:
    text = cursor.next.text
    return text.isalpha() and not (text in _READERS or text in ADVANTAGES or text in _GOING_ON)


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
    if word.text == "cs" and (pool.count, pool.sides) == (1, 20):
        raise cursor.refusal(
            "On a single d20, cs marks a critical hit in Roll20 and counts a success elsewhere. "
            "Take it out, or test the total, as in 1d20+5>=15.",
            word,
        )
    return Count(_condition(cursor, word), _failure(cursor, pool))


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
    **dict.fromkeys(("k", "kh", "kl", "km", "d", "dh", "dl", "ph", "pl"), _short_selection),
    **dict.fromkeys((*_KEEPING, *_DROPPING), _worded_selection),
    **dict.fromkeys(("highest", "lowest", "best", "worst", "middle", "median"), _worded_selection),
    "-": _less_an_end,
    **dict.fromkeys(("ro", "rr"), _reroll),
    "r": _unsure_reroll,
    **dict.fromkeys(_REROLLING, _worded_reroll),
    **dict.fromkeys(("!", "!!", "e"), _explode),
    **dict.fromkeys(_EXPLODING, _worded_explode),
    **dict.fromkeys(("ie", "ir", "t"), _maidens_step),
    **dict.fromkeys(("mi", "min", "minimum", "ma", "max", "maximum"), _clamp),
    **dict.fromkeys(("cs", "count"), _count),
}
