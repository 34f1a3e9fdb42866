"""Makes and stocks dungeons from a seed."""

from tenfoot.errors import Refused
from tenfoot.formats.dungeon_toml import completed
from tenfoot.generator.doors import hang_doors
from tenfoot.generator.layout import lay_out
from tenfoot.generator.stocking import stocked
from tenfoot.model.dungeon import Dungeon

FEWEST_ROOMS, MOST_ROOMS = 3, 2_000


def generate(seed: int, rooms: int = 20) -> Dungeon:
    """A mapped and stocked dungeon with so many rooms, not counting corridors."""
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise Refused(
            f"A generated dungeon has from {FEWEST_ROOMS} to {MOST_ROOMS:,} rooms. Choose a number between.",
            code="out_of_range",
        )
    layout = lay_out(seed, rooms)
    bare = Dungeon(start=layout.rooms[0].id, rooms=tuple(layout.rooms), passages=(*layout.needed, *layout.spare))
    return stock(hang_doors(bare, layout.spare, seed), seed)


def stock(dungeon: Dungeon, seed: int) -> Dungeon:
    """The dungeon with descriptions, monsters, traps, treasure, keys and tells wherever it had none."""
    return stocked(completed(dungeon), seed)
