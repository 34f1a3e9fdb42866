"""What a room holds, by the classic d6: 1-2 empty, 3-4 monster, 5 special, 6 trap."""

from typing import Literal

from msgspec.structs import replace

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.monsters import LevelMonsters
from tenfoot.generator.themes import common
from tenfoot.generator.wings import Wing, depth
from tenfoot.model.dungeon import Item, Occupants, Room, Trap
from tenfoot.model.geometry import squares

Content = Literal["empty", "monster", "special", "trap"]
D6: tuple[Content, ...] = ("empty", "empty", "monster", "monster", "special", "trap")
TREASURE_IN_SIX: dict[Content, int] = {"empty": 1, "monster": 3, "special": 0, "trap": 2}

_CORRIDORS_TO_A_TRAP = 12
_EMPTY_ROOMS_TO_SUPPLIES = 3
_MAX_NOTE = 10_000


def with_item(room: Room, item: Item) -> Room:
    """The room with one more thing in it, numbered if it has a namesake there."""
    taken = {thing.name.casefold() for thing in room.items}
    names = (item.name, *(f"{item.name} {number}" for number in range(2, len(taken) + 2)))
    name = next(name for name in names if name.casefold() not in taken)
    return replace(room, items=(*room.items, replace(item, name=name)))


def added(text: str, more: str) -> str:
    """An author's text with ours beneath it, if there is room."""
    return text if len(text) + len(more) >= _MAX_NOTE else "\n".join(filter(None, (text, more)))


class Contents:
    """Stocks the rooms of one wing."""

    def __init__(
        self, dice: GeneratorDice, wing: Wing, monsters_by_level: dict[int, LevelMonsters], *, sought: bool
    ) -> None:
        """`sought` is whether the wing's prize is what the party came for."""
        self._dice, self._wing, self._monsters_by_level, self._sought = dice, wing, monsters_by_level, sought
        theme, tables = wing.theme, common()
        self._specials = Deck(dice, theme.specials + tables.specials)
        self._floor_traps = Deck(dice, theme.floor_traps + tables.floor_traps)
        self._laid_traps, self._den_traps = Deck(dice, tables.laid_traps), Deck(dice, tables.den_traps)
        self._box_traps = Deck(dice, tables.box_traps)
        self._boxes = Deck(dice, theme.boxes + tables.boxes)
        self._purses = Deck(dice, tables.purses)
        self._valuables = Deck(dice, theme.valuables)
        self._supplies = Deck(dice, tables.supplies)
        self._tells = Deck(dice, tables.tells)

    def fill(self, room: Room, tell: str) -> Room:
        """The room with its contents. `tell` gives away its hiding place, if it has one."""
        room = self._rolled_for(room, tell)
        trapped = room.traps or any(item.trap for item in room.items)
        return self._prepared(room) if room.lair and not trapped else room

    def _rolled_for(self, room: Room, tell: str) -> Room:
        if room.id == self._wing.heart:
            return self._heart(room)
        if room.occupants or room.traps or room.hazard or any(item.coins or item.value for item in room.items):
            return room
        if room.kind == "corridor":
            return self._floor_trap(room, self._floor_traps) if self._dice.one_in(_CORRIDORS_TO_A_TRAP) else room
        content = self._dice.pick(D6)
        treasure = self._dice.in_six(TREASURE_IN_SIX[content])
        match content:
            case "monster":
                room = self._monsters(room)
                return self._hoard(room, tell) if treasure else room
            case "special":
                return self._special(room)
            case "trap" if treasure and self._dice.in_six(4):
                return with_item(room, replace(self._box(room), trap=self._set(self._box_traps.deal(), room)))
            case "trap":
                return self._floor_trap(with_item(room, self._valuable(room)) if treasure else room, self._floor_traps)
            case "empty" if treasure:
                return self._cache(room, tell)
            case "empty":
                return with_item(room, self._supplies.deal()) if self._dice.one_in(_EMPTY_ROOMS_TO_SUPPLIES) else room

    def _heart(self, room: Room) -> Room:
        plot = self._wing.plot
        value = 100 * self._dice.between(5, 9) * depth(room.level)
        lore = f"The {plot.prize.name} is the great prize of this place. It has only to be carried out."
        room = with_item(room, replace(plot.prize, value=value, lore=lore, prize=self._sought))
        keeper = Occupants(plot.keeper, doing=plot.doing, temper="unsure", wants=self._wing.told(plot.note))
        return replace(room, occupants=keeper)

    def _monsters(self, room: Room) -> Room:
        occupants, lair, note = self._monsters_by_level[room.level].move_into(room)
        return replace(room, occupants=occupants, lair=lair, note=added(room.note, note))

    def _special(self, room: Room) -> Room:
        special = self._specials.deal(lambda special: not (special.silenced and room.sound))
        return replace(
            with_item(room, replace(special.item, lore=special.note)) if special.item else room,
            note=room.note if special.item else added(room.note, special.note),
            hazard=special.hazard,
            silenced=room.silenced or special.silenced,
            glow=room.glow or special.glow,
        )

    def _prepared(self, lair: Room) -> Room:
        """The lair with a trap that its occupants could have made. Those of the map's own author get any kind."""
        kin = lair.occupants and self._monsters_by_level[lair.level].kin.get(lair.groups[0].monster)
        if not kin:
            return self._floor_trap(lair, self._floor_traps)
        return self._floor_trap(lair, self._laid_traps if kin.clever else self._den_traps)

    def _floor_trap(self, room: Room, traps: Deck[Trap]) -> Room:
        trap = self._set(traps.deal(), room)
        # A round room's floor is written as a square, whose corners are rock.
        cells = squares(room)
        middle = cells[len(cells) // 2]
        dry = [
            number
            for number, cell in enumerate(cells, 1)
            if cell not in room.water and (not room.round or cell[0] == middle[0] or cell[1] == middle[1])
        ]
        return replace(room, traps=(replace(trap, square=self._dice.pick(dry or [0])),))

    def _set(self, trap: Trap, room: Room) -> Trap:
        """The trap as it is made at this depth: one more die of damage for every two levels."""
        effect = trap.effect
        if effect and effect.damage:
            effect = replace(effect, damage=f"{(depth(room.level) + 1) // 2}{effect.damage[1:]}")
        return replace(trap, effect=effect, maker=self._dice.between(6, 9))

    def _hoard(self, room: Room, tell: str) -> Room:
        if room.lair:
            return self._cache(with_item(room, self._box(room)), tell)
        return with_item(room, self._box(room) if self._dice.in_six(3) else self._valuable(room))

    def _cache(self, room: Room, tell: str) -> Room:
        coins = self._worth(room) // 2
        thing = replace(self._purses.deal(), coins=coins) if self._dice.in_six(3) else self._valuable(room)
        return with_item(room, replace(thing, hidden=True, tell=tell or self._tells.deal()))

    def _box(self, room: Room) -> Item:
        return replace(self._boxes.deal(), coins=self._worth(room) + self._dice.between(0, 9))

    def _valuable(self, room: Room) -> Item:
        thing = self._valuables.deal()
        return replace(thing, value=self._worth(room) * (2 if thing.bulky else 1))

    def _worth(self, room: Room) -> int:
        return 20 * (self._dice.between(1, 6) + self._dice.between(1, 6)) * depth(room.level)
