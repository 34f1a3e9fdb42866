"""Three evenings of a campaign in a real browser, by visible controls, with the server killed between them."""

import re

import pytest
from support.browsing import expect, settled, story, tap
from support.seats import at_seat, choose_character, declare, declare_in_words, play_declarations, take_seat, whisper
from support.serving import Server

pytestmark = pytest.mark.xdist_group("browser")

RULES = """
extends = "classic"
encounters.chance = 0
journeys.chance = 0
restocking = { chance = 6, doors = 0 }
"""
PARTY = "name,class,level,hp,gear\n" + "".join(
    f'{name},{calling},1,6,"3 torches, 4 rations"\n'
    for name, calling in (("Ada", "thief"), ("Bran", "fighter"), ("Cora", "cleric"))
)
TWO_ROOMS = """
title = "{title}"
start = "1"
table = "vermin"
tables.vermin = {{ dice = "d2", rows = [{{ roll = "1-2", monster = "giant centipede", number = "2" }}] }}
[[room]]
id = "1"
[[room]]
id = "2"
{inner}
[[passage]]
from = "1"
to = "outside"
kind = "opening"
side = "south"
[[passage]]
from = "1"
to = "2"
kind = "opening"
side = "north"
"""
CELLAR = TWO_ROOMS.format(
    title="The Cellar",
    inner="""
    occupants = { monster = "giant rat", number = "3", temper = "hostile" }
    item = [{ name = "strongbox", coins = 3600 }, { name = "garnet", value = 300 }, { name = "ledger" }]
    """,
)
TOWER = TWO_ROOMS.format(
    title="The Tower",
    inner='feature = [{ name = "black lever", effects = [{ do = "harm", damage = "50" }] }]',
)


def press(page, name):
    tap(page, page.get_by_role("button", name=name).locator("visible=true").first)


def walk_out(referee):
    press(referee, "More actions")
    press(referee, "Head for the way out")


def sheet(server, crawl, name):
    return next(one for one in server.view(crawl)["characters"] if one["name"] == name)


def next_week(server, visit, crawl, pages):
    """The evening ends, the computer dies, and everyone comes back by the links that they had."""
    pages[0].get_by_label("Menu").click()
    press(pages[0], "End the session")
    before = server.view(crawl)
    for page in pages:
        page.close()
    server.kill()
    server.start()
    assert server.view(crawl) == before
    return visit(crawl), visit(pages[1].url, phone=True), visit(pages[2].url, phone=True)


def read_recap(page, *, has, lacks="\0"):
    recap = page.get_by_label("The recap", exact=True)
    expect(recap).to_contain_text(has)
    expect(recap).not_to_contain_text(lacks)
    press(page, "Dismiss")


def first_expedition(referee, ada, bran):
    declare(ada, "Search")
    declare_in_words(bran, "watching the stairs")
    play_declarations(referee, "Ada", "Bran")
    expect(story(referee)).to_contain_text(re.compile("Ada searches.*Bran.*watching the stairs", re.S))
    whisper(referee, "Ada", "Bran has a second purse")
    expect(ada.get_by_label("A whisper")).to_contain_text("second purse")
    tap(ada, ada.get_by_label("A whisper").get_by_role("button", name="Dismiss"))

    tap(referee, "go north")
    expect(bran.get_by_label("Encounter", exact=True)).to_contain_text("3 giant rats")
    for rat in (1, 2, 3):
        press(referee, f"Remove giant rat {rat}")
    press(referee, "Take (strongbox)")
    press(referee, "Take (garnet)")
    walk_out(referee)
    expect(referee.get_by_label("Experience", exact=True)).to_contain_text("Ada now level 2")
    press(referee, "Sell and share")
    expect(ada.locator(".declared")).to_contain_text("Ada has 1,300 gp")
    ada.get_by_text("The shop").click()
    press(ada, "Crowbar")
    expect(story(referee)).to_contain_text("Ada buys 1 crowbar for 10 gp")
    press(referee, "A week in town")


def second_expedition(referee, ada, bran, tower):
    press(referee, "Other dungeons")
    referee.get_by_label("From a file").set_input_files(tower)
    referee.get_by_label("The journey takes").fill("2 days")
    press(referee, "Go to the file’s dungeon")
    expect(story(referee)).to_contain_text("The party is outside The Tower")
    press(referee, re.compile("^Go (back )?in"))
    tap(referee, "go north")
    bran.get_by_text("More to declare").click()
    press(bran, re.compile("lever.*use|use.*lever", re.I))
    play_declarations(referee, "Bran")
    expect(story(ada)).to_contain_text("Bran dies")
    press(bran, "Play someone else")
    choose_character(bran, "Cora")
    walk_out(referee)
    referee.locator(".town summary", has_text="Bran").click()
    press(referee, "Bury Bran")


def third_expedition(referee, ada, cora):
    press(referee, "Other dungeons")
    press(referee, "Go to The Cellar")
    press(referee, "Restocking proposed")
    referee.locator("#restocking").get_by_role("textbox", name="Room 2").fill("4 kobolds")
    referee.keyboard.press("Enter")
    settled(referee)
    referee.keyboard.press("Escape")
    press(referee, "Restock and go back in")
    expect(story(ada)).to_contain_text("The party returns")
    assert not any("kobold" in page.content() for page in (ada, cora))
    tap(referee, "go north")
    for page in (referee, ada, cora):
        expect(page.get_by_label("Encounter", exact=True)).to_contain_text("4 kobolds")


@pytest.mark.trial
def test_three_expeditions_to_two_dungeons_with_two_seated_players(visit, tmp_path):
    (tower := tmp_path / "tower.toml").write_text(TOWER, encoding="utf-8")
    with Server(tmp_path / "data") as server:
        files = {"rules": ("house.toml", RULES), "party": ("party.csv", PARTY), "dungeon": ("cellar.toml", CELLAR)}
        crawl = server.begin(**{kind: server.add(*file).json()["name"] for kind, file in files.items()})
        referee = visit(crawl)
        ada, bran = (take_seat(visit(phone=True), server, name) for name in ("Ada", "Bran"))
        first_expedition(referee, ada, bran)
        assert [sheet(server, crawl, name)["level"] for name in ("Ada", "Bran", "Cora")] == [2, 1, 1]

        referee, ada, bran = next_week(server, visit, crawl, (referee, ada, bran))
        read_recap(referee, has="garnet")
        read_recap(ada, has="second purse")
        read_recap(bran, has="level 2", lacks="second purse")
        assert "second purse" not in bran.content()
        second_expedition(referee, ada, bran, tower)

        referee, ada, cora = next_week(server, visit, crawl, (referee, ada, bran))
        at_seat(cora, "Cora")
        for page in (referee, ada, cora):
            read_recap(page, has="Bran")
        third_expedition(referee, ada, cora)

        view = server.view(crawl)
        assert (view["session"], view["place"]["items"], len(view["sites"])) == (3, ["ledger"], 2)
        assert sheet(server, crawl, "Ada")["gear"]["crowbar"] == 1
    assert "Traceback" not in server.errors
