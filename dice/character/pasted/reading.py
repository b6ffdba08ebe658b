"""Reading a pasted text or a spreadsheet's cell, in the ways that a ruleset declares."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from dice.character.pasted.attacks import Attack, attack_in_entry, attacks_in_brief
from dice.character.pasted.hit_points import with_plain_hit_points, with_trackers
from dice.character.pasted.modifiers import require_in_bounds
from dice.character.pasted.name_and_traits import blanked, with_name_and_traits
from dice.character.pasted.score_search import find_scores, lone_score
from dice.character.pasted.stat_blocks import (
    Entry,
    entries_in,
    with_fields_apart,
    with_labels,
    without_markdown,
)
from dice.character.scores import Pasted, PastedTrait, check_hyphens, read_typed, words_in
from dice.character.sheet import Options, Scores
from dice.errors import Refusal
from dice.ruleset import Ruleset


def read_pasted(ruleset: Ruleset, options: Options, typed: str) -> Pasted:
    """A character as people copy one: its scores, and whatever stands around them."""
    typed = typed.replace("±0", "0")
    text = without_markdown(typed)
    if not (names := ruleset.attributes(options)):
        return with_the_rest(
            ruleset, ruleset.formats.attack_die(options), text, Pasted({}), entries_in(text)
        )
    if ruleset.formats.signed_scores:
        # Here a hyphen may be a minus even if every name has one.
        pairs = pairwise(words_in(text, names))
        check_hyphens(text, [pair for pair in pairs if pair[1].kind != "other"])
    try:
        return Pasted.of_scores(read_scores(ruleset, options, typed), typed)
    except Refusal:
        found, entries = _scores_and_entries(ruleset, options, text)
        if found is None:
            raise
    require_in_bounds(ruleset, found.scores)
    return with_the_rest(ruleset, ruleset.formats.attack_die(options), text, found, entries)


def with_the_rest(
    ruleset: Ruleset, die: str, text: str, found: Pasted, entries: Sequence[Entry]
) -> Pasted:
    """What was found, with all else that the text says. An attack's bonus is added to `die`."""
    text = blanked(text, [entry.span for entry in entries])
    pasted = _around_scores(ruleset, die, text, found, entries)
    return replace(pasted, extras=with_trackers(pasted.extras))


def read_scores(ruleset: Ruleset, options: Options, typed: str) -> Scores:
    """Scores and nothing else: bare and in order, or each beside its name."""
    names, numbers = ruleset.attributes(options), ruleset.formats.in_numbers(typed)
    scores = read_typed(numbers, names, negatives=_has_negatives(ruleset, names), shown=typed)
    require_in_bounds(ruleset, scores)
    return scores


def _has_negatives(ruleset: Ruleset, names: Sequence[str]) -> bool:
    return any(ruleset.bounds(name)[0] < 0 for name in names)


def _scores_and_entries(
    ruleset: Ruleset, options: Options, text: str
) -> tuple[Pasted | None, Sequence[Entry]]:
    """The scores are sought outside the entries first, whose sentences may name attributes."""
    names = ruleset.attributes(options)
    formats, negatives = ruleset.formats, _has_negatives(ruleset, names)
    if entries := entries_in(text):
        outside = blanked(text, [entry.span for entry in entries])
        with suppress(Refusal):
            if found := find_scores(outside, names, formats, negatives):
                return found, entries
    return find_scores(text, names, formats, negatives), ()


def _around_scores(
    ruleset: Ruleset, die: str, text: str, found: Pasted, entries: Sequence[Entry]
) -> Pasted:
    opens = not found.spans or any(map(str.isalnum, text[: min(found.spans)[0]]))
    text = with_plain_hit_points(with_labels(blanked(text, found.spans)))
    in_brief = attacks_in_brief(with_fields_apart(text, whole_attacks=True), die)
    opens = opens and all(text[:start].strip() for start, _ in in_brief)
    text = with_fields_apart(blanked(text, in_brief))
    pasted = with_name_and_traits(text, found, opens, ruleset.formats)
    extras, unread = list(pasted.extras), list(pasted.unread)
    in_full = (attack_in_entry(one.name, one.text, die) or one for one in entries)
    for one in (*in_brief.values(), *in_full):
        if isinstance(one, Attack):
            extras.append(one.extra)
            unread += [f"{one.name}: {one.rest}"] * bool(one.rest)
        elif not one.span[0] and not pasted.name:
            pasted = replace(pasted, name=one.name)
            unread.insert(0, one.text)
        else:
            extras.append(PastedTrait(one.name, one.text, f"{one.name}. {one.text}"))
    return replace(pasted, extras=extras, unread=list(dict.fromkeys(unread)))


def read_cell(ruleset: Ruleset, attribute: str, typed: str) -> int:
    """One score by itself, with any modifiers beside it: 15 (+2)."""
    score = lone_score(typed.replace("±0", "0"), attribute, ruleset.formats.digits)
    require_in_bounds(ruleset, {attribute: score})
    return score
