"""A page has buttons, so nothing that it shows tells anyone to type a line."""

import random
import re

import pytest
from support import GAMES, ROOT
from support.offered import offers
from support.players import attempt, choose_line
from support.scenes import WINCH_ROOM
from support.scripted import Scripted
from web.test_orders import odd_orders

from tenfoot import Crawl, Refused, TenfootError
from tenfoot.crawl import do_line
from tenfoot.engine.language.sent import read_sent
from tenfoot.formats.text import confined_to
from tenfoot.model.viewer import REFEREE

TYPING = re.compile(r'\b([Ss]ay|[Tt]ype|See|as in) "|Use it like this|\bSay (which|who|talk)')


def test_the_pattern_knows_advice_when_it_sees_it():
    assert TYPING.search(Scripted().refused("fight"))


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("dungeon", ["sample", None])
def test_no_sentence_of_the_story_and_no_reason_on_a_button_does(rules, dungeon):
    crawl, rng, shown = Crawl.new(rules, dungeon=dungeon, seed=3), random.Random(rules), set()
    for step in range(150):
        attempt(crawl, choose_line(rng, crawl.view(), referee=True), "referee")
        if step % 10 == 0:
            shown |= {offer.why_not for offer in offers(crawl)}
    shown |= {entry.words for entry in crawl.log()}
    assert len(shown) > 50
    assert list(filter(TYPING.search, shown)) == []


@pytest.mark.parametrize(("dungeon", "lines"), [(WINCH_ROOM, []), (None, ["encounter 2 orcs"])], ids=["map", "book"])
@pytest.mark.trial
def test_no_refusal_of_what_a_page_can_send_does(dungeon, lines, tmp_path):
    table, reasons = Scripted("dan-rulez", dungeon=dungeon), set()
    table.do("timer ritual 9", *lines)
    journal = table.crawl._game.journal
    head = journal.head
    for order in odd_orders():
        if order.get("verb", "take") != "take":  # A page gives a form its verb.
            continue
        try:
            with confined_to(tmp_path):
                do_line(table.crawl, read_sent([order]), REFEREE)
        except TenfootError as error:
            reasons.add(error.reason if isinstance(error, Refused) else str(error))
        if moved := journal.head - head:
            table.crawl.do(f"undo {moved}" if moved > 0 else f"redo {-moved}")
    assert len(reasons) > 50
    assert list(filter(TYPING.search, reasons)) == []


def test_no_template_does():
    templates = (ROOT / "src/tenfoot/web/templates").rglob("*.html")
    assert [path.name for path in templates if TYPING.search(path.read_text(encoding="utf-8"))] == []
