"""Saving, opening and removing a campaign's tables and named changes."""

from bot.game.scene import Scene
from dice.character.traits import trait_key
from dice.errors import OverLimit
from dice.games.campaign_content import CAMPAIGN_SIZE, MOST_OF_A_KIND, TABLE_SIZE, Saved
from storage.records import campaign_content


def store(scene: Scene, campaign_id: int, *each: Saved) -> None:
    """Store each in place of any of its name, within the campaign's limits."""
    scene.require_referee(campaign_id, "keep tables and named changes")
    held = campaign_content.listing(scene.ledger, campaign_id)
    sizes = {(one.kind, one.name_key): one.size for one in held}
    sizes |= {(one.kind, trait_key(one.name)): one.size for one in each}
    for one in each:
        if one.size > TABLE_SIZE:
            raise OverLimit(
                f"A table holds at most {TABLE_SIZE:,} characters, not {one.size:,}. Split it."
            )
        if sum(kind is one.kind for kind, _ in sizes) > MOST_OF_A_KIND:
            raise OverLimit(
                f"A campaign keeps at most {MOST_OF_A_KIND} {one.kind.noun}s.",
                advice="Remove some, in /table.",
            )
    if sum(sizes.values()) > CAMPAIGN_SIZE:
        raise OverLimit(
            f"A campaign's tables and named changes hold at most {CAMPAIGN_SIZE:,} characters.",
            advice="Remove some, in /table.",
        )
    for one in each:
        campaign_content.save(scene.ledger, campaign_id, one)
