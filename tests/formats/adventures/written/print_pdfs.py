"""Prints each adventure here that is written in HTML to a PDF beside it. Run it after changing one."""

from pathlib import Path

from playwright.sync_api import sync_playwright

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch().new_page()
        for source in Path(__file__).resolve().parent.glob("*/*.html"):
            page.goto(source.as_uri())
            page.pdf(path=source.with_suffix(".pdf"), prefer_css_page_size=True)
