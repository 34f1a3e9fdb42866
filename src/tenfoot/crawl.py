"""The library's front door. It reads files, and passes values down."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from os import PathLike, urandom
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from msgspec.structs import replace

from tenfoot.engine.bestiaries import Bestiaries
from tenfoot.engine.game import Game
from tenfoot.engine.history import Journal, MemoryJournal, Setup, stored
from tenfoot.engine.language.advice import told_to
from tenfoot.engine.language.controls import Query
from tenfoot.engine.language.lines import Line, read_line
from tenfoot.engine.language.phrases import checked_rolls
from tenfoot.engine.language.sent import line_of
from tenfoot.errors import BadFile, Refused
from tenfoot.formats.imported import ImportedDungeon
from tenfoot.model.dungeon import Describable, Dungeon
from tenfoot.model.edits import Edit
from tenfoot.model.monsters import Monster
from tenfoot.model.orders import ChangeRules, Visit, VisitGiven
from tenfoot.model.party import Character
from tenfoot.model.tables import Linked
from tenfoot.model.viewer import PLAYERS, REFEREE, Viewer
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.store.crawl_file import CrawlFile
from tenfoot.store.indexed_log import IndexedLog
from tenfoot.store.library import Library
from tenfoot.store.local_dungeons import LocalDungeons
from tenfoot.store.pictures import MemoryPictures, PictureStore
from tenfoot.views import guide, text
from tenfoot.views.entries import Entry, Role, entries_of, info, log_of
from tenfoot.views.room_key import key_named, key_text
from tenfoot.views.sites import restocking_text, sites_text
from tenfoot.views.view import View, view_of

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
        `data` is the folder whose library is used, if not the user's usual one.
        """
        from tenfoot.formats.tables import read_table_with_calls
        from tenfoot.rulesets.coherence import missing_traps
        from tenfoot.rulesets.loading import load_party, load_rules

        check_seed(seed)
        ruleset = load_rules(name_or_path(rules))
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
        return cls(setup, file, data)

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
        return do_line(self, read_line(line), viewer_of(role), rolls, now)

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
        return self._view_for(viewer_of(role), now)

    def log(self, role: Role = "referee", *, last: int | None = None, after: str | None = None) -> list[Entry]:
        """Everything that has happened and not been undone, or just the last so many entries.

        `after` is "start" or an entry's `point`. Only later entries are then given, each with its own point.
        If that entry has since been taken back, `Refused` is raised with the code "taken_back".
        """
        return log_for(self, viewer_of(role), last, after)

    def complete(self, typed: str, role: Role = "referee") -> list[str]:
        """Lines that begin with what has been typed."""
        view, rules = self.view(role), self._game.rules
        return guide.completions(view, typed, list(rules.magic.spells), list(rules.traps.stock))

    def history(self, role: Role = "referee", *, last: int = 200) -> list[str]:
        """The latest lines as they were typed, oldest first. Players get only what they typed together."""
        journal = self._game.journal
        with journal.transaction(write=False):
            records = journal.records(max(1, journal.head + 1 - last), journal.head)
        return [record.text for record in records if viewer_of(role).referee or record.viewer == PLAYERS]

    def close(self) -> None:
        self._game.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def _view_for(self, viewer: Viewer, now: datetime | None) -> View:
        with locked_game(self) as game:
            return view_of(game.situation(viewer), with_zone(now) or game.journal.now)

    def _answer(self, query: Query, viewer: Viewer, now: datetime | None) -> list[Entry]:
        if query.about == "log":
            return log_for(self, viewer, int(query.topic))
        view = self._view_for(viewer, now)
        if query.about == "rule":
            from tenfoot.rulesets.describe import reference_sheet, rule_text

            rules, topic, referee = self._game.rules, query.topic, viewer.referee
            answer = rule_text(rules, topic, referee=referee) if topic else reference_sheet(rules, referee=referee)
        elif query.about == "read":
            with locked_game(self) as game:
                key = key_named(game.situation(viewer), query.topic)
            return [info(key_text(key), view.turn, secret=True)]
        elif query.about in ("sites", "restocking"):
            with locked_game(self) as game:
                present, secret = game.situation(viewer), query.about == "restocking"
                words = restocking_text(present) if secret else sites_text(present)
            return [info(words, view.turn, secret=secret)]
        elif query.about == "prices":
            answer = text.price_list(self._game.rules.town)
        elif query.about == "help":
            answer = guide.help_text(query.topic)
        else:
            answer = text.sheets(view) if query.about == "party" else text.overview(view)
        return [info(answer, view.turn)]


class LocalFiles:
    """Reads the rules, tables, parties and bestiaries that a line names."""

    def __init__(self, setup: Setup, data: Path | None = None, pictures: PictureStore | None = None) -> None:
        self._setup, self._data = setup, data
        self.dungeons = LocalDungeons(data, pictures or MemoryPictures())
        self._library: Bestiaries | None = None

    def bestiary(self, source: str) -> tuple[str, Sequence[Monster], Sequence[str]]:
        from tenfoot.formats.bestiaries import read_bestiary

        bestiary = read_bestiary(Path(source))
        return Path(source).stem, bestiary.monsters, bestiary.notes

    def library(self, *, afresh: bool) -> Bestiaries:
        if afresh or self._library is None:
            self._library = Library(self._data).bestiaries()
        return self._library

    def table(self, source: str) -> Linked:
        from tenfoot.formats.tables import read_table_with_calls

        return Linked(*read_table_with_calls(Path(source)))

    def party(self, rules: Ruleset, source: str) -> list[Character]:
        from tenfoot.rulesets.loading import load_party

        return load_party(rules, source)

    def revised(self, part: Describable, key: str, value: str) -> Describable:
        from tenfoot.formats.details import revised

        return revised(part, key, value)

    def edited(self, dungeon: Dungeon, edits: Sequence[Edit]) -> tuple[Dungeon, str]:
        from tenfoot.formats.editing import edited

        return edited(dungeon, edits)

    def amended(self, rules: Ruleset, order: ChangeRules, dungeons: Sequence[Dungeon]) -> tuple[Ruleset, str, str]:
        from tenfoot.rulesets.amending import amended

        return amended(rules, order, self._setup.rules, *dungeons)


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


def do_line(
    crawl: Crawl, line: Line, viewer: Viewer, rolls: Mapping[str, int] | None = None, now: datetime | None = None
) -> list[Entry]:
    """As `Crawl.do`, for a line that has been read or sent, and for any viewer. It is for our own upper layers."""
    game = crawl._game
    if not line.plain and isinstance(query := line.orders[0], Query):
        if query.about == "recap":
            return _recap(crawl, viewer, query.topic, now)
        return crawl._answer(query, viewer, now)
    fixed = checked_rolls(rolls) if rolls else {}
    try:
        with game.journal.transaction(write=True):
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


def _recap(crawl: Crawl, viewer: Viewer, number: str, now: datetime | None) -> list[Entry]:
    from tenfoot.views.recap.lines import recap_text
    from tenfoot.views.recap.spans import session_meant, spans_of
    from tenfoot.views.recap.whole import recap_of

    with locked_game(crawl) as game:
        session = session_meant(spans_of(game, with_zone(now) or game.journal.now), int(number) if number else None)
        secret = viewer.referee or viewer.character is not None
        return [info(recap_text(recap_of(game, viewer, session)), game.state.turn, secret=secret)]


@contextmanager
def locked_game(crawl: Crawl, *, write: bool = False) -> Iterator[Game]:
    """The crawl's game, up to date and held still against other programs. It is for our own upper layers."""
    game = crawl._game
    try:
        with game.journal.transaction(write=write):
            game.refresh()
            yield game
    except Refused:
        raise
    except BaseException:
        game.invalidate()
        raise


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
