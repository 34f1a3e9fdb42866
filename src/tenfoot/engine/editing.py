"""What the editor asks of a crawl. Each function takes a game that has been refreshed."""

from collections.abc import Iterable

from tenfoot.engine.edits_in_play import dungeon_to_edit
from tenfoot.engine.game import Game
from tenfoot.engine.history import Record
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.events.edits import DungeonEdited


def editable_dungeon(game: Game) -> Dungeon:
    return dungeon_to_edit(game.atlas, game.state)


def can_undo_edit(game: Game) -> bool:
    """Whether the line that an undo would take back is an edit."""
    return _is_edit(game.journal.records(game.journal.head, game.journal.head))


def can_redo_edit(game: Game) -> bool:
    after = game.journal.head + 1
    return after <= game.journal.tip and _is_edit(game.journal.records(after, after))


def _is_edit(records: Iterable[Record]) -> bool:
    return any(isinstance(event, DungeonEdited) for record in records for event in record.events)
