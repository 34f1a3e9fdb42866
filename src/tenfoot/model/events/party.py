"""Events that befall someone with a sheet, and what the party carries."""

from copy import copy
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.causes import CauseKind
from tenfoot.model.coins import Metal, cheapest
from tenfoot.model.events.base import Event
from tenfoot.model.party import Character, Who
from tenfoot.model.state import Loot, State
from tenfoot.model.state.party import PartyState


class Joined(Event, frozen=True, tag="joined"):
    character: Character

    def apply(self, state: State) -> None:
        state.party.members.append(self.character.copy())
        _hand_over(state, state.party.stand_in)
        state.party.last_id = self.character.id
        state.party.over = False


class Departed(Event, frozen=True, tag="departed"):
    who: Who

    def apply(self, state: State) -> None:
        leaver = state.someone(self.who)
        state.party.members = [one for one in state.party.members if one is not leaver]
        _hand_over(state, leaver)
        if leaver.dead and leaver.purse:  # The living take theirs with them.
            state.party.change_purse(leaver.purse)
        state.party.over = state.party.over and bool(state.party.members)


class Edit(Struct, frozen=True, omit_defaults=True):
    """One change to a sheet."""

    kind: Literal["set", "raised", "removed", "renamed", "lost", "lost armour", "dark sight", "noted", "noted too"]
    """A note is "noted too" when some of what it says has been applied already."""
    name: str = ""
    value: str = ""


class SheetEdited(Event, frozen=True, tag="sheet_edited"):
    who: Who
    character: Character
    changes: str = ""
    edits: tuple[Edit, ...] = ()

    def apply(self, state: State) -> None:
        state.party.members = [self.character.copy() if one.id == self.who.id else one for one in state.party.members]


class OrderSet(Event, frozen=True, tag="marching_order"):
    order: tuple[Who, ...]

    def apply(self, state: State) -> None:
        state.party.members = [state.someone(who) for who in self.order]


class FigureEvent(Event, frozen=True):
    who: Who
    figure: str
    now: int

    def apply(self, state: State) -> None:
        state.someone(self.who).figures[self.figure] = self.now


class FigureChanged(FigureEvent, frozen=True, tag="figure"):
    usable: int | None = None
    """How much of it can be used, where fatigue makes that less."""


class Harmed(FigureEvent, frozen=True, tag="harmed"):
    amount: int
    cause: str
    source: CauseKind | None = None


class Wounded(FigureEvent, frozen=True, tag="wounded"):
    cause: str
    source: CauseKind | None = None


class Healed(FigureEvent, frozen=True, tag="healed"):
    amount: int
    die: bool | None = None
    """Whether the figure is the size of a die."""


class Fatigued(Event, frozen=True, tag="fatigue"):
    who: tuple[Who, ...]
    level: int
    effect: str = ""

    def apply(self, state: State) -> None:
        for who in self.who:
            state.someone(who).fatigue = self.level


class Fell(Event, frozen=True, tag="fell"):
    who: Who
    how: str

    def apply(self, state: State) -> None:
        state.someone(self.who).down = self.how


class Held(Event, frozen=True, tag="held"):
    """Someone cannot act until their timer ends. A foe has none, and is held until the encounter does."""

    who: Who
    condition: str

    def apply(self, state: State) -> None:
        state.someone(self.who).held = self.condition


class Rose(Event, frozen=True, tag="rose"):
    who: Who

    def apply(self, state: State) -> None:
        one = state.someone(self.who)
        one.down, one.dead, state.party.over = "", False, False
        state.party.timers = [t for t in state.party.timers if (t.effect, t.owner) != ("dying", self.who.id)]


class Died(Event, frozen=True, tag="died"):
    who: Who
    cause: str
    source: CauseKind | None = None

    def apply(self, state: State) -> None:
        one = state.someone(self.who)
        one.dead, one.down, one.held = True, "", ""
        theirs = (("dying", self.who.id), ("held", self.who.id))
        state.party.timers = [timer for timer in state.party.timers if (timer.effect, timer.owner) not in theirs]
        if self.who.is_foe and state.encounter:
            state.encounter.groups[one.group].number -= 1
        _hand_over(state, one)


class ConditionGained(Event, frozen=True, tag="condition"):
    who: Who
    condition: str
    kind: str = ""

    def apply(self, state: State) -> None:
        state.someone(self.who).conditions[self.condition] = self.kind


class ConditionLost(Event, frozen=True, tag="condition_ended"):
    who: Who
    condition: str

    def apply(self, state: State) -> None:
        del state.someone(self.who).conditions[self.condition]


class GearUsed(Event, frozen=True, tag="gear_used"):
    who: Who
    gear: str
    now: int

    def apply(self, state: State) -> None:
        gear = state.someone(self.who).gear
        gear[self.gear] = self.now
        if not self.now:
            del gear[self.gear]


class GearChanged(GearUsed, frozen=True, tag="gear"):
    """A change worth a line of its own, where fuel and spikes are told of by their use."""

    by: int
    in_kit: bool = False

    def apply(self, state: State) -> None:
        super().apply(state)
        if self.in_kit:
            kit = state.someone(self.who).kit
            kit[self.gear] = max(kit.get(self.gear, 0), self.now)


class MealBegun(Event, frozen=True, tag="meal"):
    who: Who

    def apply(self, state: State) -> None:
        state.party.eating.append(self.who.id)


class MealsEnded(Event, frozen=True, tag="meals_ended"):
    lost: bool = False

    def apply(self, state: State) -> None:
        state.party.eating = []


class Taken(Event, frozen=True, tag="taken"):
    who: Who
    name: str
    item: str = ""
    text: str = ""
    loot: Loot | None = None
    shares: tuple[tuple[Who, int], ...] = ()
    metals: dict[Metal, int] = {}

    loose: bool | None = None
    """Whether it was only coins, with no container."""
    bare_gear: bool = False
    """Whether it was only gear, with no container."""
    coin: str = ""
    """What the game calls the coin that a thing's worth is in."""

    def apply(self, state: State) -> None:
        if self.item:
            state.site.gone.add(self.item)
        if self.loot:
            state.party.loot.append(copy(self.loot))
        for who, coins in self.shares:
            state.someone(who).coins += coins
        for metal, coins in self.metals.items():
            state.party.metals[metal] = state.party.metals.get(metal, 0) + coins


class Dropped(Event, frozen=True, tag="dropped"):
    name: str = ""
    loot: int | None = None
    shares: tuple[tuple[Who, int], ...] = ()
    metals: dict[Metal, int] = {}

    thing: str = ""

    def apply(self, state: State) -> None:
        if self.loot is not None:
            del state.party.loot[self.loot]
        for who, coins in self.shares:
            state.someone(who).coins -= coins
        for metal, coins in self.metals.items():
            state.party.metals[metal] -= coins


class HandedOver(Event, frozen=True, tag="handed_over"):
    """Coins, or else a thing that was taken, pass from one character to another."""

    who: Who
    to: Who
    coins: int = 0
    metals: dict[Metal, int] = {}
    """Only for the telling, since metals are counted for the party as a whole."""
    loot: int | None = None
    thing: str = ""

    def apply(self, state: State) -> None:
        state.someone(self.who).coins -= self.coins
        state.someone(self.to).coins += self.coins
        if self.loot is not None:
            state.party.loot[self.loot].carrier = self.to.id


class BeganOnPaper(Event, frozen=True, tag="began_on_paper"):
    def apply(self, state: State) -> None:
        state.party.began_on_paper, state.party.began_unnamed = True, not state.party.members


class PartyLost(Event, frozen=True, tag="party_lost"):
    """The dead keep nothing, and whoever comes after them starts afresh. What is in town stays there."""

    def apply(self, state: State) -> None:
        old = state.party
        state.party = PartyState(
            members=[replace(one.copy(), gear={}, coins=0) for one in old.members],
            last_id=old.last_id,
            over=old.over,
            fuel_used=old.fuel_used,
            timers=[timer for timer in old.timers if not timer.effect],
            loot=[loot for loot in old.loot if loot.banked],
            banked=old.banked,
            banked_metals=old.banked_metals,
            encounters=old.encounters,
        )


class Banked(Event, frozen=True, tag="banked"):
    coins: int
    things: tuple[str, ...] = ()
    metals: dict[Metal, int] = {}

    def apply(self, state: State) -> None:
        state.party.banked += self.coins
        for metal, coins in cheapest(self.coins, self.metals, self.coins).items():
            state.party.banked_metals[metal] = state.party.banked_metals.get(metal, 0) + coins
        state.party.metals = {}
        for one in state.party.living():
            one.coins = 0
        for loot in state.party.loot:
            loot.banked = loot.banked or loot.is_treasure


def _hand_over(state: State, giver: Character) -> None:
    """Treasure stays with the party when the one who carried it is gone."""
    if not (giver.coins or state.party.loot):
        return
    heir = next((one for one in state.party.living() if one is not giver), state.party.stand_in)
    if heir is not giver:
        heir.coins, giver.coins = heir.coins + giver.coins, 0
        for loot in state.party.loot:
            loot.carrier = heir.id if loot.carrier == giver.id else loot.carrier
