"""The pieces of a picture that players get: which they may have, and where each goes on their map."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from tenfoot.engine.game import Game
from tenfoot.knowledge import Knowledge
from tenfoot.maps.chart import Piece
from tenfoot.maps.shapes import box_around, number, text, through
from tenfoot.model.atlas import Atlas
from tenfoot.model.dungeon import Cell, Room
from tenfoot.model.geometry import SQUARE_FEET
from tenfoot.model.pictures import MapPicture, Pixel
from tenfoot.model.viewer import PLAYERS


class Cut(NamedTuple):
    """All that decides what a piece looks like."""

    picture: MapPicture
    outline: tuple[Pixel, ...]

    def placed(self, label: str, origin: Cell) -> Piece:
        left, top = origin[0] * SQUARE_FEET, origin[1] * SQUARE_FEET
        corners = tuple((round(x - left, 2), round(y - top, 2)) for x, y in map(self.picture.in_feet, self.outline))
        # Shapes that are filled as one must all go round the same way, or they cancel where they overlap.
        clockwise = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise((*corners, corners[0]))) > 0
        return Piece(label, corners if clockwise else corners[::-1], (self.picture.for_players, self.picture.turn))


def cut_of(room: Room, atlas: Atlas, known: Knowledge) -> Cut | None:
    picture = atlas.level(room).picture
    if picture and picture.for_players and room.outline and known.has_seen(room):
        return Cut(picture, room.outline)
    return None


def players_cut(game: Game, label: str) -> Cut | None:
    """For the room with this letter on the players' map, if they may have a piece of it as things stand."""
    known = game.situation(PLAYERS).knowledge
    rooms = (game.atlas.room(game.state, room) for room in game.state.site.visited if known.room_key(room) == label)
    return next((cut_of(room, game.atlas, known) for room in rooms), None)


def draw_pieces(pieces: Iterable[Piece], editions: dict[tuple[str, int], int]) -> str:
    """A piece's address must change with its picture, yet tell nothing of it. So `editions` numbers the sources."""
    images = []
    for label, corners, source in pieces:
        edition, edge = editions.setdefault(source, len(editions)), through(corners)
        x, y, width, height = map(number, box_around(corners))
        images.append(
            f'<image class="m-picture" href="pieces/{text(label)}?v={crc32(f"{edition}{edge}".encode()):x}" '
            f'x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none"/>'
        )
    return "".join(images)
