"""The sessions of a crawl that an earlier release played. It kept no count, so they are found from its records."""

from collections.abc import Iterable

from tenfoot.engine.history import Record
from tenfoot.engine.language.recorded import line_of_record
from tenfoot.errors import Refused
from tenfoot.model.events.notices.table import SessionOver
from tenfoot.model.events.table import SessionTimed
from tenfoot.model.state import Sessions, SessionStart
from tenfoot.procedures.time.breaks import is_play
from tenfoot.procedures.time.session import Session


def sessions_in(records: Iterable[Record], rule: Session) -> Sessions:
    """`records` are all of them. A session closes where it was ended, or at a long gap of real time."""
    starts: list[SessionStart] = []
    last_played, playing = None, False
    for number, record in enumerate(records):
        if record.overrides:  # It has the time of the line that it plays again.
            continue
        if rule.is_gap(last_played, record.now):
            playing = False
        # A table that walked away at the agreed time is told that the session is over by next week's first line.
        ends_this_one = playing and ends_a_session(record)
        if not playing and _was_play(record):
            starts.append(SessionStart(number if starts else 0, record.now))
            playing = True
        if playing or not number:
            last_played = record.now or last_played
        if ends_this_one:
            playing = False
    return Sessions(tuple(starts), last_played, closed=bool(starts) and not playing)


def _was_play(record: Record) -> bool:
    if not record.text or record.is_answer:
        return False
    try:
        return any(map(is_play, line_of_record(record).orders))
    except Refused:  # This release cannot read it.
        return False


def ends_a_session(record: Record) -> bool:
    return any(
        isinstance(event, SessionOver) or (isinstance(event, SessionTimed) and event.over) for event in record.events
    )
