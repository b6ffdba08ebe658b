"""Reading a character's omen."""

from bot.game.characters import changes
from bot.game.scene import Scene
from dice.creation.throws import Dice
from dice.creation.tray import Table


def read_omen(scene: Scene, character_id: int) -> changes.Changed:
    character = changes.changeable(scene, character_id)
    table = Table(scene.dice)
    words = "A good omen." if table.roll(Dice(1, 6), "Omen").total > 3 else "A bad omen."
    return changes.commit(scene, character, "omen", words, table.log)
