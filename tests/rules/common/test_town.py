"""Between expeditions: purses, the shop, and what the days cost."""

import pytest
from support import BUILT_IN, rule
from support.scripted import Scripted

from tenfoot import Refused
from tenfoot.crawl import do_line
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import Viewer

cases = pytest.mark.parametrize
every = cases("rules", BUILT_IN)
priced_in_gold = cases("rules", ["classic", "old-school", "minimal"])


def in_town(rules="classic", haul="100 gp", *lines, **options):
    table = Scripted(rules, **options)
    table.do(*([f"take {haul}"] if haul else []), *lines, "leave")
    return table


def purses(table):
    return [one.purse for one in table.view.characters]


def held(table, gear):
    return sum(one.gear.get(gear, 0) for one in table.view.characters)


def notice(told, code):
    (entry,) = [entry for entry in told if entry.details.get("code") == code]
    return entry.details


def as_player_of(table, name, line):
    (one,) = [one for one in table.crawl._game.state.party.members if one.name == name]
    return do_line(table.crawl, read_line(line), Viewer(False, one.id))


@rule("every/town.purse")
@every
def test_a_haul_is_shared_handed_over_spent_and_taken_back_in(rules):
    table = in_town(rules, "400 coins")
    table.do("share")
    assert purses(table) == [100] * 4
    first, second, *_ = (one.name for one in table.view.characters)
    table.do(f"{first}: give {second} 30 coins", f"{second}: pay 5 for beer", f"{first}: fetch 20 coins", "return")
    assert purses(table) == [50, 125, 100, 100]
    assert (table.sheet(first)["coins"], table.view.worth) == (20, 395)


@rule("classic/town.purse")
def test_coins_keep_their_metal_in_a_share():
    table = in_town(haul="80 pp and 800 sp")
    table.do("share")
    assert (table.view.in_town.metals, purses(table)) == ({"sp": 800, "pp": 80}, [120] * 4)
    table.do("Ada: fetch 200 sp")
    assert table.view.carried.metals == {"sp": 200}


@rule("classic/town.purse")
def test_a_coin_that_will_not_go_round_is_changed():
    table = in_town(haul="2 pp")
    assert notice(table.do("share"), "shared")["shares"] == [[name, 250] for name in ("Bran", "Ada", "Cora", "Dov")]


@rule("classic/town.purse")
def test_the_cheap_coins_are_spent_first_and_change_is_given():
    table = in_town(haul="1 pp and 15 sp")
    table.do("buy rope")
    assert table.view.carried.metals == {"sp": 5, "pp": 1}
    table.do("buy oil")
    assert table.view.carried.metals == {"sp": 5, "gp": 3}


@rule("every/town.purse")
@every
def test_valuables_sell_for_their_worth_or_the_referees_price(rules):
    table = in_town(rules, "a ruby worth 200, a cup worth 30 and a pearl worth 10")
    assert "Only the referee" in table.refused("sell ruby for 900", role="player")
    table.do("sell ruby for 150")
    assert (table.view.in_town.coins, table.view.treasure) == (150, ["cup", "pearl"])
    table.do("sell")
    assert (table.view.in_town.coins, table.view.treasure) == (190, [])


@rule("classic/town.purse")
def test_a_magic_item_is_sold_only_by_name_and_can_be_taken_back_in():
    table = in_town(haul="a sword +1 worth 2000 and a ruby worth 200")
    table.do("share after selling")
    assert (table.view.in_town.things, purses(table)) == (["sword +1"], [50] * 4)
    table.do("Ada: fetch sword", "return")
    assert table.sheet("Ada")["carrying"] == ["sword +1"]


@rule("classic/town.purse")
def test_what_someone_joined_with_is_not_shared_out():
    table = in_town("classic", "500 gp", "add character Edda fighter hp=5 30 gp")
    table.do("share")
    assert purses(table) == [100, 100, 100, 100, 130]


@rule("classic/town.purse")
def test_money_that_is_taken_in_and_brought_out_is_still_its_owners():
    table = in_town(haul="400 gp")
    table.do("share", "Ada: fetch 60 gp", "return", "take 40 gp", "leave", "share")
    assert purses(table) == [110] * 4


@rule("classic/town.purse")
def test_own_money_that_is_handed_over_in_the_dungeon_changes_owner():
    table = in_town(haul="400 gp")
    table.do("share", "Ada: fetch 60 gp", "return", "Ada: give Bran 20 gp", "leave", "stow")
    assert purses(table) == [120, 80, 100, 100]


@rule("classic/town.purse")
def test_a_gift_in_town_comes_from_the_purse_and_not_from_the_haul_in_the_pack():
    table = in_town(haul="400 gp")
    table.do("share", "return", "Ada: take 40 gp", "leave", "Ada: give Bran 20 gp")
    assert (purses(table), table.view.carried.coins) == ([120, 80, 100, 100], 40)


@rule("classic/town.shop", "classic/town.prices")
@cases(
    ("words", "gear", "number", "gold"),
    [
        ("a week's rations", "provision", 7, 5),
        ("2 weeks of iron rations", "provision", 14, 10),
        ("food for 7 days", "provision", 7, 5),
        ("50' rope", "rope", 1, 1),
        ("50 feet of rope", "rope", 1, 1),
        ("a ten-foot pole", "pole", 1, 1),
        ("6 torches each", "torch", 24, 4),
        ("2 mules for 30 gp each", "mule", 2, 60),
        ("sword +1 80 gp", "sword +1", 1, 80),
    ],
)
def test_goods_are_bought_as_people_ask_for_them(words, gear, number, gold):
    table = in_town()
    before = held(table, gear)
    table.do(f"buy {words}")
    assert (held(table, gear) - before, 100 - table.view.worth) == (number, gold)


@rule("classic/town.shop")
def test_a_dealing_that_could_be_misread_is_refused_with_its_mend():
    table = in_town()
    mends = {
        "buy 100' rope": "Name its price",
        "buy a lantern for Ada": '"Ada: buy',
        "buy 6 torches and 2 oil": "torches; buy",
        "buy mule for 1.5 gp": "3 gp 5 sp",
        f"buy {'x' * 101} for 1": "up to 100 characters",
        "pay Ada 10 gp": "MONEY [for WHAT]",
        "hire 2 torchbearers": "one at a time",
        "hire Tom for 2 gp a day": "wage 2",
    }
    for line, mend in mends.items():
        assert mend in table.refused(line)


@rule("classic/town.days")
def test_hiring_a_thief_gives_a_class_and_not_a_name():
    table = in_town()
    table.do("hire a thief")
    assert (table.view.characters[-1].name, table.view.characters[-1].calling) == ("Edda", "thief")


@rule("classic/town.purse", "classic/hireling.loyalty")
def test_a_hireling_has_half_a_share():
    table = in_town("classic", "900 gp", "add hireling Wat hp=4")
    table.do("share")
    assert purses(table) == [200, 200, 200, 200, 100]


@rule("classic/town.purse")
def test_burying_the_dead_leaves_their_money_and_gear_to_the_party():
    table = in_town(haul="400 gp")
    table.do("share")
    spikes = held(table, "spike")
    assert "alive" in table.refused("bury Ada")
    table.do("set Ada dead", "bury Ada")
    assert (purses(table), table.view.worth, held(table, "spike")) == ([100] * 3, 400, spikes)


@rule("classic/town.prices", "old-school/town.prices", "minimal/town.prices")
@priced_in_gold
@cases(
    ("words", "gear", "number", "gold"),
    [
        ("6 torches", "torch", 6, 1), ("lantern", "lantern", 1, 10), ("a flask of oil", "oil", 1, 2),
        ("12 spikes", "spike", 12, 1), ("7 rations", "provision", 7, 5), ("rope", "rope", 1, 1), ("pole", "pole", 1, 1),
        ("crowbar", "crowbar", 1, 10), ("thieves' tools", "tools", 1, 25), ("18 torches", "torch", 18, 3),
    ],
)  # fmt: skip
def test_the_price_list(rules, words, gear, number, gold):
    table = in_town(rules)
    before = held(table, gear)
    table.do(f"buy {words}")
    assert (held(table, gear) - before, table.view.worth) == (number, 100 - gold)


@rule("every/town.shop")
@every
def test_anything_else_is_bought_at_the_referees_price(rules):
    table = in_town(rules, "100 coins")
    assert "Name its price" in table.refused("buy mule")
    assert "Only the referee" in table.refused("buy mule for 1", role="player")
    table.do("buy mule for 30")
    assert (held(table, "mule"), table.view.worth) == (1, 70)


@rule("classic/town.shop")
def test_nothing_is_bought_without_the_money_or_in_the_dungeon():
    table = in_town(haul="9 gp")
    assert table.refused("buy lantern") == "That takes 10 gp, and the party has 9 gp."
    table.do("return")
    assert "in the dungeon" in table.refused("buy rope")


@rule("classic/town.shop")
def test_one_price_can_be_changed_and_the_rest_stay():
    table = in_town(house='[town.prices]\nrope = "5 sp"\nmule = "30 gp"')
    table.do("buy 2 ropes", "buy mule", "buy lantern")
    assert table.view.worth == 59


def test_a_price_that_cannot_be_read_names_its_place_and_the_mend():
    with pytest.raises(Exception, match=r'town\.prices\.rope.*"dear" is not a price\. Write it like'):
        Scripted(house='[town.prices]\nrope = "dear"')


@rule("classic/town.shop")
@cases(("house", "left"), [("", 86), ("town.free_resupply = true", 100), ("town.accounts = false", 100)])
def test_resupplying_buys_what_a_kit_lacks(house, left):
    table = in_town(house=house)
    table.do("Dov: kit 1 crowbar", "Dov: kit 3 oil", "Bran: kit no torches", role="player")
    table.do("resupply")
    assert (table.sheet("Dov")["gear"]["oil"], held(table, "crowbar"), table.view.worth) == (3, 1, left)


@rule("classic/town.shop")
def test_a_party_with_no_money_resupplies_on_credit_and_pays_from_its_next_haul():
    table = in_town(haul="4 gp")
    table.do("Ada: kit 1 crowbar", "Bran: kit no torches")
    assert notice(table.do("resupply"), "resupplied")["on_credit"] == 600
    table.do("return", "take 46 gp", "leave", "share")
    assert (held(table, "crowbar"), purses(table)) == (1, [10] * 4)


@rule("classic/town.shop")
def test_gear_with_no_price_cannot_be_had_for_nothing_through_a_kit():
    table = in_town("classic", "100 gp", "give Ada 1 sword")
    assert "no" in table.refused("Ada: kit 2 swords", role="player")
    table.do("Ada: give Bran 1 sword", "resupply")
    assert held(table, "sword") == 1


@rule("classic/town.shop")
def test_one_characters_player_spends_only_that_characters_money():
    table = in_town(haul="436 gp")
    table.do("share 36 gp")
    for line in ("buy lantern", "pay 10 gp", "fetch 10 gp", "share", "sell", "Bran: buy rope", "Bran: kit 1 rope"):
        with pytest.raises(Refused):
            as_player_of(table, "Ada", line)
    as_player_of(table, "Ada", "buy 2 oil")
    assert (purses(table), table.view.worth) == ([9, 5, 9, 9], 432)


@rule("every/town.days")
@every
def test_a_day_in_town_costs_each_character_upkeep_and_each_hireling_a_wage(rules):
    table = in_town(rules, "100 coins", "add hireling Wat", house="town.eat_first = false")
    provisions = held(table, "provision")
    table.do("return after 3 days")
    assert (table.view.worth, held(table, "provision")) == (100 - 3 * 4 - 3, provisions)


@rule("classic/town.days")
def test_a_day_costs_a_provision_and_upkeep_once_those_are_gone():
    table = in_town()
    table.do("town 2 days")
    assert (held(table, "provision"), table.view.worth) == (12 - 2 * 4, 100)
    table.do("town 3 days")
    assert (held(table, "provision"), table.view.worth) == (0, 100 - 2 * 4)


@rule("classic/town.days")
def test_with_no_money_they_eat_provisions_and_then_the_shortfall_is_only_reported():
    table = in_town("classic", "", "add hireling Wat hp=4")
    assert held(table, "provision") == 12
    table.do("town 2 days")
    assert held(table, "provision") == 4
    told = table.do("return after 41 days")
    assert notice(told, "went_hungry")["hungry"] == [[name, 40] for name in ("Bran", "Ada", "Cora", "Dov")]
    assert notice(told, "wages_unpaid")["coppers"] == 4100
    assert (held(table, "provision"), table.view.asking, table.view.place is None) == (0, None, False)


@rule("dan-rulez/town.days")
def test_on_the_road_food_goes_before_money_and_short_stages_add_up():
    table = in_town("dan-rulez", "100 coins", house="encounters.travel_hours = 100\ntown.eat_first = false")
    provisions = held(table, "provision")
    table.do("travel 18")
    assert held(table, "provision") == provisions
    table.do("travel 6")
    assert (held(table, "provision"), table.view.worth) == (provisions - 4, 100)


@rule("classic/town.days")
def test_a_hirelings_own_wage_and_days_of_service():
    table = in_town(house="town.eat_first = false")
    table.do("town 5 days", "add hireling Wat hp=4 wage=3", "town 4 days")
    assert (table.sheet("Wat")["service_days"], table.view.worth) == (4, 100 - 9 * 4 - 4 * 3)


@rule("classic/town.days")
@cases("options", [{"party": "none"}, {"house": "town.accounts = false"}], ids=["sheets on paper", "accounts on paper"])
def test_a_table_that_keeps_it_on_paper_is_charged_nothing_and_told_nothing(options):
    table = in_town(**options)
    told = table.do("return after 41 days")
    assert table.view.worth == 100
    assert not {"days_paid", "went_hungry"} & {entry.details.get("code") for entry in told}


def test_a_hireling_can_be_rolled_up_in_town():
    table = in_town()
    table.do("Ada: hire Wat as thief")
    wat = table.sheet("Wat")
    assert (wat["hireling"], wat["calling"], wat["hp"] > 0) == (True, "thief", True)


@rule("classic/hireling.loyalty")
def test_a_hireling_who_leaves_before_the_haul_is_shared_takes_half_a_share():
    table = in_town("classic", "900 gp", "add hireling Wat hp=4", "wait")
    assert notice(table.do("loyalty", loyalty=12), "paid_off")["coppers"] == 100 * 100
    table.do("share")
    assert purses(table) == [200] * 4
