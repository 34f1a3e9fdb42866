"""axe-core finds no violation on any screen, dark or light, on a phone or a laptop."""

import pytest
from support import ROOT, scenes
from support.editing import in_library
from support.serving import Server

AXE = ROOT / "node_modules/axe-core/axe.min.js"
pytestmark = [pytest.mark.trial, pytest.mark.skipif(not AXE.exists(), reason="axe-core is not installed: run npm ci.")]

SIZES = {"phone": {"width": 390, "height": 844}, "laptop": {"width": 1280, "height": 720}}
VIOLATIONS = """async (theme) => {
  if (document.documentElement.dataset.theme) document.documentElement.dataset.theme = theme;
  // Nothing but colour differs between the themes.
  const rules = theme === "dark" ? {} : { runOnly: ["color-contrast", "link-in-text-block"] };
  const quickly = { preload: false, resultTypes: ["violations"], selectors: false };
  const { violations, passes } = await axe.run({ ...rules, ...quickly });
  if (theme === "dark" && !passes.length) return ["Nothing was checked."];
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""
OPEN_DIALOG = """(nth) => {
  document.querySelector("dialog[open]")?.close();
  document.querySelectorAll("dialog")[nth].showModal();
}"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, so that other tests' start pages have no library."""
    with Server(tmp_path_factory.mktemp("accessibility") / "data") as running:
        yield running


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = set()
    for device, size in SIZES.items():
        page.set_viewport_size(size)
        for theme in ("dark", "light"):
            page.emulate_media(color_scheme=theme)
            found |= {f"{device}, {theme}, {violation}" for violation in page.evaluate(VIOLATIONS, theme)}
    return sorted(found)


def library(server, page):
    in_library(server)
    page.goto(server.referee)


def library_editor(server, page):
    page.goto(in_library(server)[1])


def turn_sheet(server, page):
    page.goto(server.begin() + "files/sheet")


def playtest_report(server, page):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "set light.lantern 24")
    server.http.post(crawl + "rules/playtest", json={"runs": 4}).raise_for_status()
    page.goto(crawl + "rules/")
    page.goto(page.get_by_role("link", name="Read the report").evaluate("link => link.href", timeout=90_000))


def out_of_touch(server, page):
    page.route_web_socket("**/live", lambda socket: socket.close())
    page.route("**/live", lambda route: route.abort())
    page.route("**/orders", lambda route: route.abort())
    page.goto(server.begin())
    page.get_by_role("button", name="Next turn").click()
    page.locator("#toast").wait_for()
    page.locator("#offline").wait_for()


@pytest.mark.parametrize("scene", [*scenes.SCENES, library, library_editor, turn_sheet, playtest_report, out_of_touch])
def test_a_screen(scene, server, visit):
    page = visit(phone=True)
    scene(server, page)
    assert violations(page) == []


@pytest.mark.parametrize("scene", [library, library_editor, scenes.exploring.exploring, scenes.rules.rules])
def test_every_dialog_of_a_page(scene, server, visit):
    """One with no title yet is filled in as it is opened, so only a scene can show it."""
    page, found = visit(phone=True), {}
    scene(server, page)
    for nth, dialog in enumerate(page.locator("dialog").all()):
        if (title := dialog.locator("h2").first.text_content()) not in ("", *found):
            page.evaluate(OPEN_DIALOG, nth)
            found[title] = violations(page)
    assert found
    assert {title: faults for title, faults in found.items() if faults} == {}
