"""Estimates the chance of each outcome from many plays. The same position gives the same figures, given the time."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tenfoot.dice.sampling import Sampling
from tenfoot.dice.sources import Bucketing
from tenfoot.dice.supposing import CheckTime, OutOfTime
from tenfoot.engine.odds.chances import Chances, Ending, chances_of
from tenfoot.engine.odds.outcomes import Focus, focus_of
from tenfoot.engine.odds.play import Play
from tenfoot.engine.odds.position import Position
from tenfoot.model.events.base import Notice
from tenfoot.model.events.table import Modifier, Rolled
from tenfoot.model.orders import Fight, Order
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import RollReason

_WORK_OF_A_STEP = 4
"""Work is counted, and not timed, so that the figures are the same on any machine. A roll or an event counts as 1."""


class SampleSize(NamedTuple):
    most: int
    """The plays that are wanted."""
    work: int
    """Where plays are long there are fewer: no more are begun after this much work."""
    least: int = 1
    """The plays that are made however long they are."""


QUICK_FIGHT = SampleSize(most=1100, work=5500, least=30)
"""As many plays of four against six as fit in 50 ms, with room for a slow machine."""


class FightChances(NamedTuple):
    first_round: Chances
    whole: Chances


class _QuickPlay(Play):
    """It leaves out what is only for the log, which is most of what a roll or a notice costs."""

    def __init__(self, position: Position, orders: Sequence[Order], focus: Focus, source: Sampling) -> None:
        super().__init__(position, orders, focus, source)
        self._total = source.total

    def announce(self, notice: Notice) -> None:
        self.emit(notice)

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
        return self._total(dice, reason.purpose, who.id if who else None)


def sampled(
    position: Position, orders: Sequence[Order], focus: Focus, size: SampleSize, check_time: CheckTime
) -> Chances:
    """It is OutOfTime only if no play has ended by then."""
    sample = _Sample(position, orders, focus, size, check_time)
    return sample.chances(play.ending for play in sample.plays)


def sampled_fight(position: Position, order: Fight, size: SampleSize, check_time: CheckTime) -> FightChances:
    """Each play goes on to the fight's end, past any death or question, and counts for its first round too."""
    orders = [replace(order, to_the_end=True)]
    sample = _Sample(position, orders, focus_of(orders)._replace(through_fight=True), size, check_time)
    return FightChances(
        sample.chances(play.first_step for play in sample.plays), sample.chances(play.ending for play in sample.plays)
    )


class _Played(NamedTuple):
    first_step: Ending
    ending: Ending


class _Sample:
    def __init__(
        self, position: Position, orders: Sequence[Order], focus: Focus, size: SampleSize, check_time: CheckTime
    ) -> None:
        self.plays: list[_Played] = []
        self._source = Sampling(check_time)
        self._work = 0
        self._cut_short = False
        state = position.state
        self._sheets = len(state.party.members) + (state.encounter.number if state.encounter else 0)
        """Each is copied or rolled for every play."""
        start = (Play if Rolled in focus.naming else _QuickPlay)(position, orders, focus, self._source)
        try:
            while self._wants_more(size):
                self.plays.append(self._played(start.fork()))
        except OutOfTime:
            if not self.plays:
                raise
            self._cut_short = True

    def chances(self, endings: Iterable[Ending]) -> Chances:
        return Chances(chances_of(Counter(endings)), self._source.questions, len(self.plays), self._cut_short)

    def _wants_more(self, size: SampleSize) -> bool:
        return len(self.plays) < size.most and (len(self.plays) < size.least or self._work < size.work)

    def _played(self, play: Play) -> _Played:
        self._source.begin_play()
        first_step = None
        while not play.ended:
            self._source.check_time()
            play.go_on()
            if play.steps and not first_step:
                first_step = play.ending
        self._work += self._source.rolls + len(play.events) + _WORK_OF_A_STEP * play.steps + self._sheets
        return _Played(first_step or play.ending, play.ending)
