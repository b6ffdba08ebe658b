"""Reading our JSON: its characters and campaigns, within the limits of a file."""

import json
from collections import Counter
from dataclasses import replace
from typing import Any

from bot.exchange.file_limits import PARTY_LOG_BYTES
from bot.exchange.reading.games import CarriedGames, ServerGames, bounding
from bot.exchange.reading.json_shapes import (
    CampaignJson,
    ChangeJson,
    CharacterJson,
    EventJson,
    FileJson,
    PartySheetJson,
    PlayerJson,
    SavedJson,
    TableJson,
)
from bot.exchange.reading.results import (
    Arrival,
    Reading,
    RuleBook,
    at,
    check_count,
    check_traits,
    in_game,
    player_name,
)
from bot.exchange.writing.json_writer import FORMAT, VERSION
from dice.character.abilities import ABILITIES
from dice.character.name_lookup import own_meaning
from dice.character.pasted.modifiers import require_in_bounds
from dice.character.sheet import Rules, Scores, Sheet
from dice.character.traits import MOST_TRAITS, Trait, Value, trait_key
from dice.creation.sharing import Share
from dice.errors import Refusal
from dice.games.campaign_content import (
    LINE_LIMIT,
    MOST_OF_A_KIND,
    TABLE_ROLL_LIMIT,
    Kind,
    Saved,
    read_saved_name,
)
from dice.games.game import MOST_GAMES
from dice.games.lookups import in_order
from dice.games.tables import MOST_ROWS, NOT_ON_D66, ROW_LIMIT, RandomTable, TableRow
from dice.ruleset import Ruleset, check_sheet
from dice.rulesets import ANY_GAME, GameName, ruleset_of
from dice.user_text import read_line, read_name, read_notes, read_trait, showable
from dice.wording import listed, match_name, quote
from storage.engine.ledger import to_json
from storage.records.characters import Origin
from storage.records.events import SECTION_EVENTS, Event, Handover
from storage.records.histories import CampaignData

CHARACTER_BYTES, SECTION_BYTES = 4 * 2**20, 2**20
"""The most JSON in a character without its events, and in a section of those.

/character log lays all of that out. Under the strictest rules, the dice average some 300 kB.
"""

_KEY_LIMIT = 100
_TOO_DEEP = "It is nested too deeply to be an export. Attach a file from /character export."


def read(text: str, server: ServerGames) -> Reading:
    file = _file_in(text)
    check_count(len(entries := file.characters))
    if len(file.games) > MOST_GAMES:
        raise Refusal(f"A file holds at most {MOST_GAMES} games. Split it.")
    reading = Reading(games=file.games, campaign=_joined(file.campaigns))
    book, traits = RuleBook(), 0
    games = CarriedGames(file.games, server)
    for number, entry in enumerate(entries, 1):
        name = entry.get("name") if isinstance(entry, dict) else None
        name = name if isinstance(name, str) else ""
        with reading.row(f"Character {number}", name) as place:
            _check_size(entry)
            given = CharacterJson.checked(entry)
            if given.continues is not None and len(entries) > 1:
                raise Refusal("It continues a log, so it needs a file to itself. Export it again.")
            check_traits(traits := traits + len(given.traits))
            reading.arrivals.append(_arrival(given, place, book, games.find(given.ruleset)))
    return reading


def _joined(entries: list[Any]) -> CampaignData:
    """All that a file's campaigns hold, in its order. A name may come more than once."""
    saved, traits, events = list[Saved](), list[Trait](), list[Event]()
    counts, log_size = Counter({"campaign": len(entries)}), 0
    for number, entry in enumerate(entries, 1):
        with at(f"Campaign {number}"):
            given = CampaignJson.checked(entry)
            counts.update({"table": len(given.tables), "named change": len(given.changes)})
            for noun, count in counts.items():
                if count > MOST_OF_A_KIND:
                    raise Refusal(f"A file holds at most {MOST_OF_A_KIND} {noun}s. Split it.")
            saved += (_saved(Kind.TABLE, *one) for one in enumerate(given.tables, 1))
            saved += (_saved(Kind.CHANGE, *one) for one in enumerate(given.changes, 1))
            with at("Party sheet"):
                log_size += _size(given.party_sheet.get("events"))
                if log_size > PARTY_LOG_BYTES:
                    raise Refusal("A file holds at most 1 MiB of such logs. Split it.")
                sheet = PartySheetJson.checked(given.party_sheet)
                if len(traits) + len(sheet.traits) > MOST_TRAITS:
                    raise Refusal(f"A file holds at most {MOST_TRAITS} such traits. Split it.")
                traits += _traits(sheet.traits, Sheet(ANY_GAME.rules(), {}))
                events += (_event(one, place) for place, one in enumerate(sheet.events, 1))
    return CampaignData(saved, traits, events)


def _saved(kind: Kind, number: int, entry: object) -> Saved:
    with at(f"{kind.noun.capitalize()} {number}"):
        about = SavedJson.checked(entry)
        name = read_saved_name(about.name)
    with at(f"{kind.noun.capitalize()} {quote(name)}"):
        if kind is Kind.TABLE:
            return Saved(name, _table(name, TableJson.checked(entry)), about.open)
        line = read_line(ChangeJson.checked(entry).changes, "A line of changes", LINE_LIMIT)
        return Saved(name, line, about.open)


def _table(name: str, given: TableJson) -> RandomTable:
    if len(given.rows) > MOST_ROWS:
        raise Refusal(f"A table has at most {MOST_ROWS:,} rows. Split it.")
    roll, rows = read_line(given.roll, "Its roll", TABLE_ROLL_LIMIT), []
    for number, row in enumerate(given.rows, 1):
        # As it would be pasted, so that it has the same limits.
        line = f"{row.text}=>{row.changes}" if row.changes or not row.text else row.text
        text, _, changes = read_line(line, f"Row {number}", ROW_LIMIT).partition("=>")
        rows.append((row.low, row.to, TableRow(text.strip(), changes.strip())))
    return RandomTable(name, roll, in_order(rows, NOT_ON_D66 if "d66" in roll.lower() else ()))


def _file_in(text: str) -> FileJson:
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
    if (file := FileJson.checked(whole)).version != VERSION:
        raise Refusal(
            f"The file is version {file.version}, and this bot reads version {VERSION}. "
            "Ask its host to upgrade it, or export as CSV."
        )
    return file


def _number(text: str) -> float | int:
    """Parse a JSON float, as an `int` if it is whole.

    Some tools write every number with a point.
    """
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(values := dict(pairs)) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise Refusal(f"The JSON gives {quote(key)} twice in one place. Remove one.")
    return values


def _check_size(entry: object) -> None:
    """Refuse what is too large before its shape is checked, which takes longer."""
    if not (isinstance(entry, dict) and isinstance(events := entry.get("events") or [], list)):
        return
    sections = (events[at : at + SECTION_EVENTS] for at in range(0, len(events), SECTION_EVENTS))
    if _size(entry | {"events": []}) > CHARACTER_BYTES:
        raise Refusal("A character takes at most 4 MiB without its events. Shorten its log.")
    if any(_size(section) > SECTION_BYTES for section in sections):
        raise Refusal(f"Each {SECTION_EVENTS} events take at most 1 MiB. Shorten them.")


def _size(value: object) -> int:
    try:
        return len(to_json(value))
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None


def _arrival(given: CharacterJson, place: str, book: RuleBook, game: GameName) -> Arrival:
    ruleset = game.ruleset
    options = {**game.options, **{showable(key): value for key, value in given.options.items()}}
    if ruleset.file and given.first_scores == {}:
        # It had no abilities, whatever the game has now.
        options.setdefault(ABILITIES.key, "")
    rules = book.read(ruleset, given.method or game.method, options)
    bounds = bounding(rules, exported=given.first_scores is not None)
    scores = _scores(given.scores, "scores", rules, bounds)
    check_sheet(ruleset, sheet := Sheet(rules, scores, given.facts, given.lost))
    first = sheet.ungrown
    if given.first_scores is not None:
        first = _scores(given.first_scores, "first_scores", rules, bounds)
    edited = given.edited or first != sheet.ungrown
    sheet, first = in_game(sheet, first)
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
        edited=edited,
        dead=given.dead,
        follower=given.follower,
        chosen=given.chosen,
        log=tuple(given.log),
        events=_events(given),
        traits=_traits(given.traits, sheet),
        continues=(given.continues or "")[:_KEY_LIMIT],
        continued_in=(given.continued_in or "")[:_KEY_LIMIT],
        revealed_later=given.revealed_later,
        number=given.id if isinstance(given.id, int) else None,
        replaces=given.replaces if isinstance(given.replaces, int) else None,
    )


def _scores(given: Scores, key: str, rules: Rules, bounds: Ruleset) -> Scores:
    attributes = ruleset_of(rules).attributes(rules.options)
    with at(f"“{key}”"):
        if set(given) != set(attributes):
            raise Refusal(f"It must hold one score each for {listed(attributes)}.")
        require_in_bounds(bounds, given)
    return {name: given[name] for name in attributes}


def _traits(given: dict[str, Value], sheet: Sheet) -> list[Trait]:
    if len(given) > MOST_TRAITS:
        raise Refusal(f"A character holds at most {MOST_TRAITS} traits. Remove some.")
    traits: dict[str, Trait] = {}
    for name, value in given.items():
        with at(f"Trait {quote(name)}"):
            trait = read_trait(name, value)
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
