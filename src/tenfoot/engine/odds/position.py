"""What a line is tried against."""

from datetime import datetime
from typing import NamedTuple

from tenfoot.model.atlas import Atlas
from tenfoot.model.state import State
from tenfoot.model.viewer import REFEREE, Viewer
from tenfoot.procedures.ruleset import Ruleset


class Position(NamedTuple):
    """All that a line is played against."""

    state: State
    atlas: Atlas
    rules: Ruleset
    viewer: Viewer = REFEREE
    now: datetime | None = None
    cycle: int = 1
    """The turns between checks, when the party could be at any point among them."""
