"""What reading a file gives: its characters, its bad rows, or a question for the importer."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from bot.exchange.file_limits import MOST_CHARACTERS, MOST_RULES, MOST_TRAITS_IN_FILE
from dice.character.abilities import ABILITIES
from dice.character.pasted.modifiers import require_in_bounds
from dice.character.sheet import Rules, Scores, Sheet
from dice.character.traits import Trait
from dice.creation.log import Log
from dice.errors import OverLimit, Refusal
from dice.ruleset import Ruleset
from dice.rulesets import in_its_game, ruleset_of
from dice.user_text import showable
from dice.wording import listed, quote
from storage.records.events import Event
from storage.records.histories import CampaignData

_PLAYER_NAME_LIMIT = 32
_RECIPE = "recipe"
LARGEST_ID = 2**63 - 1


@dataclass(frozen=True, kw_only=True)
class Arrival:
    """One character read from a file. `place` says where in the file it is, as in "Row 3"."""

    place: str
    name: str | None
    sheet: Sheet
    first_scores: Scores
    player_id: int | None
    player_name: str
    notes: str
    npc: bool
    hidden: bool
    retired: bool
    edited: bool
    chosen: bool
    dead: bool
    follower: bool
    log: Log = ()
    events: list[Event] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    continues: str = ""
    """The key of these events, if an earlier file began the log."""
    continued_in: str = ""
    """The key of the events that a later file adds."""
    revealed_later: bool = False
    """Whether a later file holds its reveal, so that all these events are for referees."""
    number: int | None = None
    replaces: int | None = None
    """The `number` of the dead character that it was rolled for."""


@dataclass(frozen=True)
class BadRow:
    """A character that cannot be read: where it is, as in "Row 3", its name, and why not."""

    place: str
    name: str
    cause: str


@dataclass(frozen=True)
class Reading:
    """The characters read from a file, and those that could not be.

    `left_out` names whatever was passed over, and `cautions` say what may have been misread.
    `games` are the games' files that it carries, by id. `campaign` joins all of its campaigns.
    """

    arrivals: list[Arrival] = field(default_factory=list)
    bad_rows: list[BadRow] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    cautions: list[str] = field(default_factory=list)
    games: Mapping[str, str] = field(default_factory=dict)
    campaign: CampaignData = field(default_factory=CampaignData)

    @contextmanager
    def row(self, place: str, name: str) -> Iterator[str]:
        """Read one character, at the place that this gives. A refusal makes it a bad row."""
        with at(named := f"{place}, {quote(name)}" if name else place):
            try:
                yield named
            except OverLimit:
                raise
            except Refusal as refusal:
                self.bad_rows.append(BadRow(place, showable(name), showable(str(refusal))))


@dataclass(frozen=True)
class Answer:
    """One way to read a file. `key` is what the reader takes, and `hint` goes beside the label."""

    key: str
    label: str
    hint: str = ""


@dataclass(frozen=True)
class Question:
    """What the importer must settle before anything in a file is read."""

    title: str
    words: str
    answers: Sequence[Answer]


class RuleBook:
    """Reads each of a file's sets of rules once. Those with a recipe are for `in_its_game`."""

    def __init__(self) -> None:
        self._known: dict[object, Rules] = {}

    def read(self, ruleset: Ruleset, method: str | None, options: Mapping[str, str]) -> Rules:
        key = (ruleset.id, method, *sorted(options.items()))
        if key not in self._known:
            if len(self._known) == MOST_RULES:
                raise OverLimit(f"A file holds at most {MOST_RULES} sets of options. Split it.")
            self._known[key] = _stored_rules(ruleset, method, options)
        return self._known[key]


def _stored_rules(ruleset: Ruleset, method: str | None, options: Mapping[str, str]) -> Rules:
    if not (options.get(_RECIPE) and any(one.key == _RECIPE for one in ruleset.options)):
        return ruleset.stored_rules(method, options)
    name = ruleset.rules(None, {_RECIPE: options[_RECIPE]}).options[_RECIPE]
    # An export spells out what the recipe was then, which its game may since have put right.
    spelled_out = {key: value for key, value in options.items() if key != _RECIPE}
    rules = ruleset.rules(method, spelled_out if ABILITIES.key in options else options)
    return replace(rules, options={_RECIPE: name, **rules.options})


def in_game(sheet: Sheet, first: Scores) -> tuple[Sheet, Scores]:
    """A sheet and its first scores, in the game of any recipe that it was exported under."""
    moved, first = in_its_game(sheet, first)
    ruleset = ruleset_of(moved.rules)
    if moved is not sheet:
        if set(moved.scores) != set(names := ruleset.attributes(moved.rules.options)):
            raise Refusal(f"Its recipe has {listed(names)}. Give those, or remove the recipe.")
        for scores in (moved.scores, first):
            require_in_bounds(ruleset, scores)
    return moved, first


@contextmanager
def at(place: str) -> Iterator[None]:
    """Say where in the file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}", refusal.excerpt) from None


def player_name(given: str) -> str:
    return showable(given)[:_PLAYER_NAME_LIMIT].strip()


def check_traits(count: int) -> None:
    if count > MOST_TRAITS_IN_FILE:
        raise OverLimit(f"A file holds at most {MOST_TRAITS_IN_FILE:,} traits. Split it.")


def check_count(count: int) -> None:
    if count > MOST_CHARACTERS:
        raise Refusal(f"A file holds at most {MOST_CHARACTERS:,} characters. Split it.")
