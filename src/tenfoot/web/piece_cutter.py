"""Cuts the players' pieces on a thread of its own, so that no tap waits for one, and keeps the latest."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from tenfoot.formats.imported import Picture
from tenfoot.maps.pieces import Cut

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_BYTES = 40_000_000


class PieceCutter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "pieces")
        self._turn = asyncio.Lock()
        self._pieces: OrderedDict[tuple[Path, Cut], bytes] = OrderedDict()
        self._decoded: dict[tuple[Path, str], Image] = {}
        """Only the picture last used, since one can fill 100 MB."""

    async def png(self, crawl: Path, cut: Cut, source: Callable[[str], Awaitable[Picture | None]]) -> bytes | None:
        """`source` reads one of the crawl's pictures. There is no piece if the crawl lacks it."""
        if (crawl, cut) not in self._pieces:
            # Screens that ask together wait here for the first one's piece.
            async with self._turn:
                if (crawl, cut) not in self._pieces:
                    if (made := await self._cut(crawl, cut, source)) is None:
                        return None
                    self._keep((crawl, cut), made)
        self._pieces.move_to_end((crawl, cut))
        return self._pieces[crawl, cut]

    async def _cut(self, crawl: Path, cut: Cut, source: Callable[[str], Awaitable[Picture | None]]) -> bytes | None:
        from tenfoot.maps.cutting import decoded, piece_png

        loop, name = asyncio.get_running_loop(), cut.picture.for_players
        if (crawl, name) not in self._decoded:
            if (picture := await source(name)) is None:
                return None
            self._decoded = {(crawl, name): await loop.run_in_executor(self._thread, decoded, picture.data)}
        return await loop.run_in_executor(self._thread, piece_png, self._decoded[crawl, name], cut)

    def _keep(self, key: tuple[Path, Cut], png: bytes) -> None:
        while self._pieces and sum(map(len, self._pieces.values())) > _MOST_BYTES:
            self._pieces.popitem(last=False)
        self._pieces[key] = png
