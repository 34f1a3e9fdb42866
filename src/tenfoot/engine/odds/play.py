"""One way that a line may go. It plays on a copy of the state, and names the outcomes that it sees."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Self

from tenfoot.dice.notation import MAX_SIDES
from tenfoot.dice.sources import Source
from tenfoot.engine import steps
from tenfoot.engine.odds.chances import Ending
from tenfoot.engine.odds.outcomes import Focus
from tenfoot.engine.odds.position import Position
from tenfoot.errors import Refused
from tenfoot.model.events import Event
from tenfoot.model.events.party import Fatigued
from tenfoot.model.orders import Order
from tenfoot.procedures.core.context import Context, RollReason, Verdict
from tenfoot.procedures.time import light

LONGEST_FIGHT = 100
"""The rounds for which a fight is followed, since it may be that neither side can hurt the other."""


class _Decided(Exception):
    pass


class Play(Context):
    def __init__(self, position: Position, orders: Sequence[Order], focus: Focus, source: Source) -> None:
        state = position.state.copy()
        state.table.session_ends = None
        state.table.rolls.clear()  # Only seeded dice care how many rolls have been made.
        super().__init__(state, position.atlas, position.rules, position.viewer, source, position.now)
        self.orders = orders
        self.seen: frozenset[str] = frozenset()
        self.refusal: Refused | None = None
        self.steps = 0
        self._position = position
        self._focus = focus
        self._noted = frozenset((*focus.naming, Fatigued, focus.until))
        """The kinds of event that bear on the outcomes."""
        self._cycle = position.cycle
        self._acted = False

    @property
    def ended(self) -> bool:
        return not (self.orders or self._acted)

    @property
    def ending(self) -> Ending:
        """What has come of it so far."""
        return Ending(self.seen, self.refusal)

    def fork(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, state=self.state.copy(), events=[])
        return twin

    def go_on(self) -> None:
        """Play as far as a turn that is about to close, or the end of a step."""
        try:
            if not self._acted:
                self._act()
                if self.spent:
                    return
            self._finish()
        except _Decided:
            self.orders, self._acted = (), False
        except Refused as refusal:
            self.orders, self._acted, self.refusal, self.seen = (), False, refusal, frozenset({"refused"})

    def emit(self, event: Event) -> None:
        noted = type(event) in self._noted
        if noted and isinstance(event, Fatigued):
            self._note_fatigue(event)
        event.apply(self.state)
        self.events.append(event)
        if noted:
            self._note(event)

    def verdict(self, outcome: Verdict, passed: bool) -> None:
        # On the map, the referee's odds go by what is really there. A sweep is judged by the place where it starts.
        if not passed or (outcome == "found" and self.referee and self.charted):
            return
        if outcome == "success" or not self.steps:  # An action of several turns has its roll in the last.
            self.seen |= {outcome}

    def _note_fatigue(self, event: Fatigued) -> None:
        """The same event eases fatigue, so it is compared with the sheets before it changes them."""
        if any(self.state.someone(who).fatigue < event.level for who in event.who):
            self.seen |= {"fatigue"}

    def _note(self, event: Event) -> None:
        if names := self._focus.naming.get(type(event)):
            for name, happened in names(event).items():
                if happened and name not in self.seen:
                    self.seen |= {name}
                if happened and self._focus.onward:
                    self.seen |= {f"{name}@{self.state.turn - self._position.state.turn}"}
        if type(event) is self._focus.until:
            raise _Decided

    def _act(self) -> None:
        if not self.steps:
            self.orders = steps.begin(self, self.orders)
        self.orders, self._acted = steps.act(self, self.orders, begun=self.steps > 0), True

    def _finish(self) -> None:
        state, position, left = self.state, self._position, self.orders
        if self.spent and self._cycle > 1:
            state.party.since_check, self._cycle = self.pick(min(self._cycle, MAX_SIDES), RollReason("check", "")), 1
        self.orders, self._acted = steps.finish(self, left), False
        self.steps += 1
        if position.now:
            self.now = position.now + timedelta(minutes=self.rules.turn.minutes * (state.turn - position.state.turn))
            light.burn_by_the_clock(self, self.now)
        if state.encounter:
            goes_on = self._focus.through_fight and state.encounter.round > 0 and self.steps < LONGEST_FIGHT
        else:
            goes_on = self._focus.onward and state.party.anyone_alive()
        if goes_on:
            self.orders = left
