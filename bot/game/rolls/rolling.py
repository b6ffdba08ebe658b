"""Making a roll for /roll, a button or a check, and storing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from bot.game.characters import lookup, party, traits
from bot.game.characters.changes import changeable
from bot.game.games.finding import check_for
from bot.game.rolls import character_names, tables
from bot.game.rolls.history import HISTORY_DAYS
from bot.game.scene import Player, Scene
from dice import notation
from dice.character.traits import SavedRoll
from dice.errors import Refusal
from dice.fights import damage
from dice.fights.damage import Blow
from dice.fights.order import acting
from dice.notation import Expression, Result
from dice.notation.checks import Check
from dice.notation.rendering import outcome_lines
from dice.user_text import read_trait
from dice.wording import quote
from storage.records import characters, fights, rolls
from storage.records.characters import Character
from storage.records.fights import Fight
from storage.records.rolls import Damage, Roll, Visibility

DICE_STORED = 1_000
"""The most dice stored for one roll: its first, a fair sample. Its totals are all stored."""
LINES_LIMIT = 1_200
"""The characters for a command's totals and dice, of a message's 2,000."""

_WORDS_LIMIT = 200


@dataclass(frozen=True)
class Request:
    """What a player asks to roll: the text as typed, the label option, and who may see it."""

    text: str
    label: str = ""
    visibility: Visibility = Visibility.PUBLIC
    settled: bool = True
    """False for text just typed, which is asked about if it has two readings."""
    post_id: int | None = None


@dataclass(frozen=True)
class Thrown:
    """A command's results, who may see them, and the character that they were rolled for."""

    results: Sequence[Result]
    visibility: Visibility
    character: Character | None = None
    visiting: bool = False
    """Whether the character is of another campaign than the channel's."""
    lines: Sequence[Sequence[str]] = ()
    """The results' `outcome_lines`, if they were made for the history, to be used again."""
    key: tuple[int, int] | None = None
    """The stored roll's id and time, by which it is rolled again."""
    notes: tuple[str, ...] = ()
    roller_name: str = ""
    rows: Sequence[Sequence[str]] = ()
    """For each result, the rows that it drew if it is a table's."""
    may_apply: bool = False
    """Whether those rows have changes for the character."""
    blows: Sequence[Blow] = ()
    """Its damage, while a fight is on."""
    turn: tuple[int, int] | None = None
    """The fight's board and turn, if it is an attack on the character's own turn."""


class SavingShows(Refusal):
    """The question before a private or blind roll is saved, since everyone can read a sheet."""

    def __init__(self, character: Character, name: str) -> None:
        super().__init__(
            f"Nothing was rolled yet. Saving puts {quote(name)} and its formula on "
            f"{character.called}'s sheet and in its log, where everyone can read them."
        )
        self.character_id = character.id


def roll(
    scene: Scene,
    request: Request,
    name: str | int | None = None,
    save: str | None = None,
    may_show: bool = False,
) -> Thrown:
    """Roll, taking any names from the named character or else the actor's active one.

    With `save`, the text also becomes that character's saved roll of that name. For a private or
    blind roll that raises `SavingShows`, unless the player has answered it (`may_show`) or the
    character is hidden.
    """
    chosen = picked(scene, name)
    if save is None:
        return _roll(scene, request, chosen)
    character = chosen or lookup.active(scene, scene.campaign_id, scene.actor.id)
    if character is None:
        raise Refusal(
            "A roll is saved on a character, and you have none in play here.",
            advice="Leave out save, or see /help to roll one.",
        )
    # Read as typed first, so that a mistake in it gets the usual advice.
    character_names.parse_for(scene, request.text, character, request.settled)
    saved = read_trait(save, SavedRoll(request.text)).name
    traits.set_trait(scene, character.id, saved, SavedRoll(request.text))
    if not (request.visibility is Visibility.PUBLIC or may_show or character.hidden):
        raise SavingShows(character, saved)
    thrown = _roll(scene, request, chosen, f"{{{saved}}}")
    return replace(thrown, notes=(f"Saved. Next time: /roll {saved}", *thrown.notes))


def picked(scene: Scene, name: str | int | None) -> Character | None:
    """The character that a roll names, or that a button gives by id, if the actor may use it."""
    if isinstance(name, int):
        return changeable(scene, name)
    return None if name is None else lookup.find_playable(scene, name)


def roll_for(scene: Scene, character_id: int, request: Request) -> Thrown:
    return _roll(scene, request, changeable(scene, character_id))


def again(scene: Scene, roll_id: int, at: int) -> Thrown:
    """Roll a stored roll's text for the actor, with its label and visibility.

    Its own roller gets the same character while that is in play. Otherwise it is from the actor's
    active one.
    """
    stored = rolls.get(scene.ledger, roll_id, at)
    own = stored is not None and stored.player_id == scene.actor.id
    if (
        stored is None
        or not stored.typed
        or stored.channel_id != scene.actor.channel_id
        or (stored.visibility is Visibility.PRIVATE and not own)
    ):
        raise Refusal(
            f"That roll is no longer on record: rolls are stored for {HISTORY_DAYS} days.",
            advice="Type it with /roll.",
        )
    if stored.visibility is Visibility.BLIND and not own:
        raise Refusal(
            "Only whoever made a blind roll can roll it again.", advice="Type your own with /roll."
        )
    if not notation.needs_no_character(stored.typed):
        tables.require_known(scene, stored)
    request = Request(stored.typed, stored.label, stored.visibility)
    if not own or stored.character_id is None:
        return _roll(scene, request, None)
    same = characters.get(scene.ledger, stored.character_id)
    usable = same is not None and scene.may_change(same)
    # One that was named for the roll need not be in the party, and a referee may name anyone's.
    if stored.chosen and same and usable and not same.retired:
        return _roll(scene, request, same)
    playing = party.of_player(scene, scene.campaign_id, scene.actor.id)
    was_own = same and not same.npc and (same.owner_id == scene.actor.id or not usable)
    if (stored.chosen and not was_own) or (same and same.retired and not playing):
        # There is nobody to take its place.
        raise party.out_of_play(changeable(scene, stored.character_id))
    in_play = next((one for one in playing if one.id == stored.character_id), None)
    return _roll(scene, request, in_play, named=False)


def _roll(
    scene: Scene, request: Request, chosen: Character | None, instead: str = "", named: bool = True
) -> Thrown:
    """Roll and store a request. `instead` is other text for the same roll: its saved name."""
    text, notes = instead or request.text, []
    character = chosen or character_names.character_for(scene, text)
    if character and character.hidden and request.visibility is not Visibility.PRIVATE:
        request = replace(request, visibility=Visibility.PRIVATE)
        notes.append(f"Only you see this, since {character.called} is hidden.")
        notes.append("With visibility:Open, the table gets its name and total.")
    (first, *others), marks = character_names.parse_for(scene, text, character, request.settled)
    notes += marks
    first = first.labelled(request.label) if request.label else first
    results = notation.roll_all((first, *others), scene.dice)
    drawn = tables.draw(scene, character, text, results, request.visibility)
    fight = None if any(drawn.rows) else _fight_for(scene, results, request.visibility)
    blows, turn = list[Blow](), None
    if fight:
        who = character or lookup.active(scene, scene.campaign_id, scene.actor.id)
        check = check_for(scene, who) if who else Check()
        results, blows = _with_criticals(scene, results, check)
        turn = (fight.board_id, fight.turn) if who and who.id in acting(fight.places) else None
    dealing = Damage(fight.board_id, blows) if fight and blows else None
    lines = store(
        scene,
        scene.actor,
        results,
        request,
        character,
        named and chosen is not None,
        drawn,
        dealing,
    )
    return Thrown(
        results,
        request.visibility,
        character,
        visiting=character is not None and character.campaign_id != scene.campaign_id,
        lines=lines,
        key=(rolls.latest_id(scene.ledger, scene.actor.channel_id), scene.now),
        notes=tuple(notes),
        roller_name=scene.actor.name,
        rows=drawn.rows if any(drawn.rows) else (),
        may_apply=bool(drawn.unapplied),
        blows=blows,
        turn=turn,
    )


def _fight_for(scene: Scene, results: Sequence[Result], seen: Visibility) -> Fight | None:
    """The fight that is on, if the roll has damage for it.

    A player's unseen roll has none, or they could roll until it suited them.
    """
    if not any(damage.may_be_damage(one.expression) for one in results):
        return None
    fight = fights.running(scene.ledger, scene.campaign_id)
    if fight and seen is Visibility.PRIVATE:
        return fight if scene.referees(fight.campaign_id) else None
    return fight if seen is Visibility.PUBLIC else None


def _with_criticals(
    scene: Scene, results: tuple[Result, ...], check: Check
) -> tuple[tuple[Result, ...], list[Blow]]:
    """The results with those of any critical damage, and all their blows."""
    found = [*damage.blows_in(results, check)]
    blows = [blow for blow, _ in found]
    doubling = [(blow, roll) for blow, roll in found if roll][: damage.MOST_CRITICALS]
    criticals = notation.roll_all((roll for _, roll in doubling), scene.dice)
    for (blow, _), result in zip(doubling, criticals, strict=True):
        blows.append(blow._replace(amount=max(result.totals[0], 0), is_critical=True))
    return (*results, *criticals), blows


def store(
    scene: Scene,
    player: Player,
    results: Sequence[Result],
    request: Request,
    character: Character | None = None,
    chosen: bool = False,
    drawn: tables.Drawn = tables.NOTHING,
    dealing: Damage | None = None,
) -> list[list[str]]:
    """Add results to the history, and return their `outcome_lines`.

    A roll that its player did not type, such as a check's, has a request with no text.
    """
    lines = outcome_lines(results, LINES_LIMIT)
    pools = (pool for result in results for one in result.outcomes for pool in one.pools)
    dice = islice(chain((die for pool in pools for die in pool.dice()), drawn.dice), DICE_STORED)
    stored = Roll(
        campaign_id=scene.campaign_id,
        channel_id=scene.actor.channel_id,
        player_id=player.id,
        player_name=player.name,
        visibility=request.visibility,
        request="; ".join(request_of(result.expression) for result in results),
        words=" · ".join([words_of(results, lines), *drawn.words]),
        dice=tuple((die.sides, die.face) for die in dice),
        at=scene.now,
        typed=request.text,
        label=request.label,
        chosen=chosen,
        unapplied=drawn.unapplied,
        damage=dealing,
        post_id=request.post_id,
        character_id=character.id if character else None,
    )
    scene.remember(player)
    rolls.add(scene.ledger, stored)
    return lines


def words_of(results: Sequence[Result], lines: Sequence[Sequence[str]]) -> str:
    """Results in words for the history, with their dice where they fit.

    They never lack a total, since a blind roll is shown nowhere else.
    """
    if len(words := "; ".join(chain(*lines))) <= _WORDS_LIMIT:
        return words
    return "; ".join(map(totals_of, results))


def totals_of(result: Result) -> str:
    marks = ["✓" if passed else "✗" for passed in result.success or ()]
    return ", ".join(f"{n}{mark}" for n, mark in zip_longest(result.totals, marks, fillvalue=""))


def request_of(expression: Expression) -> str:
    return f"{expression.label}: {expression.text}" if expression.label else expression.text
