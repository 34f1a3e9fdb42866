"""Finds the effects in a file that name something that is not there, and those whose moment can never come."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from tenfoot.formats.document import Mistake, Place
from tenfoot.model import effects as e
from tenfoot.model.dungeon import Dungeon, Feature, Item, Occupants, Passage, Room, Trap
from tenfoot.words import did_you_mean, singular

_Named = Item | Trap | Feature | Passage
MEND_FOR_WAKE = "Give a group there asleep = true, or name the sleepers' room."


def effects_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, e.Effect]]:
    """Every effect, however deep it lies. A timer comes before those that it holds."""
    if isinstance(value, e.Effect):
        yield place, value
    if isinstance(value, Struct):
        parts: Iterable[tuple[Any, Any]] = zip(value.__struct_encode_fields__, astuple(value), strict=True)
    else:
        parts = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in parts:
        # A long list of squares is not worth going through.
        if isinstance(part, Struct | dict) or (part and isinstance(part, tuple) and isinstance(part[0], Struct)):
            yield from effects_in(part, (*place, key))


def half_written_dice(effect: e.Effect, place: Place) -> Iterator[Mistake]:
    """In "1d rations", which would otherwise be taken for the name of a thing."""
    if isinstance(effect, e.GiveEffect | e.LoseEffect) and (found := re.match(r"[0-9]+[dD](?= )", effect.gear)):
        yield Mistake((*place, "gear"), f'"{found[0]}" is not dice. Give their sides too, as in "{found[0]}6".')


def passages_by_name(dungeon: Dungeon) -> dict[str, Passage]:
    """What `passage_named` gives for each lower-case name, for those who have many to look up."""
    ids, names = (Counter(getattr(way, key).lower() for way in dungeon.passages) for key in ("id", "name"))
    named = {name: way for way in dungeon.passages if names[name := way.name.lower()] == 1 and name not in ids}
    named |= {way.id.lower(): way for way in dungeon.passages if ids[way.id.lower()] == 1}
    named.pop("", None)
    return named


def is_woken_by(group: Occupants, effect: e.WakeEffect) -> bool:
    """Whether the effect would wake the group, in its room."""
    names = ("", singular(group.monster.lower()), singular(group.leader.lower()))
    return (group.asleep or group.hidden) and singular(effect.monster.lower()) in names


def factions_met(dungeon: Dungeon) -> set[str]:
    """The lower-case names of those that have members, in a room or a table."""
    groups = [group for table in dungeon.tables.values() for row in table.rows for group in row.groups]
    groups += [group for room in dungeon.rooms for group in room.groups]
    return {group.faction.lower() for group in groups if group.faction}


def effect_mistakes(dungeon: Dungeon) -> Iterator[Mistake]:
    check = _EffectCheck(dungeon)
    for place, effect in check.effects.items():
        yield from check.effect(effect, place)
        yield from half_written_dice(effect, place)
    for at, room in enumerate(dungeon.rooms):
        for nth, feature in enumerate(room.features):
            if feature.of:
                yield from check.awaited(room, feature, ("room", at, "feature", nth, "of"))


def idle_wakes(dungeon: Dungeon) -> Iterator[Place]:
    """The effects that wake all in a place where nobody sleeps. They name nothing wrongly, so the file is read."""
    check = _EffectCheck(dungeon)
    for place, effect in check.effects.items():
        if isinstance(effect, e.WakeEffect) and not check.could_wake(effect, place)[1]:
            yield place


class _EffectCheck:
    def __init__(self, dungeon: Dungeon) -> None:
        self.effects = dict(effects_in(dungeon))
        self._dungeon = dungeon
        self._rooms = {room.id: room for room in dungeon.rooms}
        self._levels = {room.level for room in dungeon.rooms}
        self._passages = passages_by_name(dungeon)
        self._factions = factions_met(dungeon) | dungeon.factions.keys()
        self._timers = {one.name.lower() for one in self.effects.values() if isinstance(one, e.TimerEffect)} - {""}
        self._asleep = [group for room in dungeon.rooms for group in room.groups if group.asleep or group.hidden]
        self._exits: dict[str, list[Passage]] = defaultdict(list)
        for way in dungeon.passages:
            for end in filter(way.leaves, (way.start, way.end)):
                self._exits[end].append(way)

    def effect(self, effect: e.Effect, place: Place) -> Iterator[Mistake]:
        room = getattr(effect, "room", "")
        if (room or isinstance(effect, e.MoveEffect)) and room not in self._rooms:
            yield Mistake((*place, "room"), f'there is no room "{room}". Give the id of one.')
            return
        match effect:
            case e.OpenEffect() | e.ShutEffect():
                yield from self._door(effect.passage, (*place, "passage"))
            case e.RevealEffect() if effect.what and (rooms := self._where(place)):
                things = [thing for room in rooms for thing in self._all_in(room)]
                yield from _name_mistakes(rooms, things, effect.what, (*place, "what"), "something there")
            case e.WakeEffect() if effect.monster:
                yield from self._sleepers(effect, place)
            case e.SummonEffect() if room and effect.monster:
                yield Mistake((*place, "monster"), "it summons a monster or a room's occupants, not both. Keep one.")
            case e.SummonEffect() if room and not self._rooms[room].groups:
                yield Mistake((*place, "room"), f"nobody is in room {room}. Give it occupants, or name a monster.")
            case e.StopEffect() if effect.timer.lower() not in self._timers:
                mend = did_you_mean(effect.timer, self._timers) or " Give that name to the effect that starts it."
                yield Mistake((*place, "timer"), f'no effect starts a timer named "{effect.timer}".{mend}')
            case e.AttitudeEffect() if effect.faction.lower() not in self._factions:
                mend = did_you_mean(effect.faction, self._factions) or " Give a group that faction."
                yield Mistake((*place, "faction"), f'there is no faction "{effect.faction}".{mend}')
            case e.ChangeTableEffect() if room and effect.level:
                yield Mistake((*place, "level"), "a table serves a room or a level, not both. Keep one.")
            case e.ChangeTableEffect() if effect.level and effect.level not in self._levels:
                yield Mistake((*place, "level"), f"no room is on level {effect.level}. Correct it, or leave it out.")

    def awaited(self, room: Room, feature: Feature, place: Place) -> Iterator[Mistake]:
        """What is wrong with a feature's `of`."""
        exits = self._exits[room.id]
        things: list[_Named]
        match feature.on:
            case "open":
                things, wanted = [*room.items, *(way for way in exits if way.shuts)], "a door or an item there"
            case "pass":
                things, wanted = [*exits], "a way out of it"
            case "use" | "examine" | "search":
                others = (other for other in room.features if other is not feature)
                things, wanted = [*room.items, *others], "an item or another feature there"
            case _:
                moments = '"open", "pass", "use", "examine" or "search"'
                yield Mistake(place, f'nothing is handled on "{feature.on}". Make "on" {moments}, or leave this out.')
                return
        if feature.on != "open" and _is_among(feature.of, exits) and not _is_among(feature.of, things):
            yield Mistake(place, f'"{feature.of}" is a passage. Add on = "open" or on = "pass".')
        else:
            yield from _name_mistakes([room], things, feature.of, place, wanted)

    def could_wake(self, effect: e.WakeEffect, place: Place) -> tuple[list[Room], list[Occupants]]:
        """The rooms that it acts in, and their sleepers. With no rooms, it may act anywhere."""
        rooms = [self._rooms[effect.room]] if effect.room else self._where(place)
        sleepers = [group for room in rooms for group in room.groups if group.asleep or group.hidden]
        return rooms, sleepers if rooms else self._asleep

    def _door(self, name: str, place: Place) -> Iterator[Mistake]:
        passage = self._passages.get(name.lower())
        if passage is None:
            mend = did_you_mean(name, (way.id or way.name for way in self._dungeon.passages))
            mend = mend or " Give the door an id, and use that."
            yield Mistake(place, f'no one passage has the id or name "{name}".{mend}')
        elif not passage.shuts:
            yield Mistake(place, f'"{name}" has nothing to open or shut. Make its kind door or portcullis.')

    def _sleepers(self, effect: e.WakeEffect, place: Place) -> Iterator[Mistake]:
        rooms, sleepers = self.could_wake(effect, place)
        if not any(is_woken_by(group, effect) for group in sleepers):
            where = _title(rooms) if rooms else "the dungeon"
            mend = did_you_mean(effect.monster, (group.monster for group in sleepers)) or f" {MEND_FOR_WAKE}"
            yield Mistake((*place, "monster"), f'no "{effect.monster}" is asleep in {where}.{mend}')

    def _where(self, place: Place) -> list[Room]:
        """The rooms where the party may be when the effect at this place comes. None are known for a table's."""
        around = (self.effects.get(place[:length]) for length in range(len(place) - 1, 0, -1))
        if room := next((one.room for one in around if isinstance(one, e.TimerEffect) and one.room), ""):
            ids = [room]
        elif place[0] == "room":
            return [self._dungeon.rooms[int(place[1])]]
        elif place[0] == "passage":
            way = self._dungeon.passages[int(place[1])]
            ids = list(filter(way.leaves, (way.start, way.end)))
        else:
            ids = []
        return [self._rooms[room] for room in ids if room in self._rooms]

    def _all_in(self, room: Room) -> list[_Named]:
        guarded: list[Item | Passage] = [*room.items, *self._exits[room.id]]
        return [*guarded, *room.traps, *room.features, *(thing.trap for thing in guarded if thing.trap)]


def _is_among(name: str, things: Iterable[_Named]) -> bool:
    return any(name.lower() in (thing.id.lower(), thing.name.lower()) for thing in things)


def _name_mistakes(
    rooms: Sequence[Room], things: Sequence[_Named], name: str, place: Place, wanted: str
) -> Iterator[Mistake]:
    if not _is_among(name, things):
        names = (word for thing in things for word in (thing.id, thing.name) if word)
        mend = did_you_mean(name, names) or f" Give the id or name of {wanted}."
        yield Mistake(place, f'{_title(rooms)} has no "{name}".{mend}')


def _title(rooms: Sequence[Room]) -> str:
    return f"room {' or '.join(room.id for room in rooms)}"
