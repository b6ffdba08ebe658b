"""What /rifts reverse needs travels with the character."""

from dice.rulesets.rifts import play
from tests.bot.exchange.samples import history
from tests.bot.exchange.test_json import exported, read
from tests.dice.rulesets.playing import act, derived
from tests.dice.rulesets.test_rifts import evolved


def test_gains_can_be_reversed_after_a_trip_through_json():
    start = evolved("normal", options={"race": "Human", "attributes": "", "level": "2"})
    levelled = act(play.level_up, start, faces=[4]).sheet
    sheet = act(play.bonus, levelled, "training", "sdc", "15").sheet
    for earlier in (levelled, start):
        (arrival,) = read(exported(history(sheet)))
        assert arrival.sheet == sheet
        sheet = act(play.reverse, arrival.sheet).sheet
        assert derived(sheet) == derived(earlier)
