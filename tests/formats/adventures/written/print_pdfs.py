"""Prints each adventure here that is written in HTML to a PDF beside it. Run it with tests/ on PYTHONPATH."""

from pathlib import Path

from support.serving import chromium

if __name__ == "__main__":
    with chromium() as browser:
        page = browser.new_page()
        for source in Path(__file__).resolve().parent.glob("*/*.html"):
            page.set_content(source.read_text(encoding="utf-8"))
            page.pdf(path=source.with_suffix(".pdf"), prefer_css_page_size=True)
