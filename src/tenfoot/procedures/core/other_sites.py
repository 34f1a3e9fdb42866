"""What a procedure can learn of the dungeons that the party is away from."""

from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.state import State


class OtherSites:
    """A crawl in play reads them from its journal. Odds and rehearsals end on reaching one, and take it as empty."""

    def atlas_of(self, state: State, site: str) -> Atlas:
        return Atlas(Dungeon())

    def packed(self, state: State, site: str) -> bytes:
        """Its `IdleSite`. It is empty for a dungeon that the party has yet to reach."""
        return b""

    def next_record(self) -> int:
        """The number of the record that will hold what happens now."""
        return 0
