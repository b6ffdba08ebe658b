"""Turns the bytes of a file that someone saved into text."""

import math
from collections.abc import Iterable

UNICODE = "unicode"


def readings(data: bytes, code_pages: Iterable[str]) -> dict[str, str]:
    """The text under `UNICODE`, or else under each of the `code_pages` that fits.

    A file that is binary or damaged has no reading.
    """
    # Here, as a live bot with no .env may never need its 3 MB.
    from charset_normalizer import from_bytes

    # UTF-16 with no byte order mark comes last, as almost any bytes pass for it.
    encodings = ["utf_8", "utf_16", "utf_32", *code_pages, "utf_16_le"]
    # Its ranking was made for prose, and takes UTF-8 names such as Иван for a code page. So it is
    # given next to nothing to measure, and returns every reading that the bytes allow.
    matches = from_bytes(
        data,
        cp_isolation=encodings,
        steps=1,
        chunk_size=4,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    # Each is asked for its own text, as the library can take two readings for one.
    texts = {one.encoding: str(one) for match in matches for one in (match, *match.submatch)}
    fitting = [name for name in encodings if name in texts and "\0" not in texts[name]]
    if fitting and fitting[0].startswith("utf"):
        return {UNICODE: texts[fitting[0]]}
    return {name: texts[name] for name in fitting if not name.startswith("utf")}
