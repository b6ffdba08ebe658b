"""The commands of /rifts alone. Its roll, group and npc are in `cogs.ruleset.commands`."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.game.campaigns import presets
from bot.game.characters.lookup import Need
from bot.game.characters.play import LockMark
from bot.interactions.boundary import attended, completer
from bot.interactions.cards import Card, send, update
from bot.interactions.routes import pressed
from bot.interactions.services import Interaction, Services
from bot.interactions.text import plain
from bot.interactions.transactions import read, write
from cogs.character.play import act
from cogs.picking import names_one_of
from cogs.rifts.race_cards import race_line, races_card, saved_card, suggest_races
from cogs.ruleset.commands import RulesetCog
from dice.errors import Refusal
from dice.rulesets import RULESETS
from dice.rulesets.rifts import actions

_KINDS = {"training": "Training or a skill", "juicer": "Juicer conversion", "mom": "MOM conversion"}


class Rifts(RulesetCog, name="rifts", description="Rifts, by the World of Jaymz house rules"):
    ruleset = RULESETS["rifts"]

    @app_commands.command(name="level-up", description="Go up a level, and roll its dice")
    @names_one_of("rifts")
    @attended
    async def level_up(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        await act(interaction, "rifts", name, player, actions.level_up, mark=LockMark.PLAYERS)

    @app_commands.command(
        description="Add a bonus to SDC or HP, converted for the character's tier"
    )
    @app_commands.describe(
        amount="As the book gives it: a number or dice, like 10, 1d4x10 or 2d6 HP",
        kind="Where it comes from (default: training)",
        pool="What the book adds it to (default: SDC)",
    )
    @app_commands.choices(
        kind=[Choice(name=_KINDS[kind], value=kind) for kind in actions.BONUS_KINDS],
        pool=[Choice(name=pool.upper(), value=pool) for pool in actions.BONUS_POOLS],
    )
    @names_one_of("rifts")
    @attended
    async def bonus(
        self,
        interaction: Interaction,
        amount: str,
        kind: str = "training",
        pool: str | None = None,
        name: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        action = partial(actions.bonus, kind=kind, pool=pool, amount=amount)
        await act(interaction, "rifts", name, player, action, mark=LockMark.ANYONE)

    @app_commands.command(description="Referee: take back the latest bonus or level-up")
    @names_one_of("rifts", Need.REFEREED)
    @attended
    async def reverse(
        self, interaction: Interaction, name: str | None = None, player: discord.User | None = None
    ) -> None:
        deed = "reverse a bonus or a level-up"
        await act(interaction, "rifts", name, player, actions.reverse, referees_deed=deed)

    @app_commands.command(description="Record the powers or spells that a character picked")
    @app_commands.describe(powers="All of them, with commas between; replaces the list so far")
    @names_one_of("rifts")
    @attended
    async def powers(
        self,
        interaction: Interaction,
        powers: str,
        name: str | None = None,
        player: discord.User | None = None,
    ) -> None:
        await act(interaction, "rifts", name, player, partial(actions.powers, names=powers))

    @app_commands.command(description="List the saved races; a referee can save or remove one")
    @app_commands.describe(
        name="The race's name",
        attributes="Its dice, like PS:4d6+2, PB:2d6; the rest stay 3d6",
        evolution="Whether it rolls for evolution (by default, only where all are 3d6)",
        remove="Remove this race",
    )
    @app_commands.autocomplete(name=completer(suggest_races))
    @attended
    async def race(
        self,
        interaction: Interaction,
        name: str | None = None,
        attributes: str | None = None,
        evolution: bool | None = None,
        remove: bool = False,
    ) -> None:
        saving = attributes is not None or evolution is not None
        if name is None and not (saving or remove):
            card = races_card(await read(interaction, presets.known, self.ruleset), 0)
        elif name is None:
            raise Refusal("Give the race's name as well.")
        elif saving and (remove or attributes is None):
            raise Refusal("To save a race, give its attributes and leave out remove.")
        elif attributes is not None:
            evolves = {} if evolution is None else {"evolution": str(evolution)}
            typed = {"attributes": attributes, **evolves}
            card = saved_card(*await write(interaction, presets.save, self.ruleset, name, typed))
        elif remove:
            race = await write(interaction, presets.remove, self.ruleset, name)
            card = Card(f"Removed {plain(race.name)}. Its characters stay as they are.")
        else:
            race = await read(interaction, presets.playable, self.ruleset, name)
            card = Card(race_line(race), private=True)
        await send(interaction, card)

    @pressed("races")
    async def turn_races(self, interaction: Interaction, number: int) -> None:
        saved = await read(interaction, presets.known, self.ruleset)
        await update(interaction, races_card(saved, number))


async def setup(bot: Services) -> None:
    await bot.add_cog(Rifts())
