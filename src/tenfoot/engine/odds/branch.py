"""One branch of the odds. It plays on a copy of the state, and keeps outcomes in place of events."""

from collections.abc import Hashable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple, Self

import msgspec

from tenfoot.dice.branching import Branching
from tenfoot.dice.notation import MAX_SIDES, parse
from tenfoot.dice.sources import Bucketing, Request, Source
from tenfoot.engine import steps
from tenfoot.engine.odds.outcomes import Focus
from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.causes import NO_CAUSE
from tenfoot.model.events import Event
from tenfoot.model.events.advancement import Ticked
from tenfoot.model.events.party import Fatigued, Harmed, SheetEdited, Wounded
from tenfoot.model.events.table import Modifier, Rolled
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE, Viewer
from tenfoot.procedures.core.context import Context, RollReason, Verdict, dealt
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.procedures.time import light

_WATCHED = frozenset((Fatigued, Wounded, Harmed, SheetEdited, Ticked))


class Position(NamedTuple):
    """All that a line is played against."""

    state: State
    atlas: Atlas
    rules: Ruleset
    viewer: Viewer = REFEREE
    now: datetime | None = None
    cycle: int = 1
    """The turns between checks, when the party could be at any point among them."""


class TooCoarse(Exception):
    """Someone is hurt or tested again, so it matters after all how hard the first blow was."""


class _Decided(Exception):
    pass


class Branch(Context):
    def __init__(
        self, position: Position, orders: Sequence[Order], focus: Focus, source: Source, *, coarse: bool
    ) -> None:
        state = position.state.copy()
        state.table.session_ends = None
        state.table.rolls.clear()  # Only seeded dice care how many rolls have been made.
        super().__init__(state, position.atlas, position.rules, position.viewer, source, position.now)
        self.orders = orders
        self.seen: frozenset[str] = frozenset()
        self.refusal: Refused | None = None
        self._position = position
        self._focus = focus
        self._coarse = coarse
        """Whether a blow that cannot fell its victim only counts as harm, so that such branches merge."""
        self._grazed: frozenset[int] = frozenset()
        """Those who have had such a blow. Their health is no longer known."""
        self._shaken: frozenset[int] = frozenset()
        """Those of them whose other figures are in doubt too, since the blow may have gone past their health."""
        self._borne: dict[Hashable, bool] = {}
        self._cycle = position.cycle
        self._steps = 0
        self._acted = False

    @property
    def ended(self) -> bool:
        return not (self.orders or self._acted)

    def fork(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, state=self.state.copy(), events=[])
        return twin

    def key(self) -> Hashable:
        """Two branches have the same future if this and their states are equal."""
        step = (self.spent, self.interruption, self.asked, self.darkened) if self._acted else None
        # The parts of the state that chance changes most, so that few states need be compared whole.
        restless = msgspec.msgpack.encode((self.state.party, self.state.encounter))
        return restless, tuple(self.orders), self.seen, self._cycle, self._steps, step

    def absorb(self, other: Self) -> bool:
        """Stand for another of the same key too, if their states are equal."""
        if self.state != other.state:
            return False
        self._grazed |= other._grazed
        self._shaken |= other._shaken
        return True

    def go_on(self) -> None:
        """Play as far as the next place where branches may merge: a turn about to close, or the end of a step."""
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
        if type(event) not in _WATCHED or self._admit(event):
            super().emit(event)
        if names := self._focus.naming.get(type(event)):
            shown = [name for name, happened in names(event).items() if happened]
            if self._focus.onward:
                shown += [f"{name}@{self.state.turn - self._position.state.turn}" for name in shown]
            self.seen = self.seen.union(shown)
        if type(event) is self._focus.until:
            raise _Decided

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
        # Damage that is rolled here, as a fight's is, does not say whom it is for.
        if (who and who.id in self._shaken) or (self._grazed and reason.purpose == "damage"):
            raise TooCoarse
        parsed = parse(dice)
        if Rolled in self._focus.naming or not parsed.terms:
            return super().roll(dice, reason, who, modifiers, at_most=at_most, at_least=at_least, bucket=bucket)
        return self._source.roll(Request(parsed, reason.purpose, "", 0, bucket=bucket, scenery=reason.scenery)).total

    def verdict(self, outcome: Verdict, passed: bool) -> None:
        # On the map, the referee's odds go by what is really there. A sweep is judged by the place where it starts.
        if passed and not self._steps and not (outcome == "found" and self.referee and self.charted):
            self.seen |= {outcome}

    def damage(
        self,
        dice: str,
        reason: RollReason,
        victim: Character,
        roller: Character | None = None,
        *,
        hits: int = 1,
        parts: int = 1,
    ) -> int:
        if not isinstance(self._source, Branching):
            return super().damage(dice, reason, victim, roller, hits=hits, parts=parts)
        if victim.id in self._grazed:
            raise TooCoarse
        health, parsed, hits = victim.figures.get(self.rules.sheet.health), parse(dice), max(0, hits)
        bearable = self._bearable(victim, health, dealt(hits * parsed.bounds()[1], parts)) if health else 0

        def bucket(total: int) -> int:
            amount = 0 if health is None else dealt(total, parts)
            return 1 if 0 < amount <= bearable else amount

        amount = dealt(self._source.roll(Request(parsed, reason.purpose, "", 0, bucket=bucket), hits).total, parts)
        if health and 0 < amount <= bearable:
            self._grazed |= {victim.id}
            if bearable >= health:
                self._shaken |= {victim.id}
        return amount

    def _bearable(self, victim: Character, health: int, worst: int) -> int:
        """The most damage that counts only as harm. Under some rules that is more than the victim's health."""
        if not (self._coarse and self.rules.sheet.harm_is_plain):
            return 0
        most = health - 1
        while most < worst and self._bears(victim, most + 1):
            most += 1
        return most

    def _bears(self, victim: Character, amount: int) -> bool:
        """Whether such a blow shows as harm and nothing worse, however any saves against it fall."""
        key = (victim.id, amount, *victim.figures.items())
        if key not in self._borne:
            source, borne, more = Branching(), True, True
            while borne and more:
                tried = self.fork()
                tried._source, tried.seen = source, frozenset()
                self.rules.sheet.harm(tried, tried.state.someone(victim.who), amount, NO_CAUSE)
                borne, more = tried.seen == {"harmed"}, source.advance()
            self._borne[key] = borne
        return self._borne[key]

    def _admit(self, event: Event) -> bool:
        """Make ready for an event, and say whether it is to be applied."""
        if isinstance(event, Ticked):  # It changes no outcome, and would keep branches from merging.
            return False
        if isinstance(event, Fatigued) and any(self.state.someone(who).fatigue < event.level for who in event.who):
            self.seen |= {"fatigue"}
        elif isinstance(event, Wounded) and event.who.id in self._shaken:
            raise TooCoarse
        if isinstance(event, SheetEdited) and event.who.id in self._grazed:
            raise TooCoarse
        return not (isinstance(event, Harmed) and event.who.id in self._grazed)

    def _act(self) -> None:
        if not self._steps:
            self.orders = steps.begin(self, self.orders)
        self.orders, self._acted = steps.act(self, self.orders, begun=self._steps > 0), True

    def _finish(self) -> None:
        state, position, left = self.state, self._position, self.orders
        if self.spent and self._cycle > 1:
            state.party.since_check, self._cycle = self.pick(min(self._cycle, MAX_SIDES), RollReason("check", "")), 1
        self.orders, self._acted = steps.finish(self, left), False
        self._steps += 1
        if position.now:
            self.now = position.now + timedelta(minutes=self.rules.turn.minutes * (state.turn - position.state.turn))
            light.burn_by_the_clock(self, self.now)
        if state.encounter:
            goes_on = self._focus.through_fight and state.encounter.round > 0
        else:
            goes_on = self._focus.onward and state.party.anyone_alive()
        if goes_on:
            self.orders = left
