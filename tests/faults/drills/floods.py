"""One user, or one whole server, asks for far too much while others play on."""

import asyncio
import time
from dataclasses import dataclass

from bot.limits.rates import SERVER_AT_ONCE, STATED, USER_AT_ONCE
from tests.harness.loopback.people import Server

_CREW = b"Name,Str,Dex,End,Int,Edu,Soc\n" + b"Kell,7,8,9,7,8,9\n" * 100


@dataclass(frozen=True)
class Flood:
    sent: int
    let_through: int
    refused: int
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
        if number % min(most // 2, 100) == 0:
            others.append(home.join("Bystander").slash("traveller roll"))
        if number % 10 == 0:
            await asyncio.sleep(0.01)
    for asked in others:
        assert "UPP" in await asked
    certain = SERVER_AT_ONCE if whole_server else USER_AT_ONCE
    for asked in sent[:certain]:
        await asked
    same = await ask(home.join("Neighbour", home.managers))
    assert "at once" not in same, same
    # The rest may get no answer, so there is nothing to wait for but quiet.
    answers = None
    while answers != (answers := [asked for asked in sent if asked.answered]):
        await asyncio.sleep(0.5 * (len(answers) < len(sent)))
    refusal = f"one {'server' if whole_server else 'person'} gets {most} in"
    refused = [asked.messages[0] for asked in answers if refusal in asked.messages[0]]
    assert all(answer.private and "Try again in" in answer for answer in refused)
    # However long this machine took, only so much can have come back meanwhile.
    refilled = (time.monotonic() - began) * most / limit.seconds
    let_through = len(answers) - len(refused)
    # The referee's own import was one of the server's.
    assert min(most - 1, certain) <= let_through <= most + refilled
    return Flood(len(sent), let_through, len(refused), max(asked.seconds for asked in others))


REQUESTS = {
    "request": lambda member: member.slash("traveller roll"),
    "odds": lambda member: member.slash("odds", roll=f"{member.id % 40 + 20}d20"),
    "npc": lambda member: member.slash("traveller npc", count=100),
    "import": lambda member: member.slash("character import", file=("crew.csv", _CREW)),
    "export": lambda member: member.slash("character export", what="server"),
}
