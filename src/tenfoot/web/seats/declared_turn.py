"""The turn that the referee plays from the players' declarations."""

from collections.abc import Sequence

from msgspec.structs import replace

from tenfoot.engine.game import Game
from tenfoot.errors import Refused
from tenfoot.views.declarations import Task, line_of_everyone, line_of_tasks, sifted
from tenfoot.web.seats.seating import Seating, character_named
from tenfoot.web.seats.stamps import LineStamp


class DeclaredTurn:
    def __init__(self, game: Game, waiting: Sequence[Task], only: str) -> None:
        """Of all the tasks that wait, or `only` that of the character with that name."""
        if game.state.table.pending:
            raise Refused("A question is waiting. Answer that first.", code="question_waiting")
        chosen = character_named(game, only) if only else None
        tasks = sifted(game, [task for task in waiting if chosen in (None, task.who)])
        self._game = game
        self._playable = [task for task in tasks if not task.why_not]
        self._lapsed = [task for task in waiting if task.why_not and not only]
        self.left_out = " ".join(
            f"{task.who.name}'s declaration ({task.label}) was not played. {task.why_not}"
            for task in tasks
            if task.why_not
        )
        if not self._playable:
            raise Refused(self.left_out or "Nothing has been declared.", code="nothing_there")
        self.line = line_of_tasks(self._playable) if only else line_of_everyone(game, self._playable)

    def mark_played(self, seating: Seating) -> None:
        """Call it straight after the line. The declarations that had lapsed go with those that were played."""
        journal, seats = self._game.journal, seating.standing(self._game)
        stamp = LineStamp.of(journal, journal.head)
        done = (task.who.id for task in (*self._playable, *self._lapsed))
        seating.keep(*(replace(seats[one], played=stamp) for one in done if one in seats))
