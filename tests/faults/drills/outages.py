"""Two processes on one PostgreSQL database, under load while they, it and the network fail."""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field

from tests.faults.drills import records
from tests.faults.drills.crashes import Table, Witness
from tests.harness.loopback.process import BotProcess, until
from tests.harness.relay import Relay

BLOWS = ("a killed process", "a restarted database", "a lost commit", "a silent network")

SHOWN, UNCHANGED = "shown", "said to have changed nothing"
UNKNOWN, UNANSWERED = "said to be unknown", "never answered"
_TIMES_STORED = {SHOWN: {1}, UNCHANGED: {0}, UNKNOWN: {0, 1}, UNANSWERED: {0, 1}}


@dataclass
class Outcome:
    witness: Witness = field(default_factory=Witness)
    rolls: Counter = field(default_factory=Counter)
    """The marked rolls, by what was said of them and whether they were stored."""
    longest_wait: float = 0.0


class _MarkedRolls:
    """Rolls that each have their own label, so that each answer can be held against the record."""

    def __init__(self):
        self.asked = []
        self.excused = set()
        """Those that were sent while their process was being killed and started again."""

    def send(self, server):
        # A new member each time, whom no flood limit stops.
        label = f"mark{len(self.asked)}x"
        self.asked.append(server.join(label).slash("roll", expression="1d1000", label=label))
        return self.asked[-1]

    async def keep_sending(self, server):
        while True:
            self.send(server)
            await asyncio.sleep(0.1)

    async def until_served(self, server):
        for _ in range(300):
            await (asked := self.send(server))
            if _said(asked) == SHOWN:
                return
            await asyncio.sleep(0.2)
        raise AssertionError("The bot never served again")

    def excuse(self, server, since):
        self.excused |= {one for one in self.asked[since:] if one.record.guild_id == server.id}

    def check(self, database, outcome):
        found = records.rows(database, "SELECT label, words FROM rolls")
        times, words = Counter(label for label, _ in found), dict(found)
        for number, asked in enumerate(self.asked):
            said, label = _said(asked), f"mark{number}x"
            assert times[label] in _TIMES_STORED[said], f"{label}, {said}: {times[label]} stored"
            assert said != UNANSWERED or asked in self.excused, f"{label} was never answered"
            if said == SHOWN:
                assert words[label] in asked.messages[0], label
            outcome.rolls[said, bool(times[label])] += 1
            outcome.longest_wait = max(outcome.longest_wait, asked.seconds or 0)


def _said(asked):
    if not asked.answered:
        return UNANSWERED
    (answer,) = asked.messages
    if "may or may not" in answer:
        return UNKNOWN
    if "nothing was changed" in answer or "too many" in answer:
        return UNCHANGED
    assert not answer.private, answer
    return SHOWN


async def drill(loopback, postgres, folder, blows, seed=1, program=("bot", "run")):
    def process(url, shard_ids):
        settings = {"DATABASE_URL": url, "SHARD_COUNT": 2, "SHARD_IDS": shard_ids}
        return BotProcess(loopback, folder, program=program, **settings)

    chance, outcome, marked = random.Random(seed), Outcome(), _MarkedRolls()
    tables = [Table(loopback, outcome.witness, chance, (shard, 2)) for shard in range(2)]
    with Relay(postgres.url) as relay:
        async with process(relay.url, 0) as first, process(relay.url, 1) as second:
            bots = first, second
            # Together, so that both find the database empty.
            await asyncio.gather(*(bot.start(shards=2) for bot in bots))
            async with process(postgres.url, "0-1") as third:
                await third.launch()
                await third.says("Waiting to start, as another process serves shard 0")
                assert await third.stop() == 0
            assert loopback.gateway.identified == 2

            for blow in blows:
                await asyncio.gather(*(table.call_board() for table in tables))
                shard, sent = chance.randrange(2), len(marked.asked)
                strike = _strike(blow, bots[shard], postgres, relay, chance)
                await _under_load(strike, tables, marked, outcome.witness)
                if blow == BLOWS[0]:
                    marked.excuse(tables[shard].server, since=sent)
                outcome.witness.check_taps(postgres.url)
                # Nobody is pressing anything, so only the bot can put them right.
                for table in tables:
                    for board in table.boards[-2:]:
                        await records.comes_right(postgres.url, table.server, board)
            await outcome.witness.check(postgres.url)
            assert [await bot.stop() for bot in bots] == [0, 0]
    marked.check(postgres.url, outcome)
    records.check_whole(postgres.url)
    # No outage cost a login.
    assert loopback.gateway.identified == 2 + blows.count(BLOWS[0])
    for bot in bots:
        assert not bot.errors, bot.log[-4000:]
    return outcome


async def _under_load(strike, tables, marked, witness):
    under_way = witness.answers + sum(len(table.players) for table in tables)
    async with asyncio.TaskGroup() as load:
        players = [load.create_task(table.play(one)) for table in tables for one in table.players]
        players += [load.create_task(marked.keep_sending(table.server)) for table in tables]
        await until(lambda: witness.answers >= under_way, "Play")
        await strike
        for table in tables:
            await marked.until_served(table.server)
        for player in players:
            player.cancel()
    for table in tables:
        # Behind all that the players had sent.
        await marked.until_served(table.server)
        table.see_last_answers()


async def _strike(blow, bot, postgres, relay, chance):
    await asyncio.sleep(chance.uniform(0, 0.5))
    match blow:
        case "a killed process":
            await bot.kill()
            await bot.start()
        case "a restarted database":
            await asyncio.to_thread(postgres.restart)
        case "a lost commit":
            cuts = relay.cuts
            chance.choice((relay.cut_before_commit, relay.cut_after_commit))(then=relay.go_away)
            await until(lambda: relay.cuts > cuts, "A commit")
            await asyncio.sleep(chance.uniform(0, 2.5))
        case "a silent network":
            relay.go_silent_at_commit()
            await asyncio.sleep(chance.uniform(2, 8))
    relay.come_back()
