"""Rolls on tables: the rows that they draw, and applying those rows' changes."""

import re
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
from dice.character.sheet_names import SheetNames
from dice.character.traits import TEXT_LIMIT, SavedRoll, trait_key
from dice.creation.log import Die, dice_in
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.games.drawing import draw_on
from dice.games.tables import RandomTable
from dice.notation import Expression, Result, parse_all
from dice.wording import shortened
from storage.records import rolls
from storage.records.characters import Character
from storage.records.rolls import Roll, Visibility

_WORDS_LIMIT, _SOURCE_LIMIT = 1_000, 200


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


def draw(
    scene: Scene,
    character: Character | None,
    text: str,
    results: Sequence[Result],
    seen: Visibility,
) -> Drawn:
    """The rows of the results that are a table's.

    A player's unseen roll has nothing to apply, or they could roll until it suited them.
    """
    if not any(one.expression.saved for one in results) or not (
        names := names_for(scene, text, character)
    ):
        return NOTHING
    tray, rows, granted = DiceTray(scene.dice), list[list[str]](), list[str]()
    for result in results:
        table = _table_of(names, result.expression)
        found = [draw_on(names, tray, table, total) for total in result.totals] if table else []
        rows.append([row.shown for row in found])
        name, lines = table.name if table else "", [row.changes for row in found]
        is_step = trait_key(name) in map(trait_key, names.ruleset.step_tables)
        if found and is_step and not names.stored(name):
            # The character was made before there was such a table.
            text = shortened(found[0].text, TEXT_LIMIT).replace("»", "")
            lines[:0] = [f"{name}=«{text}»"] * bool(text)
        granted += filter(None, lines)
    by_referee = seen is Visibility.PRIVATE and character and scene.referees(character.campaign_id)
    unapplied = (
        ", ".join(granted) if character and (seen is Visibility.PUBLIC or by_referee) else ""
    )
    return Drawn(rows, list(dice_in(tray.log)), unapplied)


def _table_of(names: SheetNames, roll: Expression) -> RandomTable | None:
    """The table that a roll begins with, itself or through saved rolls."""
    if table := names.table(roll.saved):
        return table
    # Each name on the way is in the label, which saves reading most rolls again.
    may = roll.saved and any(map(names.table, roll.label.split(", ")[1:]))
    if may and (own := names.stored(roll.saved)) and isinstance(own.value, SavedRoll):
        return _table_of(names, parse_all(own.value.expression, names, settled=True)[0])
    return None


def require_known(scene: Scene, roll: Roll) -> None:
    """Refuse to roll another's roll again if it was on a secret table, whose name means nothing."""
    content = scene.content(roll.campaign_id)
    for name in re.split("[;:,] ", roll.request):
        if content.table(name) and not content.table(name, typed=True):
            raise Refusal(
                "Only a referee rolls on that table.", advice="/table lists the open ones."
            )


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
    names, line, applier.follows_dice = applier.names(), roll.unapplied, True
    # With its bonus and repeats, so that the log shows how the rows were come by.
    source = shortened(roll.request.replace(": ", " "), _SOURCE_LIMIT)
    if is_own and not applier.earlier.hidden:
        source = "From a referee's roll"
    try:
        applier.grant_all(source, written_out(names.content, line, names.campaign), own_parts(line))
    except Refusal as refusal:
        raise changes.after_dice(refusal, [applier]) from None
    return [changes.store(scene, [applier])]
