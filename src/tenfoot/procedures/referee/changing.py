"""Changes the dungeon under a crawl. What the party has found, taken or slain stays so, wherever it has been moved."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas, feature_key, item_key, trap_key
from tenfoot.model.dungeon import Occupants, Passage, Room
from tenfoot.model.events.edits import DungeonEdited
from tenfoot.model.orders import ChangeDungeon
from tenfoot.model.state import MonsterGroup, door_as_written
from tenfoot.model.state.site import group_key
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.encounters.occupants import count_in


class _Thing(NamedTuple):
    key: str
    kind: str
    name: str


@dataclass(frozen=True)
class _Place:
    """One of a room's written groups, which is known by where it stands."""

    room: str
    nth: int
    group: Occupants = field(compare=False)

    @property
    def key(self) -> str:
        return group_key(self.room, self.nth)


def change_dungeon(ctx: Context, order: ChangeDungeon) -> None:
    state, change = ctx.state, order.change
    known = set(ctx.atlas.room_ids(state))
    old = [ctx.atlas.room(state, room) for room in change.rooms if room in known]
    new = [room for room in change.rooms.values() if room]
    ways = [(was, now) for way, now in change.passages.items() if (was := ctx.atlas.passage(state, way))]
    _must_leave_the_party_be(ctx, old, order)
    groups, met = _same_groups(ctx, old, new), set(state.site.occupants)
    counted = [place for was, place in groups.items() if place and was.room in met]
    met |= {place.room for place in counted}
    moved = _same_things(old, new) | {was.key: place.key if place else "" for was, place in groups.items()}
    ctx.emit(
        DungeonEdited(
            change,
            order.summary,
            order.numbers,
            moved={was: now for was, now in moved.items() if was != now} | dict.fromkeys(_forgotten(ways), ""),
            occupants={room.id: tuple(_left_in(ctx, room, groups)) for room in new if room.id in met},
            doors_reset=tuple(was.id for was, now in ways if not now or door_as_written(was) != door_as_written(now)),
            known=tuple(now.id for _, now in ways if now and now.secret and now.id in state.site.walked),
        )
    )
    ctx.atlas = Atlas(change.applied_to(ctx.atlas.dungeon), ctx.atlas.table)
    for room in new:
        awake = (_Place(room.id, nth, group) for nth, group in ctx.atlas.awake(state, room).items())
        if room.id not in _homes(ctx) and (uncounted := [place.nth for place in awake if place not in counted]):
            count_in(ctx, room, uncounted)


def _homes(ctx: Context) -> set[str]:
    """The rooms that the monsters of the running encounter go back to."""
    groups = ctx.state.encounter.groups if ctx.state.encounter else ()
    return {room for group in groups for room in (group.home, group.lair) if room}


def _must_leave_the_party_be(ctx: Context, old: Sequence[Room], order: ChangeDungeon) -> None:
    for room in old:
        new, title = order.change.rooms[room.id], ctx.atlas.title(ctx.state, room)
        if new is None and room.id == ctx.state.site.room:
            raise Refused(
                f"The party stands in {title}, or left by it, so it cannot be deleted or merged into another. "
                "Move the party first.",
                code="on_the_map",
            )
        if room.id in _homes(ctx) and (new is None or new.groups != room.groups):
            raise Refused(
                f"The party is meeting the monsters of {title}. End or cancel the encounter first.", code="in_encounter"
            )


def _same_things(old: Sequence[Room], new: Sequence[Room]) -> dict[str, str]:
    """The key that each thing now has. It is known by its name, or as the only one of its kind that has changed."""
    before, after = ({thing.key: thing for room in rooms for thing in _things_in(room)} for rooms in (old, new))
    lost = [thing for key, thing in before.items() if key not in after]
    gained = [thing for key, thing in after.items() if key not in before]
    moved: dict[str, str] = {}
    for thing in lost:
        alike = [other for other in gained if other.kind == thing.kind]
        same = next((other for other in alike if other.name == thing.name), None)
        if same is None and len(alike) == 1 == sum(other.kind == thing.kind for other in lost):
            same = alike[0]
        if same:
            gained.remove(same)
        moved |= {thing.key: same.key if same else "", f"{thing.key}/trap": f"{same.key}/trap" if same else ""}
    return moved


def _things_in(room: Room) -> Iterator[_Thing]:
    yield from (_Thing(item_key(room.id, item), "item", item.name) for item in room.items)
    yield from (_Thing(trap_key(room.id, trap), "trap", trap.name) for trap in room.traps)
    yield from (_Thing(feature_key(room.id, feature), "feature", feature.name) for feature in room.features)


def _forgotten(ways: Sequence[tuple[Passage, Passage | None]]) -> Iterator[str]:
    """The keys of the doors that are gone, and of their traps. New ones may be given the same."""
    for was, now in ways:
        if now is None:
            yield was.id
        if was.trap and not (now and now.trap):
            yield f"{was.id}/trap"


def _same_groups(ctx: Context, old: Sequence[Room], new: Sequence[Room]) -> dict[_Place, _Place | None]:
    """Where each group now is. One that was altered counts as new, unless the party has fought it."""
    free = list(_places(new))
    same: dict[_Place, _Place | None] = {}
    for was in _places(old):
        fits = (one for one in free if one.group == was.group or (_is_fought(ctx, was) and _is_akin(one, was)))
        same[was] = place = max(fits, key=lambda one: (one.group == was.group, one.room == was.room), default=None)
        if place:
            free.remove(place)
    return same


def _places(rooms: Sequence[Room]) -> Iterator[_Place]:
    return (_Place(room.id, nth, group) for room in rooms for nth, group in enumerate(room.groups))


def _is_akin(one: _Place, other: _Place) -> bool:
    return (one.room, one.group.monster) == (other.room, other.group.monster)


def _is_fought(ctx: Context, place: _Place) -> bool:
    counted = ctx.state.site.occupants.get(place.room)
    return counted is not None and not any(one.nth == place.nth and one.number and not one.foes for one in counted)


def _left_in(ctx: Context, room: Room, groups: dict[_Place, _Place | None]) -> Iterator[MonsterGroup]:
    for was, place in groups.items():
        for group in ctx.state.site.occupants.get(was.room, ()):
            if place and place.room == room.id and group.nth == was.nth:
                yield replace(group, home=room.id, nth=place.nth)
