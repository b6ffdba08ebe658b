"""The private cards about a fight's order: ways to start, changing it, and sheets to roll from."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.game.characters.sheets import SheetState
from bot.game.fights.starting import Way
from bot.game.fights.state import FightView
from bot.interactions.cards import Card, button, in_rows, menu
from bot.interactions.controls import Row
from bot.interactions.routes import custom_id
from bot.interactions.text import MENU_LIMIT, plain
from cogs.character.sheets import roll_menu
from cogs.fight.cards import fight_card, fight_embed, names_in, page_buttons, wait_row, way_in_words
from cogs.set.remedies import brief_name
from dice.fights.order import NPCS, PLAYERS
from storage.records.characters import Character

MENUS = 4
"""The most menus that leave a message one more row."""

_WAYS = {
    Way.EACH: "Each rolls",
    Way.SIDES: "Sides roll",
    Way.PLAYERS_FIRST: "Players first",
    Way.NPCS_FIRST: "NPCs first",
}


def ways_card(view: FightView) -> Card:
    each, sides = way_in_words(view, Way.EACH), way_in_words(view, Way.SIDES)
    text = f"**Who goes first?** Either {each}; or {sides}; or you say, with no roll."
    starts = [
        button(label, custom_id("fight-start", view.campaign_id, way), ButtonStyle.primary)
        for way, label in _WAYS.items()
    ]
    return Card(text, rows=[*in_rows(starts, 2), _back(view)], private=True)


def order_page(view: FightView) -> Card:
    if not (fight := view.fight):
        return fight_card(view)
    names = names_in(view)
    movers = [(names[one.character.id], str(one.character.id)) for one in view.shown]
    reroll = custom_id("fight-reroll", fight.board_id, int(not fight.reroll))
    rows = [
        [menu("Move someone", custom_id("fight-move", view.campaign_id), movers)] if movers else [],
        wait_row(view),
        [
            button("Keep this order" if fight.reroll else "Roll each round", reroll),
            button("Post again", custom_id("repost", fight.board_id)),
        ],
        [
            button("Nudge", custom_id("fight-nudge", fight.board_id)),
            *_back(view),
            *page_buttons("fight-order", view),
        ],
    ]
    return Card(embeds=[fight_embed(view)], rows=rows, private=True)


def moving_card(view: FightView, character_id: int) -> Card:
    names = names_in(view)
    if not (fight := view.fight) or character_id not in names:
        return fight_card(view)

    def moving(to: int | str) -> str:
        return custom_id("fight-moved", fight.board_id, character_id, to)

    sides = {one.character_id: one.side for one in fight.places}
    rows: list[Row]
    if own := sides[character_id]:
        others = [one for one in dict.fromkeys((PLAYERS, NPCS, *sides.values())) if one != own]
        joining = [button(f"Join: {side}", moving(side)) for side in others]
        rows = [joining, [button("Their side goes first", moving("first")), *_back(view)]]
    else:
        before = [
            (f"Before {name}", str(one)) for one, name in names.items() if one != character_id
        ]
        parts = [before[at : at + MENU_LIMIT] for at in range(0, len(before), MENU_LIMIT)]
        rows = [
            [menu(f"{part[0][0]}, or later" if parts[1:] else "Before…", moving(at), part)]
            for at, part in enumerate(parts[:MENUS])
        ]
        rows.append([button("Last", moving("last")), *_back(view)])
    return Card(f"Where does **{plain(names[character_id])}** go?", rows=rows, private=True)


def sheets_card(own: Sequence[Character], first: Sequence[SheetState]) -> Card:
    """The rolls of the `first` of one person's characters, and a way to each one's sheet."""
    rows = [roll_menu(one, placeholder=f"{brief_name(one.character)} rolls…") for one in first]
    options = [(one.numbered, str(one.id)) for one in own[:MENU_LIMIT]]
    rows.append([menu("Open a sheet", custom_id("open"), options)])
    return Card("Who rolls?", rows=rows, private=True)


def _back(view: FightView) -> Row:
    return [button("Back", custom_id("fight-page", view.campaign_id, view.number))]
