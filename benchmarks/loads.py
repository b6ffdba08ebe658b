"""What one server can do to the bot from inside the flood limits.

A load's function prepares its server before the bot starts, and returns what sends the requests.
"""

import json
from dataclasses import replace

from bot.exchange.writing import json_writer
from bot.fair_dice import fair_die
from bot.game.fights import roster, starting
from bot.game.games import own_games
from bot.game.rolls import rolling
from bot.game.scene import Actor, Scene
from dice import notation, replay
from dice.character.traits import Tracker, Trait
from dice.creation.tray import DiceTray
from dice.games.campaign_content import Saved
from dice.games.lookups import Ranges
from dice.games.tables import RandomTable, TableRow
from dice.rulesets import RULESETS, own_game
from dice.rulesets.exp import actions
from dice.rulesets.exp.wounds import state
from storage.records import campaign_content, histories
from storage.records import rolls as history
from storage.records.characters import Character
from storage.records.events import Event
from storage.records.histories import History
from tests.harness.game_files import AT_LIMITS
from tests.harness.loopback.process import until

ACCENTS = "a" + "\u0301" * 25_000 + "\u0316" * 25_000


def changed(story, **fields):
    return replace(story, character=replace(story.character, **fields))


async def press_when_shown(who, message, action):
    def ids():
        return [one["custom_id"] for one in message.controls if action in one["custom_id"]]

    await until(ids)
    return who.press_id(message, ids()[0])


class Busy:
    """The busy server, and the database before the bot has it."""

    def __init__(self, server, database, now):
        self.server, self._database, self.now = server, database, now
        self.referees = [server.join(f"Ref {number}", server.managers) for number in range(4)]
        self.referee = self.referees[0]

    async def store(self, use):
        channel, who = self.server.channel_id, self.referee
        actor = Actor(
            id=who.id,
            name=who.name,
            channel_id=channel,
            home_channel_id=channel,
            manages_server=True,
        )
        await self._database.write(
            self.server.id, lambda to: use(Scene(to, actor, self.now, fair_die))
        )

    async def add(self, stories):
        await self.store(lambda scene: histories.unpack(scene.ledger, histories.pack(stories)))

    def history(self, ruleset, owner=None, events=0):
        game, owner = RULESETS[ruleset], owner or self.referee
        made = replay.play_out(game.rule(game.rules()), fair_die)
        character = Character(
            id=0,
            campaign_id=0,
            owner_id=owner.id,
            owner_name=owner.name,
            rolled_by=owner.id,
            roller_name=owner.name,
            name="Kell",
            sheet=made.sheet,
            first_scores=made.sheet.scores,
            created_at=self.now,
        )
        event = Event(
            actor_id=owner.id, actor_name=owner.name, kind="note", words="x" * 150, at=self.now
        )
        return History(character, made.log, [replace(event, log=made.log[:5])] * events)

    async def party(self, count, followers=0):
        players = [self.server.join(f"P{number}") for number in range(count)]
        stories = [self.history("traveller", player) for player in players]
        await self.add(stories + [changed(story, follower=True) for story in stories] * followers)

    async def npcs(self, count, traits=0):
        """Hidden NPCs called Guard 1 and so on, with the trackers T0 and so on."""
        held = [Trait(f"T{number}", Tracker(9_000, 9_000)) for number in range(traits)]
        story = replace(self.history("traveller"), traits=held)
        names = (f"Guard {number + 1}" for number in range(count))
        await self.add([changed(story, name=name, npc=True, hidden=True) for name in names])

    async def dying(self, count, traits=()):
        story = replace(self.history("exp"), traits=traits)
        sheet = story.character.sheet
        while state(sheet) != "dying":
            sheet = actions.damage(DiceTray(fair_die), sheet, amount=1).sheet
        await self.add([changed(story, sheet=sheet)] * count)

    async def rolled(self, count):
        def use(scene):
            result = notation.parse("1000d6").roll(fair_die)
            rolling.store(scene, scene.actor, [result], rolling.Request(""))
            (stored,) = history.each_of_player(scene.ledger, scene.actor.id)
            for _ in range(count - 1):
                history.add(scene.ledger, stored)

        await self.store(use)

    def repeat(self, times, command, people=1, **options):
        async def send():
            senders = self.referees[:people]
            return [who.slash(command, **options) for _ in range(times) for who in senders]

        return send


async def accents(busy):
    """A 100 kB import whose name is 50,000 accents"""
    files = []
    json_writer.write([busy.history("traveller")], busy.now, files.append)
    whole = json.loads(files[0])
    whole["characters"][0]["name"] = ACCENTS
    file = "crew.json", json.dumps(whole, ensure_ascii=False).encode()
    return busy.repeat(6, "character import", file=file)


async def check(busy):
    """`/group roll 100d100!>=2` for 100 players"""
    await busy.party(100)
    return busy.repeat(1, "group roll", expression="100d100!>=2", for_all=True)


async def dice(busy):
    """60 × `/roll 20#1000d6rr1!kh500`"""
    return busy.repeat(60, "roll", expression="20#1000d6rr1!kh500")


async def fight(busy):
    """`/exp wait everyone` over 6,000 dying personas"""
    await busy.dying(6_000)
    return busy.repeat(1, "exp wait", units=1, everyone=True)


async def npcs(busy):
    """Six batches of 100 NPCs with `min-total:89`"""
    return busy.repeat(6, "classic npc", method="custom", count=100, min_total=89)


async def my_data(busy):
    """“Export my data” after 10,000 rolls of `1000d6`"""
    await busy.rolled(10_000)

    async def send():
        return [busy.referee.press_id(await busy.referee.slash("privacy"), "rw1:my-data")]

    return send


async def checks(busy):
    """20 of the largest checks allowed, for 100 players"""
    await busy.party(100)
    return busy.repeat(5, "group roll", 4, expression="100d6!>=3", for_all=True)


async def fights(busy):
    """40 × `/exp wait everyone` over 200 personas"""
    await busy.dying(200)
    return busy.repeat(10, "exp wait", 4, units=1, everyone=True)


async def imports(busy):
    """Eight of the largest imports"""
    files = []
    json_writer.write([busy.history("traveller", events=4)] * 2_000, busy.now, files.append)
    return busy.repeat(2, "character import", 4, file=("crew.json", files[0]))


async def exports(busy):
    """Four exports of 10,000 characters"""
    await busy.add([busy.history("traveller", events=2)] * 10_000)
    return busy.repeat(1, "character export", 4, what="server")


async def long_in(busy):
    """Four imports of a log of 75,000 events"""
    files, story = [], busy.history("traveller", events=1)
    shortest = replace(story.events[0], words="Hit.", log=())
    json_writer.write([replace(story, events=[shortest] * 75_000)], busy.now, files.append)
    return busy.repeat(1, "character import", 4, file=("kell.json", files[0]))


async def long_out(busy):
    """An export of a log of 1,000,000 events"""
    story = busy.history("traveller", events=1)
    hit = replace(story.events[0], words="HP 20 → 13", log=story.log[:1])
    await busy.add([replace(story, events=[hit] * 1_000_000)])
    return busy.repeat(1, "character export", what="server")


async def logs(busy):
    """60 × `/character log` of 2,000 events"""
    await busy.add([busy.history("traveller", events=2_000)])
    return busy.repeat(15, "character log", 4, name="Kell")


async def erasure(busy):
    """Erasing 10,000 rolls of `1000d6`"""
    await busy.rolled(10_000)

    async def send():
        who = busy.referee
        card = await who.slash("privacy")
        await who.press_id(card, "rw1:erase")
        return [await press_when_shown(who, card, "erased")]

    return send


async def server_erasure(busy):
    """Erasing a server of 2,000 NPCs with 50 traits, and 40,000 logged changes"""
    await busy.npcs(2_000, traits=50)
    await busy.add([busy.history("traveller", events=2_000)] * 20)

    async def send():
        who = busy.referee
        card = await who.slash("privacy")
        await who.press_id(card, "rw1:erase-server")
        return [await press_when_shown(who, card, "server-erased")]

    return send


async def sets(busy):
    """60 × `/set` of 100 changes to 25 characters with 200 traits"""
    await busy.npcs(25, traits=200)
    changes = ", ".join(f"T{number}-1d6" for number in range(4))
    return busy.repeat(15, "set", 4, changes=changes, name="Guard*")


async def views(busy):
    """60 × `/fight` with 200 characters, the NPCs with 200 traits"""
    await busy.npcs(100, traits=200)
    await busy.party(10, followers=9)
    return busy.repeat(15, "fight", 4, add="Guard*")


async def rounds(busy):
    """20 rounds of 100 personas who bleed, have conditions and roll again"""
    await busy.dying(100, traits=[Trait("Conditions", "dazed (99 rounds), slowed (99 rounds)")])
    await busy.store(lambda scene: start_with_all(scene, 100))

    async def send():
        asked = []
        for turn in range(1, 21):
            who = busy.server.join(f"Ref {turn}", busy.server.managers)
            asked.append(who.press(await who.slash("fight"), "End turn"))
            await asked[-1]
        return asked

    return send


def start_with_all(scene, count):
    roster.add(scene, 0, range(1, count + 1))
    starting.start(scene, 0, starting.Way.USUAL)


async def followers(busy):
    """20 checks for 50 followers and players and 50 NPCs by pattern"""
    await busy.npcs(50, traits=200)
    await busy.party(5, followers=9)
    return busy.repeat(5, "group roll", 4, expression="2d6+{Dex.mod}", for_all=True, npcs="Guard*")


async def following(busy):
    """60 × `/set` that downs or heals 25 characters, under ten open checks for 100"""
    await busy.party(75)
    players = [busy.server.join(f"Q{number}") for number in range(25)]
    await busy.add([changed(busy.history("classic", one), name="Guard") for one in players])

    async def send():
        for _ in range(10):
            await busy.referee.slash("group roll", expression="2d6")
        wounds = [f"HP={8 * (number % 2)}/8" for number in range(15)]
        return [w.slash("set", changes=one, name="Guard*") for one in wounds for w in busy.referees]

    return send


async def funnel(busy):
    """100 players who each roll six characters at once"""
    return _board(busy, "classic group", method="3d6-in-order", each=6)


async def shared(busy):
    """100 players who each roll a set for all to take"""
    return _board(busy, "classic group", method="3d6-in-order", share="any-set")


def _board(busy, command, **terms):
    players = [busy.server.join(f"P{number}") for number in range(100)]

    async def send():
        board = await busy.referee.slash(command, **terms)
        return [player.press_id(board, board.controls[0]["custom_id"]) for player in players]

    return send


async def batches(busy):
    """Revealing, then deleting, 100 NPCs with 200 traits"""
    await busy.npcs(100, traits=200)

    async def send():
        who, asks = busy.referee, []
        for deed in ("reveal", "delete"):
            question = await who.slash(f"character {deed}", name="Guard*")
            asks.append(await press_when_shown(who, question, "npcs-do"))
            await asks[-1]
        return asks

    return send


async def methods(busy):
    """60 custom methods, each tried out for the first time"""
    players = [busy.server.join(f"P{number}") for number in range(60)]

    async def send():
        return [
            who.slash("classic roll", method="custom", roll=f"12#10d6!k3+{at}", min_total=100)
            for at, who in enumerate(players)
        ]

    return send


async def sheets(busy):
    """100 sheets with 200 traits, and 120 suggestions"""
    await busy.npcs(100, traits=200)

    async def send():
        for who in busy.referees * 15:
            who.suggest("character show", "name", "Gu")
            who.suggest("roll", "expression", "T", character="Guard 1")
        return await busy.repeat(25, "character show", 4, name="Guard 1")()

    return send


async def tables(busy):
    """60 rolls that draw 63 rows of 11 of the largest tables, in a campaign with 200"""
    await busy.party(1)

    def table(number):
        text = "".join(f"[[T{(number + step) % 11}]]" for step in range(1, 3))
        rows = ((n, n, TableRow(text, "")) for n in range(1, 1001 if number < 11 else 2))
        return Saved(f"T{number}", RandomTable(f"T{number}", "1d1000", Ranges(tuple(rows))))

    await busy.store(lambda s: [campaign_content.save(s.ledger, 0, table(n)) for n in range(200)])
    return busy.repeat(15, "roll", 4, expression="T0")


async def table_files(busy):
    """Saving six of the largest tables, each row with dice and a change"""
    rows = (f"{n} [[2d6]] and [[1d4]] of {'a thing ' * 6}=> Gold+{n}*d6" for n in range(1, 1001))
    file = "loot.txt", "\n".join(rows).encode()

    async def send():
        return [busy.referee.slash("table", name=f"Loot {at}", file=file) for at in range(6)]

    return send


async def game_files(busy):
    """Adding six games' files, each at the limits of one kind"""

    async def send():
        files = (("game.toml", text.encode()) for text in AT_LIMITS.values())
        return [busy.referee.slash("game add", file=file) for file in files]

    return send


async def _with_games(busy):
    """The names of six games at the limits, which the server then has."""
    await busy.store(lambda scene: [own_games.add(scene, text) for text in AT_LIMITS.values()])
    return [own_game(text).name for text in AT_LIMITS.values()]


async def games(busy):
    """120 characters at once, in those six games"""
    players = [(busy.server.join("P"), name) for name in await _with_games(busy) * 20]

    async def send():
        return [who.slash("game roll", game=name) for who, name in players]

    return send


async def game_npcs(busy):
    """100 NPCs in each of those games"""
    names = await _with_games(busy)

    async def send():
        return [busy.referee.slash("game npc", game=name, count=100) for name in names]

    return send


async def game_funnel(busy):
    """100 players who each roll six characters of 40 steps"""
    return _board(busy, "game group", game=(await _with_games(busy))[0])


async def splits(busy):
    """60 × `/set` with two splits among 50"""
    await busy.party(50)
    return busy.repeat(15, "set", 4, changes="Gold+9000 split, XP+9000 split")


REFUSED = ("accents", "check")
"""The loads that pass a stated limit. Of each other, something must be carried out."""

LOADS = {
    load.__name__.replace("_", "-"): load
    for load in (
        accents,
        check,
        dice,
        fight,
        npcs,
        my_data,
        checks,
        fights,
        imports,
        exports,
        long_in,
        long_out,
        logs,
        erasure,
        server_erasure,
        sets,
        views,
        rounds,
        followers,
        following,
        funnel,
        shared,
        batches,
        methods,
        sheets,
        tables,
        table_files,
        game_files,
        games,
        game_npcs,
        game_funnel,
        splits,
    )
}
