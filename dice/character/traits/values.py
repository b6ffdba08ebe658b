"""The four kinds of trait, with their limits, their words and their JSON."""

from dataclasses import dataclass
from typing import Any

from dice.character.facts import has_keys
from dice.errors import Refusal

MOST_TRAITS = 200
NUMBER_LIMIT = 999_999_999
TEXT_LIMIT = 200
ROLL_LIMIT = 500


@dataclass(frozen=True, slots=True)
class Tracker:
    """What is left of something, which may be below zero, and its maximum."""

    now: int
    maximum: int


@dataclass(frozen=True, slots=True)
class SavedRoll:
    """A roll as it was typed. The names in it take their values when it is rolled."""

    expression: str


Value = int | Tracker | str | SavedRoll


@dataclass(frozen=True, slots=True)
class Trait:
    """A number, tracker, text or saved roll, under a name."""

    name: str
    value: Value


def check_value(name: str, value: Value) -> None:
    """Refuse a value that is past the limits. A saved roll's notation is not read here."""
    match value:
        case int() if abs(value) > NUMBER_LIMIT:
            raise Refusal(f"{name} must stay within ±{NUMBER_LIMIT:,}. Count it in larger units.")
        case Tracker(now, maximum):
            check_value(name, now)
            check_value(name, maximum)
            if maximum < 0:
                raise Refusal(f"The maximum of {name} cannot be below 0. Give a higher one.")
            if now > maximum:
                raise Refusal(
                    f"{name} cannot be {now:,}, over its maximum of {maximum:,}. "
                    f"To raise both, set {name}={now}/{now}."
                )
        case str():
            _check_length(name, value, TEXT_LIMIT)
        case SavedRoll(expression):
            _check_length(name, expression, ROLL_LIMIT)


def _check_length(name: str, text: str, limit: int) -> None:
    if not text.strip():
        raise Refusal(f"{name} is empty. Give it a value, or leave it out.")
    if len(text) > limit:
        raise Refusal(f"{name} holds at most {limit} characters, not {len(text):,}. Shorten it.")


def amount_left(value: int | Tracker) -> int:
    return value.now if isinstance(value, Tracker) else value


def shown(value: Value) -> str:
    """A value in plain text, such as "1,200" or "5 of 8"."""
    match value:
        case int():
            return f"{value:,}".replace("-", "−")
        case Tracker(now, maximum):
            return f"{shown(now)} of {shown(maximum)}"
        case SavedRoll(expression):
            return expression
    return value


def value_to_json(value: Value) -> int | str | dict[str, int] | dict[str, str]:
    match value:
        case Tracker(now, maximum):
            return {"now": now, "max": maximum}
        case SavedRoll(expression):
            return {"roll": expression}
    return value


def value_from_json(data: Any) -> Value:
    """The value that `value_to_json` wrote. Any other shape is refused."""
    # Not isinstance: JSON's true would pass for 1.
    if type(data) is int or type(data) is str:
        return data
    if has_keys(data, ("now", "max")) and type(data["now"]) is type(data["max"]) is int:
        return Tracker(data["now"], data["max"])
    if has_keys(data, ("roll",)) and isinstance(data["roll"], str):
        return SavedRoll(data["roll"])
    raise Refusal('It must be a whole number, text, {"now":5,"max":8} or {"roll":"1d8+1"}.')
