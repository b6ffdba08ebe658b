"""Making a list of changes to one character or several. All of it happens, or none."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from bot.game.characters import lookup, party, party_sheet, several, statuses
from bot.game.characters.changes import changeable, commit
from bot.game.characters.traits import names_of
from bot.game.scene import Player, Scene
from bot.game.set import questions, splitting, undoing
from bot.game.set.reports import ChangeReport
from dice.character.changes import Item, split
from dice.character.setting.applying import Applier, Meant
from dice.character.setting.doubts import Doubt
from dice.character.setting.lines import Line
from dice.character.setting.named_changes import typed_change
from dice.character.traits import trait_key
from dice.creation.log import Log
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.wording import quote
from storage.records import typed_changes
from storage.records.characters import Character, Origin
from storage.records.search import Scope
from storage.records.traits import NamedTraits
from storage.records.typed_changes import Undo

MOST_CHARACTERS = 50
MOST_IN_ALL = 100
"""The most changes in one command, counting each character's."""
MOST_PARTS_IN_ALL = 400
"""The same, counting each part of a named change. Many of those are passed over."""


@dataclass(frozen=True)
class Applied:
    """Changes that were made. `undo_id` is None if they left everything as it was."""

    reports: list[ChangeReport]
    undo_id: int | None
    splits: Sequence[Line] = ()


class CharacterApplier(Applier):
    """A stored character in the course of a list of changes."""

    def __init__(
        self,
        scene: Scene,
        character: Character,
        meant: Meant,
        among: int = 1,
        named: NamedTraits | None = None,
    ) -> None:
        party_sheet.ensure_stored(scene, character)
        super().__init__(
            names_of(scene, character, named), DiceTray(scene.dice), meant, among=among
        )
        self.earlier, self.came_whole = character, character.origin is Origin.ROLLED
        self.follows_dice = False
        """Whether an earlier roll chose its changes."""

    @property
    def character(self) -> Character:
        edited = self.earlier.edited or self.marks_sheet
        return replace(self.earlier, sheet=self.sheet, edited=edited)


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
        party_sheet.ensure_stored(scene, character := changeable(scene, character_id))
        commit(scene, character, "set", words, log)


def set_named(scene: Scene, typed: str, name: str | None, player: Player | None) -> list[Applied]:
    """Change the character that a command names, or all those that a referee names."""
    items = split(typed)
    if splitting.is_asked([one.text for one in items]) and name is None:
        name = several.PARTY
    found = _named(scene, name, player)
    if name and name.strip() == "*":
        _require_only_the_party(scene, typed, found)
    return _apply(scene, found, items, Meant.UNSAID)


def set_by_id(scene: Scene, character_id: int, typed: str) -> list[Applied]:
    return _apply(scene, [changeable(scene, character_id)], split(typed), Meant.UNSAID)


def set_if_alive(scene: Scene, character_id: int, typed: str) -> list[Applied]:
    """Make changes that were typed for a living character, unless it has died since."""
    if (character := changeable(scene, character_id)).dead:
        raise Refusal(f"{character.called} died while the form was open, so nothing was changed.")
    return _apply(scene, [character], split(typed), Meant.UNSAID)


def answer(scene: Scene, waiting_id: int, number: int) -> list[Applied]:
    """Make the changes that waited, as the button with this number reads them."""
    character_ids, typed = questions.take(scene, waiting_id, number)
    characters = [changeable(scene, one) for one in character_ids]
    if Meant.PARTY in (meant := questions.meant_by(number)):
        characters = _in_the_party(scene, characters)
        if not characters:
            raise Refusal("None of those is in the party now.", advice="See /party.")
    return _apply(scene, characters, split(typed, any_length=True), meant)


def _named(scene: Scene, name: str | None, player: Player | None) -> list[Character]:
    try:
        if not (name and several.is_party(name) and scene.referees(scene.campaign_id)):
            return [lookup.find_playable(scene, name, player)]
    except Refusal:
        if not (name and several.may_be_several(name)):
            raise
    assert name
    if not scene.referees(scene.campaign_id):
        raise Refusal(
            "Only a referee of this campaign can change several characters at once.",
            advice="For what the party has in common, give Party sheet as the name.",
        )
    owner_id = player.id if player else None
    here = Scope(sees_hidden=None, owner_id=owner_id, campaign_id=scene.campaign_id)
    if len(found := several.find_all(scene, here, name, with_sheet=True)) > MOST_CHARACTERS:
        raise Refusal(f"More than {MOST_CHARACTERS} characters fit {quote(name)}. Narrow it.")
    return found


def _in_the_party(scene: Scene, found: Sequence[Character]) -> list[Character]:
    here, _ = party.tonight(scene.ledger, found[0].campaign_id, scene.now)
    ids = {member.id for member in here}
    return [one for one in found if one.id in ids]


def _require_only_the_party(scene: Scene, typed: str, found: Sequence[Character]) -> None:
    """Ask about a lone *, which is how "everyone" is typed, if it also fits NPCs or the absent."""
    ids = [one.id for one in found]
    if 0 < (members := len(_in_the_party(scene, found))) < len(ids):
        answers = [
            questions.Answer(f"The party of {members}", typed, Meant.PARTY),
            questions.Answer(f"All {len(ids)}", typed, Meant.UNSAID),
        ]
        words = "* also fits NPCs, or characters who are not in tonight's party. Who is this for?"
        raise questions.Question(words, answers, ids)


def _apply(
    scene: Scene, characters: Sequence[Character], items: Sequence[Item], meant: Meant
) -> list[Applied]:
    """Apply and store. Hidden NPCs' changes come apart from the others', since they are told so."""
    if len(characters) * len(items) > MOST_IN_ALL:
        raise Refusal(
            f"One command makes at most {MOST_IN_ALL} changes, and that is {len(items)} "
            f"for each of {len(characters)} characters. Send them in parts."
        )
    alone, character_ids = len(characters) == 1, [one.id for one in characters]
    named = NamedTraits(scene.ledger, character_ids)
    appliers = [CharacterApplier(scene, one, meant, len(characters), named) for one in characters]
    entries, parts = [item.text for item in items], 0
    for applier, entry in product(appliers, entries):
        parts += len((typed_change(applier.names(), entry) or ("", [entry]))[1])
        if parts > MOST_PARTS_IN_ALL:
            raise Refusal(
                f"Those named changes have over {MOST_PARTS_IN_ALL} parts in all. Send fewer."
            )
    splitting.require_clear(entries, meant, character_ids)
    share = partial(splitting.share_of, entries, appliers=appliers, meant=meant, ids=character_ids)
    try:
        shares = [share(at) for at in range(len(items))]
    except questions.Question:
        raise
    except Refusal as refusal:
        raise after_dice(refusal, appliers) from None
    doubts: dict[int, Doubt] = {}
    for applier in appliers:
        unsettled: set[str] = set()
        for at, item in enumerate(items):
            try:
                if doubt := doubts.get(at) or applier.apply(shares[at][0]):
                    doubts[at] = doubt
                    unsettled |= {trait_key(one.change.name) for one in doubt.readings}
            except Refusal as refusal:
                # It may need a trait that is waiting on the question.
                if any(key in trait_key(item.text) for key in unsettled):
                    continue
                called = applier.character.called
                whose = "" if str(refusal).startswith(called) else f"{called}: "
                unchanged = "" if alone and len(items) == 1 else " Nothing was changed."
                raise after_dice(item.refusal(f"{whose}{refusal}{unchanged}"), appliers) from None
    if doubts:
        raise questions.about_doubts(entries, doubts, meant, character_ids)
    for applier in appliers:
        if applier.unconfirmed_edits:
            raise questions.about_edits(items[0].whole, applier, meant, character_ids)
    groups = ([one for one in appliers if one.earlier.hidden == hidden] for hidden in (False, True))
    *others, last = (store(scene, group) for group in groups if group)
    # With the hidden NPCs, if any took a share, since it counts them.
    return [*others, replace(last, splits=[line for _, line in shares if line])]


def after_dice(refusal: Refusal, appliers: Sequence[CharacterApplier]) -> Refusal:
    """The refusal, with any dice that have fallen."""
    logs = {one.character.id: one.tray.log for one in appliers if one.tray.log}
    return RefusedAfterDice(refusal, logs) if logs else refusal


def store(
    scene: Scene, appliers: Sequence[CharacterApplier], *, even_unchanged: bool = False
) -> Applied:
    """Store and log what was applied to each character, under one Undo."""
    reports, undo_id = [], None
    incapacities = statuses.incapacities(scene.ledger, [one.character for one in appliers])
    for applier in appliers:
        character, log = applier.character, applier.tray.log
        report = ChangeReport(
            character, applier.lines, incapacities[character.id], applier.marks_sheet
        )
        before = undoing.snapshot(applier.earlier, applier.traits_before)
        after = undoing.snapshot(character, applier.traits_after)
        is_changed = before != after or even_unchanged
        if is_changed or log:
            kind = "edit" if applier.marks_sheet else "set"
            words = f"Edited: {report.words}" if applier.marks_sheet else report.words
            commit(scene, character, kind, words, log, only_traits=character == applier.earlier)
        if is_changed:
            undo_id = undo_id or scene.ledger.next_id("undos")
            rolled = bool(log) or applier.follows_dice
            undo = Undo(undo_id, character.id, scene.actor.id, rolled, before, after)
            typed_changes.add_undo(scene.ledger, undo)
        reports.append(report)
    return Applied(reports, undo_id)
