"""The house-rules page names settings in words, and takes back only changes of rules."""

import json

import pytest
from playwright.sync_api import expect
from support import BUILT_IN
from support.browsing import tap

from tenfoot import Crawl
from tenfoot.crawl import locked_game
from tenfoot.rulesets.loading import with_setting
from tenfoot.web.house_rules.page import crawl_rules_page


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


def test_one_tap_puts_back_a_rule_or_a_borrowed_procedure_after_play(server, visit):
    crawl = server.begin()
    server.do(
        crawl, "set light.lantern 24", "set encounters.from brighter-worlds", "set rest.turns 2", "wait", encounter=6
    )
    page = visit(crawl + "rules/", phone=True)
    changes = page.locator(".change")
    tap(page, page.get_by_role("button", name="Put back: Encounters"))
    expect(changes).to_have_count(2)
    light = page.locator(".section[data-key=light]")
    light.locator("> summary").click()
    expect(light).to_contain_text("Before: 12.")
    tap(page, light.get_by_role("button", name="Put back: How long a lantern burns"))
    expect(light.get_by_role("spinbutton", name="How long a lantern burns")).to_have_value("12")
    expect(changes).to_have_text(["Rest: the turns that make one rest changed from 6 to 2.Put back"])
    assert server.view(crawl)["turn"] == 1


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.trial
def test_every_list_on_the_page_is_taken_back_as_it_is_shown(game):
    def lists(controls):
        for control in controls:
            if control.kind == "list":
                yield control.path, json.dumps([word for word in control.value.split(", ") if word])
            yield from lists((*control.inner, *control.more))

    with locked_game(Crawl.new(game)) as playing:
        shown = dict(lists(control for section in crawl_rules_page(playing).sections for control in section.controls))
        assert "traps.room_odds" in shown
        assert [key for key, value in shown.items() if with_setting(playing.rules, key, value) != playing.rules] == []
