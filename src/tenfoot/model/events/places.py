"""Events of getting about: rooms, doors, searches and traps."""

from typing import Literal

from tenfoot.model.dungeon import Passage, Room
from tenfoot.model.events.base import Event
from tenfoot.model.party import Who
from tenfoot.model.state import Door, Pace, State


class Entered(Event, frozen=True, tag="entered"):
    room: str
    title: str
    label: str
    players_title: str
    passage: str = ""
    way: str = ""
    hasty: bool = False
    mapping: bool = True

    def apply(self, state: State) -> None:
        if self.label and not state.site.visited.get(self.room):
            state.site.mapped += 1
        state.site.visited[self.room] = self.label
        if self.passage and self.mapping:
            state.site.walked.add(self.passage)
        state.site.room, state.site.came_by, state.site.hasty = self.room, self.passage, self.hasty
        state.site.crossed, state.site.trek, state.site.last_door = False, ("", 0), ""


class Described(Event, frozen=True, tag="described"):
    """What can be seen from the threshold of a new room."""

    text: str = ""
    exits: tuple[str, ...] = ()
    items: tuple[str, ...] = ()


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

    def apply(self, state: State) -> None:
        state.party.pace = self.pace
        state.site.hasty = state.site.hasty and self.pace != "careful"


class StealthSet(Event, frozen=True, tag="stealth"):
    on: bool

    def apply(self, state: State) -> None:
        state.party.stealth = self.on


class RoomWritten(Event, frozen=True, tag="room_written"):
    room: Room
    summary: str = ""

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

    def apply(self, state: State) -> None:
        site, passage = state.site, self.passage
        if old := site.passages.pop(self.replaces, None):
            site.doors.pop(old.id, None)
            for end in (old.start, old.end):
                site.ways[end] = [way for way in site.ways[end] if way != old.id]
                if not site.ways[end]:
                    del site.ways[end]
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

    def apply(self, state: State) -> None:
        state.site.doors[self.passage] = self.door


class DoorOpened(_DoorEvent, frozen=True, tag="door_opened"):
    who: Who
    how: Literal["opens", "forces", "breaks", "bashes", "lifts", "knocks"]


class DoorUnlocked(_DoorEvent, frozen=True, tag="door_unlocked"):
    who: Who
    picked: bool = False


class DoorHeld(_DoorEvent, frozen=True, tag="door_held"):
    text: str


class DoorClosed(_DoorEvent, frozen=True, tag="door_closed"):
    swung: bool = False


class DoorSpiked(_DoorEvent, frozen=True, tag="door_spiked"):
    pass


class DoorCorrected(_DoorEvent, frozen=True, tag="door_corrected"):
    how: str


class Listened(Event, frozen=True, tag="listened"):
    who: Who
    where: str
    heard: str | None = None
    """Empty for nothing, and None where only the referee knows."""


class Searched(Event, frozen=True, tag="searched"):
    who: Who
    what: str


class NothingFound(Event, frozen=True, tag="nothing_found"):
    pass


class Found(Event, frozen=True, tag="found"):
    secret: str
    kind: Literal["door", "trap", "item"]
    text: str

    def apply(self, state: State) -> None:
        state.site.found.setdefault(self.secret, len(state.site.found))


class Sensed(Event, frozen=True, tag="cue"):
    key: str
    text: str

    def apply(self, state: State) -> None:
        state.marks[self.key] = 1


class TellNoticed(Sensed, frozen=True, tag="tell"):
    pass


class TrapFired(Event, frozen=True, tag="trap_fired"):
    trap: str
    name: str
    text: str = ""
    resets: bool = False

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
        state.marks[f"misfires/{self.trap}"] = self.misfires
        if self.worn_out:
            # It stays in the room, where a search can find it, so that players cannot tell.
            state.marks[f"worn/{self.trap}"] = 1


class TrapDisarmed(Event, frozen=True, tag="trap_disarmed"):
    trap: str
    name: str
    who: Who

    def apply(self, state: State) -> None:
        state.site.gone.add(self.trap)
