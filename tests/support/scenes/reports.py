"""Playtest reports."""

from support.scenes.common import scene


@scene
def dungeon_report(server, page):
    page.goto(server.referee + "reports/")
    page.get_by_role("link", name="The sample dungeon").click()
    page.get_by_text("It suits a party").wait_for(timeout=60_000)
    page.get_by_role("button", name="Stop here").click()
    page.get_by_role("link", name="Save").wait_for()


@scene
def kept_reports(server, page):
    dungeon_report(server, page)
    page.get_by_role("link", name="All reports").click()
    page.get_by_role("heading", name="Kept reports").wait_for()
