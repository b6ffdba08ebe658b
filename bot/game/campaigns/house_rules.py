"""Which rules a roll uses: what was typed, over the campaign's house rules."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from bot.descriptions import rules_line
from bot.game.campaigns import attempts
from bot.game.scene import Scene
from dice.character.sheet import Options, Rules
from dice.errors import Refusal
from dice.ruleset import Ruleset
from dice.rulesets import ruleset_of
from dice.wording import listed
from storage.records import campaigns
from storage.records.campaigns import HouseRules


@dataclass(frozen=True)
class RulesRequest:
    """The rules as asked for: only what was typed, and the preset that it named."""

    ruleset: Ruleset
    method: str | None = None
    typed: Mapping[str, str] = field(default_factory=dict)
    preset: Mapping[str, str] = field(default_factory=dict)
    """The preset's name and options. A lock may grant these, where it would not if typed."""
    template: str | None = None
    """The named change from which NPCs are to be made."""
    wants_scores: bool = False
    """Whether a method or options were given beside that, and do not just follow from a name."""

    @property
    def options(self) -> Mapping[str, str]:
        return {**self.typed, **self.preset}

    def __post_init__(self) -> None:
        if any(one.terminal_only and one.key in self.typed for one in self.ruleset.options):
            raise Refusal(
                "Each recipe is now a game, or one of its methods.",
                advice="Give its name as the game in /game roll, or as the ruleset elsewhere.",
            )


def rules_for(
    scene: Scene, request: RulesRequest, *, binding: bool, customary: bool = True
) -> Rules:
    """The rules for a roll that is about to start, or the reason why it may not.

    Without `binding`, as for a referee's board or NPC, even locked rules are only defaults,
    and the limit on attempts does not apply. Scores that are not rolled here come from no
    method, and so take none of its `customary` options.
    """
    campaign = scene.require_running(scene.campaign_id)
    house = campaigns.house_rules(scene.ledger, scene.campaign_id)
    if house and house.locked and binding:
        rules = _as_locked(house, request)
    elif house and house.rules.ruleset == request.ruleset.id:
        rules = _over(house, request)
    elif customary:
        rules = as_customary(request)
    else:
        rules = request.ruleset.rules(request.method, request.options)
    if binding and campaign.attempt_limit is not None:
        attempts.require_one_left(scene, rules.ruleset)
    return rules


def left_open(house: HouseRules) -> list[str]:
    """The options that stay the player's to give when these rules are locked."""
    named = house.chosen | house.rules.options.keys()
    ruleset = ruleset_of(house.rules)
    kind = ruleset.presets
    preset = kind.key if kind and kind.options[0] not in named else None
    return [
        option.key
        for option in ruleset.options
        if option.key not in named and (option.players_own or option.key == preset)
    ]


def require_unlocked(scene: Scene, deed: str) -> None:
    """Refuse a player under a lock or a limit, which scores from outside would get round."""
    if scene.referees(scene.campaign_id):
        return
    campaign = scene.require_running(scene.campaign_id)
    house = campaigns.house_rules(scene.ledger, scene.campaign_id)
    if house and house.locked:
        reason = f"The house rules here are locked to {rules_line(house.rules)}"
    elif campaign.attempt_limit is not None:
        reason = "Attempts are limited here"
    else:
        return
    raise Refusal(f"{reason}, so only a referee can {deed}. Ask one to do it for you.")


def _as_locked(house: HouseRules, request: RulesRequest) -> Rules:
    rules, free = house.rules, left_open(house)
    if request.ruleset.id == rules.ruleset:
        granted, asked = dict(rules.options), request.options
        if request.preset and (kind := request.ruleset.presets) and kind.key in free:
            for key in set(kind.options) - house.chosen:
                granted.pop(key, None)
            granted, asked = {**request.preset, **granted}, request.typed
        granted |= {key: value for key, value in request.typed.items() if key in free}
        # Read again, so that an option added by a later release has its default on both sides.
        allowed = request.ruleset.rules(rules.method, granted)
        # Advice on mending a request would mislead where no other is granted.
        with suppress(Refusal):
            method, options = request.method or allowed.method, {**allowed.options, **asked}
            if request.ruleset.rules(method, options) == allowed:
                return allowed
    raise Refusal(
        f"The house rules here are locked to {rules_line(rules)}.",
        advice=f"Use /{ruleset_of(rules).command} roll with no option but a "
        f"{listed(['name', *free], 'or')}, or ask the referee.",
    )


def as_customary(request: RulesRequest) -> Rules:
    """The rules as typed, with every customary option of the method that can go with them."""
    rules = request.ruleset.rules(request.method, request.options)
    customary = request.ruleset.method(rules).customary
    if not customary:
        return rules
    return _filled_in(request, rules.method, customary)


def _over(house: HouseRules, request: RulesRequest) -> Rules:
    """The rules as typed, with every option of the house that can go with them."""
    ruleset = request.ruleset
    method = ruleset.method_id(request.method or house.rules.method)
    inherited = ruleset.inherited(house.rules, method, request.options)
    supplied = {
        option.key: inherited[option.key]
        for option in ruleset.options
        if option.key in inherited
        # A default that followed from another option is worked out afresh.
        and (option.default is not None or option.key in house.chosen)
    }
    kind = ruleset.presets
    if kind and kind.key in supplied and kind.options[0] in request.options:
        # A preset stands or falls whole: its name on other dice would be a false record.
        whole = (kind.key, *kind.options)
        supplied = {key: value for key, value in supplied.items() if key not in whole}
    return _filled_in(request, method, supplied)


def _filled_in(request: RulesRequest, method: str, supplied: Options) -> Rules:
    """The rules as typed, over those of the `supplied` options that do not clash."""
    ruleset = request.ruleset
    with suppress(Refusal):
        return ruleset.rules(method, {**supplied, **request.options})
    options = request.options
    for key, value in supplied.items():
        with suppress(Refusal):
            ruleset.rules(method, wider := {key: value, **options})
            options = wider
    return ruleset.rules(method, options)
