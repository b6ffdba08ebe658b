"""How often a player has rolled, in each campaign and ruleset. The drafts are the record."""

from storage import drafts, traces
from storage.drafts import Draft, State
from storage.ledger import Ledger

_WHOSE = "player_id = :player AND campaign_id = :campaign"
_SCOPE = f"guild_id = :guild AND {_WHOSE} AND ruleset = :ruleset"
# A character made without dice is no attempt, but the referee should know of it.
_ON_RECORD = "NOT npc AND (attempt IS NOT NULL OR replaces IS NOT NULL OR state = 'finished')"


def used(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> int:
    """How many attempts a player has used, counting those from before they erased their data."""
    row = ledger.execute(
        f"SELECT coalesce(max(attempt), 0) FROM drafts WHERE {_SCOPE}",
        player=player_id,
        campaign=campaign_id,
        ruleset=ruleset,
    ).fetchone()
    erased = traces.count(ledger, player_id, traces.attempts_at(campaign_id, ruleset))
    return max(int(row[0]), erased)


def by_state(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> dict[State, int]:
    rows = ledger.execute(
        f"SELECT state, count(*) FROM drafts WHERE {_SCOPE} AND attempt IS NOT NULL "
        # The last draft of a batch stands for its attempt.
        "AND (batch_id IS NULL OR state <> 'finished' OR batch_number = batch_size) "
        "GROUP BY state ORDER BY state",
        player=player_id,
        campaign=campaign_id,
        ruleset=ruleset,
    )
    return {State(state): count for state, count in rows}


def replacements(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> int:
    """How many replacements for the dead a player has begun. They are no attempts."""
    row = ledger.execute(
        f"SELECT count(replaces) FROM drafts WHERE {_SCOPE} AND state <> 'restarted'",
        player=player_id,
        campaign=campaign_id,
        ruleset=ruleset,
    ).fetchone()
    return int(row[0])


def grants(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> tuple[int, int]:
    """How many grants a player has to spare, and how many they used while under the limit."""
    row = ledger.one(
        f"SELECT spare, used_early FROM attempt_grants WHERE {_SCOPE}",
        player=player_id,
        campaign=campaign_id,
        ruleset=ruleset,
    )
    return (int(row[0]), int(row[1])) if row else (0, 0)


def set_spare(
    ledger: Ledger, campaign_id: int, player_id: int, ruleset: str, count: int, early: bool = False
) -> None:
    """Store the grants to spare. With `early`, one more was used while under the limit."""
    used_early = grants(ledger, campaign_id, player_id, ruleset)[1] + early
    ledger.execute(
        f"DELETE FROM attempt_grants WHERE {_SCOPE}",
        player=player_id,
        campaign=campaign_id,
        ruleset=ruleset,
    )
    if count or used_early:
        scope = {"campaign_id": campaign_id, "player_id": player_id, "ruleset": ruleset}
        ledger.insert("attempt_grants", scope | {"spare": count, "used_early": used_early})


def of_player(
    ledger: Ledger, campaign_id: int, player_id: int, *, limit: int, offset: int
) -> list[Draft]:
    """A page of a player's attempts in a campaign, the latest first."""
    rows = ledger.execute(
        f"{drafts.SELECT} AND {_WHOSE} AND {_ON_RECORD} "
        "ORDER BY id DESC LIMIT :limit OFFSET :offset",
        player=player_id,
        campaign=campaign_id,
        limit=limit,
        offset=offset,
    )
    return [drafts.from_row(row) for row in rows]


def who_rolled(
    ledger: Ledger, campaign_id: int, *, limit: int, offset: int
) -> list[tuple[int, str]]:
    """The id and name of each player with something on record, by name."""
    rows = ledger.execute(
        "SELECT id, name FROM players p WHERE guild_id = :guild AND EXISTS (SELECT 1 FROM drafts "
        "WHERE guild_id = :guild AND player_id = p.id AND campaign_id = :campaign "
        f"AND {_ON_RECORD}) ORDER BY lower(name), id LIMIT :limit OFFSET :offset",
        campaign=campaign_id,
        limit=limit,
        offset=offset,
    )
    return [(player_id, name) for player_id, name in rows]
