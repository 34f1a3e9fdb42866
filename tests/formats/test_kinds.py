"""A dropped file is known by what it holds."""

import pytest
from support import EXAMPLES, ROOT, SHARED, needs_shared
from support.workbooks import ods, xlsx

from tenfoot.formats.kinds import kind_of, kind_of_file
from tenfoot.formats.text import read_text

_SOURCE = ROOT / "src" / "tenfoot"


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("dungeon", 'title = "Broken\n[[Room]]\nid = 1'),
        ("dungeon", '{"title": "Cut short", "rects": [{"x"'),
        ("dungeon", '"room" = [{ id = "1" }]'),
        ("rules", '# Ours\n  Extends = "classic"'),
        ("rules", "[light]\ntorch = 4"),
        ("rules", "light.torch = 4"),
        ("party", '[[character]]\nname = "Ada"'),
        ("party", "Our party\n\nNAME;Class;HP\nAda;thief;4"),
        ("party", '"Character Name"\t"Grit"\nAda\t4'),
        ("party", "Name,Level,AC,Max HP\nAda,1,12,4"),
        ("party", "Party Member Name,Dex Score\nAda,9"),
        ("party", "name,health\nAda,9"),
        ("party", '{"name": "Ada", "class": "Thief"}'),
        ("table", '{"name": "Folk", "results": [], "flags": {"class": "x"}}'),
        ("table", "Heroes\nA knight\nA cook"),
        ("table", "d6,Name,HP\n1-3,goblin,4\n4-6,orc,6"),
        ("table", "Roll,Name,Class\n1,Ada,thief\n2,Bran,fighter"),
        ("table", "d6 Rooms\n1 A room = a trap"),
        ("table", 'dice = "d2"\nrows = ["rats", "bats"]'),
        ("table", '[tables.vermin]\ndice = "d2"\nrows = ["rats", "bats"]'),
        ("table", ""),
    ],
)
def test_a_file_is_known_even_when_broken_or_untidy(kind, text):
    assert kind_of(text) == kind


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_spreadsheet_is_known_by_its_first_sheet_that_is_plainly_a_party_or_a_table(save):
    cover, party, table = [["Our game"]], [[""], ["Name", "HP"], ["Ada", 4]], [["d2", "Name", "HP"], [1, "rat", 2]]
    assert kind_of_file("x", save(A=cover, B=party, C=table)) == "party"
    assert kind_of_file("x", save(A=cover, B=table, C=party)) == "table"


def test_our_own_files_are_known():
    files = {
        "dungeon": [_SOURCE / "formats" / "sample.toml"],
        "rules": EXAMPLES,
        "party": list((_SOURCE / "rulesets" / "parties").glob("*.toml")),
        "table": [ROOT / "examples" / "wanderers.txt"],
    }
    for kind, paths in files.items():
        assert {kind_of(read_text(path)) for path in paths} == {kind}


@needs_shared
@pytest.mark.parametrize(("folder", "kind"), [("donjon", "dungeon"), ("watabou", "dungeon"), ("tables", "table")])
def test_the_samples_are_known(folder, kind):
    paths = [path for path in (SHARED / "samples" / folder).iterdir() if path.is_file()]
    assert {kind_of(read_text(path)) for path in paths} == {kind}


@needs_shared
def test_every_sample_bestiary_is_told_to_be_one_and_no_table_is():
    for folder in ("bestiaries", "tables", "misread"):
        for path in set((SHARED / "samples" / folder).iterdir()) - {SHARED / "samples/misread/README.md"}:
            is_bestiary = kind_of_file(path.name, path.read_bytes()) == "bestiary"
            assert is_bestiary == (folder == "bestiaries"), path.name
