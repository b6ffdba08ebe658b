"""An evening's play, with one of everything that the doors lead to and the secrets hide."""

import re
from types import SimpleNamespace

import discord

from storage.records.campaigns import HOME, house_rules
from tests.cogs import doors
from tests.cogs.fight.fighting import apply, pick
from tests.harness import taps
from tests.harness.cast import (
    add_game,
    add_note,
    add_table,
    answer_to,
    enter,
    give,
    hide,
    manage,
    open_to_players,
    retire,
    second_campaign,
    turn_notices_on,
)
from tests.harness.sights import latest

WATCH = """name = "Nightwatch"
abilities = ["Grit", "Wile"]
tables.Loot.rows = "A purse => Gold=5"
"""
SPARE = 'name = "Spare"'
MAGE = (*(1, 3, 3, 4) * 8, 4, 4, 1, 3, 2, 26, 1, 2, 3, 4, 1)


async def set_up(club, table):
    ada, bram, manager = table.ada, table.bram, table.referee
    at = SimpleNamespace(ada=ada, bram=bram, referee=table.join("Gwen"))
    await taps.add_referee(manager, at.referee)
    await taps.rename(manager, "Spinward")
    at.reft_channel, rival = await second_campaign(table)
    at.reft_id = HOME + 1
    attic = table.guild.create_text_channel("attic")
    await taps.new_campaign(manager, "Bygone", where=attic)
    await taps.add_referee(manager, at.referee, where=attic)
    await taps.panel(manager, "More", "Archive", where=attic)

    # The same people play in the other server, where its character is #1.
    abroad = club.server("Elsewhere")
    at.abroad = {member.id: abroad.join(member) for member in (ada, bram, at.referee)}
    at.abroad[at.reft_channel.id] = abroad.channel
    await enter(at.abroad[ada.id], "classic", "Xanthe")
    await abroad.referee.slash("rifts race", name="Gnoll", attributes="PS:4d6")

    at.visitors = {
        doors.STRANGER: (table.join("Cleo"), table.channel),
        doors.PLAYER: (ada, table.channel),
        doors.RIVAL: (rival, table.channel),
        doors.RIVAL_AT_HOME: (rival, at.reft_channel),
        doors.OUTSIDER: (abroad.referee, abroad.channel),
        doors.REFEREE: (at.referee, table.channel),
        doors.MANAGER: (manager, table.channel),
    }
    at.screens = {
        who: await member.slash("help", where=channel)
        for who, (member, channel) in at.visitors.items()
    }
    at.help_topic = at.screens[doors.PLAYER].controls[0]["options"][-1]["value"]
    for member, channel in (at.visitors[who] for who in doors.REFEREES_THERE):
        await taps.set_rules(member, "traveller", where=channel)
    at.house_rules = await club.bot.database.read(table.id, lambda to: house_rules(to, HOME))

    await _characters(club, at)
    await _traits(at)
    await enter(bram, "matrix", "Wanderer", where=at.reft_channel)
    await rival.slash("traveller npc", name="Quillon", where=at.reft_channel)
    await _boards_and_rolls(at)
    await _sharing(at)
    await _imports(at)
    await _games(club, at)
    await _tables(at)
    await _fight(at)
    await turn_notices_on(at.referee)
    at.spare_channel = table.guild.create_text_channel("spare")
    at.abroad[at.spare_channel.id] = abroad.channel
    await club.env.settle()
    at.time = int(discord.utils.utcnow().timestamp())
    return at


async def _characters(club, at):
    ada, bram, referee = at.ada, at.bram, at.referee
    club.dice.load(1, 1, 6, 6, 1, 2, 5, 6, 2, 2, 5, 5)
    await bram.slash("traveller roll")
    await bram.press(await bram.slash("character delete"), "Delete it")
    at.deleted_attempt = 1

    club.dice.load(6, 6, 1, 1, 5, 6, 1, 2, 5, 5, 2, 2)
    await referee.slash("traveller npc", name="Zarquon")
    at.zarquon = _number(await add_note(referee, "Poisoner", name="Zarquon"))
    await enter(referee, "exp", "Zarbeast", "10 10 10 10 10 10 10 1987 30")
    hide(club, "Zarbeast")
    for member, name in ((referee, "Zarmage"), (ada, "Vex")):
        club.dice.load(*MAGE)
        draft = await member.slash("rifts roll", name=name)
        await member.press(draft, "PE", "IQ", "PS", "Spd", "Confirm")
        await member.press(draft, next(label for label in draft.buttons if "agic" in label))
        await member.slash("rifts bonus", name=name, amount="2")
    hide(club, "Zarmage")
    await referee.slash("traveller npc", name="Decoy")
    at.decoy = _number(await referee.slash("character show", name="Decoy"))
    at.npc_draft = await referee.slash(
        "traveller npc", name="Zardraft", by_hand=True, method="full-rearrangement"
    )

    await enter(ada, "exp", "Ecks")
    for name in ("Ecks", "Zarbeast"):
        club.dice.load(100)
        assert "Stunned" in await referee.slash("exp damage", name=name, amount=20)
        at.npc_stunned = await referee.slash("exp wait", name=name, units=100)
    at.bleeder = _number(await enter(ada, "exp", "Bleeder"))
    at.bleeding = await ada.slash("exp damage", name="Bleeder", amount=32)
    at.fight = await referee.slash("fight", add="Bleeder, Zarbeast")
    at.oldie = _number(await enter(ada, "traveller", "Oldie"))
    await retire(ada, name="Oldie")
    at.fallen = _number(await enter(ada, "traveller", "Fallen"))
    await ada.submit(await manage(ada, "Fallen", "Died"), "")
    at.porter = _number(await enter(ada, "traveller", "Porter"))
    at.kell = _number(await enter(ada, "traveller", "Kell", "789A6B"))
    await manage(ada, "Porter", "In play too")
    at.transfer = await give(ada, bram, name="Kell")
    at.draft = await ada.slash("traveller roll", method="full-rearrangement")
    await referee.slash("rifts race", name="Ogre", attributes="PS:4d6")


async def _imports(at):
    crew = ("crew.csv", b"Name,Player,UPP,Retired\nStray,Zed,777777,yes\n")
    asked = await at.referee.slash("character import", file=crew)
    at.unmatched = int(asked.id_of("Who is Zed?").split(":")[3])
    crew = ("crew.csv", b"Name,UPP\nNewt,777777\nWisp,\n")
    at.bad_rows = await at.ada.slash("character import", file=crew)


async def _games(club, at):
    await add_game(at.referee, WATCH)
    await add_game(at.referee, SPARE)
    for name in ("Wren", "Drifter"):
        await at.ada.slash(
            "character enter",
            ruleset="classic",
            name=name,
            scores="7 8",
            options="abilities=Grit,Wile",
        )
    at.wren, at.drifter = [
        _number(await at.ada.slash("character show", name=it)) for it in ("Wren", "Drifter")
    ]
    page = await manage(at.ada, "Wren", "Game")
    await at.ada.choose(page, "Choose a game", "own-nightwatch")
    await at.ada.press(page, "Join Nightwatch")
    await manage(at.ada, "Kell", "Play this one")
    at.table_roll = await at.ada.slash("roll", expression="Loot", character="Wren")


async def _tables(at):
    referee = at.referee
    await add_table(referee, "Zartable", "Zarrow one\nZarrow two")
    await open_to_players(referee, await add_table(referee, "Weather", "Sleet\nFog"))
    await referee.slash("set", changes="HP 4, AC 6", save="Zargoblin")
    at.saving_question = await referee.slash("set", changes="Str+1", save="Drill")
    at.table_question = await referee.slash("table", file=("new.txt", "Zoë\nAl".encode("cp1252")))


async def _fight(at):
    """Ada's characters are up. Wight is hidden, and its name is in the order."""
    ada, referee = at.ada, at.referee
    await referee.slash("classic npc", name="Wight")
    await referee.slash("set", changes="HP=1987/1987", name="Wight")
    at.initiative = await referee.slash("group roll", expression="2d6", for_all=True)
    view = await referee.press(await referee.slash("fight", add="Wight"), "Add or remove")
    await pick(referee, view, "Take some out", "Zarbeast")
    at.order = await referee.press(view, "Other ways", "NPCs first")
    await referee.press(view, "End turn")
    at.running, at.fight_id = view, int(at.order.id_of("Sheet").rpartition(":")[2])
    at.damage = await ada.slash("roll", expression="1d6")
    at.dealt = await apply(ada, await ada.slash("roll", expression="1d6"), "Wight")
    at.targets = await ada.press(at.damage, "Apply")
    await pick(ada, at.targets, "Pick the targets", "Wight")
    at.post = await ada.actor.send(ada.server.channel, "[[2d6]]")


async def _traits(at):
    at.set_by_player = await at.ada.slash("set", changes="Pilot=2", name="Kell")
    at.set_by_dice = await at.ada.slash("set", changes="Luck=roll 1d6", name="Kell")
    at.set_question = await at.ada.slash("set", changes="Edu+1", name="Kell")
    at.set_on_npc = await at.referee.slash("set", changes="Trade=Poisoner", name="Zarquon")


async def _boards_and_rolls(at):
    ada, bram, referee = at.ada, at.bram, at.referee
    choosing = await referee.slash("traveller group", open_to="chosen")
    at.board = await referee.choose(choosing, "Pick the players", ada, bram)
    await bram.press(at.board, "Roll")
    await referee.press(at.board, "Referee")
    at.rest = await referee.press(latest(referee), "Roll for the rest")
    secret = {"expression": "1d6+60000", "label": "Listen", "secret": True}
    at.spare_check, at.check = [await referee.slash("group roll", **secret) for _ in range(2)]
    await bram.press(at.check, "Roll")
    await ada.press(at.spare_check, "Roll")
    at.board_id, at.spare_check_id, at.check_id = (
        int(message.id_of("Roll").rpartition(":")[2])
        for message in (at.board, at.spare_check, at.check)
    )
    await ada.slash("roll", expression="1d37+70000", visibility="blind")
    at.blind_roll = answer_to(ada)
    at.private_roll = await ada.slash(
        "roll", expression="1d41+50000", label="Diary", visibility="private"
    )
    at.long_offer = await ada.slash("roll", expression="2d6r1+{Dex}", label="Aim " * 24)
    at.npc_roll = await referee.slash("roll", expression="2d6+{MSTR}", character="Zarbeast")
    at.open_roll = await referee.slash(
        "roll", expression="2d6+{Str}", character="Decoy", visibility="open"
    )


async def _sharing(at):
    ada, referee = at.ada, at.referee

    def last_of(custom_id):
        return int(custom_id.rpartition(":")[2])

    async def board_with_a_set():
        choosing = await referee.slash("traveller group", open_to="chosen", share="any-set")
        board = await referee.choose(choosing, "Pick the players", ada)
        await ada.press(board, "Roll")
        return board, last_of(board.id_of("Roll"))

    at.rolling, at.rolling_id = await board_with_a_set()
    taking, at.taking_id = await board_with_a_set()
    await referee.press(taking, "Close rolling")
    offer = await ada.press(taking, "Take a set")
    at.set_id = last_of(offer.id_of(offer.buttons[0]))

    made = await ada.press(await referee.slash("traveller group", each=2), "Roll")
    for number in re.findall(r"#\d+", made.raw.embeds[0].description):
        await retire(ada, name=number)
    form = await ada.press(made, "Name them")
    at.batch_id, at.batch_seen = map(
        last_of, (made.id_of("Name them"), form.raw.modal["custom_id"])
    )


def _number(answer):
    words = answer.raw.embeds[0].footer.text if answer.raw.embeds else answer.text
    return int(re.search(r"#(\d+)", words)[1])
