import pytest

from dice.creation.log import Mark, Throw
from dice.creation.transcript import transcript
from dice.describing import variants_as_typed
from dice.errors import Refusal
from dice.replay import play_out
from dice.rulesets import RULESETS
from dice.rulesets.rifts import actions
from dice.rulesets.rifts.figures import blows, percent_bonus, static_bonus
from dice.rulesets.rifts.race import bonus_die, read_race, tidy_race
from tests.dice.rulesets.playing import (
    act,
    at_random,
    derived,
    edited,
    entered,
    make,
    rule_of,
    text_of,
)

RIFTS = RULESETS["rifts"]
TENS = [1, 3, 3, 4] * 8
EVOLUTION = {"high": 1, "moderate": 2, "minor": 5, "normal": 11}


def evolved(evolution, gift=100, options=None):
    """Every attribute rolls 10, every later die but the d100s shows 1, and choices are advised."""
    attributes, percentiles = iter(TENS), iter([EVOLUTION.get(evolution, evolution), gift])
    return play_out(
        rule_of("rifts", None, options),
        lambda sides: next(percentiles) if sides == 100 else next(attributes, 1),
    ).sheet


def some(sheet, *keys):
    return [derived(sheet)[key] for key in keys]


@pytest.mark.parametrize(
    "typed",
    [
        "PS:2d6+3,Spd:4d6",
        "spd = 4D6; P.S.: 2D6 + 3",
        "PS 2 d 6 +3 Speed 4d6 IQ 3d6",
        "ＰＳ：2d6＋3，Spd：4d6，",
    ],
)
def test_races_are_read_as_people_type_them(typed):
    assert tidy_race(typed) == "PS:2d6+3,Spd:4d6"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("PS:3d8", "cannot be rolled on d8s"),
        ("PS:1d100", "d100s"),
        ("Luck:3d6", "no attribute"),
        ("PS:4d6,p.s.:3d6", "PS is given twice"),
        ("Spd:2d6 x 10", "with or without a flat bonus"),
        ("PS:2d6+1d4", "with or without a flat bonus"),
        ("PS:12", "with or without a flat bonus"),
        ("PS:0d6", "1 to 12 dice"),
        ("PS:13d6", "1 to 12 dice"),
        ("PS:3d6+100", "at most 99"),
        ("PS:2d6-2", "under 1"),
        ("PS:2d6 3", "not a list"),
        ("4d6 3d6", "not a list"),
        ("PS", "not a list"),
    ],
)
def test_bad_races_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        RIFTS.rules(None, {"attributes": typed})


def test_evolution_is_the_default_for_humans_alone():
    assert RIFTS.rules(None, {"attributes": "PS:3d6"}) == RIFTS.rules()
    assert RIFTS.rules().options["evolution"] == "true"
    other = RIFTS.rules(None, {"attributes": "PS:4d6"})
    assert (other.options["evolution"], variants_as_typed(RIFTS, other)) == (
        "false",
        ["attributes=PS:4d6"],
    )
    assert variants_as_typed(RIFTS, RIFTS.rules(None, {"evolution": "no"})) == ["evolution=false"]


@pytest.mark.parametrize(
    ("formula", "sides", "least"),
    [
        ("2d6", 4, 11),
        ("3d4", 4, 11),
        ("2d6+3", 4, 14),
        ("2d6+5", 4, 16),
        ("2d6+6", 6, 16),
        ("3d6", 6, 16),
        ("4d6+2", 6, 24),
    ],
)
def test_bonus_dice_go_by_the_formulas_maximum(formula, sides, least):
    assert bonus_die(read_race(f"IQ:{formula}")["IQ"]) == (sides, least)


def test_human_attributes_hold_to_the_chain():
    for made in at_random("rifts", runs=300):
        raised = made.sheet.facts["raised"]
        for name, score in made.sheet.scores.items():
            first, *chain = [e for e in made.log if isinstance(e, Throw) and e.label == name]
            faces, extra = [die.face for die in first.dice], [throw.total for throw in chain]
            assert len(faces) == 4
            assert first.total == sum(faces) - min(faces)
            assert all(throw.mark is Mark.BONUS for throw in chain)
            assert len(extra) == (0 if first.total < 16 else 2 if extra[0] == 6 else 1)
            assert 16 != score - raised.get(name, 0) == first.total + sum(extra)
        assert RIFTS.total(made.sheet) == sum(made.sheet.scores.values()) - sum(raised.values())


@pytest.mark.parametrize(
    ("rolls", "tier", "raises", "major", "minor", "heals"),
    [
        ((1,), "high", 8, 40, 80, 3),
        ((2, 4), "moderate", 4, 25, 45, 2),
        ((5, 10), "minor", 2, 15, 35, 1.5),
        ((11, 100), "normal", 0, 9, 25, 1),
    ],
)
def test_evolution_and_gifts_at_their_edges(rolls, tier, raises, major, minor, heals):
    for roll in rolls:
        assert some(evolved(roll), "evolution", "healing_rate") == [tier, heals]
        assert sum(evolved(roll).scores.values()) == 80 + raises
    gifts = (1, major, major + 1, minor, minor + 1)
    assert [derived(evolved(tier, gift))["picks"] for gift in gifts] == [8, 8, 3, 3, None]


@pytest.mark.parametrize(
    ("gift", "dice", "answers", "figures", "told"),
    [
        (9, 6, ["psionics", "broad"], [22, None, 6], "any of the three minor categories"),
        (10, 3, ["psionics", "physical"], [19, None, 3], "3 powers from the physical category"),
        (9, 6, ["magic", "focused"], [None, 28, 8], "8 spells of level 1"),
        (9, 6, ["magic", "broad"], [None, 28, 6], "6 spells of levels 1 to 3"),
        (10, 4, ["magic"], [None, 18, 3], "3 spells of level 1"),
    ],
)
def test_gifts_with_the_class_asked_last(gift, dice, answers, figures, told):
    sheet = make("rifts", [*TENS, 50, gift, *[2] * dice, 1, 1], [*answers, "Men at arms"]).sheet
    assert some(sheet, "isp", "ppe", "picks") == figures
    assert told in text_of(sheet)


def test_no_class_is_asked_or_rolled_where_evolved_sdc_replaces_it():
    faces = [*TENS, 5, 1, 1, 100, 6, 3, 4]
    sheet = make("rifts", faces, ["p.e. iq"], options={"minor-sdc": "replace"}).sheet
    assert some(sheet, "hp", "sdc") == [17, 29]


def test_bonus_tables():
    scores = (3, 13, 14, 16, 17, 19, 20, 21, 22, 23, 24, 26, 28, 29, 30, 99)
    assert list(map(static_bonus, scores)) == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 7, 8, 8]
    assert [percent_bonus(score, "rule") for score in (8, 13, 14, 30, 31)] == [0, 0, 1, 17, 18]
    assert [percent_bonus(score, "example") for score in (13, 14, 15, 30)] == [0, 0, 1, 16]


@pytest.mark.parametrize(
    ("ps", "augmented", "damage"),
    [
        (13, False, ""),
        (13, True, ""),
        (14, False, "1d4/2 1d4+1 1d6+1"),
        (17, True, "1d4 2d4+2 3d4+3"),
        (18, False, "1d6/2 2d4 2d6"),
        (57, False, "3d6+2 1d4x10+4 1d6x10+6"),
        (62, False, "5d4+2 1d4x10+8 1d6x10+12"),
        (63, False, ""),
        (65, True, "5d6+2 2d4x10+16 2d6x10+24"),
        (66, True, "5d6+3 2d4x10+17 2d6x10+25"),
        (70, True, "5d6+4 2d4x10+18 2d6x10+26"),
    ],
)
def test_strength_damage(ps, augmented, damage):
    assert " ".join((blows(ps, augmented) or {}).values()) == damage


def test_the_sheet_carries_what_the_text_derives():
    sheet = entered("rifts", "15 17 14 20 22 14 8 10", options={"level": "2"})
    for line in (
        "HP, SDC and MDC were not rolled here. Give them like /set HP=30/30.",
        "Trust/Intimidate 44%\nCharm/Impress 34%\n+2% to skills\n+4 to strike, parry and dodge",
        "+2 against psionics and insanity\n+1 against magic and poison\n+1% against coma and death",
        "Below average, so see the book: PB",
        "Carries 200 lb, lifts 400 lb\nDamage: restrained 1d6/2, punch 2d4, kick 2d6",
        "Runs 150 ft (50 yd or m) a melee, 7 mph (12 kph), for 42 minutes",
        "Sprints 300 ft (100 yd or m) a melee, 14 mph (24 kph), for 14 melees",
    ):
        assert line in text_of(sheet)
    assert [RIFTS.play.modifier(sheet, name) for name in ("PP", "IQ")] == [4, None]
    assert some(evolved("moderate"), "carry", "lift") == [550, 1100]


def test_pools_follow_an_edit_on_the_same_dice():
    assert some(edited(evolved("minor"), "PE", 20), "hp", "sdc") == [21, 52]
    assert some(edited(evolved("moderate"), "PE", 21), "hp", "sdc", "mdc") == [None, None, 12]
    assert derived(edited(evolved("high", gift=1), "ME", 20))["isp"] == 26


@pytest.mark.parametrize(
    ("tier", "faces", "pools"),
    [
        ("high", [6], [None, None, 18]),
        ("moderate", [4], [None, None, 11]),
        ("minor", [6, 2, 3], [18, 39, None]),
        ("normal", [6], [17, 10, None]),
    ],
)
def test_level_up_rolls_and_keeps_that_levels_dice(tier, faces, pools):
    sheet = act(actions.level_up, evolved(tier), faces=faces).sheet
    assert some(sheet, "hp", "sdc", "mdc", "level", "trust", "charm") == [*pools, 2, 43, 34]


def test_level_up_stops_at_the_top():
    with pytest.raises(Refusal, match="level 15"):
        act(actions.level_up, evolved("normal", options={"level": "15"}))


def test_an_entered_character_gains_levels_but_has_no_pools():
    change = act(actions.level_up, entered("rifts", "10 " * 8))
    assert "by the book" in change.words
    assert some(change.sheet, "level", "trust", "hp") == [2, 43, None]
    with pytest.raises(Refusal, match="entered by its scores"):
        act(actions.bonus, change.sheet, "training", "hp", "1d6")


@pytest.mark.parametrize(
    ("tier", "kind", "pool", "target", "gain"),
    [
        ("high", "training", "sdc", "mdc", 25),
        ("moderate", "training", "hp", "mdc", 13),
        ("minor", "training", "hp", "hp", 50),
        ("normal", "training", "sdc", "sdc", 25),
        ("high", "Juicer", "HP", "mdc", 3),
        ("moderate", "M.O.M.", "S.D.C.", "mdc", 3),
        ("minor", "juicer", "sdc", "sdc", 25),
        ("normal", "mom", "hp", "hp", 25),
    ],
)
def test_bonuses_go_by_tier_and_add_up(tier, kind, pool, target, gain):
    sheet = evolved(tier)
    once = act(actions.bonus, sheet, kind, pool, "25").sheet
    twice = act(actions.bonus, once, kind, pool, "1D4 x 10 + 5", faces=[2]).sheet
    assert derived(once)[target] == derived(sheet)[target] + gain
    assert derived(twice)[target] == derived(sheet)[target] + 2 * gain


@pytest.mark.parametrize("amount", ["-5", "0", "1d4-10", "1d6x100000", "lots", "2d6>7", ""])
def test_bad_bonuses_are_refused_before_any_die(amount):
    with pytest.raises(Refusal) as refused:
        act(actions.bonus, evolved("normal"), "training", "sdc", amount)
    assert "Too few dice" not in str(refused.value)


def test_powers_are_recorded_and_replaced():
    sheet = act(actions.powers, evolved("normal", gift=10), " Mind  Block; See Aura,").sheet
    assert "Mind Block, See Aura\nPowers\n1 still to pick" in text_of(sheet)
    change = act(actions.powers, sheet, "See Aura")
    assert change.sheet.facts["powers"] == ["See Aura"]
    assert "No longer listed: Mind Block" in change.words


@pytest.mark.parametrize(
    ("gift", "names", "cause"),
    [
        (100, "See Aura", "no picks"),
        (10, "a,b,c,d", "1 to 3 powers, not 4"),
        (10, " , ", "not 0"),
        (10, "Heal (self, See Aura", "never closes"),
        (10, "See Aura, see aura", "twice"),
        (10, "x" * 51, "at most 50"),
        (10, "a\u202eb", "plain text"),
    ],
)
def test_bad_powers_are_refused(gift, names, cause):
    with pytest.raises(Refusal, match=cause):
        act(actions.powers, evolved("normal", gift), names)


def test_the_largest_sheet_is_well_inside_an_embed():
    sheet = evolved("high", gift=1, options={"level": "15", "class": "psychic-or-mage"})
    for name in sheet.scores:
        sheet = edited(sheet, name, 200)
    sheet = act(actions.powers, sheet, ",".join(letter * 50 for letter in "abcdefgh")).sheet
    assert all(len("\n".join(section.lines)) < 900 for section in RIFTS.layout(sheet).sections)
    assert len(text_of(sheet)) < 3000


def test_bonus_dice_and_raises_share_lines():
    faces = [6, 6, 6, 1, 6, 5, *TENS[4:], 5, 4, 2, 100, 1, 1, 1, 1]
    made = make("rifts", faces, ["PP,PE", "adventurer"])
    lines = [" ".join(line.split()) for line in transcript(made.log)]
    assert lines[:2] == [
        "IQ, best 3 of 4d6: 18 (6 6 6 [1]) +6 +5 (d6) = 29",
        "ME, best 3 of 4d6: 10 ([1] 3 3 4)",
    ]
    assert "Raised, 1d4: PP 4 · PE 2" in lines


def test_the_starting_level_is_told_as_such_and_reads_back():
    rules = RIFTS.rules(None, {"level": "2"})
    assert variants_as_typed(RIFTS, rules) == ["level=2 at the start"]
    assert (
        RIFTS.rules(None, dict(told.split("=") for told in variants_as_typed(RIFTS, rules)))
        == rules
    )


def test_the_policy_claims_no_class_over_a_given_one():
    assert evolved("normal", options={"class": "scholar"}).facts["class"] == "scholar"
    assert "keeps the class that was given" in RIFTS.methods[0].policy
