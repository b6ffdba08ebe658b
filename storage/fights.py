"""The EXP personas that a change to a whole fight can touch."""

from storage import characters
from storage.characters import Character
from storage.ledger import Ledger


def ever_wounded(ledger: Ledger, campaign_id: int) -> list[Character]:
    rows = ledger.execute(
        f"{characters.SELECT} AND campaign_id = :campaign AND ruleset = 'exp' AND NOT retired "
        "AND json_extract(facts, '$.wounds') IS NOT NULL ORDER BY c.id",
        campaign=campaign_id,
    )
    return [characters.from_row(row) for row in rows]
