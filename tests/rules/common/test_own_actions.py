"""The actions that a ruleset's file adds."""

from fractions import Fraction

import pytest
from support import rule
from support.effects import notices
from support.offered import offers
from support.scripted import Scripted, two_rooms

from tenfoot import BadFile, Crawl, odds

FORAGE = """
[actions.forage]
help = "Look for something to eat"
check = "2-in-6"
effects = [{ do = "give", gear = "2 provisions" }]
failure = [{ do = "say", text = "Only stones." }]
"""
PARTY = '[[character]]\nname = "Ada"\nhp = 3\ngear = { spike = 3 }\n[[character]]\nname = "Bran"\nhp = 1\n'


def crawl(more="", house=FORAGE, **options):
    return Scripted("classic", house=f"{house}{more}\n[light]\ntracked = false", **({"party": PARTY} | options))


@rule("every/action")
@pytest.mark.parametrize(
    "line", ["forage", "FORAGE", "act forage", "act for", "Ada: forage", "Bran: wait; Ada: forage"]
)
def test_an_action_takes_its_turn_makes_its_roll_and_has_its_effects(line):
    table = crawl()
    told = table.do(line, check=2)
    assert "Ada tries to forage." in told.text
    assert (table.view.turn, table.sheet("Ada")["gear"]["provision"]) == (1, 2)
    assert [roll.details["rule"] for roll in told.rolls("check")] == ["action.forage"]


@rule("every/action")
def test_a_failed_roll_has_the_other_effects():
    table = crawl()
    assert "Only stones." in table.do("forage", check=3).text
    assert "provision" not in table.sheet("Ada")["gear"]


@rule("every/action")
def test_it_has_a_button_odds_help_and_completion():
    table = crawl("costs = { hp = 1 }\nuses = { spike = 2 }")
    (offer,) = [one for one in offers(table.crawl) if one.group == "action"]
    assert (offer.label, offer.cost, offer.roll, offer.actor) == ("Forage", "1 turn, 1 hp, 2 spikes", "2-in-6", "Ada")
    assert odds("forage", crawl=table.crawl).outcomes["success"] == Fraction(1, 3)
    assert table.do("help forage").text.startswith("forage\n  Look for something to eat.")
    assert "These rules add:     forage" in table.do("help").text
    assert "forage" in table.crawl.complete("fora")
    assert "2-in-6" in table.do("rule action.forage").text


@rule("every/action")
def test_its_cost_is_paid_and_one_that_cannot_be_is_refused():
    table = crawl("costs = { hp = 1 }\nuses = { spike = 2 }")
    assert "Bran cannot spare 1 hp" in table.refused("Bran: forage")
    table.do("forage", check=6)
    assert (table.sheet("Ada")["hp"], table.sheet("Ada")["gear"]["spike"]) == (2, 1)
    assert "2 spikes, which the party lacks" in table.refused("forage")
    assert "1 net, which the party lacks" in crawl('tool = "net"').refused("forage")


@rule("every/action")
def test_a_long_action_keeps_its_turns_through_an_encounter():
    table = crawl("turns = 3")
    told = table.do("forage", encounter=1)
    assert (table.view.turn, told.rolls("check")) == (2, [])
    assert "Forage is done while exploring" in table.refused("forage")
    table.do("cancel encounter")
    assert table.do("forage").rolls("check")
    assert table.view.turn == 3


@rule("every/action")
def test_tries_are_counted_for_each_character_in_each_room():
    table = crawl('tries = "once"', dungeon=two_rooms(door='kind = "archway"'))
    table.do("forage", "forage")
    assert "has tried that here" in table.refused("forage")
    assert table.do("go north", "forage").rolls("check")


@rule("every/action")
def test_guards_and_places_decide_whether_it_is_on_offer():
    table = crawl(house='[actions.pray]\nwhere = "anywhere"\nwhen = "hurt"\neffects = [{ do = "heal", amount = 1 }]')
    assert "only if someone is hurt" in table.refused("pray")
    assert "Pray" not in [offer.label for offer in offers(table.crawl)]
    table.do("harm Ada 2", "encounter 1 rat")
    assert "Pray" in [offer.label for offer in offers(table.crawl)]
    table.do("Ada: pray")
    assert (table.sheet("Ada")["hp"], table.view.turn) == (2, 0)


@rule("every/action")
def test_with_the_sheets_on_paper_the_table_is_asked_and_told():
    table = crawl(
        "costs = { hp = 1 }\n", FORAGE.replace('"2-in-6"', '{ mechanic = "ability", figure = "wisdom" }'), party="none"
    )
    assert notices(table.do("forage"), "effect_on_paper")
    assert "Wisdom" in table.view.asking.text
    assert "gains 2 provisions. Mark it" in table.do("yes").text


def test_a_line_that_names_an_action_is_played_again_from_the_file(tmp_path):
    (tmp_path / "house.toml").write_text(f'extends = "classic"\n{FORAGE}', encoding="utf-8")
    with Crawl.new(tmp_path / "house.toml", path=tmp_path / "a.tenfoot") as first:
        first.do("dice players")
        first.do("forage")
    with Crawl.open(tmp_path / "a.tenfoot") as again:
        assert any("gains 2 provisions" in entry.text for entry in again.do("1"))
        assert any("Only stones" in entry.text for entry in again.do("override check=6"))


def test_a_verb_comes_before_an_action_that_begins_like_it():
    table = crawl(house='[actions."search for water"]\neffects = [{ do = "say", text = "A spring." }]')
    assert "A spring." in table.do("act search for water").text
    assert table.do("help search for water").text.startswith("act search for water")


def test_an_unknown_word_is_still_an_unknown_command():
    assert 'There is no command "frolic"' in crawl().refused("frolic")
    assert "add no actions" in Scripted().refused("act forage")


def test_a_file_can_take_out_an_action_that_it_inherits():
    assert "add no actions" in Scripted("dungeon-stack", house="[actions]\nbarricade = {}").refused("act barricade")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("costs = { stamina = 1 }", "this needs Stamina"),
        ('failure = [{ do = "noise" }]', "with no roll it cannot fail"),
        ('effects = [{ do = "shut" }]', 'Make this "door"'),
        ('effects = [{ do = "roll", table = "finds" }]', 'there is no table "finds"'),
        ('effects = [{ do = "count", counter = "luck" }]', 'there is no counter "luck"'),
        ('effects = [{ do = "draw", deck = "tarot" }]', 'there is no deck "tarot"'),
        ('effects = [{ do = "reset", name = "x" }]', "no counter, deck or table with a memory"),
        ('effects = [{ do = "spend", figure = "mana" }]', 'have no "mana"'),
        ('effects = [{ do = "darken", light = "candle" }]', "there is no such light"),
        ('effects = [{ do = "burn" }]', "Set light.uses"),
        ('when = "sleepy"', '"resting"'),
        ('counter = "faith"', 'there is no counter "faith"'),
    ],
)
def test_a_mistake_is_named_with_its_line(keys, message):
    with pytest.raises(BadFile, match=r"house.toml, line [23]: actions.pray") as error:
        crawl(house=f"[actions.pray]\n{keys}")
    assert message in str(error.value)


def acting(effect):
    return crawl(house=f"[actions.forage]\neffects = [{{ {effect} }}]")


@rule("every/action")
@pytest.mark.parametrize(
    ("words", "gained"),
    [
        ("1d3 rations", {"provision": 2}),
        ("rations (d3)", {"provision": 2}),
        ("1-3 torches", {"torch": 2}),
        ("arrows x1d6", {"arrow": 2}),
        ("a rope and 1d3 torches", {"rope": 1, "torch": 2}),
        ("dagger (d4)", {"dagger (d4)": 1}),
        ("d8 sword", {"d8 sword": 1}),
    ],
)
def test_dice_that_say_how_much_gear_is_given_are_rolled(words, gained):
    table = acting(f'do = "give", gear = "{words}"')
    table.do("Ada: forage", **({"amount": 2} if 2 in gained.values() else {}))
    assert table.sheet("Ada")["gear"] == {"spike": 3} | gained


@rule("every/action")
def test_coins_are_rolled_too_and_a_roll_of_none_gives_none():
    assert "7 gp" in acting('do = "give", gear = "2d6 gp"').do("Ada: forage", amount=7).text
    table = acting('do = "give", gear = "1d3-1 torches"')
    table.do("Ada: forage", amount=0)
    assert table.sheet("Ada")["gear"] == {"spike": 3}


@rule("every/action")
@pytest.mark.parametrize(("words", "rolled", "left"), [("1d6 spikes", 2, 1), ("1d6 spikes", 6, 0), ("spikes", 0, 0)])
def test_a_loss_with_a_number_takes_no_more_than_that(words, rolled, left):
    table = acting(f'do = "lose", gear = "{words}"')
    table.do("Ada: forage", **({"amount": rolled} if rolled else {}))
    assert table.sheet("Ada")["gear"].get("spike", 0) == left


@rule("every/action")
def test_a_sum_that_is_lost_is_rolled_and_told():
    assert "Ada loses 7 gp." in acting('do = "lose", gear = "2d6 gp"').do("Ada: forage", amount=7).text


@rule("every/action")
def test_dice_before_a_summoned_monster_are_its_number():
    table = acting('do = "summon", monster = "1d2+4 goblins"')
    table.do("Ada: forage")
    assert (table.view.encounter.monster, table.view.encounter.number >= 5) == ("goblin", True)


def test_dice_with_no_sides_are_not_taken_for_the_name_of_some_gear():
    with pytest.raises(BadFile, match='"1d" is not dice'):
        acting('do = "give", gear = "1d rations"')


def test_the_log_names_a_changed_setting_without_its_example():
    told = crawl().do('set actions.forage.effects.1.gear "1d3 rations"').text
    assert "for forage, entry 1, what is gained changed from 2 provisions to 1d3 rations." in told
