"""Odds against play itself: with every face of every die, and with seeded dice."""

import random
from collections import Counter
from fractions import Fraction
from math import prod, sqrt

import msgspec
import pytest
from support import BUILT_IN
from support.captions import chances
from support.players import attempt, choose_line
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl
from tenfoot.dice.sources import Answer, Seeded, Throw
from tenfoot.engine import steps
from tenfoot.engine.language.lines import read_line
from tenfoot.model.state import State
from tenfoot.model.viewer import PLAYERS, REFEREE
from tenfoot.playtest.odds import odds
from tenfoot.procedures.core.context import Context

# Small dice after an encounter keep the count of faces down.
SMALL = """
[meeting]
table = "stock"
distance = ""
surprise = 0
reaction = ""
own_moods = false
[tables.wandering]
rows = [{ monster = "rat", number = "d2" }, { text = "A bell tolls.", event = true }]
[tables.business]
rows = ["snoring"]
"""
WEAK = '[[character]]\nname = "Ada"\nclass = "dwarf"\nhp = 4\nac = 11\nstrength = 17'
GRITTY = '[[character]]\nname = "Ada"\nstrength = "d4"\ndexterity = "d6"\nwill = "d6"'
STURDY = GRITTY.replace('"d4"', '"d6"')
LUCKY = '[[character]]\nname = "Ada"\nskill = 5\nstamina = 3\nluck = 7'


def trap(name, effect):
    return f'{{ name = "{name}", effect = {{ {effect} }} }}'


TWO_TRAPS = "trap = [" + ", ".join(trap(name, 'damage = "d3", defence = "none"') for name in "ab") + "]"
DARTS = "trap = [" + trap("darts", 'damage = "d3", hits = "d2"') + "]"
RUNE = "trap = [" + trap("rune", 'harm = "magical"') + "]"
BRUISING, BACK = 'hazard.damage = "d6"', "run north, south"
NAMES = {
    "door_opened": "opened", "found": "found", "encounter": "encounter", "signs": "signs", "trap_fired": "trap",
    "harmed": "harmed", "wounded": "harmed", "died": "death", "fell": "down", "crawl_ended": "wipe",
    "light_out": "light_out",
}  # fmt: skip


class Faces:
    """Shows the given faces, and then a 1 on each further die."""

    def __init__(self, given):
        self.given, self.sides = given, []

    def face(self, sides):
        self.sides.append(sides)
        return self.given[len(self.sides) - 1] if len(self.sides) <= len(self.given) else 1

    def roll(self, request):
        return Throw(request.dice.roll(self.face)[1])

    def answer(self, question):
        return Answer(1)


class Agreeing(Seeded):
    answer = Faces.answer


def played(game, line, source):
    state = msgspec.msgpack.decode(msgspec.msgpack.encode(game.state), type=State)
    turn = Context(state, game.atlas, game.rules, REFEREE, source)
    steps.run(turn, read_line(line).orders)
    tags = (event.__struct_config__.tag for event in turn.events if getattr(event, "amount", 1))
    return {NAMES[tag] for tag in tags if tag in NAMES}


def by_faces(game, line):
    tally, waiting = Counter(), [()]
    while waiting:
        faces = Faces(given := waiting.pop())
        for name in played(game, line, faces):
            tally[name] += Fraction(1, prod(faces.sides))
        for at in range(len(given), len(faces.sides)):
            waiting += [(*given, *[1] * (at - len(given)), face) for face in range(2, faces.sides[at] + 1)]
    return dict(tally)


def named(found):
    return {name: chance for name, chance in found.outcomes.items() if chance and name in NAMES.values()}


@pytest.mark.parametrize(
    ("rules", "party", "place", "line"),
    [
        ("old-school", WEAK, {"door": "stuck = true"}, "force north"),
        ("old-school", WEAK, {"here": TWO_TRAPS, "door": "open = true"}, "go north"),
        ("old-school", WEAK, {"here": DARTS}, "spring darts"),
        ("old-school", WEAK, {}, "wait 6"),
        ("classic", WEAK, {"here": RUNE}, "search floor"),
        ("brighter-worlds", GRITTY, {"door": "stuck = true"}, "force north"),
        ("brighter-worlds", GRITTY, {}, "noise; wait"),
        ("brighter-worlds", GRITTY, {"beyond": 'hazard.damage = "d8"', "door": "open = true"}, "run north"),
        ("brighter-worlds", STURDY, {"beyond": 'hazard.damage = "d12"', "door": "open = true"}, "run north"),
        pytest.param(
            "brighter-worlds",
            STURDY,
            {"here": 'hazard.damage = "d2"', "beyond": BRUISING, "door": "open = true"},
            BACK,
            marks=pytest.mark.trial,
        ),
        ("dan-rulez", LUCKY, {"beyond": 'hazard.damage = "d4"', "door": "open = true"}, "go north"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_odds_by_bands_equal_odds_by_faces(rules, party, place, line):
    here = {"here": "size = [20, 10]\n" + place.get("here", "")}
    crawl = Scripted(rules, party=party, house=SMALL, dungeon=two_rooms(**place | here)).crawl
    expected = by_faces(crawl._game, line)
    assert 0 < min(expected.values()) < 1
    assert named(odds(line, crawl=crawl)) == expected


@pytest.mark.parametrize("rules", BUILT_IN)
@pytest.mark.parametrize("line", ["wait 6", "force"])
def test_seeded_play_agrees_with_the_odds(rules, line):
    crawl, plays = Crawl.new(rules), 200
    tally = Counter(name for seed in range(plays) for name in played(crawl._game, line, Agreeing(seed)))
    expected = named(odds(line, crawl=crawl))
    assert tally.keys() <= expected.keys()
    for name, chance in expected.items():
        assert abs(tally[name] / plays - chance) <= 3.5 * sqrt(chance * (1 - chance) / plays), name


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(BUILT_IN)))
def test_asking_never_changes_the_crawl(seed, rules):
    crawl, rng = Crawl.new(rules, dungeon="sample" if seed % 2 else None, seed=seed), random.Random(seed)
    captions = set()
    for _ in range(60):
        line, game = choose_line(rng, crawl.view(), referee=True), crawl._game
        before = msgspec.msgpack.encode(game.state)
        captions |= {chances(game, read_line(line), REFEREE if referee else PLAYERS) for referee in (True, False)}
        assert msgspec.msgpack.encode(game.state) == before, line
        attempt(crawl, line)
    assert len(captions) > 2


def test_asking_leaves_a_lair_as_it_was():
    lair = 'lair = true\noccupants = { monster = "rat", number = "5" }'
    rats = '[tables.wandering]\nrows = [{ monster = "rat", number = "2", lair = "2" }]'
    table = Scripted(dungeon=two_rooms(beyond=lair, door="open = true"), house=rats)
    table.do("go north", "end encounter peace", "go south", "encounter")
    odds("end encounter won", crawl=table.crawl)
    assert table.crawl._game.state.site.occupants["2"][0].number == 5
    table.do("end encounter won")
    assert table.crawl._game.state.site.occupants["2"][0].number == 3
