"""A referee's own tables in play: choosing them, and reading out their rows."""

import pytest
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl

BEASTS = "\n".join(f"# {name}\n\n1. 2d4 {name.lower()}\n2. 3 bats\n" for name in ("Newts", "Voles", "Moles"))


@pytest.fixture
def beasts(tmp_path):
    path = tmp_path / "My Beasts.md"
    path.write_text(BEASTS, encoding="utf-8")
    return path


def met(crawl):
    crawl.do("encounter --roll monster=1")
    monster = crawl.view().encounter.monster
    crawl.undo()
    return monster


def test_the_narrowest_choice_serves_and_none_takes_it_back(beasts):
    table = Scripted(dungeon=two_rooms(door="open = true"))
    usual = met(table.crawl)
    table.do(f"table {beasts}#moles for room", f"table {beasts}#Voles for level 1", f'table "{beasts}#newts"')
    seen = [met(table.crawl)]
    for line in ("table none for room 1", "table none for level", "table none"):
        table.do(line)
        seen.append(met(table.crawl))
    assert seen == ["mole", "vole", "newt", usual]


@pytest.mark.parametrize("place", ["room 2", "level 2"])
def test_a_table_for_elsewhere_serves_only_there(beasts, place):
    table = Scripted(dungeon=two_rooms(beyond="level = 2", door="open = true"))
    table.do(f"table {beasts}#moles for {place}")
    assert met(table.crawl) != "mole"
    table.do("go north")
    assert met(table.crawl) == "mole"


def test_a_choice_outlives_its_file_and_can_be_undone_and_redone(beasts, tmp_path):
    with Crawl.new(seed=1, path=tmp_path / "night.tenfoot") as crawl:
        crawl.do(f"table {beasts}#newts")
        crawl.do(f"table {beasts}#voles")
    beasts.unlink()
    with Crawl.open(tmp_path / "night.tenfoot") as crawl:
        crawl.undo()
        crawl.redo()
        assert met(crawl) == "vole"
        crawl.undo()
        assert met(crawl) == "newt"
        for _ in range(120):  # Far enough for a snapshot, which must hold the table too.
            crawl.do("roll d6")
    with Crawl.open(tmp_path / "night.tenfoot") as crawl:
        assert met(crawl) == "newt"


def test_a_choice_that_cannot_be_made_is_refused(beasts):
    table = Scripted(dungeon=two_rooms())
    assert "No table has been chosen for room 1" in table.refused("table none for room")
    assert 'no room "9"' in table.refused(f"table {beasts}#newts for room 9")
    assert "Only the referee" in table.refused(f"table {beasts}#newts", role="player")


def test_players_are_not_told_of_a_choice(beasts):
    assert not Scripted().do(f"table {beasts}#newts").public


def test_a_monsters_row_has_its_number_appearing_rolled_and_its_other_dice_as_printed():
    table = Scripted(table="d2\n1-2 2d4 goblins (Dmg 1d6) with 2d4 gp and d6 arrows")
    told = table.do("encounter", number=[7], amount=[])
    assert "7 goblins (Dmg 1d6) with 2d4 gp and d6 arrows." in told.text
    assert table.view.encounter.number == 7
    assert "arrows" not in table.log("player").text
    assert not table.log("player").of("roll")


def test_dice_are_rolled_in_a_row_with_no_monster_and_in_a_table_rolled_by_name():
    loot = 'tables.loot = { dice = "d2", rows = ["A purse of 3d6 gp", "Dust"] }'
    table = Scripted(table="d2\n1-2 The roof falls for 2d6 damage", house=loot)
    assert "A purse of 11 gp." in table.do("roll loot", roll=1, amount=11).text
    assert "The roof falls for 9 damage" in table.do("encounter", amount=9).text


def test_the_monster_is_that_of_the_last_row_to_name_one(tmp_path):
    path = tmp_path / "chain.toml"
    path.write_text(
        """
        dice = "d2"
        rows = [{ roll = "1-2", monster = "goblin", number = "3", table = "twist" }]
        [tables.twist]
        dice = "d3"
        rows = ["They are arguing.", { text = "A bell tolls.", event = true }, { monster = "ogre" }]
        """,
        encoding="utf-8",
    )
    for twist, expected in ((1, ("goblin", 3)), (2, ("goblin", 3)), (3, ("ogre", 1))):
        table = Scripted(table=path)
        table.do("encounter", table=twist)
        assert (table.players_view.encounter.monster, table.players_view.encounter.number) == expected
