"""What the server holds: the data folder, the open crawls, and which of them the players are shown."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from tenfoot.errors import Refused, TenfootError
from tenfoot.store.naming import plain_stem
from tenfoot.web.folder import SUFFIX, CrawlPlace, Folder, new_key
from tenfoot.web.house_rules.kept import KeptRulesets
from tenfoot.web.open_crawl import OpenCrawl
from tenfoot.web.open_pdf import OpenPdf
from tenfoot.web.phones import Phones
from tenfoot.web.piece_cutter import PieceCutter
from tenfoot.web.playtests.jobs import PlaytestJobs
from tenfoot.web.saved_crawls import move_crawl

POLL_SECONDS = 0.25
"""How often a watched crawl is looked at for changes made by another program."""

_PUT_AWAY: dict[CrawlPlace, str] = {
    "archive": "This crawl has been archived. Bring it back from the archive, on the start page, to play on.",
    "bin": "This crawl has been deleted. Restore it from the bin, on the start page, to play on.",
}

T = TypeVar("T")


class ServerState:
    def __init__(self, folder: Folder, phones: Phones) -> None:
        self.folder = folder
        self.phones = phones
        self.playtests = PlaytestJobs()
        self.rulesets = KeptRulesets(folder)
        self.cutter = PieceCutter()
        self.pdf: OpenPdf | None = None
        """The last that a map was to be chosen from."""
        self.rearranging = asyncio.Lock()
        """Held by a request that renames, copies, moves or destroys something in the data folder."""
        self._showing = folder.links.showing
        """Each server has its own, since two on one data folder may be running two tables."""
        self._guests: dict[str, Path] = {}
        self._open_crawls: dict[str, OpenCrawl] = {}
        self._bell = asyncio.Event()

    @property
    def referee_path(self) -> str:
        return f"/r/{self.folder.links.referee}/"

    @property
    def players_path(self) -> str:
        return f"/p/{self.folder.links.players}/"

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
            self._open_crawls[name] = OpenCrawl(name, path, self.folder, self.ring)
        return self._open_crawls.get(name)

    def why_absent(self, name: str) -> str:
        """What to tell the referee, whose link names a crawl that cannot be found."""
        for place, words in _PUT_AWAY.items():
            if name in self.folder.crawl_paths(place):
                return words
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
        self.ring()

    @property
    def shown(self) -> OpenCrawl | None:
        return self.open_crawl(self._showing)

    def show(self, name: str) -> None:
        """Put a crawl on the players' screens."""
        if self._showing != name:
            self._showing = name
            with suppress(TenfootError):  # Play can go on, though a restart will forget the choice.
                self.folder.change_links(lambda links: replace(links, showing=name))
            self.ring()

    def change_players_link(self) -> None:
        self.folder.change_links(lambda links: replace(links, players=new_key()))
        self.ring()

    def ring(self) -> None:
        """Have every open page look again."""
        bell, self._bell = self._bell, asyncio.Event()
        bell.set()

    async def each_ring(self, look: Callable[[], Awaitable[T]]) -> AsyncIterator[T]:
        """What `look` gives now, and again after every ring."""
        while True:
            bell = self._bell
            yield await look()
            await bell.wait()

    async def keep_watch(self) -> None:
        links = self.folder.links
        while True:
            for open_crawl in [open_crawl for open_crawl in self._open_crawls.values() if open_crawl.watchers]:
                with suppress(TenfootError):  # The next line or page will explain.
                    await open_crawl.catch_up()
            earlier, links = links, self.folder.links
            if self.rulesets.have_changed() or links != earlier:
                self.ring()
            await asyncio.sleep(POLL_SECONDS)

    async def close(self) -> None:
        self.playtests.process.end()
        for open_crawl in self._open_crawls.values():
            await open_crawl.close()
