"""Two referee tabs, the command line and the start page, all at one crawl at once."""

import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from support.browsing import at_turn, button_for, settled
from support.serving import chromium

from benchmarks.strain.rig import QUIET, TENFOOT, Server, check, explained, new_crawl, notes, run, tenfoot

LINES = 1000
TAPS = 40
TAP_AT = "(button, at) => { setTimeout(() => button.click(), at - Date.now()) }"


def as_fast_as_they_can(folder):
    path = new_crawl(folder / "night.tenfoot")

    def post(name):
        return [f"{name}{n}" for n in range(LINES) if server.post(server.referee, f"note {name}{n}").is_success]

    def pipe(name):
        played = tenfoot("play", path, input="".join(f"note {name}{n}\n" for n in range(LINES)), timeout=300)
        check("the command line is refused nothing", played.returncode == 0, played.stderr[-300:])
        return [line.partition("Note: ")[2] for line in played.stdout.splitlines() if "Note: " in line]

    with Server(folder / "data", path) as server, ThreadPoolExecutor() as pool:
        writers = [pool.submit(post, "a"), pool.submit(post, "b"), pool.submit(pipe, "c")]
        while not all(writer.done() for writer in writers):
            # The start page opens the file a second time in the server's process.
            (listed,) = server.http.get(server.referee.partition("c/~")[0] + "api/crawls").json()
            check("the start page can read the crawl", not listed["trouble"], listed["trouble"])
        acknowledged = [note for writer in writers for note in writer.result()]
    check(f"all {3 * LINES} lines are taken", len(acknowledged) == 3 * LINES, len(acknowledged))
    check("each acknowledged line is kept once", sorted(notes(path)) == sorted(acknowledged))


def in_a_browser(folder):
    path, answers = new_crawl(folder / "night.tenfoot"), []
    with Server(folder / "data", path) as server, chromium() as browser:
        server.do(server.referee, "set encounters.chance 0")
        tabs = [browser.new_page() for _ in range(2)]
        for tab in tabs:
            tab.on("response", lambda answer: answer.url.endswith("/orders") and answers.append(answer.status))
            tab.goto(server.referee)
        for _ in range(TAPS):
            with subprocess.Popen([*TENFOOT, "do", path, "wait"], stdout=subprocess.DEVNULL) as command:
                at = time.time() * 1000 + 250
                for tab in tabs:
                    tab.locator(f".actions {button_for('wait')}").evaluate(TAP_AT, at)
            check("the command line is refused nothing", command.returncode == 0)
            tabs[0].wait_for_timeout(700)
        for tab in tabs:
            settled(tab)
        turns = TAPS + answers.count(200)
        check("a turn passes for each line taken, and no other", server.view(server.referee)["turn"] == turns)
        check("a tap is taken, or refused as stale", set(answers) <= {200, 409}, answers)
        at_turn(turns, *tabs)
        print(f"Of {len(answers)} taps, {answers.count(409)} were refused as stale. Both tabs show turn {turns}.")


def while_another_program_holds_it(folder):
    path = new_crawl(folder / "night.tenfoot")
    with Server(folder / "data", path) as server, closing(sqlite3.connect(path)) as other, ThreadPoolExecutor() as pool:
        server.view(server.referee)
        other.execute("BEGIN EXCLUSIVE")
        command, began = pool.submit(tenfoot, "do", path, "wait"), time.monotonic()
        answer = server.http.post(server.referee + "api/do", json={"line": "wait"}, timeout=90)
        print(f"The server gave up on a held file after {time.monotonic() - began:.0f} s.")
        for outcome in (answer, command.result()):
            explained("a held file is explained", outcome, "another program")
        other.rollback()
        check("play goes on once it is let go", server.post(server.referee, "wait", rolls=QUIET).is_success)


if __name__ == "__main__":
    run(as_fast_as_they_can, in_a_browser, while_another_program_holds_it)
