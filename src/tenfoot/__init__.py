"""Tenfoot keeps the clock of a tabletop dungeon crawl. Only the names exported here are public."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tenfoot.errors import BadFile, Refused, TenfootError

if TYPE_CHECKING:
    from tenfoot.crawl import Crawl
    from tenfoot.views.entries import Entry
    from tenfoot.views.view import View

__all__ = ["BadFile", "Crawl", "Entry", "Refused", "TenfootError", "View"]

# The engine is imported on first use, so that `__main__` gets to run before it.
_HOMES = {"Crawl": "tenfoot.crawl", "Entry": "tenfoot.views.entries", "View": "tenfoot.views.view"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tenfoot' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
