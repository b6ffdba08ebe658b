"""/fight and its view, and the remedies on any message about a character."""

from collections.abc import Sequence
from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.game.characters import play
from bot.game.characters.changes import Changed
from bot.game.fights import hits, roster, state
from bot.game.set import undoing
from bot.game.set.reports import ChangeReport
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import send, update
from bot.interactions.forms import ask, typed
from bot.interactions.in_parts import Rest, change_each
from bot.interactions.routes import chosen, custom_id, pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import clip
from bot.interactions.transactions import read, write
from cogs.character.deaths import death_card
from cogs.character.play import change_line, post, post_all
from cogs.character.sheets import bold_name
from cogs.fight.cards import ended_card, ending_card, roster_card
from cogs.fight.damage import Applying
from cogs.fight.order import Ordering, own_card, redraw, tell
from cogs.picking import suggest_npcs
from cogs.set import cards
from dice.wording import listed

_TYPED_LIMIT = 200
_TIME_PASSES, _COMBAT_ENDS = "Time passes.", "Combat ends."


class Fights(commands.Cog):
    @app_commands.command(
        description="See the fight and whose turn it is. Referee: start and run it"
    )
    @app_commands.describe(add="Referee: who joins the party in it, like Raider*, Guard 3-8")
    @app_commands.autocomplete(add=completer(suggest_npcs))
    @attended
    async def fight(self, interaction: Interaction, add: str | None = None) -> None:
        turned = None if add is None else await write(interaction, roster.add_named, None, add)
        await send(interaction, own_card(await read(interaction, state.look_here)))
        await tell(interaction, turned)

    @pressed("fight")
    async def open(self, interaction: Interaction, campaign_id: int) -> None:
        await send(interaction, own_card(await read(interaction, state.look_here, campaign_id)))

    @pressed("fight-page")
    async def turn(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        await redraw(interaction, campaign_id, number)

    @pressed("fight-aim", chosen="characters")
    async def aim(self, interaction: Interaction, number: int) -> None:
        target = await read(interaction, hits.aim, int(chosen(interaction)[0]))
        character = target.character
        label = "Damage, like 7 or 2d6. +3 heals. Or +prone"
        if not target.left:
            label = "No {0} yet. Give some, like {0}=8/8".format(hits.usual_landing(character))
        form_id = custom_id("fight-hit", character.campaign_id, number, character.id)
        await ask(interaction, character.with_player, form_id, clip(label, 45), limit=_TYPED_LIMIT)

    @pressed("fight-hit")
    async def hit(
        self, interaction: Interaction, campaign_id: int, number: int, character_id: int
    ) -> None:
        hitting = write(interaction, hits.hit, character_id, typed(interaction))
        (applied,) = await cards.asking(interaction, hitting)
        if applied.reports[0].character.hidden:
            news = _report_lines(applied.reports)
            await redraw(interaction, campaign_id, number, news, applied.undo_id)
        else:
            await redraw(interaction, campaign_id, number)
            await cards.post(interaction, [applied])

    @pressed("fight-undo")
    async def undo(
        self, interaction: Interaction, campaign_id: int, number: int, undo_id: int
    ) -> None:
        await read(interaction, state.everyone_in, campaign_id)
        reports = await write(interaction, undoing.undo, undo_id)
        await redraw(interaction, campaign_id, number, ["Undone.", *_report_lines(reports)])

    @pressed("fight-dead", chosen="characters")
    async def mark_dead(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        ids = [*map(int, chosen(interaction))]
        reports, turned = await write(interaction, state.mark_dead, campaign_id, ids)
        hidden = [bold_name(one.death.character) for one in reports if one.death.character.hidden]
        news = [f"Dead: {listed(hidden)}. **Restore**, under **Manage**, undoes that."]
        await redraw(interaction, campaign_id, number, news if hidden else ())
        for report in reports:
            if not report.death.character.hidden:
                await send(interaction, death_card(report))
        await tell(interaction, turned)

    @pressed("fight-wait")
    async def wait(self, interaction: Interaction, campaign_id: int, number: int, key: str) -> None:
        ids = await read(interaction, state.waiting, campaign_id, key)
        passing = partial(state.pass_time, campaign_id=campaign_id, key=key)
        changes, rest = await change_each(interaction, ids, passing)
        await redraw(interaction, campaign_id, number, _hidden_news(changes, _TIME_PASSES))
        await _post_open(interaction, _TIME_PASSES, changes, rest)

    @pressed("fight-remedy")
    async def remedy_in_view(
        self, interaction: Interaction, number: int, character_id: int, key: str
    ) -> None:
        campaign_id = (await read(interaction, hits.aim, character_id)).character.campaign_id
        changed = await write(interaction, play.remedy, character_id, key)
        await redraw(interaction, campaign_id, number, _hidden_news([changed], ""))
        if not changed.character.hidden:
            await post(interaction, changed)

    @pressed("remedy")
    async def remedy(self, interaction: Interaction, character_id: int, key: str) -> None:
        await post(interaction, await write(interaction, play.remedy, character_id, key))

    @pressed("fight-roster")
    async def choose(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        offered = await read(interaction, roster.offer, campaign_id, number)
        await update(interaction, roster_card(offered))

    @pressed("fight-batch", chosen="characters")
    async def add_batch(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        turned = await write(
            interaction, roster.add_batch, campaign_id, int(chosen(interaction)[0])
        )
        await redraw(interaction, campaign_id, number)
        await tell(interaction, turned)

    @pressed("fight-add", chosen="characters")
    async def add_picked(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        turned = await write(interaction, roster.add, campaign_id, [*map(int, chosen(interaction))])
        await redraw(interaction, campaign_id, number)
        await tell(interaction, turned)

    @pressed("fight-out", chosen="characters")
    async def take_out(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        turned = await write(
            interaction, roster.take_out, campaign_id, [*map(int, chosen(interaction))]
        )
        await redraw(interaction, campaign_id, number)
        await tell(interaction, turned)

    @pressed("fight-ask")
    async def ask_names(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        await read(interaction, state.everyone_in, campaign_id)
        form_id, label = custom_id("fight-named", campaign_id, number), "Like Raider*, Guard 3-8"
        await ask(interaction, "Who joins the fight?", form_id, label, limit=_TYPED_LIMIT)

    @pressed("fight-named")
    async def add_named(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        turned = await write(interaction, roster.add_named, campaign_id, typed(interaction))
        await redraw(interaction, campaign_id, number)
        await tell(interaction, turned)

    @pressed("fight-end")
    async def ask_to_end(self, interaction: Interaction, campaign_id: int, number: int) -> None:
        ending = await read(interaction, state.ending, campaign_id)
        board_id = await read(interaction, state.board_of, campaign_id)
        card = ending_card(campaign_id, number, board_id, (how for _, how in ending))
        await update(interaction, card)

    @pressed("fight-ended")
    async def end_unstarted(self, interaction: Interaction, campaign_id: int) -> None:
        await self.end(interaction, campaign_id, 0)

    @pressed("fight-over")
    async def end(self, interaction: Interaction, campaign_id: int, board_id: int) -> None:
        ids = [one.id for one, _ in await read(interaction, state.ending, campaign_id)]
        ending = partial(state.end, campaign_id=campaign_id, board_id=board_id)
        changes, rest = await change_each(interaction, ids, ending)
        await update(interaction, ended_card(_hidden_news(changes, _COMBAT_ENDS)))
        await _post_open(interaction, _COMBAT_ENDS, changes, rest)


async def _post_open(
    interaction: Interaction, heading: str, changes: Sequence[Changed], rest: Rest
) -> None:
    if seen := [one for one in changes if not one.character.hidden]:
        await post_all(interaction, heading, seen, rest)
    elif rest.stop:
        raise rest.stop


def _hidden_news(changes: Sequence[Changed], heading: str) -> list[str]:
    return [change_line(one, heading) for one in changes if one.character.hidden]


def _report_lines(reports: Sequence[ChangeReport]) -> list[str]:
    return [cards.report_line(report) for report in reports]


async def setup(bot: Services) -> None:
    for cog in (Fights(), Ordering(), Applying()):
        await bot.add_cog(cog)
