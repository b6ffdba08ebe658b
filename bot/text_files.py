"""Turns the bytes of a file that someone saved into text."""

import math
from collections.abc import Iterable
from typing import NamedTuple

_UNICODE = ("utf_8", "utf_16", "utf_32")


class NotText(ValueError):
    """The bytes are not text: they are damaged, or binary."""


class Decoded(NamedTuple):
    """A file's text. Unless it `is_unicode`, its letters beyond ASCII rest on the code page."""

    text: str
    is_unicode: bool


def decoded(data: bytes, code_page: str = "cp1252") -> Decoded:
    """Decode UTF-8, UTF-16, UTF-32 or the Windows `code_page`."""
    return next(iter(readings(data, [code_page]).values()))


def readings(data: bytes, code_pages: Iterable[str]) -> dict[str, Decoded]:
    """The text in Unicode, or else in each of the `code_pages` that fits, the likeliest first."""
    # Here, as a live bot with no .env may never need its 3 MB.
    from charset_normalizer import from_bytes

    # Left to choose among all encodings, the library garbles names such as Søren.
    # UTF-16 with no mark comes last, as almost any bytes pass for it.
    encodings = [*_UNICODE, *code_pages, "utf_16_le"]
    # Its ranking was made for prose, and takes UTF-8 names such as Иван for a code page. So it
    # measures next to nothing, rules nothing out, and gives every reading that the bytes allow.
    matches = from_bytes(
        data,
        cp_isolation=encodings,
        steps=1,
        chunk_size=4,
        threshold=math.inf,
        preemptive_behaviour=False,
    )
    texts = {one.encoding: str(one) for match in matches for one in (match, *match.submatch)}
    found = [name for name in encodings if "\0" not in texts.get(name, "\0")]
    if not found:
        raise NotText
    if found[0].startswith("utf"):
        return {found[0]: Decoded(texts[found[0]], True)}
    return {page: Decoded(texts[page], False) for page in found if not page.startswith("utf")}
