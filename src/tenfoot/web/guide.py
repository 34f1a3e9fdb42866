"""Reads the guide, whose Markdown and pictures are in the package's `guide` folder."""

from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from msgspec import Struct
from PIL import Image

FOLDER = Path(__file__).parent.parent / "guide"
CONTENTS = "README.md"
FOR_PLAYERS = "players.md"
PICTURE_SCALE = 2
"""A picture has this many pixels for each of the page's, so that it is sharp on a phone."""


class GuidePage(Struct, frozen=True):
    title: str
    html: Markup
    pictures: frozenset[str]
    """Their paths in the folder."""
    links: tuple[str, ...]


@cache
def guide_pages() -> dict[str, GuidePage]:
    """By their files' names. Those are also their addresses, so one link serves the repository and the table."""
    return {path.name: _read(path) for path in FOLDER.glob("*.md")}


def page_after(name: str) -> str | None:
    """The next in the order of the contents."""
    order = (CONTENTS, *guide_pages()[CONTENTS].links)
    return dict(pairwise(order)).get(name)


def _read(path: Path) -> GuidePage:
    markdown = MarkdownIt("js-default")
    blocks = markdown.parse(path.read_text(encoding="utf-8"))
    spans = [span for block in blocks for span in block.children or ()]
    pictures = [span for span in spans if span.type == "image"]
    for picture in pictures:
        _give_size(picture)
    return GuidePage(
        title=blocks[1].content,
        html=Markup(markdown.renderer.render(blocks, markdown.options, {})),
        pictures=frozenset(str(picture.attrs["src"]) for picture in pictures),
        links=tuple(str(span.attrs["href"]) for span in spans if span.type == "link_open"),
    )


def _give_size(picture: Token) -> None:
    with Image.open(FOLDER / str(picture.attrs["src"])) as image:
        picture.attrs |= {"width": image.width // PICTURE_SCALE, "height": image.height // PICTURE_SCALE}
