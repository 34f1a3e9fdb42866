"""Effects behind guards and a check. A die's face, an action and a trigger are each one of these."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec.structs import replace

from tenfoot.model.effects import Effect, Effects
from tenfoot.model.events.notices.party import Tested
from tenfoot.model.fields import Figure, Name, about
from tenfoot.model.guards import Barred, Required
from tenfoot.model.party import Character
from tenfoot.procedures.core import guards
from tenfoot.procedures.core.actors import choose
from tenfoot.procedures.core.checks import ALWAYS, Check, CheckRequest
from tenfoot.procedures.core.context import Context, Origin
from tenfoot.procedures.core.settings import Settings
from tenfoot.procedures.effects.words import effects_in_words
from tenfoot.procedures.own_rules import counters
from tenfoot.words import listing


class Happening(Settings, frozen=True, kw_only=True):
    when: Required = ()
    unless: Barred = ()
    counter: Annotated[Name, about("A counter that must lie in some range.")] = ""
    at_least: Annotated[Figure | None, about("The least that it may be. With neither bound, that is 1.")] = None
    at_most: Annotated[Figure | None, about("The most that it may be.")] = None
    having: Annotated[tuple[Name, ...], about("The conditions that someone must all have, for it to be theirs.")] = ()
    lacking: Annotated[tuple[Name, ...], about("The conditions that they must not have.")] = ()
    check: Annotated[Check, about("The roll that decides how it goes.")] = ALWAYS
    everyone: Annotated[bool, about("Whether each of the party rolls, and has the effects for themselves.")] = False
    effects: Annotated[Effects, about("What happens. With a roll, only on a success.")] = ()
    failure: Annotated[Effects, about("What happens if the roll fails.")] = ()

    def is_allowed(self, ctx: Context) -> bool:
        if self.counter and not self._is_in_range(counters.value_of(ctx, self.counter.lower())):
            return False
        return not (self.when or self.unless) or guards.allow(ctx, self.when, self.unless)

    def is_for(self, who: Character) -> bool:
        held = set(map(str.lower, who.conditions))
        return held.issuperset(map(str.lower, self.having)) and held.isdisjoint(map(str.lower, self.lacking))

    def whom_it_is_for(self) -> str:
        """As the end of a sentence. Empty if it is for anyone."""
        parts = [*self.having, *(f"not {name}" for name in self.lacking)]
        return f"for someone who is {listing(parts)}" if parts else ""

    def _is_in_range(self, value: int) -> bool:
        if self.at_most is None:
            return value >= (1 if self.at_least is None else self.at_least)
        return value <= self.at_most and (self.at_least is None or value >= self.at_least)

    def count_in_the_way(self, ctx: Context) -> str:
        """A sentence on its counter, if that is what rules it out and the viewer may know so."""
        name = self.counter.lower()
        if not name or not ctx.knowledge.count(secret=ctx.rules.counters[name].secret):
            return ""
        value = counters.value_of(ctx, name)
        return "" if self._is_in_range(value) else f" The count of {name} is {value}."

    def _range_in_words(self) -> str:
        if self.at_most is None:
            return f"{1 if self.at_least is None else self.at_least} or more"
        if self.at_least == self.at_most:
            return str(self.at_most)
        return f"{self.at_most} or less" if self.at_least is None else f"from {self.at_least} to {self.at_most}"

    def befall(self, ctx: Context, origin: Origin, kind: Literal["check", "save"]) -> None:
        """With no actor given, a roll falls to whoever is best at it."""
        if self.check.automatic and not (self.everyone or self.having or self.lacking):
            ctx.apply_effects(self.effects, origin)
            return
        for who in self._rollers(ctx, origin):
            if not who.dead and self.is_for(who):
                passed = self.check.automatic or self._passes(ctx, who, origin, kind)
                ctx.apply_effects(self.effects if passed else self.failure, replace(origin, actor=who.who))

    def _rollers(self, ctx: Context, origin: Origin) -> list[Character]:
        party = ctx.state.party
        if self.everyone:
            return party.living()
        if origin.actor:
            return [ctx.state.someone(origin.actor)]
        if self.having or self.lacking:
            return sorted(filter(self.is_for, party.able() or party.living()), key=self.check.rating, reverse=True)[:1]
        return [choose(ctx, "", self.check.rating)] if party.able() else party.living()[:1]

    def _passes(self, ctx: Context, who: Character, origin: Origin, kind: Literal["check", "save"]) -> bool:
        by_chance = kind == "save" and self.check.alike_for_all  # It only befalls them, so their state has no part.
        request = CheckRequest("check" if by_chance else kind, origin.rule, roll_kind=kind, personal=not by_chance)
        passed = self.check.attempt(ctx, who, request)
        if kind == "check":
            ctx.verdict("success", passed)
            ctx.announce(Tested(who.who, passed))
        return passed

    def all_effects(self) -> Iterator[Effect]:
        yield from (*self.effects, *self.failure)

    def counters_read(self) -> tuple[str, ...]:
        return (self.counter,) if self.counter else ()

    def conditions(self) -> str:
        """Its guards, as the end of a sentence."""
        counted = [f"while {self.counter} is {self._range_in_words()}"] if self.counter else []
        clauses = (*counted, *guards.guards_in_words(self.when, self.unless), self.whom_it_is_for())
        return "".join(f", {clause}" for clause in clauses if clause)

    def outcome(self) -> str:
        """What comes of it, as a part of a sentence. Empty if nothing does."""
        success, failure = effects_in_words(self.effects), effects_in_words(self.failure)
        if self.check.automatic:
            return f"for each of the party, {success}" if self.everyone and success else success
        outcomes = (("success", self.effects, success), ("failure", self.failure, failure))
        results = [f"on a {how} {words or 'the table is told'}" for how, effects, words in outcomes if effects]
        roll = f"{'each' if self.everyone else 'someone'} makes {self.check}"
        return ", and ".join([roll, *results])
