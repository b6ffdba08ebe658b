"""What the referee's panel shows, and how its buttons reach the commands' own use cases."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Concatenate, ParamSpec, TypeVar

from bot.game.campaigns import house_rules, lifecycle, presets, referees
from bot.game.campaigns.house_rules import RulesRequest
from bot.game.campaigns.lifecycle import Overview
from bot.game.scene import Player, Scene
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.ruleset import Ruleset
from storage.records import campaigns, notices, players
from storage.records.campaigns import Campaign, HouseRules
from storage.records.notices import NoticeSettings

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Panel:
    """A campaign as one of its referees sees it.

    `here` says that this channel is the campaign's, and `others` are the rest that they referee.
    """

    overview: Overview
    notices: NoticeSettings
    named: list[Player]
    others: list[Campaign]
    here: bool
    manages_server: bool
    viewer_id: int

    @property
    def campaign(self) -> Campaign:
        return self.overview.campaign


def show(scene: Scene, name: str | None) -> Panel | Overview:
    """The panel for a referee of the campaign, and the overview for anyone else."""
    overview = lifecycle.overview(scene, name)
    return _panel(scene, overview) if scene.referees(overview.campaign.id) else overview


def of_campaign(scene: Scene, campaign_id: int) -> Panel:
    scene.require_referee(campaign_id, "use its panel")
    return _panel(scene, lifecycle.overview(scene, _name_of(scene, campaign_id)))


def here(
    scene: Scene,
    campaign_id: int,
    use: Callable[Concatenate[Scene, P], T],
    /,
    *a: P.args,
    **k: P.kwargs,
) -> T:
    """Run a use case of the campaign here, unless the panel was drawn for another."""
    if scene.campaign_id != campaign_id:
        raise Refusal(
            "This channel now belongs to another campaign, so nothing was changed.",
            advice="Use /campaign show again.",
        )
    return use(scene, *a, **k)


def by_name(
    scene: Scene,
    campaign_id: int,
    use: Callable[Concatenate[Scene, str, P], T],
    /,
    *a: P.args,
    **k: P.kwargs,
) -> T:
    """Run a use case that takes a campaign's name, whatever it is called by now."""
    return use(scene, _name_of(scene, campaign_id), *a, **k)


def remove_referee(scene: Scene, member_id: int) -> None:
    referees.remove(scene, Player(id=member_id, name=players.name_of(scene.ledger, member_id)))


def remove_channel(scene: Scene, campaign_id: int, channel_id: int) -> lifecycle.Move:
    """Take a channel from this campaign alone: Discord's menu offers every channel."""
    move = lifecycle.remove_channel(scene, channel_id)
    if move.before.id != campaign_id:
        raise Refusal(f"That channel belongs to “{move.before.name}”. Pick one of this campaign's.")
    return move


def chosen_options(house: HouseRules | None, ruleset: Ruleset) -> dict[str, str]:
    """The options of a ruleset that the referee gave, as against its defaults."""
    if house is None or house.rules.ruleset != ruleset.id:
        return {}
    return {key: value for key, value in house.rules.options.items() if key in house.chosen}


def amend_rules(
    scene: Scene, ruleset: Ruleset, method: str | None, fields: Mapping[str, str]
) -> Rules | None:
    """Adopt a form's method and options, and return the rules that were in force.

    A blank field is the default. An option that the form lacked stays, if it suits the method.
    """
    scene.require_referee(scene.campaign_id, "set the house rules")
    house = campaigns.house_rules(scene.ledger, scene.campaign_id)
    current = house.rules.method if house and house.rules.ruleset == ruleset.id else None
    shown = current or ruleset.methods[0].id
    method = method or shown
    suited = {option.key for option in ruleset.options if option.applies_to(method)}
    before = {key: value for key, value in chosen_options(house, ruleset).items() if key in suited}
    changed = {key: value for key, value in fields.items() if value != before.get(key, "")}
    recipe = RulesRequest(ruleset, None, {key: value for key, value in changed.items() if value})
    if recipe.names_recipe:
        # A recipe is whole, and the form sends a method whether or not one was picked.
        return house_rules.adopt(
            scene, replace(recipe, method=None if method == shown else method), None
        )
    kind = ruleset.presets
    if kind and kind.key in changed and kind.key in before:
        # A preset's options go with its name.
        before = {key: value for key, value in before.items() if key not in kind.options}
    typed = {key: value for key, value in (before | changed).items() if value}
    request = RulesRequest(ruleset, method, typed)
    if kind and kind.key in typed and changed.keys() & {kind.key, *kind.options}:
        request = presets.spelled_out(scene, request)
    return house_rules.adopt(scene, request, None)


def _name_of(scene: Scene, campaign_id: int) -> str:
    for campaign in campaigns.every(scene.ledger):
        if campaign.id == campaign_id:
            return campaign.name
    raise Refusal("This server has no such campaign.", advice="/campaign list shows them all.")


def _panel(scene: Scene, overview: Overview) -> Panel:
    ledger, campaign_id = scene.ledger, overview.campaign.id
    named = campaigns.named_referees(ledger, campaign_id)
    every = lifecycle.suggest(scene, "")
    return Panel(
        overview,
        notices.settings_of(ledger, campaign_id),
        [Player(id=one, name=players.name_of(ledger, one)) for one in named],
        [one for one in every if one.id != campaign_id and scene.referees(one.id)],
        here=campaign_id == scene.campaign_id,
        manages_server=scene.actor.manages_server,
        viewer_id=scene.actor.id,
    )
