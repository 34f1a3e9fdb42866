"""Who an entry's words put in its room."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from support.entries import key_of
from support.offered import offers

from tenfoot import Crawl
from tenfoot.formats.adventures.contents import dungeon_from
from tenfoot.formats.editing.parts import revise
from tenfoot.model.edits import RevisePart

pytestmark = pytest.mark.filterwarnings("ignore:The key does not say how many", "ignore:Monsters in room")

ENTRIES = re.findall(
    r"(?ms)^== ?([^\n]*?) ?=>([^\n]*)\n(.*?)(?=^==|\Z)",
    Path(__file__).with_name("entries.txt").read_text(encoding="utf-8"),
)
MISREAD = (
    "What look like two logs",
    "Six **twig blights**",
    "The twins are now wights",
    "Belfry. Droppings.",
    "Eels hang in rows",
)
"""How those begin that are known to be read wrongly."""


def room(text, **more):
    return dungeon_from(key_of(text, **more)).rooms[0]


def met(text, **more):
    return [(group.number, group.monster) for group in room(text, **more).groups]


def is_right(heading, truth, text):
    groups = met(text, heading=heading)
    for wanted in filter(None, map(str.strip, truth.split(";"))):
        number, _, name = wanted.partition(" ")
        stem = (name or wanted[1:]).split()[-1][:4].lower()
        found = next((group for group in groups if stem in group[1].lower()), None)
        if found:
            groups.remove(found)
        if name and not (found and number in ("*", found[0])):
            return False
    return not groups


def test_entries_in_the_manner_of_many_publishers():
    assert len(ENTRIES) > 250
    wrong = [text for heading, truth, text in ENTRIES if not is_right(heading, truth, text)]
    assert [text for text in wrong if not text.startswith(MISREAD)] == []


def test_a_block_goes_to_its_creatures_and_not_to_their_gear():
    orcs, sergeant = room(
        "Three orcs with spears (AC 6, HD 1, hp 5, 4, 4, Dmg 1d6) and their sergeant in mail (AC 4, HD 2, Dmg 1d8)."
    ).groups
    assert (orcs.monster, orcs.number, orcs.hp, orcs.stats.level) == ("orc", "3", (5, 4, 4), 1)
    assert (sergeant.monster, sergeant.number, sergeant.stats.damage) == ("sergeant", "1", "1d8")


def test_blocks_that_are_run_together_keep_their_names_and_boxes():
    groups = room(
        "Two orcs stand guard.\n\n3 Orcs: AC 14, HD 1, Dam 1d6, XP 25 ea. HP 4 ☐☐☐☐ 3 ☐☐☐\n2 ☐☐ "
        "Orc Chief: AC 15, HD 4, Dam 1d8, XP 240 HP 7 ☐☐☐☐☐ ☐☐ 2 Wolves: AC 13, HD 2, XP 75 Bear: AC 14, HD 4"
    ).groups
    assert [(group.number, group.monster, group.hp) for group in groups] == [
        ("3", "orc", (4, 3, 2)), ("1", "orc chief", (7,)), ("2", "wolf", ()), ("1", "bear", ()),
    ]  # fmt: skip


def test_no_more_hit_points_are_kept_than_there_are_creatures():
    assert room("2 goblins (hp 5, 4, 2) sulk.").groups[0].hp == (5, 4)


def test_a_door_with_hit_points_is_no_monster():
    assert met("The door (AC 15, 18 hp) is barred. The statue has AC 17 and 30 hit points.") == []


def test_one_with_a_name_is_of_its_kind():
    (ogre,) = room("The jailer, an ogre named Thud, sits by the fire.").groups
    assert (ogre.monster, ogre.leader) == ("ogre", "Thud")


def test_a_heading_counts_but_does_not_fill_a_room():
    assert met("They are playing dice.", heading="Goblins (4)") == [("4", "goblin")]
    assert met("Pots and pans.", heading="Goblin Kitchen") == []


def test_the_books_bestiary_gives_names_and_figures():
    bestiary = "# Zorb\n\n|Armor Class: | 15\nHit Dice: | 4\nDamage: | 2d6\n\nBoar: HD3+1 AC6 1d8."
    dungeon = dungeon_from(key_of("Two zorbs, and 4 war boars.", sections={"Monsters": bestiary}))
    zorbs, boars = dungeon.rooms[0].groups
    assert (zorbs.monster, zorbs.stats, dungeon.monsters["zorb"].level) == ("zorb", None, 4)
    assert (boars.monster, boars.stats.damage) == ("war boar", "1d8")


def test_a_block_in_one_room_serves_another():
    rooms = dungeon_from(key_of("2 ghouls (AC 6, HD 2, Dmg 1d3) feed.", "Three ghouls wait.")).rooms
    assert (rooms[1].groups[0].number, rooms[1].groups[0].stats.level) == ("3", 2)


def test_bold_type_marks_a_monster_only_in_a_book_that_keeps_it_for_them():
    unknown = "Six **twig blights** are rooted here."
    assert dungeon_from(key_of(unknown, "An **ogre** and a **troll**.")).rooms[0].groups[0].monster == "twig blight"
    assert dungeon_from(key_of(unknown, "An old **well** and a **table**.")).rooms[0].groups == ()


def test_doubtful_creatures_are_only_suggested():
    found = room("Cold ashes. There is a 2 in 6 chance that 2 ghouls (AC 6, HD 2, Dmg 1d3) are feeding here.")
    (suggestion,) = found.suggestions
    assert found.groups == ()
    assert (suggestion.occupants.monster, suggestion.occupants.number) == ("ghoul", "2")
    assert suggestion.words.startswith("There is a 2 in 6 chance")


def test_the_referee_is_told_of_a_number_that_is_guessed():
    with pytest.warns(UserWarning, match="does not say how many monsters are in room 1"):
        assert met("Ghouls crouch among the bones.") == [("1d6", "ghoul")]


def test_in_another_language_only_blocks_make_groups():
    key = key_of("Il y a un dragon peint sur le mur, et une table.", "4 Squelettes : AC 13, HD 1, Dam 1d6")
    painted, guarded = dungeon_from(key).rooms
    assert (painted.groups, painted.suggestions) == ((), ())
    assert [(group.number, group.monster) for group in guarded.groups] == [("4", "squelette")]


def test_a_block_in_one_room_shows_that_a_name_in_another_is_a_creatures():
    rooms = dungeon_from(key_of("Zorb: AC 6, HD 2, Dmg 1d3", "By the stove are two zorbs.")).rooms
    assert [(group.number, group.monster, group.stats.level) for group in rooms[1].groups] == [("2", "zorb", 2)]


def test_one_that_is_spoken_of_as_known_is_here_unless_another_room_has_it():
    known = "The troll drops on whoever comes in."
    assert met(known) == [("1", "troll")]
    assert dungeon_from(key_of(known, "A troll sleeps here.")).rooms[0].groups == ()


@pytest.mark.parametrize("label", ["Hedda, Fighter 3", "Hedda (Fighter 3)", "Hedda, 3rd level Fighter"])
def test_a_level_is_not_a_number_of_creatures(label):
    assert met(f"{label}: AC 16, #At 1, Dam 1d8, Mv 20', ML 9") == [("1", "Hedda, Fighter")]


def test_a_list_that_opens_with_dice_is_no_table():
    assert met("# Contents\n\n- • 2d10 giant bats\n- • A trowel") == [("2d10", "giant bat")]


def test_a_name_under_the_heading_of_monsters_is_one():
    assert met("# Monsters\n\nZorbs (4), which want only to be left alone.") == [("4", "zorb")]


def test_a_block_after_a_phrase_is_for_those_who_are_counted():
    assert met("3 iron peacocks strut about and shriek at strangers (HD 2, AC 3, 1d6).") == [("3", "iron peacock")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("2 tengus (HD 4, AC 5, 1d8) perch here.", "tengu"),
        ("3 zarkus (HD 4, AC 5, 1d8) perch here.", "zarku"),
        ("3 Zarkus: HD 4, AC 5, Dmg 1d8", "zarku"),
        ("2 nautilus (HD 4, AC 5, 1d8) drift here.", "nautilus"),
        ("An octopus (HD 4, AC 5, 1d8) lurks here.", "octopus"),
    ],
)
def test_a_plural_may_end_in_us(text, name):
    assert [monster for _, monster in met(text)] == [name]


@pytest.mark.parametrize(
    ("text", "asleep"),
    [
        ("5 goblins, snoring.", True),
        ("An ogre (AC 5, HD 4, Dmg 1d10) lies fast asleep by the fire.", True),
        ("Two sleeping wolves guard the door.", True),
        ("Three bandits are here. They are sound asleep.", True),
        ("An ogre pretends to be asleep.", False),
        ("6 goblins sleep here by day.", False),
        ("Two goblins are asleep, and three more goblins play dice.", False),
        ("3 goblins guard a sleeping child.", False),
    ],
)
def test_sleepers(text, asleep):
    assert room(text).groups[0].asleep == asleep


def test_sleepers_wait_for_the_referee_and_never_surprise_the_party():
    dungeon = dungeon_from(key_of("Dust.", "5 goblins, snoring."))
    for seed in range(8):
        crawl = Crawl.new("classic", dungeon=dungeon, seed=seed)
        crawl.do("set room 2")
        assert (crawl.view().encounter, [one for one in offers(crawl, "player") if one.group == "sleeper"]) == (
            None,
            [],
        )
        (wake,) = (one for one in offers(crawl, "referee") if one.group == "sleeper")
        crawl.do(wake.line)
        assert (wake.about, crawl.view().encounter.party_surprised) == ("goblin (asleep)", False)


def test_with_no_referee_sleepers_are_met():
    dungeon = replace(dungeon_from(key_of("5 goblins, snoring.")), partial=False)
    crawl = Crawl.new("classic", dungeon=dungeon, seed=1, solo=True)
    assert crawl.view().encounter


def test_sleepers_are_corrected_in_one_step():
    edit = RevisePart(("room", "1", "occupants", 0), {"asleep": None})
    (group,) = revise(dungeon_from(key_of("5 goblins, snoring.")), edit)[0].rooms[0].groups
    assert (group.asleep, group.noise_wakes, group.solo_wakes) == (False, False, False)
