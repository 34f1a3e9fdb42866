"""Whether an order would be taken. The procedures themselves are asked, so an offer need not know why not."""

from contextlib import suppress
from typing import NoReturn

from tenfoot.dice.sources import Question, Request
from tenfoot.engine import steps
from tenfoot.engine.language.advice import told_to
from tenfoot.errors import Refused
from tenfoot.model.events import Event
from tenfoot.model.events.places import DoorChosen, PassageWritten
from tenfoot.model.orders import Order
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation


class _Begun(Exception):
    """The line got as far as changing something."""


class _NoDice:
    def roll(self, request: Request) -> NoReturn:
        raise _Begun

    def answer(self, question: Question) -> NoReturn:
        raise _Begun


class _DryRun(Context):
    """Stops short of its first event or roll. So it leaves the state alone, and learns no outcome."""

    def emit(self, event: Event) -> None:
        # A door is picked out, or off the map made up, before anything is checked.
        if isinstance(event, PassageWritten):
            self.state = self.state.copy()
            event.apply(self.state)
        elif not isinstance(event, DoorChosen):
            raise _Begun


def would_begin(now: Situation, order: Order) -> bool:
    return refusal_of(now, order) is None


def refusal_of(now: Situation, order: Order) -> Refused | None:
    """As the viewer would be told it."""
    ctx = _DryRun(now.state, now.atlas, now.rules, now.viewer, _NoDice())
    try:
        for each in steps.begin(ctx, [order]):
            with suppress(_Begun):
                steps.act(ctx, [each], begun=False)
    except Refused as refusal:
        return told_to(now.viewer, refusal)
    return None
