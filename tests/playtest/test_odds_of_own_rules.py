"""Odds under rules that a file adds: decks, counters, choices of several ways and actions."""

from fractions import Fraction as F

import pytest
from support.captions import chances
from support.offered import offers
from support.scripted import Scripted

from tenfoot import odds
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import REFEREE

NO_CHECKS = "[encounters]\nevery = 0\n"
OMENS = """
[decks.omens]
cards = [{ name = "quiet", number = 3 }, { name = "skull", number = 2, effects = [{ do = "count", counter = "doom" }] }]
[counters.doom]
limit = 2
effects = [{ do = "harm", damage = 1 }]
[triggers.draw]
effects = [{ do = "draw", deck = "omens" }]
"""
FORAGE = """
[actions.forage]
turns = 2
check = { mechanic = "chance", chance = 2 }
failure = [{ do = "harm", damage = 1 }]
"""


def exact(table, line, role="referee"):
    found = odds(line, crawl=table.crawl, role=role)
    assert found.exact
    return found.outcomes


def test_a_deck_is_drawn_without_putting_back_and_its_counter_is_followed():
    table = Scripted("classic", house=NO_CHECKS + OMENS)
    assert [exact(table, f"wait {turns}").get("harmed") for turns in (1, 2, 3, 5)] == [None, F(1, 10), F(3, 10), 1]
    table.do("wait", draw=5)
    assert exact(table, "wait")["harmed"] == exact(table, "wait", "player")["harmed"] == F(1, 4)


def test_players_odds_do_not_count_the_cards_of_a_secret_deck():
    secret = OMENS.replace("[decks.omens]", "[decks.omens]\nsecret = true").replace("limit", "secret = true\nlimit")
    table = Scripted("classic", house=NO_CHECKS + secret)
    table.do("wait", draw=5)
    assert (exact(table, "wait 2")["harmed"], exact(table, "wait 2", "player")["harmed"]) == (F(1, 2), F(1, 10))
    assert (
        "A secret deck or counter is as it was at the start."
        in odds("wait", crawl=table.crawl, role="player").assumptions
    )


def test_a_choice_goes_its_first_way_and_says_so():
    found = odds("check", rules="cairn")
    assert (found.exact, "fatigue" in found.outcomes) == (True, False)
    # Exhaustion is answered with a rest, which ends in another roll of the die.
    assert found.outcomes["encounter"] == pytest.approx(F(1, 6) / (1 - F(1, 6)), abs=1e-4)
    assert 'Every choice goes its first way, such as "Rest" for "The party is worn out."' in found.assumptions


def test_the_hazard_die_gives_each_face_its_share():
    found = odds("wait", rules="hazard-die").outcomes
    assert found == dict.fromkeys(("encounter", "signs", "light_out", "dark"), F(1, 6))


def test_the_stack_burns_the_light_as_often_as_it_has_encounter_tokens():
    table = Scripted("dungeon-stack")
    table.do("wait", draw=9)  # The one Encounter token, which takes the first of the light's two uses.
    table.do("noise")
    # Eight players' tokens are left, and the noise has added an Encounter token.
    assert exact(table, "wait")["light_out"] == F(1, 9)


def test_an_action_of_several_turns_has_the_odds_of_its_check():
    table = Scripted("classic", house=NO_CHECKS + FORAGE)
    assert exact(table, "forage") == {"success": F(1, 3), "encounter": 0, "harmed": F(2, 3)}
    assert chances(table.crawl._game, read_line("act forage"), REFEREE) == "33% to succeed · 67% harm"


def test_every_actions_button_has_a_place_for_its_odds():
    table = Scripted("classic", house="".join(FORAGE.replace("forage", name) for name in ("forage", "pray", "dig")))
    buttons = [offer for offer in offers(table.crawl) if offer.label in ("Forage", "Pray", "Dig")]
    assert [(offer.likely, offer.is_gamble) for offer in buttons] == [(True, True), (True, True), (False, True)]
