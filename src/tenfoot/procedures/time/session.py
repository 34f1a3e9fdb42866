"""The real time at the table: when play is to stop, and what befalls a party still inside."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Annotated

from tenfoot.errors import Refused
from tenfoot.model.events.notices.party import FortuneRolled, GotOut
from tenfoot.model.events.notices.table import SessionEnding, SessionOver
from tenfoot.model.events.sessions import PlayPaused
from tenfoot.model.events.table import SessionTimed
from tenfoot.model.fields import Name, Positive, Turns, about
from tenfoot.model.marks import Mark, is_overland
from tenfoot.model.orders import EndSession, Order, Resume, TimeSession
from tenfoot.procedures.core.checks import ALWAYS, Check, CheckRequest, Stakes
from tenfoot.procedures.core.context import Context, RollReason
from tenfoot.procedures.core.settings import RuleTexts, Settings, ruling
from tenfoot.procedures.effects.table_rows import roll_fortune
from tenfoot.procedures.encounters import running
from tenfoot.procedures.movement.outside import step_outside
from tenfoot.procedures.time import breaks, light
from tenfoot.procedures.time.real_time import later, next_on_the_wall
from tenfoot.words import count

_WARNED = Mark("session", known_to="party", scope="crawl")


_TO_ESCAPE = CheckRequest("escape", "session.end", stakes=Stakes("to get out safely", "a roll for what becomes of you"))


class Session(Settings, frozen=True):
    warning: Annotated[Turns, ruling("Real minutes of warning before the session ends.")] = 15
    extension: Annotated[Positive, ruling("Real minutes added when the referee plays on.")] = 15
    gap: Annotated[Turns, about("Real hours without play after which a new session begins. With 0, none does.")] = 6
    escape: Annotated[Check, about("The roll to get out safely when time runs out.")] = ALWAYS
    escape_table: Annotated[
        Name, about("The table for those who fail to get out in time. With none, the party stays put.")
    ] = ""

    def tables_called(self) -> tuple[str, ...]:
        return (self.escape_table,) if self.escape_table else ()

    def is_gap(self, since: datetime | None, until: datetime | None) -> bool:
        """Whether so long without play parts two sessions."""
        return bool(self.gap and since and until and until - since >= timedelta(hours=self.gap))

    def explain(self) -> RuleTexts:
        gap = f", or {count(self.gap, 'real hour')} without play" if self.gap else ""
        yield "session.begin", f"A session begins with the first line of play after the end of the last{gap}."
        yield "session.pause", "A pause stops the agreed end, and lights that burn by real minutes, until play goes on."
        yield "session.end", f"The table may agree a time to stop, with {count(self.warning, 'minute')} of warning."
        if self.escape_table:
            yield (
                "session.end",
                f"Anyone still inside makes {self.escape}, or rolls on the {self.escape_table} table.",
            )


def set_end(ctx: Context, order: TimeSession) -> None:
    sessions = breaks.sessions_of(ctx)
    if not (order.at or order.minutes):
        ctx.emit(SessionTimed(None))
        if sessions.paused:
            ctx.emit(PlayPaused())
        return
    if ctx.now is None:
        raise Refused("Tenfoot has not been told the real time. Pass now= with this line.", code="needs_time")
    if order.at:
        hour, minute = order.at
        hours = (hour, (hour + 12) % 24) if order.either_half else (hour,)
        ends = next_on_the_wall(ctx.now, [time(one, minute) for one in hours])
    else:
        agreed = ctx.state.table.session_ends or ctx.now + timedelta(seconds=sessions.seconds_left or 0)
        start = max(agreed, ctx.now) if order.extend else ctx.now
        ends = later(ctx.now, start - ctx.now + timedelta(minutes=order.minutes))
    if sessions.paused:
        ctx.emit(PlayPaused(breaks.seconds_until(ends, ctx.now)))
    else:
        ctx.emit(SessionTimed(ends, minutes=_minutes_until(ends, ctx.now)))


def before_line(ctx: Context, orders: Sequence[Order]) -> bool:
    """Bring all that runs by the real clock up to date. Says whether the line may go on."""
    if ctx.now:
        breaks.notice_gap(ctx)
        light.burn_by_the_clock(ctx, time_played(ctx, ctx.now))
    elif (sessions := ctx.state.table.sessions) and sessions.under_way:
        return True  # With no real time, nothing runs out.
    first = orders[0]
    if any(map(breaks.is_play, orders)):
        return _take_up_play(ctx, calls_time=not first.referee_only)
    # Once time is up the party cannot act first, but the referee may still set a new time or end it.
    return first.referee_only or not call_time(ctx)


def resume(ctx: Context, order: Resume) -> None:
    sessions = breaks.sessions_of(ctx)
    if not (sessions.paused or sessions.closed):
        raise Refused("Play is not paused.", code="already_so")
    _take_up_play(ctx, calls_time=sessions.closed)


def _take_up_play(ctx: Context, *, calls_time: bool) -> bool:
    """End any pause or break, unless time is called first and the party has to leave."""
    # A line that finds the time up belongs to the session that it closes.
    new_session = breaks.sessions_of(ctx).closed
    breaks.end_pause(ctx)
    if calls_time and call_time(ctx):
        return False
    breaks.play_on(ctx, new_session=new_session)
    return True


def time_played(ctx: Context, now: datetime) -> datetime:
    """The real time, or the agreed end if that is past, since a table may simply stop there until next week."""
    return min(now, ctx.state.table.session_ends or now)


def _minutes_until(ends: datetime, now: datetime) -> int:
    return -((now - ends) // timedelta(minutes=1))


def call_time(ctx: Context) -> bool:
    """If the agreed time has come, have the referee confirm or extend it. Says whether the party had to leave."""
    rule, ends = ctx.rules.session, ctx.state.table.session_ends
    if not (ends and ctx.now) or ctx.now < ends or ctx.state.party.over:
        return False
    at_stake = rule.escape_table and not is_overland(ctx.state) and ctx.state.party.anyone_alive()
    question = f"Time is up. Does the session end now? If not, it gets {rule.extension} more minutes."
    if at_stake and not ctx.ask(question, ctx.state.party.living()[0] if ctx.solo else None):
        ctx.emit(SessionTimed(later(ctx.now, timedelta(minutes=rule.extension)), minutes=rule.extension))
        return False
    end(ctx, EndSession())
    return bool(at_stake)


def warn(ctx: Context) -> None:
    ends, now = ctx.state.table.session_ends, ctx.now
    if not (ends and now and ends - timedelta(minutes=ctx.rules.session.warning) <= now < ends):
        return
    if ctx.first_time(_WARNED, ends.isoformat()):
        ctx.announce(SessionEnding(_minutes_until(ends, now)))


def end(ctx: Context, order: EndSession) -> None:
    rule, state = ctx.rules.session, ctx.state
    if ctx.now:
        light.pause(ctx, time_played(ctx, ctx.now))
    if state.table.session_ends:
        ctx.emit(SessionTimed(None, over=True))
    breaks.close(ctx)
    ctx.announce(SessionOver())
    if is_overland(ctx.state) or not rule.escape_table:
        return
    if state.encounter:
        running.end(ctx, "cancelled")
    for one in [one for one in state.party.living() if not one.hireling]:
        if rule.escape.attempt(ctx, one, _TO_ESCAPE):
            ctx.announce(GotOut(one.who))
        else:
            roll_fortune(ctx, rule.escape_table, RollReason("table", "session.end"), one, FortuneRolled)
    if state.party.anyone_alive():
        step_outside(ctx)
