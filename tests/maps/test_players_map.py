"""The players' map and journal are the same in dungeons that differ only in what the party has not found."""

import random

import pytest
from msgspec.structs import replace
from support.players import attempt
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, maps
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.model.dungeon import OUTSIDE, Item, Passage, Room, Trap
from tenfoot.model.effects import RevealEffect
from tenfoot.model.viewer import PLAYERS
from tenfoot.prep.handouts import journal_markdown, map_svg


def without_secrets(dungeon):
    """No traps, hidden things or secret doors, and other numbers, titles, order and coordinates."""

    def renamed(room):
        return room if room in (OUTSIDE, "") else f"9{room}"

    def moved(cells):
        return tuple((x + 7, y - 3, *size) for x, y, *size in cells)

    rooms = [
        replace(
            room,
            id=renamed(room.id),
            note="",
            traps=(),
            items=tuple(replace(item, trap=None) for item in room.items if not item.hidden),
            features=tuple(
                replace(one, effects=tuple(effect for effect in one.effects if not isinstance(effect, RevealEffect)))
                for one in room.features
            ),
            floor=moved(room.floor),
            columns=moved(room.columns),
            water=moved(room.water),
        )
        for room in reversed(dungeon.rooms)
    ]
    passages = [
        replace(
            way, start=renamed(way.start), end=renamed(way.end), barred=renamed(way.barred), at=moved([way.at])[0],
            id="", trap=None,
        )
        for way in dungeon.passages
        if not way.secret
    ]  # fmt: skip
    levels = tuple(replace(level, name="") for level in dungeon.levels)
    return replace(dungeon, title="Other", start="91", levels=levels, rooms=tuple(rooms), passages=tuple(passages))


def with_more_secrets(dungeon):
    """Every room hides a purse, and a door to a vault that is far away or deep down."""
    purse = Item("purse", hidden=True, trap=Trap("needle", "darts"))
    vaults = [Room("far", floor=((-90, -90, 9, 9),)), Room("deep", level=7)]
    doors = [
        Passage(room.id, vaults[at % 2].id, ("north", "west", "")[at % 3], secret=True)
        for at, room in enumerate(dungeon.rooms)
    ]
    rooms = [replace(room, items=(purse, *room.items)) for room in dungeon.rooms]
    return replace(dungeon, rooms=(*vaults, *rooms), passages=(*doors, *dungeon.passages))


def tamed(dungeon, floors):
    """With nothing to halt a walk, and perhaps no geometry."""
    calm = {"occupants": None, "lair": False, "traps": (), "hazard": None, "sound": "", "glow": ""}
    rooms = [replace(room, floor=room.floor * floors, **calm) for room in dungeon.rooms]
    ways = [replace(way, stuck=False, locked=False, barred="", tool="", trap=None) for way in dungeon.passages]
    levels = tuple(replace(level, table="") for level in dungeon.levels)
    return replace(dungeon, rooms=tuple(rooms), passages=tuple(ways), levels=levels, tables={})


@pytest.mark.parametrize("floors", [True, False], ids=["mapped", "diagram"])
def test_players_cannot_tell_two_dungeons_apart_by_their_unfound_secrets(floors, tmp_path):
    sample = tamed(read_dungeon("sample"), floors)
    paths = tmp_path / "plain.toml", tmp_path / "secretive.toml"
    for path, dungeon in zip(paths, (without_secrets(sample), with_more_secrets(sample)), strict=True):
        path.write_text(dungeon_toml(dungeon), encoding="utf-8")
    crawls, rng = [Crawl.new("minimal", dungeon=path, seed=1) for path in paths], random.Random(1)
    for crawl in crawls:
        crawl.do("set encounters.chance 0")
    for _ in range(70):
        exits = [way for way in crawls[0].view("player").place.exits if "way out" not in way.state]
        line = f"go {rng.choice([way for way in exits if not way.to] or exits).name}"
        for crawl in crawls:
            attempt(crawl, line, "player")
        assert crawls[0].view("player") == crawls[1].view("player")
        assert maps.draw(crawls[0]._game, PLAYERS) == maps.draw(crawls[1]._game, PLAYERS)
    assert len(maps.draw(crawls[0]._game, PLAYERS).levels) == 2
    for handout in (map_svg, journal_markdown):
        assert handout(crawls[0], "player") == handout(crawls[1], "player")
        assert handout(crawls[0]) != handout(crawls[1])


def players_map(table):
    return map_svg(table.crawl, "player")


@pytest.mark.parametrize("floor", ["", "floor = [[0, 0, 3, 3]]"])
@pytest.mark.parametrize(
    "hidden",
    [
        {"beyond": "floor = [[-9, -21, 20, 20]]\nround = true"},
        {"beyond": "level = 4\nname = 'Lair'\noccupants = { monster = 'orc' }"},
        {"door": "locked = true"},
        {"door": "barred = '2'"},
        {"door": "trap = { name = 'needle', stock = 'darts' }"},
        {"here": "trap = [{ name = 'pit', stock = 'pit' }]"},
    ],
    ids=str,
)
def test_nothing_shows_of_an_untried_door_or_what_is_beyond_it(floor, hidden):
    secretive = hidden | {"here": f"{floor}\n{hidden.get('here', '')}"}
    assert players_map(Scripted(dungeon=two_rooms(here=floor))) == players_map(Scripted(dungeon=two_rooms(**secretive)))


def test_a_lock_shows_once_it_has_been_tried():
    table = Scripted(dungeon=two_rooms(door="locked = true"))
    assert "Locked" not in players_map(table)
    table.do("open north")
    assert "Locked" in players_map(table)


def test_what_the_referee_adds_shows_only_as_far_as_the_party_can_see():
    plain, secretive = Scripted(), Scripted()
    plain.do("go north", "go east", "add door south")
    secretive.do("add door west secret", "add room 9", "go north", "add trap pit", "go east", trigger=6)
    secretive.do("add treasure 9 coins hidden", "add door south to +0")
    assert players_map(plain) == players_map(secretive)


def test_things_in_the_dark_and_rooms_rushed_through_are_not_on_the_map():
    dark = Scripted(dungeon=two_rooms(here="item = [{ name = 'idol' }]"))
    assert "Idol" in players_map(dark)
    dark.do("douse")
    assert "Idol" not in players_map(dark)
    rushed = Scripted("dan-rulez", dungeon=two_rooms(door="kind = 'opening'", beyond="name = 'Shrine'\nlevel = 2"))
    rushed.do("run north")
    assert rushed.view.room == "2"
    assert [word for word in ("Shrine", "Level 2", "<circle", "data-exit=") if word in players_map(rushed)] == []


def test_a_passage_is_marked_one_way_for_players_once_they_have_gone_through():
    table = Scripted(dungeon=two_rooms(door="open = true\none_way = true"))
    assert ["One way only" in map_svg(table.crawl, role=role) for role in ("referee", "player")] == [True, False]
    table.do("go north")
    assert "One way only" in map_svg(table.crawl, role="player")
