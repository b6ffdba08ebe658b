"""The referee's private view of a fight, and the choosing of who is in it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import discord
from discord import ButtonStyle

from bot.game.characters.fighters import Fighter
from bot.game.fights import initiative, state, turns
from bot.game.fights.roster import Roster
from bot.game.fights.starting import Way
from bot.game.fights.state import FightView
from bot.interactions.cards import OPEN, ROW_WIDTH, Card, button, menu, pager
from bot.interactions.controls import Item, Row
from bot.interactions.routes import custom_id
from bot.interactions.text import CONTENT_LIMIT, MENU_LIMIT, clip, paginate, plain
from cogs.group.order_card import ACTING, end_turn_button
from cogs.set.remedies import brief_name, named_label, remedies_for
from cogs.tonight.commands import tonight_line
from dice.character.status import fraction, labelled
from dice.fights.initiative import SIDE_ROLL, each_rolls
from dice.fights.order import Place, Stage
from dice.ruleset_parts import ButtonAction
from dice.rulesets import ruleset_of
from dice.wording import counted
from storage.records.characters import UNNAMED, Character
from storage.records.fights import Npc

_LEFT_LIMIT, _CONDITIONS_LIMIT = 64, 48
_DESCRIPTION_LIMIT = 4000


def fight_card(view: FightView, news: Sequence[str] = (), undo_id: int | None = None) -> Card:
    """The view. `news` is what just befell hidden NPCs, which is told nowhere else."""
    here = view.campaign_id, view.number
    names = names_in(view)
    targets = [
        (f"{names[one.character.id]} · {_left(one)}", str(one.character.id)) for one in view.shown
    ]
    fallen = [(names[one.character.id], one.character.id) for one in view.shown if one.incapacity]
    last = [
        button("Add or remove", custom_id("fight-roster", *here)),
        button("Refresh", custom_id("fight-page", *here)),
    ]
    if undo_id is not None:
        last.append(button("Undo", custom_id("fight-undo", *here, undo_id)))
    rows = [
        [menu("Hit or heal", custom_id("fight-aim", view.number), targets)] if targets else [],
        _turn_row(view),
        _remedies(view),
        _several("Mark as dead", custom_id("fight-dead", *here), fallen),
        [*last, *page_buttons("fight-page", view)],
    ]
    lost = ["⚠️ The public order is gone, or stuck. Tap **Order**, then **Post again**."]
    return Card(
        in_a_message([*lost * view.is_lost, *news]), [fight_embed(view)], rows, private=True
    )


def roster_card(roster: Roster) -> Card:
    view = roster.view
    here = view.campaign_id, view.number

    def called(npc: Npc) -> str:
        return clip(npc.name, 40) or f"{UNNAMED} #{npc.id}"

    batches = [
        (f"{called(b[0])} to {called(b[-1])} ({len(b)})", str(b[0].id))
        for b in roster.batches
        if len(b) > 1
    ]
    # A lone NPC has no other entry, so comes before the members of batches.
    npcs = [npc for batch in sorted(roster.batches, key=lambda b: len(b) > 1) for npc in batch]
    others = [(_numbered(one), one.id) for one in roster.absent]
    others += [(f"{npc.name or UNNAMED} #{npc.id}", npc.id) for npc in npcs]
    inside = [(_numbered(one.character), one.character.id) for one in view.shown]
    rows = [
        [menu("Add a batch", custom_id("fight-batch", *here), batches[:MENU_LIMIT])]
        if batches
        else [],
        _several("Add some", custom_id("fight-add", *here), others),
        _several("Take some out", custom_id("fight-out", *here), inside),
        [
            button("Add by name", custom_id("fight-ask", *here)),
            button("End the fight", custom_id("fight-end", *here)),
            button("Back", custom_id("fight-page", *here)),
            *page_buttons("fight-roster", view),
        ],
    ]
    words = "Whoever joins now shows by name in the public order." * bool(view.fight)
    return Card(words, [fight_embed(view)], rows, private=True)


def ending_card(
    campaign_id: int, number: int, board_id: int, actions: Iterable[ButtonAction]
) -> Card:
    effects = dict.fromkeys(action.label for action in actions)
    words = [
        "End the fight? The next one begins with the party alone. Wounds and conditions stay.",
        *effects,
    ]
    over = ("fight-over", campaign_id, board_id) if board_id else ("fight-ended", campaign_id)
    row = [
        button("End it", custom_id(*over), ButtonStyle.danger),
        button("Back", custom_id("fight-page", campaign_id, number)),
    ]
    return Card(" ".join(words), rows=[row], private=True)


def ended_card(news: Sequence[str]) -> Card:
    return Card(in_a_message(["The fight is over.", *news]), private=True)


def fight_embed(view: FightView) -> discord.Embed:
    names, fight = names_in(view), view.fight
    places = {one.character_id: one for one in (fight.places if fight else ())}
    lines = [tonight_line(view.tonight)] if view.tonight else []

    def side_of(one: Fighter) -> str:
        return places[one.character.id].side if fight else initiative.side_of(one.character)

    for side, some in groupby(view.shown, side_of):
        lines += [f"__{side}__"] * bool(side)
        for one in some:
            name, place = names[one.character.id], places.get(one.character.id)
            lines.append(f"{_opening(place)}**{plain(name)}** · {plain(_left(one))}")
    if not any(one.npc for one in view.everyone):
        lines.append("*No NPCs are in it yet.*")
    if view.everyone and not fight:
        way = Way.SIDES if initiative.goes_by_sides(view.game, view.everyone) else Way.EACH
        lines.append(f"\n*At the start, {way_in_words(view, way)}. Everyone sees all the names.*")
    title = [f"Round {fight.round}" if fight else "The fight", plain(view.campaign_name or "")]
    text = paginate(lines, _DESCRIPTION_LIMIT)[0]
    embed = discord.Embed(title=" · ".join(filter(None, title)), description=text, colour=OPEN)
    about = [counted(len(view.everyone), "character")]
    if hidden := sum(one.hidden for one in view.everyone):
        about.append(f"{hidden} hidden")
    if view.pages > 1:
        about.append(f"Page {view.number + 1} of {view.pages}")
    return embed.set_footer(text=" · ".join(about))


def names_in(view: FightView) -> dict[int, str]:
    """What to call each character, with its number and player where names are alike."""
    names = {one.id: brief_name(one) for one in view.everyone}
    uses = Counter(names.values())
    alike = (one for one in view.everyone if uses[names[one.id]] > 1)
    return names | {one.id: _numbered(one) for one in alike}


def _opening(place: Place | None) -> str:
    """The mark of whoever's turn it is, and their own initiative."""
    mark = f"{ACTING} " * bool(place and place.stage == Stage.ACTING)
    return mark + (f"{fraction(place.total or 0)} " if place and not place.side else "")


def _numbered(character: Character) -> str:
    player = "" if character.npc else f" ({clip(character.owner_name, 16)})"
    return f"{brief_name(character) if character.name else UNNAMED} #{character.id}{player}"


def _left(fighter: Fighter) -> str:
    sheet = fighter.character.sheet
    left = clip(", ".join(labelled(*pair) for pair in fighter.left.items()), _LEFT_LIMIT)
    incapacity = ruleset_of(sheet.rules).play.countdown(sheet) or fighter.incapacity
    conditions = clip(", ".join(map(str, fighter.conditions)), _CONDITIONS_LIMIT)
    parts = left or "no hit points yet", incapacity.replace(" ", "\N{NO-BREAK SPACE}"), conditions
    return " · ".join(filter(None, parts))


def way_in_words(view: FightView, way: Way) -> str:
    rules = view.game.play.fight
    roll = (rules.sides or SIDE_ROLL) if way is Way.SIDES else each_rolls(view.game)
    who = "each side rolls" if way is Way.SIDES else "each rolls"
    if re.search("[<>]", roll):
        who = "the party rolls" if way is Way.SIDES else "each player rolls"
    roll = re.sub(r"[{}]|\|\d+", "", roll).replace(".mod", " mod")
    return f"{who} {plain(roll)}{', lowest first' * rules.lowest}{', every round' * rules.reroll}"


def wait_row(view: FightView) -> Row:
    waits = {wait.id: wait.label for _, wait in state.waits(view.everyone)}
    here = view.campaign_id, view.number
    return [button(label, custom_id("fight-wait", *here, key)) for key, label in waits.items()]


def _turn_row(view: FightView) -> Row:
    if fight := view.fight:
        back = custom_id("fight-back", fight.board_id, turns.moment_of(fight))
        return [
            end_turn_button("end-turn-here", fight.board_id, fight.turn, 0),
            button("Go back", back, enabled=bool(fight.earlier)),
            button("Order", custom_id("fight-order", view.campaign_id, view.number)),
        ]
    start = custom_id("fight-start", view.campaign_id, Way.USUAL)
    return [
        button("Start fight", start, ButtonStyle.primary, enabled=bool(view.everyone)),
        button(
            "Other ways", custom_id("fight-ways", view.campaign_id), enabled=bool(view.everyone)
        ),
        *wait_row(view),
    ]


def _remedies(view: FightView) -> Row:
    return [
        button(
            named_label(one, remedy),
            custom_id("fight-remedy", view.number, one.id, remedy.id),
            ButtonStyle.primary,
            final=True,
        )
        for one, remedy in remedies_for([fighter.character for fighter in view.shown])
        if remedy.is_due(one.sheet)
    ][:ROW_WIDTH]


def _several(placeholder: str, menu_id: str, characters: Sequence[tuple[str, int]]) -> Row:
    """A menu from which any number of (name, id) can be picked, or nothing if there are none."""
    options = [
        discord.SelectOption(label=clip(name, 100), value=str(key))
        for name, key in characters[:MENU_LIMIT]
    ]
    several: Item = discord.ui.Select(
        placeholder=placeholder, custom_id=menu_id, options=options, max_values=len(options)
    )
    return [several] if options else []


def page_buttons(action: str, view: FightView) -> Row:
    ids = [custom_id(action, view.campaign_id, view.number + step) for step in (-1, 1)]
    return pager(*ids, number=view.number, more=view.number + 1 < view.pages)


def in_a_message(lines: Sequence[str]) -> str:
    first, *others = paginate(lines, CONTENT_LIMIT - 50)
    return first + "\n…and more, which their logs have." * bool(others)
