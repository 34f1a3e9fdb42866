"""Each session's part of the log."""

from datetime import datetime
from typing import NamedTuple

from tenfoot.engine.game import Game
from tenfoot.engine.history import Journal, standing
from tenfoot.errors import Refused
from tenfoot.model.state import SessionStart
from tenfoot.model.viewer import Viewer
from tenfoot.views.entries import Entry, entries_of


class SessionSpan(NamedTuple):
    number: int
    first: int
    last: int
    """Its records. Whatever is noted or corrected between two sessions goes with the earlier."""
    began: datetime | None
    over: bool

    @property
    def title(self) -> str:
        date = f", {self.began.day} {self.began:%B %Y}" if self.began else ""
        return f"Session {self.number}{date}"


def spans_of(game: Game, time: datetime | None) -> list[SessionSpan]:
    """There is always one."""
    sessions = game.sessions()
    starts = sessions.starts or (SessionStart(0, None),)
    lasts = [*(start.record - 1 for start in starts[1:]), game.journal.head]
    latest_is_over = bool(sessions.starts) and (
        sessions.closed or game.rules.session.is_gap(sessions.last_played, time)
    )
    return [
        SessionSpan(number, start.record, last, start.at, over=number < len(starts) or latest_is_over)
        for number, (start, last) in enumerate(zip(starts, lasts, strict=True), start=1)
    ]


def session_meant(spans: list[SessionSpan], number: int | None) -> SessionSpan:
    """With no number, it is the last that is over, or else the first."""
    if number is None:
        return next((span for span in reversed(spans) if span.over), spans[0])
    if not 1 <= number <= len(spans):
        choice = f"Choose from 1 to {len(spans)}." if spans[1:] else "This is the first."
        raise Refused(f"There is no session {number}. {choice}", code="out_of_range")
    return spans[number - 1]


def latest_entries(journal: Journal, session: SessionSpan, viewer: Viewer, *, most: int) -> tuple[list[Entry], bool]:
    """Those of a session's last so many lines, and whether that is all. Only lines that the viewer is told of count."""
    reach = most + most // 4
    while True:
        first = max(session.first, session.last + 1 - reach)
        records = standing(journal.records(first, session.last))
        lines = [entries for record in records if (entries := entries_of(record, viewer))]
        if len(lines) > most or first == session.first:
            return [entry for entries in lines[-most:] for entry in entries], len(lines) <= most
        reach *= 2
