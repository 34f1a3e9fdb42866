"""Reads a file of monsters: text, Markdown, a spreadsheet, Foundry's actors or Tenfoot's own TOML."""

from tenfoot.formats.bestiaries.entries import Bestiary
from tenfoot.formats.bestiaries.files import parse_bestiary, read_bestiary

__all__ = ["Bestiary", "parse_bestiary", "read_bestiary"]
