"""A program's own way of playing."""

from collections.abc import Sequence

from tenfoot.errors import Refused
from tenfoot.views.entries import Entry
from tenfoot.views.view import View


class Player:
    """Subclass this, and give an instance to `simulate` as a style. Each delve is played by a deep copy of it.

    It is shown only what players see. Whatever it does not decide, a built-in party does.
    """

    style = "careful"
    """The built-in style of that party."""

    @property
    def name(self) -> str:
        """What the report calls it."""
        return type(self).__name__

    def act(self, view: View, told: list[Entry]) -> str | None:
        """The next line, as a player would type it, or None. `told` is what has happened since it was last asked."""
        return None

    def answer(self, question: str, ways: Sequence[str]) -> str | None:
        """One of the ways, which may be just "yes" and "no", or None."""
        return None

    def refused(self, line: str, refusal: Refused) -> None:
        """Is told that the rules did not allow a line. The built-in party then makes that move."""
