"""A ruleset's options, saved in a campaign under a name."""

import json
from dataclasses import dataclass

from dice.character.sheet import Options
from dice.wording import fold
from storage.engine.ledger import Ledger, to_json

_OF_RULESET = "WHERE guild_id = :guild AND campaign_id = :campaign AND ruleset = :ruleset"


@dataclass(frozen=True)
class Preset:
    name: str
    options: Options


def of_campaign(ledger: Ledger, campaign_id: int, ruleset: str) -> list[Preset]:
    rows = ledger.execute(
        f"SELECT name, options FROM presets {_OF_RULESET} ORDER BY name_key",
        campaign=campaign_id,
        ruleset=ruleset,
    )
    return [Preset(name, json.loads(options)) for name, options in rows]


def save(ledger: Ledger, campaign_id: int, ruleset: str, preset: Preset) -> None:
    ledger.execute(
        "INSERT INTO presets VALUES (:guild, :campaign, :ruleset, :key, :name, :options) "
        "ON CONFLICT (guild_id, campaign_id, ruleset, name_key) "
        "DO UPDATE SET name = :name, options = :options",
        campaign=campaign_id,
        ruleset=ruleset,
        key=fold(preset.name),
        name=preset.name,
        options=to_json(preset.options),
    )


def remove(ledger: Ledger, campaign_id: int, ruleset: str, preset: Preset) -> None:
    ledger.execute(
        f"DELETE FROM presets {_OF_RULESET} AND name_key = :key",
        campaign=campaign_id,
        ruleset=ruleset,
        key=fold(preset.name),
    )
