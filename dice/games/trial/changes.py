"""Trying a game's named changes and tables, and finding all that they can give a character."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from dice.character import changes
from dice.character.changes import MOST_CHANGES, has_dice, number_in
from dice.character.name_lookup import nearest
from dice.character.scores import attribute_named
from dice.character.setting.applying import Applier
from dice.character.setting.named_changes import parts_of
from dice.character.sheet_names import SheetNames
from dice.character.traits import SavedRoll, Tracker, Trait, Value, trait_key
from dice.creation.log import dice_in
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.game import Step
from dice.games.mistakes import Key
from dice.games.steps import grants_for
from dice.games.tables import INSET, RandomTable
from dice.games.trial.nesting import inner_first
from dice.games.trial.sample import Cost, Sample, parsed
from dice.notation.limits import expected_dice
from dice.wording import quote

MOST_NAMES = 1_000
CHANGE_LIMIT = Cost(changes=MOST_CHANGES, dice=200, characters=3_000)
TABLE_LIMIT = CHANGE_LIMIT + Cost(rolls=25)

_ARITHMETIC = re.compile(r"[{+*]|^[-\d ]+$")


@dataclass
class Reach:
    """The most that a roll on a table costs, and all the dice and changes that it may come to."""

    cost: Cost = field(default_factory=Cost)
    dice: set[str] = field(default_factory=set)
    lines: set[str] = field(default_factory=set)


class ChangeTrial:
    """`bare` is a character with only its scores, and `full` has all that the file can give."""

    def __init__(self, bare: Sample) -> None:
        self.bare, self.mistakes, self.content = bare, bare.mistakes, bare.game.content
        self.faulty: set[str] = set()
        """The changes that are a mistake wherever they stand."""
        self.is_cut = False
        """Whether a change has lost those that it names."""
        self.tables: dict[str, Reach] = {}
        self._costs = self._untangled()
        steps, tables = bare.game.steps, self.content.tables.values()
        lines = [*self.content.changes.values()]
        lines += (row.changes for table in tables for *_, row in table.rows.rows)
        lines += (line for step in steps for line in self.ways(step).values())
        given = [*self.given(lines), *(one for step in steps for one in noted(step))]
        bare.learn_of(given)
        if len(bare.known) > MOST_NAMES:
            self.mistakes.stop(("changes",), f"The file has over {MOST_NAMES:,} names.")
        self.full = bare.having(given)
        to_all = [*self.given(step.set for step in steps if not step.when)]
        self._given_to_all = {trait_key(one.name): one for one in reversed(to_all)}

    def run(self) -> None:
        for name in self._costs:
            cost = self._try_line(("changes", name), self.content.changes[name])
            self._costs[name] = self.mistakes.within(("changes", name), cost, CHANGE_LIMIT)
        tables = self.content.tables
        inner = {
            table.name: {
                tables[key].name: None
                for *_, row in table.rows.rows
                for key in map(trait_key, INSET.findall(row.text))
                if key in tables
            }
            for table in tables.values()
        }
        for name in inner_first("tables", inner, self.mistakes):
            self.tables[trait_key(name)] = self._try_table(tables[trait_key(name)])

    def ways(self, step: Step) -> dict[str, str]:
        """The changes of a step, by the option that brings them."""
        return {one: grants_for(self.content, step, one) for one in step.options} or {"": step.set}

    def parts(self, line: str) -> list[str]:
        parts: list[str] = []
        with suppress(Refusal):
            parts += parts_of(self.content, line)
        # Parting a list is some three times as quick as trying it.
        self.bare.spend(("changes",), (len(line) + sum(map(len, parts))) // 3 + 2 * len(parts))
        return parts

    def given(self, lines: Iterable[str]) -> Iterator[Trait]:
        """A stand-in for each trait that these changes set."""
        names = self.bare.names()
        for part in dict.fromkeys(one for line in dict.fromkeys(lines) for one in self.parts(line)):
            with suppress(Refusal):
                change = changes.read_change(part, lambda name: False, "")
                is_the_games = names.stored(change.name) or names.figure_named(change.name)
                if change.name and not (change.needs_trait or is_the_games):
                    yield Trait(change.name, _stand_in(change.value, change.part))

    def items(self, key: Key, line: str) -> list[str]:
        with self.mistakes.at(*key):
            return [item.text for item in changes.split(line)] if line.strip() else []
        self.mistakes.set_aside(line)
        return []

    def _untangled(self) -> dict[str, Cost]:
        """The size of each named change, after those that it names. Circles are cut."""
        lines, sizes = cast(dict[str, str], self.content.changes), dict[str, Cost]()
        items = {name: self.items(("changes", name), line) for name, line in lines.items()}
        named = partial(self.content.named, lines)
        inner = {name: filter(None, map(named, each)) for name, each in items.items()}
        for name, is_sound in inner_first("changes", inner, self.mistakes).items():
            size = sum((sizes.get(named(one), Cost(changes=1)) for one in items[name]), Cost())
            if not lines[name].strip():
                self.mistakes.add(("changes", name), "It is empty. Fill it in, or take it out.")
            if not is_sound or self.mistakes.within(("changes", name), size, CHANGE_LIMIT) != size:
                items[name], self.is_cut = [one for one in items[name] if not named(one)], True
                size = Cost(changes=len(items[name]))
            lines[name], sizes[name] = "\n".join(items[name]), size
        return sizes

    def _try_line(self, key: Key, line: str) -> Cost:
        """Try changes that are made in play. Those that they name are tried by themselves."""
        cost = Cost()
        for item in self.items(key, line):
            if name := self.content.named(self.content.changes, item):
                cost += self._costs[name]
            else:
                cost += self.try_change(key, item, self.full, in_play=True)[0]
        return cost

    def try_change(
        self, key: Key, part: str, sample: Sample, *, in_play: bool
    ) -> tuple[Cost, list[Trait]]:
        """What one change costs, and the traits that it leaves."""
        left: list[Trait] = []

        def act(names: SheetNames, tray: DiceTray) -> Cost:
            applier = Applier(names, tray)
            change = applier.read(part)
            if not change.needs_trait and (change.part or _is_anagram(change.name, names)):
                self.mistakes.slip(key, change.name, names.sheet.scores)
            is_score = attribute_named(change.name, names.sheet.scores)
            if is_score and not in_play and change.sign == "+" and not change.part:
                raise Refusal(f"That only heals {is_score}. To raise it, write {is_score}.max+1.")
            # Another class may give this name a value of another kind.
            if in_play and not change.needs_trait and change.name not in change.value:
                names.traits.held.pop(trait_key(change.name), None)
                if usual := self._given_to_all.get(trait_key(change.name)):
                    names.traits.save(usual)
            if lacked := applier.grant(part):
                raise Refusal(names.no_such(lacked))
            left.extend(filter(None, applier.traits_after.values()))
            return Cost(changes=1, dice=len(list(dice_in(tray.log))))

        if not re.search(r"[-+=:\d{\[]| (?:max|full)$", part) and (
            self.mistakes.excuses(part) or nearest(part, self.content.changes)
        ):
            self.mistakes.no_such(key, "change", part, self.content.changes)
            self.faulty.add(part)
            return Cost(), []
        told = len(self.mistakes)
        cost = sample.attempt(key, part, act, lambda name: in_play)
        if in_play and len(self.mistakes) > told:
            self.faulty.add(part)
        return cost, left if cost else list(self.given([part]))

    def _try_table(self, table: RandomTable) -> Reach:
        reach, key = Reach(), ("tables", table.name)
        for low, _, row in table.rows.rows:
            at = *key, f"row {low}"
            cost = self._try_line(at, row.changes)
            reach.lines.add(row.changes)
            for text in INSET.findall(row.text):
                if trait_key(text) in self.content.tables:
                    # One in a circle has not been tried yet.
                    inner = self.tables.get(trait_key(text), Reach())
                else:
                    inner = self._try_dice(at, text)
                cost += inner.cost
                reach.dice |= inner.dice
                reach.lines |= inner.lines
            if re.search(r"(?:->|→|⇒).*\w ?[-+=] ?\d", row.text):
                self.mistakes.add(at, "Changes come after =>. Write that, or take out the arrow.")
            if "[[" in INSET.sub("", row.text):
                self.mistakes.add(at, "This [[ is never closed. Add ]].")
            reach.cost |= cost
        own = self._try_dice((*key, "roll"), table.roll)
        cost = self.mistakes.within(key, own.cost + reach.cost, TABLE_LIMIT)
        return Reach(cost, reach.dice | own.dice, reach.lines)

    def _try_dice(self, key: Key, text: str) -> Reach:
        if not (has_dice(text) or _ARITHMETIC.search(text) or self.full.names().meaning(text)):
            known = (one.name for one in self.content.tables.values())
            self.mistakes.no_such(key, "table", text, known)
            return Reach()
        told, cost = len(self.mistakes), self.full.read(key, text, read_total)
        return Reach(cost, {text} if cost and told == len(self.mistakes) else set())


def read_total(text: str, names: SheetNames) -> Cost:
    roll, *others = parsed(text, names)
    if others or roll.target or roll.repeats > 1 or roll.label.removeprefix(roll.saved):
        raise Refusal(f"{quote(text)} must be one total, with no words or target. Mend it.")
    return Cost(rolls=1, dice=expected_dice(roll.tree))


def noted(step: Step) -> list[Trait]:
    """The texts that a step may store. That of a table is not known."""
    if step.table:
        return [Trait(step.table, "")]
    return [Trait(step.choose, one) for one in step.options if not step.grant]


def _is_anagram(name: str, names: SheetNames) -> bool:
    """Whether a new name has a score's letters. Lock may stand beside Luck, but Lcuk is a slip."""
    return any(sorted(trait_key(name)) == sorted(trait_key(one)) for one in names.sheet.scores)


def _stand_in(value: str, part: str) -> Value:
    if roll := changes.roll_in(value):
        return SavedRoll("1d6") if has_dice(roll) else 1
    if part == "max" or changes.tracker_in(value):
        return Tracker(1, 1)
    if number_in(value) is not None or changes.is_formula(value) or changes.rolled_now(value):
        return 1
    return changes.text_in(value) or value
