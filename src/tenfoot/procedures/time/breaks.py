"""Breaks in play: a pause, the gap between two sessions, and the line that ends either."""

from datetime import datetime, timedelta

from tenfoot.errors import Refused
from tenfoot.model.events.sessions import PlayPaused, PlayResumed, PlayTimed, SessionBegan, SessionClosed
from tenfoot.model.orders import EndSession, Order, Pause, Restock, Resume, SetTimer
from tenfoot.model.state import Sessions, SessionStart
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.time import light
from tenfoot.procedures.time.real_time import later

_NONE_YET = Sessions()
_NOT_PLAY = frozenset((EndSession, SetTimer, Restock))
_A_MINUTE = timedelta(minutes=1)


def sessions_of(now: Situation) -> Sessions:
    return now.state.table.sessions or _NONE_YET


def is_play(order: Order) -> bool:
    """Notes, corrections, timers and restocking are not, so that the referee can prepare between sessions."""
    return order.when != "always" and type(order) not in _NOT_PLAY


def can_interrupt(now: Situation, order: Order) -> bool:
    """Whether it may come between a question and its answer, as a pause in the middle of a fight does."""
    return isinstance(order, Pause) or (isinstance(order, Resume) and sessions_of(now).paused)


def walked_away_at(now: Situation, time: datetime | None) -> datetime | None:
    """When the table stopped, if it has been gone for long enough to end a session."""
    last, ends = sessions_of(now).last_played, now.state.table.session_ends
    if not now.rules.session.is_gap(last, time) or (ends and time and time < ends):
        return None
    return ends or last


def is_between_sessions(now: Situation, time: datetime | None) -> bool:
    sessions = sessions_of(now)
    return bool(sessions.starts and (sessions.closed or walked_away_at(now, time)))


def notice_gap(ctx: Context) -> None:
    """Close a session from which the table walked away, as of the time when it did."""
    if stopped := walked_away_at(ctx, ctx.now):
        light.burn_by_the_clock(ctx, stopped)
        light.pause(ctx, stopped)
        close(ctx)


def close(ctx: Context) -> None:
    if not sessions_of(ctx).closed:
        ctx.emit(SessionClosed())


def pause(ctx: Context, order: Pause) -> None:
    sessions, ends = sessions_of(ctx), ctx.state.table.session_ends
    if sessions.paused:
        raise Refused("Play is paused already.", code="already_so", typing='Say "resume", or just play on.')
    if sessions.closed and sessions.starts:
        raise Refused("The session is over, so there is nothing to pause.", code="already_so")
    if ctx.now:
        light.pause(ctx, min(ctx.now, ends or ctx.now))
    ctx.emit(PlayPaused(seconds_until(ends, ctx.now) if ends and ctx.now else None))
    _note_time(ctx)


def seconds_until(moment: datetime, now: datetime) -> int:
    return max(0, int((moment - now).total_seconds()))


def end_pause(ctx: Context) -> None:
    if (sessions := sessions_of(ctx)).paused and ctx.record is not None:
        left = sessions.seconds_left
        ctx.emit(PlayResumed(later(ctx.now, timedelta(seconds=left)) if ctx.now and left is not None else None))


def play_on(ctx: Context, *, new_session: bool) -> None:
    """Set the real clock going for a line of play."""
    starts = sessions_of(ctx).starts
    if ctx.record is not None and (new_session or not starts):
        # The first session has the setting out too.
        ctx.emit(SessionBegan(len(starts) + 1, SessionStart(ctx.record if starts else 0, ctx.now)))
    if ctx.now:
        _note_time(ctx)
        light.resume(ctx, ctx.now)


def _note_time(ctx: Context) -> None:
    last = sessions_of(ctx).last_played
    if ctx.record is not None and ctx.now and (last is None or abs(ctx.now - last) >= _A_MINUTE):
        ctx.emit(PlayTimed(ctx.now))
