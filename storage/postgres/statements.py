"""Our statements, as psycopg takes them."""

import re
from functools import lru_cache

_TEXT_OR_NAME = re.compile(r"('[^']*')|(?<!:):(\w+)")


@lru_cache(1024)
def translate(sql: str) -> str:
    return _TEXT_OR_NAME.sub(lambda found: found[1] or f"%({found[2]})s", sql.replace("%", "%%"))
