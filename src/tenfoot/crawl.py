"""The library's front door. It reads files, and passes values down."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from os import PathLike, urandom
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from msgspec.structs import replace

from tenfoot.engine.game import Game
from tenfoot.engine.history import Journal, MemoryJournal, Setup, stored
from tenfoot.engine.language.advice import told_to
from tenfoot.engine.language.controls import Query
from tenfoot.engine.language.lines import MAX_LINE, Line, read_line
from tenfoot.engine.language.own_words import in_usual_words
from tenfoot.engine.language.phrases import checked_rolls
from tenfoot.engine.language.sent import line_of
from tenfoot.errors import BadFile, Refused
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.local_files import LocalFiles
from tenfoot.model.dungeon import Dungeon
from tenfoot.model.orders import Visit, VisitGiven
from tenfoot.model.tables import Linked
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.store.copies_schedule import Copier
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.indexed_log import IndexedLog
from tenfoot.store.pictures import MemoryPictures, PictureStore
from tenfoot.views import guide
from tenfoot.views.entries import Entry, Role, entries_of, log_of
from tenfoot.views.queries import answer_to
from tenfoot.views.view import View
from tenfoot.views.view_building import view_of
from tenfoot.words import harmless

Source = str | PathLike[str]
DungeonSource = Source | Mapping[str, Any]
"""A mapping has the keys of a dungeon file."""

# The readers of rules and dungeons are imported where they are used, so that `tenfoot do` starts quickly.


class Crawl:
    """A dungeon crawl. Make one with `Crawl.new` or `Crawl.open`."""

    def __init__(self, setup: Setup, journal: Journal, data: Source | None = None) -> None:
        self._log = IndexedLog(journal)
        self._pictures: PictureStore = journal if isinstance(journal, CrawlFile) else MemoryPictures()
        self._game = Game(setup, journal, LocalFiles(setup, None if data is None else Path(data), self._pictures))
        self._copier = (
            Copier(self._game, journal, None if data is None else Path(data))
            if isinstance(journal, CrawlFile)
            else None
        )

    @classmethod
    def new(
        cls,
        rules: Source = "old-school",
        *,
        dungeon: DungeonSource | Dungeon | ImportedDungeon | None = None,
        party: Source | None = None,
        table: Source | None = None,
        seed: int | None = None,
        path: Source | None = None,
        now: datetime | None = None,
        solo: bool = False,
        data: Source | None = None,
    ) -> Self:
        """Begin a crawl. It is kept in memory unless `path` names a file, which must not exist yet.

        `dungeon` may be an adventure, as FILE|FOLDER[#PAGES], the name of one of the library's dungeons, or a mapping
        with the keys of a dungeon file.
        `data` is the folder whose library is used and where copies are kept, if not the user's usual one.
        """
        from tenfoot.formats.tables import read_table_with_calls
        from tenfoot.rulesets.coherence import missing_traps
        from tenfoot.rulesets.loading import load_party, load_rules

        check_seed(seed)
        ruleset = load_rules(name_or_path(rules), None if data is None else Path(data))
        imported, origin = _dungeon_to_play(dungeon, data)
        if missing := list(missing_traps(ruleset, imported.dungeon)):
            called = dungeon if isinstance(dungeon, str | PathLike) else imported.dungeon.title or "dungeon"
            raise BadFile("\n".join(f"{called}: {problem}" for problem in missing))
        seed = int.from_bytes(urandom(7)) if seed is None else seed
        own_table = None if table is None else Linked(*read_table_with_calls(Path(table)))
        setup = Setup.of(seed, stored(ruleset), imported.dungeon, own_table)
        journal = MemoryJournal()
        crawl = cls(setup, journal, data)
        crawl._game.begin(
            load_party(ruleset, None if party is None else name_or_path(party)), with_zone(now), solo=solo
        )
        if path is None:
            for picture in imported.pictures:
                crawl._pictures.add_picture(picture)
            return crawl
        (first,) = journal.records(0, 0)
        file = CrawlFile.create(Path(path), setup, first, imported.pictures)
        if origin:
            file.set_library_dungeon(origin)
        crawl = cls(setup, file, data)
        assert crawl._copier
        crawl._copier.note_new()
        return crawl

    @classmethod
    def open(cls, path: Source, *, data: Source | None = None) -> Self:
        file = CrawlFile(Path(path))
        return cls(file.setup, file, data)

    def do(
        self, line: str, *, rolls: Mapping[str, int] | None = None, role: Role = "referee", now: datetime | None = None
    ) -> list[Entry]:
        """Carry out a line and give what happened. If it raises, nothing has changed.

        `rolls` fixes the total of every roll for a purpose, and `now` is the real time.
        """
        entries = do_line(self, line_for_crawl(self, line, viewer_of(role)), viewer_of(role), rolls, now)
        _warn_of(trouble_with_copies(self))
        return entries

    def undo(self) -> list[Entry]:
        return self.do("undo")

    def redo(self) -> list[Entry]:
        return self.do("redo")

    def visit(self, dungeon: Mapping[str, Any], *, hours: int | None = None) -> list[Entry]:
        """As the line `visit`, for a mapping with the keys of a dungeon file. `hours` is the journey's length."""
        imported, _ = _dungeon_to_play(dungeon, None)
        named = line_of(Visit(imported.dungeon.shown_title, hours=hours))
        for picture in imported.pictures:
            self._pictures.add_picture(picture)
        return do_line(self, replace(named, orders=(VisitGiven(dungeon=imported.dungeon, hours=hours),)), REFEREE)

    def view(self, role: Role = "referee", *, now: datetime | None = None) -> View:
        with locked_game(self) as game:
            return view_of(game.situation(viewer_of(role)), with_zone(now) or game.journal.now)

    def log(self, role: Role = "referee", *, last: int | None = None, after: str | None = None) -> list[Entry]:
        """Everything that has happened and not been undone, or just the last so many entries.

        `after` is "start" or an entry's `point`. Only later entries are then given, each with its own point.
        If that entry has since been taken back, `Refused` is raised with the code "taken_back".
        """
        return log_for(self, viewer_of(role), last, after)

    def complete(self, typed: str, role: Role = "referee") -> list[str]:
        """Lines that begin with what has been typed."""
        view, rules = self.view(role), self._game.rules
        return guide.completions(view, typed, rules)

    def history(self, role: Role = "referee", *, last: int = 200) -> list[str]:
        """The latest lines as they were typed, oldest first. Players get only what they typed together."""
        journal = self._game.journal
        with journal.transaction(write=False):
            records = journal.records(max(1, journal.head + 1 - last), journal.head)
        return [record.text for record in records if viewer_of(role).referee or record.viewer == PLAYERS]

    def close(self) -> None:
        self._game.journal.close()
        if self._copier:
            self._copier.close()
            _warn_of(trouble_with_copies(self))

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()


def _dungeon_to_play(
    dungeon: DungeonSource | Dungeon | ImportedDungeon | None, data: Source | None
) -> tuple[ImportedDungeon, str]:
    """With its id, if it is one of the library's."""
    from tenfoot.formats.dungeons import import_dungeon
    from tenfoot.store.dungeon_sources import library_file

    if dungeon is None or isinstance(dungeon, Dungeon):
        return ImportedDungeon(dungeon or Dungeon()), ""
    if isinstance(dungeon, ImportedDungeon):
        return dungeon, ""
    if file := library_file(dungeon_meant(dungeon), None if data is None else Path(data)):
        return file.with_pictures(), file.id
    return import_dungeon(dungeon_meant(dungeon)), ""


def line_for_crawl(crawl: Crawl, typed: str, viewer: Viewer) -> Line:
    """As `read_line`, for a line that may begin with a word of the game's own. It is for our own upper layers."""
    try:
        return read_line(typed)
    except Refused:
        with locked_game(crawl) as game:
            return read_line(in_usual_words(game.situation(viewer), typed[: MAX_LINE + 1]))


def do_line(
    crawl: Crawl, line: Line, viewer: Viewer, rolls: Mapping[str, int] | None = None, now: datetime | None = None
) -> list[Entry]:
    """As `Crawl.do`, for a line that has been read or sent, and for any viewer. It is for our own upper layers."""
    game = crawl._game
    if not line.plain and isinstance(query := line.orders[0], Query):
        if query.about == "log":
            return log_for(crawl, viewer, int(query.topic))
        with locked_game(crawl):
            return [answer_to(query, game, viewer, with_zone(now) or game.journal.now)]
    fixed = checked_rolls(rolls) if rolls else {}
    try:
        with _transaction(crawl, write=True):
            game.refresh()
            record = game.do(line, viewer, rolls=fixed, now=now and with_zone(now))
    except Refused as refusal:
        raise told_to(viewer, refusal) from None
    except BaseException:
        game.invalidate()
        raise
    return entries_of(record, viewer)


def log_for(crawl: Crawl, viewer: Viewer, last: int | None = None, after: str | None = None) -> list[Entry]:
    """As `Crawl.log`, for any viewer. It is for our own upper layers."""
    if after is not None:
        return crawl._log.after(after, viewer, last)
    journal = crawl._game.journal
    with journal.transaction(write=False):
        lines = journal.head + 1 if last is None else max(last, 1)
        while True:
            told = log_of(journal.records(max(0, journal.head + 1 - lines), journal.head), viewer)
            if last is None or len(told) >= last or lines > journal.head:
                return told if last is None else told[max(0, len(told) - last) :]
            lines *= 2


@contextmanager
def locked_game(crawl: Crawl, *, write: bool = False) -> Iterator[Game]:
    """The crawl's game, up to date and held still against other programs. It is for our own upper layers."""
    game = crawl._game
    try:
        with _transaction(crawl, write=write):
            game.refresh()
            yield game
    except Refused:
        raise
    except BaseException:
        game.invalidate()
        raise


def _transaction(crawl: Crawl, *, write: bool) -> AbstractContextManager[object]:
    return (crawl._copier or crawl._game.journal).transaction(write=write)


def trouble_with_copies(crawl: Crawl) -> str:
    """Why a copy could not be kept, if that has yet to be told. It is for our own upper layers."""
    return crawl._copier.new_trouble() if crawl._copier else ""


def _warn_of(trouble: str) -> None:
    """Unless the program has set up logging, it goes to standard error."""
    if trouble:
        import logging

        logging.getLogger("tenfoot").warning("%s", harmless(trouble))


def pictures_of(crawl: Crawl) -> PictureStore:
    """Where a crawl's pictures are, in its file or in memory. It is for our own upper layers."""
    return crawl._pictures


def check_seed(seed: int | None) -> None:
    if seed is not None and abs(seed) >= 2**63:
        raise Refused("A seed has at most 18 digits.", code="out_of_range")


def name_or_path(source: Source) -> str | Path:
    """A string may be a built-in's name, where a path is always a file."""
    return source if isinstance(source, str) else Path(source)


def dungeon_meant(source: DungeonSource) -> str | Path | Mapping[str, Any]:
    return source if isinstance(source, Mapping) else name_or_path(source)


def viewer_of(role: Role) -> Viewer:
    if role == "referee":
        return REFEREE
    if role == "player":
        return PLAYERS
    raise ValueError(f'The role is "referee" or "player", not {role!r}')


def with_zone(now: datetime | None) -> datetime | None:
    return now.astimezone() if now and not now.tzinfo else now
