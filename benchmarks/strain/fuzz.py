"""Fuzzes our own parsers one after another, guided by coverage. Usage: PARSER[,PARSER...]|all [SECONDS_OF_CPU]

It needs `pip install atheris`. A parser may refuse its input with a TenfootError. Anything else is a fault, and so is
taking over 5 seconds. Each kind of fault is printed once, with the file in which its input is kept.
"""

import importlib
import json
import multiprocessing
import os
import pkgutil
import random
import re
import sys
import tempfile
import time
import traceback
import warnings
from collections import deque
from pathlib import Path

import atheris

from benchmarks.strain import ROOT

# The schema's checker runs over all of a ruleset for each input, and watching it leaves time for very few.
with atheris.instrument_imports(include=["tenfoot"], exclude=["tenfoot.formats.schema"]):
    from benchmarks.strain.parsers import PARSERS
    from tenfoot import TenfootError, formats
    from tenfoot.formats.text import confined_to

    for module in pkgutil.walk_packages(formats.__path__, "tenfoot.formats."):  # Most are imported on first use.
        importlib.import_module(module.name)

SMALL = 4000
"""Bytes. Watching coverage makes a parser many times slower, so it starts from small files, where there are any."""
LONGEST_SECONDS = 5

_TOKEN = re.compile(r'"[^"\n]*"|-?[0-9.]+|\w+|\s+|.', re.DOTALL)
_VALUES = (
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
)
_WORDS = (
    "0",
    "00",
    "-1",
    "1/0",
    "1-0",
    "0d6",
    "1d0",
    "999d999",
    "1d6-9",
    "²",
    "٣",
    "½",
    "İ",
    "ß",
    "9" * 30,
    "9" * 5000,
    "",
)


_accepted = deque(maxlen=200)
"""Most new coverage is of new refusals, so libFuzzer by itself would soon start from little but bad inputs."""


def mutated(data, most, seed):
    """Change bytes, or else values, words or lines, so that the syntax holds and the input gets further."""
    rng = random.Random(seed)
    if _accepted and rng.random() < 0.7:
        data = rng.choice(_accepted)
    change = rng.choice(
        [None, None, with_other_values, with_other_values, with_other_words, with_other_words, with_lines_moved]
    )
    text = data.decode(errors="replace")
    is_text = re.search(r"\w", text) and "\N{REPLACEMENT CHARACTER}" not in text[:8]
    return change(rng, text).encode()[:most] if change and is_text else atheris.Mutate(data, most)


def with_other_values(rng, text):
    tokens = _TOKEN.findall(text)
    values = [at for at, token in enumerate(tokens) if token[0] in '"-_' or token[0].isalnum()]
    for at in rng.choices(values, k=rng.randint(1, 3)) if values else ():
        tokens[at] = rng.choice([json.dumps(rng.choice(_VALUES), ensure_ascii=False), tokens[rng.choice(values)]])
    return "".join(tokens)


def with_other_words(rng, text):
    """A long run of the same few words shows up a pattern that takes more than linear time."""
    words = re.findall(r"[0-9]+|\w+|\W", text)
    numbers = [at for at, word in enumerate(words) if word.isdigit()]
    at = rng.randrange(len(words))
    if rng.random() < 0.05:
        words[at] = "".join(words[at : at + rng.randint(1, 4)])[:20] * 1000
    else:
        words[rng.choice(numbers or [at]) if rng.random() < 0.6 else at] = rng.choice(
            [*_WORDS, *rng.choices(words, k=8)]
        )
    return "".join(words)


def with_lines_moved(rng, text):
    lines = text.split("\n")
    taken = lines.pop(rng.randrange(len(lines)))
    for _ in range(rng.randint(0, 2)):
        lines.insert(rng.randint(0, len(lines)), taken)
    return "\n".join(lines)


def fuzz(name, seconds, folder, counts):
    """It never returns, but ends its process. So `counts` is shared: inputs, those accepted, faults."""
    read, seeds = PARSERS[name]
    places = set()
    (corpus := folder / "corpus").mkdir()
    found = sorted(seeds(), key=len)
    for number, seed in enumerate(found[:1] + [seed for seed in found[1:] if len(seed) <= SMALL]):
        (corpus / str(number)).write_bytes(seed)

    def report(place, data, words):
        if place not in places:
            places.add(place)
            counts[2] += 1
            (kept := folder / f"fault-{len(places)}").write_bytes(data)
            print(f"FAULT in {name}, kept in {kept}: {words[-1500:]}", flush=True)

    def one_input(data):
        if (began := time.process_time()) > float(seconds):
            os._exit(0)
        counts[0] += 1
        try:
            with confined_to(folder):
                read(data, folder)
            counts[1] += 1
            if len(data) <= 2 * SMALL or not _accepted:
                _accepted.append(data)
        except TenfootError:
            pass
        except Exception as error:
            report(
                (*traceback.extract_tb(error.__traceback__)[-1][:2], str(error)[-12:]), data, traceback.format_exc(-3)
            )
        if time.process_time() - began > LONGEST_SECONDS:
            report("slow", data, f"it took over {LONGEST_SECONDS} seconds")

    warnings.simplefilter("ignore")
    os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT), 2)
    limits = ["-timeout=90", "-rss_limit_mb=1500", "-max_len=200000", "-len_control=0"]
    atheris.Setup([str(ROOT), str(corpus), *limits, f"-artifact_prefix={folder}/"], one_input, custom_mutator=mutated)
    atheris.Fuzz()


def main(names, seconds="30"):
    failed = False
    for name in PARSERS if names == "all" else names.split(","):
        folder, counts = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-")), multiprocessing.RawArray("l", 3)
        process = multiprocessing.get_context("fork").Process(target=fuzz, args=(name, seconds, folder, counts))
        process.start()
        process.join()
        inputs, accepted, faults = counts
        ending = f" It crashed or hung: see {folder}/log." if process.exitcode else ""
        print(f"{name}: {inputs:,} inputs, {accepted:,} accepted, {faults} kinds of fault.{ending}", flush=True)
        failed = failed or bool(faults or process.exitcode or not accepted)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
