"""Odds against closed forms and icepool, and what the command prints."""

import json
from datetime import timedelta
from fractions import Fraction as F

import pytest
from click.testing import CliRunner
from icepool import d
from support import EXAMPLES
from support.players import EVENING
from support.scripted import Scripted, two_rooms

from tenfoot import Crawl, Refused
from tenfoot.cli.main import main
from tenfoot.playtest import odds as lab
from tenfoot.playtest.odds import odds
from tenfoot.views.phrasing import percent

HAZARD_DIE, NOISE_AND_HASTE, REAL_TIME = EXAMPLES
TWO = 2 @ d(6)


def p(test):
    return test.probability(True)


def outcomes(table, line, role="referee"):
    found = odds(line, crawl=table.crawl, role=role)
    assert found.exact
    return found.outcomes


@pytest.mark.parametrize(
    ("rules", "line", "name", "chance"),
    [
        # Chance: by class, by score, as a percentage, and for two at once.
        ("old-school", "search traps", "found", F(2, 6)),
        ("old-school", "Bran: search traps; Ada: search traps", "found", 1 - F(5, 6) * F(4, 6)),
        ("old-school", "listen", "heard", F(3, 6)),
        ("old-school", "pick", "opened", F(25, 100)),
        ("classic", "force", "opened", F(4, 6)),
        ("classic", "disarm", "disarmed", F(20, 100)),
        ("classic", "search chest", "found", F(20, 100)),
        ("minimal", "search", "found", F(1, 6)),
        ("old-school", "open", "opened", F(5, 6)),
        # Ability, Save and Armour.
        ("old-school", "force", "opened", p(d(20) <= 16)),
        ("old-school", "force barred", "opened", p(d(20) <= 12)),
        ("old-school", "force", "encounter", p(d(20) > 16) / 6),
        ("old-school", "Bran: test strength +9", "success", F(19, 20)),
        ("classic", "Bran: test poison", "success", p(d(20) >= 12)),
        ("minimal", "Bran: test spells", "success", p(d(20) >= 16)),
        ("classic", "Bran: spring death gas", "death", F(2, 6) * p(d(20) < 12)),
        ("old-school", "Dov: spring blade", "death", F(2, 6) * p(d(20) >= 10) * p(TWO >= 8)),
        ("classic", "Dov: spring darts", "death", F(2, 6) * p(d(3) @ d(6) >= 8)),
        # AttributeDie, and no roll at all.
        ("brighter-worlds", "force", "opened", p(d(8) >= 4)),
        ("brighter-worlds", "Bran: test strength enhanced", "success", p((d(8) >= 4) | (d(12) >= 4))),
        ("brighter-worlds", "Bran: test strength impaired", "success", p(d(4) >= 4)),
        ("brighter-worlds", "search", "found", 1),
        ("brighter-worlds", "talk", "peace", p(d(8) >= 4)),
        ("brighter-worlds", "flee", "escaped", p(d(8) >= d(6))),
        ("brighter-worlds", "flee", "caught", p(d(8) < d(6))),
        # Skill, alone and opposed, and Luck.
        ("dan-rulez", "force", "opened", p(TWO <= 8)),
        ("dan-rulez", "listen", "heard", p(TWO <= 8)),
        ("dan-rulez", "pick", "opened", p(TWO + 8 > TWO + 8)),
        ("dan-rulez", "flee", "escaped", p(TWO + 7 > TWO + 5)),
        ("dan-rulez", "search with luck", "found", p(TWO <= 11)),
        ("dan-rulez", "Bran: spring pit", "harmed", p(TWO > 8)),
        # Each encounter mechanic.
        ("old-school", "wait 12", "encounter", F(31031, 46656)),
        ("minimal", "wait 12", "encounter", 1 - F(5, 6) ** 4),
        ("classic", "wait", "encounter", 0),
        ("classic", "wait 6", "light_out", F(5, 6) ** 2),
        ("classic", "wait 6", "fatigue", F(5, 6) ** 2),
        ("brighter-worlds", "wait", "encounter", F(1, 6)),
        ("brighter-worlds", "wait", "signs", F(1, 3)),
        ("brighter-worlds", "wait 3", "encounter", F(1, 6) * (1 + F(1, 2) + F(1, 4))),
        ("dan-rulez", "wait 6", "encounter", sum(p(luck < TWO) for luck in (8, 10, 9, 11)) / 4),
        (HAZARD_DIE, "wait", "dark", F(1, 6)),
        (NOISE_AND_HASTE, "noise", "encounter", F(3, 6)),
        # Surprise and reactions.
        ("old-school", "encounter", "surprised", F(2, 6)),
        ("old-school", "encounter", "monsters_surprised", F(2, 6)),
        ("classic", "encounter", "reaction_hostile", p(TWO.map(lambda total: 3 <= total <= 5))),
        ("brighter-worlds", "encounter", "reaction_friendly", p(TWO <= 6)),
        ("classic", "talk", "peace", p(TWO + 1 >= 9)),
        ("classic", "Dov: talk", "reaction_attacks", p(TWO <= 2)),
        ("old-school", "flee", "pursued", 1),
        ("old-school", "flee dropping food", "escaped", F(3, 6)),
        # Plain dice.
        ("classic", "roll 2d6", "total 7", F(1, 6)),
        ("classic", "roll 2-in-6", "success", F(2, 6)),
        ("classic", "ask likely is it deep", "success", F(5, 6)),
    ],
    ids=lambda value: getattr(value, "stem", value if isinstance(value, str) else ""),
)
def test_odds_equal_the_closed_form(rules, line, name, chance):
    found = odds(line, rules=rules)
    assert (found.outcomes[name], found.exact) == (chance, True)


def test_house_rules_and_changes_in_play_change_the_odds():
    table = Scripted(house="[encounters]\ndie = 8\nevery = 3")
    assert outcomes(table, "wait 12")["encounter"] == 1 - F(7, 8) ** 4
    table.do("set encounters.chance 2")
    assert outcomes(table, "wait 12")["encounter"] == 1 - F(6, 8) ** 4


def test_a_round_of_a_duel_and_its_morale_are_exact():
    party = '[[character]]\nname = "Ada"\nclass = "fighter"\nhp = 30\nac = 15\ndamage = "d4"\ngear.torch = 1'
    rat = "[monsters.rat]\ndamage = '1'\nfigures = { hp = 3, ac = 12, morale = 7 }"
    table = Scripted("classic", party=party, house=rat)
    table.do("encounter 2 rats", surprise=6, reaction=2)
    kill = p(d(20) >= 12) * p(d(4) >= 3)
    # The first death leaves half of them, so morale is tested twice.
    found = outcomes(table, "fight")
    assert (found["slain"], found["morale"]) == (kill, kill * (1 - p(TWO <= 7) ** 2))


def test_a_whole_party_on_hazardous_ground_is_exact_though_blows_pass_its_grit():
    found = odds("go 60 feet hazardous", rules="brighter-worlds")
    # Only the one with a d4 of Strength can go down. They have a d6 of Dexterity and 4 Grit.
    down = p(d(6) < 4) * p(d(6) - 4 >= d(4))
    assert (found.exact, found.outcomes["down"]) == (True, down)


def test_on_a_map_the_referees_odds_go_by_what_is_there():
    table = Scripted(dungeon=two_rooms(here='trap = [{ name = "pit", stock = "pit" }]', door="locked = true"))
    assert outcomes(table, "search traps")["found"] == F(1, 3)
    assert outcomes(table, "search treasure")["found"] == 0
    assert outcomes(table, "listen north")["heard"] == 0
    assert outcomes(table, "open north")["opened"] == 0


def test_the_crawls_own_place_in_the_check_cycle_counts():
    table = Scripted()
    assert outcomes(table, "wait")["encounter"] == 0
    table.do("wait")
    assert outcomes(table, "wait")["encounter"] == F(1, 6)


def test_a_real_time_light_burns_for_the_minutes_that_a_turn_is_said_to_take():
    crawl = Crawl.new(REAL_TIME, now=EVENING)
    assert "light_out" not in odds("wait 5", crawl=crawl).outcomes
    assert odds("wait 6", crawl=crawl).outcomes["light_out"] == F(5, 6)
    later = odds("wait", crawl=crawl, now=EVENING + timedelta(minutes=55))
    assert later.outcomes["light_out"] == 1
    assert "A turn takes 10 real minutes." in later.assumptions


def test_it_says_how_a_question_was_answered():
    assumed = " ".join(odds("wait 6", rules="dan-rulez").assumptions)
    assert 'answered yes, as in "Bran, will you Test your Luck to avoid an encounter?' in assumed


def test_an_estimate_is_marked_and_repeatable_and_ignores_the_crawls_seed(monkeypatch):
    monkeypatch.setattr(lab, "SAMPLES", 60)
    crawls = [Crawl.new("brighter-worlds", seed=seed) for seed in (1, 2)]
    for crawl in crawls:
        crawl.do("encounter 3 goblins", rolls={"reaction": 9})
    first, second = (odds("fight", crawl=crawl) for crawl in crawls)
    assert first == second
    assert (first.exact, first.samples, round(first.margin, 2)) == (False, 60, 0.13)
    assert "an estimate from 60 plays, give or take 12.7 points" in CliRunner().invoke(main, ["odds", "fight"]).output


def test_an_estimate_lies_within_its_margin_of_the_exact_odds(monkeypatch):
    exact = odds("force barred")
    monkeypatch.setattr(lab, "SAMPLES", 300)
    monkeypatch.setattr(lab, "BUDGET", 1)
    rough = odds("force barred")
    assert rough.outcomes == pytest.approx(exact.outcomes, abs=rough.margin)
    assert rough.outcomes != exact.outcomes


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("undo", "has no odds"),
        ("look", "has no odds"),
        ("rules classic", "has no odds"),
        ("force --roll force=3", "Leave out --roll"),
        ("run", "no rushing"),
        ("wiat", "Did you mean wait"),
    ],
)
def test_a_line_with_no_odds_is_refused_with_the_reason(line, message):
    with pytest.raises(Refused, match=message):
        odds(line)


def test_a_waiting_question_must_be_answered_first():
    table = Scripted("dan-rulez")
    table.do("wait 6")
    with pytest.raises(Refused, match="A question is waiting"):
        outcomes(table, "wait")


def test_a_percentage_never_rounds_to_certainty():
    chances = (0, F(1, 1000), F(1, 8), F(999, 1000), 1)
    assert [percent(F(chance)) for chance in chances] == ["0%", "<1%", "13%", ">99%", "100%"]


def test_the_command_prints_fractions_and_leaves_the_file_alone(tmp_path):
    path = tmp_path / "night.tenfoot"
    with Crawl.new("brighter-worlds", path=path):
        pass
    before, run = path.read_bytes(), CliRunner().invoke
    printed = json.loads(run(main, ["odds", "wait", "--crawl", str(path), "--json"]).output)
    assert (printed["outcomes"], printed["exact"]) == ({"encounter": "1/6", "signs": "1/3"}, True)
    assert path.read_bytes() == before
    assert "66.5%  31031/46656" in run(main, ["odds", "wait", "12"]).output
    assert "1/12" in run(main, ["odds", "wait", "--as", "player"]).output
    assert run(main, ["odds", "wait", "--crawl", str(path), "--rules", "classic"]).exit_code == 2
    assert run(main, ["odds", "wait", "--rules", "clasic"]).exit_code == 1


def test_the_dice_of_levels_healing_and_restocking_do_not_make_odds_an_estimate():
    """They change no outcome, and trying them all would hold up the referee's next tap."""
    table = Scripted("classic", dungeon="sample")
    table.do(*(f"create {name} class=fighter" for name in ("Edda", "Finch", "Gorse")), "take 90000 gp")
    for room in range(2, 9):
        table.do(f"set room {room}")
        if table.view.encounter:
            table.do("end encounter won")
    assert odds("leave", crawl=table.crawl).exact
    table.do("leave", "set Bran hp 1", "set Ada hp 1")
    assert odds("town 28 days", crawl=table.crawl).exact
