"""The `classic` rules for sheets, ability checks, saves and spells."""

import pytest
from support import rule
from support.scripted import Scripted

cases = pytest.mark.parametrize
SAVES = ("death", "wands", "paralysis", "breath", "spells")
STOUT = {(1, 3): "8 9 10 13 12", (4, 6): "6 7 8 10 10"}
SAVE_TABLE = {
    "cleric": {(1, 4): "11 12 14 16 15", (5, 8): "9 10 12 14 12", (9, 12): "6 7 9 11 9", (13, 14): "3 5 7 8 7"},
    "dwarf": STOUT | {(7, 9): "4 5 6 7 8", (10, 12): "2 3 4 4 6"},
    "halfling": STOUT | {(7, 8): "4 5 6 7 8"},
    "elf": {(1, 3): "12 13 13 15 15", (4, 6): "10 11 11 13 12", (7, 9): "8 9 9 10 10", (10, 10): "6 7 8 8 8"},
    "fighter": {
        (1, 3): "12 13 14 15 16",
        (4, 6): "10 11 12 13 14",
        (7, 9): "8 9 10 10 12",
        (10, 12): "6 7 8 8 10",
        (13, 14): "4 5 6 5 8",
    },
    "magic-user": {(1, 5): "13 14 13 16 15", (6, 10): "11 12 11 14 12", (11, 14): "8 9 8 11 8"},
    "thief": {(1, 4): "13 14 13 16 15", (5, 8): "12 13 11 14 13", (9, 12): "10 11 9 12 10", (13, 14): "8 9 7 10 8"},
    "": {(1, 1): "14 15 16 17 18"},
}
MODIFIERS = {3: -3, 4: -2, 5: -2, 6: -1, 8: -1, 9: 0, 12: 0, 13: 1, 15: 1, 16: 2, 17: 2, 18: 3}
CASTERS = """
character = [
  { name = "Cle", class = "cleric", level = 5, hp = 20, slots = 4, gear = { torch = 1 } },
  { name = "Mag", class = "magic-user", level = 4, hp = 20, slots = 4 },
]
"""
TRAPS = """trap = [
  { name = "darts", stock = "darts" },
  { name = "glyph", effect = { harm = "magical", damage = "1d6" } },
]"""
AILMENTS = """trap = [
  { name = "needle", effect = { harm = "poison", condition = "poisoned" } },
  { name = "hex", stock = "curse" },
]"""


def alone(sheet):
    table = Scripted("classic", party="none")
    table.do(f"add character Ann {sheet}")
    return table


def passes(table, figure, roll):
    (made,) = table.do(f"Ann: test {figure}", save=roll, check=roll).of("roll")
    assert made.details["dice"].endswith("d20")
    return made.details["passed"]


def casters(here="", door="", beyond=""):
    rooms = f'[[room]]\nid = "1"\n{here}\n[[room]]\nid = "2"\n{beyond}\n'
    passage = f'[[passage]]\nfrom = "1"\nto = "2"\nside = "north"\nfeet = 10\n{door}'
    return Scripted("classic", party=CASTERS, dungeon=rooms + passage)


@rule("classic/check.ability")
@cases("ability", ["strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma"])
def test_an_ability_check_is_at_or_under_the_score(ability):
    table = alone(f"class=fighter hp=5 {ability}=13")
    assert [passes(table, ability, roll) for roll in (12, 13, 14)] == [True, True, False]


@rule("classic/check.ability")
def test_a_one_always_succeeds_and_a_twenty_always_fails():
    table = alone("class=fighter hp=5 strength=25 wisdom=0")
    assert [passes(table, "strength", roll) for roll in (19, 20)] == [True, False]
    assert [passes(table, "wisdom", roll) for roll in (1, 2)] == [True, False]


@rule("classic/check.save")
@cases("calling", SAVE_TABLE)
def test_saves_are_at_or_over_the_figure_for_class_and_level(calling):
    table = alone(f"hp=5 class={calling}" if calling else "hp=5")
    for levels, figures in SAVE_TABLE[calling].items():
        for level in levels:
            table.do(f"set Ann level {level}")
            for save, figure in zip(SAVES, map(int, figures.split()), strict=True):
                made = [passes(table, save, roll) for roll in (figure - 1, figure)]
                assert made == [False, True], f"level {level}, {save}"


@rule("classic/check.save")
def test_poison_shares_its_save_with_death_and_a_sheet_may_override_a_save():
    table = alone("class=fighter hp=5 save_wands=5")
    assert [passes(table, "poison", roll) for roll in (11, 12)] == [False, True]
    assert [passes(table, "wands", roll) for roll in (4, 5)] == [False, True]


@rule("classic/check.thief")
@cases(
    ("figure", "line", "purpose"),
    [
        ("open_locks=60", "pick", "pick"),
        ("find_traps=60", "search chest", "search"),
        ("remove_traps=60", "disarm darts", "disarm"),
        ("hear_noise=5", "listen", "listen"),
    ],
)
def test_a_sheet_may_override_a_thief_skill(figure, line, purpose):
    table, chance = alone(f"class=thief hp=5 {figure}"), int(figure.partition("=")[2])
    table.do("give Ann tools")
    made = [table.do(line, **{purpose: roll}).rolls(purpose)[0] for roll in (chance, chance + 1)]
    assert [roll.details["passed"] for roll in made] == [True, False]


@rule("classic/create.stats")
@cases(
    ("calling", "die"),
    {"fighter": 8, "dwarf": 8, "cleric": 6, "elf": 6, "halfling": 6, "magic-user": 4, "thief": 4}.items(),
)
def test_each_class_rolls_its_hit_die_for_each_level(calling, die):
    table = Scripted("classic", party="none")
    told = table.do(f"create Ann class={calling} level=2", create=10, hp=[die, 1])
    assert [roll.details["dice"].removeprefix("1") for roll in told.rolls("hp")] == [f"d{die}"] * 2
    assert table.sheet("Ann")["hp"] == die + 1


@rule("classic/create.stats")
def test_ability_modifiers_follow_the_table():
    table = Scripted("classic", party="none")
    for score, modifier in MODIFIERS.items():
        table.do("create Ann class=fighter armour=none", create=score, hp=5)
        assert (table.sheet("Ann")["hp"], table.sheet("Ann")["ac"]) == (5 + modifier, 10 + modifier), score
        table.do("remove Ann")


@rule("classic/harm.hp")
@cases(("damage", "status"), [(4, "well"), (5, "dead")])
def test_a_character_dies_at_no_hit_points(damage, status):
    table = alone("class=fighter hp=5")
    table.do(f"harm Ann {damage}")
    assert table.sheet("Ann")["status"] == status


@rule("classic/magic.cast")
def test_casting_uses_a_slot_and_needs_one():
    table = alone("class=magic-user hp=4 slots=2")
    table.do("cast light")
    assert table.sheet("Ann")["slots"] == 1
    table.do("cast levitate for 3 turns")
    assert table.sheet("Ann")["slots"] == 0
    table.refused("cast light")


@rule("classic/magic.cast")
def test_any_other_spell_is_a_named_timer():
    table = casters()
    table.do("Mag: cast levitate for 3 turns", "wait 2")
    assert [(timer.name.lower(), timer.turns) for timer in table.view.timers] == [("levitate", 1)]
    assert table.do("wait").of("timer_ended")


@rule("classic/magic.cast")
@cases("spell", ["sleep", "shield", "web", "fly", "bless", "detect evil", "read magic", "cure serious wounds"])
def test_a_spell_that_is_not_listed_is_not_mistaken_for_one_that_is(spell):
    table = casters()
    table.do(f"Cle: cast {spell}")
    assert [timer.name.lower() for timer in table.view.timers] == [spell]


@rule("classic/magic.spells")
@cases(("caster", "level", "turns"), [("Cle", 2, 12), ("Cle", 9, 12), ("Mag", 1, 7), ("Mag", 9, 15)])
def test_light_lasts_twelve_turns_for_a_cleric_and_six_plus_level_for_a_magic_user(caster, level, turns):
    table = casters()
    table.do("douse", f"set {caster} level {level}", f"{caster}: cast light", f"wait {turns - 1}")
    assert table.view.lit
    table.do("wait")
    assert not table.view.lit


@rule("classic/magic.spells")
def test_continual_light_lasts_until_dispelled():
    table = casters()
    table.do("douse", "Cle: cast continual light", "wait 100")
    assert table.view.lit
    table.do("Mag: cast dispel magic")
    assert not table.view.lit


@rule("classic/magic.spells")
@cases("spell", ["remove curse", "neutralize poison"])
def test_a_light_is_not_of_the_kind_that_the_other_cures_end(spell):
    table = casters()
    table.do("Cle: cast continual light")
    table.refused(f"Cle: cast {spell}")


@rule("classic/magic.spells")
@cases(("spell", "shown"), [("detect magic", ["glyph"]), ("find traps", ["darts", "glyph"])])
@cases("waited", [1, 2])
def test_spells_of_finding_show_traps_for_two_turns(spell, shown, waited):
    table = casters(here=TRAPS, beyond=TRAPS)
    table.do(f"Cle: cast {spell}")
    assert table.players_view.place.traps == shown
    table.do(f"wait {waited}", "go north", trigger=6)
    assert (table.view.room, table.players_view.place.traps) == ("2", shown if waited < 2 else [])


@rule("classic/magic.spells", "classic/doors.pick")
@cases("held", ["stuck", "locked"])
def test_knock_opens_a_door_at_once(held):
    table = casters(door=f"{held} = true")
    table.do("cast knock on north")
    assert (table.view.place.exits[0].state, table.view.turn) == ("open door", 0)
    assert (table.sheet("Mag")["slots"], table.view.timers) == (3, [])


@rule("classic/magic.spells")
@cases(("spell", "trap"), [("dispel magic", "glyph"), ("remove curse", "hex")])
def test_a_spell_ends_a_magical_trap_at_once(spell, trap):
    table = casters(here=TRAPS if trap == "glyph" else AILMENTS)
    assert table.do("reveal", f"Cle: cast {spell} on {trap}").of("trap_disarmed")
    assert (len(table.view.place.traps), table.view.turn) == (1, 0)
    assert trap not in table.view.place.traps


@rule("classic/magic.spells")
def test_dispel_magic_does_nothing_to_a_mundane_trap():
    table = casters(here=TRAPS)
    table.do("reveal")
    table.refused("Mag: cast dispel magic on darts")


@rule("classic/magic.spells")
@cases(("spell", "left"), [("neutralize poison", ["cursed"]), ("remove curse", ["poisoned"])])
@cases(
    "lines",
    [("Mag: pay needle", "Mag: pay hex"), ("condition Mag poisoned", "condition Mag cursed")],
    ids=["from traps", "from the referee"],
)
def test_a_cure_ends_only_a_condition_of_its_kind(lines, spell, left):
    table = casters(here=AILMENTS)
    table.do(*lines, f"Cle: cast {spell} on Mag")
    assert table.sheet("Mag")["conditions"] == left


@rule("classic/magic.spells")
@cases(("harm", "roll", "hp"), [(10, 2, 12), (10, 7, 17), (3, 7, 20)])
def test_cure_light_wounds_heals_at_once_up_to_the_full_figure(harm, roll, hp):
    table = casters()
    told = table.do(f"harm Mag {harm}", "cast cure light wounds on Mag", heal=roll)
    assert told.rolls("heal")[0].details["dice"].removeprefix("1") == "d6+1"
    assert (table.sheet("Mag")["hp"], table.sheet("Cle")["slots"], table.view.turn) == (hp, 3, 0)


@rule("classic/magic.spells")
def test_cure_light_wounds_counts_as_magical_healing_where_that_matters():
    table = Scripted("old-school", party=CASTERS)
    table.do("set Mag fatigue 1", "Cle: cast cure light wounds on Mag")
    assert table.sheet("Mag")["fatigue"] == 0


@rule("classic/magic.spells")
@cases(("waited", "heard"), [(11, False), (12, True)])
def test_silence_deadens_a_room_for_twelve_turns(waited, heard):
    table = casters(beyond='occupants = { monster = "ogre" }', door='[monsters.ogre]\nsound = "snoring"')
    told = table.do("Cle: cast silence on north", f"wait {waited}", "listen north", listen=1)
    assert ("snoring" in told.text) is heard
