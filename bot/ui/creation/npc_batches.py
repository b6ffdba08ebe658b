"""Asking before several NPCs are revealed or deleted, and telling the table of those revealed."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.game.creation import npc_batches
from bot.game.creation.npc_batches import Deed, Proposal, Selection
from bot.interactions.cards import DONE, OPEN, Card, button, menu, send
from bot.interactions.routes import custom_id
from bot.interactions.services import Interaction
from bot.interactions.text import MENU_LIMIT, clip, plain
from bot.interactions.transactions import read
from bot.ui.boards.roster import Detail, roster_embeds, short_name
from dice.rulesets import ruleset_of
from dice.wording import counted
from storage.characters import UNNAMED, Character


async def asked_by_pattern(interaction: Interaction, deed: Deed, name: str | None) -> bool:
    """If the name is a pattern, ask about the NPCs that fit it, and return True."""
    if not (name and "*" in name and await read(interaction, npc_batches.is_pattern, name)):
        return False
    proposal = await read(interaction, npc_batches.propose, deed, Selection(pattern=name.strip()))
    await send(interaction, proposal_card(proposal))
    return True


def proposal_card(proposal: Proposal, news: str = "") -> Card:
    deed, chosen, npcs = proposal.deed, proposal.selection, proposal.npcs
    cost = ["Their sheets, notes and logs go for good."]
    if deed is Deed.REVEAL:
        cost = ["One message lists them for the table. They cannot be hidden again."]
        if noted := [one.called for one in npcs if one.notes]:
            names = plain(clip(", ".join(noted), 300))
            cost.append(f"⚠️ Players can then read the notes of {names}.")
    count = counted(len(npcs), "NPC")
    embeds = _roster(f"{deed.capitalize()} {count}?", npcs, cost, OPEN, scores=False)
    confirm = custom_id(
        "npcs-do", deed, chosen.first_id, chosen.count, proposal.stamp, chosen.pattern
    )
    row = [
        button("Cancel", custom_id("unchanged"), ButtonStyle.primary),
        button(f"{deed.capitalize()} {count}", confirm, ButtonStyle.danger),
    ]
    return Card(news, embeds, [row], private=True)


def revealed_card(npcs: Sequence[Character]) -> Card:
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
        told = ruleset.line if detail is Detail.FULL else ruleset.brief
        return f"{called} · {plain(told(npc.sheet))}"

    def lines(detail: Detail) -> list[str]:
        each = [line(npc, detail) for npc in npcs]
        # Names alone share lines, so that the buttons under them stay in sight on a phone.
        across = 1 if scores else 20
        return [", ".join(each[at : at + across]) for at in range(0, len(each), across)]

    return roster_embeds(title, [], lines, below, "", colour)
