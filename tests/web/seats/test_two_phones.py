"""Two players and a TV in one real browser."""

import pytest
from playwright.sync_api import expect
from support.browsing import at_turn, story, tap
from support.seats import at_seat, declare, declare_in_words, play_declarations, take_seat, whisper


@pytest.mark.trial
def test_two_players_take_seats_declare_and_hear_a_whisper(server, visit):
    referee = visit(server.begin(dungeon="sample"))
    tv = visit(server.players)
    ada, bran = (take_seat(visit(phone=True), server, name) for name in ("Ada", "Bran"))
    expect(referee.locator(".declarations")).to_be_hidden()
    declare(ada, "Listen: east")
    declare_in_words(bran, "copy the <b>mural</b>")
    play_declarations(referee, "Ada", "Bran")
    at_turn(1, referee, tv, ada, bran)
    expect(story(tv)).to_contain_text("copy the <b>mural</b>")
    expect(referee.locator(".declarations")).to_be_hidden()

    whisper(referee, "Ada", "You smell gas.")
    expect(ada.get_by_label("A whisper")).to_contain_text("You smell gas.")
    tap(ada, ada.get_by_label("A whisper").get_by_role("button", name="Dismiss"))
    expect(ada.get_by_label("A whisper")).to_be_hidden()
    assert not any("smell gas" in page.content() for page in (bran, tv))

    bran.get_by_placeholder("Or in your own words").fill("pocket the <b>key</b>")
    bran.get_by_role("button", name="Tell only the referee").click()
    expect(referee.locator(".declarations")).to_contain_text("pocket the <b>key</b>")
    assert not any("pocket the" in page.content() for page in (ada, tv))
    referee.get_by_role("button", name="Dismiss Bran’s note").click()
    expect(referee.locator(".declarations")).to_be_hidden()

    referee.get_by_role("button", name="Players", exact=True).click()
    referee.get_by_role("button", name="Free Bran’s seat").click()
    at_seat(bran, "Ada")  # Its page goes back to the players' link, and this browser has one seat left.
    expect(tv.get_by_role("button", name="Take a seat")).to_be_visible()


@pytest.mark.trial
def test_a_short_note_that_ends_in_a_rooms_link_has_nothing_to_scroll_to(server, visit):
    rooms = '[[room]]\nid = "1"\nnote = "The key is in room 2."\n[[room]]\nid = "2"\n[[passage]]\nfrom = "1"\nto = "2"'
    note = visit(server.begin(dungeon=server.add("d.toml", rooms).json()["name"])).locator(".room-note")
    expect(note.get_by_role("button")).to_be_visible()
    assert note.evaluate("note => note.scrollHeight - note.clientHeight") == 0
