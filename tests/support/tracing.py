"""A hand at the editor's map pane, which counts its taps and drags."""

from playwright.sync_api import expect

_ON_SCREEN = """(layer, [x, y]) => {
    const at = new DOMPoint(x, y).matrixTransform(layer.getScreenCTM());
    return [at.x, at.y, layer.parentElement.contains(document.elementFromPoint(at.x, at.y))];
}"""


class Hand:
    """Its points are the pane's own: the pixels of the picture as it is turned."""

    def __init__(self, page, *, touch=False):
        self.page, self.gestures = page, 0
        self._touch = page.context.new_cdp_session(page) if touch else None

    def press(self, name, role="button"):
        self.gestures += 1
        self.page.get_by_role(role, name=name, exact=True).click()

    def choose_files(self, button, files):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        self.gestures += 1
        chooser.value.set_files(files)

    def tap(self, *points):
        for point in points:
            self._stroke([self.on_screen(point)])

    def drag(self, start, end):
        (x0, y0), (x1, y1) = self.on_screen(start), self.on_screen(end)
        self._stroke([(x0, y0), ((x0 + x1) / 2, (y0 + y1) / 2), (x1, y1)])

    def drag_to_the_middle(self, point):
        start, box = self.on_screen(point), self.page.locator(".worksheet").bounding_box()
        self._stroke([start, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    def pinch(self, point, times):
        x, y = self.on_screen(point)
        for kind, apart in (("touchStart", 30), ("touchMove", 15 + 15 * times), ("touchMove", 30 * times)):
            self._touches(kind, (x - apart, y), (x + apart, y))
        self._touches("touchEnd")
        self.gestures += 1

    def on_screen(self, point):
        """Once the map has come to rest. The point must be in view, and under no button."""
        expect(self.page.locator(".worksheet")).to_have_css("transform", "none")
        x, y, in_view = self.page.locator(".worksheet > svg").first.evaluate(_ON_SCREEN, list(point))
        assert in_view, point
        return x, y

    def _stroke(self, path):
        self.gestures += 1
        if self._touch:
            for nth, point in enumerate(path):
                self._touches("touchMove" if nth else "touchStart", point)
            self._touches("touchEnd")
            return
        self.page.mouse.move(*path[0])
        self.page.mouse.down()
        for point in path[1:]:
            self.page.mouse.move(*point)
        self.page.mouse.up()

    def _touches(self, kind, *points):
        fingers = [{"x": x, "y": y, "id": nth} for nth, (x, y) in enumerate(points)]
        self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
