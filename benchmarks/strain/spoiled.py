"""A crawl file that is cut short, or is deleted or replaced while the server has it open."""

import random
import shutil
from contextlib import suppress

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
            explained("serve: players are told too", server.http.get(server.players + "api/view"), "referee's screen")
            shutil.copy(copy, path)
            check("serve: play goes on once it is put back", server.post(server.referee, "note after").is_success)
            check("serve: the line is in the file that was put back", notes(path)[-2:] == ["before", "after"])


def replaced(folder):
    """By another crawl, an earlier copy, or a copy that went another way; by writing over it, or by renaming."""
    for number, (put, kind) in enumerate((put, kind) for put in (shutil.copy, shutil.move) for kind in range(3)):
        path, other = new_crawl(folder / f"{number}.tenfoot"), folder / f"{number}.other"
        shutil.copy(path, other) if kind else new_crawl(other, rules="dan-rulez", dungeon="sample", party=None)
        if kind != 1:
            tenfoot("do", other, "set turn 9")
        with Server(folder / "data", path) as server, Crawl.open(other) as expected:
            view, token = expected.view(), server.do(server.referee, "set turn 5")["token"]
            put(other, path)
            explained(
                "serve: a line meant for the old file is refused",
                server.post(server.referee, "note lost", token=token),
                "replaced",
            )
            shown = server.http.get(server.referee + "api/view").json()
            check("serve: the new file is shown", (shown.get("rules"), shown.get("turn")) == (view.rules, view.turn))
            server.post(server.referee, "note kept")
            check("serve: the new file is played", notes(path) == ["kept"], notes(path))


if __name__ == "__main__":
    run(cut_short, cut_short_at_the_front_ends, taken_away, replaced)
