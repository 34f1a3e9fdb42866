"""What a person does at a page."""

import json

from playwright.sync_api import expect

from tenfoot.engine.language.lines import read_line
from tenfoot.model.orders import Wait
from tenfoot.web.controls import as_sent

expect.set_options(timeout=15_000)

BETWEEN_TAPS = 420
"""Milliseconds. Any sooner, and the page takes a tap for a slip."""


def settled(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def order_of(line):
    """The order that a line means, as a page holds it."""
    (order,) = read_line(line).orders
    return as_sent(Wait() if order == Wait() else order)  # A page leaves out the usual span.


def button_for(line):
    """A selector for the buttons that send what this line means."""
    return f"button[data-order={json.dumps(order_of(line))}]"


def tap(page, target):
    """Tap a button, given as a locator or as its line."""
    button = page.locator(f"{button_for(target)}:visible").first if isinstance(target, str) else target
    button.wait_for(state="attached")  # A tap on one that has only just appeared is taken for a slip too.
    page.wait_for_timeout(BETWEEN_TAPS)
    button.click()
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


def tap_map(page, selector):
    """Tap where a mark is. Many are dots with a wide stroke, which Playwright takes to have no size."""
    box = page.locator(f".map {selector}").first.evaluate("mark => mark.getBoundingClientRect().toJSON()")
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
