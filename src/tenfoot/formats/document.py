"""A TOML file that knows its own lines, so that every mistake in it can be reported at once."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from tenfoot.errors import BadFile

FORMAT = 1
MAX_MISTAKES = 50
MAX_DEPTH = 30
MAX_ENTRIES = 100_000
"""In one list, or under one heading. It is more than any kind of file can use."""
_LONG_TEXT = 100_000

Place = tuple[str | int, ...]
"""A path of keys and list positions."""

_TOO_DEEP = "its brackets are nested too deeply. Simplify it."
_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=]+)\]\]?\s*(#.*)?$")
_KEY = re.compile(r"""\s*((?:[\w\-. ]|"[^"]*"|'[^']*')+?)\s*=""")
_WORD = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# The parser takes minutes over a key of very many parts, and Python will not print a number of thousands of digits.
# Words and dots may also be prose, so they count only if they end as a key does, or run to thousands.
_OUTSIZE = re.compile(
    rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_WORD}[ \t]*+\.[ \t]*+){{{MAX_DEPTH},2500}}+{_WORD}[ \t]*+[.=\]]"
    r"|\b0[xob][0-9a-fA-F_]{1000}"
)
_PART = re.compile(r""""([^"]*)"|'([^']*)'|([\w\-]+)""")


class Mistake(NamedTuple):
    place: Place
    message: str


@lru_cache(maxsize=1024)
def tidy_key(key: str) -> str:
    """The form in which keys are compared, so that letter case, spaces and hyphens do not matter."""
    return re.sub(r"[\s\-]+", "_", key.strip().lower())


def dotted(place: Place) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")


class Document:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self._text = text
        self._lines: dict[Place, int] = {}
        self._unscanned = _places_in(text)
        self.data = self._parse()
        self._check_size()
        version = self.take("format", FORMAT)
        if str(version) != str(FORMAT):
            problem = f"this Tenfoot reads format {FORMAT}, not {version}. Upgrade Tenfoot, or correct it."
            self.refuse([Mistake(("format",), problem)])

    def take(self, key: str, default: Any = None) -> Any:
        """Remove a top-level key, however it is spelled, and give its value."""
        spelled = next((name for name in self.data if tidy_key(name) == key), key)
        return self.data.pop(spelled, default)

    def refuse(self, mistakes: Iterable[Mistake]) -> None:
        """Raise one error that lists the mistakes in the order of the file, if there are any."""
        first = islice(mistakes, MAX_MISTAKES + 1)  # Finding the mend for each takes time.
        placed = sorted({(self._line(place), dotted(place), self._where(place), message) for place, message in first})
        lines = [f"{where}: {message}" for *_, where, message in placed[:MAX_MISTAKES]]
        if len(placed) > MAX_MISTAKES:
            lines.append("There are more.")
        if lines:
            raise BadFile("\n".join(lines))

    def _check_size(self) -> None:
        level: list[Any] = [self.data]
        for _ in range(MAX_DEPTH):
            if max(map(len, level), default=0) > MAX_ENTRIES:
                raise BadFile(f"{self.name}: a list or a heading has more than {MAX_ENTRIES:,} entries. Split it up.")
            inner = chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)
            level = [value for value in inner if isinstance(value, (dict, list))]
        if level:
            raise BadFile(f"{self.name}: {_TOO_DEEP}")

    def _where(self, place: Place) -> str:
        line = self._line(place)
        return self.name + (f", line {line}" if line else "") + (f": {dotted(place)}" if dotted(place) else "")

    def _parse(self) -> dict[str, Any]:
        if outsize := _OUTSIZE.search(self._text):
            line = self._text.count("\n", 0, outsize.end()) + 1
            problem = f"a key has more than {MAX_DEPTH} parts, or a number is huge. Simplify it."
            raise BadFile(f"{self.name}, line {line}: {problem}")
        # A word processor curls the quotes and lengthens the minus signs, so try again with plain ones.
        straightened = self._text.translate(str.maketrans("“”‘’−", "\"\"''-"))
        errors = []
        for text in dict.fromkeys([self._text, straightened]):
            try:
                return _values_in(text)
            except (ValueError, RecursionError) as error:
                errors.append(error)
        raise BadFile(self._syntax_error(errors[-1]))

    def _syntax_error(self, error: Exception) -> str:
        if isinstance(error, RecursionError) or "recursion depth" in str(error):
            return f"{self.name}: {_TOO_DEEP}"
        at = re.search(r"at line (\d+),? column \d+\)?$", str(error))
        lines = self._text.rstrip().split("\n")
        number = min(int(at[1]), len(lines)) if at else len(lines)
        cause = re.split(r" \(at | at line ", str(error))[0][:100].lower()
        twice = any(word in cause for word in ("overwrite", "twice", "duplicate"))
        mend = (
            "Give each key and each [heading] only once."
            if twice
            else 'Write name = value, with words and dice in "quotes", true and false in lower case, '
            "and # before a remark."
        )
        return f"{self.name}, line {number}: cannot read `{lines[number - 1].strip()[:80]}` ({cause}). {mend}"

    def _line(self, place: Place) -> int:
        """The line of the place, or of the nearest thing around it. 0 if the file has neither."""
        tidy = tuple(tidy_key(part) if isinstance(part, str) else part for part in place)
        while tidy and tidy not in self._lines and (scanned := next(self._unscanned, None)):
            number, found = scanned
            for length in range(1, len(found) + 1):
                self._lines.setdefault(found[:length], number)
        return next((self._lines[tidy[:n]] for n in range(len(tidy), 0, -1) if tidy[:n] in self._lines), 0)


def _places_in(text: str) -> Iterator[tuple[int, Place]]:
    """Where each key stands. TOML parsers keep no positions, so this scans the text again, as far as is wanted."""
    lengths: Counter[Place] = Counter()
    table: Place = ()
    key: Place = ()
    quoted = False
    for number, line in enumerate(text.split("\n"), start=1):
        if quoted:
            pass
        elif (header := _HEADER.match(line)) and not header[2].strip()[:1].isdigit():
            table = _heading(_parts(header[2]), header[1] == "[[", lengths)
            yield number, table
        elif assignment := _KEY.match(line[:300]):
            key = table + _parts(assignment[1])
            yield number, key
        elif line.lstrip().startswith(("{", '"', "[")):
            lengths[key] += 1
            yield number, (*key, lengths[key] - 1)
        if (line.count('"""') + line.count("'''")) % 2 == 1:
            quoted = not quoted


def _values_in(text: str) -> dict[str, Any]:
    """Python's own parser is at hand at once, but takes seconds over a megabyte."""
    if len(text) < _LONG_TEXT:
        return tomllib.loads(text)
    import rtoml

    return rtoml.loads(text)


@lru_cache(maxsize=1024)
def _parts(key: str) -> Place:
    return tuple(tidy_key("".join(groups)) for groups in _PART.findall(key))


def _heading(parts: Place, is_list: bool, lengths: Counter[Place]) -> Place:
    place: Place = ()
    for number, part in enumerate(parts, start=1):
        place += (part,)
        if is_list and number == len(parts):
            lengths[place] += 1
        if place in lengths:
            place += (lengths[place] - 1,)
    return place
