"""HP, SDC, MDC, ISP and PPE as trackers."""

from dataclasses import replace

from dice.character.sheet import Change, Sheet
from dice.character.traits import Tracker, trait_key
from dice.creation.tray import DiceTray
from dice.errors import Refusal
from dice.ruleset_parts import Landing, Trackers
from dice.rulesets.rifts.figures import TRACKED, level, maxima, pools

SDC_PER_MD = 100

_SPENT = ("ISP", "PPE")
_BODY = ("SDC", "HP")


def trackers(sheet: Sheet) -> dict[str, Tracker]:
    return {
        pool.upper(): Tracker(maximum - sheet.lost.get(pool.upper(), 0), maximum)
        for pool, maximum in maxima(sheet).items()
    }


def _struck(sheet: Sheet) -> tuple[str, ...]:
    mdc = trackers(sheet).get("MDC")
    return ("MDC",) if mdc and (mdc.now > 0 or not _wears_armour(sheet)) else _BODY


def landing(sheet: Sheet, kind: str, heals: bool) -> Landing | None:
    """Where a hit lands. One of no stated kind is on the scale of what it strikes."""
    if trait_key(kind):
        return _of_kind(_struck(sheet), kind, heals, _wears_armour(sheet))
    hurt = heals and _wears_armour(sheet) and any(name in sheet.lost for name in _BODY)
    return Landing(_BODY if hurt else _struck(sheet))


def landing_on_monster(held: tuple[str, ...], kind: str, heals: bool) -> Landing | None:
    return _of_kind(("MDC",) if "MDC" in map(str.upper, held) else _BODY, kind, heals, False)


def _of_kind(names: tuple[str, ...], kind: str, heals: bool, armoured: bool) -> Landing | None:
    if trait_key(kind) in ("md", "mdc", "mega"):
        if heals or names != _BODY:
            return Landing(("MDC",))
        return Landing(_BODY, SDC_PER_MD, f"Each point of mega-damage is {SDC_PER_MD} SDC.")
    if trait_key(kind) in ("sd", "sdc"):
        if heals:
            return Landing(("SDC",))
        if names == _BODY:
            return Landing(_BODY)
        way_round = " To get past the armour, type it like SDC-5." * armoured
        return Landing(names, 0, f"SDC damage does not harm MDC.{way_round}")
    return None


def _wears_armour(sheet: Sheet) -> bool:
    """Whether the character's MDC was given to a body of HP or SDC."""
    held = trackers(sheet)
    return "MDC" in held and "mdc" not in pools(sheet) and any(name in held for name in _BODY)


def move(tray: DiceTray, sheet: Sheet, name: str, by: int) -> Change:
    held = trackers(sheet)
    short = -by - max(held[name].now, 0)
    if short > 0 and name in _SPENT:
        raise Refusal(
            f"That takes {-by:,} {name}, and only {held[name].now:,} are left. Spend less."
        )
    if short > 0 and name == "SDC" and "HP" in held:
        return Change(sheet.moved("SDC", by + short).moved("HP", -short), "")
    if short >= 0 > by and name == "MDC" and _wears_armour(sheet):
        rest = f", {short:,} short," if short else ""
        return Change(
            sheet.moved(name, by + short), f"Armour stops at 0{rest} and protects no more."
        )
    return Change(sheet.moved(name, by), "")


def set_maximum(sheet: Sheet, name: str, maximum: int | None) -> Sheet:
    """Store how far the maximum is from the rolled one, so that levels and bonuses still add."""
    pool = name.lower()
    by_hand = {key: value for key, value in sheet.facts.get("by_hand", {}).items() if key != pool}
    facts = {key: value for key, value in sheet.facts.items() if key != "by_hand"}
    rolled = maxima(replace(sheet, facts=facts)).get(pool)
    if maximum is None:
        if rolled is not None:
            raise Refusal(f"{name} was rolled, so it cannot be removed. Set it to a number.")
        sheet = sheet.moved(name, sheet.lost.get(name, 0))
    elif maximum != rolled:
        by_hand[pool] = maximum - (rolled or 0)
    if maximum is not None:
        sheet = sheet.moved(name, max(maxima(sheet).get(pool, 0) - maximum, 0))
    if by_hand:
        facts |= {"level": level(sheet), "by_hand": by_hand}
    return replace(sheet, facts=facts)


RULES = Trackers(tuple(pool.upper() for pool in TRACKED), trackers, move, set_maximum)
