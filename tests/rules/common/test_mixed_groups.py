"""Several kinds of monster at once: in rooms, rows and lines, with leaders, lairs and factions."""

import pytest
from support import BUILT_IN, rule
from support.effects import ARCH, SAYS, feature, groups, third_room
from support.scripted import Scripted, two_rooms

cases = pytest.mark.parametrize
LAIR = """lair = true
occupants = [
    { monster = "orc", number = "3", leader = "Grishnak", hp = [9, 2, 3], temper = "hostile" },
    { monster = "wolfman", stats = { level = 4, figures = { hp = 18, morale = 12 }, text = "It hates bells." } },
]"""
PATROLS = """
[tables.patrols]
rows = [
    { monster = "wolfman", lair = "2" },
    { monster = "orc", number = "2", lair = "2", with = [{ monster = "wolfman" }, { monster = "bat", number = "4" }] },
]
"""


def lair(rules="classic", **options):
    return Scripted(rules, dungeon='table = "patrols"\n' + two_rooms(beyond=LAIR, door=ARCH) + PATROLS, **options)


def foes(table):
    return [name for group in table.view.encounter.groups for name in group.foes]


@rule(*(f"{rules}/encounter.keyed" for rules in BUILT_IN))
@cases("rules", BUILT_IN)
def test_a_rooms_groups_are_met_together_each_with_its_own_figures(rules):
    table = lair(rules)
    table.do("set room 2")
    orcs, wolfman = table.view.encounter.groups
    assert (orcs.title, orcs.level, wolfman.title, wolfman.level) == ("3 orcs led by Grishnak", 1, "1 wolfman", 4)
    assert wolfman.block.notes == ["It hates bells."]
    assert foes(table) == ["Grishnak", "orc 1", "orc 2", "the wolfman"]
    assert [(group.block, group.foes, group.figures) for group in table.players_view.encounter.groups] == [
        (None, [], {})
    ] * 2


def test_each_has_the_hit_points_that_its_author_gave_and_keeps_its_wounds():
    table = lair()
    table.do("set room 2", "harm wolfman 5", "remove orc 1", "cancel encounter", "set room 1")
    table.do("set room 2")
    assert {name: its["hp"] for name, its in table.view.encounter.foes.items()} == {
        "Grishnak": 9,
        "orc 2": 3,
        "the wolfman": 13,
    }


@cases("rules", BUILT_IN)
@cases("party", [None, "none"])
def test_any_one_foe_can_be_removed_and_the_last_ends_it(rules, party):
    table = lair(rules, party=party)
    table.do("set room 2", "remove Grishnak", "remove wolfman fled")
    assert table.view.encounter.title == "2 orcs"
    assert "Only the referee" in table.refused("remove orc 1", role="player")
    assert table.do("remove orc 1", "remove orc 2").of("encounter_ended")


@rule("classic/fight.morale")
def test_the_party_strikes_at_the_leader_last_and_their_fall_tests_morale_again():
    table = Scripted("classic")
    table.do("encounter 9 goblins led by Snag", surprise=6)
    told = table.do("fight", initiative=[6, 1], attack=[20, 1, 1, 1, *[1] * 8], morale=[2])
    assert [entry.details["who"] for entry in told.of("died")] == ["goblin 1"]
    told = table.do("remove Snag", "fight", initiative=[6, 1], attack=1, morale=[8])
    assert told.of("encounter_ended")[0].details["outcome"] == "routed"


@rule("classic/fight.morale")
def test_one_group_may_break_while_another_stands():
    table = lair()
    table.do("set room 2", "remove orc 1")
    table.do("fight", attack=1, morale=8)
    assert groups(table) == [(1, "wolfman")]


@rule("old-school/wandering.lair")
def test_those_killed_abroad_are_missing_from_their_own_group():
    table = lair("old-school")
    table.do("encounter", "end encounter won", monster=1)
    table.do("encounter", monster=1)
    assert table.view.encounter is None
    table.do("encounter", monster=2)
    assert groups(table) == [(2, "orc"), (4, "bat")]
    table.do("end encounter won", "set room 2")
    assert groups(table) == [(1, "orc")]


@cases(
    ("words", "title"),
    [
        ("3 goblins and 1 ogre", "3 goblins and 1 ogre"),
        ("3 goblins led by an ogre", "3 goblins and 1 ogre"),
        ("4 orcs led by Grishnak and 2 wolves", "4 orcs led by Grishnak and 2 wolves"),
        ("1 ogre called Old Tusk", "Old Tusk the ogre"),
    ],
)
def test_a_line_names_groups_and_leaders(words, title):
    table = Scripted()
    table.do(f"encounter {words}")
    assert table.view.encounter.title == title


def test_a_line_may_give_each_group_a_stat_block():
    table = Scripted("classic")
    table.do("encounter 2 herons (AC 7 [12], HD 2+1, hp 9, MV 150', ML 6) and 1 goblin (AC 2 [17], MV 120')")
    herons, goblin = table.view.encounter.groups
    assert (herons.number, herons.level, herons.speed, herons.figures["ac"], herons.figures["hp"]) == (2, 2, 150, 12, 9)
    assert (goblin.figures["ac"], goblin.figures["hp"], goblin.speed) == (17, 3, 120)


def test_groups_are_added_to_a_room_and_described_one_by_one():
    table = Scripted(dungeon=two_rooms(beyond='occupants = { monster = "orc" }', door=ARCH))
    table.do("set room 2", "end encounter won", "set room 1", "add monster 2 goblins and 1 ogre level 6 in 2")
    table.do("describe monsters ogre in 2 wants=a goat")
    assert "goat" in table.do("read 2").text
    table.do("set room 2")
    assert [(one.monster, one.level) for one in table.view.encounter.groups] == [("goblin", 1), ("ogre", 6)]


def test_a_lair_that_the_referee_calls_keeps_every_group():
    table = Scripted(dungeon=two_rooms(door=ARCH))
    table.do(
        "encounter 3 goblins and 1 ogre in lair", "remove goblin 1", "cancel encounter", "set room 2", "set room 1"
    )
    assert groups(table) == [(2, "goblin"), (1, "ogre")]


def kin(rules="classic", more=""):
    band = 'occupants = { monster = "orc", faction = "Red Hand" }'
    return Scripted(rules, dungeon=two_rooms(beyond=band, door=ARCH) + third_room(band, ARCH) + more)


@cases("rules", BUILT_IN)
@cases(("ending", "temper"), [("end encounter won", "hostile"), ("end encounter peace", "open")])
def test_a_factions_attitude_carries_to_the_next_room(rules, ending, temper):
    table = kin(rules)
    assert "Red Hand" not in "".join(entry.text for entry in table.do("set room 2", "set stance unsure", ending).public)
    assert not table.do("set room 3").rolls("reaction")
    assert table.view.encounter.temper == temper
    table.do("undo 4", "set room 3")
    assert table.log().rolls("reaction")


def test_a_peace_ends_when_the_faction_is_wronged_and_the_referee_can_mend_it():
    table = kin(more='[factions."red hand"]\ntemper = "friendly"')
    table.do("set room 2", "talk", "set room 3", "end encounter won", "set room 2")
    assert table.view.encounter.temper == "hostile"
    table.do("set faction red hand open")
    assert table.view.encounter.temper == "open"


SLEEPERS = """occupants = [
    { monster = "skeleton", number = "2", asleep = true, effects = [{ do = "say", text = "Click." }] },
    { monster = "pilgrim", temper = "friendly" },
]
item = [{ name = "coffin", coins = 9, effects = [{ do = "wake" }] }]
"""


@cases("rules", BUILT_IN)
def test_sleepers_wake_when_the_coffin_is_opened_and_those_at_peace_stay_so(rules):
    table = Scripted(rules, dungeon=two_rooms(here=SLEEPERS, door=ARCH))
    assert groups(table) == [(1, "pilgrim")]
    assert "skeleton" not in table.do("talk").text + table.log("player").text + table.players_map
    assert "sleep" in table.do("read").text
    assert "still there" in table.do("open coffin").text
    assert groups(table) == [(2, "skeleton")]
    assert "Click." in table.do("end encounter won").text
    assert table.do("open coffin").of("taken")
    assert "opened already" in table.refused("open coffin")
    assert "1 pilgrim" in table.do("set room 2", "set room 1").text
    assert table.view.encounter is None


def test_sleepers_are_not_heard_and_those_woken_from_afar_wait_at_home():
    dog = 'occupants = { monster = "wolf", asleep = true, noisy = true }'
    table = Scripted("classic", dungeon=two_rooms(here=feature('{ do = "wake", room = "2" }'), beyond=dog))
    assert "panting" not in table.do("Ada: listen north", listen=1).text
    assert [entry.type for entry in table.do("use lever").public] == ["used"]
    assert "panting" in table.do("Bran: listen north", listen=1).text
    table.do("go north")
    assert groups(table) == [(1, "wolf")]


@cases(("keys", "wakes"), [("", False), (", noise_wakes = true", True)])
def test_noise_wakes_only_those_that_it_is_said_to(keys, wakes):
    table = Scripted(dungeon=two_rooms(here=f'occupants = {{ monster = "wolf", asleep = true{keys} }}'))
    table.do("noise")
    assert (table.view.encounter is not None) == wakes


def test_those_called_from_a_room_come_once_and_leave_it_empty():
    call = feature('{ do = "summon", room = "2" }, { do = "summon", room = "2" }, ' + SAYS)
    table = Scripted(dungeon=two_rooms(here=call, beyond=LAIR, door=ARCH))
    table.do("use lever")
    assert groups(table) == [(3, "orc"), (1, "wolfman")]
    table.do("end encounter won", "use lever", "set room 2")
    assert table.view.encounter is None


def test_a_rooms_key_has_its_monsters_wounds_as_they_stand():
    table = lair()
    assert "9, 2, 3" in table.do("read 2").text
    table.do("set room 2", "remove Grishnak", "harm orc 2 2", "cancel encounter")
    assert "Their hp: 2, 1." in table.do("read 2").text
