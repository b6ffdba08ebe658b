from tests.faults.drills.crashes import crash_repeatedly


async def test_kills_lose_nothing_that_was_shown(loopback, bot):
    loopback.latency = (0, 0.02)
    outcome = await crash_repeatedly(loopback, bot, kills=3)
    assert outcome.witness.sheets and outcome.witness.drafts
