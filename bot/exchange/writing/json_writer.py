"""Writing our JSON: everything about a character or a campaign, one to a line."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import zip_longest
from typing import Any

from bot.exchange.file_limits import (
    MOST_BYTES,
    PARTY_LOG_BYTES,
    Piece,
    Sink,
    fill_files,
    fitting_runs,
)
from dice.character.figures import Figures
from dice.character.traits import MOST_TRAITS, value_to_json
from dice.creation.log import log_to_json
from dice.games.campaign_content import CAMPAIGN_SIZE, MOST_OF_A_KIND, Saved
from dice.rulesets import ruleset_of
from storage.engine.ledger import to_json
from storage.records.events import Event
from storage.records.histories import CampaignData, History
from storage.records.shared_sets import SetSource

FORMAT, VERSION = "rollwright", 1

# Room for the most named changes and traits, and a run of the party sheet's log.
_BESIDE_TABLES = 2 * 2**20 + PARTY_LOG_BYTES


def write(
    histories: Iterable[History],
    now: int,
    sink: Sink,
    campaigns: Iterable[tuple[str, CampaignData]] = (),
) -> None:
    stamp = f'"format":"{FORMAT}","version":{VERSION},"exported_at":"{timestamp(now)}"'
    head = f'{{{stamp},"characters":[\n'

    @cache
    def game(game_id: str, file: str) -> bytes:
        return f"{to_json(game_id)}:{to_json(file)}".encode() if file else b""

    def pieces() -> Iterator[Piece]:
        for history in histories:
            rules = history.character.sheet.rules
            yield from _pieces(history, now, game(rules.ruleset, rules.file))
        for name, data in campaigns:
            yield from _campaign_pieces(name, data)

    fill_files(sink, head, pieces(), ",\n", '\n],"games":{', "}}\n", '\n],"campaigns":[\n')


def _campaign_pieces(name: str, data: CampaignData) -> Iterator[Piece]:
    """A campaign, and under its name again, the tables and events that a file has no room for."""
    tables = [one for one in data.saved if not isinstance(one.value, str)]
    changes = [_saved(one) for one in data.saved if isinstance(one.value, str)]
    traits = {trait.name: value_to_json(trait.value) for trait in data.traits}
    share = max(
        sum(one.size for one in data.saved) / CAMPAIGN_SIZE,
        max(len(tables), len(changes)) / MOST_OF_A_KIND,
        len(traits) / MOST_TRAITS,
    )
    for (some_tables, _), (some_events, _) in zip_longest(
        fitting_runs(map(to_json, map(_saved, tables)), _BESIDE_TABLES),
        fitting_runs(map(to_json, map(_event, data.events)), MOST_BYTES - PARTY_LOG_BYTES),
        fillvalue=((), False),
    ):
        opening = to_json({"name": name, "changes": changes, "party_sheet": {"traits": traits}})
        log = b"[%s]" % b",".join(some_events)
        parts = opening.encode()[:-2], log, b",".join(some_tables)
        taken = max(share, len(log) / PARTY_LOG_BYTES)
        yield Piece(b'%s,"events":%s},"tables":[%s]}' % parts, share=taken)
        changes, traits = [], {}


def _saved(saved: Saved) -> dict[str, Any]:
    about = {"name": saved.name, "open": saved.open}
    if isinstance(saved.value, str):
        return about | {"changes": saved.value}
    rows = [
        {"from": low, "to": high, "text": row.text, "changes": row.changes}
        for low, high, row in saved.value.rows.rows
    ]
    return about | {"roll": saved.value.roll, "rows": rows}


def _pieces(history: History, now: int, game: bytes) -> Iterator[Piece]:
    """A character, once for each run of its events that fits a file. Keys link the runs."""
    character, about = history.character, _character(history)
    opening, made_by = to_json(about).encode()[:-1], about["made_by"]
    lines = (to_json(_event(event)) for event in history.events)
    written = 0
    for part, (run, more) in enumerate(fitting_runs(lines, len(opening) + len(game)), 1):
        written, events = written + len(run), b",".join(run)
        if more or part > 1:
            # An import tells how it was made once: after the events that were imported before.
            is_due = not more or b'"imported":false' in events
            told, made_by = (made_by, None) if is_due else (None, made_by)
            links = {
                "continues": f"{now}-{character.id}-{part}" if part > 1 else None,
                "continued_in": f"{now}-{character.id}-{part + 1}" if more else None,
                "revealed_later": written <= history.before_reveal,
            }
            opening = to_json(about | links | {"made_by": told}).encode()[:-1]
        data = b'%s,"events":[%s]}' % (opening, events)
        yield Piece(data, character.sheet.rules, len(history.traits), alone=part > 1, game=game)


def _character(history: History) -> dict[str, Any]:
    character, sheet = history.character, history.character.sheet
    return {
        "id": character.id,
        "name": character.name,
        "owner": _player(character.owner_id, character.owner_name),
        **({"unmatched_player": history.unmatched_name} if history.unmatched_name else {}),
        "campaign": character.campaign_name,
        "ruleset": sheet.rules.ruleset,
        "method": sheet.rules.method,
        "options": sheet.rules.options,
        "scores": sheet.scores,
        "first_scores": character.first_scores,
        "facts": sheet.facts,
        "lost": sheet.lost,
        "derived": Figures(ruleset_of(sheet.rules), sheet, history.traits).derived(),
        "traits": {trait.name: value_to_json(trait.value) for trait in history.traits},
        "notes": character.notes,
        "origin": character.origin,
        "made_by": _player(character.rolled_by, character.roller_name),
        "made_at": timestamp(character.created_at),
        "attempt": character.attempt,
        **_source(character.source),
        "replaces": character.replaces,
        "edited": character.edited,
        "retired": character.retired,
        "dead": character.dead,
        "follower": character.follower,
        "npc": character.npc,
        "hidden": character.hidden,
        "chosen": history.chosen,
        "log": log_to_json(history.log),
    }


def _source(source: SetSource | None) -> dict[str, Any]:
    if source is None:
        return {}
    by = _player(source.player_id, source.player_name)
    return {"shared_set": {"share": source.share, "by": by}}


def _event(event: Event) -> dict[str, Any]:
    data = {
        "at": timestamp(event.at),
        "actor": _player(event.actor_id, event.actor_name),
        "kind": event.kind,
        "words": event.words,
        "log": log_to_json(event.log),
        "imported": event.imported,
    }
    if handover := event.handover:
        data["from"] = _player(handover.giver_id, handover.giver_name)
        data["to"] = _player(handover.receiver_id, handover.receiver_name)
    return data


def _player(player_id: int, name: str) -> dict[str, str]:
    # As text, since JavaScript would round a number this long.
    return {"id": str(player_id), "name": name}


def timestamp(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%SZ}"
