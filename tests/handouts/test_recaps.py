"""Recaps, and the journal by session, for Obsidian and for a chat."""

import re
from datetime import timedelta

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt
from support.players import EVENING
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, journal_markdown
from tenfoot.cli.main import main
from tenfoot.crawl import do_line, locked_game
from tenfoot.engine.language.lines import read_line
from tenfoot.engine.language.sent import line_of
from tenfoot.model.orders import Tell
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.prep.handouts import chat_text
from tenfoot.views.recap import whole
from tenfoot.web.pages import frame_of
from tenfoot.web.screen_model import Screen, ScreenModel

NEXT_WEEK = EVENING + timedelta(days=7)
SECRETS = """
item = [{ name = "ruby", value = 50, hidden = true }]
trap = [{ name = "gas", stock = "poison gas" }]
"""
MORE = """
[[room]]
id = "3"
[[passage]]
from = "2"
to = "3"
side = "east"
locked = true
"""
SECRET_DOOR = '[[passage]]\nfrom = "2"\nto = "3"\nside = "up"\nsecret = true'


def an_evening(*, secrets=True):
    dungeon = two_rooms(beyond="name = 'Crypt'\n" + SECRETS * secrets, door="open = true")
    table = Scripted(dungeon=dungeon + MORE + SECRET_DOOR * secrets, now=EVENING)
    table.do("go north", "encounter 2 goblins", "end encounter won", now=EVENING, trigger=6, surprise=6)
    table.do("take 30 gp and an idol worth 200", "set Ada hp 1", "harm Bran 99", "timer curse 30 days", "wait")
    if secrets:
        table.do("note the idol is a fake", "timer doom 9 secret")
    table.do("tell a bell tolls", "end session")
    return table


def test_the_referees_recap_has_how_things_stand_what_happened_notes_and_loose_ends():
    (recap,) = an_evening().do("recap")
    assert recap.secret
    wanted = (
        "Session 1, 2 January 2026\nHow things stand:\n  Where: In room 2, Crypt, on day 1 at 8:20.",
        "Ada is hurt (1 of",
        "Light: Torch, 4 turns left.",
        "Timers: Curse, 29 days and 23 hours left.",
        "Places: Room 1; room 2, Crypt.",
        "Encounters: 2 goblins, beaten.",
        "Deaths: Bran died on turn 1 in room 2, Crypt",
        "Treasure: Idol; 30 gp.",
        "Note: the idol is a fake",
        "Ways not taken: The east door (locked) in room 2, Crypt.",
        "Missed: The secret door up, a trap (gas) and ruby in room 2, Crypt.",
        "Secret timers: Doom (secret), 9 turns left.",
    )
    assert [words for words in wanted if words not in recap.text] == []


def test_the_players_recap_and_journal_are_the_same_with_and_without_secrets():
    def given(table):
        return (
            table.do("recap", role="player").text,
            journal_markdown(table.crawl, "player"),
            chat_text(table.crawl, "player"),
        )

    recap, *_ = with_secrets = given(an_evening())
    assert with_secrets == given(an_evening(secrets=False))
    assert "Ways not taken: The east door in room B, Crypt." in recap
    assert "Told: a bell tolls" in recap


def test_a_recap_and_the_journal_tell_of_town_levels_journeys_and_a_restocking():
    table = Scripted("classic", dungeon=two_rooms(beyond="occupants = { monster = 'rat' }", door="open = true"))
    table.do("go north", "end encounter won", "go south", "take 40000 gp", "leave", "buy 6 torches", surprise=6)
    table.do("town 1 week", restock=1)
    assert "A restocking waits: " in table.do("recap").text
    table.do("visit sample in 2 days", "return", "end session")
    recap = table.do("recap", role="player").text
    wanted = (
        "Where: In room A, ",
        ", in dungeon 2, on day 10",
        "Journeys: Set out for dungeon 2, 2 days away; reached dungeon 2.",
        "Places: Room A; room B; in dungeon 2, room A",
        "Ada reached level 4",
        "Bought 6 torches for 1 gp",
    )
    assert [words for words in wanted if words not in recap] == []
    story = journal_markdown(table.crawl, "player")
    assert "### Outside dungeon 2" in story
    assert [word for word in (table.view.site.title, "estock") if word in recap + story] == []


def test_private_words_are_only_in_their_own_characters_recap():
    crawl = Scripted().crawl
    do_line(crawl, line_of(Tell("you are the heir", to="Bran")), REFEREE)
    viewers = (REFEREE, Viewer(False, 1), Viewer(False, 2), PLAYERS)
    told = [
        "Whispered to Bran: you are the heir" in do_line(crawl, read_line("recap"), viewer)[0].text
        for viewer in viewers
    ]
    assert told == [True, True, False, False]
    assert "heir" not in do_line(crawl, read_line("recap"), viewers[2])[0].text + journal_markdown(crawl, "player")


def test_an_earlier_session_is_recapped_as_it_ended():
    table = an_evening()
    first = table.do("recap").text
    table.do("go south", "heal Ada 9", now=NEXT_WEEK)
    assert table.do("recap").text == table.do("recap 1").text == first
    assert "Where: In room 1," in table.do("recap 2").text
    assert "Choose from 1 to 2" in table.refused("recap 3")
    assert "by its number" in table.refused("recap all")


def test_a_long_session_is_read_only_at_its_end_and_secret_lines_do_not_count(monkeypatch):
    monkeypatch.setattr(whole, "MOST_LINES", 4)
    table = Scripted()
    table.do(*["wait"] * 5, *["note hm"] * 9)
    assert "its last 4 lines:\n  Time: 4 turns" in table.do("recap", role="player").text


def test_a_screen_and_a_tap_read_only_the_end_of_the_log(monkeypatch):
    table = Scripted("classic", now=EVENING)
    table.do(*["roll d6"] * 400, "wait", role="player")
    journal, read = table.crawl._game.journal, []
    records = journal.records
    monkeypatch.setattr(journal, "records", lambda first, last: read.append(first) or records(first, last))
    table.crawl._game.invalidate()
    with locked_game(table.crawl) as game:
        assert "recap-card" in frame_of("referee", ScreenModel(game, Screen("referee"), NEXT_WEEK))["alert"]
    assert table.do("wait", now=NEXT_WEEK).of("session_began")
    assert min(read) > 200


def test_the_journal_has_a_heading_and_a_summary_for_each_session():
    table = an_evening()
    table.do("leave", "return", now=NEXT_WEEK)
    whole_story, second = journal_markdown(table.crawl), journal_markdown(table.crawl, session=2)
    assert re.findall("(?m)^## (.*)", whole_story) == [
        "Session 1, 2 January 2026",
        "Session 2, 9 January 2026",
        "The reckoning",
    ]
    assert "- **Encounters:** 2 goblins, beaten." in whole_story
    assert "### Room 2, Crypt" in whole_story
    assert ("goblins" in second, "### Expedition 2" in second, "died on turn 1" in second) == (False, True, True)


NASTY = "@everyone <@1> #tag [[link]] ![[embed]] [a](http://b.c) <b>x</b> www.d.e f@g.hi ||s|| ```"


def nasty_evening():
    table = Scripted(dungeon=two_rooms(here=f"name = '{NASTY}'"))
    table.do(f"note {NASTY}", "wait", "end session")
    return table


def test_users_text_is_no_link_tag_embed_or_html_in_the_journal():
    story = journal_markdown(nasty_evening().crawl)
    kinds = {inner.type for block in MarkdownIt().parse(story) for inner in block.children or ()}
    assert kinds <= {"text", "strong_open", "strong_close", "em_open", "em_close"}
    assert re.findall(r"(?<!\\)(?:#\w|\[|@|://)", story) == []


def test_a_chats_messages_call_on_nobody_and_fit():
    table = nasty_evening()
    table.do(*(f"note {nth} {'🐉' * 390}" for nth in range(8)))
    text = chat_text(table.crawl, session=1)
    assert re.findall(r"@\w|<[@\w]|#\w|\]\(|://|www\.|\|\||``", text) == []
    messages = re.split(r"\n\n(?=\(\d+/\d+\)\n)", text.strip())
    assert len(messages) > 3
    assert max(len(message.encode("utf-16-le")) // 2 for message in messages) <= 2000
    assert text.count("🐉") == 8 * 390


@pytest.fixture
def saved(tmp_path):
    with Crawl.new("classic", seed=1, path=tmp_path / "c", now=EVENING) as crawl:
        crawl.do("go north", rolls={"encounter": 6})
        crawl.do("note a secret", now=EVENING)
    return str(tmp_path / "c")


def test_play_opens_the_next_session_with_the_recap(saved):
    opening = CliRunner().invoke(main, ["play", saved, "--as", "player"], input="wait\n").stdout
    assert ("Session 1, 2 January 2026" in opening, "Session 2 begins" in opening) == (True, True)
    assert "a secret" not in opening
    assert "Session 1" not in CliRunner().invoke(main, ["play", saved], input="").stdout


def test_export_takes_a_session_and_the_form_for_a_chat(saved):
    def export(*options):
        return CliRunner().invoke(main, ["export", "journal", saved, *options])

    assert "## Session 1, 2 January 2026" in export("--session", "1").stdout
    assert export("--chat").stdout.startswith("Session 1, 2 January 2026\n\nWhat happened\n• ")
    assert "There is no session 0" in export("--session", "0").stderr
