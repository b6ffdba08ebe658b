"""The words of the notation, and the words that come too close to it to be a label."""

import re

from dice.notation.tree import Comparison, End

COMPARING: dict[str, Comparison] = {"=": "=", "<": "<", "<=": "<=", ">": ">", ">=": ">="}
_HIGH = "h hi high higher highest best better bigger biggest larger largest greatest"
_LOW = "l lo low lower lowest worst worse smaller smallest least"
ENDS: dict[str, End] = {
    **dict.fromkeys((*_HIGH.split(), "top"), "highest"),
    **dict.fromkeys((*_LOW.split(), "bottom"), "lowest"),
}
_UPWARDS = "more higher greater better bigger larger above over up upward upwards"
_DOWNWARDS = "less lower lesser fewer worse smaller below under down downward downwards"
JOINING = ("or", "and", "&")
OPEN_ENDS: dict[str, Comparison] = {
    **dict.fromkeys(_UPWARDS.split(), ">="),
    **dict.fromkeys(_DOWNWARDS.split(), "<="),
}
"""The comparison meant by the word after a number and a joining word: 5 or more, 5 and up."""
MIDDLES = ("middle", "median", "mid")
ADVANTAGES: dict[str, End] = {
    **dict.fromkeys(("adv", "advantage", "boon"), "highest"),
    **dict.fromkeys(("dis", "disadv", "disadvantage", "bane"), "lowest"),
}
DIE_LETTERS = ("d", "df")
FUNCTIONS = ("max", "min", "floor", "ceil")
SHORT_SELECTIONS = ("k", "kh", "kl", "km", "d", "dh", "dl", "ph", "pl")
KEEPING = ("keep", "keeping")
DROPPING = ("drop", "dropping", "discard")
RANKS = ("highest", "lowest", "best", "worst", "middle", "median")
SHORT_REROLLS = ("ro", "rr")
REROLLING = ("reroll", "rerolling")
SHORT_EXPLOSIONS = ("!", "!!", "e")
EXPLODING = ("explode", "explodes", "exploding")
MAIDENS_STEPS = ("ie", "ir", "t")
CLAMPING = ("mi", "min", "minimum", "ma", "max", "maximum")
COUNTING = ("cs", "count")
STEP_WORDS = (
    *(*SHORT_SELECTIONS, *KEEPING, *DROPPING, *RANKS, *SHORT_REROLLS, *REROLLING),
    *(*SHORT_EXPLOSIONS, *EXPLODING, *MAIDENS_STEPS, *CLAMPING, *COUNTING),
)
SMALL_NUMBERS = {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}

_HINTS = {
    "For advantage write d20 adv, and for disadvantage d20 dis.": (
        "adv advantage dis disadv disadvantage vantage antage avd dsi disv disavd"
    ),
    "For the best of three, write 3d20kh1.": "ea eadv",
    "Boon and bane follow 2d6, with no brackets: 2d6 boon.": ("boon bane boons banes"),
    "To keep or drop, write it straight after the dice: 4d6 keep highest 3, or 4d6 drop lowest.": (
        "keep keeps keeping kept kep drop drops dropping dropped drp discard discarding remove "
        f"ignore {_HIGH} {_LOW} k kh kl dh dl ph pl b w p"
    ),
    "For the median, write 3d6km1.": "median middle mid km",
    "To explode, put ! straight after the dice: 3d6!.": (
        "explode explodes exploding exploded ace aces acing compound compounding penetrating "
        "e ie xo openended"
    ),
    "Write 4d6ro1 to reroll 1s once, or 4d6rr1 to reroll them until they are gone.": (
        "reroll rerolls rerolling rerolled once until again r ro rr ir ra gwf"
    ),
    "For a least or greatest face, write 3d6mi2 or 3d6ma5.": "min max minimum maximum mi ma maxed",
    "To count successes, write 5d10cs>=7, and add f1 to take away the 1s.": (
        "count successes failures botch botches cs cf t f"
    ),
    "For a target, write 2d6 8+ or 1d20>=15.": "dc tn vs versus",
    "Write arithmetic with + - * and /, as in 2d6+3.": (
        "plus minus add subtract multiply multiplied divide divided half halve halved double "
        "doubled triple tripled squared percent average avg x"
    ),
    "To repeat a roll, write 3#2d6. To multiply it, write 2d6*3.": (
        "times twice thrice repeat repeated"
    ),
    "For a critical hit, write out the dice that you roll, as in 4d6+3.": "crit crits critical",
    "For a score's modifier, put its name and .mod in braces: +{Name.mod}.": "mod modifier",
    "Write dice as 2d6, d% or 4dF, joined by + or -.": "d df fudge percentile",
    "Write numbers in digits, as in 2d6+3.": (
        f"zero {' '.join(SMALL_NUMBERS)} eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety "
        "hundred thousand dozen ones twos threes fours fives sixes tens"
    ),
}
_HINT_FOR = {word: hint for hint, words in _HINTS.items() for word in words.split()}

_OFTEN_MISTYPED = (
    *("advantage", "disadvantage", "highest", "lowest", "explode", "exploding"),
    *("reroll", "minimum", "maximum", "successes"),
)
_CUT_SHORT = {word[:end]: word for word in _OFTEN_MISTYPED for end in range(4, len(word))}
_INNOCENT = frozenset(("explore", "exploring", "slowest", "successor", "towels", "mini", "success"))
_STEMS = re.compile(
    r"^(disadvantage|advantage|reroll|critical|(?:max|min)(?=imi[sz]))"
    r"|(?:(?:drop|keep)\w*|^[dk])(highest|lowest|high|low)"
)
# Letters doubled or left out: advv, advtg, diss.
_SLURRED_ADVANTAGE = re.compile(r"d+i+s+a?|(?:d+i*s*)?a+d+v+a?n?t?a?g?e?")
# These begin ordinary names, such as greater healing, but do not end them.
_LAST_WORDS = {
    **dict.fromkeys(("ad", "da"), "adv"),
    **dict.fromkeys(("greater", "lesser"), "keep"),
    **dict.fromkeys(("more", "less", "over", "under", "above", "below"), "dc"),
}


def _slips(word: str) -> set[str]:
    """A word, and each way to leave one letter out of it.

    Two words one typing slip apart always have one of these in common.
    """
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}


_MEANT = {slip: word for word in _OFTEN_MISTYPED for slip in _slips(word)}


def dice_word_hint(word: str) -> str | None:
    """How to write what a word seems to ask for; None if it has nothing to do with dice."""
    if word in _HINT_FOR:
        return _HINT_FOR[word]
    if word in _INNOCENT:
        return None
    if _SLURRED_ADVANTAGE.fullmatch(word):
        return _HINT_FOR["adv"]
    if word in _CUT_SHORT:
        return _HINT_FOR[_CUT_SHORT[word]]
    if stem := _STEMS.search(word):
        return _HINT_FOR[stem[1] or stem[2]]
    if len(word) < 5:
        return None
    slips = _slips(word) & _MEANT.keys()
    return _HINT_FOR[_MEANT[min(slips)]] if slips else None


def last_word_hint(word: str) -> str | None:
    """The hint for a word that has to do with dice only when nothing follows it, or None."""
    return _HINT_FOR[_LAST_WORDS[word]] if word in _LAST_WORDS else None
