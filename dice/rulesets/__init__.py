"""The rulesets and games, by id and by any of their names.

What takes `own` also looks among those games of a server.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, lru_cache

from dice.character.sheet import Options, Rules, Scores, Sheet
from dice.errors import Refusal
from dice.games.game import OWN, own_id, read_game, shipped, shipped_ids
from dice.ruleset import Ruleset
from dice.rulesets.classic import AS_CUSTOM, Classic
from dice.rulesets.classic.game import ADOPTED, GameRuleset, without_steps
from dice.rulesets.classic.plan import BUDGET, POINT_BUY
from dice.rulesets.exp import Exp
from dice.rulesets.matrix import Matrix
from dice.rulesets.rifts import Rifts
from dice.rulesets.traveller import Traveller
from dice.wording import fold, listed, quote

__all__ = ["ADOPTED", "GameRuleset", "without_steps"]

RULESETS: dict[str, Ruleset] = {
    ruleset.id: ruleset
    for ruleset in (
        Traveller(),
        Matrix(),
        Rifts(),
        Exp(),
        Classic(),
    )
}
"""Those that have code, and commands of their own."""
DEFAULT = next(iter(RULESETS.values()))
"""The ruleset of examples, and of a question that names none."""

ANY_GAME = GameRuleset(
    read_game('name = "Any game"\nhit = ["SDC", "MDC", "Hits", "HPS", "HP"]', "any-game")
)
"""The rules of a sheet with no scores that has no game's: a monster's, or the party's."""

_LONGEST_NAME = 120


@dataclass(frozen=True)
class GameName:
    """One name of a ruleset or game. It may stand for a method or options too."""

    name: str
    ruleset: Ruleset
    method: str | None = None
    options: Options = field(default_factory=dict)


def ruleset_of(rules: Rules) -> Ruleset:
    return own_game(rules.file) if rules.file else by_id(rules.ruleset)


def by_id(ruleset_id: str) -> Ruleset:
    """A ruleset, or a game that ships."""
    return RULESETS.get(ruleset_id) or _shipped_game(ruleset_id)


@cache
def _shipped_game(game_id: str) -> GameRuleset:
    return ANY_GAME if game_id == ANY_GAME.id else GameRuleset(shipped(game_id))


@lru_cache(maxsize=256)
def own_game(text: str) -> GameRuleset:
    """The game in a file that has been checked."""
    return GameRuleset(read_game(text))


def check_game_file(text: str) -> str:
    """The text as it is stored, or a refusal with all of its mistakes."""
    # Here, since pydantic takes 6 MB that a bot with no file to check need not carry.
    from dice.rulesets.classic.game_checking import check_file

    return check_file(text)


@cache
def games() -> tuple[GameRuleset, ...]:
    """The games that ship, by name."""
    return tuple(sorted(map(_shipped_game, shipped_ids()), key=lambda game: fold(game.name)))


def find_ruleset(typed: str, own: Sequence[Ruleset] = ()) -> Ruleset:
    return RULESETS.get(typed) or find_game(typed, own).ruleset


def find_game(typed: str, own: Sequence[Ruleset] = ()) -> GameName:
    """The game of that name. An unknown one is refused, with the nearest."""
    if found := game_named(typed, own):
        return found
    raise Refusal(
        no_such_game(typed, own),
        advice="/game show lists them, and a referee brings their own with /game add.",
    )


def by_id_or_name(typed: str, own: Sequence[Ruleset]) -> GameName:
    """The game that the bot wrote down, which no other name of a server's own game can displace."""
    if typed in (*RULESETS, *shipped_ids(), ANY_GAME.id):
        return GameName(typed, by_id(typed))
    ids = typed, own_id(typed)
    if exact := next((one for one in own if one.id in ids), None):
        return GameName(exact.name, exact)
    if typed.startswith(OWN):
        raise Refusal("That game has been removed.", advice="/game show lists the others.")
    return find_game(typed, own)


def no_such_game(typed: str, own: Sequence[Ruleset] = ()) -> str:
    near = [one.name for one in matching_games(typed, own)[:3]]
    return f"There is no game {quote(typed)}." + f" Did you mean {listed(near, 'or')}?" * bool(near)


def game_named(typed: str, own: Sequence[Ruleset] = ()) -> GameName | None:
    """The game of exactly that name, whatever its case and marks. A server's own comes first."""
    key = _letters(typed)
    for ruleset in own:
        if found := _by_letters(ruleset).get(key):
            return found
    return _known_names().get(key)


def matching_games(typed: str, own: Sequence[Ruleset] = ()) -> list[GameName]:
    """The games that may be meant, the best match first, each under its proper name."""
    key, words = _letters(typed), [_letters(word) for word in typed[:_LONGEST_NAME].split()]
    names = [*(pair for ruleset in own for pair in _names_of(ruleset)), *_known_names().items()]
    slips = get_close_matches(key, [known for known, _ in names], n=5, cutoff=0.7)
    ranks: dict[str, tuple[int, GameName]] = {}
    for known, one in names:
        starts = [_letters(word) for word in one.name.split()]
        tests = (
            known == key,
            known.startswith(key),
            all(any(start.startswith(word) for start in starts) for word in words),
            len(key) > 3 and (key in known or (len(known) > 3 and key.startswith(known))),
            *(known == slip for slip in slips),
        )
        # Until something is typed, there is room for no edition.
        if not any(tests) or (one.options and not key):
            continue
        # A game's methods are one suggestion, until more than its name is typed.
        is_typed = known == key or (known.startswith(key) and len(words) > 1)
        is_own = one.options or (is_typed and one.method not in (None, one.ruleset.method_id(None)))
        editions = (
            it
            for _, it in _names_of(one.ruleset)
            if (it.method, it.options) == (one.method, one.options)
        )
        proper = next(editions) if is_own else GameName(one.ruleset.name, one.ruleset)
        if tests.index(True) < ranks.get(proper.name, (len(tests),))[0]:
            ranks[proper.name] = tests.index(True), proper
    return [one for _, one in sorted(ranks.values(), key=lambda pair: pair[0])]


@cache
def _known_names() -> dict[str, GameName]:
    known: dict[str, GameName] = {}
    for ruleset in (*RULESETS.values(), *games()):
        # A later name wins, so "D&D" is the game's and not Classic's.
        known |= _names_of(ruleset)
    return known


@lru_cache(maxsize=256)
def _by_letters(ruleset: Ruleset) -> dict[str, GameName]:
    """A game's names, of which the first wins. A server's own can have hundreds."""
    return dict(reversed([*_names_of(ruleset)]))


def _names_of(ruleset: Ruleset) -> Iterator[tuple[str, GameName]]:
    for name in (ruleset.name, ruleset.id, *ruleset.words.other_names):
        yield _letters(name), GameName(ruleset.name if name == ruleset.id else name, ruleset)
    for name, (method, options) in ruleset.words.editions.items():
        yield _letters(name), GameName(name, ruleset, method, options)


def _letters(name: str) -> str:
    return re.sub(r"[\W_]|\band\b", "", fold(name[:_LONGEST_NAME]))


def in_its_game(sheet: Sheet, first: Scores) -> tuple[Sheet, Scores]:
    """A sheet and its first scores, moved into the game of its recipe if it has one.

    Migration 32 does the same to stored characters.
    """
    options = dict(sheet.rules.options)
    if sheet.rules.ruleset != Classic.id or not (recipe := options.pop("recipe", "")):
        return sheet, first
    named = find_game(recipe)
    if not isinstance(game := named.ruleset, GameRuleset):
        # A Traveller's scores have one digit each, so one that was given others stays as it is.
        low, high = game.bounds("")
        fits = all(low <= score <= high for score in (*sheet.scores.values(), *first.values()))
        rules = game.rules(named.method, named.options) if fits else sheet.rules
        return replace(sheet, rules=rules), first
    # A game's rules spell out what Classic's methods take for granted.
    implied = {**AS_CUSTOM, POINT_BUY: {"points": str(BUDGET)}}.get(sheet.rules.method, {})
    rules = without_steps(game.stored_rules(named.method, {**implied, **options}))
    if not game.game.scores:
        return replace(sheet, rules=rules), first
    # No score passes 6 and no throw is under 3, so what somebody has entered as a score, or put
    # right by hand, stays. Other dice than the recipe's own have just been rolled in the terminal.
    is_varied = sheet.rules != RULESETS[Classic.id].rules(None, {"recipe": recipe})
    throws = first if is_varied or min(first.values()) >= 3 else {}
    scores, first = (
        {name: game.score_for(n) if n > 6 or n == throws.get(name) else n for name, n in of.items()}
        for of in (sheet.scores, first)
    )
    return Sheet(rules, scores, {}, {name: min(n, 6) for name, n in sheet.lost.items()}), first
