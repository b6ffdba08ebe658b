"""Reading a check, and rolling it for one character."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from bot.game.characters.party import TO_SWITCH
from bot.game.characters.statuses import incapacities, incapacity_of
from bot.game.characters.traits import names_of
from bot.game.games.finding import played_here
from bot.game.rolls import character_names, rolling
from bot.game.rolls.character_names import PartyNames
from bot.game.rolls.offers import is_secrecy
from bot.game.scene import Player, Scene
from dice import notation
from dice.character.sheet_names import SheetNames
from dice.errors import Refusal
from dice.fights.initiative import initiative_of, is_initiative
from dice.notation.advice.offers import OtherRollers, RefusalWithOffers, with_offers
from dice.notation.checks import CHECK
from dice.notation.in_words import is_plain
from dice.notation.limits import expected_dice, likely_extra
from dice.notation.reading.vocabulary import ADVANTAGES
from dice.notation.rendering import working
from dice.notation.tree import Number, pools_of
from dice.rulesets import ANY_GAME
from dice.user_text import read_line
from dice.wording import quote
from storage.records.characters import Character
from storage.records.checks import Check, Turn
from storage.records.rolls import Visibility

LABEL_LIMIT = 80
DICE_LIMIT = 100
PARTY_DICE_LIMIT = 30_000
"""The most dice to be expected, explosions and rerolls included, when the referee rolls for all."""

_TURNS_AT_ONCE, _DICE_AT_ONCE = 12, 500
_WORKING_LIMIT = 200
_ONE_SMALL_ROLL = f"A group check is one roll each, of at most {DICE_LIMIT} dice."


# Each turn consults the check's outline several times, inside the write transaction.
@lru_cache(maxsize=64)
def _outline(check: Check) -> notation.Outline:
    text, _, last = check.expression.rpartition(" ")
    return notation.outline(text if last in ADVANTAGES else check.expression, settled=True)


def _dice_each(check: Check) -> int:
    return expected_dice(_outline(check).tree)


def turns_at_once(check: Check) -> int:
    """How many turns one transaction takes."""
    return max(min(_DICE_AT_ONCE // max(_dice_each(check), 1), _TURNS_AT_ONCE), 1)


def require_few_dice(check: Check, players: int) -> None:
    if (dice := players * _dice_each(check)) > PARTY_DICE_LIMIT:
        raise Refusal(
            f"For {players} players that is about {dice:,} dice, and the limit is "
            f"{PARTY_DICE_LIMIT:,}. Roll fewer dice, or let fewer faces roll again."
        )


def read(text: str, label: str | None, secret: bool, names: PartyNames) -> Check:
    try:
        outline = notation.outline(text, names)
    except RefusalWithOffers as refusal:
        # Offer nothing that a check would refuse in its turn.
        unclear = OtherRollers(refusal.cause, refusal.excerpt, refusal.rolls, _ONE_SMALL_ROLL)
        raise with_offers(
            unclear, text, lambda offer: _require_small(notation.outline(offer, names))
        ) from None
    _require_small(outline)
    for name in (one.name.removesuffix(CHECK) for one in outline.references):
        if any(names_of(names.scene, one).table(name) for one in names.members):
            raise Refusal(f"{name} is a table, which a check cannot show.", advice="Use /roll.")
    if not secret and is_secrecy(outline.label):
        raise Refusal(
            f"Nothing was posted, since {quote(outline.label)} does not hide a check. To hide it, "
            f"set the secret option. If it only names the check, put it in the label option."
        )
    both = ", ".join(filter(None, (label, outline.label)))
    label = read_line(both, "A label", LABEL_LIMIT) if both else ""
    typed, text, reading = text, outline.text, outline.reading
    if word := outline.advantage:
        text += f" {word}"
        told = {"highest": "advantage", "lowest": "disadvantage"}
        reading += f", with {told[ADVANTAGES[word]] if word in ADVANTAGES else word}"
    checked = (names.find(one.name, False) for one in outline.references if CHECK in one.name)
    asked = (one.asked for one in checked if one and one.asked)
    if any(one.needed(outline.label) and one.needed(typed) for one in asked):
        # It changes each member's target, so it is no mere label.
        text += f" {outline.label}"
        label = label.removesuffix(outline.label).removesuffix(", ")
    if is_plain(outline.tree, outline.test) and (outline.references or pools_of(outline.tree)):
        reading = ""
    reading = "\n".join([reading, *outline.cautions])
    return Check(expression=text, label=label, reading=reading, secret=secret)


def _require_small(roll: notation.Outline | notation.Expression) -> None:
    if roll.repeats > 1:
        raise Refusal("A group check is one roll each. Leave out the repeats.")
    if sum(pool.count for pool in pools_of(roll.tree)) > DICE_LIMIT:
        raise Refusal(f"A group check rolls at most {DICE_LIMIT} dice each. Use fewer.")


def _expression(
    scene: Scene, check: Check, character: Character | None, names: SheetNames | None = None
) -> notation.Expression:
    """The check as one character makes it. Of a saved roll's several rolls, it is the first."""
    names = names or (names_of(scene, character) if character else None)
    if (
        character
        and names
        and is_initiative(check.expression)
        and character.sheet.rules.ruleset == ANY_GAME.id
    ):
        game = played_here(scene, character.campaign_id) or ANY_GAME
        return initiative_of(names, game, "")
    expression = notation.parse_all(check.expression, names, settled=True)[0]
    _require_small(expression)
    # The party's dice were counted from the check's own text.
    added = Counter(pools_of(expression.tree)) - Counter(pools_of(_outline(check).tree))
    if sum(map(likely_extra, added.elements())) > DICE_LIMIT:
        raise Refusal("That saved roll explodes or rerolls too many dice for a group check.")
    return expression


def roll(
    scene: Scene, check: Check, turn: Turn, character: Character | None, seen: Visibility
) -> Turn:
    """Roll a turn, and add it to the history. An NPC's is filed under the referee."""
    if character is None and _outline(check).references:
        raise Refusal(
            "This check takes a score from your character, and you have none in play here.",
            advice="See /help to roll one, then tap Roll again.",
        )
    if character and (incapacity := incapacity_of(scene.ledger, character)):
        raise Refusal(
            f"{character.called} is {incapacity}, and cannot make a check.",
            advice=f"Tap Roll again when that has changed. {TO_SWITCH}",
        )
    names = names_of(scene, character) if character else None
    try:
        expression = _expression(scene, check, character, names)
    except Refusal:
        if character is None or not (lack := misfit(scene, check, character)):
            raise
        raise Refusal(
            f"{character.called} has {lack}, which this check needs.",
            advice=f"Add it with /set, then tap Roll again. {TO_SWITCH}",
        ) from None
    result = expression.labelled(check.label).roll(scene.dice)
    player = scene.actor if turn.npc_name else Player(id=turn.player_id, name=turn.player_name)
    request = rolling.Request("", visibility=Visibility.SECRET if turn.hidden else seen)
    rolling.store(scene, player, [result], request, character)
    return replace(
        turn,
        excuse="",
        total=result.totals[0],
        passed=result.success[0] if result.success else None,
        working=_working(check, result, character_names.edit_marks(scene, character, names)),
    )


def _working(check: Check, result: notation.Result, marks: list[str]) -> str:
    """The dice and their arithmetic, and on a second line any marks, the margin and the values.

    The target is given where it differs from player to player.
    """
    expression, test = result.expression, _outline(check).test
    dice, small = working(result, _WORKING_LIMIT), [*expression.dice_names, *expression.values]
    if natural := result.outcomes[0].natural:
        small.insert(0, f"natural {natural}")
    if verdict := expression.verdict(result.totals[0]):
        small.insert(0, verdict)
    if (target := expression.target) and not (test and isinstance(test.against, Number)):
        dice += f" against {target.number}"
    return f"{dice.strip()}\n{' · '.join([*marks, *small])}".rstrip()


def misfit(scene: Scene, check: Check, character: Character | None) -> str:
    """Why the character cannot make the check, in a few words that name nobody."""
    if character and (incapacity := incapacity_of(scene.ledger, character)):
        return incapacity
    for reference in _outline(check).references:
        if character is None:
            return "no character"
        try:
            found = names_of(scene, character).find(reference.name, reference.mod)
        except Refusal:
            return f"no {'modifier' if reference.mod else 'number'} for {quote(reference.name)}"
        if found is None and reference.default is None:
            return f"no score called {quote(reference.name.removesuffix(CHECK))}"
    return ""


def _fits(scene: Scene, check: Check, character: Character) -> bool:
    try:
        _expression(scene, check, character)
    except Refusal:
        return False
    return not incapacity_of(scene.ledger, character)


def require_a_fit(scene: Scene, check: Check, members: list[Character]) -> None:
    """Refuse a check that nobody in the party can make, before the table sees it."""
    if not members or any(_fits(scene, check, member) for member in members):
        return
    # One who is able, and has the names, shows what is wrong with the check itself.
    unable = incapacities(scene.ledger, members)
    member = min(members, key=lambda one: (unable[one.id], bool(misfit(scene, check, one))))
    try:
        _expression(scene, check, member)
    except Refusal as refusal:
        raise Refusal(f"Nobody in the party can make that check. {refusal}") from None
    raise Refusal(
        f"Nobody in the party can make that check: {member.called} is {unable[member.id]}.",
        advice="Call it when someone can act, or use /roll.",
    )
