"""Words that roll a die again and keep the better or worse: adv, bane, bonus, penalty."""

import re
from dataclasses import replace

from dice.character.traits import is_slip
from dice.notation.advice.offers import Edit
from dice.notation.reading.tokens import Cursor, Token
from dice.notation.reading.vocabulary import ADVANTAGES
from dice.notation.tree import (
    Binary,
    Clamp,
    Comparison,
    Extreme,
    Keep,
    Kind,
    Negate,
    Node,
    Pool,
    Reroll,
    TensDice,
    with_leaves,
)

D100 = Pool(1, 100)

_TENS = re.compile(
    r"(?:, ?|\b(?:with|and) )*(?<![\w+-])(?:(?P<before>\d|an?|one|two) )?(?P<word>bonus|penalty)"
    r"(?:[ -]dic?e)?(?: ?x?(?P<after>\d)(?![\d+-]))?(?![\w-])",
    re.IGNORECASE,
)
A_D100 = re.compile(r"\b1?d ?(?:100|00|%)", re.IGNORECASE)
_WORD = re.compile(r"(?P<word>[^\W\d_]{4,})")
_MOST_TENS_DICE = 2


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
            "Write them out: 2d20kh1 keeps the higher, and 2d20kl1 the lower.",
            word,
        )
    pool = pools[at]
    if word.text in ("boon", "bane"):
        # Other games have boons and banes too, and mean other things by them.
        if pool != Pool(2, 6):
            raise cursor.refusal(
                f"{cursor.quoted(word)} works only on 2d6. Write out the dice, or if it only names "
                f"the roll, give it as the label option.",
                word,
            )
    elif pool.count > 1 or not all(isinstance(step, Reroll | Clamp) for step in pool.steps):
        die = "F" if pool.kind is Kind.FUDGE else pool.faces[-1]
        dice, kept = (2, 1) if die == 20 else (pool.count + 1, pool.count)
        more = f"{dice}d{die}"
        raise cursor.refusal(
            f"{cursor.quoted(word)} rolls one plain die twice. For these dice, "
            f"say what to roll and keep: {more}kh{kept} for high, or {more}kl{kept} for low.",
            word,
        )
    keep = Keep(end, pool.count, better=end == "highest")
    return at, replace(pool, count=pool.count + 1, steps=(*pool.steps, keep))


def judged(tree: Node, comparison: Comparison) -> Node:
    """The tree with each advantage keeping the die that is better against such a target."""
    return tree if comparison == "=" else _judged(tree, comparison[0] == ">")


def _judged(node: Node, high_is_better: bool) -> Node:
    match node:
        case Pool(steps=(*steps, Keep(better=bool(better)) as keep)):
            keep = replace(keep, which="highest" if better == high_is_better else "lowest")
            return replace(node, steps=(*steps, keep))
        case Negate(operand):
            return Negate(_judged(operand, not high_is_better))
        case Binary(operator, left, right):
            for_right = high_is_better == (operator in ("+", "*"))
            return Binary(operator, _judged(left, high_is_better), _judged(right, for_right))
        case Extreme(which, options):
            return Extreme(which, tuple(_judged(one, high_is_better) for one in options))
    return node


def swapped(tree: Node, pool: Pool, other: Node) -> Node:
    """The tree with `other` for this very pool, and not for any that equals it."""
    return with_leaves(tree, lambda leaf: other if leaf is pool else leaf)


def tens_dice_are_next(cursor: Cursor) -> bool:
    return bool(_TENS.match(cursor.plain, cursor.next.start))


def take_tens_dice(cursor: Cursor, has_target: bool) -> int:
    """Take bonus or penalty dice that plainly come next. Penalty dice count as negative."""
    if not (found := _TENS.match(cursor.plain, cursor.next.start)):
        return 0
    at = cursor.at
    cursor.skip_to(found.end())
    after = cursor.next
    begins_label = after.text.isalpha() and not tens_dice_are_next(cursor)
    if after.text in ("+", "-") or (begins_label and not has_target):
        cursor.back_to(at)
        return 0
    count = found["before"] or found["after"] or "1"
    dice = int(count) if count.isdigit() else 1 + (count.lower() == "two")
    return dice if found["word"].lower() == "bonus" else -dice


def with_tens_dice(cursor: Cursor, word: Token, bonus: int) -> Pool:
    if abs(bonus) > _MOST_TENS_DICE:
        raise cursor.refusal("A roll takes two bonus or penalty dice at most. Give fewer.", word)
    return Pool(1, 100, (TensDice("lowest" if bonus > 0 else "highest", abs(bonus)),))


def ask_about_tens_dice(cursor: Cursor, label: Edit) -> None:
    """Ask about a label that may hold bonus or penalty dice: d100+10 bonus, d100 bonus loot."""
    if found := _TENS.search(cursor.plain, label.start, label.end):
        words = cursor.typed[found.start() : found.end()].strip(", ")
    elif slip := _slipped_word(cursor, label):
        found, words = slip
    else:
        return
    offers = {}
    if die := A_D100.search(cursor.plain):
        rest = (cursor.typed[label.start : found.start()], cursor.typed[found.end() : label.end])
        other_words = " ".join("".join(rest).strip(" ,;:()").split())
        marked = label._replace(text=f" [{other_words}] " if other_words else " ")
        rolled = Edit(*die.span(), f"({die[0]} {words})")
        offers[cursor.edited(rolled, marked)] = "for the tens die"
    offers[cursor.edited(label)] = "for a label"
    place = cursor.token_from(found.start("word"))
    cause = f"{cursor.quoted(place)} could be a tens die, as in Call of Cthulhu, or a label."
    cursor.doubt(cause, place, offers)


def _slipped_word(cursor: Cursor, label: Edit) -> tuple[re.Match[str], str] | None:
    """A word of the label that is nearly "bonus" or "penalty", and which of them."""
    for found in _WORD.finditer(cursor.plain, label.start, label.end):
        for meant, plural in (("bonus", "bonuses"), ("penalty", "penalties")):
            if is_slip(found[0], meant) or found[0].lower() == plural:
                return found, meant
    return None
