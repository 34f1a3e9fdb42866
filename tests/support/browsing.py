"""What a person does at a page."""

from playwright.sync_api import expect

expect.set_options(timeout=15_000)

BETWEEN_TAPS = 420
"""Milliseconds. Any sooner, and the page takes a tap for a slip."""


def settled(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def tap(page, target):
    """Tap a button, given as a locator or as its line."""
    page.wait_for_timeout(BETWEEN_TAPS)
    (page.locator(f'button[data-say="{target}"]:visible').first if isinstance(target, str) else target).click()
    settled(page)


def type_line(page, line):
    page.locator(".command input").fill(line)
    page.keyboard.press("Enter")
    settled(page)
    page.locator(".command input").blur()


def story(page):
    return page.locator(".log .story")


def at_turn(turn, *pages):
    for page in pages:
        expect(page.locator(".clock .turn b")).to_have_text(str(turn))


def tap_map(page, selector, across=0.5):
    """Tap where a mark is. Many are dots with a wide stroke, which Playwright takes to have no size."""
    box = page.locator(f".map {selector}").first.evaluate("mark => mark.getBoundingClientRect().toJSON()")
    page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] / 2)
