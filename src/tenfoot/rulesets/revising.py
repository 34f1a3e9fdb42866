"""Makes one change in the text of a house-rules file, and leaves the rest of it as its author wrote it."""

import tomllib
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tenfoot.errors import BadFile, Refused
from tenfoot.formats.document import Document, tidy_key
from tenfoot.formats.toml_writer import toml_item
from tenfoot.procedures.ruleset import Ruleset
from tenfoot.rulesets.amending import AS_IT_WAS, with_change
from tenfoot.rulesets.layers import locate
from tenfoot.rulesets.loading import load_rules, rules_in
from tenfoot.rulesets.writing import laid_out, section_changes, under_headings

_Keys = MutableMapping[str, Any]
"""A file's keys, as plain data or as tomlkit holds them."""


class RulesText:
    """What a file says or is to say, which has no mistakes."""

    def __init__(self, path: Path, text: str) -> None:
        self._path, self.text = path, text
        self.rules = rules_in(text, path)
        self._data = Document(path.name, text).data
        self.parent = self._beside(self._data[_spelled(self._data, "extends")])
        """The rules that it extends."""

    def with_words(self, key: str, words: str) -> "RulesText":
        """With another title or summary, or with none."""

        def edit(keys: _Keys) -> None:
            _put(keys, key, words or None)

        return self._edited(edit, lambda rules: not words or getattr(rules, key) == words)

    def with_remarks_of(self, earlier: str) -> "RulesText":
        """With each line of remark that an earlier text had."""
        return RulesText(self._path, _with_remarks(earlier, self.text))

    def with_change(self, setting: str, value: str) -> "RulesText":
        """With a setting changed as an order would change it. What is put back is as in the rules that it extends."""
        after = with_change(self.rules, self.parent, setting, value)
        section, _, within = map(tidy_key, setting.partition("."))
        if isinstance(getattr(after, section), str):
            return self.with_words(section, getattr(after, section))

        def edit(keys: _Keys) -> None:
            if getattr(after, section) == getattr(self.parent, section):
                _put(keys, section, None)
            elif within == "from" and value.lower() != AS_IT_WAS:
                _put(keys, section, under_headings(section, {"from": value.strip("\"'")}))
            else:
                _patch(keys, section, self._said(self.rules, section), self._said(after, section))

        return self._edited(edit, lambda rules: getattr(rules, section) == getattr(after, section))

    def _said(self, rules: Ruleset, section: str) -> Any:
        """What the file must say under a heading to give these rules, if it goes on borrowing what it borrows."""
        written = self._data.get(_spelled(self._data, section), {})
        if source := written.get(_spelled(written, "from")):
            return under_headings(section, {"from": source} | section_changes(self._beside(source), rules, section))
        return under_headings(section, section_changes(self.parent, rules, section))

    def _beside(self, source: object) -> Ruleset:
        return load_rules(locate(str(source), self._path.parent))

    def _edited(self, edit: Callable[[_Keys], None], is_right: Callable[[Ruleset], bool]) -> "RulesText":
        """Each way of writing it is read back, so that no file is kept which says something else."""
        problem = "The file cannot say that, since it comes with something that the file borrows."
        for text in self._drafts(edit):
            try:
                draft = RulesText(self._path, _with_remarks(self.text, text))
            except BadFile as error:
                problem = str(error)
                continue
            if is_right(draft.rules):
                return draft
        raise Refused(problem, code="bad_rules")

    def _drafts(self, edit: Callable[[_Keys], None]) -> Iterator[str]:
        """A file that someone has laid out by hand is changed in place if it can be. Any other is laid out afresh."""
        with suppress(TOMLKitError, ValueError):  # As for curled quotes, or a table that is spread about the file.
            if self.text != laid_out(tomllib.loads(self.text)):
                edit(document := tomlkit.parse(self.text))
                yield document.as_string()
        edit(data := Document(self._path.name, self.text).data)
        yield laid_out(data)


def _spelled(keys: _Keys, key: str) -> str:
    return next((one for one in keys if tidy_key(one) == tidy_key(key)), key)


def _put(keys: _Keys, key: str, value: Any) -> None:
    key = _spelled(keys, key)
    if value is None:
        keys.pop(key, None)
    else:
        keys[key] = value if type(keys) is dict else toml_item(key, value, within=keys)


def _patch(keys: _Keys, key: str, old: Any, new: Any) -> None:
    """Make a key say `new` where it says `old`, however that is spelled. Only the parts that differ are touched."""
    written: Any = keys.get(_spelled(keys, key))
    if _are_groups(written, old, new):
        _patch_group(written, old, new)
    elif all(isinstance(one, list) for one in (written, old, new)) and len(written) == len(old) == len(new):
        for at, (was, now) in enumerate(zip(old, new, strict=True)):
            if _are_groups(written[at], was, now):
                _patch_group(written[at], was, now)
            elif was != now:
                written[at] = now
    else:
        _put(keys, key, new)


def _patch_group(written: _Keys, old: _Keys, new: _Keys) -> None:
    for key in {**old, **new}:
        if old.get(key) != new.get(key):
            _patch(written, key, old.get(key), new.get(key))


def _are_groups(written: Any, old: Any, new: Any) -> bool:
    """Whether they are groups of keys of one kind. An empty group has a meaning of its own, so it is written whole."""
    if not all(isinstance(one, dict) for one in (written, old, new)) or not new:
        return False
    return all(old.get(tag) == new.get(tag) for tag in ("mechanic", "do"))


def _with_remarks(before: str, after: str) -> str:
    """The new text, with each line of remark that went out with the keys around it put back."""
    old, new = before.splitlines(), after.splitlines()
    lost = {line for line in old if line.lstrip().startswith("#")} - set(new)
    if not lost:
        return after
    lines = []
    for _, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        lines += [*(line for line in old[old_start:old_end] if line in lost), *new[start:end]]
    return "\n".join(lines) + "\n"
