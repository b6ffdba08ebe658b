"""Reading one term of dice, and giving advantage to the right one."""

from dataclasses import replace

from dice.notation.characters import Cursor, Token
from dice.notation.limits import MAX_DICE, MAX_SIDES, pool_fault
from dice.notation.lookahead import number_is_next, target_is_next
from dice.notation.steps import take_step
from dice.notation.tree import Clamp, Count, Keep, Kind, Pool, Reroll, Step
from dice.notation.vocabulary import ADVANTAGES

DIE_LETTERS = ("d", "df")


def take_pool(cursor: Cursor) -> Pool:
    pool = _take_dice(cursor)
    steps: list[Step] = []
    places: list[Token] = []
    while True:
        place = cursor.next
        if not (step := take_step(cursor, pool)):
            break
        # Counting can only come last, so it may be written anywhere: 6d10 t7 ie10.
        at = len(steps) - bool(steps and isinstance(steps[-1], Count))
        steps.insert(at, step)
        places.insert(at, place)
    if steps:
        pool = Pool(pool.count, pool.sides, tuple(steps), pool.kind)
        if fault := pool_fault(pool):
            raise cursor.refusal(fault[1], places[fault[0]])
    return pool


def _take_dice(cursor: Cursor) -> Pool:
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
    if not number_is_next(cursor):
        if first is letter:
            raise cursor.refusal("Say which die, as in d6 or d20.", letter)
        return Pool(count, 6)
    token = cursor.next
    if first is not letter and target_is_next(cursor) and not cursor.peek(2).text:
        sign = cursor.peek()
        raise cursor.refusal(
            f"Nothing follows the {sign.text}. Add a number, or for a target of {token.text} "
            f"on d6s write {cursor.offer(letter, sign, f'D {token.text}{sign.text}')}.",
            sign,
        )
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


def with_advantage(cursor: Cursor, word: Token, pools: list[Pool], read: int) -> tuple[int, Pool]:
    """Which of the pools the word is about, and what it makes of it.

    `read` pools stand before the word. It goes to the only d20, as in d20+d4 adv, or else
    to the only dice there are.
    """
    end = ADVANTAGES[word.text]
    twenties = [at for at, pool in enumerate(pools) if pool.sides == 20]
    candidates = twenties or range(len(pools))
    at = candidates[0] if len(candidates) == 1 else None
    if at is None or 0 < read <= at:
        raise cursor.refusal(
            f"It is not clear which dice {cursor.quoted(word)} is for. "
            f"Write them out, as in 2d20k{end[0]}1.",
            word,
        )
    pool = pools[at]
    if word.text in ("boon", "bane"):
        # Other games have boons and banes too, and mean other things by them.
        if pool != Pool(2, 6):
            raise cursor.refusal(
                f"{cursor.quoted(word)} is read only on 2d6, as in Traveller. Write out the dice, "
                "or if it is a name for the roll, give it as the label option.",
                word,
            )
    elif pool.count > 1 or not all(isinstance(step, Reroll | Clamp) for step in pool.steps):
        die = "F" if pool.kind is Kind.FUDGE else pool.faces[-1]
        dice, kept = (2, 1) if die == 20 else (pool.count + 1, pool.count)
        raise cursor.refusal(
            f"{cursor.quoted(word)} rolls one plain die twice. For these dice, "
            f"say what to roll and keep, as in {dice}d{die}k{end[0]}{kept}.",
            word,
        )
    return at, replace(pool, count=pool.count + 1, steps=(*pool.steps, Keep(end, pool.count)))
