"""An action in play that a ruleset offers on a button."""

from collections.abc import Callable
from dataclasses import dataclass

from dice.character.sheet import Change, Sheet
from dice.creation.tray import DiceTray


@dataclass(frozen=True)
class ButtonAction:
    """A button's label and rule. `id` goes in posted buttons, so it never changes."""

    id: str
    label: str
    kind: str
    """What the log calls it."""
    apply: Callable[[DiceTray, Sheet], Change]
    suits: Callable[[Sheet], bool]
    """Whether a character is in a state that it is for."""
    is_due: Callable[[Sheet], bool] = lambda sheet: True
    """Whether a character that it suits need wait no longer for it."""
