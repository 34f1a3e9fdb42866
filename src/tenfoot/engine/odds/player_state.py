"""The crawl as its players know it. Every field is put in by name, so their odds can depend on nothing else."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tenfoot.engine.odds.branch import Position
from tenfoot.errors import Refused
from tenfoot.model import geometry
from tenfoot.model import orders as o
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import IN_PLAY, OUTSIDE, Dungeon, Item, Passage, Room, Trap
from tenfoot.model.state import Door, Encounter, Light, Loot, MonsterGroup, Sign, State
from tenfoot.model.tables import Monster

_OWN_DOINGS = (
    "disarm/", "force/", "listen/", "listen at/", "lucky find/", "meals/", "pick/", "returned", "search/", "searched/",
    "searches/", "slept", "travelled",
)  # fmt: skip
"""The marks that record only what the party itself has done."""


def as_known(position: Position, orders: Sequence[o.Order]) -> Position:
    """The scene with what players cannot know left out, or taken to be ordinary."""
    if position.state.encounter and any(isinstance(order, o.Fight | o.Flee) for order in orders):
        raise Refused("Players get no odds for that, since they depend on the monsters' figures.")
    real, state = position.state, _state(position.state)
    if position.rules.light.veiled:
        state.lights = [Light(flame.name, flame.kind, lit=flame.lit, magical=flame.magical) for flame in real.lights]
    rooms = [_room(position, position.atlas.room(real, room)) for room in _within_reach(position, orders[0])]
    for room in rooms:
        for way in position.atlas.passages(real, room.id):
            in_sight = room.id == real.room or OUTSIDE in (way.start, way.end)
            if (in_sight or way.id in real.walked) and (not way.secret or way.id in real.found):
                _add_way(position, state, room.id, way, orders)
    state.rooms = {room.id: room for room in rooms}
    charted = tuple(room for room in rooms if position.atlas.charted(room.id))
    atlas = Atlas(Dungeon(start=position.atlas.dungeon.start, rooms=charted))
    cycle = position.rules.encounters.interval(position.rules, atlas, replace(state, loud=False))
    return Position(state, atlas, position.rules, referee=False, now=position.now, cycle=max(1, cycle))


def _within_reach(position: Position, order: o.Order) -> Iterable[str]:
    """The rooms that the line can take the party to. The rest of a long map would only slow it."""
    state = position.state
    if not isinstance(order, o.Go | o.Return):
        return [state.room]
    exits = position.atlas.known_exits(state, state.room)
    if isinstance(order, o.Go) and order.target.lower() in ("back", *(way.name for way in exits)):
        near = (way.passage.beyond(state.room) for way in exits if way.passage.id in state.walked)
        return [room for room in dict.fromkeys((state.room, *near)) if room in state.visited]
    return state.visited


def _state(real: State) -> State:
    sign = real.sign
    return State(
        turn=real.turn,
        minutes_away=real.minutes_away,
        marks={key: value for key, value in real.marks.items() if key.startswith(_OWN_DOINGS)},
        over=real.over,
        solo=real.solo,
        party=real.party,
        stand_in=real.stand_in,
        last_id=real.last_id,
        lights=real.lights,
        last_light=real.last_light,
        timers=[timer for timer in real.timers if not timer.secret],
        loot=[Loot(loot.name, loot.carrier, loot.value, loot.bulky, banked=loot.banked) for loot in real.loot],
        eating=real.eating,
        since_rest=real.since_rest,
        rested=real.rested,
        room=real.room,
        came_by=real.came_by,
        outside=real.outside,
        pace=real.pace,
        stealth=real.stealth,
        stride=real.stride,
        trek=real.trek,
        hasty=real.hasty,
        visited=real.visited,
        mapped=real.mapped,
        walked=real.walked,
        found=real.found,
        gone=real.gone,
        last_door=real.last_door,
        passages_added=real.passages_added,
        loud=real.loud,
        pursued_until=real.pursued_until,
        encounter=real.encounter and _encounter(real.encounter),
        sign=sign and Sign(sign.kind, MonsterGroup("something", Monster(), 1), sign.room, sign.turn, sign.hidden),
    )


def _encounter(real: Encounter) -> Encounter:
    band = MonsterGroup(
        real.band.players_title, Monster(), 1, untold=True, stance=real.band.stance, temper=real.band.temper
    )
    return Encounter(band, real.distance, real.party_surprised, real.foes_surprised, round=real.round)


def _room(position: Position, room: Room) -> Room:
    state = position.state
    if not state.visited.get(room.id):
        return Room(room.id, kind=room.kind)
    known = Room(room.id, room.name, room.kind, floor=room.floor, size=room.size)
    if room.id != state.room:
        return known
    in_sight = position.atlas.items_in_sight(state, room) if position.rules.light.shows(state, room) else {}
    items = [Item(it.name, hidden=it.hidden, trap=_trap(state, key, it.trap)) for key, it in in_sight.items()]
    found = [trap for trap in position.atlas.traps(state, room) if not trap.guards and trap.id in state.found]
    return replace(known, items=tuple(items), traps=tuple(Trap(trap.trap.name) for trap in found))


def _trap(state: State, guarded: str, trap: Trap | None) -> Trap | None:
    return Trap(trap.name) if trap and f"{guarded}/trap" in state.found else None


def _add_way(position: Position, state: State, room: str, way: Passage, orders: Sequence[o.Order]) -> None:
    real, beyond = position.state, way.beyond(room)
    known = Passage(way.start, way.end, way.side, way.back, way.kind, way.id, way.name, secret=way.secret)
    known = replace(known, trap=_trap(real, way.id, way.trap))
    if way.id in real.walked:
        ends = (position.atlas.room(real, end) for end in (way.start, way.end) if end != OUTSIDE)
        known = replace(known, feet=geometry.feet(way, *ends))
    elif beyond != OUTSIDE:
        # Even whether it leads back to a room on their map is unknown.
        beyond = f"{IN_PLAY}beyond {way.id}"
        known = replace(known, end=beyond) if way.start == room else replace(known, start=beyond)
        state.ways[beyond] = [way.id]
    state.passages[way.id] = known
    state.doors[way.id] = _door(real.door(way), way, orders if room == real.room else ())
    state.ways.setdefault(room, []).append(way.id)


def _door(door: Door, way: Passage, orders: Sequence[o.Order]) -> Door:
    """A door that has not been tried is whatever the line takes it for."""
    seen = Door(open=door.open, spiked=door.spiked, broken=door.broken, tried=door.tried, work=door.work)
    if door.open:
        return seen
    if door.tried:
        return replace(seen, locked=door.locked, stuck=bool(door.stuck), barred=door.barred)
    locked = any(isinstance(order, o.PickLock | o.BreakLock | o.UnlockDoor) for order in orders)
    stuck = any(isinstance(order, o.ForceDoor | o.BashDoor) for order in orders)
    if way.kind == "portcullis":
        return replace(seen, locked=locked, barred=True)
    return replace(seen, locked=locked, stuck=stuck or (False if locked else None))
