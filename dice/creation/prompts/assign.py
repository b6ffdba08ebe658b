"""Naming a different slot for each of a few things."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from dice.creation.prompts.base import Alternative, Answer, Key, Keypad, Moves, Prompt
from dice.errors import Refusal
from dice.wording import counted, fold, listed, match_name, split_list

_WAY_OUT = "out"


@dataclass(frozen=True, kw_only=True)
class Assign(Prompt):
    """A prompt to name a different slot for each of `things`, such as bonuses or dice.

    The answer is the slots' positions, thing by thing; it is empty for the way out. `preview`
    shows the answer so far. The advice is the way out, or `advised`, or the first slots.
    """

    slots: tuple[str, ...]
    things: tuple[str, ...]
    preview: Callable[[Answer], str]
    way_out: Alternative | None = None
    hint: str = "Tap the one that gets {}."
    told: str = ""
    """How the log tells an answer, with {} for each slot. By default, each beside its thing."""
    advised: Answer = ()
    gains: tuple[float, ...] = ()
    """What each thing adds to its slot, for an NPC to weigh."""
    swaps: tuple[int, ...] = ()
    """The slots' scores, where the answer is two of them to swap."""

    @property
    def signature(self) -> str:
        way_out = f" or {self.way_out.id}" if self.way_out else ""
        return f"{self.key}: {len(self.things)} in turn of {' '.join(self.slots)}{way_out}"

    def keypad(self, moves: Moves) -> Keypad:
        named = tuple(map(int, moves))
        draw = partial(self.preview, named)
        if len(named) == len(self.things):
            return Keypad("Confirm to make it final.", draw, answer=named)
        keys = tuple(
            Key(str(at), slot, enabled=at not in named, lit=at not in named)
            for at, slot in enumerate(self.slots)
        )
        side_keys = (Key(_WAY_OUT, self.way_out.label, answer=()),) if self.way_out else ()
        hint = self.hint.format(self.things[len(named)])
        return Keypad(hint, draw, keys, side_keys=side_keys)

    def read(self, ask: Callable[[str], str]) -> Answer:
        way_out = f", or {self.way_out.id}" if self.way_out else ""
        typed = ask(f"one of {' '.join(self.slots)} for each of {listed(self.things)}{way_out}")
        if self.way_out and fold(typed) == self.way_out.id:
            return ()
        answer = tuple(
            self.slots.index(match_name(name, self.slots, "answer")) for name in split_list(typed)
        )
        if not answer or not self.accepts(answer):
            wanted = counted(len(self.things), "different one")
            raise Refusal(f"Name {wanted} of {listed(self.slots)}{way_out}.")
        return answer

    def advice(self) -> Answer:
        return () if self.way_out else self.advised or tuple(range(len(self.things)))

    def accepts(self, answer: Answer) -> bool:
        if not answer:
            return self.way_out is not None
        return len(answer) == len(self.things) == len(set(answer) & set(range(len(self.slots))))

    def words(self, answer: Answer) -> str:
        if self.way_out and not answer:
            return self.way_out.label
        named = [self.slots[at] for at in answer]
        if self.told:
            return self.told.format(*named)
        return ", ".join(f"{s} {thing}" for s, thing in zip(named, self.things, strict=True))
