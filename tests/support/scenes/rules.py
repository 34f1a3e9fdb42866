"""House rules, kept rulesets, and what a game's own rules put on the screen."""

from support import OWN_RULES
from support.scenes.common import delve, menu, scene


@scene
def rules(server, page):
    crawl = delve(server)
    server.do(crawl, "set light.lantern 24")
    page.goto(crawl + "rules/")
    page.locator(".section[data-key=light] > summary").click()


def kept_ruleset(server):
    text = """extends = "classic"
title = "Hungry Halls"
light.torch = 4
actions.forage = { turns = 2, check = "2-in-6", effects = [{ do = "give", gear = "1 provision" }] }
"""
    return f"{server.referee}rulesets/{server.add('hungry.toml', text).json()['name']}/"


@scene
def ruleset(server, page):
    page.goto(kept_ruleset(server))


@scene
def ruleset_action(server, page):
    page.goto(kept_ruleset(server))
    for key in ("actions", "actions.forage", "actions.forage.effects"):
        page.locator(f'details[data-key="{key}"] > summary').click()


@scene
def ruleset_effect(server, page):
    ruleset_action(server, page)
    page.get_by_role("button", name="Add an effect").click()
    page.get_by_label("Which kind").select_option("spend")
    page.locator("#new-figure").wait_for()


@scene
def ruleset_text(server, page):
    page.goto(kept_ruleset(server))
    page.get_by_role("button", name="Edit as text").click()
    page.locator("textarea").fill('extends = "classic"\n\n[light]\ntorhc = 4\nlantern = "long"\n')
    page.get_by_role("button", name="Check and save").click()
    page.get_by_text("line 4").wait_for()


@scene
def choice_of_ways(server, page):
    crawl = server.begin(rules="cairn", dungeon="sample")
    server.do(crawl, "noise", encounter=5)
    page.goto(crawl)


@scene
def deck_and_counter(server, page):
    crawl = server.begin(rules="dungeon-stack", dungeon="sample")
    server.do(crawl, "wait 3")
    page.goto(crawl)


@scene
def own_action_at_a_door(server, page):
    deck_and_counter(server, page)
    page.locator(".actions").get_by_role("button", name="East").first.click()


@scene
def counters_dialog(server, page):
    deck_and_counter(server, page)
    page.get_by_role("button", name="Light and timers").first.click()


@scene
def paces(server, page):
    crawl = server.begin(rules="hazard-die", dungeon="sample")
    server.do(crawl, "wait", encounter=2)
    page.goto(crawl)
    menu(page, "More actions")


@scene
def real_hour(server, page):
    page.goto(server.begin(rules="real-time", dungeon="sample"))


@scene
def own_actions(server, page):
    rules = server.add("own.toml", OWN_RULES.read_text(encoding="utf-8")).json()["name"]
    page.goto(server.begin(rules=rules, dungeon="sample"))
