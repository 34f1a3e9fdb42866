"""Which things an entry puts in view or only suggests, and what its traps are set on."""

import pytest
from msgspec.structs import replace
from support.entries import key_of

from tenfoot import Crawl
from tenfoot.errors import Refused
from tenfoot.formats.adventures.contents import dungeon_from
from tenfoot.formats.adventures.contents.sentences import sentences_of
from tenfoot.formats.adventures.contents.sight import is_in_view
from tenfoot.formats.adventures.key import Paragraph
from tenfoot.formats.dungeon_toml import dungeon_mistakes, parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.editing.entries import accept
from tenfoot.model.atlas import room_title, shown_number
from tenfoot.model.dungeon import Passage, Room
from tenfoot.model.edits import AcceptSuggestion
from tenfoot.views.suggestions import shown_suggestion

NEEDLE = "An oak chest has a poison needle in its lock (1d4 damage)."
WARD = "Whoever opens the door is struck by lightning for 1d4 damage."


def read(text, *ways):
    return replace(dungeon_from(key_of(text, "Dust.", "Dust.")), passages=ways)


def shown(dungeon):
    room = dungeon.rooms[0]
    return [shown_suggestion(dungeon, room, nth) for nth in range(len(room.suggestions))]


def accepted(dungeon, edit=None):
    dungeon = accept(dungeon, edit or AcceptSuggestion("1", 0))[0]
    assert list(dungeon_mistakes(dungeon)) == []
    return dungeon


def kinds(crawl, line):
    return [entry.type for entry in crawl.do(line)]


@pytest.mark.parametrize(
    ("text", "where"),
    [
        (NEEDLE, "on a chest"),
        ("An iron coffer holds 30 gp. It is trapped with gas (save or sleep).", "on the iron coffer"),
        ("A strongbox sits by the door. Opening it fires a dart (1d4 damage).", "on a strongbox"),
        ("Lifting the jade idol sets off a blade trap (1d8 damage).", "on an idol"),
        (WARD, "on a new door"),
        ("The north door is trapped with acid (1d6 damage).", "on a new north door"),
        ("A door north leads to 2. Its handle has a poison needle.", "on the north door to 2"),
        ("A pit trap (1d6 damage) lies before the door.", "on crossing the room"),
        ("A tripwire beside the chest fires darts (1d4 damage).", "on crossing the room"),
        ("A chest stands here. A blade trap swings across the hall (1d8 damage).", "on crossing the room"),
    ],
)
def test_a_trap_says_where_it_will_go(text, where):
    dungeon = read(text)
    assert shown(dungeon)[0].title.partition(", ")[2] == where
    assert parse_dungeon("trial.toml", dungeon_toml(dungeon)) == dungeon
    for edit in (None, *dict(shown(dungeon)[0].choices).values()):
        accepted(dungeon, edit)


def test_a_trap_on_a_chest_waits_until_that_is_opened():
    crawl = Crawl.new("classic", dungeon=accepted(read(NEEDLE.replace("(", "(5-in-6, "))), seed=1)
    assert "trap_fired" not in kinds(crawl, "go 2") + kinds(crawl, "go 1")
    assert {"trap_fired", "trap_misfired"} & {*kinds(crawl, "open chest")}


def test_a_chest_that_is_opened_is_not_carried_off():
    dungeon = accepted(read(NEEDLE))
    room = dungeon.rooms[0]
    dungeon = replace(dungeon, rooms=(replace(room, items=(replace(room.items[0], trap=None),)),))
    assert kinds(Crawl.new("classic", dungeon=dungeon, seed=1), "take chest") == ["thing_opened"]


def test_a_trap_does_not_show_a_hidden_chest():
    assert accepted(read(f"Loose boards hide a hole. {NEEDLE}")).rooms[0].items[0].hidden
    assert not accepted(read(f"{NEEDLE} Loose boards hide a hole.")).rooms[0].items[0].hidden


def test_a_trap_goes_on_the_only_door():
    dungeon = accepted(read(WARD, Passage("1", "2", id="a"), Passage("1", "3", kind="opening", id="b")))
    assert ([bool(way.trap) for way in dungeon.passages], dungeon.rooms[0].traps) == ([True, False], ())


def test_a_new_door_may_lead_to_the_next_room():
    dungeon = read(WARD)
    (way,) = accepted(dungeon, dict(shown(dungeon)[0].choices)["On a new door to 2"]).passages
    assert (way.end, way.trap.name) == ("2", "lightning trap")


def test_of_several_doors_the_referee_chooses():
    dungeon = read(WARD, Passage("1", "2", id="a"), Passage("3", "1", id="b"))
    (one,) = shown(dungeon)
    assert one.accept is None
    with pytest.raises(Refused, match="several doors"):
        accepted(dungeon)
    choices = dict(one.choices)
    assert [bool(way.trap) for way in accepted(dungeon, choices["On the door to 3"]).passages] == [False, True]
    assert accepted(dungeon, choices["On crossing the room"]).rooms[0].traps


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("A carved throne, 300 gp.", False),
        ("Two tapestries (40 gp each) hang here. A secret door is to the east.", False),
        ("A chest in the corner holds 90 gp.", False),
        ("Under the straw is a chest with 90 gp.", True),
        ("A secret panel slides back. There is a chest with 90 gp.", True),
        ("A chest holds 90 gp. It is invisible.", True),
        ("The crate contains a rug worth 50 gp.", True),
        ("A rug worth 50 gp is rolled up in a sack.", True),
        ("A ring worth 50 gp.", True),
    ],
)
def test_only_what_cannot_be_missed_could_be_in_view_and_even_that_is_hidden_if_it_has_worth(text, hidden):
    (item,) = read(text).rooms[0].items
    assert (is_in_view(item.name, sentences_of([Paragraph(text)]), 0), item.hidden) == (not hidden, True)


@pytest.mark.parametrize(
    ("text", "entered", "suggested"),
    [
        ("A ring, 20 gp, and a silver comb of the queen. 70 gp.", ["ring", "silver comb"], []),
        ("A silver comb. 70 gp.", [], ["Thing: silver comb, worth 70", "Thing: heap of coins, 70 coins"]),
        ("Mouldy straw. 70 gp.", ["heap of coins"], []),
        ("An elven bow +1 and +2 chain mail.", [], ["Magic item: elven bow +1", "Magic item: +2 chain mail"]),
        ("On the shelf is a potion of healing.", [], ["Magic item: potion of healing"]),
        ("A sword +1 worth 400 gp.", ["sword"], []),
        ("It is only hurt by magic swords. Its spear +1 to hit. He wants the axe +1.", [], []),
        ("The pelts can be sold in town for 30 gp.", [], ["Thing: pelts, worth 30"]),
        ("You could sell the spices to a cook for 15 gp.", [], ["Thing: spices, worth 15"]),
        ("She will sell her lamp for 5 gp. The smith sells nails for 1 gp.", [], []),
    ],
)
def test_doubtful_treasure_is_suggested(text, entered, suggested):
    dungeon = read(text)
    assert [item.name for item in dungeon.rooms[0].items] == entered
    assert [one.title for one in shown(dungeon)] == suggested


def test_players_are_not_told_a_magic_items_name():
    crawl = Crawl.new("classic", dungeon=accepted(read("A cursed dagger of spite +1.")), seed=1)
    crawl.do("reveal dagger")
    crawl.do("take dagger")
    told = " ".join(entry.text for entry in crawl.log(role="player"))
    assert "takes the dagger." in told
    assert "spite" not in told


@pytest.mark.parametrize(
    ("number", "name"),
    [("the-outside", "Outside"), ("kings-hall", "The King's Hall"), ("hall-of-the-old", "Hall of the Old Gods")],
)
def test_an_id_that_only_spells_a_name_is_not_shown(number, name):
    assert (shown_number(number, name), room_title(Room(number, heading=name))) == ("", name)
    assert (shown_number("12", name), shown_number("a", "A hall")) == ("12", "a")
