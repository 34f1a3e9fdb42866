import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import GAMES
from support.scripted import Scripted

from tenfoot import Crawl, TenfootError
from tenfoot.engine.handlers import HANDLERS
from tenfoot.engine.language.controls import Control
from tenfoot.engine.language.lines import read_line, verb_named
from tenfoot.engine.language.verbs import VERBS

WORDS = """
north n up wall walls traps again back out to on with luck for secret all Ada Bran torch door room
0 1 7 -3 99999999999 2d6 d0 feet days coins level hp= hp=5 class=elf ; : , = . ' " İ ß ² \x1b \ud800
encounter character trap monster in as blade light.torch sheet.party doors.force --roll 22:30 rank
""".split()  # noqa: SIM905


@pytest.mark.parametrize("name", VERBS)
def test_every_verbs_example_reads_as_an_order_that_something_carries_out(name):
    (order,) = read_line(VERBS[name].example).orders
    assert type(order) in HANDLERS or isinstance(order, Control) or order.reads_files


def test_letter_case_and_unique_prefixes_do_not_matter():
    plain, sloppy = Scripted(dungeon="sample"), Scripted(dungeon="sample")
    told = plain.do("Ada: search traps; Bran: listen east", "light lantern", "go north")
    assert sloppy.do("AD:  SEA TRA;bra: LIST E", "Light LAN", "N") == told


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("serch traps", "Did you mean search?"),
        ("re", "could be"),
        ("Adda: search traps", "Did you mean Ada?"),
        ("light lantren", "Did you mean lantern?"),
        ("go nroth", "Did you mean north?"),
        ("wait a while", "wait 12"),
        ("wait 10001", "10,000 turns"),
        ("note " + "x" * 2000, "2,000 characters"),
        ("go north; search", "cannot share a line"),
    ],
)
def test_a_line_that_cannot_be_read_gets_advice(line, advice):
    assert advice in Scripted(dungeon="sample").refused(line)


def test_a_note_keeps_its_punctuation_and_loses_its_control_codes():
    (note,) = Scripted().do("note Ada: left; right --roll x=1 \x1b[2J")
    assert note.text == "Note: Ada: left; right --roll x=1 \N{REPLACEMENT CHARACTER}[2J"


def test_someone_named_later_in_a_line_is_not_given_an_earlier_task():
    searched = Scripted().do("search traps; Ada: listen").of("searched")
    assert searched[0].text.startswith("Bran")


def test_completion_offers_verbs_names_and_exits():
    crawl = Scripted(dungeon="sample").crawl
    assert crawl.complete("sea") == ["search"]
    assert crawl.complete("wait; ad") == ["wait; add", "wait; Ada:"]
    assert crawl.complete("Ada: listen e") == ["Ada: listen east"]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.sampled_from(GAMES),
    st.lists(st.tuples(st.sampled_from(sorted(VERBS)), st.lists(st.sampled_from(WORDS), max_size=4)), max_size=12),
)
def test_any_words_are_taken_or_refused(rules, lines):
    crawl = Crawl.new(rules, seed=1)
    for verb, words in lines:
        with contextlib.suppress(TenfootError):
            crawl.do(" ".join([verb, *words]))
    assert crawl.view().turn == crawl.view("player").turn


FIRST_VERBS = """
wait turn next spend rest sleep eat timer session go move walk run rush pace stealth sneak noise leave return resupply
travel open lift listen force pick break bash unlock close shut spike search examine disarm disable spring risk pay
take get drop light relight refill douse cast talk parley fight attack flee withdraw block end hide seek encounter
check alarm add create rename remove order harm hurt damage heal tend give condition cure test save set name cancel
reveal note tell roll dice ask solo override table rules yes no undo redo look show status time party treasure log
rule help
"""


def test_a_short_form_of_the_first_release_still_means_its_verb():
    first = FIRST_VERBS.split()
    short_forms = {name[:letters] for name in first for letters in range(2, len(name))} - set(first)
    meant = {form: {VERBS[name].name for name in first if name.startswith(form)} for form in short_forms}
    unique = {form: verb for form, (verb, *others) in meant.items() if not others}
    assert {form: verb_named(form).name for form in unique} == unique
