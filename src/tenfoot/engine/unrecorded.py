"""Play with no lines, journal or real time, for whatever plays a great many orders and reads only what came of them."""

from collections.abc import Callable, Iterable, Sequence

from tenfoot.dice.sources import Answer, Question, Seeded
from tenfoot.engine import steps
from tenfoot.model.events import Event
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.viewer import REFEREE, Viewer
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation

Decide = Callable[[Question], int]
"""Answers a question: true for yes and false for no, or the number of one of its `ways`, counting from 1."""


class _AnsweredAtOnce(Seeded):
    """No line stops at a question, so none has to be run again."""

    def __init__(self, seed: int, decide: Decide) -> None:
        super().__init__(seed)
        self._decide = decide

    def answer(self, question: Question) -> Answer:
        return Answer(int(self._decide(question)))


class UnrecordedGame:
    """Gives the events that a `Game` of this seed would, but for questions and answers, if the engine rolls all dice.

    It stays in one dungeon under one ruleset, and takes no order that reads a file or the log.
    """

    def __init__(self, start: Situation, seed: int, decide: Decide, *, describes: bool = True) -> None:
        """The state of `start` is left as it is, so many games may begin from one. `describes` is as a context's."""
        self.state, self.atlas, self.rules = start.state.copy(), start.atlas, start.rules
        self.events: list[Event] = []
        """All that has happened since the start."""
        self._describes = describes
        self._start, self._seed = start.state, seed
        self._source = _AnsweredAtOnce(seed, decide)
        self._ctx = self._context()

    def situation(self, viewer: Viewer) -> Situation:
        return Situation(self.state, self.atlas, self.rules, viewer)

    def begin(self, party: Iterable[Character]) -> list[Event]:
        """Send a party in, as `Game.begin` does. The start is then an empty state, but for monsters from bestiaries."""
        ctx = Context(self.state, self.atlas, self.rules, REFEREE, _AnsweredAtOnce(self._seed, lambda _: True))
        ctx.describes = self._describes
        steps.begin_crawl(ctx, party)
        self.events += ctx.events
        return ctx.events

    def do(self, orders: Sequence[Order], viewer: Viewer) -> list[Event]:
        """Play the orders of one line. If it is refused nothing changes, though `state` may be another object."""
        ctx = self._ctx
        ctx.begin_line(viewer)
        try:
            steps.run(ctx, orders)
        except Exception:
            if ctx.events:
                self._rebuild()
            self._ctx = self._context()
            raise
        self.events += ctx.events
        return ctx.events

    def _context(self) -> Context:
        """One serves for every line, until a line is cut short."""
        ctx = Context(self.state, self.atlas, self.rules, REFEREE, self._source)
        ctx.describes = self._describes
        ctx.record = 1  # With a place in a log, the first line begins the first session, as in a `Game`.
        return ctx

    def _rebuild(self) -> None:
        self.state = self._start.copy()
        for event in self.events:
            event.apply(self.state)
