"""The referee's view of a fight."""

import pytest

from tests.cogs.evening import MAGE
from tests.cogs.fight.fighting import hit, options, pick
from tests.harness import taps
from tests.harness.cast import enter, hide, retire, second_campaign
from tests.harness.sights import fits, latest

RAIDERS = [f"Raider {number}" for number in range(1, 6)]


@pytest.fixture
async def view(club, table):
    """Two personas and five hidden raiders, each with CON 10 and 30 HPS."""
    await enter(table.ada, "exp", "Ecks")
    await enter(table.bram, "exp", "Wye")
    for name in RAIDERS:
        await enter(table.referee, "exp", name)
        hide(club, name)
    return await table.referee.slash("fight", add="raider*")


async def test_a_hit_on_one_of_seven_is_two_taps_and_a_number(club, table, view):
    assert view.private and len(options(view, "Hit or heal")) == 7
    before = latest(table.ada).id
    club.dice.load(99)
    form = await pick(table.referee, view, "Hit or heal", "Raider 3")
    await table.referee.submit(form, "18")
    assert "Raider 3 · HPS 12/30 · stunned for" in view
    assert "Shock roll 99, needing under 46: failed" in view
    assert latest(table.ada).id == before
    await table.referee.press(view, "Undo")
    assert "Raider 3 · HPS 30/30\n" in view


async def test_a_hit_on_a_player_is_posted_with_its_remedy(club, table, view):
    club.dice.load(6, 6)
    posted = await hit(table, view, "Ecks", "2d6+20")
    assert not posted.private and "Raider" not in posted
    assert "HPS 30 → −2 of 30" in posted and "Ecks · HPS −2/30 · dies in 70 units" in view
    assert "belongs to Ada" in await table.bram.press(posted, "Treat")
    await club.restart()
    assert "the bleeding stops" in await table.ada.press(posted, "Treat")
    assert "not bleeding" in await table.ada.press(posted, "Treat")


async def test_time_passes_for_the_fight_and_tells_the_channel_only_of_the_party(club, table, view):
    assert view.buttons == ["Start fight", "Other ways", "Add or remove", "Refresh"]
    club.dice.load(99, 1)
    await hit(table, view, "Raider 1", "18")
    before = latest(table.ada).id
    await table.referee.press(view, "+5 units")
    assert latest(table.ada).id == before and "Recover Raider 1" not in view.buttons
    await hit(table, view, "Wye", "31")
    posted = await table.referee.press(view, "+10 units")
    assert "Bled 2 HPS" in posted and "Raider" not in posted and posted.buttons == ["Treat"]
    await table.referee.press(view, "Recover Raider 1")
    assert "Recovery roll 1" in view and "Raider 1 · HPS 12/30\n" in view
    assert not (await table.referee.press(view, "Treat Wye")).private
    assert "Wye · HPS −3/30 · unconscious" in view


async def test_the_end_wakes_the_stunned_and_leaves_the_party_alone(club, table, view):
    club.dice.load(99, 99)
    for name in ("Ecks", "Raider 2"):
        await hit(table, view, name, "18")
    await table.referee.press(view, "Add or remove", "End the fight")
    assert "The stunned wake." in view
    posted = await table.referee.press(view, "End it")
    assert "Ecks: The stun wears off" in posted and "Raider" not in posted
    assert "Raider 2: The stun wears off" in view
    assert list(options(await table.referee.slash("fight"), "Hit or heal")) == [
        "Ecks · HPS 12/30",
        "Wye · HPS 30/30",
    ]


@pytest.mark.parametrize("options", [{}, {"name": "Raider 1"}])
async def test_no_notice_betrays_a_hidden_npc(club, table, view, options):
    before = latest(table.ada).id
    club.dice.load(99)
    stunned = await table.referee.slash("exp damage", amount=18, name="Raider 1")
    assert stunned.buttons == ["Recover"]
    assert "Raider 1" in await table.referee.slash("exp wait", units=1, everyone=True)
    assert "wears off" in await table.referee.slash("exp end-combat", **options)
    assert "changes nobody" in await table.referee.slash("exp end-combat")
    assert latest(table.ada).id == before


async def test_set_offers_a_remedy_for_each_who_needs_one(table, view):
    dying = await table.referee.slash("set", changes="HPS-31", name="Raider*")
    assert dying.buttons == [*(f"Treat {name}" for name in RAIDERS), "Undo"]
    assert (await table.referee.press(dying, "Treat Raider 2")).private


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ("3", "End 4/7, Str 7/7, Dex 7/7"),
        (" −3 ", "End 4/7, Str 7/7, Dex 7/7"),
        ("９", "End 0/7, Str 5/7, Dex 7/7"),
        ("99", "End 0/7, Str 0/7, Dex 0/7 · down"),
        ("2D", "End 2/7, Str 7/7, Dex 7/7"),
        ("d6-4", "End 7/7, Str 7/7, Dex 7/7"),
        ("+3", "End 7/7, Str 7/7, Dex 7/7"),
        ("3 Dex", "End 7/7, Str 7/7, Dex 4/7"),
        ("2D to dexterity", "End 7/7, Str 7/7, Dex 2/7"),
        ("Dex - 3", "End 7/7, Str 7/7, Dex 4/7"),
        ("3 points of damage", "End 4/7, Str 7/7, Dex 7/7"),
        ("dmg 3", "End 4/7, Str 7/7, Dex 7/7"),
        ("2d6 drop lowest", "End 4/7, Str 7/7, Dex 7/7"),
        ("Dex-2, Ammo=5/6", "End 7/7, Str 7/7, Dex 5/7, Ammo 5/6"),
    ],
)
async def test_a_hit_is_read_as_people_type_it(club, table, typed, left):
    await enter(table.ada, "traveller")
    view = await table.referee.press(await table.ada.slash("party"), "Fight")
    club.dice.load(2, 3)
    await hit(table, view, "Kell", typed)
    assert f"Kell · {left}\n" in view


async def test_a_hit_that_could_be_misread_changes_nothing(club, table):
    await enter(table.ada, "traveller")
    view = await table.referee.slash("fight")
    for typed in (
        "0",
        "-",
        "--3",
        "1d6+{Str}",
        "1d6+Str",
        "3, 4",
        "2d6 8+",
        "seven",
        "+Str",
        "1.5",
        "3 fire",
        "1d6 heal",
        "50%",
        "5 gp",
        "Dex 3",
    ):
        refusal = await hit(table, view, "Kell", typed)
        assert refusal.private and "What you typed" in refusal, typed
    assert club.dice.rolled == 0
    assert "End 7/7, Str 7/7, Dex 7/7" in await table.referee.slash("fight")


async def test_each_ruleset_says_what_a_hit_lands_on(table):
    await enter(table.ada, "rifts", "Vex")
    await enter(table.bram, "classic", "Odo")
    await table.ada.slash("set", changes="HP=20/20, SDC=10/10, ISP=8/8")
    view = await table.referee.slash("fight")
    await hit(table, view, "Vex", "14")
    assert "Vex · SDC 0/10, HP 16/20, ISP 8/8" in view
    await hit(table, view, "Vex", "+6")
    assert "Vex · SDC 2/10, HP 20/20" in view
    assert "type HP=8/8" in await hit(table, view, "Odo", "3")
    await hit(table, view, "Odo", "HP=8/8")
    await hit(table, view, "Odo", "11")
    assert "Odo · HP −3/8" in view


BODY = "HP=20/20, SDC=30/30"
ARMOURED = f"{BODY}, MDC=10/10"
LASER = f"{BODY}, Laser=[1d6 M.D.]"


@pytest.mark.parametrize(
    ("ruleset", "before", "hits", "told"),
    [
        ("rifts", BODY, ["1d6 HP"], "HP 20 → 16 of 20 · 1d6: 4"),
        ("rifts", BODY, ["4hit points"], "HP 20 → 16 of 20"),
        ("rifts", BODY, ["34 S.D.C."], "SDC 30 → 0 of 30\nHP 20 → 16 of 20"),
        ("rifts", BODY, ["1d4MD"], "HP 20 → −350 of 20\nEach point of mega-damage is 100 SDC."),
        ("rifts", "HP=9/9, SDC=250/250", ["2 mega-damage"], "SDC 250 → 50 of 250"),
        ("rifts", "MDC=10/10", ["500 SDC"], "MDC stays 10 of 10\nSDC damage does not harm MDC."),
        ("rifts", "MDC=10/10", ["15 M.D."], "MDC 10 → −5 of 10"),
        ("rifts", "MDC=10/10", ["1d6 HP"], "has no “HP”"),
        ("rifts", ARMOURED, ["9 SDC"], "MDC stays 10 of 10\nSDC damage does not harm MDC. To get"),
        ("rifts", ARMOURED, ["15 MD"], "MDC 10 → 0 of 10. Armour stops at 0, 5 short,"),
        ("rifts", ARMOURED, ["15", "5"], "SDC 30 → 25 of 30"),
        ("rifts", ARMOURED, ["10", "1 MDC"], "HP 20 → −50 of 20"),
        ("rifts", ARMOURED, ["10", "+4 MDC", "3"], "MDC 4 → 1 of 10"),
        ("rifts", ARMOURED, ["3", "5 HP", "+2"], "HP 15 → 17 of 20"),
        ("rifts", BODY, ["SDC-1d6 MD"], "“MD” would not change"),
        ("rifts", LASER, ["SDC-Laser"], "Laser counts in “M.D.”, and SDC does not"),
        ("rifts", LASER, ["SDC-2+Laser"], "Laser counts in “M.D.”, and SDC does not"),
        ("rifts", LASER, ["SDC-5 MD"], "“MD” would not change"),
        ("rifts", f"{LASER}, MDC=10/10", ["MDC-Laser"], "MDC 10 → 6 of 10"),
        ("rifts", ARMOURED, ["MDC-1d6 MD"], "MDC 10 → 6 of 10"),
        ("rifts", BODY, ["Current HP - 2"], "HP 20 → 18 of 20"),
        ("exp", "Temp HP=3", ["5 HP"], "Temp HP 3 → 0\nHPS 30 → 28 of 30"),
        ("exp", "Temp HP=3", ["HP-5"], "Temp HP 3 → 0, HPS 30 → 28 of 30"),
        ("classic", "Hit Points=9/9, Temp HP=5", ["7"], "Temp HP 5 → 0\nHit Points 9 → 7 of 9"),
        ("classic", "HP=5/9, Temp HP=5", ["+2 healing"], "HP 5 → 7 of 9"),
        ("classic", "HP=9/9, Ki=3/3", ["1d6 ki"], "Ki 3 → 0 of 3, 1 short"),
    ],
)
async def test_where_a_hit_lands(club, table, ruleset, before, hits, told):
    await enter(table.ada, ruleset)
    await table.ada.slash("set", changes=before)
    view = await table.referee.slash("fight")
    club.dice.load(4)
    replies = [await hit(table, view, "Kell", typed) for typed in hits]
    assert told in replies[-1]


@pytest.mark.parametrize(
    ("typed", "buttons", "told"),
    [
        ("1d6 heal", ["Heal 1d6"], "HP 5 → 9 of 9"),
        ("heal 3", ["Heal 3"], "HP 5 → 8 of 9"),
        ("1d6 fire", ["Deal 1d6"], "HP 5 → 1 of 9"),
        ("+7 temp", ["Set Temp HP to 7"], "Temp HP 7 (new)"),
        ("+1d6 temporary hit points", ["Set Temp HP to 1d6"], "Temp HP 4 (new)"),
        ("temp hp 7", ["Set Temp HP to 7"], "Temp HP 7 (new)"),
        ("7 (2d6)", ["Deal 7", "Deal 2d6"], "HP 5 → −2 of 9"),
        ("8 (2d6 + 1) fire", ["Deal 8", "Deal 2d6+1"], "HP 5 → −3 of 9"),
        ("1/1d6 SAN", ["Deal 1 SAN", "Deal 1d6 SAN"], "SAN 60 → 59 of 60"),
        ("0/1d6 SAN", ["Deal 1d6 SAN"], "SAN 60 → 56 of 60"),
        ("HP 3", ["Deal 3 HP", "Set HP to 3"], "HP 5 → 2 of 9"),
        ("1d6r1 HP", ["Deal 1d6ro1 HP", "Deal 1d6rr1 HP"], "HP 5 → 1 of 9"),
    ],
)
async def test_a_hit_in_doubt_has_a_button_for_each_reading(club, table, typed, buttons, told):
    await enter(table.ada, "classic")
    await table.ada.slash("set", changes="HP=5/9, SAN=60/60")
    asked = await hit(table, await table.referee.slash("fight"), "Kell", typed)
    assert (asked.private, asked.buttons, club.dice.rolled) == (True, buttons, 0)
    await club.restart()
    assert "was answered" in await table.ada.press_id(latest(table.ada), asked.id_of(buttons[0]))
    club.dice.load(4)
    posted = await table.referee.press(asked, buttons[0])
    assert told in posted and not posted.private


async def test_choosing_among_hundreds_of_npcs(club, table):
    referee = table.referee
    await enter(table.ada, "traveller")
    for name, count in (("Boss", 1), ("Guard", 100), ("Clerk", 100), ("Thug", 3)):
        await referee.slash("traveller npc", name=name, count=count)
    view = await referee.slash("fight")
    await referee.press(view, "Add or remove")
    assert next(iter(options(view, "Add a batch"))) == "Thug 1 to Thug 3 (3)"
    await pick(referee, view, "Add a batch", "Thug")
    await referee.press(view, "Add or remove")
    assert "At most 100" in await pick(referee, view, "Add a batch", "Clerk")
    await pick(referee, view, "Add some", "Boss")
    await referee.press(view, "Add or remove")
    await pick(referee, view, "Take some out", "Kell", "Thug 2")
    await referee.press(view, "Add or remove")
    assert "nothing was done" in await referee.submit(
        await referee.press(view, "Add by name"), "Guard 1, Gaurd 2"
    )
    await referee.submit(await referee.press(view, "Add by name"), "guard 11–40")
    await club.restart()
    assert "33 characters · 33 hidden · Page 1 of 2" in view and "Kell" not in view
    await referee.press(view, "Next")
    await hit(table, view, "Thug 3", "1")
    assert "Page 2 of 2" in view and "Thug 2" not in view and fits(view)
    await retire(referee, name="Thug 3")
    await referee.press(await referee.slash("character delete", name="Boss"), "Delete it")
    assert "31 characters" in await referee.slash("fight")


async def test_another_campaigns_characters_cannot_be_added(table):
    channel, _ = await second_campaign(table)
    await enter(table.ada, "traveller", where=channel)
    assert "Nobody in play here" in await table.referee.slash("fight", add="Kell")
    assert "not in play in this campaign" in await table.referee.slash("fight", add="#1")


async def test_lists_show_the_present_state(club, table, view):
    club.dice.load(99)
    await hit(table, view, "Ecks", "18")
    assert "HPS 12/30 · stunned" in await table.bram.slash("character list")
    party = await table.bram.slash("party")
    assert ["HPS", "12", "30"] in [line.split() for line in party.text.splitlines()]
    batch = await table.referee.slash("traveller npc", name="Guard", count=30)
    await table.referee.slash("set", changes="End-99", name="Guard 1")
    await table.referee.press(batch, "Next", "Previous")
    assert batch.text.count("End 0/") == 1


@pytest.mark.parametrize(
    ("locked", "who", "command", "marked"),
    [
        (True, "ada", "bonus", True),
        (True, "referee", "bonus", True),
        (True, "ada", "level-up", True),
        (True, "referee", "level-up", False),
        (False, "ada", "bonus", False),
    ],
)
async def test_a_gain_under_a_lock_is_marked(club, table, locked, who, command, marked):
    club.dice.load(*MAGE)
    draft = await table.ada.slash("rifts roll", name="Vex")
    await table.ada.press(draft, "PE", "IQ", "PS", "Spd", "Confirm")
    await table.ada.press(draft, next(label for label in draft.buttons if "agic" in label))
    await taps.set_rules(table.referee, "rifts", lock=locked)
    amount = {"amount": "100"} if command == "bonus" else {}
    told = await getattr(table, who).slash(f"rifts {command}", name="Vex", **amount)
    assert ("Marked as edited" in told) == marked
    assert ("edited" in await table.bram.slash("character list")) == marked


async def test_the_longest_names_fit_a_page_and_keep_their_numbers(table):
    await table.referee.slash("traveller npc", name="*_" * 22, count=20)
    trackers = ", ".join(f"A{'_' * 27}{letter}=9/9" for letter in "bcd")
    await table.referee.slash("set", changes=trackers, name="*")
    view = await table.referee.slash("fight", add="*")
    assert fits(view) and view.text.count("End ") == 20
    for number, label in enumerate(options(view, "Hit or heal"), 1):
        assert f" {number} · End" in label


async def test_only_a_referee_is_offered_npcs_to_add(table):
    await table.referee.slash("traveller npc", count=2, name="Raider")
    assert "Raider*" in await table.referee.suggestions("fight", "add", "rai")
    assert not await table.ada.suggestions("fight", "add", "rai")


async def test_a_batch_with_no_names_is_offered_by_its_numbers(table):
    await table.referee.slash("traveller npc", count=2)
    view = await table.referee.press(await table.referee.slash("fight"), "Add or remove")
    assert list(options(view, "Add a batch")) == ["Unnamed #1 to Unnamed #2 (2)"]


async def test_a_namesake_is_suggested_by_a_number_that_works(table):
    await enter(table.bram, "traveller", "Vex")
    await table.referee.slash("traveller npc", name="Vex")
    assert list(await table.referee.suggestions("fight", "add", "ve")) == ["#2"]
    assert "Several are called" not in await table.referee.slash("fight", add="#2")
    both = await table.referee.suggestions("set", "name", "Kell, ve")
    assert {"Kell, #1", "Kell, #2"} <= both.keys() and "Kell, Vex" not in both
