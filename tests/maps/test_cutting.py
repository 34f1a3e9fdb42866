"""A piece holds what is inside its room's outline, upright, and nothing else."""

from io import BytesIO

import pytest
from PIL import Image
from support.pictured import BLUE, GREEN, OUTLINES, RED, SIZE, painted
from support.pictures_made import saved

from tenfoot.errors import BadFile
from tenfoot.maps.cutting import decoded, piece_png
from tenfoot.maps.pieces import Cut
from tenfoot.model.pictures import MapPicture


def cut(source, outline, turn=0, feet=200):
    return piece_png(source, Cut(MapPicture("map.png", *SIZE, turn=turn, feet=feet), outline))


def opened(png):
    return Image.open(BytesIO(png))


@pytest.mark.parametrize(
    ("turn", "size", "red_at"),
    [(0, (240, 180), (20, 90)), (90, (180, 240), (90, 20)), (180, (240, 180), (220, 90)), (270, (180, 240), (90, 220))],
)
def test_a_piece_is_turned_with_its_picture(turn, size, red_at):
    piece = opened(cut(painted(), OUTLINES["1"], turn))
    assert piece.size == size
    assert piece.getpixel(red_at) == (*RED, 255)
    assert piece.getpixel((size[0] - red_at[0], size[1] - red_at[1])) == (*GREEN, 255)


@pytest.mark.parametrize("turn", [0, 7, 90, 225])
@pytest.mark.parametrize(("size", "feet"), [(SIZE, 200), (SIZE, 20), ((800, 600), 200), ((200, 150), 200)])
def test_nothing_outside_the_outline_has_any_part_in_a_piece(turn, size, feet):
    assert cut(painted(BLUE, size), OUTLINES["2"], turn, feet) == cut(painted(RED, size), OUTLINES["2"], turn, feet)


def test_a_piece_is_blank_outside_its_outline_and_has_no_metadata():
    source = painted()
    source.info["comment"] = "swordfish"
    piece = opened(cut(source, OUTLINES["2"]))
    assert piece.crop((0, 120, 180, 300)).getcolors() == [(180 * 180, (0, 0, 0, 0))]
    assert piece.getpixel((240, 200)) == (*GREEN, 255)
    assert piece.info == {}


def test_the_size_of_a_piece_does_not_follow_that_of_its_picture():
    assert {opened(cut(painted(size=size), OUTLINES["1"])).size for size in (SIZE, (1600, 1200))} == {(240, 180)}


@pytest.mark.parametrize("outline", [((500, 500), (600, 500), (600, 600)), ((0, 0), (50, 0), (90, 0))])
def test_an_outline_that_holds_nothing_gives_a_blank_piece(outline):
    assert opened(cut(painted(), outline)).getbbox(alpha_only=False) is None


def test_a_damaged_picture_is_reported():
    with pytest.raises(BadFile, match="damaged"):
        decoded(saved(painted())[:200])
