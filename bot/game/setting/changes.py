"""Making a list of changes to one character or several. All of it happens, or none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.game.characters import lookup
from bot.game.characters.changes import changeable, commit, log_only
from bot.game.scene import Player, Scene
from bot.game.setting import undoing
from bot.game.setting.applying import Applier, Meant
from bot.game.setting.lines import ChangeReport
from bot.game.setting.named_traits import NamedTraits
from dice.changes import Item, split
from dice.errors import Refusal
from dice.log import Log
from dice.traits import shown
from dice.wording import listed, quote
from storage import search, waiting_changes
from storage.characters import Character
from storage.search import Scope

MOST_CHARACTERS = 25
MOST_IN_ALL = 100
"""The most changes in one command, counting each character's."""


@dataclass(frozen=True)
class Applied:
    """Changes that were made. `undo_id` is None if they left everything as it was."""

    reports: list[ChangeReport]
    undo_id: int | None


class Question(Refusal):
    """Changes that are not made until the player picks one of `answers`, by its label."""

    def __init__(
        self, message: str, answers: dict[str, Meant], character_ids: Sequence[int], typed: str
    ) -> None:
        super().__init__(message)
        self.answers, self.character_ids, self.typed = answers, character_ids, typed


class RefusedAfterDice(Refusal):
    """A refusal that came once dice had fallen. `record` stores them, or a retry would be free."""

    def __init__(self, refusal: Refusal, logs: dict[int, Log]) -> None:
        super().__init__(str(refusal), refusal.excerpt)
        self.logs = logs
        """The dice, by character id."""


def record(scene: Scene, refused: RefusedAfterDice) -> None:
    """Log the dice of changes that were refused and rolled back."""
    for character_id, log in refused.logs.items():
        words = "Rolled for a change that was refused."
        commit(scene, changeable(scene, character_id), "set", words, log)


def set_named(scene: Scene, typed: str, name: str | None, player: Player | None) -> list[Applied]:
    """Change the character that a command names, or all that a referee's pattern fits."""
    items = split(typed)
    return _apply(scene, _named(scene, name, player), items, Meant.UNSAID)


def set_by_id(scene: Scene, character_id: int, typed: str) -> list[Applied]:
    return _apply(scene, [changeable(scene, character_id)], split(typed), Meant.UNSAID)


def hold(scene: Scene, question: Question) -> int:
    """Store a question's changes, which were rolled back, and return their id."""
    character_ids = [changeable(scene, one).id for one in question.character_ids]
    scene.remember(scene.actor)
    return waiting_changes.add(scene.ledger, scene.actor.id, character_ids, question.typed)


def answer(scene: Scene, waiting_id: int, meant: Meant) -> list[Applied]:
    """Make the changes that waited, once."""
    waiting = waiting_changes.take(scene.ledger, scene.actor.id, waiting_id)
    if waiting is None:
        raise Refusal(
            "That was answered, or a newer question took its place.", advice="Use /set again."
        )
    character_ids, typed = waiting
    return _apply(scene, [changeable(scene, one) for one in character_ids], split(typed), meant)


def _named(scene: Scene, name: str | None, player: Player | None) -> list[Character]:
    owner_id = player.id if player else None
    if not name or not lookup.is_pattern(scene, name, owner_id):
        return [lookup.find_changeable(scene, name, player)]
    scene.require_referee(scene.campaign_id, "change several characters by a pattern")
    here = Scope(sees_hidden=None, owner_id=owner_id, campaign_id=scene.campaign_id)
    found = search.fitting(scene.ledger, here, name, MOST_CHARACTERS + 1)
    if not found:
        raise Refusal(
            f"No character in play here fits {quote(name)}.", advice="See /character list."
        )
    if len(found) > MOST_CHARACTERS:
        raise Refusal(f"More than {MOST_CHARACTERS} characters fit {quote(name)}. Narrow it.")
    return found


def _apply(
    scene: Scene, characters: Sequence[Character], items: Sequence[Item], meant: Meant
) -> list[Applied]:
    """Apply and store. Hidden NPCs' changes come apart from the others', since they are told so."""
    if len(characters) * len(items) > MOST_IN_ALL:
        raise Refusal(
            f"One command makes at most {MOST_IN_ALL} changes in all, and that is {len(items)} "
            f"for each of {len(characters)} characters. Send them in parts."
        )
    alone = len(characters) == 1
    named = NamedTraits(scene.ledger, [one.id for one in characters])
    appliers = [
        Applier(scene, one, meant, among=len(characters), traits=named) for one in characters
    ]
    for applier in appliers:
        for item in items:
            try:
                applier.apply(item.text)
            except Refusal as refusal:
                called = applier.character.called
                whose = "" if str(refusal).startswith(called) else f"{called}: "
                unchanged = "" if alone and len(items) == 1 else " Nothing was changed."
                told = item.refusal(f"{whose}{refusal}{unchanged}")
                logs = {one.character.id: tuple(one.log) for one in appliers if one.log}
                raise (RefusedAfterDice(told, logs) if logs else told) from None
    for message, answers in _questions(appliers, meant):
        raise Question(message, answers, [one.id for one in characters], items[0].whole)
    pairs = list(zip(characters, appliers, strict=True))
    groups = ([pair for pair in pairs if pair[0].hidden == hidden] for hidden in (False, True))
    return [store(scene, group) for group in groups if group]


def _questions(appliers: Sequence[Applier], meant: Meant) -> Iterator[tuple[str, dict[str, Meant]]]:
    for applier in appliers:
        if unclear := applier.unclear_levels:
            held = listed(f"{trait.name} {shown(trait.value)}" for trait, _ in unclear)
            typed = listed(f"{trait.name}-{level}" for trait, level in unclear)
            (trait, level), *others = unclear
            yield (
                f"{applier.character.called} has {held}. Is {typed} a level to set, or an amount "
                "to take away? Nothing is changed yet.",
                {
                    "Set the levels" if others else f"Set {trait.name} to {level}": (
                        meant | Meant.LEVEL
                    ),
                    "Take them away" if others else f"Take {level} away": meant | Meant.SUBTRACTION,
                },
            )
        if edits := applier.unconfirmed_edits:
            others_too = ", and the others' too" * (len(appliers) > 1)
            yield (
                f"That would change {applier.character.called}'s {listed(edits)} for good"
                f"{others_too}, which marks the sheet as edited. Nothing is changed yet."
                + (applier.wound_instead and f" For a wound, set {applier.wound_instead}."),
                {"Change it for good": meant | Meant.FOR_GOOD},
            )


def store(scene: Scene, changed: Sequence[tuple[Character, Applier]]) -> Applied:
    """Store and log what was applied to each character, under one Undo."""
    reports, undo_id = [], None
    for earlier, applier in changed:
        report = ChangeReport(applier.character, applier.lines, applier.marks_sheet)
        before = undoing.snapshot(earlier, applier.traits_before)
        after = undoing.snapshot(report.character, applier.traits_after)
        if before != after or applier.log:
            kind = "edit" if applier.marks_sheet else "set"
            words = f"Edited: {report.words}" if applier.marks_sheet else report.words
            logs = log_only if report.character == earlier else commit
            logs(scene, report.character, kind, words, tuple(applier.log))
        if before != after:
            undo_id = undo_id or scene.ledger.next_id("undos")
            undoing.allow(scene, undo_id, earlier.id, before, after, rolled=bool(applier.log))
        reports.append(report)
    return Applied(reports, undo_id)
