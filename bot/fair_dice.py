"""The live dice."""

import secrets


def fair_die(sides: int) -> int:
    """From the operating system's generator, without modulo bias."""
    return secrets.randbelow(sides) + 1
