import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from support import ROOT, SHARED, needs_shared

from tenfoot import Crawl
from tenfoot.cli.main import main
from tenfoot.cli.prompt import prompt_lines
from tenfoot.watched_crawl import Keeping, WatchedCrawl


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_crawl(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Crawl.new(dungeon="sample", seed=1, path="c").close()


def tenfoot(line, stdin=None):
    return CliRunner().invoke(main, shlex.split(line), input=stdin, catch_exceptions=False)


def events(line):
    return [json.loads(row) for row in tenfoot(f"{line} --json").stdout.splitlines()]


def commands(group=main, words=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield " ".join((*words, name)), command
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))


def test_new_with_no_options_is_old_school_with_a_torch_lit():
    assert tenfoot("new plain").exit_code == 0
    (view,) = events("show plain")
    expected = {"rules": "old-school", "turn": 0, "lit": True, "speed": 120, "encounter": None, "asking": None}
    assert expected.items() <= view.items()
    assert {"name": "Bran", "hp": 20, "fatigue": 0}.items() <= view["characters"][0].items()


def test_do_and_log_print_one_event_a_line():
    done = events("do c 'wait 2' --roll encounter=6")
    roll = {
        "type": "roll",
        "turn": 2,
        "for": "encounter",
        "rule": "wandering.odds",
        "dice": "d6",
        "total": 6,
        "by": "hand",
    }
    assert any(roll.items() <= event.items() for event in done)
    assert events("log c")[-len(done) :] == done
    assert all(event["type"] != "roll" for event in events("log c --as player"))


@pytest.mark.parametrize(
    ("words", "turn"), [("wait wait", 2), ("wait 3", 3), ("'wait 2' rest", 8), ("search traps", 1)]
)
def test_do_takes_several_lines_or_the_words_of_one(words, turn):
    assert tenfoot(f"do c {words} --roll encounter=6").exit_code == 0
    assert events("show c")[0]["turn"] == turn


def test_a_question_exits_0_and_is_answered_by_the_next_call():
    assert tenfoot("do c 'dice players' 'force west'").exit_code == 0
    assert events("show c")[0]["asking"]["dice"] == "d20"
    assert "door_opened" in [event["type"] for event in events("do c 3")]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("do c 'go up'", 1, "no exit"),
        ("do c 'wait 2' --roll encounter=7", 1, "cannot come to 7"),
        ("do c 'set turn 3' --as player", 1, "Only the referee"),
        ("do nothing wait", 1, "no such crawl"),
        ("new c", 1, "already a file"),
        ("new d --rules ose", 1, "old-school"),
        ("new no/such/folder/d", 1, "cannot be made"),
        ("dungeon show c", 1, "not a text file"),
        ("rules new c", 1, "already a file"),
        ("roll 2d", 1, "not dice"),
        ("do c wait --roll encounter", 2, "encounter=1"),
        ("do c", 2, "LINE"),
    ],
)
def test_trouble_goes_to_standard_error_with_its_status(line, status, message):
    result = tenfoot(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_play_reads_a_pipe_and_goes_on_after_a_refusal():
    result = tenfoot("play c", "wiat\n\nwait\nhelp force\nquit\nwait\n")
    assert (result.exit_code, events("show c")[0]["turn"]) == (1, 1)
    assert "Did you mean wait?" in result.stderr
    assert "Shoulder a door open" in result.stdout
    assert result.stdout.splitlines()[-1].startswith("Turn 1 | 0:10 | check in 1 | rest in 41 | torch: 5")


def test_the_prompt_reads_a_line_and_its_history_survives_a_restart():
    tenfoot("do c 'note the well'")
    watched = WatchedCrawl(Path("c"), Keeping(Path(), lambda draft: draft.rename("kept")))
    with watched.crawl() as crawl, create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("search\r")
        assert next(prompt_lines(watched, "referee")) == "search"
        assert crawl.history() == ["note the well"]
        assert crawl.history("player") == []


def test_text_from_a_file_cannot_drive_the_terminal(tmp_path):
    (tmp_path / "d.toml").write_text('title = "\\u001b]0;x\\u0007"\n[[room]]\nid = 1\ntext = "\\u001b[2J\\u009b"')
    tenfoot("new d --dungeon d.toml")
    for line in ("dungeon show d.toml", "show d", "log d"):
        output = CliRunner().invoke(main, line.split(), color=True).stdout
        assert "[2J" in output
        assert not any(code in output for code in ("\x1b[2J", "\x1b]", "\x07", "\x9b"))


def test_roll_gives_a_total():
    (rolled,) = events("roll 2d6x10")
    assert rolled["total"] == 10 * sum(rolled["faces"])


def test_do_imports_neither_the_prompt_nor_the_file_readers():
    command = [sys.executable, "-X", "importtime", "-m", "tenfoot", "do", "c", "wait"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tenfoot.engine.game" in imported
    unwanted = ("prompt_toolkit", "tomllib", "tenfoot.rulesets", "charset_normalizer", "tomlkit")
    assert not any(module in imported for module in unwanted)


def test_built_in_files_are_read_without_the_encoding_detector():
    command = [sys.executable, "-X", "importtime", "-m", "tenfoot", "new", "d", "--dungeon", "sample"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "tenfoot.rulesets" in imported
    assert "charset_normalizer" not in imported


@pytest.mark.parametrize("line", ["rules show classic", "dungeon check sample", "party show adventurers"])
def test_a_command_that_only_reads_does_not_import_the_toml_writer(line):
    command = [sys.executable, "-X", "importtime", "-m", "tenfoot", *line.split()]
    assert "tomlkit" not in subprocess.run(command, capture_output=True, text=True, check=True).stderr


def test_each_piped_line_is_read_in_its_own_encoding():
    lines = ["note 2d6×10".encode("utf-8-sig"), "note ½".encode(), "note Zoë".encode("cp1252"), b"\x81", b"note end"]
    result = tenfoot("play c", b"\n".join(lines))
    notes = [event["text"] for event in events("log c") if event["text"].startswith("Note: ")]
    assert notes == ["Note: 2d6×10", "Note: ½", "Note: Zoë", "Note: end"]
    notice, refusal = result.stderr.splitlines()
    assert "read as Windows-1252" in notice
    assert "UTF-8" in refusal
    assert result.exit_code == 1


def test_a_terminal_that_lacks_a_letter_is_no_crash():
    command = [sys.executable, "-m", "tenfoot", "do", "c", "note 龍"]
    result = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert b"Note: ?" in result.stdout


@pytest.mark.parametrize(("name", "command"), list(commands()))
def test_every_command_has_an_example_and_is_in_the_manual(name, command):
    assert f"Example: tenfoot {name}" in command.help
    sections = (ROOT / "docs/commands.md").read_text(encoding="utf-8").split("\n## ")
    usage = " ".join(section for section in sections if section.startswith(f"tenfoot {name}"))
    assert usage
    assert [flag for option in command.params for flag in option.opts if flag[0] == "-" and flag not in usage] == []


@needs_shared
def test_a_crawl_through_an_imported_vault_passes_a_secret_door_and_the_lock_and_gets_out():
    assert tenfoot(f"new vault --dungeon {SHARED}/samples/watabou/v124b-vault.json --seed 1").exit_code == 0
    lines = """set light.relight true|go east|take key|go east, east, east|take key|go 14|go west, west
        everyone: search south wall|go south|go back|go west, south|take key|go 2|go west|go out"""
    quiet = " --roll encounter=6 --roll stuck=6 --roll search=1\n"
    result = tenfoot("play vault", quiet.join([*lines.replace("\n", "|").split("|"), ""]))
    assert (result.exit_code, result.stderr) == (0, "")
    story = [event["type"] for event in events("log vault --as player")]
    assert story.index("found") < story.index("door_unlocked") < story.index("left")
