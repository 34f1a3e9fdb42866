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
    tap(ada, ada.get_by_role("button", name="Put it in my notes"))
    expect(ada.get_by_label("A whisper")).to_be_hidden()
    assert not any("smell gas" in page.content() for page in (bran, tv))

    referee.get_by_role("button", name="Players", exact=True).click()
    referee.get_by_role("button", name="Free Bran’s seat").click()
    at_seat(bran, "Ada")  # Its page goes back to the players' link, and this browser has one seat left.
    expect(tv.get_by_role("button", name="Take a seat")).to_be_visible()
