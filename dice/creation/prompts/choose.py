"""Choosing one option, or several."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from dice.creation.prompts.base import Alternative, Answer, Key, Keypad, Moves, Prompt
from dice.errors import Refusal
from dice.wording import fold, listed, match_name, split_list

_MORE, _ROLL, _ROLL_FOR_IT = "more", "roll", "Roll for it"
_PAGE = 15
"""Keys shown at once: a message has room for 25 buttons, its controls among them."""


@dataclass(frozen=True, kw_only=True)
class _Among(Prompt):
    options: tuple[Alternative, ...]
    preview: str = ""
    at_random: bool = False
    """Whether it may be left to the dice. That answer is empty, and is the advice."""

    @property
    def ids(self) -> list[str]:
        return [option.id for option in self.options]

    def position(self, typed: str) -> int:
        return self.ids.index(match_name(typed, self.ids, "answer"))

    def way_out(self) -> tuple[Key, ...]:
        return (Key(_ROLL, _ROLL_FOR_IT, answer=()),) * self.at_random

    def or_roll(self, how: str) -> str:
        return how + f", or {_ROLL}" * self.at_random

    def leaves_to_dice(self, typed: str) -> bool:
        words = {_ROLL, fold(_ROLL_FOR_IT)} - set(map(fold, self.ids))
        return self.at_random and fold(typed) in words

    def details(self) -> list[str]:
        return [f"{option.label}: {option.detail}" for option in self.options if option.detail]


@dataclass(frozen=True, kw_only=True)
class Choose(_Among):
    """A prompt for one option, at one tap. Without `advised`, the advice is the first.

    An NPC that favours some attributes takes the option that `leads_to_placing` them, or else
    weighs the scores that each option `gives`.
    """

    advised: str = ""
    leads_to_placing: str = ""
    gives: Mapping[str, Sequence[int]] = field(default_factory=dict, hash=False)

    @property
    def signature(self) -> str:
        return f"{self.key}: one of {' '.join(self.ids)}"

    def keypad(self, moves: Moves) -> Keypad:
        keys = tuple(
            Key(str(at), option.label, lit=True, answer=(at,))
            for at, option in enumerate(self.options)
        )
        side_keys: tuple[Key, ...] = ()
        if len(keys) > _PAGE:
            starts = range(0, len(keys), _PAGE)
            start = starts[len(moves) % len(starts)]
            keys, side_keys = keys[start : start + _PAGE], (Key(_MORE, "Show the others"),)
        side_keys = (*side_keys, *self.way_out())
        return Keypad("\n".join(self.details()), lambda: self.preview, keys, side_keys=side_keys)

    def read(self, ask: Callable[[str], str]) -> Answer:
        typed = ask(self.or_roll(listed(self.ids, "or")))
        return () if self.leaves_to_dice(typed) else (self.position(typed),)

    def advice(self) -> Answer:
        return () if self.at_random else (self.ids.index(self.advised) if self.advised else 0,)

    def accepts(self, answer: Answer) -> bool:
        if not answer:
            return self.at_random
        return len(answer) == 1 and 0 <= answer[0] < len(self.options)

    def words(self, answer: Answer) -> str:
        return self.options[answer[0]].label if answer else _ROLL_FOR_IT


@dataclass(frozen=True, kw_only=True)
class Pick(_Among):
    """A prompt for exactly `count` different options, answered in the order they are offered."""

    count: int
    advised: tuple[str, ...] = ()

    @property
    def signature(self) -> str:
        return f"{self.key}: {self.count} of {' '.join(self.ids)}"

    def keypad(self, moves: Moves) -> Keypad:
        picked: set[int] = set()
        for move in moves:
            picked ^= {int(move)}
        left = self.count - len(picked)
        keys = tuple(
            Key(str(at), option.label, enabled=left > 0 or at in picked, lit=at in picked)
            for at, option in enumerate(self.options)
        )
        answer = tuple(sorted(picked))
        hint = f"Tap {left} more." if left else f"Confirm {self.words(answer)}?"
        hint = "\n".join([*self.details(), hint])
        way_out = () if picked else self.way_out()
        return Keypad(hint, lambda: self.preview, keys, (), way_out, None if left else answer)

    def read(self, ask: Callable[[str], str]) -> Answer:
        text = ask(self.or_roll(f"{self.count} of {listed(self.ids)}"))
        if self.leaves_to_dice(text):
            return ()
        # A name may hold spaces, so they part the list only where nothing else does.
        parts = [part for part in re.split("[,;]", text.removesuffix(".")) if part.strip()]
        typed = parts if len(parts) == self.count else split_list(text)
        answer = tuple(sorted(self.position(name) for name in typed))
        if not self.accepts(answer):
            raise Refusal(f"Name {self.count} different ones of {listed(self.ids)}.")
        return answer

    def advice(self) -> Answer:
        if self.at_random:
            return ()
        return tuple(sorted(map(self.ids.index, self.advised))) or tuple(range(self.count))

    def accepts(self, answer: Answer) -> bool:
        if not answer:
            return self.at_random
        return len(answer) == self.count == len(set(answer) & set(range(len(self.options))))

    def words(self, answer: Answer) -> str:
        return listed(self.options[at].label for at in answer) or _ROLL_FOR_IT
