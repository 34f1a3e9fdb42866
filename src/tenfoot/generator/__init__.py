"""Makes and stocks dungeons from a seed."""

from tenfoot.formats.dungeon_toml import completed
from tenfoot.generator.layout import lay_out
from tenfoot.model.dungeon import Dungeon


def generate(seed: int, rooms: int = 20) -> Dungeon:
    """A mapped dungeon with so many rooms, not counting corridors."""
    layout = lay_out(seed, rooms, wetness=3)
    return completed(Dungeon(f"Dungeon {seed}", rooms=tuple(layout.rooms), passages=(*layout.needed, *layout.spare)))
