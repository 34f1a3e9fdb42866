"""The turn: waiting one out, closing it, and the timers that it runs down."""

import re
from typing import Annotated

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.model.causes import NO_CAUSE, Cause
from tenfoot.model.effects import (
    AttitudeEffect,
    ChangeTableEffect,
    Effect,
    OpenEffect,
    ShutEffect,
    StopEffect,
    WakeEffect,
)
from tenfoot.model.events.clock import CrawlEnded, TimerEnded, TimerSet, TurnPassed
from tenfoot.model.events.encounters import EncounterEnded, Pursued
from tenfoot.model.events.notices.party import TaskBegun
from tenfoot.model.fields import MAX_TIMER_DAYS, MAX_TURNS, about, limits
from tenfoot.model.orders import Duration, SetTimer, Skip, Wait
from tenfoot.model.state import MINUTES_A_DAY, Activity, Timer
from tenfoot.procedures.core.actors import choose, on_paper
from tenfoot.procedures.core.context import Context, Origin, RollReason
from tenfoot.procedures.core.guards import first_holding
from tenfoot.procedures.core.moments import TurnClosing
from tenfoot.procedures.core.settings import RuleTexts, Settings
from tenfoot.procedures.time import calendar

MAX_TIMERS = 100
LONG_TIMER = 12 * 60
"""The minutes from which a timer is told in days and hours."""


class Timekeeping(Settings, frozen=True):
    minutes: Annotated[int, limits(ge=1, le=1440), about("The length of a turn in the game's minutes.")] = 10
    together: Annotated[bool, about("Whether each character may do their own thing in one turn.")] = True
    first_hour: Annotated[int, limits(ge=0, le=23), about("The hour of the day at which a crawl begins.")] = 8
    stated: Annotated[
        bool, about("Whether the game says how long a turn is. If not, only the calendar goes by it.")
    ] = True

    def if_long(self, turns: int) -> int:
        """The minutes in so many turns of a timer, or 0 if they are few enough to be told as turns."""
        minutes = turns * self.minutes
        return minutes if minutes >= LONG_TIMER and turns > 1 else 0

    def explain(self) -> RuleTexts:
        length = f"is {self.minutes} minutes"
        length = length if self.stated else f"has no stated length, but for the calendar it {length}"
        yield "turn.length", f"A turn {length}. The clock counts finished turns, from 0."
        each = "Each character may do one turn-long thing in the same turn."
        yield "turn.together", each if self.together else "The party as a whole does one thing a turn."
        yield "turn.calendar", f"A crawl begins on day 1, at {self.first_hour}:00. All time moves the calendar on."
        yield "turn.timers", "A timer runs by the game's time, inside the dungeon and out."
        yield "turn.order", "The party acts, the books are kept, and any check that is due is rolled."
        yield "turn.bookkeeping", "Lights burn down, timers run on, service lengthens and the rest clock advances."
        yield "turn.interrupt", "A long action stops at an encounter, a sign or a question, and keeps its progress."


_SECRET = " (secret)"


def wait(ctx: Context, order: Wait) -> Wait | None:
    turns = order.span.in_turns(ctx.rules.turn.minutes)
    if order.span.minutes and not order.who and ctx.rules.encounters.skips:
        return skip(ctx, Skip(Duration(turns)))
    actor = choose(ctx, order.who) if order.who else None
    ctx.spend(actor)
    if order.doing:
        ctx.announce(TaskBegun((actor or ctx.state.party.stand_in).who, order.doing))
    return Wait(Duration(turns - 1), who=order.who) if turns > 1 else None


def skip(ctx: Context, order: Skip) -> Skip | None:
    turns = order.span.turns
    ctx.spend(activity="skipping")
    ctx.must_check = turns == 1
    return Skip(Duration(turns - 1)) if turns > 1 else None


def close_turn(ctx: Context, activity: Activity) -> None:
    """Keep the books, then make the check that opens the next turn."""
    moment = TurnClosing(activity, ctx.state.party.loud, ctx.rules.encounters.interval_while(ctx, activity))
    ctx.emit(TurnPassed(ctx.state.turn + 1, activity))
    ctx.closing, ctx.was_loud = activity, moment.loud
    ctx.happen(moment)
    ctx.closing, ctx.was_loud, ctx.must_check = None, False, False
    if ctx.rules.triggers:
        calendar.end_days(ctx, since=ctx.minutes_passed - ctx.rules.turn.minutes, until=ctx.minutes_passed)


def run_down(ctx: Context, moment: TurnClosing) -> None:
    """End the timers, and the pursuit, whose time is up."""
    state = ctx.state
    if state.party.timers:
        end_timers(ctx)
    if state.party.pursued_until == state.turn:
        ctx.emit(Pursued(state.turn, 0))


def set_timer(ctx: Context, order: SetTimer) -> None:
    secret = order.secret and ctx.referee
    times, span = rolled_turns(ctx, order.rolled, secret=secret) or 1, order.span
    turns = Duration(times * span.turns, times * span.minutes).in_turns(ctx.rules.turn.minutes) or times
    start_timer(ctx, Timer(order.name, turns, secret))


def rolled_turns(ctx: Context, dice: str, *, secret: bool = False) -> int:
    """At least 1, or 0 if there are no dice."""
    reason = RollReason("amount", "referee.last-word", secret=secret, subject="timer" if secret else "")
    return max(1, ctx.roll(dice, reason)) if dice else 0


def reveal_timer(ctx: Context, timer: Timer) -> None:
    ctx.emit(TimerEnded(timer.name, secret=True, cancelled=True, why="revealed"))
    start_timer(ctx, replace(timer, name=timer.name.replace(_SECRET, ""), secret=False))


def restart_timer(ctx: Context, timer: Timer) -> None:
    """For one that was set aside with its dungeon. Another may have taken its name since."""
    start_timer(ctx, replace(timer, name=timer.name.replace(_SECRET, "")))


def has_room_for_timer(ctx: Context, *, secret: bool) -> bool:
    return sum(timer.secret == secret for timer in ctx.state.party.timers) < MAX_TIMERS


def start_timer(ctx: Context, timer: Timer) -> None:
    """Start a timer, under a name that will not replace another."""
    # Secret and public timers are named apart, so that neither can betray the other.
    stem = timer.name + _SECRET if timer.secret else re.sub(r"(?i)\(secret\)", "[secret]", timer.name)
    longest = max(MAX_TURNS, Duration(minutes=MAX_TIMER_DAYS * MINUTES_A_DAY).in_turns(ctx.rules.turn.minutes))
    if not has_room_for_timer(ctx, secret=timer.secret) or timer.left > longest:
        raise Refused(
            f"There can be {MAX_TIMERS} timers at once, of up to {MAX_TIMER_DAYS:,} days each.", code="out_of_range"
        )
    timer.name = free_timer_name(ctx, stem, secret=timer.secret)
    put_timer(ctx, timer)


def free_timer_name(ctx: Context, stem: str, *, secret: bool) -> str:
    taken = {other.name.casefold() for other in ctx.state.party.timers if other.secret == secret}
    names = (stem if number == 1 else f"{stem} {number}" for number in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in taken)


def put_timer(ctx: Context, timer: Timer) -> None:
    """Put a timer in place of any of its name."""
    ctx.emit(TimerSet(timer, ctx.rules.turn.if_long(timer.left)))


def end_timers(ctx: Context) -> None:
    for timer in [timer for timer in ctx.state.party.timers if timer.left <= 0]:
        if timer in ctx.state.party.timers:  # Another's effects may have ended it.
            run_out(ctx, timer, inside=not ctx.state.party.outside)


def run_timers_outside(ctx: Context, turns: int) -> None:
    """Let so many turns pass at once. The timers that run out do so in their order."""
    timers = sorted(ctx.state.party.timers, key=lambda timer: timer.left) if turns else []
    for timer in timers:
        if timer not in ctx.state.party.timers:
            continue
        if timer.left <= turns:
            run_out(ctx, timer, inside=False, turns_ago=turns - timer.left)
        else:
            put_timer(ctx, replace(timer, left=timer.left - turns))


def run_out(ctx: Context, timer: Timer, *, inside: bool, turns_ago: int = 0) -> None:
    """A repeating timer may have come round again since then. With nobody there, once does all that it can."""
    spared = inside and first_holding(ctx, timer.unless) is not None
    ctx.emit(TimerEnded(timer.name, timer.secret, spared, "spared" if spared else ""))
    if timer.effect == "dying" and (patient := ctx.state.by_id(timer.owner)):
        ctx.rules.sheet.kill(ctx, patient, Cause("other", "untended wounds"))
    if timer.repeats:
        rounds, into_next = divmod(turns_ago, timer.every)
        if rounds < timer.repeats:
            put_timer(ctx, replace(timer, left=timer.every - into_next, repeats=timer.repeats - rounds - 1))
    present = inside and timer.room in ("", ctx.state.site.room)
    effects = [one for one in timer.effects if not spared and (present or _needs_no_party(one))]
    cause, actor = NO_CAUSE if timer.secret else Cause("timer", timer.name), ctx.state.by_id(timer.owner)
    ctx.apply_effects(effects, Origin(cause, actor.who if actor else None))


def _needs_no_party(effect: Effect) -> bool:
    """With the party away the dungeon still changes, and nothing else has anyone to happen to."""
    if isinstance(effect, WakeEffect):
        return bool(effect.room)
    return isinstance(effect, OpenEffect | ShutEffect | ChangeTableEffect | AttitudeEffect | StopEffect)


def end_in_a_wipe(ctx: Context) -> None:
    """With nobody left alive the crawl ends, unless the sheets are on paper."""
    state = ctx.state
    if not (state.party.over or on_paper(ctx)):
        if state.encounter:  # The killers keep their wounds, for whoever comes next.
            killed, *others_killed = (sum(foe.dead for foe in group.foes) for group in state.encounter.groups)
            ctx.emit(EncounterEnded("lost", killed, tuple(others_killed)))
        ctx.emit(CrawlEnded(state.turn, len(state.site.visited), state.party.encounters, state.party.banked))
