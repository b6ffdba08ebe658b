"""Reading our JSON. Nothing is stored that has not been checked."""

import json
from dataclasses import replace
from typing import Any

from bot.exchange.reading.json_shapes import Fields
from bot.exchange.reading.results import (
    PLAYER_NAME_LIMIT,
    Arrival,
    BadRow,
    Reading,
    RuleBook,
    at,
    check_count,
    check_traits,
    one_row,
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


def read(text: str, bad_rows: list[BadRow] | None = None) -> Reading:
    entries = _envelope(text).get("characters", list)
    check_count(len(entries))
    book, arrivals, traits = RuleBook(), [], 0
    for number, entry in enumerate(entries, 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        name = name if isinstance(name, str) else ""
        with one_row(f"Character {number}", name, bad_rows) as place:
            fields = Fields(entry)
            _check_size(entry, fields.get("events", list, []))
            if "continues" in fields and len(entries) > 1:
                raise Refusal("It continues a log, so it needs a file to itself. Export it again.")
            check_traits(traits := traits + len(fields.get("traits", dict, {})))
            arrivals.append(_arrival(fields, place, book))
    return Reading(arrivals)


def _envelope(text: str) -> Fields:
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
    if (envelope := Fields(whole)).number("version") != VERSION:
        raise Refusal(
            f"The file is version {whole['version']}, and this bot reads version {VERSION}. "
            "Ask its host to upgrade it, or export as CSV."
        )
    return envelope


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


def _check_size(entry: dict[str, object], events: list[object]) -> None:
    sections = (events[at : at + SECTION_EVENTS] for at in range(0, len(events), SECTION_EVENTS))
    try:
        if len(to_json(entry | {"events": []})) > CHARACTER_BYTES:
            raise Refusal("A character takes at most 4 MiB without its events. Shorten its log.")
        if any(len(to_json(section)) > SECTION_BYTES for section in sections):
            raise Refusal(f"Each {SECTION_EVENTS} events take at most 1 MiB. Shorten them.")
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None


def _arrival(fields: Fields, place: str, book: RuleBook) -> Arrival:
    ruleset, options = find_ruleset(fields.line("ruleset")), fields.get("options", dict, {})
    typed = {showable(key): Fields(options).line(key) for key in options}
    rules = book.read(ruleset, fields.line("method", ""), typed)
    scores = _scores(fields, "scores", rules)
    sheet = Sheet(rules, scores, fields.get("facts", dict, {}), fields.get("lost", dict, {}))
    check_sheet(ruleset, sheet)
    first = _scores(fields, "first_scores", rules) if "first_scores" in fields else sheet.scores
    player_id, player_name = fields.player("owner") if "owner" in fields else (None, "")
    if unmatched := showable(fields.get("unmatched_player", str, ""))[:PLAYER_NAME_LIMIT].strip():
        player_id, player_name = None, unmatched
    npc = fields.get("npc", bool, False)
    return Arrival(
        place=place,
        name=read_name(name) if (name := fields.get("name", str, "")) else None,
        sheet=sheet,
        first_scores=first,
        player_id=player_id,
        player_name=player_name,
        notes=read_notes(fields.get("notes", str, "")),
        npc=npc,
        hidden=fields.get("hidden", bool, npc),
        retired=fields.get("retired", bool, False),
        edited=fields.get("edited", bool, False) or first != sheet.scores,
        dead=fields.get("dead", bool, False),
        follower=fields.get("follower", bool, False),
        chosen=fields.get("chosen", bool, False),
        log=fields.log(),
        events=_events(fields),
        traits=_traits(fields, sheet),
        continues=fields.line("continues", "")[:_KEY_LIMIT],
        continued_in=fields.line("continued_in", "")[:_KEY_LIMIT],
        revealed_later=fields.get("revealed_later", bool, False),
    )


def _scores(fields: Fields, key: str, rules: Rules) -> Scores:
    ruleset, given = ruleset_of(rules), fields.get(key, dict)
    attributes = ruleset.attributes(rules.options)
    with at(f"“{key}”"):
        if set(given) != set(attributes):
            raise Refusal(f"It must hold one score each for {listed(attributes)}.")
        scores = {name: Fields(given).number(name) for name in attributes}
        for name, score in scores.items():
            check_score(name, score, ruleset.bounds(name))
    return scores


def _traits(fields: Fields, sheet: Sheet) -> list[Trait]:
    given, traits = fields.get("traits", dict, {}), dict[str, Trait]()
    if len(given) > MOST_TRAITS:
        raise Refusal(f"A character holds at most {MOST_TRAITS} traits. Remove some.")
    for name, value in given.items():
        with at(f"Trait {quote(name)}"):
            trait = read_trait(name, value_from_json(value))
            taken = traits.get(trait_key(name)) or own_meaning(ruleset_of(sheet.rules), sheet, name)
            if taken:
                raise Refusal(f"The character has {taken.name} already. Rename the trait.")
            traits[trait_key(name)] = trait
    return list(traits.values())


def _events(fields: Fields) -> list[Event]:
    """A character's events from the file, and one for how it came to be where it was exported."""
    events, inherited = [], 0
    for number, value in enumerate(fields.get("events", list, []), 1):
        with at(f"Event {number}"):
            events.append(_event(event := Fields(value)))
            inherited += event.get("imported", bool, False)
    if "made_by" in fields:
        words = match_name(fields.line("origin"), Origin, "origin").capitalize()
        words += f" as attempt {fields.number('attempt')}." if "attempt" in fields else "."
        actor_id, actor_name = fields.player("made_by")
        made = Event(
            actor_id=actor_id,
            actor_name=actor_name,
            kind="made",
            words=words,
            at=fields.time("made_at"),
            imported=True,
        )
        events.insert(inherited, made)
        if "shared_set" in fields:
            with at("“shared_set”"):
                events.insert(inherited, _set_rolled(Fields(fields.get("shared_set", dict)), made))
    if "continued_in" in fields and not events:
        raise Refusal("Its log goes on in another file, but has no start. Export it again.")
    return events


def _set_rolled(fields: Fields, made: Event) -> Event:
    """The event that tells whose shared set a character was made from."""
    actor_id, actor_name = fields.player("by")
    words = f"Shared the set of these dice ({match_name(fields.line('share'), Share, 'share')})."
    return replace(made, actor_id=actor_id, actor_name=actor_name, kind="shared", words=words)


def _event(fields: Fields) -> Event:
    actor_id, actor_name = fields.player("actor")
    handover = None
    if "from" in fields:
        (giver_id, giver), (receiver_id, receiver) = fields.player("from"), fields.player("to")
        handover = Handover(
            giver_id=giver_id, giver_name=giver, receiver_id=receiver_id, receiver_name=receiver
        )
    return Event(
        actor_id=actor_id,
        actor_name=actor_name,
        kind=fields.line("kind"),
        words=fields.line("words"),
        at=fields.time("at"),
        log=fields.log(),
        handover=handover,
        imported=True,
    )
