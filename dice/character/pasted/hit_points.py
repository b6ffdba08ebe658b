"""Hit points and the like, which are one tracker however a sheet gives them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from dice.character.changes import tracker_in
from dice.character.scores import PastedTrait
from dice.character.traits import is_hit_points, trait_key

_HP = r"(?:hp|hit points)"
_SPELLINGS = (
    (rf"\b({_HP}:? ?-?\d+) (?:out )?of (\d+)", r"\1/\2"),
    (r"(\b[a-z]+:? ?-?\d+),? \(?max(?:imum)?:? (\d+)\)?", r"\1/\2"),
    (rf"\b({_HP}:? ?)(\d+),? \(?(?:current|now)\w*:? (-?\d+)\)?", r"\1\3/\2"),
    (rf"\b({_HP}:? ?)(\d+) \((-?\d+) (?:current|now|left|remaining)\)", r"\1\3/\2"),
    (rf"\b({_HP}:? ?\d+) ?\((\d+d\d+(?: ?[-+−–] ?\d+)?)\)", r"\1, Hit Dice: \2\n"),
    (rf"\b({_HP}:? ?)(\d+d\d+(?: ?[-+−–] ?\d+)?) ?\((\d+)\)", r"\1\3, Hit Dice: \2\n"),
    (rf"^current\s+(\d+)[\s/]+max\s+(\d+)$(?=(?:\n.*){{0,3}}\n{_HP}$)", r"HP \1/\2"),
    (rf"\((\d+) ?{_HP}\)", r", HP \1,"),
    (rf"(^|[,;|] ?)(\d+(?: ?/ ?\d+)?) ?{_HP}\b(?!:? ?\d)", r"\1HP \2"),
)
_PART = r"max(?:imum)?|total|current|cur"
_PARTED = re.compile(
    rf"(?:(?P<before>{_PART})[\s._(-]*)?(?P<name>.*?)(?:[\s._(-]*(?P<after>{_PART}))?[).]*",
    re.IGNORECASE | re.DOTALL,
)
_COUNT = re.compile(r"([-−]?\d+(?:,\d{3})*(?: ?/ ?\d+)?)(?:[.,]00?)?")


def with_plain_hit_points(text: str) -> str:
    """The text with "12 of 20", "12 (max 20)", "7 (2d6)" and "20 HP" spelled one way."""
    for pattern, instead in _SPELLINGS:
        text = re.sub(pattern, instead, text, flags=re.IGNORECASE | re.MULTILINE)
    return re.sub(rf"(?i)\b({_HP}:? ?)(\d{{1,4}}) ?\((\d{{1,4}})\)", _of_a_higher_maximum, text)


def _of_a_higher_maximum(found: re.Match[str]) -> str:
    label, first, second = found.groups()
    return f"{label}{first}/{second}" if int(first) <= int(second) else found[0]


def with_trackers(extras: Sequence[PastedTrait]) -> list[PastedTrait]:
    """The traits with one tracker for HP, and for whatever has its maximum beside it."""
    groups: dict[str, dict[str, int]] = {}
    for at, extra in enumerate(extras):
        if _COUNT.fullmatch(extra.value):
            name, part = parted(extra.name)
            groups.setdefault(trait_key(name), {}).setdefault(part, at)
    joined: dict[int, PastedTrait | None] = {}
    for key, places in groups.items():
        if key != "hp" and len(places) == 1:
            continue
        parts = [extras[places[part]] for part in ("now", "bare", "max") if part in places]
        values = [v.strip() for one in parts for v in _COUNT.sub(r"\1", one.value).split("/")]
        # What is left says nothing of the maximum, and a third number could be either.
        if len({*values[1:]}) > 1 or ([*places], len(values)) == (["now"], 1):
            continue
        value = f"{values[0]}/{values[-1]}"
        if key != "hp" and not ((both := tracker_in(value)) and both.now <= both.maximum):
            continue
        name = extras[places["bare"]].name if "bare" in places else parted(parts[0].name)[0]
        joined |= dict.fromkeys(places.values())
        typed = ", ".join(one.typed for one in parts)
        joined[min(places.values())] = PastedTrait(
            "HP" if name.lower() == "hp" else name, value, typed
        )
    return [one for at, extra in enumerate(extras) if (one := joined.get(at, extra))]


@lru_cache(maxsize=512)
def parted(name: str) -> tuple[str, str]:
    """The thing that a name is for, and which part of it: "Max SAN" gives SAN and max."""
    found = _PARTED.fullmatch(name)
    assert found
    thing, word = found["name"], (found["before"] or found["after"] or "").lower()
    if is_hit_points(thing):
        thing = "HP"
    elif word in ("", "total"):
        # Total XP is no maximum.
        return name, "bare"
    return thing, "bare" if not word else "now" if word.startswith("cur") else "max"
