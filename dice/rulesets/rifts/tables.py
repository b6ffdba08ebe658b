"""Evolution, gifts and classes, as figures."""

from dataclasses import dataclass

from dice.character.sheet import Options
from dice.creation.throws import Dice

TOP_LEVEL = 15


@dataclass(frozen=True)
class Tier:
    """A degree of evolution. `up_to`, `major` and `minor` are the highest d100 that gives each."""

    name: str
    up_to: int
    raises: int
    major: int
    minor: int
    heals: float
    mega: bool = False
    """An MDC being, which also has augmented strength."""


TIERS = {
    "high": Tier("Highly evolved", 1, raises=8, major=40, minor=80, heals=3, mega=True),
    "moderate": Tier("Moderately evolved", 4, raises=4, major=25, minor=45, heals=2, mega=True),
    "minor": Tier("Minorly evolved", 10, raises=2, major=15, minor=35, heals=1.5),
    "normal": Tier("Normal human", 100, raises=0, major=9, minor=25, heals=1),
}


def tier_name(tier: str, options: Options) -> str:
    """What a tier of evolution is called, for a character who may be of another race."""
    human = options.get("race", "human").casefold() == "human" and not options.get("attributes")
    return "Not evolved" if tier == "normal" and not human else TIERS[tier].name


def level_dice(evolution: str | None) -> dict[str, Dice]:
    """What each level adds, by pool, in the order it is rolled."""
    match evolution:
        case "high":
            return {"mdc": Dice(1, 6)}
        case "moderate":
            return {"mdc": Dice(1, 4)}
        case "minor":
            return {"hp": Dice(1, 6), "sdc": Dice(2, 6)}
    return {"hp": Dice(1, 6)}


@dataclass(frozen=True)
class Gift:
    """A gift of psionics or magic.

    `pool` holds `attribute` plus `dice`; `noun` is what the player picks.
    """

    pool: str
    attribute: str
    noun: str
    dice: dict[str, Dice]


GIFTS = {
    "psionics": Gift("isp", "ME", "power", {"major": Dice(6, 6), "minor": Dice(3, 6, 3)}),
    "magic": Gift("ppe", "PE", "spell", {"major": Dice(6, 6, 6), "minor": Dice(4, 6)}),
}
CATEGORIES = ("healing", "physical", "sensitive")


def picks(tier: str, broad: bool) -> int:
    return 3 if tier == "minor" else 6 if broad else 8


def picks_in_words(kind: str, tier: str, broad: bool, category: str | None = None) -> str:
    if kind == "magic":
        source = "of levels 1 to 3" if broad else "of level 1"
    elif broad:
        source = "from any of the three minor categories"
    else:
        source = f"from the {category} category" if category else "from one minor category"
    return f"{picks(tier, broad)} {GIFTS[kind].noun}s {source}"


@dataclass(frozen=True)
class CharacterClass:
    """A class of character, and the dice for its SDC."""

    name: str
    sdc: Dice


CLASSES = {
    "men-at-arms": CharacterClass("Men at arms", Dice(1, 6, times=10)),
    "adventurer": CharacterClass("Adventurer", Dice(1, 4, times=10)),
    "psychic-or-mage": CharacterClass("Psychic or mage", Dice(5, 6)),
    "scholar": CharacterClass("Scholar", Dice(4, 6)),
}
