"""Experience, ticks, the referee's own figures and a price list, by the visible controls."""

import pytest
from playwright.sync_api import expect
from support.browsing import story, tap


def test_a_level_an_award_a_figure_and_a_price_list(server, visit):
    crawl = server.begin(rules="classic")
    server.do(crawl, "take ruby worth 9600")
    server.do(crawl, "leave", hp=3)
    page = visit(crawl)
    card = page.get_by_role("region", name="Experience")
    ada = card.locator("li", has_text="Ada")
    for words in ("now level 4", "+2,400", "4,800 of 9,600", "Hit points 10 to 13; open locks 25 to 30"):
        expect(ada).to_contain_text(words)

    card.get_by_text("Award more").click()
    card.get_by_label("How much experience").fill("50")
    card.get_by_label("Who gets the experience").select_option("Ada")
    card.get_by_role("button", name="Award").click()
    expect(ada).to_contain_text("4,850 of 9,600")

    page.get_by_text("The shop").click()
    prices = {"name": "hob.txt", "mimeType": "", "buffer": b"<i>Mirror</i> <x> 5 gp\nHorse varies"}
    page.get_by_label("Use your own price list").set_input_files(prices)
    expect(page.locator(".wares button b")).to_have_text(["Mirror <x>"], ignore_case=True)
    expect(story(page)).to_contain_text('"Horse varies" (line 2) was left out')
    assert not list((server.data / "files").glob("**/hob.txt"))

    page.locator("#toast").get_by_role("button").click()
    page.locator(".bar").get_by_role("button", name="Party").click()
    sheet = page.locator(".card", has_text="Bran").first
    sheet.locator("summary").click()
    sheet.get_by_label("A figure of your own for Bran").fill("Renown 3")
    sheet.get_by_role("button", name="Add figure").click()
    expect(sheet.get_by_label("Bran: renown")).to_have_value("3")
    tap(page, sheet.get_by_role("button", name="take off renown"))
    expect(story(page)).to_contain_text("renown is taken off")


@pytest.mark.trial
def test_a_tap_chooses_a_tick_to_try(server, visit):
    crawl = server.begin(rules="dan-rulez")
    for skill in ("locks", "trapping", "awareness", "run"):
        server.do(crawl, f"award Ada a tick in {skill}")
    server.do(crawl, "leave")
    card = visit(crawl, phone=True).get_by_role("region", name="Ticks")
    expect(card.get_by_role("button", pressed=False).first).to_have_text("Trapping")
    card.get_by_role("button", name="Trapping").click()
    expect(card.get_by_role("button", pressed=True)).to_have_text(["Trapping", "Awareness", "Run"])
