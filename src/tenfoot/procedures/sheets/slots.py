"""Carrying things in slots."""

from collections.abc import Mapping
from typing import Annotated

from tenfoot.model.fields import Amount, Figure, Name, Positive, Turns, about
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.procedures.core.settings import Settings


class InventorySlots(Settings, frozen=True):
    number: Annotated[Turns, about("How many slots a character has. With 0 and no figure, they are not counted.")] = 0
    figure: Annotated[Name, about("A figure that gives the number of slots, where it is higher.")] = ""
    fatigue: Annotated[Turns, about("The slots that each level of fatigue fills.")] = 0
    when_full: Annotated[Name, about("The figure that counts as 0 while all are full.")] = ""
    penalty: Annotated[Figure, about("The change to all rolls for someone who carries more than they hold.")] = 0
    share_a_slot: Annotated[dict[str, Positive], about("Gear of which several share a slot.")] = {}
    sizes: Annotated[dict[str, Amount], about("Gear that fills some other number of slots than one.")] = {}
    coins: Annotated[Amount, about("The coins that fill a slot. Fewer fill none, and with 0 no number does.")] = 0

    @property
    def counted(self) -> bool:
        return bool(self.number or self.figure)

    def of(self, who: Character) -> int:
        return max(self.number, who.figures.get(self.figure, 0))

    def filled(self, state: State, who: Character) -> int:
        for_coins = who.coins // self.coins if self.coins else 0
        return slots_of_things(state, who, self.share_a_slot, self.sizes) + for_coins + who.fatigue * self.fatigue


def slots_of_things(state: State, who: Character, share_a_slot: Mapping[str, int], sizes: Mapping[str, int]) -> int:
    """The slots that their gear and treasure fill. A bulky find fills two."""
    slots = 0
    for name, number in who.gear.items():
        if name in share_a_slot:
            number = -(-number // share_a_slot[name])
        slots += number * sizes[name] if name in sizes else number
    for loot in state.party.loot:
        if loot.carrier == who.id and not loot.banked:
            slots += 2 if loot.bulky else 1
    return slots
