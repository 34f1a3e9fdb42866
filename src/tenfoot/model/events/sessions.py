"""Events of the real time at the table: sessions that begin and close, and pauses."""

from datetime import datetime

from msgspec.structs import replace

from tenfoot.model.events.base import Event
from tenfoot.model.state import Sessions, SessionStart, State


def _change(state: State, **fields: object) -> None:
    state.table.sessions = replace(state.table.sessions or Sessions(), **fields)


class SessionsCounted(Event, frozen=True, tag="sessions_counted"):
    """The sessions so far, as the records show them. The state keeps the count from here on."""

    sessions: Sessions

    def apply(self, state: State) -> None:
        state.table.sessions = self.sessions


class SessionBegan(Event, frozen=True, tag="session_began"):
    number: int
    start: SessionStart

    def apply(self, state: State) -> None:
        earlier = state.table.sessions.starts if state.table.sessions else ()
        state.table.sessions = Sessions((*earlier, self.start), self.start.at)


class SessionClosed(Event, frozen=True, tag="session_closed"):
    def apply(self, state: State) -> None:
        _change(state, closed=True, paused=False, seconds_left=None)


class PlayTimed(Event, frozen=True, tag="play_timed"):
    at: datetime

    def apply(self, state: State) -> None:
        _change(state, last_played=self.at)


class PlayPaused(Event, frozen=True, tag="paused"):
    seconds_left: int | None = None

    def apply(self, state: State) -> None:
        state.table.session_ends = None
        _change(state, paused=True, seconds_left=self.seconds_left)


class PlayResumed(Event, frozen=True, tag="resumed"):
    ends: datetime | None = None

    def apply(self, state: State) -> None:
        state.table.session_ends = self.ends
        _change(state, paused=False, seconds_left=None)
