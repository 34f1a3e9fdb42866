"""Sets the scene for the odds of a line."""

from collections.abc import Sequence
from datetime import datetime

from tenfoot.engine.game import Game
from tenfoot.engine.language.controls import Control
from tenfoot.engine.language.lines import read_line
from tenfoot.engine.odds.branch import Position
from tenfoot.engine.odds.player_state import as_known
from tenfoot.errors import Refused
from tenfoot.model.orders import ChangeRules, Order


def orders_of(typed: str) -> Sequence[Order]:
    line = read_line(typed)
    if isinstance(line.orders[0], Control | ChangeRules):
        raise Refused(f'"{line.text}" has no odds. Ask about something that the party does, such as "wait 12".')
    if line.rolls:
        raise Refused("Odds count every way that the dice can fall. Leave out --roll.")
    return line.orders


def position_of(game: Game, orders: Sequence[Order], *, referee: bool, now: datetime | None = None) -> Position:
    """How things stand, as far as the asker knows. The game must be fresh, and must stay still while this is used."""
    pending = game.state.table.pending
    if pending and (referee or pending.question.player):
        raise Refused(f"A question is waiting: {pending.question.text} Answer it first.")
    position = Position(game.state, game.atlas, game.rules, now=now or game.journal.now)
    return position if referee else as_known(position, orders)
