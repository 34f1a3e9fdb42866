"""One dungeon's part of the state: what has happened to it, and where in it the party stands."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.dungeon import Occupants, Passage, Room
from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.model.effects import Temper
from tenfoot.model.state.encounter import MonsterGroup
from tenfoot.model.tables import Linked


class Door(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    open: bool = False
    locked: bool = False
    stuck: bool | None = False
    """None until the first try decides it."""
    barred: bool = False
    spiked: bool = False
    broken: bool = False
    tried: bool = False
    """Whether the party knows what holds it."""
    work: int = 0
    """Turns spent so far on breaking it down."""
    breakable: bool = False
    """Whether the referee has said that the party has any tool that it needs."""
    barred_from: str = ""
    """The room from which it was barred in play."""

    def lifts_from(self, passage: Passage) -> str:
        return self.barred_from or passage.barred


class Obstacle(Struct, frozen=True, omit_defaults=True):
    """What holds a door, as the party learns by trying it."""

    kind: Literal["locked", "barred", "down", "stuck"]
    """A portcullis is down."""
    ways_past: tuple[str, ...] = ()
    """Any of pick, force, break and bash."""
    tool: str = ""
    """A tool that the party lacks, and without which strength is no use."""
    keys: int = 0
    keys_missing: int = 0
    wrong_keys: bool = False
    """Whether the party has keys, none of which fits."""


class RememberedDoor(Struct, frozen=True):
    """A door as the party last knew it, until it comes to one of the door's rooms."""

    door: Door
    rooms: tuple[str, str]


class Refill(Struct, frozen=True):
    room: str
    title: str
    groups: tuple[Occupants, ...]


class Shutting(Struct, frozen=True):
    passage: str
    between: str
    """Its rooms, as in "3 to 4"."""


class Restocking(Struct, frozen=True, omit_defaults=True):
    """Who moves into cleared rooms, and which doors shut."""

    rooms: tuple[Refill, ...] = ()
    doors: tuple[Shutting, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.rooms or self.doors)


class SiteState(Struct, omit_defaults=True, gc=False):
    room: str = ""
    came_by: str = ""
    trek: tuple[str, int] = ("", 0)
    """A passage part way along, and the feet covered."""
    hasty: bool = False
    """Whether the party came into this room too fast to search it for doors."""
    first_visit: bool = False
    """Whether the party had never been in this room before it came this time."""
    crossed: bool = False
    """Whether the party has gone further into this room than its threshold."""
    visited: dict[str, str] = {}
    """Each room that the party has been in, with the label on the players' map, if it is on it."""
    mapped: int = 0
    unseen: set[str] = set()
    """The rooms that the party has been in only in the dark."""
    called: dict[str, tuple[str, str]] = {}
    """The number and name that the referee's book has for a room off the map. Either may be empty."""
    walked: set[str] = set()
    found: dict[str, int] = {}
    """Each secret that the party knows, in the order found."""
    gone: set[str] = set()
    """Items taken, and traps that will never fire again."""
    doors: dict[str, Door] = {}

    remembered: dict[str, RememberedDoor] = {}
    """The doors that have moved out of the party's sight."""
    last_door: str = ""
    rooms: dict[str, Room] = {}
    """Rooms added or altered during play."""
    passages: dict[str, Passage] = {}
    ways: dict[str, list[str]] = {}
    """The ids of the added passages, by room."""
    passages_added: int = 0
    danger: str = ""
    tables: dict[str, Linked] = {}
    """The encounter tables chosen in play, for "room 7", "level 2", or "" for anywhere."""
    occupants: dict[str, tuple[MonsterGroup, ...]] = {}
    """What is left of the occupants of each room where they have been met."""
    losses: dict[str, int] = {}
    """For a lair not yet entered, how many of its people were killed abroad, by `group_key`."""
    woken: set[str] = set()
    """The sleeping groups that have woken, by `group_key`."""
    attitudes: dict[str, Temper] = {}
    """How each faction that the party has had dealings with now takes to it, by its lower-case name."""
    edited: DungeonChange | None = None
    """All that the editor has changed. The game's atlas is of the dungeon with this applied."""
    turns_elsewhere: int = 0
    """How many of the crawl's turns were spent in other dungeons."""
    restocking: Restocking | None = None
    """What has been proposed to the referee, and neither accepted nor declined."""

    def door(self, passage: Passage) -> Door:
        return self.doors.get(passage.id) or door_as_written(passage)

    def is_open(self, passage: Passage) -> bool:
        return self.doors[passage.id].open if passage.id in self.doors else passage.stands_open

    def knows(self, passage: Passage) -> bool:
        """Whether the party knows that the passage is there, once it stands where it can be taken."""
        if passage.one_way and passage.start not in self.visited:
            return False
        return not passage.secret or passage.id in self.found

    def forget_added(self, passage: str) -> None:
        """Take a passage from among those that were added or altered during play."""
        old = self.passages.pop(passage)
        for end in (old.start, old.end):
            self.ways[end] = [way for way in self.ways[end] if way != passage]
            if not self.ways[end]:
                del self.ways[end]

    def forget_room(self, room: str) -> None:
        """Take a room that was made up in play off the map."""
        self.visited.pop(room, None)
        self.unseen.discard(room)
        self.ways.pop(room, None)
        self.rooms.pop(room, None)

    def copy(self) -> "SiteState":
        """Events replace the lists in `ways` and the groups in `occupants`, so a copy can share them."""
        return replace(self, **{name: getattr(self, name).copy() for name in _CONTAINERS})


_CONTAINERS = [name for name in SiteState.__struct_fields__ if isinstance(getattr(SiteState(), name), dict | set)]


_OPEN = Door(open=True)


def group_key(room: str, nth: int) -> str:
    """One of a room's written groups. Format 1 had one to a room, and knew it by the room."""
    return f"{room}/group/{nth}" if nth else room


def door_as_written(passage: Passage) -> Door:
    if passage.stands_open:
        return _OPEN
    barred = bool(passage.barred) or passage.kind == "portcullis"
    # Chance decides only for a door of which nothing else is said.
    settled = passage.secret or passage.locked or barred
    return Door(locked=passage.locked, barred=barred, stuck=bool(passage.stuck) if settled else passage.stuck)
