"""Events of getting about: rooms, doors, searches and traps."""

from typing import Literal

from msgspec import Struct

from tenfoot.model.dungeon import Passage, Room
from tenfoot.model.events.base import Event
from tenfoot.model.marks import MISFIRES, WORN_OUT
from tenfoot.model.party import Who
from tenfoot.model.state import Door, Obstacle, Pace, RememberedDoor, State

Opening = Literal["opens", "forces", "breaks", "bashes", "lifts", "raises", "knocks"]
HiddenKind = Literal["door", "trap", "item"]
Sense = Literal["smell", "glow", "sound", "air", "draught"]


class Entered(Event, frozen=True, tag="entered"):
    room: str
    title: str
    label: str
    players_title: str
    passage: str = ""
    way: str = ""
    hasty: bool = False
    mapping: bool = True
    unseen: bool = False
    """Whether the party has yet to see it, for want of light."""

    def apply(self, state: State) -> None:
        site = state.site
        if self.label and not site.visited.get(self.room):
            site.mapped += 1
        site.first_visit = self.room not in site.visited
        site.visited[self.room] = self.label
        if self.unseen:
            site.unseen.add(self.room)
        if self.passage and self.mapping:
            site.walked.add(self.passage)
        site.room, site.came_by, site.hasty = self.room, self.passage, self.hasty
        site.crossed, site.trek, site.last_door = False, ("", 0), ""
        if site.remembered:
            site.remembered = {way: door for way, door in site.remembered.items() if self.room not in door.rooms}


class RoomSeen(Event, frozen=True, tag="room_seen"):
    room: str

    def apply(self, state: State) -> None:
        state.site.unseen.discard(self.room)


class SeenExit(Struct, frozen=True, omit_defaults=True):
    """A way out of a room, as far as someone knows it."""

    name: str
    kind: str
    held: tuple[str, ...] = ()
    """Any of locked, barred and stuck."""
    spiked: bool = False
    door: Literal["", "shut", "open", "broken"] = ""
    """Empty where there is nothing to open."""
    secret: bool = False
    found: bool = True
    way_out: bool = False


class Described(Event, frozen=True, tag="described"):
    """What can be seen from the threshold of a new room."""

    text: str = ""
    exits: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    ways: tuple[SeenExit, ...] = ()
    sight: Literal["clear", "dark", "blur"] = "clear"
    features: tuple[str, ...] = ()


class Advanced(Event, frozen=True, tag="advanced"):
    stride: tuple[int, int]
    trek: tuple[str, int] = ("", 0)

    def apply(self, state: State) -> None:
        state.party.stride, state.site.trek = self.stride, self.trek


class Crossed(Event, frozen=True, tag="crossed"):
    def apply(self, state: State) -> None:
        state.site.crossed = True


class PaceSet(Event, frozen=True, tag="pace"):
    pace: Pace
    own: str = ""

    def apply(self, state: State) -> None:
        state.party.pace, state.party.own_pace = self.pace, self.own
        state.site.hasty = state.site.hasty and self.pace != "careful"


class StealthSet(Event, frozen=True, tag="stealth"):
    on: bool

    def apply(self, state: State) -> None:
        state.party.stealth = self.on


class Addition(Struct, frozen=True, omit_defaults=True):
    """Something that the referee put into the dungeon."""

    kind: Literal["room", "opening", "door", "trap", "treasure", "monsters", "detail"]
    name: str = ""
    where: str = ""
    """The room that an opening leads to or monsters are in, the thing that a trap is on, or what a detail is of."""
    value: str = ""
    """A detail's."""


class RoomWritten(Event, frozen=True, tag="room_written"):
    room: Room
    summary: str = ""
    added: Addition | None = None

    def apply(self, state: State) -> None:
        state.site.rooms[self.room.id] = self.room


class RoomNamed(Event, frozen=True, tag="room_named"):
    room: str
    number: str
    name: str

    def apply(self, state: State) -> None:
        state.site.called[self.room] = (self.number, self.name)


class PassageWritten(Event, frozen=True, tag="passage_written"):
    passage: Passage
    summary: str = ""
    replaces: str = ""

    added: Addition | None = None
    instead_of: str = ""
    """The room that a passage was taken to lead to, which turns out not to exist."""

    def apply(self, state: State) -> None:
        site, passage = state.site, self.passage
        if self.replaces in site.passages:
            site.forget_added(self.replaces)
            site.doors.pop(self.replaces, None)
        if self.instead_of:
            site.walked.discard(self.replaces)
            site.forget_room(self.instead_of)
            if passage.id not in site.ways.get(passage.end, ()):
                site.ways[passage.end] = [*site.ways.get(passage.end, ()), passage.id]
        if passage.id not in site.passages:
            # Secrets are counted apart, or the ids of later rooms and doors would depend on them.
            if not passage.secret:
                site.passages_added += 1
            for end in (passage.start, passage.end):
                site.ways[end] = [*site.ways.get(end, ()), passage.id]
        site.passages[passage.id] = passage


class DoorChosen(Event, frozen=True, tag="door_chosen"):
    """Remembers which door `again` means."""

    passage: str

    def apply(self, state: State) -> None:
        state.site.last_door = self.passage


class _DoorEvent(Event, frozen=True):
    passage: str
    title: str
    door: Door
    exit: str = ""

    def apply(self, state: State) -> None:
        state.site.doors[self.passage] = self.door
        state.site.remembered.pop(self.passage, None)


class DoorOpened(_DoorEvent, frozen=True, kw_only=True, tag="door_opened"):
    who: Who
    how: Opening


class DoorUnlocked(_DoorEvent, frozen=True, kw_only=True, tag="door_unlocked"):
    who: Who
    picked: bool = False


class DoorHeld(_DoorEvent, frozen=True, tag="door_held"):
    text: str = ""
    who: Who | None = None
    tried: Literal["open", "force", "pick", "bash"] = "open"
    obstacle: Obstacle | None = None


class DoorMoved(_DoorEvent, frozen=True, kw_only=True, tag="door_moved"):
    """A door opens or shuts with no hand on it. Out of the party's sight, `unseen` says how the party last saw it."""

    unseen: RememberedDoor | None = None

    def apply(self, state: State) -> None:
        last_seen = state.site.remembered.get(self.passage, self.unseen)
        super().apply(state)
        if self.unseen and last_seen:
            state.site.remembered[self.passage] = last_seen


class DoorClosed(_DoorEvent, frozen=True, tag="door_closed"):
    swung: bool = False


class DoorSpiked(_DoorEvent, frozen=True, tag="door_spiked"):
    pass


class DoorCorrected(_DoorEvent, frozen=True, kw_only=True, tag="door_corrected"):
    how: str


class Listened(Event, frozen=True, tag="listened"):
    who: Who
    where: str
    heard: str | None = None
    """Empty for nothing, and None where only the referee knows."""


class SearchArea(Struct, frozen=True, omit_defaults=True):
    kind: Literal["room", "floor", "wall", "thing"]
    name: str = ""
    """A thing's title, or a wall's side."""
    nth: int = 0
    """Which square or stretch it is, from 1. 0 is no particular one."""
    among: int = 0


class Searched(Event, frozen=True, tag="searched"):
    who: Who
    what: str = ""
    area: SearchArea | None = None
    aim: str = ""
    manner: Literal["", "luck", "closely"] = ""


class FeatureUsed(Event, frozen=True, tag="used"):
    who: Who
    feature: str
    name: str
    text: str = ""


class ThingOpened(Event, frozen=True, tag="thing_opened"):
    """Off the map, where only the referee knows what is in it."""

    who: Who
    thing: str


class NothingFound(Event, frozen=True, tag="nothing_found"):
    pass


class Find(Struct, frozen=True, omit_defaults=True):
    """What the party learns of something hidden, on finding it."""

    name: str
    on: str = ""
    """The thing that a trap guards."""
    on_exit: str = ""
    """The name of the exit that it guards."""
    on_title: str = ""
    where: str = ""
    """The author's words for where a trap is, or a secret door's side."""
    magical: bool = False
    looks: tuple[str, ...] = ()


class Found(Event, frozen=True, tag="found"):
    secret: str
    kind: HiddenKind
    text: str = ""
    find: Find | None = None

    def apply(self, state: State) -> None:
        state.site.found.setdefault(self.secret, len(state.site.found))


class Sensed(Event, frozen=True, tag="cue"):
    key: str
    text: str = ""
    sense: Sense | None = None
    words: str = ""
    bearing: str = ""
    """A side, or else here, far, or nothing for nearby."""

    def apply(self, state: State) -> None:
        state.marks[self.key] = 1


class TellNoticed(Sensed, frozen=True, tag="tell"):
    pass


class TrapFired(Event, frozen=True, tag="trap_fired"):
    trap: str
    name: str
    text: str = ""
    resets: bool = False

    on: str = ""
    """The name of the thing that it guards."""

    def apply(self, state: State) -> None:
        state.site.found.setdefault(self.trap, len(state.site.found))
        if not self.resets:
            state.site.gone.add(self.trap)


class TrapMisfired(Event, frozen=True, tag="trap_misfired"):
    trap: str
    name: str
    misfires: int
    worn_out: bool = False

    def apply(self, state: State) -> None:
        state.marks[MISFIRES.key(state, [self.trap])] = self.misfires
        if self.worn_out:
            # It stays in the room, where a search can find it, so that players cannot tell.
            state.marks[WORN_OUT.key(state, [self.trap])] = 1


class TrapDisarmed(Event, frozen=True, tag="trap_disarmed"):
    trap: str
    name: str
    who: Who

    def apply(self, state: State) -> None:
        state.site.gone.add(self.trap)
