"""A session summed up for one viewer. It is made of their entries and their view, and so keeps the same secrets."""

from tenfoot.engine.game import Game
from tenfoot.model.viewer import Viewer
from tenfoot.procedures.time import breaks
from tenfoot.views.recap.happenings import happenings, notes
from tenfoot.views.recap.lines import Recap, RecapPart
from tenfoot.views.recap.loose_ends import loose_ends
from tenfoot.views.recap.spans import SessionSpan, latest_entries
from tenfoot.views.recap.standing import how_things_stand
from tenfoot.views.view_building import timer_view, view_of

MOST_LINES = 2000
"""A recap reads no more of a session's lines than this, so that the longest is still quick."""


def recap_of(game: Game, viewer: Viewer, session: SessionSpan) -> Recap:
    entries, whole = latest_entries(game.journal, session, viewer, most=MOST_LINES)
    then = game.situation_after(session.last, viewer)
    view = view_of(then, breaks.sessions_of(then).last_played)
    timers = [timer_view(then, timer) for timer in then.knowledge.timers() if not timer.secret]
    parts = (
        RecapPart("How things stand", how_things_stand(view, timers)),
        RecapPart("What happened" if whole else f"What happened in its last {MOST_LINES:,} lines", happenings(entries)),
        RecapPart("Notes", notes(entries)),
        RecapPart("Loose ends", loose_ends(then)),
    )
    return Recap(session.title, [part for part in parts if part.lines])
