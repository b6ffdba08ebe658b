"""A monster's stat line, such as "HD 1-1, AC 6, Axe 1d6", as the changes that make one.

What only monsters have is taken out first. The rest is read as any pasted character is.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from dice.character.changes import (
    MOST_CHANGES,
    has_dice,
    in_words,
    number_in,
    split,
    text_in,
    tracker_in,
)
from dice.character.pasted.name_and_traits import blanked
from dice.character.pasted.reading import with_the_rest
from dice.character.pasted.score_search import find_scores
from dice.character.pasted.stat_blocks import entries_in, without_markdown
from dice.character.scores import Pasted, PastedTrait, attribute_named, words_in
from dice.character.sheet import Sheet
from dice.character.sheet_names import SheetNames
from dice.character.traits import (
    SLASHED,
    SUMS,
    SavedRoll,
    Traits,
    split_part,
    synonym_keys,
    trait_key,
)
from dice.errors import Refusal
from dice.notation import parse_all
from dice.ruleset import Ruleset
from dice.user_text import read_trait

_SCORES = ("Str", "Dex", "Con", "Int", "Wis", "Cha", "Wil")
_SAVES = ("Death save", "Wands save", "Paralysis save", "Breath save", "Spells save")
_POOLS = ("SDC", "MDC", "Hits", "HPS", "HP")
_CORE = r"HD|Hit Dice|AC|Armou?r Class|Hit Points|S\.D\.C\.?|M\.D\.C\.?"
_OF_NUMBERS = "THAC0|ML|Morale|XP"
_OF_TEXT = (
    r"MV|Move(?:ment)?|Speed|SV|Saves?(?: As)?|Saving Throws?|AL|Alignment|NA|Number Appearing|TT"
    r"|Treasure Type|SP|SA|SD|Special(?: Attacks| Defen[cs]es)?|Act|CL/XP|CR|Challenge(?: Rating)?"
    r"|Senses|Languages|Armou?r(?! Class)|Sanity Loss|Damage Bonus|DB"
)
_WORDED = f"{_OF_TEXT}|{_OF_NUMBERS}|Init|#?Att?|Attacks?|Atk|Dmg|Skills|Traits"

_ASIDE = r"\([^()]*\)|\[[^\[\]]*\]"
_NUMBER = r"\d{1,9}(?:,\d{3}\b)?"
_DICE = r"(?:\d{0,2}d\d{1,3}|\d\d?d\b)(?: ?[x×*] ?\d+)?(?: ?[-+] ?\d+)?"
# All of the number: 1-8, 12/5 and 3 to 7 are none.
_WHOLE = r"(?![\w%]|[.,]\d|\** ?[-+/×] ?\d|\** (?:to|or|of|out of) \d)"
_POINTS = rf"(?:\d+ ?\( ?({_DICE}) ?\)|({_DICE}) ?\(\d+\)|((?>{_DICE}|{_NUMBER})){_WHOLE})"
_HIT_DICE = rf"(?>(½|1/2)|({_DICE})|([1-9]\d?)( ?\+ ?\d+| ?- ?1)?){_WHOLE}\**(?: ?\([^()]*\))?"
# A value ends where a score, an attack or another figure begins.
_VALUE = re.compile(
    rf"(?:{_ASIDE}|{_NUMBER}|(?! [A-Z][A-Za-z]+:? [-+(]?d?\d| \S+ [-+]?\d*d\d| STR DEX)[^,;])*"
)
_MOVE = re.compile(r"(THAC0|[^\W\d][^-+\d(]*?)( ?)([-+] ?(?:\d+[^\d(]*|\d*d\d[^(]*|\{.*)|\+\D+)")
_MOVED = re.compile(rf"(?:{SUMS.pattern}|Age|{'|'.join(_POOLS)})(?:\.max)?", re.IGNORECASE)


def stat_line_changes(typed: str, ruleset: Ruleset) -> tuple[list[str], list[str]] | None:
    """The changes that a stat line stands for, and what was not read. None for any other line."""
    options, hit = ruleset.rules().options, ruleset.play.hit
    own = ruleset.attributes(options)
    names = (*own, *(name for name in _SCORES if not attribute_named(name, own)))
    pools = (*_POOLS, *(name for name in (() if callable(hit) else hit) if name not in own))
    text = " ".join(typed.translate(str.maketrans("−–", "--")).split())
    # Asterisks after Hit Dice are no Markdown.
    text = without_markdown(text) if re.search(r"[*_`][A-Za-z]", text) else text
    end = next((entry.span[0] for entry in entries_in(text)), len(text))
    rolled, rest = _rolled_scores(text[:end], names)
    fields, rest = _fields(rest, pools)
    marks = sum(split_part(one.name)[0] in (*pools, "AC") for one in fields if one.value)
    if "=" in text or _is_ordinary(text, marks, names, ruleset):
        return None
    found, rest = _scores(without_markdown(rest), names, ruleset)
    # Without those, Ammo-1 or Gold 3d6 could mean what they do to /set.
    if not (marks or found.scores or rolled[1:]):
        return None
    rest += "\n" + text[end:]
    die = ruleset.formats.attack_die(options) if own else "d20"
    pasted = with_the_rest(ruleset, die, rest, found, entries_in(rest))
    changes, unread = dict[str, str](), list(pasted.unread)
    # Before a comma, it may as well be the name of a change.
    if pasted.name and not re.match(rf"\W*{re.escape(pasted.name)}[^,;]", text):
        unread.insert(0, pasted.name)
    scores = (PastedTrait(name, str(n), f"{name} {n}") for name, n in found.scores.items())
    for one in (*fields, *rolled, *scores, *pasted.extras):
        change = _change(one, names, ruleset) if len(changes) < MOST_CHANGES else ""
        key = synonym_keys(split_part(change.partition("=")[0])[0])[0]
        if change and key not in changes:
            changes[key] = change
        elif one.typed:
            unread.append(one.typed)
    return (list(changes.values()), unread) if changes else None


def _is_ordinary(text: str, marks: int, names: Sequence[str], ruleset: Ruleset) -> bool:
    """Whether it gives no figure, or moves something.

    `marks` counts its hit points and armour class. Beside those, "Init +2" is no move.
    """
    content, gives = ruleset.play.content, False
    for item in map(str.strip, re.split("[,;]", text)):
        said = in_words(re.sub(r"\S*\d\S*", "", item), "")
        worded = said and said.sign and _MOVED.fullmatch(said.name)
        if marks < 2 and (worded or re.fullmatch(r"[-+]\S+ \S+", item)):
            return True
        if move := _MOVE.fullmatch(item):
            name, spaced, amount = move.groups()
            is_skill = not attribute_named(name, names) and not re.fullmatch(SLASHED, name.lower())
            is_level = ruleset.formats.hyphen_gives_level and is_skill and re.match(r"-\d$", amount)
            if _MOVED.fullmatch(name) or not (is_level or marks + len(spaced) > 1):
                return True
        gives |= bool(re.search(r"[\d½]", item)) and not content.named(content.changes, item)
    return not gives


def _fields(text: str, pools: Sequence[str]) -> tuple[list[PastedTrait], str]:
    """Hit points, Hit Dice, armour class and the like, and the line without them."""
    counted = "|".join((_CORE, *map(re.escape, pools)))
    label = rf"(?:{counted}|{_WORDED})(?![\w/])"
    for pattern, instead in (
        (rf"^([^(,;:]*)\(((?:\d+ ?)?{label}.*)\)\.?$", "\\1\n\\2"),
        (r"(HP|Armou?r) (?=(?:\d+ \w+ ){2,3}\d+ WIL\b(?! \d))", r"\1, "),
        (r"(^[^\d,;]*?|[,;\n] ?)\b(\d[\dd+-]*) ?(H[PD]|Armou?r)(?=[,;.]|$)", r"\1\3 \2"),
        (rf"^(?!{label})([^\d:,;]+): (?=\S+ [-+]?d?\d|\d+ |{label})", "\\1\n"),
        (r"(?<=[a-z:,;)] )1 ?[x×] (?=[a-z])|(?<=atk | or )1 (?=(?-i:[a-z]))|\bSV (?=Fort)", ""),
        (r"\b(?:D|Dmg|Damage(?:/Attack)?):? ([1-9])-(\d\d?)(?=[,;]|$| [A-Z])", _as_dice),
    ):
        text = re.sub(pattern, instead, text, flags=re.IGNORECASE)
    # In a sentence, "save" and "move" are no labels.
    labelled = (
        rf"(?i){_ASIDE}|(?<![\w/#])(?<!temp )(?<!temporary )(?<!current )(?P<label>(?:{counted})"
        rf"(?=:? -\d|:? ?d?[\d½])|(?:^|(?<=[,;] )|(?-i:(?=[A-Z#])))(?:{_WORDED})(?![\w/])):? ?"
    )
    starts = [one for one in re.finditer(labelled, text) if one["label"]]
    ends = [*(one.start() for one in starts), len(text)]
    fields, rest = list[PastedTrait](), text[: ends[0]]
    for start, end in zip(starts, ends[1:], strict=True):
        name, after = start["label"], text[start.end() : end]
        if (read := _field(name, after, pools)) is None:
            # Saves run on to the end of their line.
            rest += "\n" * (name.lower() == "skills") + text[start.start() : end]
            continue
        found, values = read
        said = found if found and values else _VALUE.match(after)
        assert said
        typed, left = f"{name} {said[0]}".strip(), after[said.end() :]
        # A trait with no value is listed as not read, and one with no words never is.
        fields += (
            PastedTrait(n, v, typed * (n != "HP.max" or "HD" not in values))
            for n, v in values.items()
        )
        if remark := re.match(rf" ?({_ASIDE})", left):
            typed, left = f"{name}: {remark[1]}", left[remark.end() :]
        fields += [PastedTrait(name, "", typed)] * bool(remark or not values)
        rest += f"\n{left}\n"
    # Hit points that are given go before those of the Hit Dice.
    return sorted(fields, key=lambda one: not one.typed), rest


def _as_dice(found: re.Match[str]) -> str:
    """Damage such as 1-8 or 2-12, as the dice that give it."""
    sides, odd = divmod(int(found[2]), int(found[1]))
    is_die = sides in (4, 6, 8, 10, 12) or (found[1] == "1" and sides > 1)
    return f"Dmg {found[1]}d{sides}" if is_die and not odd else found[0]


def _field(
    label: str, text: str, pools: Sequence[str]
) -> tuple[re.Match[str] | None, dict[str, str]] | None:
    """The words after a label that are read, and the values they give. None leaves it be."""
    key = synonym_keys(label)[0]
    if pool := next((name for name in pools if trait_key(name) == key), None):
        # An animal's Hits 12/5 are those that fell it, and those more that kill it.
        if key != "hits" and (found := re.match(rf"\d+(?: ?/ ?| of )\d+{_WHOLE}", text)):
            return found, {pool: found[0]}
        found = re.match(_POINTS, text, re.IGNORECASE)
        points = "".join(found.groups("")) if found else ""
        return found, {f"{pool}.max": re.sub("[x×X]", "*", points)} if found else {}
    if key in ("hd", "hitdice"):
        if not (found := re.match(_HIT_DICE, text, re.IGNORECASE)):
            return None, {}
        dice = "1d4" if found[1] else found[2] or f"{found[3]}d8{found[4] or ''}"
        return found, {"HD": f'"{found[0]}"', "HP.max": dice}
    if key == "ac" and (found := re.match(r"(-?\d) ?\[(\d\d)\]", text)):
        return found, {"AC": found[1], "AAC": found[2]}
    if found := re.match(r"(?i)D ?(\d+),? W ?(\d+),? P ?(\d+),? B ?(\d+),? S ?(\d+)", text):
        return found, dict(zip(_SAVES, found.groups(), strict=True))
    if key == "ac" or re.fullmatch(_OF_NUMBERS, label, re.IGNORECASE):
        # The bonus beside THAC0 says the same again.
        bonus = r"(?: ?\[[-+]?\d+\])?" * (key == "thac0")
        found = re.match(rf"(-?{_NUMBER}){_WHOLE}{bonus}", text)
        return found, {{"ac": "AC", "ml": "Morale"}.get(key, label): found[1]} if found else {}
    found = _VALUE.match(text) if re.fullmatch(_OF_TEXT, label, re.IGNORECASE) else None
    value = found[0].strip(" .") if found else ""
    # Saves with signs are each a number of their own.
    is_left = not value or (key.startswith(("sv", "sav")) and re.search(r"[-+]\d", value))
    return None if is_left else (found, {label: f'"{value}"'})


def _rolled_scores(text: str, names: Sequence[str]) -> tuple[list[PastedTrait], str]:
    """Scores that are dice, as in STR (3D6+6)x5, and the text without them."""
    pattern = rf"(?i)\b([a-z]+):? (\({_DICE}\)(?: ?[x×*] ?\d+)?|{_DICE})(?![\w+*×])"
    found = [
        (one, name)
        for one in re.finditer(pattern, text)
        if (name := attribute_named(one[1], names))
    ]
    rolled = [
        PastedTrait(f"{name}.max", re.sub("[x×X]", "*", one[2]), one[0]) for one, name in found
    ]
    return rolled, blanked(text, [one.span() for one, _ in found]).replace("\n", " ")


def _scores(text: str, names: tuple[str, ...], ruleset: Ruleset) -> tuple[Pasted, str]:
    """Whichever of the scores are given, and the text without them."""
    named = {
        attribute_named(word.text, names)
        for word in words_in(text, names)
        if word.kind == "name" and not re.match(r"(?i):? ?(?:[-+]|sav)", text[word.end :])
    }
    given, formats = tuple(name for name in names if name in named), ruleset.formats
    with suppress(Refusal):
        found = find_scores(text, given, formats, False) if given else formats.find_code(text)
        first = min(found.spans)[0] if found else 0
        # The 2 of "Attacks 2 Int low" is no score.
        is_taken = given and text[first].isdigit() and re.search(r"[^,;\s] *\Z", text[:first])
        if found and not is_taken:
            return Pasted(found.scores, extras=found.extras), blanked(text, found.spans)
    return Pasted({}), text


def _change(one: PastedTrait, names: Sequence[str], ruleset: Ruleset) -> str:
    """The change that gives a trait, or nothing if none could be made."""
    (name, part), value = split_part(one.name), text_in(one.value) or one.value
    roll, number = value.removeprefix("Roll: "), number_in(value)
    score = attribute_named(name, names)
    if score and number is not None and name.lower() != "will":
        is_modifier = value[0] in "+-" and not ruleset.formats.signed_scores
        name = f"{score} mod" if is_modifier else score
    # The game's figures take only numbers.
    blank = SheetNames(ruleset, Sheet(ruleset.rules(), {}), Traits())
    if not value or has_dice(name) or (number is None and not part and blank.figure_named(name)):
        return ""
    with suppress(Refusal):
        name = read_trait(name, SavedRoll(roll) if number is None else number).name
        split(name)  # It refuses a bracket that is never closed.
        if part == "max" or roll != value:
            roll = re.sub("[ ,]", "", roll) if part else roll
            parse_all(roll, settled=bool(part))
            return f"{name}.max={roll}" if part else f"{name}=[{roll}]"
        if number is not None:
            return f"{name}={number}"
        if (pair := tracker_in(one.value)) and not re.fullmatch(SLASHED, name, re.IGNORECASE):
            return f"{read_trait(name, pair).name}={pair.now}/{pair.maximum}"
        quoted = f"«{value}»" if '"' in value else f'"{value}"'
        change = f"{read_trait(name, value).name}={quoted}"
        if len(split(change)) == 1:
            return change
    return ""
