"""The difference between two versions of a dungeon. It is what is stored of an edit, so no edit is ever run again."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.dungeon import Dungeon, KeySection, Passage, Room

T = TypeVar("T", Room, Passage)


class DungeonChange(Struct, frozen=True, omit_defaults=True):
    rooms: dict[str, Room | None] = {}
    """Each that is new or different, by id. None is one that is gone."""
    passages: dict[str, Passage | None] = {}
    order: tuple[str, ...] = ()
    """The ids of all the rooms, if any has come or gone, or they are in another order."""
    sections: tuple[KeySection, ...] | None = None
    rest: Dungeon | None = None
    """All but its rooms, passages and sections, if any of that differs."""

    @classmethod
    def between(cls, old: Dungeon, new: Dungeon) -> "DungeonChange":
        order = tuple(room.id for room in new.rooms)
        return cls(
            _differences(old.rooms, new.rooms),
            _differences(old.passages, new.passages),
            () if order == tuple(room.id for room in old.rooms) else order,
            None if new.sections == old.sections else new.sections,
            None if _rest(new) == _rest(old) else _rest(new),
        )

    def applied_to(self, dungeon: Dungeon) -> Dungeon:
        rooms = _changed(dungeon.rooms, self.rooms)
        # In a crawl, the order may have rooms that were added in play, or lack them.
        in_order = {room: rooms[room] for room in self.order if room in rooms} | rooms
        return replace(
            self.rest or dungeon,
            rooms=tuple(in_order.values()),
            passages=tuple(_changed(dungeon.passages, self.passages).values()),
            sections=dungeon.sections if self.sections is None else self.sections,
        )

    def then(self, later: "DungeonChange") -> "DungeonChange":
        """Both as one."""
        return DungeonChange(
            self.rooms | later.rooms,
            self.passages | later.passages,
            later.order or self.order,
            self.sections if later.sections is None else later.sections,
            later.rest or self.rest,
        )


def _rest(dungeon: Dungeon) -> Dungeon:
    return replace(dungeon, rooms=(), passages=(), sections=())


def _differences(old: Iterable[T], new: Iterable[T]) -> dict[str, T | None]:
    before, after = {part.id: part for part in old}, {part.id: part for part in new}
    return {key: after.get(key) for key in before | after if before.get(key) != after.get(key)}


def _changed(parts: Iterable[T], differences: Mapping[str, T | None]) -> dict[str, T]:
    return {key: part for key, part in {**{part.id: part for part in parts}, **differences}.items() if part}
