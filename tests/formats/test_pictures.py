"""A user's picture becomes one that is upright, opaque and bare. Most of these draw it in this process, for speed."""

import base64
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image
from support.pictures_made import opened, png, saved

from tenfoot import BadFile
from tenfoot.formats import rasterising
from tenfoot.formats.pictures import pdf_page, pdf_page_count, pdf_previews, picture_format, read_picture
from tenfoot.formats.text import encoding_notices

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink" viewBox="0 0 200 10">{}</svg>'


def near(colour, wanted):
    return all(abs(one - other) < 8 for one, other in zip(colour, wanted, strict=True))


@pytest.mark.parametrize(
    ("data", "colour"),
    [
        (saved(Image.new("I;16", (8, 8), 32896)), (128, 128, 128)),
        (saved(Image.new("RGB", (8, 8), "blue").quantize()), (0, 0, 255)),
        (saved(Image.new("P", (8, 8)), transparency=0), (255, 255, 255)),
        (saved(Image.new("RGBA", (8, 8), (0, 0, 0, 0))), (255, 255, 255)),
        (saved(Image.new("LA", (8, 8), (0, 128))), (127, 127, 127)),
        (saved(Image.new("1", (8, 8), 1)), (255, 255, 255)),
        (saved(Image.new("CMYK", (8, 8), (0, 255, 255, 0)), "JPEG"), (255, 0, 0)),
        (saved(Image.new("RGBA", (8, 8), (0, 255, 0, 255)), "WEBP"), (0, 255, 0)),
    ],
    ids=["16-bit grey", "palette", "clear palette", "clear", "half clear", "one bit", "CMYK", "WebP"],
)
def test_every_kind_of_pixel_keeps_its_look(data, colour):
    assert near(opened(rasterising.from_pixels("map", data).picture).getpixel((4, 4)), colour)


def test_a_phones_photo_is_stood_upright_and_loses_its_metadata_whatever_it_is_called():
    photo, exif = Image.new("RGB", (64, 32), "white"), Image.Exif()
    photo.paste("red", (0, 0, 32, 32))
    exif[0x0112], exif[0x010E] = 6, "at my house"
    made = read_picture("map.png", saved(photo, "JPEG", exif=exif, comment="at my house"))
    assert (made.width, made.height, made.media_type, made.name[-4:]) == (32, 64, "image/jpeg", ".jpg")
    assert near(opened(made).getpixel((16, 8)), (255, 0, 0))
    assert b"my house" not in made.data
    assert rasterising.from_pixels(made.name, made.data).picture == made


def test_a_large_picture_is_kept_smaller_and_its_own_size_is_known():
    made, given = rasterising.from_pixels("map", png(size=(10_000, 20)))
    assert ((made.width, made.height), given) == ((5000, 10), (10_000, 20))


def with_size(width, height):
    data = png()
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (with_size(20_000, 20_000), "larger than the limit of 100 megapixels"),
        (png()[:-30], "damaged"),
        (png()[:11] + b"\5" + png()[12:], "damaged"),
        (b'<svg xmlns="http://www.w3.org/2000/svg" width="0" height="0"/>', "SVG is broken"),
        (b"\0\0\0\x18ftypheic", "HEIC.*Export it as JPEG"),
        (saved(Image.new("P", (8, 8)), "GIF"), "not a PNG, JPEG, WebP or SVG"),
        (b"", "not a PNG"),
        (b"%PDF-1.7 and no more", "PDF is damaged"),
    ],
    ids=["huge", "cut short", "short header", "SVG of no size", "HEIC", "GIF", "empty", "PDF"],
)
def test_what_cannot_be_read_is_explained(data, said):
    with pytest.raises(BadFile, match=f"^map.png: .*{said}"):
        read_picture("map.png", data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_svg_is_known_and_drawn_whatever_comes_before_it(encoding):
    opening = f'<?xml version="1.0" encoding="{encoding}"?>\n<!-- A map -->\n<!DOCTYPE svg [<!ENTITY ink "blue">]>'
    data = (opening + SVG.format('<rect width="100" height="10" fill="&ink;"/><script>alert(1)</script>')).encode(
        encoding
    )
    made, given = rasterising.from_svg("map", data)
    assert (picture_format(data), given, made.media_type) == ("SVG", (200, 10), "image/png")
    assert [opened(made).getpixel((x, 5)) for x in (5, made.width - 5)] == [(0, 0, 255), (255, 255, 255)]


def test_notes_that_hold_an_svg_are_no_picture():
    assert picture_format(b"# The crypt\n" + SVG.format("").encode()) == ""


def test_an_svg_shows_what_it_embeds_and_no_other_file(tmp_path):
    (private := tmp_path / "private.png").write_bytes(png("red"))
    embedded = f"data:image/png;base64,{base64.b64encode(png('blue')).decode()}"
    links = f'<image href="{private}" width="20" height="10"/><image x:href="{private}" x="20" width="20" height="10"/>'
    links += f'<filter id="f"><feImage href="{private}"/></filter>'
    links += '<rect x="40" width="20" height="10" filter="url(#f)"/>'
    links += f'<image href="{embedded}" x="100" width="20" height="10"/>'
    notices = []
    with encoding_notices(notices.append):
        made = rasterising.from_svg("map.svg", SVG.format(links).encode()).picture
    colours = {colour for _, colour in opened(made).getcolors(10**6)}
    assert [near(colour, (255, 0, 0)) for colour in colours].count(True) == 0
    assert any(near(colour, (0, 0, 255)) for colour in colours)
    assert notices == ["map.svg: it shows other files, which were left out. To keep them, export it as PNG."]


def test_a_pdfs_pages_are_counted_previewed_and_drawn():
    first, second, file = Image.new("RGB", (200, 10), "red"), Image.new("RGB", (200, 10), "blue"), BytesIO()
    first.save(file, "PDF", save_all=True, append_images=[second])
    book = ("book.pdf", file.getvalue())
    previews, page = pdf_previews(*book, [1, 2]), pdf_page(*book, 2)
    assert (pdf_page_count(*book), [one.width for one in previews], page.width) == (2, [320, 320], 3300)
    assert near(opened(previews[0]).getpixel((99, 8)), (255, 0, 0))
    assert near(opened(page).getpixel((99, 80)), (0, 0, 255))
    with pytest.raises(BadFile, match="it has no page 3"):
        rasterising.from_page(*book, 3)
