"""/set: traits, wounds and the rulesets' own trackers."""

import pytest

from dice.rulesets import RULESETS
from tests.cogs.evening import MAGE
from tests.harness.cast import enter, give, hide, retire, second_campaign
from tests.harness.rush import slash_at_once

VETERAN = (
    "Age 34, Cr70,000, Pilot-2, Navigation-1, Vacc Suit-1, Gun Combat-1, Jack-of-all-Trades-1, "
    "Zero-G Combat-0, Engineering-3, Ship's Boat-1"
)


def lines(message):
    return message.text.splitlines()[1:]


async def change(member, changes, **options):
    return await member.slash("set", changes=changes, **options)


async def log_of(member, name="Kell"):
    return await member.slash("character log", name=name)


@pytest.fixture
async def kell(table):
    await enter(table.ada, "traveller", "Kell", "789A6B")
    return table.ada


@pytest.fixture
async def cleric(table):
    scores = "Str 13, Int 9, Wis 16, Con 13, Dex 10, Cha 8"
    await enter(table.ada, "classic", "Kell", scores, options="modifiers=bx")
    await change(table.ada, "HP=8/8, Gold=20, Class=Cleric")
    return table.ada


@pytest.fixture
async def mage(club, table):
    club.dice.load(*MAGE)
    draft = await table.ada.slash("rifts roll", name="Kell")
    await table.ada.press(draft, "PE", "IQ", "PS", "Spd", "Confirm")
    await table.ada.press(draft, next(label for label in draft.buttons if "agic" in label))
    return table.ada


@pytest.fixture
async def raider(table):
    await enter(table.ada, "rifts", "Kell", "10 10 20 18 16 10 10 10")
    await change(table.ada, "HP=20/20, SDC=30/30, ISP=12/12")
    return table.ada


async def test_a_veteran_goes_on_the_sheet_in_one_command(kell):
    reply = await change(kell, VETERAN)
    assert not reply.private
    assert reply.text.count(" (new)") == 10
    assert [line.removesuffix(" (new)") for line in lines(reply)] == [
        *("Age 34", "Cr 70,000", "Pilot 2", "Navigation 1", "Vacc Suit 1", "Gun Combat 1"),
        *("Jack-of-all-Trades 1", "Zero-G Combat 0", "Engineering 3", "Ship's Boat 1"),
    ]
    assert lines(await change(kell, "cr-1,500; zero g combat+1\nSHIP’S BOAT=")) == [
        "Cr 70,000 → 68,500",
        "Zero-G Combat 0 → 1",
        "Ship's Boat removed (was 1)",
    ]
    assert "Age 34 (new); Cr 70,000 (new); Pilot 2" in await log_of(kell)
    assert "edited" not in await kell.slash("character show")


async def test_a_cleric_is_hit_healed_past_full_and_paid(club, cleric):
    club.dice.load(3)
    assert lines(await change(cleric, "HP-1d6")) == ["HP 8 → 5 of 8 · 1d6: 3"]
    assert lines(await change(cleric, "HP+7")) == ["HP 5 → 8 of 8"]
    assert lines(await change(cleric, "Gold+110")) == ["Gold 20 → 130"]
    assert "HP, 1d6: 3\nHP 8 → 5 of 8." in await log_of(cleric)


@pytest.mark.parametrize(
    ("typed", "faces", "told"),
    [
        ("Gun Combat: 1", (), "Gun Combat 1 (new)"),
        ("Gold=1,200", (), "Gold 20 → 1,200"),
        ("gold 1 200", (), "Gold 20 → 1,200"),
        ("Cash Cr70,000", (), "Cash 70,000 (new)"),
        ("Gold += 110gp.", (), "Gold 20 → 130"),
        ("Ｇold－５", (), "Gold 20 → 15"),
        ("Gold+1d6*1,000", (2,), "Gold 20 → 2,020 · 1d6*1000: 2000 (2)"),
        ("+110 gold", (), "Gold 20 → 130"),
        ("−1d6 hp", (3,), "HP 8 → 5 of 8 · 1d6: 3"),
        ("- 3 HP", (), "HP 8 → 5 of 8"),
        ("Spell slots 2/2, -1 spell slots", (), "Spell slots 2 → 1 of 2"),
        ("HP max 12", (), "HP 8 of 8 → 12 of 12"),
        ("Max HP+4", (), "HP 8 of 8 → 12 of 12"),
        ("Max Gold 500", (), "Max Gold 500 (new)"),
        ("THAC0 19", (), "THAC0 19 (new)"),
        ("Cr70 000", (), "Cr 70,000 (new)"),
        ("Climb=87%", (), "Climb 87 (new)"),
        ("AC=-1", (), "AC −1 (new)"),
        ("HP=5", (), "HP 8 → 5 of 8"),
        ("HP 5 of 9", (), "HP 8 of 8 → 5 of 9"),
        ("HP − 11", (), "HP 8 → −3 of 8"),
        ("HP-2d6+1", (1, 2), "HP 8 → 4 of 8 · 2d6+1: 4 (1 2)"),
        ("HP-1d4-3", (1,), "HP stays 8 of 8 · 1d4-3: −2 (1)"),
        ("HP-(5-2)", (), "HP 8 → 5 of 8"),
        ("HP-d6 fire", (2,), "HP 8 → 6 of 8 · 1d6: 2"),
        ("HP=1d8+{Con.mod}", (4,), "HP 8 → 5 of 8 · 1d8+1: 5 (4)"),
        ("Luck=3, HP-Luck", (), "HP 8 → 5 of 8"),
        ("HP-3, Gold+{HP.now}", (), "Gold 20 → 25"),
        ("HP=1d8+Con", (4,), "HP 8 → 5 of 8 · 1d8+1: 5 (4)"),
        ("HP=1d20", (20,), "HP stays 8 of 8 · 1d20: 20"),
        ("HP-3, HP=max", (), "HP 5 → 8 of 8"),
        ("HP-3, HP.max+4", (), "HP 5 of 8 → 9 of 12"),
        ("HP-3, HP.max=6", (), "HP 5 of 8 → 5 of 6"),
        ("Luck.max=1d6", (4,), "Luck 4 of 4 (new) · 1d6: 4"),
        ("Class=High Priest", (), "Class “Cleric” → “High Priest”"),
        ('Gear="mace, shield; rope"', (), "Gear “mace, shield; rope” (new)"),
        ("Height=5'10\"", (), "Height “5'10\"” (new)"),
        ("Darts=2 daggers", (), "Darts “2 daggers” (new)"),
        ("Slot 1=2/2, slot 1-1", (), "Slot 1 2 → 1 of 2"),
        ("M-16=30, M-16-3", (), "M-16 30 → 27"),
        ("- Épée 2\n- epee+1", (), "Épée 2 → 3"),
        ("Золото=5, золото+1", (), "Золото 5 → 6"),
        ("Strength-4", (), "Str 13 → 9 of 13"),
        ("Str-40", (), "Str 13 → 0 of 13, 27 short"),
        ("Str.now=4", (), "Str 13 → 4 of 13"),
        *((f"HP{minus}5", (), "HP 8 → 3 of 8") for minus in (" -", "- ", " - ", " − ", " - = ")),
        ("Hit Points - 5", (), "HP 8 → 3 of 8"),
        ("HP - 1d6", (2,), "HP 8 → 6 of 8 · 1d6: 2"),
        ("HP - 5, HP + 2", (), "HP 3 → 5 of 8"),
        ("HP = -5", (), "HP 8 → −5 of 8"),
        ("M-16=30, M-16 - 3", (), "M-16 30 → 27"),
        ("Slot 1=2/2, HP - Slot 1", (), "HP 8 → 6 of 8"),
        ("Axe=[1d8], HP - Axe + 2", (3,), "HP 8 → 3 of 8 · 1d8+2: 5 (3)"),
        ("Axe=[1d8], Great Axe [Axe+2]", (), "Great Axe [Axe+2] (new)"),
        ("Axe=[1d8], Axe=1d10", (), "Axe [1d8] → [1d10]"),
        ("Gear=[rope, torch]", (), "Gear “[rope, torch]” (new)"),
        ("Luck=roll 1d6", (4,), "Luck 4 (new) · 1d6: 4"),
        ("Gold=1d6", (4,), "Gold 20 → 4 · 1d6: 4"),
        ("Temp HP=1d6", (4,), "Temp HP 4 (new) · 1d6: 4"),
        ("HP=, Hit Points=1d6", (4,), "Hit Points 4 (new) · 1d6: 4"),
        ("HP=, Current HP=3, Max HP=9, HP-1", (), "Current HP 3 → 2 of 9"),
        ("Mana=9/9, Current Mana 4", (), "Mana 9 → 4 of 9"),
        ("AC=4, Armor Class+1", (), "AC 4 → 5"),
        ("CR=2, Credits=50", (), "Credits 50 (new)"),
        ("Credits=50, CR=2", (), "CR 2 (new)"),
        ("Credits=50, Cr-2", (), "Credits 50 → 48"),
        ("THP=5/5, HP-3", (), "THP 5 → 2 of 5"),
        ("Temp HP=5, HP-1d6", (6,), "Temp HP 5 → 0, HP 8 → 7 of 8 · 1d6: 6"),
        ("Temp HP=5, HP.now-3", (), "HP 8 → 5 of 8"),
        ("Temp HP=5, Temp HP-7", (), "Temp HP 5 → 0, 2 short"),
        ("Slots=2/4, Slots-3", (), "Slots 2 → 0 of 4, 1 short"),
        ("Slots=-1/4, Slots-3", (), "Slots stays −1 of 4, 3 short"),
        ("HP-5 fire", (), "HP 8 → 3 of 8"),
        ("HP-5 silver damage", (), "HP 8 → 3 of 8"),
        ("Gold+1d6 gp", (4,), "Gold 20 → 24 · 1d6: 4"),
        ("Gold+1d6 loot", (4,), "Gold 20 → 24 · 1d6: 4"),
        ("Silver=1, Silver+1d6 sp", (4,), "Silver 1 → 5 · 1d6: 4"),
        ("CR=1/4", (), "CR “1/4” (new)"),
        ("CR=1, CR=1/2", (), "CR 1 → “1/2”"),
        ("Bow range 30/120", (), "Bow range “30/120” (new)"),
        ("Hit Dice=1/4", (), "Hit Dice 1 of 4 (new)"),
        ("HP-10/2", (), "HP 8 → 3 of 8"),
        ('"Glod"+5', (), "Glod 5 (new)"),
        ("Str-4, Str+9", (), "Str 9 → 13 of 13"),
    ],
)
async def test_a_change_as_people_type_it(club, cleric, typed, faces, told):
    club.dice.load(*faces)
    down = ["Down"] * told.startswith("HP 8 → −")
    assert lines(await change(cleric, typed))[-1 - len(down) :] == [told, *down]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Silver-1d6", "Kell has no “Silver”. Set it first, like Silver=10"),
        ("Str=strong", "“strong”"),
        ("HP-1d6 heal", "“heal” would not change"),
        ("HP-2d6 resisted", "“resisted”"),
        ("HP-1d6 Gold", "“Gold” would not change"),
        ("Gold=[d20]", "which saving a roll would overwrite"),
        ("Axe=[d20+]", "Kell: "),
        ("Axe=[d20], Axe=[Axe+1]", "names itself"),
        ("Axe=[d20], Axe=5", "is a saved roll"),
        ("Silver=", "Kell has no “Silver”"),
        ("Gold", "is not a change"),
        ("Gear=mace, shield", "in quotes"),
        ("Gold=1,20", "“20” is not a change"),
        ("Gold=1.5", "Only whole numbers"),
        ("Gold+50 sp", "“sp” cannot be read"),
        ("Gold+3d6x10 cp", "“cp” would not change"),
        ("Gold+1d6 silver pieces", "“silver pieces” would not change"),
        ("Cr=1, Cr+1d6 MCr", "“MCr” would not change"),
        ("Silver=1, Silver+5gp", "“gp” cannot be read"),
        ("Loot=[3d6 cp], Gold+Loot", "Loot counts in “cp”, and Gold does not"),
        ("HP-5 resisted", "“resisted”"),
        ("HP-5 Gold", "“Gold” would not change"),
        ("Gold=lots", "Gold is a number"),
        ("Gold=max", "has no maximum"),
        ("Gold=9999999999", "cannot go beyond"),
        ("Age=34 Cash=5", "second ="),
        ("Age 34 Cash 5", "is not a change"),
        ("Age=34 Terms=4", "Put a comma between changes"),
        ("HP-3 Gold+5", "“Gold+5” cannot be read after the amount. Put a comma"),
        ("HP-1d6 AC 5", "“AC 5” cannot be read after the amount. Put a comma"),
        ("-Gold5", "Put a name first"),
        ("- Gold 5", "Put a name first"),
        ("+5 Glod", "Put a name first"),
        ("Class+1", "Class is text"),
        ("HP=12", "set HP=12/12"),
        ("HP=9/8", "over its maximum"),
        ("HP.max-9", "below 0"),
        ("HP---5", "put it in brackets"),
        ("HP-", "must follow"),
        ("HP-5+2", "put it in brackets"),
        ("HP-(3", "never closed"),
        ("HP-{Class}", "Class is text"),
        ("HP-2#1d6", "repeats or a target"),
        ("2d6", "does not say what to change"),
        ("Str=", "cannot be removed"),
        ("Str.mod=2", "follows from its score"),
        ("Str=5000", "Str must be from"),
        ("@everyone=1", "cannot name a trait"),
        ("D20=1", "does not say what to change"),
        (f"{'x' * 31}=1", "at most 30 characters"),
        (f"Tale={'x' * 201}", "at most 200 characters"),
        ("Tale=a\u202eb", "control characters"),
    ],
)
async def test_a_list_with_one_bad_change_is_refused_whole(cleric, typed, cause):
    refusal = await change(cleric, f"Gold+1, HP-0, {typed}")
    assert refusal.private
    assert cause in refusal
    assert "^" in refusal
    assert lines(await change(cleric, "Gold+0")) == ["Gold stays 20"]


async def test_a_refusal_points_at_the_change(cleric):
    assert "Gold+1, Rope-d4\n        ^" in await change(cleric, "Gold+1, Rope-d4")


@pytest.mark.parametrize("typed", ["Cr-10,000", "Cr+10000"])
async def test_a_change_to_a_new_name_offers_to_set_it(kell, typed):
    asked = await change(kell, typed)
    assert (asked.text, asked.buttons) == ("Kell has no Cr yet.", ["Set Cr to 10,000"])
    assert lines(await kell.press(asked, "Set Cr to 10,000")) == ["Cr 10,000 (new)"]
    assert not (await change(kell, "HP-5")).buttons


async def test_no_offer_would_overwrite_what_others_of_a_batch_have(table):
    await table.referee.slash("classic npc", count=2, name="Orc")
    await table.referee.slash("set", changes="Arrows=20", name="Orc 1")
    refusal = await table.referee.slash("set", changes="Arrows-3", name="Orc*")
    assert "Orc 2 has no “Arrows”" in refusal and not refusal.buttons


async def test_limits(club, kell):
    assert "at most 40 changes" in await change(kell, "A=1," * 41)
    assert "at most 500 dice" in await change(kell, "A=roll 300d6, B=roll 300d6")
    for start in range(0, 200, 40):
        last = await change(kell, ",".join(f"T{n}=1" for n in range(start, start + 40)))
    assert "has 200 traits" in await change(kell, "More=1")
    assert "T5 1 → 2" in await change(kell, "T5+1")
    removal = await change(kell, "T5=")
    await change(kell, "More=1")
    assert "has 200 traits" in await kell.press(removal, "Undo")
    assert "T199 removed" in await kell.press(last, "Undo")


async def test_text_stays_text(kell):
    reply = await change(kell, "Motto=@everyone **[a](http://b.example)**, A_b_c=1")
    assert "@\u200beveryone \\*\\*\\[a\\]" in reply.markdown
    assert "A\\_b\\_c" in reply.markdown


async def test_two_changes_at_once_both_count(club, table, cleric):
    calls = [
        (who, "set", {"changes": "HP-2, Str-1", "name": "Kell"}) for who in (cleric, table.referee)
    ]
    await slash_at_once(club, calls)
    assert lines(await change(cleric, "HP-0, Str-0")) == ["HP stays 4 of 8", "Str stays 11 of 13"]


async def test_a_level_that_could_be_a_subtraction_is_asked_about(club, kell):
    await change(kell, "Pilot-3, Ammo=30")
    assert lines(await change(kell, "Ammo-2")) == ["Ammo 30 → 28"]
    asked = await change(kell, "Age 38, Pilot-2")
    assert asked.private
    assert asked.buttons == ["Set Pilot to 2", "Take 2 from Pilot"]
    await club.restart()
    taken = asked.id_of("Take 2 from Pilot")
    reply = await kell.press(asked, "Set Pilot to 2")
    assert (reply.private, lines(reply)) == (False, ["Age 38 (new)", "Pilot 3 → 2"])
    assert "was answered" in await kell.press_id(asked, taken)
    assert "Pilot 2 → 1" in await kell.press(await change(kell, "Pilot-1"), "Take 1 from Pilot")


async def test_a_wound_is_no_edit_and_the_modifier_follows_it(club, kell):
    club.dice.load(2, 3)
    assert lines(await change(kell, "End-2d6")) == ["End 9 → 4 of 9 · 2d6: 5 (2 3)"]
    sheet = await kell.slash("character show")
    assert "End 4 of 9 0" in " ".join(sheet.text.split())
    assert "edited" not in sheet
    assert lines(await change(kell, "End+3, End=max")) == ["End 4 → 7 of 9", "End 7 → 9 of 9"]


@pytest.mark.parametrize("ruleset", RULESETS)
async def test_every_ruleset_takes_traits_and_wounds(table, ruleset):
    scores = (
        "Str 12 Int 12 Wis 12 Con 12 Dex 12 Cha 12" if ruleset in ("classic", "matrix") else None
    )
    await enter(table.ada, ruleset, scores=scores)
    first = RULESETS[ruleset].attributes(RULESETS[ruleset].rules().options)[0]
    wound, gold = lines(await change(table.ada, f"{first}-2, Gold=5"))
    assert gold == "Gold 5 (new)"
    assert wound.partition("→ ")[2] in await table.ada.slash("character show")


@pytest.mark.parametrize(("typed", "score"), [("Edu+1", 7), ("Edu=9", 9), ("Edu.max-1", 5)])
async def test_a_score_changes_for_good_by_one_button(kell, typed, score):
    asked = await change(kell, f"Pilot=1, {typed}")
    assert f"Edu from 6 to {score} for good" in asked
    assert asked.buttons == ["Change it for good"]
    assert "edited" not in await kell.slash("character show")
    reply = await kell.press(asked, "Change it for good")
    assert lines(reply)[:2] == ["Pilot 1 (new)", f"Edu 6 → {score}"]
    assert "edited" in await kell.slash("character show")
    await kell.press(reply, "Undo")
    assert "edited" not in await kell.slash("character show")


async def test_a_lower_score_may_have_been_meant_as_a_wound(kell):
    assert "For a wound, set End-5." in await change(kell, "End=4")


async def test_both_questions_are_asked_in_turn_before_any_die(club, kell):
    await change(kell, "Pilot=1")
    asked = await kell.press(await change(kell, "Edu+1d6, Pilot-2"), "Set Pilot to 2")
    assert club.dice.rolled == 0
    club.dice.load(2)
    reply = await kell.press(asked, "Change it for good")
    assert lines(reply)[:2] == ["Edu 6 → 8 · 1d6: 2", "Pilot 1 → 2"]


async def test_undo_is_logged_and_works_once(club, table, cleric):
    reply = await change(cleric, "HP-3, Class=, Torches=6, Str-2")
    await change(cleric, "Gold+1, Dex-1")
    await club.restart()
    undo = reply.id_of("Undo")
    assert "belongs to Ada" in await table.bram.press(reply, "Undo")
    undone = await cleric.press(reply, "Undo")
    assert not undone.private
    assert set(lines(undone)) == {
        *("Str 11 → 13 of 13", "HP 5 → 8 of 8", "Class “Cleric”", "Torches removed (was 6)"),
        "Undone by Ada",
    }
    assert reply.buttons == []
    assert "undone already" in await cleric.press_id(reply, undo)
    assert "Undone: Str 11 → 13 of 13" in await log_of(cleric)
    assert "9 of 10" in await cleric.slash("character show")


async def test_only_a_referee_undoes_dice_or_anothers_change(table, cleric):
    rolled = await change(cleric, "HP-1d6")
    theirs = await change(table.referee, "Gold-5", player=cleric)
    assert "undo a change that rolled dice" in await cleric.press(rolled, "Undo")
    assert "undo someone else's change" in await cleric.press(theirs, "Undo")
    assert "→ 8 of 8" in await table.referee.press(rolled, "Undo")
    assert "HP, 1d6" in await log_of(cleric)


@pytest.mark.parametrize("name", ["HP", "Str"])
async def test_undo_never_loses_a_later_change(cleric, name):
    first, second = await change(cleric, f"Gold+1, {name}-3"), await change(cleric, f"{name}-1")
    assert f"Kell's {name} has changed since" in await cleric.press(first, "Undo")
    await cleric.press(second, "Undo")
    assert "Gold 21 → 20" in await cleric.press(first, "Undo")


async def test_only_the_latest_twenty_changes_can_be_undone(cleric):
    replies = [await change(cleric, f"T{n}=1") for n in range(21)]
    assert "20 more changes" in await cleric.press(replies[0], "Undo")
    assert "T1 removed" in await cleric.press(replies[1], "Undo")


async def test_a_pattern_rolls_for_each_and_hides_the_hidden(club, table, kell):
    for name in ("Raider 1", "Raider 2", "raider boss", "Raider 4", "Trader"):
        await enter(table.referee, "traveller", name)
    await retire(table.referee, name="Raider 4")
    elsewhere, _ = await second_campaign(table)
    await enter(table.referee, "traveller", "Raider 9", where=elsewhere)
    hide(club, "raider boss")
    assert "Only a referee" in await change(kell, "End-1", name="Raider*")
    assert "Nobody in play here fits" in await change(table.referee, "A=1", name="R_ider*")
    club.dice.load(1, 2, 3)
    secret = await change(table.referee, "End-1d6", name="Raider*")
    assert secret.private
    assert "raider boss\nEnd 7 → 4 of 7" in secret
    posted = table.channel.history()[-1].embeds[0].description
    assert posted == (
        "**Raider 1**: End 7 → 6 of 7 · 1d6: **1**\n**Raider 2**: End 7 → 5 of 7 · 1d6: **2**"
    )
    assert (await table.referee.press(secret, "Undo")).private
    await change(table.referee, "Ammo=10", name="Raider 1")
    assert "Raider 2 has no “Ammo”" in await change(table.referee, "Ammo+1", name="Raider*")
    assert "Ammo stays 10" in await change(table.referee, "Ammo+0", name="Raider 1")


async def test_a_pattern_takes_at_most_50(table):
    await table.referee.slash("traveller npc", name="Rat", count=50)
    await enter(table.referee, "traveller", "Ram")
    assert "More than 50" in await change(table.referee, "HP=3/3", name="Ra*")
    assert "50 characters" in await change(table.referee, "HP=3/3", name="Rat*")
    assert "at most 100 changes" in await change(table.referee, "HP-1," * 3, name="Rat*")


async def test_a_rifts_fight(club, raider):
    assert "edited" not in await raider.slash("character show")
    assert lines(await change(raider, "S.D.C.-34")) == ["SDC 30 → 0 of 30, HP 20 → 16 of 20"]
    assert lines(await change(raider, "SDC-2")) == ["HP 16 → 14 of 20"]
    assert lines(await change(raider, "ISP-8")) == ["ISP 12 → 4 of 12"]
    club.dice.load(44)
    assert "success by 3" in await raider.slash("roll", expression="d100<=Trust")
    assert "only 4 are left" in await change(raider, "ISP-5")
    club.dice.load(1, 2)
    assert "HP 14 → 11 of 20" in await change(raider, "HP-Punch")
    assert "has no PPE" in await change(raider, "PPE-1")
    assert "follows from the rules" in await change(raider, "Trust=90")
    assert "cannot be below 0" in await change(raider, "SDC=-5")
    sheet = await raider.slash("character show")
    assert all(words in sheet for words in ("HP 11 of 20", "SDC 0 of 30", "ISP 4 of 12"))


async def test_rolled_pools_are_trackers_that_rise_with_a_level(club, mage):
    (hit,) = lines(await change(mage, "MDC-5"))
    full = int(hit.split()[1])
    club.dice.load(3)
    await mage.slash("rifts level-up")
    await mage.slash("rifts bonus", amount="4")
    assert lines(await change(mage, "MDC-0")) == [f"MDC stays {full} of {full + 5}"]
    assert "cannot be removed" in await change(mage, "MDC=")
    assert "edited" not in await mage.slash("character show")
    raised = await change(mage, "MDC.max+4")
    assert lines(raised) == [
        f"MDC {full} of {full + 5} → {full + 4} of {full + 9}",
        "Marked as edited",
    ]
    assert "edited" in await mage.slash("character show")
    assert f"→ {full + 2} of {full + 2}" in await change(mage, f"MDC.max={full + 2}")


async def test_hps_follow_the_rules_of_exp(club, table):
    await enter(table.ada, "exp")
    club.dice.load(99)
    hit = await change(table.ada, "HPS-20")
    assert "HPS 30 → 10 of 30. Hit 1: 20 damage. Shock roll 99, needing under 40: failed." in hit
    assert "rolled dice" in await table.ada.press(hit, "Undo")
    assert "HPS 10 → 15 of 30" in await change(table.ada, "HPS+5")
    assert "Fine at 30 of 30" in await table.referee.slash("exp reverse", name="Kell")
    assert "has changed since" in await table.referee.press(hit, "Undo")
    assert "Dying" in await change(table.ada, "HPS-32")
    assert "−2 of 30 → 2 of 34" in await change(table.ada, "HPS.max+4")
    killing = await change(table.ada, "HPS-90")
    assert "is dead" in await change(table.ada, "HPS=max")
    await table.ada.press(killing, "Undo")
    assert "Fine at 2 of 34" in await table.ada.slash("character show")


async def test_traits_go_with_a_transfer(table, cleric):
    reply = await change(cleric, "Gold+1")
    await give(table.referee, table.bram, name="Kell")
    assert "belongs to Bram" in await cleric.press(reply, "Undo")
    assert "Gold 21 → 22" in await change(table.bram, "Gold+1")


async def test_dice_that_lead_to_a_refusal_are_logged(club, raider):
    club.dice.load(2, 6, 5, 4)
    refusal = await change(raider, "HP-1d4, ISP-3d6")
    assert refusal.private
    assert "takes 15 ISP" in refusal
    log = await raider.slash("character log")
    assert all(words in log for words in ("refused", "HP, 1d4: 2", "ISP, 3d6: 15 (6 5 4)"))
    assert "HP 20 → 19" in await change(raider, "HP-1")


async def test_a_list_line_has_three_trackers_and_the_lowered_first(cleric):
    assert "Cha 8 · HP 8/8 · #1" in await cleric.slash("character list")
    await change(cleric, "Arrows=20/20, Darts=3/3, Torches=2/6")
    assert "Cha 8 · Torches 2/6 HP 8/8 Arrows 20/20 · #1" in await cleric.slash("character list")


async def test_a_page_of_npcs_has_their_trackers(table):
    batch = await table.referee.slash("traveller npc", count=30, name="Guard")
    await change(table.referee, "Armour=3/8", name="Guard 30")
    while "Next" in batch.buttons:
        await table.referee.press(batch, "Next")
    assert batch.text.count("Armour 3/8") == 1


async def test_a_hit_that_ends_in_a_name_lands_on_that(club, table, cleric):
    view = await table.referee.slash("fight")
    form = await table.referee.choose(view, "Hit or heal", view.controls[0]["options"][0]["value"])
    club.dice.load(3)
    assert lines(await table.referee.submit(form, "-1d6 gold")) == ["Gold 20 → 17 · 1d6: 3"]
