"""On dungeons that are built to have a known answer, the report gives it."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner
from support.pictured import OUTLINES, painted
from support.pictures_made import saved

from tenfoot import Crawl, Refused, report_dungeon
from tenfoot.cli.main import main
from tenfoot.playtest import running
from tenfoot.playtest.dungeon_playtest import DungeonPlaytest, plan_and_pictures
from tenfoot.playtest.suiting import TOP_LEVEL, Verdict, lowest_suited, next_level

QUIET = 'extends = "classic"\nencounters.chance = 0\n'
PARTY = "".join(f'[[character]]\nname = "{name}"\nclass = "fighter"\nhp = 8\ngear = {{ torch = 9 }}\n' for name in "AB")


def halls(joins, **rooms):
    """Each pair is an archway, or a door with the keys that follow it. A room's own keys are given by its letter."""
    ways = [join.partition(":") for join in joins]
    ids = sorted({end for pair, _, _ in ways for end in pair})
    text = "".join(f'[[room]]\nid = "{one}"\n{rooms.get(one, "")}\n' for one in ids)
    for (near, far), _, keys in ways:
        text += f'[[passage]]\nfrom = "{near}"\nto = "{far}"\n' + (keys or 'kind = "archway"') + "\n"
    return text


def on_arriving(effect):
    return f'feature = [{{ name = "glyph", on = "arrive", once = true, hidden = true, effects = [{{ {effect} }}] }}]'


def blast(damage):
    """It harms everyone by just this much, once, with no defence."""
    return on_arriving(f'do = "harm", damage = "{damage}", defence = "none", everyone = true')


LONG_WAY = halls(['ab:kind = "archway"\nfeet = 2160'])


@pytest.fixture
def report(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiet.toml").write_text(QUIET, encoding="utf-8")
    (tmp_path / "pair.toml").write_text(PARTY, encoding="utf-8")

    def of(dungeon, **options):
        (tmp_path / "halls.toml").write_text(dungeon, encoding="utf-8")
        return report_dungeon("halls.toml", **{"rules": "quiet.toml", "runs": 4} | options)

    return of


@pytest.mark.parametrize("number", [1, 6])
def test_a_lair_at_a_dead_end_that_no_party_can_take_suits_no_level(report, number):
    stats = "AC 0 [19], HD 20, Att 3 x claw (10d10), MV 30, ML 12"
    lair = f'occupants = {{ monster = "doom beast", number = "{number}", temper = "attacks", stats = "{stats}" }}'
    found = report(halls(["ab", "bc"], c=lair))
    assert (found.level, found.deadliest[0].id, found.result.metrics["cleared"].mean) == (None, "c", 0)


def test_a_room_that_surely_kills_is_the_deadliest_and_no_level_suits(report):
    found = report(halls(["ab", "bc"], c=f'name = "Oven"\n{blast(500)}', b=blast(1)))
    assert [(room.id, room.deaths) for room in found.deadliest] == [("c", 4), ("b", 0)]
    assert (found.level, [one.level for one in found.levels]) == (None, [1, 2, 4, 8, 12])
    assert "It suits no party up to level 12." in found.text()
    assert "The deadliest place is room c, Oven." in found.text()


def test_the_level_that_it_suits_is_the_first_with_the_hit_points_to_live(report):
    # A fighter gains a d8 a level, which at its mean makes 8, 13, 17 and 22 hit points.
    found = report(halls(["ab"], b=blast(15)), party="pair.toml")
    assert found.level == 3
    assert [(one.level, one.deaths) for one in found.levels] == [(1, 2), (2, 2), (3, 0), (4, 0)]
    assert "It is too much for the party that was sent: a party has 2.0 deaths on average" in found.text()


def test_stronger_monsters_suit_a_higher_level_and_the_figures_are_that_levels(report):
    def lair(monsters):
        return report(halls(["ab"], b=f'occupants = {{ {monsters}, temper = "hostile", ambush = true }}'), runs=10)

    rat = lair('monster = "rat", number = "1", stats = { level = 1, damage = "1", figures = { hp = 1 } }')
    ogres = lair('monster = "ogre", number = "3", stats = { level = 4, damage = "1d10", figures = { morale = 12 } }')
    assert rat.level == 1
    assert 3 <= ogres.level <= 6  # Three monsters of 4 hit dice belong on the fourth level.
    assert ogres.result.level == ogres.level


@pytest.mark.parametrize("lowest", [*range(1, TOP_LEVEL + 1), None])
def test_the_search_ends_at_the_lowest_level_that_is_suited(lowest):
    verdicts = {}
    while level := next_level(verdicts):
        verdicts[level] = Verdict(level, 10, 0, 0, suits=bool(lowest and level >= lowest), sure=True)
    assert lowest_suited(verdicts) == lowest
    assert len(verdicts) <= 7


def test_no_level_is_given_as_found_while_more_runs_have_overturned_it():
    """With this seed, the first level seems to suit until it has had more runs."""
    orcs = {"id": "2", "occupants": {"monster": "orc", "number": 4, "temper": "attacks"}}
    ways = [{"from": "1", "to": end, "kind": "archway"} for end in ("outside", "2")]
    plan, _ = plan_and_pictures({"room": [{"id": "1"}, orcs], "passage": ways}, None)
    playtest, reports = DungeonPlaytest(plan, runs=40), []
    playtest.run(None, lambda *_: reports.append(playtest.report()))
    assert all(one.text() for one in reports)
    assert all(one.level for one in reports if one.level_found)


def test_evenings_and_torches_follow_from_a_known_number_of_turns(report):
    found = report(LONG_WAY, style="hasty", evening=12, party="pair.toml")
    # At 120 feet a turn it is 18 turns there and 6 back, with up to one more in every six for rest.
    assert 24 < found.result.metrics["turns"].min <= found.result.metrics["turns"].max <= 30
    assert (found.evenings.usual, found.torches.usual, found.finished) == (3, 5, 1)
    assert "It takes about 3 evenings and 5 torches." in found.text()


def test_a_secret_that_cannot_be_found_heads_the_report_with_all_that_is_behind_it(report):
    found = report(halls(["ab", "bc:secret = true", "cd", "de", "ec"]), style="hasty")
    assert [(one.rooms, one.found) for one in found.unfound_secrets] == [(("b", "c"), 0)]
    assert [room.id for room in found.unfound_rooms] == ["c", "d", "e"]
    told = found.as_dict()
    assert told["bottlenecks"][0] == {
        "kind": "door",
        "rooms": ["b", "c"],
        "behind": 3,
        "secret": True,
        "locked": False,
    }
    assert [sorted(loop["rooms"]) for loop in told["loops"]] == [["c", "d", "e"]]
    assert told["answers"]["unfound"].startswith("Nobody finds 1 secret and 3 rooms.")
    assert told["answers"]["length"].startswith("The part that parties see takes")
    page = found.html()
    assert (
        page.index("Much of the dungeon went unseen")
        < page.index("The part that parties see suits")
        < page.index("<table")
    )
    assert "WARNING: Much of the dungeon went unseen" in found.text().partition(" suits a party")[0]
    drawn = page.partition("</style>")[2]
    assert [drawn.count(f'class="m-{kind}"') for kind in ("missed", "bottleneck", "loop", "deadly")] == [4, 2, 1, 0]


def test_every_level_is_drawn_over_its_picture_if_it_has_one_and_names_stay_text(report, tmp_path):
    (tmp_path / "map.png").write_bytes(saved(painted()))
    places = {room: f"outline = {json.dumps(OUTLINES[number])}" for room, number in (("a", "1"), ("b", "2"))}
    levels = '[[level]]\nnumber = 1\npicture = { file = "map.png" }\n[[level]]\nnumber = 2\nname = "<b>Deep"\n'
    cellar = f'level = 2\nname = "<script>"\n{blast(500)}'
    page = report(levels + halls(["ab", "bc:kind = 'stairs'"], **places, c=cellar), runs=1).html()
    upper, lower = page.split('aria-label="The map of ')[1:]
    assert page.count("data:image/png;base64,") == 1
    assert ('<use href="#picture-1"' in upper, "m-bottleneck" in upper, "m-deadly" in lower) == (True, True, True)
    assert [bad for bad in ("<script", "<b>Deep", " src=", "<link", 'href="pictures') if bad in page] == []


def test_under_rules_with_no_levels_it_judges_the_party(report):
    found = report(halls(["ab"]), rules="brighter-worlds", runs=2)
    assert (found.level, found.levels, found.party.suits) == (None, [], True)
    assert "It suits this party." in found.text()


def test_the_report_is_the_same_whoever_plays_it_and_stops_when_it_is_sure(report, monkeypatch):
    alone = report(LONG_WAY, runs=99, style="hasty", until_sure=True)
    assert (alone.playtest.runs, alone.playtest.sure_of) == (40, "turns")
    monkeypatch.setattr(running, "DELVES_A_BATCH", 28)
    plan, _ = plan_and_pictures("halls.toml", "quiet.toml", style="hasty")
    playtest, seen = DungeonPlaytest(plan, runs=99, until_sure=True), []
    with ThreadPoolExecutor(1) as pool:
        assert playtest.run(pool, watch=seen.append).as_dict() == alone.as_dict()
    assert (seen[0].playtest.runs, seen[0].level_found) == (1, False)


def test_the_command_reports_on_a_crawl_with_its_own_party(report, tmp_path):
    (tmp_path / "halls.toml").write_text(halls(["ab"]), encoding="utf-8")
    Crawl.new("quiet.toml", dungeon="halls.toml", party="pair.toml", path="night.tenfoot").close()
    result = CliRunner().invoke(main, ["report", "night.tenfoot", "--runs", "2", "--json", "--html", "night.html"])
    assert json.loads(result.stdout)["playtest"]["results"][0]["party"] == ["A", "B"]
    assert "by the crawl&#39;s own party" in (tmp_path / "night.html").read_text(encoding="utf-8")


def test_what_cannot_be_reported_on_is_refused(report):
    with pytest.raises(Refused, match="This crawl has no map"):
        report_dungeon(Crawl.new())
    with pytest.raises(Refused, match="an evening from 1 to"):
        report(halls(["ab"]), evening=0)
    with pytest.raises(Refused, match="this key has none"):
        report('partial = true\n[[room]]\nid = "1"\n[[room]]\nid = "2"\n')
