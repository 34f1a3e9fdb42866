"""The road between two dungeons."""

from fractions import Fraction

import pytest
from support import BUILT_IN, rule
from support.campaigns import CRYPT, dungeon_file
from support.scripted import Scripted

from tenfoot import odds

pytestmark = rule("every/travel.journey")

DAY = 24 * 60
DEEP = CRYPT.replace('id = "1"\n', 'id = "1"\nlevel = 6\n', 1)


def waylaid(rules="classic", **more):
    """One day into a journey of three, with bandits."""
    table = Scripted(rules, dungeon=CRYPT, **more)
    table.do("visit unmapped Barrow in 3 days", encounter=1, monster=1)
    return table


@pytest.mark.parametrize("rules", [rules for rules in BUILT_IN if rules != "dan-rulez"])
def test_a_journey_takes_its_length_with_a_check_a_day_and_no_turn(rules):
    table = Scripted(rules, dungeon=CRYPT)
    told = table.do("visit unmapped Barrow in 3 days")
    assert [roll.details["dice"] for roll in told.rolls("encounter")] == ["d6"] * 3
    assert (table.view.minutes, table.view.turn, table.view.site.title) == (3 * DAY, 0, "Barrow")


@rule("dan-rulez/encounter.luck")
def test_under_dan_rulez_luck_is_tested_every_six_hours():
    table = Scripted("dan-rulez", dungeon=CRYPT)
    table.do("visit unmapped Barrow in 13 hours", "yes", luck=2)
    assert (table.view.time, bool(table.view.asking)) == ("12:00", True)
    table.do("yes", luck=2)
    assert (table.view.time, table.view.site.title, table.view.asking) == ("13:00", "Barrow", None)


def test_the_length_is_remembered_between_those_two_either_way():
    table = Scripted(dungeon=CRYPT)
    table.do("visit unmapped Barrow in 12 hours", "visit dungeon 1", "visit unmapped Cairn", "visit Barrow")
    assert table.view.minutes == DAY
    table.do("visit dungeon 1 at once", "visit Barrow")
    assert table.view.minutes == DAY


def test_an_encounter_interrupts_it_and_it_can_be_resumed():
    table = waylaid()
    assert (table.view.encounter.monster, table.view.journey.hours_left) == ("bandit", 48)
    table.do("end encounter")
    assert table.refused("visit generated 3 rooms").startswith("The party is on the road.")
    table.do("travel 5", "travel on")
    assert (table.view.minutes, table.view.journey, table.view.site.title) == (3 * DAY, None, "Barrow")


@pytest.mark.parametrize("line", ["travel back", "visit dungeon 1"])
def test_turning_back_takes_as_long_as_the_party_has_come(line):
    table = waylaid()
    table.do("end encounter", line, "return")
    assert (table.view.minutes, table.view.site.number, table.view.room) == (2 * DAY, 1, "1")


def test_the_road_has_its_own_table(tmp_path):
    table = waylaid(table="1 1 troll\n2 1 troll")
    assert table.view.encounter.monster == "bandit"
    road = dungeon_file(tmp_path, "1 2 wolves\n2 1 bear", "road.txt")
    table.do("end encounter", f"table {road} for the road", "travel on", encounter=1, monster=2)
    assert table.view.encounter.monster == "bear"
    table.do("end encounter", "table none for road", "travel on", encounter=1, monster=1)
    assert (table.view.encounter.monster, table.view.journey.hours_left) == ("bandit", 0)


@pytest.mark.parametrize("lines", [["visit unmapped Barrow in 9 days"], ["leave", "travel 9 days"]])
def test_no_dungeon_rule_applies(lines):
    table = Scripted("old-school", dungeon=DEEP, house="[encounters]\ndeep_die = 12\ntravel_hours = 24")
    told = table.do(*lines, encounter=[6] * 8 + [1], monster=1)
    told += table.do("end encounter", "encounter 2 mudlings")
    assert table.view.encounter.groups[0].level == 1
    told += table.do("fight", "end encounter won")
    view = table.view
    assert (view.turn, view.lit, view.hunted, view.fuel_used) == (0, True, False, {"torch": 1})
    assert {roll.details["dice"] for roll in told.rolls("encounter")} == {"d6"}
    assert "die_suggested" not in [entry.details.get("code") for entry in told]


def test_a_party_with_no_map_is_not_in_the_dark_as_it_travels():
    table = Scripted("classic")
    table.do("douse", "travel 24", encounter=1, monster=1)
    assert (table.view.lit, table.players_view.encounter.monster) == (True, "bandit")


@rule("every/town.days")
def test_each_day_costs_a_provision():
    table = Scripted("classic", dungeon=CRYPT)
    before = table.sheet("Bran")["gear"]["provision"]
    table.do("visit unmapped Barrow in 2 days")
    assert table.sheet("Bran")["gear"]["provision"] == before - 2


def test_what_a_party_loses_on_the_road_turns_up_where_it_set_out():
    table = Scripted("classic", dungeon=CRYPT)
    table.do("take 70 gp and a crown worth 100")
    table.do("visit unmapped Barrow in 3 days", "harm all 999", "create party", encounter=1, monster=1)
    assert (table.view.journey, table.view.room) == (None, "1")
    table.do("take crown", "take heap")
    assert table.view.worth == 170


@pytest.mark.parametrize("role", ["referee", "player"])
def test_the_rest_of_a_journey_has_odds(role):
    table = waylaid()
    table.do("end encounter")
    # A day brings monsters on 1/6 x 9/12. The second is reached if the first check is quiet.
    chance = odds("travel on", crawl=table.crawl, role=role).outcomes["encounter"]
    assert chance == Fraction(1, 8) + Fraction(5, 6) * Fraction(1, 8)


def test_what_needs_a_town_or_a_dungeon_is_refused_with_the_way_on():
    table = waylaid()
    table.do("end encounter")
    for line in ("search", "buy rope", "share", "resupply", "town", "return", "restock and return"):
        assert table.refused(line) == 'The party is on the road. Say "travel on", or "travel back".'
