"""The bases of all events."""

from typing import ClassVar

from msgspec import Struct

from tenfoot.model.state import State


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    # An event is in no cycle, and a long log would otherwise keep the garbage collector busy.

    def apply(self, state: State) -> None:
        """Change the state. An event that only tells the story changes nothing."""


class Notice(Event, frozen=True, kw_only=True):
    """Something that the table is told. The context's `announce`, `tell_referee` and `hint` say who is."""

    public: bool = False
    once: str = ""
    """For a hint, the key of the mark that keeps it from being given again."""
    futile: ClassVar[bool] = False
    """Whether it says that what was tried had no chance."""

    def apply(self, state: State) -> None:
        if self.once:
            state.marks[self.once] = 1
