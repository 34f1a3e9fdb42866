"""Fills a map with all that it lacks, and changes nothing that it has."""

from collections import defaultdict

from msgspec.structs import replace

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.contents import Contents, added
from tenfoot.generator.keys import leave_keys
from tenfoot.generator.lights import leave_lights
from tenfoot.generator.monsters import LevelMonsters
from tenfoot.generator.scenery import Scenery
from tenfoot.generator.themes import common
from tenfoot.generator.wings import Wing, depth, wings_of
from tenfoot.model.dungeon import OUTSIDE, Dungeon, Item, Level, Passage
from tenfoot.model.monsters import Monster
from tenfoot.words import listing, plural

_KEEPER_MOODS = ("outraged", "scornful", "suspicious", "preoccupied", "talkative", "glad of a visitor")
_KEEPER_ABOVE_DEPTH = 2


def stocked(dungeon: Dungeon, seed: int) -> Dungeon:
    wings = wings_of(dungeon, seed)
    for wing in wings:
        dungeon = _with_wing(dungeon, wing, seed)
    dungeon = leave_keys(dungeon, GeneratorDice(seed, "keys"), [wing.heart for wing in wings])
    dungeon = leave_lights(dungeon, GeneratorDice(seed, "lights"))
    title = wings[0].told(GeneratorDice(seed, "title").pick(wings[0].plot.titles))
    return replace(_with_tells(dungeon, GeneratorDice(seed, "tells")), title=dungeon.title or title)


def _with_wing(dungeon: Dungeon, wing: Wing, seed: int) -> Dungeon:
    scenery = Scenery(wing.dice(seed, "scenery"), wing, entrance=dungeon.start if _in_daylight(dungeon) else "")
    monsters_by_level = {
        level: LevelMonsters(GeneratorDice(seed, f"cast/{level}"), wing.theme, depth(level)) for level in wing.levels
    }
    gives_hook = not dungeon.hook and any(room.id == dungeon.start for room in wing.rooms)
    contents = Contents(wing.dice(seed, "contents"), wing, monsters_by_level, sought=gives_hook)
    rooms = {}
    for bare in wing.rooms:
        room, tell = scenery.describe(bare)
        rooms[room.id] = room if room.id == dungeon.start else contents.fill(room, tell)
    monsters = {
        name: kin.monster for level_monsters in monsters_by_level.values() for name, kin in level_monsters.kin.items()
    }
    if wing.heart:
        level = depth(rooms[wing.heart].level) + _KEEPER_ABOVE_DEPTH
        monsters[wing.plot.keeper] = Monster(level, speed=90, clever=True, sound=wing.plot.doing, moods=_KEEPER_MOODS)
    return replace(
        _with_levels(dungeon, wing, monsters_by_level, wing.dice(seed, "levels")),
        hook=_hook(wing, wing.dice(seed, "story")) if gives_hook and wing.heart else dungeon.hook,
        story=added(dungeon.story, _story(wing, monsters_by_level, told=gives_hook)),
        rooms=tuple(rooms.get(room.id, room) for room in dungeon.rooms),
        monsters=monsters | dungeon.monsters,
    )


def _in_daylight(dungeon: Dungeon) -> bool:
    ways_in = (way for way in dungeon.passages if {way.start, way.end} == {dungeon.start, OUTSIDE})
    return any(not (way.secret or way.shuts) for way in ways_in)


def _with_levels(
    dungeon: Dungeon, wing: Wing, monsters_by_level: dict[int, LevelMonsters], dice: GeneratorDice
) -> Dungeon:
    """Each level gets a name, a sound, a danger and a wandering table, unless it has its own."""
    levels, tables = {level.number: level for level in dungeon.levels}, dict(dungeon.tables)
    sounds, names = Deck(dice, wing.theme.sounds), wing.theme.levels
    for number, level_monsters in monsters_by_level.items():
        level = levels.get(number, Level(number))
        # A theme lists its levels' names from the top down.
        name = level.name or dice.pick(names[:2] if number == wing.levels[0] else names[2:])
        table = level.table
        if not (table or dungeon.table):
            table = f"level {number}"
            authored = (room for room in wing.rooms if room.level == number)
            tables.setdefault(table, level_monsters.wanderers(name, authored))
        danger = level.danger or ("unsafe" if number == 1 else "risky")
        levels[number] = replace(level, name=name, table=table, danger=danger, sound=level.sound or sounds.deal())
    return replace(dungeon, levels=tuple(levels.values()), tables=tables)


def _hook(wing: Wing, dice: GeneratorDice) -> str:
    return wing.told(f"{wing.plot.story} {dice.pick(common().hooks)}")


def _story(wing: Wing, monsters_by_level: dict[int, LevelMonsters], *, told: bool) -> str:
    """The referee's summary of a wing. `told` is whether the hook has given the plot already."""
    plot, parts = wing.plot, []
    if wing.heart:
        if not told:
            parts.append(f"Level {wing.levels[0]} holds another tale. {wing.told(plot.story)}")
        parts.append(f"The {plot.keeper} has the {plot.prize.name}, in room {wing.heart}.")
    homes = defaultdict(list)
    for level_monsters in monsters_by_level.values():
        for name, room in level_monsters.lairs.items():
            homes[level_monsters.kin[name].plural or plural(name)].append(room.id)
    lairs = listing(f"{kin} ({', '.join(rooms)})" for kin, rooms in homes.items())
    if lairs:
        parts.append(f"There are lairs of {lairs}.")
    return " ".join(parts)


def _with_tells(dungeon: Dungeon, dice: GeneratorDice) -> Dungeon:
    doors, things = Deck(dice, common().secret_doors), Deck(dice, common().tells)

    def door(way: Passage) -> Passage:
        if way.tell or not way.secret:
            return way
        secret = doors.deal()
        return replace(way, tell=secret.tell, text=way.text or secret.text)

    def thing(item: Item) -> Item:
        return replace(item, tell=things.deal()) if item.hidden and not item.tell else item

    rooms = tuple(replace(room, items=tuple(map(thing, room.items))) for room in dungeon.rooms)
    return replace(dungeon, rooms=rooms, passages=tuple(map(door, dungeon.passages)))
