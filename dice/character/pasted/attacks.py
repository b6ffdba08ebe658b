"""Attacks as books and sheets print them, written out as rolls that have one reading."""

import re
from dataclasses import dataclass

from dice.character.scores import PastedTrait
from dice.character.traits import NAME_LIMIT

_DIE = r"(?:\d{0,3}d\d{1,3}|\d{1,2}d)(?![^\Wx])"
_ADDED = rf"(?:{_DIE}|\d{{1,3}}\b(?! to (?:hit|strike)))"
# In "1d6+2 +4", the last number stands apart, as an attack's bonus would.
_DAMAGE = rf"{_DIE}(?: ?[x×*] ?10+\b|(?: ?[-+] ?{_ADDED}(?:(?: [-+] |[-+] ?){_ADDED})*)?)"
_BONUS = r"[-+] ?\d{1,2}\b"
_KINDS = (
    "acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing"
    "|thunder"
)
_KIND = rf"(?: (?:{_KINDS})\b)?(?: (?:damage|dmg)\b)?"
_FLAT = rf"\d{{1,3}}(?= (?:{_KINDS}|damage)\b)"
_DEALT = rf"(?:\d* ?\( ?)?(?P<dice>(?>{_DAMAGE})|{_FLAT})(?! ?[-+*/×!])(?: ?\))?(?P<kind>{_KIND})"

_TO_HIT = re.compile(
    rf"(?:(?:melee|ranged|or|weapon|spell) )*attack(?: roll)?[:.] ?(?P<bonus>{_BONUS})(?: to hit)?",
    re.IGNORECASE,
)
_ON_A_HIT = re.compile(rf"\bhit[:.] ?{_DEALT}", re.IGNORECASE)
_AVERAGED = re.compile(rf"\d ?\( ?({_DAMAGE}) ?\)(?: \w+)? damage", re.IGNORECASE)
# More damage counts only where no condition follows it.
_PLUS = re.compile(rf",? plus {_DEALT}(?=$|[.;]| plus |,? and the )", re.IGNORECASE)
# A critical range, a multiplier or the dice for two hands. Any other slash may divide.
_SLASHED = re.compile(
    rf" ?(?:/ ?(?:1\d-20|[x×]\d)|[/(] ?{_DIE}\)?(?P<shared> ?{_BONUS})?)", re.IGNORECASE
)
_IN_BRIEF = re.compile(
    r"(?:^|(?<=[,;|\d)] )|(?<=[,;|\t])) *(?:or |and )?"
    r"(?:(?:(?:full )?attacks?|att|atk|weapons?|melee|ranged)\b:? )?(?P<count>\+?\d(?: ?[x×])? )?"
    r"(?P<name>[^\W\d_](?:[^\W\d_]|[ '’-]){1,29}?)(?P<remark> ?\([^\d()\n]*\)| \+\d(?=:? \+))?"
    r"(?: - |[ :=|,\t]+(?:(?:attack|atk|to hit):? (?=[-+]|1?d20))?|(?=\())"
    rf"(?:\(?(?:1?d20 ?(?=[-+]))?(?P<bonus>{_BONUS})(?P<later>(?:/{_BONUS})*)"
    r"(?: to (?:hit|strike)| melee| ranged)?[ ,;:/|\t]*|(?P<save>DC \d+)[ ,;|\t]+)?"
    rf"(?:(?:damage|dmg):? )?(?P<open>\()?(?P<dice>{_DAMAGE})"
    rf"(?:,? (?P<bonus_after>{_BONUS}) to hit)?"
    r"(?P<tail>(?(open)[^()\n]*\)|(?:(?! (?-i:[A-Z])[^\d,;|\t\n]{0,29}[ :][-+]?\d)"
    r"(?:\([^()\n]*\)|[^,;|\t\n]))*))",
    re.IGNORECASE | re.MULTILINE,
)
_MEGA_DAMAGE = re.compile(r" ?M\.?D\b\.?(?:C\b\.?)?")
_EFFECT = r" ?\+ ?(?:poison|paraly|disease|petrif|(?:energy |blood )?drain|special|swallow|hug)"
_CHANGES_DICE = re.compile(rf"(?!{_EFFECT}) ?(?:[-+*/×!<>=\d]|x ?\d|adv|dis)", re.IGNORECASE)
_NO_ATTACKS = re.compile(r"(?i:\b(?:hp|hit points?)\b)|( [a-z]+){3}")
_MINUS = str.maketrans("−–", "--")


@dataclass(frozen=True)
class Attack:
    """A roll to be saved, and all that is said of the attack which the roll leaves out."""

    name: str
    roll: str
    rest: str
    typed: str

    @property
    def extra(self) -> PastedTrait:
        return PastedTrait(self.name, f"Roll: {self.roll}", self.typed)


def attack_in_entry(name: str, text: str, die: str) -> Attack | None:
    """The attack of a stat block's entry, or the damage of one that allows a save."""
    typed, text = f"{name}. {text}", text.translate(_MINUS)
    name, remark = _named(name)
    if not (to_hit := _TO_HIT.match(text)):
        dealt = _AVERAGED.findall(text)
        rest = f"{remark} {text}"
        return Attack(name, _spelled(dealt[0]), _tidied(rest), typed) if len(dealt) == 1 else None
    if not die:
        return None
    rolls, rest = [_spelled(die + to_hit["bonus"])], text[to_hit.end() :]
    if hit := _ON_A_HIT.search(rest):
        damage, after = _with_more(hit["dice"], hit["kind"], rest[hit.end() :])
        # Damage with no dice is no roll.
        if "d" in damage.lower():
            rolls.append(damage)
            rest = f"{rest[: hit.start()].rstrip('., ')},{after}"
    return Attack(name, "; ".join(rolls), _tidied(f"{remark}{rest}"), typed)


def attacks_in_brief(text: str, die: str) -> dict[tuple[int, int], Attack]:
    """Attacks such as "Longsword +5 (1d8+3)" and "Dagger 1d4", by their places in the text."""
    attacks, at, text = {}, 0, text.translate(_MINUS)
    while found := _IN_BRIEF.search(text, at):
        at = found.end("name")
        name, dice, tail = found["name"].strip(), found["dice"], found["tail"]
        tail = tail if "(" in tail else tail.removesuffix(")")
        slashed = _SLASHED.match(tail)
        if (_CHANGES_DICE.match(tail) and not slashed) or not _names_an_attack(found):
            continue
        if slashed and slashed["shared"] and not re.search("[-+]", dice):
            dice += slashed["shared"]
        kind = re.match(_KIND, tail, re.IGNORECASE)
        assert kind
        roll, tail = _with_more(dice, kind[0], tail[kind.end() :])
        if mega := _MEGA_DAMAGE.match(tail):
            roll, tail = f"{roll} M.D.", tail[mega.end() :]
        bonus = found["bonus"] or found["bonus_after"]
        if bonus and die:
            roll, bonus = f"{_spelled(die + bonus)}; {roll}", None
        name, remark = _named(name + (found["remark"] or ""))
        parts = (found["count"], remark, found["save"], bonus, found["later"], tail)
        rest = ", ".join(filter(None, (_tidied(part or "") for part in parts)))
        at = found.end()
        attacks[found.span()] = Attack(name, roll, rest, found[0].strip())
    return attacks


def _names_an_attack(found: re.Match[str]) -> bool:
    """Whether these are not hit points, words from a sentence, or "Init +2, Damage 1d8"."""
    whole = found[0].lower()
    apart = re.search(r"\d[,;|] ?(?:damage|dmg)", whole) and not re.search("att|atk|to hit", whole)
    wordy = " " in found["name"] or found["tail"]
    in_passing = found["name"][0].islower() and wordy and not (found["bonus"] or found["open"])
    return not (apart or in_passing or _NO_ATTACKS.search(found["name"]))


def _named(title: str) -> tuple[str, str]:
    """A trait's name, and the part of the title that is none of it: +1, (Recharge 5-6)."""
    long = len(title) > NAME_LIMIT
    found = re.search(r"\+\d|\(.*\)" if long else r"\+\d|\(.*\d.*\)", title)
    remark = found[0] if found else ""
    name = " ".join(title.replace(remark, "").split())
    return name[:1].upper() + name[1:], remark


def _with_more(dice: str, kinds: str, after: str) -> tuple[str, str]:
    """The damage with each "plus 3 (1d6) fire damage" added, and the words that are left."""
    while more := _PLUS.match(after):
        dice, after = f"{dice}+{more['dice']}", after[more.end() :]
        kinds += f" and{more['kind']}" if kinds and more["kind"] else more["kind"]
    return _spelled(dice), kinds + after


def _spelled(roll: str) -> str:
    return re.sub(r"d(?!\d)", "D", re.sub("[x×*]", "*", roll.lower().replace(" ", "")))


def _tidied(rest: str) -> str:
    return re.sub(r"^(?:damage|dmg)$", "", rest.strip(" ,./"))
