"""What a refused roll may have meant: other spellings, and who was to see it."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from bot.game.characters import lookup
from bot.game.rolls.character_names import names_for
from bot.game.rolls.rolling import picked
from bot.game.scene import Scene
from dice import notation
from dice.errors import Refusal
from dice.notation import Expression, Names
from dice.notation.reading.tokens import plain_text
from storage.records.rolls import Visibility

SAVE, JUST_ROLL = "save", "roll"

_WORDS = (
    r"(?:in )?(?:secret|private)(?:ly)?|hidden|blind|whisper(?:ed)?|[gd]m(?: only)?"
    r"|(?:to|for) (?:the )?(?:[gd]m|referee)|(?:gm|blind|self)roll"
)
_SECRECY = re.compile(rf"\W*({_WORDS})(?: roll)?\W*", re.IGNORECASE)
_LAST = re.compile(
    rf"(?<!\s)(?:\s++(?://|--?|[#!])?\s*+|\s*+[#,;:(\[\"“'‘]\s*)({_WORDS})(?: roll)?"
    r"[)\]\"”'’!.\s]*(?=$|[;,])",
    re.IGNORECASE,
)
# Dice Maiden's switch, and the commands of Roll20 and Foundry.
_FIRST = re.compile(
    rf"^\s*[(\[]?(p|/(?:gm?r|br|sr|pr|w gm|(?:gm|b|blind|self|private)roll)|{_WORDS})[)\]:]*\s+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class MeantRoll:
    """A roll that may have been meant. With no `visibility`, it has the one that was asked for."""

    text: str
    visibility: Visibility | None = None
    purpose: str = ""
    """What the spelling does, as the refusal says it: "to reroll once"."""
    saving: str = ""
    """`SAVE` or `JUST_ROLL`, where the question is whether to save it."""


@dataclass(frozen=True)
class Offers:
    """The rolls to offer, for the character that was picked, if any."""

    rolls: tuple[MeantRoll, ...]
    character_id: int | None
    secrecy: str = ""
    """The word, as typed, that seems to ask for a roll that not everyone sees."""


def is_secrecy(label: str) -> bool:
    """Whether the whole of a label is a word such as "secret"."""
    return bool(_SECRECY.fullmatch(label))


def may_ask_for_secrecy(text: str) -> bool:
    """Whether the text holds a word for secrecy. It needs no character, so it is asked first."""
    return bool(_FIRST.match(plain := plain_text(text)) or _LAST.search(plain))


def for_secrecy(scene: Scene | None, text: str, name: str | int | None) -> Offers | None:
    """Each visibility for a roll that asks in words to be hidden, or None if it does not."""
    character_id, names = _character(scene, name, text)
    if not (found := _without_secrecy(text, names)):
        return None
    bare, word = found
    rolls = (MeantRoll(bare, seen) for seen in _unseen(scene))
    public = MeantRoll(text if _read(text, names) else bare, Visibility.PUBLIC)
    return Offers((*rolls, public), character_id, word)


def for_spellings(
    scene: Scene | None, texts: Mapping[str, str], name: str | int | None, public: bool
) -> Offers:
    """The notation's offers. None of them posts a roll that asks in words to be hidden."""
    character_id, names = _character(scene, name, " ".join(texts))
    rolls, word = [], ""
    for text, purpose in texts.items():
        if public and (found := _without_secrecy(text, names)):
            bare, word = found
            rolls += [MeantRoll(bare, seen, purpose) for seen in _unseen(scene)]
        else:
            rolls.append(MeantRoll(text, None, purpose))
    return Offers(tuple(rolls), character_id, word)


def _unseen(scene: Scene | None) -> list[Visibility]:
    """The ways to hide a roll. Outside a server there is no scene, and no referee."""
    return [Visibility.PRIVATE, Visibility.BLIND] if scene else [Visibility.PRIVATE]


def _character(
    scene: Scene | None, name: str | int | None, text: str
) -> tuple[int | None, Names | None]:
    if scene is None:
        return None, None
    chosen = picked(scene, name)
    character = chosen or lookup.active(scene, scene.campaign_id, scene.actor.id)
    return chosen.id if chosen else None, names_for(scene, text, character)


def _without_secrecy(text: str, names: Names | None) -> tuple[str, str] | None:
    """The roll without its word for secrecy, and that word, unless it is part of a name."""
    plain, whole = plain_text(text), _read(text, names, settled=True)
    if whole and not any(is_secrecy(_own_label(roll)) for roll in whole):
        return None
    for found in filter(None, [_FIRST.match(plain), *_LAST.finditer(plain)]):
        bare = (text[: found.start()] + text[found.end() :]).strip()
        if _read(bare, names):
            return bare, text[slice(*found.span(1))]
    return None


def _own_label(roll: Expression) -> str:
    """The label as typed, without the name and label that a saved roll puts before it."""
    return roll.label.partition(", ")[2].rpartition(", ")[2] if roll.saved else roll.label


def _read(text: str, names: Names | None, settled: bool = False) -> tuple[Expression, ...]:
    with suppress(Refusal):
        return notation.parse_all(text, names, settled=settled)
    return ()
