"""The dungeon as it now stands: what was written, with what play has added and found."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, Literal, TypeVar, get_args

from msgspec import Struct

from tenfoot.model import geometry
from tenfoot.model.dungeon import (
    IN_PLAY,
    OUTSIDE,
    WALLS,
    Dungeon,
    Feature,
    Item,
    Level,
    Occupants,
    Passage,
    Room,
    Side,
    Trap,
)
from tenfoot.model.state import MonsterGroup, State
from tenfoot.model.state.site import group_key
from tenfoot.model.tables import Linked
from tenfoot.words import singular

# Players get labels of their own, because a gap in the referee's numbers would betray a hidden room.
# The letters that stand for directions are left out.
_LETTERS = "ABCFGHJKLMPQRTVXYZ"

_WAY_IN = "way in"
_ARTICLE = re.compile("^(?:the|an?|der|die|das|les?|la)-")

_CONTAINERS = frozenset((
    "bag", "barrel", "box", "cabinet", "case", "casket", "cask", "chest", "coffer", "coffin", "crate", "cupboard",
    "drawer", "jar", "lid", "locker", "pouch", "sack", "safe", "sarcophagus", "strongbox", "trunk", "urn", "wardrobe",
))  # fmt: skip
T = TypeVar("T")

Content = Literal["triggers", "traps", "secret ways", "draughts", "occupants", "hazard"]
"""What a room may have, in it or on a way out of it, that waits for the party."""
ANY_CONTENTS: frozenset[Content] = frozenset(get_args(Content))


class Exit(Struct, frozen=True, dict=True):
    """A passage as seen from one room."""

    name: str
    """What is typed to mean it: north, north 2, door."""
    passage: Passage
    known: bool

    @property
    def noun(self) -> str:
        """What a sentence calls it: north door."""
        kind = "secret door" if self.passage.secret and self.passage.shuts else self.passage.kind
        first, _, number = self.name.partition(" ")
        if not self.passage.side:
            named = self.passage.name
            if self.passage.shuts and not named and self.name.startswith(_WAY_IN):
                return f"entry {kind}{self.name.removeprefix(_WAY_IN)}"
            return f"{self.name} {kind}" if named and not (kind in named.lower() or is_container(named)) else self.name
        noun = f"{kind} {first}" if first in ("up", "down") else f"{first} {kind}"
        return f"{noun} ({self.name})" if number else noun

    @cached_property
    def title(self) -> str:
        noun = self.noun
        return noun if noun[-1:].isdigit() else f"the {noun}"


class RoomExits(Struct, frozen=True):
    """A room's ways out."""

    every: Sequence[Exit]
    known: Sequence[Exit]
    by_name: Mapping[str, Exit]
    """The known ones."""
    by_passage: Mapping[str, Exit]


class SetTrap(Struct, frozen=True):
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
        self.rooms = {room.id: room for room in dungeon.rooms}
        """As written, by id."""
        self.charted_rooms = frozenset(room for room in self.rooms if not (dungeon.partial or is_unmapped(room)))
        self._passages = {passage.id: passage for passage in dungeon.passages}
        self._levels = {level.number: level for level in dungeon.levels}
        self._ways: dict[str, list[Passage]] = defaultdict(list)
        for passage in dungeon.passages:
            self._ways[passage.start].append(passage)
            self._ways[passage.end].append(passage)
        # Play asks these of every room at every step, and most rooms have none. They are of the dungeon as written.
        self.by_secret_ways = {end for way in dungeon.passages if way.secret for end in (way.start, way.end)}
        self._exits: dict[str, RoomExits] = {}
        """Those of the rooms that have no secret way, as written. No other question is asked so often."""
        self.rooms_with_triggers = frozenset((
            *(end for way in dungeon.passages if way.effects for end in (way.start, way.end)),
            *(room.id for room in dungeon.rooms if room.features or any(item.effects for item in room.items)),
        ))  # fmt: skip
        self.rooms_with_traps = frozenset((
            *(end for way in dungeon.passages if way.trap for end in (way.start, way.end)),
            *(room.id for room in dungeon.rooms if room.traps or any(item.trap for item in room.items)),
        ))  # fmt: skip
        self.rooms_with_secrets = self.rooms_with_traps.union(
            self.by_secret_ways,
            (room.id for room in dungeon.rooms if any(item.hidden for item in room.items)),
            (room.id for room in dungeon.rooms if any(feature.hidden for feature in room.features)),
        )
        self.contents = self._contents()
        """Of each charted room, as written."""
        self._answers: dict[Hashable, Any] = {}

    def _contents(self) -> dict[str, frozenset[Content]]:
        rooms, passages = self.dungeon.rooms, self.dungeon.passages
        draughty = {end for way in passages if way.draught for end in (way.start, way.end)}
        having: dict[Content, Collection[str]] = {
            "triggers": self.rooms_with_triggers,
            "traps": self.rooms_with_traps,
            "secret ways": self.by_secret_ways,
            "draughts": draughty.union(room.id for room in rooms if room.air),
            "occupants": {room.id for room in rooms if room.occupants},
            "hazard": {room.id for room in rooms if room.hazard},
        }
        return {
            room: _shared(*[content for content, its_rooms in having.items() if room in its_rooms])
            for room in self.charted_rooms
        }

    @property
    def start(self) -> str:
        return self.dungeon.start or f"{IN_PLAY}0"

    def charted(self, room: str) -> bool:
        """Whether the engine knows all that is in the room. Elsewhere it takes the referee's word."""
        return room in self.charted_rooms

    def number(self, state: State, room: str) -> str:
        """What the referee's key has for the room. Off the map that may be nothing."""
        return state.site.called.get(room, ("", ""))[0] or ("" if is_unmapped(room) else room)

    def room_ids(self, state: State) -> list[str]:
        return list({**self.rooms, **state.site.rooms, **state.site.visited})

    def room(self, state: State, room: str) -> Room:
        return state.site.rooms.get(room) or self.rooms.get(room) or _bare_room(room)

    def title(self, state: State, room: Room, label: str = "") -> str:
        """What the referee calls the room in play. Off the map, that is the players' letter or the book's own words."""
        if room.id in self.charted_rooms and not state.site.called:
            return _title(room.kind, room.id, room.referees_name)
        number = self.number(state, room.id) or label or state.site.visited.get(room.id, "")
        name = state.site.called.get(room.id, ("", ""))[1] or room.referees_name
        return _title(room.kind, number, name)

    def level(self, room: Room) -> Level:
        return self._levels.get(room.level) or Level(room.level)

    def passage(self, state: State, passage: str) -> Passage | None:
        return state.site.passages.get(passage) or self._passages.get(passage)

    def cached(self, work_out: Callable[..., T], state: State, *about: Hashable) -> T:
        """The answer of `work_out(atlas, state, *about)`, which may read only rooms and passages from the state.

        Most crawls never alter the map, so the answer is kept until one does.
        """
        site = state.site
        if site.rooms or site.passages:
            return work_out(self, state, *about)
        try:
            answer: T = self._answers[work_out, about]
        except KeyError:
            answer = self._answers[work_out, about] = work_out(self, state, *about)
        return answer

    def passages(self, state: State, room: str) -> list[Passage]:
        if not state.site.passages:
            return [*self._ways.get(room, ())]
        written = [state.site.passages.get(way.id, way) for way in self._ways.get(room, ())]
        return written + [
            state.site.passages[way] for way in state.site.ways.get(room, ()) if way not in self._passages
        ]

    def ways_out(self, state: State, room: str) -> list[Passage]:
        """The passages that can be taken from here."""
        return [way for way in self.passages(state, room) if way.leaves(room)]

    def room_exits(self, state: State, room: str) -> RoomExits:
        site = state.site
        if room in self._exits and not site.passages:
            return self._exits[room]
        if not (site.passages or room in self.by_secret_ways):
            return self._exits.setdefault(room, _exits(self, state, room))
        found = [way for way in self.cached(_secret_ways, state, room) if way in site.found]
        found.sort(key=site.found.__getitem__)
        return self.cached(_exits, state, room, *found)

    def exits(self, state: State, room: str) -> Sequence[Exit]:
        """Every way out. Secret ones are numbered last, so that no name depends on what is unfound."""
        return self.room_exits(state, room).every

    def known_exits(self, state: State, room: str) -> Sequence[Exit]:
        return self.room_exits(state, room).known

    def neighbours(self, state: State, room: str) -> Sequence[tuple[Passage, Room]]:
        return self.cached(_neighbours, state, room)

    def length(self, state: State, way: Passage) -> int:
        """The feet from the middle of the room at one end to the middle of the other."""
        return self.cached(_length, state, way.id)

    def length_is_guessed(self, state: State, way: Passage) -> bool:
        """Whether it is in a book's key, and neither the referee nor a picture's scale has measured it."""
        if way.feet or not self.dungeon.partial:
            return False
        ends = (self.room(state, end) for end in (way.start, way.end) if end != OUTSIDE)
        return not all(room.floor and (not (picture := self.level(room).picture) or picture.feet) for room in ends)

    def occupied(self, state: State, room: Room) -> bool:
        if room.id in state.site.occupants:
            return any(group.number for group in state.site.occupants[room.id])
        return room.occupants is not None and bool(self.awake(state, room))

    def awake(self, state: State, room: Room) -> dict[int, Occupants]:
        """The room's written groups that are neither asleep nor hidden, each by its place among them all."""
        return {nth: one for nth, one in enumerate(room.groups) if not _is_dormant(state, room.id, nth, one)}

    def dormant(self, state: State, room: Room) -> dict[int, Occupants]:
        """The rest, which entering does not meet."""
        return {nth: one for nth, one in enumerate(room.groups) if _is_dormant(state, room.id, nth, one)}

    def hidden(self, state: State, room: Room) -> list[Occupants]:
        """Those that wait for the referee to reveal them."""
        return [one for one in self.dormant(state, room).values() if one.hidden]

    def sleepers(self, state: State, room: Room) -> list[Occupants]:
        """Those that are asleep, and not hidden as well."""
        return [one for one in self.dormant(state, room).values() if not one.hidden]

    def written(self, state: State, group: MonsterGroup) -> Occupants | None:
        """What the dungeon says of a group that was met at home."""
        groups = self.room(state, group.home).groups if group.home else ()
        return groups[group.nth] if group.nth < len(groups) else None

    def items_ever(self, state: State, room: Room) -> Sequence[tuple[str, Item]]:
        """All that has lain in the room, taken or not, with its id."""
        return self.cached(_items, state, room.id) if room.items else ()

    def traps_ever(self, state: State, room: Room) -> Sequence[tuple[SetTrap, bool]]:
        """Each trap ever set here, and whether what it guards must be found first."""
        return self.cached(_traps, state, room.id)

    def items(self, state: State, room: Room) -> dict[str, Item]:
        """What has not been taken, hidden or not, by id."""
        return {key: item for key, item in self.items_ever(state, room) if key not in state.site.gone}

    def items_in_sight(self, state: State, room: Room) -> dict[str, Item]:
        if not room.items:
            return {}
        return {
            key: item
            for key, item in self.items_ever(state, room)
            if key not in state.site.gone and (not item.hidden or key in state.site.found)
        }

    def features(self, room: Room) -> dict[str, Feature]:
        """Hidden or not, by id."""
        return {feature_key(room.id, feature): feature for feature in room.features}

    def may_be_trapped(self, state: State, room: str) -> bool:
        return room in self.rooms_with_traps or bool(state.site.rooms or state.site.passages)

    def traps(self, state: State, room: Room) -> list[SetTrap]:
        """The live traps of the room, and of the things and doors that the party can see in it."""
        if not self.may_be_trapped(state, room.id):
            return []
        site = state.site
        gone = site.gone
        return [
            trap
            for trap, concealed in self.cached(_traps, state, room.id)
            if trap.id not in gone and trap.guards not in gone and (not concealed or trap.guards in site.found)
        ]


@cache
def _shared(*contents: Content) -> frozenset[Content]:
    """Rooms with like contents have the very same set, which a lookup then need not compare."""
    return frozenset(contents)


def _exits(atlas: Atlas, state: State, room: str, *found: str) -> RoomExits:
    def rank(way: Passage) -> int:
        return -1 if not way.secret else found.index(way.id) if way.id in found else len(found)

    used: dict[str, int] = {}
    exits = []
    for way in sorted(atlas.ways_out(state, room), key=rank):
        stem = way.side_from(room) or way.name or (way.kind if way.start == room else _WAY_IN)
        nth = used[stem] = used.get(stem, 0) + 1
        exits.append(Exit(stem if nth == 1 else f"{stem} {nth}", way, not way.secret or way.id in found))
    known = [way for way in exits if way.known]
    return RoomExits(exits, known, {way.name: way for way in known}, {way.passage.id: way for way in exits})


def _secret_ways(atlas: Atlas, state: State, room: str) -> Sequence[str]:
    return [way.id for way in atlas.passages(state, room) if way.secret]


def _neighbours(atlas: Atlas, state: State, room: str) -> Sequence[tuple[Passage, Room]]:
    beyond = ((way, way.beyond(room)) for way in atlas.passages(state, room))
    return [(way, atlas.room(state, other)) for way, other in beyond if other != OUTSIDE]


def _is_dormant(state: State, room: str, nth: int, group: Occupants) -> bool:
    if not (group.asleep or group.hidden) or group_key(room, nth) in state.site.woken:
        return False
    if group.asleep and not group.solo_wakes:
        return True
    # A solo player has no referee to reveal them, and so meets them on entering.
    met = (*state.site.occupants.get(room, ()), *(state.encounter.groups if state.encounter else ()))
    return not state.table.solo and not any((one.home, one.nth) == (room, nth) for one in met)


def _length(atlas: Atlas, state: State, passage: str) -> int:
    way = atlas.passage(state, passage)
    assert way
    return geometry.feet(way, *(atlas.room(state, end) for end in (way.start, way.end) if end != OUTSIDE))


def _items(atlas: Atlas, state: State, room: str) -> Sequence[tuple[str, Item]]:
    return [(item_key(room, item), item) for item in atlas.room(state, room).items]


def _traps(atlas: Atlas, state: State, room: str) -> Sequence[tuple[SetTrap, bool]]:
    traps = [(SetTrap(trap_key(room, trap), trap), False) for trap in atlas.room(state, room).traps]
    guarded = [(key, item.trap, item.hidden) for key, item in dict(_items(atlas, state, room)).items()]
    guarded += [(way.id, way.trap, way.secret) for way in atlas.ways_out(state, room)]
    return traps + [(SetTrap(f"{key}/trap", trap, key), concealed) for key, trap, concealed in guarded if trap]


def item_key(room: str, item: Item) -> str:
    return f"{room}/{'hidden' if item.hidden else 'item'}/{item.id or item.name}"


def trap_key(room: str, trap: Trap) -> str:
    return f"{room}/trap/{trap.id or trap.name}"


def feature_key(room: str, feature: Feature) -> str:
    return f"{room}/feature/{feature.id or feature.name}"


@lru_cache(maxsize=1024)
def players_label(nth: int) -> str:
    """The label of the nth place that the party mapped, counting from 0."""
    lap, letter = divmod(nth, len(_LETTERS))
    return _LETTERS[letter] + (str(lap + 1) if lap else "")


def is_unmapped(room: str) -> bool:
    return room.startswith(IN_PLAY)


def is_container(name: str) -> bool:
    """Whether words that the referee has used off the map mean a thing that opens, and not a door."""
    return singular(name.lower().rstrip("0123456789 ").rpartition(" ")[2]) in _CONTAINERS


def room_title(room: Room) -> str:
    """What the referee calls the room."""
    if is_unmapped(room.id):
        return room.referees_name or "an unmapped room"
    if _only_spells(room.id, room.referees_name):
        return room.referees_name
    return f"{room.kind} {room.id}" + (f", {room.referees_name}" if room.referees_name else "")


@lru_cache(maxsize=1024)
def _title(kind: str, number: str, name: str) -> str:
    return name if _only_spells(number, name) else players_title(kind, number, name)


def shown_number(number: str, name: str) -> str:
    """What stands before a room's name in a list: nothing, if that would only spell the name."""
    return "" if _only_spells(number, name) else number


def _only_spells(number: str, name: str) -> bool:
    """A room that its book does not number has the words of its name for one, which need not be said twice."""
    if not (name and number[:1].isalpha() and number == number.lower()):
        return False
    spelt, words = _ARTICLE.sub("", re.sub(r"-[0-9]+$", "", number)), re.findall(r"[^\W_]+", re.sub("['’]", "", name))
    whole = _ARTICLE.sub("", "-".join(words).lower())
    return number == "-".join(name.lower().split()) or (len(spelt) > 2 and f"{whole}-".startswith(f"{spelt}-"))


@lru_cache(maxsize=1024)
def players_title(kind: str, label: str, name: str) -> str:
    return (f"{kind} {label}" if label else f"an unmapped {kind}") + (f", {name}" if name else "")


def side_title(side: Side) -> str:
    """The part of a room that lies that way."""
    return {"up": "the ceiling", "down": "the floor"}.get(side) or f"the {side} {'wall' if side in WALLS else 'corner'}"


@lru_cache(maxsize=256)
def _bare_room(room: str) -> Room:
    """One that is off the map, and of which the referee has said nothing."""
    return Room(room)
