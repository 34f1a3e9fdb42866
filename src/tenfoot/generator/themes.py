"""The generator's tables, which are the TOML files in tables/."""

import re
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from tenfoot.generator.chance import GeneratorDice
from tenfoot.model.dungeon import Hazard, Item, Trap
from tenfoot.model.monsters import Monster

TABLES = Path(__file__).with_name("tables")

Fit = Literal["", "small", "modest", "large", "round", "wet"]


class _Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """Something in a table."""


class RoomDressing(_Entry, frozen=True):
    """A room as players find it."""

    name: str
    text: str
    tell: str = ""
    """What gives away its hiding place, should it be dealt hidden treasure."""
    fit: Fit = ""
    """What the map must show for the text to be true."""
    dry: bool = False
    """Whether standing water would make nonsense of it."""
    sound: str = ""
    smell: str = ""
    glow: str = ""
    air: str = ""


class SecretDoor(_Entry, frozen=True):
    tell: str
    text: str


class StrongDoor(_Entry, frozen=True):
    material: str
    text: str
    thick: bool = False
    tool: str = ""
    """What it takes to force it. Its text should say so."""


class Special(_Entry, frozen=True):
    """Something odd in a room: a thing to pick up, or bad footing."""

    note: str
    item: Item | None = None
    hazard: Hazard | None = None
    silenced: bool = False
    glow: str = ""


class Kin(Monster, frozen=True, forbid_unknown_fields=True):
    """A monster, and what stocking needs to know of it."""

    doing: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    abroad: Literal["", "hunting", "on patrol"] = ""
    """Why it leaves its lair. With no reason, it keeps none."""
    ambush: bool = False

    @property
    def monster(self) -> Monster:
        return Monster(**{field: getattr(self, field) for field in Monster.__struct_fields__})


class Guardian(_Entry, frozen=True):
    """Monsters that sleep until a thing is opened."""

    name: str
    monster: Monster
    item: Item
    sight: str
    """What they look like asleep, which is fair warning. It gives no number."""
    waking: str


class Lever(_Entry, frozen=True):
    """Something that opens a door, and the thing in plain sight that hides it."""

    name: str
    cover: str
    text: str
    """What examining the cover tells."""
    tell: str
    sound: str


class Plot(_Entry, frozen=True):
    """Why the place is as it is, what is worth taking from it, and who has that. {name} is one of the theme's."""

    titles: tuple[str, ...]
    story: str
    room: RoomDressing
    prize: Item
    keeper: str
    doing: str
    note: str


class _Stock(_Entry, frozen=True):
    """What both a theme and the common tables offer."""

    rooms: tuple[RoomDressing, ...]
    corridors: tuple[str, ...]
    columns: tuple[str, ...]
    doors: tuple[str, ...]
    floor_traps: tuple[Trap, ...]
    boxes: tuple[Item, ...]
    specials: tuple[Special, ...]
    events: tuple[str, ...]
    kin: dict[str, Kin]


class Theme(_Stock, frozen=True):
    hints: tuple[str, ...]
    """Words in an imported map's title that call for this theme."""
    wetness: int
    """The chance in 20 that a room holds water."""
    names: tuple[str, ...]
    levels: tuple[str, ...]
    sounds: tuple[str, ...]
    ways_in: tuple[str, ...]
    entrances: tuple[RoomDressing, ...]
    valuables: tuple[Item, ...]
    plots: tuple[Plot, ...]


class Common(_Stock, frozen=True):
    water: tuple[str, ...]
    rounds: tuple[str, ...]
    stuck: tuple[str, ...]
    strong_doors: tuple[StrongDoor, ...]
    sealed_doors: tuple[StrongDoor, ...]
    tools: tuple[str, ...]
    barred: tuple[str, ...]
    portcullises: tuple[str, ...]
    stairs: tuple[str, ...]
    secret_doors: tuple[SecretDoor, ...]
    metals: tuple[str, ...]
    emblems: tuple[str, ...]
    wear: tuple[str, ...]
    keys: tuple[str, ...]
    box_traps: tuple[Trap, ...]
    door_traps: tuple[Trap, ...]
    laid_traps: tuple[Trap, ...]
    """For the lairs of clever monsters."""
    den_traps: tuple[Trap, ...]
    """For the lairs of the rest."""
    tells: tuple[str, ...]
    purses: tuple[Item, ...]
    supplies: tuple[Item, ...]
    hooks: tuple[str, ...]
    leaders: tuple[str, ...]
    guardians: tuple[Guardian, ...]
    levers: tuple[Lever, ...]
    slides: tuple[str, ...]
    sliding_stairs: tuple[str, ...]


@cache
def common() -> Common:
    return msgspec.toml.decode((TABLES / "common.toml").read_bytes(), type=Common)


@cache
def themes() -> tuple[Theme, ...]:
    paths = sorted((TABLES / "themes").glob("*.toml"), key=lambda path: path.name)
    return tuple(msgspec.toml.decode(path.read_bytes(), type=Theme) for path in paths)


def themes_for(seed: int, title: str = "") -> list[Theme]:
    """Every theme, from the top of the dungeon down. Seeds in a row start with different ones."""
    words = re.findall(r"\w+", title.casefold())
    hinted = (theme for word in words for theme in themes() if word in theme.hints)
    first = next(hinted, themes()[seed % len(themes())])
    return [first, *GeneratorDice(seed, "themes").shuffled(theme for theme in themes() if theme is not first)]


def worded(dice: GeneratorDice, text: str) -> str:
    """The text with each [this|that] settled."""
    return re.sub(r"\[(.+?)]", lambda choices: dice.pick(choices[1].split("|")), text)
