"""NPCs that are made from a named change.

One that gives hit points is a monster, with no scores but those that it sets. Any other, such as
a class, is laid over scores that are rolled.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from dice.character.changes import number_in, read_change
from dice.character.name_lookup import Meaning, NameKind
from dice.character.scores import attribute_named, check_score
from dice.character.setting.amounts import MOST_DICE, amount_of
from dice.character.setting.applying import Applier
from dice.character.sheet import TEMPLATE, Rules, Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import Tracker, Trait, Traits, amount_left
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.steps import grant_parts
from dice.replay import Rule
from dice.ruleset import Ruleset


@dataclass(frozen=True)
class Template:
    """A named change, written out."""

    name: str
    parts: Sequence[str]

    def monster_rules(self, game: Ruleset) -> Rules:
        given = self._scores(game.attributes(game.rules().options))
        for name, part in given.items():
            if (score := number_in(part.partition("=")[2])) is not None:
                check_score(name, score, game.bounds(name))
        return Rules(game.id, TEMPLATE, {"abilities": ",".join(given), "steps": "false"}, game.file)

    def rule(self, ruleset: Ruleset, rules: Rules) -> Rule:
        return lambda tray: self.laid_over(ruleset, self._bare(ruleset, rules, tray), tray)

    def laid_over(self, ruleset: Ruleset, sheet: Sheet, tray: DiceTray) -> Sheet:
        """The sheet with these changes, and at least 1 hit point if it has any."""
        scores = self._scores(list(sheet.scores) if sheet.rules.method == TEMPLATE else ())
        applier = Applier(SheetNames(ruleset, sheet, traits := Traits()), tray)
        grant_parts(applier, [one for one in self.parts if one not in scores.values()], self.name)
        if (last := hit_points(applier.names())) and last.kind is NameKind.TRAIT:
            held = last.value
            assert isinstance(held, int | Tracker)
            most = max(held if isinstance(held, int) else held.maximum, 1)
            traits.save(Trait(last.name, Tracker(max(amount_left(held), 1), most)))
        return replace(applier.sheet, granted=tuple(traits.held.values()))

    def gives_hit_points(self, ruleset: Ruleset, rules: Rules) -> bool:
        """Whether a hit would land on anything but a monster's scores."""
        # By another method, so that a class's {Con.mod} is not taken for a monster's 0.
        made_up = Sheet(
            replace(rules, method=""), dict.fromkeys(ruleset.attributes(rules.options), 3)
        )
        sheet = self.laid_over(ruleset, made_up, DiceTray(lambda sides: (sides + 1) // 2))
        last = hit_points(SheetNames(ruleset, sheet, Traits(sheet.granted)))
        return bool(last and not (last.is_score and rules.method == TEMPLATE))

    def _scores(self, abilities: Sequence[str]) -> dict[str, str]:
        """The part that sets each of these abilities, where one does."""
        found = {}
        for part in self.parts:
            with suppress(Refusal):
                change = read_change(part, lambda name: False, "")
                if not change.needs_trait and change.part != "now":
                    found[attribute_named(change.name, abilities)] = part
        return {name: found[name] for name in abilities if name in found}

    def _bare(self, ruleset: Ruleset, rules: Rules, tray: DiceTray) -> Sheet:
        if rules.method != TEMPLATE:
            return ruleset.rule(rules)(tray)
        sheet = Sheet(rules, {})
        for name, part in self._scores(ruleset.attributes(rules.options)).items():
            change, (low, high) = read_change(part, lambda name: False, ""), ruleset.bounds(name)
            score = amount_of(SheetNames(ruleset, sheet, Traits()), change, tray, MOST_DICE).number
            sheet = replace(sheet, scores={**sheet.scores, name: min(max(score, low), high)})
        return sheet


def hit_points(names: SheetNames) -> Meaning | None:
    """The last that a hit lands on, of what the character has. A score only if it has no other."""
    held = filter(None, map(names.stored, names.ruleset.play.hit_lands_on(names.sheet)))
    counts = (one for one in held if isinstance(one.value, int | Tracker))
    return max(reversed(list(counts)), key=lambda one: not one.is_score, default=None)
