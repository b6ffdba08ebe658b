"""What stands around the scores: a name, traits, and words that are not read."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from dice.character.scores import Pasted, PastedTrait
from dice.ruleset_parts import Formats
from dice.wording import LINK

_LONGEST_PIECE = 250
_PIECE = re.compile(
    r"(?:\([^()\n]*\)|(?<=\d),(?=\d{3}\b)"
    r"|(?! Age:? ?\d|(?<=Age \d\d) | CR \d|(?<=[\d)])\. )[^,;|·•\t\n])+"
)
_HEADING = re.compile(
    r"(?:^(?:skills|attributes|characteristics|abilities|ability scores|scores|stats)\b\W*"
    r"|\W*\b(?:attributes|characteristics|abilities|ability scores|scores|stats|UPP)$"
    r"|^(?:(?:ability|attribute|stat|score|mod|modifier|bonus|dm|save)s?\b ?)+$)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"(?P<name>THAC0|[^\W\d](?:[^\W\d]|[ .'’/&-]|\([^\d()]*\))*?)(?P<gap> ?[:=] ?| [-–] |[-–‑]| )"
    r"(?P<value>[-+−–]?\d+(?:,\d{3})*(?: ?/ ?\d+)?%?)\.?(?: |$)"
)
_LABELLED = re.compile(r"([^\W\d][^:=]{0,29}?) ?[:=] ?(.+)")
_REMARK = re.compile(r"(?:\([^()]*\)|\[[^\[\]]*\])\.?")
_SENTENCE = re.compile(r"[a-z]{3}\. [A-Z]|\b[a-z]+ [a-z]+ [a-z]+\b")


def blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """The text with line breaks in place of some parts, so that all else stays where it is."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = "\n" * (end - start)
    return "".join(letters)


def with_name_and_traits(text: str, found: Pasted, opens: bool, formats: Formats) -> Pasted:
    """Sort all that is not a score, so that no word is dropped without notice.

    The text `opens` with words if any stood before the scores. Those may be a name.
    """
    name, extras, unread = None, list(found.extras), list[str]()
    unlabelled = formats.unlabelled_traits
    text_ends, unread_ends, is_labelled = None, None, False
    for count, (start, end, piece) in enumerate(_pieces(text, unlabelled)):
        goes_on, text_ends = _joint(text, text_ends, start), None
        runs_on, unread_ends = _joint(text, unread_ends, start), None
        known = (n for n, shape in unlabelled.items() if re.fullmatch(shape, piece, re.IGNORECASE))
        numbered, remark = _numbered(piece, formats.hyphen_gives_level)
        if len(piece) > _LONGEST_PIECE or LINK.search(piece.partition(" ")[0]):
            unread.append(piece)
        elif trait := next(known, None):
            extras.append(PastedTrait(trait, piece, piece))
        elif numbered:
            extras += numbered
            unread += [f"{numbered[-1].name}: {remark}"] * bool(remark)
        elif (labelled := _LABELLED.fullmatch(piece)) and not _SENTENCE.search(labelled[1]):
            if labelled[1].lower() in ("name", "character name") and not is_labelled:
                unread[:0] = filter(None, [name])
                name, is_labelled = labelled[2], True
            else:
                # Two bonuses, such as +1/+4, are no tracker.
                value = re.sub(r"^\S*/[-+]\d+$", r'"\g<0>"', labelled[2])
                extras.append(PastedTrait(labelled[1], value, piece))
                text_ends = end
        elif goes_on:
            last, more, text_ends = extras.pop(), goes_on + piece, end
            extras.append(replace(last, value=last.value + more, typed=last.typed + more))
        elif not count and opens and re.fullmatch(r"\D+", piece):
            name = piece
        else:
            unread.append(unread.pop() + runs_on + piece if runs_on else piece)
            unread_ends = end
    return replace(found, name=name, extras=extras, unread=unread)


def _joint(text: str, end: int | None, start: int) -> str:
    """The comma or semicolon between two pieces of one list, which may have had items blanked."""
    found = end is not None and re.fullmatch(r"([,;])(?: ?\n{5,}[,;])*", text[end:start])
    return f"{found[1]} " if found else ""


def _pieces(text: str, unlabelled: Mapping[str, str]) -> Iterator[tuple[int, int, str]]:
    """The phrases of a text, with their places, and without headings."""
    for piece in _PIECE.finditer(text):
        words = " ".join(piece[0].split()).lstrip("#>-–—_.:=/)] ").rstrip("-–—_.:=/([ ")
        if len(words) <= _LONGEST_PIECE:
            words = _HEADING.sub("", words)
            for shape in unlabelled.values():
                if opening := re.match(f"(?:{shape}) ", words, re.IGNORECASE):
                    yield piece.start(), piece.end(), opening[0].strip()
                    words = words[opening.end() :]
        if any(map(str.isalnum, words)):
            yield piece.start(), piece.end(), words


def _numbered(piece: str, hyphen_gives_level: bool) -> tuple[list[PastedTrait], str]:
    """The traits of a phrase like "Age 34 Pilot-2", and any closing remark in brackets."""
    extras, at = [], 0
    while len(piece) <= _LONGEST_PIECE and (one := _NUMBERED.match(piece, at)):
        name, value = one["name"].strip(), one["value"].replace("–", "-")
        # Elsewhere, Stealth-1 could be 1 or -1.
        if (one["gap"] in "-–‑" and not hyphen_gives_level) or _SENTENCE.search(name):
            break
        # No skill has a level below 0, so Navigation -1 is Navigation-1.
        is_level = hyphen_gives_level and one["gap"] == " " and re.fullmatch(r"-\d", value)
        if is_level and not re.search(r"\b(?:DM|mod|modifier|init\w*)$", name, re.IGNORECASE):
            value = value[1:]
        extras.append(PastedTrait(name, value, one[0].strip()))
        at = one.end()
    rest = piece[at:]
    return (extras, rest) if not rest or _REMARK.fullmatch(rest) else ([], piece)
