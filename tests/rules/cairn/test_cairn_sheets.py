"""The sheet, saves, slots, attacks that always hit, and the order of harm."""

from fractions import Fraction

import pytest
from support import rule
from support.scripted import Scripted, two_rooms

from tenfoot import odds

PARTY = """
[[character]]
name = "Ada"
HP = 4
Armor = 1
STR = 10
DEX = 13
WIL = 7
damage = "d8"
gear = { torch = 3 }

[[character]]
name = "Bo"
hp = 6
strength = 12
dexterity = 9
will = 16
"""
ONLY_ADA = PARTY.partition('[[character]]\nname = "Bo"')[0]
PIT = two_rooms(here='trap = [{ name = "spear", effect = { damage = "1d12" } }]')


def crawl(party=PARTY, **options):
    return Scripted("cairn", party=party, **options)


def figures(table, *names, of="Ada"):
    return tuple(table.sheet(of)[name] for name in names)


def facing(monster, party=ONLY_ADA, **options):
    table = crawl(party, **options)
    table.do(f"encounter 1 {monster}", surprise=6, reaction=7)
    return table


def struck(damage, **rolls):
    """Ada after one round, in which a bandit strikes first and she deals 1."""
    table = facing("bandit")
    return table, table.do("fight", initiative=[1, 6], damage=[damage, 1], **rolls)


@rule("cairn/create.stats")
def test_the_sheet_has_hp_armor_str_dex_and_wil():
    table = crawl()
    table.do("create Edda", create=[5, 9, 14, 11])
    sheet = table.sheet("Edda")
    shown = {label: sheet[name] for name, label in sheet["figure_labels"].items() if name in sheet}
    assert shown == {"HP": 5, "Armor": 0, "STR": 9, "DEX": 14, "WIL": 11}


@rule("cairn/check.save")
@pytest.mark.parametrize(("attribute", "score"), [("STR", 10), ("DEX", 13), ("WIL", 7)])
def test_a_save_is_a_d20_at_or_under(attribute, score):
    table = crawl()
    for total, passed in ((score, True), (score + 1, False)):
        (roll,) = table.do(f"test Ada {attribute}", save=total).rolls("save")
        assert (roll.details["dice"], roll.details["passed"]) == ("d20", passed)


@rule("cairn/trigger.panic")
def test_the_save_against_panic_is_of_wil():
    table = crawl()
    table.do("douse", check=8, save=8)
    assert [one.conditions for one in table.view.characters] == [["panicked"], []]


@rule("cairn/load.slots", "cairn/load.fatigue", "cairn/load.full")
def test_there_are_10_slots_a_fatigue_fills_one_and_with_all_full_hp_is_0():
    table = crawl()
    table.do("give Ada 6 candles")  # One of her three torches is burning.
    assert (table.sheet("Ada")["slots_filled"], table.sheet("Ada")["slots_in_all"]) == (8, 10)
    table.do("set Ada fatigue 1")
    assert (table.sheet("Ada")["slots_filled"], *figures(table, "hp")) == (9, 4)
    told = table.do("set Ada fatigue 2")
    assert (table.sheet("Ada")["slots_filled"], *figures(table, "hp")) == (10, 0)
    assert "Ada has filled all 10 slots, so HP counts as 0." in told.text
    table.do("Ada: drop candle")
    assert figures(table, "hp") == (4,)


@rule("cairn/load.full", "cairn/harm.down")
def test_with_all_slots_full_harm_comes_straight_off_str():
    table = crawl()
    table.do("give Ada 8 candles", "harm Ada 3", save=1)
    assert figures(table, "hp", "strength") == (0, 7)
    table.do("harm Ada 1", "Ada: drop candle", "set Ada will 8", save=20)
    assert table.sheet("Ada")["status"] == "down"


@rule("cairn/fight.round")
def test_attacks_always_hit():
    _, told = struck(2)
    assert told.rolls("attack") == []
    assert [(entry.details["who"], entry.details["amount"]) for entry in told.of("harmed")] == [
        ("Ada", 1),
        ("the bandit", 1),
    ]


@rule("cairn/harm.order")
@pytest.mark.parametrize(("damage", "hp"), [(1, 4), (3, 2), (5, 0)])
def test_damage_less_armor_comes_off_hp(damage, hp):
    table, told = struck(damage)
    assert figures(table, "hp", "strength") == (hp, 10)
    assert told.rolls("save") == []


@rule("cairn/harm.order", "cairn/harm.save")
@pytest.mark.parametrize(("save", "status"), [(9, "well"), (10, "down")])
def test_the_rest_comes_off_str_which_then_calls_a_save_to_stay_up(save, status):
    table, _ = struck(6, save=save)
    assert (*figures(table, "hp", "strength"), table.sheet("Ada")["status"]) == (0, 9, status)


@rule("cairn/harm.order", "cairn/harm.save", "cairn/monster.converted")
def test_a_monster_is_harmed_in_the_same_order():
    table = facing("acolyte")  # Armour class 16 is 2 points.
    table.do("fight", initiative=[6, 1], damage=[8, 1], save=7)
    (foe,) = table.view.encounter.foes.values()
    assert (foe["armour"], foe["hp"], foe["strength"]) == (2, 0, 7)
    assert "The acolyte falls." in table.do("fight", initiative=[6, 1], damage=3, save=7).text


@rule("cairn/monster.converted")
@pytest.mark.parametrize(
    ("block", "expected"),
    [
        ("7 HP, 1 Armor, 14 STR, 8 DEX, 5 WIL, club (d8)", (7, 1, 14)),
        ("AC 2 [17], HD 3 (20hp), Att 1 x club (1d8), ML 9", (6, 3, 13)),
        ("Skill 5, Stamina 6, Initiative 2, Armour 2", (3, 2, 10)),
    ],
)
def test_its_own_stat_blocks_stand_and_others_are_converted(block, expected):
    table = crawl(dungeon=two_rooms(beyond=f'occupants = [{{ monster = "lurk", stats = "{block}" }}]'))
    table.do("north", "harm lurk 0", surprise=6, reaction=7)
    (foe,) = table.view.encounter.foes.values()
    assert (foe["hp"], foe["armour"], foe["strength"]) == expected


@rule("cairn/fight.attacks")
def test_of_several_attacks_only_the_highest_lands():
    table = facing("lurk", house='[monsters.lurk]\nlevel = 1\nattacks = [{ times = 3, damage = "d4" }]')
    table.do("fight", initiative=[1, 6], damage=[2, 4, 3, 1])
    assert figures(table, "hp") == (1,)


@rule("cairn/harm.zero")
def test_at_0_str_a_character_is_dead():
    table = crawl()
    assert table.do("harm Ada 14").rolls("save") == []
    assert table.sheet("Ada")["status"] == "dead"
    table.do("set Ada alive")
    assert (table.sheet("Ada")["status"], *figures(table, "strength")) == ("well", 1)


@rule("cairn/harm.down")
def test_someone_who_is_down_dies_untended_and_if_tended_gets_up_after_a_rest():
    table = crawl()
    table.do("harm Ada 5", "rest", "wait", "wait", "wait", "wait", save=20)
    assert table.sheet("Ada")["status"] == "down"
    table.do("wait")
    assert table.sheet("Ada")["status"] == "dead"
    table.do("undo", "tend Ada", "rest")
    assert (table.sheet("Ada")["status"], *figures(table, "hp", "strength")) == ("well", 4, 9)


@rule("cairn/harm.down")
def test_going_down_leaves_alone_a_timer_of_the_same_name():
    table = crawl()
    table.do("timer Ada dying 9", "harm Ada 5", save=20)
    assert sorted(timer.turns for timer in table.view.timers) == [6, 9]


@rule("cairn/harm.traps")
def test_the_damage_of_a_trap_goes_to_an_attribute():
    table = crawl(dungeon=PIT)
    told = table.do("north", trigger=1, damage=3)
    assert figures(table, "hp", "strength") == (4, 7)
    assert told.rolls("save") == []


@rule("cairn/harm.traps")
def test_the_odds_of_a_trap_go_by_that_attribute():
    table = crawl(dungeon=PIT)
    table.do("set Ada str 2")
    assert odds("north", crawl=table.crawl).outcomes["death"] == Fraction(2, 6) * Fraction(11, 12)


@rule("cairn/party.recover", "cairn/rest.recover")
def test_a_turn_of_rest_restores_all_hp_and_clears_no_fatigue():
    table = crawl()
    table.do("harm Ada 6", "harm Bo 5", "set Ada fatigue 1", "rest", save=1)
    assert table.view.turn == 1
    assert figures(table, "hp", "strength", "fatigue") == (4, 8, 1)
    assert figures(table, "hp", of="Bo") == (6,)


@rule("cairn/party.recover", "cairn/rest.recover")
def test_a_rest_in_the_dark_restores_nothing():
    table = crawl()
    table.do("harm Ada 3", "douse", "rest")
    assert figures(table, "hp") == (1,)


@rule("cairn/party.recover")
def test_a_day_of_safety_restores_some_of_an_attribute():
    table = crawl()
    table.do("harm Ada 10", "leave", "town 2 days", save=1, heal=2)
    assert figures(table, "hp", "strength") == (4, 8)
