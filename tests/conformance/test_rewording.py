"""No code reads a sentence that we wrote, so every one can be reworded and nothing else changes."""

import random

import pytest
from support import EFFECTS_DUNGEON, GAMES, GRANARY
from support.players import attempt, choose_line

from tenfoot import Crawl, Refused, simulate
from tenfoot.procedures.core.context import Context
from tenfoot.views.wording import WORDING
from tenfoot.views.wording.templates import worded

DUNGEONS = {"sample": "sample", "effects": EFFECTS_DUNGEON, "granary": GRANARY}


def garbled(words):
    return f"<{words[::-1].swapcase()}>"


def reword(monkeypatch):
    """Every sentence of the log, every refusal and every question."""
    for tag, wording in WORDING.items():
        monkeypatch.setitem(WORDING, tag, lambda facts, wording=wording: garbled(worded(wording, vars(facts))))
    refuse, ask = Refused.__init__, Context.ask
    monkeypatch.setattr(Refused, "__init__", lambda self, words, *a, **k: refuse(self, garbled(words), *a, **k))
    monkeypatch.setattr(Context, "ask", lambda self, words, *a: ask(self, garbled(words), *a))


def figures(rules, dungeon):
    return simulate(rules, dungeon=dungeon, runs=8, seed=2, style=["careful", "hasty"]).as_dict()


def players_log(rules, dungeon, lines):
    """Lines are added until there are enough, so that a second call plays the same ones."""
    crawl, rng = Crawl.new(rules, dungeon=dungeon, seed=5), random.Random(5)
    for nth in range(150):
        if nth == len(lines):
            lines.append(choose_line(rng, crawl.view(), referee=True))
        attempt(crawl, lines[nth], "referee")
    return [entry.as_dict() for entry in crawl.log("player")], [entry.secret for entry in crawl.log()]


def without_words(entry):
    """A question's words, and those of a refusal that cut a line short, are facts of their entries."""
    return {fact: value for fact, value in entry.items() if not str(value).startswith("<")}


@pytest.mark.parametrize("dungeon", DUNGEONS)
@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.trial
def test_simulated_figures_do_not_depend_on_the_wording(rules, dungeon, monkeypatch):
    before = figures(rules, DUNGEONS[dungeon])
    reword(monkeypatch)
    assert figures(rules, DUNGEONS[dungeon]) == before


@pytest.mark.parametrize("dungeon", DUNGEONS)
@pytest.mark.parametrize("rules", GAMES)
def test_what_players_are_told_does_not_depend_on_the_wording(rules, dungeon, monkeypatch):
    lines = []
    told, secret = players_log(rules, DUNGEONS[dungeon], lines)
    reword(monkeypatch)
    retold, secret_now = players_log(rules, DUNGEONS[dungeon], lines)
    assert secret_now == secret
    assert True in secret
    assert len(retold) == len(told) > 20
    for old, new in zip(told, retold, strict=True):
        assert new["text"] != old["text"]
        assert new.keys() == old.keys()
        assert without_words(new).items() <= old.items()
