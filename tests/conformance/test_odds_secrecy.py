"""Players' odds are the same in crawls that differ only in what the players do not know."""

import random
from fractions import Fraction

import pytest
from conformance.test_secrecy import dungeons, granaries, shows_a_secret, sleepers_woke  # noqa: F401
from support import GAMES
from support.captions import chances, forecast
from support.players import attempt, choose_line
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, Refused
from tenfoot.engine.language.lines import read_line
from tenfoot.model.viewer import PLAYERS
from tenfoot.playtest.odds import odds

LINES = (
    "wait 3", "go north", "open north", "force north", "pick north", "bash north", "listen north", "search traps",
    "search north wall", "search chest", "take chest", "disarm", "noise", "talk", "flee", "fight",
)  # fmt: skip
CHEST = 'item = [{ name = "chest" }]'
TRAPS_STAY_HIDDEN = {"hazard-die": "[movement.paces.crawling]\nfinds_traps = false"}
ORCS = 'occupants = { monster = "orc", noisy = true }'


def told(crawl, line):
    try:
        return odds(line, crawl=crawl, role="player")
    except Refused as refusal:
        return str(refusal), refusal.aside


def all_told(table):
    game = table.crawl._game
    captions = chances(game, read_line("force north"), PLAYERS), forecast(game, PLAYERS)
    return {line: told(table.crawl, line) for line in LINES}, captions


@pytest.mark.parametrize("rules", GAMES)
def test_nothing_unseen_in_a_room_or_beyond_its_door_changes_them(rules):
    here = """
        item = [{ name = "chest", trap = { name = "needle", stock = "blade" } }, { name = "purse", hidden = true }]
        trap = [{ name = "pit", stock = "pit" }]
        silenced = true
        danger = "deadly"
    """
    door = 'locked = true\nmaker = 12\nthick = true\ntool = "crowbar"\nbash_turns = 9'
    door += '\ntrap = { name = "gas", stock = "poison gas" }'
    beyond = f'{ORCS}\nkind = "corridor"\nhazard.damage = "3d6"'
    house = TRAPS_STAY_HIDDEN.get(rules)
    plain = Scripted(rules, house=house, dungeon=two_rooms(here=CHEST))
    secretive = Scripted(rules, house=house, dungeon=two_rooms(here=here, door=door, beyond=beyond, feet=500))
    assert plain.players_view == secretive.players_view
    assert all_told(plain) == all_told(secretive)
    assert odds("open north", crawl=plain.crawl) != odds("open north", crawl=secretive.crawl)


def test_the_referees_secret_state_does_not_change_them():
    house = "[encounters]\ndanger = { deadly = 1 }\nevery = 3"
    plain, secretive = (Scripted(dungeon=two_rooms(here=CHEST), house=house) for _ in range(2))
    plain.do("wait", "set turn 0")
    secretive.do("wait", "set turn 0", "set hunted 9", "set danger deadly", "timer doom 1 secret", "set north locked")
    secretive.do("add door east secret", "add trap pit", "add monster 2 orcs in 2")
    secretive.crawl._game.state.party.since_check += 1
    assert plain.players_view == secretive.players_view
    assert all_told(plain) == all_told(secretive)
    assert told(plain.crawl, "wait").outcomes["encounter"] == Fraction(1, 3 * 6)


@pytest.mark.parametrize("rules", ["classic", "dan-rulez"])
def test_the_monsters_figures_do_not_change_them(rules):
    tables = [Scripted(rules, house=f"[monsters.orc]\nlevel = {level}\nspeed = {10 * level}") for level in (1, 9)]
    for table in tables:
        table.do("encounter 2 orcs", surprise=6, reaction=3)
    assert all_told(tables[0]) == all_told(tables[1])
    assert 0 < told(tables[0].crawl, "talk").outcomes["peace"] < 1


def test_a_light_whose_time_is_veiled_does_not_change_them():
    plain, short = (Scripted(house='[light]\nshown = "hidden"') for _ in range(2))
    short.do("set torch 2")
    assert plain.players_view == short.players_view
    assert all_told(plain) == all_told(short)


def test_what_players_have_learned_does_change_them():
    table = Scripted(dungeon=two_rooms(door='barred = "2"'))
    assert told(table.crawl, "force north").outcomes["opened"] == Fraction(16, 20)
    table.do("open north", role="player")
    assert told(table.crawl, "force north").outcomes["opened"] == Fraction(12, 20)


def lines_compared(rules, paths, seed, most):
    plain, secretive = (Crawl.new(rules, dungeon=path, seed=seed) for path in paths)
    rng, compared = random.Random(seed), 0
    for _ in range(most):
        if shows_a_secret(plain.log("player"), secretive.log("player")) or sleepers_woke(secretive):
            break
        line = choose_line(rng, plain.view("player"), referee=False)
        assert told(plain, line) == told(secretive, line), line
        compared += 1
        referees_question = plain.view().asking and not plain.view("player").asking
        for crawl in (plain, secretive):
            attempt(crawl, *(("no", "referee") if referees_question else (line, "player")))
    return compared


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(GAMES)))
def test_they_stay_the_same_through_play_in_dungeons_with_and_without_secrets(seed, rules, dungeons):  # noqa: F811
    assert lines_compared(rules, dungeons[:2], seed, 50) > 5


@pytest.mark.parametrize("rules", GAMES)
def test_nor_do_hidden_levers_and_sleepers_change_them(rules, granaries):  # noqa: F811
    assert sum(lines_compared(rules, pair, seed, 6) for seed, pair in enumerate(granaries)) > 5
    for pair, line in ((granaries[2], "examine statue"), (granaries[4], "take coffin"), (granaries[4], "noise")):
        plain, secretive = (Crawl.new(rules, dungeon=path, seed=0) for path in pair)
        if not shows_a_secret(plain.log("player"), secretive.log("player")):
            assert told(plain, line) == told(secretive, line), line
