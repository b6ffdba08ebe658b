"""Reading the many ways to keep and drop dice."""

from dice.notation.reading.targets import check_starts_no_name, label_is_next, number_is_next
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import (
    COMPARING,
    DROPPING,
    ENDS,
    KEEPING,
    MIDDLES,
    SMALL_NUMBERS,
)
from dice.notation.tree import Drop, End, Keep, Pool, Step

COMMON_SIDES = (4, 6, 8, 10, 12, 20, 100)
_BY_RANK = "Dice are kept or dropped by rank, not by value. Write 4d6kh3 or 4d6dl1."


def _how_many(cursor: Cursor) -> int | None:
    if cursor.next.text in SMALL_NUMBERS and cursor.peek().text != "times":
        return SMALL_NUMBERS[cursor.take().text]
    letter, sides = cursor.peek(), cursor.peek(2)
    # In "drop lowest 2d8" the number counts more dice.
    counts_dice = letter.text == "d" and not letter.spaced and sides.number in COMMON_SIDES
    return cursor.take_number() if number_is_next(cursor) and not counts_dice else None


def short_selection(cursor: Cursor, pool: Pool) -> Step:
    word = cursor.take()
    code = word.text
    if len(code) == 1 and cursor.next.text in ("h", "l"):
        code += cursor.take().text
    after = cursor.next
    count = cursor.take_number() if number_is_next(cursor) else None
    if count is None and after.text in COMPARING and (len(code) == 1 and not after.spaced):
        raise cursor.refusal(_BY_RANK, word)
    if code == "d":
        _check_is_a_drop(cursor, pool, word, count)
    count = 1 if count is None else count
    if code[0] == "k":
        return Keep("middle" if code == "km" else ENDS.get(code[1:], "highest"), count)
    return Drop(ENDS.get(code[1:], "lowest"), count)


def _check_is_a_drop(cursor: Cursor, pool: Pool, word: Token, count: int | None) -> None:
    if count is None:
        meant, instead = ("add a die", "+d") if cursor.next.text == "%" else ("drop a die", "dl1")
        raise cursor.unclear(
            "This d has no number.",
            word,
            {cursor.offer(word, word, instead): f"to {meant}"},
            "Take it out, or write dice as in 2d6.",
        )
    if count in COMMON_SIDES and (word.spaced or count >= pool.count):
        raise cursor.unclear(
            f"d{count} after dice could be another die or dice to drop.",
            word,
            {
                cursor.offer(word, word, "+d"): f"to add a d{count}",
                cursor.offer(word, word, "dl"): f"to drop {count}",
                cursor.offer_apart(word, word): "for two rolls",
            },
            "Put + before it to add a die, or write dl to drop.",
        )


def worded_selection(cursor: Cursor, pool: Pool) -> Step:
    """Read a keep or drop in words: keep highest 3, keep the 3 best, drop lowest, median."""
    word = cursor.next
    dropping = word.text in DROPPING
    cursor.skip(*KEEPING, *DROPPING)
    cursor.skip("the")
    count = _how_many(cursor)
    end = cursor.take().text if cursor.next.text in (*ENDS, *MIDDLES) else None
    if count is None:
        count = _how_many(cursor)
    if (end is None and count is None) or (dropping and end in MIDDLES):
        raise cursor.refusal("Say which dice, as in keep highest 3 or drop lowest.", word)
    if cursor.last is word and count is None:
        check_starts_no_name(cursor, word, "Put keep before it")
    if cursor.next.text in ("s", "'", "’") and not cursor.next.spaced:
        raise cursor.refusal(_BY_RANK, word)
    if end is None and label_is_next(cursor):
        raise cursor.unclear(
            f"{cursor.quoted(cursor.next)} could say which dice or begin a name for the roll.",
            cursor.next,
            {
                cursor.offer(word, cursor.last, f"{word.text} {which} {count}"): f"for the {which}"
                for which in ("highest", "lowest")
            },
            "Say highest or lowest, as in keep highest 3.",
        )
    cursor.skip("die", "dice")
    count = 1 if count is None else count
    if dropping:
        return Drop(ENDS[end or "lowest"], count)
    return Keep("middle" if end in MIDDLES else ENDS[end or "highest"], count)


def less_an_end(cursor: Cursor, pool: Pool) -> Step | None:
    """Read a drop written as in 4d6-L and 5d6-2L. Any other minus sign is arithmetic."""
    numbered = cursor.peek().number is not None
    letter = cursor.peek(1 + numbered)
    if letter.text not in ("l", "h", "lowest", "highest") or (numbered and letter.spaced):
        return None
    cursor.take()
    count = cursor.take_number() if numbered else 1
    end: End = ENDS[cursor.take().text]
    return Drop(end, count)
