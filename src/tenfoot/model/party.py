"""Anyone with a sheet: characters, hirelings, and the monsters in a fight."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.coins import Coins
from tenfoot.words import singular

MAX_PARTY = 50

STAND_IN = "The party"
"""The name of the one character who stands in for a party that has no names."""

SUPPLIES = ("torch", "oil", "lantern", "provision", "spike")
"""The gear that the rules use up or burn."""

_GEAR_NAMES = {
    "flask of oil": "oil", "oil flask": "oil", "flask": "oil", "ration": "provision", "food": "provision",
    "iron spike": "spike", "thieves' tools": "tools", "thieves tools": "tools", "lockpick": "tools",
}  # fmt: skip


class Who(NamedTuple):
    """How an event points at someone: by an id that never changes, and by the name they had then."""

    id: int
    name: str

    @property
    def is_foe(self) -> bool:
        return self.id < 0


_who = lru_cache(maxsize=256)(Who)
"""Nearly every event has one, and a named tuple is slow to make."""


class Character(Struct, omit_defaults=True, gc=False):
    name: str
    id: int = 0
    """Positive in the party, negative for foes, and 0 for the stand-in of a party with no names."""
    calling: str = ""
    """Their class or background."""
    hireling: bool = False
    alignment: str = ""
    armour: str = ""
    weapon: str = ""
    damage: str = ""
    figures: dict[str, int] = {}
    """The sheet's numbers. Which there are depends on the game."""
    skills: dict[str, int] = {}
    damage_row: tuple[int, ...] = ()
    gear: dict[str, int] = {}
    kit: dict[str, int] = {}
    """The gear that fresh supplies bring them back up to."""
    notes: tuple[str, ...] = ()
    conditions: dict[str, str] = {}
    """Each lasting condition, with the kind of harm that it is."""
    coins: int = 0
    """Coins taken in the dungeon and still carried."""
    fatigue: int = 0
    joined: int = 0
    down: str = ""
    """Why they cannot act, if they cannot."""
    dead: bool = False
    dark_sight: bool = False

    group: int = 0
    """For a foe, the place of its group in the encounter."""
    leads: bool = False
    """For a foe, whether it is its group's leader."""
    held: str = ""
    """What keeps them from acting for a while, such as being paralysed."""
    employer: int = 0
    """For a hireling, the id of the character who hired them, if that was said."""
    own_figures: dict[str, int] = {}
    """The referee's own, such as renown. It is replaced and never changed, so a copy can share it."""
    ticks: tuple[str, ...] = ()
    """The Advanced Skills that they have succeeded with since they last slept."""
    chosen_ticks: tuple[str, ...] = ()
    """Those that their player wants tried first."""
    purse: Coins = {}
    """Their own coins in town. Events replace it, so a copy can share it."""

    @property
    def who(self) -> Who:
        return _who(self.id, self.name)

    @property
    def is_foe(self) -> bool:
        return self.id < 0

    @property
    def able(self) -> bool:
        return not (self.dead or self.down or self.held)

    @property
    def status(self) -> str:
        return "dead" if self.dead else self.down or self.held or "well"

    @property
    def level(self) -> int:
        return self.figures.get("level", 1)

    def copy(self) -> "Character":
        """Play changes a sheet in place, so the state never shares one with an event."""
        return replace(
            self,
            figures=dict(self.figures),
            skills=dict(self.skills),
            gear=dict(self.gear),
            kit=dict(self.kit),
            conditions=dict(self.conditions),
        )


@lru_cache(maxsize=1024)
def gear_name(typed: str) -> str:
    """The one name under which a piece of gear is counted."""
    name = " ".join(typed.lower().replace("’", "'").split()).removeprefix("a ").removeprefix("the ")
    return _GEAR_NAMES.get(name) or _GEAR_NAMES.get(singular(name)) or singular(name)


def ascending(armour_class: int) -> int:
    """A descending armour class, counted upwards. The same sum turns it back."""
    return 19 - armour_class


def one_of(name: str) -> str:
    """A name for what befalls one character. The stand-in's would mean them all."""
    return "someone in the party" if name == STAND_IN else name


def mention(name: str) -> str:
    """A name in the middle of a sentence, where the stand-in's has no capital."""
    return name.lower() if name == STAND_IN else name
