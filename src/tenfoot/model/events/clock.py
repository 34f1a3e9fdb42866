"""Events of passing time: turns, lights, timers and rest."""

from copy import copy
from typing import Literal

from tenfoot.model.events.base import Event
from tenfoot.model.state import Activity, Light, State, Timer


class TurnPassed(Event, frozen=True, tag="turn"):
    turn: int
    activity: Activity = "lingering"

    def apply(self, state: State) -> None:
        state.turn, party = self.turn, state.party
        if party.loud:
            party.loud = False
        party.since_check += 1
        party.since_rest += 1
        if self.activity == "resting":
            party.rested += 1
        for light in party.lights:
            if light.lit and light.left:
                light.left -= 1
        for timer in party.timers:
            timer.left -= 1


class ClockSet(Event, frozen=True, tag="clock_set"):
    turn: int

    def apply(self, state: State) -> None:
        state.party.hunted_until += self.turn - state.turn
        state.party.pursued_until += self.turn - state.turn
        state.turn = self.turn


class CalendarSet(Event, frozen=True, tag="calendar_set"):
    day: int
    minute: int
    shift: int

    def apply(self, state: State) -> None:
        state.calendar_shift = self.shift


class LightChanged(Event, frozen=True, tag="light"):
    light: Light
    how: Literal["lit", "relit", "refilled", "doused", "set", "paused", "resumed", "burned"]
    fuel: str = ""
    veiled: bool = False
    """Whether players are not told how long it will burn."""

    @property
    def spent(self) -> bool:
        """Whether it has been doused, and cannot be lit again."""
        return self.light.uses == 0 and not self.light.lit

    def apply(self, state: State) -> None:
        names = [light.name for light in state.party.lights]
        at = names.index(self.light.name) if self.light.name in names else len(names)
        state.party.lights[at : at + 1] = [] if self.spent else [copy(self.light)]
        if not self.light.magical:
            state.party.last_light = self.light.kind
        if self.fuel:
            state.party.fuel_used[self.fuel] = state.party.fuel_used.get(self.fuel, 0) + 1


class LightLow(Event, frozen=True, tag="light_low"):
    name: str
    secret: bool = False


class LightFailed(Event, frozen=True, tag="light_out"):
    name: str
    dark: bool = False
    uses: int = 0
    """How often it can be lit again."""

    def apply(self, state: State) -> None:
        for light in state.party.lights:
            if light.name == self.name:
                light.lit = False
        if not self.uses:
            state.party.lights = [light for light in state.party.lights if light.name != self.name]


class TimerSet(Event, frozen=True, tag="timer_set"):
    timer: Timer
    minutes: int = 0
    """How long it has to run, if that is too long to be told in turns."""

    def apply(self, state: State) -> None:
        state.party.timers = [timer for timer in state.party.timers if timer.name != self.timer.name] + [
            copy(self.timer)
        ]


class TimerEnded(Event, frozen=True, tag="timer_ended"):
    name: str
    secret: bool = False
    cancelled: bool = False
    why: Literal["", "revealed", "tended", "spared"] = ""
    """Why it was cancelled, where the referee did not simply call it off."""

    def apply(self, state: State) -> None:
        for timer in state.party.timers:
            if timer.name == self.name and timer.effect == "held" and (one := state.by_id(timer.owner)):
                one.held = ""
        state.party.timers = [timer for timer in state.party.timers if timer.name != self.name]


class RestDue(Event, frozen=True, tag="rest_due"):
    turns: int
    within: int


class RestBroken(Event, frozen=True, tag="rest_broken"):
    spoiled: bool = False
    """Whether it did no good, of which a notice tells."""

    def apply(self, state: State) -> None:
        state.party.rested = 0


class RestCompleted(Event, frozen=True, tag="rested"):
    again: bool = False
    """Whether this line has said so already, as a night's sleep would many times."""

    def apply(self, state: State) -> None:
        state.party.since_rest = state.party.rested = 0


class PartyLeft(Event, frozen=True, tag="left"):
    def apply(self, state: State) -> None:
        state.party.outside = True
        state.party.sign = None
        state.party.pace, state.party.own_pace, state.party.stealth = "normal", "", False
        state.party.hunted_until = state.party.pursued_until = 0
        state.party.stride, state.site.trek = (0, 1), ("", 0)


class PartyReturned(Event, frozen=True, tag="returned"):
    minutes: int
    first: bool = False
    """Whether it has never been in this dungeon."""

    def apply(self, state: State) -> None:
        state.party.outside = False
        state.minutes_away += self.minutes


class TimeAway(Event, frozen=True, tag="time_away"):
    minutes: int
    doing: str

    def apply(self, state: State) -> None:
        state.minutes_away += self.minutes


class CrawlEnded(Event, frozen=True, tag="crawl_ended"):
    turns: int
    rooms: int
    encounters: int
    treasure: int

    def apply(self, state: State) -> None:
        state.party.over = True
        state.encounter = None
