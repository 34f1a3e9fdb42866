"""What procedures remember is declared, with who may know it."""

import random

import pytest
from support import GAMES
from support.players import attempt, choose_line
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, Refused, odds
from tenfoot.crawl import locked_game
from tenfoot.model.marks import MISFIRES, Mark, mark_of
from tenfoot.model.state import State
from tenfoot.procedures.core.context import HINTED

ADA = '[[character]]\nname = "Ada"\nhp = 5\ngear = { torch = 3 }'
HOUSE = "[encounters]\nevery = 0"


@pytest.mark.parametrize("rules", GAMES)
def test_every_mark_that_play_sets_is_declared(rules):
    crawl, rng, keys = Crawl.new(rules, dungeon="sample", seed=3), random.Random(3), set()
    for _ in range(300):
        attempt(crawl, choose_line(rng, crawl.view(), referee=True), "referee")
        with locked_game(crawl) as game:
            keys.update(game.state.marks, game.state.encounter.tallies if game.state.encounter else ())
    assert keys
    assert {key for key in keys if mark_of(key) is None} == set()


def test_two_marks_cannot_share_a_name():
    with pytest.raises(ValueError, match="Another mark"):
        Mark(MISFIRES.name, known_to="party")


def test_each_site_has_its_own_marks_and_the_crawls_are_shared():
    first, second = State(), State(site_id="barrow")
    assert MISFIRES.key(first, ["pit"]) != MISFIRES.key(second, ["pit"])
    assert mark_of(MISFIRES.key(second, ["pit"])) is MISFIRES
    assert HINTED.key(first, ["encounter"]) == HINTED.key(second, ["encounter"])


def players_may_listen(table):
    """By their odds, and then in play."""
    try:
        by_odds = not odds("listen north", crawl=table.crawl, role="player").outcomes.get("refused")
    except Refused:
        by_odds = False
    try:
        return by_odds, bool(table.do("listen north", role="player"))
    except Refused:
        return by_odds, False


@pytest.mark.parametrize(("since", "may"), [([], False), (["open north", "close north"], True)])
def test_players_odds_remember_what_the_party_has_done_to_a_door(since, may):
    table = Scripted(party=ADA, house=HOUSE, dungeon=two_rooms(door="stuck = false"))
    table.do("listen north", *since, "wait 5")
    assert players_may_listen(table) == (may, may)


def test_players_odds_do_not_show_that_a_door_has_moved_unseen():
    def their_odds(effects):
        lever = f'[[room.feature]]\nname = "lever"\neffects = [{effects}]'
        third = '[[room]]\nid = "3"\n[[passage]]\nfrom = "1"\nto = "3"\nside = "east"\nkind = "archway"\nfeet = 10\n'
        dungeon = two_rooms(door='id = "vault"\nstuck = false') + third.replace("[[passage]]", f"{lever}\n[[passage]]")
        table = Scripted(party=ADA, house=HOUSE, dungeon=dungeon)
        table.do("listen north", "go east", "use lever", "go west", "wait 5")
        try:
            return odds("listen north", crawl=table.crawl, role="player").as_dict()
        except Refused as refusal:
            return str(refusal)

    assert their_odds('{ do = "open", passage = "vault" }, { do = "shut", passage = "vault" }') == their_odds("")
