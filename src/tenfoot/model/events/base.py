"""The base of all events."""

from msgspec import Struct

from tenfoot.model.state import State


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    # An event is in no cycle, and a long log would otherwise keep the garbage collector busy.

    def apply(self, state: State) -> None:
        """Change the state. An event that only tells the story changes nothing."""
