"""One user, or one whole server, asks for far too much while others play on."""

import asyncio
import time
from dataclasses import dataclass

from bot.limits import STATED
from tests.harness.loopback.people import Server

_CREW = b"Name,Str,Dex,End,Int,Edu,Soc\n" + b"Kell,7,8,9,7,8,9\n" * 100


@dataclass(frozen=True)
class Flood:
    sent: int
    let_through: int
    longest_wait: float
    """Of the bystanders."""


async def flood(loopback, kind, ask, *, whole_server):
    """`ask(member)` sends one request of this kind. Flooders are referees, so may do anything."""
    limit, server = STATED[kind], Server(loopback)
    most = limit.server if whole_server else limit.user
    count = 2 * limit.server // limit.user + 1 if whole_server else 1
    flooders = [server.join(f"P{number}", server.managers) for number in range(count)]
    home = Server(loopback) if whole_server else server
    for place in {server, home}:
        assert "Imported 100" in await REQUESTS["import"](place.referee)
    began, sent, others = time.monotonic(), [], []
    for number in range(2 * most + 10):
        sent.append(ask(flooders[number % count]))
        if number % (most // 2) == 0:
            others.append(home.join("Bystander").slash("traveller roll"))
        if number % 10 == 0:
            await asyncio.sleep(0.01)
    answers = [await asked for asked in sent]
    refusal = f"one {'server' if whole_server else 'person'} gets {most} in"
    refused = [answer for answer in answers if refusal in answer]
    assert refused or kind == "request", "Nothing was refused"
    assert all(answer.private and "Try again in" in answer for answer in refused)
    # However long this machine took, only so much can have come back meanwhile.
    refilled = (time.monotonic() - began) * most / limit.seconds
    # The referee's own import was one of the server's.
    assert most - 1 <= len(sent) - len(refused) <= most + refilled
    for asked in others:
        assert "UPP" in await asked
    same = await ask(home.join("Neighbour", home.managers))
    assert "at once" not in same, same
    return Flood(len(sent), len(sent) - len(refused), max(asked.seconds for asked in others))


REQUESTS = {
    "request": lambda member: member.slash("traveller roll"),
    "odds": lambda member: member.slash("odds", roll=f"{member.id % 40 + 20}d20"),
    "npc": lambda member: member.slash("traveller npc", count=100),
    "import": lambda member: member.slash("character import", file=("crew.csv", _CREW)),
    "export": lambda member: member.slash("character export", what="server"),
}
