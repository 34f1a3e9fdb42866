"""Buttons and forms send orders, so no name is mistaken for a word of the language."""

import re

import pytest
from support.browsing import at_turn, expect, settled, story, tap
from support.scenes import QUIET, menu, tab, tool, winch_room
from support.serving import Server

pytestmark = pytest.mark.xdist_group("browser")


def quiet_crawl(server, **choices):
    crawl = server.begin(rules="classic", **choices)
    server.do(crawl, "set encounters.chance 0")
    return crawl


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")
    settled(page)


def press(page, name, within=None):
    tap(page, (within or page).get_by_role("button", name=name, exact=True))


def enlist(page, name, calling):
    tab(page, "party")
    page.get_by_label("Add a character").click()
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Class or background").fill(calling)
    page.get_by_label("Figures that you already have").fill("level 2, hp=7")
    press(page, "Roll them up")
    return page.locator(".card", has=page.get_by_label(f"{name}: hp", exact=True))


def sheet(server, crawl, name):
    return next(one for one in server.view(crawl)["characters"] if one["name"] == name)


@pytest.mark.parametrize("name", ["Room floods", "Secret door closes"])
@pytest.mark.trial
def test_a_timer_of_any_name_is_started_corrected_and_ended(server, visit, name):
    crawl = quiet_crawl(server)
    page = visit(crawl)
    page.locator(".counts").click()
    page.get_by_role("button", name="Start a timer").click()
    page.get_by_label("What it counts down to").fill(name)
    press(page, "Start it")
    page.locator(".counts", has_text=name).click()
    expect(page.get_by_label(f"Turns left of {name}")).to_have_value("6")
    enter(page, f"Turns left of {name}", "3")
    assert [(timer["name"], timer["turns"]) for timer in server.view(server.players)["timers"]] == [(name, 3)]
    press(page, f"End {name}")
    expect(page.locator(".counts")).not_to_contain_text(name)


@pytest.mark.parametrize(("name", "calling"), [("Light Fingers", "thief"), ("Room", "fighter")])
@pytest.mark.trial
def test_a_character_of_any_name_is_made_edited_equipped_chosen_and_removed(server, visit, name, calling):
    crawl = quiet_crawl(server, dungeon="sample")
    page, typed = visit(crawl), []
    page.on("request", lambda asked: asked.url.endswith("api/do") and typed.append(asked.post_data))
    card = enlist(page, name, calling)
    enter(page, f"{name}: hp", "5")
    card.locator("summary").click()
    enter(page, f"{name}: strength", "17")
    enter(page, f"Gear to give {name}", "3 candles")
    enter(page, f"{name}: candle", "2")
    enter(page, f"A condition for {name}", "poisoned")
    enter(page, f"How much to harm or heal {name}", "2")
    card.get_by_label("How much to harm or heal").fill("1")
    press(page, "Heal", card)
    press(page, "To the front", card)
    one = server.view(crawl)["characters"][0]
    assert (one["name"], one["calling"], one["level"], one["hp"], one["strength"]) == (name, calling, 2, 4, 17)
    assert (one["gear"]["candle"], one["conditions"]) == (2, ["poisoned"])
    press(page, "Cure", card)

    page.locator(".actions .who").select_option(name)
    tap(page, "search")
    expect(story(page).locator("article").last).to_contain_text(f"{name} searches")
    menu(page, "More actions", "Share a turn")
    page.locator("#together").get_by_label(re.compile(f"^\\s*{name}")).select_option(label="Listen: east")
    press(page, "Spend the turn")
    expect(story(page).locator("article").last).to_contain_text(f"{name} listens")

    press(page, "Kill", card)
    press(page, "Revive", card)
    press(page, "Remove", card)
    expect(page.locator(".cards")).not_to_contain_text(name)
    assert typed == []


@pytest.mark.trial
def test_a_sent_orders_question_is_answered_after_a_restart_and_its_roll_is_overridden(tmp_path, visit):
    with Server(tmp_path / "data") as server:
        crawl = quiet_crawl(server, dungeon="sample")
        page = visit(crawl)
        enlist(page, "Light Fingers", "thief")
        server.do(crawl, "dice all")
        expect(story(page)).to_contain_text("Every roll is made at the table")
        page.locator(".actions .who").select_option("Light Fingers")
        tap(page, "search")
        expect(page.locator(".question")).to_contain_text("for search")

        server.kill()
        expect(page.locator("#offline")).to_be_visible()
        server.start()
        expect(page.locator("#offline")).to_be_hidden()
        press(page, "5", page.locator(".question"))
        expect(story(page).locator("article").last).to_contain_text("Light Fingers searches")
        at_turn(1, page)

        server.do(crawl, "dice engine")
        expect(story(page)).to_contain_text("The engine rolls everything")
        page.locator(".actions .who").select_option("Light Fingers")
        tap(page, "listen east")
        story(page).locator("article").last.locator("summary", has_text="Light Fingers listens").click()
        roll = story(page).locator("article").last.locator(".roll", has_text="Light Fingers rolls to listen")
        expect(roll.locator("p").first).not_to_contain_text("[")
        roll.get_by_label("Another total").fill("6")
        press(page, "Play it again", roll)
        expect(story(page).locator("article").last).to_contain_text(
            re.compile("Played again.*Light Fingers rolls to listen, d6 = 6", re.S)
        )


@pytest.mark.trial
def test_the_boxes_of_a_crawl_with_no_map_and_the_referees_dialogs(server, visit):
    crawl = quiet_crawl(server)
    page = visit(crawl)
    for name, label, text in (
        ("Room", "Feet to go", "60"),
        ("Treasure", "Treasure to take", "idol worth 500"),
        ("Room", "Its number or name in the book", "12 Hall"),
    ):
        menu(page, name)
        page.locator("#menu").get_by_label(label).fill(text)
        page.keyboard.press("Enter")
        expect(page.locator("#menu")).to_be_hidden()
    page.locator(".counts").click()
    enter(page, "Turns left of the torch", "2")
    page.keyboard.press("Escape")
    tool(page, "session")
    page.get_by_label("At", exact=True).fill("23:59")
    press(page, "Set it")
    expect(story(page)).to_contain_text("The session ends at 23:59")
    tool(page, "sharing")
    press(page, "Nothing")
    page.keyboard.press("Escape")
    view = server.view(crawl)
    assert (view["treasure"], view["lights"][0]["turns"], "Hall" in view["place"]["title"]) == (["idol"], 2, True)
    assert server.view(server.players)["lights"][0]["gauge"] == ""

    tool(page, "paste")
    page.locator("#paste textarea").fill("d2 Halls\n1 2 bats\n2 3 rats")
    page.get_by_label("What to use it for").select_option(label="In place of the rules’ wandering table")
    press(page, "Use this table")
    expect(page.locator("#paste")).to_be_hidden()

    tab(page, "party")
    enter(page, "Bran: hp", "-2")
    expect(page.locator("#toast")).to_contain_text("Give the new figure itself")
    press(page, "Referee")
    press(page, "Monsters of your own…")
    page.locator("#meet").get_by_label("What is met").fill("2 newts")
    enter(page, "Their level or hit dice", "3")
    expect(page.get_by_label("The level of 2 newts")).to_have_value("3")


@pytest.mark.trial
def test_a_skill_is_added_ranked_and_tested_on_the_sheet(server, visit):
    crawl = server.begin(rules="dan-rulez")
    page = visit(crawl)
    tab(page, "party")
    page.locator(".card summary", has_text="Ada").click()
    enter(page, "A skill and its rank for Ada", "Room Lore 2")
    enter(page, "Ada: rank in room lore", "3")
    enter(page, "A new name for Ada", "Go North")
    assert sheet(server, crawl, "Go North")["skills"]["room lore"] == 3
    page.locator(".card summary", has_text="Go North").click()
    enter(page, "A figure for Go North to test", "room lore +1")
    expect(story(page).locator("article").last).to_contain_text("Go North")


def test_a_difficulty_and_advantage_are_chosen_beside_a_test(server, visit):
    page = visit(server.begin(rules="real-time"))
    tab(page, "party")
    page.locator(".card summary", has_text="Ada").click()
    page.get_by_label("The difficulty for Ada").fill("15")
    page.get_by_label("How Ada rolls").select_option(label="with advantage")
    enter(page, "A figure for Ada to test", "dex")
    expect(story(page)).to_contain_text("Dexterity +2, advantage, needs 13 or more")


@pytest.mark.trial
def test_a_lever_is_used_and_a_hidden_feature_is_the_referees_until_revealed(server, visit):
    page, player = visit(winch_room(server)), visit(server.players)
    brick = page.locator(".subjects li", has_text="Loose brick")
    expect(brick).to_have_class("secret")
    expect(page.locator(".place")).to_contain_text("oil can, iron lever, loose brick (hidden)")
    tap(page, page.locator(".actions").get_by_role("button", name="Use (iron lever)"))
    expect(story(player)).to_contain_text(re.compile("uses the iron lever.*north door opens.*Chains rattle", re.S))
    expect(player.locator(".place")).to_contain_text("iron lever")
    assert "brick" not in player.content()

    brick.locator(".subject").click()
    tap(page, page.locator("#menu").get_by_role("button", name="Reveal"))
    expect(player.locator(".place")).to_contain_text("loose brick")
    expect(brick).not_to_have_class("secret")
    tap(page, brick.get_by_role("button", name="Use"))
    expect(story(player)).to_contain_text("More come: 1 ogre.")


def test_one_groups_level_is_corrected_and_the_others_stay_as_they_were(server, visit):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "encounter 3 goblins and 1 ogre", "harm goblin 1 1", reaction=4, **QUIET)
    before = server.view(crawl)["encounter"]
    page, player = visit(crawl), visit(server.players)
    for seen in (page, player):
        expect(seen.locator(".encounter h2")).to_have_text("3 goblins and 1 ogre")
    expect(player.locator(".encounter")).not_to_contain_text(re.compile("level", re.I))
    expect(page.locator(".foes li")).to_have_count(4)
    enter(page, "The level of 1 ogre", "6")
    after = server.view(crawl)["encounter"]
    assert (after["groups"][0], after["groups"][1]["level"]) == (before["groups"][0], 6)
    assert after["foes"]["goblin 1"] == before["foes"]["goblin 1"]

    server.do(crawl, "fight", attack=1)
    expect(page.locator(".encounter .group").last).to_contain_text(re.compile(r"1 ogre\s*Level\s*6"))
    expect(page.get_by_label("The level of 1 ogre")).to_have_count(0)


@pytest.mark.trial
def test_each_kind_of_field_changes_a_house_rule(server, visit):
    page = visit(server.begin() + "rules/")
    light = page.locator(".section[data-key=light]")
    light.locator("> summary").click()
    changes = page.locator(".changes")
    light.locator('[id="set-light.shown"]').select_option("vague")
    expect(changes).to_contain_text("changed from exact to vague")
    light.locator('[data-key="light.others"]').get_by_role("button", name="Add").click()
    page.get_by_label("Its name").fill("candle")
    page.get_by_label("Its value").fill("3")
    page.keyboard.press("Enter")
    expect(changes).to_contain_text("candle")
    light.locator('[id="set-light.tracked"]').uncheck()
    expect(changes).to_contain_text("whether light is kept track of at all changed from yes to no")
    light.get_by_label("Borrow it whole").select_option("old-school")
    expect(changes).to_contain_text("These are the rules that this crawl began with")
