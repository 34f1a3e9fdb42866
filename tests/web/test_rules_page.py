"""The house-rules page names settings in words, and takes back only changes of rules."""

from playwright.sync_api import expect


def test_settings_and_games_are_named_in_words(server, visit):
    page = visit(server.begin() + "rules/")
    expect(page.locator(".changes h2")).to_have_text("Old-School Attrition")
    doors = page.locator(".section[data-key=doors]")
    doors.locator("> summary").click()
    expect(doors.get_by_label("Whether a locked door can be forced")).to_be_checked()
    doors.get_by_label("Borrow it whole").select_option(label="Classic B/X")
    expect(page.locator(".changes")).to_contain_text("Doors: the procedure is now that of Classic B/X.")
    expect(doors).not_to_contain_text("Force din")


def test_undo_takes_back_a_change_of_rules_and_never_play(server, visit):
    crawl = server.begin()
    server.do(crawl, "set encounters.chance 0", "wait 2", "set light.torch 3")
    page = visit(crawl + "rules/")
    undo, last = page.get_by_role("button", name="Undo"), page.locator(".latest-change")
    expect(last).to_contain_text("Last change. Light: how long a torch burns changed from 6 to 3.")
    undo.dblclick()
    expect(page.locator(".changes")).not_to_contain_text("torch")
    expect(undo).to_have_count(0)
    page.keyboard.press("u")
    page.get_by_role("button", name="Redo").click()
    expect(page.locator(".changes")).to_contain_text("torch")
    assert server.view(crawl)["turn"] == 2

    def play_on_meanwhile(route):
        server.do(crawl, "wait")
        route.continue_()

    page.route("**/orders", play_on_meanwhile)
    undo.click()
    expect(page.locator("#toast")).to_contain_text("moved on")
    expect(last).to_have_count(0)
    assert server.view(crawl)["turn"] == 3
