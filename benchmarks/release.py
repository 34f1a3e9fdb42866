"""Turns a second and delves a second, beside the last release's.

The release is taken from git. Each side runs in a process of its own, and they take turns in short rounds, so that a
change in the machine's speed falls on both. Turns are played as in speed.py. Delves are the careful party's, in the
sample dungeon, under each built-in ruleset.
"""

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
ROUNDS, DELVES = 61, 4


def measure():
    """Answer each line of input with a rate."""
    import speed

    import tenfoot

    for line in sys.stdin:
        what, seed = line.split()
        if what == "turns":
            print(speed.turns_a_second(speed.ours), flush=True)
        else:
            began = time.perf_counter()
            tenfoot.simulate(RULESETS, runs=DELVES, seed=int(seed))
            print(DELVES * len(RULESETS) / (time.perf_counter() - began), flush=True)


def start(source):
    command, env = [sys.executable, __file__, "measure"], os.environ | {"PYTHONPATH": str(source)}
    return subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def rate(side, what, seed):
    print(what, seed, file=side.stdin, flush=True)
    return float(side.stdout.readline())


def compare():
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        archive = subprocess.run(["git", "archive", RELEASE, "src"], cwd=ROOT, capture_output=True, check=True)
        with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        sides = [stack.enter_context(start(root / "src")) for root in (ROOT, Path(folder))]
        for what in ("turns", "delves"):
            _warming_up, *rounds = ([rate(side, what, seed) for side in sides] for seed in range(ROUNDS + 1))
            now, then = map(statistics.median, zip(*rounds, strict=True))
            low, median, high = statistics.quantiles(ours / released for ours, released in rounds)
            print(f"{what.title()} a second: {now:,.0f} now, and {then:,.0f} at {RELEASE}.", end=" ")
            print(f"That is {median:.2f} times (middle half of the rounds: {low:.2f} to {high:.2f}).")


if __name__ == "__main__":
    measure() if sys.argv[1:] == ["measure"] else compare()
