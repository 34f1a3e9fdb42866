"""Reads a length of time, a day, an hour of the day, and the number of a session."""

import re

from tenfoot.engine.language.controls import Query
from tenfoot.errors import Refused
from tenfoot.model import orders as o
from tenfoot.model.fields import MAX_FIGURE
from tenfoot.model.orders import Duration, Order
from tenfoot.model.state import MINUTES_A_DAY
from tenfoot.words import singular

SPAN = r"([0-9]{1,9}|an?|one)\s*(turns?|minutes?|mins?|m|hours?|h|days?|weeks?|months?|years?)?"

_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_MINUTES = {"minute": 1, "min": 1, "m": 1, "hour": 60, "h": 60} | {unit: n * MINUTES_A_DAY for unit, n in _DAYS.items()}
_NAMED_HOURS = {"midnight": "0", "noon": "12"}


def span_of(found: re.Match[str], unit: str = "turn") -> Duration:
    """The length in a match whose last two groups are those of `SPAN`."""
    *_, typed, named = found.groups()
    number, unit = int(typed) if typed.isdigit() else 1, singular((named or unit).lower())
    return Duration(number) if unit == "turn" else Duration(minutes=number * _MINUTES[unit])


def day(words: str) -> Order:
    digits = words.replace(",", "")
    if not (re.fullmatch("[0-9]{1,9}", digits) and 1 <= int(digits) <= MAX_FIGURE):
        raise Refused(f"Give a day from 1 to {MAX_FIGURE:,}.", code="out_of_range", typing='Say "set day 12".')
    return o.SetDay(int(digits))


def hour(words: str) -> Order:
    typed = _NAMED_HOURS.get(words.lower(), words.lower())
    found = re.fullmatch(r"([01]?[0-9]|2[0-3])(?:[:.]([0-5][0-9]))? ?(am|pm)?", typed)
    if not found or (found[3] and not 1 <= int(found[1]) <= 12):
        raise Refused("Give an hour from 0:00 to 23:59.", code="out_of_range", typing='Say "set hour 14:30".')
    hours = int(found[1]) % 12 + (12 if found[3] == "pm" else 0) if found[3] else int(found[1])
    return o.SetHour((hours, int(found[2] or 0)))


def recap(words: str) -> Order:
    found = re.fullmatch(r"(?i)(?:(?:session )?([0-9]{1,6}))?", words)
    if not found:
        raise Refused("A session is known by its number.", code="not_understood", typing='Say "recap" or "recap 3".')
    return Query("recap", found[1] or "")
