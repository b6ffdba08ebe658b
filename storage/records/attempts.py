"""How often a player has rolled, in each campaign and ruleset. The drafts are the record."""

from dataclasses import dataclass, replace

from storage.engine.ledger import Ledger
from storage.records import drafts, traces
from storage.records.drafts import Draft, State

_WHOSE = "player_id = :player AND campaign_id = :campaign"
_SCOPE = f"guild_id = :guild AND {_WHOSE} AND ruleset = :ruleset"
# A character made without dice is no attempt, but the referee should know of it.
_ON_RECORD = "NOT npc AND (attempt IS NOT NULL OR replaces IS NOT NULL OR state = 'finished')"
_MINE = f"WHERE guild_id = :guild AND {_WHOSE}"
_COUNTS = (
    f"SELECT ruleset, 'used', coalesce(max(attempt), 0) FROM drafts {_MINE} GROUP BY ruleset "
    f"UNION ALL SELECT ruleset, 'replaced', count(replaces) FROM drafts {_MINE} "
    "AND state <> 'restarted' GROUP BY ruleset "
    f"UNION ALL SELECT ruleset, 'owed', count(*) FROM replacements {_MINE} "
    "AND owed GROUP BY ruleset "
    f"UNION ALL SELECT ruleset, 'spare', spare FROM attempt_grants {_MINE} "
    f"UNION ALL SELECT ruleset, 'used_early', used_early FROM attempt_grants {_MINE}"
)


@dataclass(frozen=True)
class Counts:
    """A player's numbers in one campaign and ruleset."""

    used: int = 0
    """Attempts, counting those from before they erased their data."""
    replaced: int = 0
    """Replacements for the dead that they have begun, which are no attempts."""
    owed: int = 0
    spare: int = 0
    """Grants not yet used."""
    used_early: int = 0
    """Grants used while under the limit."""


def counts(ledger: Ledger, campaign_id: int, player_id: int, ruleset: str) -> Counts:
    # Every ruleset's are asked for, as PostgreSQL's engine then answers the others from memory.
    rows = ledger.execute(_COUNTS, player=player_id, campaign=campaign_id)
    found = Counts(**{field: number for of, field, number in rows if of == ruleset})
    erased = traces.count(ledger, player_id, traces.attempts_at(campaign_id, ruleset))
    return replace(found, used=max(found.used, erased))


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


def set_spare(
    ledger: Ledger, campaign_id: int, player_id: int, ruleset: str, count: int, early: bool = False
) -> None:
    """Store the grants to spare. With `early`, one more was used while under the limit."""
    used_early = counts(ledger, campaign_id, player_id, ruleset).used_early + early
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
