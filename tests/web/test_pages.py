"""What the pages promise whatever the game: one turn to a tap, text that stays text, and finding the table again."""

import re
import subprocess
import sys
from datetime import datetime, timedelta

import pytest
from support.browsing import at_turn, button_for, expect, story, tap, tap_map, type_line
from support.scripted import two_rooms
from support.serving import Server

from tenfoot import Crawl

pytestmark = pytest.mark.xdist_group("browser")

HOSTILE = """<img src=x onerror=alert(1)>"'&{{7*7}}"""


def test_a_double_tap_a_held_key_or_a_stale_tab_spends_one_turn(server, visit):
    crawl = server.begin(rules="classic", party="none")
    server.do(crawl, "set encounters.chance 0")
    page, stale = visit(crawl), visit()
    stale.route_web_socket("**/live", lambda socket: socket.close())
    stale.route("**/live", lambda route: route.abort())
    stale.goto(crawl)
    page.locator(f".actions {button_for('wait')}").dblclick(delay=60)
    at_turn(1, page)
    page.wait_for_timeout(450)
    for _ in range(4):
        page.keyboard.down("t")
        page.wait_for_timeout(150)
    page.keyboard.up("t")
    tap(stale, "wait")
    expect(stale.locator("#toast")).to_contain_text("had moved on")
    assert server.view(crawl)["turn"] == 2


@pytest.mark.trial
def test_pages_follow_the_command_line_and_find_the_server_again_after_a_restart(tmp_path, visit):
    with Server(tmp_path / "data") as server:
        player = visit(server.players, phone=True)
        expect(player.locator("h1")).to_contain_text("not yet lit")
        referee = visit(server.begin(rules="classic", party="none"))
        at_turn(0, player)
        (file,) = (server.data / "crawls").iterdir()
        wait = [sys.executable, "-m", "tenfoot", "do", file, "wait", "--roll", "encounter=6"]
        subprocess.run(wait, check=True, capture_output=True)
        at_turn(1, referee, player)

        server.kill()
        expect(player.locator("#offline")).to_be_visible()
        subprocess.run(wait, check=True, capture_output=True)
        server.start()
        at_turn(2, referee, player)
        expect(player.locator("#offline")).to_be_hidden()


def test_names_notes_and_imported_text_stay_text(server, visit, tmp_path):
    quoted = f"'''{HOSTILE}'''"
    here = f"name = {quoted}\ntext = {quoted}\nnote = {quoted}\nitem = [{{ name = {quoted} }}]"
    (file := tmp_path / "odd & end.toml").write_text(
        f"title = {quoted}" + two_rooms(here=here, door=f"name = {quoted}")
    )
    page = visit(server.referee)
    page.locator("[type=file]").set_input_files(file)
    page.locator(".place.added").click()
    player = visit(server.players)
    for line in (f"tell {HOSTILE}", "rename Ada to <i>Ada", "timer <b>x 3", "encounter 2 <u>imps", HOSTILE):
        type_line(page, line)
    expect(page.locator("#toast")).to_contain_text("<img")
    for seen in (page, player):
        expect(story(seen)).to_contain_text(HOSTILE)
        expect(seen.locator(".encounter h2")).to_contain_text("<u>imps")
        assert seen.locator("img, i, u").count() == 0
    page.goto(server.referee)
    expect(page.locator(".saved")).to_contain_text(HOSTILE)
    assert page.locator("img, i, u").count() == 0


def test_the_command_line_completes_and_remembers(server, visit):
    page = visit(server.begin(dungeon="sample"))
    page.keyboard.press("/")
    page.keyboard.type("liste")
    expect(page.get_by_role("option", name="listen", exact=True)).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.type("e")
    expect(page.locator("#completions li")).to_have_text(["listen east"])
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(story(page)).to_contain_text("listens at the east door")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".command input")).to_have_value("listen east")


def test_the_map_pans_zooms_and_acts_on_a_wall(server, visit):
    crawl = server.begin(dungeon="sample")
    page = visit(crawl)
    chart = page.locator(".map svg").first

    def window():
        expect(page.locator(".map")).to_have_css("transform", "none")
        return [float(number) for number in chart.get_attribute("viewBox").split()]

    expect(chart).to_have_attribute("viewBox", re.compile("."))
    before = window()
    page.get_by_label("Zoom in").click()
    assert window()[2] < before[2]
    before, box = window(), chart.bounding_box()
    page.mouse.move(box["x"] + 250, box["y"] + 60)
    page.mouse.down()
    page.mouse.move(box["x"] + 290, box["y"] + 60, steps=3)
    page.mouse.up()
    assert window()[0] < before[0]
    assert server.view(crawl)["room"] == "1"

    page.get_by_label("Find the party").click()
    tap_map(page, "[data-wall=south][data-stretch='4']")
    expect(page.locator("#menu h2")).to_have_text("South wall, stretch 4")
    tap(page, page.locator("#menu .action").first)
    expect(story(page)).to_contain_text("searches the south wall, stretch 4")
    page.get_by_role("button", name="Level 2").click()
    expect(page.get_by_role("button", name="Level 2")).to_have_attribute("aria-pressed", "true")


def test_a_word_typed_with_no_slash_goes_to_the_command_line_and_spends_nothing(server, visit):
    crawl = server.begin(dungeon="sample")
    page = visit(crawl)
    page.keyboard.type("search box")
    expect(page.locator(".command input")).to_have_value("search box")
    expect(page.locator("#toast")).to_contain_text("Undone: search")
    assert server.view(crawl)["turn"] == 0


def test_a_chosen_name_does_one_thing_and_the_story_follows_though_scrolled_back(server, visit):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, *["note hm"] * 20)
    page = visit(crawl)
    story(page).evaluate("story => (story.scrollTop = -400)")
    page.locator(".actions .who").select_option("Dov")
    tap(page, "search")
    expect(story(page).get_by_text("Dov searches")).to_be_in_viewport()
    tap(page, "search")
    expect(story(page).get_by_text("Ada searches")).to_be_in_viewport()


def test_both_screens_say_when_time_is_up(server, visit):
    crawl = server.begin(rules="dan-rulez")
    with Crawl.open(server.data / "crawls" / f"{crawl.split('/')[-2]}.tenfoot") as file:
        file.do("session 5 minutes", now=datetime.now() - timedelta(minutes=6))
    referee, player = visit(crawl), visit(server.players)
    expect(player.locator(".alerts")).to_contain_text("Time is up")
    tap(referee, "session extend 15")
    expect(player.locator(".alerts")).to_be_hidden()
