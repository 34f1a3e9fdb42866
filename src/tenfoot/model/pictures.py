"""A level's picture, and where a point of it lies once it is turned, cropped and scaled."""

from math import cos, radians, sin
from typing import Annotated

from tenfoot.model.fields import Amount, Name, Written, about, limits

MAX_CORNERS = 200
"""Of one outline."""

Pixel = tuple[Amount, Amount]
"""A point of a picture as it was given, from its top left. So turning or cropping it moves no room."""
Position = tuple[float, float]

_GUESSED_FEET = 500
"""What the longer side of a picture with no scale is taken for."""


class MapPicture(Written, frozen=True):
    file: Annotated[Name, about("The picture's file, beside the dungeon's.")]
    width: Annotated[Amount, about("Its width in pixels, which pins and outlines count in. 0 takes the file's.")] = 0
    height: Annotated[Amount, about("Its height in pixels. 0 takes the file's.")] = 0
    turn: Annotated[int, limits(ge=0, le=359), about("The degrees clockwise that bring north to the top.")] = 0
    crop: Annotated[
        tuple[Amount, Amount, Amount, Amount] | None,
        about("The part shown, once turned: [x, y, width, height]."),
    ] = None
    feet: Annotated[Amount, about("Its scale: the feet that its whole width stands for. 0 is unknown.")] = 0
    for_players: Annotated[
        Name, about("The picture that players get pieces of: the same file, or a copy of it with no secrets.")
    ] = ""

    @property
    def files(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self.file, self.for_players))))

    @property
    def feet_per_pixel(self) -> float:
        return self.feet / max(self.width, 1) if self.feet else _GUESSED_FEET / max(self.width, self.height, 1)

    @property
    def shown(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of what is shown, once it is turned."""
        xs, ys = self._corners()
        return self.crop or (0, 0, max(xs) - min(xs), max(ys) - min(ys))

    def turned(self, pixel: Position) -> Position:
        """Where a pixel lies once the picture is turned, from the top left of the box that then holds it."""
        (x, y), (xs, ys) = self._spun(pixel), self._corners()
        return x - min(xs), y - min(ys)

    def in_feet(self, pixel: Position) -> Position:
        """How far east and south it is of that top left."""
        x, y = self.turned(pixel)
        return x * self.feet_per_pixel, y * self.feet_per_pixel

    def _corners(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        corners = ((0, 0), (self.width, 0), (0, self.height), (self.width, self.height))
        xs, ys = zip(*map(self._spun, corners), strict=True)
        return xs, ys

    def _spun(self, pixel: Position) -> Position:
        (x, y), angle = pixel, radians(self.turn)
        return round(x * cos(angle) - y * sin(angle), 6), round(x * sin(angle) + y * cos(angle), 6)
