"""The forms that a key takes in text and Markdown, and what only looks like one."""

import re
import textwrap

import pytest

from tenfoot.errors import BadFile
from tenfoot.formats.adventures.key import text_of
from tenfoot.formats.adventures.sources import has_key, key_in
from tenfoot.formats.text import encoding_notices

pytestmark = pytest.mark.filterwarnings("ignore:notes.md")

ROOMS = [
    ("Porch", "Rain blows in through the broken door. A boot scraper stands here in the shape of a hedgehog."),
    ("Guard Room", "Two guards doze over a game of cards, and wake at any noise from the stairs or the yard."),
    ("Well", "A shaft drops out of sight. Whoever leans over the wall hears somebody below counting slowly."),
    ("Chapel", "The altar has been turned to face the wall. Behind it are three candles and a tin of mustard."),
]
NAMES, WORDS = (list(column) for column in zip(*ROOMS, strict=True))
DIGITS = ["1", "2", "3", "4"]
RUMOURS = "1. The miller is a liar.\n2. Wolves were seen.\n3. The king is ill.\n4. Salt is dear.\n5. It will snow.\n\n"


def key(form, keys=DIGITS):
    entries = zip(keys, ROOMS, strict=False)
    return "".join(form.format(k=k, name=name, NAME=name.upper(), words=words) for k, (name, words) in entries)


HEADED = key("## {k}. {name}\n\n{words}\n\n")
PLAIN = key("{k}. {name}: {words}\n\n")


def read(text):
    return key_in("notes.md", text)


def ids(text):
    return [room.id for room in read(text).rooms]


def entries(text):
    return [text_of(room.paragraphs) for room in read(text).rooms]


def wrapped(text, width=48):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


NAMED_FORMS = [
    "## {k}. {name}\n\n{words}\n\n",
    "### {k}: {name}\n{words}\n",
    "# {k} - {name}\n\n{words}\n\n",
    "##{k} {name}\n\n{words}\n\n",
    "## Area {k}: {name}\n\n{words}\n\n",
    "## Raum {k} – {name}\n\n{words}\n\n",
    "## **{k}.** {name} {{#anchor}}\n\n{words}\n\n",
    "## \N{DOOR} {k} • {name}\n\n{words}\n\n",
    "## {name} ({k})\n\n{words}\n\n",
    "## {name} (Room {k})\n\n{words}\n\n",
    "## Room {k}\n\n### {name}\n\n{words}\n\n",
    "{k}. {name}\n--------\n\n{words}\n\n",
    "**{k}. {name}.** {words}\n\n",
    "**{k}. {name}**\n{words}\n\n",
    "**{k}. {name}:** {words}\n",
    "{k}. **{name}** {words}\n",
    "1. **{name}:** {words}\n",
    "{k}\\. *{name}.* {words}\n\n",
    "- **{k}. {name}**: {words}\n",
    "- **Room {k}: {name}** - {words}\n",
    "> [!note] {k}. {name}\n> {words}\n\n",
    "<h3>{k}. {name}</h3>\n\n**{words}**\n\n",
    "{k}. {NAME}: {words}\n",
    "{k}. {NAME}. {words}\n",
    "{k} {NAME}\n{words}\n",
    "{k}) {name} - {words}\n",
    "({k}) {name}. {words}\n\n",
    "[{k}] {name}: {words}\n",
    "#{k} {name}\n{words}\n\n",
    "{k}.{name}: {words}\n",
    "{k}\n{name}\n{words}\n\n",
    "ROOM {k}: {NAME}\n\n{words}\n\n",
    "{k}\t{name}\t{words}\n",
]


@pytest.mark.parametrize("form", NAMED_FORMS)
@pytest.mark.parametrize("before", ["", RUMOURS])
def test_a_room_has_its_number_its_name_and_its_words(form, before):
    rooms = read(f"A house on a hill.\n\n{before}It has stood empty for years.\n\n{key(form)}").rooms
    assert [room.id for room in rooms] == DIGITS
    assert [room.heading.title() for room in rooms] == NAMES
    assert [text_of(room.paragraphs) for room in rooms] == WORDS
    assert has_key(key(form))


@pytest.mark.parametrize(
    "form", ["**{k}** {words}\n\n", "**{k}.** {words} ", "{k}. {words}\n", "{k} {words}\n", "{k}\n{words}\n"]
)
@pytest.mark.parametrize("width", [48, 500])
def test_a_room_may_have_no_name(form, width):
    text = wrapped(key(form), width)
    assert (ids(text), entries(text)) == (DIGITS, WORDS)


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [
        ("A1 A2 B1 B2", None),
        ("1-1 1-2 2-1 2-2", None),
        ("L1-1 L1-2 L1-3 L2-1", None),
        ("1.1 1.2 1.3 2.1", None),
        ("1 2a 2b 3", None),
        ("1 2 2a 3", None),
        ("11 12-14 15 16", None),
        ("1 2 5 9", None),
        ("1 3 2 4", "1 2 3 4"),
        ("0 1 2 3", None),
        ("101 102 201 202", None),
        ("0104 0203 0511 0512", None),
        ("I II III IV", None),
        ("A B C D", None),
        ("01 02 03 04", "1 2 3 4"),
        ("① ② ③ ④", "1 2 3 4"),
        ("1 2&3 4 5", "1 2+3 4 5"),
        ("1 2 2 3", "1 2 2-again 3"),
    ],
)
@pytest.mark.parametrize("form", ["## {k}. {name}\n\n{words}\n\n", "{k}. {NAME}: {words}\n"])
def test_an_id_is_the_printed_key(form, printed, wanted):
    assert ids(key(form, printed.split())) == (wanted or printed).split()


def test_a_key_may_be_the_rows_of_a_table():
    text = "| # | Room | Contents |\n|---|---|---|\n" + key("| {k} | {name} | {words} |\n")
    assert [room.heading for room in read(text).rooms] == NAMES
    assert entries(text) == WORDS


@pytest.mark.parametrize("form", ["## {name}\n\n{words}\n\n", "**{name}.** {words}\n\n", "{NAME}\n{words}\n\n"])
def test_a_key_may_have_only_names(form):
    other = form.format(name="Background", NAME="BACKGROUND", words="The house has stood empty for many years.")
    notices = []
    with encoding_notices(notices.append):
        assert ids(other + key(form)) == ["porch", "guard-room", "well", "chapel"]
    assert "no numbered rooms" in notices[0]


@pytest.mark.parametrize(
    ("heading", "tag", "level"),
    [
        ("Level 2", "L2", 2),
        ("Second level", "L2", 2),
        ("Ebene 3", "L3", 3),
        ("B. Lair", "B", 1),
        ("The Crypt", "Crypt", 1),
    ],
)
@pytest.mark.parametrize("count", [2, 4])
def test_numbers_that_start_again_take_their_level_or_section(heading, tag, level, count):
    first = key("## {k}. {name}\n\n{words}\n\n", DIGITS[:count])
    for text in (f"{first}# {heading}\n\n{HEADED}", f"{first.replace('## ', '')}{heading.upper()}\n\n{PLAIN}"):
        rooms = read(text).rooms
        assert [room.id for room in rooms] == [*DIGITS[:count], *(f"{tag}-{number}" for number in DIGITS)]
        assert {room.level for room in rooms[count:]} == {level}


@pytest.mark.parametrize("items", range(2, 7))
@pytest.mark.parametrize("room", range(4))
@pytest.mark.parametrize("form", ["{k}. {words}\n\n", "{k}. {NAME}: {words}\n\n"])
def test_a_list_within_an_entry_stays_in_it(form, room, items):
    listed = "".join(f"{number}. A bent spoon.\n" for number in range(1, items + 1))
    text = key(form).replace(WORDS[room], f"{WORDS[room]} A sack holds:\n{listed}\nThat is all.")
    assert ids(text) == DIGITS
    assert entries(text)[room].count("spoon") == items
    assert entries(text)[room].endswith("That is all.")


@pytest.mark.parametrize(
    "other",
    [
        key("{k}. {name} ........ 1{k}\n"),
        key("{k}. {name}\n"),
        key("- [{k}. {name}](#{k})\n"),
        key("| {k} | {name} | Empty |\n").replace("\n", "\n|---|---|---|\n", 1),
        "## Rumours\n\n" + key("{k}. They say: {words}\n") + "5. The cellar door is never locked, whatever you hear.\n",
        "Roll 1d4 for a dream:\n\n" + key("{k}. {words}\n"),
        "# Advice\n\n"
        + key("## {k}. Be fair\n\nLet the dice fall as they may, and tell the players what they risk.\n\n"),
    ],
)
@pytest.mark.parametrize("rooms", [HEADED, PLAIN])
def test_contents_quick_keys_and_lists_are_no_rooms(other, rooms):
    for text in (f"{other}\n# The house\n\n{rooms}", f"# The house\n\n{rooms}# Appendix\n\n{other}"):
        assert (ids(text), entries(text)) == (DIGITS, WORDS)


@pytest.mark.parametrize("heading", ["**Secret Door**", "SECRET DOOR", "TREASURE", "Pit Trap", "A. The Alcove"])
@pytest.mark.parametrize("rooms", [HEADED, PLAIN])
def test_a_small_heading_within_an_entry_does_not_end_it(rooms, heading):
    text = rooms.replace(WORDS[1], f"{WORDS[1]}\n\n{heading}\n\nIt is behind the rack.")
    assert ids(text) == DIGITS
    assert entries(text)[1].endswith("It is behind the rack.")


def test_numbered_chapters_are_sections():
    text = f"# 1. Start\n\nGo.\n\n# 2. The village\n\nIt is small.\n\n# 3. The house\n\n{HEADED}# 4. After\n\nRest."
    assert (ids(text), entries(text)) == (DIGITS, WORDS)


def test_a_key_may_follow_a_word_on_wandering_monsters():
    assert ids(f"WANDERING MONSTERS\nRoll 1d6 each turn.\n\n{PLAIN}") == DIGITS


def test_a_wrapped_line_that_starts_with_a_number_opens_no_room():
    text = wrapped(PLAIN).replace("hedgehog.", "hedgehog, whose snout points the way to room\n2. It is iron.")
    assert ids(text) == DIGITS
    assert entries(text)[0].endswith("the way to room 2. It is iron.")


@pytest.mark.parametrize("number", DIGITS)
def test_a_room_that_is_printed_unlike_the_others_is_found(number):
    assert entries(re.sub(rf"## {number}\. (.*)", rf"**{number}: \1**", HEADED)) == WORDS


def test_a_missing_number_is_told_of():
    notices = []
    with encoding_notices(notices.append):
        read(key("## {k}. {name}\n\n{words}\n\n", ["1", "2", "4", "5"]))
    assert notices == ["notes.md: no entry was found for 3. If the book has one, look for it in the room before."]


def test_an_entrance_with_no_number_comes_first_under_an_id_of_words():
    assert ids(f"# House\n\n## Entrance\n\nA gate hangs open.\n\n{HEADED}") == ["entrance", *DIGITS]


def test_a_creature_at_the_rooms_own_level_stays_with_its_room_and_an_appendix_does_not():
    figures = "## Guard\n\nAC 7, HD 1, hp 4, ML 7\n\n"
    found = read(HEADED.replace("## 3.", f"{figures}## 3.") + "## Awards\n\nGive 100 XP.")
    assert [paragraph.kind for paragraph in found.rooms[1].paragraphs] == ["prose", "heading", "prose"]
    assert [(section.name, text_of(section.paragraphs)) for section in found.sections] == [("Awards", "Give 100 XP.")]


def test_paragraphs_keep_their_kind_their_stress_and_their_links():
    entry = (
        "A **rusty\nkey** opens [the *well*](#3-well).\n\n- One\n- Two\n\n"
        "| a | b |\n|--|--|\n| c | d |\n\n```\nA --> B\n```"
    )
    assert [tuple(paragraph) for paragraph in read(HEADED.replace(WORDS[0], entry)).rooms[0].paragraphs] == [
        ("A rusty key opens the well.", "prose", ("rusty key", "well"), ("3",)),
        ("• One", "item", (), ()),
        ("• Two", "item", (), ()),
        ("a | b\nc | d", "table", (), ()),
        ("A --> B", "code", (), ()),
    ]


@pytest.mark.parametrize(
    ("printed", "wanted"),
    [
        ("hedge-\nhog", "hedgehog"),
        ("hedge\xad\nhog", "hedgehog"),
        ("hedge\ufffehog", "hedgehog"),
        ("hedge\x02hog", "hedgehog"),
        ("half-\norc", "half-orc"),
        ("10-\nfoot pole", "10-foot pole"),
        ("ﬁsh", "fish"),
    ],
)
def test_a_printers_hyphens_and_ligatures_are_undone(printed, wanted):
    assert entries(wrapped(PLAIN).replace("hedgehog", printed))[0].endswith(f"of a {wanted}.")


def test_a_picture_that_is_captioned_as_a_level_starts_it():
    found = read(f"![Level 1](top.png)\n\n{HEADED}".replace("## 3.", "![[deep map.png|Level 2]]\n\n## 3."))
    assert [room.level for room in found.rooms] == [1, 1, 2, 2]
    assert found.pictures == ((1, "top.png"), (2, "deep map.png"))


def test_the_title_is_the_front_matters_or_the_first_heading_or_the_files():
    titles = [read(text).title for text in (f"---\ntitle: Hill\n---\n{HEADED}", f"# Dale\n\n{HEADED}", HEADED)]
    assert titles == ["Hill", "Dale", "notes"]


def test_a_long_text_is_read_as_a_short_one_is():
    assert entries(f"{'Once upon a time. ' * 12_000}\n\n{PLAIN}") == WORDS


@pytest.mark.parametrize("text", ["", "Buy milk.", "# Title\n\nSome words.", "1. One thing"])
def test_with_no_rooms_the_message_says_what_a_key_is(text):
    with pytest.raises(BadFile, match=r'notes.md: no rooms were found.*"1. Guard room"'):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        RUMOURS,
        "Wandering monsters\n" + key("{k}. {words}\n"),
        "1. 2 goblins in the hall\n2. A rat on the stairs\n3. Cave bear\n4. Wall of fog\n",
        key("## {k}. Cave rat\n\nAC 7, HD 1, hp 4, ML 7\n\nIt nests under the floor of any room, and bites.\n\n"),
        key("## Cave rat {k}\n\nAC 7, HD 1, hp 4, ML 7\n\nIt nests under the floor of any room, and bites.\n\n"),
        key('# {k}. {name}\n[[room]]\nid = "{k}"\ntext = "{words}"\n'),
        "roll,result\n" + key("{k},{words}\n"),
    ],
)
def test_a_table_or_a_bestiary_is_no_adventure(text):
    assert not has_key(text)


@pytest.mark.parametrize(
    "form",
    [
        "{k}\\. {name}: {words}\n\n",
        "* [ ] {k}. {name}: {words}\n",
        "{k}/ {name}: {words}\n\n",
        "### §{k} {name}\n{words}\n\n",
        "**{name} ({k})**: {words}\n\n",
        "## {name} - Room {k}\n{words}\n\n",
        "## 2023-01-1{k}: Room {k}\n{words}\n\n",
        "<details><summary>{k}. {name}</summary>\n\n{words}\n</details>\n\n",
    ],
)
def test_the_keys_of_notes_and_exports(form):
    assert (ids(key(form)), entries(key(form))) == (DIGITS, WORDS)


@pytest.mark.parametrize(
    "form", ["**{name}** {words}\n\n", "*{name}*. {words}\n\n", "{name}: {words}\n\n", "{name}. {words}\n\n"]
)
def test_a_name_that_is_run_in_opens_a_room(form):
    assert [room.heading for room in read(key(form)).rooms] == NAMES


@pytest.mark.parametrize("last", ["Silver Key", "Exits: North, East", "Move 12 Int 10 Morale 5"])
def test_a_short_last_line_stays_in_its_entry(last):
    assert all(text.endswith(last) for text in entries(key("{k}. {name}\n{words}\n" + last + "\n\n")))


@pytest.mark.parametrize(
    "closing",
    [
        "Stats: Guard HD 1 AC 7 1d6; Giant rat HD 1 AC 7 1d3.\n\nBy A. Hand, under a Creative Commons licence.",
        "Posted by Marrow at midnight.",
    ],
)
def test_gathered_figures_and_credits_are_not_the_last_rooms(closing):
    assert entries(PLAIN + closing) == WORDS


@pytest.mark.parametrize(
    "before",
    [
        "Notable People\n\n1. Agna: Keeps the inn door.\n2. Lull: Sweeps the chapel floor.\n3. Pike: Poacher.\n\n",
        "W20 Gerücht\n1-5 Der König ist zurück.\n6-15 Es sind Schmuggler.\n16-20 Der Vogt lügt.\n\n",
    ],
)
def test_people_and_rumours_are_not_rooms(before):
    assert entries(f"{before}The House\n\n{PLAIN}") == WORDS


def test_a_level_is_named_in_text_from_a_pdf():
    text = wrapped(key("{k}. {name}: {words}\n").replace("3. Well", "Level 2: The Undercroft\nAll is wet.\n3. Well"))
    assert [room.level for room in read(text).rooms] == [1, 1, 2, 2]


def test_each_labelled_line_of_a_note_is_a_paragraph():
    fields = "**Monsters:** two salt lickers and one that is only watching them\n**Treasure:** none"
    assert entries(HEADED + fields)[-1].endswith("watching them\n\nTreasure: none")


def test_a_bare_list_of_places_is_no_adventure():
    assert not has_key("Guard Room\nWine Cellar\nGreat Hall\nOld Chapel\nSecret Passage\n")


def test_a_bare_number_may_have_a_count_after_it():
    assert ids(key("{k} 3 rats sit here. {words}\n\n")) == DIGITS
