"""A game's file as a ruleset: Classic's methods roll its scores, and its steps follow."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from dice.character.abilities import ABILITIES, MODIFIERS, check_abilities
from dice.character.sheet import TEMPLATE, Layout, Options, Rules, Sheet
from dice.creation.tray import DiceTray
from dice.errors import Refusal, RulesChanged
from dice.formatting import signed
from dice.games.campaign_content import NO_CONTENT, CampaignContent
from dice.games.game import OWN, Game, GameMethod, slug
from dice.games.lookups import on_scale
from dice.games.steps import take_steps
from dice.notation.checks import SUBJECT
from dice.odds.outlook import Outlook
from dice.options import FLAG, Option
from dice.replay import Rule
from dice.ruleset import Method, Rolled, Ruleset
from dice.ruleset_parts import Formats, Play, Sharing, ShownSet, Words
from dice.rulesets.classic import AS_CUSTOM, Classic, in_sentences, odds, policy_of
from dice.rulesets.classic.clashes import settled
from dice.rulesets.classic.methods import shown_set
from dice.rulesets.classic.options import OPTIONS
from dice.rulesets.classic.options import STEPS as CLASSIC_STEPS
from dice.rulesets.classic.plan import BUDGET, POINT_BUY, Plan, Purchase
from dice.rulesets.classic.recipes import modifiers_option
from dice.rulesets.classic.set_limits import HIGHEST, LOWEST
from dice.wording import match_name

ADOPTED = "adopted"
"""The method of a character that was made with no game, and joined one."""

STEPS = Option(
    "steps",
    "false: the scores alone, with no class, hit points or the like",
    "true",
    FLAG,
    rare=True,
)

_METHOD_LIMIT = 60
_CLASSIC = Classic()
_OFF = {(one.key, one.default) for one in CLASSIC_STEPS}
_OF_SCORES = {
    option.key: option
    for option in OPTIONS
    if option not in (ABILITIES, MODIFIERS) and not option.terminal_only
}


class GameRuleset(Ruleset):
    """One game. Its stored options are Classic's, so they stay true under a later file."""

    def __init__(self, game: Game) -> None:
        self.game, self.id, self.name, self.credit = game, game.id, game.name, game.credit
        self.file = game.text if game.id.startswith(OWN) else ""
        varied = _OF_SCORES.values() if game.abilities else ()
        self.options = (*(replace(one, methods=(), rare=True) for one in varied), STEPS)
        self.step_tables = tuple(step.table for step in game.steps if step.table)
        self._own = {slug(method.name): method for method in game.methods}
        self._settled: dict[str, Rules] = {}
        self.play = Play(
            modifier=self._modifier,
            check=game.check,
            content=game.content,
            hit=game.hit,
            floor=game.floor,
            fight=game.fight,
            lowest_left=min(self.bounds("")[0], 0) if game.scores else 0,
        )
        self.formats = Formats(
            attack_die=lambda options: "d20" * ("d20" in game.check.roll),
            signed_scores=game.modifiers == SUBJECT,
            score_for=self.score_for if game.scores else None,
            first_range=self._first_range,
        )
        self.sharing = Sharing(
            each=lambda rules: game.each,
            set_rules=without_steps,
            obstacle=lambda rules: _CLASSIC.sharing.obstacle(_as_classic(rules)),
            shown=self._shown_set,
            odds=lambda rules: _CLASSIC.sharing.odds(_as_classic(rules)),
        )
        score = next(iter(game.abilities), "Stealth")
        self.words = Words(
            other_names=game.also,
            editions={name: (key, {}) for key, one in self._own.items() for name in one.also},
            example_changes=", ".join([f"{game.hit[0]}-1d6", "Torches=3/3"]),
            example_check=score if game.check.roll else "2d6+1 8+",
            sentences=self._in_words,
            policy=self._policy,
        )

    def __reduce__(self) -> tuple[type["GameRuleset"], tuple[Game]]:
        # Workers are sent rulesets, and a function that is made here cannot be.
        return GameRuleset, (self.game,)

    @cached_property
    def methods(self) -> tuple[Method, ...]:  # type: ignore[override]
        rules = {key: self.rules(key) for key in self._own}
        return tuple(
            replace(
                self._method(rules[key]),
                summary=self._in_words(rules[key]),
                policy=self._policy(rules[key]),
            )
            for key in self._own
        )

    @property
    def command(self) -> str:
        return "game"

    def rules(self, method: str | None = None, options: Mapping[str, str] | None = None) -> Rules:
        key = self.method_id(method)
        if options:
            return self._varied(key, self._own[key], options)
        if key not in self._settled:
            self._settled[key] = self._varied(key, self._own[key], {})
        return self._settled[key]

    def method_id(self, typed: str | None) -> str:
        names = [one.name for one in self._own.values()]
        key = slug(typed or names[0])
        return (
            key if key in self._own else slug(match_name(typed or "", names, f"{self.name} method"))
        )

    def as_of_now(self, rules: Rules, chosen: Collection[str]) -> Rules:
        """They follow the file, but for the chosen options, while those still fit."""
        method = rules.method if rules.method in self._own else None
        with suppress(Refusal):
            return self.rules(method, {k: v for k, v in rules.options.items() if k in chosen})
        return self.rules(method)

    def _varied(self, key: str, method: GameMethod, given: Options) -> Rules:
        """A method under the options that were given. One that is turned off is stored as off."""
        fixed = self._fixed()
        base = match_name(method.base, [one.id for one in _CLASSIC.methods], "Classic method")
        own = self._read({**AS_CUSTOM.get(base, {}), **method.options})
        typed = self._read({k: v for k, v in given.items() if fixed.get(k) != v})
        steps = {STEPS.key: "false"} if (own | typed).get(STEPS.key) == "false" else {}
        options = self._of_scores(base, own, typed, fixed) if self.game.abilities else {}
        off = {k: v or "none" for k, v in typed.items() if k in own and k not in options}
        return Rules(self.id, key, options | off | steps, self.file)

    def _fixed(self) -> dict[str, str]:
        game = self.game
        return {
            ABILITIES.key: ",".join(game.abilities),
            MODIFIERS.key: modifiers_option(game) or game.modifiers,
        }

    def _read(self, given: Options, *, stored: bool = False) -> dict[str, str]:
        declared = (_OF_SCORES if stored else {}) | {option.key: option for option in self.options}
        keys = {match_name(key, declared, f"{self.name} option"): v for key, v in given.items()}
        return {key: declared[key].read(value) for key, value in keys.items()}

    def _of_scores(self, base: str, own: Options, typed: Options, fixed: Options) -> dict[str, str]:
        base = POINT_BUY if base == POINT_BUY else "custom"
        usual = {
            k: one.default for k, one in _OF_SCORES.items() if one.default and one.applies_to(base)
        }
        usual |= {"points": str(BUDGET)} if base == POINT_BUY else {}
        kept = _CLASSIC.inherited(Rules(self.id, base, own), base, typed)
        given = {key: value for key, value in {**kept, **typed}.items() if key in _OF_SCORES}
        for key, value in {**own, **typed}.items():
            if (one := _OF_SCORES.get(key)) and not one.applies_to(base) and value != one.default:
                raise Refusal(f"{key} needs dice, and this method buys its scores. Leave it out.")
        # Only a limit on the modifiers' total needs their table.
        table = fixed[MODIFIERS.key] if given.get("total-of") == "modifiers" else ""
        whole = {**fixed, MODIFIERS.key: table or "none", **usual, **given}
        options = settled(
            base, {k: v for k, v in whole.items() if base == "custom" or k != "roll"}, given
        )
        return {key: value for key, value in options.items() if key != MODIFIERS.key or table}

    def stored_rules(self, method: str | None, options: Options) -> Rules:
        if ABILITIES.key not in options and self.game.abilities:
            return self.rules(method, options)
        key, fixed = slug(method or "")[:_METHOD_LIMIT] or ADOPTED, self._fixed()
        fixed |= {k: options[k] for k in fixed if k in options}
        fixed[ABILITIES.key] = options.get(ABILITIES.key, "")
        check_abilities(self.attributes(fixed))
        # A later version may have no abilities, and so none of these options.
        typed = self._read({k: v for k, v in options.items() if k not in fixed}, stored=True)
        abilities = fixed[ABILITIES.key]
        checked = {ABILITIES.key: abilities} if abilities or key == TEMPLATE else {}
        if abilities and typed.keys() & {"roll", "points"}:
            checked = self._of_scores("custom" if "roll" in typed else POINT_BUY, {}, typed, fixed)
        return Rules(
            self.id,
            key,
            {k: v or "none" for k, v in typed.items() if k not in checked} | checked,
            self.file,
        )

    def usual_options(self, rules: Rules) -> Mapping[str, str | None]:
        return self.rules(rules.method).options if rules.method in self._own else rules.options

    def inherited(self, under: Rules, method: str, typed: Options) -> dict[str, str]:
        usual = self.usual_options(under)
        changed = {k: v for k, v in under.options.items() if usual.get(k) != v}
        return {k: v for k, v in changed.items() if method == under.method or k == STEPS.key}

    def method(self, rules: Rules) -> Method:
        other_scores = self.attributes(rules.options) != self.game.abilities
        if other_scores or rules.method in (ADOPTED, TEMPLATE) or self.game.removed:
            raise RulesChanged
        return self._method(rules)

    def _method(self, rules: Rules) -> Method:
        own = self._own.get(rules.method)
        return Method(
            rules.method, own.name if own else rules.method, "", self._scores, odds=self._odds
        )

    def rule(self, rules: Rules, campaign: CampaignContent = NO_CONTENT) -> Rule:
        def rule(tray: DiceTray) -> Sheet:
            sheet = Sheet(rules, self.method(rules).rule(tray, rules.options).scores)
            steps = () if STEPS.key in rules.options else self.game.steps
            return take_steps(self, steps, tray, sheet, campaign)

        return rule

    def _scores(self, tray: DiceTray, options: Options) -> Rolled:
        if not self.game.abilities:
            return Rolled({})
        classic = _as_classic(Rules(self.id, "", options))
        throws = _CLASSIC.method(classic).rule(tray, classic.options).scores
        return Rolled({name: self.score_for(throw) for name, throw in throws.items()})

    def score_for(self, throw: int) -> int:
        return on_scale(self.game.scores, throw) if self.game.scores else throw

    def _first_range(self, options: Options) -> tuple[int, int]:
        classic = _as_classic(Rules(self.id, "", options))
        if classic.method == POINT_BUY:
            ends: list[int] = list(Purchase.of(classic.options).prices)
        else:
            pairs = Plan.of(classic.options).ends
            ends = [LOWEST if low is None else low for low, _ in pairs]
            ends += [HIGHEST if high is None else high for _, high in pairs]
        scores = [self.score_for(end) for end in ends]
        return min(scores), max(scores)

    def _odds(self, options: Options) -> Outlook:
        if not self.game.abilities:
            raise Refusal(f"{self.name} has no scores, so it has no odds. Ask for those of a roll.")
        classic = _as_classic(Rules(self.id, "", options))
        if self.game.scores and classic.method == "custom":
            return odds.converted(classic.options, self.score_for)
        return _CLASSIC.odds(classic)

    def _shown_set(self, tray: DiceTray, rules: Rules) -> ShownSet:
        return shown_set(tray, _as_classic(rules), self.score_for)

    def _in_words(self, rules: Rules) -> str:
        if not rules.options.keys() & {"roll", "points"}:
            return ""
        sentences = in_sentences(_as_classic(rules))
        sentences += ["The game's table turns each into a score."] * bool(self.game.scores)
        return " ".join(sentences)

    def _policy(self, rules: Rules) -> str:
        clauses = (
            [policy_of(_as_classic(rules))] if rules.options.keys() & {"roll", "points"} else []
        )
        if STEPS.key not in rules.options and any(step.choose for step in self.game.steps):
            clauses.append("rolls for each of the game's choices")
        return ", and ".join(filter(None, clauses))

    def attributes(self, options: Options) -> tuple[str, ...]:
        return tuple(filter(None, options.get(ABILITIES.key, "").split(",")))

    def bounds(self, attribute: str) -> tuple[int, int]:
        if not self.game.scores:
            return LOWEST, HIGHEST
        # Room to grow and to wither, but not for a throw that is given as a score.
        low, high = sorted(map(self.score_for, (LOWEST, HIGHEST)))
        return max(2 * low - high, LOWEST), min(2 * high - low, HIGHEST)

    def _modifier(self, sheet: Sheet, attribute: str) -> int | None:
        scale = self.game.modifiers
        return on_scale(scale, sheet.left[attribute]) if scale else None

    def derived(self, sheet: Sheet) -> dict[str, Any]:
        found = {name: self._modifier(sheet, name) for name in sheet.scores}
        return {"modifiers": found if self.game.modifiers else None}

    def layout(self, sheet: Sheet) -> Layout:
        header, rows = ["", "Score"], [[name, sheet.score_shown(name)] for name in sheet.scores]
        for row in rows:
            if self.game.modifiers == SUBJECT:
                header[1] = "Score" if self.game.scores else "Bonus"
                row[1] = " of ".join(signed(int(number)) for number in row[1].split(" of "))
            elif (modifier := self._modifier(sheet, row[0])) is not None:
                header[2:] = ["Mod"]
                row.append(signed(modifier))
        return Layout("", tuple(map(tuple, (header, *rows))) if rows else ())


def without_steps(rules: Rules) -> Rules:
    return replace(rules, options={**rules.options, STEPS.key: "false"})


def _as_classic(rules: Rules) -> Rules:
    options = {k: v for k, v in rules.options.items() if v != "none" and (k, v) not in _OFF}
    method = "custom" if "roll" in options else POINT_BUY
    return Rules(_CLASSIC.id, method, {MODIFIERS.key: "none", **options})
