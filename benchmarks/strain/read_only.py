"""A crawl, its folder or the data folder that cannot be written to, or cannot be read."""

import ctypes
import os
from contextlib import contextmanager

from benchmarks.strain.rig import Server, check, explained, new_crawl, notes, run, tenfoot

CANNOT = "cannot be (written|made|read)|cannot (write|read)"
_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH = 24, 1, 2


def make_permissions_count():
    """Root may write anywhere, so it gives up that right for the processes that it starts."""
    for right in (_CAP_DAC_OVERRIDE, _CAP_DAC_READ_SEARCH) if os.geteuid() == 0 else ():
        assert ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, right, 0, 0, 0) == 0


@contextmanager
def locked(*paths, keeping=0o555):
    modes = {path: path.stat().st_mode for path in paths}
    for path, mode in modes.items():
        path.chmod(mode & keeping)
    yield
    for path, mode in modes.items():
        path.chmod(mode)


def at_the_command_line(folder):
    path = new_crawl(folder / "night.tenfoot")
    for target in (path, folder):
        with locked(target):
            explained("do: a line is refused in words", tenfoot("do", path, "note lost"), CANNOT)
            for command in (["show", path], ["log", path], ["do", path, "look"], ["odds", "wait", "--crawl", path]):
                check("the crawl can still be read", tenfoot(*command).returncode == 0, command)
        check("do: play goes on afterwards", tenfoot("do", path, "note kept").returncode == 0)
        with locked(target, keeping=0):
            explained("do: an unreadable crawl is explained", tenfoot("do", path, "note lost"), CANNOT)
    check("do: only acknowledged lines are kept", notes(path) == ["kept", "kept"])
    with locked(folder):
        explained("new: it is refused in words", tenfoot("new", folder / "other.tenfoot"), CANNOT)
        explained("serve: it is refused in words", tenfoot("serve", "--no-open", "--data", folder / "data"), CANNOT)


def a_served_crawl(folder):
    (books := folder / "books").mkdir()
    path = new_crawl(books / "night.tenfoot")
    for target in (path, books):
        with locked(target):
            server = Server(folder / "data", path)
            explained("serve: a line is refused in words", server.post(server.referee, "note lost"), CANNOT)
            check("serve: the crawl can still be seen", server.http.get(server.referee).is_success)
        with server:
            check("serve: play goes on afterwards", server.post(server.referee, "note kept").is_success, target)
    check("serve: only acknowledged lines are kept", notes(path) == ["kept", "kept"])


def the_data_folder(folder):
    with Server(folder / "data") as server:
        screen, data = server.begin(), server.data
        server.add("bats.txt", "1 Bats\n2 Rats\n")
        requests = [
            lambda: server.http.post(server.referee + "api/crawls", json={}),
            lambda: server.add("rats.txt", "1 Rats\n2 Bats\n"),
            lambda: server.post(screen, "note hm"),
        ]
        inner = (data / "crawls", data / "files")
        for paths, keeping in (((data, *inner), 0o555), (inner, 0o555), (inner, 0o444), (inner, 0), ((data,), 0)):
            with locked(*paths, keeping=keeping):
                for request in requests:
                    explained("serve: a locked data folder is explained", request(), CANNOT)
                if not (page := server.http.get(server.referee)).is_success:
                    explained("serve: the start page is shown, or says why not", page, CANNOT)
        for request in requests:
            check("serve: the data folder is used again afterwards", request().is_success)


if __name__ == "__main__":
    make_permissions_count()
    run(at_the_command_line, a_served_crawl, the_data_folder)
