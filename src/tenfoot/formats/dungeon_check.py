"""Finds what would spoil play in a dungeon: rooms, keys and tools out of reach, loose ends and missing tells."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from typing import Literal

from msgspec import Struct

from tenfoot.formats.document import dotted
from tenfoot.formats.dungeon_toml import completed, dungeon_mistakes
from tenfoot.formats.effect_check import effects_in
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Passage, Room, passage_named
from tenfoot.model.effects import Effect, MoveEffect, OpenEffect, RevealEffect, RollEffect, SummonEffect
from tenfoot.model.party import gear_name
from tenfoot.model.tables import Table
from tenfoot.words import count, did_you_mean, listing, singular

_MOST_NAMED = 3

FlawKind = Literal[
    "reference", "unreachable", "barred", "key_behind_lock", "no_key", "no_lever", "no_lock", "no_tell", "no_tool"
]


class Flaw(Struct, frozen=True):
    """A fault shuts the party out of something. A warning leaves the dungeon playable."""

    severity: Literal["fault", "warning"]
    kind: FlawKind
    where: str
    problem: str
    mend: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.problem} {self.mend}".strip()


def flaws(dungeon: Dungeon) -> list[Flaw]:
    """Everything that is amiss, faults first."""
    broken = [Flaw("fault", "reference", dotted(at) or "the dungeon", why) for at, why in dungeon_mistakes(dungeon)]
    if broken:
        return broken
    dungeon = completed(dungeon)
    walk = _Walk(dungeon)
    found = [*_cut_off(dungeon, walk), *_obstacles(walk), *_loose_ends(dungeon, walk), *_untold(dungeon, walk)]
    return sorted(found, key=lambda flaw: flaw.severity != "fault")


def missing_tables(dungeon: Dungeon, stock: Mapping[str, Table]) -> Iterator[Flaw]:
    """The effects that roll on a table which is neither the dungeon's nor among the rules' `stock`."""
    for place, effect in effects_in(dungeon):
        if isinstance(effect, RollEffect) and effect.table.lower() not in (tables := {**stock, **dungeon.tables}):
            mend = did_you_mean(effect.table, tables).strip() or f"Add it as [tables.{effect.table}]."
            yield Flaw("fault", "reference", dotted(place), f'there is no table "{effect.table}".', mend)


def in_brief(found: list[Flaw]) -> list[str]:
    """A line for each fault, and one for each kind of warning, which an import can have in dozens of places."""
    lines = [str(flaw) for flaw in found if flaw.severity == "fault"]
    alike = defaultdict(list)
    for flaw in found:
        if flaw.severity == "warning":
            alike[f"{flaw.problem} {flaw.mend}".strip()].append(flaw.where)
    for warning, places in alike.items():
        several = f"{len(places)} places, such as " if len(places) > _MOST_NAMED else ""
        lines.append(f"{several}{listing(places[:_MOST_NAMED])}: {warning}")
    return lines


def needs_tool(way: Passage) -> bool:
    """Whether a party that has its keys may still want its tool. The rules may find stuck a door that does not say."""
    return bool(way.tool) and way.shuts and not way.open and way.stuck is not False


def holds_tool(room: Room, tool: str) -> bool:
    """Whether a thing in the room is the tool, or has it among its supplies."""
    return any(
        tool.lower() in item.name.lower() or gear_name(tool) in map(gear_name, item.supplies) for item in room.items
    )


class _Obstacle(IntEnum):
    """What holds a door, in the order in which a party would resort to force."""

    NONE = 0
    NO_LEVER = 1
    NO_KEY = 2
    NO_TOOL = 3
    KEY_BEYOND = 4
    BAR_BEYOND = 5


class _Walk:
    """Explores as a thorough party does, and forces a door only when no other way is left."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.keys: dict[str, list[Room]] = defaultdict(list)
        """For each lock, the room of each key."""
        self.reached: set[str] = set()
        self.forced: list[tuple[_Obstacle, Passage, Room | None]] = []
        """Each door that had to be forced, with the room of a key or tool that it lacked."""
        self.opened: set[str] = set()
        """The ids of the doors that effects open."""
        self.revealed: set[tuple[str, str]] = set()
        """The room and the lower-case name of each thing that effects reveal. An empty name is all."""
        self._dungeon = dungeon
        self._followed: set[tuple[str, str]] = set()
        self._moves: deque[str] = deque()
        self._rooms = {room.id: room for room in dungeon.rooms}
        self._ways: dict[str, list[Passage]] = defaultdict(list)
        self._held: Counter[str] = Counter()
        self._waiting: dict[tuple[str, int], list[tuple[str, Passage]]] = defaultdict(list)
        self._missing_tools = {way.tool for way in dungeon.passages if needs_tool(way)}
        self._waiting_for_tool: dict[str, list[tuple[str, Passage]]] = defaultdict(list)
        self._doors: list[deque[tuple[str, Passage]]] = [deque() for _ in _Obstacle]
        for room in dungeon.rooms:
            for lock in _keys_in(room):
                self.keys[lock].append(room)
        for way in dungeon.passages:
            if OUTSIDE not in (way.start, way.end):
                self._ways[way.start].append(way)
                self._ways[way.end].append(way)
        self._enter(dungeon.start)
        while self._moves or any(self._doors):
            if not self._moves:
                self._go_on(next(obstacle for obstacle in _Obstacle if self._doors[obstacle]))
            elif (goal := self._moves.popleft()) not in self.reached:
                self._enter(goal)

    def _go_on(self, obstacle: _Obstacle) -> None:
        here, way = self._doors[obstacle].popleft()
        if way.beyond(here) in self.reached:
            return
        if obstacle == _Obstacle.NO_TOOL:
            holders = (room for room in self._dungeon.rooms if holds_tool(room, way.tool))
            self.forced.append((obstacle, way, next(holders, None)))
        elif obstacle:
            lacking = (room for room in self.keys.get(way.key.casefold(), ()) if room.id not in self.reached)
            self.forced.append((obstacle, way, next(lacking, None)))
        self._enter(way.beyond(here))

    def _enter(self, here: str) -> None:
        self.reached.add(here)
        for effect in self._effects_at(self._rooms[here]):
            self._follow(effect, here)
        ways = [(here, way) for way in self._ways[here]]
        for lock in _keys_in(self._rooms[here]):
            self._held[lock] += 1
            ways += self._waiting.pop((lock, self._held[lock]), [])
        for tool in sorted(tool for tool in self._missing_tools if holds_tool(self._rooms[here], tool)):
            self._missing_tools.remove(tool)
            ways += self._waiting_for_tool.pop(tool, [])
        for side, way in ways:
            obstacle = self._obstacle(side, way)
            self._doors[obstacle].append((side, way))
            if obstacle == _Obstacle.KEY_BEYOND:
                self._waiting[way.key.casefold(), way.keys].append((side, way))
            elif obstacle == _Obstacle.NO_TOOL:
                self._waiting_for_tool[way.tool].append((side, way))

    def _effects_at(self, room: Room) -> Iterator[Effect]:
        """Those of the room and its doors, and of the tables and monsters that it is the first to lead to."""
        dungeon = self._dungeon
        level = next((level.table for level in dungeon.levels if level.number == room.level), "")
        parts: list[Struct] = [room, *(way.trap for way in self._ways[room.id] if way.trap)]
        dwellers = [group.monster for group in room.groups]
        parts += self._first_met([room.table or level or dungeon.table], dwellers)
        while parts:
            part = parts.pop()
            if isinstance(part, Table):
                parts += self._first_met(
                    (name for row in part.rows for name in row.calls), (row.monster for row in part.rows)
                )
            for _, effect in effects_in(part):
                yield effect
                if isinstance(effect, RollEffect):
                    parts += self._first_met([effect.table], [])
                elif isinstance(effect, SummonEffect):
                    parts += self._first_met([], [effect.monster])

    def _first_met(self, tables: Iterable[str], monsters: Iterable[str]) -> Iterator[Struct]:
        named = [("table", name.lower()) for name in tables]
        named += [("monster", key) for name in monsters for key in (name.lower(), singular(name.lower()))]
        for kind, name in named:
            part = (self._dungeon.tables if kind == "table" else self._dungeon.monsters).get(name)
            if part and (kind, name) not in self._followed:
                self._followed.add((kind, name))
                yield part

    def _follow(self, effect: Effect, here: str) -> None:
        if isinstance(effect, MoveEffect):
            self._moves.append(effect.room)
        elif isinstance(effect, RevealEffect):
            self.revealed.add((here, effect.what.lower()))
        elif isinstance(effect, OpenEffect) and (way := passage_named(self._dungeon, effect.passage)):
            self.opened.add(way.id)
            if OUTSIDE not in (way.start, way.end):
                self._doors[_Obstacle.NONE] += [(end, way) for end in (way.start, way.end) if end in self.reached]

    def reveals(self, room: str, *names: str) -> bool:
        return any((room, name.lower()) in self.revealed for name in ("", *names))

    def _obstacle(self, here: str, way: Passage) -> _Obstacle:
        lock = way.key.casefold()
        if way.open or way.id in self.opened:
            return _Obstacle.NONE
        if way.barred not in ("", here):
            return _Obstacle.BAR_BEYOND
        if way.locked and self._held[lock] < way.keys:
            return _Obstacle.NO_KEY if len(self.keys.get(lock, ())) < way.keys else _Obstacle.KEY_BEYOND
        if needs_tool(way) and way.tool in self._missing_tools:
            return _Obstacle.NO_TOOL
        return _Obstacle.NO_LEVER if way.kind == "portcullis" and not way.barred else _Obstacle.NONE


def _cut_off(dungeon: Dungeon, walk: _Walk) -> Iterator[Flaw]:
    for room in dungeon.rooms:
        if room.id in walk.reached:
            continue
        mend = "Add a passage to it, or remove it."
        if room.kind == "corridor" and not (room.items or room.occupants):
            yield Flaw("warning", "unreachable", _room(room), "this floor is cut off, but holds nothing.", mend)
        else:
            yield Flaw("fault", "unreachable", _room(room), f"no way leads to it from {dungeon.start}.", mend)


def _obstacles(walk: _Walk) -> Iterator[Flaw]:
    for obstacle, way, keeper in walk.forced:
        if obstacle == _Obstacle.BAR_BEYOND:
            problem = f"it lifts only from {way.barred}, which cannot be reached without forcing it."
            mend = f'Add another way there, or write barred = "{way.beyond(way.barred)}".'
            yield Flaw("fault", "barred", _door(way), problem, mend)
        elif obstacle == _Obstacle.KEY_BEYOND and keeper:
            problem = f"its key is in {_room(keeper)}, which cannot be reached before the lock is opened."
            yield Flaw("fault", "key_behind_lock", _door(way), problem, "Move the key, or add another way to it.")
        elif obstacle == _Obstacle.NO_KEY and not way.key:
            problem = "the only way on is to pick or force a lock that has no key."
            yield Flaw("warning", "no_key", _door(way), problem, "To add one, give the door and an item the same key.")
        elif obstacle == _Obstacle.NO_LEVER:
            problem = "the only way on is to force a portcullis that lifts from neither side."
            yield Flaw("warning", "no_lever", _door(way), problem, "To add a lever, name its room as barred.")
        elif obstacle == _Obstacle.NO_TOOL:
            there = f"the one in {_room(keeper)} cannot be reached first" if keeper else "the dungeon holds none"
            problem = f'the only way on is to force it with the tool "{way.tool}", and {there}.'
            mend = f'The party must bring its own, unless you put an item named "{way.tool}" on the near side.'
            yield Flaw("warning", "no_tool", _door(way), problem, mend)


def _loose_ends(dungeon: Dungeon, walk: _Walk) -> Iterator[Flaw]:
    """Locks that lack their keys, and keys that lack a lock. Together they are most likely a misspelling."""
    locks = {way.key.casefold() for way in dungeon.passages}
    spare = [name for name in walk.keys if name not in locks]
    for way in dungeon.passages:
        there = len(walk.keys.get(way.key.casefold(), ()))
        if not (way.locked and way.key and there < way.keys) or way.id in walk.opened:
            continue
        problem = f'it needs {count(way.keys, "key")} to "{way.key}", and the dungeon holds {there or "none"}.'
        if spare:
            others = listing((f'"{name}"' for name in spare[:3]), "or")
            yield Flaw("fault", "reference", _door(way), problem, f"Should the key to {others} be one?")
        else:
            mend = f'The party must pick or force it, unless you give an item key = "{way.key}".'
            yield Flaw("warning", "no_key", _door(way), problem, mend)
    for name in spare:
        problem = f'its key to "{name}" fits no lock.'
        yield Flaw("warning", "no_lock", _room(walk.keys[name][0]), problem, f'Give a locked door key = "{name}".')


def _untold(dungeon: Dungeon, walk: _Walk) -> Iterator[Flaw]:
    """Every trap needs a tell, and so does any other secret that no effect shows."""
    secrets = []
    for room in dungeon.rooms:
        secrets += [(f"the {trap.name} in {_room(room)}", trap.tell) for trap in room.traps]
        for item in room.items:
            if item.hidden and not walk.reveals(room.id, item.id, item.name):
                secrets.append((f"the hidden {item.name} in {_room(room)}", item.tell))
            secrets += [(f"the trap on the {item.name} in {_room(room)}", item.trap.tell)] if item.trap else []
    for way in dungeon.passages:
        shown = way.id in walk.opened or any(walk.reveals(end, way.id, way.name) for end in (way.start, way.end))
        secrets += [(_door(way), way.tell)] if way.secret and not shown else []
        secrets += [(f"the trap on {_door(way)}", way.trap.tell)] if way.trap else []
    mend = "Write one, or rules that give tells will use a stock one."
    return (Flaw("warning", "no_tell", where, "it has no tell.", mend) for where, tell in secrets if not tell)


def _keys_in(room: Room) -> list[str]:
    return [item.key.casefold() for item in room.items if item.key]


def _room(room: Room) -> str:
    return f"{room.kind} {room.id}"


def _door(way: Passage) -> str:
    return f"the {'secret ' if way.secret else ''}{way.kind} from {way.start} to {way.end}"
