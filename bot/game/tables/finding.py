"""Finding a campaign's tables and named changes. A secret does not exist for its players."""

from dataclasses import dataclass

from bot.game.fingerprints import fingerprint
from bot.game.games.finding import played_here
from bot.game.scene import Scene
from dice.character.name_lookup import nearest
from dice.character.traits import trait_key
from dice.errors import Refusal
from dice.games.campaign_checking import as_gains, sample_of
from dice.games.campaign_content import NO_CONTENT, Kind, Saved, read_saved_name
from dice.games.tables import RandomTable
from dice.ruleset import Ruleset
from dice.rulesets import ANY_GAME
from dice.wording import fold, listed, quote
from storage.records import campaign_content
from storage.records.campaign_content import Listed

KEEPING = "keep tables and named changes"

_MOST_GAINS = 12


@dataclass(frozen=True)
class Listing:
    campaign_id: int
    entries: list[Listed]
    referees: bool


@dataclass(frozen=True)
class Found:
    """A name in a campaign that plays `game`, and what is `saved` under it, if anything."""

    campaign_id: int
    kind: Kind
    name: str
    saved: Saved | None
    referees: bool
    game: Ruleset
    change_names: list[str]

    @property
    def stamp(self) -> int:
        """A number that differs once what is saved does."""
        return fingerprint(repr(self.saved and self.saved.value))

    @property
    def with_gains(self) -> RandomTable | None:
        """The table with each row giving what it names, where it could be a career's."""
        table = self.saved and self.saved.value
        if not isinstance(table, RandomTable) or len(table.rows.rows) > _MOST_GAINS:
            return None
        has_bonus = any(
            row.text[:1] == "+" or row.text[-2:-1] == "+" for *_, row in table.rows.rows
        )
        may = has_bonus or self.game is ANY_GAME or self.game.formats.hyphen_gives_level
        return as_gains(sample_of(self.game, NO_CONTENT), table) if may else None


def listing(scene: Scene, campaign_id: int | None = None) -> Listing:
    campaign_id = scene.campaign_id if campaign_id is None else campaign_id
    referees = scene.referees(campaign_id)
    every = campaign_content.listing(scene.ledger, campaign_id)
    return Listing(campaign_id, [one for one in every if one.open or referees], referees)


def named(scene: Scene, typed: str) -> Found:
    """For a referee, the table to add or edit. For a player, an open one to read."""
    if scene.referees(scene.campaign_id):
        return to_edit(scene, typed)
    return to_show(scene, scene.campaign_id, Kind.TABLE, typed)


def to_show(scene: Scene, campaign_id: int, kind: Kind, typed: str) -> Found:
    names = scene.content(campaign_id).names(kind)
    if name := names.get(trait_key(typed)):
        return _found(scene, campaign_id, kind, name)
    near = nearest(typed, names.values())
    raise Refusal(
        f"There is no {kind.noun} {quote(typed)} for you here."
        + f" Did you mean {listed(near, 'or')}?" * bool(near),
        advice="/table lists them, and only a referee adds one.",
    )


def to_edit(
    scene: Scene, typed: str, campaign_id: int | None = None, kind: Kind = Kind.TABLE
) -> Found:
    campaign_id = scene.campaign_id if campaign_id is None else campaign_id
    scene.require_referee(campaign_id, KEEPING)
    found = _found(scene, campaign_id, kind, read_saved_name(typed))
    sample = sample_of(found.game, NO_CONTENT)
    is_taken = sample.stored(found.name) or sample.figure_named(found.name)
    is_taken = is_taken or sample.content.named(sample.content.rolls, found.name)
    if is_taken and kind is Kind.TABLE and not found.saved:
        raise Refusal(
            f"A character's own {found.name} would be rolled in its place. Choose another name, "
            f"like {quote(f'{found.name} table')}."
        )
    return found


def _found(scene: Scene, campaign_id: int, kind: Kind, name: str) -> Found:
    saved = campaign_content.get(scene.ledger, campaign_id, kind, name)
    game = played_here(scene, campaign_id) or ANY_GAME
    referees = scene.referees(campaign_id)
    changes = list(scene.content(campaign_id).names(Kind.CHANGE).values())
    return Found(campaign_id, kind, saved.name if saved else name, saved, referees, game, changes)


def suggested(scene: Scene, typed: str) -> list[str]:
    """The tables that hold what was typed. A referee gets that first, and those that steps lack."""
    names = [*scene.content(scene.campaign_id).names(Kind.TABLE).values()]
    if scene.referees(scene.campaign_id):
        names = [typed.strip(), *(played_here(scene) or ANY_GAME).step_tables, *names]
    return [one for one in dict.fromkeys(names) if one and fold(typed) in fold(one)]
