"""A key that is a folder or a zip of notes."""

import zipfile

import pytest

from tenfoot.errors import BadFile
from tenfoot.formats.adventures import notes
from tenfoot.formats.adventures.key import text_of
from tenfoot.formats.adventures.sources import read_key
from tenfoot.formats.text import MAX_BYTES, confined_to

pytestmark = pytest.mark.filterwarnings("ignore:.*no numbered rooms", "ignore:.*no entry was found")

WORDS = "A bare room with one door, where water drips into a pail."


def as_folder(place, files):
    for name, text in files.items():
        (place / "Keep" / name).parent.mkdir(parents=True, exist_ok=True)
        (place / "Keep" / name).write_text(text, encoding="utf-8")
    return place / "Keep"


def as_zip(place, files):
    with zipfile.ZipFile(place / "Keep", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(f"Keep/{name}", text)
    return place / "Keep"


@pytest.fixture(params=[as_folder, as_zip])
def read(request, tmp_path):
    return lambda files: read_key(request.param(tmp_path, files))


@pytest.mark.parametrize(
    ("name", "text", "heading"),
    [
        ("Room_{:02}.md", WORDS, ""),
        ("room-{}.txt", WORDS, ""),
        ("{}.md", f"# Pump Room\n\n{WORDS}", "Pump Room"),
        ("{:02} - Pump Room.md", WORDS, "Pump Room"),
        ("{}-pump-room.md", WORDS, "pump room"),
        ("Area {0}.md", f"## Area {{0}}: Pump Room\n\n{WORDS}", "Pump Room"),
    ],
)
def test_a_notes_name_gives_its_key(read, name, text, heading):
    key = read({name.format(number): text.format(number) for number in (10, 9, 8)} | {".trash/7.md": WORDS})
    assert [(room.id, room.heading) for room in key.rooms] == [("8", heading), ("9", heading), ("10", heading)]
    assert {text_of(room.paragraphs) for room in key.rooms} == {WORDS}
    assert key.title == "Keep"


def test_a_vault_is_read_by_its_names_and_its_links(read):
    key = read(
        {
            "README.md": "# The Damp Keep\n\n```mermaid\ngraph TD\nA --> B\n```",
            "Rooms/Cellar.md": f"{WORDS} Steps lead to [[Great Hall|the hall]].",
            "Rooms/Entrance.md": f"> [!quote]\n> {WORDS}",
            "Rooms/Great Hall.md": f"{WORDS} A [[Cave Bear]] sleeps here.",
            "Monsters/Cave Bear.md": "AC 5, HD 7, ML 9",
            "Empty.md": "",
        }
    )
    assert (key.title, [room.id for room in key.rooms]) == ("The Damp Keep", ["entrance", "cellar", "great-hall"])
    assert key.rooms[1].paragraphs[0].links == ("great-hall",)
    assert key.sections[0].paragraphs[0][:2] == ("graph TD\nA --> B", "code")
    assert "Cave Bear" in [section.name for section in key.sections]


def test_a_folder_may_be_a_level(read):
    key = read({f"Level {level}/{room}.md": WORDS for level in (1, 2) for room in (1, 2)})
    assert [(room.id, room.level) for room in key.rooms] == [("1", 1), ("2", 1), ("L2-1", 2), ("L2-2", 2)]


def test_notes_may_be_chapters_with_rooms_in_them(read):
    rooms = [f"## {number}. Cell\n\n{WORDS}\n\n" for number in range(1, 7)]
    files = {"1-start.md": "Go north.", "2-above.md": "".join(rooms[:3]), "3-below.md": "".join(rooms[3:])}
    assert [room.heading for room in read(files).rooms] == ["Cell"] * 6


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"map.png": "x"}, "there are no notes in it"),
        ({f"{number}.md": WORDS for number in range(6)}, "more than the limit of 5 notes"),
        ({f"{number}.md": " " * (MAX_BYTES // 2 + 1) for number in range(2)}, "more than the limit of 5 MB"),
    ],
)
def test_too_few_or_too_many_notes_are_explained(read, files, message, monkeypatch):
    monkeypatch.setattr(notes, "MAX_NOTES", 5)
    with pytest.raises(BadFile, match=message):
        read(files)


def test_a_damaged_zip_is_called_so(tmp_path):
    path = as_zip(tmp_path, {"1.md": WORDS})
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(BadFile, match="the zip is damaged"):
        read_key(path)


def test_only_a_pdf_has_pages(tmp_path):
    with pytest.raises(BadFile, match="only a PDF has pages"):
        read_key(as_folder(tmp_path, {"1.md": WORDS}), (1, 2))


def test_a_note_that_leads_out_of_the_tables_folder_is_not_read(tmp_path):
    (tmp_path / "private.md").write_text(WORDS)
    folder = as_folder(tmp_path / "table", {"1.md": WORDS})
    (folder / "2.md").symlink_to(tmp_path / "private.md")
    with confined_to(tmp_path / "table"), pytest.raises(BadFile, match="reads only the files that were added"):
        read_key(folder.relative_to(tmp_path / "table"))
