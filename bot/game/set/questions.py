"""Asking what was meant. Each answer's text waits in the database until a button names it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.game.characters import party_sheet
from bot.game.characters.changes import changeable
from bot.game.scene import Scene
from dice.character.setting.applying import Applier, Meant
from dice.character.setting.doubts import Doubt
from dice.errors import Refusal
from dice.wording import listed, quote
from storage.records import typed_changes

UNCHANGED = "Nothing changes until you pick."
_MOST_NAMED = 5
_FLAGS = 256
"""A button's number is its answer's place times this, plus its `Meant`."""


@dataclass(frozen=True)
class Answer:
    """A button's label, and the text to act on if it is pressed."""

    label: str
    typed: str
    meant: Meant


class Question(Refusal):
    """Changes that are not made until the player picks one of `answers`."""

    def __init__(self, message: str, answers: Sequence[Answer], character_ids: list[int]) -> None:
        super().__init__(message)
        self.answers, self.character_ids = answers, character_ids


def hold(scene: Scene, question: Question) -> tuple[int, dict[str, int]]:
    """Store a question's answers. Returns their id, and each button's number by its label."""
    character_ids = question.character_ids
    for one in character_ids:
        party_sheet.ensure_stored(scene, changeable(scene, one))
    scene.remember(scene.actor)
    texts = [one.typed for one in question.answers]
    numbers = {one.label: at * _FLAGS + one.meant for at, one in enumerate(question.answers)}
    return typed_changes.add_question(scene.ledger, scene.actor.id, character_ids, texts), numbers


def meant_by(number: int) -> Meant:
    return Meant(number % _FLAGS)


def take(scene: Scene, waiting_id: int, number: int) -> tuple[list[int], str]:
    """The characters' ids and the text for the button that was pressed, once."""
    waiting = typed_changes.take_question(scene.ledger, scene.actor.id, waiting_id)
    if waiting is None or not 0 <= number // _FLAGS < len(waiting[1]):
        raise Refusal(
            "That question was answered already, or is out of date.",
            advice="Use /set again.",
        )
    return waiting[0], waiting[1][number // _FLAGS]


def about_doubts(
    entries: Sequence[str], doubts: Mapping[int, Doubt], meant: Meant, character_ids: list[int]
) -> Question:
    """The question on the first entry in doubt. Its buttons settle all that are in like doubt."""
    first = min(doubts)
    ways = _ways(doubts[first])
    alike = [first]
    if len(set(ways)) == len(ways):
        alike = [at for at in sorted(doubts) if _ways(doubts[at]) == ways]
    answers = []
    for way, reading in enumerate(doubts[first].readings):
        settled = {at: doubts[at].readings[way].change.spelled for at in alike}
        typed = ", ".join(settled.get(at, entry) for at, entry in enumerate(entries))
        answers.append(Answer(reading.plural if alike[1:] else reading.label, typed, meant))
    others = listed(quote(entries[at]) for at in alike[1:])
    if len(alike) > _MOST_NAMED:
        others = f"{len(alike) - 1} more like it"
    same = f" The answer goes for {others} too." if others else ""
    unchanged = f" {UNCHANGED}" if entries[1:] else ""
    return Question(doubts[first].question + same + unchanged, answers, character_ids)


def about_edits(typed: str, applier: Applier, meant: Meant, character_ids: list[int]) -> Question:
    others_too = ", and the others' too" * (len(character_ids) > 1)
    return Question(
        f"That would change {applier.names().called}'s {listed(applier.unconfirmed_edits)} for "
        f"good{others_too}, which marks the sheet as edited. {UNCHANGED}"
        + (applier.wound_instead and f" For a wound, set {applier.wound_instead}."),
        [Answer("Change it for good", typed, meant | Meant.FOR_GOOD)],
        character_ids,
    )


def _ways(doubt: Doubt) -> list[str]:
    return [reading.plural for reading in doubt.readings]
