"""The small key of `adventure`, traced on a picture that the tests paint."""

from PIL import Image

from support.adventure import KEY
from support.pictures_made import saved
from tenfoot import Crawl
from tenfoot.crawl import pictures_of
from tenfoot.formats.imported import Picture

SIZE = 400, 300
QUIET = {"encounter": 6, "stuck": 6, "trigger": 6}
RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)


def rectangle(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


OUTLINES = {
    "1": rectangle(40, 40, 120, 100),
    "2": ((200, 40), (300, 40), (300, 140), (260, 140), (260, 80), (200, 80)),
    "3": rectangle(40, 200, 120, 260),
}


def painted(rock=BLUE, size=SIZE):
    """Room 1 is red in the west and green in the east. Room 2 is green. All else, room 3 too, is rock."""
    image = Image.new("RGB", size, rock)
    for colour, box in (
        (RED, (40, 40, 80, 100)), (GREEN, (80, 40, 120, 100)), (GREEN, (200, 40, 300, 80)), (GREEN, (260, 40, 300, 140))
    ):  # fmt: skip
        image.paste(colour, tuple(figure * size[0] // SIZE[0] for figure in box))
    return image


def stored(image):
    return Picture.of(saved(image), image.size, "image/png")


def edit_over_http(server, crawl, *edits):
    answer = server.order(crawl.removesuffix("solo/"), {"do": "edit_dungeon", "edits": edits})
    assert answer.status_code == 200, answer.text


def add_picture(server, crawl, picture):
    with Crawl.open(server.data / "crawls" / f"{crawl.split('/')[-2]}.tenfoot") as opened:
        pictures_of(opened).add_picture(picture)


def traced_crawl(server, picture, outlines=OUTLINES, **keys):
    """The address of a new crawl on that picture, with two pixels to a foot."""
    crawl = server.begin(dungeon=server.add("cellars.toml", KEY).json()["name"], party="none")
    add_picture(server, crawl, picture)
    keys = {"file": picture.name, "width": picture.width, "height": picture.height, "feet": picture.width // 2} | keys
    places = ({"edit": "place", "room": room, "level": 1, "outline": outline} for room, outline in outlines.items())
    edit_over_http(server, crawl, {"edit": "picture", "level": 1, "picture": keys}, *places)
    return crawl
