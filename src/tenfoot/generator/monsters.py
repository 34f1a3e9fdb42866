"""Who lives on a level, in what numbers, and who wanders it."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.generator.chance import Deck, GeneratorDice
from tenfoot.generator.themes import Kin, Theme, common
from tenfoot.model.dungeon import Occupants, Room
from tenfoot.model.geometry import squares
from tenfoot.model.tables import Row, Table

_NATIVES, _STRAYS = 4, 2
_ROWS_OF_EVENTS = 2
_LAIRS = 3
_ROOM_FOR_A_LAIR = 9
_DICE = (8, 6, 4, 3, 2)


class Tenants(NamedTuple):
    occupants: Occupants
    lair: bool
    note: str


class LevelMonsters:
    """The monsters of one level."""

    def __init__(self, dice: GeneratorDice, theme: Theme, depth: int) -> None:
        self._dice, self._theme, self._depth = dice, theme, depth
        natives, strays = self._suited(theme.kin)[:_NATIVES], self._suited(common().kin)[:_STRAYS]
        self.kin = dict(natives + strays)
        self.lairs: dict[str, Room] = {}
        self._names = Deck(dice, dict(natives), dict(strays))
        self._notes = {name: Deck(dice, kin.notes) for name, kin in self.kin.items()}

    def move_into(self, room: Room) -> Tenants:
        name = self._names.deal()
        kin = self.kin[name]
        homeless = bool(kin.abroad) and name not in self.lairs and len(self.lairs) < _LAIRS
        lair = homeless and len(squares(room)) >= _ROOM_FOR_A_LAIR
        if lair:
            self.lairs[name] = room
        occupants = Occupants(
            name,
            str(self._most(kin, extra=2)) if lair else _up_to(self._most(kin)),
            doing="" if kin.ambush or kin.silent else self._dice.pick(kin.doing),
            noisy=lair and not (kin.ambush or kin.silent),
            ambush=kin.ambush,
        )
        return Tenants(occupants, lair, self._notes[name].deal())

    def wanderers(self, title: str, authored: Iterable[Room]) -> Table:
        """A d10 table, on which the first two to have a lair here are twice as likely as the rest.

        Those who have lairs among the `authored` rooms take the places of monsters that have none.
        """
        residents = [
            Row(0, 0, monster=room.groups[0].monster, number="1", lair=room.id)
            for room in authored
            if room.lair and room.occupants
        ]
        ours = [self._abroad(name) for name in self.kin]
        rows: list[Row] = []
        for nth, row in enumerate(sorted(ours + residents[:_LAIRS], key=lambda row: not row.lair)[: len(ours)]):
            low = rows[-1].max + 1 if rows else 1
            rows.append(replace(row, min=low, max=low + 1 if nth < 2 else low))
        events = Deck(self._dice, self._theme.events + common().events)
        for _ in range(_ROWS_OF_EVENTS):
            rows.append(Row(rows[-1].max + 1, rows[-1].max + 1, events.deal(), event=True))
        return Table(f"d{rows[-1].max}", tuple(rows), title)

    def _abroad(self, name: str) -> Row:
        kin = self.kin[name]
        row = Row(0, 0, monster=name, number=_up_to(self._most(kin)), doing=self._dice.pick(kin.doing))
        return replace(row, lair=self.lairs[name].id, abroad=kin.abroad) if name in self.lairs else row

    def _suited(self, kin: dict[str, Kin]) -> list[tuple[str, Kin]]:
        """The monsters no more than one level above the depth, the nearest to it first, give or take."""
        fair = [(name, one) for name, one in kin.items() if one.level <= self._depth + 1]
        return sorted(fair, key=lambda pair: abs(pair[1].level - self._depth) * 2 + self._dice.between(0, 4))

    def _most(self, kin: Kin, extra: int = 0) -> int:
        return most_of(kin.level, self._depth, extra)


def most_of(level: int, depth: int, extra: int = 0) -> int:
    """The size of the largest group. Its members' levels come to three on level 1, and two more each level down."""
    return min((1 + 2 * depth + extra) // level, _DICE[0] + extra)


def _up_to(most: int) -> str:
    return next((f"1d{sides}" for sides in _DICE if sides <= most), "1")
