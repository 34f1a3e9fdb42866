"""Makes and stocks dungeons from a seed."""

from msgspec.structs import replace

from tenfoot.errors import Refused
from tenfoot.formats.dungeon_toml import completed
from tenfoot.generator.doors import hang_doors
from tenfoot.generator.layout import lay_out
from tenfoot.generator.set_pieces import with_set_pieces
from tenfoot.generator.slides import with_slides
from tenfoot.generator.stocking import stocked
from tenfoot.generator.wings import depth, wings_of
from tenfoot.model.dungeon import Dungeon

FEWEST_ROOMS, MOST_ROOMS = 3, 2_000


def generate(seed: int, rooms: int = 20, level: int = 1) -> Dungeon:
    """A mapped and stocked dungeon with so many rooms, not counting corridors. Its first floor is of this level."""
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise Refused(
            f"A generated dungeon has from {FEWEST_ROOMS} to {MOST_ROOMS:,} rooms. Choose a number between.",
            code="out_of_range",
        )
    layout = lay_out(seed, rooms)
    sunk = tuple(replace(room, level=room.level + depth(level) - 1) for room in layout.rooms)
    bare = Dungeon(start=sunk[0].id, rooms=sunk, passages=(*layout.needed, *layout.spare))
    dungeon = stock(with_slides(hang_doors(bare, layout.spare, seed), layout.spare, seed), seed)
    for wing in wings_of(bare, seed):
        dungeon = with_set_pieces(dungeon, wing.levels, wing.dice(seed, "set pieces"))
    return dungeon


def stock(dungeon: Dungeon, seed: int) -> Dungeon:
    """The dungeon with descriptions, monsters, traps, treasure, keys and tells wherever it had none.

    One that is played from a book is left as it is, since a room that looks empty here is not empty there.
    """
    return dungeon if dungeon.partial else stocked(completed(dungeon), seed)
