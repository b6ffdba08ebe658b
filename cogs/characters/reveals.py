"""What players will be able to read of NPCs, shown to the referee before they are revealed."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from bot.descriptions import made_by_rules
from bot.game.characters.sheets import SheetState
from bot.interactions.text import paginate, plain
from dice.character.traits import shown

# What is left of a message beside the names of a hundred NPCs.
_PAGE = 1100


def readable_pages(npcs: Sequence[SheetState], wanted: int) -> list[str]:
    """The NPCs' rules, traits and notes, in pages, at least as far as the one after `wanted`.

    What all of them share is told once.
    """
    each = [(state.character.numbered, _readable(state)) for state in npcs]
    holders = Counter(line for _, lines in each for line in lines)
    shared = [line for line, count in holders.items() if count == len(npcs)]
    own = ((name, [one for one in lines if holders[one] < len(npcs)]) for name, lines in each)
    told, room = [], (wanted + 2) * _PAGE
    for name, lines in chain([("Each of them", shared)], own):
        if lines:
            told += [f"**{plain(name)}**", *map(plain, lines)]
        if (room := room - sum(map(len, lines))) < 0:
            break
    return paginate(told, _PAGE)


def _readable(state: SheetState) -> list[str]:
    notes = state.character.notes
    traits = (f"{trait.name}: {shown(trait.value)}" for trait in state.traits)
    return [made_by_rules(state.character), *traits, *[f"Notes: {notes}"] * bool(notes)]
