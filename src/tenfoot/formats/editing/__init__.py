"""Carries out the editor's operations on a dungeon, and checks the result as a file would be."""

from tenfoot.formats.editing.applying import Edited, edited

__all__ = ["Edited", "edited"]
