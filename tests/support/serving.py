"""A real server and a real browser, for the tests, the benchmark and the screenshots."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit

import httpx

# The first draws no window, tabs or address bar, which take a third of a browser test's time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Server:
    """`tenfoot serve` in a process of its own, on a free port of the loopback address."""

    def __init__(self, data, *arguments):
        self.data, self._arguments, self.port = data, arguments, 0
        self._errors_file = data.parent / f"{data.name}.errors"
        self.http = httpx.Client(trust_env=False, timeout=30, verify=False)
        self.start()

    def start(self):
        command = ["serve", "--no-open", "--data", self.data, "--port", self.port, *self._arguments]
        self.process = self._launched(command)
        lines = [self.process.stdout.readline() for _ in range(2)]
        assert lines[1], self.errors
        self.referee, self.players = (
            lines[0].removeprefix("Referee: ").strip(),
            lines[1].removeprefix("Players: ").strip(),
        )
        self.port = urlsplit(self.referee).port

    def _launched(self, command):
        with self._errors_file.open("a") as errors:
            return subprocess.Popen(
                [sys.executable, "-m", "tenfoot", *map(str, command)], stdout=subprocess.PIPE, stderr=errors, text=True
            )

    def kill(self):
        self.process.kill()
        self.process.communicate()

    @property
    def errors(self):
        return self._errors_file.read_text()

    def begin(self, **choices):
        """Begin a crawl, and give the address of its screen."""
        answer = self.http.post(self.referee + "api/crawls", json={"seed": 1} | choices)
        assert answer.status_code == 201, answer.text
        return urljoin(self.referee, answer.json()["url"])

    def add(self, name, content):
        return self.http.post(self.referee + "api/files", params={"name": name}, content=content)

    def post(self, screen, line, **more):
        return self.http.post(screen + "api/do", json={"line": line} | more)

    def order(self, screen, *orders, **more):
        """Send orders, as a page does."""
        return self.http.post(screen + "orders", json={"orders": orders} | more)

    def do(self, screen, *lines, **rolls):
        for line in lines:
            answer = self.post(screen, line, rolls=rolls)
            assert answer.status_code == 200, (line, answer.text)
        return answer.json()

    def view(self, screen):
        return self.http.get(screen + "api/view").raise_for_status().json()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        self.http.close()


def installed_browser():
    """A Chromium named by CHROMIUM or found on the PATH. With none, Playwright uses its own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser(), args=_OFFLINE)
        yield browser
        browser.close()
