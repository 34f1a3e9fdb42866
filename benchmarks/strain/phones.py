"""Phones that drop off the network, vanish in mid-request, or never read their event stream."""

import socket
import statistics
import struct
import time

from playwright.sync_api import expect
from support.browsing import at_turn, tap
from support.serving import chromium

from benchmarks.strain.rig import QUIET, Server, check, new_crawl, notes, run

DROPS = 10
DEAF = 20


def cut_off(connection):
    """With a reset, and no goodbye."""
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    connection.close()


def dropping_off(folder):
    with Server(folder / "data", new_crawl(folder / "night.tenfoot")) as server, chromium() as browser:
        phones = browser.new_context(viewport={"width": 390, "height": 844})
        referee, player, waits = phones.new_page(), phones.new_page(), []
        referee.goto(server.referee)
        player.goto(server.players)
        for turn in range(1, DROPS + 1):
            phones.set_offline(True)
            server.do(server.referee, "wait", **QUIET)
            tap(referee, "wait")
            expect(referee.locator("#toast")).to_contain_text("did not answer")
            referee.keyboard.press("Escape")
            phones.set_offline(False)
            began = time.monotonic()
            at_turn(turn, referee, player)
            waits.append(time.monotonic() - began)
            check("a tap made out of touch is not done later", server.view(server.referee)["turn"] == turn)
        print(f"Back in touch, both phones were up to date within {max(waits):.2f} s.")


def vanishing(folder):
    path = new_crawl(folder / "night.tenfoot", dungeon="sample")
    with Server(folder / "data", path) as server:
        home, body = server.referee.partition("c/~")[0], '{"line": "note %03d"}'
        for number in range(200):
            whole = f"Content-Length: {len(body % number)}\r\n\r\n{body % number}"
            connections = [
                server.send(server.players + "live"),
                server.send(server.referee + "api/do", whole, "POST"),
                server.send(server.referee + "api/do", whole.replace("note", "tell")[:-3], "POST"),
                server.send(home + "api/files", "Content-Length: 9000\r\n\r\n1 Rats", "POST"),
                server.send(server.referee + "files/crawl"),
            ]
            time.sleep(number % 20 / 1000)
            for connection in connections:
                cut_off(connection)
        time.sleep(1)
        check("the server still plays", server.post(server.referee, "wait").is_success)
        check("a line whose sender vanished is done at most once", len(set(notes(path))) == len(notes(path)))
        deadline = time.monotonic() + 60  # The server has still to come to many of those requests.
        while (left := [*server.data.glob(".*"), *server.data.glob("files/*")]) and time.monotonic() < deadline:
            time.sleep(0.5)
        check("nothing is left of an upload or a download", not left, left[:5])


def fill_the_streams(server, lines):
    """Gives the median time of a line, in milliseconds. Long notes make each event large."""
    times = []
    for number in range(lines):
        began = time.perf_counter()
        server.do(server.referee, f"tell {number} {'x' * 1900}")
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def never_reading(folder):
    with Server(folder / "data", new_crawl(folder / "night.tenfoot")) as server:
        deaf = [server.send(server.players + "live") for _ in range(DEAF)]
        for lines in (300, 1000):
            median = fill_the_streams(server, lines)
            print(
                f"{DEAF} clients read nothing. {lines} more lines: {median:.0f} ms each, {server.megabytes():.0f} MB."
            )
        with server.http.stream("GET", server.players + "live") as stream:
            check("another screen is up to date", "999 xx" in next(line for line in stream.iter_lines() if "{" in line))
        for connection in deaf:
            cut_off(connection)
        check("the server still plays", server.post(server.referee, "wait").is_success)


if __name__ == "__main__":
    run(dropping_off, vanishing, never_reading)
