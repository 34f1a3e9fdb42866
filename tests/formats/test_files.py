"""Dungeons, parties and tables in Tenfoot's own formats."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT
from support.scripted import Scripted

from tenfoot import BadFile, Crawl, TenfootError
from tenfoot.formats.dungeons import SAMPLE, read_dungeon
from tenfoot.formats.tables import read_choice
from tenfoot.formats.text import MAX_BYTES
from tenfoot.rulesets.layers import PARTIES

DUNGEON = 'title = "Crypte scellée"\n[[room]]\nid = 1\n'


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end_reads_the_same(tmp_path, encoding, line_end):
    (tmp_path / "d").write_bytes(DUNGEON.replace("\n", line_end).encode(encoding))
    assert read_dungeon(tmp_path / "d").title == "Crypte scellée"


def test_text_copied_from_a_page_or_saved_on_an_old_mac_reads_the_same(tmp_path):
    clean = f"story = '''One.\n\nTwo.'''\n{DUNGEON}"
    (tmp_path / "clean").write_text(clean, encoding="utf-8")
    copied = f"```toml\nformat = '1'\n{clean}```".replace(" ", "\xa0").replace("\n", "\r")
    (tmp_path / "copied").write_bytes(copied.encode())
    assert read_dungeon(tmp_path / "copied") == read_dungeon(tmp_path / "clean")


def test_the_size_limit_holds_on_both_sides(tmp_path):
    path = tmp_path / "d"
    path.write_bytes(DUNGEON.encode().ljust(MAX_BYTES, b"#"))
    assert read_dungeon(path).rooms
    path.write_bytes(DUNGEON.encode().ljust(MAX_BYTES + 1, b"#"))
    with pytest.raises(BadFile, match="limit of 5 MB"):
        read_dungeon(path)


@pytest.mark.parametrize(
    ("more", "line", "advice"),
    [
        ("[[room]]\nid = 2\nsmel = 'damp'", 6, "Did you mean smell?"),
        ("[[room]]\nid = 1", 5, "is taken"),
        ("[[passage]]\nfrom = 1\nto = 7", 6, 'no room "7"'),
        ("[[room]]\nid = 2\n[[room.trap]]\nname = 'pit'", 6, "either a stock"),
        ("[[room]]\nid = 2\ntable = 'ghosts'", 6, 'no table "ghosts"'),
        ("[[passage]]\nfrom = 1\nto = 'outside'\nside = 'nort'", 7, "Did you mean north"),
        ("text = A damp cell", 4, 'in "quotes"'),
    ],
)
def test_a_mistake_in_a_dungeon_names_the_file_the_line_and_the_mend(more, line, advice):
    with pytest.raises(BadFile) as error:
        Scripted(dungeon=DUNGEON + more)
    assert f"dungeon.toml, line {line}:" in str(error.value)
    assert advice in str(error.value)


def test_a_stock_trap_that_the_rules_lack_is_refused_at_the_start():
    with pytest.raises(BadFile, match=r"room 1.*Did you mean darts"):
        Scripted(dungeon=DUNGEON + "[[room.trap]]\nname = 'x'\nstock = 'drats'")


def test_a_party_file_reports_each_figure_that_the_game_lacks():
    with pytest.raises(BadFile) as error:
        Scripted(party='[[character]]\nname = "Ada"\nstrenght = 9\n[[character]]\nname = "Bran"\nhp = "lots"')
    first, second = str(error.value).splitlines()
    assert "line 3" in first
    assert "Did you mean strength?" in first
    assert "line 6" in second


@pytest.mark.parametrize(
    ("text", "dice", "rows"),
    [
        ("Bats\nRats\nCats", "d3", [(1, 1, "Bats"), (2, 2, "Rats"), (3, 3, "Cats")]),
        ("d6 goblins\nd4 rats\nA ghost", "d3", [(1, 1, "d6 goblins"), (2, 2, "d4 rats"), (3, 3, "A ghost")]),
        ("2 orcs\n4 rats\n3 bats", None, None),
        ("Night\n\nD6\n1–4. Bats\n5-6 2d4 rats\n", "d6", [(1, 4, "Bats"), (5, 6, "2d4 rats")]),
        ("roll;result\n2-7;Bats\n8-12;Rats", "2d6", [(2, 7, "Bats"), (8, 12, "Rats")]),
        ("01-50 Bats\n51-00 Rats", "d100", [(1, 50, "Bats"), (51, 100, "Rats")]),
        ('dice = "d4"\nrows = [{roll = "1-3", text = "Bats"}, "Rats"]', "d4", [(1, 3, "Bats"), (4, 4, "Rats")]),
        ("Bats, loud\n1,000 rats, quiet", "d2", [(1, 1, "Bats, loud"), (2, 2, "1,000 rats, quiet")]),
    ],
)
def test_a_table_is_read_rightly_or_refused(tmp_path, text, dice, rows):
    (tmp_path / "t").write_text(text, encoding="utf-8")
    if dice is None:
        with pytest.raises(BadFile):
            read_choice(tmp_path / "t")
    else:
        table = read_choice(tmp_path / "t").table
        assert (table.dice, [(row.min, row.max, row.text) for row in table.rows]) == (dice, rows)


@pytest.mark.parametrize("row", ["2d4 goblins", "Goblin (2d4)"])
def test_the_referees_table_gives_the_monster_and_its_number(row):
    table = Scripted(dungeon="sample", table=f"1-5 {row}\n6 A ghost")
    table.do("check", encounter=1, monster=1, number=5)
    assert (table.view.encounter.monster.lower(), table.view.encounter.number) == ("goblin", 5)


@pytest.mark.parametrize(
    ("option", "clean"),
    [
        ("dungeon", SAMPLE),
        ("party", PARTIES / "adventurers.toml"),
        ("rules", ROOT / "examples/hazard-die.toml"),
        ("table", ROOT / "examples/wanderers.txt"),
    ],
)
@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.data())
def test_a_mangled_file_is_read_or_refused(tmp_path_factory, option, clean, data):
    lines = clean.read_bytes().split(b"\n")
    at = data.draw(st.integers(0, len(lines) - 1))
    values = st.sampled_from(
        [b"[]", b"{}", b"[[1]]", b"-1", b"1e999", b"true", b'""', b"2020-01-01", b"{a=1}", b"[{}]"]
    )
    lines[at] = lines[at].partition(b"=")[0] + b"=" + data.draw(values | st.binary(max_size=8))
    path = tmp_path_factory.mktemp("mangled") / "file.toml"
    path.write_bytes(b"\n".join(lines))
    with contextlib.suppress(TenfootError):
        assert Crawl.new(**{option: path}).view().turn == 0


def test_a_table_of_66_rows_gives_each_an_equal_chance():
    table = Scripted(table="\n".join(f"Thing {n}" for n in range(1, 67)))
    assert "Thing 7" in table.do("check", encounter=1, monster=7).text


def test_a_monster_written_for_another_game_can_be_fought():
    table = Scripted("brighter-worlds", house="[monsters.blob]\nfigures = { strength = -3, will = 5000 }")
    assert table.do("encounter 1 blob", "fight on").of("encounter_ended")
