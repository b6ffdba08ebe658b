"""`kill -9` at random moments, while tables of players roll, tap twice and sit at boards."""

import asyncio
import random
import re
from dataclasses import dataclass, field

from tests.faults.drills import records
from tests.harness.loopback.people import Server

SERVERS, PLAYERS = 3, 8
METHODS = ("straight", "full-rearrangement")

_NOT_ONWARD = {"Undo", "Reset", "Abandon"}


@dataclass
class Witness:
    """All that players were shown, by server and id. Seen twice, it must be the same."""

    sheets: dict = field(default_factory=dict)
    drafts: dict = field(default_factory=dict)
    answers: int = 0

    def see(self, member, message):
        self.answers += 1
        server = member.server.id
        if sheet := _sheet(message):
            number, shown = sheet
            assert self.sheets.setdefault((server, number), (member, shown)) == (member, shown)
        elif draft := _draft(message):
            number, revision = draft
            key, dice = (server, number), _dice(message)
            _, _, earlier_dice, earlier = self.drafts.get(key, (None, None, dice, 0))
            assert dice == earlier_dice, f"Draft {key} was {earlier_dice} and is now {dice}"
            self.drafts[key] = member, message, dice, max(revision, earlier)

    async def check(self, database):
        """Ask the bot for all of it again, a few at a time."""
        turns = asyncio.Semaphore(20)

        async def ask(action):
            async with turns:
                while "too many" in (answer := await action()):
                    await asyncio.sleep(1)
                return answer

        async def check_sheet(number, member, shown):
            again = await ask(lambda: member.slash("character show", name=f"#{number}"))
            assert _sheet(again) == (number, shown), f"{shown} became {again}"

        async def check_draft(number, member, message, dice, _):
            again = await ask(lambda: member.press_id(message, f"rw1:draft:{number}"))
            assert _dice(again) == dice, f"{dice} became {again}"

        self.check_taps(database)
        await asyncio.gather(
            *(check_sheet(number, *seen) for (_, number), seen in self.sheets.items()),
            *(check_draft(number, *seen) for (_, number), seen in self.drafts.items()),
        )

    def check_taps(self, database):
        """Before play goes on and hides it: every draft is at least as far on as it was shown."""
        found = records.rows(database, "SELECT guild_id, id, revision FROM drafts")
        stored = {(server, number): revision for server, number, revision in found}
        for key, (*_, revision) in self.drafts.items():
            assert stored.get(key, -1) >= revision, f"Draft {key} lost a tap that was shown"


@dataclass
class Outcome:
    kills: int = 0
    kills_at_start: int = 0
    unanswered: int = 0
    boards_behind: int = 0
    witness: Witness = field(default_factory=Witness)


class Table:
    """A server whose players roll without a pause."""

    def __init__(self, loopback, witness, chance, shard=(None, 1)):
        self.server = Server(loopback, shard=shard)
        self.players = [self.server.join(f"P{number}") for number in range(PLAYERS)]
        self.boards = []
        self.waiting = {}
        self._witness, self._chance = witness, chance

    async def call_board(self):
        method = self._chance.choice(METHODS)
        # One that was called just before a kill is taken for this one, once.
        while not (
            board := await self.server.referee.slash("traveller group", method=method)
        ).buttons:
            assert "carried out already" in board
        self.boards.append(board)

    async def play(self, member):
        chance = self._chance
        while True:
            if chance.random() < 0.5:
                message = await self._ask(
                    member, member.press(chance.choice(self.boards[-2:]), "Roll")
                )
            else:
                method = chance.choice(METHODS)
                message = await self._ask(member, member.slash("traveller roll", method=method))
            while _draft(message):
                label = chance.choice([one for one in message.buttons if one not in _NOT_ONWARD])
                taps = [member.press(message, label) for _ in range(chance.choice((1, 1, 2)))]
                message, *_ = await asyncio.gather(*(self._ask(member, tap) for tap in taps))

    def see_last_answers(self):
        """Those that reached Discord as the bot died. Returns how many never did."""
        waiting, self.waiting = self.waiting, {}
        for asked, member in waiting.items():
            if asked.answered:
                self._witness.see(member, asked.messages[0])
        return sum(not asked.answered for asked in waiting)

    async def _ask(self, member, asked):
        self.waiting[asked] = member
        message = await asked
        del self.waiting[asked]
        self._witness.see(member, message)
        await asyncio.sleep(self._chance.uniform(0, 0.05))
        return message


async def crash_repeatedly(loopback, bot, kills, *, seed=1, progress=lambda outcome: None):
    chance, outcome = random.Random(seed), Outcome()
    witness = outcome.witness
    tables = [Table(loopback, witness, chance) for _ in range(SERVERS)]
    await bot.start()
    for _ in range(kills):
        await asyncio.gather(*(table.call_board() for table in tables))
        await _kill_under_load(bot, tables, witness, chance.uniform(0, 0.8))
        outcome.kills += 1
        # What was on its way to Discord still arrives.
        await asyncio.sleep(loopback.latency[1] + 0.05)
        outcome.unanswered += sum(table.see_last_answers() for table in tables)
        records.check_wreck(bot.database)
        if outcome.kills % 10 == 0:
            await _kill_while_starting(bot, chance)
            outcome.kills_at_start += 1
        boards = [(table.server, board) for table in tables for board in table.boards[-2:]]
        left = [records.seats_shown(board) for _, board in boards]
        await bot.start()
        witness.check_taps(bot.database)
        # Nobody is pressing anything, so only the restart can put them right.
        for (server, board), shown in zip(boards, left, strict=True):
            await records.comes_right(bot.database, server, board)
            outcome.boards_behind += shown != records.seats_shown(board)
        progress(outcome)
    await witness.check(bot.database)
    for table in tables:
        for board in table.boards:
            await records.comes_right(bot.database, table.server, board)
    records.check_whole(bot.database)
    assert not bot.errors, bot.log[-4000:]
    return outcome


async def _kill_under_load(bot, tables, witness, delay):
    under_way = witness.answers + SERVERS * PLAYERS
    async with asyncio.TaskGroup() as load:
        players = [load.create_task(table.play(one)) for table in tables for one in table.players]
        while witness.answers < under_way:
            await asyncio.sleep(0.01)
        await asyncio.sleep(delay)
        await bot.kill()
        for player in players:
            player.cancel()


async def _kill_while_starting(bot, chance):
    """As it opens the wreck, or paints what was left."""
    starts = bot.log.count("Database: ")
    await bot.launch()
    await bot.says("Database: ", starts + 1)
    await asyncio.sleep(chance.uniform(0, 0.1))
    await bot.kill()
    await asyncio.sleep(0.3)
    records.check_wreck(bot.database)


def _sheet(message):
    """Its number, and its player, scores and attempt."""
    found = re.search(r"UPP (\w{6}).*#(\d+) · Rolled by (\w+) · attempt (\d+)", message.text, re.S)
    return found and (int(found[2]), found.group(1, 3, 4))


def _draft(message):
    """Its number and revision."""
    found = re.search(r"rw1:move:(\d+):(\d+)", str(message.controls))
    return found and (int(found[1]), int(found[2]))


def _dice(message):
    found = re.search(r"^Throws, .*$", message.text, re.MULTILINE)
    return found and found[0]
