"""Making a character: from the first die, through each tap, to the finished sheet."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from bot.game.campaigns import attempts
from bot.game.campaigns.house_rules import RulesRequest, rules_for
from bot.game.characters import party
from bot.game.characters.deaths import as_replacement
from bot.game.characters.sheets import SheetState, of_new, with_dice
from bot.game.creation import batches, npcs
from bot.game.scene import Player, Scene
from dice import replay
from dice.character.sheet import Rules
from dice.creation import sharing
from dice.creation.log import dice_in
from dice.creation.prompts import Prompt
from dice.creation.prompts.base import Answered
from dice.describing import npc_policy
from dice.errors import Refusal, RulesChanged
from dice.replay import Finished, Rule, Waiting
from dice.rulesets import ruleset_of
from dice.user_text import read_name
from dice.wording import listed
from storage.records import boards, campaigns, characters, drafts, seats
from storage.records.characters import Character
from storage.records.drafts import Draft, State

_AT_A_BOARD = "You also have an open draft at a group roll: its board's button brings that back."


@dataclass(frozen=True)
class Progress:
    """Where a draft stands. An open one with no prompt no longer replays.

    `barred` is why the player could not roll again, where the draft has ended or is about to.
    `made` are the characters that its batch has made so far.
    """

    draft: Draft
    prompt: Prompt | None = None
    character: Character | None = None
    resumed: bool = False
    reminder: str = ""
    barred: str = ""
    made: tuple[Character, ...] = ()
    sheet_state: SheetState | None = None
    rows: Mapping[int, str] = field(default_factory=dict)
    """By id, what each of those `made` drew on its game's first table, such as an occupation."""


def roll(scene: Scene, request: RulesRequest, name: str | None, *, npc: bool = False) -> Progress:
    """Start a character, or bring back the open draft with its dice."""
    if npc:
        scene.require_referee(scene.campaign_id, "make NPCs")
    name = None if name is None else read_name(name)
    scope = scene.ledger, scene.campaign_id, scene.actor.id, request.ruleset.id
    waiting = drafts.open_for(*scope, npc=npc)
    if waiting is None:
        # They may be looking for a private draft that they dismissed.
        reminder = _AT_A_BOARD if not npc and drafts.is_choosing_at_a_board(*scope) else ""
        try:
            rules = rules_for(scene, request, binding=not npc)
        except Refusal as refusal:
            raise Refusal(f"{refusal} {reminder}".strip(), refusal.excerpt) from None
        if npc:
            npcs.names(scene, name, 1)
        draft = new_draft(scene, scene.campaign_id, scene.actor, rules)
        return replace(begin(scene, replace(draft, name=name, npc=npc)), reminder=reminder)
    if name and not waiting.name:
        waiting = drafts.save(scene.ledger, replace(waiting, name=name))
    reminder = _unused(waiting, request, name)
    return replace(progress_of(scene, waiting), resumed=True, reminder=reminder)


def new_draft(scene: Scene, campaign_id: int, player: Player, rules: Rules) -> Draft:
    """Build a draft for the player, with no dice rolled. The draft is not yet stored."""
    scene.remember(player)
    return Draft(
        id=scene.ledger.next_id("drafts"),
        campaign_id=campaign_id,
        player_id=player.id,
        player_name=player.name,
        rolled_by=scene.actor.id,
        rules=rules,
        started_at=scene.now,
    )


def begin(scene: Scene, draft: Draft) -> Progress:
    """Roll a new draft up to its first choice, and take its seat if it is at a board.

    Its log is empty, or holds a shared set.
    """
    if draft.board_id is not None:
        seats.take(scene.ledger, draft.board_id, draft.player_id, draft.id)
    return save_step(scene, draft, replay.advance(rule_of(scene, draft), scene.dice, draft.log))


def look(scene: Scene, draft_id: int) -> Progress:
    """The progress of the actor's own draft."""
    return progress_of(scene, _own_draft(scene, draft_id))


def press(scene: Scene, draft_id: int, revision: int, move: str) -> Progress:
    """Apply one tap to a draft. A double or stale one changes nothing."""
    progress = look(scene, draft_id)
    draft, prompt = progress.draft, progress.prompt
    if prompt is None or (draft.id, draft.revision) != (draft_id, revision):
        return progress
    outcome = prompt.press(draft.moves, move)
    if not isinstance(outcome, Answered):
        return Progress(drafts.save_moves(scene.ledger, draft, outcome), prompt, made=progress.made)
    step = replay.answer(
        rule_of(scene, draft), scene.dice, Waiting(prompt, draft.log), outcome.answer
    )
    return save_step(scene, draft, step)


def before_abandoning(scene: Scene, draft_id: int) -> Progress:
    """The progress of the actor's own draft, with whatever would bar them from rolling again."""
    progress = look(scene, draft_id)
    return replace(progress, barred=_barred(scene, progress.draft))


def abandon(scene: Scene, draft_id: int, revision: int) -> Progress:
    """End the attempt. It stays on record, and a seat at a board stays taken."""
    draft = _own_draft(scene, draft_id)
    if draft.state is not State.OPEN or draft.revision != revision:
        return progress_of(scene, draft)
    boards.touch(scene.ledger, draft.board_id)
    return progress_of(scene, drafts.save(scene.ledger, replace(draft, state=State.ABANDONED)))


def restart(scene: Scene, draft_id: int) -> Progress:
    """Replace the actor's own draft if it no longer replays."""
    return renewed(scene, look(scene, draft_id))


def renewed(scene: Scene, progress: Progress) -> Progress:
    """Replace a draft that no longer replays, under the same attempt number."""
    old = progress.draft
    if old.state is not State.OPEN or progress.prompt is not None:
        return progress
    drafts.save(scene.ledger, replace(old, state=State.RESTARTED))
    ruleset = ruleset_of(old.rules)
    try:
        rules = ruleset.rules(old.rules.method, old.rules.options)
    except Refusal:
        rules = ruleset.rules()
    if old.board_id is None:
        # A game's new version may roll otherwise than the draft has it spelt out.
        house = campaigns.house_rules(scene.ledger, old.campaign_id)
        is_of_house = old.rules.file and house and house.rules.ruleset == ruleset.id
        rules = house.rules if house and is_of_house else ruleset.as_of_now(rules, ())
    fresh = new_draft(scene, old.campaign_id, Player(id=old.player_id, name=old.player_name), rules)
    fresh = replace(fresh, name=old.name, attempt=old.attempt, npc=old.npc, batch=old.batch)
    if old.source and sharing.replays(ruleset, rules, shared := sharing.set_in(old.log)):
        fresh = replace(fresh, log=shared, source=old.source)
    return begin(scene, replace(fresh, board_id=old.board_id, replaces=old.replaces))


def name_batch(scene: Scene, draft_id: int, typed: str, seen: int) -> Progress:
    """Name all that the actor's own batch has made."""
    batches.give_names(scene, _own_draft(scene, draft_id), typed, seen)
    return look(scene, draft_id)


def progress_of(scene: Scene, draft: Draft) -> Progress:
    """Where a draft stands: its character if finished, or its prompt, found by replay.

    A finished draft in a batch leads on to the latest.
    """
    if draft.batch and draft.state is State.FINISHED:
        draft = drafts.latest_in(scene.ledger, draft.batch)
    made = drafts.made_with(scene.ledger, draft)
    if draft.character_id and (character := characters.get(scene.ledger, draft.character_id)):
        shown = _finished(draft, with_dice(scene, character, draft.log))
        return replace(shown, made=made, rows=batches.rows_drawn(scene, draft, made))
    if draft.state is not State.OPEN:
        return Progress(draft, barred=_barred(scene, draft), made=made)
    try:
        prompt = replay.resume(rule_of(scene, draft), draft.log, draft.pending).prompt
    except RulesChanged:
        prompt = None
    return Progress(draft, prompt, made=made)


def rule_of(scene: Scene, draft: Draft) -> Rule:
    return ruleset_of(draft.rules).rule(draft.rules, scene.content(draft.campaign_id))


def policy_of(rules: Rules) -> str:
    """A sentence on how choices are made for those who do not make their own, if there are any."""
    policy = npc_policy(ruleset_of(rules), rules)
    return f"Where there is a choice, the character {policy}." if policy else ""


def save_step(scene: Scene, draft: Draft, step: Waiting | Finished) -> Progress:
    """Store the step. The last one creates the character in the same transaction.

    In a batch, it then begins the next.
    """
    owner = Player(id=draft.player_id, name=draft.player_name)
    # The dice are the player's if they began, whoever finishes.
    began = draft.rolled_by == owner.id != scene.actor.id and any(dice_in(draft.log))
    roller = owner if began else scene.actor
    attempt, rolled = draft.attempt, any(dice_in(step.log))
    uncounted = not (attempt or draft.replaces or draft.npc)
    if uncounted and not draft.batch and (rolled or isinstance(step, Finished)):
        draft = replace(draft, replaces=attempts.claim_replacement(scene, draft))
    if uncounted and not draft.replaces and rolled:
        attempt = attempts.claim(scene, draft)
    pending = step.prompt.signature if isinstance(step, Waiting) else ""
    draft = replace(draft, attempt=attempt, log=step.log, moves=(), pending=pending)
    if isinstance(step, Waiting):
        made = drafts.made_with(scene.ledger, draft)
        return Progress(drafts.save(scene.ledger, draft), step.prompt, made=made)
    character = Character(
        id=scene.ledger.next_id("characters"),
        campaign_id=draft.campaign_id,
        owner_id=owner.id,
        owner_name=owner.name,
        rolled_by=roller.id,
        roller_name=roller.name,
        name=_final_name(scene, draft),
        sheet=step.sheet,
        first_scores=step.sheet.ungrown,
        created_at=scene.now,
        attempt=draft.attempt,
        board_id=draft.board_id,
        source=draft.source,
        npc=draft.npc,
        hidden=draft.npc,
    )
    character = as_replacement(scene, character, draft.replaces)
    # Each of a batch is a follower, so that no later character takes its place.
    if draft.batch and party.has_room(scene, character):
        character = replace(character, follower=True)
    displaced = party.admit(scene, character, step.log)
    seats.touch_showing(scene.ledger, character)
    draft = replace(draft, state=State.FINISHED, character_id=character.id, rolled_by=roller.id)
    draft = drafts.save(scene.ledger, draft)
    if (batch := draft.batch) is None:
        return _finished(draft, of_new(scene, character, draft.log, displaced))
    if batch.number == batch.size:
        return progress_of(scene, draft)
    fresh = new_draft(scene, draft.campaign_id, owner, draft.rules)
    batch = replace(batch, number=batch.number + 1)
    return begin(scene, replace(fresh, attempt=attempt, board_id=draft.board_id, batch=batch))


def _finished(draft: Draft, shown: SheetState) -> Progress:
    return Progress(draft, character=shown.character, sheet_state=shown)


def _unused(draft: Draft, request: RulesRequest, name: str | None) -> str:
    """A sentence naming what was typed for a new draft and differs from the open one."""
    rules = draft.rules
    unused = [f"the name {name}"] if name and name != draft.name else []
    if request.method not in (None, rules.method):
        unused.append("the method")
    for key, value in request.options.items():
        with suppress(Refusal):
            if request.ruleset.rules(rules.method, {**rules.options, key: value}) == rules:
                continue
        unused.append(key)
    return f"Not used, since this draft has its own: {listed(unused)}." if unused else ""


def _barred(scene: Scene, draft: Draft) -> str:
    """The refusal that the player's next roll would meet. A board has its own rule."""
    if draft.board_id is None:
        try:
            rules_for(scene, RulesRequest(ruleset_of(draft.rules)), binding=not draft.npc)
        except Refusal as refusal:
            return str(refusal)
        except RulesChanged:
            return "This game is no longer offered here."
    return ""


def _final_name(scene: Scene, draft: Draft) -> str | None:
    """A finished draft's name. An NPC is numbered only now, as namesakes may have come since."""
    if draft.npc:
        # A name that has lost the room for its number is no reason to lose the dice.
        with suppress(Refusal):
            return npcs.names(scene, draft.name, 1)[0]
    return draft.name


def _own_draft(scene: Scene, draft_id: int) -> Draft:
    draft = drafts.get(scene.ledger, draft_id)
    if draft is None:
        raise Refusal(
            "That draft is no longer kept.", advice="/help shows how to roll a character."
        )
    if draft.player_id != scene.actor.id:
        raise Refusal(
            f"These buttons are for {draft.player_name}.",
            advice=f"Make your own character with /{ruleset_of(draft.rules).command} roll.",
        )
    if draft.npc:
        scene.require_referee(draft.campaign_id, "make NPCs")
    return draft
