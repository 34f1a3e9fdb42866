"""Reads what a door is made of from the words that an exported map has for it."""

import re

from msgspec.structs import replace

from tenfoot.model.dungeon import Passage

_MATERIALS = {
    "strong wooden": "iron-bound wood",  # In the games that donjon serves, the bands are what make it strong.
    "ironbound": "iron-bound wood",
    "iron-bound": "iron-bound wood",
    "wooden": "wood",
    "stone": "stone",
    "iron": "iron",
}
# The word must stand next to the door, so that a stone frame or an iron ring is not taken for it.
_MADE_OF = re.compile(rf"\b({'|'.join(_MATERIALS)})(?: double)? (?:doors?|gates?|portcullis)\b")


def with_material(way: Passage, description: str) -> Passage:
    """The passage with the material that its description names, if any. Nothing is heard through a stone door."""
    named = _MADE_OF.search(description.lower())
    material = _MATERIALS[named[1]] if named else ""
    return replace(way, material=material, thick=material == "stone" and way.kind == "door")
