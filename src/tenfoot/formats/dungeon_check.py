"""Finds what would spoil play in a dungeon: what is out of reach, dead ends, loose ends and missing tells."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from msgspec import Struct

from tenfoot.formats.document import Place, dotted
from tenfoot.formats.dungeon_toml import completed, dungeon_mistakes
from tenfoot.formats.dungeon_walk import DungeonWalk, Hindrance
from tenfoot.formats.effect_check import MEND_FOR_WAKE, effects_in, factions_met, idle_wakes
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Passage, Room, Trap
from tenfoot.model.edits import Address
from tenfoot.model.effects import (
    ChangeTableEffect,
    RollEffect,
)
from tenfoot.model.tables import Table
from tenfoot.words import count, did_you_mean, listing

_MOST_NAMED = 3

FlawKind = Literal[
    "reference", "unreachable", "barred", "key_behind_lock", "no_key", "no_lever", "no_lock", "no_tell", "no_tool",
    "no_way_out", "never_wakes", "no_sleepers", "no_members",
]  # fmt: skip


class Flaw(Struct, frozen=True):
    """A fault shuts the party out of something. A warning leaves the dungeon playable."""

    severity: Literal["fault", "warning"]
    kind: FlawKind
    where: str
    problem: str
    mend: str = ""
    at: Address = ()
    """The part concerned, such as ("room", "5", "trap", 0). A room or a passage goes by its id."""

    def __str__(self) -> str:
        return f"{self.where}: {self.problem} {self.mend}".strip()


def flaws(dungeon: Dungeon) -> list[Flaw]:
    """Everything that is amiss, faults first."""
    broken = [
        Flaw("fault", "reference", dotted(place) or "the dungeon", why, at=_address(dungeon, place))
        for place, why in dungeon_mistakes(dungeon)
    ]
    if broken:
        return broken
    dungeon = completed(dungeon)
    walk = DungeonWalk(dungeon)
    found: list[Flaw] = []
    if not dungeon.partial:  # A book may have other ways and keys than those that are entered.
        found += [*_cut_off(dungeon, walk), *_obstacles(walk), *_shut_in(dungeon, walk), *_loose_ends(dungeon, walk)]
    found += [*_never_met(dungeon, walk), *_untold(dungeon, walk)]
    return sorted(found, key=lambda flaw: flaw.severity != "fault")


def missing_tables(dungeon: Dungeon, stock: Mapping[str, Table]) -> Iterator[Flaw]:
    """The effects that name a table which is neither the dungeon's nor among the rules' `stock`."""
    tables = {**stock, **dungeon.tables}
    for place, effect in effects_in(dungeon):
        if isinstance(effect, RollEffect | ChangeTableEffect) and effect.table.lower() not in tables:
            mend = did_you_mean(effect.table, tables).strip() or f"Add it as [tables.{effect.table}]."
            problem = f'there is no table "{effect.table}".'
            yield Flaw("fault", "reference", dotted(place), problem, mend, _address(dungeon, place))


def unstocked_traps(dungeon: Dungeon, stock: Collection[str]) -> Iterator[Flaw]:
    """The traps whose stock is not among the rules'."""
    placed: list[tuple[str, Address, Trap | None]] = []
    for room in dungeon.rooms:
        placed += [(f"room {room.id}", _in(room, "trap", nth), trap) for nth, trap in enumerate(room.traps)]
        placed += [(f"room {room.id}", _in(room, "item", nth), item.trap) for nth, item in enumerate(room.items)]
    placed += [(f"the door from {way.start} to {way.end}", _at(way), way.trap) for way in dungeon.passages]
    for where, at, trap in placed:
        if trap and trap.stock and trap.stock.lower() not in stock:
            hint = did_you_mean(trap.stock, stock) or f" They have {listing(stock)}."
            yield Flaw("fault", "reference", where, f'the rules have no stock trap "{trap.stock}".{hint}', at=at)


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


def _cut_off(dungeon: Dungeon, walk: DungeonWalk) -> Iterator[Flaw]:
    for room in dungeon.rooms:
        if room.id in walk.reached:
            continue
        mend = "Add a passage to it, or remove it."
        if room.kind == "corridor" and not (room.items or room.occupants):
            yield Flaw(
                "warning", "unreachable", _room(room), "this floor is cut off, but holds nothing.", mend, _in(room)
            )
        else:
            yield Flaw(
                "fault", "unreachable", _room(room), f"no way leads to it from {dungeon.start}.", mend, _in(room)
            )


def _shut_in(dungeon: Dungeon, walk: DungeonWalk) -> Iterator[Flaw]:
    """One warning for each part from which no way leads out, at the room where it is first entered."""
    led_from = defaultdict(set)
    for here, onward in walk.reached.items():
        for there in onward:
            led_from[there].add(here)
    rooms = {room.id: room for room in dungeon.rooms}
    settled = _spread([OUTSIDE, dungeon.start], led_from, set())
    for here in walk.reached:
        if part := _spread([here], walk.reached, settled):
            settled |= part
            more = f", or from the {count(len(part) - 1, 'place')} beyond it" if len(part) > 1 else ""
            problem = f"the party can get in, but no way leads out from it{more}."
            mend = "Add a passage or a move that leads back, unless that is what you mean."
            yield Flaw("warning", "no_way_out", _room(rooms[here]), problem, mend, _in(rooms[here]))


def _spread(starts: list[str], links: Mapping[str, set[str]], barred: set[str]) -> set[str]:
    """The rooms that the links lead to from the starts, with those, and going through none that is `barred`."""
    found, waiting = set[str](), list(starts)
    while waiting:
        if (room := waiting.pop()) not in found and room not in barred:
            found.add(room)
            waiting += links.get(room, ())
    return found


def _never_met(dungeon: Dungeon, walk: DungeonWalk) -> Iterator[Flaw]:
    """Sleepers that nothing wakes, effects that wake nobody, and factions that nobody belongs to."""
    for room in dungeon.rooms:
        for nth, group in enumerate(room.groups):
            if room.id in walk.reached and (room.id, nth) not in walk.stirred:
                where = f"the sleeping {group.monster} in {_room(room)}"
                mend = 'Give something the effect { do = "wake" }, or write noise_wakes = true.'
                problem = "nothing that the party can reach wakes it."
                yield Flaw("warning", "never_wakes", where, problem, mend, _in(room, "occupants", nth))
    for place in idle_wakes(dungeon):
        problem = "nobody is asleep there for it to wake."
        yield Flaw("warning", "no_sleepers", dotted(place), problem, MEND_FOR_WAKE, _address(dungeon, place))
    met = factions_met(dungeon)
    for name in dungeon.factions:
        if name not in met:
            mend = did_you_mean(name, met - dungeon.factions.keys()).strip() or f'Give a group faction = "{name}".'
            yield Flaw(
                "warning", "no_members", f"the faction {name}", "no group belongs to it.", mend, ("factions", name)
            )


def _obstacles(walk: DungeonWalk) -> Iterator[Flaw]:
    for obstacle, way, keeper in walk.forced:
        if obstacle == Hindrance.BAR_BEYOND:
            problem = f"it lifts only from {way.barred}, which cannot be reached without forcing it."
            mend = f'Add another way there, or write barred = "{way.beyond(way.barred)}".'
            yield Flaw("fault", "barred", _door(way), problem, mend, _at(way))
        elif obstacle == Hindrance.KEY_BEYOND and keeper:
            problem = f"its key is in {_room(keeper)}, which cannot be reached before the lock is opened."
            mend = "Move the key, or add another way to it."
            yield Flaw("fault", "key_behind_lock", _door(way), problem, mend, _at(way))
        elif obstacle == Hindrance.NO_KEY and not way.key:
            problem = "the only way on is to pick or force a lock that has no key."
            mend = "To add one, give the door and an item the same key."
            yield Flaw("warning", "no_key", _door(way), problem, mend, _at(way))
        elif obstacle == Hindrance.NO_LEVER:
            problem = "the only way on is to force a portcullis that lifts from neither side."
            yield Flaw("warning", "no_lever", _door(way), problem, "To add a lever, name its room as barred.", _at(way))
        elif obstacle == Hindrance.NO_TOOL:
            there = f"the one in {_room(keeper)} cannot be reached first" if keeper else "the dungeon holds none"
            problem = f'the only way on is to force it with the tool "{way.tool}", and {there}.'
            mend = f'The party must bring its own, unless you put an item named "{way.tool}" on the near side.'
            yield Flaw("warning", "no_tool", _door(way), problem, mend, _at(way))


def _loose_ends(dungeon: Dungeon, walk: DungeonWalk) -> Iterator[Flaw]:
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
            yield Flaw("fault", "reference", _door(way), problem, f"Should the key to {others} be one?", _at(way))
        else:
            mend = f'The party must pick or force it, unless you give an item key = "{way.key}".'
            yield Flaw("warning", "no_key", _door(way), problem, mend, _at(way))
    for name in spare:
        keeper, problem = walk.keys[name][0], f'its key to "{name}" fits no lock.'
        yield Flaw("warning", "no_lock", _room(keeper), problem, f'Give a locked door key = "{name}".', _in(keeper))


def _untold(dungeon: Dungeon, walk: DungeonWalk) -> Iterator[Flaw]:
    """Every trap needs a tell, and so does any other secret that no effect shows, save a book's hidden treasure."""
    secrets = []
    for room in dungeon.rooms:
        for nth, trap in enumerate(room.traps):
            secrets.append((f"the {trap.name} in {_room(room)}", trap.tell, _in(room, "trap", nth)))
        for nth, feature in enumerate(room.features):
            if feature.hidden and feature.is_handled and not walk.reveals(room.id, feature.id, feature.name):
                secrets.append((f"the hidden {feature.name} in {_room(room)}", feature.tell, _in(room, "feature", nth)))
        for nth, item in enumerate(room.items):
            at = _in(room, "item", nth)
            if item.hidden and not dungeon.partial and not walk.reveals(room.id, item.id, item.name):
                secrets.append((f"the hidden {item.name} in {_room(room)}", item.tell, at))
            secrets += (
                [(f"the trap on the {item.name} in {_room(room)}", item.trap.tell, (*at, "trap"))] if item.trap else []
            )
    for way in dungeon.passages:
        shown = way.id in walk.opened or any(walk.reveals(end, way.id, way.name) for end in (way.start, way.end))
        secrets += [(_door(way), way.tell, _at(way))] if way.secret and not shown else []
        secrets += [(f"the trap on {_door(way)}", way.trap.tell, (*_at(way), "trap"))] if way.trap else []
    mend = "Write one, or rules that give tells will use a stock one."
    return (Flaw("warning", "no_tell", where, "it has no tell.", mend, at) for where, tell, at in secrets if not tell)


def _in(room: Room, *steps: str | int) -> Address:
    return "room", room.id, *steps


def _at(way: Passage) -> Address:
    return "passage", way.id


def _address(dungeon: Dungeon, place: Place) -> Address:
    """A place in a file counts its rooms, passages and levels, where an address names them."""
    match place:
        case ("room", int(nth), "occupants", *steps) if not (steps and isinstance(steps[0], int)):
            return _in(dungeon.rooms[nth], "occupants", 0, *steps)
        case ("room", int(nth), *steps):
            return _in(dungeon.rooms[nth], *steps)
        case ("passage", int(nth), *steps):
            return *_at(dungeon.passages[nth]), *steps
        case ("level", int(nth), *steps):
            return "level", dungeon.levels[nth].number, *steps
    return place


def _room(room: Room) -> str:
    return f"{room.kind} {room.id}"


def _door(way: Passage) -> str:
    return f"the {'secret ' if way.secret else ''}{way.kind} from {way.start} to {way.end}"
