"""Coins weigh by number, and are worth what their metal is."""

import pytest
from support.scripted import Scripted, two_rooms


def carried(table):
    return sum(one.figures["coins"] for one in table.view.characters)


def test_coins_keep_their_metal_and_the_haul_gives_their_worth():
    table = Scripted()
    assert "The party takes 600 sp." in table.do("take 600 sp").text
    table.do("take 800 gold pieces")
    assert (carried(table), table.view.worth) == (1400, 860)
    assert "It brings out 600 sp and 800 gp, worth 860 gp in all." in table.do("leave").text
    assert "Left safe in town: 600 sp and 800 gp." in table.do("return after 1 day").text
    assert (carried(table), table.view.coins, table.view.worth) == (0, 1400, 860)


def test_the_cheapest_coins_are_dropped_first_and_can_be_taken_again():
    table = Scripted()
    table.do("take 100 cp, 50 pp and 20 coins")
    assert "The party drops 100 cp and 10 coins." in table.do("drop 110 coins").text
    assert "The party drops 5 pp." in table.do("drop 5 pp").text
    assert table.refused("drop 5 sp") == "They are carrying 45 pp and 10 coins."
    table.do("take all")
    assert (carried(table), table.view.worth) == (170, 271)


def test_a_list_is_taken_as_several_things_and_a_name_with_and_in_it_as_one():
    table = Scripted(dungeon=two_rooms())
    table.do("take 1,200 gp and a potion of healing", "take cup and ball worth 0, 5 sp, an idol worth 1,000 gp")
    assert (carried(table), table.view.treasure) == (1205, ["potion of healing", "cup and ball", "idol"])
    assert table.view.worth == 2200


def test_a_price_in_silver_is_kept_in_gold():
    table = Scripted()
    table.do("take ring worth 300 sp")
    assert table.view.worth == 30


def test_several_things_are_told_in_the_plural_and_valued_in_gold():
    table = Scripted()
    assert "takes 2 gems, worth 100 gp in all." in table.do("take 2 gems worth 50 each").text
    assert "takes the ring, worth 30 gp." in table.do("take ring worth 300 sp").text


def test_a_chest_tells_its_metals():
    table = Scripted(
        dungeon=two_rooms(here="item = [{ name = 'chest', coins = 4400, metals = { sp = 4000, pp = 400 } }]")
    )
    assert "The party gains 4,000 sp and 400 pp." in table.do("take chest").text


@pytest.mark.parametrize(("rules", "gold"), [("classic", 50), ("old-school", 50), ("brighter-worlds", 100)])
def test_platinum_is_worth_what_the_game_says(rules, gold):
    table = Scripted(rules)
    table.do("take 10 pp")
    assert (table.view.worth, table.view.carried.worth) == (gold, gold)


def test_platinum_has_one_worth_in_experience_shares_and_prices():
    table = Scripted("classic")
    (award,) = table.do("take 40 pp", "leave").of("experience")
    assert award.details["treasure"] == 200
    assert "for 20 gp" in table.do("buy 4 hats for 1 pp each").text
    assert "for 12 gp" in table.do("buy 2 caps for 1 pp 1 gp each").text
    table.do("share")
    assert [one.purse for one in table.view.characters] == [42] * 4
