"""The JSON of a seat's answers, where it is not simply one of the library's classes."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from tenfoot.views.view import View


class LogEntry(Struct):
    """One event, as this link is told it. Its facts are its other keys, which docs/entries.md lists by type."""

    type: str
    """What happened."""
    turn: int
    """The clock as it happened."""
    text: str
    """The event in words, which may change in a later release."""
    secret: bool
    """Whether the players together are told nothing of it."""
    details: dict[str, Any]
    point: str | UnsetType = UNSET
    """What to send as `after` for the entries that follow it. It is given only in answer to `after`."""


class LineAnswer(Struct):
    entries: list[LogEntry]
    token: str
    """That of the view after the line."""
    notice: str
    """Whatever the line gave that will not be in the log."""


class ViewWithToken(View, frozen=True, kw_only=True):
    """How things stand, as far as this link may know. docs/interface.md says what each field means."""

    token: str
    """Send it with a line, and the line is refused if the crawl has changed since this view."""


class LineOdds(Struct):
    line: str
    rules: str
    outcomes: dict[str, str]
    """The chance of each, as a fraction such as 1/6. Several may happen, so they need not add up to 1."""
    exact: bool
    samples: int
    """The plays behind an estimate. 0 when the odds are exact."""
    margin: float
    """An estimated chance is within this of the truth at least 19 times in 20."""
    assumptions: list[str]
    cut_short: bool
    """Whether time ran out, so that asking again may give other figures."""
    whole_fight: "LineOdds | None"
    """For one round of a fight, the odds of fighting on to the end."""
