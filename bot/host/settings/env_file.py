"""Reads the settings in a `.env` file, however it was saved."""

import io
import locale
import os
import re
import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from bot.host.settings.mistakes import HostMistake
from bot.text_files import NotText, decoded

_LARGEST = 1_000_000
_MIXED = (
    "The file may mix two encodings, as PowerShell's >> leaves it. "
    "Retype any garbled line in an editor, and save it as plain text, in UTF-8."
)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\x1a]")
_QUOTES = "\"'`“”„‘’‚«»"
_QUOTED = re.compile(rf"[{_QUOTES}](.*?)[{_QUOTES}](?:\s*#.*)?")
_SHELL_WORD = re.compile(r"^(?:(?:export|set)\s+(?!=)|\$env:)", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """One NAME=value of the file, with its line number."""

    name: str
    value: str = field(repr=False)
    line: int


def read_entries(path: Path) -> list[Entry]:
    """The file's settings in order. A line that is neither setting nor comment is refused."""
    # A line at a time, so that a quote left open cannot swallow the settings below it.
    lines = enumerate(re.split(r"\r*\n|\r", _read(path)), 1)
    return [entry for number, line in lines if (entry := _entry(line, number, path))]


def make_private(path: Path) -> bool:
    """Leave the file to its owner alone if every user may read it. True if that was done.

    One that only a group may read was shared on purpose.
    """
    # It may be missing, another user's, or on a disk that has no permissions.
    with suppress(OSError):
        if os.name != "nt" and path.is_file() and (mode := path.stat().st_mode) & stat.S_IROTH:
            path.chmod(mode & stat.S_IRWXU)
            return not path.stat().st_mode & stat.S_IROTH
    return False


def unquoted(text: str) -> str:
    """The text without invisible characters, and without the spaces and quotes around it."""
    text = _INVISIBLE.sub("", text).strip()
    quoted = _QUOTED.fullmatch(text)
    return quoted[1].strip() if quoted else text


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST + 1)
        if len(data) <= _LARGEST and not data.startswith((b"{\\rtf", b"PK\3\4")):
            return _text(data)
    except OSError as error:
        raise HostMistake(
            f"{path} cannot be read ({error.strerror}). Run as the user that owns it."
        ) from None
    except NotText:
        raise HostMistake(f"{path} cannot be read as text. {_MIXED}") from None
    raise HostMistake(f"{path} is not a short plain text. Save it again as plain text, in UTF-8.")


def _text(data: bytes) -> str:
    """The file's text. Nobody sees a setting that is misread, so each line must bear it out."""
    code_page = locale.getencoding() if os.name == "nt" else "cp1252"
    text, is_unicode = decoded(data, code_page)
    lines = () if is_unicode else (line for line in data.splitlines() if not line.isascii())
    if any(decoded(line, code_page).text not in text for line in lines):
        raise NotText
    return text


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
    if not name.strip().isascii():
        raise HostMistake(f"{where} is not a setting, written as NAME=value. {_MIXED}")
    if not quoted and value.startswith(tuple(_QUOTES)):
        raise HostMistake(f"{where} has an unclosed quote, or text after one. Remove the quotes.")
    if binding.key is None or binding.value is None:
        raise HostMistake(
            f"{where} is not a setting. Write each on one line as NAME=value, such as "
            "DISCORD_TOKEN= followed by the token, and begin a comment with #."
        )
    return Entry(binding.key.upper(), binding.value.strip(), number)
