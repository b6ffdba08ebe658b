"""Applying a roll's damage to those in a fight, once to each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.game.characters import fighters
from bot.game.characters.fighters import Seen
from bot.game.characters.traits import names_of
from bot.game.games.finding import game_for
from bot.game.scene import Scene
from bot.game.set import changes, undoing
from bot.game.set.changes import MOST_CHARACTERS, Applied, CharacterApplier
from bot.game.set.reports import ChangeReport
from dice.character.setting.applying import Meant
from dice.character.setting.lines import Line
from dice.character.traits import TEMP_HP, Tracker, amount_left
from dice.errors import OverLimit, Refusal
from dice.fights.damage import Blow
from dice.fights.hits import deal, kind_in, landing, left_of, pool_in
from dice.ruleset_parts import Play
from storage.records import characters, fights, rolls
from storage.records.characters import Character
from storage.records.fights import Fight
from storage.records.rolls import Damage, Roll, Visibility
from storage.records.traits import NamedTraits


class Share(StrEnum):
    """What a target gets of a total. The values stand in buttons."""

    FULL = "full"
    HALF = "half"
    HEAL = "heal"

    def of(self, amount: int) -> int:
        return amount // 2 if self is Share.HALF else amount


@dataclass(frozen=True)
class Aim:
    """One total of a roll, and those to whom the actor may still apply it: foes first."""

    roll: Roll
    damage: Damage
    blow: Blow
    fight: Fight
    targets: list[Seen]
    roller: Character | None
    pool: str
    """What the roll's label may send it to, in place of where a hit lands. The actor picks."""


@dataclass(frozen=True)
class Dealt:
    """What a roll did. Only a referee has `secret`: the table has `seen` of those hidden NPCs."""

    words: str
    open: Applied | None
    secret: Applied | None
    seen: Sequence[Seen]
    undo_id: int | None
    """That of the hidden NPCs."""
    has_more: bool
    """Whether there are others to whom the actor may apply it."""


def aim(scene: Scene, roll_id: int, at: int, which: int) -> Aim:
    """A referee may aim at anyone, a roller at NPCs, and everyone at their own characters."""
    roll, actor = rolls.get(scene.ledger, roll_id, at), scene.actor
    is_own = bool(roll and roll.player_id == actor.id)
    damage = roll.damage if roll and (is_own or roll.visibility is Visibility.PUBLIC) else None
    fight = fights.get(scene.ledger, damage.board_id) if damage else None
    if not (roll and damage and fight and fight.running and which < len(damage.blows)):
        raise Refusal("That roll's fight is over.", advice="/set makes any change.")
    referees = scene.referees(fight.campaign_id)
    if roll.visibility is not Visibility.PUBLIC:
        scene.require_referee(fight.campaign_id, "apply a private roll")
    roller, blow = characters.get(scene.ledger, roll.character_id or 0), damage.blows[which]
    everyone = fighters.in_play(scene.ledger, fight.ids)
    players = {one.character.owner_id for one in everyone if not one.character.npc}
    is_own |= bool(roller and not roller.npc and roller.owner_id == actor.id)
    is_own &= actor.id in players
    allowed = [
        fighters.as_seen(one, fight.most)
        for one in everyone
        if referees or (is_own if one.character.npc else one.character.owner_id == actor.id)
    ]
    if not allowed:
        raise Refusal("Only a referee, or a player in the fight, can apply a roll.")
    done = {one.character_id for one in damage.dealt if one.number == blow.number}
    if not (targets := [one for one in allowed if one.character.id not in done]):
        raise Refusal("That roll was applied already. Undo, under the hit, takes it back.")
    is_npcs = roller.npc if roller else roll.player_id not in players
    targets.sort(key=lambda one: (one.character.npc == is_npcs, not one.can_act, one.character.id))
    seen = [one for one in (roller, *(it.character for it in everyone)) if one and scene.sees(one)]
    named = NamedTraits(scene.ledger, [one.id for one in seen])
    known = [names_of(scene, one, named) for one in seen if blow.words]
    is_kind = any(kind_in(names, names.ruleset.play, False, blow.words) for names in known[:1])
    return Aim(
        roll, damage, blow, fight, targets, roller, "" if is_kind else pool_in(blow.words, known)
    )


def apply(
    scene: Scene, roll_id: int, at: int, which: int, ids: Sequence[int], share: Share, to_pool: bool
) -> Dealt:
    aimed = aim(scene, roll_id, at, which)
    picked = [one.character for one in aimed.targets if one.character.id in ids]
    if not picked or len(picked) < len(ids):
        raise Refusal(
            "One of those has had this roll already, or has left the fight, so nothing was "
            "changed. Tap Apply again."
        )
    if len(picked) > MOST_CHARACTERS:
        raise Refusal(f"A roll is applied to {MOST_CHARACTERS} at a time. Pick fewer.")
    amount, heals = share.of(aimed.blow.amount), share is Share.HEAL
    words = f"{amount:,} {'healing' if heals else 'damage'}"
    if pool := aimed.pool * to_pool:
        words = f"{amount:,} {pool}" if pool == TEMP_HP else f"{words} to {pool}"
    words += f", half of {aimed.blow.amount:,}" * (share is Share.HALF)
    is_public, roller = aimed.roll.visibility is Visibility.PUBLIC, aimed.roller
    # A hidden NPC's name is known only from the order.
    if roller and (not roller.hidden or roller.id in aimed.fight.ids):
        words += f", from {roller.called}"
    named, appliers = NamedTraits(scene.ledger, ids), []
    for one in picked:
        applier = CharacterApplier(scene, one, Meant.HIT, named=named)
        applier.lines.append(Line(f"{words}:"))
        _deal(applier, game_for(scene, one), aimed.blow.words, pool, amount, heals)
        appliers.append(applier)
    # Always with an Undo, or its absence would tell that a hidden NPC took nothing.
    shown, hidden = (
        changes.store(scene, group, even_unchanged=True) if group else None
        for group in ([it for it in appliers if it.earlier.hidden == h] for h in (False, True))
    )
    dealt = [
        rolls.Dealt(aimed.blow.number, report.character.id, made.undo_id or 0)
        for made in filter(None, (shown, hidden))
        for report in made.reports
    ]
    rolls.set_damage(
        scene.ledger, roll_id, replace(aimed.damage, dealt=[*aimed.damage.dealt, *dealt])
    )
    told = [one.character for one in hidden.reports] if hidden and is_public else []
    return Dealt(
        words,
        shown,
        hidden if scene.referees(aimed.fight.campaign_id) else None,
        [fighters.as_seen(one, aimed.fight.most) for one in fighters.of_each(scene.ledger, told)],
        hidden.undo_id if hidden else None,
        has_more=len(aimed.targets) > len(picked),
    )


def undo(scene: Scene, roll_id: int, at: int, undo_id: int) -> list[ChangeReport]:
    """Take a hit back, after which its roll can be applied to those targets again."""
    reports = undoing.undo(scene, undo_id)
    if (roll := rolls.get(scene.ledger, roll_id, at)) and (damage := roll.damage):
        dealt = [one for one in damage.dealt if one.undo_id != undo_id]
        rolls.set_damage(scene.ledger, roll_id, replace(damage, dealt=dealt))
    return reports


def _deal(
    applier: CharacterApplier, game: Play, label: str, pool: str, amount: int, heals: bool
) -> None:
    """Deal a hit, or log why it changes nothing. A refusal would tell of a hidden sheet."""
    names = applier.names()
    where = (None if pool else kind_in(names, game, heals, label)) or landing(
        names, game, heals, pool
    )
    try:
        if pool == TEMP_HP:
            # They do not add up: the higher stays.
            held = [*left_of(names, [pool]).values()]
            most = max([amount, *map(amount_left, held)])
            is_tracker = any(isinstance(one, Tracker) for one in held)
            applier.make(applier.read(f"{pool}={most}" + f"/{most}" * is_tracker))
        elif where and left_of(names, where.names):
            deal(applier, where, amount, heals)
        else:
            raise Refusal(
                f"No {where.names[-1] if where else pool} to take it.", advice="/set gives some."
            )
    except OverLimit:
        raise
    except Refusal as refusal:
        applier.lines.append(Line(str(refusal)))
