"""Records a served evening, and replays its writes as power cuts would have left them. Usage: [CUTS]

It needs strace. As a control, it does the same with SQLite's syncs turned off, and that must lose lines.
"""

import os
import shutil
import signal
import sys
import time
from collections import Counter
from itertools import product
from random import Random

from benchmarks.strain.disk import Answer, after_a_cut, lay_out
from benchmarks.strain.recording import operations_in, strace
from benchmarks.strain.rig import QUIET, TENFOOT, Server, check, run
from tenfoot import BadFile, Crawl
from tenfoot.store.dungeon_file import DungeonFile

WITHOUT_SYNCS = """
import runpy
from tenfoot.store import opening
opening.make_durable = lambda db: db.execute("PRAGMA synchronous = OFF")
runpy.run_module("tenfoot", run_name="__main__")
"""
CONTROL_CUTS = 30
LONG = "x" * 1900
DUNGEON = 'title = "The Well"\n[[room]]\nid = 1\n'

tally = Counter()


class RecordedServer(Server):
    def __init__(self, data, command):
        self.command = command
        super().__init__(data)

    def kill(self):
        """Its group has strace too, which ends once the server has."""
        os.killpg(self.process.pid, signal.SIGINT)
        self.process.wait()
        super().kill()


def evening(server):
    """Makes one request at each step, and gives its answer."""

    def post(address, **body):
        return server.http.post(server.referee + address, json=body)

    yield (begun := post("api/crawls", rules="classic", dungeon="sample", seed=1))
    screen = server.referee + f"c/{(name := begun.json()['name'])}/"
    for line in ("wait", f"note {LONG}", "wait 30", "undo", "note instead", f"note {LONG}", "undo", "undo", "redo"):
        yield server.post(screen, line, rolls=QUIET)
    yield (view := server.http.get(screen + "api/view"))
    yield server.http.post(server.players + "api/seats", json={"character": view.json()["characters"][0]["name"]})
    yield server.add("rats.txt", "1 Rats\n2 Bats\n")
    yield server.http.post(server.referee + "api/dungeons", params={"name": "well.toml"}, content=DUNGEON)
    yield post("rulesets/new", title="Ours", source="classic")
    yield post("api/players-link")
    for line in ("wait 30", "wait 30", "undo", "undo", "wait 20", f"note {LONG}"):
        yield server.post(screen, line, rolls=QUIET)
    yield post("crawls/copy", name=name)
    known = set(server.data.glob("copies/*/*.tenfoot"))
    yield server.post(screen, "end session")
    copy = next_copy(server.data, known)
    yield server.http.get(server.referee + "copies", params={"crawl": name})
    yield (restored := post(f"copies/restore?crawl={name}", copy=f"{copy.parent.name}/{copy.stem}"))
    yield server.post(server.referee + f"c/{restored.json()['name']}/", "note in the restored one")
    yield post("crawls/move", name=name, source="crawls", to="archive")


def next_copy(data, known):
    """The server makes it after answering."""
    for _ in range(600):
        if new := set(data.glob("copies/*/*.tenfoot")) - known:
            return new.pop()
        time.sleep(0.05)
    raise TimeoutError("No copy was made at the end of the session.")


def reading_of(path):
    """What a user would find in it."""
    if path.suffix == ".tenfoot":
        with Crawl.open(path) as crawl:
            return repr((crawl.log(), crawl.view()))
    return repr(DungeonFile(path).dungeon) if path.suffix == ".dungeon" else path.read_bytes()


def holdings(root):
    """Each file's reading, by its place. What serves only a running program is left out."""
    found = {}
    for path in sorted(root.rglob("*")):
        place = path.relative_to(root).as_posix()
        if path.is_file() and not any(part in place for part in ("/.", "-journal", ".set-aside-", ".lock", ".port")):
            try:
                found[place] = reading_of(path)
            except BadFile as error:
                found[place] = error
    return found


def copies_among(held):
    return {place: reading for place, reading in held.items() if place.startswith("data/copies/")}


def files_in(root):
    return {path.relative_to(root): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def record(folder, command):
    """Gives the operations, what had been acknowledged at each answer, and the automatic copies.

    Those are made between requests, so one is acknowledged only by the page that lists it.
    """
    (root := folder / "recorded").mkdir()
    with RecordedServer(root / "data", [*strace(folder / "log"), *command]) as server:
        answered, listed = [], {}
        for answer in evening(server):
            held = holdings(root)
            listed = copies_among(held) if answer.raise_for_status().url.path.endswith("/copies") else listed
            answered.append({place: held[place] for place in held.keys() - copies_among(held)} | listed)
    operations = operations_in(folder / "log", root)
    lay_out(operations, folder / "uncut")
    assert files_in(folder / "uncut") == files_in(root), "The recording has missed a write."
    assert sum(isinstance(one, Answer) for one in operations) == len(answered), "The recording has missed an answer."
    return operations, answered, copies_among(holdings(root))


def faults_in(found, before, after):
    """`before` is what had been acknowledged, and `after` what the request that was cut short would have made it."""
    for place in {*found, *before, *after}:
        if found.get(place) not in (before.get(place), after.get(place)):
            yield f"{place}: {found[place] if isinstance(found.get(place), BadFile) else 'not as acknowledged'}"
    for left, reached in product(before.keys() - after.keys(), after.keys() - before.keys()):
        if before[left] == after[reached] and not {left, reached} & found.keys():
            yield f"{left}: it was being moved, and is in neither place"


def cuts(folder, command, count):
    """Gives each cut's faults. The cuts are spread evenly over the run."""
    operations, answered, copies = record(folder, command)
    for cut in range(count):
        rng = Random(cut)
        done = operations[: int((cut + rng.random()) / count * len(operations))]
        answers = sum(isinstance(one, Answer) for one in done)
        lay_out(after_a_cut(done, rng), root := folder / f"cut {cut}")
        tally["cuts that left a journal"] += any(root.rglob("*-journal"))
        before = answered[answers - 1] if answers else {}
        yield list(faults_in(holdings(root), before, answered[min(answers, len(answered) - 1)] | copies))
        shutil.rmtree(root)
    print(f"{len(answered)} requests made {len(operations) - len(answered)} writes, syncs and changes of name.")


def with_syncs(folder):
    for faults in cuts(folder, TENFOOT, int(sys.argv[1] if sys.argv[1:] else 200)):
        check("every file opens, with all that was acknowledged and no part of anything else", not faults, faults)
    print(dict(tally))


def without_syncs(folder):
    losses = sum(map(bool, cuts(folder, [sys.executable, "-c", WITHOUT_SYNCS], CONTROL_CUTS)))
    print(f"With SQLite's syncs turned off, {losses} of {CONTROL_CUTS} cuts lost something.")
    check("the trial fails without syncs", losses)


if __name__ == "__main__":
    run(with_syncs, without_syncs)
