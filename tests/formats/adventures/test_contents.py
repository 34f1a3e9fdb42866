"""The treasure, traps, ways and tables that are read out of a key, and the dungeon that they make."""

import pytest
from msgspec.structs import replace
from support import BUILT_IN
from support.entries import key_of, paragraphs

from tenfoot import Crawl
from tenfoot.formats.adventures.contents import dungeon_from
from tenfoot.formats.adventures.key import AdventureKey, RoomEntry, SectionEntry, text_of
from tenfoot.formats.dungeon_toml import dungeon_mistakes, parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml

WANDERING = "|d4 | Encounter\n1-2 | 1d4 rats\n3 | Ghoul\n4 | Dripping water"
WHOLE = key_of(
    "Three orcs (AC 6, HD 1, hp 5, 4, 4, Dmg 1d6) guard a chest with 40 gp. A locked door north leads to 2.",
    "A covered pit (1d6 damage) lies before two zorbs. A secret door hides a cursed ring worth 90 gp.",
    "Thud (Skill 7, Stamina 12, Initiative 2) snores. A hag (8 HP, 9 STR, 12 DEX, 14 WIL, claws d8) sings.",
    "Bare stone.",
    sections={"Wandering monsters": WANDERING, "Monsters": "Zorb: AC 7 [12], HD 2* (9hp), Att 1 × bite (1d6), ML 8"},
)


def rooms_after(text):
    """The room that has this entry, and nineteen empty ones."""
    return dungeon_from(key_of(text, *[""] * 19)).rooms


def ways(rooms):
    found = (one.passage for room in rooms for one in room.suggestions if one.passage)
    return [
        " ".join(filter(None, (way.end, way.side, way.kind, "secret" * way.secret, "locked" * way.locked)))
        for way in found
    ]


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("A bag holds 600 gp, 1,200 sp, and 8 cp.", [("bag", {"gp": 600, "sp": 1200, "cp": 8}, 0)]),
        ("Treasure: 120 gp, ivory comb (30 gp).", [("heap of coins", {"gp": 120}, 0), ("ivory comb", {}, 30)]),
        (
            "A gold necklace with gems worth 500 gp, and a 50 gp garnet.",
            [("gold necklace", {}, 500), ("garnet", {}, 50)],
        ),
        ("Three rubies (100 gp each).", [("3 rubies", {}, 300)]),
        ("The 2 chests contain 70 sp each.", [("2 chests", {"sp": 140}, 0)]),
        ("A jade frog sits on the shelf. It is worth 200 gp.", [("jade frog", {}, 200)]),
        ("A cursed ring (90gp), and a ring (10gp).", [("ring", {}, 90), ("ring 2", {}, 10)]),
        ("He sells rope for 1 gp, and offers 100 gp for the idol. It is worth 50 XP.", []),
        ("Each has 5 sp. There are 1d6 gp in the drain, and 2d6 x 10 gp or 1-6 gp below.", []),
        ("3 gold rings and a silver dagger. The toll is 2 gp a head.", []),
    ],
)
def test_treasure(text, things):
    items = rooms_after(text)[0].items
    assert [(item.name, item.metals, item.value) for item in items] == things
    assert all(item.hidden and not item.text for item in items)


@pytest.mark.parametrize(
    ("text", "trap"),
    [
        (
            "The lock is trapped with a needle (save vs. poison or die).",
            ("needle trap", "", "poison", "avoids", True, None),
        ),
        (
            "Trap. A pressure plate fires darts: DC 13 saving throw, 7 (2d6) piercing damage, or half on a success.",
            ("dart trap", "2d6", "physical", "halves", False, None),
        ),
        ("A pit opens on a 2-in-6 chance; 1-6 damage.", ("pit trap", "1d6", "environmental", "none", False, 2)),
        ("Whoever opens it is cut by a blade for 2d8 damage.", ("blade trap", "2d8", "physical", "none", False, None)),
        ("The chest is not trapped. There are no traps here.", None),
        ("A trap door leads up. A gnome is trapped in the cage.", None),
        ("He knows of the trap in room 4.", None),
    ],
)
def test_traps(text, trap):
    found = [one.trap for one in rooms_after(text)[0].suggestions if one.trap]
    read = [(t.name, t.effect.damage, t.effect.harm, t.effect.defence, t.effect.deadly, t.chance) for t in found]
    assert read == ([trap] if trap else [])


@pytest.mark.parametrize(
    ("text", "exits"),
    [
        ("A locked door north leads to 5. Stairs down to #12. See #17.", ["5 north door locked", "12 down stairs"]),
        (
            "Exits: north to 12, east to 14 (locked), W: 3 (secret door)",
            ["12 north opening", "14 east door locked", "3 west door secret"],
        ),
        ("North: Archway to area 4.", ["4 north archway"]),
        ("A secret door in the south wall leads into the crypt (area 16).", ["16 south door secret"]),
        ("Behind the loom is a concealed door.", ["door secret"]),
        ("There are no secret doors. The tunnel is 2 to 3 feet wide. The key opens the door to room 18.", []),
        ("A door leads to 99.", []),
    ],
)
def test_ways_out(text, exits):
    assert ways(rooms_after(text)) == exits


def test_a_way_that_both_rooms_tell_of_is_suggested_once():
    rooms = dungeon_from(key_of("A door leads to 2.", "The locked door west opens to room 1.")).rooms
    assert ways(rooms) == ["2 east door locked"]


def test_a_list_of_exits_may_be_only_links():
    heading, link = paragraphs("# Exits\n\nThe long way round")
    rooms = (RoomEntry("a", "", (heading, link._replace(links=("b",)))), RoomEntry("b", "", ()))
    assert ways(dungeon_from(AdventureKey("", rooms, ())).rooms) == ["b opening"]


def test_a_mermaid_graph_gives_ways():
    graph = "`flowchart TD\nA[Room 1] -->|locked| B[Room 2] --- C[3: Well]\nC <--> S[Surface]\nB --> A"
    assert ways(dungeon_from(key_of("", "", "", sections={"Map": graph})).rooms) == ["2 door locked", "3 opening"]


def test_a_number_means_the_room_of_its_own_level():
    rooms = [RoomEntry(name, "", ()) for name in ("1", "2")]
    rooms += [RoomEntry("L2-1", "", paragraphs("A door leads to 2."), 2), RoomEntry("L2-2", "", (), 2)]
    assert ways(dungeon_from(AdventureKey("", tuple(rooms), ())).rooms) == ["L2-2 door"]


@pytest.mark.parametrize(
    "text",
    [
        WANDERING,
        "1-2 1d4 rats\n\n3 Ghoul\n\n4 Dripping water",
        "Roll 1d4 each hour:\n\n- 1d4 rats\n- A ghoul\n- 2 orcs\n- Dripping water",
        "Wandering monsters (1d4): 1. 1d4 rats; 2. 3 bats; 3. an ogre; 4. nothing",
    ],
)
def test_a_wandering_table_is_the_dungeons_and_rumours_are_not(text):
    rumours = "|d4 | Rumour\n1-2 | 3 orcs live here\n3-4 | 2 dragons sleep"
    dungeon = dungeon_from(key_of("", sections={"Rumours": rumours, "Random encounters": text}))
    table = dungeon.tables[dungeon.table]
    assert (table.row(1).monster, table.row(1).number, table.rows[-1].max) == ("rat", "1d4", 4)
    assert "rumours" in dungeon.tables


def test_tables_go_to_their_levels_and_sections():
    rooms = (RoomEntry("1", "", (), 1, "Cave"), RoomEntry("2", "", (), 1), RoomEntry("3", "", (), 2))
    sections = (
        SectionEntry("Cave", paragraphs("1d6 Wandering Orcs: AC 14, HD 1, Dam 1d8")),
        SectionEntry("Encounters on level 2", paragraphs(WANDERING)),
    )
    dungeon = dungeon_from(AdventureKey("", rooms, sections))
    (orcs,) = dungeon.tables[dungeon.rooms[0].table].rows
    assert (orcs.monster, orcs.number, orcs.stats.damage) == ("orc", "1d6", "1d8")
    assert [level.table for level in dungeon.levels] == ["", "encounters on level 2"]
    assert (dungeon.table, dungeon.rooms[1].table, dungeon.monsters) == ("", "", {})


def test_the_rows_of_a_rooms_table_are_not_its_occupants():
    assert rooms_after(f"Whoever rings the bell rolls:\n\n{WANDERING}")[0].groups == ()


def test_every_word_is_kept_and_none_is_for_players():
    dungeon = dungeon_from(WHOLE)
    assert [room.note for room in dungeon.rooms] == [text_of(room.paragraphs) for room in WHOLE.rooms]
    assert not any(room.name or room.text or room.traps for room in dungeon.rooms)
    assert (dungeon.passages, dungeon.hook, dungeon.story, dungeon.partial) == ((), "", "", True)
    assert all(one.words in room.note for room in dungeon.rooms for one in room.suggestions)


def test_a_place_may_be_called_outside():
    dungeon = dungeon_from(AdventureKey("", (RoomEntry("outside", "Outside", ()),), ()))
    assert (dungeon.start, list(dungeon_mistakes(dungeon))) == ("the-outside", [])


def test_it_reads_back_as_it_is_written():
    dungeon = dungeon_from(WHOLE)
    assert parse_dungeon("trial.toml", dungeon_toml(dungeon)) == dungeon


@pytest.mark.filterwarnings("ignore:The key does not say how many")
@pytest.mark.parametrize("text", ["3 orcs, " * 300, "AC 5 " * 300, "999d999 orcs, 0 rats, 99999999 gp", "(" * 3000])
def test_odd_entries_make_a_valid_dungeon(text):
    dungeon = dungeon_from(key_of(text, "Orc: AC 5, HD 1, 1d6\n\n" * 30))
    assert parse_dungeon("trial.toml", dungeon_toml(dungeon)).rooms[0].note == text.strip()


@pytest.mark.parametrize("rules", BUILT_IN)
def test_it_plays_with_its_traps_accepted(rules):
    dungeon = dungeon_from(WHOLE)
    rooms = (replace(room, traps=tuple(one.trap for one in room.suggestions if one.trap)) for room in dungeon.rooms)
    dungeon = replace(dungeon, rooms=tuple(rooms))
    assert list(dungeon_mistakes(dungeon)) == []
    for room in dungeon.rooms[:3]:
        crawl = Crawl.new(rules, dungeon=replace(dungeon, start="4"), seed=1)
        told = " ".join(entry.text for entry in [*crawl.do(f"go {room.id}"), *crawl.do("fight")])
        assert all(group.monster in told for group in room.groups)


@pytest.mark.parametrize(
    "line",
    [
        "Wandering monsters (1/6 every two turns): 1. 1d6 rats 2-3. 2 ghouls 4. a lost goat",
        "There is a 1 in 6 chance of an encounter: 1 1d6 rats, 2–3 2 ghouls, 4 a lost goat.",
    ],
)
def test_a_wandering_table_may_be_run_into_one_line(line):
    dungeon = dungeon_from(key_of("Dust.", sections={"Notes": line}))
    rows = dungeon.tables[dungeon.table].rows
    assert [(row.max, row.text) for row in rows] == [(1, "1d6 rats"), (3, "2 ghouls"), (4, "a lost goat")]


def test_a_sections_name_may_give_its_tables_die():
    dungeon = dungeon_from(key_of("Dust.", sections={"Rumours (1d2)": "1. Salt is dear.\n\n2. It will snow."}))
    assert (list(dungeon.tables), dungeon.table) == (["rumours"], "")


def test_a_price_at_the_end_of_brackets_is_for_the_thing_before_them():
    (honey,) = dungeon_from(key_of("Honey (3 uses, cures coughs, worth 60gp)")).rooms[0].items
    assert (honey.name, honey.value) == ("honey", 60)
