"""How long a tap takes to show on the referee's screen and on a player's, in a long crawl with many watching.

Usage: python benchmarks/taps.py [PAGES]

Twenty players' screens are connected. PAGES of them (by default 1) are real pages, and the rest only read the
event stream, since at a table each phone draws its own page with its own processor.

During every second tap, a program asks for the slowest odds over and over. The two kinds of tap are reported apart.
"""

import random
import statistics
import sys
import tempfile
import threading
import tomllib
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import httpx

import tenfoot
from tenfoot.crawl import locked_game

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.browsing import BETWEEN_TAPS, button_for
from support.serving import Server, chromium

ROOMS, TURNS, SCREENS, TAPS = 200, 10_000, 20, 150
HEAVY_ODDS = "roll 100d6!"
"""They take long, and can be asked for whatever the party is doing."""
QUIET = {"encounter": 6}

# A timer that is set in a frame's callback runs once that frame has been painted.
STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  addEventListener("pointerup", (event) => (window.tapped = performance.timeOrigin + event.timeStamp), true);
  document.addEventListener("drawn", () => {
    const changed = now();
    requestAnimationFrame(() => setTimeout(() => (window.shown ??= [changed, now()])));
  });
}"""


def long_crawl(folder: Path) -> Path:
    """Every room has been explored, and every turn is a line of its own."""
    dungeon, path = folder / "deep.toml", folder / "long.tenfoot"
    tenfoot.generate_dungeon(dungeon, seed=1, rooms=ROOMS)
    rooms = [room["id"] for room in tomllib.loads(dungeon.read_text(encoding="utf-8"))["room"]]
    with tenfoot.Crawl.new("classic", dungeon=dungeon, seed=1, path=path) as crawl, locked_game(crawl, write=True):
        for room in reversed(rooms):
            crawl.do(f"set room {room}")
            if crawl.view().encounter:
                crawl.do("end encounter won", rolls=QUIET)
        for turn in range(TURNS):
            crawl.do("wait" if turn % 5 else "rest", rolls=QUIET)
        for line in ("light torch", "set torch 1000", "set Bran max_hp 999", "set Bran hp 999"):
            crawl.do(line)
    return path


def listen(link: str) -> None:
    with suppress(httpx.HTTPError), httpx.stream("GET", link + "live", timeout=None, trust_env=False) as stream:
        deque(stream.iter_raw(), maxlen=0)


@contextmanager
def asking_for_odds(link: str, answers: list[int]) -> Iterator[None]:
    """Two programs ask at once, so that the server always has some to work out."""
    stop = threading.Event()

    def ask() -> None:
        with httpx.Client(trust_env=False, timeout=30, verify=False) as client:
            while not stop.is_set():
                answers.append(client.get(link + "api/odds", params={"line": HEAVY_ODDS}).status_code)

    with ThreadPoolExecutor() as pool:
        asking = [pool.submit(ask) for _ in range(2)]
        try:
            yield
        finally:
            stop.set()
    for one in asking:
        one.result()


def next_button(page, chance: random.Random):
    """Deal with whatever has come up, or else move on or let a turn pass."""
    for line in ("no", "end encounter"):
        if (button := page.locator(f".alerts {button_for(line)}")).count():
            return button.first
    exits = page.locator('.subjects li:not(.secret):not(:has-text("way out"))')
    ways = exits.locator("""[data-order^='{"do":"go"']""").all()
    return chance.choice(ways) if ways and chance.random() < 0.6 else page.locator(f".actions {button_for('wait')}")


def main(pages: int) -> None:
    with (
        tempfile.TemporaryDirectory() as scratch,
        chromium() as browser,
        Server(Path(scratch, "data"), long_crawl(Path(scratch))) as server,
    ):
        referee = browser.new_page(viewport={"width": 1280, "height": 720})
        referee.goto(server.referee)
        players = [browser.new_page(viewport={"width": 390, "height": 844}) for _ in range(pages)]
        for page in players:
            page.goto(server.players)
            page.locator("[data-show=map]").click()
        for _ in range(SCREENS - pages):
            threading.Thread(target=listen, args=[server.players], daemon=True).start()
        both, chance, waits = (
            (referee, players[-1]),
            random.Random(1),
            {"with no other odds": [], "during heavy odds": []},
        )
        quiet, busy, answers = *waits.values(), []
        for page in both:
            page.evaluate(STOPWATCH)
        referee.wait_for_timeout(2000)
        while len(busy) < TAPS:
            heavy = len(busy) < len(quiet)
            for page in both:
                page.evaluate("window.shown = null")
            # Playwright's own click goes on checking the page after the tap, which would be timed too.
            (button := next_button(referee, chance)).hover()
            box = button.bounding_box()
            with asking_for_odds(referee.url, answers) if heavy else nullcontext():
                referee.wait_for_timeout(100)
                referee.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
                referee.wait_for_timeout(BETWEEN_TAPS)
            if not referee.locator("#toast.trouble:visible").count():
                shown = [page.wait_for_function("() => window.shown").json_value() for page in both]
                tapped = referee.evaluate("window.tapped")
                (busy if heavy else quiet).append([max(moments) - tapped for moments in zip(*shown, strict=True)])
            referee.keyboard.press("Escape")
    for when, taps in waits.items():
        for stage, times in zip(("changed", "painted"), zip(*taps, strict=True), strict=True):
            median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
            print(
                f"Both screens {stage}, {when}: median {median:.0f} ms, 95th percentile {slow:.0f} ms, of {TAPS} taps"
            )
    print(f"The heavy odds were given {answers.count(200)} times, of {len(answers)} that they were asked for.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1)
