"""The simulated party pulls levers, and finishes whatever they do to it."""

import pytest
from support import BUILT_IN, EFFECTS_DUNGEON
from support.effects import ARCH, OPENS, feature, third_room
from support.scripted import two_rooms

from tenfoot import simulate
from tenfoot.playtest.bot.styles import STYLES
from tenfoot.playtest.delve import delve
from tenfoot.playtest.simulation import read_plan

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
    assert play(two_rooms(here=slams, door='id = "vault"'), rules) == ("blocked", 0)


@pytest.mark.parametrize("style", STYLES)
def test_it_never_gets_stuck_among_slides_and_summons(style):
    results = simulate(list(BUILT_IN), dungeon=EFFECTS_DUNGEON, runs=4, style=style).results
    assert [result.label for result in results if result.endings["stuck"]] == []
    assert all(result.metrics["rooms"].mean > 1 for result in results)


@pytest.fixture
def lines(tmp_path):
    def lines(dungeon, rules="classic", style="hasty", house=""):
        (tmp_path / "dungeon.toml").write_text(dungeon + WAY_OUT, encoding="utf-8")
        (tmp_path / "house.toml").write_text(f'extends = "{rules}"\n{QUIET}{house}', encoding="utf-8")
        options = {"dungeon": tmp_path / "dungeon.toml", "seed": 0, "style": style, "party": None, "sweep": None}
        plan = read_plan(tmp_path / "house.toml", **options)
        played = delve(plan, plan.variants[0], 1)
        return [record.text for record in played.journal.records(1, played.journal.head)], played.ending

    return lines


ONE_WAY = f"{ARCH}\none_way = true"


@every
def test_it_leaves_by_another_way_out_when_it_cannot_go_back(play, rules):
    back_door = '[[passage]]\nfrom = "3"\nto = "outside"\nside = "east"\n'
    assert play(two_rooms(beyond=IDOL, door=ONE_WAY) + third_room(door=ARCH) + back_door, rules) == ("explored", 70)


def test_after_a_slide_it_tries_the_way_up_first(lines):
    stairs = '[[passage]]\nfrom = "2"\nto = "1"\nside = "up"\nback = "west"\nkind = "stairs"\n'
    said, _ = lines(two_rooms(door=ONE_WAY) + third_room(door=ARCH) + stairs)
    assert said[1:3] == ["go north", "go up"]


def test_at_the_foot_of_a_slide_it_flees_by_any_exit(lines):
    horde = 'occupants = { monster = "rat", number = "30", temper = "attacks" }'
    said, _ = lines(two_rooms(beyond=horde, door=ONE_WAY) + third_room(door=ARCH))
    assert said[2].startswith("flee east")


@pytest.mark.parametrize(
    ("rules", "monster", "turns"),
    [("classic", "skeleton", True), ("classic", "orc", False), ("dan-rulez", "skeleton", False)],
)
def test_a_cleric_turns_what_the_rules_say_is_undead(lines, rules, monster, turns):
    guards = f'occupants = {{ monster = "{monster}", number = "2", temper = "attacks" }}'
    said, _ = lines(two_rooms(beyond=guards, door=ARCH), rules, house="[monsters.skeleton]\nlevel = 1\nundead = true")
    assert any("turn undead" in line for line in said) == turns


def test_it_cannot_know_that_a_dungeons_own_monster_is_undead(lines):
    guards = 'occupants = { monster = "clerk", number = "2", temper = "attacks" }'
    said, _ = lines(two_rooms(beyond=guards, door=ARCH) + "[monsters.clerk]\nlevel = 1\nundead = true")
    assert not any("turn undead" in line for line in said)


@pytest.mark.parametrize(("turns", "waits", "ending"), [(3, 3, "explored"), (500, 8, "hurt")])
def test_it_waits_a_while_for_someone_who_is_paralysed(lines, turns, waits, ending):
    sting = feature(f'{{ do = "paralyse", turns = "{turns}", save = false }}', more="once = true")
    said, ended = lines(two_rooms(here=sting, beyond=IDOL, door=ARCH), "minimal")
    assert (sum(line.startswith("wait") for line in said), ended) == (waits, ending)
