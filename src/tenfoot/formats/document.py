"""A TOML file that knows its own lines, so that every mistake in it can be reported at once."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from tenfoot.errors import BadFile

FORMAT = 1
MAX_MISTAKES = 50
MAX_DEPTH = 30

Place = tuple[str | int, ...]
"""A path of keys and list positions."""

_TOO_DEEP = "its brackets are nested too deeply. Simplify it."
_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=]+)\]\]?\s*(#.*)?$")
_KEY = re.compile(r"""\s*((?:[\w\-. ]|"[^"]*"|'[^']*')+?)\s*=""")
_WORD = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# The parser takes minutes over a key of very many parts, and Python will not print a number of thousands of digits.
_OUTSIZE = re.compile(
    rf"(?m)(?:^|[{{,])[ \t\[]*+(?:{_WORD}[ \t]*+\.[ \t]*+){{{MAX_DEPTH}}}|\b0[xob][0-9a-fA-F_]{{1000}}"
)
_PART = re.compile(r""""([^"]*)"|'([^']*)'|([\w\-]+)""")


class Mistake(NamedTuple):
    place: Place
    message: str


def tidy_key(key: str) -> str:
    """The form in which keys are compared, so that letter case, spaces and hyphens do not matter."""
    return re.sub(r"[\s\-]+", "_", key.strip().lower())


def dotted(place: Place) -> str:
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")


class Document:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self._text = text
        self.data = self._parse()
        if _depth(self.data) > MAX_DEPTH:
            raise BadFile(f"{name}: {_TOO_DEEP}")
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
                return tomllib.loads(text)
            except (ValueError, RecursionError) as error:
                errors.append(error)
        raise BadFile(self._syntax_error(errors[-1]))

    def _syntax_error(self, error: Exception) -> str:
        if isinstance(error, RecursionError):
            return f"{self.name}: {_TOO_DEEP}"
        at = re.search(r"\(at line (\d+), column \d+\)", str(error))
        lines = self._text.rstrip().split("\n")
        number = min(int(at[1]), len(lines)) if at else len(lines)
        cause = str(error).split(" (at ")[0][:100].lower()
        twice = "overwrite" in cause or "twice" in cause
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
        return next((self._lines[tidy[:n]] for n in range(len(tidy), 0, -1) if tidy[:n] in self._lines), 0)

    @cached_property
    def _lines(self) -> dict[Place, int]:
        """Where each key stands. TOML parsers keep no positions, so this scans the text again."""
        lines: dict[Place, int] = {}
        lengths: Counter[Place] = Counter()
        table: Place = ()
        key: Place = ()
        quoted = False
        for number, line in enumerate(self._text.split("\n"), start=1):
            found: Place = ()
            if quoted:
                pass
            elif (header := _HEADER.match(line)) and not header[2].strip()[:1].isdigit():
                found = table = _heading(_parts(header[2]), header[1] == "[[", lengths)
            elif assignment := _KEY.match(line[:300]):
                found = key = table + _parts(assignment[1])
            elif line.lstrip().startswith(("{", '"', "[")):
                lengths[key] += 1
                found = (*key, lengths[key] - 1)
            for length in range(1, len(found) + 1):
                lines.setdefault(found[:length], number)
            if (line.count('"""') + line.count("'''")) % 2 == 1:
                quoted = not quoted
        return lines


def _depth(data: Any) -> int:
    depth, level = 0, [data]
    while level:
        inner = (value for each in level for value in (each.values() if isinstance(each, dict) else each))
        depth, level = depth + 1, [value for value in inner if isinstance(value, dict | list)]
    return depth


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
