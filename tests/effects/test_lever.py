"""The lever of the design, from the file to the simulated party."""

from fractions import Fraction

import pytest
from support import BUILT_IN
from support.effects import OPENS, SAYS, VAULT, door_of, feature, lever
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, odds

every = pytest.mark.parametrize("rules", BUILT_IN)
LEVER = """
[[room.feature]]
name = "iron lever"
text = "It is stiff with rust."
on = "use"
effects = [{ do = "open", passage = "vault" }, { do = "say", text = "Chains rattle." }]
"""
DUNGEON = two_rooms(here=LEVER, door=VAULT)


@every
@pytest.mark.parametrize("role", ["referee", "player"])
def test_it_opens_its_locked_door(rules, role):
    table = Scripted(rules, dungeon=DUNGEON)
    assert "locked" in table.do("open north", role=role).text
    told = table.do("use lever", role=role)
    assert [entry.type for entry in told.public] == ["used", "door_moved", "announced"]
    assert "It is stiff with rust." in told.text
    assert "Chains rattle." in told.text
    assert (door_of(table.players_view).door, door_of(table.players_view).held) == ("open", [])
    table.do("go north", role=role)
    assert table.view.room == "2"


@every
def test_it_has_odds_and_can_be_undone_in_a_file_that_is_reopened(rules, tmp_path):
    (tmp_path / "dungeon.toml").write_text(DUNGEON, encoding="utf-8")
    Crawl.new(rules, dungeon=tmp_path / "dungeon.toml", seed=1, path=tmp_path / "crawl").close()
    (tmp_path / "dungeon.toml").unlink()
    with Crawl.open(tmp_path / "crawl") as crawl:
        before, chances = crawl.view(), odds("use lever", crawl=crawl)
        assert (chances.exact, chances.outcomes) == (True, {"opened": Fraction(1), "encounter": Fraction(0)})
        assert crawl.view() == before
        crawl.do("use lever")
        log = crawl.log()
    with Crawl.open(tmp_path / "crawl") as crawl:
        assert (door_of(crawl.view()).door, crawl.log()) == ("open", log)
        crawl.undo()
    with Crawl.open(tmp_path / "crawl") as crawl:
        assert crawl.view() == before
        crawl.redo()
        assert door_of(crawl.view()).door == "open"


def test_use_says_what_it_lacks():
    assert "nothing here to use" in Scripted(dungeon=two_rooms()).refused("use lever")
    table = lever(OPENS, here=feature(SAYS, name="bell"))
    assert "bell or lever" in table.refused("use")
    assert "lever" in table.refused("use levre x")
    table.do("douse")
    assert "dark" in table.refused("use lever")


def test_a_hidden_lever_must_be_found_first():
    table = Scripted(dungeon=two_rooms(here=feature(OPENS, more="hidden = true"), door=VAULT))
    table.refused("use lever", role="player")
    assert table.do("search treasure", search=1).of("found")
    table.do("use lever", role="player")
    assert door_of(table.view).door == "open"


def test_a_trap_on_the_way_to_it_stops_the_party():
    table = lever(OPENS, here='trap = [{ name = "pit", stock = "pit" }]')
    assert not table.do("use lever", trigger=1, save=20).of("used")
    assert table.do("use lever").of("used")
