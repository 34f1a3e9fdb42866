"""A short evening, by its visible controls, in Firefox and in Safari's engine.

Its screenshots are left in the test's temporary folder, which `--basetemp` can name.
"""

import pytest
from selenium.webdriver import Keys
from support import ROOT
from support.computers import GECKODRIVER, OLDEST_FIREFOX, needs
from support.other_browsers import LAPTOP, PHONE, Window, firefox, oldest_firefox, webkit
from support.serving import Server

pytestmark = pytest.mark.trial

ABBEY = ROOT / "tests/formats/adventures/written/salt-abbey/salt-abbey.pdf"
NO_WANDERERS = "set encounters.chance 0"
TURN = ".clock .turn b"
BROWSERS = [
    pytest.param(firefox, marks=needs("firefox-esr", GECKODRIVER)),
    pytest.param(oldest_firefox, marks=needs(OLDEST_FIREFOX)),
    pytest.param(webkit, marks=needs("WebKitWebDriver", "Xvfb")),
]


@pytest.mark.parametrize("launch", BROWSERS)
def test_an_evening(launch, tmp_path):
    with Server(tmp_path / "data") as server, launch() as browser:
        referee = Window(browser, server.referee, LAPTOP, tmp_path)
        import_an_adventure(referee)
        edit_a_room(referee)
        play_the_sample(referee)
        tv = Window(browser, players_link(referee), LAPTOP, tmp_path)
        phone = Window(browser, server.players, PHONE, tmp_path)
        play_from_a_seat(referee, tv, phone)
        meet_monsters(referee, tv)

        server.kill()
        phone.shows("Out of touch")
        server.start()
        phone.shows_no("#offline")
        referee.shows_no("#offline")
        referee.press("Undo")
        phone.shows_no(".encounter")
    assert "Traceback" not in server.errors, server.errors


def choose_a_seed(referee):
    referee.press("Party, table")
    referee.write("Seed", "1")


def import_an_adventure(referee):
    referee.picture("start")
    choose_a_seed(referee)
    referee.choose_file(ABBEY)
    referee.shows("Room", "dialog[open] .tally")
    referee.picture("imported")
    referee.press("Play")
    referee.write("Command line", NO_WANDERERS + Keys.ENTER)
    referee.press("Settled on paper")  # Bandits hold the first room.
    referee.press("Key")
    referee.shows("Edit", "#key")
    referee.picture("key")


def edit_a_room(referee):
    referee.press("Edit")
    referee.write("Name, for you alone", " by the dripping porch" + Keys.TAB)
    referee.press("Accept")
    referee.shows_no(".suggestion")
    referee.picture("editor")
    referee.press("Back")
    referee.shows("dripping porch")


def play_the_sample(referee):
    referee.press("Menu")
    referee.picture("menu")
    referee.press("All crawls")
    choose_a_seed(referee)
    referee.press("The sample dungeon")
    referee.write("Command line", NO_WANDERERS + Keys.ENTER)
    for button, turn in (("Next turn", "1"), ("Next turn", "2"), ("Undo", "1")):
        referee.press(button)
        referee.shows(turn, TURN)
    referee.press("More")
    referee.shows("Share a turn", "#menu")
    referee.press("Close")
    referee.shows_no("dialog")
    referee.press("All the odds")
    referee.shows("%", ".actions")
    referee.picture("table")


def players_link(referee):
    referee.press("Players")
    link = referee.link_to("http://")
    referee.press("Close")
    return link


def play_from_a_seat(referee, tv, phone):
    tv.shows("1", TURN)
    phone.press("Take a seat")
    phone.press("Ada")
    phone.write("What Ada does", "copy the mural")
    phone.press("Declare")
    phone.shows("Declared")
    phone.picture("seat")
    referee.shows("copy the mural", ".declarations")
    referee.press("Play the turn")
    for window in (referee, tv, phone):
        window.shows("2", TURN)
    phone.press("Map")
    phone.picture("seat-map")


def meet_monsters(referee, tv):
    referee.press("Referee")
    referee.press("Monsters of your own")
    referee.write("What is met", "0 goblins" + Keys.ENTER)
    referee.shows("not clear how many", "#toast")
    referee.picture("refusal")
    referee.press("Dismiss")
    referee.write("What is met", Keys.HOME + Keys.DELETE + "3" + Keys.ENTER)
    tv.shows("goblins", ".encounter")
    referee.picture("encounter")
    tv.picture("tv")
