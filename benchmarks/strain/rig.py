"""What the trials share: the two front ends as processes, and a count of the promises that held."""

import re
import socket
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

from support import serving

from tenfoot import Crawl

TENFOOT = [sys.executable, "-m", "tenfoot"]
QUIET = {"encounter": 6}

_held, _broken, _said = Counter(), Counter(), Counter()


class Server(serving.Server):
    """As if in a terminal of its own: Ctrl-C reaches its workers, and a full disk does not silence it."""

    errors = ""
    command = TENFOOT

    def start(self):
        arguments = ["serve", "--no-open", "--data", self.data, "--port", self.port, *self._arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([*self.command, *map(str, arguments)], start_new_session=True, **pipes)
        self.referee, self.players = (self.process.stdout.readline().split()[1] for _ in range(2))
        self.port = urlsplit(self.referee).port
        self.process.stderr.readline()  # Its greeting.
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self):
        for line in self.process.stderr:
            self.errors += line

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._listener.join(10)
        self.process.stdout.close()

    def megabytes(self, kind="VmRSS"):
        return int(re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1000

    def send(self, url, rest="\r\n", method="GET"):
        """Make a request by hand, and give its socket, which takes in very little until it is read."""
        connection = socket.socket()
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        connection.connect(("127.0.0.1", self.port))
        connection.sendall(f"{method} {urlsplit(url).path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{rest}".encode())
        return connection

    def __exit__(self, *error):
        super().__exit__(*error)
        check("the server's terminal stays quiet", not self.errors, self.errors[-1500:])


def tenfoot(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "timeout": 60} | options
    return subprocess.run([*TENFOOT, *map(str, arguments)], **options)


def new_crawl(path, turns=0, **options):
    with Crawl.new(**{"rules": "classic", "party": "none", "seed": 1, "path": path} | options) as crawl:
        for turn in range(0, turns, 20):
            crawl.do("wait 20", rolls=QUIET)
            crawl.do(f"note after {turn}")
    return path


def notes(path):
    with Crawl.open(path) as crawl:
        return [entry.text.removeprefix("Note: ") for entry in crawl.log() if entry.type == "note"]


def check(promise, held, detail=""):
    (_held if held else _broken)[promise] += 1
    if not held and _broken[promise] <= 3:
        print(f"BROKEN: {promise}. {detail}", flush=True)


def explained(promise, outcome, words):
    """Check that a command or a request failed, and said why in words that match."""
    if isinstance(outcome, subprocess.CompletedProcess):
        failed, text = outcome.returncode == 1, outcome.stderr
    else:
        failed, text = outcome.status_code >= 400 and outcome.status_code != 500, outcome.text
    check(promise, failed and "Traceback" not in text and re.search(words, text), text[-600:])
    if failed and "<html" not in text:
        _said[re.sub(r'/tmp/[^\s:"]+|\A\{"error":"|"\}\Z', "", text.strip())[-200:]] += 1


def run(*trials):
    """Give each trial a folder of its own, then print all that was said and checked."""
    for trial in trials:
        with tempfile.TemporaryDirectory() as folder:
            trial(Path(folder))
    for words, times in _said.items():
        print(f"{times:>6} said: {words}")
    for promise in _held | _broken:
        print(f"{_held[promise]:>6} of {_held[promise] + _broken[promise]}: {promise}")
    sys.exit(bool(_broken))
