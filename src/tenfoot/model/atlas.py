"""The dungeon as it now stands: what was written, with what play has added and found."""

from collections import Counter, defaultdict
from typing import NamedTuple

from tenfoot.model.dungeon import IN_PLAY, OUTSIDE, Dungeon, Item, Level, Passage, Room, Trap
from tenfoot.model.state import State
from tenfoot.model.tables import Linked

# Players get labels of their own, because a gap in the referee's numbers would betray a hidden room.
# The letters that stand for directions are left out.
_LETTERS = "ABCFGHJKLMPQRTVXYZ"


class Exit(NamedTuple):
    """A passage as seen from one room."""

    name: str
    """What is typed to mean it: north, north 2, door."""
    passage: Passage
    known: bool

    @property
    def title(self) -> str:
        """How a sentence speaks of it: the north door."""
        kind = "secret door" if self.passage.secret and self.passage.shuts else self.passage.kind
        first, _, number = self.name.partition(" ")
        if not self.passage.side:
            named = self.passage.name
            return f"the {self.name} {kind}" if named and kind not in named.lower() else f"the {self.name}"
        title = f"the {kind} {first}" if first in ("up", "down") else f"the {first} {kind}"
        return f"{title} ({self.name})" if number else title


class SetTrap(NamedTuple):
    """A trap in its place."""

    id: str
    trap: Trap
    guards: str = ""
    """The id of the item or passage that it is set on. Empty for a room trap."""


class Atlas:
    def __init__(self, dungeon: Dungeon, table: Linked | None = None) -> None:
        self.dungeon = dungeon
        self.table = table
        """The referee's own encounter table, which replaces the dungeon's."""
        self._rooms = {room.id: room for room in dungeon.rooms}
        self._passages = {passage.id: passage for passage in dungeon.passages}
        self._levels = {level.number: level for level in dungeon.levels}
        self._ways: dict[str, list[Passage]] = defaultdict(list)
        for passage in dungeon.passages:
            self._ways[passage.start].append(passage)
            self._ways[passage.end].append(passage)

    @property
    def start(self) -> str:
        return self.dungeon.start or f"{IN_PLAY}0"

    def charted(self, room: str) -> bool:
        """Whether the engine knows all that is in the room. Elsewhere it takes the referee's word."""
        return room in self._rooms

    def room_ids(self, state: State) -> list[str]:
        return list({**self._rooms, **state.rooms, **state.visited})

    def room(self, state: State, room: str) -> Room:
        return state.rooms.get(room) or self._rooms.get(room) or Room(room)

    def level(self, room: Room) -> Level:
        return self._levels.get(room.level) or Level(room.level)

    def passage(self, state: State, passage: str) -> Passage | None:
        return state.passages.get(passage) or self._passages.get(passage)

    def passages(self, state: State, room: str) -> list[Passage]:
        written = [state.passages.get(way.id, way) for way in self._ways.get(room, ())]
        return written + [state.passages[way] for way in state.ways.get(room, ()) if way not in self._passages]

    def exits(self, state: State, room: str) -> list[Exit]:
        """Every way out. Secret ones are numbered last, so that no name depends on what is unfound."""
        unfound = len(state.found)
        ways = sorted(
            self.passages(state, room), key=lambda way: state.found.get(way.id, unfound) if way.secret else -1
        )
        used: Counter[str] = Counter()
        exits = []
        for way in ways:
            stem = way.side_from(room) or way.name or (way.kind if way.start == room else "way in")
            used[stem] += 1
            name = stem if used[stem] == 1 else f"{stem} {used[stem]}"
            exits.append(Exit(name, way, not way.secret or way.id in state.found))
        return exits

    def known_exits(self, state: State, room: str) -> list[Exit]:
        return [way for way in self.exits(state, room) if way.known]

    def neighbours(self, state: State, room: str) -> list[tuple[Passage, Room]]:
        beyond = ((way, way.beyond(room)) for way in self.passages(state, room))
        return [(way, self.room(state, other)) for way, other in beyond if other != OUTSIDE]

    def occupied(self, state: State, room: Room) -> bool:
        if room.id in state.bands:
            return state.bands[room.id].number > 0
        return room.occupants is not None

    def items(self, state: State, room: Room) -> dict[str, Item]:
        """What has not been taken, hidden or not, by id."""
        every = ((f"{room.id}/{'hidden' if item.hidden else 'item'}/{item.name}", item) for item in room.items)
        return {key: item for key, item in every if key not in state.gone}

    def items_in_sight(self, state: State, room: Room) -> dict[str, Item]:
        return {key: item for key, item in self.items(state, room).items() if not item.hidden or key in state.found}

    def traps(self, state: State, room: Room) -> list[SetTrap]:
        """The live traps of the room, and of the things and doors that the party can see in it."""
        traps = [SetTrap(f"{room.id}/trap/{trap.name}", trap) for trap in room.traps]
        for key, item in self.items_in_sight(state, room).items():
            if item.trap:
                traps.append(SetTrap(f"{key}/trap", item.trap, key))
        for way in self.passages(state, room.id):
            if way.trap and (not way.secret or way.id in state.found):
                traps.append(SetTrap(f"{way.id}/trap", way.trap, way.id))
        return [trap for trap in traps if trap.id not in state.gone]


def players_label(nth: int) -> str:
    """The label of the nth place that the party mapped, counting from 0."""
    lap, letter = divmod(nth, len(_LETTERS))
    return _LETTERS[letter] + (str(lap + 1) if lap else "")


def is_unmapped(room: str) -> bool:
    return room.startswith(IN_PLAY)


def room_title(room: Room) -> str:
    """What the referee calls the room."""
    if is_unmapped(room.id):
        return room.name or "an unmapped room"
    return f"{room.kind} {room.id}" + (f", {room.name}" if room.name else "")


def players_title(kind: str, label: str, name: str) -> str:
    return (f"{kind} {label}" if label else f"an unmapped {kind}") + (f", {name}" if name else "")
