"""What the editor needs of a dungeon, whether it lies in the library or is being played."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import NamedTuple, Protocol

import msgspec
from starlette.concurrency import run_in_threadpool

from tenfoot.crawl import Crawl, locked_game, pictures_of
from tenfoot.engine.editing import can_redo_edit, can_undo_edit, editable_dungeon
from tenfoot.engine.language.controls import Redo, Undo
from tenfoot.engine.language.sent import read_sent
from tenfoot.errors import Refused
from tenfoot.formats.editing import edited
from tenfoot.formats.imported import Picture, SourcePdf
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.edits import Edit
from tenfoot.model.orders import EditDungeon, Order
from tenfoot.model.tables import Table
from tenfoot.rulesets.loading import load_rules
from tenfoot.store.dungeon_file import DungeonFile
from tenfoot.store.dungeon_library import DungeonLibrary
from tenfoot.web.editor.revisions import check_unchanged, revision_of
from tenfoot.web.library import file_of
from tenfoot.web.open_crawl import OpenCrawl, Stale
from tenfoot.web.screen_model import Screen, ScreenModel

_AT_SITE = "-"
"""Joins a revision to its dungeon's id, so that an edit meant for one of a campaign's is never made to another."""
_TRIES = 3
"""How often an edit is offered to a crawl in which another screen keeps playing a line first."""


class RulesStock(NamedTuple):
    """What a dungeon may name without having it."""

    traps: tuple[str, ...]
    tables: Mapping[str, Table]


class EditorState(NamedTuple):
    dungeon: Dungeon
    revision: str
    can_undo: bool
    can_redo: bool
    stock: RulesStock


class Editable(Protocol):
    """Each change takes the revision that the page had, and gives what was done in a few words."""

    async def state(self) -> EditorState: ...

    async def apply(self, edits: Sequence[Edit], revision: str) -> str: ...

    async def undo(self, revision: str) -> str: ...

    async def redo(self, revision: str) -> str: ...

    async def add_picture(self, picture: Picture) -> None: ...

    async def picture(self, name: str) -> Picture | None: ...

    async def book(self) -> SourcePdf | None:
        """The PDF that it was read from."""


class LibraryEditable:
    def __init__(self, file: DungeonFile) -> None:
        self._file = file

    async def state(self) -> EditorState:
        def read() -> EditorState:
            with self._file.transaction(write=False):
                dungeon, can_undo, can_redo = self._file.dungeon, self._file.can_undo, self._file.can_redo
            return EditorState(dungeon, revision_of(dungeon), can_undo, can_redo, _usual_stock())

        return await run_in_threadpool(read)

    async def apply(self, edits: Sequence[Edit], revision: str) -> str:
        def change() -> str:
            dungeon, summary = edited(self._file.dungeon, edits)
            self._file.change(dungeon, summary)
            return summary

        return await run_in_threadpool(self._changed, change, revision, edits)

    async def undo(self, revision: str) -> str:
        return f"Undone: {await run_in_threadpool(self._changed, self._file.undo, revision)}"

    async def redo(self, revision: str) -> str:
        return f"Redone: {await run_in_threadpool(self._changed, self._file.redo, revision)}"

    async def add_picture(self, picture: Picture) -> None:
        await run_in_threadpool(self._file.add_picture, picture)

    async def picture(self, name: str) -> Picture | None:
        return await run_in_threadpool(self._file.picture, name)

    async def book(self) -> SourcePdf | None:
        return await run_in_threadpool(self._file.book)

    def _changed(self, change: Callable[[], str], revision: str, edits: Sequence[Edit] | None = None) -> str:
        with self._file.transaction(write=True):
            check_unchanged(self._file.dungeon, revision, edits)
            return change()


class CrawlEditable:
    """An edit is a line of play, so it is logged, every screen follows it, and undo is the crawl's own."""

    def __init__(self, open_crawl: OpenCrawl, library: DungeonLibrary) -> None:
        self._open_crawl = open_crawl
        self._library = library

    async def state(self) -> EditorState:
        return (await self._open_crawl.work(_state_and_token))[0]

    async def apply(self, edits: Sequence[Edit], revision: str) -> str:
        return await self._play(EditDungeon(tuple(edits)), revision, edits)

    async def undo(self, revision: str) -> str:
        return await self._play(Undo(), revision)

    async def redo(self, revision: str) -> str:
        return await self._play(Redo(), revision)

    async def add_picture(self, picture: Picture) -> None:
        await self._open_crawl.work(lambda crawl: pictures_of(crawl).add_picture(picture))

    async def picture(self, name: str) -> Picture | None:
        return await self._open_crawl.work(lambda crawl: pictures_of(crawl).picture(name))

    async def book(self) -> SourcePdf | None:
        def of_present_site(crawl: Crawl) -> SourcePdf | None:
            with locked_game(crawl) as game:
                site = game.state.sites[game.state.site_id] if game.state.site_id else None
            return self._library.book_of(file_of(crawl), site)

        return await self._open_crawl.work(of_present_site)

    async def _play(self, order: Order, revision: str, edits: Sequence[Edit] | None = None, tries: int = _TRIES) -> str:
        state, token = await self._open_crawl.work(_state_and_token)
        seen, _, site = revision.partition(_AT_SITE)
        if site != state.revision.partition(_AT_SITE)[2]:
            raise Stale("The party has gone to another dungeon, so nothing was done. This is that one.", code="stale")
        check_unchanged(state.dungeon, seen, edits)
        if (isinstance(order, Undo) and not state.can_undo) or (isinstance(order, Redo) and not state.can_redo):
            raise Refused("That line is not an edit. Undo and redo play at the table.", code="history")
        try:
            said = await self._open_crawl.say(read_sent([msgspec.to_builtins(order)]), Screen("referee"), token)
        except Stale:
            if tries == 1:
                raise
            return await self._play(order, revision, edits, tries - 1)
        return said.notice or next(
            (str(one.details["summary"]) for one in said.entries if "summary" in one.details), ""
        )


@cache
def _usual_stock() -> RulesStock:
    """A dungeon of the library has no game yet, so it is checked under the one that `dungeon check` takes."""
    rules = load_rules("old-school")
    return RulesStock(tuple(rules.traps.stock), rules.tables)


def _state_and_token(crawl: Crawl) -> tuple[EditorState, str]:
    with locked_game(crawl) as game:
        dungeon, stock = editable_dungeon(game), RulesStock(tuple(game.rules.traps.stock), game.rules.tables)
        revision = _AT_SITE.join(filter(None, (revision_of(dungeon), game.state.site_id)))
        state = EditorState(dungeon, revision, can_undo_edit(game), can_redo_edit(game), stock)
        return state, ScreenModel(game, Screen("referee"), datetime.now().astimezone()).token
