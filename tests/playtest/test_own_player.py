"""A program's own way of playing."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT
from support.small_dungeons import HALL, QUIET, beyond, chain, files, means, playtest

from tenfoot import Crawl, Player, Refused, simulate
from tenfoot.playtest.delve import delve


class Script(Player):
    """Gives its lines in order, and then leaves the rest to the built-in party."""

    def __init__(self, *lines, answer=None):
        self.lines, self._answer = list(lines), answer

    def act(self, view, told):
        return self.lines.pop(0) if self.lines else None

    def answer(self, question, ways):
        return self._answer


def test_a_player_that_decides_nothing_plays_as_its_style():
    class Idle(Player):
        style = "hasty"

    hasty, idle = simulate(style=["hasty", Idle()], runs=2).results
    assert idle.style == "Idle"
    assert all(figure.difference.mean == 0 for figure in idle.metrics.values())
    assert hasty.metrics["turns"].mean > 5


def test_each_delve_has_a_fresh_copy_and_ends_when_the_player_goes_out(tmp_path):
    report = playtest(tmp_path, chain(9), style=Script("wait 3", "go out"), runs=3)
    turns = report.results[0].metrics["turns"]
    assert (turns.min, turns.max, report.results[0].endings["left"]) == (3, 3, 3)
    assert report.results[0].unseen.barriers[0].kind == "left"


def test_the_built_in_party_goes_on_from_wherever_the_player_led_it_and_the_run_can_be_saved(tmp_path):
    report = playtest(tmp_path, chain(6), style=Script("go north", "go north", "Ada: search traps; listen"), runs=1)
    assert means(report, "rooms", "cleared") == [5, 1]
    delve(report.plan, report.plan.variants[0], 1).save(tmp_path / "run.tenfoot")
    with Crawl.open(tmp_path / "run.tenfoot") as saved:
        assert [saved.view().turn] == means(report, "turns")


def test_it_is_shown_the_same_whatever_is_hidden(tmp_path):
    def shown(dungeon):
        seen = []

        class Watcher(Player):
            def act(self, view, told):
                seen.append((view.as_dict(), [entry.as_dict() for entry in told]))

        playtest(
            tmp_path, dungeon, house=f'{QUIET}[search]\ndoors = "0-in-6"\nroom = "0-in-6"', style=Watcher(), runs=1
        )
        return seen

    hidden = 'note = "A ring."\nitem = [{ name = "ring", hidden = true }]'
    plain = shown(beyond())
    assert plain == shown(beyond(hidden) + beyond(door="secret = true", number=3, side="east"))
    assert any(entry["type"] == "entered" for _, told in plain[1:] for entry in told)


def test_it_hears_of_a_refusal_and_cannot_talk_a_spider_round(tmp_path):
    refusals = []

    class Diplomat(Player):
        def act(self, view, told):
            return "talk" if view.encounter else None

        def refused(self, line, refusal):
            refusals.append((line, refusal.code))

    lair = beyond('occupants = { monster = "giant spider", temper = "friendly" }', 'kind = "archway"')
    assert means(playtest(tmp_path, lair, style=Diplomat(), runs=1), "fights") == [1]
    assert set(refusals) == {("talk", "past_talking")}


def test_one_that_waits_for_ever_is_taken_home_when_its_time_is_up(tmp_path):
    class Sitter(Player):
        def act(self, view, told):
            return "rest"

    assert playtest(tmp_path, chain(4), style=Sitter(), runs=1).results[0].endings["stuck"] == 0


CHOICE = HALL.format("""feature = [{ name = "urn", effects = [{ do = "choose", text = "Which?", ways = [
    { name = "Left", effects = [] }, { name = "Right", effects = [{ do = "harm", damage = 3 }] }] }] }]""")


@pytest.mark.parametrize(("answer", "harm"), [("Left", 0), ("Right", 3)])
def test_it_answers_questions(tmp_path, answer, harm):
    assert means(playtest(tmp_path, CHOICE, style=Script(answer=answer), runs=4), "harm") == [harm]


@pytest.mark.parametrize(
    ("player", "words"),
    [
        (Script("dance"), 'Script gave the line "dance". There is no command'),
        (Script("undo"), "can only act"),
        (Script("look"), "can only act"),
        (Script("wait --roll encounter=6"), "can only act"),
        (Script(answer="Up"), "Answer with Left or Right"),
    ],
)
def test_a_mistake_in_the_program_ends_the_playtest(tmp_path, player, words):
    with pytest.raises(Refused, match=words):
        playtest(tmp_path, CHOICE, style=player)


def test_an_executor_gives_the_same_report_and_refuses_what_cannot_be_pickled(tmp_path):
    class Local(Player):
        pass

    rules, dungeon = files(tmp_path, chain(4))
    options = {"dungeon": dungeon, "runs": 2, "style": Script("wait 2")}
    with ThreadPoolExecutor(1) as pool:
        assert simulate(rules, executor=pool, **options).as_dict() == simulate(rules, **options).as_dict()
        with pytest.raises(Refused, match="top of a module"):
            simulate(rules, executor=pool, **options | {"style": Local()})


def test_the_example_runs_in_other_processes():
    run = subprocess.run([sys.executable, ROOT / "examples/own_player.py", "3"], capture_output=True, text=True)
    careful, coward = (line.split() for line in run.stdout.splitlines())
    assert (careful[0], coward[0], run.stderr) == ("careful:", "Coward:", "")
    assert int(coward[1]) < int(careful[1])
