"""Writing a player's own record for /privacy, apart from their characters: one entry a line."""

from collections.abc import Iterable

from bot.exchange.file_limits import Piece, Sink, fill_files
from bot.exchange.writing.json_writer import timestamp
from dice.creation.log import log_to_json
from storage.engine.ledger import to_json
from storage.records.drafts import Draft
from storage.records.rolls import Roll

FORMAT, VERSION = "rollwright-record", 1

Entry = dict[str, object]


def write(guild_id: int, player_id: int, entries: Iterable[Entry], now: int, sink: Sink) -> None:
    head = (
        f'{{"format":"{FORMAT}","version":{VERSION},"exported_at":"{timestamp(now)}",'
        f'"server":"{guild_id}","player":"{player_id}","entries":[\n'
    )
    fill_files(sink, head, (Piece(to_json(entry).encode()) for entry in entries), ",\n", "\n]}\n")


def draft_entry(draft: Draft) -> Entry:
    return {
        "kind": "draft",
        "at": timestamp(draft.started_at),
        "campaign": draft.campaign_id,
        "name": draft.name,
        "ruleset": draft.rules.ruleset,
        "method": draft.rules.method,
        "options": draft.rules.options,
        "attempt": draft.attempt,
        "replaces": draft.replaces,
        "state": draft.state,
        "board": draft.board_id,
        "character": draft.character_id,
        "log": log_to_json(draft.log),
    }


def roll_entry(roll: Roll) -> Entry:
    return {
        "kind": "roll",
        "at": timestamp(roll.at),
        "channel": str(roll.channel_id),
        **({"message": str(roll.post_id)} if roll.post_id else {}),
        "visibility": roll.visibility,
        "request": roll.request,
        "typed": roll.typed or None,
        "character": roll.character_id,
        "result": roll.words or None,
        "dice": roll.dice,
    }
