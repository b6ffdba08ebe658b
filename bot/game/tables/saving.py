"""Saving, opening and removing a campaign's tables and named changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from bot.game.scene import Scene
from bot.game.set import questions
from bot.game.tables.finding import KEEPING, Found, to_edit
from dice import notation
from dice.character.changes import split
from dice.character.pasted.stat_lines import stat_line_changes
from dice.character.setting.applying import Meant
from dice.character.setting.named_changes import NO_NAME, written_out
from dice.character.traits import trait_key
from dice.errors import OverLimit, Refusal
from dice.games.campaign_checking import doubts_in, sample_of
from dice.games.campaign_content import CAMPAIGN_SIZE, LINE_LIMIT, MOST_OF_A_KIND, Kind, Saved
from dice.games.drawing import inset_roll
from dice.games.tables import INSET, MOST_ROWS, RandomTable
from dice.games.templates import Template
from dice.rulesets import ANY_GAME
from dice.user_text import read_line
from dice.wording import listed, quote
from storage.records import campaign_content
from storage.records.characters import campaign_of_sheet, party_sheet_id


@dataclass(frozen=True)
class Stored:
    """What was just saved, what the referee should know of it, and what it `replaced` unseen."""

    found: Found
    notes: Sequence[str] = ()
    replaced: str = ""
    is_monster: bool = False


def store(scene: Scene, campaign_id: int, *each: Saved) -> None:
    """Store each in place of any of its name, within the campaign's limits."""
    require_room(scene, campaign_id, *each)
    for one in each:
        campaign_content.save(scene.ledger, campaign_id, one)


def require_room(scene: Scene, campaign_id: int, *each: Saved) -> None:
    scene.require_referee(campaign_id, KEEPING)
    held = campaign_content.listing(scene.ledger, campaign_id)
    sizes = {(one.kind, one.name_key): one.size for one in held}
    sizes |= {(one.kind, trait_key(one.name)): one.size for one in each}
    for one in each:
        one.require_small()
        if sum(kind is one.kind for kind, _ in sizes) > MOST_OF_A_KIND:
            raise OverLimit(
                f"A campaign keeps at most {MOST_OF_A_KIND} {one.kind.noun}s.",
                advice="Remove some, in /table.",
            )
    if sum(sizes.values()) > CAMPAIGN_SIZE:
        raise OverLimit(
            f"A campaign's tables and named changes hold at most {CAMPAIGN_SIZE:,} characters.",
            advice="Remove some, in /table.",
        )


def save_table(scene: Scene, campaign_id: int, table: RandomTable, seen: int) -> Stored:
    """Save a table that has been checked. `seen` is the stamp of what it is to replace."""
    found = _save(scene, to_edit(scene, table.name, campaign_id), table, seen)
    return Stored(found, list(_notes_on(scene, found, table)))


def save_line(
    scene: Scene, name: str, typed: str, campaign_id: int | None = None, seen: int | None = None
) -> Stored:
    """Save a list of changes, or a stat line, in a spelling that has one meaning."""
    found = to_edit(scene, name, campaign_id, Kind.CHANGE)
    if NO_NAME.search(found.name):
        raise Refusal(f"{quote(found.name)} would be read as a change. Leave out its hyphen.")
    read_line(typed, "A named change", LINE_LIMIT)
    entries, unread = stat_line_changes(typed, found.game) or (
        [item.text for item in split(typed, any_length=True)],
        [],
    )
    sample = sample_of(found.game, scene.content(found.campaign_id))
    if doubts := doubts_in(sample, entries):
        asked = questions.about_doubts(
            entries, doubts, Meant.SAVE, [party_sheet_id(found.campaign_id)]
        )
        asked.answers = [replace(one, typed=f"{found.name}\n{one.typed}") for one in asked.answers]
        raise asked
    line = read_line(", ".join(entries), "A named change", LINE_LIMIT)
    template = Template(found.name, written_out(sample.content, line, sample.campaign))
    notes = [f"Not read: {'; '.join(unread)}"] * bool(unread)
    is_monster = template.gives_hit_points(ANY_GAME, template.monster_rules(ANY_GAME))
    old = str(found.saved.value) if found.saved and seen is None else line
    return Stored(_save(scene, found, line, seen), notes, old * (old != line), is_monster)


def answer(scene: Scene, waiting_id: int, number: int) -> Stored:
    """Save the line that waited, as the button with this number reads it."""
    (sheet_id,), typed = questions.take(scene, waiting_id, number)
    name, _, line = typed.partition("\n")
    return save_line(scene, name, line, campaign_of_sheet(sheet_id))


def make_gains(scene: Scene, campaign_id: int, name: str) -> Found:
    found = to_edit(scene, name, campaign_id)
    if not (table := found.with_gains):
        raise Refusal(f"{found.name} has changed since.", advice="Show it again, in /table.")
    return _save(scene, found, table, found.stamp)


def set_open(scene: Scene, campaign_id: int, kind: Kind, name: str, is_open: bool) -> Found:
    found = to_edit(scene, name, campaign_id, kind)
    campaign_content.set_open(scene.ledger, campaign_id, kind, name, is_open)
    return replace(found, saved=replace(_still_saved(found), open=is_open))


def remove(scene: Scene, campaign_id: int, kind: Kind, name: str, seen: int) -> None:
    _still_saved(found := to_edit(scene, name, campaign_id, kind))
    _require_unchanged(found, seen)
    campaign_content.remove(scene.ledger, campaign_id, kind, name)


def _still_saved(found: Found) -> Saved:
    if found.saved is None:
        raise Refusal(f"{found.name} has been removed.", advice="/table lists the others.")
    return found.saved


def _require_unchanged(found: Found, seen: int | None) -> None:
    if seen not in (None, found.stamp):
        raise Refusal(
            f"{found.name} was changed in the meantime, and stays so.",
            advice="Look it over in /table, and try again.",
        )


def _save(scene: Scene, found: Found, value: RandomTable | str, seen: int | None) -> Found:
    _require_unchanged(found, seen)
    saved = Saved(found.name, value, bool(found.saved and found.saved.open))
    store(scene, found.campaign_id, saved)
    return replace(found, saved=saved)


def _notes_on(scene: Scene, found: Found, table: RandomTable) -> Iterator[str]:
    """What may be meant, but would come as a surprise in play."""
    rows = table.rows.rows
    sample = sample_of(found.game, scene.content(found.campaign_id))
    every = dict.fromkeys(one for *_, row in rows for one in INSET.findall(row.text))
    # Other servers' writes may be waiting.
    insets = islice(every, MOST_ROWS)
    if lacking := [*islice((one for one in insets if not inset_roll(sample, one)[1]), 5)]:
        yield f"There is no table {listed(map(quote, lacking), 'or')} yet, to roll on in a row."
    if notation.needs_no_character(table.roll):
        dice = notation.parse_formula(table.roll, settled=True)
        if dice.greatest is not None and rows[-1][0] > dice.greatest:
            yield f"{table.roll} reaches the last row only with a bonus, as in {table.name}+1."
