"""What the separate process is asked to run. It imports PDFium only there."""

from pathlib import Path

from tenfoot.formats.adventures.lines import BookLine


def read_pdf(name: str, path: Path, pages: tuple[int, int] | None) -> list[BookLine]:
    from tenfoot.formats.adventures.pdf.pages import lines_in_pdf

    return lines_in_pdf(name, path, pages)
