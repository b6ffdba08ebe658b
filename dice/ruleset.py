"""What a ruleset must offer. Everything outside the core works through this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

from dice.actions import ButtonAction
from dice.character.facts import is_whole, require
from dice.character.scores import Found, read_typed
from dice.character.sheet import Change, Facts, Layout, Options, Rules, Scores, Sheet
from dice.character.traits import NUMBER_LIMIT, Tracker
from dice.creation.tray import DiceTray
from dice.errors import Refusal, RulesChanged
from dice.odds.distribution import Distribution
from dice.odds.outlook import MethodOdds, Outlook
from dice.options import ModifierChoice, Option, PresetKind
from dice.replay import Rule
from dice.wording import listed, match_name


@dataclass(frozen=True)
class Rolled:
    """What a rule ends with."""

    scores: Scores
    facts: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Method:
    """One way to roll. `policy` states in words the advice that its prompts carry.

    `customary` are the options of the game that it comes from. In Discord they stand in for the
    defaults, where neither the command nor the house rules say otherwise.
    """

    id: str
    name: str
    summary: str
    rule: Callable[[DiceTray, Options], Rolled]
    policy: str = ""
    customary: Options = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class ShownSet:
    """A shared set in one line, and the total by which it is compared with others."""

    scores: str
    total: int


@dataclass(frozen=True)
class TextRow:
    """A character in a text file: the line where it begins, its name, and text to paste."""

    line: int
    name: str
    text: str


@dataclass(frozen=True)
class Landing:
    """What a hit empties in turn, how much each of its points counts there, and a remark on it."""

    names: tuple[str, ...]
    times: int = 1
    remark: str = ""


class Ruleset(ABC):
    """One game. It declares all that is its own, so that no other code has to name it."""

    id: ClassVar[str]
    name: ClassVar[str]
    games: ClassVar[str] = ""
    """The games that it serves, for /help, where its name does not say."""
    credit: ClassVar[str]
    methods: ClassVar[tuple[Method, ...]]
    """The first is the default."""
    options: ClassVar[tuple[Option, ...]] = ()
    total_is: ClassVar[str] = ""
    """A sentence on what `total` leaves out, where it is not the sum of the scores."""
    method_odds: ClassVar[Mapping[str, MethodOdds]] = {}
    """Exact odds, by method. One that has none gets no chart and no percentile."""
    play_commands: ClassVar[tuple[str, ...]] = ()
    """The names of its cog's commands for characters in play, for /help."""
    customary_words: ClassVar[str] = ""
    """What a method's `customary` options are called, where the rules have them all."""
    modifier_choice: ClassVar[ModifierChoice | None] = None
    """The tables of modifiers among which a finished character can change."""
    presets: ClassVar[PresetKind | None] = None
    scores_heading: ClassVar[str] = ""
    """The heading of a spreadsheet column that holds all its scores, and marks a file as its."""
    other_names: ClassVar[tuple[str, ...]] = ()
    """What else a spreadsheet may call it."""
    options_in_columns: ClassVar[tuple[str, ...]] = ()
    """The options that a spreadsheet may give in columns of their own."""
    guessed_last: ClassVar[bool] = False
    """Whether a spreadsheet that fits another ruleset as well is taken for that one."""
    tracker_names: ClassVar[tuple[str, ...]] = ()
    """The trackers that follow its rules, whether or not a given character has them."""
    hyphen_gives_level: ClassVar[bool] = False
    """Whether its books write a skill's level as Pilot-2."""
    unlabelled_traits: ClassVar[Mapping[str, str]] = {}
    """By a trait's name, the pattern of a value that its books print with no label."""
    remedies: ClassVar[tuple[ButtonAction, ...]] = ()
    """The buttons on a message about a character that one of them suits."""
    waits: ClassVar[tuple[ButtonAction, ...]] = ()
    """The buttons that pass time for all in a fight whom they suit."""
    fight_end: ClassVar[ButtonAction | None] = None
    """What the end of a fight does. Its label is a sentence that says so."""

    @abstractmethod
    def attributes(self, options: Options) -> tuple[str, ...]: ...

    @abstractmethod
    def bounds(self, attribute: str) -> tuple[int, int]:
        """The least and greatest score that may be entered or edited in."""

    @abstractmethod
    def derived(self, sheet: Sheet) -> dict[str, Any]:
        """The figures that follow from a sheet; None where one does not apply."""

    @abstractmethod
    def layout(self, sheet: Sheet) -> Layout: ...

    def settle(self, method: str, options: dict[str, str], given: Options) -> dict[str, str]:
        """Refuse options that clash, and supply the defaults that depend on others."""
        return options

    def line(self, sheet: Sheet) -> str:
        """The scores, for a list."""
        return " ".join(f"{name}\N{NO-BREAK SPACE}{score}" for name, score in sheet.scores.items())

    def brief(self, sheet: Sheet) -> str:
        """The scores at their shortest, for a crowded board."""
        return " ".join(map(str, sheet.scores.values()))

    def total(self, sheet: Sheet) -> int:
        """The sum by which characters are compared."""
        return sum(sheet.scores.values())

    def modifier(self, sheet: Sheet, attribute: str) -> int | None:
        """What `{Dex.mod}` stands for, by what is left of Dex; None if the rules give none."""
        return None

    def figures(self, sheet: Sheet) -> Mapping[str, int | str | None]:
        """The figures that rolls can name: a number, dice as text, or None if this one has none."""
        return {}

    def rolls(self, sheet: Sheet) -> Mapping[str, str]:
        """The rolls that the sheet's menu offers, in notation, by their labels."""
        return {}

    def trackers(self, sheet: Sheet) -> Mapping[str, Tracker]:
        """Those of `tracker_names` that this character has."""
        return {}

    def move_tracker(self, tray: DiceTray, sheet: Sheet, name: str, by: int) -> Change:
        """Add to or take from one of `trackers`. The words tell only what its figures do not."""
        return Change(sheet.moved(name, by), "")

    def set_maximum(self, sheet: Sheet, name: str, maximum: int | None) -> Sheet:
        """The sheet with a tracker's maximum set by hand, or with None, without that tracker.

        What is left rises with the maximum, and falls only as far as it must.
        """
        raise Refusal(f"The maximum of {name} follows from the rules, and cannot be set.")

    def unable(self, sheet: Sheet) -> str:
        """The state that keeps a character from making a check, like "dead"; else empty."""
        return ""

    def state_in_fight(self, sheet: Sheet) -> str:
        """A few words for the referee's view of a fight; empty for a character that is fine."""
        return self.unable(sheet)

    def hit_lands_on(self, sheet: Sheet) -> tuple[str, ...]:
        """The attributes, trackers or traits that a hit empties in turn. The last takes the rest.

        Those that the character lacks are passed over.
        """
        return ("Hit Points", "HP")

    def landing(self, sheet: Sheet, kind: str, heals: bool) -> Landing | None:
        """Where a hit lands. `kind` is the word after its dice; None if the rules lack it."""
        return None if kind else Landing(self.hit_lands_on(sheet))

    def is_dead(self, sheet: Sheet) -> bool:
        """Whether the rules say that the character has died."""
        return self.unable(sheet) == "dead"

    def check_facts(self, sheet: Sheet) -> None:
        """Refuse facts from outside that this ruleset could not have written."""
        if sheet.facts:
            raise Refusal(f"{self.name} characters keep nothing beside their scores.")

    def check_lost(self, sheet: Sheet) -> None:
        """Refuse wounds from outside that play could not have left."""
        most = dict.fromkeys(self.trackers(sheet), 2 * NUMBER_LIMIT)
        most |= {name: 0 if name in most else score for name, score in sheet.scores.items()}
        sound = (is_whole(lost, 1, most.get(name, 0)) for name, lost in sheet.lost.items())
        require(all(sound), "what the character has lost")

    def edit(self, sheet: Sheet, attribute: str, score: int) -> Sheet:
        """The sheet with one score changed and nothing rolled again."""
        self.check_score(attribute, score)
        edited = replace(sheet, scores={**sheet.scores, attribute: score})
        # A wound stays, but takes no more than there now is.
        return edited.moved(attribute, max(-edited.left[attribute], 0))

    def check_score(self, attribute: str, score: int) -> None:
        low, high = self.bounds(attribute)
        if not low <= score <= high:
            raise Refusal(f"{attribute} must be from {low} to {high}, not {score}.")

    def read_scores(self, options: Options, typed: str) -> Scores:
        """An existing character's scores: bare and in order, or each beside its name."""
        names = self.attributes(options)
        negatives = any(self.bounds(name)[0] < 0 for name in names)
        scores = read_typed(self.in_numbers(typed), names, negatives=negatives, shown=typed)
        for name, score in scores.items():
            self.check_score(name, score)
        return scores

    def in_numbers(self, typed: str) -> str:
        """Typed scores with numbers for any letters, where the game writes scores so."""
        return typed

    def find_code(self, typed: str) -> Found | None:
        """The scores in a longer text, where the game writes them all as one word."""
        return None

    def score_of_letter(self, letter: str) -> int | None:
        """The score for which a lone letter stands, where the game writes scores so."""
        return None

    def attack_die(self, options: Options) -> str:
        """The die to which a pasted attack's bonus is added; empty where the game has none."""
        return ""

    def rows_in(self, lines: Sequence[str]) -> Iterable[TextRow]:
        """The characters in a text file, where the game has a format of its own for that."""
        return ()

    def wounded_to(self, sheet: Sheet, attribute: str, left: int) -> Sheet:
        """The sheet with so much left of a score, as a spreadsheet gives it. No die is rolled."""
        return sheet.moved(attribute, left - sheet.left[attribute])

    def beyond_reversal(self, sheet: Sheet) -> Sheet:
        """The sheet as it stands, without what its facts remember in order to reverse a step."""
        return sheet

    def conditions(self, sheet: Sheet) -> list[str]:
        """What play has done that `wounded_to` does not bring back, like "stunned"."""
        return []

    def with_condition(self, sheet: Sheet, words: str) -> Sheet | None:
        """The sheet with one of its `conditions`, or None if it can have no such one."""
        return None

    def present_rules(self, sheet: Sheet) -> Rules:
        """The rules under which the bare scores come nearest to the sheet as it is now."""
        return sheet.rules

    def rules(self, method: str | None = None, options: Mapping[str, str] | None = None) -> Rules:
        """Read a method and options as typed. Whatever is wrong is refused here, before any die."""
        ids = [known.id for known in self.methods]
        method = match_name(method, ids, f"{self.name} method") if method else ids[0]
        declared = {option.key: option for option in self.options}
        given: dict[str, str] = {}
        for key, typed in (options or {}).items():
            option = declared[match_name(key, declared, f"{self.name} option")]
            value = option.read(typed)
            if option.applies_to(method):
                given[option.key] = value
            elif value != option.default:
                raise Refusal(
                    f"{option.key} belongs to the method {listed(option.methods, 'or')}, "
                    f"not {method}. Choose that method, or leave the option out."
                )
        defaults = {
            key: option.default
            for key, option in declared.items()
            if option.default is not None and option.applies_to(method)
        }
        return Rules(self.id, method, self.settle(method, defaults | given, given))

    def with_modifiers(self, rules: Rules, table: str) -> Rules:
        """A finished character's rules with another of `modifier_choice`'s tables, if it fits."""
        assert self.modifier_choice
        return self.rules(rules.method, {**rules.options, self.modifier_choice.option.key: table})

    def inherited(self, under: Rules, method: str, typed: Options) -> dict[str, str]:
        """The options of `under`, such as house rules, that carry over to a command's own."""
        applying = (option.key for option in self.options if option.applies_to(method))
        return {key: under.options[key] for key in applying if key in under.options}

    def method(self, rules: Rules) -> Method:
        for method in self.methods:
            if method.id == rules.method:
                return method
        raise RulesChanged

    def rule(self, rules: Rules) -> Rule:
        method = self.method(rules)

        def rule(tray: DiceTray) -> Sheet:
            rolled = method.rule(tray, rules.options)
            return Sheet(rules, rolled.scores, rolled.facts)

        return rule

    def odds(self, rules: Rules) -> Outlook:
        """The exact odds of these rules. Refused where the method declares none."""
        odds = self.method_odds.get(self.method(rules).id)
        if odds is None:
            raise Refusal(f"{self.title(rules)} has no odds. Ask for those of its dice instead.")
        return odds(rules.options)

    def title(self, rules: Rules) -> str:
        """The ruleset, and the method where there are several."""
        if len(self.methods) == 1:
            return self.name
        names = {method.id: method.name for method in self.methods}
        return f"{self.name} · {names.get(rules.method, rules.method)}"

    def in_words(self, rules: Rules) -> str:
        """The whole rule in sentences, where the method's name and its variants would not do."""
        return ""

    def cautions(self, options: Mapping[str, str]) -> list[str]:
        """The cautions on any dice in options as typed. Dice with two readings are refused.

        `rules` does not refuse those, since it reads stored options too.
        """
        return []

    def suggested_each(self, rules: Rules) -> int:
        """How many characters the game behind these rules gives each player."""
        return 1

    def unshareable(self, rules: Rules) -> str:
        """A sentence on why a table cannot share a set under these rules; empty if it can."""
        return ""

    def shown_set(self, tray: DiceTray, rules: Rules) -> ShownSet | None:
        """The set that `table` has on record, where its throws would not read as scores."""
        return None

    def set_odds(self, rules: Rules) -> Distribution:
        """The part of the total that a shared set decides. What follows must not depend on it."""
        return self.odds(rules).branches[0].total

    def policy(self, rules: Rules) -> str:
        """How an NPC chooses under these rules. It completes "the character ..."."""
        return next((method.policy for method in self.methods if method.id == rules.method), "")

    def variants(self, rules: Rules) -> list[str]:
        """The options that depart from the declared defaults, for telling the table."""
        defaults = {option.key: option.default for option in self.options}
        return [
            f"{key}={value}" for key, value in rules.options.items() if value != defaults.get(key)
        ]

    def variants_in_words(self, rules: Rules) -> list[str]:
        declared = {option.key: option for option in self.options}
        keys = (variant.partition("=")[0] for variant in self.variants(rules))
        found = {key: rules.options[key] for key in keys}
        customary = next((one.customary for one in self.methods if one.id == rules.method), {})
        words = []
        if customary and customary.items() <= found.items():
            words.append(self.customary_words)
            found = {key: value for key, value in found.items() if key not in customary}
        return words + [
            declared[key].in_words(value) if key in declared else f"{key}: {value}"
            for key, value in found.items()
        ]
