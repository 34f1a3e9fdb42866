"""Adventures are read wherever a dungeon is, pictures come with them, and the one file reads back."""

import zipfile

import pytest
from msgspec.structs import replace
from support import GRANARY, ROOT
from support.pictures_made import picture, png

import tenfoot
from tenfoot import BadFile
from tenfoot.formats import dungeon_zip, pictures
from tenfoot.formats.dungeon_check import flaws
from tenfoot.formats.dungeons import import_dungeon, read_dungeon
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.formats.kinds import role_of_file
from tenfoot.formats.level_maps import with_found_maps, with_maps
from tenfoot.formats.source_folder import DiskFolder
from tenfoot.formats.text import encoding_notices
from tenfoot.model.dungeon import Dungeon, Item, Level, Room

ABBEY = ROOT / "tests/formats/adventures/written/salt-abbey/salt-abbey.pdf"
TOMB = ROOT / "examples/adventures/beekeepers-tomb/beekeepers-tomb.md"
KEY = """# The Well

## 1. Rim

A bucket hangs by a frayed rope, and creaks.

## 2. Ledge

Moss covers a row of iron rungs in the wall.

## 3. Sump

Cold water stands knee deep over old bones.
"""
TOML = '[[level]]\nnumber = 1\npicture = { file = "%s" }\n[[room]]\nid = "1"\npin = [30, 10]\n'
TWO_LEVELS = Dungeon(levels=(Level(2, "The Deep Crypt"),), rooms=(Room("1"), Room("2", level=2)), partial=True)


@pytest.fixture(autouse=True)
def notices(monkeypatch):
    """Pictures are drawn in this process, for speed."""
    monkeypatch.setattr(pictures, "isolated", lambda name, function: function)
    heard = []
    with encoding_notices(heard.append):
        yield heard


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def test_an_adventure_is_read_by_its_content_even_with_a_hash_in_its_name(tmp_path):
    written(tmp_path, {"issue#5": KEY, "issue": "", "linked.md": "[[Rooms]]\n\n" + KEY})
    for name in ("issue#5", "linked.md"):
        assert [room.id for room in read_dungeon(str(tmp_path / name)).rooms] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("name", "content", "asked", "said"),
    [
        ("a.txt", '# 1. Rim\n# 2. Ledge\n# 3. Sump\ntitle = "The Well\n', "", "line 4: cannot read"),
        ("a.txt", 'The Well\n[[room]]\nid = "1"\n', "", "line 1: cannot read"),
        ("a.md", '{"rects": [', "", "JSON"),
        ("a.md", KEY, "#2", "only a PDF has pages"),
        ("a.pdf", "%PDF-1.7", "#9-3", "not a run of pages"),
        ("a.png", png(), "", "but a picture"),
        ("a.zip", b"PK\x03\x04 and no more", "", "zip is damaged"),
    ],
    ids=range(7),
)
def test_a_bad_source_gets_the_complaint_that_fits_it(tmp_path, name, content, asked, said):
    with pytest.raises(BadFile, match=said):
        read_dungeon(f"{written(tmp_path, {name: content}) / name}{asked}")


def test_a_toml_dungeon_and_its_picture_read_back_equal_in_every_form(tmp_path, notices):
    written(tmp_path, {"a.toml": TOML % "Maps/Top.png", "Maps/top.png": png(size=(6000, 30))})
    first = import_dungeon(tmp_path / "a.toml")
    (kept,), shown = first.pictures, first.dungeon.picture_of(1)
    assert (shown.file, shown.width, shown.height, kept.width) == (kept.name, 6000, 30, 5000)
    (tmp_path / "out").mkdir()
    for out in ("one.zip", "out/b.toml"):
        tenfoot.convert_dungeon(tmp_path / "a.toml", tmp_path / out)
    with zipfile.ZipFile(tmp_path / "one.zip") as archive:
        assert archive.namelist() == ["dungeon.toml", kept.name]
        archive.extractall(tmp_path / "unpacked")
    for again in ("one.zip", "out/b.toml", "out", "unpacked"):
        assert import_dungeon(tmp_path / again)[:2] == first[:2]
    assert notices == [f"b.toml: keep it with {kept.name}, which it names as maps."]


@pytest.mark.parametrize("named", ["lost.png", "../private.png", "link.png", "up/private.png", "{}/private.png"])
def test_no_picture_is_read_from_outside_the_dungeons_folder(tmp_path, named):
    written(tmp_path, {"in/a.toml": TOML % named.format(tmp_path.as_posix()), "private.png": png()})
    (tmp_path / "in/link.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "in/up").symlink_to(tmp_path)
    with pytest.raises(BadFile, match="is not beside it"):
        import_dungeon(tmp_path / "in/a.toml")


@pytest.mark.parametrize(
    ("lying", "shown", "maps", "told"),
    [
        (["well-1.png", "well-2.png"], [], {1: "well-1.png", 2: "well-2.png"}, ""),
        (["art/the_deep_crypt.png", "cover1.png"], [], {2: "art/the_deep_crypt.png"}, "not made maps: cover1.png"),
        (["map1.png", "map2.png", "map3.png", "imp4.png"], [], {n: f"map{n}.png" for n in (1, 2, 3)}, "maps: imp4.png"),
        (["my well.png"], [(2, "my%20well.png")], {2: "my well.png"}, ""),
        (["img/well.png"], [(1, "/site/well.webp")], {1: "img/well.png"}, ""),
        (["ogre.png", "the map.png"], [(1, "ogre.png"), (1, "the map.png")], {1: "the map.png"}, "maps: ogre.png"),
        (["ogre.png", "imp.png"], [(1, "ogre.png"), (1, "imp.png")], {}, "not made maps"),
        (["well.png"], [], {}, "not made maps: well.png"),
        ([], [(1, "https://maps.invalid/well.png"), (2, "../well.png")], {}, "are not with it"),
    ],
)
def test_a_found_picture_is_a_map_only_where_its_level_is_plain(tmp_path, notices, lying, shown, maps, told):
    written(tmp_path, {name: png(size=(10 + at, 10)) for at, name in enumerate(lying)})
    found = with_found_maps(TWO_LEVELS, shown, DiskFolder(tmp_path), whole_folder=True)
    assert {one.number: lying[one.picture.width - 10] for one in found.dungeon.levels if one.picture} == maps
    assert [told in notice for notice in notices] == ([True] if told else [])


def test_a_damaged_picture_beside_an_adventure_is_only_a_notice(tmp_path, notices):
    imported = import_dungeon(written(tmp_path, {"well.md": KEY, "map.png": png()[:20]}))
    assert (len(imported.dungeon.rooms), imported.pictures) == (3, ())
    assert any(notice.startswith("Level 1 has no map.") for notice in notices)


def test_chosen_pictures_go_to_the_levels_that_they_name_and_then_in_order(notices):
    chosen = [("a.png", picture("red")), ("b.png", picture("blue")), ("level 1.png", picture("green"))]
    mapped = with_maps(ImportedDungeon(TWO_LEVELS), chosen).dungeon
    assert [mapped.picture_of(level).file for level in (2, 3, 1)] == [one.name for _, one in chosen]
    assert [notice[:33] for notice in notices] == [
        "a.png was made the map of level 2",
        "b.png was made the map of level 3",
    ]


def test_a_zip_of_a_pdf_and_its_map_keeps_both(tmp_path):
    with zipfile.ZipFile(tmp_path / "bought.zip", "w") as archive:
        archive.write(ABBEY, "abbey/abbey.pdf")
        archive.writestr("abbey/level 1 map.png", png())
        archive.writestr("abbey/README.txt", "Thank you for buying this.")
    imported = import_dungeon(tmp_path / "bought.zip")
    assert (imported.book.name, len(imported.pictures), imported.dungeon.partial) == ("abbey.pdf", 1, True)


def test_a_dungeon_too_long_for_toml_is_written_as_a_zip_that_reads_back(tmp_path, monkeypatch):
    monkeypatch.setattr(dungeon_zip, "MAX_BYTES", 1000)
    with pytest.raises(BadFile, match=r"write it to long\.zip"):
        tenfoot.convert_dungeon(GRANARY, tmp_path / "long.toml")
    with zipfile.ZipFile(tmp_path / "long.zip", "w") as archive:
        archive.writestr("dungeon.toml", GRANARY.read_bytes() + b"#" + b"." * 5_000_000)
    assert read_dungeon(tmp_path / "long.zip") == read_dungeon(GRANARY)


def test_a_book_is_neither_faulted_for_what_is_not_entered_nor_stocked(tmp_path, notices):
    hoard = replace(TWO_LEVELS, rooms=(Room("1", items=(Item("purse", hidden=True),)), Room("2")))
    assert flaws(hoard) == []
    assert {flaw.kind for flaw in flaws(replace(hoard, partial=False))} == {"unreachable", "no_tell"}
    tenfoot.stock_dungeon(written(tmp_path, {"well.md": KEY}) / "well.md", tmp_path / "stocked.toml")
    assert read_dungeon(tmp_path / "stocked.toml") == read_dungeon(tmp_path / "well.md")
    assert "nothing was added" in notices[-1]


def test_a_dropped_file_is_told_by_its_content():
    roles = {
        "adventure": [TOMB.read_text(encoding="utf-8").encode("utf-16"), b"%PDF-1.7", b"PK\x03\x04"],
        "picture": [png(), b"<svg/>", b"\0\0\0\x18ftypheic"],
        "unsure": [
            b"1. Gate. Two guards.\n2. Hall. Empty.\n3. Cellar. A ghoul.",
            b"1) Gate\r\nTwo guards.\r\n\r\n2) Hall\r\nEmpty.",
            b"# 1. Rim\nA\n# 2. Sump\nB",
            TOMB.read_bytes() + b"\n# Mood\n|d2|Mood|\n|-|-|\n|1|a|\n|2|b|\n" * 10,
        ],
        "dungeon": [GRANARY.read_bytes()],
        "other": [
            (ROOT / "examples/wanderers.txt").read_bytes(),
            b"Omens (d2)\n1. Smoke. It stings.\n2. Bells. Far off.",
            b"1. rats\n2. bats\n3. 2 ghouls",
            b"SQLite format 3\0",
            b"PK\x03\x04xl/workbook.xml",
            b"",
        ],
    }
    assert {role: {role_of_file("a", one) for one in files} for role, files in roles.items()} == {r: {r} for r in roles}
