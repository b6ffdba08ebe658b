"""How often a player has rolled, in each campaign and ruleset."""

from storage.ledger import Ledger


def used(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> int:
    row = ledger.execute(
        "SELECT coalesce(max(attempt), 0) FROM drafts WHERE guild_id = :guild "
        "AND player_id = :player AND campaign_id = :campaign AND ruleset = :ruleset",
        player=player_id,
        campaign=campaign_id,
        ruleset=ruleset,
    ).fetchone()
    return int(row[0])
