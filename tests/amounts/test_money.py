"""Coins and treasure, wherever they are written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import BUILT_IN
from support.scripted import Scripted, two_rooms

from tenfoot import Refused
from tenfoot.model.amounts import amount_of, item_from, sure_item_from

cases = pytest.mark.parametrize


@cases(
    ("words", "coins", "metals"),
    [
        ("200 gp 300 sp", 500, {"gp": 200, "sp": 300}),
        ("200gp, 300SP and 5 coins", 505, {"gp": 200, "sp": 300}),
        ("1,200 sp", 1200, {"sp": 1200}),
        ("1,200sp", 1200, {"sp": 1200}),
        ("50 g.p.", 50, {"gp": 50}),
        ("fifty gold pieces", 50, {"gp": 50}),
        ("a platinum piece", 1, {"pp": 1}),
        ("20 silver", 20, {"sp": 20}),
        *((words, 5000, {}) for words in ("5000 silver pence", "5000p", "5000 pence", "5,000 pennies", "5000")),
    ],
)
def test_coins_are_read_with_their_metals(words, coins, metals):
    item = sure_item_from(words)
    assert (item.loose, item.coins, item.metals, item.value) == (True, coins, metals, 0)


@cases(
    ("words", "name", "value"),
    [
        *((words, "gem", 100) for words in ("gem (100 gp)", "a gem, worth 100 gp", "gem 100gp", "gem: 1,000 sp")),
        *((words, "gem", 100) for words in ("gem (worth 100)", "gem valued at 9 pp 10 gp")),
        *(
            (words, "3 gems", 150)
            for words in (
                "3 gems (50 gp each)", "three gems worth 50 gp each", "3 gems at 50 gp apiece", "three 50 gp gems",
                "3 x 50gp gems", "3 gems (150 gp)", "3 gems, each worth 50 gp", "3x gem (50 gp ea.)",
                "3 gems (100 gp, 30 gp, 20 gp)", "3 gems of 50 gp each",
            )
        ),
        ("a 500 gp ruby", "ruby", 500),
        ("500 gp worth of silk", "silk", 500),
        ("idol worth 500 to a collector", "idol", 500),
        ("2 gold rings", "2 gold rings", 0),
        ("potion of healing", "potion of healing", 0),
        ("wand (3)", "wand (3)", 0),
    ],
)  # fmt: skip
def test_a_thing_is_read_with_its_worth(words, name, value):
    item = sure_item_from(words)
    assert (item.name, item.value, item.coins) == (name, value, 0)


def test_a_container_holds_its_coins():
    item = sure_item_from("a sack of 200 gp")
    assert (item.name, item.coins, item.value, item.loose) == ("sack", 200, 0, False)


@cases(
    "words",
    ["1.200 sp", "1,20 sp", "1 200 sp", "2.5 gp", "2k gp", "2d6 x 100 gp", "1d6 gp", "10-60 gp", "gems (50 gp each)",
     "gem worth 1d6 x 10 gp", "gem worth 1.5 gp", "1d4 gems (50 gp each)", "3 gems worth 10, 20 and 50 gp",
     "gem (100 gp or 200 gp)", "gem worth 10-60 gp", "9999999999 gp", "-50 gp",
     "sack (600 coins)", "two hundred fifty gp"],
)  # fmt: skip
def test_money_that_is_not_sure_is_refused(words):
    table = Scripted(dungeon=two_rooms())
    for verb in ("take", "drop", "add treasure"):
        assert "Give whole numbers" in table.refused(f"{verb} {words}")


@cases("rules", BUILT_IN)
@cases(
    ("words", "worth"),
    [
        ("200 gp 300 sp", 230),
        ("gem (100 gp)", 100),
        ("3 gems (50 gp each)", 150),
        ("a 500 gp ruby", 500),
        ("1,200 sp", 120),
        ("200 gp, gem (100 gp), ring (50 gp) and a sword", 350),
    ],
)
def test_treasure_has_its_worth_when_taken_or_placed(rules, words, worth):
    taken, placed = Scripted(rules), Scripted(rules, dungeon=two_rooms())
    taken.do(f"take {words}")
    placed.do(f"add treasure {words}", "take all")
    assert (taken.view.worth, placed.view.worth) == (worth, worth)


def test_treasure_is_dropped_in_the_words_that_it_was_taken_in():
    table = Scripted()
    table.do("take 3 gems (50 gp each), a 500 gp ruby and 1,200 sp", "drop a 500 gp ruby", "drop 1,000 sp")
    assert (table.view.treasure, table.view.worth) == (["3 gems"], 170)
    table.do("take 50 gp", "drop 20 gp 100 sp")
    assert table.view.worth == 190
    table.do("drop 3 gems (50 gp each)", "drop all coins")
    assert table.view.worth == 0


@cases("words", ["5000 silver pence", "5000p", "5000 pence"])
def test_pence_are_money_that_fills_a_slot_a_thousand(words):
    table = Scripted("dan-rulez")
    before = table.sheet("Ada")["slots"]
    table.do(f"Ada: take {words}")
    ada = table.sheet("Ada")
    assert (ada["coins"], ada["slots"] - before, ada["carrying"]) == (5000, 5, [])


pieces = st.sampled_from(
    [*"(),.-x ", " ", "3", "1,200", "gp", " sp", "p", "gem", " worth ", " each", " and ", "a ", "two "]
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(pieces, max_size=8).map("".join))
def test_any_words_are_a_thing_and_only_the_sure_reader_refuses(words):
    item = item_from(words)
    assert item.coins >= sum(item.metals.values()) >= 0
    assert amount_of(words)[0] >= 0 or words.lstrip().startswith("-")
    try:
        sure = sure_item_from(words)
    except Refused:
        return
    assert sure == item
