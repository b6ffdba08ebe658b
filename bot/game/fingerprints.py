"""Telling whether what a form or menu was filled with still stands."""

from zlib import crc32

UNSEEN = -1
"""In place of a fingerprint, for a form from a release whose forms had none."""


def fingerprint(text: str | None) -> int:
    """A number by which a form's id tells what text the form opened with."""
    return crc32((text or "").encode())
