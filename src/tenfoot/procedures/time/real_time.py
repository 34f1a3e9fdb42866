"""Sums on the real time that a line is given. They hold across a change of daylight saving."""

from collections.abc import Iterable
from datetime import UTC, datetime, time, timedelta, timezone


def later(now: datetime, length: timedelta) -> datetime:
    """So much real time on, as the clock on the wall will then show it."""
    moment = now.astimezone(UTC) + length
    return _fixed(moment.astimezone(None if _is_local(now) else now.tzinfo))


def next_on_the_wall(now: datetime, times: Iterable[time]) -> datetime:
    """When the clock on the wall next shows one of these times."""
    days = (now.date(), now.date() + timedelta(days=1))
    shown = (datetime.combine(day, one) for one in times for day in days)
    moments = (one.astimezone() if _is_local(now) else _fixed(one.replace(tzinfo=now.tzinfo)) for one in shown)
    return min(moment for moment in moments if moment > now)


def _is_local(now: datetime) -> bool:
    """A bare offset knows nothing of daylight saving. If it is this computer's, so is the zone."""
    return isinstance(now.tzinfo, timezone) and now.utcoffset() == now.astimezone().utcoffset()


def _fixed(moment: datetime) -> datetime:
    """With a bare offset, since Python subtracts two times of one zone by their clock faces."""
    return moment.replace(tzinfo=timezone(moment.utcoffset() or timedelta()))
