"""What every prompt offers to the three ways of answering: keys, typing and advice."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from dice.errors import Refusal

Answer = tuple[int, ...]
"""Positions among the prompt's options or pool, since equal values are common."""

Moves = tuple[str, ...]
"""The keys pressed so far toward an answer. Undo takes back the last."""

# Stored on drafts and sent in buttons, so these spellings never change.
UNDO, RESET, CONFIRM = "undo", "reset", "confirm"

_MOVE_LIMIT = 200


@dataclass(frozen=True)
class Alternative:
    """One thing that a prompt offers to choose."""

    id: str
    label: str
    detail: str = ""


class Key(NamedTuple):
    """A button. One that carries an `answer` settles the prompt at a single tap."""

    move: str
    label: str
    enabled: bool = True
    lit: bool = False
    answer: Answer | None = None


@dataclass(frozen=True)
class Swap:
    """A menu from which two slots are chosen. Its move is `move` and both positions."""

    move: str
    label: str
    slots: tuple[str, ...]

    def allows(self, move: str) -> bool:
        name, *chosen = move.split(".")
        offered = {str(at) for at in range(len(self.slots))}
        return name == self.move and len(chosen) == 2 and len(offered & set(chosen)) == 2


@dataclass(frozen=True)
class Keypad:
    """A prompt part of the way to its answer. `answer` is set once it can be confirmed."""

    hint: str
    draw: Callable[[], str] = field(compare=False)
    """Gives the preview, which a tap does not need in order to be judged."""
    keys: tuple[Key, ...] = ()
    swaps: tuple[Swap, ...] = ()
    side_keys: tuple[Key, ...] = ()
    answer: Answer | None = None

    @property
    def preview(self) -> str:
        return self.draw()


@dataclass(frozen=True)
class Answered:
    """The answer with which a tap has settled a prompt."""

    answer: Answer


@dataclass(frozen=True, kw_only=True)
class Prompt(ABC):
    """A question that a rule asks the player.

    `key` names the question for good; `question` says what is asked and what it costs.
    """

    key: str
    question: str

    @property
    @abstractmethod
    def signature(self) -> str:
        """All that gives an answer its meaning, and none of the wording."""

    @abstractmethod
    def keypad(self, moves: Moves) -> Keypad: ...

    @abstractmethod
    def read(self, ask: Callable[[str], str]) -> Answer:
        """Get a typed answer. `ask` is called with a line on what to type, once per part."""

    @abstractmethod
    def advice(self) -> Answer:
        """The answer given for an NPC or an absent player."""

    @abstractmethod
    def accepts(self, answer: Answer) -> bool: ...

    @abstractmethod
    def words(self, answer: Answer) -> str:
        """The answer as the log tells it."""

    def press(self, moves: Moves, move: str) -> Moves | Answered:
        """Apply one tap. Only what the keypad offers now is allowed."""
        if move == UNDO:
            return moves[:-1]
        if move == RESET:
            return ()
        pad = self.keypad(moves)
        if move == CONFIRM and pad.answer is not None:
            return Answered(pad.answer)
        offered = {key.move: key for key in (*pad.keys, *pad.side_keys) if key.enabled}
        if move in offered and (answer := offered[move].answer) is not None:
            return Answered(answer)
        if len(moves) >= _MOVE_LIMIT:
            raise Refusal("That is too many changes. Tap Confirm, or Reset to start over.")
        if move in offered or any(swap.allows(move) for swap in pad.swaps):
            return (*moves, move)
        raise Refusal("That choice is no longer open. Use the buttons that are shown now.")
