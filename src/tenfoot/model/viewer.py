"""Who is looking, or giving a line."""

from msgspec import Struct


class Viewer(Struct, frozen=True, gc=False, cache_hash=True):
    referee: bool
    character: int | None = None
    """The id of the one character that a player has. None is the players together, who have them all."""

    def plays(self, character: int | None) -> bool:
        """Whether they may act and answer for a character. None, and the stand-in's 0, are anyone's."""
        return self.character is None or not character or character == self.character


REFEREE = Viewer(referee=True)
PLAYERS = Viewer(referee=False)
