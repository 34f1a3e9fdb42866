"""One branch of exact odds: a play that can be merged with others that have the same future."""

from collections.abc import Hashable, Sequence
from typing import Self

import msgspec

from tenfoot.dice.branching import Branching
from tenfoot.dice.notation import parse
from tenfoot.dice.sources import Bucketing, Request
from tenfoot.engine.odds.outcomes import Focus
from tenfoot.engine.odds.play import Play
from tenfoot.engine.odds.position import Position
from tenfoot.model.causes import NO_CAUSE
from tenfoot.model.events import Event
from tenfoot.model.events.advancement import Ticked
from tenfoot.model.events.party import Harmed, SheetEdited, Wounded
from tenfoot.model.events.table import Modifier, Rolled
from tenfoot.model.orders import Order
from tenfoot.model.party import Character
from tenfoot.procedures.core.context import RollReason, dealt

_WATCHED = frozenset((Wounded, Harmed, SheetEdited, Ticked))


class TooCoarse(Exception):
    """Someone is hurt or tested again, so it matters after all how hard the first blow was."""


class Branch(Play):
    _source: Branching

    def __init__(
        self, position: Position, orders: Sequence[Order], focus: Focus, source: Branching, *, coarse: bool
    ) -> None:
        super().__init__(position, orders, focus, source)
        self._coarse = coarse
        """Whether a blow that cannot fell its victim only counts as harm, so that such branches merge."""
        self._grazed: frozenset[int] = frozenset()
        """Those who have had such a blow. Their health is no longer known."""
        self._shaken: frozenset[int] = frozenset()
        """Those of them whose other figures are in doubt too, since the blow may have gone past their health."""
        self._borne: dict[Hashable, bool] = {}

    def key(self) -> Hashable:
        """Two branches have the same future if this and their states are equal."""
        step = (self.spent, self.interruption, self.asked, self.darkened) if self._acted else None
        # The parts of the state that chance changes most, so that few states need be compared whole.
        restless = msgspec.msgpack.encode((self.state.party, self.state.encounter))
        return restless, tuple(self.orders), self.seen, self._cycle, self.steps, step

    def absorb(self, other: Self) -> bool:
        """Stand for another of the same key too, if their states are equal."""
        if self.state != other.state:
            return False
        self._grazed |= other._grazed
        self._shaken |= other._shaken
        return True

    def emit(self, event: Event) -> None:
        if type(event) not in _WATCHED or self._admit(event):
            super().emit(event)
        else:
            self._note(event)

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
            source, borne, more = Branching(self._source.check_time), True, True
            while borne and more:
                tried = self.fork()
                tried._source, tried.seen = source, frozenset()
                self.rules.sheet.harm(tried, tried.state.someone(victim.who), amount, NO_CAUSE)
                borne, more = tried.seen == {"harmed"}, source.advance()
            self._borne[key] = borne
        return self._borne[key]

    def _admit(self, event: Event) -> bool:
        """Whether an event is to be applied."""
        if isinstance(event, Ticked):  # It changes no outcome, and would keep branches from merging.
            return False
        if isinstance(event, Wounded) and event.who.id in self._shaken:
            raise TooCoarse
        if isinstance(event, SheetEdited) and event.who.id in self._grazed:
            raise TooCoarse
        return not (isinstance(event, Harmed) and event.who.id in self._grazed)
