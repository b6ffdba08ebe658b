"""The optional parts of a ruleset. Every field has a default, so a game gives only its own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from dice.character.scores import Pasted
from dice.character.sheet import Change, Options, Rules, Sheet
from dice.character.traits import Tracker, Traits
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.game import Content, FightRules
from dice.notation.checks import Check
from dice.odds.distribution import Distribution
from dice.options import ModifierChoice


@dataclass(frozen=True)
class Landing:
    """What a hit empties in turn, how much each of its points counts there, and a remark on it."""

    names: tuple[str, ...]
    times: int = 1
    remark: str = ""
    meets_armour: bool = False


@dataclass(frozen=True)
class ButtonAction:
    """An action in play that has a button. `id` goes in posted buttons, so it never changes."""

    id: str
    label: str
    kind: str
    """What the log calls it."""
    apply: Callable[[DiceTray, Sheet], Change]
    suits: Callable[[Sheet], bool]
    """Whether a character is in a state that it is for."""
    is_due: Callable[[Sheet], bool] = lambda sheet: True
    """Whether a character that it suits need wait no longer for it."""
    takes_turn: bool = False
    """Whether a character has a turn in a fight for it, though it cannot act."""


def _move_plainly(tray: DiceTray, sheet: Sheet, name: str, by: int) -> Change:
    return Change(sheet.moved(name, by), "")


def _refuse_maximum(sheet: Sheet, name: str, maximum: int | None) -> Sheet:
    raise Refusal(f"The maximum of {name} follows from the rules, and cannot be set.")


@dataclass(frozen=True)
class Trackers:
    """The trackers that follow a game's rules, as SDC does in Rifts."""

    names: tuple[str, ...] = ()
    of: Callable[[Sheet], Mapping[str, Tracker]] = lambda sheet: {}
    """Those of them that a character has."""
    move: Callable[[DiceTray, Sheet, str, int], Change] = _move_plainly
    """Add to one or take from it. The words tell only what its figures do not."""
    set_maximum: Callable[[Sheet, str, int | None], Sheet] = _refuse_maximum
    """Set a maximum by hand, or with None, remove the tracker.

    What is left rises with the maximum, and falls only as far as it must.
    """


@dataclass(frozen=True)
class Play:
    """What a finished character rolls, and what hits and time do to it."""

    modifier: Callable[[Sheet, str], int | None] = lambda sheet, attribute: None
    """What `{Dex.mod}` stands for, by what is left of Dex."""
    modifier_choice: ModifierChoice | None = None
    """The tables of modifiers among which a finished character can change."""
    figures: Mapping[str, Callable[[Sheet], int | str | None]] = field(default_factory=dict)
    """The figures that code works out: a number, dice as text, or None if this one has none."""
    check: Check | Callable[[Sheet], Check] = field(default_factory=Check)
    unskilled: Callable[[int, str, Traits], int] = lambda value, skill, traits: value
    """The check's value for a skill that is lacking, as the character's other skills ease it."""
    content: Content = field(default_factory=Content)
    trackers: Trackers = field(default_factory=Trackers)
    hit: tuple[str, ...] | Callable[[Sheet, str, bool], Landing | None] = ("HP",)
    """The names that a hit empties in turn, or where that varies, a function like `landing`.

    The last takes the rest, and those that the character lacks are passed over.
    """
    floor: int | None = None
    """The least that the last of them can be, where the game says."""
    on_monster: Callable[[tuple[str, ...], str, bool], Landing | None] = lambda *given: None
    """Like `landing`, for a monster of no game. It is given the names that the monster has."""
    fight: FightRules = field(default_factory=FightRules)
    lowest_left: int = 0
    """The least that wounds leave of a score."""
    edit: Callable[[Sheet, str, int], Sheet] = Sheet.with_score
    """Change one score, and whatever must follow it. Nothing is rolled again."""
    unable: Callable[[Sheet], str] = lambda sheet: ""
    """The game's own word for a character that cannot act, like "stunned" or "dead".

    Where it has none, one whose hits have emptied all that they land on is down.
    """
    countdown: Callable[[Sheet], str] = lambda sheet: ""
    """What a fight shows in place of a state that has a time to run, like "dies in 3 units"."""
    remedies: tuple[ButtonAction, ...] = ()
    """The buttons on a message about a character that one of them suits."""
    waits: tuple[ButtonAction, ...] = ()
    """The buttons that pass time for all in a fight whom they suit. A round is the first."""
    fight_end: ButtonAction | None = None
    """What the end of a fight does. Its label is a sentence that says so."""
    forget_steps: Callable[[Sheet], Sheet] = lambda sheet: sheet
    """The sheet without what its facts remember in order to reverse a step."""

    def check_of(self, sheet: Sheet) -> Check:
        return self.check(sheet) if callable(self.check) else self.check

    def landing(self, sheet: Sheet, kind: str, heals: bool) -> Landing | None:
        """Where a hit lands. `kind` is the word after its dice; None if the rules lack it."""
        if callable(self.hit):
            return self.hit(sheet, kind, heals)
        return None if kind else Landing(self.hit)

    def hit_lands_on(self, sheet: Sheet) -> tuple[str, ...]:
        """The names that a hit of no stated kind empties."""
        landing = self.landing(sheet, "", heals=False)
        assert landing
        return landing.names

    def is_dead(self, sheet: Sheet) -> bool:
        return self.unable(sheet) == "dead"


@dataclass(frozen=True)
class TextRow:
    """A character in a text file: the line where it begins, its name, and text to paste."""

    line: int
    name: str
    text: str


@dataclass(frozen=True)
class Formats:
    """How a game's characters are written in pasted text and in files."""

    digits: str = ""
    """The character for each score from 0 up, where the game writes 10 as A."""
    in_numbers: Callable[[str], str] = lambda typed: typed
    """Typed scores, with numbers in place of such letters."""
    find_code: Callable[[str], Pasted | None] = lambda typed: None
    """The scores in a longer text, where the game writes them all as one word."""
    hyphen_gives_level: bool = False
    """Whether its books write a skill's level as Pilot-2."""
    unlabelled_traits: Mapping[str, str] = field(default_factory=dict)
    """By a trait's name, the pattern of a value that its books print with no label."""
    attack_die: Callable[[Options], str] = lambda options: ""
    """The die to which a pasted attack's bonus is added."""
    rows_in: Callable[[Sequence[str]], Iterable[TextRow]] = lambda lines: ()
    """The characters in a text file of the game's own format."""
    signed_scores: bool = False
    """Whether a score is itself added to a die, and so is written like +2."""
    score_for: Callable[[int], int] | None = None
    """The score for a throw, where a table turns the one into the other."""
    first_range: Callable[[Options], tuple[int, int]] | None = None
    """The least and greatest score of a new character, where the game tells."""

    scores_heading: str = ""
    """The heading of a column that holds all the scores, and marks a file as this game's."""
    options_in_columns: tuple[str, ...] = ()
    """The options that a spreadsheet may give in columns of their own."""
    guessed_last: bool = False
    """Whether a spreadsheet that fits another ruleset as well is taken for that one."""
    present_rules: Callable[[Sheet], Rules] = lambda sheet: sheet.rules
    """The rules under which the bare scores come nearest to the sheet as it is now."""
    wounded_to: Callable[[Sheet, str, int], Sheet] = Sheet.with_left
    """The sheet with so much left of a score, as a spreadsheet gives it. No die is rolled."""
    conditions: Callable[[Sheet], list[str]] = lambda sheet: []
    """What play has done that `wounded_to` does not bring back, like "stunned"."""
    with_condition: Callable[[Sheet, str], Sheet | None] = lambda sheet, words: None
    """The sheet with one of those conditions, or None if it can have no such one."""


@dataclass(frozen=True)
class ShownSet:
    """A shared set in one line, and the total by which it is compared with others."""

    scores: str
    total: int


@dataclass(frozen=True)
class Sharing:
    """How a group rolls together. `dice/creation/sharing.py` says what a shared set is."""

    each: Callable[[Rules], int] = lambda rules: 1
    """How many characters the game gives each player."""
    set_rules: Callable[[Rules], Rules] = lambda rules: rules
    """The rules that throw the set, where later dice are each player's own."""
    obstacle: Callable[[Rules], str] = lambda rules: ""
    """A sentence on why a table cannot share a set under these rules."""
    shown: Callable[[DiceTray, Rules], ShownSet] | None = None
    """The set that the tray has on record, where its throws would not read as scores."""
    odds: Callable[[Rules], Distribution | None] = lambda rules: None
    """The part of the total that a shared set decides, or None for all of it.

    What follows must not depend on it.
    """


@dataclass(frozen=True)
class Words:
    """What a game is called, how its rules and scores are told, and what its help shows."""

    games: str = ""
    """The games that it serves, for /help."""
    other_names: tuple[str, ...] = ()
    """What else people call the game."""
    editions: Mapping[str, tuple[str | None, Options]] = field(default_factory=dict)
    """The names that stand for one of its methods, or for options."""
    commands: tuple[str, ...] = ()
    """The names of the cog's commands for characters in play, for /help."""
    example_changes: str = "HP=8/8, Stealth=2"
    """What help and refusals show as changes for /set."""
    example_check: str = "d20+Stealth 15+"
    """A check that a character can make after those changes."""
    total_is: str = ""
    """A sentence on what the total leaves out."""
    customary: str = ""
    """What a method's `customary` options are called, where the rules have them all."""
    sentences: Callable[[Rules], str] = lambda rules: ""
    """The whole rule, in place of the method's name and its variants."""
    policy: Callable[[Rules], str] | None = None
    """How an NPC chooses, where that depends on the options as well as the method."""
    code: Callable[[Sheet], str] | None = None
    """All the scores as one word."""

    def line(self, sheet: Sheet) -> str:
        """The scores, for a list."""
        if self.code:
            return self.code(sheet)
        return " ".join(f"{name}\N{NO-BREAK SPACE}{score}" for name, score in sheet.scores.items())

    def brief(self, sheet: Sheet) -> str:
        """The scores at their shortest, for a crowded board."""
        return self.code(sheet) if self.code else " ".join(map(str, sheet.scores.values()))
