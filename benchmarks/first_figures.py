"""How long a playtest takes to show its first figures, and whether it holds up a tap meanwhile.

A command is timed from before its process starts, on a pseudo-terminal. A page is timed from the tap, in Chromium, on a
server that has run no playtest yet.
"""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Locator, Page

import tenfoot

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.serving import Server, chromium

ROUNDS, TAPS = 5, 100
READING = 0.7
"""The seconds that a quick referee takes to find a button on a page that has just opened."""


def in_a_terminal(*arguments: str) -> float:
    screen, terminal = os.openpty()
    began, shown = time.perf_counter(), b""
    command = [sys.executable, "-m", "tenfoot", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        os.close(terminal)
        while b"So far" not in shown:
            shown += os.read(screen, 4096)
        seconds = time.perf_counter() - began
        process.send_signal(signal.SIGINT)
    os.close(screen)
    return seconds


def after_tapping(button: Locator, figures: str, pause: float = READING) -> float:
    button.wait_for()
    button.page.wait_for_timeout(1000 * pause)
    began = time.perf_counter()
    button.click()
    # Playwright's own waiting looks less and less often, and would add up to half a second.
    while not button.page.locator(figures).count():
        time.sleep(0.01)
    return time.perf_counter() - began


def report_on_the_sample(server: Server, page: Page) -> float:
    page.goto(server.referee + "reports/")
    return after_tapping(page.get_by_role("link", name="The sample dungeon"), ".answer")


def report_from_the_editor_on_200_rooms(server: Server, page: Page) -> float:
    made = server.http.post(server.referee + "dungeons/edit", json={"dungeon": "generated", "rooms": 200, "seed": 1})
    page.goto(f"{server.referee}d/{made.json()['name']}/")
    return after_tapping(page.get_by_role("link", name="Playtest"), ".answer")


def report_from_a_crawls_menu(server: Server, page: Page) -> float:
    page.goto(server.begin(dungeon="sample"))
    page.get_by_role("button", name="Menu").click()
    return after_tapping(page.get_by_role("link", name="Playtest this dungeon"), ".answer")


def report_from_a_bookmark(server: Server, page: Page) -> float:
    """No page has been able to start the playtests' process beforehand."""
    began = time.perf_counter()
    page.goto(server.referee + "reports/new", wait_until="commit")
    while not page.locator(".answer").count():
        time.sleep(0.01)
    return time.perf_counter() - began


def house_rules(server: Server, page: Page) -> float:
    crawl = server.begin(dungeon="sample")
    server.do(crawl, "set light.torch 3")
    page.goto(crawl + "rules/")
    return after_tapping(page.get_by_role("button", name="Run the playtest"), ".so-far")


def on_a_page(case: Callable[[Server, Page], float]) -> float:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server, chromium() as browser:
        return case(server, browser.new_page())


def taps_meanwhile() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        crawl = server.begin(dungeon="sample")

        def taps(when: str) -> None:
            times = []
            for _ in range(TAPS):
                began = time.perf_counter()
                server.do(crawl, "note A tap.")
                times.append(1000 * (time.perf_counter() - began))
                time.sleep(0.02)
            print(f"A line's answer {when}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")

        server.do(crawl, "note The first line opens the crawl.")
        taps("with no playtest")
        server.http.post(server.referee + "reports/start", json={"crawl": crawl.split("/")[-2]}).raise_for_status()
        taps("while that crawl's report starts and runs")


def tell(what: str, times: list[float]) -> None:
    print(f"{what:<45} median {statistics.median(times):.2f} s, slowest {max(times):.2f} s", flush=True)


if __name__ == "__main__":
    print(f"First figures, in {ROUNDS} rounds. The target is under 1 s.")
    with tempfile.TemporaryDirectory() as folder:
        tenfoot.generate_dungeon(large := str(Path(folder) / "large.toml"), seed=1, rooms=200)
        commands = {
            "simulate": ["simulate"],
            "tune, with six values": ["tune", "--vary", "encounters.every=1..6", "--for", "wanderers=2", "--turns=24"],
            "report": ["report"],
            "report, on 200 rooms": ["report", large],
        }
        for name, arguments in commands.items() if hasattr(os, "openpty") else ():
            tell(f"tenfoot {name}", [in_a_terminal(*arguments) for _ in range(ROUNDS)])
    pages = (report_on_the_sample, report_from_a_crawls_menu, house_rules, report_from_a_bookmark)
    for case in (*pages, report_from_the_editor_on_200_rooms):
        tell(f"Page: {case.__name__.replace('_', ' ')}", [on_a_page(case) for _ in range(ROUNDS)])
    taps_meanwhile()
