"""Named counters, such as a level of alarm, with effects for when they get so far."""

from collections.abc import Collection, Iterator
from typing import Annotated

from tenfoot.dice.notation import parse
from tenfoot.model.causes import Cause
from tenfoot.model.effects import CountEffect, Effect, Effects
from tenfoot.model.events.notices.own_rules import CounterChanged
from tenfoot.model.events.notices.table import EffectMisnamed
from tenfoot.model.fields import MAX_FIGURE, Figure, about, limits
from tenfoot.model.marks import Mark
from tenfoot.model.orders import SetCounter
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.core.settings import Settings
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.effects.words import effects_in_words
from tenfoot.words import require

# Each holds how far a counter is from its start.
_OPEN = Mark("counter", known_to="party", scope="crawl")
_SECRET = Mark("secret counter", known_to="referee", scope="crawl")


class Stage(Settings, frozen=True):
    at: Annotated[Figure, about("The number that it must land on.")]
    effects: Effects = ()


class NamedCounter(Settings, frozen=True):
    start: Annotated[Figure, about("What it begins at.")] = 0
    limit: Annotated[
        Figure | None, about("The number at which it has its effects and starts again. It may be below the start.")
    ] = None
    effects: Annotated[Effects, about("What happens when it reaches or passes its limit.")] = ()
    stages: Annotated[tuple[Stage, ...], limits(max_length=20), about("Other numbers at which something happens.")] = ()
    lowest: Annotated[Figure | None, about("The least that it can be.")] = None
    highest: Annotated[Figure | None, about("The most that it can be.")] = None
    secret: Annotated[bool, about("Whether it is kept from the players.")] = False

    @property
    def mark(self) -> Mark:
        return _SECRET if self.secret else _OPEN

    def bounded(self, value: int) -> int:
        lowest = -MAX_FIGURE if self.lowest is None else self.lowest
        return min(max(value, lowest), MAX_FIGURE if self.highest is None else self.highest)

    def has_run_out(self, value: int) -> bool:
        return self.limit is not None and (value >= self.limit if self.limit > self.start else value <= self.limit)

    def all_effects(self) -> Iterator[Effect]:
        yield from self.effects
        for stage in self.stages:
            yield from stage.effects

    def mistakes(self, callings: Collection[str]) -> Iterator[tuple[tuple[str, ...], str]]:
        if self.effects and self.limit is None:
            yield ("effects",), 'they would never happen. Give the counter a "limit".'
        if self.limit == self.start:
            yield ("limit",), "it is where the counter starts. Make it higher or lower."
        for key, value in (("start", self.start), ("limit", self.limit)):
            if value is not None and self.bounded(value) != value:
                yield (key,), 'the counter can never be that. Change it, or "lowest" or "highest".'

    def __str__(self) -> str:
        parts = [f"starts at {self.start}{', and is secret' if self.secret else ''}"]
        parts += [f"At {stage.at}, {effects_in_words(stage.effects) or 'the table is told'}" for stage in self.stages]
        if self.limit is not None:
            beyond = "or more" if self.limit > self.start else "or less"
            happens = effects_in_words(self.effects)
            parts.append(f"At {self.limit} {beyond} it starts again{f', and {happens}' if happens else ''}")
        return ". ".join(parts)


def value_of(now: Situation, name: str) -> int:
    counter = now.rules.counters[name]
    return counter.start + now.marked(counter.mark, name)


def change(ctx: Context, effect: CountEffect, origin: Origin) -> None:
    name = effect.counter.lower()
    if (counter := ctx.rules.counters.get(name)) is None:
        ctx.tell_referee(EffectMisnamed(origin.cause.name or "a table", "counter", effect.counter))
        return
    before = value_of(ctx, name)
    reason = RollReason("amount", f"counter.{name}", secret=counter.secret, subject=name, label=name)
    value = counter.bounded(before + _amount(ctx, effect.by or "0", reason) if effect.to is None else effect.to)
    if value == before:
        return
    _put(ctx, name, value)
    own = Origin(Cause("other") if counter.secret else Cause("other", name), origin.actor, f"counter.{name}")
    if counter.has_run_out(value):
        ctx.mark(counter.mark, name, to=0)  # First, so that its effects can count afresh.
        ctx.apply_effects(counter.effects, own)
    for stage in counter.stages:
        if stage.at == value:
            ctx.apply_effects(stage.effects, own)


def _amount(ctx: Context, dice: str, reason: RollReason) -> int:
    """For "-d6" a d6 is rolled, so that whoever rolls it by hand gives the face that they see."""
    taken_off = dice.removeprefix("-")
    is_bare = taken_off != dice and len(parse(taken_off).terms) == 1 and not parse(taken_off).bonus
    return -ctx.roll(taken_off, reason) if is_bare else ctx.roll(dice, reason)


def correct(ctx: Context, order: SetCounter) -> None:
    """The referee's number sets nothing off."""
    name = require(order.target, {name: name for name in ctx.rules.counters}, "counter")
    _put(ctx, name, ctx.rules.counters[name].bounded(order.value))


def reset(ctx: Context, name: str) -> None:
    if value_of(ctx, name) != (start := ctx.rules.counters[name].start):
        _put(ctx, name, start)


def _put(ctx: Context, name: str, value: int) -> None:
    counter = ctx.rules.counters[name]
    ctx.mark(counter.mark, name, to=value - counter.start)
    (ctx.tell_referee if counter.secret else ctx.announce)(CounterChanged(name, value, counter.limit))
