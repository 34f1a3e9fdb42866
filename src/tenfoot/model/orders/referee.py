"""The referee's corrections, additions and settings."""

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.dice.sources import DiceMode
from tenfoot.model.dungeon import Describable, Side
from tenfoot.model.dungeon_change import DungeonChange
from tenfoot.model.edits import Edit
from tenfoot.model.fields import MAX_TIMER_DAYS
from tenfoot.model.orders.base import Correction, DoorState, Likelihood, Order, Part, Quantity, TurnCount
from tenfoot.model.orders.encounters import CalledGroup
from tenfoot.model.orders.searching import Listed
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.model.tables import Linked


class EditSheet(Correction, frozen=True):
    target: str
    entry: Annotated[str, Meta(min_length=1)]
    value: str
    solo_too = True


class SetAlive(Correction, frozen=True):
    target: str
    alive: bool
    solo_too = True


class SetDoor(Correction, frozen=True):
    target: str
    state: DoorState


class SetLightLeft(Correction, frozen=True):
    target: str
    turns: TurnCount


class SetTimerLeft(Correction, frozen=True):
    target: str
    turns: TurnCount
    minutes: Annotated[int, Meta(ge=0, le=MAX_TIMER_DAYS * MINUTES_A_DAY)] = 0


class SetClock(Correction, frozen=True):
    turn: Quantity


class SetHunted(Correction, frozen=True):
    turns: TurnCount | None = None
    """None is as long as the rules say."""


class SetDanger(Correction, frozen=True):
    danger: str


class SetStance(Correction, frozen=True):
    stance: str


class SetRoom(Correction, frozen=True):
    room: str
    instead: bool = False
    """Whether the way just walked led there, and not to a new room."""


class Reveal(Correction, frozen=True):
    target: str = ""
    things: bool = False
    """Whether it is every hidden thing that can be taken, and no trap, door or feature."""


class Tell(Correction, frozen=True):
    text: str = ""

    to: str = ""
    """The one character whose player is told."""
    done_by: str = ""
    """A character who spends the next round of a fight on what is told."""


class Note(Order, frozen=True):
    text: str
    when = "always"


class RollDice(Order, frozen=True):
    dice: str = ""
    table: str = ""
    modifier: int = 0
    """To the roll on the table."""
    when = "always"


class SetDice(Correction, frozen=True):
    mode: DiceMode


class SetSolo(Correction, frozen=True):
    on: bool


class Ask(Order, frozen=True):
    question: str
    likelihood: Likelihood = "even"
    when = "always"


class AddRoom(Correction, frozen=True):
    number: Annotated[str, Meta(pattern="^([0-9].*)?$")] = ""
    name: str = ""
    side: Side = ""


class AddDoor(Correction, frozen=True):
    door: str = ""
    """Its side or name, with any words for what it is like."""
    secret: bool = False
    to: str = ""


class AddTrap(Correction, frozen=True):
    stock: str
    name: str = ""
    on: Listed | None = None


class AddTreasure(Correction, frozen=True):
    treasure: Listed
    hidden: bool = False


class AddOccupants(Correction, frozen=True):
    groups: tuple[CalledGroup, ...]
    room: str
    names_monsters = True


class NameRoom(Correction, frozen=True):
    number: str = ""
    name: str = ""


class Describe(Correction, frozen=True):
    """Say one thing of a part of the dungeon, as a dungeon file would."""

    part: Part
    key: Annotated[str, Meta(min_length=1)]
    value: str = ""
    target: str = ""
    """Which one. A room, or its monsters, are by default the party's own."""
    alone = True
    reads_files = True


class Rewrite(Correction, frozen=True):
    """A `Describe`, once its value has been checked and written into a copy of the part."""

    asked: Describe
    revised: Describable
    names_monsters = True


class EditDungeon(Correction, frozen=True):
    """The edits name rooms by the referee's numbers, as the editor shows them."""

    edits: Annotated[tuple[Edit, ...], Meta(min_length=1)]
    alone = True
    reads_files = True


class ChangeDungeon(Correction, frozen=True):
    """An `EditDungeon`, once its edits have been carried out on a copy and checked."""

    change: DungeonChange
    numbers: dict[str, str]
    """The referee's new number for a room, by its id."""
    summary: str
    names_monsters = True


class ChangeRules(Correction, frozen=True):
    source: str = ""
    setting: str = ""
    value: str = ""
    alone = True
    reads_files = True


class UsePrices(ChangeRules, frozen=True):
    source: Annotated[str, Meta(min_length=1)]
    """A table file, which replaces the price list."""


class UseTable(Correction, frozen=True):
    source: str
    """Empty to go back to the table that the place had."""
    place: Literal["", "level", "room", "road"] = ""
    level: Quantity | None = None
    room: str = ""
    """With neither, it is the party's level or room."""
    table: Linked | None = None
    """Filled in once the file has been read."""
    alone = True
    names_monsters = True
    reads_files = True


class AddBestiary(Correction, frozen=True):
    source: Annotated[str, Meta(min_length=1)]
    alone = True
    reads_files = True


class TimeSession(Correction, frozen=True):
    at: tuple[Annotated[int, Meta(ge=0, le=23)], Annotated[int, Meta(ge=0, le=59)]] | None = None
    minutes: Annotated[int, Meta(ge=0, le=MINUTES_A_DAY)] = 0
    extend: bool = False
    either_half: bool = False
    """Whether the hour may be before noon or after it, whichever comes first."""
    solo_too = True


class EndSession(Correction, frozen=True):
    solo_too = True
    when = "in play"
