"""What the server holds: the data folder, the open crawls, and which of them the players are shown."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import TypeVar

from msgspec.structs import replace

from tenfoot.errors import Refused, TenfootError
from tenfoot.formats.file_names import plain_stem
from tenfoot.web.copy_reader import CopyReader
from tenfoot.web.folder import SUFFIX, CrawlPlace, Folder, new_key
from tenfoot.web.house_rules.kept import KeptRulesets
from tenfoot.web.open_crawl import OpenCrawl
from tenfoot.web.open_pdf import OpenPdf
from tenfoot.web.phones import Phones
from tenfoot.web.piece_cutter import PieceCutter
from tenfoot.web.playtests.jobs import PlaytestJobs
from tenfoot.web.saved_crawls import move_crawl, saved_crawls

POLL_SECONDS = 0.25
"""How often a watched crawl is looked at for changes made by another program."""
IDLE_SECONDS = 120
"""A crawl is closed once no page has been open on it, and no request has come for it, for so long."""
MOST_OPEN = 16
"""Beyond so many open crawls, those that have been idle for longest are closed at once."""

_PUT_AWAY: dict[CrawlPlace, str] = {
    "archive": "This crawl has been archived. Bring it back from the archive, on the start page, to play on.",
    "bin": "This crawl has been deleted. Restore it from the bin, on the start page, to play on.",
}
_DAMAGED_AND_PUT_AWAY = "This crawl was damaged, and has been put away. If it was recovered, that is on the start page."

T = TypeVar("T")


class ServerState:
    def __init__(self, folder: Folder, phones: Phones) -> None:
        self.folder = folder
        self.phones = phones
        self.playtests = PlaytestJobs()
        self.rulesets = KeptRulesets(folder)
        self.cutter = PieceCutter()
        self._reader = CopyReader(folder.path)
        self.pdf: OpenPdf | None = None
        """The last that a map was to be chosen from."""
        self.rearranging = asyncio.Lock()
        """Held by a request that renames, copies, moves or destroys something in the data folder."""
        self.describing = asyncio.Lock()
        """Held while an OpenAPI description is made, so that many who ask together have it made once."""
        self._showing = folder.links.showing
        """Each server has its own, since two on one data folder may be running two tables."""
        self._guests: dict[str, Path] = {}
        self._open_crawls: dict[str, OpenCrawl] = {}
        self._next_change = asyncio.Event()

    @property
    def referee_path(self) -> str:
        return self.folder.links.referee_path

    @property
    def players_path(self) -> str:
        return self.folder.links.players_path

    def admit(self, path: Path) -> str:
        """Serve a crawl that was named on the command line, wherever it lies. Gives its name in links."""
        path = path.resolve()
        if path.parent == self.folder.crawls.resolve() and path.suffix == SUFFIX:
            return path.stem
        name = f"~{plain_stem(path.stem)}"
        self._guests[name] = path
        return name

    def crawl_paths(self) -> dict[str, Path]:
        return self.folder.crawl_paths() | self._guests

    def open_crawl(self, name: str) -> OpenCrawl | None:
        if name not in self._open_crawls and (path := self.crawl_paths().get(name)):
            self._open_crawls[name] = OpenCrawl(name, path, self.folder, self._reader, self.tell_pages)
        return self._open_crawls.get(name)

    def why_absent(self, name: str) -> str:
        """What to tell the referee, whose link names a crawl that cannot be found."""
        for place, words in _PUT_AWAY.items():
            if path := self.folder.crawl_paths(place).get(name):
                is_damaged = any(saved.damaged for saved in saved_crawls(self.folder, {name: path}))
                return _DAMAGED_AND_PUT_AWAY if is_damaged else words
        return "This crawl has been deleted for good." if name in self.folder.retired else "There is no such crawl."

    def is_outside(self, name: str) -> bool:
        return name in self._guests

    async def put_away(self, name: str, to: CrawlPlace) -> None:
        """Archive or delete a crawl that can be played, whoever is playing or watching it."""
        if self.is_outside(name):
            raise Refused(
                f"{self._guests[name]} is outside Tenfoot's data folder, so it stays where it is.", code="unavailable"
            )
        if not (open_crawl := self.open_crawl(name)):
            raise Refused(self.why_absent(name), code="unknown_name")
        await open_crawl.put_away(lambda: move_crawl(self.folder, name, open_crawl.path, to), _PUT_AWAY[to])
        del self._open_crawls[name]
        self.tell_pages()

    @property
    def shown(self) -> OpenCrawl | None:
        return self.open_crawl(self._showing)

    def show(self, name: str) -> None:
        """Put a crawl on the players' screens."""
        if self._showing != name:
            self._showing = name
            with suppress(TenfootError):  # Play can go on, though a restart will forget the choice.
                self.folder.change_links(lambda links: replace(links, showing=name))
            self.tell_pages()

    def change_players_link(self) -> None:
        self.folder.change_links(lambda links: replace(links, players=new_key()))
        self.tell_pages()

    def tell_pages(self) -> None:
        """Have every open page look again."""
        change, self._next_change = self._next_change, asyncio.Event()
        change.set()

    async def at_each_change(self, look: Callable[[], Awaitable[T]]) -> AsyncIterator[T]:
        """What `look` gives now, and again whenever the pages are told to look."""
        while True:
            change = self._next_change
            yield await look()
            await change.wait()

    async def keep_watch(self) -> None:
        links, looks = self.folder.links, dict[OpenCrawl, asyncio.Task[None]]()
        while True:
            # Each is looked at apart, since one that another program holds would keep the rest waiting.
            looks = {open_crawl: look for open_crawl, look in looks.items() if not look.done()}
            for open_crawl in self._open_crawls.values():
                if open_crawl not in looks and (open_crawl.watchers or open_crawl.file.needs_a_look()):
                    looks[open_crawl] = asyncio.create_task(_look_at(open_crawl))
            self.close_idle()
            earlier, links = links, self.folder.links
            if self.rulesets.have_changed() or links != earlier:
                self.tell_pages()
            await asyncio.sleep(POLL_SECONDS)

    def close_idle(self) -> None:
        opened = [open_crawl for open_crawl in self._open_crawls.values() if open_crawl.is_open]
        idle = {open_crawl: since for open_crawl in opened if (since := open_crawl.idle_since) is not None}
        for closed, open_crawl in enumerate(sorted(idle, key=idle.__getitem__)):
            if len(opened) - closed > MOST_OPEN or monotonic() > idle[open_crawl] + IDLE_SECONDS:
                open_crawl.close_until_wanted()
        self._reader.stop_if_idle(IDLE_SECONDS)

    async def close(self) -> None:
        self.playtests.process.end()
        self._reader.close()
        await asyncio.gather(*(open_crawl.close() for open_crawl in self._open_crawls.values()))


async def _look_at(open_crawl: OpenCrawl) -> None:
    with suppress(TenfootError):  # The next line or page will explain.
        await open_crawl.catch_up()
