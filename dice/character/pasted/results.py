"""What is found in a pasted text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from dice.character.scores import Extra, Word, are_bare, attribute_named, words_in
from dice.character.sheet import Scores


@dataclass(frozen=True)
class Pasted:
    """All that a text says of a character. `bare` scores had only their order to go by."""

    scores: Scores
    modifiers: Mapping[str, int] = field(default_factory=dict)
    bare: bool = False
    name: str | None = None
    extras: Sequence[Extra] = ()
    unread: Sequence[str] = ()
    signed: bool = False
    """Whether a score had a plus sign, as a modifier would."""

    @classmethod
    def of_scores(cls, scores: Scores, typed: str) -> "Pasted":
        """A text that holds nothing but these scores, and perhaps a modifier for each."""
        names = tuple(scores)
        words = words_in(typed, names)
        order = [
            name for w in words if w.kind == "name" and (name := attribute_named(w.text, names))
        ]
        values = [modifier_in(word) for word in words if word.kind == "modifier"]
        modifiers = dict(zip(order or names, values, strict=False))
        signed = any(word.kind == "number" and word.text[0] == "+" for word in words)
        whole = modifiers if len(values) == len(names) else {}
        return cls(scores, whole, are_bare(typed, names), signed=signed)


def modifier_in(word: Word) -> int:
    return int(re.sub("[^0-9-]", "", word.text))
