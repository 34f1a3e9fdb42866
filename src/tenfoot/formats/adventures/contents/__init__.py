"""Reads what the words of a key say is there: monsters, treasure, traps, ways out and tables."""

from tenfoot.formats.adventures.contents.assembly import dungeon_from

__all__ = ["dungeon_from"]
