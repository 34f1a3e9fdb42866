"""Fuzzes one of our own parsers, guided by coverage. Usage: PARSER [SECONDS]. It needs `pip install atheris`.

A parser may refuse its input with a TenfootError. Anything else is a fault, and so is taking over 5 seconds.
"""

import json
import random
import re
import sys
import tempfile
import time
import traceback
from pathlib import Path

import atheris

from benchmarks.strain import ROOT

with atheris.instrument_imports(include=["tenfoot"]):
    from benchmarks.strain.parsers import PARSERS
    from tenfoot import TenfootError
    from tenfoot.formats.text import confined_to

SMALL = 4000
"""Bytes. Watching coverage makes a parser many times slower, so it starts from small files, where there are any."""

_TOKEN = re.compile(r'"[^"\n]*"|-?[0-9.]+|\w+|\s+|.', re.DOTALL)
_VALUES = [
    0,
    -1,
    1,
    2,
    66,
    0.5,
    10**6,
    10**30,
    -(10**9),
    1e308,
    "",
    "x",
    "d0",
    "İ",
    "9" * 5000,
    True,
    None,
    [],
    {},
    [[]],
    [0],
]


def mutated(data, most, seed):
    """Half the time change bytes, and otherwise whole values, so that the syntax holds and the input gets further."""
    rng = random.Random(seed)
    tokens = _TOKEN.findall(data.decode(errors="replace"))
    values = [at for at, token in enumerate(tokens) if token[0] in '"-' or token[0].isalnum()]
    if rng.random() < 0.5 or not values:
        return atheris.Mutate(data, most)
    for at in rng.choices(values, k=rng.randint(1, 3)):
        tokens[at] = rng.choice([json.dumps(rng.choice(_VALUES), ensure_ascii=False), tokens[rng.choice(values)]])
    return "".join(tokens).encode()[:most]


def main(name, seconds="60"):
    (read, seeds), folder, faults = PARSERS[name], Path(tempfile.mkdtemp(prefix="fuzz-")), set()
    (corpus := folder / "corpus").mkdir()
    found = sorted(seeds(), key=len)
    for number, seed in enumerate(found[:1] + [seed for seed in found[1:] if len(seed) <= SMALL]):
        (corpus / str(number)).write_bytes(seed)

    def report(place, data, words):
        if place not in faults:
            faults.add(place)
            (kept := folder / f"fault-{len(faults)}").write_bytes(data)
            print(f"FAULT, kept in {kept}: {words}", flush=True)

    def one_input(data):
        began = time.process_time()
        try:
            with confined_to(folder):
                read(data, folder)
        except TenfootError:
            pass
        except Exception as error:
            report(traceback.extract_tb(error.__traceback__)[-1][:2], data, traceback.format_exc(-3))
        if time.process_time() - began > 5:
            report("slow", data, "it took over 5 seconds")

    options = [f"-max_total_time={seconds}", "-timeout=60", "-rss_limit_mb=1024", f"-artifact_prefix={folder}/"]
    atheris.Setup([str(ROOT), str(corpus), *options, "-max_len=200000"], one_input, custom_mutator=mutated)
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
