"""Each stated limit on lines, dice, play and the web table, from both sides, under a cap on memory and time."""

import json
import resource
import sqlite3
import time
from contextlib import closing

from benchmarks.strain.rig import QUIET, Server, check, explained, new_crawl, run
from tenfoot import Crawl, Refused
from tenfoot.crawl import locked_game
from tenfoot.dice.notation import parse
from tenfoot.web.pages import frame_of
from tenfoot.web.screen_model import Screen, ScreenModel

MEMORY = 2_000_000_000
"""Bytes of address space, for this process and for the server."""
SECONDS = 10
"""Of CPU, for a line together with the drawing of the referee's screen."""
RULES = ("old-school", "minimal", "classic", "brighter-worlds", "dan-rulez")

# What comes first, the line with a blank, the greatest figure that it takes, and words of the refusal of one more.
LINES = [
    ([], lambda n: "note " + "x" * (n - 5), 2000, "2,000 characters"),
    ([], "wait {}".format, 10_000, "10,000 turns"),
    ([], "rest {}".format, 10_000, "10,000 turns"),
    ([], "wait {} days".format, 60, "60 days"),
    ([], "timer doom {}".format, 10_000, "10,000 turns"),
    ([], "go {} feet".format, 100_000, "100,000 feet"),
    (["leave"], "return after {} days".format, 3650, "3,650 days"),
    ([], lambda n: "roll d6+" + "1".zfill(n - 3), 100, "100 characters"),
    ([], "roll {}d1000!".format, 100, "100 dice"),
    ([], "roll 100d{}kh50".format, 1000, "1,000 sides"),
    ([], "roll d6+{}".format, 1_000_000, "1,000,000"),
    ([], "roll 100d1000x{}".format, 1_000_000, "1,000,000"),
    ([], lambda n: "create " + "X" * n, 60, "60"),
]
# A line to repeat, what it adds to, and how many of those there can be.
COUNTS = [("add hireling Pod{}", "characters", 50), ("light torch", "lights", 50), ("timer doom{} 9000", "timers", 100)]

_slowest = [0.0, ""]


def said(crawl, line, **rolls):
    """The words of the refusal, if there is one."""
    began, refusal = time.process_time(), ""
    try:
        crawl.do(line, rolls=QUIET | rolls)
    except Refused as error:
        refusal = str(error)
    with locked_game(crawl) as game:
        frame_of("referee", ScreenModel(game, Screen("referee"), game.journal.now))
    took = time.process_time() - began
    check(f"a line takes under {SECONDS} s", took < SECONDS, f"{line[:40]}: {took:.1f} s")
    _slowest[:] = max(_slowest, [took, f"{line[:40]} under {crawl.view().rules}"])
    return refusal


def undisturbed(rules):
    """With a light that never fails, so that a long line runs as far as the rules let it."""
    crawl = Crawl.new(rules, seed=1)
    if any(light.name == "torch" for light in crawl.view().lights):
        crawl.do("set torch 10000")
    return crawl


def lines(folder):
    for rules in RULES:
        for first, line, most, words in LINES:
            crawl = undisturbed(rules)
            for earlier in first:
                crawl.do(earlier)
            check("one past the limit is refused, naming it", words in said(crawl, line(most + 1)), line(most)[:40])
            check(
                "the limit itself is taken", not (why := said(crawl, line(most))), f"{rules}, {line(most)[:40]}: {why}"
            )
    check("a die explodes 20 times, and no more", parse("d6!").roll(lambda sides: sides)[1] == 21 * 6)


def play(folder):
    for rules in RULES:
        crawl = Crawl.new(rules, seed=1)
        crawl.do(f"give {crawl.view().characters[0].name} 99 torches")
        crawl.do("set light.tracked true")
        for line, what, most in COUNTS:
            for number in range(len(getattr(crawl.view(), what)), most):
                crawl.do(line.format(number))
            check("the limit itself is taken", len(getattr(crawl.view(), what)) == most, f"{rules}: {what}")
            check("one past the limit is refused, naming it", str(most) in said(crawl, line.format("x")), what)
        for number in (199, 200, 201):
            said(crawl, "cancel encounter")
            check("the limit itself is taken", not (why := said(crawl, f"encounter {number} rats")), why)
            check("more than 200 monsters count as 200", crawl.view().encounter.number == min(number, 200), rules)
        for line in ("fight on", "undo", "cancel encounter", "wait 10000"):
            said(crawl, line)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(f"The slowest line took {_slowest[0]:.1f} s: {_slowest[1]}. Memory peaked at {peak:.0f} MB.")


def padded(body, size):
    """With blank lines, which keep within a table's limits on the number and the length of its lines."""
    return (body + b"\n".rjust(1000) * ((size - len(body)) // 1000)).ljust(size)


def padded_crawl(path, size):
    with closing(sqlite3.connect(new_crawl(path))) as db, db:
        db.execute("CREATE TABLE padding AS SELECT zeroblob(?)", [size - size // 500])
    return path.read_bytes().ljust(size, b"\0")


def the_web_table(folder):
    with Server(folder / "data") as server:
        screen, table = server.begin(), b"1 Rats\n2 Bats\n"
        for url, most, body in (
            (screen + "api/do", 20_000, json.dumps({"line": "look"}).encode()),
            (screen + "orders", 20_000, json.dumps({"orders": [{"do": "note", "text": "hm"}]}).encode()),
            (server.referee + "api/crawls", 20_000, b"{}"),
            (screen + "tables", 5_000_000, table),
            (server.referee + "api/files", 5_000_000, table),
            (server.referee + "api/files", 200_000_000, padded_crawl(folder / "large", 200_000_000)),
        ):
            for stated in (True, False):  # A body's length need not be told beforehand.
                taken, refused = (
                    server.http.post(url, content=data if stated else iter([data]), timeout=120)
                    for data in (padded(body, most), padded(body, most + 1))
                )
                check("a body at the limit is taken", taken.is_success, f"{most}: {taken.text[:300]}")
                explained("one byte more is refused", refused, "larger than the limit")
        check("the largest crawl can be downloaded", server.http.get(f"{server.referee}c/file/files/crawl").is_success)
        check("nothing is left of what was refused", not list(server.data.glob(".*")))
        print(f"The server's memory peaked at {server.megabytes('VmHWM'):.0f} MB.")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (600, 600))
    run(lines, play, the_web_table)
