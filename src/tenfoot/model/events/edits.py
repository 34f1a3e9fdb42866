"""The event of editing the dungeon during play."""

from typing import TypeVar

from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.model.events.base import Event
from tenfoot.model.state import MonsterGroup, SiteState, State

T = TypeVar("T")


class DungeonEdited(Event, frozen=True, tag="dungeon_edited"):
    change: DungeonChange
    summary: str
    numbers: dict[str, str] = {}
    """The referee's new number for a room, by its id."""
    moved: dict[str, str] = {}
    """The new key of each thing, trap, door or group whose key has changed. One that is gone has none."""
    occupants: dict[str, tuple[MonsterGroup, ...]] = {}
    """Those who are now left, in each room that has some who were counted."""
    doors_reset: tuple[str, ...] = ()
    """The passages that are again as they are written."""
    known: tuple[str, ...] = ()
    """What has been made secret, though the party has already seen it."""

    def apply(self, state: State) -> None:
        site = state.site
        site.edited = site.edited.then(self.change) if site.edited else self.change
        self._apply_to_rooms(site)
        self._apply_to_passages(site)
        site.found, site.losses = self._moved(site.found), self._moved(site.losses)
        site.gone, site.woken = (set(self._moved(dict.fromkeys(keys))) for keys in (site.gone, site.woken))
        for secret in self.known:
            site.found.setdefault(secret, len(site.found))
        site.occupants |= self.occupants

    def _apply_to_rooms(self, site: SiteState) -> None:
        for room, new in self.change.rooms.items():
            site.rooms.pop(room, None)
            # The name that it was called by is now its heading.
            number, _ = site.called.pop(room, ("", ""))
            if new and number:
                site.called[room] = (number, "")
            if new is None:
                site.visited.pop(room, None)
                site.occupants.pop(room, None)
                site.unseen.discard(room)
        for room, number in self.numbers.items():
            site.called[room] = (number, site.called.get(room, ("", ""))[1])

    def _apply_to_passages(self, site: SiteState) -> None:
        removed = {room for room, new in self.change.rooms.items() if new is None}
        for way in list(site.passages.values()):
            if way.id in self.change.passages or removed & {way.start, way.end}:
                site.forget_added(way.id)
        for passage in self.doors_reset:
            site.doors.pop(passage, None)
            site.remembered.pop(passage, None)
        site.walked -= {passage for passage, new in self.change.passages.items() if new is None}

    def _moved(self, by_key: dict[str, T]) -> dict[str, T]:
        return {new: value for key, value in by_key.items() if (new := self.moved.get(key, key))}
