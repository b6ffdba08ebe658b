"""Naming several characters at once: by names, numbers, patterns and ranges, or as the party."""

import re
from dataclasses import replace

from bot.game.characters import lookup, party, party_sheet
from bot.game.scene import Scene
from dice.errors import Refusal
from dice.wording import fold, quote
from storage.records import search
from storage.records.characters import Character
from storage.records.search import Scope

PARTY = "party"
MOST_NAMES, MOST_FOUND = 20, 100

_RANGE = re.compile(r"(.+?) ?([0-9]{1,6}) ?(?:[-–—]|to) ?([0-9]{1,6})")
_EXAMPLES = "Give names with commas between, like Mara, Raider* or Guard 3-8."


def is_party(typed: str) -> bool:
    return fold(typed).removeprefix("the ") == PARTY


def may_be_several(typed: str) -> bool:
    return bool(is_party(typed) or re.search(r"[,;*]| and ", typed) or _RANGE.fullmatch(typed))


def find_all(
    scene: Scene, scope: Scope, typed: str, *, with_sheet: bool = False
) -> list[Character]:
    """Those in play in the scope's campaign whom a list stands for, each once.

    A pattern gives at most one more than `MOST_FOUND`. Callers check rights.
    """
    # A name may hold a comma.
    whole = search.named(scene.ledger, scope, typed, limit=1)
    names = [typed] if whole else list(filter(str.strip, re.split(r"[,;\n]", typed)))
    if not 1 <= len(names) <= MOST_NAMES:
        raise Refusal(f"That takes 1 to {MOST_NAMES} names. {_EXAMPLES}")
    assert scope.campaign_id is not None
    found = []
    for name in (" ".join(one.split()) for one in names):
        is_sheet = with_sheet and party_sheet.is_named(name)
        found += (
            [party_sheet.of(scene, scope.campaign_id)] if is_sheet else _named(scene, scope, name)
        )
    return list({one.id: one for one in found}.values())


def suggested(scene: Scene, typed: str) -> list[str]:
    """What /set takes for a name beside one character's, as far as the actor may use it."""
    if "," in typed:
        return lookup.suggest_list(scene, typed, only_npcs=False)
    names = [PARTY] * scene.referees(scene.campaign_id)
    names += [party_sheet.NAME] * scene.may_change(party_sheet.of(scene, scene.campaign_id))
    return [one for one in names if fold(one).startswith(fold(typed))]


def of_campaign(scene: Scene, campaign_id: int, character_id: int) -> Character:
    character = lookup.by_id(scene, character_id)
    if character.campaign_id != campaign_id or character.retired:
        raise Refusal(f"{character.called} is not in play in this campaign. Choose another.")
    return character


def _named(scene: Scene, scope: Scope, name: str) -> list[Character]:
    assert scope.campaign_id is not None

    def fitting(pattern: str) -> list[Character]:
        return search.fitting(scene.ledger, replace(scope, in_play=True), pattern, MOST_FOUND + 1)

    if is_party(name) and not scope.only_npcs:
        here, evening = party.tonight(scene.ledger, scope.campaign_id, scene.now)
        if found := [one for one in here if scope.owner_id in (None, one.owner_id)]:
            return found
        raise Refusal(
            f"Nobody {'playing tonight ' * bool(evening)}has a character in play here.",
            advice="See /party.",
        )
    if found := fitting(name):
        if len(found) > 1 and "*" not in name:
            numbers = lookup.told_apart(found[:6])
            raise Refusal(f"Several are called {quote(name)}. Give their numbers: {numbers}.")
        return found
    if re.fullmatch(r"#[0-9]{1,9}", name):
        return [of_campaign(scene, scope.campaign_id, int(name[1:]))]
    if span := _RANGE.fullmatch(name):
        first, last = sorted(map(int, span.groups()[1:]))
        if last - first >= MOST_FOUND:
            raise Refusal(f"A run holds at most {MOST_FOUND}. Give fewer, like Guard 1-20.")
        found = [one for at in range(first, last + 1) for one in fitting(f"{span[1]} {at}")]
    if found := found or fitting(f"{name} *"):
        return found
    if (both := f" {name}".split(" and ", 1))[1:]:
        return [one for each in both if each for one in _named(scene, scope, each.strip())]
    nobody = "No NPC" if scope.only_npcs else "Nobody"
    raise Refusal(f"{nobody} in play here fits {quote(name)}, so nothing was done. {_EXAMPLES}")
