"""What one screen shows of the seats and their declarations."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tenfoot.engine.game import Game
from tenfoot.model.party import Character
from tenfoot.model.state.table import PrivateNote
from tenfoot.model.viewer import Viewer
from tenfoot.views.declarations import Task, can_declare, makes_a_round, task_of
from tenfoot.views.entries import Entry
from tenfoot.views.town import Account, account_of
from tenfoot.web.seats.last_session import last_session_ended
from tenfoot.web.seats.seating import PlayerSeat, Seating


class SeatRow(NamedTuple):
    name: str
    calling: str
    dead: bool
    taken: bool
    locked: bool
    withheld: bool
    """Whether there are private words from before its player took it. Only the referee is told."""


class SeatsModel:
    def __init__(self, game: Game, seating: Seating | None, viewer: Viewer) -> None:
        self._game, self._seating, self._viewer = game, seating, viewer
        self._now = game.situation(viewer)
        self.own: Character | None = game.state.by_id(viewer.character) if viewer.character else None
        """The character whose seat this screen is."""

    @cached_property
    def _seats(self) -> dict[int, PlayerSeat]:
        return self._seating.standing(self._game) if self._seating else {}

    @property
    def rows(self) -> list[SeatRow]:
        return [self._row(one, self._seats.get(one.id)) for one in self._game.state.party.members]

    def _row(self, who: Character, seat: PlayerSeat | None) -> SeatRow:
        taken, withheld = bool(seat and seat.key), False
        if seat and taken and self._viewer.referee:
            withheld = not all(seat.viewer.may_read(who.id, note.at) for note in self._now.knowledge.private_notes(who))
        return SeatRow(who.name, who.calling, who.dead, taken, bool(seat and seat.locked), withheld)

    @cached_property
    def tasks(self) -> list[Task]:
        """The declarations that wait to be played: all of them for the referee, and for a player their own."""
        tasks = []
        for seat in self._seats.values():
            who = self._game.state.by_id(seat.character)
            if not (who and seat.declaration and (self._viewer.referee or who is self.own)):
                continue
            if not (seat.played and seat.played.stands(self._game.journal)):
                tasks.append(task_of(self._now, who, seat.declaration))
        return [task for task in tasks if task]

    @property
    def awaited(self) -> list[str]:
        """The names of those whose players could declare, and have nothing to be played."""
        ready = {task.who.id for task in self.tasks if not task.why_not}
        seated = {seat.character for seat in self._seats.values() if seat.key}
        return [one.name for one in self._game.state.party.able() if one.id in seated - ready]

    @property
    def makes_a_round(self) -> bool:
        return makes_a_round(self._now, self.tasks)

    @property
    def can_declare(self) -> bool:
        return can_declare(self._now)

    @property
    def may_answer(self) -> bool:
        question = self._now.knowledge.question()
        return bool(question and self._viewer.plays(question.character))

    @property
    def unread_whispers(self) -> list[PrivateNote]:
        if self.own is None:
            return []
        read, notes = self._seats[self.own.id].whispers_read, self._now.knowledge.private_notes(self.own)
        unread = [note for note in notes if note.whispered and note.at and not (read and note.at <= read)]
        ended = last_session_ended(self._game) if unread else None
        return [note for note in unread if not (ended and note.at and note.at < ended)]

    @property
    def notes_told(self) -> list[tuple[Character, PrivateNote]]:
        """What players have told the referee alone, until the referee dismisses it."""
        seats = self._seats if self._viewer.referee else {}
        return [
            (who, note)
            for who in self._game.state.party.members
            if who.id in seats and seats[who.id].notes_told
            for note in self._now.knowledge.private_notes(who)
            if note.number in seats[who.id].notes_told and not note.whispered
        ]

    def unheard(self, entries: Iterable[Entry]) -> str:
        """A warning, if these entries whisper to someone who has no player."""
        for entry in entries:
            name = entry.details.get("to") if entry.type == "note" else None
            if name and not any(row.taken for row in self.rows if row.name == name):
                return f"Nobody has {name}'s seat, so nobody was told. Once it is taken, you can pass that on."
        return ""

    @property
    def account(self) -> Account | None:
        return account_of(self._now, self.own) if self.own else None
