"""Asks PDFium for the words of a page, with the place and font of each."""

import ctypes
import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from tenfoot.formats.adventures.letters import tidied
from tenfoot.formats.adventures.lines import BOLD, ITALIC, PLAIN

# PDFium puts U+0002 for any hyphen that ends a line, and no line end after it.
_WORD = re.compile(r"[^\s\x00\x02\ufffe]+[\x02\ufffe]?")
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-medi|-bd|bx\d")
_ITALIC = re.compile(r"(?i)ital|obli|-\w*it$|ti\d")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18


class Font(NamedTuple):
    name: str
    size: float
    stress: str


class PageWord(NamedTuple):
    """Distances are in points, with the page turned so that the word is upright, and `base` growing downwards."""

    text: str
    left: float
    right: float
    base: float
    font: Font


def words_on(text_page: Any) -> dict[int, list[PageWord]]:
    """The words in the file's own order, by how many quarter turns they are printed at.

    Calls to PDFium are slow, so places are asked for by the word and fonts by the text object.
    """
    x, y, box = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()
    fonts: dict[bytes, tuple[Font, int]] = {}

    def font_at(index: int) -> tuple[Font, int]:
        owner = bytes(pdfium.FPDFText_GetTextObject(text_page, index))
        if owner not in fonts:
            fonts[owner] = _font_and_turns(text_page, index)
        return fonts[owner]

    words = defaultdict(list)
    for start, stop, word in _words_in(_letters_on(text_page)):
        # The middle letter is asked, since a mark at either end may be in another font.
        font, turns = font_at((start + stop) // 2 if word[-1].isalnum() else (start + stop - 1) // 2)
        if word.isupper() and font.size < (first := font_at(start)[0]).size < font.size * 1.6:
            font = first  # Small capitals.
        pdfium.FPDFText_GetCharOrigin(text_page, start, x, y)
        pdfium.FPDFText_GetLooseCharBox(text_page, stop - 1, box)
        if turns % 2:
            place = (y.value, box.top, x.value) if turns == 1 else (-y.value, -box.bottom, -x.value)
        else:
            place = (-x.value, -box.left, y.value) if turns else (x.value, box.right, -y.value)
        words[turns].append(PageWord(word, place[0], max(place[:2]), place[2], font))
    return words


def _letters_on(text_page: Any) -> str:
    """One letter for each of PDFium's. Its own text of a page leaves some out, and then each must be asked for."""
    count = pdfium.FPDFText_CountChars(text_page)
    codes = (ctypes.c_ushort * (count * 2 + 1))()
    written = pdfium.FPDFText_GetText(text_page, 0, count, codes) - 1
    text = bytes(codes)[: max(0, written) * 2].decode("utf-16-le", "replace")
    if len(text) == written == count:
        return text
    each = map(partial(pdfium.FPDFText_GetUnicode, text_page), range(count))
    return "".join(chr(code) if code < 0x110000 else " " for code in each)


def _words_in(text: str) -> Iterator[tuple[int, int, str]]:
    for found in _WORD.finditer(text):
        word = found[0]
        if not (word.isascii() and word.isprintable()):
            word = word.replace("\x02", "-").replace("\ufffe", "-")
            word = tidied(word.encode("utf-16", "surrogatepass").decode("utf-16", "replace")).strip()
        if word:
            yield found.start(), found.end(), word


def _font_and_turns(text_page: Any, index: int) -> tuple[Font, int]:
    matrix, flags, buffer = pdfium.FS_MATRIX(), ctypes.c_int(), ctypes.create_string_buffer(128)
    pdfium.FPDFText_GetMatrix(text_page, index, matrix)
    pdfium.FPDFText_GetFontInfo(text_page, index, buffer, len(buffer), flags)
    name, stress = _name_and_stress(buffer.value, flags.value)
    across = math.hypot(matrix.a, matrix.b) or 1
    size = abs(pdfium.FPDFText_GetFontSize(text_page, index) * (matrix.a * matrix.d - matrix.b * matrix.c)) / across
    turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2)) % 4
    return Font(name, max(1, round(size, 1)), stress), turns


@lru_cache(maxsize=256)
def _name_and_stress(full_name: bytes, flags: int) -> tuple[str, str]:
    name = full_name.decode("latin-1").rpartition("+")[2]
    is_bold = _BOLD.search(name) or flags & _BOLD_FLAG
    return name, BOLD if is_bold else ITALIC if _ITALIC.search(name) or flags & _ITALIC_FLAG else PLAIN
