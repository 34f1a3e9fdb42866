"""Simulated turns a second, and turns a second through `Crawl.do`, beside the last release's.

The release is taken from git. Each side runs in one process of its own, and they take turns in short rounds, so that a
change in the machine's speed falls on both. All time is the processor's.

In a round both sides call `tenfoot.simulate` on one dungeon file, with the careful party. There is a round for each of
five dungeons under each of the five rulesets that both have. The release's generator writes the files, so that both
can read them. Reading the file and making the report are timed too. `Crawl.do` is played as in speed.py.
"""

import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path

RELEASE = "c4e929e"
ROOT = Path(__file__).parent.parent
RULESETS = ["old-school", "minimal", "classic", "brighter-worlds", "dan-rulez"]
ROOMS, DUNGEONS = 30, 5
RUNS, ROUNDS_OF_DO = 100, 25


def serve():
    """Answer each line of input, which names one of the three functions below and gives its arguments."""
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps({"generate": generate, "simulate": simulate, "do": do}[name](*arguments)), flush=True)


def generate(path, seed):
    import tenfoot

    return tenfoot.generate_dungeon(path, seed=seed, rooms=ROOMS)


def simulate(rules, path, seed, runs):
    import tenfoot

    began = time.process_time()
    (result,) = tenfoot.simulate(rules, dungeon=path, runs=runs, seed=seed).results
    seconds = time.process_time() - began
    turns, rooms, fights = (result.metrics[name].mean for name in ("turns", "rooms", "fights"))
    delves = runs / seconds
    return {
        "Simulated turns a second": turns * delves,
        "Simulated delves a second": delves,
        "Rooms entered a second": rooms * delves,
        "Turns a delve": turns,
        "Fights in 100 turns": 100 * fights / turns,
    }


def do():
    import speed

    return {"Turns a second through Crawl.do": speed.turns_a_second(speed.ours)}


def start(source):
    command, env = [sys.executable, __file__, "serve"], os.environ | {"PYTHONPATH": str(source)}
    return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def ask(side, *request):
    print(json.dumps(request), file=side.stdin, flush=True)
    return json.loads(side.stdout.readline())


def compare(sides, requests):
    """The first request only warms both sides up."""
    _warming_up, *rounds = ([ask(side, *request) for side in sides] for request in requests)
    for figure in rounds[0][0]:
        pairs = [(ours[figure], released[figure]) for ours, released in rounds]
        now, then = map(statistics.median, zip(*pairs, strict=True))
        low, median, high = statistics.quantiles(ours / released for ours, released in pairs)
        print(f"{figure}: {now:,.0f} now, and {then:,.0f} at {RELEASE}.", end=" ")
        print(f"That is {median:.2f} times (middle half of the rounds: {low:.2f} to {high:.2f}).", flush=True)


def unpacked(folder):
    """The release's source, put in a folder."""
    archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, capture_output=True, check=True)
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / "src"


def main():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        ours, released = (stack.enter_context(start(source)) for source in (ROOT / "src", unpacked(Path(folder))))
        dungeons = [str(Path(folder, f"{seed}.toml")) for seed in range(DUNGEONS)]
        for seed, path in enumerate(dungeons):
            ask(released, "generate", path, seed)
        playtests = [("simulate", rules, path, 0, RUNS) for path in dungeons for rules in RULESETS]
        compare([ours, released], [("simulate", RULESETS[0], dungeons[0], 1, RUNS), *playtests])
        compare([ours, released], [("do",)] * (1 + ROUNDS_OF_DO))


if __name__ == "__main__":
    serve() if sys.argv[1:] == ["serve"] else main()
