"""The dice tray: what a rule rolls and asks through.

A rule is a plain function that rolls and asks. It is never suspended. When it asks a
question that has no answer yet, the tray raises `Pause` and the call is thrown away; once
there is an answer, the rule runs again from the top and the tray hands back the recorded
dice and choices in order. So a half-made character is nothing but its log, and a restart
loses nothing.

That holds only while the rule asks for the same things in the same order. Each entry is
therefore recorded beside its request, and the first that differs raises `RulesChanged`
rather than giving the player dice that were rolled for something else.
"""

from collections.abc import Iterable, Sequence

from dice.creation.log import Choice, Entry, Log, Mark, Remark, Throw
from dice.creation.prompts import Answer, Choose, Pick, Place, Prompt
from dice.creation.throws import Formula, extremes
from dice.errors import Refusal, RulesChanged
from dice.source import DiceSource

DICE_BUDGET = 50_000
"""The most dice that one tray draws. It ends a rule that would reroll for ever."""


class Pause(Exception):
    """Raised to stop a rule at a prompt that has no answer yet."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class DiceTray:
    """What a rule rolls its dice on and asks its questions of.

    It answers from `recorded`. Past its end it draws from `source`, or raises `Pause`.
    """

    def __init__(self, source: DiceSource, recorded: Log = ()) -> None:
        self._source = source
        self._unread = [entry for entry in reversed(recorded) if not isinstance(entry, Remark)]
        self._entries: list[Entry] = []
        self._marks: dict[int, Mark] = {}
        self._dice_drawn = 0

    @property
    def log(self) -> Log:
        return tuple(
            entry._replace(mark=self._marks[id(entry)])
            if isinstance(entry, Throw) and id(entry) in self._marks
            else entry
            for entry in self._entries
        )

    @property
    def caught_up(self) -> bool:
        return not self._unread

    def roll(self, formula: Formula, label: str, mark: Mark = Mark.NONE) -> Throw:
        if self._unread:
            recorded = self._unread.pop()
            if not isinstance(recorded, Throw) or recorded.request != formula.text:
                raise RulesChanged
            dice, total = recorded.dice, recorded.total
        else:
            dice, total = formula.throw(self._source)
            self._dice_drawn += len(dice)
            if self._dice_drawn > DICE_BUDGET:
                raise Refusal(f"No result after {DICE_BUDGET:,} dice. Use easier rules.")
        throw = Throw(label, formula.text, dice, total, mark)
        self._entries.append(throw)
        return throw

    def roll_each(self, formula: Formula, count: int, label: str) -> list[Throw]:
        return [self.roll(formula, label) for _ in range(count)]

    def mark(self, throws: Iterable[Throw], mark: Mark) -> None:
        # By identity: two throws of 3 and 4 are equal, and only one of them may drop.
        self._marks.update((id(throw), mark) for throw in throws)

    def drop(self, throws: Sequence[Throw], *, lowest: int = 0, highest: int = 0) -> list[Throw]:
        """Mark the extremes as dropped, leftmost first among equals, and return the rest."""
        dropped = extremes(totals(throws), lowest=lowest, highest=highest)
        self.mark((throws[at] for at in dropped), Mark.DROPPED)
        return [throw for at, throw in enumerate(throws) if at not in dropped]

    def remark(self, words: str) -> None:
        self._entries.append(Remark(words))

    def ask(self, prompt: Prompt) -> Answer:
        if not self._unread:
            raise Pause(prompt)
        recorded = self._unread.pop()
        if not isinstance(recorded, Choice) or recorded.request != prompt.signature:
            raise RulesChanged
        self._entries.append(recorded)
        return recorded.answer

    def choose(self, prompt: Choose) -> str:
        """Ask the prompt, and return the id of the option chosen."""
        return prompt.options[self.ask(prompt)[0]].id

    def pick(self, prompt: Pick) -> list[str]:
        """Ask the prompt, and return the ids of the options picked, in the order offered."""
        return [prompt.options[at].id for at in self.ask(prompt)]

    def place(self, prompt: Place) -> tuple[tuple[int, ...], ...]:
        """Ask the prompt, and return each column's values in slot order; none for the way out."""
        answer = self.ask(prompt)
        return prompt.values(answer) if answer else ()


def totals(throws: Iterable[Throw]) -> tuple[int, ...]:
    return tuple(throw.total for throw in throws)
