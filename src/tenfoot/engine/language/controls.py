"""Orders that act on the crawl's history or ask about it, and never reach a procedure."""

from typing import Literal

from tenfoot.model.orders import Order


class Control(Order, frozen=True):
    alone = True


class Undo(Control, frozen=True):
    lines: int = 1


class Redo(Control, frozen=True):
    lines: int = 1


class Override(Control, frozen=True):
    rolls: dict[str, int]


class Reply(Control, frozen=True):
    value: int | None
    """None leaves a roll to the engine after all."""
    is_total: bool


class Query(Control, frozen=True):
    about: Literal["look", "party", "log", "help", "rule"]
    topic: str = ""
