"""Orders that act on the crawl's history or ask about it, and never reach a procedure."""

from typing import Annotated, Literal

from msgspec import Meta

from tenfoot.model.orders import Order


class Control(Order, frozen=True):
    alone = True


class Undo(Control, frozen=True):
    lines: Annotated[int, Meta(ge=1, le=999_999)] = 1


class Redo(Control, frozen=True):
    lines: Annotated[int, Meta(ge=1, le=999_999)] = 1


class Override(Control, frozen=True):
    rolls: dict[str, int]


class Reply(Control, frozen=True):
    value: Annotated[int, Meta(gt=-(10**9), lt=10**9)] | None
    """None leaves a roll to the engine after all."""
    is_total: bool
    way: str = ""
    """The name of a way that is chosen, in place of its number."""


class Query(Control, frozen=True):
    about: Literal["look", "party", "log", "help", "rule", "read", "recap", "sites", "restocking", "prices"]
    topic: str = ""
