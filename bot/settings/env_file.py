"""Reading `.env`, however it was saved."""

import codecs
import io
import locale
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from bot.settings.mistakes import HostMistake

_LARGEST = 1_000_000
# UTF-32 first: its mark begins like UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\x1a]")
_QUOTES = "\"'`“”„‘’‚«»"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}](?:\s*#.*)?")
_SHELL_WORD = re.compile(r"^(?:(?:export|set)\s+(?!=)|\$env:)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    name: str
    value: str = field(repr=False)
    line: int


def read_entries(path: Path) -> list[Entry]:
    # A line at a time, so that a quote left open cannot swallow the settings below it.
    lines = enumerate(re.split(r"\r*\n|\r", _read(path)), 1)
    return [entry for number, line in lines if (entry := _entry(line, number, path))]


def unquoted(text: str) -> str:
    text = _INVISIBLE.sub("", text).strip()
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        if len(data) <= _LARGEST and not data.startswith((b"{\\rtf", b"PK\3\4")):
            return _decode(data)
    except OSError as error:
        raise HostMistake(
            f"{path} cannot be read ({error.strerror}). Run as the user that owns it."
        ) from None
    except UnicodeError:
        pass
    raise HostMistake(f"{path} is not a short plain text. Save it again as plain text, in UTF-8.")


def _decode(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding)
    zero = data.find(0)
    if zero == 0:
        return data.decode("utf-16-be")
    if zero > 0:
        # UTF-16 from the start, or from where PowerShell's >> added to a UTF-8 file.
        head = _decode(data[: zero - 1].removesuffix(codecs.BOM_UTF16_LE))
        if head and not head.endswith("\n"):
            head += "\n"
        return head + data[zero - 1 :].decode("utf-16-le")
    try:
        return data.decode()
    except UnicodeError:
        return data.decode(locale.getencoding() if os.name == "nt" else "cp1252")


def _entry(line: str, number: int, path: Path) -> Entry | None:
    line = _SHELL_WORD.sub("", _INVISIBLE.sub("", line).strip())
    # The Windows prompt's `echo "NAME=value"` saves the quotes too.
    name, equals, value = unquoted(line).partition("=")
    value = value.strip()
    if quoted := _QUOTED.fullmatch(value):
        # A backslash stays one, or "C:\new\table.db" would gain a line break and a tab.
        value = '"' + re.sub(r'[\\"]', r"\\\g<0>", quoted[1]) + '"'
    elif value.startswith("#"):
        value = ""
    binding = next(parse_stream(io.StringIO(f"{name}{equals}{value}")), None)
    if binding is None or (binding.key is None and not binding.error):
        return None
    where = f"Line {number} of {path}"
    if not quoted and value.startswith(tuple(_QUOTES)):
        raise HostMistake(f"{where} has an unclosed quote, or text after one. Remove the quotes.")
    if binding.key is None or binding.value is None:
        raise HostMistake(
            f"{where} is not a setting. Write each on one line as NAME=value, such as "
            "DISCORD_TOKEN= followed by the token, and begin a comment with #."
        )
    return Entry(binding.key.upper(), binding.value.strip(), number)
