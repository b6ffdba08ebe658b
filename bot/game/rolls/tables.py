"""Rolls on a game's tables: the rows that they draw, and applying those rows' changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from bot.game.characters.changes import changeable
from bot.game.rolls.character_names import names_for
from bot.game.scene import Scene
from bot.game.set import changes
from bot.game.set.changes import Applied, CharacterApplier, RefusedAfterDice
from dice.character.setting.applying import Meant
from dice.creation.log import Die, dice_in
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.drawing import draw_on
from dice.notation import Result
from dice.wording import listed, shortened
from storage.records import typed_changes
from storage.records.characters import Character

_WORDS_LIMIT = 1_000


@dataclass(frozen=True)
class Drawn:
    """For each result, the rows that it drew; the dice inside those; and their changes."""

    rows: Sequence[Sequence[str]] = ()
    dice: Sequence[Die] = ()
    changes: Sequence[tuple[str, str]] = ()
    """Each beside its table's name."""

    @property
    def words(self) -> list[str]:
        """The rows, for the history."""
        rows = "; ".join(chain(*self.rows))
        return [shortened(rows, _WORDS_LIMIT)] if rows else []


NOTHING = Drawn()


def draw(scene: Scene, character: Character | None, text: str, results: Sequence[Result]) -> Drawn:
    if not any(one.expression.saved for one in results) or not (
        names := names_for(scene, text, character)
    ):
        return NOTHING
    tray, rows, granted = DiceTray(scene.dice), list[list[str]](), []
    for result in results:
        table = names.table(result.expression.saved)
        found = [draw_on(names, tray, table, total) for total in result.totals] if table else []
        rows.append([" ⇒ ".join(filter(None, (row.text, row.changes))) for row in found])
        granted += [(result.expression.saved, row.changes) for row in found if row.changes]
    return Drawn(rows, list(dice_in(tray.log)), granted)


def hold(scene: Scene, character: Character | None, drawn: Drawn) -> int | None:
    """Keep the rows' changes for the roller's character, and return the id that applies them."""
    if not (character and drawn.changes):
        return None
    sources, lines = zip(*drawn.changes, strict=True)
    texts = listed(dict.fromkeys(sources)), ", ".join(lines)
    return typed_changes.add_question(scene.ledger, scene.actor.id, [character.id], texts)


def apply(scene: Scene, waiting_id: int) -> list[Applied]:
    """Make the changes that waited, once."""
    if not (waiting := typed_changes.take_question(scene.ledger, scene.actor.id, waiting_id)):
        raise Refusal(
            "Only whoever rolled that can apply it, once, and until they roll or are asked again.",
            advice="/set makes any change.",
        )
    (character_id, *_), texts = waiting
    applier = CharacterApplier(scene, changeable(scene, character_id), Meant.UNSAID)
    try:
        applier.grant_all(texts[0], texts[-1])
    except Refusal as refusal:
        if log := applier.tray.log:
            raise RefusedAfterDice(refusal, {character_id: log}) from None
        raise
    return [changes.store(scene, [applier])]
