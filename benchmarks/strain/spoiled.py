"""A crawl file that is cut short, or is deleted or replaced while the server has it open."""

import random
import shutil
import time
from contextlib import suppress
from itertools import product

from benchmarks.strain.rig import Server, check, explained, new_crawl, notes, run, tenfoot
from tenfoot import BadFile, Crawl

DAMAGED = "damaged|not a Tenfoot crawl"


def story(path):
    with Crawl.open(path) as crawl:
        return crawl.view(), crawl.log()


def opens(path):
    with suppress(BadFile), Crawl.open(path):
        return True
    return False


def cut_short(folder):
    """The larger file is past the size at which a file is checked whole."""
    cut, rng = folder / "cut.tenfoot", random.Random(1)
    for turns, cuts in ((200, 2000), (12_000, 100)):
        path = new_crawl(folder / f"{turns}.tenfoot", turns, dungeon="sample")
        whole, told = path.read_bytes(), story(path)
        last_page = range(len(whole) - 4096, len(whole), 128)
        for length in [*range(120), *last_page, *range(0, len(whole), 4096), *rng.sample(range(len(whole)), cuts)]:
            cut.write_bytes(whole[:length])
            try:
                check("a cut file is refused on opening, or lost nothing", not opens(cut) or story(cut) == told, length)
            except BadFile as error:
                check("a cut file is refused on opening, or lost nothing", False, f"{length}: {error}")
            check("a cut file is left untouched", cut.read_bytes() == whole[:length])


def cut_short_at_the_front_ends(folder):
    whole = new_crawl(folder / "night.tenfoot", 200).read_bytes()
    with Server(folder / "data") as server:
        for length in (0, 50, 100, 4096, len(whole) // 2, len(whole) - 4096):
            (cut := server.data / f"crawls/{length}.tenfoot").write_bytes(whole[:length])
            explained("do: a cut file is explained", tenfoot("do", cut, "wait"), DAMAGED)
            explained("serve: a cut file is explained", server.post(f"{server.referee}c/{length}/", "wait"), DAMAGED)
        check("serve: the start page lists the cut files", "damaged" in server.http.get(server.referee).text)


def taken_away(folder):
    path, copy = new_crawl(folder / "night.tenfoot"), folder / "copy"
    with Server(folder / "data", path) as server:
        for spoil, words in (
            (path.unlink, "moved or deleted"),
            (lambda: path.rename(folder / "elsewhere"), "moved or deleted"),
            (lambda: path.write_bytes(path.read_bytes()[:5000]), DAMAGED),
            (lambda: path.write_text("Dear diary"), DAMAGED),
            (lambda: path.write_text(""), DAMAGED),
        ):
            server.do(server.referee, "note before")
            shutil.copy(path, copy)
            spoil()
            explained("serve: a lost file is explained", server.post(server.referee, "note lost"), words)
            check("serve: a lost file's lines are kept", kept_by(server) == [notes(copy)])
            explained("serve: players are told too", server.http.get(server.players + "api/view"), "referee's screen")
            shutil.copy(copy, path)
            check("serve: play goes on once it is put back", server.post(server.referee, "note after").is_success)
            check("serve: the line is in the file that was put back", notes(path)[-2:] == ["before", "after"])


def replaced(folder):
    """By writing over it, or by renaming. A copy may be older, or have gone its own way to any revision."""
    for number, (put, lines) in enumerate(product((shutil.copy, shutil.move), ("another crawl", 0, 2, 5))):
        path, other = new_crawl(folder / f"{number}.tenfoot"), folder / f"{number}.other"
        if lines == "another crawl":
            new_crawl(other, rules="dan-rulez", dungeon="sample", party=None)
        else:
            with Crawl.open(shutil.copy(path, other)) as copy:
                for turn in range(lines):
                    copy.do(f"set turn {9 + turn}")
        view = story(other)[0]
        with Server(folder / f"data {number}", path) as server:
            token = server.do(server.referee, "note ours", "set turn 5")["token"]
            put(other, path)
            check("serve: what was played is kept, with no tap", kept_by(server) == [["ours"]], lines)
            explained(
                "serve: a line meant for the old file is refused",
                server.post(server.referee, "note lost", token=token),
                "replaced",
            )
            shown = server.http.get(server.referee + "api/view").json()
            check("serve: the new file is shown", (shown.get("rules"), shown.get("turn")) == (view.rules, view.turn))
            server.post(server.referee, "note kept")
            check("serve: the new file is played", notes(path) == ["kept"], notes(path))


def kept_by(server):
    """The notes of each crawl that it has kept, once it has had time to keep one."""
    deadline = time.monotonic() + 10
    while not (kept := list(server.data.glob("crawls/*.tenfoot"))) and time.monotonic() < deadline:
        time.sleep(0.05)
    return [notes(path) for path in kept]


if __name__ == "__main__":
    run(cut_short, cut_short_at_the_front_ends, taken_away, replaced)
