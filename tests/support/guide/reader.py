"""Someone who follows a page of the guide, and notes each label that they see."""

import re
from io import BytesIO

from PIL import Image

from support.browsing import BETWEEN_TAPS, settled
from tenfoot.web.guide import PICTURE_SCALE

PHONE, LAPTOP = (390, 700), (1280, 720)
_MARGIN = 8
_ENDING = re.compile(r"(…| \(\d+\))$")
"""The guide leaves off a label's dots or count."""
_LABELS_IN_SIGHT = """() => [...(document.querySelector("dialog[open]") ?? document.body).querySelectorAll("*")]
    .filter((element) => element.checkVisibility() && !element.closest(".log .story"))
    .flatMap((element) => [element.ariaLabel, element.textContent, ...[...element.childNodes].map((node) => node.data)])
    .filter(Boolean)"""


class Reader:
    def __init__(self, server, browser):
        self.server, self.browser = server, browser
        self.labels, self.pictures = set(), {}
        self.page = None

    def open(self, address, size=PHONE):
        """On a device of its own, which is the one in hand from then on."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.page = self.browser.new_page(viewport=viewport, color_scheme="dark", device_scale_factor=PICTURE_SCALE)
        self.page.goto(address)
        self.look()
        return self.page

    def look(self, until=None):
        """Once these words are in sight, if any are given."""
        if until:
            self.page.get_by_text(until).filter(visible=True).first.wait_for(timeout=240_000)
        self.page.wait_for_timeout(BETWEEN_TAPS)
        settled(self.page)
        self.labels |= {_ENDING.sub("", label.strip()) for label in self.page.evaluate(_LABELS_IN_SIGHT)}

    def control(self, name):
        """The one whose label is this, or else the first whose label holds it."""
        dialog = self.page.locator("dialog[open]")
        within = dialog.last if dialog.count() else self.page

        def named(exact):
            buttons, links = (within.get_by_role(role, name=name, exact=exact) for role in ("button", "link"))
            return buttons.or_(links).filter(visible=True)

        return (named(exact=True) if named(exact=True).count() else named(exact=False)).first

    def tap(self, *names):
        for name in names:
            self.control(name).click()
            self.look()

    def glance_at(self, *names):
        """Open each of these dialogs, and close it again."""
        for name in names:
            self.tap(name, "Close")

    def unfold(self, words):
        self.page.locator("summary").get_by_text(words, exact=True).filter(visible=True).first.click()
        self.look()

    def write(self, label, words):
        self.page.get_by_label(label).filter(visible=True).first.fill(words)

    def choose_file(self, name, file):
        with self.page.expect_file_chooser() as chooser:
            self.control(name).click()
        chooser.value.set_files(file)

    def picture(self, name, *selectors):
        """Of the whole screen, or of the smallest box that holds the first match of each selector."""
        self.page.mouse.move(0, 0)
        self.page.evaluate("document.activeElement.blur()")
        parts = [self.page.locator(selector).filter(visible=True).first for selector in selectors]
        for part in parts:
            part.scroll_into_view_if_needed()
        self.look()
        clip = _box_round([part.bounding_box() for part in parts]) if parts else None
        self.pictures[f"pictures/{name}.webp"] = Image.open(BytesIO(self.page.screenshot(clip=clip)))

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for context in self.browser.contexts:
            context.close()


def _box_round(boxes):
    left, top = (max(0, min(box[edge] for box in boxes) - _MARGIN) for edge in "xy")
    right = max(box["x"] + box["width"] for box in boxes) + _MARGIN
    bottom = max(box["y"] + box["height"] for box in boxes) + _MARGIN
    return {"x": left, "y": top, "width": right - left, "height": bottom - top}
