"""Tuning NPCs, bringing them in hidden, and revealing or deleting several at once."""

from tests.harness.cast import add_note, enter, give, retire, reveal, second_campaign
from tests.harness.sights import fits


async def listed(member):
    return (await member.slash("character list")).text


async def test_favour_tunes_them_or_the_reply_says_why_not(club, table):
    npc = table.referee.slash
    club.dice.load(1, 6, 2, 5, 3, 4, 6, 1, 5, 2, 4, 3, 1, 1, 1)
    sheet = await npc("traveller npc", method="pick-and-choose", favour="str, END")
    for words in ("UPP C8A642", "Favoured: Str and End.", "Priorities: Str, End, Dex"):
        assert words in sheet
    assert "Straight leaves no choice" in await npc("traveller npc", favour="Str")
    assert "was ignored" in await npc("traveller npc", method="safe-range", favour="Str", count=2)
    assert "Leave out favour" in await npc("matrix npc", favour="Str", by_hand=True)
    assert "There is no attribute “Luck”" in await npc("matrix npc", favour="Luck")
    assert "had a choice in which to favour PB" in await npc("rifts npc", favour="PB", count=60)


async def test_a_referee_enters_and_imports_them_hidden(table):
    assert (await enter(table.referee, "traveller", "Baron", hidden=True)).private
    file = "crew.csv", b"Name,UPP,Player\nThug,777777,Somebody\n"
    assert "1 hidden NPC" in await table.referee.slash("character import", file=file, hidden=True)
    assert (await listed(table.referee)).count("hidden NPC") == 2
    assert not {"Baron", "Thug"} & set((await listed(table.ada)).split())
    assert "Only a referee" in await table.ada.slash("character import", file=file, hidden=True)
    assert "no player" in await enter(table.referee, "traveller", hidden=True, player=table.ada)


async def test_a_hundred_are_revealed_in_one_message_after_a_question(club, table):
    batch = await table.referee.slash("rifts npc", count=100, name="_" * 46)
    question = await table.referee.press(batch, "Reveal all")
    assert question.private
    assert fits(question)
    assert "#100" not in await listed(table.ada)
    await club.restart()
    await table.referee.press(question, "Reveal 100 NPCs")
    (posted,) = table.channel.history()
    assert posted.embeds[0].title == "100 NPCs revealed"
    assert "#100" in await listed(table.ada)
    assert "No hidden NPC of these is left" in await table.referee.press(batch, "Reveal all")


async def test_a_batch_that_changed_is_asked_about_again_and_a_hireling_is_spared(table):
    batch = await table.referee.slash("traveller npc", count=3, name="Guard")
    question = await table.referee.press(batch, "Delete all")
    await reveal(table, "Guard 2")
    await give(table.referee, table.ada, name="Guard 2")
    assert "nothing was done" in await table.referee.press(question, "Delete 3 NPCs")
    assert "Deleted 2 NPCs." in await table.referee.press(question, "Delete 2 NPCs")
    assert (await listed(table.referee)).count("Guard") == 1


async def test_a_pattern_reaches_this_campaigns_npcs_and_warns_of_notes(table):
    where, rival = await second_campaign(table)
    await rival.slash("traveller npc", name="Guard Dog", where=where)
    await enter(table.ada, "traveller", "Guardian")
    await table.referee.slash("traveller npc", count=2, name="Guard")
    await add_note(table.referee, "A spy", name="Guard 2")
    assert "Notes: A spy" in await table.referee.slash("character reveal", name="guard*")
    await retire(table.referee, name="Guard 1")
    question = await table.referee.slash("character delete", name="Guard*")
    await table.referee.press(question, "Delete 2 NPCs")
    assert (await listed(table.referee)).count("Guard") == 2
    assert "No NPC here fits" in await table.referee.slash("character delete", name="Guard*")
