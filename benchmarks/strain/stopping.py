"""Ctrl-C on `tenfoot serve`, whatever it is doing. A terminal sends that to the whole process group."""

import os
import signal
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from support.serving import chromium

from benchmarks.strain.phones import fill_the_streams
from benchmarks.strain.rig import Server, check, new_crawl, run

PROMPT_SECONDS = 3

_longest = {}


def survivors(server):
    """The live processes in the server's own group."""
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, group = stat.read_text().rpartition(")")[2].split()[:3]
            found += [stat.parent.name] * (int(group) == server.process.pid and state != "Z")
    return found


def interrupt(server, scene, presses=1):
    began = time.monotonic()
    for _ in range(presses):
        os.killpg(server.process.pid, signal.SIGINT)
        time.sleep(0.05)
    while survivors(server) and time.monotonic() - began < 30:
        time.sleep(0.02)
    took = time.monotonic() - began
    check(f"it stops within {PROMPT_SECONDS} s, and leaves no process", took < PROMPT_SECONDS, f"{scene}: {took:.1f}")
    check("its exit status is 0", server.process.wait(5) == 0, f"{scene}: {server.process.returncode}")
    check("it says nothing", not server.errors, scene)
    _longest[scene] = max(took, _longest.get(scene, 0))


def served(folder):
    path = folder / "night.tenfoot"
    return Server(folder / "data", path if path.exists() else new_crawl(path, dungeon="sample", party=None))


def with_pages_open(folder):
    with chromium() as browser:
        for presses in (1, 1, 2, 3):
            with served(folder) as server, browser.new_context() as context:
                for url in (server.referee, server.players, server.referee + "rules/"):
                    context.new_page().goto(url)
                interrupt(server, "with pages open", presses)


def with_a_playtest_running(folder):
    """The early moments catch its workers as they start."""
    for wait, presses in ((0, 1), (0.05, 1), (0.1, 1), (0.2, 1), (0.4, 1), (2, 1), (2, 2), (2, 3)):
        with served(folder) as server:
            server.http.post(server.referee + "rules/playtest", json={"runs": 20_000}).raise_for_status()
            time.sleep(wait)
            interrupt(server, "with a playtest running", presses)


def with_a_long_reading(folder):
    """The early moments catch the process that reads as it starts."""
    new_crawl(folder / "night.tenfoot", turns=4000)
    for wait in (0.1, 0.3, 0.6, 3):
        with served(folder) as server, server.send(server.players + "api/log"):
            time.sleep(wait)
            interrupt(server, "with a long log being read")


def with_clients_that_hang(folder):
    with served(folder) as server, server.send(server.players + "live"):
        fill_the_streams(server, 150)
        with server.send(server.referee + "api/do", "Content-Length: 99\r\n\r\n{", "POST"):
            time.sleep(0.2)
            interrupt(server, "with clients that hang")


def while_waiting_for_the_file(folder):
    with served(folder) as server, closing(sqlite3.connect(folder / "night.tenfoot")) as other:
        server.view(server.referee)
        other.execute("BEGIN EXCLUSIVE")
        with server.send(server.referee + "api/view"):
            time.sleep(0.2)
            interrupt(server, "while another program holds the file")


def at_once(folder):
    for _ in range(3):
        with served(folder) as server:
            interrupt(server, "as soon as it has printed its links")
    print("\n".join(f"{took:.1f} s at most {scene}" for scene, took in _longest.items()))


if __name__ == "__main__":
    run(
        with_pages_open,
        with_a_playtest_running,
        with_a_long_reading,
        with_clients_that_hang,
        while_waiting_for_the_file,
        at_once,
    )
