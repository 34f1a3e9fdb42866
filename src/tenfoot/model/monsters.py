"""Monsters as written: their figures, attacks and powers, and groups of them."""

import re
from typing import Annotated, Literal

from msgspec.structs import replace

from tenfoot.model.effects import SurpriseEffect, Trigger
from tenfoot.model.fields import DiceText, Figure, Name, Positive, Text, Written, about, limits
from tenfoot.words import singular

MAX_GROUPS = 20
"""In one encounter, room or row."""
MAX_LEVEL = 40
MAX_ATTACKS = 20
"""In one round."""

ATTRIBUTES = ("strength", "dexterity", "will")
"""Those of a stat block with grit or with scores."""

BlockKind = Literal["", "armour class", "skill", "grit", "scores"]
"""A family of stat blocks, named for the figure that tells it from the others."""
Immunity = Literal["ordinary weapons", "silver weapons", "turning", "physical", "poison", "magical", "environmental"]
_Level = Annotated[int, limits(ge=0, le=MAX_LEVEL)]


class Attack(Written, frozen=True):
    name: Annotated[Name, about("What it strikes with.")] = ""
    times: Annotated[int, limits(ge=1, le=MAX_ATTACKS), about("How often in a round.")] = 1
    damage: Annotated[
        DiceText, about("Its damage, if not the monster's. 0 is a touch that only its powers follow.")
    ] = ""
    bonus: Annotated[Figure | None, about("Its attack bonus, if not the monster's.")] = None


_PLAIN = Attack()


class Power(Trigger, frozen=True):
    """Something that a monster does at a moment. With `once`, it is once in an encounter."""

    name: Annotated[Name, about("What it is called. Players are told this when it is used.")]
    on: Annotated[
        Literal["hit", "encounter", "round", "hurt", "death", "encounter end"], about("The moment of its effects.")
    ] = "hit"
    text: Annotated[Text, about("Its words, for the referee. A power with no effects is only these.")] = ""
    attack: Annotated[Name, about("For hit, the one attack that has it. Empty is any.")] = ""

    @property
    def surprises(self) -> bool:
        """Whether it is only a chance of surprise, which takes the place of the rules' own."""
        return self.on == "encounter" and self.effects == (SurpriseEffect(),)


class Monster(Written, frozen=True):
    level: Annotated[_Level, about("Its level or hit dice. 0 takes the dungeon's level.")] = 0
    challenge: Annotated[_Level, about("Its challenge rating, taken as a guess at its level.")] = 0
    plural: Annotated[Name, about("What several are called, if adding an s will not do.")] = ""
    figures: Annotated[dict[str, Figure], about("Its numbers in any game, such as hp, ac, morale, grit or skill.")] = {}
    damage: Annotated[DiceText, about("The damage of its attack, in games that roll it.")] = ""
    weapon: Annotated[Name, about("Its row of the damage table, in games that have one.")] = ""
    speed: Annotated[Figure, about("Feet a turn.")] = 120
    clever: Annotated[bool, about("Whether treasure, rather than food, distracts it from a chase.")] = False
    silent: Annotated[bool, about("Whether it makes no sound, like the undead or a magical guardian.")] = False
    sound: Annotated[Text, about("What a listener hears. Players read this, so do not name it.")] = "movement"
    traces: Annotated[Text, about("What it leaves behind. Players read this too.")] = "fresh tracks"
    moods: Annotated[tuple[Name, ...], about("Its own list of moods, in games that roll on one.")] = ()

    name: Annotated[Name, about("What one is called, if not its id.")] = ""
    powers: Annotated[tuple[Power, ...], about("What it does besides its attack.")] = ()
    attacks: Annotated[
        tuple[Attack, ...], limits(max_length=MAX_ATTACKS), about("All that it does in a round, if not one attack.")
    ] = ()
    hit_dice: Annotated[DiceText, about("The dice for its hit points, such as 6d8+3, if not one for each level.")] = ""
    special: Annotated[bool, about("Whether its hit dice are starred for a power.")] = False
    undead: Annotated[bool, about("Whether it can be turned.")] = False
    immune: Annotated[tuple[Immunity, ...], about("What does nothing to it.")] = ()
    number: Annotated[DiceText, about("How many are usually met.")] = ""
    text: Annotated[Text, about("Its description, for the referee.")] = ""
    printed: Annotated[Text, about("Its stat block, as its book has it.")] = ""
    block: Annotated[
        BlockKind, about("The kind of stat block that its figures are from. Other kinds of game convert them.")
    ] = ""
    speed_stated: Annotated[bool, about("For stats, whether a speed of 120 takes the place of the monster's own.")] = (
        False
    )

    @property
    def blows(self) -> list[Attack]:
        """Each attack of a round."""
        if not self.attacks:
            return [_PLAIN]
        return [attack for attack in self.attacks for _ in range(attack.times)][:MAX_ATTACKS] or [_PLAIN]

    @property
    def has_figures(self) -> bool:
        return bool(self.level or self.figures)


class Group(Written, frozen=True):
    """So many of one monster, in a room or a table's row."""

    monster: Annotated[Name, about("The monster, in the singular.")]
    number: Annotated[DiceText, about("How many.")] = "1"
    leader: Annotated[Name, about("The name of the first of them, who leads. Players are shown it.")] = ""
    faction: Annotated[Name, about("The faction whose attitude they share.")] = ""
    hp: Annotated[tuple[Positive, ...], about("The hit points of each, in games that have them.")] = ()
    stats: Annotated[Monster | None, about("How they differ from the usual monster, as keys or a stat block.")] = None


def as_disguise(words: str) -> str:
    """What one of them is taken for: "human", from "a human" or "2 humans"."""
    one = re.fullmatch(r"(?i)(?:an?|one|1) +(.+)", words)
    return one[1] if one else singular(re.sub(r"(?i)^(?:the|some|[0-9]+) +", "", words))


_UNSAID = Monster()


def overlaid(usual: Monster, stats: Monster | None) -> Monster:
    """The usual monster, with whatever `stats` says of it."""
    if stats is None:
        return usual
    said = {
        name: value for name in Monster.__struct_fields__ if (value := getattr(stats, name)) != getattr(_UNSAID, name)
    }
    if stats.block and stats.block != (usual.block or "armour class"):
        usual = replace(usual, figures={}, hit_dice="", damage="", attacks=())
    if stats.level or stats.hit_dice:  # The usual hit points were for the usual level.
        usual = replace(usual, figures={k: v for k, v in usual.figures.items() if k != "hp"}, hit_dice="")
    if stats.speed_stated:
        said["speed"] = stats.speed
    if stats.damage:
        usual = replace(usual, attacks=())
    return replace(usual, **said | {"figures": usual.figures | stats.figures, "powers": _powers(usual, stats)})


def _powers(usual: Monster, stats: Monster) -> tuple[Power, ...]:
    """A power that is only words does not take the place of one that works."""
    if any(power.effects for power in stats.powers):
        return stats.powers
    names = {power.name.lower() for power in usual.powers}
    return (*usual.powers, *(power for power in stats.powers if power.name.lower() not in names))
