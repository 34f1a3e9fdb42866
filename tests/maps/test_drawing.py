"""What a map shows, and what a page can rely on."""

import re
from xml.etree import ElementTree

import pytest
from support import SHARED, needs_shared
from support.players import random_play
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, Refused, maps
from tenfoot.engine.game import Game
from tenfoot.formats.dungeons import read_dungeon
from tenfoot.maps.chart_cache import ChartCache
from tenfoot.maps.document import stylesheet
from tenfoot.maps.layout import lay_out
from tenfoot.model.atlas import Atlas
from tenfoot.model.state import State
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.views.view_building import view_of

SVG = "{http://www.w3.org/2000/svg}"


def drawn(table, referee=True, level=None):
    table.crawl.view()  # It refreshes the game.
    return maps.draw(table.crawl._game, REFEREE if referee else PLAYERS, level=level)


def tree(drawing):
    return ElementTree.fromstring(f"<svg>{drawing.ground}{drawing.marks}</svg>")


def hits(drawing, kind):
    return {one.get(f"data-{kind}"): one.findtext("title") for one in tree(drawing).iterfind(f".//*[@data-{kind}]")}


def test_each_audience_taps_rooms_by_what_go_takes():
    table = Scripted(dungeon="sample")
    table.do("go north")
    assert hits(drawn(table), "room").keys() == {*"12345678", "c1"}
    assert hits(drawn(table, referee=False), "room").keys() == {"A", "B"}
    assert hits(drawn(table), "wall").keys() == {"north", "east", "south", "west"}


def test_the_referee_can_tap_an_unfound_secret_door_and_players_only_once_it_is_found():
    table = Scripted(dungeon=two_rooms(door="secret = true"))
    assert hits(drawn(table), "exit") == {"north": "North: unfound secret door"}
    assert {"secret", "unfound"} <= drawn(table).symbols
    assert hits(drawn(table, referee=False), "exit") == {}
    table.do("reveal north")
    assert hits(drawn(table, referee=False), "exit") == {"north": "North: secret door"}
    assert "unfound" not in drawn(table).symbols


@pytest.mark.parametrize(
    ("door", "lines", "symbols"),
    [
        ("stuck = false", [], {"door"}),
        ("stuck = false", ["open north"], {"open"}),
        ("stuck = false", ["spike north"], {"door", "spiked"}),
        ("locked = true", [], {"door", "locked"}),
        ("stuck = true", [], {"door", "stuck"}),
        ('barred = "2"', [], {"door", "barred"}),
        ("locked = true", ["bash north"], {"broken"}),
        ('kind = "portcullis"', [], {"portcullis"}),
        ('kind = "portcullis"\nopen = true', [], {"raised"}),
        ('kind = "archway"', [], {"archway"}),
        ('kind = "opening"', [], set()),
    ],
)
def test_a_door_is_drawn_as_it_stands(door, lines, symbols):
    table = Scripted(dungeon=two_rooms(door=door))
    table.do("give Bran 1 spike", *lines)
    assert drawn(table).symbols == symbols | {"party"}


def test_play_that_finds_no_new_room_leaves_the_ground_alone():
    table = Scripted(dungeon="sample")
    table.do("go north", "go south")
    for referee in (True, False):
        before = drawn(table, referee)
        table.do("go north")
        after = drawn(table, referee)
        table.do("go south")
        assert after.ground == before.ground
        assert (after.marks, after.focus) != (before.marks, before.focus)


def test_players_know_only_the_levels_that_they_have_mapped():
    table = Scripted(dungeon="sample")
    assert drawn(table).levels == [(1, "Level 1: The Works"), (2, "Level 2: The Pit")]
    assert drawn(table, referee=False, level=2) == drawn(table, referee=False, level=9) == drawn(table, referee=False)
    table.do("set room 10", "add door east", "go east")
    assert (drawn(table, referee=False).level, drawn(table, referee=False).levels[1]) == (2, (2, "Level 2"))
    assert hits(drawn(table, level=1), "exit") == {}


@pytest.mark.parametrize(("rules", "dungeon"), [("old-school", "sample"), ("dan-rulez", "sample"), ("minimal", None)])
def test_through_any_play_and_undo_a_map_agrees_with_the_view_and_with_a_fresh_survey(rules, dungeon):
    crawl = Crawl.new(rules, dungeon=dungeon, seed=3)
    game = crawl._game
    followers = {referee: ChartCache(game.atlas, REFEREE if referee else PLAYERS) for referee in (True, False)}
    for number, _ in enumerate(random_play(crawl, 3, 80)):
        if number % 9 == 8:
            crawl.undo()
        crawl.view()
        for referee, follower in followers.items():
            if number % 7 == 0:
                assert follower.chart(game.state) == ChartCache(game.atlas, REFEREE if referee else PLAYERS).chart(
                    game.state
                )
            drawing, view = (
                maps.draw(game, REFEREE if referee else PLAYERS),
                view_of(game.situation(REFEREE if referee else PLAYERS), None),
            )
            exits = {way.name for way in view.place.exits} if view.place and view.room != "?" else set()
            assert set(re.findall('data-exit="(.*?)"', drawing.marks)) == exits
    assert set(view.explored) == set(re.findall('data-room="(.*?)"', maps.crawl_svg(game, PLAYERS)))


def test_a_map_that_was_drawn_before_the_party_went_in_shades_every_unexplored_room():
    crawl = Crawl.new("classic", seed=3)
    for line in ("leave", "visit sample"):
        crawl.do(line, rolls={"encounter": 6})
    follower = ChartCache(crawl._game.atlas, REFEREE)
    assert all(place.explored for place in follower.chart(crawl._game.state).places)
    crawl.do("return", rolls={"encounter": 6})
    assert [place.label for place in follower.chart(crawl._game.state).places if place.explored] == ["1"]


@pytest.mark.parametrize(
    "lines",
    [
        ["set room 6", "take key"],
        ["set room 6", "reveal"],
        ["set room 6", "set west open"],
        ["set room 6", "add door east"],
        ["set room 3", "end encounter won"],
        ["set room 6", "go north"],
        ["add monster 2 orcs in 7"],
    ],
    ids=" ".join,
)
def test_a_change_far_from_where_the_party_stands_is_drawn_and_so_is_its_undoing(lines):
    table = Scripted(dungeon="sample")
    table.do("set room 6", "set north open", "set room 1")
    before = drawn(table)
    table.do(*lines, "set room 1")
    game = table.crawl._game
    fresh = Game(game.setup, game.journal, game._files)
    fresh.refresh()
    assert before != drawn(table) == maps.draw(fresh, REFEREE)
    table.do(f"undo {len(lines) + 1}")
    assert drawn(table) == before


def test_users_text_stays_text_and_the_fragments_suit_a_strict_policy():
    name = '<i>&"\ufffe'
    table = Scripted(
        dungeon=two_rooms(here=f"name = '{name}'\nitem = [{{ name = '{name}' }}]").replace('"1"', "'<\">'")
    )
    table.do(f"add door {name}")
    drawing = drawn(table)
    assert '<">' in hits(drawing, "room")
    assert '<i>&"\ufffd' in hits(drawing, "exit")
    assert {one.tag for one in tree(drawing).iter()} <= {
        *("svg", "defs", "pattern", "path", "use", "g", "text", "tspan", "title", "circle")
    }
    assert not [one for one in tree(drawing).iter() if "style" in one.attrib]
    classes = {name for one in tree(drawing).iter() for name in one.get("class", "").split()}
    assert classes - {"m-narrow"} <= set(re.findall(r"\.([a-z-]+)", stylesheet()))


def test_a_file_spells_out_its_colours_for_programs_that_know_no_custom_properties():
    assert ".m-floor { fill: #fffcf3; fill: var(--m-floor); }" in maps.dungeon_svg(read_dungeon("sample"), level=1)


def test_a_dungeons_file_stacks_its_levels_with_a_key_and_tints_rooms_by_heat():
    sample = read_dungeon("sample")
    root = ElementTree.fromstring(maps.dungeon_svg(sample, heat={"1": 1, "14": 0.2, "2": 0, "nowhere": 1}))
    words = {one.text for one in root.iter(f"{SVG}text")}
    assert {"The Long Shift", "Level 1: The Works", "Level 2: The Pit", "Portcullis", "Not yet found"} <= words
    assert "The party" not in words
    assert [one.get("fill-opacity") for one in root.iterfind(".//*[@class='m-heat']")] == ["0.55", "0.11"]
    assert "Tally Hall" not in maps.dungeon_svg(sample, level=2)
    with pytest.raises(Refused, match=r"no level 3\. Choose 1 or 2"):
        maps.dungeon_svg(sample, level=3)


@needs_shared
@pytest.mark.parametrize(
    "name", ["watabou/v125-palace", "watabou/v124b-maze", "donjon/5e-cave", "donjon/fantasy-prison"]
)
def test_an_imported_map_needs_no_passage_that_it_did_not_draw_itself(name):
    dungeon = read_dungeon(SHARED / "samples" / f"{name}.json")
    layout = lay_out(ChartCache(Atlas(dungeon), REFEREE).chart(State()).plan)
    assert layout.floors == [room.floor for room in dungeon.rooms]
    assert max(map(len, layout.courses.values())) <= 2
    assert ElementTree.fromstring(maps.dungeon_svg(dungeon)).findtext(f"{SVG}title") == dungeon.title


@pytest.mark.parametrize("theme", [0, 1], ids=["light", "dark"])
def test_lettering_has_aa_contrast_on_every_ground(theme):
    def colour(name):
        code = re.findall(rf"--map-{name}, #(\w{{6}})", stylesheet())[theme if name != "lamp" else 0]
        return [int(code[at : at + 2], 16) / 255 for at in (0, 2, 4)]

    def lamplit(under):
        share = float(re.findall(r"--m-lamplight: ([\d.]+)", stylesheet())[theme])
        return [share * lamp + (1 - share) * part for lamp, part in zip(colour("lamp"), under, strict=True)]

    def luminance(parts):
        linear = [part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    pairs = [(colour("ink"), colour(ground)) for ground in ("rock", "floor", "quiet", "water")]
    for pair in [*pairs, *([lamplit(ink), lamplit(ground)] for ink, ground in pairs[1:])]:
        assert max(map(luminance, pair)) / min(map(luminance, pair)) >= 4.5
