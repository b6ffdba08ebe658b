"""Import characters from a file, and with them what its campaigns have.

The steps are `terms`, `prepare` and `admit`. Parsing happens outside the write transaction, which
only inserts.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.exchange.file_limits import MOST_BYTES
from bot.exchange.reading.any_file import read
from bot.exchange.reading.games import NeedsWorker, ServerGames, with_options_of
from bot.exchange.reading.results import Arrival, BadRow, Question, at
from bot.exchange.reading.table_reader import Defaults
from bot.game.campaigns import house_rules
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.characters import changes, lookup, party, statuses
from bot.game.characters.entering import require_may_hide
from bot.game.characters.lifecycle import REVEALED
from bot.game.files import campaign_data
from bot.game.files.campaign_data import Tally
from bot.game.games import finding, own_games
from bot.game.scene import Player, Scene
from dice.character.abilities import ABILITIES, MODIFIERS
from dice.character.status import Status
from dice.errors import Refusal
from dice.games.game import MOST_GAMES
from dice.rulesets import GameName, by_id_or_name, ruleset_of
from dice.typed_options import read_options
from dice.user_text import showable
from dice.wording import fold, quote
from storage.records import campaigns, characters, histories, imports, players
from storage.records.characters import UNNAMED, Character, Origin
from storage.records.events import REVEAL, Event
from storage.records.histories import CampaignData, History, PackedRows
from storage.records.imports import WaitingImport

_SHOWN = 6
_FOR_REFEREES = "tables, named changes or party sheet, which only a referee imports"


@dataclass(frozen=True, kw_only=True)
class ImportTerms:
    """Who imports, for whom, and into which campaign.

    `owner` gets every character, whatever the file says. `known` are players by folded name.
    With `hidden`, every character becomes a hidden NPC.
    """

    importer: Player
    referee: bool
    owner: Player | None
    known: dict[str, list[Player]]
    campaign_id: int
    now: int
    defaults: Defaults
    hidden: bool
    followers: dict[int, int]
    """How many each player has in play already."""
    waiting_id: int | None = None
    """The id under which it has waited for an answer, if it has."""


@dataclass(frozen=True)
class PreparedImport:
    """A file's characters, checked and ready to insert, with the counts for the reply.

    `followers` counts those that it brings for each player who gets any character in play.
    """

    terms: ImportTerms
    packed: PackedRows
    rulesets: Counter[str]
    hidden: int
    left_out: list[str]
    followers: dict[int, int]
    bad_rows: Sequence[BadRow]
    cautions: Sequence[str]
    unmatched: bool
    """Whether it names a player whom a referee must match with a member."""
    strangers: Sequence[int]
    """The owners' ids for which this server has no name."""
    continues: str
    """The key of its events, if all that it brings is more of an earlier file's log."""
    goes_on: Sequence[str]
    """The names of those whose log goes on in the next file."""
    games: Mapping[str, str]
    """By id, the own games that its characters play: each as the file has it, if at all."""
    campaign: CampaignData
    members: Sequence[Player] = ()
    """Those of the `strangers` whom Discord has named, whatever the file calls them."""
    active: list[Character] | None = None
    """What its players were playing before any part of it was stored. `reserve` sets it."""

    @property
    def is_empty(self) -> bool:
        return not (self.packed.count or self.campaign)


@dataclass(frozen=True)
class Admitted:
    """A finished import. `first` are the first few of the new characters.

    `still_active` are the characters that its players were playing, and still are. `added` names
    the games that came with it, and `differing` those of which the server keeps another version.
    `kept` counts what came beside characters.
    """

    prepared: PreparedImport
    first: list[Character]
    statuses: dict[int, Status]
    still_active: list[Character]
    added: list[str]
    differing: list[str]
    kept: Tally


def terms(
    scene: Scene,
    size: int,
    owner: Player | None,
    game: GameName | None,
    options: str,
    hidden: bool,
) -> ImportTerms:
    """Gather an import's terms, and refuse all that can be refused before the file is fetched."""
    house_rules.require_unlocked(scene, "import characters")
    scene.require_running(scene.campaign_id)
    if hidden:
        require_may_hide(scene, "import", owner)
    if owner and owner.id != scene.actor.id:
        scene.require_referee(scene.campaign_id, "import for someone else")
    if size > MOST_BYTES:
        raise Refusal(f"A file takes at most 10 MiB, and this has {size:,} bytes. Split it.")
    referee = scene.referees(scene.campaign_id)
    names = (players.every(scene.ledger) if referee else {}) | {scene.actor.id: scene.actor.name}
    known: dict[str, list[Player]] = {}
    for player_id, name in names.items():
        known.setdefault(fold(name), []).append(Player(id=player_id, name=name))
    house = campaigns.house_rules(scene.ledger, scene.campaign_id)
    unsaid = house.rules.options if house and ABILITIES.key not in house.chosen else {}
    playing, own = characters.party(scene.ledger, scene.campaign_id), finding.own(scene)
    if game:
        options = with_options_of(game, options)
        # It refuses what Discord does not offer.
        RulesRequest(game.ruleset, None, read_options(game.ruleset, options))
    return ImportTerms(
        importer=scene.actor,
        referee=referee,
        owner=scene.actor if hidden else owner,
        hidden=hidden,
        known=known,
        followers=Counter(one.owner_id for one in playing if one.follower),
        campaign_id=scene.campaign_id,
        now=scene.now,
        defaults=Defaults(
            game.ruleset if game else None,
            options,
            house.rules if house else None,
            unsaid.get(ABILITIES.key, ""),
            bool(house and MODIFIERS.key in house.chosen),
            ServerGames(own, MOST_GAMES - len(own) if referee else None),
        ),
    )


def prepare_lightly(
    terms: ImportTerms, data: bytes, answer: str
) -> PreparedImport | Question | None:
    """As `prepare`, or None where a game's file would have to be checked."""
    defaults = replace(terms.defaults, games=replace(terms.defaults.games, may_check=False))
    with suppress(NeedsWorker):
        return prepare(replace(terms, defaults=defaults), data, answer)
    return None


def prepare(terms: ImportTerms, data: bytes, answer: str) -> PreparedImport | Question:
    """Read and check the whole file. Slow for a large one, and it needs no database.

    `answer` is the key of what the importer picked, if this gave a question before.
    """
    spellings: dict[str, str] = {}
    try:
        reading = read(data, terms.defaults, answer)
        if isinstance(reading, Question):
            return reading
        if reading.campaign and not terms.referee:
            if not (reading.arrivals or reading.bad_rows):
                raise Refusal(f"The file holds just a campaign's {_FOR_REFEREES}. Ask one.")
            reading.left_out.append(f"its campaign's {_FOR_REFEREES}")
        settled = [_settle(terms, arrival, spellings) for arrival in reading.arrivals]
    except Refusal as refusal:
        # It may quote the file, and JSON can spell what no message can carry.
        cause = showable(f"Nothing was imported. {refusal}").removesuffix(f" {refusal.advice}")
        raise Refusal(cause, refusal.excerpt, advice=refusal.advice) from None
    _link_replacements(settled, reading.arrivals)
    followers, crowded = _limit_followers(settled, terms.followers)
    rulesets = Counter(ruleset_of(one.character.sheet.rules).name for one in settled)
    hidden = sum(one.character.hidden for one in settled)
    named = {
        one.id
        for alike in terms.known.values()
        for one in alike
        if one.name != players.stand_in(one.id)
    }
    owners = dict.fromkeys(one.character.owner_id for one in settled)
    held = {one.id for one in terms.defaults.games.own}
    games = {
        rules.ruleset: reading.games.get(rules.ruleset, "") if rules.ruleset in held else rules.file
        for one in settled
        if (rules := one.character.sheet.rules).file
    }
    return PreparedImport(
        terms,
        histories.pack(settled),
        rulesets,
        hidden,
        reading.left_out,
        followers,
        bad_rows=reading.bad_rows,
        cautions=[*reading.cautions, *crowded],
        unmatched=any(one.unmatched_name for one in settled),
        strangers=[] if terms.owner else [one for one in owners if one and one not in named],
        continues="".join(one.continues for one in settled),
        goes_on=[one.character.name or UNNAMED for one in settled if one.continued_in],
        games=games,
        campaign=reading.campaign if terms.referee else CampaignData(),
    )


def reserve(scene: Scene, prepared: PreparedImport) -> tuple[list[PackedRows], PreparedImport]:
    """Begin a large import. Return the parts to store first, and what is then left to `admit`."""
    active = _active_before(scene, prepared.followers)
    if prepared.campaign:
        # For its refusal, which would otherwise come after every part.
        campaign_data.lacking(scene, prepared.campaign)
    parts, last = histories.reserve(scene.ledger, _placed(scene, prepared))
    return parts, replace(prepared, packed=last, active=active)


def admit(scene: Scene, prepared: PreparedImport) -> Admitted:
    """Insert the prepared characters, unless the campaign or its lock changed meanwhile."""
    terms = prepared.terms
    if terms.waiting_id:
        # The wait ends in this transaction, so a second press fails.
        _require_waiting(scene, terms.waiting_id)
    if (scene.campaign_id, scene.referees(scene.campaign_id)) != (terms.campaign_id, terms.referee):
        raise Refusal("The campaign here changed while the file was read. Import it again.")
    house_rules.require_unlocked(scene, "import characters")
    for player in filter(None, (*prepared.members, terms.owner, scene.actor)):
        scene.remember(player)
    if (held := prepared.active) is None:
        held = _active_before(scene, prepared.followers)
    # As their choice, so that no new one displaces them.
    for character in held:
        characters.make_active(scene.ledger, character)
    imports.forget_waiting(scene.ledger, scene.actor.id)
    added, differing = _admit_games(scene, prepared)
    kept = campaign_data.admit(scene, prepared.campaign) if prepared.campaign else Tally()
    ids = histories.unpack(scene.ledger, _placed(scene, prepared)) if prepared.packed.count else ()
    scene.ledger.changed_players.update((terms.campaign_id, one) for one in prepared.followers)
    first = [lookup.by_id(scene, one) for one in ids[:_SHOWN]]
    shown = statuses.of_each(scene.ledger, first)
    return Admitted(prepared, first, shown, held, added, differing, kept)


def _admit_games(scene: Scene, prepared: PreparedImport) -> tuple[list[str], list[str]]:
    """Add the games that the server lacks. Returns their names, and those of others that differ.

    In a large import this is the last transaction, before which nobody sees its characters.
    """
    added, differing = list[str](), list[str]()
    before = {one.id: one for one in prepared.terms.defaults.games.own}
    held = {one.id: one for one in finding.own(scene)} if prepared.games else {}
    for game_id, file in prepared.games.items():
        if game_id in held:
            differing += [held[game_id].name] * (file not in ("", held[game_id].file))
        elif game_id in before:
            name = before[game_id].name
            raise Refusal(f"{name} was removed while the file was read. Import it again.")
        else:
            added.append(own_games.add(scene, file)[0].name)
    return added, differing


def _placed(scene: Scene, prepared: PreparedImport) -> PackedRows:
    """The rows, and if they continue a log, whose. It must be the importer's to change still."""
    if not prepared.continues:
        return prepared.packed
    ledger, importer_id = scene.ledger, scene.actor.id
    found = imports.character_to_continue(
        ledger, scene.campaign_id, importer_id, prepared.continues
    )
    if found is None:
        raise Refusal(
            "Nothing was imported. This file continues a long log, and none that you imported "
            "into this campaign waits for it.",
            advice="Import the export's files in the order of their numbers, each once.",
        )
    return replace(prepared.packed, onto=changes.changeable(scene, found).id)


def _link_replacements(settled: list[History], arrivals: Sequence[Arrival]) -> None:
    """Give each replacement the place of the one that it replaces, if the file has that."""
    places = {one.number: n for n, one in enumerate(arrivals) if not settled[n].character.hidden}
    for place, (history, arrival) in enumerate(zip(settled, arrivals, strict=True)):
        if arrival.replaces is not None and (dead := places.get(arrival.replaces, place)) != place:
            settled[place] = replace(history, character=replace(history.character, replaces=dead))


def _limit_followers(
    settled: list[History], held: dict[int, int]
) -> tuple[dict[int, int], list[str]]:
    """Make followers past the limit ordinary characters. Returns the counts, and any caution.

    An export can pass the limit: it joins campaigns, and gives all erased players one id.
    """
    counts: dict[int, int] = {}
    surplus = 0
    for place, history in enumerate(settled):
        if history.continues:
            continue
        # Those of an unmatched name are not in play until a referee gives them to a member.
        if (one := history.character).npc or one.retired or history.unmatched_name:
            continue
        if counts.setdefault(one.owner_id, 0) + held.get(one.owner_id, 0) < party.FOLLOWER_LIMIT:
            counts[one.owner_id] += one.follower
        elif one.follower:
            settled[place] = replace(history, character=replace(one, follower=False))
            surplus += 1
    caution = (
        f"A player has at most {party.FOLLOWER_LIMIT} followers in play, so the last {surplus:,} "
        "came in as ordinary characters. A sheet's Manage changes that."
    )
    return counts, [caution] if surplus else []


def _active_before(scene: Scene, followers: dict[int, int]) -> list[Character]:
    """These players' active characters. Refuses if the new followers have lost their room."""
    held = []
    owners = {one.owner_id for one in party.members(scene.ledger, scene.campaign_id)}
    for owner_id in sorted(owners & followers.keys()):
        playing = party.of_player(scene, scene.campaign_id, owner_id)
        if sum(one.follower for one in playing) + followers[owner_id] > party.FOLLOWER_LIMIT:
            raise party.too_many_followers(f"Nothing was imported. {playing[0].owner_name}")
        held.append(playing[0])
    return held


def _settle(terms: ImportTerms, arrival: Arrival, spellings: dict[str, str]) -> History:
    """Settle whose a character is. `spellings` gathers the first of each unmatched name."""
    hidden = arrival.hidden or terms.hidden
    npc = arrival.npc or hidden
    with at(arrival.place):
        if npc and not terms.referee:
            raise Refusal("It is an NPC, and only a referee imports those. Remove it, or ask one.")
        owner = terms.owner or _owner(terms, arrival)
    holder = owner or terms.importer
    by_the_rules = arrival.dead and ruleset_of(arrival.sheet.rules).play.is_dead(arrival.sheet)
    character = Character(
        id=0,
        campaign_id=terms.campaign_id,
        owner_id=holder.id,
        owner_name=holder.name,
        rolled_by=terms.importer.id,
        roller_name=terms.importer.name,
        name=arrival.name,
        sheet=arrival.sheet,
        first_scores=arrival.first_scores,
        created_at=terms.now,
        origin=Origin.IMPORTED,
        npc=npc,
        hidden=hidden,
        retired=arrival.retired or (arrival.dead and not by_the_rules),
        dead=arrival.dead,
        follower=arrival.follower and not npc,
        edited=arrival.edited,
        notes=arrival.notes,
    )
    name = "" if owner or npc else arrival.player_name.removeprefix("@").strip()
    name = spellings.setdefault(fold(name), name)
    logged = arrival.events
    shown_npc = npc and not hidden and not arrival.continues
    if arrival.revealed_later or (shown_npc and all(one.kind != REVEAL for one in logged)):
        # Whatever the file tells of its past, as of scores before edits, is for referees.
        by = terms.importer
        shown = Event(actor_id=by.id, actor_name=by.name, kind=REVEAL, words=REVEALED, at=terms.now)
        logged = [*logged, shown]
    history = History(character, arrival.log, logged, arrival.chosen, arrival.traits, name)
    return replace(history, continues=arrival.continues, continued_in=arrival.continued_in)


def _owner(terms: ImportTerms, arrival: Arrival) -> Player | None:
    """The player whom the file means, or None where its name fits nobody, or several."""
    name, player_id = arrival.player_name, arrival.player_id
    if player_id is not None:
        nameless = player_id and name in ("", players.UNKNOWN)
        called = players.stand_in(player_id) if nameless else name or players.UNKNOWN
        found = [Player(id=player_id, name=called)]
    elif bare := fold(name.removeprefix("@")):
        found = terms.known.get(fold(name)) or terms.known.get(bare, [])
    else:
        found = [terms.importer]
    if [player.id for player in found] == [terms.importer.id]:
        return terms.importer
    if not terms.referee:
        raise Refusal(
            f"It belongs to {quote(name) if name else 'another player'}, and only a referee "
            "imports for others. To take the file's characters as your own, set player to yourself."
        )
    return found[0] if len(found) == 1 else None


def hold(scene: Scene, terms: ImportTerms) -> int:
    """Keep an import that waits for an answer, in place of any earlier one. Returns its id."""
    for player in filter(None, (scene.actor, terms.owner)):
        scene.remember(player)
    ruleset = terms.defaults.ruleset
    waiting = WaitingImport(
        id=scene.ledger.next_id("waiting_imports"),
        player_id=scene.actor.id,
        campaign_id=terms.campaign_id,
        owner_id=terms.owner.id if terms.owner else None,
        ruleset=ruleset.id if ruleset else None,
        options=terms.defaults.options,
        hidden=terms.hidden,
    )
    imports.save_waiting(scene.ledger, waiting)
    return waiting.id


def waiting_terms(scene: Scene, waiting_id: int, size: int) -> ImportTerms:
    """The terms of a waiting import. Every right is checked anew."""
    waiting, owner = _require_waiting(scene, waiting_id), None
    if waiting.owner_id and not waiting.hidden:
        owner = Player(id=waiting.owner_id, name=players.name_of(scene.ledger, waiting.owner_id))
    game = by_id_or_name(waiting.ruleset, finding.own(scene)) if waiting.ruleset else None
    checked = terms(scene, size, owner, game, waiting.options, waiting.hidden)
    return replace(checked, waiting_id=waiting_id)


def _require_waiting(scene: Scene, waiting_id: int) -> WaitingImport:
    waiting = imports.waiting_of(scene.ledger, scene.actor.id)
    if not waiting or (waiting.id, waiting.campaign_id) != (waiting_id, scene.campaign_id):
        raise Refusal(
            "That file was imported already, or a later import or a change of campaign set it "
            "aside. Nothing was added.",
            advice="See /character list, or attach it to /character import again.",
        )
    return waiting
