"""Our statements, as psycopg takes them."""

import re
from functools import lru_cache

from storage.engine.sql import ByEngine

_TEXT_OR_NAME = re.compile(r"('[^']*')|(?<!:):(\w+)")

# The few phrases that have no common form. All else is written as both engines take it.
_REPHRASED = {
    r"IN \(SELECT value FROM json_each\((:\w+)\)\)": (
        r"= ANY (ARRAY(SELECT json_array_elements_text(\1)::bigint))"
    ),
    r" INDEXED BY \w+": "",
}


@lru_cache(1024, typed=True)
def translate(sql: str) -> str:
    if isinstance(sql, ByEngine):
        sql = sql.postgres
    for phrase, ours in _REPHRASED.items():
        sql = re.sub(phrase, ours, sql)
    return _TEXT_OR_NAME.sub(lambda found: found[1] or f"%({found[2]})s", sql.replace("%", "%%"))
