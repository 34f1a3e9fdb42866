from collections import Counter
from itertools import chain

import pytest

from tenfoot.formats.dungeons import read_dungeon
from tenfoot.model.dungeon import OUTSIDE
from tenfoot.model.geometry import STEPS, squares


@pytest.fixture(scope="module")
def dungeon():
    return read_dungeon("sample")


def reachable(dungeon, passable):
    seen, stack = set(), [dungeon.start]
    while stack:
        room = stack.pop()
        if room not in seen and room != OUTSIDE:
            seen.add(room)
            ways = [way for way in dungeon.passages if room in (way.start, way.end)]
            stack += [way.beyond(room) for way in ways if passable(way) and way.barred in ("", room)]
    return seen


def test_the_first_room_is_safe_and_has_a_way_out(dungeon):
    first = dungeon.rooms[0]
    ways = {way.side: way for way in dungeon.passages if way.start == first.id}
    assert dungeon.start == first.id == "1"
    assert not any([first.occupants, first.traps, first.hazard])
    assert (ways["south"].end, ways["south"].kind) == (OUTSIDE, "archway")
    assert ways["west"].stuck


def test_no_square_is_used_twice(dungeon):
    used = Counter(cell for room in dungeon.rooms for cell in squares(room))
    used.update(way.at for way in dungeon.passages)
    assert [cell for cell, times in used.items() if times > 1] == []


def test_each_passage_touches_both_floors_on_its_side(dungeon):
    floors = {room.id: squares(room) for room in dungeon.rooms}
    for way in dungeon.passages:
        # The lower level is drawn to the north.
        (x, y), (dx, dy) = way.at, STEPS["north" if way.side == "down" else way.side]
        assert (x - dx, y - dy) in floors[way.start], way.id
        assert way.end == OUTSIDE or (x + dx, y + dy) in floors[way.end], way.id


def test_every_room_can_be_reached_without_forcing_a_bar(dungeon):
    assert reachable(dungeon, lambda way: True) == {room.id for room in dungeon.rooms}


def test_the_first_key_and_the_tool_lie_behind_no_lock_or_secret(dungeon):
    near = reachable(dungeon, lambda way: not (way.locked or way.secret or way.tool))
    items = [item for room in dungeon.rooms if room.id in near for item in room.items]
    assert "office" in {item.key for item in items}
    assert {way.tool for way in dungeon.passages if way.tool} <= {item.name for item in items}


def test_every_lock_has_its_keys_on_the_near_side(dungeon):
    for lock in (way for way in dungeon.passages if way.locked):
        near = reachable(dungeon, lambda way, lock=lock: way != lock and not way.secret)
        keys = [item.key for room in dungeon.rooms if room.id in near for item in room.items]
        assert keys.count(lock.key) == lock.keys, lock.id


def test_the_party_comes_for_the_clapper(dungeon):
    assert [item.name for room in dungeon.rooms for item in room.items if item.prize] == ["silver clapper"]


def test_every_secret_has_a_tell(dungeon):
    items = [item for room in dungeon.rooms for item in room.items]
    secrets = [
        *(way for way in dungeon.passages if way.secret),
        *(item for item in items if item.hidden),
        *(trap for room in dungeon.rooms for trap in room.traps),
        *(thing.trap for thing in (*items, *dungeon.passages) if thing.trap),
    ]
    assert [secret for secret in secrets if not secret.tell] == []


def test_every_monster_is_described_and_lives_in_its_lair(dungeon):
    living = {room.id: [group.monster for group in room.groups] for room in dungeon.rooms}
    rows = [row for table in dungeon.tables.values() for row in table.rows if not row.event]
    assert {*chain(*living.values()), *(row.monster for row in rows)} == set(dungeon.monsters)
    assert all(row.monster in living[row.lair] for row in rows if row.lair)
    assert all(len(monster.moods) == 6 for monster in dungeon.monsters.values())


def test_no_hazardous_ground_lies_on_the_way_to_anywhere(dungeon):
    hazards = {room.id for room in dungeon.rooms if room.hazard}
    safe = reachable(dungeon, lambda way: hazards.isdisjoint((way.start, way.end)))
    assert hazards
    assert safe == {room.id for room in dungeon.rooms} - hazards
    assert all(sum(room in (way.start, way.end) for way in dungeon.passages) == 1 for room in hazards)
