"""Reads the words after visit, travel and restock."""

import re

from tenfoot.engine.language import phrases as p
from tenfoot.engine.language import quantities
from tenfoot.engine.language.controls import Query
from tenfoot.model import orders as o
from tenfoot.model.orders import Order

_JOURNEY = re.compile(r"(?i) (?:(at once)|in ((?:[0-9]{1,9}|an?|one) ?(?:hours?|h|days?|weeks?)))$")
_GENERATED = re.compile(
    r"(?i)generated(?: (?:with |of )?([0-9]{1,9})(?: rooms?)?)?(?:,? (?:at |from )?level ([0-9]{1,5}))?"
)


def visit(words: str) -> Order:
    """Read "crypt.toml in 3 days", or "generated 30 rooms level 2"."""
    if not words:
        return Query("sites")
    hours = None
    if journey := _JOURNEY.search(words):
        words, hours = words[: journey.start()], journey_hours(journey[1] or journey[2])
    if generated := _GENERATED.fullmatch(words):
        rooms, level = int(generated[1] or o.USUAL_ROOMS), int(generated[2] or 0)
        return o.Visit(kind="generated", rooms=rooms, level=level, hours=hours)
    if words.lower().partition(" ")[0] == "unmapped":
        return o.Visit(p.some(words.partition(" ")[2].strip("\"' ")), "unmapped", hours=hours)
    return o.Visit(p.some(words.strip("\"' ")), hours=hours)


def journey_hours(words: str, unit: str = "hour") -> int:
    """Part of an hour counts as a whole one."""
    if words.lower() == "at once" or re.fullmatch(r"0+ ?\w*", words):
        return 0
    return -(-p.duration(words, unit=unit).in_minutes(10) // 60)


def travel(words: str) -> Order:
    if words.lower() in ("", "on"):
        return o.TravelOn()
    if words.lower() == "back":
        return o.TurnBack()
    return o.Travel(-(-p.duration(words, unit="hour").in_minutes(10) // 60))


def restock(words: str) -> Order:
    whole: dict[str, Order] = {
        "": o.Restock(), "and return": o.RestockAndReturn(), "none": o.DeclineRestocking(),
        "list": Query("restocking"), "without doors": o.LeaveDoorOpen(),
    }  # fmt: skip
    if order := whole.get(words.lower()):
        return order
    if left_out := re.fullmatch(r"(?i)without (?:(?:the )?door (?:from )?(.+)|(.+))", words):
        return o.LeaveDoorOpen(left_out[1]) if left_out[1] else o.ChangeRefill(left_out[2])
    room, monsters = p.clause(words, "with")
    return o.ChangeRefill(p.some(room), quantities.groups_in(p.some(monsters)))
