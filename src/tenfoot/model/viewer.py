"""Who is looking, or giving a line."""

from datetime import datetime

from msgspec import Struct


class Viewer(Struct, frozen=True, gc=False, cache_hash=True):
    referee: bool
    character: int | None = None
    """The id of the one character that a player has. None is the players together."""
    since: datetime | None = None
    """When that player took the character. Earlier private words were for somebody else."""
    seated: frozenset[int] = frozenset()
    """For the players together, the ids of the characters who have a player of their own."""

    def plays(self, character: int | None) -> bool:
        """Whether they may act and answer for a character. None, and the stand-in's 0, are anyone's."""
        if not character:
            return True
        return character not in self.seated if self.character is None else character == self.character

    def may_read(self, character: int | None, at: datetime | None) -> bool:
        """Whether they may read what was private to a character's player at that time."""
        if self.referee:
            return True
        return character is not None and character == self.character and not (self.since and at and at < self.since)


REFEREE = Viewer(referee=True)
PLAYERS = Viewer(referee=False)
