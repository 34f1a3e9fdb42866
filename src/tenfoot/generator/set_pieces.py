"""Gives each wing of a new dungeon a chance of a faction with a leader, of sleeping guardians and of a lever.

None of them stands in the party's way, so a dungeon that could be finished still can be.
"""

from msgspec.structs import replace

from tenfoot.generator.chance import GeneratorDice
from tenfoot.generator.contents import added, with_item
from tenfoot.generator.monsters import most_of
from tenfoot.generator.themes import common
from tenfoot.generator.wings import depth
from tenfoot.model.dungeon import Dungeon, Faction, Feature, Occupants, Room
from tenfoot.model.effects import OpenEffect, RevealEffect, SayEffect, WakeEffect
from tenfoot.model.tables import Table
from tenfoot.words import plural

_FACTIONS_IN_SIX, _GUARDIANS_IN_SIX, _LEVERS_IN_SIX = 3, 3, 3
_SMALLEST_BAND = 2


def with_set_pieces(dungeon: Dungeon, levels: list[int], dice: GeneratorDice) -> Dungeon:
    """`levels` are those of one wing."""
    for chance, add in ((_FACTIONS_IN_SIX, _faction), (_GUARDIANS_IN_SIX, _guardians), (_LEVERS_IN_SIX, _lever)):
        if dice.in_six(chance):
            dungeon = add(dungeon, [room for room in dungeon.rooms if room.level in levels], dice)
    return dungeon


def _faction(dungeon: Dungeon, rooms: list[Room], dice: GeneratorDice) -> Dungeon:
    """The clever monsters of one lair get a leader, and all of their kind in the dungeon follow that leader."""
    bands = [(room, room.groups[0]) for room in rooms if room.lair]
    lairs = [
        (room, band)
        for room, band in bands
        if dungeon.monsters[band.monster].clever and int(band.number) >= _SMALLEST_BAND and not band.faction
    ]
    if not lairs:
        return dungeon
    lair, band = dice.pick(lairs)
    led = {group.leader for room in dungeon.rooms for group in room.groups}
    leader = dice.pick([name for name in common().leaders if name not in led])
    kin = dungeon.monsters[band.monster].plural or plural(band.monster)
    name = f"{kin} of {leader}".lower()
    lair = lair.with_groups(*_with_a_beast(dungeon, lair, replace(band, leader=leader), name, dice))

    def joined(room: Room) -> Room:
        return room.with_groups(*(replace(g, faction=name) if g.monster == band.monster else g for g in room.groups))

    def abroad(table: Table) -> Table:
        rows = (replace(row, faction=name) if row.monster == band.monster else row for row in table.rows)
        return replace(table, rows=tuple(rows))

    text = f"All the {kin} answer to {leader}, in room {lair.id}, and word of the party travels fast among them."
    return replace(
        dungeon,
        story=added(dungeon.story, text),
        rooms=tuple(joined(lair if room.id == lair.id else room) for room in dungeon.rooms),
        tables={title: abroad(table) for title, table in dungeon.tables.items()},
        factions=dungeon.factions | {name: Faction(text=text)},
    )


def _with_a_beast(dungeon: Dungeon, lair: Room, band: Occupants, faction: str, dice: GeneratorDice) -> list[Occupants]:
    """One of the level's other monsters takes the place of as many of the band as it is worth, if enough are left."""
    table = dungeon.tables[next(level.table for level in dungeon.levels if level.number == lair.level)]
    others = {row.monster: dungeon.monsters[row.monster] for row in table.rows if row.monster}
    level = dungeon.monsters[band.monster].level
    left = {name: (int(band.number) * level - one.level) // level for name, one in others.items() if not one.clever}
    beasts = [name for name, number in left.items() if number >= _SMALLEST_BAND]
    if not beasts:
        return [band]
    beast = dice.pick(beasts)
    return [replace(band, number=str(left[beast])), Occupants(beast, faction=faction)]


def _guardians(dungeon: Dungeon, rooms: list[Room], dice: GeneratorDice) -> Dungeon:
    """An empty room gets a treasure, and those who sleep until it is opened."""
    empty = [room for room in rooms if room.kind == "room" and room.id != dungeon.start and _is_empty(room)]
    if not empty:
        return dungeon
    room = dice.pick(empty)
    guard = dice.pick([one for one in common().guardians if one.monster.level <= depth(room.level) + 1])
    coins = 50 * dice.between(3, 6) * depth(room.level)
    box = replace(guard.item, coins=coins, effects=(SayEffect(guard.waking), WakeEffect()), once=True)
    number = str(most_of(guard.monster.level, depth(room.level)))
    room = with_item(room, box).with_groups(Occupants(guard.name, number, temper="attacks", asleep=True))
    room = replace(room, text=f"{room.text} {guard.sight}")
    return replace(_with_room(dungeon, room), monsters={guard.name: guard.monster} | dungeon.monsters)


def _is_empty(room: Room) -> bool:
    return not (room.occupants or room.traps or room.hazard or room.items or room.note)


def _lever(dungeon: Dungeon, rooms: list[Room], dice: GeneratorDice) -> Dungeon:
    """A short cut that is barred from its far side gets a hidden lever on its near side."""
    by_id = {room.id: room for room in rooms if room.kind == "room"}
    barred = [way for way in dungeon.passages if way.barred and way.beyond(way.barred) in by_id]
    if not barred:
        return dungeon
    way, lever = dice.pick(barred), dice.pick(common().levers)
    room = by_id[way.beyond(way.barred)]
    door = replace(way, id=f"lever door {room.id}")
    cover = Feature(lever.cover, lever.text, "examine", effects=(RevealEffect(lever.name),))
    hidden = Feature(lever.name, hidden=True, tell=lever.tell, effects=(SayEffect(lever.sound), OpenEffect(door.id)))
    note = f"Examining the {lever.cover} shows the {lever.name}, which opens the {way.kind} to {way.barred}."
    room = replace(room, features=(cover, hidden), note=added(room.note, note))
    return replace(_with_room(dungeon, room), passages=tuple(door if one is way else one for one in dungeon.passages))


def _with_room(dungeon: Dungeon, room: Room) -> Dungeon:
    return replace(dungeon, rooms=tuple(room if one.id == room.id else one for one in dungeon.rooms))
