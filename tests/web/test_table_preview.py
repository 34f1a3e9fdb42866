"""A table is corrected in its preview, and the corrected one is what the crawl rolls on."""

import pytest
from playwright.sync_api import expect
from support import scenes
from support.workbooks import ods, xlsx


def met(server, screen, roll):
    server.do(screen, "encounter", monster=roll, reaction=7, surprise=6)
    encounter = server.view(screen)["encounter"]
    return encounter and (encounter["number"], encounter["monster"].lower())


def test_a_pasted_table_is_corrected_and_used(server, visit):
    page = visit(phone=True)
    scenes.exploring.pasting(server, page)
    page.get_by_role("button", name="Correct 3-4").click()
    page.get_by_role("button", name="Nobody is met").click()
    expect(page.get_by_role("button", name="Correct 3-4")).to_contain_text("nobody")

    page.get_by_role("button", name="Correct 1-2").click()
    page.locator("#paste").get_by_label("How many").fill("lots")
    page.get_by_role("button", name="Use this table").click()
    expect(page.locator(".correcting")).to_contain_text('"lots" is not a number of monsters')
    page.locator("#paste").get_by_label("How many").fill("5")
    page.get_by_role("button", name="Add a group").click()
    page.get_by_label("Monster, in the singular").last.fill("wolf")
    page.keyboard.press("Enter")
    expect(page.locator("[data-row='0']")).to_contain_text("2d4 goblins Correct 1-2: 5 × goblin1 × wolf")

    page.get_by_role("button", name="Use this table").click()
    expect(page.locator("#paste")).to_be_hidden()
    assert [met(server, page.url, roll) for roll in (3, 1)] == [None, (5, "goblin")]


@pytest.mark.trial
def test_a_spreadsheet_on_the_start_page_is_corrected_and_played(server, visit):
    page = visit(server.referee)
    files = {
        "cellar.xlsx": xlsx(Cellar=[["d2", "Encounter"], [1, "2 newts"], [2, "3 eels"]]),
        "friends.ods": ods(Party=[["Name", "Class", "HP"], ["Edda", "Bard", 4]]),
    }
    page.get_by_label("Drop files here").set_input_files(
        [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
    expect(page.locator(".members:visible")).to_contain_text("Edda (bard)")
    page.get_by_role("button", name="See or correct its rows").click()
    page.get_by_role("button", name="Correct 2").click()
    page.get_by_label("Monster, in the singular").fill("cave eel")
    with page.expect_navigation(url="**/*corrected*"):
        page.get_by_role("button", name="Use this table").click()
    expect(page.locator("[name=table]")).to_have_value("cellar-corrected.toml#1")
    page.get_by_role("button", name="From your book").click()
    page.wait_for_url("**/c/**")
    assert met(server, page.url, 2) == (3, "cave eel")
