"""Draws a picture, an SVG or a page of a PDF afresh, as plain pixels. `pictures` runs this in a separate process."""

import re
from io import BytesIO
from pathlib import PurePath
from typing import Any
from xml.etree import ElementTree

from PIL import Image, ImageChops, ImageOps

from tenfoot.errors import BadFile
from tenfoot.formats.imported import MAX_SIDE, MeasuredPicture, Picture
from tenfoot.formats.isolation import report_progress
from tenfoot.formats.text import decode, notify

MAX_PIXELS = 100_000_000

_DRAWN_SIDE = 3300
"""For an SVG or a page, which have no pixels of their own. It is 300 to the inch on a letter's long side."""
_PREVIEW_SIDE = 320
_DRAWING_COLOURS = 20_000
"""A picture with more is taken for a photograph or a painting."""
_JFIF = {"jfif", "jfif_version", "jfif_unit", "jfif_density"}
_EMBEDDED = re.compile(r"\s*data:image/(?:png|jpe?g|gif|webp);base64,[\w+/=\s]*")
_OWN_PART = re.compile(r"\s*#[^/\\]*")


def from_pixels(name: str, data: bytes) -> MeasuredPicture:
    Image.MAX_IMAGE_PIXELS = None  # The limit below has a better message.
    try:
        image = Image.open(BytesIO(data), formats=("PNG", "JPEG", "WEBP"))
        if image.width * image.height > MAX_PIXELS:
            size, limit = f"{image.width:,} by {image.height:,} pixels", f"{MAX_PIXELS // 1_000_000} megapixels"
            raise BadFile(f"{name}: at {size} it is larger than the limit of {limit}. Save a smaller copy.")
        image.load()
    except (OSError, SyntaxError, ValueError):
        raise BadFile(f"{name}: the picture is damaged or cut short. Save or download it again.") from None
    if kept := _made_here(name, data, image):
        return MeasuredPicture(kept, image.size)
    photograph = image.format in ("JPEG", "MPO")
    ImageOps.exif_transpose(image, in_place=True)
    return MeasuredPicture(_stored(image, photograph=photograph), image.size)


def from_svg(name: str, data: bytes) -> MeasuredPicture:
    import resvg_py

    try:
        root = ElementTree.fromstring(decode(name, data).lstrip())
    except ElementTree.ParseError as error:
        raise _broken_svg(name, error) from None
    if _drop_outside_links(root):
        notify(f"{PurePath(name).name}: it shows other files, which were left out. To keep them, export it as PNG.")
    markup = ElementTree.tostring(root, encoding="unicode")
    try:
        drawn = resvg_py.svg_to_bytes(markup, background="white", width=_DRAWN_SIDE, height=_DRAWN_SIDE, dpi=96)
    except ValueError as error:
        raise _broken_svg(name, error) from None
    image = Image.open(BytesIO(drawn))
    return MeasuredPicture(_stored(image), _stated_size(root) or image.size)


def _broken_svg(name: str, error: Exception) -> BadFile:
    return BadFile(f"{name}: this SVG is broken ({error}). Save it again, or export it as PNG.")


def page_count(name: str, data: bytes) -> int:
    return len(_opened_pdf(name, data))


def from_page(name: str, data: bytes, number: int) -> Picture:
    return _stored(_drawn_page(name, _opened_pdf(name, data), number, _DRAWN_SIDE))


def previews(name: str, data: bytes, numbers: list[int]) -> list[Picture]:
    pdf, made = _opened_pdf(name, data), []
    for number in numbers:
        made.append(_stored(_drawn_page(name, pdf, number, _PREVIEW_SIDE), photograph=True))
        report_progress("Drawing pages", len(made), len(numbers))
    return made


def _made_here(name: str, data: bytes, image: Image.Image) -> Picture | None:
    """The picture as it is, if it has come back in a download. Saving a JPEG again would blur it and rename it."""
    bare = image.info.keys() <= _JFIF and image.mode in ("L", "RGB") and max(image.size) <= MAX_SIDE
    if not bare or image.format not in ("PNG", "JPEG"):
        return None
    picture = Picture.of(data, image.size, Image.MIME[image.format])
    return picture if name.endswith(picture.name) else None


def _stored(image: Image.Image, *, photograph: bool = False) -> Picture:
    """A drawing is kept as PNG, which leaves its lines crisp, unless that is far larger than JPEG."""
    image = _opaque(image)
    image.thumbnail((MAX_SIDE, MAX_SIDE), Image.Resampling.LANCZOS)
    if image.mode == "RGB" and not ImageChops.difference(image, image.convert("L").convert("RGB")).getbbox():
        image = image.convert("L")
    image.info.clear()
    jpeg = _saved(image, "JPEG", quality=85, subsampling=0, optimize=True)
    if not photograph and image.getcolors(_DRAWING_COLOURS) and len(png := _saved(image, "PNG")) < 2 * len(jpeg):
        return Picture.of(png, image.size, "image/png")
    return Picture.of(jpeg, image.size, "image/jpeg")


def _opaque(image: Image.Image) -> Image.Image:
    """In plain grey or colour, over white."""
    if image.mode.startswith("I"):  # Converting 16-bit grey would cut it off at 255, and not scale it.
        return image.point(lambda shade: shade / 257).convert("L")
    if image.has_transparency_data:
        clear, white = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        white.paste(clear, mask=clear)
        return white
    return image.convert("L" if image.mode in ("1", "L") else "RGB")


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def _drop_outside_links(root: ElementTree.Element) -> bool:
    """Remove whatever could make resvg open a file. Gives whether any of it would have been seen."""
    seen = False
    for element in root.iter():
        for key, target in element.items():
            if key.endswith("href") and not (_EMBEDDED.fullmatch(target) or _OWN_PART.fullmatch(target)):
                del element.attrib[key]
                seen |= element.tag.rpartition("}")[2] != "a"
    return seen


def _stated_size(root: ElementTree.Element) -> tuple[int, int] | None:
    """An SVG's size in pixels, or else in its own units."""
    number = r"([1-9][0-9]{0,5})(?:\.[0-9]*)?"
    stated = re.fullmatch(rf"{number}(?:px)? {number}(?:px)?", f"{root.get('width')} {root.get('height')}")
    stated = stated or re.fullmatch(rf"\s*(?:[^\s,]+[\s,]+){{2}}{number}[\s,]+{number}\s*", root.get("viewBox", ""))
    return (int(stated[1]), int(stated[2])) if stated else None


def _opened_pdf(name: str, data: bytes) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise BadFile(f"{name}: it is locked with a password. Open it, and save a copy with none.") from None
        raise BadFile(f"{name}: the PDF is damaged or cut short. Save or download it again.") from None


def _drawn_page(name: str, pdf: Any, number: int, side: int) -> Image.Image:
    if not 1 <= number <= len(pdf):
        raise BadFile(f"{name}: it has no page {number}. Choose one from 1 to {len(pdf)}.")
    page = pdf[number - 1]
    image: Image.Image = page.render(scale=side / max(page.get_size())).to_pil()
    return image
