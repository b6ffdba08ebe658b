"""The servers that a walk goes through, and their members."""

from dataclasses import dataclass, field

from discord import ChannelType

from tests.harness import taps
from tests.harness.cast import SCORES, notices_page, private_channel
from tests.harness.club import Server

ODD_NAMES = ("@everyone", "**_`[x](https://a.b)", "=1+1", "שרה 🎲")


@dataclass
class Place:
    """One server, or one user's direct messages, with all that has been shown there."""

    name: str
    server: Server | None = None
    channels: list = field(default_factory=list)
    members: list = field(default_factory=list)
    managers: list = field(default_factory=list)
    away: list = field(default_factory=list)
    bots: list = field(default_factory=list)
    roles: list = field(default_factory=list)
    controls: list = field(default_factory=list)
    forms: list = field(default_factory=list)
    files: list = field(default_factory=list)
    words: list = field(default_factory=list)

    @property
    def id(self):
        return self.server and self.server.id


@dataclass(frozen=True)
class Visit:
    """Who takes a step, and where. `actor` is simcord's member, or its user in a direct message."""

    place: Place
    actor: object
    channel: object

    def __str__(self):
        return f"{self.actor.name!r} in {self.place.name}/{self.channel.name or ''}"


async def open_server(club, name, odd_name, regulars):
    """A server with two campaigns' channels and a thread. `regulars` are other servers' members."""
    server = club.server(name)
    guild = server.guild
    role = guild.create_role("Referees")
    side = guild.create_text_channel("side")
    await club.env.settle()
    await club.bot.get_channel(server.channel.id).create_thread(
        name="aside", type=ChannelType.public_thread
    )
    members = [server.referee, server.join("Gwen", role), server.join("Rival")]
    members += [server.ada, server.bram, server.join(odd_name), *map(server.join, regulars)]
    place = Place(
        name,
        server,
        channels=[server.channel, side, *server.channel.threads],
        members=[member.actor for member in members],
        managers=[server.referee.actor],
        bots=[guild.add_member(club.env.create_user("Robot", bot=True))],
        roles=[role, guild.create_role("Players"), guild.default_role],
    )
    await club.env.settle()
    return place


async def appoint(place, values):
    """Give the server a referee of each kind, and a second campaign with rules and a limit."""
    manager, side = place.server.referee, place.channels[1]
    await taps.set_role(manager, place.roles[0])
    await taps.new_campaign(manager, values.word(place), side)
    await taps.add_referee(manager, place.members[2], side)
    await taps.set_rules(manager, "classic", where=side)
    await taps.set_limit(manager, 2, side)


async def set_notices(place):
    """Turn on the main campaign's notices, and send its blind results to a channel apart."""
    server = place.server
    channel = private_channel(server, server.referee)
    await server.club.env.settle()
    page = await notices_page(server.referee)
    await server.referee.choose(page, "Private channel for blind results", channel)
    await server.referee.press(page, "Turn on")


def opening(place, values):
    """The first commands in a server, as (actor, channel, command, options).

    They give it characters, secrets and open questions, which chance
    would be slow to do.
    """
    manager, by_role, rival, ada, bram, *_ = place.members
    main, side, *_ = place.channels

    def word():
        return values.word(place)

    npc, dying = word(), word()
    yield by_role, main, "traveller npc", {"name": word()}
    yield by_role, main, "traveller npc", {"name": npc}
    yield rival, side, "exp npc", {"name": word()}
    yield ada, main, "traveller roll", {"name": word()}
    yield bram, main, "exp roll", {"name": word()}
    yield by_role, main, "group roll", {"expression": values.marked_roll(place), "secret": True}
    for visibility in ("blind", "private"):
        yield ada, main, "roll", {"expression": values.marked_roll(place), "visibility": visibility}
    yield manager, main, "campaign", {}
    yield rival, side, "campaign", {}
    yield by_role, main, "traveller group", {"share": "any-set"}
    yield by_role, main, "classic group", {"open-to": "chosen", "each": 2}
    yield by_role, main, "group roll", {"expression": "2d6 8+", "open-to": "chosen"}
    yield by_role, main, "roll", {"expression": "2d6", "character": npc, "visibility": "open"}
    yield ada, main, "set", {"changes": "Pilot=1, Gold=5, Sword=[1d8]"}
    yield ada, main, "set", {"changes": "Glod+1"}
    yield bram, main, "character enter", {"ruleset": "exp", "scores": SCORES["exp"], "name": dying}
    yield bram, main, "exp damage", {"amount": 31, "name": dying}
    foe, points = word(), values.marked_number(place)
    yield by_role, main, "classic npc", {"name": foe}
    yield by_role, main, "set", {"name": foe, "changes": f"HP={points}/{points}, AC={points - 1}"}
    yield by_role, main, "fight", {"add": foe}
    rows = f"Name,UPP,Player\n{word()},789A6B,A stranger\n{word()},789A6B,Another\n{word()},7,\n"
    yield manager, main, "character import", {"file": ("crew.csv", rows.encode())}
