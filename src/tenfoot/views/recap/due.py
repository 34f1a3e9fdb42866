"""Whether a screen opens with a recap. This reads at most one record, however long the crawl."""

from datetime import datetime

from tenfoot.engine.game import Game
from tenfoot.engine.past_sessions import ends_a_session
from tenfoot.model.viewer import PLAYERS
from tenfoot.procedures.time.breaks import is_between_sessions


def recap_key(game: Game, time: datetime | None) -> str:
    """Empty while a session goes on. It changes after a long gap, so that a recap dismissed last week comes back."""
    sessions, journal, rule = game.state.table.sessions, game.journal, game.rules.session
    if sessions is None:
        (last,) = journal.records(journal.head, journal.head)
        long_ago = rule.is_gap(last.now, time)
        return f"uncounted {long_ago}" if journal.head and (long_ago or ends_a_session(last)) else ""
    if not is_between_sessions(game.situation(PLAYERS), time):
        return ""
    return f"{sessions.number} {game.state.turn} {rule.is_gap(sessions.last_played, time)}"
