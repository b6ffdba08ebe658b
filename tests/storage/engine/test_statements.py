"""Answers that would differ between the engines, if a statement left them to the engine."""

import pickle
from dataclasses import replace
from functools import partial

import pytest

from storage.admin import servers
from storage.locations import engine_at
from storage.postgres.connecting import connect
from storage.postgres.transaction import translate
from storage.records import (
    characters,
    erased_counts,
    histories,
    notices,
    players,
    rolls,
    search,
    usage,
)
from storage.records.events import Event
from storage.records.histories import History
from storage.records.rolls import Roll, RollFilter, Visibility
from storage.records.search import Scope
from tests.harness.postgres import needs_postgres, new_database
from tests.storage.records.test_search import PLAYER, add

ALL = Scope(sees_hidden=None)
LARGEST = 2**63 - 1


@pytest.fixture
async def write(location):
    database = engine_at(location, patience=60)
    await database.open()
    write = partial(database.write, 1)
    write.survey = database.survey
    yield write
    await database.close()


def naming(*names):
    return lambda ledger: [add(ledger, name, PLAYER) for name in names]


def ids(found):
    return [character.id for character in found]


async def test_pages_of_a_search_hold_each_character_once(write):
    await write(naming("Guard Gus", "Zed Gu", "Guard", "Guard", "Éa Gunn Gunn", "Kell"))
    # A row that is changed moves, on PostgreSQL.
    await write(lambda to: characters.save(to, characters.get(to, 3)))
    pages = await write(lambda to: [ids(search.matching(to, ALL, "gu", 1, n)) for n in range(6)])
    assert pages == [[2], [3], [4], [1], [5], []]
    assert ids(await write(lambda to: search.named(to, ALL, "guard", 1))) == [3]
    assert ids(await write(lambda to: search.fitting(to, ALL, "gu*", 1))) == [3]


async def test_a_pattern_has_no_wildcard_but_its_star(write):
    await write(naming("a\\b", "a%b", "a_b", "a!b", "ab"))
    for number, mark in enumerate("\\%_!", 1):
        assert ids(
            await write(partial(search.fitting, scope=ALL, pattern=f"*{mark}b", limit=9))
        ) == [number]


async def test_only_a_short_number_after_a_name_counts(write):
    await write(naming("Guard", "Guard 7", "Guard 12b", "Guard 99999999999", "Guard (1)"))
    assert await write(lambda to: search.last_number(to, 0, "guard")) == 7


async def test_packed_rows_come_back_whole_and_are_charged_for(write):
    await write(naming("100% :guild 'é' \"🎲\" \\u0041"))
    first = await write(lambda to: characters.get(to, 1))
    sent = replace(first, owner_id=LARGEST, owner_name="null", edited=True, notes="[1, 2]")
    log = [Event(actor_id=0, actor_name="", kind="x", words=str(n), at=0) for n in range(12, 0, -1)]
    # As from the worker process.
    packed = pickle.loads(pickle.dumps(histories.pack([History(sent, (), log, chosen=True)] * 2)))
    charged = []

    def unpack(ledger):
        ledger.on_insert = lambda table, rows, size: charged.extend([table] * rows)
        found = [
            histories.of(ledger, characters.get(ledger, n))
            for n in histories.unpack(ledger, packed)
        ]
        return [replace(one, events=list(one.events)) for one in found]

    one, two = await write(unpack)
    assert one.character == replace(sent, id=2, roller_name=players.UNKNOWN)
    assert [event.words for event in two.events] == [event.words for event in log]
    assert (one.chosen, two.chosen) == (True, False)
    assert [charged.count(table) for table in ("players", "characters", "events")] == [1, 2, 24]


async def test_a_choice_that_only_replaces_a_row_is_not_charged_for(write):
    await write(naming("Kell", "Mira"))
    charged = []

    def choose(ledger):
        ledger.on_insert = lambda *added: charged.append(added)
        for number in (1, 2, 2):
            characters.make_active(ledger, characters.get(ledger, number))
            notices.set_quiet(ledger, PLAYER, True)
        return characters.played(ledger, 0, PLAYER, None).name

    assert (await write(choose), charged) == ("Mira", [])


async def test_faces_are_counted_by_whole_rolls_from_the_latest(write):
    def roll(ledger, *dice):
        told = {"player_name": "", "request": "", "words": "", "visibility": Visibility.PUBLIC}
        rolls.add(
            ledger, Roll(campaign_id=0, channel_id=LARGEST, player_id=1, dice=dice, at=1, **told)
        )

    def count(ledger):
        for dice in ([(4, 1), (4, 2)], [(20, 20), (6, 3)], [], [(6, 3)]):
            roll(ledger, *dice)
        wanted = RollFilter(
            viewer_id=1, refereed=set(), channel_ids={LARGEST}, since=0, player_id=None
        )
        return [rolls.faces(ledger, wanted, 9, most) for most in (2, 3, 4)]

    assert await write(count) == [{6: {3: 1}}, *[{6: {3: 2}, 20: {20: 1}}] * 2]


async def test_a_server_is_measured_in_letters_and_erased_whole(write):
    await write(lambda to: players.remember(to, 1, "Éa🎲"))
    await write(lambda to: erased_counts.leave(to, 1, "seat", 1, 1))
    measure = partial(usage.measure, by_table=await write.survey(usage.queries))
    assert await write(measure) == usage.Usage(size=(16 + 3) + (8 + 32) + (24 + 32))
    table = ""
    while table is not None:
        table = await write(partial(servers.erase_some, start=table))
    assert await write.survey(servers.with_records) == set()


@pytest.mark.parametrize("number", [LARGEST, LARGEST + 1, 10**30])
async def test_a_typed_id_too_large_to_store_finds_nobody(table, number):
    for name in (f"#{number}", f"<@{number}>"):
        assert "no character" in await table.ada.slash("character show", name=name)


@needs_postgres
def test_housekeeping_reads_no_large_table_through():
    class Explaining:
        def execute(self, sql, values=None):
            plans.extend(line for (line,) in server.execute(f"EXPLAIN {translate(sql)}", values))
            return server.execute(translate(sql), values)

    plans = []
    with new_database() as url, connect(url) as server:
        many = "FROM generate_series(1, 20000) AS n"
        server.execute(
            f"INSERT INTO rolls SELECT mod(n, 50), 0, 0, 0, '', '', '', '', n {many};"
            f"INSERT INTO traces SELECT mod(n, 50), int4send(n), 0, n {many}; ANALYZE rolls, traces"
        )
        assert rolls.servers_with_rolls_before(Explaining(), 3) == [1, 2]
        assert erased_counts.servers_with_expired(Explaining(), 2) == [1, 2]
        assert rolls.servers_with_unsent(Explaining()) == []
        assert len(servers.with_records(Explaining())) == 50
    reads = [line for line in plans if " on rolls " in line or " on traces " in line]
    assert reads
    assert not [line for line in reads if "Seq Scan" in line]
