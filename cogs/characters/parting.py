"""Giving a character away, and deleting one."""

from dataclasses import replace

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.game import notices
from bot.game.campaigns import attempts
from bot.game.characters import changes, lifecycle, revisions, transfers
from bot.game.characters.revisions import UNSTATED, Outdated, Review
from bot.game.characters.transfers import TransferOffer
from bot.game.creation.npc_batches import Deed
from bot.interactions.boundary import attended
from bot.interactions.cards import DONE, OPEN, OVER, Card, button, send, update
from bot.interactions.members import has_left, picked_players
from bot.interactions.one_at_a_time import only_answer
from bot.interactions.routes import custom_id, pressed
from bot.interactions.services import Interaction
from bot.interactions.text import plain
from bot.interactions.transactions import read, write
from cogs.characters.followers import in_play_line
from cogs.characters.lists import list_line
from cogs.characters.manage import transfer_card
from cogs.characters.news import news_of
from cogs.characters.npc_batches import asked_by_pattern
from cogs.characters.sheets import line_card
from cogs.notices import TRANSFER_WAITS, notify
from cogs.picking import changeable, human, names_a_character
from dice.errors import Refusal
from storage.records.transfers import State

_GONE = Card("That character is no longer kept.")

_OUTCOMES = {
    State.ASKED: ("A referee must approve it.", OPEN),
    State.APPROVED: ("Done, with a referee's approval.", DONE),
    State.DECLINED: ("Declined.", OVER),
    State.WITHDRAWN: ("Withdrawn.", OVER),
    State.LAPSED: ("A later transfer took the place of this one.", OVER),
    State.CALLED_OFF: ("Called off: the player who was to get it erased their data.", OVER),
}


class Parting(commands.Cog):
    @app_commands.command(description="Give a character to another player, if a referee approves")
    @app_commands.describe(to="The new owner")
    @names_a_character
    @attended
    async def transfer(
        self,
        interaction: Interaction,
        to: discord.Member,
        name: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        character = await changeable(interaction, name, player)
        offer = await write(interaction, transfers.offer, character.id, human(to))
        await _post_offer(interaction, offer)

    @pressed("transfer")
    async def ask_new_owner(self, interaction: Interaction, character_id: int) -> None:
        character = await read(interaction, changes.changeable, character_id)
        await update(interaction, transfer_card(character))

    @pressed("transfer-to")
    async def take_new_owner(self, interaction: Interaction, character_id: int) -> None:
        (receiver,) = picked_players(interaction)
        with only_answer(interaction):
            offer = await write(interaction, transfers.offer, character_id, receiver)
            await update(interaction, line_card(offer.character, "The transfer is in the channel."))
        await _post_offer(interaction, offer)

    @pressed("transfer-approve")
    async def approve(self, interaction: Interaction, transfer_id: int) -> None:
        await self.approve_as_shown(interaction, transfer_id, UNSTATED)

    @pressed("transfer-approve-at")
    async def approve_as_shown(
        self, interaction: Interaction, transfer_id: int, revision: int
    ) -> None:
        offer = await read(interaction, transfers.to_approve, transfer_id)
        if offer and (transfer := offer.transfer).state is State.ASKED:
            await interaction.response.defer()
            if await has_left(interaction, transfer.receiver_id):
                raise Refusal(
                    f"{transfer.receiver_name} has left this server. "
                    "Decline the transfer, or approve it once they are back."
                )
            try:
                offer = await write(interaction, transfers.approve, transfer_id, revision)
            except Outdated as outdated:
                review = outdated.review
                card = _offer_card(TransferOffer(transfer, review.character, review.revision))
                await update(interaction, replace(card, content=news_of(review)))
                return
        await update(interaction, _offer_card(offer) if offer else _GONE)

    @pressed("transfer-decline")
    async def decline(self, interaction: Interaction, transfer_id: int) -> None:
        offer = await write(interaction, transfers.decline, transfer_id)
        await update(interaction, _offer_card(offer) if offer else _GONE)

    @app_commands.command(description="Delete a character for good; you are asked first")
    @names_a_character
    @attended
    async def delete(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        if not player and await asked_by_pattern(interaction, Deed.DELETE, name):
            return
        character = await changeable(interaction, name, player)
        review = await read(interaction, revisions.review, character.id)
        await send(interaction, await _delete_card(interaction, review))

    @pressed("delete-asked")
    async def ask_delete(self, interaction: Interaction, character_id: int) -> None:
        review = await read(interaction, revisions.review, character_id)
        await update(interaction, await _delete_card(interaction, review))

    @pressed("delete")
    async def confirm_delete(self, interaction: Interaction, character_id: int) -> None:
        await self.delete_as_shown(interaction, character_id, UNSTATED)

    @pressed("delete-at")
    async def delete_as_shown(
        self, interaction: Interaction, character_id: int, revision: int
    ) -> None:
        try:
            character = await write(interaction, lifecycle.delete, character_id, revision)
        except Outdated as outdated:
            await update(interaction, await _delete_card(interaction, outdated.review))
        else:
            await update(interaction, line_card(character, "Deleted.") if character else _GONE)

    @pressed("unchanged")
    async def think_again(self, interaction: Interaction) -> None:
        await update(interaction, Card("Cancelled."))


async def _post_offer(interaction: Interaction, offer: TransferOffer) -> None:
    message_id = await send(interaction, _offer_card(offer))
    if message_id and offer.transfer.state is State.ASKED:
        audience = await read(interaction, notices.approvers, offer.character.campaign_id)
        await notify(interaction, audience, TRANSFER_WAITS, message_id)


async def _delete_card(interaction: Interaction, review: Review) -> Card:
    character = review.character
    cost = "Its sheet, notes and log go for good. /character retire would keep them."
    if character.attempt:
        cost += f" Attempt {character.attempt} stays on record with its dice."
    if await read(interaction, attempts.is_last, character):
        cost += (
            f"\n\n⚠️ **{plain(character.owner_name)} has no attempt left**, and deleting gives "
            "none back. A referee can give one with `/referee grant`."
        )
    embed = discord.Embed(
        title="Delete this character?", description=f"{list_line(character)}\n\n{cost}", colour=OPEN
    )
    delete = custom_id("delete-at", character.id, review.revision)
    row = [
        button("Keep it", custom_id("unchanged"), ButtonStyle.primary),
        button("Delete it", delete, ButtonStyle.danger),
    ]
    return Card(news_of(review), [embed], [row], private=True)


def _offer_card(offer: TransferOffer) -> Card:
    transfer = offer.transfer
    outcome, colour = _OUTCOMES[transfer.state]
    outcome = f"{outcome}\n{in_play_line(offer.character, offer.playing)}".strip()
    embed = discord.Embed(
        title=f"Transfer from {plain(transfer.giver_name)} to {plain(transfer.receiver_name)}",
        description=f"{list_line(offer.character, with_owner=False)}\n\n{outcome}",
        colour=colour,
    )
    approve = custom_id("transfer-approve-at", transfer.id, offer.revision)
    row = [
        button("Approve", approve, ButtonStyle.success),
        button("Decline", custom_id("transfer-decline", transfer.id)),
    ]
    return Card(embeds=[embed], rows=[row] if transfer.state is State.ASKED else [])
