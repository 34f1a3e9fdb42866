"""The example bot, against a real server."""

import runpy
import subprocess
import sys

import pytest
from support import ROOT

BOT = ROOT / "examples/bot.py"


@pytest.fixture
def links(server):
    """The solo player's, and the referee's."""
    solo = server.begin(rules="classic", dungeon="sample", solo=True)
    return solo, solo.removesuffix("solo/")


def texts(server, link):
    return [entry["text"] for entry in server.http.get(link + "api/log").json()]


def test_it_explores_and_prints_each_entry_once_with_only_the_standard_library(server, links):
    solo, _ = links
    command = [sys.executable, "-I", "-S", "-X", "utf8", BOT, solo, "15"]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=60).stdout
    assert printed == "".join(f"{text}\n" for text in texts(server, solo))
    assert len(server.view(solo)["explored"]) > 1


def test_it_stops_at_a_death_and_forgets_one_that_is_undone(server, links, capsys):
    (solo, referee), bot, log = links, runpy.run_path(str(BOT)), []
    server.do(referee, "harm Ada 99")
    before = texts(server, solo)
    bot["play"](solo, 5)
    assert texts(server, solo) == before
    bot["follow"](solo, log)
    server.do(referee, "undo", "wait")
    bot["follow"](solo, log)
    assert [entry["text"] for entry in log] == texts(server, solo)
    assert f"Taken back: {before[-1]}" in capsys.readouterr().out
