"""What an order will take, learnt by playing it on a copy of the state while nothing else happens."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from tenfoot.dice.notation import parse
from tenfoot.dice.sources import Answer, Bucketing, Question, Request, Throw
from tenfoot.engine import steps
from tenfoot.engine.odds.position import Position
from tenfoot.model.events.base import Event, Notice
from tenfoot.model.events.encounters import RoundBegan
from tenfoot.model.events.notices.encounters import Caught
from tenfoot.model.events.notices.town import DaysPaid, Resupplied, WagesUnpaid, WentHungry
from tenfoot.model.events.places import Advanced, DoorHeld, Entered
from tenfoot.model.events.table import Modifier
from tenfoot.model.orders import Order
from tenfoot.model.party import Character, Who
from tenfoot.model.state import Activity
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.moments import Moment

MOST_ROOMS = 60
"""A walk is followed no further, since it is rehearsed again for every tap."""


class PlannedRoll(Struct, frozen=True):
    """The first roll that an order makes."""

    dice: str
    purpose: str
    at_most: int | None
    at_least: int | None
    opposed: bool
    """Whether its target depends on another side's roll, and so is not yet known."""

    @property
    def can_succeed(self) -> bool:
        lowest, highest = parse(self.dice).bounds()
        too_low = self.at_most is not None and self.at_most < lowest
        return self.opposed or not (too_low or (self.at_least is not None and self.at_least > highest))


class Rehearsal(Struct):
    actor: str = ""
    roll: PlannedRoll | None = None
    asks: bool = False
    """Whether the table is asked how it goes, as for a sheet on paper."""
    turns: tuple[int, int] = (0, 0)
    """The fewest and the most that close, as the dice fall."""
    time: Fraction = Fraction(0)
    """The most turns that it takes, with the part of one that a short move uses."""
    feet: int = 0
    guessed: bool = False
    """Whether some of those feet were never measured."""
    minutes: int = 0
    """Outside the dungeon."""
    coppers: int = 0
    """What its days and supplies cost."""
    provisions: int = 0
    short: bool = False
    """Whether the party cannot meet all of that."""
    held: bool = False
    """Whether a door stops it, however the dice fall."""
    caught: bool = False
    """Whether a flight ends in a fight, however the dice fall."""
    futile: Notice | None = None
    """What the party would be told of why it had no chance."""
    goes_further: bool = False
    """Whether the figures are only for the first part of a long walk."""


def rehearse(position: Position, order: Order) -> Rehearsal:
    """It is played with the lowest dice and with the highest. It is refused if the order would be."""
    dice = _Extremes(first_high=False, rest_high=False)
    low = _played(position, order, dice)
    if not dice.used:
        return low
    # In an encounter one roll may be against another, or lead to another.
    others = [(True, True), (True, False), (False, True)] if position.state.encounter else [(True, True)]
    plays = [low, *(_played(position, order, _Extremes(first_high=a, rest_high=b)) for a, b in others)]
    turns = [play.turns[0] for play in plays]
    return replace(
        low,
        turns=(min(turns), max(turns)),
        time=max(play.time for play in plays),
        feet=max(play.feet for play in plays),
        guessed=any(play.guessed for play in plays),
        held=all(play.held for play in plays),
        caught=all(play.caught for play in plays),
    )


def _played(position: Position, order: Order, dice: "_Extremes") -> Rehearsal:
    ctx, before = _Rehearsing(position, dice), position.state
    with suppress(_SeenEnough):
        steps.run(ctx, [order])
    after, found = ctx.state, ctx.found
    turns = after.turn - before.turn
    walked = Fraction(*ctx.stride) - Fraction(*before.party.stride)
    found.turns, found.time = (turns, turns), turns + walked
    found.minutes = after.minutes_away - before.minutes_away
    if found.feet:
        found.feet -= before.site.trek[1] if before.site.trek[0] in ctx.passages else 0
    return found


def _note_cost(found: Rehearsal, event: Event) -> None:
    match event:
        case DaysPaid():
            found.coppers += event.upkeep + event.wages
            found.provisions += event.provisions
        case Resupplied():
            found.coppers += event.coppers
            found.short = found.short or bool(event.on_credit)
        case WentHungry() | WagesUnpaid():
            found.short = True


class _SeenEnough(Exception):
    """A fight has no cost in turns to find out, and is slow to play. So is a very long walk."""


class _Extremes:
    """Gives each roll its lowest total or its highest, and each question a yes or a no."""

    def __init__(self, *, first_high: bool, rest_high: bool) -> None:
        self.used = False
        self._first_high, self._rest_high = first_high, rest_high

    def roll(self, request: Request) -> Throw:
        lowest, highest = request.dice.bounds()
        return Throw(highest if self._is_high() else lowest)

    def answer(self, question: Question) -> Answer:
        return Answer(0 if self._is_high() else 1)

    def _is_high(self) -> bool:
        high, self.used = self._rest_high if self.used else self._first_high, True
        return high


class _Rehearsing(Context):
    def __init__(self, position: Position, source: _Extremes) -> None:
        super().__init__(position.state.copy(), position.atlas, position.rules, position.viewer, source)
        self.found = Rehearsal()
        self.passages: list[str] = []
        self.stride = position.state.party.stride
        """Kept here, since the state forgets it when the party leaves the dungeon."""
        self._opposed = False

    def happen(self, moment: Moment) -> bool:
        return False

    def emit(self, event: Event) -> None:
        _note_cost(self.found, event)
        if isinstance(event, RoundBegan | Caught):
            self.found.caught = isinstance(event, Caught)
            raise _SeenEnough
        if isinstance(event, Entered) and len(self.passages) == MOST_ROOMS:
            self.found.goes_further = True
            raise _SeenEnough
        event.apply(self.state)
        if isinstance(event, Notice) and event.futile:
            self.found.futile = event
        elif isinstance(event, DoorHeld):
            self.found.held = True
            if event.who:  # Or a warning to whoever would force it next would name the actor.
                self._acts(event.who)
        elif isinstance(event, Advanced):
            self.stride = event.stride
        elif isinstance(event, Entered) and (way := self.atlas.passage(self.state, event.passage)):
            self.passages.append(way.id)
            self.found.feet += self.atlas.length(self.state, way)
            self.found.guessed |= self.atlas.length_is_guessed(self.state, way)
        elif isinstance(who := getattr(event, "who", None), Who):
            self._acts(who)

    def spend(self, who: Character | None = None, activity: Activity = "lingering") -> None:
        super().spend(who, activity)
        if who:
            self._acts(who.who)

    def ask(self, text: str, player: Character | None = None) -> bool:
        self.found.asks = self.found.asks or self.found.roll is None
        if player:
            self._acts(player.who)
        return super().ask(text, player)

    def roll(
        self,
        dice: str,
        reason: RollReason,
        who: Character | None = None,
        modifiers: Sequence[Modifier] = (),
        *,
        at_most: int | None = None,
        at_least: int | None = None,
        bucket: Bucketing | None = None,
    ) -> int:
        if who:
            self._acts(who.who)
        if reason.purpose == "oppose":
            self._opposed = True
        elif self.found.roll is None and not reason.scenery and parse(dice).terms:
            self.found.roll = PlannedRoll(parse(dice).text, reason.purpose, at_most, at_least, self._opposed)
        return self._source.roll(Request(parse(dice), reason.purpose, "", 0)).total

    def _acts(self, who: Who) -> None:
        if who.id > 0 and not self.found.actor:
            self.found.actor = who.name
