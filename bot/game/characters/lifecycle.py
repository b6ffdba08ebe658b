"""Enter, activate, edit, annotate, retire, reveal and delete characters."""

from dataclasses import replace

from bot.game.campaigns import house_rules
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.characters import deaths, lookup, party
from bot.game.characters.building import new_character
from bot.game.characters.changes import Changed, changeable, commit
from bot.game.characters.entries import Entered, fit
from bot.game.characters.revisions import require_unchanged
from bot.game.scene import Player, Scene
from bot.names import read_line, read_notes
from dice.character.abilities import ABILITIES, MODIFIERS
from dice.character.pasted import read_pasted
from dice.character.pasted.modifiers import require_scores
from dice.character.scores import find_attribute, require_plain_order
from dice.character.sheet import Rules, Sheet
from dice.errors import Refusal
from dice.rulesets import ruleset_of
from storage.records import (
    boards,
    campaigns,
    characters,
    continued_logs,
    events,
    seats,
    traits,
    undos,
    waiting_changes,
)
from storage.records.characters import Character, Origin

REASON_LIMIT = 200
REVEALED = "Revealed to the players."


def require_may_enter(scene: Scene, player: Player | None, hidden: bool) -> None:
    if hidden:
        require_may_hide(scene, "enter", player)
    if player and player.id != scene.actor.id:
        scene.require_referee(scene.campaign_id, "enter a character for someone else")
    house_rules.require_unlocked(scene, "enter a character")


def enter_pasted(
    scene: Scene,
    request: RulesRequest,
    typed: str,
    name: str | None,
    player: Player | None,
    hidden: bool,
) -> Entered:
    """Store a character from its text. It is no attempt, and is marked as entered."""
    owner = player or scene.actor
    require_may_enter(scene, player, hidden)
    rules = house_rules.rules_for(scene, request, binding=False, customary=False)
    pasted = read_pasted(request.ruleset, rules.options, typed)
    chosen = _chosen_options(scene, request, rules)
    table_chosen = MODIFIERS.key in chosen
    require_scores(request.ruleset, Sheet(rules, pasted.scores), pasted.signed, table_chosen)
    if pasted.bare and not (request.names_recipe or ABILITIES.key in chosen):
        require_plain_order(" ".join(map(str, pasted.scores.values())), pasted.scores)
    fitted = fit(pasted, rules, name, table_chosen)
    character = new_character(
        fitted.sheet,
        character_id=scene.ledger.next_id("characters"),
        campaign_id=scene.campaign_id,
        owner=owner,
        roller=scene.actor,
        name=fitted.name,
        now=scene.now,
        origin=Origin.ENTERED,
        npc=hidden,
    )
    scene.remember(owner)
    scene.remember(scene.actor)
    active = lookup.active(scene, scene.campaign_id, owner.id)
    characters.add(scene.ledger, character, ())
    for trait in fitted.traits:
        traits.save(scene.ledger, character.id, trait)
    if owner.id != scene.actor.id:
        party.hold_active(scene, active)
    return Entered(lookup.by_id(scene, character.id), fitted)


def require_may_hide(scene: Scene, verb: str, player: Player | None) -> None:
    """Refuse a hidden NPC from anyone but a referee, or for a player."""
    scene.require_referee(scene.campaign_id, f"{verb} a hidden NPC")
    if player:
        raise Refusal("A hidden NPC belongs to no player. Leave out player, or hidden.")


def _chosen_options(scene: Scene, request: RulesRequest, rules: Rules) -> set[str]:
    """The options that the command or the house rules gave."""
    house = campaigns.house_rules(scene.ledger, scene.campaign_id)
    chosen = house.chosen if house and house.rules.ruleset == rules.ruleset else ()
    return {*request.options, *chosen}


def use(scene: Scene, character_id: int) -> Character:
    """Make a character its owner's active one."""
    character = changeable(scene, character_id)
    party.require_playable(character)
    active = lookup.active(scene, character.campaign_id, character.owner_id)
    if character.follower and active and not active.follower:
        # They change places, so that both stay in the party.
        character = replace(character, follower=False)
        characters.save(scene.ledger, character)
        party.put_in_play(scene, active)
    if not characters.is_chosen(scene.ledger, character.id):
        characters.make_active(scene.ledger, character)
        commit(scene, character, "use", "Made the active character.")
    return character


def edit(scene: Scene, character_id: int, attribute: str, score: int, reason: str) -> Changed:
    """Change one score, log the reason, and mark the character as edited."""
    character = changeable(scene, character_id)
    sheet, reason = character.sheet, read_line(reason, "A reason", REASON_LIMIT)
    attribute = find_attribute(attribute, sheet.scores)
    if (before := sheet.scores[attribute]) == score:
        raise Refusal(f"{attribute} is {score} already. Give the score that it should become.")
    sheet = ruleset_of(sheet.rules).edit(sheet, attribute, score)
    words = f"{attribute} edited from {before} to {score}: {reason}"
    return commit(scene, replace(character, sheet=sheet, edited=True), "edit", words)


def add_note(scene: Scene, character_id: int, typed: str) -> Character:
    return write_notes(scene, character_id, f"{changeable(scene, character_id).notes}\n{typed}")


def write_notes(scene: Scene, character_id: int, typed: str) -> Character:
    """Replace a character's notes."""
    character, notes = changeable(scene, character_id), read_notes(typed)
    if notes == character.notes:
        return character
    # The log leaves the text out, so that clearing a note really removes it.
    words = "Notes changed." if notes else "Notes cleared."
    return commit(scene, replace(character, notes=notes), "note", words).character


def retire(scene: Scene, character_id: int) -> Changed:
    character = changeable(scene, character_id)
    if character.retired:
        raise Refusal(
            f"{character.called} is {'dead' if character.dead else 'retired'} already.",
            advice="/character restore undoes that.",
        )
    return commit(scene, replace(character, retired=True), "retire", "Retired.")


def restore(scene: Scene, character_id: int) -> Changed:
    """Bring a character back from retirement, or undo its death."""
    character = changeable(scene, character_id)
    if character.dead:
        return deaths.undo(scene, character_id)
    if not character.retired:
        raise Refusal(
            f"{character.called} is not retired.", advice="See /character list for those who are."
        )
    if character.board_id is not None and not seats.shows(scene.ledger, character):
        scene.require_referee(character.campaign_id, "bring back what a new try replaced")
    party.require_room_to_return(scene, character)
    active = lookup.active(scene, character.campaign_id, character.owner_id)
    changed = commit(scene, replace(character, retired=False), "restore", "Back from retirement.")
    party.hold_active(scene, active)
    return changed


def hidden_npc(scene: Scene, character_id: int) -> Character:
    """The hidden NPC that the actor may reveal. Any other character is refused."""
    character = lookup.by_id(scene, character_id)
    scene.require_referee(character.campaign_id, "reveal an NPC")
    if not character.hidden:
        raise Refusal(
            f"{character.called} is not hidden.", advice="/character show posts the sheet."
        )
    return character


def reveal(scene: Scene, character_id: int, revision: int) -> Changed:
    character = hidden_npc(scene, character_id)
    require_unchanged(scene, character, revision)
    # Either would now be answered in the open, with what was typed in secret.
    undos.forget(scene.ledger, character.id)
    waiting_changes.forget(scene.ledger, character.id)
    # And the rest of its log, from a later file, would stand after the reveal.
    continued_logs.remove(scene.ledger, character.id)
    sheet = ruleset_of(character.sheet.rules).beyond_reversal(character.sheet)
    return commit(scene, replace(character, hidden=False, sheet=sheet), events.REVEAL, REVEALED)


def delete(scene: Scene, character_id: int, revision: int) -> Character | None:
    """Delete a character and return it, or None if it is already gone.

    Its attempt and its seat at a board stay on record.
    """
    character = characters.get(scene.ledger, character_id)
    if character is None or not scene.sees(character):
        return None
    scene.require_may_change(character)
    require_unchanged(scene, character, revision)
    characters.delete(scene.ledger, character.id)
    boards.touch(scene.ledger, character.board_id)
    return character
