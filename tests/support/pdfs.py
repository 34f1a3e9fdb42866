"""Writes small PDFs in which every piece of text is placed by hand, in the order given."""

import textwrap
from typing import NamedTuple

FONTS = {"plain": "Times-Roman", "bold": "Times-Bold", "italic": "Times-Italic"}
WIDTH, HEIGHT = 612, 792


class Placed(NamedTuple):
    x: float
    y: float
    """From the top of the page."""
    text: str
    """What is between asterisks is bold."""
    size: float = 10
    font: str = "plain"


def column(x, y, paragraphs, letters=52, size=10):
    """Paragraphs wrapped into rows, with a little space between them."""
    rows = []
    for paragraph in paragraphs:
        is_bold = False
        for row in textwrap.wrap(paragraph, letters):
            rows.append(Placed(x, y, "*" * is_bold + row, size))
            is_bold ^= row.count("*") % 2 == 1
            y += size * 1.2
        y += size * 0.5
    return rows


def pdf_of(pages, *, sideways=False, locked=False):
    """A page is a list of `Placed`, or None for one that has only a picture."""
    fonts = " ".join(
        f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding >>"
        for name, font in FONTS.items()
    )
    kids = " ".join(f"{3 + 2 * nth} 0 R" for nth in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    box = f"{HEIGHT} {WIDTH}" if sideways else f"{WIDTH} {HEIGHT}"
    for page in pages:
        drawn = (
            "500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI" if page is None else "\n".join(map(_drawn, page))
        )
        drawn = f"0 1 -1 0 {HEIGHT} 0 cm\n" * sideways + drawn
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {box}] /Contents {len(objects) + 2} 0 R "
            f"/Resources << /Font << {fonts} >> >> >>",
            f"<< /Length {len(drawn)} >>\nstream\n{drawn}\nendstream",
        ]
    pieces, places, length = ["%PDF-1.4\n"], [], 9
    for number, body in enumerate(objects, 1):
        places.append(f"{length:010} 00000 n \n")
        pieces.append(f"{number} 0 obj\n{body}\nendobj\n")
        length += len(pieces[-1])
    lock = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"
    pieces += [
        f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n{''.join(places)}",
        f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {lock * locked} >>\nstartxref\n{length}\n%%EOF\n",
    ]
    return "".join(pieces).encode("cp1252")


def _drawn(placed):
    runs = placed.text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)").split("*")
    shown = (
        f"/{'bold' if nth % 2 else placed.font} {placed.size} Tf ({run}) Tj" for nth, run in enumerate(runs) if run
    )
    return f"BT {placed.x} {HEIGHT - placed.y} Td {' '.join(shown)} ET"
