"""Which rules a roll uses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.game.scene import Scene
from dice.ruleset import Ruleset
from dice.sheet import Rules


@dataclass(frozen=True)
class Wish:
    """The rules as asked for in a command: only what was typed."""

    ruleset: Ruleset
    method: str | None = None
    options: Mapping[str, str] = field(default_factory=dict)


def rules_for(scene: Scene, wish: Wish) -> Rules:
    return wish.ruleset.rules(wish.method, wish.options)
