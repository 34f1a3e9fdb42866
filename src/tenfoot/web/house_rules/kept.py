"""The rulesets that the user keeps. Each is a file among the added ones, which they may also change by hand."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import RLock
from typing import NamedTuple

from tenfoot.errors import BadFile, Refused, TenfootError
from tenfoot.formats.file_names import plain_stem
from tenfoot.formats.kinds import kind_of
from tenfoot.formats.text import as_text, confined_to, encoding_notices, read_bytes
from tenfoot.rulesets.changes import for_referee
from tenfoot.rulesets.kept import LONGEST_TITLE, kept_titles, ruleset_text, same_name, title_in
from tenfoot.rulesets.layers import BUILT_IN
from tenfoot.rulesets.loading import built_in_rules, load_rules
from tenfoot.rulesets.names import game_title
from tenfoot.rulesets.revising import RulesText
from tenfoot.rulesets.writing import laid_out, rules_toml
from tenfoot.web.added_files import add_file
from tenfoot.web.folder import Folder
from tenfoot.web.open_crawl import Stale
from tenfoot.words import harmless

_MOST_UNDOS = 200


class NoSuchRuleset(TenfootError):
    pass


class KeptRuleset(NamedTuple):
    name: str
    """Its file's name, which is also its name in links. A new title leaves it alone, since other files may name it."""
    data: bytes
    text: str
    sound: RulesText | None
    """None if it has mistakes, and then `problem` lists them."""
    problem: str = ""

    @property
    def title(self) -> str:
        return title_in(self.text) or Path(self.name).stem

    @property
    def token(self) -> str:
        return _token(self.data)

    def working(self) -> RulesText:
        if self.sound is None:
            raise Refused(f"{self.title} has a mistake, which must be mended first.\n{self.problem}", code="bad_rules")
        return self.sound


class _Change(NamedTuple):
    before: bytes
    after: bytes
    summary: str


class _History:
    """One file's changes since the server started. Each can be taken back only while the file is as it left it."""

    def __init__(self) -> None:
        self.done: deque[_Change] = deque(maxlen=_MOST_UNDOS)
        self.undone: deque[_Change] = deque()

    def to_undo(self, data: bytes) -> _Change | None:
        return self.done[-1] if self.done and self.done[-1].after == data else None

    def to_redo(self, data: bytes) -> _Change | None:
        return self.undone[-1] if self.undone and self.undone[-1].before == data else None


class KeptRulesets:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._histories: dict[str, _History] = defaultdict(_History)
        self._lock = RLock()
        self._watchers = 0
        self._last_stamp: object = None

    @contextmanager
    def watching(self) -> Iterator[None]:
        """While a page is open on one of them."""
        self._watchers += 1
        try:
            yield
        finally:
            self._watchers -= 1

    def have_changed(self) -> bool:
        """Whether open pages should look again, as after a file was changed by hand."""
        before, self._last_stamp = self._last_stamp, self.stamp() if self._watchers else None
        return before != self._last_stamp

    def stamp(self) -> object:
        """It changes when any file does that a ruleset could name."""
        with suppress(OSError):
            stats = {path.name: path.stat() for path in self._folder.files.iterdir() if path.is_file()}
            return {name: (stat.st_mtime_ns, stat.st_size, stat.st_ino) for name, stat in stats.items()}
        return None

    def read(self, name: str) -> KeptRuleset:
        with self._among_files():
            path = self._folder.file_paths().get(name)
            if not (path and ruleset_text(path)):
                binned = name in self._folder.file_paths("bin") and not path
                where = "It is in the bin" if binned else "Any file that cannot be read is under Added files"
                raise NoSuchRuleset(f"There is no such ruleset. {where}, on the start page.")
            data = read_bytes(path)
            text = as_text(name, data)
            try:
                return KeptRuleset(name, data, text, RulesText(path, text))
            except BadFile as error:
                return KeptRuleset(name, data, text, None, str(error))

    def token_of(self, name: str) -> str:
        with self._among_files():
            return _token(read_bytes(Path(name)))

    def rewinds(self, kept: KeptRuleset) -> tuple[str, str]:
        """What an undo would take back, and what a redo would make again."""
        with self._lock:
            history = self._histories[kept.name]
            undo, redo = history.to_undo(kept.data), history.to_redo(kept.data)
        return undo.summary if undo else "", redo.summary if redo else ""

    def make(self, title: str, source: str) -> str:
        """A ruleset that extends a game or a kept one, and changes nothing yet. Gives its name."""
        if source not in BUILT_IN:
            self.read(source).working()
        return self.add(title, lambda checked: laid_out({"extends": source, "title": checked}))

    def copy(self, name: str) -> str:
        with self._among_files():
            kept = self.read(name)
            stem = kept.title[: LONGEST_TITLE - len(" (copy 100)")]
            titles = (f"{stem} (copy{f' {number}' if number > 1 else ''})" for number in range(1, 10_000))
            taken = self._titles()
            title = next(title for title in titles if not any(same_name(title, other) for other in taken))
            return self.add(title, lambda checked: kept.working().with_words("title", checked).text)

    def add(self, title: str, text_with: Callable[[str], str]) -> str:
        """Keep a new file, whose text is made once the title has been checked. Gives its name."""
        with self._among_files():
            title = self._checked_title(title)
            path = self._folder.fresh_file(f"{plain_stem(title) or 'rules'}.toml")
            self._write(path, text_with(title).encode(), over=None)
            return path.name

    def namesake(self, title: str) -> KeptRuleset | None:
        """The one that has this title already."""
        with self._among_files():
            names = (path.name for path, other in kept_titles().items() if same_name(title, other))
            return next(map(self.read, names), None)

    def update(self, kept: KeptRuleset, text_with: Callable[[str], str]) -> None:
        """Give it other rules, with the same name, description and remarks. Its present file goes to the bin."""
        with self._among_files():
            fresh = RulesText(self._folder.files / kept.name, text_with(kept.title))
            if kept.sound and kept.sound.rules.summary != kept.sound.parent.summary:
                fresh = fresh.with_words("summary", kept.sound.rules.summary)
            fresh = fresh.with_remarks_of(kept.text)
        add_file(self._folder, kept.name, fresh.text.encode())

    def change(self, name: str, token: str | None, setting: str, value: str) -> None:
        with self._among_files():
            kept = self._as_seen(name, token)
            before = kept.working()
            after = before.with_change(setting, value)
            told = for_referee(before.rules, after.rules)
            if after.rules.title != before.rules.title:
                after = before.with_words("title", self._checked_title(after.rules.title, but_for=name))
                told = [f"The name changed from {kept.title} to {after.rules.title}."]
            elif after.rules.summary != before.rules.summary:
                told = ["The description changed."]
            if told:
                self._keep(kept, after.text, " ".join(told))

    def rewrite(self, name: str, token: str | None, typed: str) -> None:
        """Replace its text, if the new one has no mistakes."""
        with self._among_files():
            kept = self._as_seen(name, token)
            text = as_text(name, typed.encode())
            after = RulesText(self._folder.files / name, text)
            if kind_of(text) != "rules":
                mend = 'Begin it with a plain line such as extends = "classic".'
                raise BadFile(f"{name}: it would be taken for another kind of file. {mend}")
            if after.rules.title and not same_name(after.rules.title, kept.title):
                self._checked_title(after.rules.title, but_for=name)
            told = for_referee(kept.sound.rules, after.rules) if kept.sound else []
            if text != kept.text:
                self._keep(kept, text, " ".join(["The text was edited.", *told]))

    def rewind(self, name: str, token: str | None, *, redo: bool) -> None:
        with self._among_files():
            kept, history = self._as_seen(name, token), self._histories[name]
            if not (change := history.to_redo(kept.data) if redo else history.to_undo(kept.data)):
                raise Refused(f"There is nothing to {'redo' if redo else 'undo'}.", code="unavailable")
            self._write(self._folder.files / name, change.after if redo else change.before, over=kept.data)
            source, target = (history.undone, history.done) if redo else (history.done, history.undone)
            target.append(source.pop())

    def to_take_away(self, name: str) -> tuple[str, bytes]:
        """Its title, and a file that works anywhere. One that names other files is written out with what they gave."""
        kept = self.read(name)
        if kept.sound and not _stands_alone(kept):
            return kept.title, rules_toml(kept.sound.rules, kept.title).encode()
        return kept.title, kept.data

    @contextmanager
    def _among_files(self) -> Iterator[None]:
        """One at a time, and reading only added files. A guessed encoding was told of when its file was added."""
        with self._lock, confined_to(self._folder.files), encoding_notices(lambda _: None):
            yield

    def _as_seen(self, name: str, token: str | None) -> KeptRuleset:
        kept = self.read(name)
        if token not in (None, kept.token):
            raise _changed_elsewhere()
        return kept

    def _titles(self, but_for: str = "") -> list[str]:
        own = (title for path, title in kept_titles().items() if path.name != but_for)
        return [*BUILT_IN, *map(game_title, built_in_rules().values()), *own]

    def _checked_title(self, typed: str, but_for: str = "") -> str:
        title = tidy_title(typed)
        if not 0 < len(title) <= LONGEST_TITLE:
            raise Refused(f"Give the ruleset a name, of at most {LONGEST_TITLE} characters.", code="out_of_range")
        if taken := next((other for other in self._titles(but_for) if same_name(title, other)), ""):
            raise Refused(f'There is already a ruleset called "{taken}". Choose another name.', code="bad_rules")
        return title

    def _keep(self, kept: KeptRuleset, text: str, summary: str) -> None:
        data = (text.replace("\n", "\r\n") if b"\r\n" in kept.data else text).encode()
        self._write(self._folder.files / kept.name, data, over=kept.data)
        history = self._histories[kept.name]
        history.done.append(_Change(kept.data, data, summary))
        history.undone.clear()

    def _write(self, path: Path, data: bytes, over: bytes | None) -> None:
        """All of it or none, and only while the file holds what it is meant to go `over`."""
        with self._folder.locked():
            if (path.read_bytes() if path.exists() else None) != over:
                raise _changed_elsewhere()
            self._folder.write(path, data)


def tidy_title(typed: str) -> str:
    return harmless(" ".join(typed.split()))


def _token(data: bytes) -> str:
    return blake2b(data, digest_size=12).hexdigest()


def _stands_alone(kept: KeptRuleset) -> bool:
    with TemporaryDirectory() as folder, confined_to(Path(folder)), suppress(BadFile):
        (path := Path(folder, "alone.toml")).write_text(kept.text, encoding="utf-8")
        return bool(load_rules(path))
    return False


def _changed_elsewhere() -> Stale:
    return Stale("The file was changed somewhere else, so that was not done. This is how it stands now.", code="stale")
