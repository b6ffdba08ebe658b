"""Telling whether what a form or menu was filled with still stands."""

from zlib import crc32


def fingerprint(text: str | None) -> int:
    """A number by which a form's id tells what text the form opened with."""
    return crc32((text or "").encode())
