"""Words beside a roll. They are a label only if they could not have been meant to change it."""

import re
import unicodedata

from dice.errors import Refusal
from dice.notation.advice.offers import Edit, Unclear
from dice.notation.advice.other_rollers import other_rollers_refusal
from dice.notation.reading.targets import INITIALS, as_target, function_is_next, initials_are_next
from dice.notation.reading.tokens import INVISIBLE, Cursor, excerpt
from dice.notation.reading.vocabulary import JOINING, OPEN_ENDS, dice_word_hint, last_word_hint
from dice.wording import quote, shortened

_AS_LABEL = "If it is only a name for the roll, give it as the label option."
# A hyphen, an apostrophe or a slash inside a word is spelling: off-hand, I'd, hide/seek.
_PIECE = re.compile(INITIALS.pattern + r"|[^\W\d_](?:[^\W\d_]|\0|[-'’/](?=[^\W\d_]))*|\d+|[^\s\0]")
_DICE = re.compile(r"(?<=[^\W\d_] )\d*d\d", re.IGNORECASE)
_OPERATORS = frozenset("+-*/<>=!%^#{}‼")
_NOTE = re.compile(r"\[([^\[\]\d{]+)\]")
_OPEN_END = re.compile(rf"(?:\b(?:or|and)|&)[\s\0-]*(?:{'|'.join(OPEN_ENDS)})\b", re.IGNORECASE)
# One or two letters are some bot's switch.
_FIRST = re.compile(
    r"(?:[(\[] ?)?([^\W\d_](?:[^\W\d_]|[ .'’]|-(?! )){2,}?)(?: ?[)\]:]+ *| +)"
    r"(?=[(\d#]*d(?:[\d%f]|\b))",
    re.IGNORECASE,
)
_GRIP = re.compile(r"(?:one|two)-(?:hand(?:ed|er)?|weapon)")
_OPENERS = frozenset("#,;:(\"'“‘„«@")


def take_first_label(cursor: Cursor) -> str:
    """Take any words that stand before the dice and can only be a label: (Attack) 1d20+5."""
    found = _FIRST.match(cursor.plain, cursor.next.start)
    if not found or function_is_next(cursor) or found[1].lower().split()[-1] in (*JOINING, "then"):
        return ""
    try:
        label = _checked(cursor, *found.span(1))
    except Refusal:
        return ""
    cursor.skip_to(found.end())
    return label


def marked_label(cursor: Cursor, start: int, end: int) -> Edit:
    """The edit that puts a label in square brackets, where it is a label and nothing else."""
    words = cursor.typed[start:end].strip(" ,;:").removeprefix("(").removesuffix(")")
    return Edit(len(cursor.typed[:start].rstrip()), end, f" [{words}] ")


def take_note(cursor: Cursor) -> str | None:
    """Take the words in square brackets, as in 1d8[fire]+2, if they come next."""
    note = _NOTE.match(cursor.plain, cursor.next.start)
    if not note:
        return None
    label = _checked(cursor, *note.span(1))
    cursor.skip_to(note.end())
    return label


def take_label(cursor: Cursor) -> str:
    """Take all that is left of the input as the label, or refuse if it cannot be one."""
    first = cursor.next
    if not first.text:
        return ""
    pictured = unicodedata.category(first.text[0]) == "So"
    opened = (first.text in _OPENERS or first.text == "//") and cursor.peek().number is None
    worded = (first.spaced and first.text[0].isalpha()) or initials_are_next(cursor)
    if not (opened or pictured or worded) or _another_roll_is_next(cursor):
        raise unreadable(cursor)
    # After a space these are words, unless a number shows them to be a step: 6d10 tl4.
    is_step = worded and cursor.peek().number is not None and not cursor.peek().spaced
    if is_step and (foreign := other_rollers_refusal(cursor)):
        raise foreign
    start = first.end if first.text in ("#", ",", ";", ":", "//") else first.start
    label = _checked(cursor, start, len(cursor.plain))
    # A lone letter is some other bot's switch.
    letters = [c for c in label if c.isalpha() or unicodedata.category(c) == "So"]
    if not letters or (len(letters) == 1 and letters[0].isascii()):
        raise unreadable(cursor)
    ends_in_initials = any(found.end() == len(label) for found in INITIALS.finditer(label))
    return label + cursor.full_stop * ends_in_initials


def unreadable(cursor: Cursor) -> Refusal:
    """The refusal that says why the next token has no place where it stands."""
    token, last = cursor.next, cursor.last
    text, shown = token.text, cursor.quoted(token)
    digits_follow = cursor.peek().number is not None and not cursor.peek().spaced
    if foreign := other_rollers_refusal(cursor):
        return foreign
    if text == "[" and cursor.peek().number is not None and cursor.peek(2).text == "]":
        return _bracketed_number(cursor)
    if text == "[" and cursor.at:
        message = f"Square brackets after a roll hold a label, with no number in it. {_AS_LABEL}"
    elif text in (")", "]"):
        message = f"{shown} closes a bracket that was never opened. Remove it."
    elif _another_roll_is_next(cursor) and not cursor.is_thousands_comma(cursor.at):
        before = [earlier.text for earlier in cursor.tokens[: cursor.at]]
        if text.isalpha() and before.count("(") == before.count(")"):
            return cursor.unclear(
                f"{cursor.quoted(token)} could join two rolls or one sum.",
                token,
                {
                    cursor.offer_apart(token, cursor.peek()): "for two rolls",
                    cursor.offer(token, token, "+"): "for one total",
                },
                "Put ; between several rolls, or join the dice with + for one total.",
            )
        message = (
            "For the highest or lowest of unlike dice, write max(d8, d6) or min(d8, d6)."
            if before.count("(") > before.count(")")
            else "Only one roll is read here. Join the dice with + for one total."
            if text in ",;"
            else "Put ; between several rolls, or join the dice with + for one total."
        )
    elif text in (".", ",") and digits_follow and last.number is not None:
        message = (
            "Only whole numbers are read, with no point or comma in them. "
            "Write 1000 for 1,000, and *3/2 for *1.5."
        )
    elif text == "|" and last.text.isalpha():
        name = shortened(cursor.typed[last.start : last.end], 40)
        message = f"A name with a default goes in braces, as in {{{name}|0}}."
    elif text in ("d", "df") and last.text[-1:] in (")", "}"):
        message = "The number of dice is a plain number. Roll or look it up first, then write it."
    elif token.number is not None or text in ("(", "d", "df") or text[0] == "{":
        return _missing_sign(cursor)
    elif text in ("w", "k", "к", "д", "t") and digits_follow and cursor.at <= 1:
        return _other_letter(cursor)
    elif text == "p" and last.text[:1] == "!":
        message = "Penetrating dice are not read here. For ordinary exploding dice, take out the p."
    elif text in ("!", "!!") and cursor.at:
        message = "Only dice explode. Put ! straight after them, as in 1d6!+2."
    elif hint := dice_word_hint(text):
        message = f"{shown} cannot be read here. {hint}"
    else:
        message = f"{shown} is not dice notation. Write something like 2d6+3 or 4d6 drop lowest."
    return cursor.refusal(message, token)


def _another_roll_is_next(cursor: Cursor) -> bool:
    return (
        cursor.next.text in (",", ";", "and", "then")
        and cursor.peek(1 + (cursor.peek().number is not None)).text in ("d", "df")
        and any(token.text in ("d", "df") for token in cursor.tokens[: cursor.at])
    )


def _other_letter(cursor: Cursor) -> Refusal:
    """The refusal of dice as other languages write them: 3w6, 3k6."""
    token, kept = cursor.next, cursor.peek()
    offers = {re.sub(rf"(?i)\b(\d*){token.text}(?=\d)", r"\1d", cursor.typed): "instead"}
    if token.text == "k" and cursor.at and (kept.number or 0) <= (cursor.last.number or 0):
        offers = dict.fromkeys(offers, "for the sides")
        offers[cursor.offer(token, token, "d10!!k")] = "to roll and keep, as in L5R"
    return cursor.unclear("Dice are written with a d.", token, offers, "Use one, as in 2d6.")


def _bracketed_number(cursor: Cursor) -> Refusal:
    opener, number, closer = cursor.next, cursor.peek(), cursor.peek(2)
    return cursor.unclear(
        "Square brackets after a roll hold a label, and a label holds no number.",
        opener,
        {
            f"{number.text}#{cursor.offer(opener, closer, '')}": f"to roll {number.text} times",
            cursor.offer(opener, closer, f"+{number.text}"): "to add it",
        },
        "Repeat as in 6#4d6k3, or give the number in the label option.",
    )


def _missing_sign(cursor: Cursor) -> Refusal:
    token = cursor.next
    offers = {cursor.offer(token, token, "+" + cursor.typed[token.start : token.end]): "to add it"}
    if token.number is not None and cursor.peek().text not in ("d", "df"):
        if cursor.last.text in ("100", "%"):
            offers[cursor.offer(token, token, f"{token.text}-")] = "to roll under it"
        offers[as_target(cursor, token)] = "for a target"
    elif token.text in ("d", "df") or token.number is not None:
        offers[cursor.offer_apart(token, token)] = "for two rolls"
    elif token.text == "(":
        offers[cursor.offer(token, token, "*(")] = "to multiply"
    return cursor.unclear(
        f"A sign is missing before {cursor.quoted(token)}.",
        token,
        offers,
        "Join the parts with + or -, and put any target last, as in 2d6+1 8+.",
    )


def _checked(cursor: Cursor, start: int, end: int) -> str:
    if phrase := _OPEN_END.search(cursor.plain[start:end]):
        place = start + phrase.start()
        raise cursor.refusal(
            f"{quote(cursor.typed[place : start + phrase.end()].strip())} cannot be read here. "
            f"A range follows its number, as in d20 10 or more. {_AS_LABEL}",
            place,
        )
    pieces = list(_PIECE.finditer(cursor.plain, start, end))
    for piece in pieces:
        text = piece[0].replace(INVISIBLE, "").lower()
        if piece is not pieces[0] and _DICE.match(cursor.plain, piece.start()):
            after = cursor.typed[piece.start() :]
            raise Unclear(
                "There are dice among the words after the roll.",
                excerpt(cursor.typed, piece.start()),
                {f"{cursor.typed[: piece.start()].rstrip()}; {after}": "for two rolls"},
                f"Put all of the roll first. {_AS_LABEL}",
            )
        # With words on both sides, it names what is resisted: save vs magic.
        is_inside = piece is not pieces[0] and piece is not pieces[-1]
        if is_inside and text in ("vs", "versus"):
            continue
        if fault := _fault(text, is_last=piece is pieces[-1]):
            shown = quote(cursor.typed[piece.start() : piece.end()])
            raise cursor.refusal(f"{shown} {fault} {_AS_LABEL}", piece.start())
    if pieces and pieces[0][0].lower() in JOINING:
        raise cursor.refusal(
            f"{quote(pieces[0][0])} carries the roll on, but what follows cannot be read. "
            f"Take it out. {_AS_LABEL}",
            pieces[0].start(),
        )
    return " ".join(cursor.typed[start:end].split())


def _fault(piece: str, is_last: bool) -> str | None:
    # Ideographs for numbers are letters too, and are part of many ordinary words.
    if not piece.isalpha() and any(c.isnumeric() and not c.isalpha() for c in piece):
        return "is a number among the words after the roll. Put all of the roll first."
    if piece in _OPERATORS or unicodedata.category(piece[0]) == "Sm":
        return "is an operator among the words after the roll. Put all of the roll first."
    if INITIALS.fullmatch(piece) or _GRIP.fullmatch(piece):
        return None
    if not piece.isprintable():
        return "is not a character that can be shown. Remove it."
    hint = last_word_hint(piece) if is_last else None
    parts = piece.replace("/", "-").split("-")
    for word in {piece.replace("-", ""): None, **dict.fromkeys(parts)}:
        if not hint and (len(word) > 1 or len(parts) == 1):
            hint = dice_word_hint(word)
    return f"looks like part of the roll, but cannot be read here. {hint}" if hint else None
