"""What came of one character's changes."""

from dataclasses import dataclass

from dice.character.setting.lines import Line, in_one_line
from dice.wording import shortened
from storage.records.characters import Character

_WORDS_LIMIT = 4_900
"""Under the most that an import takes for one event's words."""


@dataclass(frozen=True)
class ChangeReport:
    """A character after some changes, and a line for each."""

    character: Character
    lines: list[Line]
    incapacity: str
    marks_sheet: bool = False
    """Whether the changes count as an edit."""

    @property
    def words(self) -> str:
        """All the lines as one, for the log."""
        words = in_one_line(line.words.removesuffix(".") for line in self.lines)
        return shortened(words + ".", _WORDS_LIMIT)
