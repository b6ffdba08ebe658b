"""The referee's private view of a fight, and the choosing of who is in it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

import discord
from discord import ButtonStyle

from bot.game.fights import state
from bot.game.fights.roster import Roster
from bot.game.fights.state import Fight, Fighter
from bot.interactions.cards import OPEN, ROW_WIDTH, Card, Item, Row, button, menu, pager
from bot.interactions.routes import custom_id
from bot.interactions.text import CONTENT_LIMIT, MENU_LIMIT, clip, paginate, plain
from cogs.set.remedies import brief_name, named_label, remedies_for
from cogs.tonight.commands import tonight_line
from dice.character.status import labelled
from dice.ruleset_parts import ButtonAction
from dice.rulesets import ruleset_of
from dice.wording import counted
from storage.records.characters import UNNAMED, Character

_LEFT_LIMIT = 64
_DESCRIPTION_LIMIT = 4000


def fight_card(fight: Fight, news: Sequence[str] = (), undo_id: int | None = None) -> Card:
    """The view. `news` is what just befell hidden NPCs, which is told nowhere else."""
    here = fight.campaign_id, fight.number
    names = _names(fight)
    targets = [
        (f"{names[one.character.id]} · {_left(one)}", str(one.character.id)) for one in fight.shown
    ]
    fallen = [(names[one.character.id], one.character.id) for one in fight.shown if one.incapacity]
    waits = {wait.id: wait.label for _, wait in state.waits(fight.everyone)}
    last = [
        button("Add or remove", custom_id("fight-roster", *here)),
        button("Refresh", custom_id("fight-page", *here)),
    ]
    if undo_id is not None:
        last.append(button("Undo", custom_id("fight-undo", *here, undo_id)))
    rows = [
        [menu("Hit or heal", custom_id("fight-aim", fight.number), targets)] if targets else [],
        [button(label, custom_id("fight-wait", *here, key)) for key, label in waits.items()],
        _remedies(fight),
        _several("Mark as dead", custom_id("fight-dead", *here), fallen),
        [*last, *_pager("fight-page", fight)],
    ]
    return Card(_news(news), [_embed(fight)], rows, private=True)


def roster_card(roster: Roster) -> Card:
    fight = roster.fight
    here = fight.campaign_id, fight.number
    batches = [
        (f"{clip(b[0].name, 40)} to {clip(b[-1].name, 40)} ({len(b)})", str(b[0].id))
        for b in roster.batches
        if len(b) > 1
    ]
    # A lone NPC has no other entry, so comes before the members of batches.
    npcs = [npc for batch in sorted(roster.batches, key=lambda b: len(b) > 1) for npc in batch]
    others = [(_numbered(one), one.id) for one in roster.absent]
    others += [(f"{npc.name or UNNAMED} #{npc.id}", npc.id) for npc in npcs]
    inside = [(_numbered(one.character), one.character.id) for one in fight.shown]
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
            *_pager("fight-roster", fight),
        ],
    ]
    return Card(embeds=[_embed(fight)], rows=rows, private=True)


def ending_card(campaign_id: int, number: int, actions: Iterable[ButtonAction]) -> Card:
    effects = dict.fromkeys(action.label for action in actions)
    words = ["End the fight? The next one begins with the party alone. Wounds stay.", *effects]
    row = [
        button("End it", custom_id("fight-ended", campaign_id), ButtonStyle.danger),
        button("Back", custom_id("fight-page", campaign_id, number)),
    ]
    return Card(" ".join(words), rows=[row], private=True)


def ended_card(news: Sequence[str]) -> Card:
    return Card(_news(["The fight is over.", *news]), private=True)


def _embed(fight: Fight) -> discord.Embed:
    names = _names(fight)
    lines = [tonight_line(fight.tonight)] if fight.tonight else []
    for npc, side in groupby(fight.shown, lambda one: one.character.npc):
        lines.append("__NPCs__" if npc else "__Players__")
        lines += [f"**{plain(names[one.character.id])}** · {plain(_left(one))}" for one in side]
    if not any(one.npc for one in fight.everyone):
        lines.append("*No NPCs are in it yet.*")
    title = f"The fight · {plain(name)}" if (name := fight.campaign_name) else "The fight"
    text = paginate(lines, _DESCRIPTION_LIMIT)[0]
    embed = discord.Embed(title=title, description=text, colour=OPEN)
    about = [counted(len(fight.everyone), "character")]
    if hidden := sum(one.hidden for one in fight.everyone):
        about.append(f"{hidden} hidden")
    if fight.pages > 1:
        about.append(f"Page {fight.number + 1} of {fight.pages}")
    return embed.set_footer(text=" · ".join(about))


def _names(fight: Fight) -> dict[int, str]:
    """What to call each character, with its number and player where names are alike."""
    names = {one.id: brief_name(one) for one in fight.everyone}
    uses = Counter(names.values())
    alike = (one for one in fight.everyone if uses[names[one.id]] > 1)
    return names | {one.id: _numbered(one) for one in alike}


def _numbered(character: Character) -> str:
    player = "" if character.npc else f" ({clip(character.owner_name, 16)})"
    return f"{brief_name(character) if character.name else UNNAMED} #{character.id}{player}"


def _left(fighter: Fighter) -> str:
    sheet = fighter.character.sheet
    left = clip(", ".join(labelled(*pair) for pair in fighter.left.items()), _LEFT_LIMIT)
    incapacity = ruleset_of(sheet.rules).play.countdown(sheet) or fighter.incapacity
    parts = left or "no hit points yet", incapacity.replace(" ", "\N{NO-BREAK SPACE}")
    return " · ".join(filter(None, parts))


def _remedies(fight: Fight) -> Row:
    return [
        button(
            named_label(one, remedy),
            custom_id("fight-remedy", fight.number, one.id, remedy.id),
            ButtonStyle.primary,
            final=True,
        )
        for one, remedy in remedies_for([fighter.character for fighter in fight.shown])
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


def _pager(action: str, fight: Fight) -> Row:
    ids = [custom_id(action, fight.campaign_id, fight.number + step) for step in (-1, 1)]
    return pager(*ids, number=fight.number, more=fight.number + 1 < fight.pages)


def _news(lines: Sequence[str]) -> str:
    first, *others = paginate(lines, CONTENT_LIMIT - 50)
    return first + "\n…and more, which their logs have." * bool(others)
