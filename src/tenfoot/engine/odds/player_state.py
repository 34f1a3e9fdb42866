"""The crawl as its players know it. Every field is put in by name, so their odds can depend on nothing else."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tenfoot.engine.odds.branch import Position
from tenfoot.errors import Refused
from tenfoot.model import geometry
from tenfoot.model import orders as o
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import IN_PLAY, OUTSIDE, Dungeon, Item, Passage, Room, Trap
from tenfoot.model.state import (
    Door,
    Encounter,
    Light,
    Loot,
    MonsterGroup,
    PartyState,
    Sign,
    SiteState,
    State,
    TableState,
)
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
        state.party.lights = [
            Light(flame.name, flame.kind, lit=flame.lit, magical=flame.magical) for flame in real.party.lights
        ]
    rooms = [_room(position, position.atlas.room(real, room)) for room in _within_reach(position, orders[0])]
    for room in rooms:
        for way in position.atlas.passages(real, room.id):
            in_sight = room.id == real.site.room or OUTSIDE in (way.start, way.end)
            if (in_sight or way.id in real.site.walked) and (not way.secret or way.id in real.site.found):
                _add_way(position, state, room.id, way, orders)
    state.site.rooms = {room.id: room for room in rooms}
    charted = tuple(room for room in rooms if position.atlas.charted(room.id))
    atlas = Atlas(Dungeon(start=position.atlas.dungeon.start, rooms=charted))
    cycle = position.rules.encounters.interval(
        position.rules, atlas, replace(state, party=replace(state.party, loud=False))
    )
    return Position(state, atlas, position.rules, referee=False, now=position.now, cycle=max(1, cycle))


def _within_reach(position: Position, order: o.Order) -> Iterable[str]:
    """The rooms that the line can take the party to. The rest of a long map would only slow it."""
    state = position.state
    if not isinstance(order, o.Go | o.Return):
        return [state.site.room]
    exits = position.atlas.known_exits(state, state.site.room)
    if isinstance(order, o.Go) and order.target.lower() in ("back", *(way.name for way in exits)):
        near = (way.passage.beyond(state.site.room) for way in exits if way.passage.id in state.site.walked)
        return [room for room in dict.fromkeys((state.site.room, *near)) if room in state.site.visited]
    return state.site.visited


def _state(real: State) -> State:
    sign = real.party.sign
    party = PartyState(
        over=real.party.over,
        members=real.party.members,
        stand_in=real.party.stand_in,
        last_id=real.party.last_id,
        lights=real.party.lights,
        last_light=real.party.last_light,
        timers=[timer for timer in real.party.timers if not timer.secret],
        loot=[Loot(loot.name, loot.carrier, loot.value, loot.bulky, banked=loot.banked) for loot in real.party.loot],
        eating=real.party.eating,
        since_rest=real.party.since_rest,
        rested=real.party.rested,
        outside=real.party.outside,
        pace=real.party.pace,
        stealth=real.party.stealth,
        stride=real.party.stride,
        loud=real.party.loud,
        pursued_until=real.party.pursued_until,
        sign=sign and Sign(sign.kind, MonsterGroup("something", Monster(), 1), sign.room, sign.turn, sign.hidden),
    )
    site = SiteState(
        room=real.site.room,
        came_by=real.site.came_by,
        trek=real.site.trek,
        hasty=real.site.hasty,
        visited=real.site.visited,
        mapped=real.site.mapped,
        walked=real.site.walked,
        found=real.site.found,
        gone=real.site.gone,
        last_door=real.site.last_door,
        passages_added=real.site.passages_added,
    )
    return State(
        turn=real.turn,
        minutes_away=real.minutes_away,
        marks={key: value for key, value in real.marks.items() if key.startswith(_OWN_DOINGS)},
        encounter=real.encounter and _encounter(real.encounter),
        party=party,
        sites={real.site_id: site},
        site_id=real.site_id,
        table=TableState(solo=real.table.solo),
    )


def _encounter(real: Encounter) -> Encounter:
    band = MonsterGroup(
        real.band.players_title, Monster(), 1, untold=True, stance=real.band.stance, temper=real.band.temper
    )
    return Encounter(band, real.distance, real.party_surprised, real.foes_surprised, round=real.round)


def _room(position: Position, room: Room) -> Room:
    state = position.state
    if not state.site.visited.get(room.id):
        return Room(room.id, kind=room.kind)
    known = Room(room.id, room.name, room.kind, floor=room.floor, size=room.size)
    if room.id != state.site.room:
        return known
    in_sight = position.atlas.items_in_sight(state, room) if position.rules.light.shows(state, room) else {}
    items = [Item(it.name, hidden=it.hidden, trap=_trap(state, key, it.trap)) for key, it in in_sight.items()]
    found = [trap for trap in position.atlas.traps(state, room) if not trap.guards and trap.id in state.site.found]
    return replace(known, items=tuple(items), traps=tuple(Trap(trap.trap.name) for trap in found))


def _trap(state: State, guarded: str, trap: Trap | None) -> Trap | None:
    return Trap(trap.name) if trap and f"{guarded}/trap" in state.site.found else None


def _add_way(position: Position, state: State, room: str, way: Passage, orders: Sequence[o.Order]) -> None:
    real, beyond = position.state, way.beyond(room)
    known = Passage(way.start, way.end, way.side, way.back, way.kind, way.id, way.name, secret=way.secret)
    known = replace(known, trap=_trap(real, way.id, way.trap))
    if way.id in real.site.walked:
        ends = (position.atlas.room(real, end) for end in (way.start, way.end) if end != OUTSIDE)
        known = replace(known, feet=geometry.feet(way, *ends))
    elif beyond != OUTSIDE:
        # Even whether it leads back to a room on their map is unknown.
        beyond = f"{IN_PLAY}beyond {way.id}"
        known = replace(known, end=beyond) if way.start == room else replace(known, start=beyond)
        state.site.ways[beyond] = [way.id]
    state.site.passages[way.id] = known
    state.site.doors[way.id] = _door(real.site.door(way), way, orders if room == real.site.room else ())
    state.site.ways.setdefault(room, []).append(way.id)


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
