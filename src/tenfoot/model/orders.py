"""What can be asked for. Names in an order are as typed: the procedure finds what they mean.

A page sends orders as JSON, each with its class's name as "do". The bounds on numbers are checked only then.
"""

import re
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from tenfoot.dice.sources import DiceMode
from tenfoot.model.coins import Metal
from tenfoot.model.dungeon import Describable, Item, Side
from tenfoot.model.fields import MAX_FIGURE, MAX_TURNS
from tenfoot.model.monsters import MAX_GROUPS
from tenfoot.model.party import Character
from tenfoot.model.progress import Remainder
from tenfoot.model.state import MINUTES_A_DAY, Pace
from tenfoot.model.tables import Linked

When = Literal["exploring", "at leisure", "encounter", "outside", "in play", "always"]
"""Exploring is inside with no encounter; at leisure is that or outside; in play is until a wipe."""
Likelihood = Literal["even", "likely", "unlikely"]
Aim = Literal["", "traps", "treasure", "secrets"]
Bait = Literal["", "treasure", "food"]
Part = Literal["room", "door", "trap", "thing", "monsters"]
DoorState = Literal[
    "open", "shut", "closed", "locked", "unlocked", "stuck", "unstuck", "barred", "unbarred", "changed", "breakable"
]  # fmt: skip

MAX_FEET = 100_000

TurnCount = Annotated[int, Meta(ge=0, le=MAX_TURNS)]
Quantity = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
Metals = tuple[tuple[Metal, Quantity], ...]
"""How many coins are of each stated metal."""
Progress = Annotated[int, Meta(ge=0, le=0)]
"""How far an order has got. Only a procedure sets it, in what it leaves for the next step."""


def _tag(class_name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", class_name).lower()


class Order(
    Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="do", tag=_tag
):
    who: str = ""

    when: ClassVar[When] = "exploring"
    referee_only: ClassVar[bool] = False
    solo_too: ClassVar[bool] = False
    """Whether a solo player may give it, though it is otherwise the referee's alone."""
    alone: ClassVar[bool] = False
    """Whether the whole party does it, so that it cannot share a line."""
    reads_files: ClassVar[bool] = False
    """Whether a reader of files must see to it before any procedure can."""
    needs_light: ClassVar[bool] = False
    last: ClassVar[bool] = False
    """Whether it waits to hear what else is done in a shared turn."""

    def left(self) -> Remainder:
        """For an order cut short, how much of it remains."""
        return Remainder("task")


class Correction(Order, frozen=True):
    """The referee's last word."""

    when: ClassVar[When] = "always"
    referee_only = True


class InEncounter(Order, frozen=True):
    when = "encounter"


class Free(Order, frozen=True):
    """Takes no time, and can be done anywhere."""

    when = "in play"


class Duration(Struct, frozen=True, omit_defaults=True):
    """A length of time as it was typed."""

    turns: TurnCount = 0
    minutes: Annotated[int, Meta(ge=0)] = 0

    def in_turns(self, length: int) -> int:
        return self.turns - (-self.minutes // length)

    def in_minutes(self, length: int) -> int:
        return self.minutes + self.turns * length


# Time


class Wait(Order, frozen=True):
    span: Duration = Duration(1)
    doing: str = ""

    def left(self) -> Remainder:
        return Remainder("turns", self.span.turns)


class Rest(Wait, frozen=True):
    alone = True


class Sleep(Rest, frozen=True):
    when = "at leisure"


class Hide(Order, frozen=True):
    alone = True


class Eat(Order, frozen=True):
    when = "at leisure"


class Tend(Order, frozen=True):
    patient: str


class Travel(Order, frozen=True):
    hours: Annotated[int, Meta(ge=1, le=MAX_TURNS)]
    when = "at leisure"
    alone = True

    def left(self) -> Remainder:
        return Remainder("hours", self.hours)


class Leave(Order, frozen=True):
    alone = True


class Return(Order, frozen=True):
    span: Duration
    when = "outside"
    alone = True


class Resupply(Order, frozen=True):
    when = "at leisure"


# Moving


class Go(Order, frozen=True):
    target: str = ""
    running: bool = False
    onward: tuple[str, ...] = ()
    """Exits to take after this one."""
    to_room: bool = False
    """Whether the target is a room and never an exit, as when it was tapped on the map."""
    alone = True
    needs_light = True


class Stride(Go, frozen=True):
    """A distance with no map."""

    feet: Annotated[int, Meta(ge=0, le=MAX_FEET)] = 0
    rooms: TurnCount = 0
    back: bool = False
    hazardous: bool = False
    covered: Progress = 0

    def left(self) -> Remainder:
        return Remainder("feet", self.feet) if self.feet else Remainder("rooms", self.rooms)


class Follow(Go, frozen=True):
    """The rest of a route that is already chosen."""

    route: tuple[str, ...] = ()
    feet: int = 0

    def left(self) -> Remainder:
        return Remainder("passage", self.feet) if self.feet else Remainder("route", len(self.route))


class SetPace(Free, frozen=True):
    pace: Pace


class SetStealth(Free, frozen=True):
    on: bool


class MakeNoise(Order, frozen=True):
    pass


# Doors


class AtDoor(Order, frozen=True):
    target: str = ""
    again: bool = False
    skill: str = ""


class OpenDoor(AtDoor, frozen=True):
    pass


class CloseDoor(AtDoor, frozen=True):
    pass


class SpikeDoor(AtDoor, frozen=True):
    pass


class UnlockDoor(AtDoor, frozen=True):
    pass


class PickLock(AtDoor, frozen=True):
    pass


class ForceDoor(AtDoor, frozen=True):
    pass


class BreakLock(AtDoor, frozen=True):
    pass


class BashDoor(AtDoor, frozen=True):
    passage: Annotated[str, Meta(max_length=0)] = ""
    """The door already being worked on."""
    turns: Progress = 0

    def left(self) -> Remainder:
        return Remainder("door", self.turns)


class Inspect(AtDoor, frozen=True):
    pass


class Listen(AtDoor, frozen=True):
    around: bool = False
    """For distant sounds, and at no door."""

    last = True


# Searching, traps and treasure


class Search(Order, frozen=True):
    aim: Aim = ""
    wall: Side = ""
    target: str = ""
    skill: str = ""
    again: bool = False
    sweep: bool = False
    lap: Progress = 0
    """In a sweep, how often each spot is to have been searched when it ends."""
    spots: Progress = 0
    stretch: TurnCount = 0
    """Which 10 feet of the wall, from 1. 0 is whichever has been searched least."""
    needs_light = True

    def left(self) -> Remainder:
        return Remainder("wall" if self.aim == "secrets" else "floor", self.spots)


class Examine(Search, frozen=True):
    pass


class AtTrap(Order, frozen=True):
    target: str = ""
    again: bool = False
    on: str = ""
    """The name of the thing or exit that it guards."""


class Disarm(AtTrap, frozen=True):
    allowed: bool = False


class Spring(AtTrap, frozen=True):
    pass


class PayCost(AtTrap, frozen=True):
    pass


class Listed(Struct, frozen=True):
    """A thing as the referee wrote it, with what that reads as if no such thing lies here."""

    words: str
    item: Item


class Take(Order, frozen=True):
    target: str = ""
    """Empty is all that is in sight."""
    listed: Annotated[tuple[Listed, ...], Meta(max_length=0)] = ()
    """The target as a list, for when it is not one thing that lies here."""


class Use(Order, frozen=True):
    target: str = ""


class Drop(Free, frozen=True):
    target: str
    """A thing that was taken, or else some gear."""
    gear: str = ""
    """The gear, if the target does not name it plainly."""
    number: int = 1


class DropCoins(Free, frozen=True):
    coins: Quantity | None = None
    """None is all of them."""
    metals: Metals = ()


# Light and magic


class Kindle(Free, frozen=True):
    target: str = ""
    refill: bool = False


class Douse(Free, frozen=True):
    target: str = ""


class Cast(Free, frozen=True):
    spell: str
    target: str = ""
    span: Duration | None = None
    rolled: str = ""
    """Dice for its turns, in place of a span."""


class SetTimer(Free, frozen=True):
    name: str
    span: Duration
    secret: bool = False
    rolled: str = ""
    """Dice for its turns, in place of a span."""


# Encounters


class Talk(InEncounter, frozen=True):
    pass


class Fight(InEncounter, frozen=True):
    to_the_end: bool = False
    luck: bool = False
    last = True

    def left(self) -> Remainder:
        return Remainder("fight")


class Withdraw(InEncounter, frozen=True):
    pass


class Flee(InEncounter, frozen=True):
    target: str = ""
    bait: Bait = ""
    alone = True


class Seek(Order, frozen=True):
    alone = True


class EndEncounter(InEncounter, frozen=True):
    outcome: Literal["settled", "cancelled", "peace", "won"] = "settled"
    referee_only = True


class Block(InEncounter, frozen=True):
    target: str
    referee_only = True


class CalledGroup(Struct, frozen=True, omit_defaults=True):
    monster: Annotated[str, Meta(min_length=1)]
    number: str = "1"
    level: Annotated[int, Meta(ge=0, le=99)] = 0
    lair: str = ""
    """The id of the room that they have come from."""


class CallEncounter(Correction, frozen=True):
    groups: Annotated[tuple[CalledGroup, ...], Meta(max_length=MAX_GROUPS)] = ()
    """With none, it is the room's occupants or a wandering monster."""
    in_lair: bool = False
    from_stock: bool = False
    """Whether the stock table is to say what they are."""

    when = "in play"


class SetLevel(Correction, frozen=True):
    group: Annotated[int, Meta(ge=0, lt=MAX_GROUPS)]
    """Its place among the groups that stand, from 0."""
    level: Annotated[int, Meta(ge=1, le=99)]
    when = "encounter"


class CallCheck(Correction, frozen=True):
    when = "exploring"


class Alarm(Correction, frozen=True):
    when = "in play"


# The party


class Enlist(Order, frozen=True):
    name: str
    sheet: tuple[tuple[str, str], ...] = ()
    hireling: bool = False
    rolled: bool = False

    calling: str = ""
    when = "always"


class NewParty(Order, frozen=True):
    """After a wipe, a whole party is rolled up."""

    size: Annotated[int, Meta(ge=1, le=12)] = 4
    when = "always"


class AddParty(Correction, frozen=True):
    source: Annotated[str, Meta(min_length=1)]
    """A party's file or spreadsheet, whose characters join this one."""
    alone = True
    reads_files = True


class Admit(Correction, frozen=True):
    """An `AddParty`, once its file has been read."""

    characters: tuple[Character, ...]
    counted_down: tuple[Character, ...] = ()
    """The same characters, if their armour classes might count downwards and turn out to."""
    lowest_armour_class: int = 0


class Dismiss(Correction, frozen=True):
    target: str
    solo_too = True


class Rename(Order, frozen=True):
    target: str
    name: str
    when = "always"


class Marshal(Free, frozen=True):
    names: tuple[str, ...]


class Harm(Correction, frozen=True):
    target: str
    amount: str


class Heal(Correction, frozen=True):
    target: str
    amount: str
    magical: bool = False


class Give(Order, frozen=True):
    target: str
    gear: str
    number: Annotated[int, Meta(ge=-MAX_FIGURE, le=MAX_FIGURE)] = 1

    when = "always"


class GiveCoins(Order, frozen=True):
    target: str
    coins: Annotated[int, Meta(ge=1, le=MAX_FIGURE)]
    metals: Metals = ()
    when = "always"


class Afflict(Correction, frozen=True):
    target: str
    condition: str


class Cure(Correction, frozen=True):
    target: str
    condition: str = ""
    """Empty is all of them."""


class Attempt(Free, frozen=True):
    figure: str
    edge: Annotated[int, Meta(ge=-99, le=99)] = 0


# The referee


class EditSheet(Correction, frozen=True):
    target: str
    entry: Annotated[str, Meta(min_length=1)]
    value: str


class SetAlive(Correction, frozen=True):
    target: str
    alive: bool


class SetDoor(Correction, frozen=True):
    target: str
    state: DoorState


class SetLightLeft(Correction, frozen=True):
    target: str
    turns: TurnCount


class SetTimerLeft(Correction, frozen=True):
    target: str
    turns: TurnCount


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


class Reveal(Correction, frozen=True):
    target: str = ""


class Tell(Correction, frozen=True):
    text: str = ""

    to: str = ""
    """The one character whose player is told."""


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
    monster: str
    number: str
    room: str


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


class ChangeRules(Correction, frozen=True):
    source: str = ""
    setting: str = ""
    value: str = ""
    alone = True
    reads_files = True


class UseTable(Correction, frozen=True):
    source: str
    """Empty to go back to the table that the place had."""
    place: Literal["", "level", "room"] = ""
    level: Quantity | None = None
    room: str = ""
    """With neither, it is the party's level or room."""
    table: Linked | None = None
    """Filled in once the file has been read."""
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
