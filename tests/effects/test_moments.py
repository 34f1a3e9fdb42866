"""When effects happen, what carries them, and what becomes of the action that they break into."""

from typing import get_args

import pytest
from support import BUILT_IN
from support.effects import (
    ARCH,
    OPENS,
    SAYS,
    VAULT,
    door_of,
    feature,
    groups,
    lever,
    monster,
    power,
    table_of,
    third_room,
)
from support.scripted import Scripted, two_rooms

from tenfoot.model.dungeon import Feature
from tenfoot.procedures.core.moments import Handling, Moment
from tenfoot.procedures.moments import MOMENTS

cases = pytest.mark.parametrize
CHEST = 'item = [{ name = "chest", id = "box", coins = 8 }, { name = "cup" }]'
SHUTS = '{ do = "shut", passage = "vault", locked = true }'
SUMMONS = '{ do = "summon", monster = "rat" }'
TO_ROOM_3 = '{ do = "move", room = "3" }'
ORC = 'occupants = { monster = "orc", temper = "hostile" }'
LINES = {
    "arrive": "set room 1",
    "examine": "examine lever",
    "search": "search chest",
    "cross": "take chest",
    "use": "use lever",
    "open": "take cup",
    "noise": "noise",
    "turn": "wait",
    "encounter": "encounter 1 rat",
    "encounter end": "end encounter",
    "leave": "go north",
    "pass": "go north",
}

TAKE_A_TURN = dict.fromkeys(("old-school", "minimal", "classic"), ("search chest", "wait", "end encounter"))
TAKE_A_TURN |= {"dan-rulez": ("search chest", "wait"), "brighter-worlds": ("examine lever", "search chest", "wait")}


def clicks(told):
    return told.text.count("Click.")


def in_order(told, *words):
    places = [told.text.index(word) for word in words]
    return places == sorted(places)


def test_every_moment_is_in_the_table_and_is_tried_here():
    assert set(MOMENTS) == {*Moment.__subclasses__(), *Handling.__subclasses__()} - {Handling}
    assert set(LINES) == set(get_args(get_args(Feature.__annotations__["on"])[0]))


@cases("rules", BUILT_IN)
@cases("on", LINES)
def test_a_feature_waits_for_its_own_moment(rules, on):
    waiting = feature(SAYS, on, more={"open": 'of = "cup"', "search": 'of = "chest"'}.get(on, ""))
    table = Scripted(rules, dungeon=two_rooms(here=CHEST + waiting, door=ARCH))
    lines = dict.fromkeys(LINES.values())
    fired = [line for line in lines if clicks(table.do(line, encounter=6))]
    if on == "turn":
        assert fired == [line for line in lines if line in TAKE_A_TURN[rules]]
    else:
        assert fired == [LINES[on]]


def test_a_feature_is_still_while_the_party_is_elsewhere():
    table = Scripted(dungeon=two_rooms(here=feature(SAYS, "turn"), beyond=feature(SAYS, "noise"), door=ARCH))
    assert not clicks(table.do("noise", "leave", "return after 1 day", "set room 2", "wait"))


def test_an_encounter_that_is_cancelled_sets_nothing_off():
    dungeon = two_rooms(here=feature(SAYS, "encounter end")) + monster("imp", power(SAYS, "encounter end"))
    table = Scripted(dungeon=dungeon)
    assert clicks(table.do("encounter 1 imp", "cancel encounter")) == 0
    assert clicks(table.do("encounter 1 imp", "end encounter won")) == 2


@cases(
    ("of", "line", "times"),
    [("box", "take cup", 0), ("box", "take chest", 1), ("vault", "open north", 1), ("", "take", 2)],
)
def test_opening_waits_for_the_thing_named(of, line, times):
    table = Scripted(dungeon=two_rooms(here=CHEST + feature(SAYS, "open", more=f'of = "{of}"'), door='id = "vault"'))
    assert clicks(table.do(line)) == times


def test_on_arriving_come_the_hazard_the_smell_the_occupants_and_then_features():
    room = f'hazard.text = "Slick ice"\nsmell = "Brimstone"\n{ORC}{feature(SAYS, "arrive")}'
    told = Scripted(dungeon=two_rooms(beyond=room, door=ARCH)).do("go north", save=20)
    assert in_order(told, "Slick ice", "rimstone", "1 orc", "Click.")


@cases(("on", "line"), [("arrive", "go north"), ("noise", "noise"), ("turn", "wait")])
def test_features_come_before_the_check_for_wanderers(on, line):
    table = Scripted("brighter-worlds", dungeon=two_rooms(here=feature(SAYS, on), beyond=feature(SAYS, on), door=ARCH))
    assert in_order(table.do(line), "Click.", "Encounter roll")


def test_as_a_turn_closes_lights_and_timers_come_before_features():
    table = Scripted(dungeon=two_rooms(here=feature(SAYS, "turn")))
    table.do("set torch 1", "timer sand 1")
    assert in_order(table.do("wait"), "goes out", "Sand", "Click.")


@cases(("on", "keys"), [("cross", "trap = [{}]"), ("open", 'item = [{{ name = "cup", trap = {} }}]')])
def test_traps_come_before_features(on, keys):
    trap = '{ name = "wire", effects = [{ do = "say", text = "Twang." }] }'
    table = Scripted(dungeon=two_rooms(here=keys.format(trap) + feature(SAYS, on)))
    assert in_order(table.do("take cup" if on == "open" else "go north", trigger=1), "Twang.", "Click.")


def test_features_come_before_the_doors_swing_shut():
    table = Scripted("classic", dungeon=two_rooms(here=feature(SAYS, "leave"), door="stuck = false"))
    kinds = [entry.type for entry in table.do("go north")]
    assert kinds.index("announced") < kinds.index("door_closed") < kinds.index("entered")


@cases("on", ["encounter", "encounter end"])
def test_powers_come_before_features(on):
    dungeon = two_rooms(here=feature(SAYS, on)) + monster("imp", power('{ do = "say", text = "Hiss." }', on))
    assert in_order(Scripted(dungeon=dungeon).do("encounter 1 imp", "end encounter"), "Hiss.", "Click.")


def test_once_is_the_first_time_that_the_chance_comes_up():
    table = Scripted(dungeon=two_rooms(here=feature(SAYS, more="once = true\nchance = 2")))
    assert [clicks(table.do("use lever", trigger=roll)) for roll in (3, 2, 1)] == [0, 1, 0]
    table.do("undo 2")
    assert clicks(table.do("use lever", trigger=1)) == 1


def test_a_power_is_used_once_in_each_encounter_and_only_on_a_hit():
    table = Scripted(dungeon=two_rooms() + monster("imp", power(SAYS, more="once = true,"), keys="figures.hp = 99"))
    for _ in range(2):
        table.do("encounter 2 imps", surprise=6)
        assert [clicks(table.do("fight", attack=roll, damage=3)) for roll in (1, 20, 20)] == [0, 1, 0]
        table.do("end encounter")


@cases("rules", BUILT_IN)
def test_a_power_befalls_whoever_is_hit(rules):
    figures = "figures = { hp = 99, grit = 99, stamina = 99, skill = 20, attack = 20, initiative = 9 }"
    table = Scripted(
        rules, dungeon=two_rooms() + monster("imp", power('{ do = "harm", condition = "itchy" }'), keys=figures)
    )
    table.do("order Cora", "encounter 1 imp", surprise=6)
    table.do("fight", "fight", attack=7, damage=1)
    assert "itchy" in table.sheet("Cora")["conditions"]
    assert "itchy" not in table.sheet("Dov")["conditions"] or rules == "dan-rulez"  # There a defender can hit back.


OPENING_ROW = f'event = true, text = "A grinding", effects = [{OPENS}]'
CARRIERS = {
    "trap": ({"here": f'trap = [{{ name = "plate", effects = [{OPENS}] }}]'}, "", "", "spring plate"),
    "spell": ({}, "", f"[magic.spells.sesame]\neffects = [{OPENS}]", "cast sesame"),
    "face": ({}, "", f'[encounters]\nmechanic = "die"\nfaces = [{{ effects = [{OPENS}] }}, "nothing"]', "check"),
    "row": ({"here": 'table = "odd"'}, table_of("odd", OPENING_ROW, OPENING_ROW), "", "encounter"),
    "feature": ({"here": feature(OPENS)}, "", "", "use lever"),
    "power": ({}, monster("imp", power(OPENS, "encounter")), "", "encounter 1 imp"),
}


@cases("rules", BUILT_IN)
@cases("carrier", CARRIERS)
def test_each_carrier_can_open_a_door(rules, carrier):
    rooms, more, house, line = CARRIERS[carrier]
    table = Scripted(rules, dungeon=two_rooms(door=VAULT, **rooms) + more, house=house)
    table.do(line, trigger=1, encounter=1)
    assert door_of(table.players_view).door == "open"


def test_a_spell_harms_the_foe_that_it_is_cast_on():
    table = Scripted(house='[magic.spells.bolt]\neffects = [{ do = "harm", damage = "9" }]')
    told = table.do("encounter 1 rat", "cast bolt on rat", hp=4)
    assert (told.of("encounter_ended")[0].details["outcome"], table.view.timers) == ("won", [])


@cases("on", ["cross", "open"])
def test_the_party_does_not_walk_through_a_door_that_has_just_shut(on):
    table = Scripted(dungeon=two_rooms(here=feature(SHUTS, on), door='id = "vault"'))
    assert table.do("go north").of("stopped")
    assert (table.view.room, door_of(table.view).door) == ("1", "shut")


def test_the_party_does_not_flee_through_a_door_that_shuts_as_it_is_opened():
    table = Scripted(dungeon=two_rooms(here=feature(SHUTS, "open"), door='id = "vault"'))
    table.do("encounter 1 rat", "flee north", reaction=12)
    assert (table.view.room, groups(table)) == ("1", [(1, "rat")])


def test_a_door_that_shuts_on_leaving_shuts_behind_the_party():
    table = Scripted(dungeon=two_rooms(here=feature(SHUTS, "leave"), door='id = "vault"'))
    table.do("go north")
    assert (table.view.room, door_of(table.players_view, "south").door) == ("2", "shut")


@cases("on", ["cross", "open", "leave"])
def test_a_party_that_is_moved_on_its_way_never_sees_the_next_room(on):
    table = Scripted(dungeon=two_rooms(here=feature(TO_ROOM_3, on)) + third_room())
    table.do("go north")
    assert (table.view.room, table.view.explored) == ("3", ["1", "3"])


def test_a_party_that_dies_on_leaving_goes_no_further():
    table = Scripted(dungeon=two_rooms(here=feature('{ do = "harm", damage = "99", everyone = true }', "leave")))
    table.do("go north")
    assert (table.view.over, table.view.explored) == (True, ["1"])


@cases("party", [None, '[[character]]\nname = "Bran"\nhp = 5\ngear = { torch = 2 }'], ids=["four", "alone"])
@cases(("on", "line"), [("open", "Bran: take chest"), ("cross", "Bran: take chest"), ("cross", "Bran: use bell")])
def test_someone_who_is_killed_on_the_way_does_not_finish(on, line, party):
    table = Scripted(
        dungeon=two_rooms(here=CHEST + feature('{ do = "kill" }', on) + feature(SAYS, name="bell")), party=party
    )
    told = table.do(line)
    assert (table.sheet("Bran")["status"], told.of("taken"), told.of("used")) == ("dead", [], [])


def test_an_action_goes_on_with_the_sheet_as_an_effect_has_left_it():
    items = 'item = [{ name = "sack", supplies = { spike = 1 } }]'
    effects = '{ do = "lose", gear = "spike" }, { do = "raise", figure = "hp", by = 5 }'
    table = Scripted(dungeon=two_rooms(here=items + feature(effects, "open"), door=VAULT))
    table.do("Bran: take sack")
    assert table.sheet("Bran")["gear"]["spike"] == 1
    table.do("Bran: break north", damage=2)
    assert table.sheet("Bran")["hp"] == 20 + 5 + 5 - 2


def test_monsters_that_follow_the_party_do_not_let_it_past_a_rooms_occupants():
    table = Scripted(dungeon=two_rooms(here=feature(SUMMONS, "leave"), beyond=ORC, door=ARCH))
    table.do("go north")
    assert groups(table) == [(1, "rat"), (1, "orc")]
    table.do("harm orc 1", "end encounter", "go south", "set room 2", hp=5)
    assert table.view.encounter is None


def test_wounded_occupants_join_those_that_follow_the_party_in():
    table = Scripted(dungeon=two_rooms(here=feature(SUMMONS, "leave", more="chance = 3"), beyond=ORC, door=ARCH))
    table.do("go north", "harm orc 1", "set stance open", "flee", hp=5, trigger=6)
    table.do("go north", "harm orc 4", hp=3, trigger=1)
    assert (groups(table)[0], list(table.view.encounter.foes)) == ((1, "rat"), ["the rat"])


@cases("on", ["leave", "encounter end"])
def test_a_move_leaves_behind_whatever_the_going_brings(on):
    table = lever(f"{SUMMONS}, {TO_ROOM_3}", here=feature(SUMMONS, on, name="nest"), more=third_room())
    table.do("use lever")
    assert (table.view.room, table.view.encounter) == ("3", None)


def test_no_monster_follows_the_party_outside():
    way_out = '[[passage]]\nfrom = "1"\nto = "outside"\nside = "south"\nkind = "archway"'
    table = Scripted(dungeon=two_rooms(here=feature(SUMMONS, "encounter end")) + way_out)
    table.do("encounter 1 orc", "flee south", reaction=12)
    assert (table.view.room, table.view.encounter) == (None, None)


def test_being_moved_out_of_an_encounter_is_not_a_second_action():
    dungeon = two_rooms(here=feature(f"{SUMMONS}, {TO_ROOM_3}", "open"), door="stuck = true") + third_room()
    table = Scripted("brighter-worlds", dungeon=dungeon, house="[meeting]\ntakes_turn = true")
    table.do("force north", force=8)
    assert (table.view.room, table.view.turn) == ("3", 1)


def test_those_whom_the_noise_of_a_fight_brings_are_not_beaten_with_the_rest():
    table = Scripted(dungeon=two_rooms(here=feature(SUMMONS, "noise", more="once = true")))
    table.do("encounter 2 orcs", "end encounter won")
    assert groups(table) == [(1, "rat")]


def test_those_who_come_after_a_rout_are_not_beaten_with_the_rest():
    dungeon = two_rooms(here=feature(SUMMONS, "encounter end", more="once = true")) + monster("imp")
    table = Scripted("brighter-worlds", dungeon=dungeon)
    table.do("encounter 2 imps", "harm imp 1 99")
    told = table.do("fight", damage=1, morale=1, save=6)
    assert [entry.details["outcome"] for entry in told.of("encounter_ended")] == ["routed"]
    assert groups(table) == [(1, "rat")]


def test_a_parting_power_does_not_use_up_one_of_the_next_monsters():
    parting = monster("imp", power(SUMMONS, "encounter end"), power(SAYS, "encounter end", "once = true,"))
    biting = monster("rat", power("", "encounter"), power(SAYS, more="once = true,"), keys="figures.hp = 99")
    table = Scripted(dungeon=two_rooms() + parting + biting)
    table.do("encounter 1 imp", "end encounter", surprise=6)
    assert clicks(table.do("fight", attack=20, damage=3)) == 1


def test_the_first_rooms_effects_need_no_answer_and_can_end_the_crawl():
    saved = Scripted(
        "dan-rulez", dungeon=two_rooms(here=feature('{ do = "harm", damage = "1", defence = "avoids" }', "arrive"))
    )
    assert (saved.view.asking, saved.sheet("Bran")["luck"]) == (None, 7)
    doom = feature('{ do = "harm", damage = "99", everyone = true }', "arrive")
    assert Scripted(dungeon=two_rooms(here=doom)).view.over
