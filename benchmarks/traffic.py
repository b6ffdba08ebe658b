"""The mix of interactions, and two ways to send it. Every bot gets the same."""

import asyncio
import random
import time
from collections import Counter, deque
from dataclasses import dataclass, field
from itertools import count

from tests.harness.loopback.people import PATIENCE, Member, Server

MIX = {"roll": 40, "make": 35, "suggest": 15, "show": 7, "list": 3}
"""Of 100 interactions. To make is to start a character or to tap its next button."""

ROLLS = ("2d6", "2d6+1 8+", "d20+5", "d20+7 adv", "1d8+3", "8d6", "4d6 drop lowest", "d%")
FIRST_NAMES = ("Kell", "Mara", "Marek", "Jackson", "Zoë", "Ilya", "Sam", "Sana", "Tor", "Anouk")
LAST_NAMES = ("Smith", "Vance", "Okafor", "Reyes", "Stone", "Marsh", "Ito", "Novak", "Kerr")

PLAYERS = 5
DRAFTS_OPEN = 40
SHEETS_HELD = 2_000


@dataclass(frozen=True)
class Game:
    ruleset: str
    check: str
    """A roll that takes a score from the player's character."""
    options: dict = field(default_factory=dict)


GAMES = (
    Game("traveller", "2d6+{Dex.mod} 8+", {"method": "full-rearrangement"}),
    Game("traveller", "2d6+{Int.mod} 8+", {"method": "pick-and-choose"}),
    Game("traveller", "2d6+{End.mod} 8+", {"method": "straight"}),
    Game("classic", "d20 <= {Dex}", {"method": "4d6-drop-lowest"}),
    Game("matrix", "d20 <= {Dex}"),
    Game("rifts", "d20 <= {PP}"),
    Game("exp", "d20 <= {Dex}"),
)


@dataclass(frozen=True)
class Player:
    member: Member
    game: Game
    party: list
    """The names of the server's finished characters."""


class TurnedAway(Exception):
    """The bot's queue was too long."""


class Traffic:
    """Servers of five players, each playing one game. So many keep under the flood limits."""

    def __init__(self, loopback, servers=100):
        self.sent = Counter()
        self.players = []
        for number in range(servers):
            server, party = Server(loopback), []
            game = GAMES[number % len(GAMES)]
            self.players += [Player(server.join(f"P{n}"), game, party) for n in range(PLAYERS)]
        self._backend = loopback.backend
        self._random, self._numbers = random.Random(1), count(1)
        self._free, self._drafts = deque(self.players), deque()
        self._sheets = deque()

    async def make_parties(self):
        """Give every player a character."""

        async def play(players):
            for player in players:
                await self._start(player)
                while self._drafts:
                    await self._tap(*self._drafts.popleft())

        self._free.clear()
        waiting = iter(self.players)
        await asyncio.gather(*(play(waiting) for _ in range(16)))
        self._random.shuffle(self._free)

    async def in_flight(self, at_once, total, kind=None):
        """Closed loop: each answer sets off the next interaction, of the mix or of one kind."""

        async def keep_asking(numbers):
            for _ in numbers:
                await self.one(kind)

        numbers = iter(range(total))
        await asyncio.gather(*(keep_asking(numbers) for _ in range(at_once)))

    async def at_rate(self, rate, seconds):
        """Open loop: arrivals at random, answered or not. Gives each as (when due, its wait).

        The wait runs from when it was due, so a sender that falls behind hides nothing.
        One that the bot turns away as too many counts as never answered.
        """
        waits, due = [], time.perf_counter()
        end = due + seconds

        async def ask(due):
            late = time.perf_counter() - due
            try:
                waits.append((due, late + await self.one()))
            except TurnedAway:
                waits.append((due, PATIENCE))

        async with asyncio.TaskGroup() as asking:
            while (due := due + self._random.expovariate(rate)) < end:
                await asyncio.sleep(due - time.perf_counter())
                asking.create_task(ask(due))
        return waits

    async def one(self, kind=None):
        """Send the next of the mix, and give the seconds to its first response."""
        pick = self._random.choice
        kind = kind or self._random.choices(list(MIX), MIX.values())[0]
        if kind == "make":
            if not (self._drafts or self._free):
                raise TurnedAway  # Every player is still waiting for an answer.
            tapping = len(self._drafts) >= DRAFTS_OPEN or not self._free
            line = self._drafts if tapping else self._free
            first = line.popleft()
            try:
                return await (self._tap(*first) if tapping else self._start(first))
            except TurnedAway:
                line.append(first)  # Or the few who are left would meet the flood limit.
                raise
        player = pick(self.players)
        member, name = player.member, pick(player.party)
        if kind == "roll":
            plain = {"expression": pick(ROLLS)}
            check = {"expression": player.game.check, "label": "Dodge"}
            asked = member.slash("roll", **pick([plain, plain, plain, check]))
        elif kind == "suggest":
            asked = member.suggest("character show", "name", name[: pick(range(4))])
        elif kind == "show":
            asked = member.slash("character show", **pick([{}, {"name": name}]))
        else:
            asked = member.slash("character list")
        message = await self._answer(kind, asked)
        self._forget(asked, message, is_sheet=kind == "show")
        return asked.seconds

    async def _start(self, player):
        pick, game = self._random.choice, player.game
        name = f"{pick(FIRST_NAMES)} {pick(LAST_NAMES)} {next(self._numbers)}"
        asked = player.member.slash(f"{game.ruleset} roll", name=name, **game.options)
        self._go_on(player, name, asked, await self._answer("start", asked))
        return asked.seconds

    async def _tap(self, player, name, message, custom_id):
        asked = player.member.press_id(message, custom_id)
        await self._answer("tap", asked)
        self._go_on(player, name, asked, message)
        return asked.seconds

    def _go_on(self, player, name, asked, message):
        ids = [one["custom_id"] for one in message.controls if not one.get("disabled")]
        moves = [one for one in ids if "move" in one and not one.endswith(("undo", "reset"))]
        if moves:
            confirm = [one for one in moves if one.endswith("confirm")]
            self._drafts.append((player, name, message, self._random.choice(confirm or moves)))
            self._forget(asked, None)
        else:
            player.party.append(name)
            self._free.append(player)
            self._forget(asked, message, is_sheet=True)

    async def _answer(self, kind, asked):
        message = await served(asked)
        self.sent[kind] += 1
        return message

    def _forget(self, asked, message, is_sheet=False):
        """The stand-in slows down as it grows, so it holds only the sheets that may be edited."""
        if is_sheet:
            self._sheets.append((asked, message))
            if len(self._sheets) <= SHEETS_HELD:
                return
            asked, message = self._sheets.popleft()
        del self._backend.interactions[asked.record.id]
        del self._backend.interaction_tokens[asked.record.token]
        if message:
            del self._backend.messages[message.raw.channel_id][message.id]


async def served(asked):
    """Wait for the answer, which must not be a refusal: those are cheap."""
    message = await asked
    if message is None:
        if not asked.record.autocomplete_choices:
            raise TurnedAway
    elif message.private:
        if "cannot be reached just now" in message:
            raise TurnedAway
        assert message.raw.embeds, message
    return message
