"""What stands around the scores: a name, traits, and words that are not read."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from dice.pasted.results import Pasted
from dice.scores import Extra, Found

_LONGEST_PIECE = 250
_PIECE = re.compile(
    r"(?:\([^()\n]*\)|(?<=\d),(?=\d{3}\b)|(?! Age:? ?\d|(?<=Age \d\d) |(?<=[\d)])\. )[^,;|·•\t\n])+"
)
_HEADING = re.compile(
    r"(?:^(?:skills|attributes|characteristics|abilities|ability scores|scores|stats)\b\W*"
    r"|\W*\b(?:attributes|characteristics|abilities|ability scores|scores|stats|UPP)$"
    r"|^(?:(?:score|mod|save) ?){2,}$)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"(?P<name>[^\W\d](?:[^\W\d]|[ .'’/&-]|\([^\d()]*\))*?)(?P<gap> ?[:=] ?| [-–] |[-–‑]| )"
    r"(?P<value>[-+−]?\d+(?:,\d{3})*(?: ?/ ?\d+)?%?)\.?(?: |$)"
)
_LABELLED = re.compile(r"([^\W\d][^:=]{0,29}?) ?[:=] ?(.+)")
_REMARK = re.compile(r"\([^()]*\)\.?")


def with_leftovers(
    typed: str, found: Found, unlabelled: Mapping[str, str], hyphen_gives_level: bool
) -> Pasted:
    """Sort all that is not a score, so that no word is dropped without notice."""
    name, extras, unread = None, list(found.extras), []
    first_score, text_ends, is_labelled = min(found.spans)[0], None, False
    for count, (start, end, piece) in enumerate(_pieces(typed, found, unlabelled)):
        goes_on, text_ends = text_ends is not None and typed[text_ends:start] == ",", None
        known = (n for n, shape in unlabelled.items() if re.fullmatch(shape, piece, re.IGNORECASE))
        numbered, rest = _numbered(piece, hyphen_gives_level)
        if len(piece) > _LONGEST_PIECE:
            unread.append(piece)
        elif trait := next(known, None):
            extras.append(Extra(trait, piece, piece))
        elif numbered:
            extras += numbered
            unread += filter(None, [rest])
        elif labelled := _LABELLED.fullmatch(piece):
            if labelled[1].lower() in ("name", "character name") and not is_labelled:
                unread[:0] = filter(None, [name])
                name, is_labelled = labelled[2], True
            else:
                extras.append(Extra(labelled[1], labelled[2], piece))
                text_ends = end
        elif goes_on:
            last, text_ends = extras.pop(), end
            extras.append(
                replace(last, value=f"{last.value}, {piece}", typed=f"{last.typed}, {piece}")
            )
        elif not count and start < first_score and re.fullmatch(r"\D+", piece):
            name = piece
        else:
            unread.append(piece)
    return Pasted(found.scores, found.modifiers, found.bare, name, extras, unread)


def _pieces(
    typed: str, found: Found, unlabelled: Mapping[str, str]
) -> Iterator[tuple[int, int, str]]:
    """The phrases between the scores, with their places, and without headings or Markdown."""
    rest = list(typed)
    for start, end in found.spans:
        rest[start:end] = "\n" * (end - start)
    for piece in _PIECE.finditer("".join(rest)):
        text = " ".join(re.sub("[*`]", "", piece[0]).split())
        text = text.lstrip("#>-–—_.:=/)] ").rstrip("-–—_.:=/([ ")
        if len(text) <= _LONGEST_PIECE:
            text = _HEADING.sub("", text)
            for shape in unlabelled.values():
                if opening := re.match(f"(?:{shape}) ", text, re.IGNORECASE):
                    yield piece.start(), piece.end(), opening[0].strip()
                    text = text[opening.end() :]
        if any(map(str.isalnum, text)):
            yield piece.start(), piece.end(), text


def _numbered(piece: str, hyphen_gives_level: bool) -> tuple[list[Extra], str]:
    """The traits of a phrase like "Age 34 Pilot-2", and any closing remark in brackets."""
    extras, at = [], 0
    while len(piece) <= _LONGEST_PIECE and (one := _NUMBERED.match(piece, at)):
        # Elsewhere, Stealth-1 could be 1 or -1.
        if one["gap"] in "-–‑" and not hyphen_gives_level:
            break
        extras.append(Extra(one["name"].strip(), one["value"], one[0].strip()))
        at = one.end()
    rest = piece[at:]
    return (extras, rest) if not rest or _REMARK.fullmatch(rest) else ([], piece)
