"""The party's part of the state: who is in it, what it carries, and how it is faring."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from datetime import datetime
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tenfoot.model.coins import GOLD, CoinKind, Metal, by_kind, in_coppers, metals_of
from tenfoot.model.effects import Effect
from tenfoot.model.guards import Guard
from tenfoot.model.party import STAND_IN, SUPPLIES, Character
from tenfoot.model.state.advancement import Earnings
from tenfoot.model.state.encounter import Sign

Activity = Literal["lingering", "resting", "moving", "rushing", "meeting", "skipping"]


Pace = Literal["normal", "careful", "careless", "rushing"]


class Light(Struct, omit_defaults=True, gc=False):
    name: str
    kind: str
    left: int | None = None
    """Turns left, or None if it does not burn down by turns."""
    until: datetime | None = None
    """The real time at which it fails, under rules that burn lights by the clock."""
    seconds: int = 0
    """What a doused light of that sort has left."""
    lit: bool = True
    magical: bool = False
    uses: int | None = None
    """What it has left, under rules that count its uses."""


class Timer(Struct, omit_defaults=True, gc=False):
    name: str
    left: int
    secret: bool = False
    effect: Literal["", "spell", "detect", "find traps", "silence", "dying", "held"] = ""
    owner: int = 0
    room: str = ""

    patient: str = ""
    """The name of whoever is dying."""
    effects: tuple[Effect, ...] = ()
    """What happens when it runs out."""
    repeats: int = 0
    """How many more times it runs, for `every` turns."""
    every: int = 0
    started_as: str = ""
    """The name that its effect gave it, which `name` may have added to."""
    inflicted: bool = False
    """Whether a monster's power began it, as a poison's does, so that it goes wherever the party goes."""
    unless: tuple[Guard, ...] = ()
    """What spares the party its effects."""

    @property
    def is_the_dungeons(self) -> bool:
        """Whether it stays behind when the party goes to another: an effect there began it, or it is on a room."""
        return bool(self.room or (self.started_as and not (self.effect or self.inflicted)))


class Loot(Struct, omit_defaults=True, gc=False):
    name: str
    carrier: int
    value: int = 0
    bulky: bool = False
    key: str = ""
    banked: bool = False
    prize: bool = False
    magical: bool = False
    lore: str = ""
    """What it is or does, for the referee."""

    @property
    def is_treasure(self) -> bool:
        """Whether it is carried for its worth. Keys and tools go back into the dungeon with the party."""
        return bool(self.value or self.bulky or self.prize) and not (self.key or self.banked)


class PartyState(Struct, omit_defaults=True, gc=False):
    members: list[Character] = []
    """In marching order."""
    stand_in: Character = field(default_factory=lambda: Character(STAND_IN))
    last_id: int = 0
    over: bool = False
    began_on_paper: bool = False
    began_unnamed: bool = False
    lights: list[Light] = []
    fuel_used: dict[str, int] = {}
    last_light: str = ""
    timers: list[Timer] = []
    loot: list[Loot] = []
    metals: dict[Metal, int] = {}
    """How many of the coins that the party carries are of each stated metal."""
    banked: int = 0
    """The coins in the party's purse, which stays in town."""
    banked_metals: dict[Metal, int] = {}
    eating: list[int] = []
    since_rest: int = 0
    rested: int = 0
    outside: bool = False
    pace: Pace = "normal"
    own_pace: str = ""
    """Which of the rules' own paces that stands for, if they have any and one has been chosen."""
    stealth: bool = False
    stride: tuple[int, int] = (0, 1)
    """The fraction of a turn already spent on the move."""
    since_check: int = 0
    loud: bool = False
    hunted_until: int = 0
    pursued_until: int = 0
    encounters: int = 0
    sign: Sign | None = None
    earnings: Earnings = Earnings()

    def coins_carried(self) -> int:
        return sum(one.coins for one in self.living())

    def in_packs(self) -> Counter[CoinKind]:
        return by_kind(sum(one.coins for one in (*self.members, self.stand_in)), self.metals)

    def coppers_in_packs(self, platinum: int) -> int:
        for one in (*self.members, self.stand_in):
            if one.coins:
                return in_coppers(self.in_packs(), platinum)
        return 0

    def in_town(self) -> Counter[CoinKind]:
        """The coins in all its purses."""
        coins = by_kind(self.banked, self.banked_metals)
        for one in self.members:
            coins.update(one.purse)
        return +coins

    def haul(self, platinum: int) -> int:
        """The worth of all the party's treasure, carried or left in town."""
        things = sum(loot.value for loot in self.loot)
        return in_coppers(self.in_town(), platinum) // GOLD + self.coppers_in_packs(platinum) // GOLD + things

    def change_purse(self, by: Mapping[CoinKind, int]) -> None:
        held = by_kind(self.banked, self.banked_metals)
        held.update(by)
        self.banked, self.banked_metals = held.total(), metals_of(held)

    @property
    def partly_on_paper(self) -> bool:
        """A party that began on paper stays there, until every character is entered with what they carry."""
        if not self.began_on_paper:
            return False
        characters = [one for one in self.members if not one.hireling]
        return not (characters and all(one.gear or one.kit for one in characters))

    @property
    def supplies_on_paper(self) -> bool:
        """They stay there until some are entered, since arms that are entered for a fight say nothing of torches."""
        if not self.began_on_paper:
            return False
        entered = (name in one.gear or name in one.kit for one in self.members for name in SUPPLIES)
        return self.partly_on_paper or not any(entered)

    def others_on_paper(self) -> list[Character]:
        """The stand-in, while only some of a party that began with no names may have been entered."""
        return [self.stand_in] if self.began_unnamed and self.supplies_on_paper else []

    def living(self) -> list[Character]:
        """The living members, or the stand-in for those who are not named."""
        return [one for one in self.members if not one.dead] or self._unnamed()

    def anyone_alive(self) -> bool:
        for one in self.members:
            if not one.dead:
                return True
        return bool(self._unnamed())

    def able(self) -> list[Character]:
        able = [one for one in self.members if not (one.dead or one.down or one.held)]
        return able or [one for one in self.living() if one.able]

    def first_able(self) -> Character | None:
        for one in self.members:
            if not (one.dead or one.down or one.held):
                return one
        return next(iter(self.able()), None)

    def _unnamed(self) -> list[Character]:
        return [self.stand_in] if not self.members or (self.began_unnamed and self.partly_on_paper) else []

    def copy(self) -> "PartyState":
        return replace(
            self,
            members=[one.copy() for one in self.members],
            stand_in=self.stand_in.copy(),
            lights=[replace(light) for light in self.lights],
            fuel_used=self.fuel_used.copy(),
            timers=[replace(timer) for timer in self.timers],
            loot=[replace(loot) for loot in self.loot],
            metals=self.metals.copy(),
            banked_metals=self.banked_metals.copy(),
            eating=self.eating.copy(),
            sign=copy(self.sign),
        )
