"""The town screen, used by its visible controls."""

import pytest
from playwright.sync_api import expect
from support import scenes
from support.browsing import settled, story, tap


def button(within, name):
    return within.get_by_role("button", name=name).first


def opened(page, summary):
    part = page.locator(".town details", has=page.locator("summary", has_text=summary)).first
    part.locator("summary").click()
    return part


def view(server, page):
    return server.http.get(page.url + "api/view").json()


def test_the_usual_week_is_three_taps_that_say_what_they_cost(server, visit):
    crawl = server.begin(rules="classic", dungeon="sample", seed=1)
    server.do(crawl, "take 200 gp and a ruby worth 200", "harm Ada 3", "Bran: kit 9 torches", "leave")
    page = visit(crawl, phone=True)
    for name, cost in (
        ("Sell and share", "400 gp"),
        ("A week in town", "7 days, 25 gp 8 sp, 12 provisions"),
        ("Go back in", "no time"),
    ):
        expect(page.locator(".action.primary:visible")).to_contain_text([name])
        expect(page.locator(".action.primary:visible")).to_have_count(1)
        expect(button(page, name)).to_contain_text(cost)
        tap(page, button(page, name))
    now = view(server, page)
    ada = next(one for one in now["characters"] if one["name"] == "Ada")
    assert (now["room"], now["worth"], ada["hp"], ada["purse"]) == ("1", 374, ada["max_hp"], 93)


def test_selling_buying_kits_hiring_and_burying(server, visit):
    page = visit()
    scenes.campaign.in_town(server, page)

    def submit(part, label, **fields):
        for field, value in fields.items():
            part.locator(f"[name={field}]").last.fill(value)
        button(part, label).click()
        settled(page)

    submit(opened(page, "Ruby"), "Sell", price="150")
    expect(story(page)).to_contain_text("sells the ruby for 150 gp")
    shop = opened(page, "The shop")
    shop.get_by_label("Who buys", exact=True).select_option("Ada")
    for ware, bought in (("Lantern", "1 lantern for 10 gp"), ("6 torches", "6 torches for 1 gp")):
        submit(shop, ware)
        expect(story(page)).to_contain_text(f"Ada buys {bought}")
    dov = opened(page, "Dov")
    submit(dov, "From the party", money="40 gp")
    expect(dov.locator("summary")).to_contain_text("40 gp")
    submit(dov, "Add to kit", words="2 ropes")
    expect(dov.locator("summary")).to_contain_text("2 ropes")
    submit(opened(page, "Hire someone"), "Hire", name="Pod")
    expect(story(page)).to_contain_text("Pod joins the party as a hireling")
    tap(page, button(opened(page, "Cora"), "Bury"))
    assert [one["name"] for one in view(server, page)["characters"]] == ["Bran", "Ada", "Dov", "Wat", "Pod"]
    tap(page, button(shop, "on paper"))
    expect(page.get_by_label("The haul")).to_have_count(0)


def test_a_party_on_paper_is_shown_no_accounts(server):
    crawl = server.begin(rules="classic", party="none")
    server.do(crawl, "take 200 gp", "leave")
    page = server.http.get(crawl).text
    assert "Go back in" in page
    assert "Return next week" in page
    assert not any(words in page for words in ("The haul", "A week in town", "The shop"))


def test_with_accounts_there_is_one_way_to_spend_a_week_and_nothing_of_turns(server):
    crawl = server.begin(rules="classic", dungeon="sample")
    server.do(crawl, "leave")
    page = server.http.get(crawl).text
    assert "short of money" in page
    assert not any(words in page for words in ("Return next week", "<b>Next turn", "The coming turns"))


def test_sums_and_their_examples_are_in_the_games_own_coin(server):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "leave")
    page = server.http.get(crawl).text
    assert 'placeholder="10 pence"' in page
    assert "1 penny" in page
    assert not any(f'"{example} gp"' in page for example in ("10", "50", "2 swords for 20", "1 sword for 5"))


@pytest.mark.trial
def test_some_days_in_town_fill_the_kits_and_the_shop_opens_in_view_of_the_purses(server, visit):
    crawl = server.begin(rules="classic", dungeon="sample")
    server.do(crawl, "take 400 gp", "leave", "share")
    page = visit(crawl)
    button(page, "Some days away").click()
    page.get_by_label("Days until the party returns").fill("3")
    tap(page, button(page, "Stay in town"))
    now = view(server, page)
    assert (now["room"], now["day"]) == (None, 4)
    expect(page.get_by_label("Purses and kits")).not_to_contain_text("lacks")
    shop = opened(page, "The shop")
    for part in (button(shop, "Crowbar"), page.get_by_label("Purses and kits"), button(page, "A week in town")):
        expect(part).to_be_in_viewport(ratio=0.9)
