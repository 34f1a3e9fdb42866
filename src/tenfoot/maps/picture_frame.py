"""How a level's picture lies on the referee's map: turned, cropped, and at a size that suits the marks."""

from typing import NamedTuple
from urllib.parse import quote

from tenfoot.maps.shapes import Box, Point, number
from tenfoot.model.pictures import MapPicture, Position

_SHORTEST, _LONGEST = 200, 1200
"""The units along what is shown. Between these a unit is a foot. Past them, marks would hide a room or be specks."""

Matrix = tuple[float, float, float, float, float, float]
"""As SVG has it."""


class PictureFrame(NamedTuple):
    picture: MapPicture
    scale: float
    """The map's units to a pixel."""
    matrix: Matrix
    """From the picture's pixels to the map's units."""
    box: Box

    @classmethod
    def of(cls, picture: MapPicture) -> "PictureFrame":
        left, top, width, height = picture.shown
        longer = max(width, height, 1)
        scale = min(max(picture.feet_per_pixel, _SHORTEST / longer), _LONGEST / longer)
        (x, y), (x1, y1), (x2, y2) = map(picture.turned, ((0, 0), (1, 0), (0, 1)))
        a, b, c, d, e, f = (round(figure * scale, 6) for figure in (x1 - x, y1 - y, x2 - x, y2 - y, x, y))
        return cls(picture, scale, (a, b, c, d, e, f), (left * scale, top * scale, width * scale, height * scale))

    def point(self, pixel: Position) -> Point:
        (a, b, c, d, e, f), (x, y) = self.matrix, pixel
        return a * x + c * y + e, b * x + d * y + f

    @property
    def svg(self) -> str:
        return self.cropped(self.image(f"pictures/{quote(self.picture.file, safe='')}"))

    def image(self, address: str, label: str = 'class="m-picture"') -> str:
        picture, matrix = self.picture, " ".join(map(str, self.matrix))
        return (
            f'<image {label} href="{address}" transform="matrix({matrix})" '
            f'width="{picture.width}" height="{picture.height}" preserveAspectRatio="none"/>'
        )

    def cropped(self, image: str) -> str:
        left, top, width, height = map(number, self.box)
        box = f'x="{left}" y="{top}" width="{width}" height="{height}" viewBox="{left} {top} {width} {height}"'
        return f"<svg {box}>{image}</svg>"
