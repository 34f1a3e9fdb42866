"""Monsters in play: those met, and those of which there are signs."""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from tenfoot.model.effects import Temper
from tenfoot.model.monsters import Monster
from tenfoot.model.party import Character
from tenfoot.words import plural

SignKind = Literal["coming", "nearby", "passed"]


class MonsterGroup(Struct, omit_defaults=True, gc=False):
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

    id: str = ""
    """Its monster's id in the dungeon or the rules. Empty for one that neither has."""
    nth: int = 0
    """Its place among the groups that are written for its home or its lair."""
    leader: str = ""
    faction: str = ""
    hp: tuple[int, ...] = ()
    """The hit points of each, where their author gave them."""
    disguise: str = ""
    """What the party takes one of them for, if not for what it is."""

    def own_figures(self, nth: int) -> dict[str, int]:
        """What their author gave one of them alone."""
        return {"hp": self.hp[nth]} if nth < len(self.hp) else {}

    @property
    def led(self) -> bool:
        """Whether it has a leader who still stands."""
        return bool(self.leader) and (not self.foes or any(foe.leads and not foe.dead for foe in self.foes))

    @property
    def title(self) -> str:
        if self.untold or not self.number:
            return self.name
        if self.number == 1:
            return f"{self.leader} the {self.name}" if self.led else f"1 {self.name}"
        several = f"{self.number} {self.monster.plural or plural(self.name)}"
        return f"{several} led by {self.leader}" if self.led else several

    def as_it_seems(self) -> "MonsterGroup":
        """For its name and title, as the party has them."""
        return replace(self, name=self.disguise, monster=Monster(), untold=False) if self.disguise else self

    def copy(self) -> "MonsterGroup":
        return replace(self, foes=[foe.copy() for foe in self.foes])


class Encounter(Struct, omit_defaults=True, gc=False):
    first: MonsterGroup = field(name="band")
    """The group that sets the mood of them all."""
    distance: int | None = None
    party_surprised: bool = False
    foes_surprised: bool = False
    in_lair: bool = False
    round: int = 0
    tallies: dict[str, int] = {}
    """The marks that last as long as the encounter."""
    others: tuple[MonsterGroup, ...] = ()
    range: str = ""
    """The game's own word for the distance."""

    @property
    def groups(self) -> tuple[MonsterGroup, ...]:
        return (self.first, *self.others)

    def group_of(self, foe: Character) -> MonsterGroup:
        return self.others[foe.group - 1] if foe.group else self.first

    @property
    def number(self) -> int:
        """How many stand, in all groups."""
        return sum(group.number for group in self.groups) if self.others else self.first.number

    @property
    def foes(self) -> list[Character]:
        """Every sheet that has been rolled, for the fallen too."""
        return [foe for group in self.groups for foe in group.foes] if self.others else self.first.foes

    @property
    def temper(self) -> Temper | None:
        return self.first.temper

    def copy(self) -> "Encounter":
        others = tuple(group.copy() for group in self.others)
        return replace(self, first=self.first.copy(), others=others, tallies=self.tallies.copy())


class Sign(Struct, omit_defaults=True):
    kind: SignKind
    group: MonsterGroup = field(name="band")
    room: str
    turn: int
    hidden: bool = False
    others: tuple[MonsterGroup, ...] = ()
    queued: bool = False
    """Whether it lasts until they are met."""

    @property
    def groups(self) -> tuple[MonsterGroup, ...]:
        return (self.group, *self.others)
