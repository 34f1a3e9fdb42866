"""Each game is played in a real browser, with a referee on a laptop and a player on a phone."""

import re

import pytest
from support.browsing import at_turn, button_for, expect, order_of, settled, story, tap, tap_map, type_line
from support.scenes import menu, tab

pytestmark = pytest.mark.xdist_group("browser")


def begin(server, visit, rules, place, seed):
    page = visit(server.referee)
    page.locator(f"[name=rules][value={rules}]").check()
    page.get_by_text("Party, table, real dice").click()
    page.get_by_label("Seed").fill(str(seed))
    page.get_by_role("button", name=place).click()
    at_turn(0, page)
    page.wait_for_load_state()
    return page


@pytest.mark.trial
def test_old_school_in_the_sample_dungeon(server, visit):
    referee = begin(server, visit, "old-school", "The sample dungeon", 3)
    player = visit(server.players, phone=True)
    expect(referee.locator(".strip li").nth(5)).to_contain_text("torch")
    expect(referee.locator(f"{button_for('rest')} .chance")).to_contain_text("% encounter")
    expect(referee.locator(".forecast")).to_contain_text("to meet something")

    referee.keyboard.press("t")
    at_turn(1, referee, player)
    tap(referee, referee.locator('.map [data-room="c1"]').first)
    tap(referee, referee.locator("#key[open]").get_by_role("button", name="Go"))
    expect(story(player)).to_contain_text("to corridor B")

    type_line(referee, "note the idol is a fake")
    expect(story(referee).locator(".entry.secret").last).to_contain_text("the idol is a fake")
    tab(referee, "party")
    referee.get_by_label("Bran: hp", exact=True).fill("4")
    referee.keyboard.press("Enter")
    player.get_by_role("button", name="Party").click()
    expect(player.locator(".card", has_text="Bran").locator(".health")).to_contain_text("4")
    assert "idol is a fake" not in player.content()

    type_line(referee, "encounter 3 goblins --roll reaction=4 --roll distance=7 --roll surprise=6")
    for page in (referee, player):
        expect(page.get_by_label("Encounter", exact=True)).to_contain_text(
            re.compile("3 goblins.*70 feet.*Nobody.*Hostile", re.S)
        )
    referee.keyboard.press("f")
    expect(story(referee)).to_contain_text("Round 1.")
    tap(referee, "undo")
    expect(story(referee)).not_to_contain_text("Round 1.")
    tap(referee, "end encounter")
    expect(player.locator(".encounter")).to_be_hidden()

    menu(referee, "More actions", "Share a turn")
    referee.locator("#together select").nth(0).select_option(order_of("search secrets"))
    referee.locator("#together select").nth(1).select_option(order_of("search"))
    referee.get_by_role("button", name="Spend the turn").click()
    expect(story(referee).locator("article").last).to_contain_text(
        re.compile("Bran searches the north wall.*Ada searches", re.S)
    )
    roll = story(referee).locator("article").last.locator("details").first
    roll.locator("summary").click()
    expect(roll).to_contain_text("Searching 10 feet of wall is a turn")


def test_classic_from_a_book_on_a_phone_with_real_dice_and_a_pasted_table(server, visit):
    page = visit(server.referee, phone=True)
    page.locator("#begin").get_by_text("Classic B/X").click()
    page.get_by_role("button", name="From your book").click()
    at_turn(0, page)
    page.wait_for_load_state()
    page.get_by_label("Menu").click()
    page.get_by_role("button", name="Use a table of your own").click()
    page.locator("#paste textarea").fill("d4 Halls\n1-3 2 cave crickets\n4 Ghoul (1d2)")
    expect(page.locator(".reading")).to_contain_text(re.compile(r"1-3\s*75.0%.*2 × cave cricket", re.S))
    page.get_by_role("button", name="Use this table").click()
    expect(story(page)).to_contain_text("Encounters now come from Halls")
    page.get_by_label("Menu").click()
    page.get_by_role("button", name="Real dice").click()
    tap(page, "dice all")
    page.keyboard.press("Escape")

    tap(page, "go")
    tap(page, page.locator(".tabs").get_by_text("Next turn"))
    for purpose, total in (("encounter", 1), ("monster", 2)):
        expect(page.locator(".question")).to_contain_text(f"for {purpose}")
        tap(page, str(total))
    expect(page.locator(".question")).to_contain_text("for distance")
    expect(page.locator(".question input")).to_be_focused()
    page.keyboard.type("13\n")
    expect(page.locator("#toast")).to_contain_text("cannot come to 13")
    while server.view(page.url)["asking"]:
        tap(page, "roll")
    expect(page.locator(".encounter h2")).to_have_text("2 cave crickets")


@pytest.mark.trial
def test_brighter_worlds_with_signs_a_door_and_a_players_own_roll(server, visit):
    referee = begin(server, visit, "brighter-worlds", "The sample dungeon", 1)
    player = visit(server.players, phone=True)
    type_line(referee, "wait --roll encounter=2 --roll sign=1 --roll monster=1")
    expect(story(player)).to_contain_text("Something is coming")
    tap(referee, "hide")
    expect(story(player)).to_contain_text("The hidden party watches")

    type_line(referee, "dice players")
    tap_map(referee, "[data-exit=west]")
    tap(referee, referee.locator("#menu").get_by_role("button", name="Force"))
    expect(player.locator(".question")).to_contain_text("for force")
    tap(player, "4")
    for page in (referee, player):
        expect(story(page)).to_contain_text("forces the west door open")


@pytest.mark.trial
def test_dan_rulez_with_a_new_character_a_house_rule_and_a_players_answer(server, visit):
    referee = begin(server, visit, "dan-rulez", "The sample dungeon", 1)
    player = visit(server.players, phone=True)
    referee.get_by_role("button", name="Stop at an agreed time").click()
    tap(referee, "session 2 hours")
    for page in (referee, player):
        expect(page.locator(".clock")).to_contain_text(re.compile("1(19|20) min"))

    tab(referee, "party")
    referee.get_by_label("Add a character").click()
    referee.keyboard.type("Edda")
    referee.get_by_label("Figures that you already have").fill("Locks 2")
    referee.keyboard.press("Enter")
    expect(player.locator(".question")).to_contain_text("Does Edda accept")
    tap(player, "no")
    expect(referee.locator(".cards")).to_contain_text("Edda")

    rules = visit(referee.url + "rules/")
    rules.locator(".section[data-key=encounters] > summary").click()
    rules.locator('[id="set-encounters.every"]').fill("1")
    rules.keyboard.press("Enter")
    expect(rules.locator(".changes")).to_contain_text("turns between checks changed from 6 to 1")
    rules.get_by_label("Delves under each").fill("10")
    rules.get_by_role("button", name="Run the playtest").click()

    referee.bring_to_front()
    tap(referee, "wait")
    expect(player.locator(".question")).to_contain_text("will you Test your Luck to avoid an encounter?")
    tap(player, "no")
    expect(story(referee)).to_contain_text(re.compile("Encounter:|Something happens"))
    with rules.expect_popup() as report:
        rules.get_by_role("link", name="Read the report").click(timeout=60_000)
    expect(report.value.locator("body")).to_contain_text("house rules")


def test_solo_in_a_generated_dungeon(server, visit):
    page = begin(server, visit, "old-school", "Play solo", 5)
    truth = server.view(page.url.removesuffix("solo/"))
    expect(story(page)).to_contain_text(truth["place"]["text"])
    assert page.locator(".secret").count() == 0

    menu(page, "Ask")
    page.keyboard.type("is the floor wet")
    page.keyboard.press("Enter")
    expect(story(page)).to_contain_text(re.compile(r"Is the floor wet\? (Yes|No)\."))
    page.get_by_role("button", name="More actions").click()
    expect(page.locator(f"#menu {button_for('hide')}")).to_contain_text("4-in-6")
    tap(page, "hide")
    at_turn(1, page)
    tap(page, "undo")
    at_turn(0, page)

    onward = next(way["name"] for way in truth["place"]["exits"] if way["to"] and "unfound" not in way["state"])
    tap(page, f"go {onward}")
    expect(page.locator(".place h2")).to_contain_text(" B")
    type_line(page, "reveal")
    settled(page)
    expect(page.locator("#toast")).to_contain_text("Only the referee")
