"""Arithmetic that a player may not mean as arithmetic: 2 d20, d20+5 d8, 1d8+3x2, 1d8/1d10, 100."""

import re
from typing import NamedTuple

from dice.notation.advice.offers import Caution, Edit
from dice.notation.limits import MAX_REPEATS
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import COMPARING, DIE_LETTERS
from dice.notation.tree import Count, Drop, Keep, Node, Number, Pool, may_hold_dice, pools_of

_SIGNS = ("+", "-", "*", "x", "/")
_NUMBER = r"\d+(?!\d|\s*d(?:[\d%f]|\b))"
_DICE = r"\d*\s*d(?:[\d%f][^\s+\-*/x()\[\]<>=;,]*|\b)"
# What follows the slash in 1d8+3/19-20, 1d8/19-20/x2 and 1d12+4/x3.
_THREAT = re.compile(
    rf"\s*(?:1\d\s*-\s*(?=20\D|20$){_NUMBER}(?:[\s/]*x\s*\d)?|(?:20[\s/]*)?x\s*\d)"
)
_ROUNDING = re.compile(r"(?:floor|ceil)\s*\(\s*$")
_SIGNED = re.compile(r"[\s+-]*\d+")
_BONUS = re.compile(rf"\s*/\s*([+-]?)\s*({_NUMBER})")
_BONUSES = re.compile(f"(?:{_BONUS.pattern})+")
_OTHER_DICE = re.compile(rf"\s*({_DICE})((?:\s*[+-]\s*{_NUMBER})*)")


class Product(NamedTuple):
    """A product as far as it has been read, and its place in its sum."""

    node: Node
    start: int
    sum_start: int
    before: Node | None
    """The terms of the sum that stand before it."""

    @property
    def is_modifier(self) -> bool:
        """Whether it has no dice, and is added to something that may be dice."""
        return self.before is not None and not pools_of(self.node) and may_hold_dice(self.before)


def ask_about_lone_number(cursor: Cursor, number: Token) -> None:
    offers = {
        cursor.offer(number, number, f"{number.text}#"): f"to roll {number.text} times",
        cursor.offer(number, number, f"d{number.text}"): "to roll that die",
        cursor.offer(number, number, f"({number.text})"): "for the number alone",
    }
    cursor.doubt("There are no dice here.", number, offers)


def ask_about_spaced_count(cursor: Cursor, count: Token, letter: Token, pool: Pool) -> None:
    """Ask about dice that open a roll, and stand apart from their count: 2 d20+3.

    Dice Maiden repeats the roll. Bare dice that people add up, as in 3 d6, are plain.
    """
    goes_on = cursor.next.text in (*_SIGNS, *COMPARING) or cursor.next.number is not None
    is_pool = any(isinstance(step, Keep | Drop | Count) for step in pool.steps)
    if 1 < pool.count <= MAX_REPEATS and not is_pool and (goes_on or pool.sides in (20, 100)):
        offers = {
            cursor.edited(Edit(count.end, letter.start, "#")): f"to roll {pool.count} times",
            cursor.edited(Edit(count.end, letter.start, "")): "for one total",
        }
        cursor.doubt("This could be several rolls or one.", letter, offers)


def ask_about_spaced_modifier(cursor: Cursor, number: Token, letter: Token) -> None:
    """Ask about a number that has a sign before it, and a space and a die after it: d20+5 d8."""
    offers = {
        cursor.offer_apart(letter, letter): "for two rolls",
        cursor.edited(Edit(number.end, letter.start, "+")): "to add one die",
        cursor.edited(Edit(number.end, letter.start, "")): "for that many dice",
    }
    cursor.doubt(f"{number.text} could be a modifier or a number of dice.", letter, offers)


def ask_about_x(cursor: Cursor, left: Product, pool: Pool | None) -> None:
    """Ask about an x that comes next, if it may not just multiply `left`. `pool` is the latest."""
    x, number, after = cursor.next, cursor.peek(), cursor.peek(2)
    times = 0 if after.text in DIE_LETTERS else number.number or 0
    before = Edit(cursor.last.end, number.start, "*")
    repeated = cursor.edited(
        Edit(cursor.start, cursor.start, f"{times}#"), Edit(cursor.last.end, number.end, "")
    )
    offers = {repeated: f"to roll {times} times"} if 1 < times <= MAX_REPEATS else {}
    if left.is_modifier:
        whole = cursor.edited(Edit(left.sum_start, left.sum_start, "("), before._replace(text=")*"))
        offers = {whole: "to multiply the total"} | offers
        if not (times and isinstance(left.node, Number)):
            offers[cursor.edited(before)] = "to multiply the modifier"
        cursor.doubt("This x could be for the whole roll or only its modifier.", x, offers)
    if left.is_modifier or pool is None:
        return
    on_dice = cursor.last.end == cursor.pool_end
    # Rule books print money and damage as 3d6 x10.
    is_printed = on_dice and not pool.steps and pool.sides != 20 and times % 10 == 0
    is_set_apart = x.spaced and not number.spaced and after.text not in _SIGNS
    is_on_table = cursor.last.end == cursor.table_end
    may_repeat = is_set_apart or is_on_table or (on_dice and (pool.steps or pool.sides == 20))
    if is_printed or not (may_repeat or (on_dice and times == pool.sides)):
        offers = {}
    if on_dice and not (x.spaced or number.spaced) and times > 1:
        face = cursor.peek(3)
        if after.text in COMPARING and not after.spaced and 0 < (face.number or 0) <= pool.sides:
            step = f"!{after.text.removeprefix('=')}{face.text}"
            offers = {cursor.offer_before_keep(x, face, step): "to explode, as often as it falls"}
        elif times == pool.sides and offers:
            offers[cursor.offer_before_keep(x, number, "!")] = "to explode the dice"
        elif times == pool.sides:
            cursor.note(Caution.X_AS_EXPLOSION, *cursor.before_keep(x, number, "!"))
    if offers:
        offers[cursor.edited(before)] = "to multiply"
        cursor.doubt("Dice bots and rule books disagree on this x.", x, offers)


def ask_about_x_before_name(cursor: Cursor) -> None:
    """Ask about 2 x Sword, where the name of a roll comes next."""
    number, x = cursor.tokens[cursor.at - 2], cursor.last
    if x.text == "x" and number.number is not None and number.start == cursor.start:
        offers = repeated_or_multiplied(cursor, number, x)
        cursor.doubt("This could repeat the roll or multiply it.", x, offers)


def repeated_or_multiplied(cursor: Cursor, number: Token, after: Token) -> dict[str, str]:
    """The two readings of a first number that has an x or a bracket after it."""
    bracket = "(" * (after.text == "(")
    repeat, times = (cursor.offer(number, after, number.text + s + bracket) for s in "#*")
    return {repeat: f"to roll {number.number:,} times", times: "to multiply"}


def ask_about_slash(cursor: Cursor, left: Product) -> None:
    """Ask about a slash that comes next, if a rule book would not mean it to divide `left`."""
    slash, end, plain = cursor.next, cursor.last.end, cursor.plain.lower()
    if _ROUNDING.search(plain, 0, left.sum_start):
        return
    if threat := _THREAT.match(plain, slash.end):
        offers = {cursor.edited(Edit(end, threat.end(), "")): "for the damage"}
        cursor.doubt("A threat range or critical multiplier is not rolled.", slash, offers)
    elif dice := _OTHER_DICE.match(plain, slash.end):
        # 1d8+3/1d10+3 has two whole rolls, and 1d8/1d10+3 has one modifier for both.
        start, cut = (left.sum_start, dice.end()) if left.is_modifier else (left.start, dice.end(1))
        bracketed = f"/({cursor.typed[slice(*dice.span(1))]})"
        offers = {cursor.edited(Edit(end, cut, "")): "for the first"}
        if left.before is None and not pools_of(left.node):
            offers = {}
        offers[cursor.edited(Edit(start, dice.start(1), ""))] = "for the second"
        if left.is_modifier:
            offers[cursor.edited(Edit(end, dice.start(1), "; "))] = "for two rolls"
        offers[cursor.edited(Edit(end, dice.end(1), bracketed))] = "to divide"
        cursor.doubt("This slash could give a choice of dice or divide.", slash, offers)
    elif (
        left.is_modifier and _SIGNED.fullmatch(plain, left.start, end) and _BONUS.match(plain, end)
    ):
        cause = "This slash could separate several bonuses or divide."
        cursor.doubt(cause, slash, _bonus_offers(cursor, left))


def _bonus_offers(cursor: Cursor, left: Product) -> dict[str, str]:
    """The readings of d20+11/+6 and 1d8+3/2."""
    typed, end = cursor.typed, cursor.last.end
    found = _BONUSES.match(cursor.plain.lower(), end)
    assert found and left.before
    bonuses, offers = _BONUS.findall(found[0]), {}
    signed = any(sign for sign, _ in bonuses)
    if signed or any(pool.sides == 20 for pool in pools_of(left.before)):
        dice, rest = typed[: left.start].rstrip()[:-1].rstrip(), typed[found.end() :]
        others = (f"{dice}{sign or '+'}{number}{rest}" for sign, number in bonuses)
        offers["; ".join([typed[:end] + rest, *others])] = "for a roll with each"
    if not signed:
        whole = Edit(left.sum_start, left.sum_start, "("), Edit(end, end, ")")
        offers[cursor.edited(*whole)] = "to divide the total"
        if len(bonuses) == 1:
            part = Edit(left.start, left.start, "("), Edit(found.end(), found.end(), ")")
            offers[cursor.edited(*part)] = "to divide the modifier"
    return offers
