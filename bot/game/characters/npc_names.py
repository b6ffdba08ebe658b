"""Suggestions for an option that takes a list of NPCs' names and patterns."""

from collections import Counter

from bot.game.characters.lookup import SUGGESTIONS
from bot.game.scene import Scene
from storage.records import search
from storage.records.search import Scope

_LOOKED_AT = 100


def suggest(scene: Scene, typed: str) -> list[str]:
    """The list so far, with its last name completed. Patterns for namesakes come first."""
    if not scene.referees(scene.campaign_id):
        return []
    *before, last = (name.strip() for name in typed.split(","))
    scope = Scope(sees_hidden=None, campaign_id=scene.campaign_id, only_npcs=True)
    found = search.matching(scene.ledger, scope, last.rstrip("* "), _LOOKED_AT)
    # A number stands for a name that would be read as a list or a pattern.
    names = [
        npc.name if npc.name and set(npc.name).isdisjoint(",;*") else f"#{npc.id}"
        for npc in found
        if not npc.retired
    ]
    stems = Counter(name.rstrip("0123456789 ") for name in names)
    patterns = [f"{stem}*" for stem, count in stems.items() if count > 1 and stem not in ("", "#")]
    fresh = [one for one in dict.fromkeys([*patterns, *names]) if one not in before]
    return [", ".join([*filter(None, before), one]) for one in fresh[:SUGGESTIONS]]
