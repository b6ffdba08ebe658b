"""The front of a sheet fits a phone's screen, measured in a browser."""

import pytest

from cogs.character.pages import SheetPage
from cogs.character.sheets import page_card
from tests.cogs.character import largest
from tests.harness.browser import chromium
from tests.harness.camera import heights

# A command's answer also has a line that says who used it.
SCREEN = 760 - 24


@pytest.mark.skipif(not chromium(), reason="no Chromium on the PATH or in CHROMIUM")
async def test_the_front_of_the_largest_sheet_of_each_ruleset_fits_one_screen(club, table):
    channel, cases = club.bot.get_partial_messageable(table.channel.id), []
    for sheet in largest.sheets():
        for trackers in (0, 40):
            card = await page_card(club.bot, largest.state(sheet, trackers), SheetPage.FRONT)
            await channel.send(**card.fields())
            # Parted so, each sheet has its own heading, as the answer to a command does.
            await table.ada.actor.send(table.channel, "Next")
            cases.append((sheet.rules.ruleset, trackers))
    measured = dict(zip(cases, (await heights(table.ada))[::2], strict=True))
    print(measured)
    assert {ruleset for ruleset, _ in cases} >= {"traveller", "classic", "matrix", "rifts", "exp"}
    assert all(400 < height <= SCREEN for height in measured.values()), measured
