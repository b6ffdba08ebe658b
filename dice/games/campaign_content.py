"""The tables and named changes that a referee keeps in a campaign, beside those of its game."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from dice.character.traits import NAME_LIMIT, read_trait_name, trait_key
from dice.errors import OverLimit, Refusal
from dice.games.tables import RandomTable
from dice.notation import needs_no_character
from dice.user_text import read_line
from dice.wording import LINK, quote

MOST_OF_A_KIND = 200
TABLE_SIZE, CAMPAIGN_SIZE = 100_000, 1_000_000
"""The most characters in one table's rows, and in all that a campaign keeps."""
LINE_LIMIT = 2_000
"""The longest named change, in which a stat line has been spelled out."""
TABLE_ROLL_LIMIT = 200
"""The most characters in a table's dice."""


class Kind(StrEnum):
    """What a campaign keeps: a table or a named change. The values are stored, and in buttons."""

    TABLE = "table"
    CHANGE = "change"

    @property
    def noun(self) -> str:
        return "table" if self is Kind.TABLE else "named change"


@dataclass(frozen=True)
class Saved:
    """A table, or a line of changes. Unless it is `open`, only referees can name it."""

    name: str
    value: RandomTable | str
    open: bool = False

    @property
    def kind(self) -> Kind:
        return Kind.CHANGE if isinstance(self.value, str) else Kind.TABLE

    @property
    def size(self) -> int:
        if isinstance(self.value, str):
            return len(self.value)
        return sum(len(row.text) + len(row.changes) for *_, row in self.value.rows.rows)

    def require_small(self) -> None:
        if (size := self.size) > TABLE_SIZE:
            raise OverLimit(
                f"A table holds at most {TABLE_SIZE:,} characters, not {size:,}. Split it."
            )


def read_saved_name(typed: str) -> str:
    """A tidy name, which a roll or a list of changes can hold."""
    name = read_line(typed, "A name", NAME_LIMIT)
    with suppress(Refusal):
        if not (LINK.search(name) or needs_no_character(name)):
            return read_trait_name(name)
    raise Refusal(
        f"{quote(name)} cannot be its name. Start with a letter, use only letters, digits, spaces "
        "and - ' . ( ) / &, and do not begin with dice."
    )


class CampaignContent:
    """What a campaign keeps, held in memory. Storage has the same for what is in the database."""

    def __init__(self, saved: Iterable[Saved] = ()) -> None:
        self._held = {(one.kind, trait_key(one.name)): one for one in saved}

    def names(self, kind: Kind) -> Mapping[str, str]:
        """By `trait_key`, the names of all that whoever asks may type."""
        return {key: one.name for (of, key), one in self._held.items() if of is kind}

    def get(self, kind: Kind, name: str) -> Saved | None:
        """One that a step, a row or a named change names. It may be a secret."""
        return self._held.get((kind, trait_key(name)))

    def table(self, name: str, *, typed: bool = False) -> RandomTable | None:
        """The table of that name. If the name was `typed`, only one that may be."""
        may = not typed or trait_key(name) in self.names(Kind.TABLE)
        saved = self.get(Kind.TABLE, name) if may else None
        return saved.value if saved and isinstance(saved.value, RandomTable) else None


NO_CONTENT = CampaignContent()
