"""When the last session ended. A whisper from before then is no longer news."""

from datetime import datetime

from tenfoot.engine.game import Game
from tenfoot.model.events.sessions import PlayTimed, SessionClosed


def last_session_ended(game: Game) -> datetime | None:
    """None during the first. One that the table walked away from ended with its last line of play."""
    sessions, journal = game.state.table.sessions, game.journal
    if not (sessions and (sessions.closed or sessions.starts[1:])):
        return None
    closed = None
    for number in range(journal.head if sessions.closed else sessions.starts[-1].record, -1, -1):
        (record,) = journal.records(number, number)
        for event in reversed(record.events):
            if isinstance(event, SessionClosed):
                closed = record.now
            elif closed and isinstance(event, PlayTimed):
                return event.at if game.rules.session.is_gap(event.at, closed) else closed
    return closed
