"""A long TOML file has a quicker parser, and junk in it is refused without being gone through."""

import tomllib
from pathlib import Path

import pytest

from tenfoot import rulesets
from tenfoot.errors import BadFile
from tenfoot.formats import document
from tenfoot.formats.document import MAX_ENTRIES, Document, Mistake

REMARKS = "# A long remark.\n" * 7000


@pytest.fixture(autouse=True)
def _without_the_slow_parser(monkeypatch):
    monkeypatch.delattr(document, "tomllib")


def test_it_reads_as_a_short_one_does():
    paths = list(Path(rulesets.__file__).parent.rglob("*.toml"))
    assert paths
    for text in (path.read_text(encoding="utf-8") for path in paths):
        expected = {key: value for key, value in tomllib.loads(text).items() if key != "format"}
        assert repr(Document("long", REMARKS + text).data) == repr(expected)
    assert Document("long", REMARKS + "title = “Curled”").data == {"title": "Curled"}


@pytest.mark.parametrize(
    ("junk", "words"),
    [
        ("a = 1\na = 2", "long, line 7002: cannot read `a = 2` .*only once"),
        ("a = words", "long, line 7001: cannot read `a = words` .*quotes"),
        ("a = " + "9" * 5000, "long, line 7001: cannot read"),
        ("a = 23:59:60", "long, line 7001: cannot read"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a = " + "[" * 31 + "]" * 31, "nested too deeply"),
        ("a = [" + "1," * (MAX_ENTRIES + 1) + "]", "more than 100,000 entries"),
    ],
    ids=lambda text: text[:12],
)
def test_junk_is_refused_in_words(junk, words):
    with pytest.raises(BadFile, match=words):
        Document("long", REMARKS + junk)


def test_it_is_scanned_for_lines_only_as_far_as_its_mistakes():
    long = Document("long", "a = 1\nb = 2\nc = 3\n" + REMARKS)
    with pytest.raises(BadFile, match="long, line 2: b: wrong"):
        long.refuse([Mistake(("b",), "wrong")])
    assert next(long._unscanned) == (3, ("c",))
