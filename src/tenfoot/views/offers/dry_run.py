"""Whether a line would be taken. The procedures themselves are asked, so no rule is written twice."""

from contextlib import suppress
from typing import NoReturn

from tenfoot.dice.sources import Question, Request
from tenfoot.engine import steps
from tenfoot.engine.language.lines import read_line
from tenfoot.errors import Refused
from tenfoot.model.events import Event
from tenfoot.model.events.places import DoorChosen, PassageWritten
from tenfoot.procedures.core.context import Context
from tenfoot.views.offers.offer import Situation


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


def dry_run(now: Situation) -> Context:
    return _DryRun(now.state, now.atlas, now.rules, _NoDice(), referee=now.referee)


def would_begin(now: Situation, line: str) -> bool:
    ctx = dry_run(now)
    try:
        if not (read := read_line(line)).plain:  # An odd name, such as a door called 1.5, reads as something else.
            return False
        for order in steps.begin(ctx, read.orders):
            with suppress(_Begun):
                steps.act(ctx, [order], begun=False)
    except Refused:
        return False
    return True
