"""/rolls"""

import discord


async def test_hidden_rolls_stay_out_of_history_and_figures(club, table):
    club.dice.load(111, 222, 333)
    await table.ada.slash("roll", expression="d1000")
    assert (await table.ada.slash("roll", expression="d1000", visibility="private")).private
    blind = await table.ada.slash("roll", expression="d1000", visibility="blind")
    assert "333" not in blind
    await club.restart()
    for viewer, seen in ((table.ada, {111, 222}), (table.bram, {111}), (table.referee, {111, 333})):
        history = await viewer.slash("rolls")
        assert history.private
        assert {total for total in (111, 222, 333) if f"→ {total}" in history} == seen
        await viewer.press(history, "Are the dice fair?")
        assert f"average is {sum(seen) / len(seen):.2f}" in history


async def test_figures_leave_out_channels_that_the_viewer_cannot_read(club, table):
    closed = {table.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    closed[table.ada.actor] = discord.PermissionOverwrite(view_channel=True)
    den = table.guild.create_text_channel("den", overwrites=closed)
    await table.ada.slash("roll", expression="3d6", where=den)
    assert "None yet" in await table.ada.slash("rolls")
    assert "3 dice" in await table.ada.slash("rolls", view="faces")
    assert "No dice yet" in await table.bram.slash("rolls", view="faces")


async def test_a_channel_hidden_from_the_bot_counts_for_those_who_roll_there(club, table):
    den = table.guild.create_text_channel("den")
    await table.ada.slash("roll", expression="3d6", where=den)
    await table.referee.slash("roll", expression="2d6", where=den)
    channel = club.bot.get_channel(den.id)
    everyone = {channel.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    seeing = {channel.guild.me: discord.PermissionOverwrite(view_channel=True)}
    await channel.edit(overwrites=everyone | seeing)
    assert "No dice yet" in await table.ada.slash("rolls", view="faces")
    await channel.edit(overwrites=everyone)
    assert "5 dice" in await table.ada.slash("rolls", view="faces")
    assert "No dice yet" in await table.bram.slash("rolls", view="faces")


async def test_faces_are_set_against_fair_dice(club, table):
    club.dice.load(*[1, 2, 3, 4, 5, 6] * 10, *[1, 2] * 15, 20)
    await table.ada.slash("roll", expression="60d6")
    await table.bram.slash("roll", expression="30d6+d20")
    fair = await table.ada.slash("rolls", player=table.ada, die=6)
    assert "6       10  10.0" in fair
    assert "3.07 to 3.93 over this many, 19 times in 20, so this is ordinary" in fair
    low = await table.ada.slash("rolls", player=table.bram, view="faces")
    assert "unusually low" in low
    assert "too few" in await table.ada.choose(low, "Another die", "20")


async def test_history_is_paged(table):
    for number in range(10):
        await table.ada.slash("roll", expression="d6", label=f"Try {number}")
    history = await table.bram.slash("rolls")
    assert "Try 9" in history
    assert "Try 0" in await table.bram.press(history, "Next")
    assert "Try 9" not in history


async def test_the_count_of_faces_is_bounded(table, monkeypatch):
    monkeypatch.setattr("bot.game.rolls.history.DICE_COUNTED", 1_005)
    for expression in ("10d6", "2#1000d6", "5d6"):
        await table.ada.slash("roll", expression=expression)
    assert "1,005 dice" in await table.ada.slash("rolls", view="faces")


async def test_a_blind_roll_keeps_every_total_for_the_referee(club, table):
    club.dice.load(*range(1, 21))
    await table.ada.slash(
        "roll", expression="20#d20+100 dc 115", visibility="blind", label="x" * 90
    )
    history = await table.referee.slash("rolls")
    assert "20#1d20+100" in history
    assert ", ".join(f"{n}{'✓' if n >= 115 else '✗'}" for n in range(101, 121)) in history


async def test_the_fullest_page_of_history_fits(table):
    roller = table.join("*_" * 16)
    for _ in range(8):
        await roller.slash(
            "roll", expression="20#-999999999*d1000000*(1*1*1*1*1*1*1) <0", label="*" * 99
        )
    assert (await table.referee.slash("rolls")).text.count("✓") == 160
