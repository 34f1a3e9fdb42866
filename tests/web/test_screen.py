"""The screen is calm, shows what matters, and takes each tap as it was meant."""

import re

import pytest
from support import scenes
from support.browsing import at_turn, button_for, expect, settled, story, tap
from support.scenes import QUIET, tab

pytestmark = pytest.mark.xdist_group("screen")

OVERLAPS = """() => {
  const selector = ".bar a, .bar button, .clock > *, .count > *, .tabs button, .actions > :not(.menus) button";
  const parts = [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const meet = (one, other) => {
    const [a, b] = [one, other].map((part) => part.getBoundingClientRect());
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    return one !== other && one.closest("main") === other.closest("main") && across > 1 && down > 1;
  };
  const spills = (part) => part.getBoundingClientRect().right > innerWidth || part.scrollWidth > part.clientWidth + 1;
  return parts.filter((part) => spills(part) || parts.some((other) => meet(part, other))).map((it) => it.outerHTML);
}"""


def long_fight(server):
    """A round of more entries than a screen is first sent, in which Cora dies early."""
    crawl = server.begin(rules="classic", dungeon="sample")
    hardy = [f"set {name} {figure} 400" for name in ("Bran", "Ada", "Dov") for figure in ("max_hp", "hp")]
    server.do(crawl, *hardy, "set Cora hp 1", "encounter 50 ogres level 4", reaction=7, **QUIET)
    entries = server.do(crawl, "fight", morale=2, **QUIET)["entries"]
    assert len(entries) > 138
    return crawl, entries


def test_the_map_has_most_of_a_laptop_and_the_odds_wait_to_be_asked_for(server, visit):
    page = visit(scenes.delve(server))
    chart, log = (page.locator(part).bounding_box() for part in (".chart", ".log"))
    assert min(chart["width"], chart["height"], log["height"]) > 560
    expect(page.locator("h1")).to_contain_text(server.view(page.url)["game"])
    rest = page.locator(f".actions {button_for('rest')}")
    expect(rest).to_contain_text("% encounter")
    assert not re.search(r"%|-in-6", page.locator("main").inner_text())
    assert "6 turns" in rest.inner_text()

    page.get_by_label("All the odds").click()
    page.reload()
    expect(rest.get_by_text("% encounter")).to_be_visible()
    expect(page.locator(".forecast")).to_be_visible()


def test_a_crawl_from_a_book_is_a_turn_counter_on_a_phone(server, visit):
    page = visit(server.begin(rules="classic", party="none"), phone=True)
    expect(page.get_by_role("button", name="Next turn")).to_have_count(1)
    expect(page.locator("input:visible")).to_have_count(0)
    expect(page.locator(".counts")).to_contain_text(re.compile(r"Torch\s*6 turns"))
    assert page.evaluate("document.querySelector('.act').scrollHeight <= document.querySelector('.act').clientHeight")
    scenes.menu(page, "Door", "Listen")
    expect(story(page)).to_contain_text("listens at the door")


@pytest.mark.parametrize("size", ["100%", "200%"])
def test_nothing_overlaps_on_a_phone_with_a_session_time(server, visit, size):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "session 190 minutes", "set turn 1234")
    page = visit(crawl, phone=True)
    page.evaluate("size => (document.documentElement.style.fontSize = size)", size)
    assert page.evaluate(OVERLAPS) == []
    for control in (page.get_by_label("Menu"), page.get_by_role("button", name="Next turn"), page.locator(".session")):
        expect(control).to_be_in_viewport(ratio=1)


@pytest.mark.trial
def test_a_long_fight_shows_its_end_and_its_dead_and_can_be_read_from_its_start(server, visit):
    crawl, _ = long_fight(server)
    television = visit(server.players)
    television.set_viewport_size({"width": 1920, "height": 1080})
    referee = visit(crawl)
    for page in (television, visit(server.players, phone=True), visit(crawl, phone=True), referee):
        expect(page.locator(".deaths")).to_have_text("Cora dies.")
        expect(page.locator(".deaths")).to_be_in_viewport(ratio=1)
        expect(page.locator(".sentence").last).to_be_in_viewport(ratio=0.95)
    expect(story(referee).get_by_text("Round 1.", exact=True)).to_have_count(0)
    referee.get_by_role("button", name="Earlier").click()
    expect(story(referee).get_by_text("Round 1.", exact=True)).to_have_count(1)


def test_play_it_again_changes_the_roll_that_it_stands_by(server, visit):
    crawl, entries = long_fight(server)
    attacks = [entry["total"] for entry in entries if entry.get("for") == "attack"]
    page, other = visit(crawl), 2 if attacks[-1] == 1 else 1
    sentence = story(page).locator("details", has_text="to attack").last
    sentence.locator("summary").click()
    sentence.locator(".roll", has_text="to attack").last.get_by_label("Another total").fill(str(other))
    page.keyboard.press("Enter")
    settled(page)
    again = [entry["total"] for entry in server.http.get(crawl + "api/log").json() if entry.get("for") == "attack"]
    assert again[: len(attacks)] == [*attacks[:-1], other]


def test_a_player_sees_what_came_of_each_of_their_rolls(server, visit):
    crawl = server.begin(rules="classic", dungeon="sample")
    server.do(crawl, "encounter 9 rats level 1", "dice players", reaction=7, surprise=6, **QUIET)
    server.do(crawl, "fight", morale=2)
    player = visit(server.players, phone=True)
    for purpose, total, told in (("attack", "19", "= 19"), ("damage", "3", "damage from")):
        while purpose not in server.view(crawl)["asking"]["text"]:
            server.do(crawl, "roll")
        expect(player.locator(".question")).to_contain_text(purpose)
        server.do(server.players, total)
        expect(player.locator("article").last.locator(".entry", has_text=told).last).to_be_in_viewport()


def test_quick_taps_on_undo_and_on_a_numbers_arrow_all_count(server, visit):
    crawl = server.begin(rules="classic", dungeon="sample")
    server.do(crawl, "harm Bran 6", *["wait"] * 4, **QUIET)
    page = visit(crawl)
    page.get_by_label("Undo").click(click_count=3, delay=20)
    at_turn(1, page)
    tab(page, "party")
    health = page.get_by_label("Bran: hp", exact=True)
    wanted = int(health.input_value()) + 4
    for pause in (0, 15, 60, 0):
        health.press("ArrowUp")
        page.wait_for_timeout(pause)
    expect(page.locator(".roster")).to_contain_text(f"Bran {wanted}")
    expect(health).to_have_value(str(wanted))
    assert server.view(crawl)["turn"] == 1


def test_the_players_map_follows_the_party_again_when_it_moves(server, visit):
    crawl = server.begin(dungeon="sample")

    def move(room):
        server.do(crawl, f"set room {room}", **QUIET)
        if server.view(crawl)["encounter"]:
            server.do(crawl, "end encounter peace", **QUIET)

    move(9)
    player = visit(server.players)
    tap(player, player.get_by_role("button", name="Level 1"))
    expect(player.get_by_role("button", name="Level 1")).to_have_attribute("aria-pressed", "true")
    move(10)
    expect(player.get_by_role("button", name="Level 2")).to_have_attribute("aria-pressed", "true")


def test_a_lights_name_is_whole_beside_the_time_to_stop_on_a_phone(server, visit):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "set turn 28")
    name = visit(crawl, phone=True).locator(".count.light b")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")


def test_the_reason_that_a_doors_button_is_greyed_comes_straight_after_the_exits(server, visit):
    crawl = server.begin(rules="dan-rulez", dungeon="sample")
    server.do(crawl, "force west", force=12)
    page = visit(crawl, phone=True)
    expect(page.locator(".subjects:has([data-key^=exit]) + .obstacle")).to_contain_text("Listen")


def test_a_fight_warns_of_death_before_its_odds_arrive(server, visit):
    crawl = server.begin(dungeon="sample")
    page = visit(crawl)
    page.route("**/chances?*", lambda request: request.abort())
    server.do(crawl, "encounter 8 orcs", surprise=6)
    death = page.locator(f".encounter {button_for('fight on')} .death")
    expect(death).to_have_text("death is possible")
    page.unroute("**/chances?*")
    page.reload()
    expect(death).to_contain_text("% death")
