"""Several attacks, powers, and figures that were printed for another game."""

import pytest
from support import BUILT_IN, rule
from support.effects import groups, monster, power
from support.scripted import Scripted, two_rooms

cases = pytest.mark.parametrize
CLAWS = 'attacks = [{ name = "claw", times = 2, damage = "1d3" }, { name = "bite", damage = "1d8", bonus = 5 }]'
POISON = '{ do = "harm", kind = "poison", deadly = true, defence = "avoids" }'
FOES_FIRST = {"initiative": [1, 6], "morale": 2}


def facing(*powers, keys="", rules="classic", number=1, **options):
    tough = "figures = { hp = 50, grit = 50, stamina = 50 }\n"
    table = Scripted(rules, dungeon=two_rooms() + monster("imp", *powers, keys=tough + keys), **options)
    table.do(f"encounter {number} imp", surprise=6)
    return table


def harm_to(told, name):
    return [entry.details["amount"] for entry in told.of("harmed") if entry.details["who"] == name]


@rule("classic/fight.round")
def test_each_attack_is_rolled_with_its_own_bonus_and_damage():
    table = facing(keys=CLAWS)
    ac = table.sheet("Bran")["ac"]
    told = table.do("fight", attack=[ac, ac - 1, ac - 5, 1, 1, 1, 1], damage=[3, 8], **FOES_FIRST)
    assert harm_to(told, "Bran") == [3, 8]
    assert "2 × claw 1d3, bite +5 1d8" in table.view.encounter.groups[0].block.summary


@rule("brighter-worlds/fight.round")
def test_where_every_attack_lands_only_the_best_of_several_does():
    table = facing(keys=CLAWS, rules="brighter-worlds")
    first = table.view.characters[0]
    table.do(f"set {first.name} grit 9", f"set {first.name} armour 0")
    blows = [1] * len(table.view.characters)
    assert harm_to(table.do("fight", damage=[*blows, 1, 3, 2]), first.name) == [3]


@rule("dan-rulez/fight.stack")
def test_in_the_stack_each_attack_is_a_token():
    assert facing(keys=CLAWS, rules="dan-rulez").view.encounter.groups[0].figures["initiative"] == 3


@rule("classic/traps.harm")
@cases(("attacks", "save", "status"), [([20, 20, 1], 1, "well"), ([1, 1, 20], 20, "well"), ([1, 1, 20], 1, "dead")])
def test_poison_follows_only_the_attack_that_has_it(attacks, save, status):
    table = facing(power(POISON, more='attack = "bite",'), keys=CLAWS)
    table.do("fight", attack=[*attacks, 1, 1, 1, 1], damage=1, save=save, **FOES_FIRST)
    assert table.sheet("Bran")["status"] == status


@rule("classic/check.save")
@cases(("save", "status"), [(13, "paralysed"), (14, "well")])
def test_a_touch_paralyses_unless_the_fighter_makes_their_save_of_14(save, status):
    table = facing(power('{ do = "paralyse", turns = "2d4" }'), keys='attacks = [{ name = "touch", damage = "0" }]')
    told = table.do("fight", attack=[20, 1, 1, 1, 1], save=save, amount=5, **FOES_FIRST)
    assert (table.sheet("Bran")["status"], harm_to(told, "Bran")) == (status, [])
    assert [(timer.name, timer.turns) for timer in table.view.timers] == [("Bran paralysed", 5)] * (save < 14)


@cases("line", ["cure Bran", "cancel Bran paralysed", "undo"])
def test_the_referee_can_end_a_paralysis(line):
    table = facing(power('{ do = "paralyse", save = false, turns = "9" }'))
    table.do("fight", attack=[20, 1, 1, 1], damage=1, **FOES_FIRST)
    assert table.sheet("Bran")["status"] == "paralysed"
    table.do(line)
    assert (table.sheet("Bran")["status"], table.view.timers) == ("well", [])


def test_a_class_may_be_spared():
    table = facing(power('{ do = "paralyse", save = false, spares = "fighter" }'))
    table.do("fight", attack=20, damage=3, **FOES_FIRST)
    assert table.sheet("Bran")["status"] == "well"


@rule("classic/encounter.surprise")
@cases(("roll", "surprised"), [(4, True), (5, False)])
def test_a_monsters_own_chance_of_surprise_takes_the_place_of_the_rules(roll, surprised):
    table = facing(power('{ do = "surprise" }', "encounter", "chance = 4,"))
    told = table.do("cancel encounter", "encounter 1 imp", surprise=[roll, 6], trigger=[])
    assert table.view.encounter.party_surprised is surprised
    assert "trick" not in told.text


@cases("rules", BUILT_IN)
def test_ordinary_weapons_do_nothing_to_what_is_immune(rules):
    table = facing(keys='immune = ["ordinary weapons"]', rules=rules)
    told = table.do("fight", "fight", attack=12)
    assert "does no harm" in told.text
    assert harm_to(told, "the imp") == []


@cases(
    ("weapon", "immune", "hurts"),
    [("silver dagger", "ordinary", True), ("silver dagger", "silver", False), ("axe +1", "silver", True)],
)
def test_silver_and_magic_get_past_it(weapon, immune, hurts):
    table = facing(keys=f'immune = ["ordinary weapons", "{immune} weapons"]')
    table.do(f"set Bran weapon {weapon}")
    assert bool(harm_to(table.do("fight", attack=20, damage=3, **FOES_FIRST), "the imp")) is hurts


@cases("rules", BUILT_IN)
def test_one_that_flees_when_hurt_goes_alone(rules):
    table = facing(power('{ do = "flee" }', "hurt"), rules=rules, number=2)
    table.do("harm imp 2 1")
    assert table.view.encounter.groups[0].foes == ["imp 1"]
    assert table.do("harm imp 1 1").of("encounter_ended")[0].details["outcome"] == "routed"


@cases("rules", BUILT_IN)
def test_a_call_for_help_brings_it_once(rules):
    table = facing(power('{ do = "summon", monster = "mole" }', "round", "once = true,"), rules=rules)
    told = table.do("fight", "fight", attack=4, damage=1, morale=4)
    assert len(told.of("group_joined")) == 1


def test_any_other_power_is_only_its_words_and_for_the_referee():
    table = facing('{ name = "Gaze", text = "Save or be stone." }')
    assert table.view.encounter.groups[0].block.notes == ["Gaze: Save or be stone."]
    assert "aze" not in table.do("fight", attack=20, damage=3).text + repr(table.players_view)


BLOCKS = {
    "classic": ("AC 4 [15], HD 3, hp 14, Att 1 × bite (1d8), ML 9", {"ac": 15, "hp": 14, "morale": 9}),
    "dan-rulez": ("Skill 11, Stamina 23, Initiative 4, Armour 2", {"skill": 11, "stamina": 23, "initiative": 4}),
    "brighter-worlds": ("9 Grit, 2 Armor, STR d10, DEX d6, WIL d8, Beak d10", {"grit": 9, "strength": 10, "will": 8}),
}


@rule(*(f"{rules}/monster.level" for rules in BLOCKS))
@cases("rules", BLOCKS)
@cases("printed_for", BLOCKS)
def test_figures_are_used_as_printed_under_their_own_game_and_converted_under_another(rules, printed_for):
    block, figures = BLOCKS[printed_for]
    table = Scripted(rules)
    table.do(f"encounter 1 heron ({block})")
    heron = table.view.encounter.groups[0]
    assert heron.block.converted is (rules != printed_for)
    assert (figures.items() <= heron.figures.items()) is (rules == printed_for)
    assert (heron.guessed, heron.level >= 3, heron.block.printed) == (False, True, block)
    assert heron.figures.get("armour", 2) == 2
    assert heron.figures.get("ac", 15) == 15
    assert table.do("fight").of("round")


def test_scores_become_dice_and_their_hit_points_grit():
    table = Scripted("brighter-worlds")
    table.do("encounter 1 hog (5 HP, 1 Armor, 13 STR, 7 DEX, 5 WIL, tusks (d8))")
    assert groups(table) == [(1, "hog")]
    assert table.view.encounter.groups[0].figures == {"grit": 5, "armour": 1, "strength": 10, "dexterity": 6, "will": 4}
