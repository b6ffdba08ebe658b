"""Reading a character's omen."""

from bot.game.characters import changes
from bot.game.scene import Scene
from dice.creation.throws import Dice
from dice.creation.tray import DiceTray


def read_omen(scene: Scene, character_id: int) -> changes.Changed:
    character = changes.changeable(scene, character_id)
    tray = DiceTray(scene.dice)
    words = "A good omen." if tray.roll(Dice(1, 6), "Omen").total > 3 else "A bad omen."
    return changes.commit(scene, character, "omen", words, tray.log)
