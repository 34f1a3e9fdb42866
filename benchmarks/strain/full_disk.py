"""A full disk, as a limit on the size of the files that a process may write."""

import resource
import time
from functools import partial

from benchmarks.strain.rig import QUIET, Server, check, explained, new_crawl, notes, run, tenfoot

FULL = "disk is full|[Mm]ake room"
LONG = "x" * 1900


def with_room_for(size):
    return {"preexec_fn": partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))}


def leave_room(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def sizes(path):
    """From no room at all, past room for the journal alone, to room for a little more."""
    return range(0, path.stat().st_size + 9000, 3001)


def lines_at_the_command_line(folder):
    path = new_crawl(folder / "night.tenfoot", 100)
    for size in sizes(path):
        before, done = notes(path), tenfoot("do", path, f"note {LONG}", **with_room_for(size))
        if done.returncode:
            explained("do: a line with no room is explained", done, FULL)
        check("do: a line is kept only if it was acknowledged", notes(path) == before + [LONG] * (not done.returncode))
    check("do: play goes on once there is room", tenfoot("do", path, "wait").returncode == 0)


def files_at_the_command_line(folder):
    path = new_crawl(folder / "night.tenfoot", 100, party=None)
    (out := folder / "out").mkdir()
    for command in (
        ["new", out / "a.tenfoot"],
        ["dungeon", "generate", out / "a.toml"],
        ["party", "export", path, out / "a.csv"],
        ["rules", "new", out / "b.toml", "--from", "classic"],
    ):
        explained("a file with no room is explained", tenfoot(*command, **with_room_for(100)), "cannot be|" + FULL)
        check("no half-written file is left", not list(out.iterdir()), command[:2])
        for left in out.iterdir():
            left.unlink()
    with (folder / "log.txt").open("w") as log:
        explained("output with no room is explained", tenfoot("log", path, stdout=log, **with_room_for(100)), FULL)


def lines_at_the_server(folder):
    path = new_crawl(folder / "night.tenfoot", 100)
    kept = notes(path)
    with Server(folder / "data", path) as server:
        for size in sizes(path):
            leave_room(server, size)
            for _ in range(3):
                if (answer := server.post(server.referee, f"note {LONG}")).is_success:
                    kept.append(LONG)
                else:
                    explained("serve: a line with no room is explained", answer, FULL)
            if not (page := server.http.get(server.referee, headers={"accept": "text/html"})).is_success:
                explained("serve: the page is shown, or says why not", page, FULL)
            leave_room(server, resource.RLIM_INFINITY)
            check("serve: play goes on once there is room", server.post(server.referee, "wait", rolls=QUIET).is_success)
            check("serve: a line is kept only if it was acknowledged", notes(path) == kept)


def files_at_the_server(folder):
    with Server(folder / "data") as server:
        screen = server.begin()
        server.do(screen, "note shown")
        requests = [
            lambda: server.http.post(server.referee + "api/crawls", json={}),
            lambda: server.add("rats.txt", "1 Rats\n2 Bats\n" + "\n" * 20),
            lambda: server.http.get(screen + "files/crawl"),
            lambda: server.http.post(server.referee + "api/players-link"),
        ]
        while not any(server.data.glob("copies/*/*.tenfoot")):  # That line began a copy, on another thread.
            time.sleep(0.05)
        before = set(server.data.rglob("*"))
        leave_room(server, 10)
        for request in requests:
            explained("serve: a file with no room is explained", request(), FULL)
        check("serve: no half-written file is left", not (left := set(server.data.rglob("*")) - before), left)
        check("serve: a link that could not be changed still works", server.http.get(server.players).is_success)
        leave_room(server, resource.RLIM_INFINITY)
        for request in requests:
            check("serve: files are written once there is room", request().is_success)
    explained(
        "serve: a first start is explained",
        tenfoot("serve", "--no-open", "--data", folder / "new", **with_room_for(0)),
        FULL,
    )


if __name__ == "__main__":
    run(lines_at_the_command_line, files_at_the_command_line, lines_at_the_server, files_at_the_server)
