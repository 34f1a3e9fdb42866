"""What a page's forms send: fields of typed words, each read by the reader that a typed line would use."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from tenfoot.engine.language import newcomers, quantities, sites
from tenfoot.engine.language.lines import read_words, verb_named
from tenfoot.engine.language.phrases import Misread, duration
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.advantage import Advantage
from tenfoot.model.dungeon import Side
from tenfoot.model.fields import MAX_FIGURE, MAX_TIMER_DAYS
from tenfoot.model.orders import Order
from tenfoot.model.state import MINUTES_A_DAY

_Filled = Annotated[str, Meta(min_length=1)]


class Words(Order, frozen=True):
    """What was typed into the field of one verb, such as "300 coins" beside Take."""

    verb: str
    words: str


class NewTest(Order, frozen=True):
    """A figure to test as it was typed, such as "strength +2", with what the referee chose beside it."""

    words: _Filled
    difficulty: Annotated[int, Meta(ge=0, le=99)] = 0
    advantage: Advantage = "neither"


class Newcomer(Order, frozen=True):
    """Someone to enlist, with their figures as they were typed, such as "level=2, Locks 2"."""

    name: str
    calling: str = ""
    figures: str = ""
    hireling: bool = False
    rolled: bool = False
    gear: str = ""


class Monsters(Order, frozen=True):
    """An encounter as it was typed, such as "2d4 goblins", and a level for the groups that are given none there."""

    words: _Filled
    level: Annotated[int, Meta(ge=0, le=99)] = 0
    in_lair: bool = False


class DaysAway(Order, frozen=True):
    days: Annotated[int, Meta(ge=1)]
    stay: bool = False
    """Whether the party then resupplies and is still in town, rather than going in."""


class NewTimer(Order, frozen=True):
    name: _Filled
    length: Annotated[int, Meta(ge=1, le=MAX_FIGURE)]
    unit: Literal["turns", "hours", "days", "weeks", "years"] = "turns"
    secret: bool = False


class TimerDays(Order, frozen=True):
    """The days that a timer is to have left."""

    target: str
    days: Annotated[int, Meta(ge=0, le=MAX_TIMER_DAYS)]


class NewDoor(Order, frozen=True):
    side: Side = ""
    held: Literal["", "stuck", "locked", "barred", "portcullis"] = ""
    material: str = ""
    to: str = ""
    secret: bool = False


class NewOccupants(Order, frozen=True):
    words: _Filled
    room: _Filled


class NewTrap(Order, frozen=True):
    stock: _Filled
    name: str = ""
    on: str = ""


class NewTreasure(Order, frozen=True):
    words: _Filled
    hidden: bool = False


class Destination(Order, frozen=True):
    """A dungeon to visit, with the journey's length as it was typed, such as "3 days". A bare number is days."""

    name: str = ""
    kind: o.VisitKind = ""
    rooms: Annotated[int, Meta(ge=0)] = o.USUAL_ROOMS
    level: Annotated[int, Meta(ge=0)] = 0
    length: str = ""


class NewRefill(Order, frozen=True):
    """Who is to move into a room, given by its id. With no words, nobody is."""

    room: _Filled
    words: str = ""


def _words(form: Words) -> Order:
    return replace(read_words(verb_named(form.verb), form.words), who=form.who)


def _test(form: NewTest) -> Order:
    typed = read_words(verb_named("test"), form.words)
    assert isinstance(typed, o.Attempt)
    advantage = typed.advantage if form.advantage == "neither" else form.advantage
    return o.Attempt(typed.figure, typed.edge, form.difficulty or typed.difficulty, advantage, who=form.who)


def _newcomer(form: Newcomer) -> Order:
    # Any name will do for reading the figures, and the real one might read as a figure itself.
    written = newcomers.enlist(f"X, {form.figures}")
    if not isinstance(written, o.Enlist) or written.name.rstrip(", ") != "X":
        raise Refused("Write each figure as a name and a number, such as level=2 or Locks 2.", code="not_understood")
    sheet = (("class", form.calling),) if form.calling else ()
    gear = (("gear", form.gear),) if form.gear else ()
    return o.Enlist(form.name, (*sheet, *written.sheet, *gear), form.hireling, form.rolled)


def _monsters(form: Monsters) -> Order:
    called = read_words(verb_named("encounter"), form.words)
    assert isinstance(called, o.CallEncounter)
    groups = tuple(replace(group, level=group.level or form.level) for group in called.groups)
    return replace(called, groups=groups, in_lair=called.in_lair or form.in_lair)


def _days_away(form: DaysAway) -> Order:
    if form.stay:
        return read_words(verb_named("town"), f"{form.days} days and resupply")
    return read_words(verb_named("return"), f"{form.days} days")


def _timer(form: NewTimer) -> Order:
    return o.SetTimer(form.name, duration(f"{form.length} {form.unit}", most_days=MAX_TIMER_DAYS), form.secret)


def _door(form: NewDoor) -> Order:
    return o.AddDoor(" ".join(filter(None, (form.side, form.held, form.material))), form.secret, form.to)


def _occupants(form: NewOccupants) -> Order:
    try:
        return quantities.occupants_of(form.room, form.words)
    except Misread:
        raise Refused("Give a number and a monster, such as 2d4 goblins.", code="not_understood") from None


def _trap(form: NewTrap) -> Order:
    return o.AddTrap(form.stock, form.name, quantities.listed(form.on) if form.on else None)


def _destination(form: Destination) -> Order:
    try:
        hours = sites.journey_hours(form.length, unit="day") if form.length else None
    except Misread:
        raise Refused("Give the journey's length, such as 3 days or 12 hours.", code="not_understood") from None
    if not (form.name or form.kind == "generated"):
        raise Refused("Choose a dungeon, or give its name.", code="not_understood")
    return o.Visit(form.name, form.kind, form.rooms, form.level, hours=hours)


def _refill(form: NewRefill) -> Order:
    try:
        return o.ChangeRefill(form.room, quantities.groups_in(form.words), by_id=True)
    except Misread:
        raise Refused("Give a number and a monster, such as 2d4 goblins.", code="not_understood") from None


FORMS: dict[type[Order], Callable[[Any], Order]] = {
    Words: _words,
    NewTest: _test,
    Newcomer: _newcomer,
    Monsters: _monsters,
    DaysAway: _days_away,
    Destination: _destination,
    NewRefill: _refill,
    NewTimer: _timer,
    TimerDays: lambda form: o.SetTimerLeft(form.target, 0, form.days * MINUTES_A_DAY),
    NewDoor: _door,
    NewOccupants: _occupants,
    NewTrap: _trap,
    NewTreasure: lambda form: o.AddTreasure(quantities.listed(form.words), form.hidden),
}
"""The order that each form stands for."""
