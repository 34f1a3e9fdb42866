"""Puts a donjon dungeon together. Each place's note keeps what the key says and play does not show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import TypeVar

from msgspec.structs import replace

from tenfoot.dice.notation import one_of
from tenfoot.formats.chains import chains
from tenfoot.formats.donjon.cues import glow_in, smell_in, sound_in
from tenfoot.formats.donjon.export import DIVIDER, Export, Keyed, WayOut
from tenfoot.formats.donjon.moves import with_moves
from tenfoot.formats.donjon.plan import DonjonGrid, rectangles, step
from tenfoot.formats.donjon.prose import cue_among, door_facts, in_sight, opens_loudly, out_of_sight, passage_in
from tenfoot.formats.donjon.stock import StockedMonsters, chest_in, monsters_in, possessions
from tenfoot.formats.donjon.traps import is_trap, trap_in
from tenfoot.formats.dungeon_json import JsonFile, text_of
from tenfoot.formats.dungeon_toml import completed
from tenfoot.model.coins import worth
from tenfoot.model.dungeon import (
    MAX_SPAN,
    OPPOSITE,
    OUTSIDE,
    Cell,
    Dungeon,
    Feature,
    Item,
    Occupants,
    Passage,
    Room,
    Trap,
)
from tenfoot.model.effects import NoiseEffect
from tenfoot.model.geometry import STEPS
from tenfoot.model.monsters import MAX_GROUPS, Group, Monster
from tenfoot.model.tables import Row, Table
from tenfoot.words import capital, sentence

_TABLE = "wandering"
_HOARD = 50
"""Monsters with this much gold live where they are. Any less is what they have in their pockets."""

Named = TypeVar("Named", Feature, Item, Trap)


def donjon_dungeon(file: JsonFile) -> Dungeon:
    export = Export(file)
    marked = {at for at, _ in export.features if at} | {way.at for way in export.ways_out}
    grid = DonjonGrid(export.floor, export.doors, marked)
    file.must_fit(grid.floors.keys() | export.rooms, [*export.doors, *grid.openings, *export.ways_out])
    if not grid.floors or max(map(len, grid.floors.values())) > MAX_SPAN**2:
        file.refuse(("cells",), f"it needs rooms, of up to {MAX_SPAN**2:,} squares each. Export it again.")
    return _Builder(export, grid).dungeon()


class _Builder:
    def __init__(self, export: Export, grid: DonjonGrid) -> None:
        self._export, self._grid = export, grid
        corridors = [number for number in grid.floors if number < 0]
        self._ids = {number: str(number) for number in sorted({*grid.floors, *export.rooms}) if number > 0}
        self._ids |= {number: f"c{nth}" for nth, number in enumerate(corridors, start=1)}
        self._monsters: dict[str, Monster] = {}
        self._door_notes: dict[int | None, list[str]] = defaultdict(list)
        self._loud_doors: dict[int | None, list[Feature]] = defaultdict(list)
        self._features: dict[int | None, list[tuple[Cell | None, str]]] = defaultdict(list)
        for at, text in export.features:
            self._features[self._floor_at(at) if at else None].append((at, text))

    def dungeon(self) -> Dungeon:
        export = self._export
        passages = [*self._ways_out(), *self._doors(), *self._openings()]
        rooms = [self._room(number) for number in self._ids]
        rows = tuple(self._row(roll, text) for roll, text in enumerate(export.wandering, start=1))
        details = sorted(export.details.items(), key=lambda detail: (detail[0] != "history", detail))
        story = [said if key == "history" else sentence(f"{key}: {said}") for key, said in details if said]
        # What lies on no floor is still the referee's to read.
        story += [*(text for _, text in self._features[None]), *self._door_notes[None]]
        dungeon = Dungeon(
            title=export.title,
            story=text_of("\n".join(story)),
            start=_start(rooms, passages),
            table=_TABLE if rows else "",
            rooms=tuple(rooms),
            passages=tuple(passages),
            monsters=self._monsters,
            tables={_TABLE: Table(one_of(len(rows)), rows, "Wandering monsters")} if rows else {},
        )
        return completed(with_moves(dungeon))

    def _room(self, number: int) -> Room:
        keyed, features = self._export.rooms.get(number, Keyed()), self._features[number]
        cells = sorted(self._grid.floors.get(number, ()), key=lambda cell: (cell[1], cell[0]))
        nth = {cell: at for at, cell in enumerate(cells, start=1)}
        traps = [trap_in(line) for line in keyed.traps]
        traps += [replace(trap_in(text), square=nth.get(at, 0) if at else 0) for at, text in features if is_trap(text)]
        scenery = dict.fromkeys([keyed.features, *(text for _, text in features if not is_trap(text))])
        monsters = list(takewhile(lambda line: line != DIVIDER, keyed.monster))
        groups = self._groups(*monsters) if monsters else []
        note = [*keyed.source, *map(out_of_sight, scenery), *(text for _, text in features if is_trap(text))]
        note = [*filter(None, (_too_many(groups), *note)), *self._door_notes[number]]
        owned = list(possessions(keyed.monster))
        chests = [chest_in(keyed.treasure)] if keyed.treasure else []
        return Room(
            self._ids[number],
            kind="room" if number > 0 else "corridor",
            level=self._export.level,
            text=text_of(" ".join(filter(None, map(in_sight, scenery)))),
            note=text_of("\n".join(note)),
            floor=rectangles(cells),
            round=keyed.round,
            items=_named_apart([*owned, *chests]),
            traps=_named_apart(traps),
            lair=bool(groups) and any(worth(item.coins, item.metals) >= _HOARD or item.text for item in owned),
            sound=cue_among(scenery, sound_in),
            smell=cue_among(scenery, smell_in),
            glow=cue_among(scenery, glow_in),
            features=_named_apart(self._loud_doors[number]),
        ).with_groups(*(Occupants(group.name, group.number) for group in groups[:MAX_GROUPS]))

    def _groups(self, *lines: str) -> list[StockedMonsters]:
        groups = monsters_in(*lines)
        for group in groups:
            if group.monster != Monster():
                self._monsters.setdefault(group.name, group.monster)
        return groups

    def _row(self, roll: int, text: str) -> Row:
        # What they are doing stays in the referee's text, since it may be laying an ambush.
        groups = self._groups(text)
        told = text_of(f"{sentence(text)} {more}") if (more := _too_many(groups)) else text
        first, *others = (Group(group.name, group.number) for group in groups[:MAX_GROUPS])
        return Row(roll, roll, told, first.monster, first.number, others=tuple(others))

    def _ways_out(self) -> Iterator[Passage]:
        for way in dict.fromkeys(map(self._mouth, self._export.ways_out)):
            here = self._floor_at(way.at)
            if here is None or (way.at in self._export.doors and way.side in STEPS):
                continue
            if way.side in STEPS:
                yield Passage(self._ids[here], OUTSIDE, way.side, kind="opening", at=step(way.at, way.side))
            else:
                yield Passage(self._ids[here], OUTSIDE, way.side, kind="stairs", at=way.at)

    def _mouth(self, way: WayOut) -> WayOut:
        """The way out, moved to the end of its tunnel, which runs on from the level's edge through the padding."""
        if way.side not in STEPS:
            return way
        for _ in range(MAX_SPAN):
            if step(way.at, way.side) not in self._export.floor:
                break
            way = way._replace(at=step(way.at, way.side))
        return way

    def _doors(self) -> Iterator[Passage]:
        mouths = {self._mouth(way).at for way in self._export.ways_out}
        for door in self._export.doors.values():
            near, far = (self._grid.beyond(door.at, side) for side in (OPPOSITE[door.side], door.side))
            if far:
                end = self._ids[far]
            elif door.at in mouths:
                end = OUTSIDE
            else:
                end = ""
            way, start = passage_in(door), self._ids[near] if near else "nowhere"
            if not (near and end and near != far):
                # It makes no exit, so only the note can tell of it.
                said = " ".join(map(sentence, filter(None, (door.desc, door.secret, door.trap))))
                self._door_notes[near or far].append(f"{capital(door.side)}, to {end or 'nowhere'}: {said}")
                continue
            if facts := door_facts(door):
                self._door_notes[near].append(f"{capital(door.side)}, to {end}: {facts}")
                if far:
                    self._door_notes[far].append(f"{capital(OPPOSITE[door.side])}, to {start}: {facts}")
            if opens_loudly(door):
                way = replace(way, id="door:{}:{}".format(*door.at))  # A feature can name only an id that is written.
                noise = Feature("loud door", on="open", of=way.id, hidden=True, effects=(NoiseEffect(),))
                self._loud_doors[near].append(noise)
                self._loud_doors[far].append(noise)
            yield replace(way, start=start, end=end)

    def _openings(self) -> Iterator[Passage]:
        for near, far, side, at in self._grid.openings:
            yield Passage(self._ids[near], self._ids[far], side, kind="opening", at=at)

    def _floor_at(self, at: Cell) -> int | None:
        """The floor that holds the square. What is marked in a doorway goes to the room that lists the door."""
        door = self._export.doors.get(at)
        return self._grid.owner.get(at) or (self._grid.beyond(at, OPPOSITE[door.side]) if door else None)


def _too_many(groups: list[StockedMonsters]) -> str:
    return f"Tenfoot runs the {MAX_GROUPS} strongest kinds, and you run the rest." if len(groups) > MAX_GROUPS else ""


def _start(rooms: list[Room], passages: list[Passage]) -> str:
    """A way in to the main part of the level, or failing that its first quiet place."""
    part = chains([room.id for room in rooms], [(way.start, way.end) for way in passages if way.end != OUTSIDE])
    main = Counter(part.values()).most_common(1)[0][0]
    ways_in = [way.start for way in passages if way.end == OUTSIDE]
    quiet_first = sorted(rooms, key=lambda room: bool(room.occupants or room.traps))
    return next(room for room in [*ways_in, *(room.id for room in quiet_first)] if part[room] == main)


def _named_apart(things: Iterable[Named]) -> tuple[Named, ...]:
    named: dict[str, Named] = {}
    uses: Counter[str] = Counter()
    for thing in things:
        name = thing.name
        while name.casefold() in named:
            uses[thing.name] += 1
            name = f"{thing.name} {uses[thing.name] + 1}"
        named[name.casefold()] = replace(thing, name=name)
    return tuple(named.values())
