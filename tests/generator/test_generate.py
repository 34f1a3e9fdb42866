"""What holds of every generated dungeon. scripts/check_generated.py tries a thousand."""

from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import product

import msgspec
import pytest
from support import BUILT_IN
from support.players import random_play

from tenfoot import Crawl, Refused
from tenfoot.dice.notation import parse
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeon_toml import parse_dungeon
from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.generator import generate
from tenfoot.generator.themes import common
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Room
from tenfoot.model.geometry import STEPS, squares
from tenfoot.prep.dungeons import generate_dungeon

SIZES = [3, 3, 3, 4, 5, 6, 8, 10, 12, 14, 16, 18, *[20] * 6, *[30] * 6, 100]


@cache
def dungeons():
    return [generate(seed, rooms) for seed, rooms in enumerate(SIZES)]


def of_size(rooms):
    return [dungeon for dungeon, size in zip(dungeons(), SIZES, strict=True) if size == rooms]


def test_it_has_the_rooms_asked_for_and_no_flaw():
    assert [sum(room.kind == "room" for room in dungeon.rooms) for dungeon in dungeons()] == SIZES
    assert [flaw for dungeon in dungeons() for flaw in flaws(dungeon)] == []


def test_it_reads_back_equal():
    for dungeon in dungeons()[::3]:
        assert parse_dungeon("generated", dungeon_toml(dungeon)) == dungeon


def test_a_seed_gives_the_same_dungeon_on_every_platform():
    """Any change to the generator or its tables changes this digest. Nothing else may."""
    assert sha256(msgspec.json.encode(of_size(100))).hexdigest()[:16] == "bab77ef83c0cf3b6"


@pytest.mark.parametrize("rooms", [-1, 2, 2001, 10**30])
def test_a_size_past_the_limits_is_refused(rooms):
    with pytest.raises(Refused, match="from 3 to 2,000 rooms"):
        generate(1, rooms)


def test_rock_parts_all_floors_and_each_door_is_the_square_between_two():
    for dungeon in dungeons():
        owners = [(cell, room.id) for room in dungeon.rooms for cell in squares(room)]
        owner = dict(owners)
        assert len(owner) == len(owners)
        for ((x, y), room), dx, dy in product(owners, (0, 1), (-1, 0, 1)):
            assert owner.get((x + dx, y + dy), room) == room
        assert len({way.at for way in dungeon.passages} - owner.keys()) == len(dungeon.passages)
        for way in dungeon.passages:
            (x, y), (dx, dy) = way.at, STEPS["north" if way.side == "down" else way.side]
            assert (owner[x - dx, y - dy], owner.get((x + dx, y + dy), OUTSIDE)) == (way.start, way.end)
            assert not {(x + dy, y + dx), (x - dy, y - dx)} & owner.keys()


def test_water_and_columns_are_inside_their_rooms():
    for room in (room for dungeon in dungeons() for room in dungeon.rooms):
        floor = set(squares(room))
        assert set(room.water) < floor
        assert all({(x, y), (x - 1, y - 1)} <= floor for x, y in room.columns)


def test_there_are_loops_and_a_way_out_and_no_wall_has_two_doors():
    for dungeon in dungeons():
        (way_out,) = [way for way in dungeon.passages if way.end == OUTSIDE]
        assert way_out.start == dungeon.start == "1"
        assert len(dungeon.passages) - 1 >= len(dungeon.rooms)
        exits = Counter((room, way.side_from(room)) for way in dungeon.passages for room in (way.start, way.end))
        assert max(exits.values()) == 1


def side_rooms(dungeon):
    """The dead ends that do not hold the prize."""
    doors = Counter(room for way in dungeon.passages for room in (way.start, way.end))
    dead_ends = (room.id for room in dungeon.rooms if doors[room.id] == 1)
    return {f"room {room}" for room in dead_ends if f"in room {room}." not in dungeon.story}


def test_a_party_that_finds_no_secret_door_misses_only_side_rooms():
    for dungeon in dungeons():
        blind = msgspec.structs.replace(dungeon, passages=tuple(way for way in dungeon.passages if not way.secret))
        assert {flaw.where for flaw in flaws(blind)} <= side_rooms(dungeon)


def test_only_stairs_join_levels():
    assert [len(of_size(rooms)[0].levels) for rooms in (20, 30, 100)] == [1, 2, 5]
    for dungeon in dungeons():
        level = {room.id: room.level for room in dungeon.rooms} | {OUTSIDE: 1}
        assert all(level[way.end] - level[way.start] == (way.kind == "stairs") for way in dungeon.passages)


def test_one_of_the_usual_size_has_something_of_everything():
    for dungeon in of_size(20):
        for kind in ("secret", "barred", "locked", "stuck"):
            assert any(getattr(way, kind) for way in dungeon.passages), kind
        assert any(room.lair for room in dungeon.rooms)
        assert any(room.sound or room.smell or room.glow or room.air for room in dungeon.rooms)
        assert dungeon.title
        assert "{" not in dungeon.title + dungeon.story


def test_six_seeds_in_a_row_share_no_theme():
    assert len({dungeon.rooms[0].text for dungeon in of_size(20)}) == 6
    assert len({dungeon.levels[0].name for dungeon in of_size(20)}) == 6


def test_no_description_is_repeated_within_thirty_rooms():
    for dungeon in dungeons()[:-1]:
        names = [room.name for room in dungeon.rooms if room.kind == "room"]
        assert len(set(names)) == len(names)
        assert len({room.text for room in dungeon.rooms} - {""}) == len(dungeon.rooms)
        assert not any("[" in room.text for room in dungeon.rooms)


def test_the_party_comes_for_one_prize_and_the_hook_names_it():
    for dungeon in dungeons():
        (prize,) = [item for room in dungeon.rooms for item in room.items if item.prize]
        assert prize.name in dungeon.hook


def test_every_lair_sends_out_wanderers():
    for dungeon in dungeons():
        lairs = {(room.groups[0].monster, room.id) for room in dungeon.rooms if room.lair}
        rows = [row for table in dungeon.tables.values() for row in table.rows if row.monster]
        assert {(row.monster, row.lair) for row in rows if row.lair} == lairs
        met = {row.monster for row in rows} | {group.monster for room in dungeon.rooms for group in room.groups}
        assert met <= dungeon.monsters.keys()


def test_every_lair_has_a_trap_that_its_occupants_could_have_made():
    laid, found = ({trap.name for trap in traps} for traps in (common().laid_traps, common().den_traps))
    lairs = [(dungeon, room) for dungeon in dungeons() for room in dungeon.rooms if room.lair]
    assert len(lairs) > 40
    for dungeon, room in lairs:
        (trap,) = room.traps
        assert trap.name in (laid if dungeon.monsters[room.groups[0].monster].clever else found)


def test_some_doors_are_strong_or_thick_or_need_a_tool_and_most_are_not():
    doors = [way for dungeon in dungeons() for way in dungeon.passages if way.kind == "door"]
    assert {way.material for way in doors} == {"", "iron-bound oak", "iron", "stone"}
    assert all(way.thick == (way.material == "stone") for way in doors)
    assert 0.1 < sum(bool(way.material) for way in doors) / len(doors) < 0.35
    assert 0.02 < sum(bool(way.tool) for way in doors) / len(doors) < 0.1
    assert all(way.stuck and way.tool in way.text for way in doors if way.tool)
    assert all(any(way.material for way in dungeon.passages) for dungeon in of_size(20))


def test_a_tool_lies_in_sight_on_its_doors_level_and_the_prize_needs_none():
    for dungeon in dungeons():
        level = {room.id: room.level for room in dungeon.rooms}
        in_sight = {(item.name, room.level) for room in dungeon.rooms for item in room.items if not item.hidden}
        assert {(way.tool, level[way.start]) for way in dungeon.passages if way.tool} <= in_sight
        barehanded = msgspec.structs.replace(dungeon, passages=tuple(way for way in dungeon.passages if not way.tool))
        assert {flaw.where for flaw in flaws(barehanded) if flaw.kind == "unreachable"} <= side_rooms(dungeon)


def test_each_kind_of_cue_is_in_some_rooms_and_many_have_none():
    rooms = [room for dungeon in dungeons() for room in dungeon.rooms if room.kind == "room"]
    for cue in ("sound", "smell", "glow", "air"):
        assert 0.02 < sum(bool(getattr(room, cue)) for room in rooms) / len(rooms) < 0.3, cue
    assert sum(not (room.sound or room.smell or room.glow or room.air) for room in rooms) > 0.4 * len(rooms)
    assert {way.draught for dungeon in dungeons() for way in dungeon.passages if way.secret} == {True, False}


SET_PIECES = {
    "faction": lambda dungeon: dungeon.factions,
    "mixed lair": lambda dungeon: [room for room in dungeon.rooms if len(room.groups) > 1 and room.groups[0].leader],
    "sleepers": lambda dungeon: [room for room in dungeon.rooms if any(group.asleep for group in room.groups)],
    "lever": lambda dungeon: [room for room in dungeon.rooms if room.features],
    "slide": lambda dungeon: [way for way in dungeon.passages if way.one_way],
}


@pytest.mark.parametrize("kind", SET_PIECES)
def test_some_have_each_set_piece_and_no_wing_has_two(kind):
    numbers = [len(SET_PIECES[kind](dungeon)) for dungeon in dungeons()[:-1]]
    assert set(numbers) == {0, 1}
    assert 2 < sum(numbers) < 0.7 * len(numbers)


def test_a_slide_lands_where_the_party_can_walk_home():
    for dungeon in dungeons():
        easy = tuple(way for way in dungeon.passages if not (way.secret or way.locked or way.barred or way.tool))
        bare = tuple(Room(room.id) for room in dungeon.rooms)
        assert "no_way_out" not in {flaw.kind for flaw in flaws(Dungeon(start="1", rooms=bare, passages=easy))}


def test_level_one_is_fair_to_a_first_level_party():
    for dungeon in dungeons():
        rooms = [room for room in dungeon.rooms if room.level == 1]
        assert (rooms[0].occupants, rooms[0].traps) == (None, ())
        for met in [*rooms, *dungeon.tables["level 1"].rows]:
            assert sum(dungeon.monsters[one.monster].level * parse(one.number).bounds()[1] for one in met.groups) <= 5
        for effect in (trap.effect for room in rooms for trap in room.traps):
            assert not effect.deadly
            assert parse(effect.damage).bounds()[1] <= 6


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(BUILT_IN)))
def test_it_plays_under_every_ruleset(seed, rules, tmp_path):
    generate_dungeon(tmp_path / "d.toml", seed=seed, rooms=8)
    crawl = Crawl.new(rules, dungeon=tmp_path / "d.toml", seed=seed)
    for name in generate(seed, 8).monsters:
        met = crawl.do(f"encounter 1 {name}")
        assert "a guess" not in " ".join(entry.text for entry in met)
        crawl.do("undo")
    assert sum(not isinstance(result, str) for _, _, result in random_play(crawl, seed, 60)) > 10


@pytest.mark.parametrize("seed", range(5))
def test_twenty_rooms_have_fuel_in_sight_in_at_least_three(seed):
    in_sight = [(room.id, item) for room in generate(seed, 20).rooms for item in room.items if not item.hidden]
    assert len({room for room, item in in_sight if "torch" in item.supplies or "oil" in item.supplies}) >= 3
