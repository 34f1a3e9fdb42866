"""Events that move money and goods in town. They only keep the books: a notice tells of each dealing."""

from collections import Counter

from tenfoot.model.coins import Coins, metals_of
from tenfoot.model.events.base import Event
from tenfoot.model.events.party import FigureEvent
from tenfoot.model.party import Who
from tenfoot.model.state import State


class PurseChanged(Event, frozen=True, tag="purse_changed"):
    owner: int
    """A character's id, or 0 for the party's purse."""
    by: Coins

    def apply(self, state: State) -> None:
        if owner := state.by_id(self.owner):
            owner.purse = dict(Counter(owner.purse) + Counter(self.by))
        else:
            state.party.change_purse(self.by)


class PacksChanged(Event, frozen=True, tag="packs_changed"):
    """A change in the coins that are carried."""

    by: Coins
    shares: tuple[tuple[Who, int], ...]
    """The change in how many each has."""

    def apply(self, state: State) -> None:
        held = state.party.in_packs()
        held.update(self.by)
        state.party.metals = metals_of(held)
        for who, coins in self.shares:
            state.someone(who).coins += coins


class LootSold(Event, frozen=True, tag="loot_sold"):
    loot: int

    def apply(self, state: State) -> None:
        del state.party.loot[self.loot]


class LootFetched(Event, frozen=True, tag="loot_fetched"):
    loot: int
    who: Who

    def apply(self, state: State) -> None:
        loot = state.party.loot[self.loot]
        loot.banked, loot.carrier = False, self.who.id


class KitSet(Event, frozen=True, tag="kit_set"):
    who: Who
    gear: str
    number: int

    def apply(self, state: State) -> None:
        one = state.someone(self.who)
        one.kit = {gear: number for gear, number in (one.kit | {self.gear: self.number}).items() if number}


class PocketChanged(FigureEvent, frozen=True, tag="pocket_changed"):
    """A change in the money that some games keep on a character's sheet."""
