"""The one answer to "may this viewer know it?", for words, views, maps, odds and offers.

Each answer is an allow-list: what is not named here is not known.
"""

from tenfoot.knowledge.groups import SeenGroup, seen_groups, title_of
from tenfoot.knowledge.state import Knowledge

__all__ = ["Knowledge", "SeenGroup", "seen_groups", "title_of"]
