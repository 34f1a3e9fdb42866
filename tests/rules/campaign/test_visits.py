"""Many dungeons in one crawl."""

import pytest
from support import rule
from support.campaigns import CRYPT, MINE, dungeon_file
from support.scripted import Scripted

from tenfoot import BadFile, Crawl, Refused, map_svg
from tenfoot.crawl import locked_game
from tenfoot.formats.dungeons import import_dungeon, read_dungeon
from tenfoot.store.dungeon_file import ImportNotes
from tenfoot.store.dungeon_library import DungeonLibrary

pytestmark = rule("every/site.visit")

LEVER = CRYPT.replace(
    'id = "1"\n',
    'id = "1"\nfeature = [{ name = "lever", effects = [{ do = "timer", name = "winch", turns = 9, '
    'effects = [{ do = "open", passage = "gate" }] }] }]\n',
    1,
)


def titles(view):
    return [site.title for site in view.sites]


def gate(table):
    return next(way.door for way in table.view.place.exits if way.name == "north")


def test_each_dungeon_stays_as_it_was_left(tmp_path):
    table = Scripted("classic", dungeon=CRYPT)
    table.do("go north", "end encounter won", "drop torch", f"visit {dungeon_file(tmp_path)}")
    assert (table.view.room, table.view.site.title, table.view.explored) == (None, "The Mine", [])
    table.do("return")
    assert gate(table) == "shut"
    assert table.do("go north").of("encounter")
    table.do("end encounter won", "visit vampire", "return")
    assert not table.do("go north").of("encounter")
    assert (table.view.explored, table.view.place.items) == (["1", "2"], ["torch"])


def test_the_same_file_or_title_is_the_same_dungeon_and_no_file_is_needed_again(tmp_path):
    first, mine = dungeon_file(tmp_path, CRYPT, "crypt.toml"), dungeon_file(tmp_path)
    with Crawl.new("classic", dungeon=first, path=tmp_path / "a.tenfoot") as crawl:
        for line in (f"visit {mine}", "return", f"visit {first}", f"visit {dungeon_file(tmp_path, name='copy.toml')}"):
            crawl.do(line)
    mine.unlink()
    with Crawl.open(tmp_path / "a.tenfoot") as crawl:
        for line in ("visit dungeon 1", f"visit {mine}", "visit dungeon 1", "visit the mine", "return"):
            crawl.do(line)
        assert (titles(crawl.view()), crawl.view().explored) == (["The Vampire's Crypt", "The Mine"], ["1"])


def test_another_dungeon_of_the_same_title_gets_a_number(tmp_path):
    table = Scripted(dungeon=CRYPT)
    other = dungeon_file(tmp_path, MINE.replace("idol", "lamp"), "other.toml")
    table.do(f"visit {dungeon_file(tmp_path)}", f"visit {other}", "visit unmapped The Barrow", "return")
    assert titles(table.view)[1:] == ["The Mine", "The Mine 2", "The Barrow"]
    assert not table.view.charted


def test_the_first_dungeon_is_known_by_its_plan_as_well_as_its_title(tmp_path):
    table = Scripted(dungeon=CRYPT)
    table.do(f"visit {dungeon_file(tmp_path, CRYPT.replace('idol', 'lamp'))}")
    assert len(table.view.sites) == 1
    table.do(f"visit {dungeon_file(tmp_path, CRYPT.replace('north', 'east').replace('south', 'west'))}")
    assert titles(table.view) == ["The Vampire's Crypt", "The Vampire's Crypt 2"]


def test_a_library_dungeon_is_found_by_its_title(tmp_path):
    DungeonLibrary(tmp_path).add(import_dungeon(dungeon_file(tmp_path)), ImportNotes())
    crawl = Crawl.new(data=tmp_path)
    crawl.do("visit The Mine")
    assert titles(crawl.view()) == ["From the book", "The Mine"]


def test_a_generated_dungeon_follows_from_the_seed_and_suits_the_party():
    crawls = [Crawl.new("classic", seed=5) for _ in range(2)]
    for crawl in crawls:
        crawl.do("visit generated 5 rooms")
    assert map_svg(crawls[0]) == map_svg(crawls[1])
    crawls[0].do("visit generated 5 rooms level 6")
    crawls[1].do("visit generated 5 rooms")
    levels = []
    for crawl in crawls:
        with locked_game(crawl) as game:
            levels.append({room.level for room in game.atlas.dungeon.rooms})
    assert levels == [{6}, {3}]  # The stock party is of level 3.


def test_undo_and_redo_cross_dungeons_and_an_undone_one_is_forgotten(tmp_path):
    table = Scripted(dungeon=CRYPT)
    before = table.view
    table.do(f"visit {dungeon_file(tmp_path)}", "return")
    after = table.view
    table.do("undo 2")
    assert table.view == before
    table.do("redo 2")
    assert table.view == after
    table.do("undo 2", "visit sample", "return")
    assert (titles(table.view)[1:], table.view.place.title) == (["The Long Shift"], "room 1, Tally Hall")


@pytest.mark.parametrize("again", ["6", "override encounter=5"])
def test_a_line_that_is_run_again_reads_no_file(tmp_path, again):
    with Crawl.new("classic", path=tmp_path / "a.tenfoot") as crawl:
        crawl.do("dice all" if again == "6" else "dice engine")
        crawl.do(f"visit {dungeon_file(tmp_path)} in 1 day", rolls={} if again == "6" else {"encounter": 6})
    dungeon_file(tmp_path, "not a dungeon = ")
    with Crawl.open(tmp_path / "a.tenfoot") as crawl:
        crawl.do(again)
    with Crawl.open(tmp_path / "a.tenfoot") as crawl:
        crawl.do("return")
        assert (crawl.view().site.title, crawl.view().room) == ("The Mine", "1")


def test_rooms_of_one_number_have_dice_of_their_own(tmp_path):
    table, numbers = Scripted("classic", dungeon=CRYPT), []
    for line in ("wait", f"visit {dungeon_file(tmp_path)}"):
        table.do(line, *(["return"] if numbers else []), "set room 3")
        numbers.append(table.view.encounter.number)
        table.do("cancel encounter")
    assert numbers[0] != numbers[1]


def test_a_dungeons_timer_acts_only_there_and_runs_on_while_the_party_is_away(tmp_path):
    table = Scripted("classic", dungeon=LEVER)
    table.do("use lever", "timer ritual 50", f"visit {dungeon_file(tmp_path)}", "return", "wait 2")
    assert [timer.name for timer in table.view.timers] == ["ritual"]
    table.do("visit dungeon 1")
    assert {timer.name: timer.turns for timer in table.view.timers} == {"ritual": 48, "winch": 7}
    table.do("visit dungeon 2", "return", "wait 8")
    assert gate(table) == "shut"
    table.do("visit dungeon 1", "return")
    assert gate(table) == "open"


def test_the_crawls_own_table_stays_with_its_first_dungeon(tmp_path):
    table = Scripted("classic", dungeon=CRYPT, table="1 1 troll\n2 1 troll")
    table.do(f"visit {dungeon_file(tmp_path)}", "return", "encounter", monster=2)
    assert table.view.encounter.monster == "kobold"


def test_a_bestiary_serves_a_dungeon_that_is_added_later(tmp_path):
    table = Scripted("classic")
    bestiary = dungeon_file(tmp_path, "Mudling: AC 7, HD 5, Att 1 x slap (1d4), MV 60', ML 8", "beasts.txt")
    table.do(f"add bestiary {bestiary}", f"visit {dungeon_file(tmp_path, MINE.replace('orc', 'mudling'))}", "return")
    table.do("set room 3")
    assert table.view.encounter.groups[0].level == 5


def test_players_are_told_no_title_and_cannot_go_by_themselves(tmp_path):
    table = Scripted(dungeon=MINE)
    table.do(f"visit {dungeon_file(tmp_path, CRYPT)} in 2 days", encounter=1, monster=1)
    told = [table.players_view, table.crawl.complete("visit ", "player")]
    table.do("end encounter", "travel on")
    told += [table.players_view, table.log("player").text, table.do("visit", "look", role="player").text]
    assert "Vampire" not in str(told) + str([entry.as_dict() for entry in table.log("player")])
    assert "outside dungeon 2" in table.log("player").text
    assert table.refused("visit dungeon 1", role="player") == "Only the referee can do that."


def test_a_dungeon_that_cannot_be_played_is_refused_and_nothing_changes(tmp_path):
    table = Scripted(dungeon=CRYPT)
    trapped = MINE.replace('id = "1"\n', 'id = "1"\ntrap = [{ name = "snare", stock = "snare" }]\n', 1)
    with pytest.raises(BadFile, match="snare"):
        table.do(f"visit {dungeon_file(tmp_path, trapped)}")
    with pytest.raises(BadFile, match="no such file"):
        table.do(f"visit {tmp_path / 'gone.toml'}")
    assert "Did you mean sample" in table.refused("visit sampel")
    assert "3 to 2,000 rooms" in table.refused("visit generated 999999 rooms")
    assert (table.view.room, len(table.view.sites)) == ("1", 1)


def test_a_program_can_visit_a_dungeon_that_it_holds(tmp_path):
    crawl, mine = Crawl.new("classic"), read_dungeon(dungeon_file(tmp_path))
    crawl.do("dice all")
    crawl.visit(mine, hours=24)
    crawl.do("6")
    crawl.visit(mine)
    assert titles(crawl.view()) == ["From the book", "The Mine"]


def solo(tmp_path):
    return Crawl.new("classic", dungeon=dungeon_file(tmp_path, CRYPT, "crypt.toml"), solo=True, seed=1, data=tmp_path)


def play(crawl, *lines, role="player"):
    return [entry for line in lines for entry in crawl.do(line, role=role, rolls={"encounter": 6})]


@pytest.mark.parametrize(
    ("line", "code"),
    [("visit unmapped Barrow", "needs_map"), ("visit {file}", "unknown_name"), ("visit sample", "referee_only")],
)
def test_a_solo_player_must_walk_out_and_can_have_no_file_read(tmp_path, line, code):
    crawl = solo(tmp_path)
    play(crawl, *([] if code == "referee_only" else ["go out"]))
    with pytest.raises(Refused) as refusal:
        play(crawl, line.format(file=dungeon_file(tmp_path)))
    assert (refusal.value.code, len(crawl.view().sites)) == (code, 1)


def test_a_prize_wins_only_its_own_dungeon(tmp_path):
    crawl = solo(tmp_path)
    play(crawl, "set room 3", "end encounter won", "take idol", "leave", role="referee")
    assert crawl.view("player").prize == "idol"
    told = play(crawl, "visit sample", "return", "go out")
    assert (crawl.view("player").prize, crawl.view("player").site.title) == ("", "The Long Shift")
    assert "prize_won" not in [entry.details.get("code") for entry in told]


def test_a_fresh_party_finds_the_old_ones_remains_in_another_dungeon(tmp_path):
    crawl = solo(tmp_path)
    play(crawl, "take 40 gp", "harm all 999", role="referee")
    play(crawl, "create party", "go out", "visit sample", "return", "go out", "visit dungeon 1", "return")
    assert {"heap of coins", "pack of Bran"} <= set(crawl.view("player").place.items)
