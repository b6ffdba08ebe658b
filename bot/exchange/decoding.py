"""From a file's bytes to its text, however it was saved."""

import codecs

from dice.errors import Refusal

# UTF-32 first: its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or an archive",
    (b"\x1f\x8b",): "an archive",
    (b"%PDF-",): "a PDF",
    (b"\x89PNG", b"\xff\xd8\xff"): "a picture",
}


def decode(data: bytes) -> str:
    for starts, kind in _NOT_TEXT.items():
        if data.startswith(starts):
            raise Refusal(
                f"That is {kind}. Save the sheet as CSV, or attach an exported JSON file."
            )
    encoding = _encoding(data)
    try:
        # Ctrl-Z is how DOS ended a file.
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "ignore").count("\n") + 1
        raise Refusal(f"Line {line} cannot be read as text. Save the file as UTF-8.") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:200]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    # Windows-1252 hardly ever makes a UTF-8 letter by chance. Where a file holds one, reading
    # it as Windows-1252 would garble that letter without a word.
    return "cp1252" if data.decode("utf-8", "ignore").isascii() else "utf-8"
