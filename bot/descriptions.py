"""A character's record in words, the same in Discord and in a file."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from dice.character.sheet import Rules
from dice.creation.sharing import Share
from dice.creation.transcript import transcript
from dice.describing import rules_title, variants_as_typed, variants_in_words
from dice.formatting import Markup
from dice.rulesets import ruleset_of
from dice.wording import shortened
from storage.records.characters import Character, Origin
from storage.records.histories import History
from storage.records.shared_sets import SetSource

_FROM_FILE = "As the imported file tells it"
_WORDS_LIMIT = 800
"""The most that a rule in words may take of a footer or a board."""


def variants(rules: Rules) -> list[str]:
    return variants_in_words(ruleset_of(rules), rules)


def _spaced(variant: str) -> str:
    return re.sub(r",(?! )", ", ", variant)


def rules_in_full(rules: Rules) -> tuple[str, list[str]]:
    """What the rules do, in sentences, and the variants of which those say nothing."""
    ruleset = ruleset_of(rules)
    if words := _in_words(rules):
        return words, []
    summaries = {method.id: method.summary for method in ruleset.methods}
    return summaries.get(rules.method, "This method is no longer offered."), variants(rules)


def rules_line(rules: Rules) -> str:
    ruleset = ruleset_of(rules)
    words = _in_words(rules).removesuffix(".")
    return " · ".join([rules_title(ruleset, rules), *([words] if words else variants(rules))])


def rules_as_typed(rules: Rules) -> str:
    """The rules in one line, with each option as it is given in the terminal."""
    ruleset = ruleset_of(rules)
    return " · ".join(
        [rules_title(ruleset, rules), *map(_spaced, variants_as_typed(ruleset, rules))]
    )


def _in_words(rules: Rules) -> str:
    return shortened(ruleset_of(rules).words.sentences(rules), _WORDS_LIMIT)


def marks(character: Character) -> list[str]:
    """The words that flag a character, such as "imported", "edited", "retired" and "NPC"."""
    words = (
        character.origin is not Origin.ROLLED and character.origin.value,
        character.edited and "edited",
        character.fate,
        character.follower and not (character.retired or character.leads) and "follower",
        character.npc and ("hidden NPC" if character.hidden else "NPC"),
    )
    return [word for word in words if word]


def made_by_rules(character: Character) -> str:
    """A character's rules in one line. The method is named only if it was rolled here."""
    rules = character.sheet.rules
    if character.origin is Origin.ROLLED:
        return rules_line(rules)
    ruleset = ruleset_of(rules)
    if ruleset.words.sentences(rules):
        general = {option.key for option in ruleset.options if not option.methods}
        rules = replace(rules, options={k: v for k, v in rules.options.items() if k in general})
    return " · ".join([ruleset.name, *variants(rules)])


def provenance(character: Character) -> str:
    made = f"{character.origin.value.capitalize()} by {character.roller_name}"
    attempt = [f"attempt {character.attempt}"] if character.attempt else []
    if character.replaces:
        attempt = [f"replaces {character.replaced_name or f'#{character.replaces}'}"]
    others = [mark for mark in marks(character) if mark != character.origin.value]
    source = [whose_set(character.source)] if character.source else []
    return " · ".join([f"#{character.id}", made, *source, *attempt, *others])


def whose_set(source: SetSource) -> str:
    if source.share is Share.ONE_SET:
        return f"from the table's set, rolled by {source.player_name}"
    return f"from {source.player_name}'s set"


def before_edits(character: Character) -> str:
    scores = character.sheet.scores
    return ", ".join(f"{n} {s}" for n, s in character.unedited_scores.items() if scores.get(n) != s)


def story(history: History, markup: Markup, when: Callable[[int], str]) -> Iterator[str]:
    """A character's dice and events in lines.

    Each line that came from a file is quoted, so that this shows on any page.
    """
    character = history.character
    if not character.is_party_sheet:
        yield f"{when(character.created_at)} · {markup.text(provenance(character))}"
    dice = transcript(history.log, markup)
    quoting = bool(dice) and character.origin is Origin.IMPORTED
    yield from [f"{_FROM_FILE}:", *(f"> {line}" for line in dice)] if quoting else dice
    for event in history.events:
        lines = [f"{when(event.at)} · {markup.text(event.actor_name)}"]
        words = event.words
        if handover := event.handover:
            words += f" From {handover.giver_name} to {handover.receiver_name}."
        lines += [*transcript(event.log, markup), markup.text(words)]
        if event.imported:
            lines[0] += " (imported)"
            yield from [f"{_FROM_FILE}:"] * (not quoting) + [f"> {line}" for line in lines]
        else:
            yield from ["", *lines]
        quoting = event.imported
