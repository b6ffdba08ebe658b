"""Reading one term of dice."""

import re
from dataclasses import replace

from dice.notation.advice.doubtful_arithmetic import (
    ask_about_spaced_count,
    ask_about_spaced_modifier,
)
from dice.notation.advice.offers import Edit
from dice.notation.bounds import PoolBounds
from dice.notation.limits import MAX_DICE, MAX_SIDES, pool_fault
from dice.notation.reading.keeping import COMMON_SIDES
from dice.notation.reading.steps import take_failure, take_step
from dice.notation.reading.targets import as_target, number_is_next
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import EXPLODING, REROLLING
from dice.notation.spelling import spell_step
from dice.notation.tree import Count, Drop, Explode, Keep, Kind, Pool, Reroll, Step

_LISTED_FACES = re.compile(r"\s*[(\[]([^()\[\]]*[,/][^()\[\]]*)[)\]]")


def take_pool(cursor: Cursor, earlier: list[Pool]) -> Pool:
    at, count, letter, sides = cursor.at, cursor.next, cursor.peek(), cursor.peek(2)
    pool = take_steps(cursor, _take_dice(cursor, earlier))
    if count.number is not None and letter.spaced:
        if at and cursor.tokens[at - 1].text in ("+", "-", "*", "x", "/"):
            ask_about_spaced_modifier(cursor, count, letter)
        elif count.start == cursor.start and sides.text and not sides.spaced:
            ask_about_spaced_count(cursor, count, letter, pool)
    return pool


def take_steps(cursor: Cursor, pool: Pool) -> Pool:
    steps: list[Step] = []
    places: list[Token] = []
    cursor.keep_start, cursor.pool_end, cursor.in_order = None, cursor.last.end, False
    failure = None
    while (place := cursor.next).text not in ("", "+"):
        following = cursor.peek()
        if place.text == "f" and not failure and _has_count(cursor, steps):
            failure, cursor.pool_end = (take_failure(cursor, pool), place), cursor.last.end
            continue
        if not (step := take_step(cursor, pool)):
            break
        # Counting can only come last, so it may be written anywhere: 6d10 t7 ie10.
        at = len(steps) - bool(steps and isinstance(steps[-1], Count))
        if cursor.keep_start is None:
            cursor.keep_start = cursor.pool_end if isinstance(step, (Keep, Drop)) else None
        elif isinstance(step, (Reroll, Explode)):
            # In words, players list the parts of a rule in any order, unless they say "then".
            word = following if place.text in (",", "and") else place
            if word.text in (*REROLLING, *EXPLODING):
                at = next(n for n, one in enumerate(steps) if isinstance(one, (Keep, Drop)))
            elif not cursor.in_order:
                _ask_about_order(cursor, place, step, pool)
        cursor.pool_end = cursor.last.end
        steps.insert(at, step)
        places.insert(at, place)
    if failure:
        if not (steps and isinstance(count := steps[-1], Count) and not count.failure):
            raise cursor.refusal("Failures go with one count, as in 5d10cs>=7f1.", failure[1])
        steps[-1] = replace(count, failure=failure[0])
    if steps:
        pool = Pool(pool.count, pool.sides, tuple(steps), pool.kind)
        if fault := pool_fault(pool):
            raise cursor.refusal(fault[1], places[fault[0]])
        if pool.sides == 20 and isinstance(steps[-1], Count) and PoolBounds.final(pool).fewest == 1:
            raise cursor.refusal(
                "On a single d20, cs marks a critical hit in Roll20 and counts a success "
                "elsewhere. Take it out, or test the total, as in 1d20+5>=15.",
                places[-1],
            )
    return pool


def _has_count(cursor: Cursor, steps: list[Step]) -> bool:
    """Whether successes are counted, before the f that comes next or after it: 4d10 f1 t8."""
    if steps and isinstance(steps[-1], Count):
        return True
    return any(token.text in ("t", "cs") for token in cursor.tokens[cursor.at :])


def _ask_about_order(cursor: Cursor, place: Token, step: Reroll | Explode, pool: Pool) -> None:
    """Ask about a reroll or explosion that has just been read after a keep or drop."""
    deed, spelled = "reroll" if isinstance(step, Reroll) else "explode", spell_step(step, pool)
    offers = {
        cursor.offer_before_keep(place, cursor.last, spelled): f"to {deed} first",
        cursor.offer(place, cursor.last, f" then {spelled}"): f"to {deed} only the dice kept",
    }
    cursor.doubt(f"Dice bots disagree on whether to keep or {deed} first.", place, offers)


def _take_dice(cursor: Cursor, earlier: list[Pool]) -> Pool:
    first = cursor.next
    count = 1
    if first.number is not None:
        count = first.number
        cursor.take()
    if count > MAX_DICE:
        raise cursor.refusal(f"A roll can have {MAX_DICE:,} dice. Roll fewer.", first)
    if count == 0:
        raise cursor.refusal("That rolls no dice. Roll at least one.", first)
    letter = cursor.take()
    if letter.text == "df" or cursor.skip("f"):
        return Pool(count, 3, kind=Kind.FUDGE)
    if cursor.skip("%"):
        return Pool(count, 100)
    if letter.spaced and earlier and first is not letter:
        _check_is_no_drop(cursor, first, letter, earlier[-1])
    if not number_is_next(cursor):
        if first is letter:
            raise cursor.refusal("Say which die, as in d6 or d20.", letter)
        if faces := _LISTED_FACES.match(cursor.plain, letter.end):
            sides_edit = Edit(letter.end, letter.end, str(len(re.split("[,/]", faces[1]))))
            offers = {cursor.edited(sides_edit): "to pick one by its number"}
            cursor.doubt("Dice here have numbers for faces.", cursor.next, offers)
        return Pool(count, 6)
    token = cursor.next
    if first is not letter:
        _check_is_no_target(cursor, letter)
    sides = 100 if cursor.take().text == "00" else token.number or 0
    if sides == 66:
        return Pool(count, 6, kind=Kind.DIGITS)
    if sides == 666:
        raise cursor.refusal("Only d66 is read as digits. For three, write d66*10+d6.", token)
    if not 1 <= sides <= MAX_SIDES:
        raise cursor.refusal(
            f"There is no such die. Give it from 1 to {MAX_SIDES:,} sides, as in d6.", token
        )
    return Pool(count, sides)


def _check_is_no_drop(cursor: Cursor, count: Token, letter: Token, earlier: Pool) -> None:
    """Refuse dice that could be a drop, which Dice Maiden writes after the modifier: 4d6+2 d1."""
    sides = cursor.next.number if number_is_next(cursor) else None
    if sides is not None and sides != 1:
        spaced_throughout = count.spaced and sides in COMMON_SIDES
        if spaced_throughout or not 0 < sides < earlier.count:
            return
    last = cursor.next if sides else letter
    drop = Edit(cursor.pool_end, cursor.pool_end, f"dl{sides or 1}"), Edit(count.end, last.end, "")
    offers = {cursor.edited(*drop): "to drop"}
    if sides in COMMON_SIDES:
        offers[cursor.offer_apart(letter, letter)] = "for two rolls"
    offers[cursor.offer(count, last, f"{count.text}d{sides or 6}")] = "for more dice"
    raise cursor.unclear(
        "This d could be more dice or dice to drop.",
        letter,
        offers,
        "A drop goes before the modifier: 4d6dl1+2. For more dice, take out the space.",
    )


def _check_is_no_target(cursor: Cursor, letter: Token) -> None:
    """Refuse sides that could be a target, since Traveller's 2D is written without sides."""
    number = cursor.next
    if not number.spaced:
        sign = cursor.peek()
        if sign.text in ("+", "-") and not cursor.peek(2).text:
            target = cursor.offer(letter, sign, f"D {number.text}{sign.text}")
            raise cursor.unclear(
                f"Nothing follows the {sign.text}. Add a number, or take it out.",
                sign,
                {target: f"for a target of {number.text} on d6s"},
                "Put a space before a target, as in 2d6 8+.",
            )
    elif not letter.spaced and cursor.plain[letter.start] == "D":
        raise cursor.unclear(
            f"{cursor.quoted(number)} could be a target or the sides of the dice.",
            number,
            {
                as_target(cursor, number): "for a target",
                cursor.offer(letter, number, f"d{number.text}"): "for the sides",
            },
            "Give a target as in 2d6+1 8+, or the sides as in 2d8.",
        )
