"""Playing from a book's key, by the page's own controls."""

import pytest
from playwright.sync_api import expect
from support.adventure import KEY
from support.browsing import story, tap
from support.scripted import two_rooms


def test_the_key_is_read_followed_sent_and_accepted_from(server, visit):
    crawl = server.begin(dungeon=server.add("cellars.toml", KEY).json()["name"], rules="minimal")
    page, players = visit(crawl), visit(server.players)
    page.bring_to_front()
    key = page.locator("#key")

    page.get_by_role("button", name="Key", exact=True).click()
    key.get_by_role("button", name="Send").first.click()
    expect(story(players)).to_contain_text("Wet steps go down.")
    key.locator(".prose").nth(1).evaluate("""words => {
        const text = words.firstChild.firstChild;
        getSelection().setBaseAndExtent(text, 0, text, "The third step".length);
    }""")
    key.get_by_role("button", name="Send").click()
    expect(story(players)).to_contain_text("The third step")
    expect(story(players)).not_to_contain_text("trigger")
    page.evaluate("getSelection().empty()")
    key.get_by_text("The guards in room").click(position={"x": 5, "y": 5})
    key.get_by_role("button", name="Send these").click()
    expect(story(players)).to_contain_text("The guards in room 2 hear it, but 3 rats do not.")
    expect(story(players)).not_to_contain_text("trigger")

    key.get_by_role("button", name="Accept").click()
    expect(key.get_by_role("heading", name="Traps")).to_be_visible()
    key.get_by_role("button", name="The Cellars").click()
    key.get_by_role("button", name="4", exact=True).click()
    expect(key).to_contain_text("Black water.")
    key.get_by_role("button", name="Close").click()

    story(page).get_by_role("button", name="2", exact=True).click()
    expect(key).to_contain_text("Two goblins wait")
    key.get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Enter a room").click()
    key.get_by_role("button", name="Secret Strongroom").click()
    tap(page, key.get_by_role("button", name="Go there"))
    expect(story(page)).to_contain_text("room 3, Secret Strongroom")


def test_going_to_a_room_from_its_key_warns_of_death_once_the_key_is_shown(server, visit):
    blade = 'trap = [{ name = "blade", effect = { damage = "99", defence = "none" } }]'
    dungeon = server.add("blade.toml", two_rooms(here=blade, door="open = true")).json()["name"]
    page = visit(server.begin(dungeon=dungeon))
    page.locator(".actions").get_by_role("button", name="north").first.click()
    page.get_by_role("button", name="Read the key").click()
    expect(page.locator("#key .primary .death")).to_contain_text("% death")


@pytest.mark.trial
def test_the_referee_rewords_a_passage_and_tells_words_of_their_own(server, visit):
    crawl = server.begin(dungeon=server.add("cellars.toml", KEY).json()["name"], rules="minimal")
    page, players = visit(crawl), visit(server.players)
    page.bring_to_front()
    key, words = page.locator("#key"), page.get_by_label("What their screens will show")

    def show(text):
        words.fill(text)
        page.get_by_role("button", name="Show it to them").click()
        expect(story(players)).to_contain_text(" ".join(text.split()))
        expect(words).to_be_hidden()

    page.get_by_role("button", name="Key", exact=True).click()
    key.get_by_text("The third step is a trigger.").first.click()
    key.get_by_role("button", name="Reword").last.click()
    expect(words).to_have_value("The third step is a trigger.")
    show("The third step\nis <b>worn</b>; rest.")
    expect(story(players)).not_to_contain_text("trigger")
    key.get_by_role("button", name="Tell the players").click()
    expect(words).to_have_value("")
    show("A bell tolls.")
    key.get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Referee", exact=True).click()
    page.get_by_role("button", name="Tell the players").click()
    show("It tolls again.")


@pytest.mark.trial
def test_an_encounter_has_the_key_and_says_what_settling_it_does(server, visit):
    crawl = server.begin(dungeon=server.add("cellars.toml", KEY).json()["name"], rules="minimal")
    server.do(crawl, "go room 2")
    page = visit(crawl)
    expect(page.get_by_role("button", name="Settled on paper").get_by_text("they go for good")).to_be_visible()
    page.get_by_role("button", name="Key", exact=True).click()
    expect(page.locator("#key")).to_contain_text("Two goblins wait")
    page.locator("#key").get_by_role("button", name="Close").click()
    page.get_by_role("button", name="More actions").click()
    expect(page.get_by_role("button", name="Tell the players")).to_be_visible()
