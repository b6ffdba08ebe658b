"""/character list, and the Characters menu on a member."""


async def test_long_lists_are_paged_and_suggestions_capped(club, table):
    for number in range(27):
        await table.ada.slash("traveller roll", name=f"Clone {number:02}")
    assert len(await table.bram.suggestions("character show", "name", "clone")) == 25
    for options in ({}, {"player": table.ada}, {"name": "clo"}):
        listing = await table.bram.slash("character list", **options)
        seen = listing.text
        while "Next" in listing.buttons:
            seen += (await table.bram.press(listing, "Next")).text
        assert [seen.count(f"Clone {number:02}") for number in range(27)] == [1] * 27
    await club.restart()
    assert "Page 2" in await table.bram.press(listing, "Previous")
    assert "Clone 11\nUPP" in await table.bram.choose(listing, "Open a sheet", "12")


async def test_the_member_menu_lists_their_characters(club, table):
    club.dice.load(*[5] * 12)
    await table.ada.slash("traveller roll", name="Kell")
    assert "Kell · AAAAAA" in await table.bram.menu("Characters", table.ada)
    assert "No characters" in await table.ada.menu("Characters", table.bram)
