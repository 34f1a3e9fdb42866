"""Written TOML reads back the same, and is laid out for editing by hand."""

import tomllib

import msgspec
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from msgspec import Struct, field

from tenfoot.formats.dungeon_writer import dungeon_toml
from tenfoot.formats.toml_writer import Section, as_toml, toml_file
from tenfoot.model.dungeon import Dungeon

texts = st.text(max_size=8) | st.lists(st.sampled_from(['"', '"""', "\\", "\n", "\r", " ", "word " * 20])).map("".join)
values = st.recursive(
    texts | st.booleans() | st.integers(-(10**9), 10**9) | st.floats(allow_nan=False),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(texts, inner)
        | st.dictionaries(texts, inner).map(Section)
        | st.lists(st.dictionaries(texts, inner, max_size=3).map(Section), max_size=3)
    ),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.dictionaries(texts, values, max_size=3))
@example({"mixed": [Section(), ""]})
def test_anything_reads_back_the_same(keys):
    assert tomllib.loads(toml_file(keys)) == keys
    assert tomllib.loads(f"all = {as_toml(keys)}") == {"all": keys}
    assert "\n" not in as_toml(keys)


@pytest.mark.parametrize("mark", "\0\x1b\r\x7f\x85\x9b\xa0\u200f\u2028\u202e\u2066", ids=ascii)
def test_control_codes_and_marks_that_reorder_text_are_escaped(mark):
    keys = {mark: mark, "prose": f"a{mark}\nb", "group": Section({mark: Section(list=[mark])})}
    assert mark not in toml_file(keys) + as_toml(keys)
    assert tomllib.loads(toml_file(keys)) == keys


def test_short_things_take_one_line_and_each_heading_stands_apart():
    rooms = [Section(item=[Section(name="key")], id="1"), Section(id="2", gear={"oil": 1, "a b": [1, 2]})]
    assert toml_file({"room": rooms, "title": "Crypt", "monsters": Section(rat=Section(level=1))}) == (
        'title = "Crypt"\n\n[[room]]\nid = "1"\n\n[[room.item]]\nname = "key"\n\n'
        '[[room]]\nid = "2"\ngear = { oil = 1, "a b" = [1, 2] }\n\n[monsters.rat]\nlevel = 1\n'
    )


def test_long_things_are_wrapped():
    keys = {"text": "word " * 99, "water": [[x, x] for x in range(99)], "moods": ["sly " * 9] * 9}
    keys["trap"] = dict(keys)
    lines = toml_file(keys).splitlines()
    assert max(map(len, lines)) <= 120
    assert "[trap]" in lines
    assert len(lines) < 70


class Open(Struct, frozen=True, tag_field="do", tag="open"):
    passage: str


class Rest(Struct, frozen=True, tag_field="do", tag="rest"):
    turns: int = 1


class Feature(Struct, frozen=True):
    effects: tuple[Open | Rest, ...] = ()


class Chamber(Struct, frozen=True):
    id: str
    features: tuple[Feature, ...] = field(default=(), name="feature")


def test_a_dungeons_features_have_headings_and_their_effects_have_tags():
    room = Chamber("1", (Feature((Open("vault"), Rest())),))
    text = dungeon_toml(Dungeon(rooms=(room,)))
    assert '[[room.feature]]\neffects = [{ do = "open", passage = "vault" }, { do = "rest" }]\n' in text
    assert msgspec.convert(tomllib.loads(text)["room"][0], Chamber) == room
