"""The day and the hour in the game's world."""

from tenfoot.model.events.clock import CalendarSet
from tenfoot.model.orders import SetDay, SetHour
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.procedures.core.context import Context
from tenfoot.procedures.core.moments import DayEnding
from tenfoot.procedures.core.situation import Situation

_MOST_DAYS_AT_ONCE = 100
"""Any more of a long absence have no moment, or one line could run for minutes."""


def day_and_minute(now: Situation) -> tuple[int, int]:
    """The day, counted from 1, and the minutes since its midnight."""
    days, minute = divmod(max(0, _unshifted(now) + now.state.calendar_shift), MINUTES_A_DAY)
    return days + 1, minute


def set_day(ctx: Context, order: SetDay) -> None:
    _, minute = day_and_minute(ctx)
    _set(ctx, order.day, minute)


def set_hour(ctx: Context, order: SetHour) -> None:
    (day, _), (hour, minute) = day_and_minute(ctx), order.at
    _set(ctx, day, 60 * hour + minute)


def _set(ctx: Context, day: int, minute: int) -> None:
    ctx.emit(CalendarSet(day, minute, shift=(day - 1) * MINUTES_A_DAY + minute - _unshifted(ctx)))


def _unshifted(now: Situation) -> int:
    return 60 * now.rules.turn.first_hour + now.minutes_passed


def end_days(ctx: Context, *, since: int, until: int) -> None:
    """Each day that ends between two counts of the minutes passed has its moment."""
    for _ in range(min(until // MINUTES_A_DAY - since // MINUTES_A_DAY, _MOST_DAYS_AT_ONCE)):
        ctx.happen(DayEnding())
