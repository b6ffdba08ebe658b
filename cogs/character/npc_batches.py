"""Revealing or deleting several NPCs at once: asking first, and telling the table."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from discord import ButtonStyle, Embed
from discord.ext import commands

from bot.descriptions import made_by_rules
from bot.game.characters import sheets
from bot.game.characters.sheets import SheetState
from bot.game.creation.npcs import Deed, Selection, carry_out, is_pattern, propose
from bot.game.scene import Scene
from bot.interactions.cards import DONE, OPEN, Card, button, menu, pager, send, update
from bot.interactions.roster import Detail, roster_embeds, short_name
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import MENU_LIMIT, paginate, plain
from bot.interactions.transactions import read, write
from dice.character.traits import shown
from dice.rulesets import ruleset_of
from dice.wording import counted
from storage.records.characters import UNNAMED, Character

_CHANGED = "They have changed since you were asked, so nothing was done yet."
_REVEALING = (
    "One message lists them with their scores, and they cannot be hidden again. "
    "Their dice and their logs so far stay with the referees."
)
# What is left of a message beside the names of a hundred NPCs.
_PAGE = 1100


class NpcBatches(commands.Cog):
    @pressed("npcs-ask", first_id="characters")
    async def ask_about_batch(
        self, interaction: Interaction, deed: Deed, first_id: int, count: int
    ) -> None:
        selection = Selection(first_id, count)
        await send(interaction, await read(interaction, _proposal_card, deed, selection))

    @pressed("npcs-page", first_id="characters")
    async def turn_batch_question(
        self, interaction: Interaction, first_id: int, count: int, stamp: int, number: int, fit: str
    ) -> None:
        asked = Deed.REVEAL, Selection(first_id, count, fit), stamp, number
        await update(interaction, await read(interaction, _proposal_card, *asked))

    @pressed("npcs-do", first_id="characters")
    async def carry_out_on_batch(
        self, interaction: Interaction, deed: Deed, first_id: int, count: int, stamp: int, fit: str
    ) -> None:
        selection = Selection(first_id, count, fit)
        npcs = await write(interaction, carry_out, deed, selection, stamp)
        if not npcs:
            card = await read(interaction, _proposal_card, deed, selection, stamp)
            await update(interaction, card)
            return
        done = "Revealed" if deed is Deed.REVEAL else "Deleted"
        await update(interaction, Card(f"{done} {counted(len(npcs), 'NPC')}."))
        if deed is Deed.REVEAL:
            await send(interaction, _revealed_card(npcs))


async def asked_by_pattern(interaction: Interaction, deed: Deed, name: str | None) -> bool:
    """If the name is a pattern, ask about the NPCs that fit it, and return True."""
    if not (name and "*" in name and await read(interaction, is_pattern, name)):
        return False
    selection = Selection(pattern=name.strip())
    await send(interaction, await read(interaction, _proposal_card, deed, selection))
    return True


def _proposal_card(
    scene: Scene, deed: Deed, chosen: Selection, seen: int | None = None, number: int = 0
) -> Card:
    """The question, at a page of what will show: the first, if the stamp is no longer `seen`."""
    proposal = propose(scene, deed, chosen)
    npcs, changed = proposal.npcs, seen not in (None, proposal.stamp)
    named = chosen.first_id, chosen.count, proposal.stamp
    cost, turning = ["Their sheets, notes and logs go for good."], []
    if deed is Deed.REVEAL:
        number = 0 if changed else max(number, 0)
        pages = _readable_pages([sheets.state_of(scene, one) for one in npcs], number)
        number = min(number, len(pages) - 1)
        paging = f" (page {number + 1})" * (len(pages) > 1)
        cost = [f"{_REVEALING} Players can also read this{paging}:\n", pages[number]]
        ids = [custom_id("npcs-page", *named, number + by, chosen.pattern) for by in (-1, 1)]
        turning = list(pager(*ids, number=number, more=number + 1 < len(pages)))
    count = counted(len(npcs), "NPC")
    embeds = _roster(f"{deed.capitalize()} {count}?", npcs, cost, OPEN, scores=False)
    confirm = custom_id("npcs-do", deed, *named, chosen.pattern)
    row = [
        button("Cancel", custom_id("unchanged"), ButtonStyle.primary),
        button(f"{deed.capitalize()} {count}", confirm, ButtonStyle.danger),
    ]
    return Card(_CHANGED * changed, embeds, [turning, row], private=True)


def _revealed_card(npcs: Sequence[Character]) -> Card:
    options = [(one.numbered, str(one.id)) for one in npcs[:MENU_LIMIT]]
    embeds = _roster(f"{counted(len(npcs), 'NPC')} revealed", npcs, [], DONE, scores=True)
    return Card(embeds=embeds, rows=[[menu("Open a sheet", custom_id("open"), options)]])


def _roster(
    title: str, npcs: Sequence[Character], below: Sequence[str], colour: int, *, scores: bool
) -> list[Embed]:
    def line(npc: Character, detail: Detail) -> str:
        called = f"**{short_name(npc.name or UNNAMED, detail)}**\N{NO-BREAK SPACE}#{npc.id}"
        if not scores or detail < Detail.BRIEF:
            return called
        ruleset = ruleset_of(npc.sheet.rules)
        told = ruleset.words.line if detail is Detail.FULL else ruleset.words.brief
        return f"{called} · {plain(told(npc.sheet))}"

    def lines(detail: Detail) -> list[str]:
        each = [line(npc, detail) for npc in npcs]
        # Names alone share lines, so that the buttons under them stay in sight on a phone.
        across = 1 if scores else 20
        return [", ".join(each[at : at + across]) for at in range(0, len(each), across)]

    return roster_embeds(title, [], lines, below, "", colour)


def _readable_pages(npcs: Sequence[SheetState], wanted: int) -> list[str]:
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
