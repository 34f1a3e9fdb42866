"""Writes the later crawls in tests/store/format-1/, and records what the first release made of every crawl there.

Run it against a checkout of the released commit, c4e929e, since any other would record its own behaviour as the past.
Use this script and tests/ as they were when it was added. It writes to a new folder, and changes no stored file.

Run: PYTHONPATH=RELEASED_CHECKOUT/src python scripts/write_format_1.py FOLDER

Each crawl is a few set lines, and then random play. Most random lines are undone unless they reach something new, such
as a kind of event that no crawl has yet logged, or has yet logged before a question. That keeps the files small.
"""

import random
import shutil
import sys
import tempfile
import traceback
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from tenfoot.procedures.turn import Turn

import tenfoot
from tenfoot import Crawl, Refused

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from players import EVENING, choose_line  # noqa: E402
from store import stored  # noqa: E402
from store.stored import ENTRY_KEYS, GONE, ROLES, STORED, changes, write_json  # noqa: E402

FIRST_CRAWLS = ("old-school", "brighter-worlds", "dan-rulez", "solo")
TRIES = 1500
KEEP_EVERY = 300
"""Tries between lines that are kept though they reach nothing new, so that the party gets on."""
MOST_ANSWERS = 4
SENTENCES = ("announced", "explained")

HOUSE_RULES = {
    # A check in every turn is a question after each line's events, once the table rolls the dice.
    "minimal-checks": 'extends = "minimal"\nencounters.every = 1',
    "unbroken-rest": 'extends = "old-school"\nrest.split = false',
    "judged": 'extends = "brighter-worlds"\nsolo.judged = { mechanic = "judged" }',
}


class Plan(NamedTuple):
    rules: str | Path
    options: dict
    lines: str
    """The set lines, with | between them."""
    tries: int = TRIES


PLANS = {
    "classic-cellar": Plan(
        ROOT / "examples/real-time-torches.toml",
        {"dungeon": STORED / "dungeon.toml"},
        """encounter --roll monster=2|end encounter won|reveal|go north --roll number=1 --roll stuck=6
        set danger deadly|order Bran Ada|condition Ada poisoned|cure Ada|note the cook is gone|take 50 coins
        drop 10 coins|add hireling Pod|douse|relight|wait|override encounter=6
        leave|sleep|return after 1 day""",
        tries=150,
    ),
    "dan-rulez-no-map": Plan(
        "dan-rulez",
        {},
        """name 12 Guard room|search with luck --roll luck=2|no|force north with axe --roll force=12|yes
        create Edda|yes|yes|no|set Ada stamina 1|harm Ada 1|yes|session 1 minute|wait|no|session off|dice all""",
    ),
    "brighter-worlds-no-map": Plan("brighter-worlds", {}, "add trap pit|reveal|disarm|yes|dice all"),
    "old-school-paper": Plan(
        "unbroken-rest",
        {"party": "none"},
        """rest 1 --roll encounter=6|wait --roll encounter=6|force north|no|add character Ada|add character Bran
        spring darts --roll trigger=1|no|stealth on|dice all""",
    ),
    "classic-hazard-die": Plan(ROOT / "examples/hazard-die.toml", {}, "wait --roll encounter=2|yes|dice all"),
    "minimal-map": Plan("minimal-checks", {"dungeon": "sample"}, "dice all", tries=5000),
    "minimal-no-map": Plan(
        "minimal",
        {},
        """go north --roll encounter=6|search --roll encounter=6|listen --roll encounter=6|rest --roll encounter=6
        encounter 2 orcs|fight|end encounter won --roll encounter=6|dice players""",
    ),
    "solo-paper": Plan(
        "judged",
        {"dungeon": STORED / "generated.toml", "party": "none", "solo": True},
        "add trap pit|reveal|disarm|yes|encounter 2 orcs|fight|yes",
    ),
}


class Watch:
    """Notes where in the code each event and question comes from, which no public name can tell."""

    def __init__(self):
        self.events, self.asker = [], None
        emit, ask = Turn.emit, Turn.ask

        def watched_emit(turn, event):
            self.events.append((event.__struct_config__.tag, caller()))
            emit(turn, event)

        def watched_ask(turn, *question):
            self.asker = caller()
            return ask(turn, *question)

        Turn.emit, Turn.ask = watched_emit, watched_ask


def caller():
    for frame, line in traceback.walk_stack(sys._getframe(2)):
        if Path(frame.f_code.co_filename).name != "turn.py":
            return site(Path(frame.f_code.co_filename), line)
    raise AssertionError("Something outside turn.py calls it")


def site(path, line):
    return f"{path.parent.name}/{path.name}:{line}"


def asking_sites():
    for path in Path(tenfoot.__file__).parent.rglob("*.py"):
        for number, text in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
            if "turn.ask(" in text:
                yield site(path, number)


class Said(NamedTuple):
    line: str
    role: str
    reached: set
    at_question: set
    """What is notable about the question at which it stopped, if it did."""


def say(crawl, watch, line, role, now, answers):
    """Play a line, which is the given number of answers into a longer one."""
    watch.events.clear()
    entries = crawl.do(line, role=role, now=now)
    # Each sentence counts as a kind of its own, since a later release may give it a tag.
    kinds = {(tag, where if tag in SENTENCES else "") for tag, where in watch.events}
    reached = {("event", *kind) for kind in kinds} | {("entry", entry.type) for entry in entries}
    at_question = set()
    if asking := crawl.view().asking:
        asker, asked = "dice" if asking.dice else watch.asker, "player" if asking.who else "referee"
        at_question = {("asker", asker), ("question", asker, asked, min(answers, 2))}
        at_question |= {("before", *kind) for kind in kinds}
    return Said(line, role, reached, at_question)


def time_of(number):
    return EVENING + timedelta(minutes=2 * number)


def try_line(crawl, watch, rng, first, role):
    """Play a random line and answer its questions. Give what was said, or nothing if that was undone."""
    said = []
    for _ in range(3 * MOST_ANSWERS):
        line = choose_line(rng, crawl.view(), referee=role == "referee")
        # A plan chooses the dice, a look is not recorded, and a change of rules stores them whole.
        if line.startswith(("dice", "look", "set light.", "table")):
            break
        if not said and crawl.view().dice == "all" and rng.random() < 0.5:
            line += "; roll d6"  # This puts a question after a line that would ask none.
        try:
            said.append(say(crawl, watch, line, role, time_of(first + len(said)), len(said)))
        except Refused:
            if not crawl.view().asking:
                break
            continue
        if not crawl.view().asking:
            return said
        if len(said) > MOST_ANSWERS:
            break
    if said:
        crawl.do(f"undo {len(said)}")
    return []


def choose_lines(crawl, watch, plan, rng, known):
    """The lines of a crawl, and the numbers of those that stop at a question worth storing."""
    kept, questions = [], []

    def keep(said):
        kept.append(said)
        if said.at_question - known:
            questions.append(len(kept))
        known.update(said.reached, said.at_question)

    answers = 0
    for line in plan.lines.replace("\n", "|").split("|"):
        answers = answers + 1 if crawl.view().asking else 0
        keep(say(crawl, watch, line.strip(), "referee", time_of(len(kept) + 1), answers))
    stale = 0
    for _ in range(plan.tries):
        role = "player" if crawl.view().solo else "referee"
        lines = try_line(crawl, watch, rng, len(kept) + 1, role)
        stale += 1
        if not lines:
            continue
        view = crawl.view()
        is_new = any((said.reached | said.at_question) - known for said in lines)
        gets_on = stale > KEEP_EVERY and lines[0].line.startswith(("go", "end enc", "flee", "return", "relight"))
        if (is_new or gets_on) and not view.over:
            for said in lines:
                keep(said)
            stale = 0 if gets_on else stale
        else:
            crawl.do(f"undo {len(lines)}")
    return kept, questions


def write_crawl(path, plan, seed, watch, known):
    """Write a crawl, and give the numbers of the lines whose questions are worth storing."""
    with tempfile.TemporaryDirectory() as folder:
        rules = plan.rules
        if rules in HOUSE_RULES:
            rules = Path(folder, f"{rules}.toml")
            rules.write_text(HOUSE_RULES[plan.rules], encoding="utf-8")
        options = {"seed": seed, "now": EVENING, **plan.options}
        lines, questions = choose_lines(Crawl.new(rules, **options), watch, plan, random.Random(seed), known)
        with Crawl.new(rules, path=path, **options) as crawl:
            for number, said in enumerate(lines, start=1):
                crawl.do(said.line, role=said.role, now=time_of(number))
    return questions


def shared(added):
    """New entries as rows, with a number for each of the players' that is also the referee's."""
    referees = [as_row(entry) for entry in added["referee"]]
    players = [referees.index(row) if row in referees else row for row in map(as_row, added["player"])]
    return {"referee": referees, "player": players}


def as_row(entry):
    return [entry[key] for key in ENTRY_KEYS[: len(entry)]]


def view_changes(old, new):
    referees, players = (changes(old.get(role, {}), new[role]) for role in ROLES)
    both = {key: change for key, change in referees.items() if players.get(key, GONE) == change}
    parts = {"both": both}
    for role, changed in (("referee", referees), ("player", players)):
        parts[role] = {key: change for key, change in changed.items() if key not in both}
    return {name: part for name, part in parts.items() if part}


def replayed(path):
    logs, views, state = {role: [] for role in ROLES}, {}, {}
    for text, crawl in stored.replay(path):
        new_logs = {role: stored.as_dicts(crawl.log(role)) for role in ROLES}
        new_views, new_state = stored.views_of(crawl), stored.state_of(crawl)
        keeps = {role: common_start(logs[role], new_logs[role]) for role in ROLES}
        step = {"said": text}
        if any(keeps[role] < len(logs[role]) for role in ROLES):
            step["keeps"] = keeps
        step["log"] = shared({role: new_logs[role][keeps[role] :] for role in ROLES})
        yield step | {"view": view_changes(views, new_views), "state": changes(state, new_state)}
        logs, views, state = new_logs, new_views, new_state


def common_start(old, new):
    length = 0
    while length < min(len(old), len(new)) and old[length] == new[length]:
        length += 1
    return length


def answered(path, line):
    """What comes of each answer to the question at a line, and of answering the questions that follow it."""
    records = stored.contents(path)[1]
    now, undo = records[line].now, len(records) - 1 - line
    for word in ("yes", "no"):
        with tempfile.TemporaryDirectory() as folder, Crawl.open(shutil.copy(path, folder)) as crawl:
            if undo:
                crawl.do(f"undo {undo}")
            asking = crawl.view().asking
            question = {"line": line, "undo": undo, "now": now and now.isoformat(), "asks": asking.text}
            yield question | {"answers": list(answers_to(crawl, word, now))}
        if asking.dice:
            return


def answers_to(crawl, word, now):
    """Answer with one word, or with a typed total and then the engine's, until the line is done or has gone on long."""
    views = stored.views_of(crawl, now)
    for number in range(MOST_ANSWERS):
        if not (asking := crawl.view().asking):
            return
        said = word
        if asking.dice:
            said = "roll" if number else str(Crawl.new(seed=1).do(f"roll {asking.dice}")[0].details["total"])
        role = "player" if asking.who else "referee"
        added, refusal = stored.answer(crawl, said, role, now)
        new_views = stored.views_of(crawl, now)
        step = {"said": said, "role": role, "log": shared(added), "view": view_changes(views, new_views)}
        if refusal:
            yield step | {"refusal": refusal}
            return
        yield step
        views = new_views


def main(folder):
    folder.mkdir()
    watch, known = Watch(), set()
    questions = {}
    for name in FIRST_CRAWLS:
        path = stored.crawl_file(name)
        questions[path] = [len(stored.contents(path)[1]) - 1]
        known |= {("event", tag, "") for tags in stored.tags_by_line(path) for tag in tags}
        known |= {("entry", entry.type) for _, crawl in stored.replay(path) for entry in crawl.log()}
    for seed, (name, plan) in enumerate(PLANS.items(), start=1):
        path = folder / f"{name}.tenfoot"
        questions[path] = write_crawl(path, plan, seed, watch, known)
    for path, lines in questions.items():
        write_json(folder / f"replayed/{path.stem}.json", replayed(path))
        write_json(folder / f"answered/{path.stem}.json", [one for line in lines for one in answered(path, line)])
        print(f"{path.stem}: {len(stored.contents(path)[1])} lines, {len(lines)} questions")
    print("Questions never asked:", sorted(one for one in asking_sites() if ("asker", one) not in known) or "none")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
