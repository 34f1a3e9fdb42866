"""The simulated party pulls levers, and finishes whatever they do to it."""

import pytest
from support import BUILT_IN, EFFECTS_DUNGEON
from support.effects import ARCH, OPENS, feature, third_room
from support.scripted import two_rooms

from tenfoot import simulate
from tenfoot.playtest.bot.styles import STYLES

every = pytest.mark.parametrize("rules", BUILT_IN)
QUIET = "[encounters]\nevery = 0\nloud_every = 0\non = []\n[doors]\nstuck = 0\nforce_din = false\n"
WAY_OUT = '\n[[passage]]\nfrom = "1"\nto = "outside"\nside = "south"\nkind = "archway"\n'
IDOL = 'item = [{ name = "idol", value = 70 }]'
SEALED = 'id = "vault"\nkind = "portcullis"\ntool = "jack"'
SLIDE = feature('{ do = "move", room = "3" }', "arrive", name="slide", more="hidden = true")


@pytest.fixture
def play(tmp_path):
    def play(dungeon, rules):
        (tmp_path / "dungeon.toml").write_text(dungeon + WAY_OUT, encoding="utf-8")
        (tmp_path / "house.toml").write_text(f'extends = "{rules}"\n{QUIET}', encoding="utf-8")
        (result,) = simulate(tmp_path / "house.toml", dungeon=tmp_path / "dungeon.toml", runs=1).results
        (ending,) = (name for name, number in result.endings.items() if number)
        return ending, result.metrics["treasure"].mean

    return play


@every
def test_it_gets_through_a_door_that_only_a_lever_opens(play, rules):
    assert play(two_rooms(beyond=IDOL, door=SEALED), rules)[1] == 0
    assert play(two_rooms(here=feature(OPENS), beyond=IDOL, door=SEALED), rules)[1] == 70


@every
def test_it_finds_its_way_home_from_the_foot_of_a_slide(play, rules):
    stairs = f'[[passage]]\nfrom = "3"\nto = "1"\nside = "up"\n{SEALED}'
    assert play(two_rooms(beyond=SLIDE, door=ARCH) + third_room(IDOL + feature(OPENS)) + stairs, rules)[1] == 70


@every
def test_a_party_that_is_shut_in_for_good_never_comes_out(play, rules):
    assert play(two_rooms(beyond=SLIDE, door=ARCH) + third_room(IDOL), rules) == ("wiped", 0)


@every
def test_it_gives_up_on_a_door_that_always_shuts_in_its_face(play, rules):
    slams = feature('{ do = "shut", passage = "vault" }', "open")
    assert play(two_rooms(here=slams, door='id = "vault"'), rules) == ("explored", 0)


@pytest.mark.parametrize("style", STYLES)
def test_it_never_gets_stuck_among_slides_and_summons(style):
    results = simulate(list(BUILT_IN), dungeon=EFFECTS_DUNGEON, runs=4, style=style).results
    assert [result.label for result in results if result.endings["stuck"]] == []
    assert all(result.metrics["rooms"].mean > 1 for result in results)
