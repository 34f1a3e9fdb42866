"""The odds of a whole fight, against fights that are really played."""

from fractions import Fraction
from math import sqrt

import pytest
from click.testing import CliRunner
from support import GAMES
from support.captions import chances
from support.real_fights import facing, fought_out
from support.scripted import Scripted

from tenfoot import Refused, odds
from tenfoot.cli.main import main
from tenfoot.engine.language.lines import read_line
from tenfoot.engine.odds.setup import GameCopy
from tenfoot.model.viewer import REFEREE
from tenfoot.playtest.forecast import Forecaster

ADA = '[[character]]\nname = "Ada"\nclass = "fighter"\nhp = 1\nac = 11\ngear.torch = 1'


def agrees_with_play(found, crawl, plays):
    real = fought_out(crawl, plays)
    estimated = {name: float(found.outcomes.get(name, 0)) for name in real}
    assert estimated == pytest.approx(real, abs=sqrt(found.margin**2 + 1 / plays))


@pytest.mark.parametrize("rules", GAMES)
def test_four_against_six_agrees_with_real_play(rules):
    crawl = facing(rules, "6 bugbears")
    agrees_with_play(odds("fight on", crawl=crawl), crawl, 60)


@pytest.mark.trial
@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("monsters", ["6 orcs", "6 ghouls"])
def test_unhurried_odds_agree_with_thousands_of_real_fights(rules, monsters):
    crawl = facing(rules, monsters)
    found = odds("fight on", crawl=crawl, unhurried=True)
    assert found.samples == 1100
    agrees_with_play(found, crawl, 2000)


def test_a_duel_to_the_first_hit_is_within_its_margin_of_the_closed_form():
    rat = "[monsters.rat]\ndamage = '1'\nfigures = { hp = 1, ac = 16, attack = 0, morale = 12 }"
    table = Scripted("classic", party=ADA, house=rat)
    table.do("encounter 1 rat", surprise=6, reaction=2)
    hits, is_hit = Fraction(1, 4), Fraction(1, 2)
    # If both would hit, she dies unless she wins the initiative outright.
    dies_in_a_round = is_hit * (1 - hits * Fraction(15, 36))
    found = odds("fight", crawl=table.crawl, unhurried=True)
    assert (found.exact, found.outcomes["death"]) == (True, dies_in_a_round)
    whole = found.whole_fight
    assert abs(whole.outcomes["death"] - dies_in_a_round / (1 - (1 - hits) * (1 - is_hit))) < whole.margin < 0.03


def test_a_round_comes_with_the_whole_fight_which_goes_on_past_a_death():
    crawl = facing("classic", "6 bugbears")
    one_round, whole = odds("fight", crawl=crawl), odds("fight on", crawl=crawl)
    assert (one_round.whole_fight, whole.whole_fight, whole.cut_short) == (whole, None, False)
    assert one_round.outcomes["death"] < whole.outcomes["death"]
    assert whole.outcomes["won"] + whole.outcomes["wipe"] >= 1
    assert one_round.as_dict()["whole_fight"] == whole.as_dict()


def test_a_fight_that_neither_side_can_win_is_given_up_as_not_won():
    wisp = "[monsters.wisp]\ndamage = '0'\nimmune = ['ordinary weapons']\nfigures = { hp = 1, ac = 10 }"
    table = Scripted("classic", party=ADA, house=wisp)
    table.do("encounter 1 wisp", surprise=6, reaction=2)
    assert odds("fight on", crawl=table.crawl).outcomes == {"won": 0, "encounter": 0, "death": 0}


@pytest.mark.parametrize("line", ["fight", "fight on"])
def test_players_get_no_odds_for_a_fight(line):
    with pytest.raises(Refused, match="depend on the monsters' figures"):
        odds(line, crawl=facing("classic", "6 goblins"), role="player")


def test_both_buttons_tell_of_winning_the_whole_fight_and_each_of_its_own_deaths():
    game = facing("classic", "6 ogres")._game
    assert fought_out(facing("classic", "6 ogres"), 60)["death"] > 0.9
    (won, first_death), (also_won, any_death) = (
        chances(game, read_line(line), REFEREE).split(" · ") for line in ("fight", "fight on")
    )
    assert won == also_won
    assert any_death in ("about 95% death", "over 95% death")
    assert first_death != any_death


def test_a_sharp_caption_is_within_a_step_of_the_full_estimate():
    crawl = facing("brighter-worlds", "6 goblins")
    death = Forecaster(GameCopy.of(crawl._game), REFEREE, sharp=True).caption(read_line("fight on")).death
    assert death in ("about 25% death", "about 30% death", "about 35% death")  # It is 31% in 4,000 real fights.


def test_the_command_prints_the_round_and_the_whole_fight():
    printed = CliRunner().invoke(main, ["odds", "fight", "--rules", "classic"]).output
    assert '"fight" under classic: an estimate' in printed
    assert '"fight on" under classic: an estimate' in printed
    assert printed.endswith("For closer figures, add --unhurried.\n")
