"""The random walk. WALK_SEED, WALK_STEPS and WALK_ONLY make another of it, or a longer one."""

import os
from dataclasses import replace

import pytest

from bot.game import notices
from bot.game.characters import fighters
from bot.game.rolls import history
from bot.game.scene import Scene
from bot.interactions import transactions
from cogs.character.painter import SheetPainter
from storage.engine.ledger import Ledger
from tests.walk.walker import Walk, WalkFailed

SEEDS = [int(seed) for seed in os.environ.get("WALK_SEED", "1").split(",")]
STEPS = int(os.environ.get("WALK_STEPS", "200"))


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_faults_leaks_or_fails_to_import_back(club, caplog, seed):
    walk = Walk(club, caplog, seed, os.environ.get("WALK_ONLY", ""))
    await walk.begin()
    await walk.take(STEPS)
    await walk.end()
    assert walk.pinged, "A walk with no notice is no test of who is pinged"
    every = {*(f"/{name}" for name in walk.commands), *club.bot.router.actions}
    print(f"Used {len(walk.done)} of {len(every)}. Not used:", *sorted(every - walk.done.keys()))


def everyone_referees(monkeypatch, walk):
    monkeypatch.setattr(Scene, "refereed", None)


def blind_rolls_show(monkeypatch, walk):
    monkeypatch.setattr(history, "as_seen", lambda scene, stored: stored)


def servers_share_records(monkeypatch, walk):
    bind = Ledger.__init__
    monkeypatch.setattr(Ledger, "__init__", lambda to, db, _: bind(to, db, walk.places[0].id))


@pytest.mark.parametrize(
    ("plant", "only", "leak"),
    [
        (everyone_referees, "character", "a hidden NPC"),
        (blind_rolls_show, "roll", "a blind roll"),
        (servers_share_records, "character", "another server's data"),
    ],
)
async def test_a_planted_leak_is_caught(club, caplog, monkeypatch, plant, only, leak):
    walk = Walk(club, caplog, 1, only)
    await walk.begin()
    plant(monkeypatch, walk)
    with pytest.raises(WalkFailed, match=f"WALK_SEED=1: Shown to .*: {leak}") as failure:
        await walk.take(500)
    assert f"{len(walk.steps)}. {walk.steps[-1][:100]}" in str(failure.value)


async def test_a_hidden_number_in_the_public_order_is_caught(club, caplog, monkeypatch):
    veiled = fighters.as_seen
    monkeypatch.setattr(
        fighters, "as_seen", lambda it, most: replace(veiled(it, most), left=it.left)
    )
    with pytest.raises(WalkFailed, match=r"Shown to everyone .*: a hidden NPC's .* in .*Round 1"):
        await Walk(club, caplog, 1).begin()
    club.env.http_requests.clear()


async def test_a_planted_ping_is_caught(club, caplog, monkeypatch):
    monkeypatch.setattr(notices, "approvers", lambda scene, _: notices.Audience((scene.actor.id,)))
    with pytest.raises(WalkFailed, match="Not on the bot's own list"):
        await Walk(club, caplog, 1).begin()
    club.env.http_requests.clear()


def sheets_stand_still(monkeypatch):
    monkeypatch.setattr(SheetPainter, "follow", lambda *_: None)


def checks_stand_still(monkeypatch):
    monkeypatch.setattr(transactions, "follow_characters", lambda scene: None)


@pytest.mark.parametrize(
    ("plant", "fault"),
    [(sheets_stand_still, "A sheet is out of date"), (checks_stand_still, "A check waits for")],
)
async def test_a_message_that_falls_behind_is_caught(club, caplog, monkeypatch, plant, fault):
    plant(monkeypatch)
    walk = Walk(club, caplog, 1, "set|character")
    await walk.begin()
    with pytest.raises(WalkFailed, match=fault):
        await walk.take(100)
