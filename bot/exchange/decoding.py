"""Reading an attached file as text, and saying what it is when it is not text."""

import re
from collections.abc import Iterable

from bot.text_files import Decoded, NotText, decoded
from dice.errors import Refusal
from dice.wording import listed, quote

_NOT_TEXT = {
    (b"\xd0\xcf\x11\xe0",): "an old .xls workbook, or one with a password",
    (b"PK\x03\x04", b"\x1f\x8b"): "an archive",
    (b"%PDF-",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
}
_SHOWN = 8


def read_text(data: bytes) -> Decoded:
    """The file as text. An archive, PDF or picture is refused as such."""
    for starts, kind in _NOT_TEXT.items():
        if data.startswith(starts):
            raise Refusal(
                f"That is {kind}. Save the sheet as .xlsx, .ods or CSV, "
                "or attach an exported JSON file."
            )
    try:
        text, is_unicode = decoded(data)
    except NotText:
        raise Refusal(
            "The file cannot be read as text: it is damaged, or is in neither Unicode nor "
            "Windows-1252. Attach the workbook itself, or save the file as UTF-8."
        ) from None
    # Ctrl-Z is how DOS ended a file.
    return Decoded(text.lstrip("\ufeff").rstrip("\x1a"), is_unicode)


def code_page_caution(texts: Iterable[str]) -> str:
    """The caution for a file that was not Unicode, or nothing where `texts` are all ASCII."""
    doubtful = list(dict.fromkeys(text for text in texts if not text.isascii()))
    if not doubtful:
        return ""
    shown = [quote(_near_first_letter(text)) for text in doubtful[:_SHOWN]]
    more = [f"{len(doubtful) - _SHOWN:,} more"] if len(doubtful) > _SHOWN else []
    return (
        f"The file is not Unicode, so it was read as Windows-1252: {listed([*shown, *more])}. "
        "If a letter is wrong, delete what was imported, then attach the workbook itself or save "
        "the file as UTF-8."
    )


def _near_first_letter(text: str) -> str:
    """The text from shortly before its first letter beyond ASCII, which a quotation may cut."""
    start = len(re.split(r"[^\0-\x7f]", text, maxsplit=1)[0]) - 20
    return f"…{text[start:]}" if start > 10 else text
