"""Taking in a form of the panel, whose setting someone else may have changed while it was open.

`seen` is the fingerprint with which the form opened. None takes the setting as it is.
"""

from collections.abc import Mapping

from bot.descriptions import rules_line
from bot.game.campaigns import attempts, lifecycle, panel
from bot.game.fingerprints import fingerprint
from bot.game.scene import Scene
from dice.character.sheet import Rules
from dice.errors import Refusal
from dice.ruleset import Ruleset
from storage.records import campaigns
from storage.records.campaigns import Campaign, HouseRules

_AGAIN = "To replace that, open the form again."


def rules_fingerprint(house: HouseRules | None) -> int:
    """A fingerprint of all the rules, since a new method drops options that no form showed."""
    if house is None:
        return fingerprint(None)
    rules = house.rules
    options = sorted(rules.options.items())
    return fingerprint(repr((rules.ruleset, rules.method, options, sorted(house.chosen))))


def limit_fingerprint(campaign: Campaign) -> int:
    return fingerprint(str(campaign.attempt_limit))


def amend_rules(
    scene: Scene, ruleset: Ruleset, method: str | None, fields: Mapping[str, str], seen: int | None
) -> Rules | None:
    """Adopt a form's rules, unless they changed meanwhile, and return those that were in force."""
    scene.require_referee(scene.campaign_id, "set the house rules")
    house = campaigns.house_rules(scene.ledger, scene.campaign_id)
    if seen not in (None, rules_fingerprint(house)):
        now = f"They are now {rules_line(house.rules)}." if house else "There are now none."
        raise Refusal(
            f"The house rules changed while the form was open, so yours were not stored. {now}",
            advice=_AGAIN,
        )
    return panel.amend_rules(scene, ruleset, method, fields)


def set_limit(scene: Scene, limit: int | None, seen: int | None) -> None:
    scene.require_referee(scene.campaign_id, "limit attempts")
    campaign = campaigns.get(scene.ledger, scene.campaign_id)
    if seen not in (None, limit_fingerprint(campaign)):
        now = "lifted" if campaign.attempt_limit is None else f"set to {campaign.attempt_limit}"
        raise Refusal(
            f"The limit was {now} while the form was open, so yours was not stored.", advice=_AGAIN
        )
    attempts.set_limit(scene, limit)


def rename(
    scene: Scene, campaign_id: int, typed: str, seen: int | None
) -> tuple[Campaign, Campaign]:
    name = panel.of_campaign(scene, campaign_id).campaign.name
    if seen not in (None, fingerprint(name)):
        raise Refusal(
            f"The campaign was named “{name}” while the form was open, so yours was not stored.",
            advice=_AGAIN,
        )
    return lifecycle.rename(scene, name, typed)
