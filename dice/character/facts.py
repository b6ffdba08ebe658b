"""Checks on a sheet's facts, which may have come from anybody's file."""

from collections.abc import Collection

from dice.errors import Refusal


def require(sound: object, what: str) -> None:
    if not sound:
        raise Refusal(
            f"The record of {what} is not one that Rollwright could have written. "
            "Export the character again, or enter it by its scores."
        )


def is_whole(value: object, low: int, high: int) -> bool:
    # Not isinstance: JSON's true would pass for 1.
    return type(value) is int and low <= value <= high


def are_whole(values: object, low: int, high: int, counts: Collection[int]) -> bool:
    """Whether `values` is a list of whole numbers, as long as one of `counts`."""
    return (
        isinstance(values, list)
        and len(values) in counts
        and all(is_whole(value, low, high) for value in values)
    )


def is_one_of(value: object, names: Collection[str]) -> bool:
    return isinstance(value, str) and value in names


def has_keys(value: object, keys: Collection[str]) -> bool:
    return isinstance(value, dict) and set(value) == set(keys)
