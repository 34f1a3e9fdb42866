"""Bytes become the right text, and a guessed encoding is never taken in silence."""

import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.cyrillic import CYRILLIC

from tenfoot import BadFile, Crawl
from tenfoot.cli.main import main
from tenfoot.formats.text import as_text, encoding_notices

pytestmark = pytest.mark.filterwarnings("error::UnicodeWarning")

WESTERN = [
    "Bats\nRats\nA café owner\nZoë the thief\n",
    "d6 Wanderers\n1–2 2d4 goblins\n3–5 “Old Tom” — it’s a ghost…\n6 Große Spinne\n",
    "| d4 | Treasure |\n|---|---|\n| 1–2 | 2d6×10 gp |\n| 3 | ½ a map |\n| 4 | £5 |\n",
    "Name;Class;HP\nÉowyn;fighter;7\nÞórr;dwarf;9\n",
    '<meta charset="windows-1252">\n1 Crypte scellée\n2 Rats\n',
    "A long and plain passage.\n" * 4000 + "One café.\n",
]
WIDER = ["d4 Omens\n1 🐀 rats\n2 💀\n3 ⚔️ bandits\n4 → Undead\n", "d2\n1 Гоблины\n2 Крысы\n", "d2\n1 ゴブリン\n2 龍\n"]


def read(data):
    notices = []
    with encoding_notices(notices.append):
        return as_text("file", data), notices


def opening(text):
    return ascii(text[:20])


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("text", WESTERN + WIDER, ids=opening)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_bom_settles_the_encoding(text, encoding):
    assert read(f"\N{BYTE ORDER MARK}{text}".encode(encoding)) == (text, [])


@pytest.mark.parametrize("text", WESTERN + WIDER, ids=opening)
@pytest.mark.parametrize("padding", ["", "\n"])  # Only an even number of bytes could be UTF-16.
def test_utf_8_is_read_with_no_notice(text, padding):
    assert read((text + padding).encode()) == (text + padding, [])


@pytest.mark.parametrize("heading", ['title = "The Barrow"', "d6 Treasure", "| d6 | Treasure |", "Name,Class,HP"])
@pytest.mark.parametrize("row", ["2d6×10", "½ ¼ ±1 §3", "• → †", "£5—£10", "“…”"])
def test_utf_8_is_not_doubted_for_the_signs_in_its_rows(heading, row):
    text = f"{heading}\n" + f"1 {row} {row}\n" * 20
    assert read(text.encode()) == (text, [])


@pytest.mark.parametrize("text", WESTERN, ids=opening)
@pytest.mark.parametrize("padding", ["", "\n"])
@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Windows-1252"), ("utf-16-le", "UTF-16"), ("utf-16-be", "UTF-16")]
)
def test_a_guessed_encoding_is_read_and_named(text, padding, encoding, name):
    found, (notice,) = read((text + padding).encode(encoding))
    assert found == text + padding
    assert notice.startswith(f"file: it was read as {name}. If letters look wrong, save it as")


@pytest.mark.parametrize("text", ["½", "1;£5\n2;€3\n", "1 Zoë\n2 Éowyn\n", "1 3d6×1,000 cp\n" * 6], ids=opening)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_that_is_hard_to_judge_is_never_misread_in_silence(text, encoding):
    found, notices = read(text.encode(encoding))
    assert found == text or notices


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04\x14\0\0\0\x08\0", b"\x81\x8d\x90"])
def test_what_is_not_text_is_refused(data):
    with pytest.raises(BadFile, match="not a text file"):
        read(data)


@pytest.mark.parametrize("kind", CYRILLIC)
def test_the_library_warns_of_a_guess_in_each_kind_of_file(kind):
    Path("file.txt").write_bytes(CYRILLIC[kind].encode("cp1251"))
    with pytest.warns(UnicodeWarning, match=r"file\.txt: it was read as Windows-1252"):
        Crawl.new(**{kind: "file.txt"})


@pytest.mark.parametrize("kind", CYRILLIC)
@pytest.mark.parametrize("command", ["{} show file.txt", "new crawl --{} file.txt"])
@pytest.mark.parametrize(("encoding", "notices"), [("cp1251", 1), ("utf-8", 0)])
def test_a_command_tells_of_a_guess_once_on_standard_error(kind, command, encoding, notices):
    Path("file.txt").write_bytes(CYRILLIC[kind].encode(encoding))
    result = CliRunner().invoke(main, shlex.split(command.format(kind)), catch_exceptions=False)
    assert result.exit_code == 0
    assert result.stderr.count("file.txt: it was read as Windows-1252") == notices
    assert "Windows-1252" not in result.stdout


def test_a_file_that_another_names_has_its_own_notice():
    Path("goblins.txt").write_bytes(CYRILLIC["table"].encode("cp1251"))
    Path("house.toml").write_text('extends = "classic"\ntables.wandering = "goblins.txt"\n', encoding="utf-8")
    with pytest.warns(UnicodeWarning, match=r"goblins\.txt: it was read as Windows-1252"):
        Crawl.new("house.toml")


def test_a_name_with_a_separate_accent_can_be_typed():
    Path("party.csv").write_text("Name,HP\nZoe\N{COMBINING DIAERESIS},5\nPod,3\n", encoding="utf-8")
    crawl = Crawl.new(party="party.csv")
    crawl.do("Zoë: search")
    assert crawl.view().characters[0].name == "Zoë"
