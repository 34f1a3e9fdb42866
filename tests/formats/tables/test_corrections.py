"""A referee's corrections of who is met, and how a table's rows are shown."""

import pytest
from msgspec.structs import replace
from support import SHARED, needs_shared

from tenfoot import Refused
from tenfoot.formats.tables import Reading, parse_table_file, parse_tables
from tenfoot.formats.tables.corrections import corrected, table_file
from tenfoot.model.monsters import Group, Monster
from tenfoot.model.tables import Row, Table
from tenfoot.views.tables import table_data, tables_text

CHIEF = Monster(level=2, figures={"ac": 13}, damage="1d8", name="orc")
BAND = Row(1, 1, "Grask's band", "orc", "2d4", leader="Grask", stats=CHIEF, others=(Group("wolf", "2"),))
CALLING = Row(3, 3, "Something else", table="moods", also=("smells",), modifier=-1, again=2)
ONE_ROW = Table("1", (Row(1, 1, "Damp", event=True),), "Damp")
HALLS = Reading(
    Table("d3", (BAND, Row(2, 2, "3 bells toll", "bell", "3"), CALLING), "Halls"),
    calls={"moods": ONE_ROW, "smells": ONE_ROW},
)


def stored(at, *met):
    (reading,) = parse_tables("halls.toml", table_file(corrected(HALLS, at, met)))
    return reading.table.rows[at]


def test_a_corrected_group_keeps_the_rows_words_its_leader_and_its_figures():
    row = stored(0, ("2-12", " half  orc "), ("", ""), ("", "two bats"))
    assert row == replace(
        BAND, monster="half orc", number="2d6", stats=replace(CHIEF, name=""), others=(Group("bats", "2"),)
    )


def test_emptying_the_first_group_leaves_the_second_as_it_was():
    assert stored(0, ("", ""), ("2", "wolf")).groups == (Group("wolf", "2"),)


def test_a_stat_block_stays_with_its_own_monster():
    text = "d3 Halls\n1 3 newts and 1 ogre (AC 5 [14], HD 4)\n2 2 orcs (AC 6 [13], HD 1) and 1 wolf\n3 AC 5 [14], HD 3"
    (reading,) = parse_tables("halls", text)
    reading = corrected(corrected(reading, 1, [("", ""), ("1", "wolf")]), 2, [("1", "ghast")])
    (again,) = parse_tables("halls.toml", table_file(reading))
    levels = {group.monster: (group.stats or Monster()).level for row in again.table.rows for group in row.groups}
    assert levels == {"newt": 0, "ogre": 4, "wolf": 0, "ghast": 3}


def test_with_nobody_met_a_row_is_a_happening_unless_it_leads_to_another_roll():
    assert stored(1) == Row(2, 2, "3 bells toll", event=True)
    assert stored(2) == CALLING
    assert not corrected(corrected(HALLS, 1, []), 1, [("", "ghost")]).table.rows[1].event


@pytest.mark.parametrize("number", ["lots", "0", "-2", "8-2", "1.5", "d0", "1d4-9", "999d6", "9" * 5000], ids=len)
def test_a_bad_number_is_refused_with_good_ones(number):
    with pytest.raises(Refused, match="like 3, 2d4 or 2-8"):
        corrected(HALLS, 0, [(number, "orc")])


@pytest.mark.parametrize(
    ("at", "met", "complaint"),
    [
        (0, [("3", " ")], "Name the monster"),
        (0, [("3", "o" * 201)], "at most 200"),
        (0, [("3", "orc")] * 21, "at most 20 groups"),
        (3, [], "no such row"),
    ],
)
def test_other_mistakes_are_refused(at, met, complaint):
    with pytest.raises(Refused, match=complaint):
        corrected(HALLS, at, met)


@needs_shared
def test_the_file_of_any_real_table_reads_back_the_same():
    for path in sorted(path for path in (SHARED / "samples" / "tables").iterdir() if path.suffix == ".md"):
        for reading in parse_table_file(path.name, path.read_bytes())[:3]:
            (again,) = parse_tables("again.toml", table_file(reading))
            assert (again.table, again.calls) == (reading.table, reading.calls)


def test_every_group_and_further_roll_is_shown():
    text = tables_text([HALLS])
    assert "[meets 2d4 x orc, led by Grask: level 2, ac 13, damage 1d8]  [meets 2 x wolf]" in text
    assert "[rolls on moods and smells at -1]  [rolls 2 more times]" in text
    band, _, calling = table_data(HALLS)["rows"]
    groups = [(group["monster"], group["leader"], group["figures"]) for group in band["groups"]]
    assert groups == [("orc", "Grask", {"ac": 13}), ("wolf", None, {})]
    assert (calling["calls"], calling["modifier"], calling["again"]) == (["moods", "smells"], -1, 2)
