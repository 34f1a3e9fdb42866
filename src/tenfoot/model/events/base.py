"""The base of all events."""

from msgspec import Struct

from tenfoot.model.state import State


class Event(Struct, frozen=True, omit_defaults=True):
    def apply(self, state: State) -> None:
        """Change the state. An event that only tells the story changes nothing."""
