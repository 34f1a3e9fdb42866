"""Each everyday task is done by visible controls, and each control says what is so."""

import re

import pytest
from support import scenes
from support.browsing import BETWEEN_TAPS, at_turn, button_for, expect, settled, story, tap, tap_map
from support.scenes import QUIET, menu, tab, tool

pytestmark = pytest.mark.xdist_group("tasks")

TWO_LOCKED_DOORS = """
[[room]]
id = "1"
[[room]]
id = "2"
[[room]]
id = "3"
[[passage]]
from = "1"
to = "2"
side = "north"
locked = true
[[passage]]
from = "1"
to = "3"
side = "east"
locked = true
"""


def press(page, name, within=None):
    tap(page, (within or page).get_by_role("button", name=name).locator("visible=true").first)


def card(page, name):
    """Unfold a character's sheet."""
    tab(page, "party")
    found = page.locator(f".card[data-key={name}]")
    found.locator("summary").click()
    return found


def sheet(server, crawl, name):
    return next(one for one in server.view(crawl)["characters"] if one["name"] == name)


def build(page, title, button, **answers):
    menu(page, "Referee", "Add to the dungeon")
    part = page.locator(f'#details .part[data-key="{title}"]')
    if part.get_attribute("open") is None:
        part.locator("summary").click()
    for name, answer in answers.items():
        field = part.locator(f"[name={name}]")
        field.select_option(answer) if field.evaluate("it => it.tagName") == "SELECT" else field.fill(answer)
    press(page, button, part)
    expect(page.locator("#details")).to_be_hidden()


def test_a_search_that_cannot_work_says_why_and_offers_the_careful_pace(server, visit):
    page = visit(phone=True)
    scenes.exploring.hindered(server, page)
    turn = server.view(page.url)["turn"]
    expect(page.locator(".actions").get_by_role("button", name="Search wall")).to_be_disabled()
    press(page, re.compile("careful", re.I), page.locator(".actions .obstacle"))
    expect(page.locator(".actions").get_by_role("button", name="Search wall")).to_be_enabled()
    assert server.view(page.url)["turn"] == turn


def test_a_chance_of_death_is_in_view_with_the_odds_off(server, visit):
    page = visit(phone=True)
    scenes.exploring.hindered(server, page)
    death = page.locator(f".actions {button_for('force west')} .death")
    expect(death).to_contain_text(re.compile(r"\d+% .*death"))
    expect(death).to_be_visible()


@pytest.mark.trial
def test_only_the_chosen_character_withdraws_and_the_card_says_so(server, visit):
    crawl = server.begin(rules="dan-rulez", dungeon="sample", seed=5)
    server.do(crawl, "encounter 9 goblins", "fight")
    page = visit(crawl)
    page.locator(".actions .who").select_option("Ada")
    press(page, "Withdraw", page.locator(".encounter"))
    expect(page.locator(".encounter .leaving")).to_contain_text("Ada")
    assert [one["name"] for one in server.view(crawl)["characters"] if one["withdrawing"]] == ["Ada"]
    tap(page, "fight")
    press(page, "Block Ada")
    expect(story(page).locator("article").last).to_contain_text("Ada must start withdrawing again.")
    expect(page.get_by_role("button", name="Block Ada")).to_have_count(0)


def test_coins_are_shown_as_metals_with_their_worth(server, visit):
    crawl = server.begin(rules="classic", party="none")
    server.do(crawl, "take 2,000 cp and 100 gp")
    page = visit(crawl)
    tab(page, "party")
    expect(page.locator(".treasure")).to_have_text(re.compile(r"Carried (?=.*2,000 cp)(?=.*100 gp).* Worth 120 gp\."))


def test_a_figure_typed_over_its_maximum_says_that_the_maximum_rose(server, visit):
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "set Bran hp 9/9")
    page = visit(crawl)
    tab(page, "party")
    page.get_by_label("Bran: hp", exact=True).fill("15")
    page.keyboard.press("Enter")
    expect(story(page).locator("article").last).to_contain_text(re.compile("max.* 15"))


def test_an_armour_class_corrected_on_the_card_counts_as_it_is_shown(server, visit):
    page = visit(crawl := server.begin(rules="classic", dungeon="sample"))
    card(page, "Bran").get_by_label("Bran: ac", exact=True).fill("9")
    page.keyboard.press("Enter")
    expect(page.locator(".card[data-key=Bran] summary")).to_contain_text("AC 9")
    assert server.view(crawl)["asking"] is None


def test_a_tap_on_a_room_reads_its_key_and_a_double_tap_goes_there(server, visit):
    crawl = server.begin(dungeon="sample")
    page, player = visit(crawl), visit(server.players)
    before, told = server.view(crawl), story(player).inner_text()
    tap_map(page, '[data-room="c1"]')
    expect(page.locator("#key[open]").get_by_role("button", name="Go")).to_be_visible()
    assert (server.view(crawl), story(player).inner_text()) == (before, told)

    page.keyboard.press("Escape")
    page.wait_for_timeout(BETWEEN_TAPS)
    page.locator('.map [data-room="c1"]').first.dblclick()
    expect(story(player)).to_contain_text("to corridor B")
    expect(page.locator("#key")).to_be_hidden()


def test_a_key_is_the_referees_alone(server):
    crawl = server.begin(dungeon="sample", solo=True)
    assert server.http.get(crawl.removesuffix("solo/") + "key", params={"room": "2"}).status_code == 200
    for screen in (crawl, server.players):
        assert server.http.get(screen + "key", params={"room": "2"}).status_code in (403, 404)


def test_a_double_tap_uses_a_table_once(server, visit):
    page = visit()
    scenes.exploring.pasting(server, page)
    page.get_by_role("button", name="Use this table").dblclick()
    expect(page.locator("#paste")).to_be_hidden()
    page.wait_for_timeout(BETWEEN_TAPS)
    settled(page)
    expect(story(page).get_by_text("Encounters now come from")).to_have_count(1)


def test_the_menu_offers_a_download_once_there_is_something_in_it(server, visit):
    crawl = server.begin(rules="classic", party="none")
    page = visit(crawl)
    page.get_by_label("Menu").click()
    expect(page.get_by_role("link", name="This crawl")).to_be_visible()
    expect(page.locator("#tools").get_by_role("link", name=re.compile("The (party|dungeon)"))).to_have_count(0)
    server.do(crawl, "create character Edda")
    expect(page.get_by_role("link", name="The party, for its next dungeon")).to_be_visible()


@pytest.mark.trial
def test_a_door_a_room_and_their_dangers_are_added_and_described(server, visit):
    page = visit(crawl := server.begin(rules="old-school"), phone=True)
    build(page, "A door", "Add the door", side="north", held="locked", material="iron-bound")
    build(page, "A room", "Add the room", number="12", name="Vault", side="east")
    build(page, "A room’s monsters", "Add the monsters", words="3 goblins", room="12")
    build(page, "A trap", "Add the trap", stock="pit")
    build(page, "Treasure", "Add the treasure", words="ruby worth 500 gp")
    build(page, "About a room", "Make it so", target="12", key="note", value="The floor is wet.")
    here, vault = (server.do(crawl, line)["notice"] for line in ("read", "read 12"))
    assert re.search("(?is)(?=.*locked)(?=.*iron-bound)(?=.*pit)(?=.*ruby)", here), here
    assert re.search("(?is)(?=.*Vault)(?=.*3 goblins)(?=.*The floor is wet)", vault), vault


def test_the_party_stays_away_for_any_number_of_days(server, visit):
    page = visit(phone=True)
    scenes.campaign.outside(server, page)
    press(page, "Some days away")
    page.get_by_label("Days until the party returns").fill("11")
    press(page, "Return", page.locator("#away"))
    expect(story(page)).to_contain_text("11 days")


def test_a_typed_roll_is_changed(server, visit):
    crawl = server.begin(rules="classic", party="none", dice="all")
    page = visit(crawl)
    server.do(crawl, "wait 2", "6")
    at_turn(2, page)
    story(page).locator("summary").last.click()
    story(page).locator("input").last.fill("1")
    press(page, "Play it again", story(page))
    expect(page.locator(".encounter, .question").first).to_be_visible()


def test_newcomers_bring_gear_or_come_from_a_spreadsheet(server, visit):
    page = visit(crawl := server.begin(rules="classic", dungeon="sample"))
    tab(page, "party")
    page.get_by_label("Add a character").click()
    page.locator("#enlist").get_by_label("Name").fill("Edda")
    page.locator("#enlist").get_by_label("Gear").fill("6 torches, 30 gp")
    press(page, "Add as written")
    edda = sheet(server, crawl, "Edda")
    assert (edda["gear"], edda["coins"]) == ({"torch": 6}, 30)

    page.get_by_label("Add a character").click()
    rows = {"name": "late.csv", "mimeType": "text/csv", "buffer": b"Name,Class,HP\nFinn,thief,4\n"}
    page.get_by_label("Or bring them from a spreadsheet").set_input_files(rows)
    expect(page.locator(".card[data-key=Finn]")).to_contain_text("/ 4 hp")
    expect(page.locator("#enlist")).to_be_hidden()


def test_a_spell_is_aimed_at_one_of_several_doors_or_patients(server, visit):
    crawl = server.begin(rules="classic", dungeon=server.add("doors.toml", TWO_LOCKED_DOORS).json()["name"])
    server.do(crawl, "set Bran hp 1/20", "set Dov hp 1/20", **QUIET)
    page = visit(crawl)
    menu(page, "Spells")
    press(page, re.compile("Knock.*east", re.I), page.locator("#menu"))
    exits = {way["name"]: way["state"] for way in server.view(crawl)["place"]["exits"]}
    assert ("locked" in exits["north"], "locked" in exits["east"]) == (True, False)
    menu(page, "Spells")
    press(page, re.compile("Cure.*Dov", re.I), page.locator("#menu"))
    assert [sheet(server, crawl, name)["hp"] > 1 for name in ("Bran", "Dov")] == [False, True]


@pytest.mark.trial
def test_a_solo_player_sets_a_time_drops_and_hands_over_gear_and_removes_the_dead(server, visit):
    solo = server.begin(rules="dan-rulez", dungeon="sample", solo=True)
    crawl = solo.removesuffix("solo/")
    server.do(crawl, "set Dov dead", "give Ada 3 candles")
    page = visit(solo, phone=True)
    tool(page, "session")
    press(page, "In 2 hours")
    expect(page.locator(".clock")).to_contain_text(re.compile("1(19|20) min"))

    ada = card(page, "Ada")
    tap(page, ada.get_by_label("Ada: drop one candle"))
    ada.get_by_label("What Ada hands over").fill("1 candle")
    ada.get_by_label("Who takes it from Ada").select_option("Cora")
    press(page, "Hand over", ada)
    assert [sheet(server, crawl, name)["gear"].get("candle") for name in ("Ada", "Cora")] == [1, 1]
    expect(ada.get_by_role("button", name="Harm")).to_have_count(0)
    press(page, "Remove", card(page, "Dov"))
    expect(page.locator(".card[data-key=Dov]")).to_have_count(0)


def test_a_solo_player_whose_party_is_dead_brings_a_new_one(server, visit):
    solo = server.begin(dungeon="sample", solo=True)
    server.do(solo.removesuffix("solo/"), "harm all 50")
    page = visit(solo, phone=True)
    press(page, re.compile("new party", re.I), page.locator(".encounter"))
    expect(page.get_by_role("button", name="Next turn")).to_be_enabled()
    assert sum(one["status"] == "well" for one in server.view(solo)["characters"]) == 4


def test_carrying_out_the_prize_ends_the_delve(server, visit):
    page = visit(phone=True)
    scenes.exploring.won(server, page)
    expect(page.get_by_label("The ending")).to_contain_text(re.compile("The delve is won.*Silver clapper", re.S))


@pytest.mark.trial
def test_a_loop_in_a_paper_book_is_closed_by_a_new_way(server, visit):
    crawl = server.begin(rules="classic", party="none")
    server.do(crawl, "name 1", "go 2", "go 3", "go 4", encounter=6)
    page = visit(crawl, phone=True)
    page.get_by_role("button", name="Room").first.click()
    page.get_by_role("textbox", name="To room").fill("1")
    page.get_by_role("button", name="By a new way").click()
    expect(page.locator(".story")).to_contain_text(re.compile(r"room 4\.(?!.*room [23]).*room 1\.", re.DOTALL))


@pytest.mark.trial
def test_monsters_that_were_left_in_peace_are_met_again(server, visit):
    den = server.add("den.toml", "[[room]]\nid = 1\noccupants = { monster = 'orc', number = '2' }\n").json()["name"]
    crawl = server.begin(rules="classic", dungeon=den)
    server.do(crawl, "end encounter peace")
    page = visit(crawl)
    page.get_by_role("button", name="Meet them").first.click()
    expect(page.get_by_label("Encounter", exact=True)).to_contain_text("2 orcs")
