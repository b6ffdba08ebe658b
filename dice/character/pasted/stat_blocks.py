"""The layout of a stat block: its entries in sentences, and its labels that have no colon."""

import re
from dataclasses import dataclass
from itertools import pairwise

from dice.character.traits import NAME_LIMIT

_MARKDOWN = re.compile(r"^[ \t>#]*(?:[-•*] +(?=\D))?|(?<!\d)\*+|\*+(?!\d)|`|\b_+|_+\b", re.M)
_SECTION = (
    r"(?:(?:Bonus|Legendary|Lair|Mythic) )?Actions|Reactions|Traits|Features|Attacks|Weapons"
    r"|Defense|Offense|Statistics"
)
_CREATURE = (
    r"(?:Tiny|Small|Medium|Large|Huge|Gargantuan)(?: or Small)? (?i:aberration|animal|beast"
    r"|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|outsider"
    r"|plant|swarm|undead)\b"
)
_OF_TEXT = (
    r"(?:Damage |Condition )?(?:Immunities|Resistances|Vulnerabilities)|Speed|Senses|Languages"
    r"|Feats|Gear"
)
_OF_NUMBERS = (
    r"Armou?r Class|AC|Hit Points|HP|Initiative|Saving Throws|Skills|Challenge(?: Rating)?|CR"
    r"|Proficiency Bonus"
)
_LABEL = f"{_OF_TEXT}|{_OF_NUMBERS}"

_TITLE = r"[A-Z][\w'’/-]+(?: (?:(?:of|the|and|in|to|with|from|a|on) )*[A-Z][\w'’/-]*){0,4}"
_PROSE = r"\b[a-z]+,? [a-z]+,? [a-z]+\b"
_ATTACK = r"[.:] (?=(?i:melee|ranged)\s[\w\s]{0,25}(?i:attack))"
_WEAPON = rf"[A-Z][\w'’/+ -]{{1,29}}(?=(?: \([^()\n]{{1,40}}\))?{_ATTACK})"
_ENTRY = re.compile(
    rf"(?:^|(?<=[.)\d] ))(?:(?:{_SECTION}|{_SECTION.upper()}) )?"
    rf"(?P<name>(?:\+\d )?(?:{_WEAPON}|{_TITLE})(?: \([^()\n]{{1,40}}\))?)"
    rf"(?:\. (?=(?:[A-Z]|\d+ ft)[^.\n]{{0,80}}?(?:{_PROSE}|Saving Throw:))"
    rf"|{_ATTACK})",
    re.MULTILINE,
)
_OWN_LINE = re.compile(rf"(?i:{_SECTION}):?$|(?:{_LABEL})\b:? ?[-+\dA-Z]|[A-Z][\w ()]{{0,29}}:")
_GOES_ON = re.compile(rf"(?:Hit|Miss|Failure|Success|Attack|Roll)\b[\w ]*:|[a-z(]|.*{_PROSE}")
_ALONE = rf"(?:(?:Max|Current|Temp)\w* )?(?:{_LABEL})(?: Max\w*)?|Hit Point Maximum|Level"
_FIGURE = r"[-+−]?\d+(?:\s*/\s*\d+)?(?: ?ft\.?| \([^()\n]*\))?"

_QUALIFIER = (
    r"hit|hit point|armou?r|max|maximum|current|temp|temporary|passive|proficiency|spell|save|magic"
    r"|damage|attack|sneak|caster|challenge|saving|experience|credit|spot|first|personality"
    r"|natural|base|(?:character|player|eye|hair)(?= (?:name|level|colou?r))"
)
_UNIT = r"[csegp]p|xp|cr|gold|ft|feet|lbs?|kg|cm|years"
_WORD = r"[^\W\d][\w'’./&-]*"
# After a number, all the words up to the colon are the label. After words, only the last is.
_NEXT_LABEL = re.compile(
    rf"(?:(?<=[\d)%])[,;.]? (?!(?i:{_UNIT})\b\.? )(?=[A-Z])(?:{_WORD} ){{1,3}}"
    rf"|(?<![,;]) (?:(?i:{_QUALIFIER}) ){{0,2}}){_WORD}(?: \([^()]*\))?$"
)
# After "Mount: Horse", a figure with no colon may be the horse's.
_BEFORE_FIGURE = re.compile(
    r"\b((?:name|class|race|species|background|alignment|occupation): ?[^\d:,;(\n]{1,40}?)"
    rf" (?=(?:(?:{_QUALIFIER}) )?(?:{_OF_NUMBERS}|Level) \d)",
    re.IGNORECASE,
)
_IN_ATTACK = re.compile(r"damage|dmg|attack|atk|hit", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """A feature or an action, such as "Nimble Escape. The goblin can…", and its place."""

    name: str
    text: str
    span: tuple[int, int]


def without_markdown(typed: str) -> str:
    """The text with plain lines and single spaces, and with no emphasis, quotes or bullets."""
    text = re.sub(r"[^\S\t\n]+", " ", "\n".join(typed.splitlines()))
    return "\n".join(line.strip() for line in _MARKDOWN.sub("", text).split("\n"))


def entries_in(text: str) -> list[Entry]:
    """The entries, each with the lines that it was wrapped onto."""
    starts, entries = list(_ENTRY.finditer(text)), []
    for start, limit in zip(starts, [*(one.start() for one in starts[1:]), None], strict=False):
        first, *others = text[start.end() : limit].split("\n")
        lines = [first]
        for line in others:
            sentence_open = not lines[-1].endswith(".") and not _OWN_LINE.match(line)
            if not line or not (sentence_open or _GOES_ON.match(line)):
                break
            lines.append(line)
        said = " ".join(lines)
        span = start.start(), start.end() + len(said)
        entries.append(Entry(start["name"], said.strip(), span))
    return entries


def with_labels(text: str) -> str:
    """The text with each of a stat block's labels first on its line, and a colon before text."""
    if re.search(rf"{_CREATURE}|\b(?:Challenge|CR) \d+(?:/\d)? \(", text):
        # Discord's command line turns line breaks into spaces.
        text = re.sub(rf"(?<!Damage)(?<!Condition) (?=(?:{_LABEL})\b|{_CREATURE})", "\n", text)
    stacked = re.compile(rf"^({_ALONE}):?\n({_FIGURE})$", re.MULTILINE | re.IGNORECASE)
    # A number that is left over shows that the numbers stand above their labels.
    if not re.search(rf"^{_FIGURE}$", stacked.sub("", text), re.MULTILINE):
        text = stacked.sub(lambda found: " ".join(found[0].split()), text)
    for pattern, instead in (
        (rf"^(?i:{_SECTION}):? *$|^(?:{_OF_TEXT}):? ?[-–—]+$", ""),
        (rf"^([^\d\t\n]+)\t+(?={_FIGURE}$)", r"\1 "),
        (rf"^(?={_CREATURE})", "Type: "),
        (r"(?:^Senses:? )?\b[Pp]assive\s(?=Perception:? \d)", "Passive "),
        (rf"^({_OF_TEXT})[ \t]+(?=\w)", r"\1: "),
    ):
        text = re.sub(pattern, instead, text, flags=re.MULTILINE)
    return re.sub(r"(?im)^(?:saving throws|saves)\b:?(.*[-+−–]\d.*)", _as_saves, text)


def with_fields_apart(text: str, *, whole_attacks: bool = False) -> str:
    """The text with a line break for the space before each label of "Class: Fighter Level: 3"."""

    def apart(line: re.Match[str]) -> str:
        parts = re.split(r":(?!/|(?<=\d:)\d)", line[0])
        # Only where some fields have no comma between them does "Common, Elvish Level" hold two.
        has_commas = all(re.search("[,;]", part) or not part.strip() for part in parts[1:-1])
        for at, (part, value) in enumerate(pairwise(parts[1:]), 1):
            found = _NEXT_LABEL.search(part, max(len(part) - 2 * NAME_LIMIT, 0))
            if not found or part.count("(") > part.count(")"):
                continue
            before, label = part[: found.start()], found[0].lstrip(",;. ")
            in_list = has_commas and re.search(r"[,;]\D*$", part)
            in_prose = label.islower() and not (parts[0].islower() or re.match(r" ?[-+]?\d", value))
            in_attack = whole_attacks and _IN_ATTACK.fullmatch(label.split()[-1])
            if not (in_list or in_prose or in_attack):
                parts[at] = before + label.rjust(len(found[0]), "\n")
        return ":".join(parts)

    return _BEFORE_FIGURE.sub("\\1\n", re.sub(r"[^\n|·•\t]+", apart, text))


def _as_saves(line: re.Match[str]) -> str:
    return re.sub(r"\b(\w+):? (?=[-+−–]\d)", r"\1 save ", line[1])
