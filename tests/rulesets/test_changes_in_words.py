"""A change of rules can be read aloud, and tells players nothing of the tables or monsters."""

import re
from itertools import permutations

import pytest
from support import BUILT_IN
from support.players import attempt
from support.scripted import Scripted

from tenfoot import Crawl, journal_markdown, turn_sheet
from tenfoot.rulesets.changes import differences
from tenfoot.rulesets.describe import rule_texts
from tenfoot.rulesets.loading import load_rules

KEY = re.compile(r"[a-z]+[._][a-z]+")
SENTENCES = {
    "light.lantern 24": "Light: how long a lantern burns on a flask of oil changed from 12 to 24.",
    "doors.force_locked false": "Doors: whether a locked door can be forced changed from yes to no.",
    "doors.force 2-in-6": (
        "Doors: the roll to force a door changed from a d20 at or under Strength to a roll of 2-in-6."
    ),
    'light.infravision ["elf", "dwarf"]': "Light: the classes that see in the dark changed from none to elf and dwarf.",
    "traps.stock.blade.damage 3d6": "Traps: for blade, the damage of each hit changed from 2d6 to 3d6.",
    "sheet.modifiers.1.value -4": "Sheet: for entry 1, what the band gives changed from -3 to -4.",
    "monsters.imp { level = 2 }": "Monsters: imp (level 2) was added to the monsters.",
    "light.torch 6": "That leaves the rules as they were.",
}


@pytest.mark.parametrize("typed", SENTENCES)
def test_a_change_is_a_sentence(typed):
    assert Scripted().do(f"set {typed}").text == SENTENCES[typed]


@pytest.mark.parametrize("game", BUILT_IN)
def test_no_difference_between_two_games_is_told_by_a_key(game):
    for other in set(BUILT_IN) - {game}:
        changes = differences(load_rules(game), load_rules(other))
        assert changes
        assert [change.text for change in changes if KEY.search(change.text)] == []


@pytest.mark.parametrize(
    ("section", "game", "title"), [("encounters", "brighter-worlds", "Brighter Worlds"), ("rest", "classic", "Classic")]
)
def test_a_borrowed_procedure_is_named_with_what_it_now_does(section, game, title):
    table = Scripted()
    table.do(f"set {section}.from {game}")
    for role in ("referee", "player"):
        told = table.log(role)[-1].text
        assert f"{section.title()}: the procedure is now that of {title}" in told
        assert all(text in told for text in rule_texts(load_rules(game))[section].values())


def test_a_borrowed_procedure_is_still_named_once_it_has_been_altered():
    table = Scripted(house='[encounters]\nfrom = "brighter-worlds"\nevery = 5')
    (change,) = differences(load_rules("old-school"), table.crawl._game.rules)
    assert change.text.startswith("Encounters: the procedure is now like that of Brighter Worlds. Check every 5 turns")


def test_another_game_goes_by_its_title_and_nobody_is_told_to_type():
    for first, second in permutations(("old-school", "dan-rulez")):
        table = Scripted(first, party="none")
        assert table.do(f"rules {second}").text.startswith(f"The rules are now {load_rules(second).title}.\nThere are")
        assert "They differ under " in table.log("player")[-1].text


def test_a_refusal_names_the_setting_in_words():
    assert Scripted().refused("set light.torch many").startswith("Light, how long a torch burns (light.torch): it must")


def test_an_entry_that_a_list_lacks_is_refused():
    assert Scripted().refused("set rest.fatigue.9.attack -1") == 'That list has 4 entries, and none is "9".'


def all_that_players_get(crawl):
    asked = [attempt(crawl, line, "player") for line in ("rule", "rules", "rule tables", "rule x", "roll wandering")]
    answers = [answer if isinstance(answer, str) else answer[0].text for answer in asked]
    log = [entry.as_dict() for entry in crawl.log("player")]
    return answers, log, rule_texts(crawl._game.rules), turn_sheet(crawl), journal_markdown(crawl, "player")


@pytest.mark.parametrize("game", BUILT_IN)
def test_players_get_the_same_whatever_is_in_the_tables_and_monsters(game, tmp_path):
    got = []
    for secret, sides in (("Vampire", 2), ("Lich", 3)):
        rows = "".join(f"{roll}. 1 {secret}\n" for roll in range(1, sides + 1))
        (file := tmp_path / f"{secret}.md").write_text(f"# Servants of the {secret}\n\n{rows}", encoding="utf-8")
        crawl = Crawl.new(game, seed=1)
        for name in ("wandering", "business", "lucky-find", "escape"):
            crawl.do(f"set tables.{name} {file}")
        assert f"Servants of the {secret}" in crawl.log()[-1].text
        crawl.do(f"set monsters.{secret} {{ level = {sides} }}")
        got.append(all_that_players_get(crawl))
    assert got[0] == got[1]
    assert "table: roll its own dice" in got[0][0][2]


def test_the_referee_can_read_a_tables_title():
    table = Scripted(house='tables.wandering = { name = "The Lich Wakes", dice = "d2", rows = ["rats", "bats"] }')
    assert "The Lich Wakes: roll d2." in table.do("rule tables").text
    assert "Lich" not in table.do("rule tables", role="player").text
