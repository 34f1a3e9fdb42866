"""Brighter Worlds: what signs are of and how long they last, and running from a creature."""

import pytest
from support import rule
from support.offered import offers
from support.scripted import Scripted

cases = pytest.mark.parametrize
SIGNS, COMING, NEARBY = 2, 1, 2
TWO_LEVELS = """
start = "1"
level = [{ number = 1, table = "upper" }, { number = 2, table = "lower" }]
tables.upper.rows = ["2 goblins", "2 goblins"]
tables.lower.rows = ["2 ghouls", "2 ghouls"]
room = [{ id = "1" }, { id = "2", level = 2 }]
passage = [{ from = "1", to = "2", side = "down", kind = "stairs" }]
"""
NO_TABLE = """
start = "1"
room = [{ id = "1" }, { id = "2", name = "Den", occupants = { monster = "kobold", number = "4" } }]
passage = [{ from = "1", to = "2", side = "east" }]
"""


@rule("brighter-worlds/encounter.signs", "brighter-worlds/encounter.table")
@cases("party", [None, "none"])
def test_with_no_table_the_referee_names_what_the_signs_are_of(party):
    table = Scripted("brighter-worlds", party=party)
    table.do("wait", encounter=SIGNS, sign=COMING)
    told = table.do("encounter 2 goblins")
    assert (table.view.encounter, told.public, told.text) == (None, [], "The signs are of 2 goblins.")
    table.do("wait")
    assert table.view.encounter.title == "2 goblins"
    assert table.do("end encounter", "wait", "wait").of("encounter") == []


@rule("brighter-worlds/encounter.signs")
def test_signs_say_nothing_of_another_level():
    table = Scripted("brighter-worlds", dungeon=TWO_LEVELS)
    table.do("wait", encounter=SIGNS, sign=NEARBY)
    table.do("go down")
    table.do("wait", encounter=1)
    assert table.view.encounter.title == "2 ghouls"


@rule("brighter-worlds/encounter.signs")
@cases(("turns", "fresh"), [(12, True), (60, False)])
def test_signs_expire(turns, fresh):
    table = Scripted("brighter-worlds", dungeon=TWO_LEVELS)
    table.do("wait", encounter=SIGNS, sign=NEARBY)
    table.do(f"wait {turns}")
    assert any(offer.line == "seek" for offer in offers(table.crawl)) is fresh


@rule("brighter-worlds/encounter.table")
@cases("face", [1, SIGNS])
def test_with_no_table_the_prompt_is_answered_in_one_tap_from_the_nearby_rooms(face):
    table = Scripted("brighter-worlds", dungeon=NO_TABLE)
    table.do("wait", encounter=face, sign=COMING)
    (nearby,) = [offer for offer in offers(table.crawl) if offer.label == "Kobolds"]
    assert (nearby.roll, nearby.likely) == ("from room 2, Den", True)
    assert "4 kobolds" in table.do(nearby.line).text
    assert not any("obold" in offer.label for offer in offers(table.crawl, "player"))


@rule("brighter-worlds/encounter.table")
def test_from_a_book_one_tap_rolls_on_the_stock_table():
    table = Scripted("brighter-worlds")
    table.do("wait", encounter=1)
    (stock,) = [offer for offer in offers(table.crawl) if offer.label == "Any wanderer"]
    table.do(stock.line, monster=2)
    assert table.view.encounter.number


@rule("brighter-worlds/check.save", "brighter-worlds/encounter.flee")
@cases(("ours", "theirs", "away"), [(5, 6, False), (6, 6, True), (2, 1, True)])
def test_flight_is_an_opposed_save_and_a_tie_goes_to_the_character(ours, theirs, away):
    table = Scripted("brighter-worlds")
    told = table.do("encounter 1 dragon level 10", "flee", reaction=12, escape=ours, oppose=theirs, damage=1)
    assert ([roll.details["dice"] for roll in told.rolls("oppose")], table.view.encounter is None) == (["d8"], away)


@rule("brighter-worlds/fight.round")
def test_an_opening_dexterity_save_says_what_is_at_stake():
    text = Scripted("brighter-worlds").do("encounter 1 rat in lair", "fight", reaction=12, save=1, damage=1).text
    assert "rolls to act first" in text
    assert "is too slow to act this round" in text
