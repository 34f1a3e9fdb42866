"""Monsters in play: those met, and those of which there are signs."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.model.dungeon import Temper
from tenfoot.model.party import Character
from tenfoot.model.tables import Monster
from tenfoot.words import plural

SignKind = Literal["coming", "nearby", "passed"]


class MonsterGroup(Struct, omit_defaults=True):
    """Some monsters of one kind."""

    name: str
    monster: Monster
    number: int
    """How many stand. 0 while the referee has yet to say what they are."""
    level: int = 1
    guessed: bool = False
    untold: bool = False
    """Whether the name is a table's own words, which may say more than the party can see."""
    unseen: bool = False
    """Whether they were met in the dark, and the party has yet to learn what they are."""
    doing: str = ""
    home: str = ""
    """The room that they occupy, if they were met there."""
    lair: str = ""
    stance: str = ""
    temper: Temper | None = None
    at_peace: bool = False
    foes: list[Character] = []
    """Their sheets, which are rolled only once somebody fights them."""

    @property
    def title(self) -> str:
        if self.untold or not self.number:
            return self.name
        return f"{self.number} {self.name if self.number == 1 else self.monster.plural or plural(self.name)}"

    @property
    def players_title(self) -> str:
        return "something in the dark" if self.unseen else "something" if self.untold else self.title

    def copy(self) -> "MonsterGroup":
        return replace(self, foes=[foe.copy() for foe in self.foes])


class Encounter(Struct, omit_defaults=True):
    band: MonsterGroup
    distance: int | None = None
    party_surprised: bool = False
    foes_surprised: bool = False
    in_lair: bool = False
    round: int = 0
    tallies: dict[str, int] = {}
    """What the fight's mechanic must remember, such as morale checks passed."""

    def copy(self) -> "Encounter":
        return replace(self, band=self.band.copy(), tallies=self.tallies.copy())


class Sign(Struct, omit_defaults=True):
    kind: SignKind
    band: MonsterGroup
    room: str
    turn: int
    hidden: bool = False
