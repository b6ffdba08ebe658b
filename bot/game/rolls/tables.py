"""Rolls on tables: the rows that they draw, and applying those rows' changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from bot.game.characters.changes import changeable
from bot.game.rolls.character_names import names_for
from bot.game.scene import Scene
from bot.game.set import changes
from bot.game.set.changes import Applied, CharacterApplier
from dice.character.setting.applying import Meant
from dice.character.setting.named_changes import own_parts, written_out
from dice.character.traits import TEXT_LIMIT, trait_key
from dice.creation.log import Die, dice_in
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.drawing import draw_on
from dice.notation import Result
from dice.wording import listed, shortened
from storage.records import rolls
from storage.records.characters import Character
from storage.records.rolls import Visibility

_WORDS_LIMIT = 1_000


@dataclass(frozen=True)
class Drawn:
    """For each result, the rows that it drew; the dice inside those; and their changes."""

    rows: Sequence[Sequence[str]] = ()
    dice: Sequence[Die] = ()
    unapplied: str = ""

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
        rows.append([row.shown for row in found])
        name, lines = result.expression.saved, [row.changes for row in found]
        is_step = trait_key(name) in map(trait_key, names.ruleset.step_tables)
        if found and is_step and names.sheet.scores and not names.stored(name):
            # The character was made before there was such a table.
            text = shortened(found[0].text, TEXT_LIMIT).replace("»", "")
            lines[:0] = [f"{name}=«{text}»"] * bool(text)
        granted += [(name, line) for line in lines if line]
    sources, line = dict(granted), ", ".join(line for _, line in granted)
    unapplied = f"{listed(sources)}\n{line}" if character and line else ""
    return Drawn(rows, list(dice_in(tray.log)), unapplied)


def apply(scene: Scene, roll_id: int, at: int) -> list[Applied]:
    """Make a roll's changes, once, for whoever has seen it and may change its character."""
    roll = rolls.get(scene.ledger, roll_id, at)
    is_own = roll and roll.player_id == scene.actor.id and roll.visibility is Visibility.PRIVATE
    if not (roll and roll.unapplied and (is_own or roll.visibility is Visibility.PUBLIC)):
        raise Refusal(
            "That was applied already, or is no longer on record.", advice="/set makes any change."
        )
    applier = CharacterApplier(scene, changeable(scene, roll.character_id or 0), Meant.UNSAID)
    rolls.set_applied(scene.ledger, roll_id)
    names, (source, line) = applier.names(), roll.unapplied.split("\n", 1)
    try:
        applier.grant_all(source, written_out(names.content, line, names.campaign), own_parts(line))
    except Refusal as refusal:
        raise changes.after_dice(refusal, [applier]) from None
    return [changes.store(scene, [applier])]
