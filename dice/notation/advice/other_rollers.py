"""Other rollers' syntax that is not read here. A refusal says what it does there."""

import re

from dice.errors import Refusal
from dice.notation.advice.offers import OtherRollers
from dice.notation.reading.tokens import Cursor, excerpt
from dice.notation.reading.vocabulary import COMPARING

_BY_HAND = "Roll without it, and read that off the dice."
_ONLY_DICE = "Write only the dice, as in 2d6+3."
_SCORES = re.compile(r"\s*[/!]?(?:r(?:oll)? ?)?(?:(?:dnd ?)?stats|randchar)\s*", re.IGNORECASE)
_GAMES = {
    "dh": "Dark Heresy",
    "wng": "Wrath & Glory",
    "cod": "Chronicles of Darkness",
    "wod": "World of Darkness",
    "sr": "Shadowrun",
    "ex": "Exalted",
    "ed": "Earthdawn",
    "age": "AGE",
    **dict.fromkeys(("hsn", "hsk", "hsh"), "Hero System"),
}
_SWITCHES = {"s": "shortens the answer", "nr": "hides the dice", "ul": "leaves the dice unsorted"}
_SORTS = ("s", "sa", "sd")
# Dice Maiden's and Avrae's short forms that have a spelling here.
_RESPELLED = {
    "rg": ("ro>=", "to reroll that or more once"),
    "irg": ("rr>=", "to reroll that or more until it is gone"),
    "tl": ("cs<=", "to count the dice that show that or less"),
}
_UNREAD = {
    word: told
    for words, told in (
        ("u uo", f"rerolls dice that match in other rollers, but not here. {_BY_HAND}"),
        ("m mt", f"finds dice that match in Roll20, but not here. {_BY_HAND}"),
        ("even odd", f"counts even or odd dice in Foundry, but not here. {_BY_HAND}"),
        ("ms", "gives the margin in Foundry. Here any target does, as in 3d6 10+."),
        ("sf df", "takes failures away in Foundry. Here that is f, as in 5d10cs>=7f1."),
        ("cf", "marks or counts failures in other rollers. To count them, write 5d10cs<=2."),
        ("b", "counts botches in Dice Maiden. To take them from successes, write 5d10cs>=7f1."),
        ("ds", f"counts a success twice in Dice Maiden, but not here. {_BY_HAND}"),
        ("ra", "rolls one die more in Avrae. To roll one more for each such die, write 4d6!o1."),
        ("p", "drops dice by value in Avrae. Here they drop by rank, as in 4d6dl1."),
        ("rol roh rrl rrh", "rerolls by rank in Avrae. Here it is by value, as in 4d6ro1."),
        ("^", "raises to a power in other rollers. Here there are only + - * and /."),
        ("%", "gives a remainder in other rollers. Here there are only + - * and /."),
    )
    for word in words.split()
}
_FUNCTIONS = {
    "round": "Division rounds down here. To round up, write ceil(1d6/2).",
    **dict.fromkeys(("abs", "sqrt", "pow"), "The functions here are max, min, floor and ceil."),
}


def advised(refusal: Refusal, text: str) -> Refusal:
    """The refusal, with where to roll a character if the text is another bot's word for that."""
    if not _SCORES.fullmatch(text):
        return refusal
    advice = "To roll a character, use /game roll."
    return Refusal(str(refusal), refusal.excerpt, advice=advice)


def check_opening(cursor: Cursor) -> None:
    """Refuse another bot's switch or alias before the dice."""
    if _SCORES.fullmatch(cursor.typed):
        cause = "That is another bot's command for rolling a character."
        raise _refusal(cursor, cause, {"6#4d6k3": "for six bare totals"})
    first, after = cursor.next, cursor.peek()
    word = after if first.number is not None and not after.spaced else first
    dice_follow = after.spaced and (after.number is not None or after.text in ("d", "df"))
    if game := _GAMES.get(word.text):
        cause = f"{cursor.quoted(word)} stands for the dice of {game} in Dice Maiden, but not here."
        raise _refusal(cursor, cause, {}, "Write them out, as in 4d10 or 6d6cs>=5.")
    if first.text == "p" and dice_follow:
        cause = f"{cursor.quoted(first)} asks for a private roll in Dice Maiden."
        raise _refusal(cursor, cause, {}, "Here the visibility option of /roll does that.")
    if first.text in _SWITCHES and dice_follow:
        cause = f"{cursor.quoted(first)} {_SWITCHES[first.text]} in Dice Maiden, but not here."
        raise _refusal(cursor, cause, {cursor.offer(first, first, ""): "for the same total"})


def other_rollers_refusal(cursor: Cursor) -> OtherRollers | None:
    """The refusal for the next token, if another roller reads it there."""
    token, after = cursor.next, cursor.peek()
    text, shown = token.text, cursor.quoted(token)
    if text in _FUNCTIONS and after.text == "(":
        return _refusal(cursor, f"{shown} is not read here.", {}, _FUNCTIONS[text])
    if text in ("@", "?"):
        if after.start > token.end or not (after.text.isalpha() or after.text[:1] == "{"):
            return None
        cause = f"{shown} brings in a value in Roll20 or Foundry."
        return _refusal(
            cursor,
            cause,
            {},
            "Here a name from your sheet goes in braces: d20+{Name} or d20+{Name.mod}.",
        )
    if cursor.last.end != cursor.pool_end:
        return None
    if text in _SORTS and after.number is None:
        cause = f"{shown} sorts the dice in other rollers. Here they are shown as they fell."
        offers = {cursor.offer(token, token, ""): "for the same total"}
        return _refusal(cursor, cause, offers, "Take it out.")
    if text == "xo":
        cause = f"{shown} explodes once in Foundry, and here that is !o."
        offers = {explosion_offer(cursor, cursor.at, "!o"): "to explode once"}
        return _refusal(cursor, cause, offers, "Put it straight after the dice, as in 6d10!o.")
    if text in _RESPELLED and after.number is not None:
        code, purpose = _RESPELLED[text]
        respell = cursor.offer if text == "tl" else cursor.offer_before_keep
        offers = {respell(token, after, code + after.text): purpose}
        cause = f"{shown} is Dice Maiden's spelling."
        return _refusal(cursor, cause, offers, f"Here it is {code}, as in 6d10{code}8.")
    penetrates = text == "p" and cursor.last.text[:1] == "!"
    if text in _UNREAD and not penetrates and not (text == "df" and after.number is None):
        cause, step = _UNREAD[text].split(". ", 1)
        return _refusal(cursor, f"{shown} {cause}.", {}, step)
    return None


def explosion_offer(cursor: Cursor, at: int, code: str) -> str:
    """The input with `code` for Foundry's x or xo at this token, on the faces that follow it."""
    word, sign, number = (cursor.peek(at - cursor.at + step) for step in range(3))
    if not sign.spaced and sign.number is not None:
        return cursor.offer_before_keep(word, sign, code + sign.text)
    if sign.text in COMPARING and number.number is not None and not sign.spaced:
        faces = sign.text.removeprefix("=") + number.text
        return cursor.offer_before_keep(word, number, code + faces)
    return cursor.offer_before_keep(word, word, code)


def _refusal(
    cursor: Cursor, cause: str, offers: dict[str, str], otherwise: str = _ONLY_DICE
) -> OtherRollers:
    return OtherRollers(cause, excerpt(cursor.typed, cursor.next.start), offers, otherwise)
