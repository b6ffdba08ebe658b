"""Reading our JSON. Nothing is stored that has not been checked."""

import json
from dataclasses import replace
from typing import Any

from bot.exchange.reading.json_shapes import (
    CharacterJson,
    EventJson,
    FileJson,
    PlayerJson,
    checked,
)
from bot.exchange.reading.results import (
    Arrival,
    Reading,
    RuleBook,
    at,
    check_count,
    check_traits,
    player_name,
)
from bot.exchange.writing.json_writer import FORMAT, VERSION
from bot.names import read_name, read_notes, read_trait, showable
from dice.character.name_lookup import own_meaning
from dice.character.scores import check_score
from dice.character.sheet import Rules, Scores, Sheet
from dice.character.traits import MOST_TRAITS, Trait, trait_key, value_from_json
from dice.creation.sharing import Share
from dice.errors import Refusal
from dice.ruleset import check_sheet
from dice.rulesets import find_ruleset, ruleset_of
from dice.wording import listed, match_name, quote
from storage.engine.ledger import to_json
from storage.records.characters import Origin
from storage.records.events import SECTION_EVENTS, Event, Handover

CHARACTER_BYTES, SECTION_BYTES = 4 * 2**20, 2**20
"""The most JSON in a character without its events, and in a section of those.

/character log lays all of that out. Under the strictest rules, the dice average some 300 kB.
"""

_KEY_LIMIT = 100
_TOO_DEEP = "It is nested too deeply to be an export. Attach a file from /character export."


def read(text: str) -> Reading:
    entries = _characters_in(text)
    check_count(len(entries))
    reading, book, traits = Reading(), RuleBook(), 0
    for number, entry in enumerate(entries, 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        name = name if isinstance(name, str) else ""
        with reading.row(f"Character {number}", name) as place:
            _check_size(entry)
            given = checked(CharacterJson, entry)
            if given.continues is not None and len(entries) > 1:
                raise Refusal("It continues a log, so it needs a file to itself. Export it again.")
            check_traits(traits := traits + len(given.traits))
            reading.arrivals.append(_arrival(given, place, book))
    return reading


def _characters_in(text: str) -> list[Any]:
    try:
        whole = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"The JSON is broken at line {error.lineno}, column {error.colno} "
            f"({error.msg.removesuffix(' at')}). Mend it, or export it again."
        ) from None
    except ValueError:
        raise Refusal("The JSON holds a number too long to read. Export it again.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise Refusal(
            "That JSON is not Rollwright's.",
            advice="Attach a spreadsheet of names and scores or a file from /character export, "
            "or type the scores into /character enter.",
        )
    if (file := checked(FileJson, whole)).version != VERSION:
        raise Refusal(
            f"The file is version {file.version}, and this bot reads version {VERSION}. "
            "Ask its host to upgrade it, or export as CSV."
        )
    return file.characters


def _number(text: str) -> float | int:
    """Parse a JSON float, as an `int` if it is whole.

    Some tools write every number with a point.
    """
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(values := dict(pairs)) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Refusal(f"The JSON gives {quote(key)} twice in one place. Remove one.")
            seen.add(key)
    return values


def _check_size(entry: object) -> None:
    """Refuse what is too large before its shape is checked, which takes longer."""
    if not (isinstance(entry, dict) and isinstance(events := entry.get("events") or [], list)):
        return
    sections = (events[at : at + SECTION_EVENTS] for at in range(0, len(events), SECTION_EVENTS))
    try:
        if len(to_json(entry | {"events": []})) > CHARACTER_BYTES:
            raise Refusal("A character takes at most 4 MiB without its events. Shorten its log.")
        if any(len(to_json(section)) > SECTION_BYTES for section in sections):
            raise Refusal(f"Each {SECTION_EVENTS} events take at most 1 MiB. Shorten them.")
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None


def _arrival(given: CharacterJson, place: str, book: RuleBook) -> Arrival:
    ruleset = find_ruleset(given.ruleset)
    options = {showable(key): value for key, value in given.options.items()}
    rules = book.read(ruleset, given.method, options)
    first = scores = _scores(given.scores, "scores", rules)
    check_sheet(ruleset, sheet := Sheet(rules, scores, given.facts, given.lost))
    if given.first_scores is not None:
        first = _scores(given.first_scores, "first_scores", rules)
    unmatched = player_name(given.unmatched_player)
    owner = None if unmatched else given.owner
    return Arrival(
        place=place,
        name=read_name(given.name) if given.name else None,
        sheet=sheet,
        first_scores=first,
        player_id=owner.id if owner else None,
        player_name=owner.called if owner else unmatched,
        notes=read_notes(given.notes),
        npc=given.npc,
        hidden=given.npc if given.hidden is None else given.hidden,
        retired=given.retired,
        edited=given.edited or first != scores,
        dead=given.dead,
        follower=given.follower,
        chosen=given.chosen,
        log=tuple(given.log),
        events=_events(given),
        traits=_traits(given, sheet),
        continues=(given.continues or "")[:_KEY_LIMIT],
        continued_in=(given.continued_in or "")[:_KEY_LIMIT],
        revealed_later=given.revealed_later,
    )


def _scores(given: Scores, key: str, rules: Rules) -> Scores:
    ruleset = ruleset_of(rules)
    attributes = ruleset.attributes(rules.options)
    with at(f"“{key}”"):
        if set(given) != set(attributes):
            raise Refusal(f"It must hold one score each for {listed(attributes)}.")
        for name in attributes:
            check_score(name, given[name], ruleset.bounds(name))
    return {name: given[name] for name in attributes}


def _traits(given: CharacterJson, sheet: Sheet) -> list[Trait]:
    if len(given.traits) > MOST_TRAITS:
        raise Refusal(f"A character holds at most {MOST_TRAITS} traits. Remove some.")
    traits: dict[str, Trait] = {}
    for name, value in given.traits.items():
        with at(f"Trait {quote(name)}"):
            trait = read_trait(name, value_from_json(value))
            taken = traits.get(trait_key(name)) or own_meaning(ruleset_of(sheet.rules), sheet, name)
            if taken:
                raise Refusal(f"The character has {taken.name} already. Rename the trait.")
            traits[trait_key(name)] = trait
    return list(traits.values())


def _events(given: CharacterJson) -> list[Event]:
    """A character's events, with those of its making after any that it had been imported with."""
    events = [_event(one, number) for number, one in enumerate(given.events, 1)]
    if given.made_by:
        inherited = sum(one.imported for one in given.events)
        events[inherited:inherited] = _making(given, given.made_by)
    if given.continued_in is not None and not events:
        raise Refusal("Its log goes on in another file, but has no start. Export it again.")
    return events


def _making(given: CharacterJson, maker: PlayerJson) -> list[Event]:
    """The events that tell how it came to be where it was exported, and from whose dice."""
    if given.origin is None or given.made_at is None:
        raise Refusal("“made_by” needs “origin” and “made_at”. Export the character again.")
    words = match_name(given.origin, Origin, "origin").capitalize()
    words += "." if given.attempt is None else f" as attempt {given.attempt}."
    made = Event(
        actor_id=maker.id,
        actor_name=maker.called,
        kind="made",
        words=words,
        at=given.made_at,
        imported=True,
    )
    if not given.shared_set:
        return [made]
    by, share = given.shared_set.by, match_name(given.shared_set.share, Share, "share")
    words = f"Shared the set of these dice ({share})."
    return [replace(made, actor_id=by.id, actor_name=by.called, kind="shared", words=words), made]


def _event(given: EventJson, number: int) -> Event:
    handover = None
    if giver := given.giver:
        if not (to := given.to):
            raise Refusal(f"Event {number}: “to” is missing. Export the character again.")
        handover = Handover(
            giver_id=giver.id, giver_name=giver.called, receiver_id=to.id, receiver_name=to.called
        )
    return Event(
        actor_id=given.actor.id,
        actor_name=given.actor.called,
        kind=given.kind,
        words=given.words,
        at=given.at,
        log=tuple(given.log),
        handover=handover,
        imported=True,
    )
