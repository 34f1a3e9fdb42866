"""A party file as it enters play, and one entry of a sheet as it is set."""

import pytest
from support import BUILT_IN
from support.scripted import Scripted

cases = pytest.mark.parametrize


@cases("rules", BUILT_IN)
@cases(
    "party",
    [
        "Name,Gear\nEdda,200 gp 300 sp; 3 gems (50 gp each)",
        'character = [{ name = "Edda", coins = "200 gp 300 sp", gear = { "gem (50 gp)" = 3 } }]',
    ],
)
def test_money_in_a_file_has_its_worth(rules, party):
    table = Scripted(rules, party=party)
    assert (table.sheet("Edda")["coins"], table.sheet("Edda")["gear"], table.view.worth) == (500, {}, 380)


@cases(
    ("rules", "entry", "word"),
    [
        ("dan-rulez", 'weapon = "ladle"', "ladle"),
        ("classic", 'class = "torchbearer"', "torchbearer"),
        ("classic", "ac = 5", "armour class of 5"),
        ("brighter-worlds", 'armour = "plate"', "plate"),
    ],
)
def test_a_file_with_a_word_that_the_rules_lack_opens_and_the_referee_is_told(rules, entry, word):
    table = Scripted(rules, party=f'[[character]]\nname = "Edda"\n{entry}')
    assert (word in table.log().text, word in table.log("player").text) == (True, False)


def test_a_weapon_in_a_file_has_its_row():
    table = Scripted("dan-rulez", party="Name,Weapon\nEdda,Battle Axe")
    assert table.crawl._game.state.party.members[0].weapon == "axe"


@cases(
    ("words", "figures"),
    [
        ("AC: 2 [17]", {"ac": 17}),
        ("armour class 7 [12]", {"ac": 12}),
        ("hit points 5 of 8", {"hp": 5, "max_hp": 8}),
        ("hp to 4", {"hp": 4}),
        ("STR 16 (+2)", {"strength": 16}),
        ("class Cleric 4", {"level": 4, "slots": 3}),
    ],
)
def test_an_entry_is_set_as_a_spreadsheet_has_it(words, figures):
    table = Scripted("classic")
    table.do(f"set Ada {words}")
    assert {name: table.sheet("Ada")[name] for name in figures} == figures


def test_armour_is_set_by_its_kind():
    table = Scripted("classic", party="Name,HP\nAda,4")
    table.do("set Ada armour chain mail")
    assert table.view.speed == 60


@pytest.mark.parametrize(
    ("rules", "figure", "in_chain", "in_new", "suit"),
    [("classic", "ac", 14, 16, "plate mail"), ("cairn", "armour", 2, 1, "leather armour")],
)
def test_a_suit_that_is_carried_can_be_changed_into(rules, figure, in_chain, in_new, suit):
    table = Scripted(rules, party="none")
    table.do("create Wat, dex 10, armour=chain mail", f"give Wat {suit}")
    (wat,) = table.view.characters
    assert (wat.figures[figure], wat.wearable) == (in_chain, [suit])
    table.do(f"set Wat {figure} {in_chain + 1}", f"set Wat armour {suit}")
    (wat,) = table.view.characters
    assert (wat.figures[figure], wat.wearable, wat.notes) == (in_new + 1, ["chain mail"], [f"Wears: {suit}"])


def test_a_figure_with_no_number_is_not_taken_for_gear():
    assert "not clear" in Scripted("classic").refused("create Wat, dex 10, fighter, hp lots")
