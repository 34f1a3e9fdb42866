"""Tenfoot keeps the clock of a tabletop dungeon crawl. Only the names exported here are public."""

from tenfoot.crawl import Crawl
from tenfoot.errors import BadFile, Refused, TenfootError
from tenfoot.views.entries import Entry
from tenfoot.views.view import View

__all__ = ["BadFile", "Crawl", "Entry", "Refused", "TenfootError", "View"]
