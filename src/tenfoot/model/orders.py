"""What a line can ask for. Names in an order are as typed: the procedure finds what they mean."""

from typing import ClassVar, Literal

from msgspec import Struct

from tenfoot.dice.sources import DiceMode
from tenfoot.model.dungeon import Side
from tenfoot.model.state import Pace
from tenfoot.model.tables import Linked
from tenfoot.words import count

When = Literal["exploring", "at leisure", "encounter", "outside", "in play", "always"]
"""Exploring is inside with no encounter; at leisure is that or outside; in play is until a wipe."""
Likelihood = Literal["even", "likely", "unlikely"]
Aim = Literal["", "traps", "treasure", "secrets"]


class Order(Struct, frozen=True, kw_only=True):
    who: str = ""

    when: ClassVar[When] = "exploring"
    referee_only: ClassVar[bool] = False
    alone: ClassVar[bool] = False
    """Whether the whole party does it, so that it cannot share a line."""
    needs_light: ClassVar[bool] = False
    last: ClassVar[bool] = False
    """Whether it waits to hear what else is done in a shared turn."""

    def left(self) -> str:
        """For an order cut short, how much of it remains."""
        return "it is unfinished"


class Correction(Order, frozen=True):
    """The referee's last word."""

    when: ClassVar[When] = "always"
    referee_only = True


class InEncounter(Order, frozen=True):
    when = "encounter"


class Free(Order, frozen=True):
    """Takes no time, and can be done anywhere."""

    when = "in play"


class Duration(Struct, frozen=True):
    """A length of time as it was typed."""

    turns: int = 0
    minutes: int = 0

    def in_turns(self, length: int) -> int:
        return self.turns - (-self.minutes // length)

    def in_minutes(self, length: int) -> int:
        return self.minutes + self.turns * length


# Time


class Wait(Order, frozen=True):
    span: Duration = Duration(1)
    doing: str = ""

    def left(self) -> str:
        return f"{count(self.span.turns, 'turn')} left"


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
    hours: int
    when = "at leisure"
    alone = True

    def left(self) -> str:
        return f"{count(self.hours, 'hour')} left"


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
    alone = True
    needs_light = True


class Stride(Go, frozen=True):
    """A distance with no map."""

    feet: int = 0
    rooms: int = 0
    back: bool = False
    hazardous: bool = False
    covered: int = 0

    def left(self) -> str:
        return f"{count(self.feet, 'foot') if self.feet else count(self.rooms, 'room')} left"


class Follow(Go, frozen=True):
    """The rest of a route that is already chosen."""

    route: tuple[str, ...] = ()
    feet: int = 0

    def left(self) -> str:
        way = f"{count(self.feet, 'foot')} to the next room" if self.feet else ""
        return way or (f"{len(self.route)} moves left" if self.route[1:] else "the party has not moved on")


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
    passage: str = ""
    """The door already being worked on."""
    turns: int = 0

    def left(self) -> str:
        return f"{count(self.turns, 'turn')} of work left on the door"


class Inspect(AtDoor, frozen=True):
    pass


class Listen(AtDoor, frozen=True):
    last = True


# Searching, traps and treasure


class Search(Order, frozen=True):
    aim: Aim = ""
    wall: Side = ""
    target: str = ""
    skill: str = ""
    again: bool = False
    sweep: bool = False
    lap: int = 0
    """In a sweep, how often each spot is to have been searched when it ends."""
    spots: int = 0
    needs_light = True

    def left(self) -> str:
        spots = count(self.spots, "stretch of wall" if self.aim == "secrets" else "square")
        return f"{spots} left to search"


class Examine(Search, frozen=True):
    pass


class AtTrap(Order, frozen=True):
    target: str = ""
    again: bool = False


class Disarm(AtTrap, frozen=True):
    allowed: bool = False


class Spring(AtTrap, frozen=True):
    pass


class PayCost(AtTrap, frozen=True):
    pass


class Take(Order, frozen=True):
    target: str = ""


class Drop(Free, frozen=True):
    target: str


# Light and magic


class Kindle(Free, frozen=True):
    target: str = ""
    refill: bool = False


class Douse(Free, frozen=True):
    target: str = ""


class Cast(Free, frozen=True):
    words: str
    span: Duration | None = None


class SetTimer(Free, frozen=True):
    name: str
    span: Duration
    secret: bool = False


# Encounters


class Talk(InEncounter, frozen=True):
    pass


class Fight(InEncounter, frozen=True):
    to_the_end: bool = False
    luck: bool = False
    last = True

    def left(self) -> str:
        return "the fight is not over"


class Withdraw(InEncounter, frozen=True):
    pass


class Flee(InEncounter, frozen=True):
    target: str = ""
    bait: Literal["", "treasure", "food"] = ""
    alone = True


class Seek(Order, frozen=True):
    alone = True


class EndEncounter(InEncounter, frozen=True):
    outcome: Literal["settled", "cancelled", "peace", "won"] = "settled"
    referee_only = True


class Block(InEncounter, frozen=True):
    target: str
    referee_only = True


class CallEncounter(Correction, frozen=True):
    monster: str = ""
    number: str = "1"
    level: int = 0
    when = "in play"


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
    when = "always"


class Dismiss(Correction, frozen=True):
    target: str


class Rename(Order, frozen=True):
    target: str
    name: str
    when = "always"


class Marshal(Free, frozen=True):
    names: str


class Harm(Correction, frozen=True):
    target: str
    amount: str


class Heal(Correction, frozen=True):
    target: str
    amount: str
    magical: bool = False


class Give(Order, frozen=True):
    words: str
    when = "always"


class Afflict(Correction, frozen=True):
    words: str
    cure: bool = False


class Attempt(Free, frozen=True):
    figure: str
    edge: int = 0


# The referee


class Correct(Correction, frozen=True):
    words: str


class Cancel(Correction, frozen=True):
    target: str


class Reveal(Correction, frozen=True):
    target: str = ""


class Tell(Correction, frozen=True):
    text: str = ""


class Note(Order, frozen=True):
    text: str
    when = "always"


class RollDice(Order, frozen=True):
    dice: str = ""
    table: str = ""
    when = "always"


class SetDice(Correction, frozen=True):
    mode: DiceMode


class SetSolo(Correction, frozen=True):
    on: bool


class Ask(Order, frozen=True):
    question: str
    likelihood: Likelihood = "even"
    when = "always"


class Build(Correction, frozen=True):
    what: Literal["room", "door", "trap", "treasure", "monster"]
    words: str


class NameRoom(Correction, frozen=True):
    words: str


class ChangeRules(Correction, frozen=True):
    source: str = ""
    setting: str = ""
    value: str = ""
    alone = True


class UseTable(Correction, frozen=True):
    source: str
    """Empty to go back to the table that the place had."""
    place: str = ""
    table: Linked | None = None
    """Filled in once the file has been read."""
    alone = True


class TimeSession(Correction, frozen=True):
    at: tuple[int, int] | None = None
    minutes: int = 0
    extend: bool = False


class EndSession(Correction, frozen=True):
    when = "in play"
