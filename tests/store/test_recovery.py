"""Recovering a damaged crawl: all that is left is saved, and nothing that was undone comes back."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from support.damage import DAMAGES, PAGE, PlayedCrawl, has_dbstat, leaving_deleted_rows, lines_of, recovered

from tenfoot import BadFile, Crawl, Refused, list_copies, recover_crawl, restore_copy
from tenfoot.cli.main import main
from tenfoot.store.checksums import sealed
from tenfoot.store.copies import Copies

QUIET = {"encounter": 6}


@pytest.fixture(autouse=True)
def _own_data(tmp_path, monkeypatch):
    monkeypatch.setenv("TENFOOT_DATA", str(tmp_path / "data"))


def noted(word, numbers):
    return [f"{word} {number:03} {'.' * 150}" for number in numbers]


def write(path, words, *, undo=0, wait=False):
    """With no copies but those that a test makes."""
    if not path.exists():
        Crawl.new("classic", party="none", seed=1, path=path).close()
    with leaving_deleted_rows(), Crawl.open(path, data=path.parent / "unused") as crawl:
        if undo:
            crawl.do(f"undo {undo}")
        for text in words:
            crawl.do(f"note {text}")
            if wait:
                crawl.do("wait 5", rolls=QUIET)
    return path


def notes(path):
    with Crawl.open(path) as crawl:
        return [entry.details["words"] for entry in crawl.log() if entry.type == "note"]


def view_of(path):
    with Crawl.open(path) as crawl:
        return crawl.view()


def spoil(path, *words):
    """Wherever they are, and by more than a bit."""
    whole = path.read_bytes()
    for word in words:
        assert word.encode() in whole
        whole = whole.replace(word.encode(), b"?" * len(word))
    path.write_bytes(whole)


def zero(path, *pages):
    whole = bytearray(path.read_bytes())
    for page in pages:
        whole[(page - 1) * PAGE : page * PAGE] = bytes(PAGE)
    path.write_bytes(whole)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "night.tenfoot"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return PlayedCrawl(tmp_path_factory.mktemp("recovery") / "played", 3, 100)


@pytest.mark.skipif(not has_dbstat(), reason="This SQLite cannot say where its rows lie")
@pytest.mark.parametrize("kind", DAMAGES)
def test_random_damage_loses_nothing_that_is_left_and_invents_nothing(played, kind, tmp_path):
    for with_copies in (False, True):
        damaged = DAMAGES[kind](played.whole, random.Random(f"{kind} {with_copies}"))
        outcome = recovered(played, damaged, tmp_path / str(with_copies), with_copies=with_copies)
        assert [promise for promise, held in outcome.held.items() if not held] == []


def test_with_no_header_schema_position_or_root_every_line_is_still_found(path):
    write(path, words := noted("a", range(60)))
    zero(path, 1, 3, 4)
    done = recover_crawl(path)
    assert (done.crawl.name, notes(done.crawl), done.lost) == ("night-recovered.tenfoot", words, [])
    assert any("Where play stopped" in sentence for sentence in done.report)


def test_any_one_wrong_bit_in_a_line_is_put_right(path):
    whole = write(path, ["one", "two", "three"]).read_bytes()
    body = lines_of(path)[2]
    start = whole.index(body)
    for byte in (*range(start - 7, start + 2), start + len(body) - 1, start + len(body)):
        path.write_bytes(whole[:byte] + bytes([whole[byte] ^ 1 << byte % 8]) + whole[byte + 1 :])
        assert notes(recover_crawl(path).crawl) == ["one", "two", "three"], byte - start


@pytest.mark.parametrize("also_lost", [(), (1,), (1, 4), (1, 3, 4)])
def test_undone_lines_in_free_pages_never_stand_in_for_lost_ones(path, also_lost):
    write(path, noted("undone", range(120)))
    write(path, noted("kept", range(20, 60)), undo=100)
    assert b"undone 055" in path.read_bytes()
    spoil(path, *(f"kept {number:03}" for number in range(50, 60)))
    zero(path, *also_lost)
    assert notes(recover_crawl(path).crawl) == noted("undone", range(20)) + noted("kept", range(20, 50))


def test_play_goes_on_past_a_gap_from_a_snapshot(path):
    write(path, words := noted("a", range(30)), wait=True)
    before = view_of(path)
    spoil(path, "a 003", "a 005")
    done = recover_crawl(path)
    assert (done.lost, done.text, done.turn) == ([(7, 7), (11, 11)], None, 150)
    assert "2 lines could not be read: between turns 10 and 15 and between turns 20 and 25." in done.report
    assert notes(done.crawl) == [text for text in words if text[:5] not in ("a 003", "a 005")]
    with closing(sqlite3.connect(done.crawl)) as db, db:
        db.execute("DELETE FROM snapshots")  # As a later release may.
    with Crawl.open(done.crawl) as crawl:
        assert crawl.view() == before
        assert [entry.details["lines"] for entry in crawl.log() if entry.type == "lines_lost"] == [1, 1]
        assert "lines_lost" not in {entry.type for entry in crawl.log("player")}
        crawl.undo()
        with pytest.raises(Refused, match="cannot go back so far"):
            crawl.do("undo 55")


def test_lines_past_a_gap_with_no_snapshot_are_saved_as_text(path):
    spoil(write(path, ["one", "second", "three", "four"]), "second")
    done = recover_crawl(path)
    assert (notes(done.crawl), done.lost, done.lines) == (["one"], [(2, 2)], 1)
    assert "Line 3, turn 0: note three\n  Note: three\n\nLine 4" in done.text.read_text()


def test_a_copy_gives_the_setup_the_first_line_and_a_gap(path):
    Copies().keep(write(path, ["one", "second", "three"]))
    spoil(write(path, ["four"]), '{"seed"', '{"text":""', "second")
    done = recover_crawl(path)
    assert (notes(done.crawl), done.from_copies) == (["one", "second", "three", "four"], 1)
    assert "No play was lost." in done.report


def test_a_copys_line_that_may_have_been_undone_is_never_followed_by_later_ones(path):
    Copies().keep(write(path, ["one", "undone"]))
    spoil(write(path, ["second", "three"], undo=1), "second")
    done = recover_crawl(path)
    assert notes(done.crawl) == ["one", "undone"]
    assert "three" in done.text.read_text()


def test_a_copy_that_went_another_way_gives_only_what_was_shared(path):
    Copies().keep(write(path, ["first", "two", "undone", "undone too"]))
    spoil(write(path, ["third", "four"], undo=2), "first", "third")
    assert notes(recover_crawl(path).crawl) == ["first", "two"]


def test_a_copys_lines_just_before_it_goes_another_way_are_saved_as_text(path):
    Copies().keep(write(path, ["one", "second", "undone"]))
    spoil(write(path, ["three"], undo=1), "second")
    done = recover_crawl(path)
    assert (notes(done.crawl), done.lost) == (["one"], [])
    assert "note second" in done.text.read_text().partition("may have been undone")[2]


def test_undone_lines_stay_undone_and_can_be_redone(path):
    write(write(path, ["one", "two"]), [], undo=1)
    with Crawl.open(recover_crawl(path).crawl) as crawl:
        assert (crawl.history(), crawl.redo() and crawl.history()) == (["note one"], ["note one", "note two"])


def test_with_no_setup_the_lines_are_saved_as_text(path):
    spoil(write(path, ["one"]), '{"seed"')
    result = CliRunner().invoke(main, ["recover", str(path)])
    assert (result.exit_code, result.output.startswith("No crawl could be made")) == (1, True)
    assert "note one" in path.with_name("night-recovered.txt").read_text()


def test_a_half_written_line_is_rolled_back_and_the_journal_left_alone(path, tmp_path):
    with closing(sqlite3.connect(write(path, words := noted("a", range(60))), isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN; DELETE FROM lines; UPDATE setup SET body = zeroblob(99999);")
        crashed = [Path(shutil.copy(f"{path}{end}", f"{tmp_path}/crashed{end}")) for end in ("", "-journal")]
    before = [file.read_bytes() for file in crashed]
    assert notes(recover_crawl(crashed[0]).crawl) == words
    assert [file.read_bytes() for file in crashed] == before


def test_a_file_of_format_1_is_recovered(tmp_path):
    old = Path(shutil.copy(Path(__file__).with_name("format-1") / "classic-cellar.tenfoot", tmp_path))
    before = view_of(old)
    zero(old, 1)
    assert view_of(recover_crawl(old).crawl) == before


def test_what_cannot_be_recovered_is_refused_in_words_and_nothing_is_written(path, tmp_path):
    with closing(sqlite3.connect(write(path, ["one"]))) as db, db:
        newer = b'{"text":"","turn":0,"events":[{"type":"from the future"}]}'
        db.execute("UPDATE lines SET body = ?, crc = ? WHERE number = 1", sealed(newer))
    (diary := tmp_path / "diary.txt").write_text("Dear diary")
    sound, before = write(tmp_path / "sound.tenfoot", []), set(tmp_path.iterdir())
    for crawl, to, words in (
        (path, None, "Upgrade Tenfoot"),
        (diary, None, "nothing of a crawl"),
        (tmp_path / "absent", None, "no such crawl"),
        (tmp_path, None, "not a file"),
        (sound, sound, "already a file"),
        (sound, tmp_path / "no/such/folder", "cannot be made"),
    ):
        with pytest.raises(BadFile, match=words):
            recover_crawl(crawl, to=to)
    assert set(tmp_path.iterdir()) == before


def test_the_terminal_points_to_recovery_and_then_recovers(path):
    zero(write(path, ["one"]), 1)
    assert f'tenfoot recover "{path}"' in CliRunner().invoke(main, ["show", str(path)]).output
    result = CliRunner().invoke(main, ["recover", str(path)])
    assert (result.exit_code, notes(path.with_name("night-recovered.tenfoot"))) == (0, ["one"])
    assert "No play was lost." in result.output


def test_a_copy_is_restored_beside_the_crawl_or_in_its_place_if_that_is_gone(path):
    for words in (["one"], ["two"]):
        Copies().keep(write(path, words))
    write(path, ["three"])
    assert CliRunner().invoke(main, ["copies", str(path)]).output.count("Session 1, turn 0") == 2
    assert CliRunner().invoke(main, ["copies", str(path), "--restore", "3"]).exit_code == 1
    assert CliRunner().invoke(main, ["copies", str(path), "--restore", "2"]).exit_code == 0
    assert (notes(path.with_name("night-restored.tenfoot")), notes(path)) == (["one"], ["one", "two", "three"])
    path.unlink()
    assert (restore_copy(path), notes(path)) == (path, ["one", "two"])
    spoil(list_copies(path)[0].path, "note two")
    with pytest.raises(BadFile, match="this copy is damaged"):
        restore_copy(path)


def test_the_terminal_recovers_to_the_file_that_is_named_but_never_over_one(path):
    zero(write(path, ["one"]), 1)
    command = ["recover", str(path), str(out := path.with_name("saved.tenfoot"))]
    assert (CliRunner().invoke(main, command).exit_code, notes(out)) == (0, ["one"])
    write(out, ["two"])
    assert (CliRunner().invoke(main, command).exit_code, notes(out)) == (1, ["one", "two"])
