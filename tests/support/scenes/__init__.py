"""Every state of the web table, a module to a subject. Each scene brings a page to its state."""

from importlib import import_module
from pkgutil import iter_modules

from support.scenes.common import QUIET, SCENES, WINCH_ROOM, delve, menu, tab, tool, winch_room

__all__ = ["QUIET", "SCENES", "WINCH_ROOM", "delve", "menu", "tab", "tool", "winch_room"]

for _subject in iter_modules(__path__):
    import_module(f"{__name__}.{_subject.name}")
