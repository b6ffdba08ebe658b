"""What a ruleset must offer. What it may offer besides is in `ruleset_parts.py`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from dice.character.scores import check_score
from dice.character.sheet import (
    GROWN,
    Facts,
    Layout,
    Options,
    Rules,
    Scores,
    Sheet,
    is_whole,
    require,
)
from dice.character.traits import NUMBER_LIMIT
from dice.creation.tray import DiceTray
from dice.errors import Refusal, RulesChanged
from dice.games.campaign_content import NO_CONTENT, CampaignContent
from dice.odds.outlook import Outlook
from dice.options import Option, PresetKind
from dice.replay import Rule
from dice.ruleset_parts import Formats, Play, Sharing, Words
from dice.wording import fold, listed, match_name


@dataclass(frozen=True)
class Rolled:
    """What a rule ends with."""

    scores: Scores
    facts: Facts = field(default_factory=dict)


@dataclass(frozen=True)
class Method:
    """One way to roll. `policy` states in words the advice that its prompts carry.

    `customary` are the options of the game that it comes from. In Discord they stand in for the
    defaults, where neither the command nor the house rules say otherwise. A method without
    `odds` gets no chart and no percentile.
    """

    id: str
    name: str
    summary: str
    rule: Callable[[DiceTray, Options], Rolled]
    policy: str = ""
    customary: Options = field(default_factory=dict, hash=False)
    odds: Callable[[Options], Outlook] | None = None


class Ruleset(ABC):
    """One game. It declares all that is its own, so that no other code has to name it."""

    id: str
    name: str
    credit: str
    methods: tuple[Method, ...]
    """The first is the default."""
    options: tuple[Option, ...] = ()
    presets: PresetKind | None = None

    file: str = ""
    """The text of a server's own game."""
    step_tables: tuple[str, ...] = ()
    """The tables that its steps roll on, whether it has them or a campaign must."""
    play: Play = Play()
    formats: Formats = Formats()
    sharing: Sharing = Sharing()
    words: Words = Words()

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
        """Refuse options that clash, and leave out those that have no effect."""
        return options

    def check_facts(self, sheet: Sheet) -> None:
        """Refuse a file's facts, which are not empty, unless these rules could have left them."""
        raise Refusal(f"{self.name} characters keep nothing beside their scores.")

    def total(self, sheet: Sheet) -> int:
        """The sum by which characters are compared."""
        return sum(sheet.scores.values())

    def rules(self, method: str | None = None, options: Mapping[str, str] | None = None) -> Rules:
        """Read a method and options as typed. Whatever is wrong is refused here, before any die."""
        method = self.method_id(method)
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
        chosen = defaults | given
        chosen |= {
            key: one.usual(chosen)
            for key, one in declared.items()
            if one.usual and key not in given
        }
        return Rules(self.id, method, self.settle(method, chosen, given))

    def method_id(self, typed: str | None) -> str:
        """The id of the method that was typed, by its id or its name, or of the default."""
        named = (one.id for one in self.methods if fold(one.name) == fold(typed or one.name))
        return next(named, "") or match_name(
            typed or "", (m.id for m in self.methods), f"{self.name} method"
        )

    def as_of_now(self, rules: Rules, chosen: Collection[str]) -> Rules:
        """Stored rules as they hold today. Somebody gave the options that are `chosen`."""
        return rules

    def stored_rules(self, method: str | None, options: Options) -> Rules:
        """The rules that a file gives for a character, which may be older than these."""
        return self.rules(method, options)

    def usual_options(self, rules: Rules) -> Mapping[str, str | None]:
        """What each option is where nobody gives it."""
        return {option.key: option.default_beside(rules.options) for option in self.options}

    @property
    def offered(self) -> list[Option]:
        """The options that Discord offers."""
        return [option for option in self.options if not option.terminal_only]

    @property
    def command(self) -> str:
        """The slash command under which it has roll, group and npc."""
        return self.id

    def inherited(self, under: Rules, method: str, typed: Options) -> dict[str, str]:
        """The options of `under`, such as house rules, that carry over to a command's own."""
        applying = (option.key for option in self.options if option.applies_to(method))
        return {key: under.options[key] for key in applying if key in under.options}

    def method(self, rules: Rules) -> Method:
        for method in self.methods:
            if method.id == rules.method:
                return method
        raise RulesChanged

    def rule(self, rules: Rules, campaign: CampaignContent = NO_CONTENT) -> Rule:
        """The rule that makes a character. A game's steps roll on the `campaign`'s tables."""
        method = self.method(rules)

        def rule(tray: DiceTray) -> Sheet:
            rolled = method.rule(tray, rules.options)
            return Sheet(rules, rolled.scores, rolled.facts)

        return rule

    def odds(self, rules: Rules) -> Outlook:
        """The exact odds of these rules. Refused where the method declares none."""
        method = self.method(rules)
        if method.odds is None:
            name = method.name if len(self.methods) > 1 else self.name
            raise Refusal(f"{name} has no odds. Ask for those of its dice instead.")
        return method.odds(rules.options)


def check_sheet(ruleset: Ruleset, sheet: Sheet) -> None:
    """Refuse facts and wounds from a file that the ruleset could not have written."""
    grown = sheet.facts.get(GROWN, {})
    require(isinstance(grown, dict) and grown.keys() <= sheet.scores.keys(), "how it has grown")
    require(all(is_whole(by, -9_999, 9_999) for by in grown.values()), "how it has grown")
    if facts := {key: value for key, value in sheet.facts.items() if key != GROWN}:
        ruleset.check_facts(replace(sheet, facts=facts))
    most = dict.fromkeys(ruleset.play.trackers.of(sheet), 2 * NUMBER_LIMIT)
    most |= {
        name: 0 if name in most else score - ruleset.play.lowest_left
        for name, score in sheet.scores.items()
    }
    sound = (is_whole(lost, 1, most.get(name, 0)) for name, lost in sheet.lost.items())
    require(all(sound), "what the character has lost")


def edit_score(ruleset: Ruleset, sheet: Sheet, attribute: str, score: int) -> Sheet:
    """The sheet with one score changed and nothing rolled again."""
    check_score(attribute, score, ruleset.bounds(attribute))
    return ruleset.play.edit(sheet, attribute, score)
