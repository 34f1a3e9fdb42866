"""The start page, by its visible controls."""

from pathlib import Path

import pytest
from support.browsing import at_turn, expect
from support.serving import Server

pytestmark = pytest.mark.xdist_group("browser")

AUDIT = Path(__file__).with_name("audit.js").read_text(encoding="utf-8")
AWKWARD = """<i>Tom's "game" & {{7*7}}"""


@pytest.fixture
def server(tmp_path):
    """One with nothing in it, so that the lists are short."""
    with Server(tmp_path / "data") as running:
        yield running
    assert "Traceback" not in running.errors, running.errors


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def send(page, name):
    """The page changes its address before it reloads, so only its loading shows that it is done."""
    with page.expect_event("load"):
        press(page, name)


def choose(page, crawl, control):
    press(page, f"Rename, copy or delete {crawl}")
    send(page, control)


@pytest.mark.trial
def test_a_crawl_is_named_renamed_copied_archived_deleted_and_restored_on_a_phone(server, visit):
    page = visit(server.referee, phone=True)
    page.get_by_label("Name this crawl").fill("Tuesday")
    page.get_by_role("button", name="From your book").click()
    expect(page).to_have_title("Tuesday · Tenfoot")
    page.goto(server.referee)
    names = page.locator(".saved b")
    press(page, "Rename, copy or delete Tuesday")
    assert page.evaluate(AUDIT, 44) == []
    page.get_by_label("Its name").fill(AWKWARD)
    send(page, "Rename")
    choose(page, AWKWARD, "Make a copy")
    copy = f"{AWKWARD} (copy)"
    expect(names).to_have_text([copy, AWKWARD])

    choose(page, AWKWARD, f"Archive {AWKWARD}")
    choose(page, copy, f"Delete {copy}")
    expect(page.locator("#toast")).to_contain_text("in the bin")
    expect(names).to_have_count(0)
    for folded in ("Archive (1)", "Bin (1)"):
        page.get_by_text(folded).click()
    assert page.evaluate(AUDIT, 44) == []
    assert page.locator("i").count() == 0
    send(page, f"Restore {copy}")
    send(page, f"Bring back {AWKWARD}")
    expect(names).to_have_text([copy, AWKWARD])

    choose(page, copy, f"Delete {copy}")
    page.get_by_text("Bin (1)").click()
    press(page, "Empty the bin…")
    expect(page.get_by_role("dialog")).to_contain_text("destroys 1 crawl, with every earlier copy")
    press(page, "Keep everything")
    assert len(list(server.data.rglob("*.tenfoot"))) == 2
    press(page, "Empty the bin…")
    send(page, "Delete for good")
    assert len(list(server.data.rglob("*.tenfoot"))) == 1
    expect(names).to_have_text([AWKWARD])


@pytest.mark.trial
def test_adding_and_removing_files_keeps_every_choice_and_the_party_is_shown(server, visit, tmp_path):
    (tmp_path / "band.csv").write_text("name,class,hp\nWat,fighter,8\nYsolde,cleric,5")
    (tmp_path / "halls.txt").write_text("Bats\nRats\n")
    page = visit(server.referee)
    page.get_by_text("Classic B/X").click()
    page.get_by_label("Name this crawl").fill("Tuesday")
    page.get_by_text("Party, table, real dice").click()
    page.get_by_label("Real dice").select_option("For players’ own rolls")
    page.get_by_label("Seed").fill("77")
    page.get_by_label("Rooms in a new dungeon").fill("5")
    page.get_by_label("Stock a map").check()
    for file in ("band.csv", "halls.txt"):
        with page.expect_event("load"):
            page.locator("[type=file]").set_input_files(tmp_path / file)
    expect(page.get_by_label("The encounter table")).to_have_value("halls.txt#1")
    page.get_by_text("Added files (2)").click()
    send(page, "Remove halls.txt")
    expect(page.get_by_text("Wat (fighter), Ysolde (cleric)")).to_be_visible()
    with page.expect_request("**/api/crawls") as begun:
        page.get_by_role("button", name="A new dungeon").click()
    assert begun.value.post_data_json == {
        "rules": "classic", "dungeon": "generated", "party": "band.csv", "table": None, "rooms": 5, "seed": 77,
        "solo": False, "stock": True, "dice": "players", "display_name": "Tuesday",
    }  # fmt: skip
    at_turn(0, page)


def test_a_long_list_stays_unfolded_while_crawls_are_deleted_from_it(server, visit):
    for name in "ABCDE":
        server.begin(rules="minimal", display_name=name)
    page = visit(server.referee)
    expect(page.locator(".saved b:visible")).to_have_text(list("EDC"))
    press(page, "Show all 5")
    choose(page, "A", "Delete A")
    expect(page.locator(".saved b:visible")).to_have_text(list("EDCB"))


def test_a_party_whose_armour_could_count_either_way_is_asked_about(server, visit):
    page = visit(server.referee, phone=True)
    rows = {"name": "either.csv", "mimeType": "text/csv", "buffer": b"Name,HP,AC\nAl,4,7\nBo,4,9\nCy,4,7"}
    with page.expect_event("load"):
        page.locator("[type=file]").set_input_files(rows)
    page.get_by_role("button", name="a lower AC is better").click()
    expect(page.locator(".members:visible")).to_contain_text("Al, Bo, Cy")
    page.get_by_role("button", name="The sample dungeon").click()
    at_turn(0, page)
    assert [one["ac"] for one in server.view(page.url)["characters"]] == [12, 10, 12]


def test_no_control_takes_a_tap_before_the_pages_scripts_have_run(server, visit):
    page, held = visit(), []
    page.route("**/importing.js", lambda route: held.append(route))
    page.goto(server.referee, wait_until="commit")
    book = page.get_by_role("button", name="From your book")
    expect(book).to_have_css("pointer-events", "none")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    book.click()
    page.wait_for_url("**/c/**")
