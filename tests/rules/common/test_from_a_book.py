"""A referee with a paper book is answered in that book's numbers and words."""

import pytest
from support.offered import lines, offers
from support.scripted import Scripted, Told

from tenfoot import Refused
from tenfoot.crawl import do_line
from tenfoot.engine.language.sent import read_sent
from tenfoot.engine.language.writing import line_for
from tenfoot.model.viewer import PLAYERS, REFEREE


@pytest.fixture
def table():
    return Scripted("classic", party="none")


def send(table, viewer=REFEREE, **order):
    return Told(do_line(table.crawl, read_sent([order]), viewer))


def go_there(table, room, viewer=REFEREE):
    return send(table, viewer, do="go", to_room=True, target=room)


def test_going_to_a_new_number_keeps_the_old_room_and_a_known_number_goes_back(table):
    table.do("name 1 Entry")
    assert "The party is in room 2a, Guardroom." in go_there(table, "Room 2a Guardroom").text
    assert table.view.turn == 1
    assert "The party is in room 1, Entry." in go_there(table, "1 Entry").text
    assert len(table.view.explored) == 2
    assert "Guardroom" not in "".join(entry.text for entry in table.crawl.log("player"))


def test_a_new_room_lies_through_the_door_just_opened(table):
    table.do("name 1", "force", "yes")
    assert "swings shut" in go_there(table, "2").text
    assert table.view.place.title == "room 2"


def test_players_cannot_make_a_room(table):
    with pytest.raises(Refused, match="There is no room"):
        go_there(table, "2", PLAYERS)


def test_the_referees_recap_has_the_books_numbers_and_the_players_their_letters(table):
    table.do("name 1 Entry", "go", "go", "name 3 Crypt", "go")
    assert "Places: Room 1, Entry; room 3, Crypt; 2 places with no number." in table.do("recap").text
    assert "Places: Room A; room B; room C; room F." in table.do("recap", role="player").text


@pytest.mark.parametrize("lines", [("add character Brand hp=8 ac=2", "yes"), ("add character Brand hp=8 dac=2",)])
def test_a_table_that_counts_downwards_is_shown_its_own_armour_classes(table, lines):
    table.do(*lines, "encounter 1 ogre (AC 5 [14], HD 4+1)")
    (brand,) = table.view.characters
    assert (brand.descending_ac, brand.figures["ac"]) == (2, 17)
    assert "AC 5 [14]" in table.view.encounter.groups[0].block.summary


def test_a_monster_keeps_the_armour_class_that_its_book_gave(table):
    table.do("add character Brand hp=8 ac=17", "encounter 1 ghoul (AC 6, HD 2*)")
    assert table.view.characters[0].descending_ac is None
    assert "AC 6 [13]" in table.view.encounter.groups[0].block.summary


def test_an_undone_button_is_called_by_its_name(table):
    send(table, do="wait")
    assert table.do("undo").text == "Undone: Next turn"
    assert table.do("wait", "undo").text.endswith("Undone: wait")


def test_only_a_second_visit_is_a_return(table):
    assert "The party goes in." in table.do("leave", "visit sample", "return").text
    assert "The party returns." in table.do("leave", "return").text


def test_one_lot_of_tools_is_a_set():
    assert "buys 1 set of tools" in Scripted("classic").do("take 50 gp", "leave", "buy tools").text


BRAND = "add character Brand class=fighter level=2 hp=14 dac=2"


def test_arms_entered_for_a_fight_leave_the_torches_and_the_specialists_on_paper(table):
    table.do(BRAND, "give Brand 1 shield", "cancel torch")
    assert "light torch" in lines(table.crawl)
    table.do("light torch")
    assert {"pick", "cast light"} <= set(lines(table.crawl))
    assert table.do("pick", "yes").of("door_unlocked")
    assert "Brand" not in table.do("cast light").text
    assert "no skill" in table.refused("Brand: pick")


def test_a_party_whose_gear_has_no_supplies_can_still_be_wiped_out(table):
    table.do(BRAND, "give Brand 1 shield", "harm Brand 99")
    assert table.view.over


def test_a_party_with_nothing_to_burn_is_told_so_with_a_remedy(table):
    table.do(f"{BRAND} torch=1", "light torch", "cancel torch 2", "cancel torch")
    (offer,) = (offer for offer in offers(table.crawl) if offer.label == "Make a light")
    assert offer.why_not == "The party has nothing left to burn."
    table.do(offer.remedies[0].line)
    assert "light torch" in lines(table.crawl)


@pytest.mark.parametrize(("answer", "exits"), [("yes", 2), ("no", 1)])
def test_a_door_just_opened_may_lead_to_a_known_room(table, answer, exits):
    table.do("set encounters.chance 0", "name 1", "go", "name 2", "go", "name 5", "force", "yes")
    assert "lead straight to room 1?" in go_there(table, "1").text
    told = table.do(answer)
    assert (table.view.place.title, len(table.view.place.exits)) == ("room 1", exits)
    assert ("room 2" in told.text) == (answer == "no")


@pytest.mark.parametrize("number", ["1", "2"])
def test_a_new_room_that_turns_out_to_be_a_known_one_leaves_the_map(table, number):
    table.do("set encounters.chance 0", "name 1", "go", "name 2", "go", "name 5", "go")
    with pytest.raises(Refused) as refusal:
        table.do(f"name {number}")
    table.do(line_for(refusal.value.remedies))
    assert (table.view.place.title, len(table.view.explored)) == (f"room {number}", 3)
    assert len(table.view.place.exits) == 2
    assert table.players_map
    assert len(table.do("go back").of("entered")) == 1
    assert table.view.place.title == "room 5"


def test_a_door_that_was_listened_at_can_be_forced_or_picked_from_its_own_menu(table):
    table.do("listen")
    at_door = {offer.label: offer.line for offer in offers(table.crawl) if offer.group == "exit"}
    assert "Pick lock" in at_door
    assert table.do(at_door["Force"], "yes").of("door_opened")
    assert len(table.view.place.exits) == 1
