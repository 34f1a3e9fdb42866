"""The editor in a browser, by its visible controls."""

import re

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.editing import edit, in_library, room_in, state

pytestmark = pytest.mark.xdist_group("editor")

AUDIT = (ROOT / "tests/web/audit.js").read_text(encoding="utf-8")


@pytest.fixture
def server(editors_server):
    return editors_server


@pytest.fixture
def editor(server):
    return in_library(server)[1]


def press(within, name):
    within.get_by_role("button", name=name, exact=isinstance(name, str)).first.click()


def field(page, label):
    return page.locator("#part").get_by_label(label, exact=True)


def send(page, opener, button, **typed):
    """Open a form, fill in the fields that have these keys, and send it."""
    press(page, opener)
    form = page.locator("#part form")
    for key, words in typed.items():
        form.locator(f"[name={key}]").fill(words)
    press(form, button)
    expect(form).to_have_count(0)


def test_words_that_are_unsent_or_refused_outlast_a_reload(server, editor, visit):
    page = visit(editor + "?room=2")
    field(page, "Level").fill("deep")
    page.get_by_label("Told to the players").fill("It drips")
    expect(page.locator(".held")).to_contain_text("whole number")
    page.reload()
    expect(field(page, "Level")).to_have_value("deep")
    expect(page.get_by_label("Told to the players")).to_have_value("It drips")
    assert page.evaluate(AUDIT, 40) == []
    press(page.locator(".field", has_text="whole number"), "Discard")
    expect(field(page, "Level")).to_have_value("1")
    press(page, "Read aloud")
    expect(page.locator(".paragraph.aloud")).to_have_count(1)


@pytest.mark.trial
def test_a_room_is_split_renumbered_and_undone(server, editor, visit):
    page = visit(editor + "?room=3")
    send(page, "New room from here", "Split", heading="Alcove")
    send(page, "Renumber", "Renumber it", to="4")
    expect(page).to_have_url(editor + "?room=4")
    assert room_in(server, editor, "4")["note"] == "Beyond it, a dry alcove holds old bones."
    page.keyboard.press("Control+z")
    expect(page.locator("#part h2")).to_have_text("3a Alcove")


@pytest.mark.trial
def test_a_tab_that_was_typing_is_told_of_anothers_change(server, editor, visit):
    page = visit(editor)
    field(page, "Name for the players").fill("Mine")
    edit(server, editor, {"edit": "revise", "at": ["room", "1"], "keys": {"name": "Theirs"}})
    page.keyboard.press("Enter")
    expect(page.locator(".held")).to_contain_text("changed since you typed")
    assert room_in(server, editor, "1")["name"] == "Theirs"
    press(page, "Save")
    expect(page.locator(".held")).to_have_count(0)
    assert room_in(server, editor, "1")["name"] == "Mine"


@pytest.mark.trial
def test_a_key_is_finished_by_its_forms_and_then_played(server, editor, visit):
    page = visit(editor)
    page.set_viewport_size({"width": 820, "height": 1180})
    press(page, "Accept 2 exits")
    expect(page.locator(".suggestion")).to_have_count(0)
    send(page, "Add monsters", "Add monsters", monster="eel", number="1d4", stats="AC 6 [13], HD 2, Att 1 × bite (1d6)")
    send(page, "Add a thing", "Add a thing", name="pot", coins="1,200")
    send(page, "Add a feature", "Add a feature", name="crank")
    press(page, re.compile("^Crank"))
    page.get_by_label("Add an effect").select_option(index=1)
    page.locator("#part form [name=text]").fill("Chains rattle.")
    press(page, "Add the effect")
    press(page, re.compile("^Door to 2"))
    field(page, "Locked").check()
    expect(page.get_by_role("button", name="Door to 2 north, locked")).to_be_visible()
    press(page, re.compile("^Pot"))
    press(page.locator(".part-card", has_text="Pot"), "More")
    page.locator("[name=supplies]").fill("torch 3, 2 iron spike")
    page.keyboard.press("Enter")
    assert page.evaluate(AUDIT, 44) == []

    press(page, re.compile("^3 Sump"))
    send(page, "Say where it leads", "Accept it", to="2")
    press(page, re.compile("^2 Ledge"))
    press(page, "Edit the words")
    page.locator(".entry textarea").evaluate(
        "box => box.selectionStart = box.selectionEnd = box.value.indexOf('in the') + 1"
    )
    send(page, "Split at the cursor", "Split")
    assert room_in(server, editor, "2a")["note"].startswith("in the wall.")
    send(page, "Merge", "Merge it")
    send(page, "Add a room", "Add the room", heading="Attic")
    press(page, "Delete")
    expect(page.get_by_role("button", name="4 Attic")).to_have_count(0)
    press(page, "Tables")
    send(page, "Add a table", "Add a table", name="Vermin", text="1-3 2d4 rats\n4-6 1d6 bats")
    press(page, "Bestiary")
    send(page, "Add a monster", "Add a monster", name="rat", text="AC 9 [10], HD 1")
    press(page, "Title and levels")
    page.get_by_label("Encounter table").select_option(label="Vermin")
    page.get_by_label("Find a room").fill("sump")
    expect(page.locator("#key li:visible")).to_have_count(1)

    press(page, "Play")
    press(page, "Begin")
    page.wait_for_url("**/c/**")
    played = state(server, page.url + "edit/")["dungeon"]
    rim = played["room"][0]
    assert [room["id"] for room in played["room"]] == ["1", "2", "3"]
    assert (rim["occupants"]["stats"]["level"], rim["item"][0]["coins"]) == (2, 1200)
    assert rim["item"][0]["supplies"] == {"torch": 3, "iron spike": 2}
    assert rim["feature"][0]["effects"] == [{"do": "say", "text": "Chains rattle."}]
    assert [(way["from"], way["to"]) for way in played["passage"] if way.get("secret")] == [("3", "2")]
    assert (played["table"], played["monsters"]["rat"]["level"]) == ("vermin", 1)


def test_a_new_trap_is_harmless_and_the_reason_for_a_refusal_comes_into_view(server, editor, visit):
    page = visit(editor + "?room=2")
    press(page, "Edit the words")
    expect(page.locator(".entry textarea")).to_be_focused()
    send(page, "Add a trap", "Add a trap", name="wire")
    press(page, re.compile("^Wire"))
    damage = field(page, "Damage")
    damage.fill("lots")
    damage.evaluate("field => { field.scrollIntoView({ block: 'end' }); field.blur(); }")
    expect(page.locator(".held", has_text='Damage: "lots"')).to_be_in_viewport(ratio=0.9)


@pytest.mark.trial
def test_play_offers_the_game_that_was_chosen_on_the_start_page(server, visit):
    page = visit(server.referee)
    page.locator(".games").get_by_text("Classic B/X", exact=True).click()
    page.get_by_role("button", name="Open the editor").click()
    page.get_by_role("button", name="A blank dungeon").click()
    page.wait_for_url("**/d/**")
    press(page, "Play")
    expect(page.locator("#play [name=rules]")).to_have_value("classic")
