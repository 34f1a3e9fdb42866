"""Turning undead and hirelings' loyalty, under the three games that have them."""

import pytest
from support import rule
from support.effects import groups
from support.scripted import Scripted, two_rooms

cases = pytest.mark.parametrize
GAMES = ("classic", "old-school", "minimal")
COLUMNS = ("level = 1", "level = 2", "level = 2\nspecial = true", *(f"level = {n}" for n in (3, 4, 5, 6, 7, 9, 10)))
UNDEAD = "".join(f"\n[monsters.dead{at}x]\nundead = true\n{keys}" for at, keys in enumerate(COLUMNS))
TABLE = {
    1: (7, 9, 11, "-", "-", "-", "-", "-", "-", "-"),
    2: ("T", 7, 9, 11, "-", "-", "-", "-", "-", "-"),
    4: ("D", "T", "T", 7, 9, 11, "-", "-", "-", "-"),
    6: ("D", "D", "D", "T", "T", 7, 9, 11, 11, "-"),
    11: ("D", "D", "D", "D", "D", "D", "D", "D", "D", "-"),
}
turning = rule(*(f"{game}/undead.turn" for game in GAMES))
loyalty = rule(*(f"{game}/hireling.loyalty" for game in GAMES))


def crypt(level=1, rules="classic", **options):
    table = Scripted(rules, dungeon=two_rooms() + UNDEAD, **options)
    if not options:
        table.do(f"set Cora level {level}")
    return table


def outcome(table, total):
    told = table.do("turn undead", turning=total, amount=2)
    table.do("undo")
    return "D" if told.of("died") else "T" if told.of("foe_fled") else "-", bool(told.rolls("turning"))


@turning
@cases("level", TABLE)
def test_the_table(level):
    table = crypt(level)
    for at, need in enumerate(TABLE[level]):
        table.do(f"encounter 1 dead{at}x")
        if isinstance(need, int):
            assert (outcome(table, need), outcome(table, need - 1)) == (("T", True), ("-", True))
        else:
            assert outcome(table, 12) == (need, need == "-")
        table.do("cancel encounter")


@turning
@cases("rules", GAMES)
@cases(("hit_dice", "left"), [(2, [(2, "dead1x"), (1, "dead0x")]), (6, [(1, "dead1x")]), (7, [])])
def test_a_success_affects_2d6_hit_dice_weakest_first(rules, hit_dice, left):
    table = crypt(rules=rules)
    table.do("encounter 2 dead1x and 3 dead0x and 1 orc", "turn undead", turning=9, amount=hit_dice)
    assert groups(table) == [*left, (1, "orc")]


@turning
def test_it_takes_the_clerics_round_and_a_failure_is_final():
    table = crypt()
    table.do("encounter 9 dead0x", "turn undead", surprise=6, turning=7, amount=2)
    assert "next round" in table.refused("turn undead")
    attackers = [roll.details["who"] for roll in table.do("fight", attack=1, morale=2).rolls("attack")]
    assert ("Ada" in attackers, "Cora" in attackers) == (True, False)
    table.do("turn undead", turning=6)
    assert "Cora" not in [roll.details["who"] for roll in table.do("fight", attack=1, morale=2).rolls("attack")]
    assert "cannot try again" in table.refused("turn undead")
    assert "Only a cleric" in table.refused("Ada: turn undead")


def test_a_cleric_on_paper_gives_their_level_and_the_referee_says_what_is_undead():
    table = crypt(party="none")
    table.do("encounter 2 husks level 3")
    assert "level is needed" in table.refused("turn undead")
    table.do("turn undead level 4")
    assert table.view.asking.text == "Is the husk undead?"
    assert len(table.do("yes", turning=7, amount=6).of("foe_fled")) == 2


def test_players_cannot_tell_the_living_from_undead_that_were_not_turned():
    told = []
    for monster in ("dead9x", "orc"):
        table = crypt()
        table.do(f"encounter 1 {monster}")
        told.append([entry.as_dict() for entry in table.do("turn undead", role="player", turning=12)])
    assert told[0] == told[1]


@cases("rules", ["dan-rulez", "brighter-worlds"])
def test_other_games_have_neither(rules):
    table = Scripted(rules)
    table.do("encounter 1 skeleton")
    assert "no turning" in table.refused("turn undead")
    assert "no roll for loyalty" in table.refused("loyalty")


def with_pip(rules="classic", line="Dov: add hireling Pip hp=4"):
    table = Scripted(rules)
    table.do(line)
    return table


def has_pip(table):
    return "Pip" in [one.name for one in table.view.characters]


@loyalty
@cases("rules", GAMES)
def test_loyalty_follows_the_employers_charisma(rules):
    table = with_pip(rules)
    for charisma, loyal in {3: 4, 4: 5, 5: 5, 6: 6, 8: 6, 9: 7, 12: 7, 13: 8, 15: 8, 16: 9, 17: 9, 18: 10}.items():
        assert "Pip stands firm" in table.do(f"set Dov charisma {charisma}", "loyalty", loyalty=loyal).text
        assert "Pip flees" in table.do("loyalty Pip", loyalty=loyal + 1).text
        assert not has_pip(table)
        table.do("undo")


@cases(("line", "loyal"), [("add hireling Pip hp=4", 8), ("add hireling Pip hp=4 loyalty=11", 11)])
def test_with_no_employer_it_is_the_best_charisma_and_a_sheet_may_give_its_own(line, loyal):
    assert with_pip(line=line).do("loyalty", loyalty=2).rolls("loyalty")[0].details["at_most"] == loyal


@loyalty
def test_a_death_in_a_fight_is_great_peril_once():
    table = with_pip()
    table.do("encounter 1 ogre", "set Bran hp 1", "set Ada hp 1", surprise=6)
    round_of = {"initiative": [1, 6], "attack": [20, 1, 1, 1, 1], "damage": 5}
    assert len(table.do("fight", loyalty=7, **round_of).rolls("loyalty")) == 1
    assert not table.do("fight", **round_of).rolls("loyalty")
    table.do("undo 2", "fight", loyalty=8, **round_of)
    assert not has_pip(table)


@loyalty
def test_after_an_expedition_the_roll_is_on_offer_once():
    table = with_pip()
    assert not table.do("wait", "leave").rolls("loyalty")
    assert "Pip stays on" in table.do("loyalty", loyalty=7).text
    assert "no hireling" in table.refused("loyalty")
    assert "Pip leaves" in table.do("return", "wait", "leave", "loyalty", loyalty=8).text
    assert not has_pip(table)


@loyalty
def test_with_no_referee_the_roll_is_made():
    table = Scripted("classic", dungeon="sample")
    assert "Pip leaves" in table.do("add hireling Pip hp=4", "solo on", "wait", "leave", loyalty=12).text
