"""Checking a game's file as its referee adds it, so that no player meets a mistake in it."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable
from typing import Any

from dice import notation
from dice.character.abilities import check_abilities
from dice.character.scores import attribute_named
from dice.character.sheet import TEMPLATE
from dice.character.traits import read_trait_name, trait_key
from dice.errors import Refusal
from dice.fights.initiative import SIDE_ROLL, is_one_small
from dice.games.file_shape import mend_shape
from dice.games.game import game_of, method_of, require_small, slug
from dice.games.lookups import formula_of, on_scale, scale_text
from dice.games.mistakes import Mistakes
from dice.games.tables import read_table
from dice.games.trial import try_out
from dice.rulesets.classic.game import ADOPTED, GameRuleset
from dice.rulesets.classic.set_limits import HIGHEST, LOWEST
from dice.user_text import read_line
from dice.wording import LINK, listed, match_name, quote

MOST_PICKED_FROM = 20
"""The most options in a choice of several, whose buttons must all show at once."""

_LOOKUP_DEPTH = 3
_MOST_DOTS = 300
_UNSEEN = str.maketrans("\xa0\u202f", "  ", "\ufeff\u200b\x1a")
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*"?|'[^']*'?|#.*""")
_RIVALS = {
    "figures": ("abilities",),
    "rolls": (),
    "changes": (),
    "tables": ("abilities", "figures", "rolls"),
}
"""For each kind of thing, the others with which it cannot share a name."""
_NO_VALUE = {"costs": 'Give the lowest score and the prices from there: "8:0,1,2,3,4,5,7,9".'}
_STEP_KINDS = ("set", "choose", "table")
# A band's name is shown as it stands, so it has no mark that Discord reads.
_BAND_LIMIT, _BAND_MARKS = 30, " '’-,!?+&()"


def check_file(text: str) -> str:
    """The text as it is stored. It is refused with all of its mistakes, if it has any."""
    text = _clean(text)
    given, mistakes = _parsed(text), Mistakes()
    mend_shape(given, mistakes)
    _check_names(given, mistakes)
    _check_scales(given, mistakes)
    for kind, check in (("figures", _check_figure), ("tables", _check_table)):
        for name, entry in list(given.get(kind, {}).items()):
            with mistakes.at(kind, name):
                check(entry)
            if mistakes.under(kind, name):
                mistakes.set_aside(name, given[kind].pop(name))
    _check_steps(given.get("steps", []), mistakes)
    methods = given.get("methods", {})
    _check_option_values(methods, mistakes)
    ruleset = GameRuleset(game_of(given, text))
    _check_methods(ruleset, methods, mistakes)
    try_out(ruleset, ruleset.game, mistakes)
    mistakes.require_none()
    return text


def _clean(text: str) -> str:
    """The text without what saving or copying it has added."""
    require_small(len(text.encode(errors="replace")))
    text = unicodedata.normalize("NFC", re.sub(r"\r{0,2}\n|\r", "\n", text).translate(_UNSEEN))
    # It may have been copied out of a message, with the marks of its code block.
    return re.sub(r"\A\s*?```(?:toml)?$|^```\s*\Z", "", text, flags=re.MULTILINE)


def _parsed(text: str) -> dict[str, Any]:
    try:
        # The memory that a dotted key takes grows with the square of its parts.
        if any(_QUOTED.sub("", line).count(".") > _MOST_DOTS for line in text.split("\n")):
            raise RecursionError
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else ""
        hint = 'Put text in quotes, and a key too if it has spaces: "Long rest" = "HP=max".'
        if re.search("[“”„‘]", line):
            hint = 'Use plain quotes ("), and a text editor that does not curl them.'
        elif line.strip() == "[steps]":
            hint = "Begin each step with [[steps]], in double brackets."
        elif re.search("Unclosed|Unterminated", str(error)):
            hint = "Close the bracket or quotes, there or on a line above."
        elif "overwrite" in str(error) or "twice" in str(error):
            hint = "That name is there twice. Take one out."
        raise Refusal(f"That is not TOML: {error}. {hint}", line.strip()[:60]) from None
    except (RecursionError, ValueError):
        raise Refusal(
            "That file is nested too deeply, or has too long a number. Mend it."
        ) from None


def _check_names(given: dict[str, Any], mistakes: Mistakes) -> None:
    titles = [("name", given["name"]), *(("also", one) for one in given.get("also", ()))]
    for name, method in given.get("methods", {}).items():
        titles += [("methods", one) for one in (name, *method.get("also", ()))]
    for key, title in titles:
        with mistakes.at(key):
            _check_title(title)
    with mistakes.at("credit"):
        read_line(given.get("credit") or "None", "It", 300)
    for name in given.get("check", {}).get("bands", ()):
        is_plain = all(c in _BAND_MARKS or unicodedata.category(c)[0] in "LMN" for c in name)
        if not (is_plain and name[0].isalnum() and len(name) <= _BAND_LIMIT):
            words = f"Name it in up to {_BAND_LIMIT} letters, digits and spaces."
            mistakes.add(("check", "bands", name), words)
    for name in given.get("hit", ()):
        with mistakes.at("hit"):
            _check_name(name)
    with mistakes.at("fight", "dying"):
        _check_name(given.get("fight", {}).get("dying", "None"))
    with mistakes.at("fight", "sides"):
        _check_side_roll(given.get("fight", {}).get("sides") or SIDE_ROLL)
    abilities = given.get("abilities", [])
    for name in abilities:
        with mistakes.at("abilities"):
            check_abilities([name])
            _check_name(name)
    with mistakes.at("abilities"):
        check_abilities(() if mistakes.under("abilities") else abilities)
    seen: dict[tuple[str, str], str] = {}
    for kind, rivals in _RIVALS.items():
        for name in list(given.get(kind, {})):
            others = [seen.get((one, trait_key(name))) for one in (kind, *rivals)]
            others += ["an ability"] * bool(
                "abilities" in rivals and attribute_named(name, abilities)
            )
            seen[kind, trait_key(name)] = f"a {kind.removesuffix('s')}"
            with mistakes.at(kind, name):
                _check_name(name)
                if other := next(filter(None, others), None):
                    raise Refusal(f"That is the name of {other} already. Rename one of them.")
            if kind in ("rolls", "changes") and mistakes.under(kind, name):
                mistakes.set_aside(name, given[kind].pop(name))


def _check_side_roll(text: str) -> None:
    roll = notation.outline(text)
    if roll.references or roll.label or not is_one_small(roll):
        raise Refusal(
            f"A side rolls a few dice, with no names or repeats. Give some, like {SIDE_ROLL}."
        )


def _check_title(title: str) -> None:
    if read_line(title, "A name", 50) != title or not slug(title) or LINK.search(title):
        raise Refusal(
            f"{quote(title)} cannot be a name. Use words with single spaces, and no link."
        )


def _check_name(name: str) -> None:
    if read_trait_name(name) != unicodedata.normalize("NFKC", name) or LINK.search(name):
        raise Refusal(f"{quote(name)} cannot be a name. Use words with single spaces, and no link.")


def _check_scales(given: dict[str, Any], mistakes: Mistakes) -> None:
    for key in ("scores", "modifiers"):
        with mistakes.at(key):
            _check_scale(given.get(key, "score"))
        if mistakes.under(key):
            given[key] = "score"


def _check_scale(scale: object) -> None:
    match scale:
        case str() if len(scale) <= 100:
            text = scale_text(scale)
        case dict() if len(scale) <= 100 and all(map(_is_number, scale.values())):
            text = scale_text(scale)
        case _:
            raise Refusal('Give up to 100 ranges, like { "3-8" = -1, "9-18" = 0 }, or "score".')
    low, high = (LOWEST, HIGHEST) if isinstance(scale, dict) else (-999_999, 999_999)
    if not all(low <= on_scale(text, score) <= high for score in range(LOWEST, HIGHEST + 1)):
        raise Refusal(f"Its numbers must lie from {low:,} to {high:,}. Use smaller ones.")


def _is_number(given: object) -> bool:
    return type(given) is int and abs(given) < 10**9


def _check_figure(figure: Any) -> None:
    _check_formula(figure, _LOOKUP_DEPTH)
    formula_of(figure)


def _check_formula(given: object, depth: int) -> None:
    match given:
        case str() if 0 < len(given.strip()) <= 200:
            pass
        case int() if _is_number(given):
            pass
        case {"by": str(by), "rows": dict(rows), **others} if not others and depth:
            for one in (by, *rows.values()):
                _check_formula(one, depth - 1)
        case dict() if depth and (stray := given.keys() - {"by", "rows"}):
            match_name(min(stray), ("by", "rows"), "key")
            raise Refusal("Write by and rows in small letters.")
        case _:
            raise Refusal(
                "Give a number, notation of up to 200 characters, or a table such as "
                f'{{ by = "{{Str}}", rows = {{ "3-9" = 0, "10-18" = 1 }} }}, '
                f"{_LOOKUP_DEPTH} deep at most."
            )


def _check_table(table: dict[str, str]) -> None:
    read_table("", table["rows"], table.get("roll", ""))


def _check_steps(steps: list[dict[str, Any]], mistakes: Mistakes) -> None:
    for number, step in enumerate(steps):
        is_whole = not mistakes.under("steps", number)
        try:
            _check_step(step)
        except Refusal as refusal:
            if is_whole:
                mistakes.add(("steps", number), str(refusal))
            mistakes.set_aside(step)
            steps[number] = {}


def _check_step(step: dict[str, Any]) -> None:
    kinds = [kind for kind in _STEP_KINDS if kind in step]
    if len(kinds) != 1:
        has = (
            f"This has {listed(kinds)}. Give each a [[steps]] of its own." if kinds else "Add one."
        )
        raise Refusal(f"A step has one of {listed(_STEP_KINDS, 'or')}. {has}")
    if kinds != ["choose"] and (stray := step.keys() & {"from", "needs", "count", "grant"}):
        raise Refusal(f"Only choose takes {listed(sorted(stray))}. Take that out.")
    if "set" in step:
        if not step["set"].strip():
            raise Refusal('Its set is empty. Give changes, like set = "HP.max=1d6".')
        return
    _check_name(step[kinds[0]])
    if "choose" in step:
        _check_options(step.get("from", []), step.get("count", 1))


def _check_options(options: list[str], count: int) -> None:
    if len(options) < count:
        raise Refusal(
            f'It needs {count} or more to choose from, as in from = ["Fighter", "Thief"].'
        )
    if count > 1 and len(options) > MOST_PICKED_FROM:
        raise Refusal(f"A choice of several is among {MOST_PICKED_FROM} at most. Split it.")
    for option in options:
        _check_title(option)
        if re.search("[,;{}]", option):
            raise Refusal(
                f"{quote(option)} cannot hold a comma or braces. Put each option in its own quotes."
            )
    _require_unlike(options)


def _require_unlike(names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if (key := trait_key(name)) in seen:
            raise Refusal(f"{quote(name)} is there twice. Take one out.")
        seen.add(key)


def _check_option_values(methods: dict[str, Any], mistakes: Mistakes) -> None:
    for name, method in methods.items():
        for key, value in list(method.items()):
            each = value if isinstance(value, list) else [value]
            if not all(isinstance(one, str | bool) or _is_number(one) for one in each):
                mistakes.add(
                    ("methods", name, key),
                    _NO_VALUE.get(key, "Give text, a whole number, true or false."),
                )
                del method[key]


def _check_methods(ruleset: GameRuleset, methods: dict[str, Any], mistakes: Mistakes) -> None:
    if mistakes.under("abilities"):
        return
    with mistakes.at("methods"):
        _require_unlike(map(slug, [*methods, ADOPTED, TEMPLATE]))
        if methods and not ruleset.game.abilities:
            raise Refusal("A method rolls abilities, and the game has none. Add abilities above.")
    declared = {option.key: option for option in ruleset.options}
    for name, method in methods.items() if ruleset.game.abilities else ():
        for key, text in method_of(name, method).options.items():
            with mistakes.at("methods", name, key):
                if not (option := declared.get(match_name(key, [*declared, "method"], "option"))):
                    raise Refusal("Write method in small letters.")
                option.read(text)
                option.cautions(text)
        if not mistakes.under("methods", name):
            with mistakes.at("methods", name):
                ruleset.rules(name)
