"""Common mistakes that show only in the whole of a refused roll, and the roll without each."""

import re
from collections.abc import Iterator

INSTEAD = "instead"
"""The purpose of an offer that has no rival."""

_SUM = r"((?:\d+#)?\d*d[\d%]*+(?:\[[^\d\]]*\]| ?[+-] ?(?:\d*d\d+|\d+|\{[^{}]*\}|[^\W\d_]+))*+)"
_CRITICAL = re.compile(rf"{_SUM}(\D*?),? \(?crit(?:ical(?: hit)?)?\)?\b(.*)", re.IGNORECASE)
_WORDS_BEFORE_TARGET = re.compile(
    rf"{_SUM} ([^\W\d_]\D*?) ?(\d+[+-]|(?:[<>]=?|\bdc) ?\d+)", re.IGNORECASE
)
_VERSUS = re.compile(
    r"(.*?)((?: [^\W\d_]+)*?) (?:vs\.?|versus|against|tn|ac) ?(?:[ad]c ?|tn ?)?(\d+)([+-]?)(.*)",
    re.IGNORECASE,
)

# A pattern, its rewriting, and the cause. They are compiled when a roll is first refused.
_MISTAKES = (
    (
        # One or two letters are some bot's switch, which would mean another thing last.
        r"^[(\[]?([^\d()\[\]:+*/!#-]{3,})(?:[)\]:]+ ?| )((?:\d+#)?\d*d(?:[\d%f]|\b).*)",
        r"\2 \1",
        "Words that change the roll go after the dice.",
    ),
    (
        r"(?<![a-z])[(\[] ?([a-z]{2}[^()\[\]+*/-]*|[a-z ]*\d+[+-]) ?[)\]]",
        r" \1 ",
        "Words that change the roll, and a target, take no brackets.",
    ),
    (
        r"^([^d]*d[\d%]+)((?: ?[+-] ?\d+)+)(?: ?((?:k[hl]?|d[hl]|r[or]|mi|ma)\d+|!$)"
        r"|( (?:keep|drop)(?: the)?(?: highest| lowest)?(?: \d+\b(?![+-]))?))",
        r"\1\3\4\2",
        "What changes the dice goes before the modifier.",
    ),
    (
        r"^(.*[\d%}])((?: [^\W\d_]+)+?) ((?:with )?(?:adv|dis)(?:adv)?(?:antage)?)$",
        r"\1 \3\2",
        "Advantage goes before the label.",
    ),
    (rf"^{_SUM}(\D*?),? hal(?:f|ved)\b", r"(\1)/2\2", "Half is written as a division."),
    (
        r"(?<=\d) ?[(\[] ?(?:1\d ?[-–] ?20(?:[ /,]*[x×] ?\d)?|[x×] ?\d) ?[)\]]",
        "",
        "A threat range or critical multiplier is not rolled.",
    ),
    (r"^(.*\S) (\d+) ?times\b", r"\2#\1", "Repeats come first, with a #."),
    (r" ?\bdm ?(?=[+-])|(?<=[+-]) ?dm ?(?=\d)", "", "A modifier is only its sign and number."),
    (r" (\{[^{}]*\})\+$", r">=\1", "A target from a sheet needs <= or >= before it."),
    (r" (\{[^{}]*\})-$", r"<=\1", "A target from a sheet needs <= or >= before it."),
    (r"(d100|d%) (\d+) ?%", r"\1<=\2", "A chance in a hundred is a target to roll under."),
    (r"([<=>] ?\d+) ?%", r"\1", "A target takes no % sign."),
    (r"- ?([lh])(\d+)", r"-\2\1", "The number of dice to drop comes before the letter."),
    (r"(?<=\d)dd\b", "Dx10", "Traveller's destructive dice are written as a product."),
    (r"(?<=\d) (?=000\b)", "", "There is a space between two numbers."),
    (
        r"\b(reroll\w*(?: once)?(?: on)?) 1s? ?(?:and|or|&|,) ?2s?\b",
        r"\1 2 or less",
        "Faces to reroll are one number or a range, not a list.",
    ),
    (r"([+-] ?\d+) ?! ?(?=[a-z]{2})", r"\1 ", "A label needs no ! before it."),
    (r"/\* ?([^*]+?) ?\*/$", r" \1", "A label needs no marks round it."),
    (r"(?<=[a-z]{3})!+$", "", "Only the label option can hold a !."),
)


def rewrites_of(typed: str) -> Iterator[tuple[str, dict[str, str]]]:
    """For each mistake that the text shows, the cause, and each rewriting with its purpose."""
    if (found := _CRITICAL.fullmatch(typed)) and "d20" not in found[1].lower():
        roll, label = found[1], found[2] + found[3]
        doubled = re.sub(r"(?i)\b(\d*)(d\d*)\b", lambda it: f"{2 * int(it[1] or 1)}{it[2]}", roll)
        repeats, mark, dice = roll.rpartition("#")
        twice = f"{repeats}{mark}({dice})*2"
        offers = {doubled + label: "to double the dice", twice + label: "to double the total"}
        yield "Games differ on a critical hit.", offers
    if found := _VERSUS.fullmatch(typed):
        roll, label, number, end, rest = found.groups()
        purposes = {"+": f"for {number} or more", "-": f"for {number} or less"}
        offers = {f"{roll} {number}{it}{label}{rest}": purposes[it] for it in end or purposes}
        yield "Is the target to be met or rolled under?", offers
    if found := _WORDS_BEFORE_TARGET.fullmatch(typed):
        roll, words, target = found.groups()
        offers = {
            f"{roll}+{words} {target}": "to add it",
            f"{roll} {target} [{words}]": "for a label",
        }
        yield "A target follows the roll, with no words between.", offers
    for pattern, rewriting, cause in _MISTAKES:
        rewritten = " ".join(re.sub(pattern, rewriting, typed, flags=re.IGNORECASE).split())
        if rewritten != typed:
            yield cause, {rewritten: INSTEAD}
