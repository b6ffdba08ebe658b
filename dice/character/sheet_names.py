"""A character's names as rolls and changes read them, with its game's figures, rolls and check."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache

from dice import notation
from dice.character.changes import has_dice
from dice.character.name_lookup import Meaning, NameKind, find_meaning, nearest, own_names
from dice.character.scores import attribute_named
from dice.character.sheet import TEMPLATE, Sheet
from dice.character.traits import (
    MOST_TRAITS,
    NAME_LIMIT,
    SavedRoll,
    Tracker,
    Traits,
    is_hit_points,
    is_slip,
    split_part,
    synonyms,
    trait_key,
)
from dice.errors import Refusal
from dice.games.campaign_content import NO_CONTENT, CampaignContent, Kind
from dice.games.game import Content
from dice.games.lookups import Formula, Ranges
from dice.games.tables import RandomTable
from dice.notation import Named
from dice.notation.checks import CHECK, SUBJECT, Asked, Check
from dice.notation.commands import as_numbers, read_numbers
from dice.notation.tree import pools_of
from dice.ruleset import Ruleset
from dice.wording import fold, listed, quote

_SAVE_FIRST = re.compile(r"^save (?:vs\.? |versus |against )?(.+)", re.IGNORECASE)
_NEEDED = re.compile(r"\{([^{}|,]+?)(\.mod)?\}")

MAXIMUM_OF = "maximum of "
"""What stands before a plain number's name, where it lacks a maximum."""
FIGURE_DEPTH = 8
"""The longest chain of figures that name one another."""
MOST_WORK = 10_000
"""The most characters of figures that one request works out. Past it, they are left out."""


@dataclass
class Work:
    left: int = MOST_WORK
    tables: set[str] = field(default_factory=set)
    """Those whose reading has been counted."""


@dataclass(frozen=True)
class SheetNames:
    """One character's names. Each is looked up when it is asked for, and no others are."""

    ruleset: Ruleset
    sheet: Sheet
    traits: Traits
    called: str = "The character"
    campaign: CampaignContent = NO_CONTENT
    work: Work = field(default_factory=Work)
    used: list[str] = field(default_factory=list, init=False)
    """The names that rolls have found so far, without their parts."""
    lacked: list[str] = field(default_factory=list, init=False)
    """Those for whose lack something has been refused."""
    _figures: dict[str, int | SavedRoll | None] = field(default_factory=dict, init=False)
    _needs: dict[str, str] = field(default_factory=dict, init=False)
    """For each figure that is left out, the name that it lacks."""
    _working: list[str] = field(default_factory=list, init=False)

    @property
    def content(self) -> Content:
        return self.ruleset.play.content

    @property
    def aside(self) -> "SheetNames":
        return replace(self)

    def stored(self, name: str) -> Meaning | None:
        """What a name holds on the sheet or among the traits, with nothing worked out."""
        return find_meaning(self.ruleset, self.sheet, name, self.traits.called)

    def meaning(self, name: str) -> Meaning | None:
        """What a name, without its part, stands for now. A figure is a number, or dice."""
        figure = self.figure_named(name)
        if found := self.stored(name) or (figure and self.stored(figure)):
            if found.kind is NameKind.TRAIT and isinstance(roll := found.value, SavedRoll):
                is_plain = not has_dice(roll.expression)
                value = self._figure(found.name, roll.expression) if is_plain else None
                return found._replace(value=value) if isinstance(value, int) else found
            return found
        value = self._figure(figure, self.content.figures[figure]) if figure else None
        return None if value is None else Meaning(figure, NameKind.FORMULA, value)

    def figure_named(self, typed: str) -> str:
        """The game's figure of that name, which may spell out a score: Dexterity saving throw."""
        if not (figures := self.content.figures):
            return ""
        for form in _figure_forms(typed, tuple(self.sheet.scores)):
            if name := self.content.named(figures, form):
                return name
        return ""

    def table(self, name: str) -> RandomTable | None:
        """The table that was typed, unless the character has a roll of its own by that name."""
        table = self._table(name)
        own = self.stored(name) if table else None
        return None if own and not isinstance(own.value, str) else table

    def _table(self, name: str) -> RandomTable | None:
        return self.campaign.table(name, typed=True) or self.content.tables.get(trait_key(name))

    def table_names(self) -> list[str]:
        """Those that may be typed: the campaign's, then the game's."""
        of_game = (table.name for table in self.content.tables.values())
        return list(dict.fromkeys([*self.campaign.names(Kind.TABLE).values(), *of_game]))

    def work_out(self, formula: Formula) -> int | SavedRoll:
        """A figure's number, or its dice. It is refused if the character lacks one of its names."""
        if isinstance(formula, str):
            if re.fullmatch(r"[-+]?\d{1,9}", formula):
                return int(formula)
            self.work.left -= len(formula)
            if self.work.left < 0:
                raise Refusal("That works out too many figures. Do it in parts.")
            # After a sign, a bare name is a number and never a check.
            text = f"+{formula}" if formula[:1].isalpha() and not has_dice(formula) else formula
            numbers = as_numbers(text, self)
            roll, *others = (
                read_numbers(numbers) if numbers else notation.parse_all(text, self, settled=True)
            )
            if others or roll.target or roll.repeats > 1 or pools_of(roll.tree):
                return SavedRoll(formula)
            return roll.roll(lambda sides: sides).totals[0]
        if isinstance(formula.rows, Ranges):
            if not isinstance(number := self.work_out(formula.by), int):
                raise Refusal(f"{quote(formula.by)} has dice, and a figure goes by a number.")
            return self.work_out(formula.rows.at(number))
        by = self.stored(formula.by.strip("{ }"))
        for text, row in formula.rows.items():
            if by and trait_key(str(by.value)) == trait_key(text):
                return self.work_out(row)
        raise Refusal(self.missing(formula.by.strip("{ }")))

    def _figure(self, name: str, formula: Formula) -> int | SavedRoll | None:
        if name in self._working or len(self._working) == FIGURE_DEPTH:
            return None
        if name not in self._figures:
            self._working.append(name)
            try:
                self._figures[name] = self.work_out(formula)
            except Refusal:
                self._figures[name] = None
                self._needs[name] = self.lacked[-1] if self.lacked else name
                self.lacked.clear()
            finally:
                self._working.pop()
        return self._figures[name]

    def find(self, name: str, mod: bool) -> Named | None:
        if name.endswith(CHECK):
            return self._check(name.removesuffix(CHECK))
        stem, part = split_part(name)
        meaning = self.meaning(stem)
        if meaning is None and mod:
            # A trait's own name may end as a modifier does: Ship DM.
            meaning, mod = self.meaning(f"{stem} mod") or self.meaning(f"{stem} dm"), False
            # A monster is average in whatever it has no score for.
            is_monster = self.sheet.rules.method == TEMPLATE and not meaning
            if is_monster and (ability := attribute_named(stem, self.content.abilities)):
                return Named(ability, 0)
        # A figure that is left out does not give way to the roll of its name, which needs it.
        is_free = isinstance(meaning.value, str) if meaning else not self.figure_named(name)
        if is_free and (roll := self._roll(name)):
            return roll
        if meaning is None or meaning.value is None:
            return None
        self.used.append(meaning.name)
        if isinstance(meaning.value, SavedRoll) and not (part or mod):
            return Named(meaning.name, meaning.value.expression)
        if part and mod:
            raise Refusal(f"{name} has no modifier. Write {{{name}}} or {{{stem}.mod}}.")
        if part == "max" and isinstance(meaning.value, int):
            self.lacked.append(MAXIMUM_OF + meaning.name)
        try:
            value = meaning.number("mod" if mod else part)
        except Refusal as refusal:
            raise Refusal(f"{self.called} cannot make this roll. {refusal}") from None
        spelled = f"{meaning.name}.{part}" if part else meaning.name
        is_tracker = isinstance(meaning.value, Tracker) and not meaning.is_score
        return Named(spelled, value, meaning.is_score and not part, is_tracker)

    def _roll(self, typed: str) -> Named | None:
        """One of the game's rolls, or the dice of a table."""
        if table := self._table(typed):
            return Named(table.name, table.roll, is_table=True)
        name = self.content.named(self.content.rolls, typed)
        # In d6+{Initiative}, the name is that of a number which the character lacks.
        if name and not self.content.adds_own_name(name):
            return Named(name, self.content.rolls[name])
        # Rumours for Rumour.
        table = self._table(typed[:-1]) if typed[-1:] in "sS" else None
        return Named(table.name, table.roll, is_table=True) if table else None

    def _check(self, typed: str) -> Named | None:
        """What a name rolls by itself: the game's roll of that name, or else its check."""
        (stem, part), check, content = split_part(typed), self.check, self.content
        meaning = self.meaning(stem)
        is_score = bool(meaning and meaning.kind is NameKind.ATTRIBUTE)
        name = meaning.name if meaning and not part else typed
        # The front has such figures as AC and Proficiency, which are no skills.
        is_skill = self.figure_named(name) not in ("", *(content.front or ()))
        own = content.named(content.rolls, name)
        of_game = is_skill or bool(own)
        asked = Asked(
            f"{{{name}}}", f"{{{name}{'.mod' * is_score}}}", check.bands, of_game and not is_score
        )
        label = f"{name} {check.word}" if is_score or " " not in name else name
        if own:
            roll = content.rolls[own]
            for under in ("<", "< ", "<=", "<= "):
                roll = roll.replace(under + asked.number, under + SUBJECT)
            return Named(label if is_score else own, roll, asked=asked._replace(bands={}))
        if meaning is None and (unskilled := self._unskilled(name)) is not None:
            lacking = f"{{{name}|{unskilled}}}"
            asked = Asked(lacking, lacking, check.bands, False, unskilled, self._slips(name))
        elif (
            not (meaning and isinstance(meaning.value, int | Tracker))
            or is_hit_points(name)
            or (is_score and meaning.mod is None and asked.bonus in asked.filled(check.roll))
        ):
            return None
        applies = check.roll and check.of != ("traits" if is_score else "abilities")
        return Named(label, check.roll, asked=asked) if applies else None

    def _unskilled(self, name: str) -> int | None:
        """What a skill is worth to a character that lacks it, if the game says."""
        value, play = self.check.unskilled, self.ruleset.play
        # A later version of the game may have an ability that this character lacks.
        is_skill = not (is_hit_points(name) or attribute_named(name, play.content.abilities))
        if value is None or len(name) > NAME_LIMIT or not is_skill:
            return None
        return play.unskilled(value, name, self.traits)

    def _slips(self, typed: str) -> tuple[str, ...]:
        """The names that are one slip from this, or that begin with it."""
        names = (*self._own_names(), *self.traits.names(trait_key(typed)[:1]).values())
        begins = fold(typed) + " " * (len(typed) < 3)
        return tuple(one for one in names if is_slip(typed, one) or fold(one).startswith(begins))[
            :3
        ]

    def saved_rolls(self, initial: str) -> Iterable[str]:
        rolls = (name for name in self.content.rolls if trait_key(name).startswith(initial))
        return [*self.traits.saved_rolls(initial), *rolls]

    def near(self, typed: str) -> list[str]:
        """The names that are nearest to one that the character lacks. This reads every name."""
        return nearest(typed, self._own_names(), self.traits.names())

    def _own_names(self) -> list[str]:
        content, tables = self.content, self.table_names()
        return [*own_names(self.ruleset, self.sheet), *content.figures, *content.rolls, *tables]

    def no_such(self, typed: str) -> str:
        """For a refusal: that a name is missing, and which may have been meant."""
        self.lacked.append(typed)
        near = [name for name in self.near(typed) if trait_key(name) != trait_key(typed)]
        guess = f" Did you mean {listed(near, 'or')}?" if near else ""
        return f"{self.called} has no {quote(typed)}.{guess}"

    def missing(self, name: str) -> str:
        stem = split_part(name.removesuffix(CHECK))[0]
        if self._working:
            # Nobody reads why a figure is left out.
            self.lacked.append(self._needs.get(self.figure_named(stem), stem))
            return ""
        meaning = self.stored(stem)
        if meaning and name.endswith(CHECK):
            return f"{self.called}'s game has no check on {meaning.name}."
        if meaning and meaning.kind is not NameKind.TRAIT:
            return f"{self.called} has no {quote(stem)}. Write a number in its place."
        if figure := self.figure_named(stem):
            lacking = self._needs.get(figure, figure)
            self.lacked.append(stem)
            if held := self.stored(lacking):
                return f"{self.called} has no {figure}, as its {held.name} gives none."
            return f"{self.called} has no {lacking}, from which {figure} follows. Add it with /set."
        if (lack := self.no_such(stem)).endswith("?"):
            return lack
        scores = f", or use {listed(self.sheet.scores, 'or')}" * bool(self.sheet.scores)
        return f"{lack} Add it with /set{scores}."

    @property
    def check(self) -> Check:
        return self.ruleset.play.check_of(self.sheet)

    def check_on(self, name: str) -> str:
        meaning = self.stored(name)
        if SUBJECT in (roll := self.check.roll) and not (
            self.check.of or (meaning and meaning.is_score)
        ):
            return roll.replace(SUBJECT, name)
        return (
            f"d20<={name}"
            if meaning and meaning.is_score and meaning.mod is None
            else f"d20+{name}"
        )

    def require_room(self) -> None:
        """Refuse one more trait for a character that has all it can hold."""
        if self.traits.count() >= MOST_TRAITS:
            raise Refusal(
                f"{self.called} has {MOST_TRAITS} traits, which is the most.",
                advice="To remove one, use /set with its name and then = alone.",
            )

    def offered_rolls(self) -> dict[str, tuple[str, str]]:
        """The checks on its scores and those of its game's rolls that it can make.

        By its label, each is a name and the roll for it.
        """
        offered = {}
        for name in (*self.sheet.scores, *self.content.rolls):
            if (named := self._check(name)) and named.asked:
                roll = named.asked.filled(str(named.value))
                with suppress(Refusal):
                    if all(self.find(one, bool(mod)) for one, mod in _NEEDED.findall(roll)):
                        offered[named.name] = name, roll
        return offered


@lru_cache(maxsize=2048)
def _figure_forms(typed: str, scores: tuple[str, ...]) -> tuple[str, ...]:
    """The names under which a game may have the figure that was typed."""
    save = re.sub(r"(?i)saving throw", "save", typed)
    first, _, rest = _SAVE_FIRST.sub(r"\1 save", save).partition(" ")
    short = f"{attribute_named(first, scores) or first} {rest}"
    # A sheet may have Brawl as Fighting (Brawl).
    return typed, short, *synonyms(typed), *re.findall(r"\((.+)\)$", typed)
