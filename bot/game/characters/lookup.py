"""Finding characters. A hidden NPC does not exist for anyone but its campaign's referees."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from operator import attrgetter

from bot.game.characters import party_sheet, statuses
from bot.game.scene import Player, Scene
from dice.character.status import Status
from dice.errors import Offer, Refusal
from dice.rulesets import RULESETS, ruleset_of
from dice.wording import listed, quote
from storage.records import characters, search
from storage.records.characters import UNNAMED, Character, Heading, name_key, name_spellings
from storage.records.search import Scope

PAGE_SIZE = 10
SUGGESTIONS = 25
_NOBODY = -1

# "#12", or a suggestion's own text, which Discord sends when the user edits a command.
_NUMBERED = re.compile(r"#([0-9]{1,9})(?= · |$)")
_LOOKED_AT = 100


class Need(Enum):
    """Which characters a command could act on. All but `ANY` are ones that the actor may change."""

    ANY = auto()
    CHANGEABLE = auto()
    HIDDEN = auto()
    REFEREED = auto()


@dataclass(frozen=True)
class Page:
    """One page of a list of characters."""

    characters: list[Character]
    number: int
    more: bool
    statuses: dict[int, Status]


class WhichOne(Refusal):
    """The refusal of a name that could have meant any of the `found`."""

    def __init__(self, message: str, found: list[Character]) -> None:
        super().__init__(message)
        self.found = found


def by_id(scene: Scene, character_id: int) -> Character:
    if character_id < 0:
        return party_sheet.of(scene, characters.campaign_of_sheet(character_id))
    character = characters.get(scene.ledger, character_id)
    if character is None or not scene.sees(character):
        raise Refusal(f"There is no character #{character_id} here.", advice="See /character list.")
    return character


def active(
    scene: Scene, campaign_id: int, player_id: int, ruleset: str | None = None
) -> Character | None:
    """The character the player chose, or else their newest, or else their first follower."""
    return characters.played(scene.ledger, campaign_id, player_id, ruleset)


def find(
    scene: Scene,
    name: str | None,
    player: Player | None = None,
    ruleset: str | None = None,
    need: Need = Need.ANY,
) -> Character:
    """Find a character by number or whole name, or else the player's or the actor's active one.

    It never guesses among several that meet the `need`, since the next step may be to wound or
    delete one. Where none does, another is returned, so that the command can say why not.
    Just to look, one in play goes before its retired or dead namesakes.
    """
    if name is None:
        return _played_by(scene, player or scene.actor, ruleset)
    owner_id = player.id if player else None
    seen = Scope(sees_hidden=scene.refereed, owner_id=owner_id, ruleset=ruleset)
    usable = _narrowed(scene, seen, need)
    first = replace(seen, in_play=True) if need is Need.ANY else usable
    found = (
        search.named(scene.ledger, first, name, limit=6)
        or search.named(scene.ledger, seen, name, limit=6)
        or _numbered(scene, seen, name)
        or _spelled(scene, first, name)
        or _spelled(scene, seen, name)
    )
    if len(found) == 1:
        return found[0]
    if found:
        raise WhichOne(
            f"Several characters are called {quote(name)}: {told_apart(found)}. "
            f"Give the number, like #{found[0].id}, or pick from the suggestions.",
            found,
        )
    kind = f"{RULESETS[ruleset].name} character" if ruleset else "character"
    missing = f"{player.name} has no {kind}" if player else f"There is no {kind}"
    if near := search.matching(scene.ledger, usable, name, limit=5):
        raise WhichOne(f"{missing} called {quote(name)}. Did you mean {told_apart(near)}?", near)
    raise Refusal(f"{missing} called {quote(name)}.", advice="See /character list.")


def find_changeable(
    scene: Scene,
    name: str | None,
    player: Player | None = None,
    ruleset: str | None = None,
    need: Need = Need.CHANGEABLE,
) -> Character:
    """Find a character, and refuse unless the actor may change it."""
    character = find(scene, name, player, ruleset, need)
    scene.require_may_change(character)
    return character


def find_playable(scene: Scene, name: str | None, player: Player | None = None) -> Character:
    """As `find_changeable`, for a change or a roll, which may be the party sheet's."""
    if not (name and party_sheet.is_named(name)):
        return find_changeable(scene, name, player)
    scene.require_may_change(sheet := party_sheet.of(scene, scene.campaign_id))
    return sheet


def suggest(
    scene: Scene,
    typed: str,
    player_id: int | None = None,
    ruleset: str | None = None,
    need: Need = Need.ANY,
) -> list[tuple[Heading, str]]:
    """Suggest characters, the retired and dead last, with the scores of those who share a name.

    Before anything is typed, the actor's own go before others'. To change, one who referees
    nothing is offered only their own.
    """
    if need is not Need.ANY and scene.refereed == frozenset():
        player_id = scene.actor.id
    seen = Scope(sees_hidden=scene.refereed, owner_id=player_id, ruleset=ruleset)
    scope = _narrowed(scene, seen, need)
    found = [one.heading for one in _numbered(scene, scope, typed)]
    if not typed.strip() and scope.owner_id is None:
        own = replace(scope, owner_id=scene.actor.id)
        found = search.headings(scene.ledger, own, "", SUGGESTIONS)
    found += search.headings(scene.ledger, scope, typed, SUGGESTIONS)
    found = sorted(list(dict.fromkeys(found))[:SUGGESTIONS], key=attrgetter("retired"))
    scores = {one.id: _brief(one) for one in characters.each(scene.ledger, _namesakes(found))}
    return [(one, scores.get(one.id, "")) for one in found]


def _namesakes(found: Sequence[Character | Heading]) -> list[int]:
    """The ids of those whose name another of these has."""
    keys = {one.id: name_key(one.name or "") for one in found}
    uses = list(keys.values())
    return [number for number, key in keys.items() if uses.count(key) > 1]


def _brief(character: Character) -> str:
    return ruleset_of(character.sheet.rules).words.brief(character.sheet)


def told_apart(found: list[Character]) -> str:
    alike = _namesakes(found)

    def about(one: Character) -> str:
        scores = _brief(one) if one.id in alike else ""
        return ", ".join(filter(None, (one.owner_name, scores, one.fate)))

    return listed((f"{one.numbered} ({about(one)})" for one in found), "or")


def page(scene: Scene, player_id: int | None, start: str, number: int) -> Page:
    scope = Scope(sees_hidden=scene.refereed, owner_id=player_id)
    found = search.matching(scene.ledger, scope, start, PAGE_SIZE + 1, number * PAGE_SIZE)
    if number and not found:
        return page(scene, player_id, start, 0)
    shown = found[:PAGE_SIZE]
    return Page(shown, number, len(found) > PAGE_SIZE, statuses.of_each(scene.ledger, shown))


def _narrowed(scene: Scene, seen: Scope, need: Need) -> Scope:
    if need is Need.ANY:
        return seen
    # A player has only their own, which an index finds without passing the others.
    alone = scene.refereed == frozenset() and seen.owner_id is None
    return replace(
        seen,
        owner_id=scene.actor.id if alone else seen.owner_id,
        changed_by=_NOBODY if need is Need.REFEREED else scene.actor.id,
        only_hidden=need is Need.HIDDEN,
    )


def _played_by(scene: Scene, player: Player, ruleset: str | None) -> Character:
    if character := active(scene, scene.campaign_id, player.id, ruleset):
        return character
    who = "You have" if player.id == scene.actor.id else f"{player.name} has"
    if ruleset and player.id == scene.actor.id and scene.referees(scene.campaign_id):
        raise Refusal("Say whose character it is: give a name or a player.")
    if ruleset:
        raise Refusal(
            f"{who} no {RULESETS[ruleset].name} character in play here.",
            advice=f"Give a name, or make one with /{ruleset} roll.",
        )
    theirs = Scope(sees_hidden=frozenset(), owner_id=player.id, no_npcs=True)
    own = search.matching(scene.ledger, theirs, "", 5)
    raise Refusal(
        f"{who} no character in play here.",
        offers=[Offer(f"Show {one.numbered}", "show", (one.id, 1)) for one in own if one.retired],
        advice="Give a name, or see /help to roll one.",
    )


def _numbered(scene: Scene, scope: Scope, typed: str) -> list[Character]:
    typed = typed.strip()
    # A suggestion clips a long name, and a name may itself hold what looks like a number.
    for number in islice(_NUMBERED.finditer(typed), 3):
        name = typed[: number.start()].rstrip()
        given = name_key(name.removesuffix("…"))
        for one in search.numbered(scene.ledger, scope, int(number[1])):
            key = name_key(one.name or UNNAMED)
            if given in ("", key) or (name.endswith("…") and key.startswith(given)):
                return [one]
    return []


def _spelled(scene: Scene, scope: Scope, typed: str) -> list[Character]:
    """Those whose whole name was typed without its punctuation, as obrien for O'Brien."""
    if not (key := name_key(typed)):
        return []
    near = search.matching(scene.ledger, scope, typed, SUGGESTIONS)
    # Past the limit there could be another of that name.
    whole = near if len(near) < SUGGESTIONS else []
    return [one for one in whole if key in name_spellings(one.name or "")][:6]


def is_pattern(scene: Scene, name: str) -> bool:
    """Whether a name is a pattern such as Guard*, and not the whole name of one in sight."""
    seen = Scope(sees_hidden=scene.refereed)
    return "*" in name and not search.named(scene.ledger, seen, name, limit=1)


def suggest_list(scene: Scene, typed: str, only_npcs: bool = True) -> list[str]:
    """The list so far, with its last name completed. Patterns for namesakes come first."""
    if not scene.referees(scene.campaign_id):
        return []
    *before, last = (name.strip() for name in typed.split(","))
    scope = Scope(
        sees_hidden=None, campaign_id=scene.campaign_id, only_npcs=only_npcs, in_play=True
    )
    start = last.rstrip("* ")
    found = search.headings(scene.ledger, scope, start, _LOOKED_AT)
    others = search.headings(scene.ledger, replace(scope, only_npcs=False), start, _LOOKED_AT)
    alike = _namesakes([*found, *others])
    # A number stands for a name that would be read as another's, or as a list or a pattern.
    names = [
        one.name
        if one.name and set(one.name).isdisjoint(",;*") and one.id not in alike
        else f"#{one.id}"
        for one in found
    ]
    stems = Counter(name.rstrip("0123456789 ") for name in names)
    patterns = [f"{stem}*" for stem, count in stems.items() if count > 1 and stem not in ("", "#")]
    fresh = [one for one in dict.fromkeys([*patterns, *names]) if one not in before]
    return [", ".join([*filter(None, before), one]) for one in fresh[:SUGGESTIONS]]
