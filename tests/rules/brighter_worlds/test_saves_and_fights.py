"""Brighter Worlds: meetings, saves, Grit, wounds and fights."""

import pytest
from support import rule
from support.scripted import Scripted

HALL = """
start = "1"
[[room]]
id = "1"
item = [{ name = "anvil", bulky = true }, { name = "harp", bulky = true }, { name = "rug", bulky = true }]
[[room]]
id = "2"
%s
[[passage]]
from = "1"
to = "2"
side = "east"
%s
"""


def sheet(name="Ada", strength=8, dexterity=6, will=4, more=""):
    dice = f'strength = "d{strength}"\ndexterity = "d{dexterity}"\nwill = "d{will}"'
    return f'[[character]]\nname = "{name}"\n{dice}\ndamage = "d12"\n{more}\n'


def crawl(party=None, **options):
    """By default Ada is alone, with d8 Strength and 2 Grit."""
    return Scripted("brighter-worlds", party=party or sheet(), **options)


def hall(second="", door="", **options):
    return crawl(dungeon=HALL % (second, door), **options)


def dice(told, purpose):
    return [roll.details["dice"] for roll in told.rolls(purpose)]


def state(t, *figures):
    return tuple(t.sheet("Ada")[figure] for figure in figures)


@rule("brighter-worlds/encounter.table")
@pytest.mark.parametrize(("roll", "met"), [(2, ("hermit", 1)), (11, ("bat", 5)), (12, None)])
def test_the_places_own_table_gives_an_individual_a_group_or_an_event(roll, met):
    tables = """[tables.cellar]
    dice = "2d6"
    rows = [
      { min = 2, max = 2, monster = "hermit" },
      { min = 3, max = 11, monster = "bat", number = "d8" },
      { min = 12, max = 12, text = "The roof groans", event = true },
    ]"""
    t = hall('table = "cellar"', tables)
    told = t.do("go east", encounter=1, monster=roll, number=5)
    encounter = t.view.encounter
    assert dice(told, "monster") == ["2d6"]
    assert (encounter and (encounter.monster, encounter.number)) == met
    assert ("roof groans" in told.text) is (met is None)


@rule("brighter-worlds/encounter.table")
def test_with_no_table_the_referee_is_prompted_from_the_nearby_rooms():
    t = hall('name = "Larder"\ntext = "Hanging hams"\noccupants = { monster = "troll" }')
    told = t.do("wait", encounter=1)
    assert not told.rolls("monster")
    for word in ("Larder", "troll", "hams"):
        assert word in told.text
        assert word not in t.log("player").text


@rule("brighter-worlds/encounter.table")
def test_with_no_map_and_no_table_the_referee_says_what_is_met():
    t = crawl()
    told = t.do("wait", encounter=1, reaction=5)
    assert not told.rolls("monster")
    assert "nearby rooms" in told.text
    t.do("encounter 2 goblins")
    assert (t.view.encounter.monster, t.view.encounter.stance) == ("goblin", "friendly")


STANCES = ["very friendly"] * 2 + ["friendly"] * 3 + ["neutral"] + ["unfriendly"] * 3 + ["very unfriendly"] * 2


@rule("brighter-worlds/encounter.reaction")
@pytest.mark.parametrize(("roll", "stance"), list(enumerate(STANCES, 2)))
def test_a_low_reaction_is_good(roll, stance):
    t = hall('occupants = { monster = "troll" }')
    assert dice(t.do("go east", reaction=roll), "reaction") == ["2d6"]
    assert t.view.encounter.stance == stance


@rule("brighter-worlds/encounter.reaction")
def test_an_encounter_need_not_be_a_fight():
    t = crawl()
    told = t.do("encounter 2 goblins", "talk", reaction=4)
    assert (t.view.encounter, told.rolls("damage")) == (None, [])


@rule("brighter-worlds/encounter.flee")
@pytest.mark.parametrize(("roll", "away"), [(3, False), (4, True)])
def test_getting_away_is_a_dexterity_save(roll, away):
    t = crawl()
    told = t.do("encounter 1 goblin", "flee", reaction=12, escape=roll, oppose=4, damage=1)
    assert (dice(told, "escape"), t.view.encounter is None) == (["d6"], away)


@rule("brighter-worlds/check.save")
@pytest.mark.parametrize(("attribute", "die"), [("strength", "d12"), ("dexterity", "d10"), ("will", "d4")])
@pytest.mark.parametrize(("roll", "passed"), [(3, False), (4, True)])
def test_a_save_is_four_or_more_on_the_attributes_die(attribute, die, roll, passed):
    (save,) = crawl(sheet("Ada", 12, 10, 4)).do(f"Ada: save {attribute}", save=roll).rolls("save")
    assert (save.details["dice"], save.details["passed"]) == (die, passed)


@rule("brighter-worlds/check.save")
@pytest.mark.parametrize("die", ["d2", "d7", "d20"])
def test_an_attribute_is_a_die_from_d4_to_d12(die):
    assert "die" in crawl().refused(f"set Ada strength {die}")


@rule("brighter-worlds/check.save", "brighter-worlds/harm.grit")
@pytest.mark.parametrize("draws", [[first, second] for first in (1, 2, 3) for second in (1, 2)])
def test_a_new_character_has_a_d8_a_d6_and_a_d4(draws):
    t = crawl()
    t.do("create Edda", create=draws)
    edda = t.sheet("Edda")
    assert sorted(edda[name] for name in ("strength", "dexterity", "will")) == [4, 6, 8]
    assert edda["grit"] == {8: 2, 6: 3, 4: 4}[edda["strength"]]


@rule("brighter-worlds/check.save")
def test_a_new_character_who_chooses_one_die_still_has_one_of_each():
    t = crawl()
    t.do("create Edda will=d8", create=1)
    assert sorted(t.sheet("Edda")[name] for name in ("strength", "dexterity")) == [4, 6]


@rule("brighter-worlds/check.save")
@pytest.mark.parametrize(("rolls", "opens"), [([3, 3], False), ([3, 4], True), ([4, 1], True)])
def test_an_enhanced_save_also_rolls_a_d12_and_keeps_the_higher(rolls, opens):
    told = hall(door='barred = "2"', house="[doors]\nstrong = 1").do("force east", force=rolls)
    assert (dice(told, "force"), bool(told.of("door_opened"))) == (["d8", "d12"], opens)


@rule("brighter-worlds/check.save")
@pytest.mark.parametrize(("roll", "opens"), [(3, False), (4, True)])
def test_an_impaired_save_rolls_a_d4(roll, opens):
    told = hall(door='barred = "2"').do("force east", force=roll)
    assert (dice(told, "force"), bool(told.of("door_opened"))) == (["d4"], opens)


@rule("brighter-worlds/harm.grit")
@pytest.mark.parametrize(("dexterity", "will", "grit"), [(4, 4, 1), (6, 4, 2), (4, 10, 4), (12, 12, 9)])
def test_grit_is_one_plus_the_steps_of_dexterity_and_will(dexterity, will, grit):
    assert state(crawl(sheet("Ada", 12, dexterity, will)), "grit") == (grit,)


@rule("brighter-worlds/harm.grit")
def test_grit_follows_a_change_of_die():
    t = crawl()
    t.do("set Ada will d8", "rest")
    assert state(t, "grit") == (4,)


@rule("brighter-worlds/harm.grit")
@pytest.mark.parametrize(("line", "grit"), [("rest", 2), ("wait", 0)])
def test_a_turns_rest_restores_grit(line, grit):
    t = crawl()
    t.do("harm Ada 2", line)
    assert (t.view.turn, *state(t, "grit")) == (1, grit)


@rule("brighter-worlds/harm.wound")
@pytest.mark.parametrize("trap", ["pit", "blade", "darts", "poison gas", "death gas"])
@pytest.mark.parametrize(("save", "strength"), [(3, 6), (4, 8)])
def test_a_failed_save_against_a_trap_skips_grit_and_steps_strength_down(trap, save, strength):
    t = crawl()
    t.do(f"Ada: spring {trap}", save=save)
    assert state(t, "grit", "strength", "status") == (2, strength, "well")


@rule("brighter-worlds/harm.wound")
@pytest.mark.parametrize(("before", "after"), [(12, 10), (10, 8), (6, 4), (4, 0)])
def test_a_trap_on_the_map_wounds_by_one_step(before, after):
    t = hall(door='trap = { name = "blade", stock = "blade" }', party=sheet(strength=before) + sheet("Bran"))
    t.do("Ada: open east", save=1)
    assert state(t, "strength", "status") == (after, "well" if after else "down")


@rule("brighter-worlds/harm.wound")
@pytest.mark.parametrize(
    ("lines", "status"),
    [(["wait 5"], "down"), (["wait 6"], "dead"), (["wait 5", "tend Ada", "wait 9"], "down")],
)
def test_someone_down_dies_in_an_hour_without_help(lines, status):
    t = crawl(sheet(strength=4) + sheet("Bran"))
    t.do("Ada: spring pit", save=1)
    t.refused("Ada: examine")
    t.do(*lines)
    assert state(t, "status") == (status,)


@rule("brighter-worlds/load.bulky")
def test_a_third_bulky_item_takes_all_grit_until_it_is_put_down():
    t = hall()
    t.do("take anvil", "take harp")
    assert state(t, "grit") == (2,)
    t.do("take rug")
    assert state(t, "grit") == (0,)
    t.do("rest")
    assert state(t, "grit") == (0,)
    t.do("drop rug", "rest")
    assert state(t, "grit") == (2,)


@rule("brighter-worlds/load.bulky")
@pytest.mark.parametrize(("ladders", "after"), [(2, (2, 8)), (3, (0, 6))])
def test_an_overloaded_character_cannot_recover(ladders, after):
    t = crawl()
    t.do(f"give Ada {ladders} ladders", "spring pit", "leave", "return after 3 days", save=1)
    assert state(t, "grit", "strength") == after


@rule("brighter-worlds/load.bulky")
def test_healing_gives_an_overloaded_character_no_grit():
    t = crawl()
    t.do("give Ada 3 ladders", "heal Ada 2")
    assert state(t, "grit") == (0,)


def fight(foes="1 goblin", party=None):
    t = crawl(party)
    t.do(f"encounter {foes}", reaction=12)
    return t


def foe(t):
    return next(iter(t.view.encounter.foes.values()))


@rule("brighter-worlds/fight.round")
def test_the_party_acts_first_and_every_attack_lands():
    t = fight(party=sheet(dexterity=12, more="armour = 1"))
    told = t.do("fight", damage=[2, 4])
    assert [(r.details["for"], r.details["dice"]) for r in told.of("roll")] == [
        ("damage", "d12"),
        ("damage", "d6"),
    ]
    assert (foe(t)["grit"], *state(t, "grit")) == (3 - 2, 5 - (4 - 1))


@rule("brighter-worlds/fight.round")
@pytest.mark.parametrize(("save", "acts"), [(3, False), (4, True)])
def test_in_doubt_a_dexterity_save_is_needed_for_the_first_round_only(save, acts):
    t = hall('occupants = { monster = "goblin", ambush = true }')
    first = t.do("go east", "fight", save=save, damage=1)
    assert (dice(first, "save"), "d12" in dice(first, "damage")) == (["d6"], acts)
    second = t.do("fight", damage=1)
    assert (dice(second, "save"), dice(second, "damage")) == ([], ["d12", "d6"])


@rule("brighter-worlds/fight.round")
@pytest.mark.parametrize(
    ("harm", "saves", "rolled", "strength"),
    [
        (2, [], [], 8),
        (5, [4], ["d8"], 8),
        (5, [3], ["d8"], 6),
        (9, [8], ["d8"], 8),
        (10, [], [], 6),
        (12, [3], ["d6"], 6),
        (12, [2], ["d6"], 4),
    ],
)
def test_what_grit_does_not_soak_is_direct_damage(harm, saves, rolled, strength):
    t = crawl()
    told = t.do(f"harm Ada {harm}", save=saves)
    assert (dice(told, "save"), *state(t, "grit", "strength")) == (rolled, 0, strength)


@rule("brighter-worlds/fight.round")
def test_harm_to_an_attribute_at_zero_kills():
    t = crawl(sheet(strength=4) + sheet("Bran"))
    t.do("harm Ada 6")
    assert state(t, "strength", "status") == (0, "down")
    t.do("harm Ada 1")
    assert state(t, "status") == ("dead",)


@rule("brighter-worlds/fight.morale")
def test_a_stock_creature_has_three_grit_and_a_d6_in_everything():
    t = fight()
    told = t.do("fight", damage=1)
    assert [foe(t)[name] for name in ("grit", "strength", "dexterity", "will")] == [3 - 1, 6, 6, 6]
    assert not told.rolls("morale")


@rule("brighter-worlds/fight.morale")
@pytest.mark.parametrize(("will", "stays"), [(3, False), (4, True)])
def test_a_creature_makes_a_will_save_at_its_first_wound(will, stays):
    t = fight()
    told = t.do("fight", damage=[4, 1], save=1, morale=will)
    assert (dice(told, "morale"), bool(t.view.encounter)) == (["d6"], stays)


@rule("brighter-worlds/fight.morale")
def test_a_second_wound_calls_no_save():
    t = crawl(dungeon=HALL % ("", "[monsters.ogre]\nfigures = { grit = 1, strength = 12 }"))
    t.do("encounter 1 ogre", "fight", damage=[2, 1], save=1, morale=4)
    told = t.do("fight", damage=1, save=1)
    assert (foe(t)["strength"], told.rolls("morale")) == (8, [])


@rule("brighter-worlds/fight.morale")
def test_each_saves_when_the_first_companion_falls_and_not_the_second():
    t = fight("4 goblins", sheet(dexterity=12, will=12))
    told = t.do("fight", damage=[12, 1, 1], save=1, morale=[4, 3, 4])
    assert (dice(told, "morale"), t.view.encounter.number) == (["d6"] * 3, 2)
    told = t.do("fight", damage=[12, 1], save=1)
    assert (dice(told, "morale"), t.view.encounter.number) == ([], 1)
