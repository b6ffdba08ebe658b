"""Counting attempts, so that nobody rolls until lucky unseen."""

from bot.game.scene import Scene
from storage import attempts
from storage.drafts import Draft


def claim(scene: Scene, draft: Draft) -> int:
    """The number of the attempt that begins with this draft's first die."""
    return attempts.used(scene.ledger, draft.campaign_id, draft.player_id, draft.rules.ruleset) + 1
