"""A state made only of what a player knows, so that their odds can depend on nothing else."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from msgspec.structs import replace

from tenfoot.engine.odds.position import Position
from tenfoot.knowledge import Knowledge, title_of
from tenfoot.model import orders as o
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import IN_PLAY, OUTSIDE, Dungeon, Feature, Item, Passage, Room, Trap
from tenfoot.model.monsters import Monster
from tenfoot.model.state import (
    Door,
    Encounter,
    Light,
    Loot,
    MonsterGroup,
    PartyState,
    Sign,
    Site,
    SiteState,
    State,
    TableState,
)
from tenfoot.procedures.core.situation import Situation


def as_known(now: Situation, orders: Sequence[o.Order], time: datetime | None) -> Position:
    """The position with what the viewer cannot know left out, or taken to be ordinary."""
    real, known, rules = now.state, now.knowledge, now.rules
    state = _state(real, known)
    if not known.burn_times(veiled=rules.light.veiled):
        state.party.lights = [
            Light(one.name, one.kind, lit=one.lit, magical=one.magical, uses=one.uses) for one in real.party.lights
        ]
    rooms = [_room(now, known, now.atlas.room(real, room)) for room in _within_reach(now, orders[0])]
    for room in rooms:
        here = room.id == real.site.room
        for way in now.atlas.ways_out(real, room.id):
            if known.passage(way) and (here or OUTSIDE in (way.start, way.end) or _leads_known(known, way, orders)):
                _add_way(now, known, state, room.id, way, leads_known=_leads_known(known, way, orders))
                state.site.doors[way.id] = _door(known.door(way), way, orders if here else ())
    state.site.rooms = {room.id: room for room in rooms}
    charted = tuple(room for room in rooms if now.atlas.charted(room.id))
    atlas = Atlas(Dungeon(start=now.atlas.dungeon.start, rooms=charted))
    if rules.encounters.in_the_open:
        state.party.since_check = real.party.since_check
        return Position(state, atlas, rules, now.viewer, time)
    quiet = replace(state, party=replace(state.party, loud=False))
    cycle = rules.encounters.interval(Situation(quiet, atlas, rules))
    return Position(state, atlas, rules, now.viewer, time, max(1, cycle))


def _within_reach(now: Situation, order: o.Order) -> Iterable[str]:
    """The rooms that the line can take the party to. The rest of a long map would only slow it."""
    state = now.state
    if not isinstance(order, o.Go | o.Return):
        return [state.site.room]
    exits = now.atlas.known_exits(state, state.site.room)
    names = ("back", *(way.name for way in exits))
    if isinstance(order, o.Go) and not (order.onward or order.to_room) and order.target.lower() in names:
        near = (
            way.passage.beyond(state.site.room) for way in exits if _leads_known(now.knowledge, way.passage, [order])
        )
        return [room for room in dict.fromkeys((state.site.room, *near)) if room in state.site.visited]
    return state.site.visited


def _leads_known(known: Knowledge, way: Passage, orders: Sequence[o.Order]) -> bool:
    return known.length_known(way) or (isinstance(orders[0], o.Go) and known.is_short_cut(way))


def _state(real: State, known: Knowledge) -> State:
    sign = real.party.sign
    party = PartyState(
        over=real.party.over,
        began_on_paper=real.party.began_on_paper,
        began_unnamed=real.party.began_unnamed,
        members=real.party.members,
        stand_in=real.party.stand_in,
        last_id=real.party.last_id,
        lights=real.party.lights,
        last_light=real.party.last_light,
        timers=known.timers(),
        loot=[Loot(loot.name, loot.carrier, loot.value, loot.bulky, banked=loot.banked) for loot in real.party.loot],
        metals=real.party.metals,
        banked=real.party.banked,
        banked_metals=real.party.banked_metals,
        eating=real.party.eating,
        since_rest=real.party.since_rest,
        rested=real.party.rested,
        outside=real.party.outside,
        pace=real.party.pace,
        own_pace=real.party.own_pace,
        stealth=real.party.stealth,
        stride=real.party.stride,
        loud=real.party.loud,
        pursued_until=real.party.pursued_until,
        sign=sign
        and Sign(
            sign.kind, MonsterGroup("something", Monster(), 1), sign.room, sign.turn, sign.hidden, queued=sign.queued
        ),
    )
    site = SiteState(
        room=real.site.room,
        came_by=real.site.came_by,
        trek=real.site.trek,
        hasty=real.site.hasty,
        first_visit=real.site.first_visit,
        visited=real.site.visited,
        mapped=real.site.mapped,
        unseen=real.site.unseen,
        walked=real.site.walked,
        found=real.site.found,
        gone=real.site.gone,
        last_door=real.site.last_door,
        passages_added=real.site.passages_added,
    )
    return State(
        turn=real.turn,
        minutes_away=real.minutes_away,
        marks=known.marks(real.marks),
        encounter=real.encounter and _encounter(real.encounter, known),
        party=party,
        site=site,
        site_id=real.site_id,
        sites=dict.fromkeys(real.sites, Site("")),
        journey=real.journey,
        table=TableState(sessions=real.table.sessions, solo=real.table.solo),
    )


def _encounter(real: Encounter, known: Knowledge) -> Encounter:
    title = title_of(real.groups, known.viewer)
    group = MonsterGroup(title, Monster(), 1, untold=True, stance=real.first.stance, temper=real.temper)
    tallies = known.marks(real.tallies)
    return Encounter(group, real.distance, real.party_surprised, real.foes_surprised, round=real.round, tallies=tallies)


def _room(now: Situation, known: Knowledge, room: Room) -> Room:
    if not known.room_key(room.id):
        return Room(room.id, kind=room.kind)
    bare = Room(room.id, known.room_name(room), room.kind, floor=room.floor, size=room.size)
    if room.id != now.state.site.room:
        return bare
    traps = known.traps(room)
    guards = {trap.guards: Trap(trap.trap.name) for trap in traps}
    return replace(
        bare,
        items=tuple(
            Item(it.name, hidden=it.hidden, trap=guards.get(key), id=it.id) for key, it in known.things(room).items()
        ),
        traps=tuple(Trap(trap.trap.name, id=trap.trap.id) for trap in traps if not trap.guards),
        features=tuple(Feature(feature.name) for feature in known.features(room).values()),
    )


def _add_way(now: Situation, known: Knowledge, state: State, room: str, way: Passage, *, leads_known: bool) -> None:
    beyond = way.beyond(room)
    bare = Passage(way.start, way.end, way.side, way.back, way.kind, way.id, way.name, secret=way.secret)
    bare = replace(bare, material=way.material)  # Anyone can see that.
    if known.door(way).tried or known.door(way).work:
        bare = replace(bare, pick=way.pick, bash_turns=way.bash_turns)
    if way.trap and any(trap.guards == way.id for trap in known.traps(now.atlas.room(now.state, room))):
        bare = replace(bare, trap=Trap(way.trap.name))
    if leads_known:
        bare = replace(bare, feet=now.atlas.length(now.state, way), one_way=way.one_way)
    elif beyond != OUTSIDE:
        # Even whether it leads back to a room on their map is unknown.
        beyond = f"{IN_PLAY}beyond {way.id}"
        bare = replace(bare, end=beyond) if way.start == room else replace(bare, start=beyond)
        state.site.ways[beyond] = [way.id]
    state.site.passages[way.id] = bare
    state.site.ways.setdefault(room, []).append(way.id)


def _door(door: Door, way: Passage, orders: Sequence[o.Order]) -> Door:
    """A door that has not been tried is whatever the line takes it for."""
    if door.open or door.tried:
        return door
    locked = any(isinstance(order, o.PickLock | o.BreakLock | o.UnlockDoor) for order in orders)
    stuck = any(isinstance(order, o.ForceDoor | o.BashDoor) for order in orders)
    if way.kind == "portcullis":
        # It may lift from this side, so a move or a flight takes it to.
        return replace(door, locked=locked, barred=not any(isinstance(order, o.Go | o.Flee) for order in orders))
    return replace(door, locked=locked, stuck=stuck or (False if locked else None))
