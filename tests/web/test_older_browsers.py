"""The pages with all taken away that an older browser lacks, and the check that keeps newer features out of them."""

import subprocess

import pytest
from support import ROOT, as_trial, scenes
from support.browsing import at_turn, expect, tap, type_line

pytestmark = pytest.mark.xdist_group("browser")

CHECKS = ROOT / "scripts/compatibility"
TAKE_AWAY = """for (const [owner, member] of %s) {
  if (!member) delete window[owner];
  else if (member.endsWith("_static")) delete window[owner]?.[member.replace("_static", "")];
  else for (const holder of [window[owner], window[owner]?.prototype, owner === "Window" && window]) {
    if (holder && member !== owner) Reflect.deleteProperty(holder, member);
  }
}"""
BLOCK_COOKIES = """for (const store of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, store, { configurable: true, get() { throw new DOMException("", "SecurityError") } });
}"""
EVERY_BOX = """[...document.querySelectorAll("body *:not(svg *)")].map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return `${element.tagName}.${element.className} ${[x, y, width, height].map(Math.round)}`;
})"""


def node(script, *arguments):
    return subprocess.run(["node", CHECKS / script, *arguments], capture_output=True, text=True, cwd=ROOT)


def as_old_as(oldest, page):
    page.add_init_script(TAKE_AWAY % node("lacking.js", oldest).stdout)
    return page


@pytest.mark.parametrize("oldest", ["safari_ios", as_trial("firefox"), as_trial("chrome_android")])
def test_lines_menus_and_messages_work_with_every_newer_feature_taken_away(oldest, server, visit):
    crawl, page = server.begin(rules="classic", party="none"), as_old_as(oldest, visit())
    server.do(crawl, "set encounters.chance 0")
    page.add_init_script(BLOCK_COOKIES)
    page.goto(crawl)
    assert page.evaluate("[document.body.hidePopover, [].toSorted]") == [None, None]
    for line in ("wait", "no such line", "wait"):
        type_line(page, line)
    at_turn(2, page)

    page.get_by_label("All the odds").click()
    expect(page.get_by_label("All the odds")).to_have_attribute("aria-pressed", "true")
    scenes.tool(page, "paste")
    expect(page.locator("#tools")).to_be_hidden()
    page.locator("#paste").get_by_label("Close").click()
    expect(page.locator("dialog:visible")).to_have_count(0)

    scenes.menu(page, "Referee", "Monsters of your own")
    page.get_by_label("What is met").fill("0 goblins")
    page.keyboard.press("Enter")
    page.locator("#meet #toast").get_by_label("Dismiss").click()
    expect(page.locator("#toast")).to_be_hidden()
    page.keyboard.press("Escape")
    tap(page, "undo")
    at_turn(1, page)


@pytest.mark.trial
def test_a_reports_form_opens_and_closes_without_popovers(server, visit):
    page = as_old_as("safari", visit())
    scenes.reports.dungeon_report(server, page)
    expect(page.get_by_label("Turns in an evening")).to_be_hidden()
    page.get_by_role("button", name="Run again").click()
    expect(page.get_by_label("Turns in an evening")).to_be_visible()
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_label("Turns in an evening")).to_be_hidden()


@pytest.mark.trial
@pytest.mark.parametrize("phone", [True, False])
@pytest.mark.parametrize("name", ["start", "book", "stat_blocks", "in_town", "players", "declarations", "own_sheet"])
def test_rewritten_styles_lay_a_page_out_as_the_originals_do(name, phone, server, visit):
    page = visit(phone=phone)
    next(scene for scene in scenes.SCENES if scene.__name__ == name)(server, page)
    page.wait_for_timeout(1500)
    before = page.evaluate(EVERY_BOX)
    lacks = {"has": True, "containers": False, "dynamicUnits": True}
    page.evaluate("async (lacks) => (await import('/static/older_styles.js')).restyle(lacks)", lacks)
    rules = page.evaluate("document.adoptedStyleSheets.flatMap(({ cssRules }) => [...cssRules].map((r) => r.cssText))")
    assert len(rules) > 100
    assert [rule for rule in rules if ":has(" in rule or "dvh" in rule] == []
    assert page.evaluate(EVERY_BOX) == before


TOO_NEW = [
    ("js", "document.body.hidePopover();", "api.HTMLElement.hidePopover"),
    ("js", "export const shut = (menu) => menu.togglePopover();", "api.HTMLElement.togglePopover"),
    ("js", "new URLSearchParams().size + new Map().size;", "api.URLSearchParams.size"),
    ("js", "[1].toSorted();", "javascript.builtins.Array.toSorted"),
    ("js", "Object.groupBy([], String);", "javascript.builtins.Object.groupBy"),
    ("js", "new Map().keys().map(String);", "javascript.builtins.Iterator.map"),
    ("js", "AbortSignal.any([]);", "api.AbortSignal.any_static"),
    ("js", "requestIdleCallback(() => {});", "api.Window.requestIdleCallback"),
    ("js", "addEventListener('scrollend', () => {});", "api.Element.scrollend_event"),
    ("js", "/(?<!a)b/.test('');", "javascript.regular_expressions.lookbehind_assertion"),
    ("js", "new RegExp('(?<=a)b');", "javascript.regular_expressions.lookbehind_assertion"),
    ("js", "class Early { static {} }", "javascript.classes.static.initialization_blocks"),
    ("js", "navigator.clipboard;", "api.Navigator.clipboard"),
    ("js", "crypto.randomUUID();", "api.Crypto.randomUUID"),
    ("js", "const { locks } = navigator;", "api.Navigator.locks"),
    ("css", "a { & b { top: 0 } }", "css.selectors.nesting"),
    ("css", "a { top: 0; .b { top: 0 } }", "css.selectors.nesting"),
    ("css", "a { color: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"),
    ("css", "a { --ink: light-dark(red, blue) }", "css.types.color.light-dark"),
    ("css", "@media (width < 3rem) { a { top: 0 } }", "css.at-rules.media.range_syntax"),
    ("css", "@starting-style { a { top: 0 } }", "css.at-rules.starting-style"),
    ("css", "a:popover-open { top: 0 }", "css.selectors.popover-open"),
    ("css", "a { user-select: none }", "css.properties.user-select"),
    ("css", "a { top: 1lh }", "css.types.length.lh"),
    ("css", "a { grid-template-rows: subgrid }", "css.properties.grid-template-rows.subgrid"),
    ("html", '<p {{ "inert" if a > b }}>', "html.global_attributes.inert"),
    ("html", '<button popovertarget="a">', "html.elements.button.popovertarget"),
    ("html", "<search>", "html.elements.search"),
]


@pytest.mark.trial
def test_the_check_names_each_kind_of_feature_that_is_too_new(tmp_path):
    for nth, (kind, text, _) in enumerate(TOO_NEW):
        (tmp_path / f"{nth}.{kind}").write_text(f"\n{text}\n", encoding="utf-8")
    (tmp_path / "old.js").write_text("export const old = [new Set().size, [1].at(-1), document.body.dataset.popover];")
    check = node("check.js", tmp_path)
    assert check.returncode == 1
    wanted = [f"{nth}.{kind}:2: {feature} is not in" for nth, (kind, _, feature) in enumerate(TOO_NEW)]
    assert [line for line in wanted if line not in check.stderr] == []
    assert "old.js" not in check.stderr
