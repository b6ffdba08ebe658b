"""What the database holds, read in plain SQL so that the bot's own code is not the judge."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from dice.rulesets.traveller.upp import ATTRIBUTES, upp
from storage.postgres.connecting import connect
from tests.harness.loopback.process import until

_FLAWS_OF_A_FILE = {
    "damage": "SELECT * FROM pragma_integrity_check WHERE integrity_check != 'ok'",
    "a broken reference": "SELECT * FROM pragma_foreign_key_check",
}
_FLAWS = {
    "a character without exactly one finished draft": """
        SELECT guild_id, id FROM (
            SELECT guild_id, id, 1 AS made, 0 AS drafted FROM characters UNION ALL
            SELECT guild_id, character_id, 0, 1 FROM drafts WHERE state = 'finished'
        ) AS two GROUP BY guild_id, id HAVING sum(made) != 1 OR sum(drafted) != 1""",
    "an attempt made twice": """
        SELECT guild_id, player_id, attempt FROM drafts WHERE attempt IS NOT NULL
        GROUP BY guild_id, player_id, ruleset, attempt HAVING count(*) > 1""",
    "two rolls for one seat": """
        SELECT guild_id, board_id, player_id FROM drafts WHERE board_id IS NOT NULL
        GROUP BY guild_id, board_id, player_id HAVING count(*) > 1""",
    "a seat without its draft, or a draft without its seat": """
        SELECT guild_id, id FROM (
            SELECT guild_id, draft_id AS id FROM seats WHERE draft_id IS NOT NULL UNION ALL
            SELECT guild_id, id FROM drafts WHERE board_id IS NOT NULL
        ) AS two GROUP BY guild_id, id HAVING count(*) != 2""",
}

_SEATS = """
    SELECT players.name, scores FROM boards
    JOIN drafts ON drafts.guild_id = boards.guild_id AND drafts.board_id = boards.id
    JOIN players ON players.guild_id = boards.guild_id AND players.id = drafts.player_id
    LEFT JOIN characters
        ON characters.guild_id = boards.guild_id AND characters.id = drafts.character_id
    WHERE boards.guild_id = ? AND boards.message_id = ?"""


def rows(database, sql, *values):
    if isinstance(database, str):
        with connect(database) as server:
            return list(map(tuple, server.execute(sql.replace("?", "%s"), values)))
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True, timeout=30)) as db:
        return db.execute(sql, values).fetchall()


def characters_of(database, member):
    return rows(database, "SELECT count(*) FROM characters WHERE owner_id = ?", member.id)[0][0]


def check_whole(database):
    for flaw, sql in (_FLAWS if isinstance(database, str) else _FLAWS_OF_A_FILE | _FLAWS).items():
        found = rows(database, sql)
        assert not found, f"The database holds {flaw}: {found[:5]}"


def check_wreck(database):
    """Check what a kill left. On a copy, since the bot must be the one to recover the original."""
    with TemporaryDirectory() as folder:
        for file in (database, Path(f"{database}-wal")):
            if file.exists():
                shutil.copy(file, folder)
        check_whole(Path(folder) / database.name)


def seats_stored(database, server, board):
    """Each player at a Traveller board, with their UPP once they have one."""
    return {
        name: scores and upp(json.loads(scores)[one] for one in ATTRIBUTES)
        for name, scores in rows(database, _SEATS, server.id, board.id)
    }


def seats_shown(board):
    """The same, from the message. Players in drills are named P1, P2 and so on."""
    lines = re.findall(r"^\S+ (P\d+) · (.*)$", board.text, re.MULTILINE)
    return {name: next(iter(re.findall(r"\b[0-9A-F]{6}\b", rest)), None) for name, rest in lines}


async def comes_right(database, server, board):
    def right():
        return seats_shown(board) == seats_stored(database, server, board)

    await until(right, f"Board {board.id} coming right")
