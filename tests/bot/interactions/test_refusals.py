"""A refusal's offers are buttons, and its commands can be tapped."""

import ast
import re
from pathlib import Path

from discord.ext import commands

from bot.interactions.routes import pressed
from dice.errors import Offer, Refusal
from tests.harness.cast import enter


async def refused(table, refusal):
    class Refuses(commands.Cog):
        @pressed("refuse")
        async def refuse(self, interaction):
            raise refusal

    router = table.club.bot.router
    router.actions.pop("refuse", None)
    router.add(Refuses())
    return await table.ada.press_id(await table.ada.slash("help"), "rw1:refuse")


async def test_an_offer_is_a_button_that_takes_its_action(table):
    await enter(table.ada, "traveller")
    answer = await refused(table, Refusal("No Kel.", offers=[Offer("Kell's log", "log", (1,))]))
    assert answer.private and answer.buttons == ["Kell's log"]
    assert "Kell" in await table.ada.press(answer, "Kell's log")


async def test_offers_that_discord_would_refuse_are_left_out(table):
    many = [Offer(f"{n}", "log", (n,)) for n in range(30)]
    offers = [Offer("Long", "list", (0, 0, "x" * 100)), many[0], Offer("Twin", "log", (0,)), *many]
    answer = await refused(table, Refusal("Which?", offers=offers))
    assert answer.buttons == [f"{n}" for n in range(25)]


async def test_the_advice_can_be_tapped_and_a_users_words_cannot(club, table):
    link = f"</character show:{club.bot.command_ids['character show']}>"
    for name in ("/help", "x. See /character show", link):
        await enter(table.ada, "traveller", name)
        answer = await table.referee.slash("character reveal", name=name)
        assert re.findall(r"(?<!\\)</.*?>", answer.markdown) == [link]
        assert answer.markdown.endswith(f"is not hidden. {link} posts the sheet.")


async def test_commands_are_plain_text_where_ids_are_unknown_or_would_not_fit(club, table):
    crowded = await refused(table, Refusal("*" * 900, advice="/help " * 70))
    assert "</" not in crowded.markdown and crowded.markdown.count("/help") == 70
    club.bot.command_ids = {}
    assert (await table.ada.slash("character show")).markdown.endswith("see /help to roll one.")
    assert "`/roll`" in (await table.ada.slash("help")).markdown


async def test_every_refusal_names_its_commands_in_its_advice(club):
    tops = "|".join(command.name for command in club.bot.tree.get_commands())
    root, untappable = Path(__file__).parents[3], []
    for path in (path for top in ("bot", "cogs") for path in (root / top).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            refuses = isinstance(node, ast.Call) and ast.unparse(node.func) == "Refusal"
            if (
                refuses
                and node.args
                and re.search(rf"[ '\"]/({tops}|{{)\b", ast.unparse(node.args[0]))
            ):
                untappable.append(f"{path.relative_to(root)}:{node.lineno}")
    assert not untappable, "Pass the sentence that names a command as advice="
