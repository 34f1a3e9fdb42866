"""Sets up the position from which the odds of a line are worked out."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple, Self

from tenfoot.engine.game import Game
from tenfoot.engine.language.controls import Control
from tenfoot.engine.language.lines import Line
from tenfoot.engine.odds.player_state import as_known
from tenfoot.engine.odds.position import Position
from tenfoot.errors import Refused
from tenfoot.model.atlas import Atlas
from tenfoot.model.orders import AddParty, ChangeRules, Describe, Fight, Flee, Order, Visit
from tenfoot.model.state import State
from tenfoot.model.viewer import Viewer
from tenfoot.procedures.core.situation import Situation
from tenfoot.procedures.ruleset import Ruleset


class GameCopy(NamedTuple):
    """A game as it stood. Odds can be worked out from it on any thread, while the game itself plays on."""

    state: State
    atlas: Atlas
    rules: Ruleset
    now: datetime | None

    @classmethod
    def of(cls, game: Game) -> Self:
        """The game must be fresh."""
        return cls(game.state.copy(), game.atlas, game.rules, game.journal.now)

    def situation(self, viewer: Viewer) -> Situation:
        return Situation(self.state, self.atlas, self.rules, viewer)


def orders_of(line: Line) -> Sequence[Order]:
    if isinstance(line.orders[0], Control | ChangeRules | Describe | AddParty | Visit):
        raise Refused(
            f'"{line.text}" has no odds. Ask about something that the party does, such as "wait 12".',
            code="not_understood",
        )
    if line.rolls:
        raise Refused("Odds count every way that the dice can fall. Leave out --roll.", code="not_understood")
    return line.orders


def position_of(game: GameCopy, orders: Sequence[Order], viewer: Viewer, now: datetime | None = None) -> Position:
    """How things stand, as far as the asker knows."""
    if question := game.situation(viewer).knowledge.question():
        raise Refused(f"A question is waiting: {question.text} Answer it first.", code="question_waiting")
    if not viewer.referee and game.state.encounter and any(isinstance(order, Fight | Flee) for order in orders):
        raise Refused("Players get no odds for that, since they depend on the monsters' figures.", code="secret")
    position = Position(game.state, game.atlas, game.rules, now=now or game.now)
    return position if viewer.referee else as_known(game.situation(viewer), orders, position.now)
