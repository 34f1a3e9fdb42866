"""Cuts a room out of a picture. No pixel from outside its outline has any part in the result."""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from math import ceil, cos, floor, radians, sin

from PIL import Image

from tenfoot.errors import BadFile
from tenfoot.formats.imported import MAX_SIDE
from tenfoot.maps.pieces import Cut
from tenfoot.maps.shapes import Point, box_around

_PIXELS_TO_A_FOOT, _LONGEST = 6, 1400
"""A piece's size follows from its room's alone, and so says nothing of the picture's."""


def decoded(data: bytes) -> Image.Image:
    """A stored picture. Tenfoot made it, but the file that holds it may have come from anyone."""
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG"))
        if max(image.size) <= MAX_SIDE:
            image.load()
            return image
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        pass
    raise BadFile("This level's picture is damaged. Choose it again in the editor.")


def piece_png(source: Image.Image, cut: Cut) -> bytes:
    """Upright, and filling the box round its outline. `source` is stretched to the size of the level's picture."""
    picture = cut.picture
    turned = [picture.turned(pixel) for pixel in cut.outline]
    left, top, width, height = box_around(turned)
    scale = min(_PIXELS_TO_A_FOOT * picture.feet_per_pixel, _LONGEST / max(width, height, 1))
    size = max(1, round(width * scale)), max(1, round(height * scale))
    piece = Image.new("RGBA", size)

    across, down = source.width / max(picture.width, 1), source.height / max(picture.height, 1)
    if part := _inside(source, [(x * across, y * down) for x, y in cut.outline]):
        image, (x, y) = part
        # It is resized before it is turned, since only resizing keeps thin lines when it shrinks.
        sized = image.resize((ceil(image.width / across * scale), ceil(image.height / down * scale)))
        wide, tall = sized.width / image.width * across, sized.height / image.height * down
        east, south = picture.turned((x / across, y / down))
        east, south = round(left - east, 4), round(top - south, 4)
        c, s = cos(radians(picture.turn)), sin(radians(picture.turn))
        from_piece = (
            *(wide * figure for figure in (c / scale, s / scale, c * east + s * south)),
            *(tall * figure for figure in (-s / scale, c / scale, c * south - s * east)),
        )
        upright = sized.transform(size, Image.Transform.AFFINE, from_piece, Image.Resampling.BILINEAR)
        corners = [(round((x - left) * scale, 4), round((y - top) * scale, 4)) for x, y in turned]
        piece.paste(upright, mask=_mask(size, corners))
    file = BytesIO()
    piece.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _inside(source: Image.Image, corners: Sequence[Point]) -> tuple[Image.Image, Point] | None:
    """What is within the corners, and its top left. The rest is blanked before anything can blend it in."""
    x, y, width, height = box_around(corners)
    left, top = floor(x), floor(y)
    right, bottom = min(source.width, ceil(x + width)), min(source.height, ceil(y + height))
    if left >= right or top >= bottom:
        return None
    part = Image.new("RGBA", (right - left, bottom - top))
    mask = _mask(part.size, [(x - left, y - top) for x, y in corners])
    part.paste(source.crop((left, top, right, bottom)).convert("RGBA"), mask=mask)
    return part, (left, top)


def _mask(size: tuple[int, int], corners: Sequence[Point]) -> Image.Image:
    """The pixels whose middles are inside. Pillow's own polygon takes in some that are outside."""
    mask, edges = Image.new("L", size), list(pairwise((*corners, corners[0])))
    for row in range(size[1]):
        y = row + 0.5
        cuts = sorted(x0 + (y - y0) * (x1 - x0) / (y1 - y0) for (x0, y0), (x1, y1) in edges if (y0 <= y) != (y1 <= y))
        for west, east in zip(cuts[::2], cuts[1::2], strict=True):
            mask.paste(255, (ceil(west - 0.5), row, ceil(east - 0.5), row + 1))
    return mask
