"""What a viewer knows of how things stand."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from tenfoot.dice.sources import Question
from tenfoot.model.atlas import Atlas, Exit, SetTrap, players_title
from tenfoot.model.dungeon import Feature, Item, Passage, Room
from tenfoot.model.events.places import SeenExit
from tenfoot.model.marks import mark_of
from tenfoot.model.measuring import may_adjoin
from tenfoot.model.party import Character
from tenfoot.model.state import Door, Encounter, State, Timer
from tenfoot.model.state.table import PrivateNote
from tenfoot.model.viewer import Viewer

T = TypeVar("T")

_OPEN, _SHUT = Door(open=True), Door()


def is_asked(viewer: Viewer, question: Question) -> bool:
    """Whether the viewer sees a question. Players see one another's, and never the referee's."""
    return viewer.referee or bool(question.player)


class Knowledge:
    def __init__(self, state: State, atlas: Atlas, viewer: Viewer, *, lit: bool) -> None:
        """`lit` is whether anyone can see the party's room."""
        self.viewer = viewer
        self._state, self._site, self._atlas = state, state.site, atlas
        self._referee, self._lit = viewer.referee, lit

    def secret(self, value: T) -> T | None:
        """Something that only the referee ever knows."""
        return value if self._referee else None

    # Rooms

    def room_key(self, room: str) -> str:
        """What the viewer knows a room by. Empty for one that is not on the players' map."""
        return room if self._referee else self._site.visited.get(room, "")

    def room_title(self, room: Room) -> str:
        if self._referee:
            return self._atlas.title(self._state, room)
        label = self._site.visited.get(room.id, "")
        return players_title(room.kind, label, self.room_name(room))

    def room_name(self, room: Room) -> str:
        """Players learn it by seeing the room."""
        if self._referee:
            return room.referees_name
        return room.name if self.has_seen(room) else ""

    def has_seen(self, room: Room) -> bool:
        """Whether the viewer knows how it looks: it is on their map, and was not only felt in the dark."""
        return self._referee or (bool(self._site.visited.get(room.id)) and room.id not in self._site.unseen)

    def sees(self, room: Room) -> bool:
        """Whether the viewer can see what is in it. The state does not say what was seen in rooms left behind."""
        site = self._site
        return self._referee or (self._lit and room.id == site.room and bool(site.visited.get(room.id)))

    def things(self, room: Room) -> dict[str, Item]:
        if self._referee:
            return self._atlas.items(self._state, room)
        return self._atlas.items_in_sight(self._state, room) if self.sees(room) else {}

    def features(self, room: Room) -> dict[str, Feature]:
        if not (room.features and self.sees(room)):
            return {}
        features = self._atlas.features(room)
        return {key: one for key, one in features.items() if self._referee or not one.hidden or key in self._site.found}

    def traps(self, room: Room) -> list[SetTrap]:
        traps = self._atlas.traps(self._state, room)
        return [trap for trap in traps if trap.id in self._site.found] if traps and not self._referee else traps

    # Passages

    def passage(self, way: Passage) -> bool:
        """Whether the viewer knows of it, given that they know a room at one end."""
        return self._referee or self._site.knows(way)

    def exits(self, room: str) -> Sequence[Exit]:
        exits = self._atlas.room_exits(self._state, room)
        return exits.every if self._referee else exits.known

    def length_known(self, way: Passage) -> bool:
        return self._referee or way.id in self._site.walked

    def is_short_cut(self, way: Passage) -> bool:
        """Whether it stands open between two rooms on the party's map, so that a route may take it unwalked."""
        visited = self._site.visited
        mapped = bool(visited.get(way.start) and visited.get(way.end)) and not way.one_way
        return mapped and self._site.knows(way) and self.door(way).open

    def beyond(self, way: Passage, room: str) -> str:
        """The id of the room at the far end, if the viewer knows which it is."""
        return beyond if self.length_known(way) and self.room_key(beyond := way.beyond(room)) else ""

    def is_seen_from_both_sides(self, way: Passage) -> bool:
        """Whether it is a door in a book's key between two rooms that the viewer has seen, and so plainly one door."""
        if not (self._atlas.dungeon.partial and way.shuts and self.passage(way)) or way.one_way or way.leads_outside:
            return False
        ends = [self._atlas.room(self._state, end) for end in (way.start, way.end)]
        return all(map(self.has_seen, ends)) and may_adjoin(*ends)

    def key_beyond(self, way: Passage, room: str) -> str:
        """What the viewer knows that room by."""
        return self.room_key(way.beyond(room)) if self.length_known(way) else ""

    def door(self, way: Passage) -> Door:
        """Players learn what holds a door only by trying it, and that it has moved only by coming back to it."""
        if not (self._referee or way.id in self._site.doors or self._site.remembered):
            return _OPEN if way.stands_open else _SHUT
        door = self._site.door(way)
        if self._referee:
            return door
        if remembered := self._site.remembered.get(way.id):
            door = remembered.door
        if door.tried:
            return replace(door, stuck=bool(door.stuck))
        return Door(open=door.open, spiked=door.spiked, broken=door.broken, work=door.work)

    def exit(self, way: Exit) -> SeenExit:
        passage = way.passage
        door = self.door(passage) if passage.shuts else None
        return _seen_exit(way.name, passage.kind, door, passage.secret, way.known, passage.leads_outside)

    # The party, and what it has met

    def burn_times(self, *, veiled: bool) -> bool:
        """Whether the viewer knows how long a light has left, given whether the rules veil that."""
        return self._referee or not veiled

    def count(self, *, secret: bool) -> bool:
        """Whether the viewer knows how a counter or a deck stands, given whether the rules keep it secret."""
        return self._referee or not secret

    def timers(self) -> list[Timer]:
        timers = self._state.party.timers
        if self._referee:
            return timers
        return [replace(timer, effects=(), repeats=0, every=0) for timer in timers if not timer.secret]

    def question(self) -> Question | None:
        pending = self._state.table.pending
        return pending.question if pending and is_asked(self.viewer, pending.question) else None

    def private_notes(self, who: Character) -> list[PrivateNote]:
        notes = self._state.table.private_notes
        return [note for note in notes if note.character == who.id and self.viewer.may_read(who.id, note.at)]

    def foes(self, encounter: Encounter) -> list[Character]:
        """Those who stand. Players know only their names."""
        if self._referee:
            return [foe for foe in encounter.foes if not foe.dead]
        seen = (foe for group in encounter.groups if not group.unseen for foe in group.foes)
        return [Character(foe.name, foe.id) for foe in seen if not foe.dead]

    def marks(self, marks: Mapping[str, int]) -> dict[str, int]:
        if self._referee:
            return dict(marks)
        return {key: value for key, value in marks.items() if (mark := mark_of(key)) and mark.known_to == "party"}


@lru_cache(maxsize=1024)
def _seen_exit(name: str, kind: str, door: Door | None, secret: bool, found: bool, way_out: bool) -> SeenExit:
    if door is None:
        return SeenExit(name, kind, secret=secret, found=found, way_out=way_out)
    holds = {"locked": door.locked, "barred": door.barred and kind == "door", "stuck": door.stuck}
    return SeenExit(
        name=name,
        kind=kind,
        held=tuple(word for word, true in holds.items() if true),
        spiked=door.spiked,
        door="shut" if not door.open else "broken" if door.broken else "open",
        secret=secret,
        found=found,
        way_out=way_out,
    )
