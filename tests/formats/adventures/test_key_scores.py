"""Whole adventures, held against what each is known to have, and the promise that no word is lost."""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import SHARED, needs_shared

from tenfoot.errors import BadFile
from tenfoot.formats.adventures import sources
from tenfoot.formats.adventures.key import text_of
from tenfoot.formats.text import read_text

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

WRITTEN = Path(__file__).parent / "written"
SAMPLES = SHARED / "samples"


def plain(text):
    return " ".join(re.findall(r"\w+", text.casefold()))


def all_words(key):
    parts = [f"{room.heading} {text_of(room.paragraphs)}" for room in key.rooms]
    parts += [f"{section.name} {text_of(section.paragraphs)}" for section in key.sections]
    return " ".join([key.title, *parts, *(name for _, name in key.levels)])


@pytest.mark.parametrize("folder", [WRITTEN, pytest.param(SAMPLES / "adventures", marks=needs_shared)])
def test_every_room_is_whole_and_none_is_made_up(folder, monkeypatch):
    monkeypatch.setattr(sources, "isolated", lambda _, function: function)
    for adventure in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        wanted, unkeyed = adventure["truth"]["rooms"], adventure["truth"].get("unkeyed", [])
        rooms = sources.read_key(folder / adventure["name"] / adventure["main"]).rooms
        keyed = [room for room in rooms if room.heading not in [one["name"] for one in unkeyed] or room.id.isdigit()]
        assert len(rooms) == len(wanted) + len(unkeyed), adventure["name"]
        for room, truth, after in zip(keyed, wanted, [*wanted[1:], None], strict=True):
            text = plain(text_of(room.paragraphs))
            assert (room.printed or room.id, room.heading) == (truth["key"] or room.id, truth["name"])
            assert plain(truth["says"]) in text, (adventure["name"], room.id)
            assert not (after and plain(after["says"]) in text), (adventure["name"], room.id)


@needs_shared
def test_of_all_the_samples_only_the_adventures_have_a_key():
    texts = {}
    for path in filter(Path.is_file, SAMPLES.rglob("*")):
        with suppress(BadFile):
            texts[path] = read_text(path) if path.suffix not in (".png", ".pdf") else ""
    listed = json.loads((SAMPLES / "adventures/expected.json").read_text(encoding="utf-8"))
    adventures = {texts.get(SAMPLES / "adventures" / one["name"] / one["main"]) for one in listed} - {None, ""}
    # One chapter is among both the tables and the adventures, so texts are compared and not names.
    assert {text for text in texts.values() if sources.has_key(text)} == adventures


SHAPES = [
    "{w}", "{w} {w} in the hall.", "{W}", "", "", "{n}. {W}: {w} by the door.", "{n}. {w} {w}.", "{n} {W}", "Room {n}",
    "LEVEL {n} {W}", "ENTRANCE: {w}.", "{w}: AC 7, HD 1, ML 8", "- {w}", "  {n}) {w}", "{n}\t{w}\t{w}", "-----",
]  # fmt: skip
MARKDOWN_SHAPES = [
    "# {w}", "## {n}. {w}", "### {w}", "## {w} ({n})", "**{n}** {w}. **{n}** {W}", "**{w}**", "> {w}", "> [!note] {w}",
    "| {n} | {w} |\n|--|--|\n| {n} | {w} | {w} |", "```\n{w}\n```", "![{w}](a.png)", "[[a|{w}]]", "<b>{w}</b> <{w}>",
    "[^1]: {w}", "    {w}", "<!-- {w} -->",
]  # fmt: skip


@settings(max_examples=80, deadline=None)
@given(
    st.sampled_from([SHAPES, SHAPES + MARKDOWN_SHAPES]).flatmap(
        lambda shapes: st.lists(st.tuples(st.sampled_from(shapes), st.integers(1, 6)), max_size=40)
    )
)
def test_no_word_is_lost_and_no_two_parts_share_a_name(rows):
    rows = [("{n}. {W}: a room.\n", 1), *rows, ("\n{n}. {W}: a room.", 2)]
    made = iter(f"Qu{first}{second}x" for first in "abcdefghijklmnop" for second in "abcdefghijklmnop")
    spell = {"{w}": lambda: next(made), "{W}": lambda: next(made).upper()}
    text = "\n".join(re.sub("{[wW]}", lambda at: spell[at[0]](), shape.replace("{n}", str(n))) for shape, n in rows)
    with suppress(BadFile):
        key = sources.key_in("notes", text)
        lost = Counter(re.findall("(?i)qu..x", text)) - Counter(re.findall("(?i)qu..x", all_words(key)))
        assert not lost
        assert len({room.id for room in key.rooms}) == len(key.rooms)
        assert len({section.name for section in key.sections}) == len(key.sections)
        paragraphs = [paragraph.text for part in (*key.rooms, *key.sections) for paragraph in part.paragraphs]
        assert all(text.strip() and "\n\n" not in text for text in paragraphs)


@pytest.mark.parametrize("name", ["salt-abbey", "glass-hive"])
def test_no_word_of_a_pdf_is_lost(name, monkeypatch):
    monkeypatch.setattr(sources, "isolated", lambda _, function: function)
    page = (WRITTEN / name / f"{name}.html").read_text(encoding="utf-8").partition("</style>")[2].replace("&shy;", "")
    printed = re.sub("<header>.*?</header>|<[^>]*>", " ", page)
    read = all_words(sources.read_key(WRITTEN / name / f"{name}.pdf"))
    assert not Counter(re.findall("[A-Za-z]{2,}", printed)) - Counter(re.findall("[A-Za-z]{2,}", read))
