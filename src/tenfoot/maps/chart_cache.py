"""Makes an audience's chart of a level, looking again only at the rooms that play has touched since the last."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tenfoot.knowledge import Knowledge
from tenfoot.maps.chart import Chart, End, FloorPlan
from tenfoot.maps.room_chart import RoomChart, RoomCharter
from tenfoot.model.atlas import Atlas, is_unmapped
from tenfoot.model.dungeon import Cell, Passage, Room
from tenfoot.model.state import Door, MonsterGroup, RememberedDoor, State
from tenfoot.model.viewer import Viewer


class _Facts(NamedTuple):
    """A copy of all in the state that a room's chart can depend on, by the id of what it is about."""

    visited: dict[str, str]
    unseen: dict[str, None]
    called: dict[str, tuple[str, str]]
    walked: dict[str, None]
    found: dict[str, int]
    gone: dict[str, None]
    doors: dict[str, Door]
    remembered: dict[str, RememberedDoor]
    occupants: dict[str, tuple[MonsterGroup, ...]]
    woken: dict[str, None]
    rooms: dict[str, Room]
    passages: dict[str, Passage]

    @classmethod
    def of(cls, state: State) -> "_Facts":
        site = state.site
        return cls(
            visited=dict(site.visited),
            unseen=dict.fromkeys(site.unseen),
            called=dict(site.called),
            walked=dict.fromkeys(site.walked),
            found=dict(site.found),
            gone=dict.fromkeys(site.gone),
            doors=dict(site.doors),
            remembered=dict(site.remembered),
            occupants=dict(site.occupants),
            woken=dict.fromkeys(site.woken),
            rooms=dict(site.rooms),
            passages=dict(site.passages),
        )

    def changed_since(self, before: "_Facts") -> Iterator[str]:
        """The ids of the rooms and passages that are not as they were."""
        pairs: Iterator[tuple[Any, Any]] = zip(self, before, strict=True)
        for now, then in pairs:
            for key in _differing(now, then):
                # The id of a trap or an item begins with that of its room or passage.
                yield from (key, *(key[:at] for at, letter in enumerate(key) if letter == "/"))
                if way := self.passages.get(key):
                    yield from (way.start, way.end)


class ChartCache:
    """Follows one crawl for one audience, until its dungeon is edited."""

    def __init__(self, atlas: Atlas, viewer: Viewer) -> None:
        self.atlas, self._viewer, self._referee = atlas, viewer, viewer.referee
        self._written = _written_rooms(atlas) if viewer.referee else {}
        self._pictures = {one.number: one.picture for one in atlas.dungeon.levels if one.picture and viewer.referee}
        self._charts: dict[tuple[str, Cell], RoomChart] = {}
        self._facts, self._party = _Facts.of(State()), ""

    def chart(self, state: State, level: int | None = None, *, lit: bool = True) -> Chart:
        charter = RoomCharter(self.atlas, state, Knowledge(state, self.atlas, self._viewer, lit=lit))
        known = self._referees_rooms(state) if self._referee else _players_rooms(state)
        levels = {room: charter.level(room) for room in known}
        last = state.site.room if state.site.room in known else next(reversed(known), "")
        numbers = {*levels.values(), *self._pictures}
        if level is None or level not in numbers:
            level = levels.get(last, 1)
        rooms = [room for room in known if levels[room] == level]
        charts = self._charts_of(rooms, state, charter)
        if level in self._pictures:
            placed = {room for room, chart in zip(rooms, charts, strict=True) if chart.tracing}
            last = next((room for room in (last, *reversed(state.site.visited)) if room in placed), "")
        partial = self._referee and self.atlas.dungeon.partial
        return Chart(
            level=level,
            levels=tuple(map(self._named, sorted({level, *numbers}))),
            plan=FloorPlan(tuple(chart.shape for chart in charts), _links(charts, state), partial),
            places=tuple(chart.place for chart in charts),
            gates=tuple(chart.gates for chart in charts),
            tokens=tuple(chart.tokens for chart in charts),
            party=rooms.index(state.site.room) if state.site.room in rooms and not state.party.outside else None,
            last=rooms.index(last) if last in rooms else None,
            picture=self._pictures.get(level),
            tracings=tuple(chart.tracing for chart in charts),
            pieces=tuple(chart.piece for chart in charts if chart.piece),
        )

    def _referees_rooms(self, state: State) -> dict[str, None]:
        """Where the ways are not written, a diagram grows in the order that they were walked."""
        atlas = self.atlas
        walked = atlas.dungeon.partial and state.site.walked
        return (_written_rooms(atlas, state.site.visited) if walked else self._written) | _added_rooms(atlas, state)

    def _charts_of(self, rooms: list[str], state: State, charter: RoomCharter) -> list[RoomChart]:
        facts = _Facts.of(state)
        stale = {self._party, state.site.room, *facts.changed_since(self._facts)}
        if bool(facts.visited) != bool(self._facts.visited):  # Until the party goes in, no room is shaded.
            self._charts = {}
        self._facts, self._party = facts, state.site.room
        self._charts = kept = {key: old for key, old in self._charts.items() if stale.isdisjoint(old.concerns)}
        # A map's own coordinates would tell players how much of it lies to the north and west.
        mapped = (self.atlas.room(state, room) for room in rooms if not self._referee)
        corners = (room.floor[0][:2] if room.floor else charter.traced_at(room) for room in mapped)
        origin = next(filter(None, corners), (0, 0))
        for room in rooms:
            if (room, origin) not in kept:
                kept[room, origin] = charter.chart(self.atlas.room(state, room), origin)
        return [kept[room, origin] for room in rooms]

    def _named(self, level: int) -> tuple[int, str]:
        name = self.atlas.level(Room("", level=level)).name if self._referee else ""
        return level, f"Level {level}: {name}" if name else f"Level {level}"


def _differing(now: Mapping[str, object], then: Mapping[str, object]) -> list[str]:
    return [] if now == then else [key for key in {*now, *then} if now.get(key, ...) != then.get(key, ...)]


def _links(charts: list[RoomChart], state: State) -> tuple[tuple[End, End], ...]:
    added = {way: nth for nth, way in enumerate(state.site.passages) if is_unmapped(way)}
    near: dict[str, End] = {}
    links = []
    for at, chart in enumerate(charts):
        for way, nth in chart.through:
            if way in near:
                # The state does not say which way first led into a room, but it was most likely from the room before.
                links.append((added.get(way, -1), at, -near[way][0], (near[way], (at, nth))))
            else:
                near[way] = at, nth
    return tuple(link[-1] for link in sorted(links))


def _players_rooms(state: State) -> dict[str, None]:
    """Those on the party's map, in the order mapped."""
    mapped = sorted((int(label[1:] or 1), label[0], room) for room, label in state.site.visited.items() if label)
    return dict.fromkeys(room for _, _, room in mapped)


def _written_rooms(atlas: Atlas, visited: Iterable[str] = ()) -> dict[str, None]:
    """Those with a floor, and then the rest, each after a neighbour."""
    rooms = dict.fromkeys(room.id for room in atlas.dungeon.rooms if room.floor)
    as_written, queue = State(), deque(rooms)
    for first in (atlas.start, *visited, *(room.id for room in atlas.dungeon.rooms)):
        if not queue and first not in rooms:
            rooms[first] = None
            queue.append(first)
        while queue:
            for _, beyond in atlas.neighbours(as_written, queue.popleft()):
                if beyond.id not in rooms:
                    rooms[beyond.id] = None
                    queue.append(beyond.id)
    return rooms


def _added_rooms(atlas: Atlas, state: State) -> dict[str, None]:
    """A numbered room joins the map with its first passage, and any other when the party goes there."""
    added = {way: nth for nth, way in enumerate(state.site.passages)}
    arrivals: dict[str, int] = {}
    latest = -1
    for room in (*state.site.visited, *state.site.rooms):
        if is_unmapped(room):
            latest = max(latest, added.get(room, -1))
            arrivals[room] = arrivals.get(room, latest)
        elif not atlas.charted(room):
            arrivals[room] = min((added[way] for way in state.site.ways.get(room, ())), default=len(added))
    return dict.fromkeys(sorted(arrivals, key=arrivals.__getitem__))
