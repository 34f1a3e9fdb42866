"""A stored evening for each built-in ruleset, so that any change in play shows up in review.

After a change that is meant, write them again with: UPDATE_PLAYTHROUGHS=1 pytest tests/conformance
"""

import os
from pathlib import Path

import pytest
from support import BUILT_IN, GAMES

from tenfoot import Crawl, Refused, simulate

EVENING = """
take box; listen east; force west; force west; bash west; go west; take; search traps; listen north; go north
search treasure; rest; go north; search traps; go down; take key; search bowl; take bowl; go east; search traps
disarm; go north; search north wall; go north; pick north; go east; eat; go out; go out; go out; leave
return after 3 days; resupply; look
"""


def playthrough(rules):
    crawl, story = Crawl.new(rules, dungeon="sample", seed=7), []

    def do(line):
        story.append(f"> {line}")
        try:
            story.extend(("* " if entry.secret else "  ") + entry.text for entry in crawl.do(line))
        except Refused as refusal:
            story.append(f"! {refusal}")

    for line in EVENING.strip().replace("\n", "; ").split("; "):
        do(line)
        answers = iter(["talk", "fight", "fight", "end encounter"])
        while (view := crawl.view()).asking or view.encounter:
            do("yes" if view.asking else next(answers, "end encounter"))
        if not view.lit:
            do("relight")
    return "\n".join(story) + "\n"


@pytest.mark.parametrize("rules", GAMES)
def test_the_stored_evening_plays_the_same(rules):
    stored = Path(__file__).with_name("playthroughs") / f"{rules}.txt"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        stored.write_text(playthrough(rules), encoding="utf-8")
    assert playthrough(rules) == stored.read_text(encoding="utf-8")


def test_simulated_delves_give_the_stored_figures():
    results = simulate(list(BUILT_IN), runs=20).results
    figures = "".join(f"{one.rules} {name} {it.mean:g}\n" for one in results for name, it in one.metrics.items())
    stored = Path(__file__).with_name("playthroughs") / "simulated.txt"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        stored.write_text(figures, encoding="utf-8")
    assert figures == stored.read_text(encoding="utf-8")
    assert all(results[0].metrics[f"harm_{cause}"].mean for cause in ("monsters", "traps", "doors", "hazards"))
