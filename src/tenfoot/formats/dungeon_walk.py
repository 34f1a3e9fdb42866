"""Explores a dungeon on paper, to find what a party can reach and what it must force on the way."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from enum import IntEnum

from tenfoot.formats.effect_check import is_woken_by, passages_by_name
from tenfoot.model import effects as e
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Feature, Passage, Room
from tenfoot.model.monsters import Group, Monster
from tenfoot.model.party import gear_name
from tenfoot.words import singular


class Hindrance(IntEnum):
    """What holds a door, in the order in which a party would resort to force."""

    NONE = 0
    NO_LEVER = 1
    NO_KEY = 2
    NO_TOOL = 3
    KEY_BEYOND = 4
    BAR_BEYOND = 5


def needs_tool(way: Passage) -> bool:
    """Whether a party that has its keys may still want its tool. The rules may find stuck a door that does not say."""
    return bool(way.tool) and way.shuts and not way.open and way.stuck is not False


def holds_tool(room: Room, tool: str) -> bool:
    """Whether a thing in the room is the tool, or has it among its supplies."""
    return any(
        tool.lower() in item.name.lower() or gear_name(tool) in map(gear_name, item.supplies) for item in room.items
    )


class DungeonWalk:
    """Explores as a thorough party does, and forces a door only when no other way is left.

    An effect counts only once the party can get to whatever has it.
    """

    def __init__(self, dungeon: Dungeon) -> None:
        self.keys: dict[str, list[Room]] = defaultdict(list)
        """For each lock, the room of each key."""
        self.reached: dict[str, set[str]] = {}
        """Each room, in the order reached, with the rooms that its exits and effects lead to."""
        self.forced: list[tuple[Hindrance, Passage, Room | None]] = []
        """Each door that had to be forced, with the room of a key or tool that it lacked."""
        self.opened: set[str] = set()
        """The ids of the doors that effects open."""
        self.stirred: set[tuple[str, int]] = set()
        """The room and the place there of each group that can be met."""
        self._revealed: set[tuple[str, str]] = set()
        self._dungeon = dungeon
        self._rooms = {room.id: room for room in dungeon.rooms}
        self._tables = {level.number: level.table for level in dungeon.levels}
        self._passages = passages_by_name(dungeon)
        self._followed: set[tuple[str, str]] = set()
        self._effects: deque[tuple[e.Effect, str]] = deque()
        self._for_room: dict[str, list[e.Effect]] = defaultdict(list)
        self._wakes_anywhere: set[e.WakeEffect] = set()
        self._exits: dict[str, list[Passage]] = defaultdict(list)
        self._taken: set[tuple[str, str]] = set()
        self._held: Counter[str] = Counter()
        self._waiting: dict[tuple[str, int], list[tuple[str, Passage]]] = defaultdict(list)
        self._missing_tools = {way.tool for way in dungeon.passages if needs_tool(way)}
        self._waiting_for_tool: dict[str, list[tuple[str, Passage]]] = defaultdict(list)
        self._doors: list[deque[tuple[str, Passage]]] = [deque() for _ in Hindrance]
        for room in dungeon.rooms:
            for lock in _keys_in(room):
                self.keys[lock].append(room)
        for way in dungeon.passages:
            for end in filter(way.leaves, (way.start, way.end)):
                if end != OUTSIDE and not _sends_away(self._rooms[end]):
                    self._exits[end].append(way)
        self._enter(dungeon.start)
        while self._effects or any(self._doors):
            if self._effects:
                self._follow(*self._effects.popleft())
            else:
                self._go_on(next(obstacle for obstacle in Hindrance if self._doors[obstacle]))

    def reveals(self, room: str, *names: str) -> bool:
        """Whether an effect shows what has one of these names in the room."""
        return any((where, name.lower()) in self._revealed for name in ("", *names) for where in (room, ""))

    # Rooms and doors

    def _enter(self, here: str) -> None:
        if here in self.reached or here == OUTSIDE:
            return
        self.reached[here], room = set(), self._rooms[here]
        self._set_off_all_in(room)
        ways = [(here, way) for way in self._exits[here]]
        for lock in _keys_in(room):
            self._held[lock] += 1
            ways += self._waiting.pop((lock, self._held[lock]), [])
        for tool in sorted(tool for tool in self._missing_tools if holds_tool(room, tool)):
            self._missing_tools.remove(tool)
            ways += self._waiting_for_tool.pop(tool, [])
        for side, way in ways:
            obstacle = self._obstacle(side, way)
            self._doors[obstacle].append((side, way))
            if obstacle == Hindrance.KEY_BEYOND:
                self._waiting[way.key.casefold(), way.keys].append((side, way))
            elif obstacle == Hindrance.NO_TOOL:
                self._waiting_for_tool[way.tool].append((side, way))

    def _obstacle(self, here: str, way: Passage) -> Hindrance:
        lock = way.key.casefold()
        if way.open or way.id in self.opened:
            return Hindrance.NONE
        if way.barred not in ("", here):
            return Hindrance.BAR_BEYOND
        if way.locked and self._held[lock] < way.keys:
            return Hindrance.NO_KEY if len(self.keys.get(lock, ())) < way.keys else Hindrance.KEY_BEYOND
        if needs_tool(way) and way.tool in self._missing_tools:
            return Hindrance.NO_TOOL
        return Hindrance.NO_LEVER if way.kind == "portcullis" and not way.barred else Hindrance.NONE

    def _go_on(self, obstacle: Hindrance) -> None:
        here, way = self._doors[obstacle].popleft()
        if (here, way.id) in self._taken:
            return
        self._taken.add((here, way.id))
        beyond = way.beyond(here)
        if obstacle and beyond not in self.reached and beyond != OUTSIDE:
            self.forced.append((obstacle, way, self._keeper(obstacle, way)))
        triggers: list[Passage | Feature] = [way, *(one for one in self._rooms[here].features if _waits_at(one, way))]
        for part in filter(None, (*triggers, way.trap)):
            self._set_off(part.effects if part.chance != 0 else (), here)
        if not any(one.on == "pass" and _always_moves(one) for one in triggers):
            self.reached[here].add(beyond)
            self._enter(beyond)

    def _keeper(self, obstacle: Hindrance, way: Passage) -> Room | None:
        """The room of the tool or key that the party lacks."""
        if obstacle == Hindrance.NO_TOOL:
            return next((room for room in self._dungeon.rooms if holds_tool(room, way.tool)), None)
        return next((room for room in self.keys.get(way.key.casefold(), ()) if room.id not in self.reached), None)

    # Effects. Each is followed with the room where it comes, which is empty for what wanders.

    def _set_off(self, effects: Iterable[e.Effect], here: str) -> None:
        self._effects += [(effect, here) for effect in effects]

    def _set_off_all_in(self, room: Room) -> None:
        """A feature that waits at a door is left until the party is through that."""
        exits = self._exits[room.id]
        features = [one for one in room.features if not (one.of and any(_waits_at(one, way) for way in exits))]
        for part in filter(None, (*features, *room.items, *room.traps, *(item.trap for item in room.items))):
            self._set_off(part.effects if part.chance != 0 else (), room.id)
        self._set_off([*self._for_room.pop(room.id, ()), *self._wakes_anywhere], room.id)
        self._stir(room, [nth for nth, group in enumerate(room.groups) if group.noise_wakes or not group.asleep])
        self._roll_on(room.table or self._tables.get(room.level) or self._dungeon.table, "")

    def _follow(self, effect: e.Effect, here: str) -> None:
        match effect:
            case e.MoveEffect():
                if here in self.reached:
                    self.reached[here].add(effect.room)
                self._enter(effect.room)
            case e.RevealEffect():
                self._revealed.add((here, effect.what.lower()))
            case e.OpenEffect() if way := self._passages.get(effect.passage.lower()):
                self.opened.add(way.id)
                ends = (end for end in (way.start, way.end) if end in self.reached and way in self._exits[end])
                self._doors[Hindrance.NONE] += [(end, way) for end in ends]
            case e.TimerEffect():
                self._wait_out(effect, here)
            case e.ChooseEffect():
                self._set_off([inner for way in effect.ways for inner in way.effects], here)
            case e.WakeEffect():
                self._wake(effect, effect.room or here)
            case e.RollEffect() | e.ChangeTableEffect():
                self._roll_on(effect.table, here if isinstance(effect, e.RollEffect) else "")
            case e.SummonEffect() if effect.room:
                room = self._rooms[effect.room]
                self._stir(room, [nth for nth, group in enumerate(room.groups) if not group.asleep])
            case e.SummonEffect():
                self._meet(Group(effect.monster), here)

    def _wait_out(self, timer: e.TimerEffect, here: str) -> None:
        """What befalls the party in a timer's own room comes only if it can get there."""
        for effect in timer.effects:
            needs_no_party = isinstance(effect, e.OpenEffect) or (isinstance(effect, e.WakeEffect) and effect.room)
            if needs_no_party or not timer.room or timer.room in self.reached:
                self._set_off([effect], timer.room or here)
            else:
                self._for_room[timer.room].append(effect)

    def _wake(self, effect: e.WakeEffect, here: str) -> None:
        if here:
            room = self._rooms[here]
            self._stir(room, [nth for nth, group in enumerate(room.groups) if is_woken_by(group, effect)])
        elif effect not in self._wakes_anywhere:
            self._wakes_anywhere.add(effect)
            self._effects += [(effect, room) for room in self.reached]

    def _stir(self, room: Room, places: Iterable[int]) -> None:
        for nth in places:
            if (room.id, nth) not in self.stirred:
                self.stirred.add((room.id, nth))
                self._set_off(room.groups[nth].effects, room.id)
                self._meet(room.groups[nth], room.id)

    def _meet(self, group: Group, here: str) -> None:
        key = group.monster.lower()
        key = key if key in self._dungeon.monsters else singular(key)
        if group.stats:
            self._set_off(_powers_of(group.stats), here)
        if key in self._dungeon.monsters and self._is_new("monster", key):
            self._set_off(_powers_of(self._dungeon.monsters[key]), here)

    def _roll_on(self, name: str, here: str) -> None:
        table = self._dungeon.tables.get(name.lower())
        if table and self._is_new("table", name.lower()):
            for row in table.rows:
                self._set_off([*row.effects, *map(e.RollEffect, row.calls)], here)
                for group in row.groups:
                    self._meet(group, here)

    def _is_new(self, kind: str, name: str) -> bool:
        new = (kind, name) not in self._followed
        self._followed.add((kind, name))
        return new


def _powers_of(monster: Monster) -> Iterator[e.Effect]:
    return (effect for power in monster.powers for effect in power.effects)


def _waits_at(feature: Feature, way: Passage) -> bool:
    """Whether its moment comes as this way is opened or gone through."""
    named = feature.of.lower() in ("", way.id.lower(), way.name.lower())
    return named and (feature.on == "pass" or (feature.on == "open" and way.shuts))


def _always_moves(trigger: e.Trigger) -> bool:
    return trigger.chance == 6 and not trigger.once and any(isinstance(one, e.MoveEffect) for one in trigger.effects)


def _sends_away(room: Room) -> bool:
    """Whether a party is always moved on as it arrives, and so never takes the room's exits."""
    return any(one.on == "arrive" and _always_moves(one) for one in room.features)


def _keys_in(room: Room) -> list[str]:
    return [item.key.casefold() for item in room.items if item.key]
