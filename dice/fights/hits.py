"""Where a hit lands on a character, and dealing it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from dice.character.changes import TypedChange
from dice.character.setting.amounts import DAMAGE, HEALING
from dice.character.setting.applying import Applier
from dice.character.setting.lines import Line
from dice.character.sheet_names import SheetNames
from dice.character.traits import ARMOUR, TEMP_HP, Tracker, amount_left, is_hit_points
from dice.ruleset_parts import Landing, Play
from dice.wording import quote

Left = dict[str, Tracker | int]
"""What a character has left of some things, by name."""

TEMPORARY = re.compile(r"(?:temp(?:orary)?\.? ?|t(?=hp))(?:hp|hit ?points)?", re.IGNORECASE)

_LOSS = re.compile(r"\b(?:loss|lost|drain(?:ed)?)\b", re.IGNORECASE)
_FILLER = re.compile(r"^(?:(?:points?|pts?|of|to|from|on)\b ?)+", re.IGNORECASE)
# 2 (mail), Cloth (5) or Cloth +5, but not Cloth TL10.
_RATING = re.compile(r"^\+?(\d{1,3})(?![\w%/])|\(\+?(\d{1,3})\)|\+(\d{1,3})\b")


def left_of(names: SheetNames, wanted: Iterable[str]) -> Left:
    """Those of these names that are numbers or trackers on the character."""
    meanings = filter(None, map(names.stored, wanted))
    return {one.name: one.value for one in meanings if isinstance(one.value, Tracker | int)}


def struck(names: SheetNames) -> Left:
    """What a hit on the character lands on, in order. Empty if it has none of them."""
    return _behind_temp_hp(names, left_of(names, names.ruleset.play.hit_lands_on(names.sheet)))


def landing(names: SheetNames, game: Play, heals: bool, words: str) -> Landing | None:
    """Where the words after an amount send it, or None if they name no pool or kind of damage.

    `game` is the character's own, or for a monster of no game, its campaign's.
    """
    word = _FILLER.sub("", (HEALING if heals else DAMAGE).sub("", words).strip(" -."))
    # A name may hold such a word itself: Healing Surges.
    if named := left_of(names, [words] * bool(word)):
        word = next(iter(named))
    if kind := _of_kind(names, game, heals, word):
        return kind if word else Landing(kind.names, meets_armour=game.fight.armour and not heals)
    named = named or left_of(names, [word])
    return Landing(tuple(named)) if named else None


def kind_in(names: SheetNames, game: Play, heals: bool, label: str) -> Landing | None:
    """Where the kind of damage lands that a label names anywhere, as "M.D. per blast" does."""
    words = re.findall(r"(?i)\b(?!mega\b(?![- ]damage))[^\W\d][\w.]*", label)
    return _of_kind(names, game, heals, *words)


def pool_in(label: str, known: Sequence[SheetNames]) -> str:
    """The tracker or score that a label may be about, as "SAN loss" is, if any of these has it."""
    for part in label.split(", ")[-3:]:
        if TEMPORARY.fullmatch(part):
            return TEMP_HP
        word = _FILLER.sub("", _LOSS.sub("", DAMAGE.sub("", HEALING.sub("", part))).strip(" -."))
        for names in known if word else ():
            for name, value in left_of(names, [word]).items():
                if isinstance(value, Tracker):
                    return name
    return ""


def _of_kind(names: SheetNames, game: Play, heals: bool, *words: str) -> Landing | None:
    """Where the first of these words that is a kind of damage lands."""
    own = names.ruleset.play
    held = () if game is own else tuple(struck(names))
    for word in words:
        kind = own.landing(names.sheet, word, heals)
        if kind := kind or (None if game is own else game.on_monster(held, word, heals)):
            return kind
    return None


def deal(applier: Applier, where: Landing, amount: int, heals: bool) -> None:
    """Deal damage or heal. The character has at least one of the names that it lands on."""
    names = applier.names()
    left = left_of(names, where.names)
    first = next(iter(left))
    amount, armour = _past_armour(names, amount) if where.meets_armour else (amount, "")
    left = left if heals else _behind_temp_hp(names, left)
    for name, share in [*_shares(left, amount * where.times, heals)] or [(first, 0)]:
        applier.make(TypedChange(name, "now", "+" if heals else "-", str(share)))
    applier.lines += map(Line, filter(None, (armour, where.remark)))


def _past_armour(names: SheetNames, amount: int) -> tuple[int, str]:
    """What gets past the character's Armour, and a word on that."""
    armour = names.meaning(ARMOUR)
    rating = armour.value if armour else None
    if isinstance(rating, str):
        if not (found := _RATING.search(rating)):
            return amount, f"{ARMOUR} {quote(rating)} is no number, so it stops nothing."
        rating = int("".join(found.groups("")))
    if not isinstance(rating, int | Tracker) or (stopped := min(amount_left(rating), amount)) <= 0:
        return amount, ""
    return amount - stopped, f"{ARMOUR} stops {stopped:,} of {amount:,}."


def _behind_temp_hp(names: SheetNames, left: Left) -> Left:
    """What a hit lands on, with any Temp HP that are left put first if it ends on hit points."""
    if not any(map(is_hit_points, left)):
        return left
    temp = left_of(names, [TEMP_HP])
    return {name: value for name, value in temp.items() if amount_left(value) > 0} | left


def _shares(left: Left, amount: int, heals: bool) -> Iterator[tuple[str, int]]:
    """How much of an amount goes to each name. Healing begins where damage ends."""
    names = list(left)[::-1] if heals else list(left)
    for name in names:
        value = left[name]
        if heals:
            room = value.maximum - value.now if isinstance(value, Tracker) else amount
        else:
            room = amount if name == names[-1] else amount_left(value)
        if (share := min(amount, room)) > 0:
            amount -= share
            yield name, share
