"""The journal, the turn sheet, and the command that writes them."""

import re
import shlex
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from support import BUILT_IN
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl
from tenfoot.cli.main import main
from tenfoot.prep.handouts import journal_markdown, map_svg, turn_sheet
from tenfoot.views.handouts.journal import plain


def test_the_journal_tells_the_story_by_place_and_turn_and_keeps_its_secrets():
    dungeon = two_rooms(here="text = 'A hall.'", beyond="name = 'Crypt'\nnote = 'A ghoul sleeps.'", door="stuck = true")
    table = Scripted(dungeon=dungeon, party="[[character]]\nname = 'Ada'\nclass = 'thief'\nstrength = 9")
    table.do("force north", "go north", "wait", "note take it back", "undo", "search traps", force=1, search=6)
    story = journal_markdown(table.crawl, "player").split("\n\n")
    assert story[:2] == ["# The party's journal", "*2 turns and 2 places mapped, under old-school.*"]
    assert story[2].startswith("**Turn 0.** Ada sets out.")
    assert story[3:9] == [
        "## Room A",
        "> A hall.",
        "Ada forces the north door open. The party goes north, to room B, Crypt.",
        "## Room B, Crypt",
        "**Turn 1.** Ada searches for traps. Nothing is found.",
        "## The reckoning",
    ]
    referees = journal_markdown(table.crawl)
    assert "## Room 2, Crypt\n\n*Behind the screen: A ghoul sleeps.*" in referees
    assert "roll" not in referees
    assert "take it back" not in referees


def test_a_known_place_gets_a_heading_only_if_something_happens_there():
    table = Scripted(party="none")
    table.do("go north", "go east", "go west", "go south", "note a rat")
    assert re.findall("(?m)^## Room (.*)", journal_markdown(table.crawl)) == ["A", "B", "C", "A"]


def test_a_fight_is_told_by_its_blows_and_a_roll_that_was_asked_for_is_kept():
    table = Scripted()
    table.do("roll 2d6", role="player", roll=7)
    table.do("encounter 1 goblin", surprise=6, reaction=7)
    assert "misses" in table.do("fight", attack=1).text
    table.do("fight", attack=20, damage=6, initiative=[6, 1])
    story = journal_markdown(table.crawl, "player")
    assert [
        word for word in ("2d6 = 7", "**Encounter: 1 goblin", "takes", "The fight is won") if word not in story
    ] == []
    assert "misses" not in story


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("<script>&amp;", "&lt;script&gt;&amp;amp;"),
        ("![a](http://b) www.c", r"!\[a\](http\://b) www\.c"),
        ("a\n\n# b\n---\n    c", r"a \# b --- c"),
        ("*_`|~$\\", r"\*\_\`\|\~\$\\"),
        ("12. one", r"12\. one"),
        ("- one\x1b", "\\- one\ufffd"),
        ("Room 3. Fine - really.", "Room 3. Fine - really."),
    ],
)
def test_users_text_stays_text_in_markdown(typed, written):
    assert plain(typed) == written


def marked(sheet, tag):
    cells = re.findall(r'<td><div class="turn">(\d+)</div>(.*?)</td>', sheet)
    assert len(cells) == 48
    return [int(turn) for turn, tags in cells if f">{tag}<" in tags]


@pytest.mark.parametrize("rules", ["old-school", "minimal", "classic"])
def test_the_sheet_marks_the_turns_on_which_the_engine_checks_and_lights_fail(rules):
    table = Scripted(rules, house="[light]\nrelight = true")
    table.do("give Bran 9 torches")
    sheet = turn_sheet(table.crawl)
    told = table.do(*("rest 1" if turn in marked(sheet, "Rest") else "wait" for turn in range(1, 49)))
    assert marked(sheet, "Check") == [entry.turn for entry in told.rolls("encounter")]
    assert marked(sheet, "Torch") == [entry.turn for entry in told.of("light_out")]
    assert not told.of("fatigue")
    rested = [entry.turn for entry in told.of("rested")]
    assert [turn + table.crawl._game.rules.rest.turns + 1 for turn in (e.turn for e in told.of("rest_due"))] == rested


@pytest.mark.parametrize("rules", BUILT_IN)
def test_every_ruleset_has_a_sheet_with_its_procedure(rules):
    sheet = turn_sheet(rules)
    assert {"Encounters", "Light", "Movement", "Doors", "Search"} <= set(re.findall("<h2>(.*)</h2>", sheet))
    assert marked(sheet, "Check") or marked(sheet, "Check?")


def test_a_sheet_has_the_rules_that_a_file_adds():
    assert {"Triggers", "Decks", "Counters", "Actions"} <= set(re.findall("<h2>(.*)</h2>", turn_sheet("dungeon-stack")))


def test_a_sheet_follows_house_rules_and_their_text_stays_text():
    table = Scripted(house='name = "<script>"\n[light]\nothers = { "<b>" = 20 }')
    table.do("set encounters.every 24")
    sheet = turn_sheet(table.crawl)
    assert (marked(sheet, "Check"), marked(sheet, "&lt;b&gt;")) == ([24, 48], [20, 40])
    assert "<script" not in sheet
    assert marked(turn_sheet(Scripted(house='[light]\nlasts = "minutes"').crawl), "Torch") == []


@pytest.fixture
def crawl(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d.toml").write_text(two_rooms(here="name = '龍'"), encoding="utf-8")
    with Crawl.new("classic", dungeon="d.toml", seed=1, path="c") as opened:
        yield opened


def export(line):
    return CliRunner(charset="cp1252").invoke(main, ["export", *shlex.split(line)], catch_exceptions=False)


def test_export_writes_each_handout_to_a_file_or_as_utf_8(crawl):
    handouts = {
        "journal c {} --as player": journal_markdown(crawl, "player"),
        "map c {}": map_svg(crawl),
        "sheet {} --crawl c": turn_sheet("classic"),
    }
    for number, (line, text) in enumerate(handouts.items()):
        assert export(line.format("")).stdout_bytes.decode() == text
        assert export(line.format(number)).stdout == f"Wrote {number}.\n"
        assert Path(str(number)).read_text(encoding="utf-8") == text
    for source in ("sample", "d.toml"):
        assert ElementTree.fromstring(export(f"map {source}").stdout_bytes).get("class") == "map"


@pytest.mark.parametrize(
    ("line", "status", "words"),
    [
        ("map sample c", 1, "already a file"),
        ("map missing", 1, "no such file"),
        ("map empty", 1, "no notes in it"),
        ("map d.toml --as player", 1, "Name a crawl"),
        ("journal d.toml", 1, "d.toml"),
        ("sheet --rules clasic", 1, "classic"),
        ("sheet --rules classic --crawl c", 2, "not both"),
    ],
)
def test_export_says_what_is_wrong(crawl, line, status, words):
    Path("empty").mkdir()
    result = export(line)
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr


def test_a_run_of_vain_searches_is_one_line_and_notes_have_their_stops():
    table = Scripted(dungeon=two_rooms(here='note = "1 x Rat\\nTreasure: none"'))
    table.do(*["search east wall"] * 3, "search west wall", search=6)
    story = journal_markdown(table.crawl)
    assert story.count("Nothing is found") == 1
    assert re.search(r"Over 4 turns, .* the east wall and the west wall\. Nothing is found\.", story)
    assert "1 x Rat. Treasure: none." in story


def test_the_journal_gives_the_wounds_of_a_sheet_that_the_rules_declare():
    table = Scripted("cairn", party="[[character]]\nname = 'Ada'\nhp = 4\nstrength = 9\ndexterity = 9\nwill = 9")
    table.do("set Ada will 7")
    assert "hurt (7 of 9 will)" in journal_markdown(table.crawl, "player")


def test_the_journal_heads_a_new_expedition_and_reckons_wounds_deaths_and_worth():
    party = "".join(
        f"[[character]]\nname = '{name}'\nclass = 'fighter'\nhp = 20\ngear.torch = 2\n" for name in ("Ada", "Bran")
    )
    dungeon = two_rooms(beyond="name = 'Ledge'\nhazard = { damage = 'd30' }")
    table = Scripted(dungeon=dungeon, party=party, house="[movement]\nhazard_save = '1-in-6'")
    table.do("take 600 sp and an idol worth 500", "leave", "return", "go north", save=6, damage=[6, 30])
    story = journal_markdown(table.crawl, "player")
    assert "## Expedition 2\n\nThe party returns." in story
    assert "**Ada**: fighter, hurt (14 of 20 hp)" in story
    assert re.search(r"Bran\*\*: fighter, died on turn \d in room B, Ledge, killed by hazardous ground\.", story)
    assert "The haul: 600 coins and idol, worth 560 in gold." in story
