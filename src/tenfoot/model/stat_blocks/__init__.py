"""The one reader of stat blocks, for whatever is typed, pasted or imported.

Every command imports it, so its patterns are strings, which are compiled on first use.
"""

from tenfoot.model.stat_blocks.finding import find_block, find_blocks
from tenfoot.model.stat_blocks.reading import read_block

__all__ = ["find_block", "find_blocks", "read_block"]
